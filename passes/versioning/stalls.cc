/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Who may have to wait: a kernel's wide loads for earlier stores, and later
   code for its stores.  This bears only on prices.  */

#include "versioning/versioning.h"

namespace bitperm
{

/* Stores this many back are taken to have left the CPU's queue, which has not
   been timed.  At half or double, the AVX2 kernels are the same.  */
static const unsigned max_recent_stores = 24;

bool
stores_to_vector (const tracer &trace)
{
  const bp_effects &effects = trace.effects;
  return std::any_of (effects.window, effects.window + effects.n_windows,
                      [&] (const bp_window &window) {
                        tree object = object_of (trace, window);
                        return object && bp_has_stores (&window)
                               && VECTOR_TYPE_P (TREE_TYPE (object));
                      });
}

bp_escape
escape_of_stores (const tracer &trace)
{
  bp_escape escape = BP_ESCAPES;
  for (unsigned n = 0; n < trace.effects.n_windows; n++)
    if (bp_has_stores (&trace.effects.window[n]))
      {
        tree object = object_of (trace, trace.effects.window[n]);
        if (!is_local (object))
          return BP_ESCAPES;
        escape = may_be_aliased (object) || escape == BP_STAYS_IN_FRAME
                     ? BP_STAYS_IN_FRAME
                     : BP_STAYS_IN_REGISTERS;
      }
  return escape;
}

static bool
reads_from (const tracer &trace, tree root, bool in_place)
{
  for (unsigned n = 0; n < trace.effects.n_windows; n++)
    {
      const bp_window &window = trace.effects.window[n];
      if (window.has_inputs && (!in_place || bp_has_stores (&window))
          && (root == object_of (trace, window)
              || root == trace.values.symbols[window.base]->leaf))
        return true;
    }
  return false;
}

/* CALL has probably stored to any local variable that it is given.  In a loop,
   it and the code at FIRST may take turns on any buffer, as a cipher's layers
   do.  */
static bp_stall
find_stall_on (const tracer &trace, gcall *call, gimple *first)
{
  class loop *loop = gimple_bb (call)->loop_father;
  bool repeats
      = loop_outer (loop) && flow_bb_inside_loop_p (loop, gimple_bb (first));
  for (unsigned n = 0; n < gimple_call_num_args (call); n++)
    {
      tree x = gimple_call_arg (call, n),
           root
           = TREE_CODE (x) == ADDR_EXPR ? root_of (TREE_OPERAND (x, 0)) : x;
      if (TREE_CODE (x) != ADDR_EXPR && TREE_CODE (x) != SSA_NAME)
        continue;
      bool is_fixed = TREE_CODE (x) == ADDR_EXPR
                          ? is_gimple_min_invariant (x)
                          : SSA_NAME_IS_DEFAULT_DEF (x)
                                || !flow_bb_inside_loop_p (
                                    loop, gimple_bb (SSA_NAME_DEF_STMT (x)));
      if (repeats && is_fixed && reads_from (trace, root, true))
        return BP_CARRIED_STALL;
      if (is_local (root) && reads_from (trace, root, false))
        return BP_STALL;
    }
  return BP_NO_STALL;
}

bp_stall
find_stall (const tracer &trace, statement_set &own, gimple *first)
{
  auto_vec<tree, 32> states;
  states.safe_push (gimple_vuse (first));
  for (unsigned n = 0, stores = 0;
       n < states.length () && stores < max_recent_stores; n++)
    {
      bp_spend (BP_WORK_VISIT, 1 + states.length () / 16);
      gimple *stmt = states[n] && TREE_CODE (states[n]) == SSA_NAME
                         ? SSA_NAME_DEF_STMT (states[n])
                         : NULL;
      if (gphi *phi = safe_dyn_cast<gphi *> (stmt))
        for (unsigned i = 0;
             i < MIN (gimple_phi_num_args (phi), max_recent_stores); i++)
          if (!states.contains (gimple_phi_arg_def (phi, i)))
            states.safe_push (gimple_phi_arg_def (phi, i));
      stores += !stmt || !own.contains (stmt);
      gcall *call = safe_dyn_cast<gcall *> (stmt);
      if (call && !own.contains (call) && !gimple_call_builtin_p (call))
        if (bp_stall stall = find_stall_on (trace, call, first))
          return stall;
      if (!stmt || !is_gimple_assign (stmt))
        continue;
      tree target = gimple_assign_lhs (stmt);
      if (!own.contains (stmt) && !gimple_clobber_p (stmt)
          && IN_RANGE (int_size_in_bytes (TREE_TYPE (target)), 1, 8)
          && reads_from (trace, root_of (target), false))
        return BP_STALL;
      if (!states.contains (gimple_vuse (stmt)))
        states.safe_push (gimple_vuse (stmt));
    }
  return BP_NO_STALL;
}

} // namespace bitperm
