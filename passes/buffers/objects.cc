/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What GCC knows of the objects that windows lie in.

   Only points-to sets are used.  They hold for whole objects, where GCC's
   answers for two references hold within one turn or one inlined call.  */

#include "buffers/buffers.h"

namespace bitperm
{

/* Stores this many back have mostly left the CPU's queue.  It is a judgement.
 */
static const unsigned max_recent_stores = 24;

static const traced *
base_of (const tracer &trace, const bp_window &window)
{
  return trace.values.symbols[window.base];
}

tree
object_of (const tracer &trace, const bp_window &window)
{
  return trace.values.object_of (base_of (trace, window));
}

static bool
is_local (tree object)
{
  return object && auto_var_in_fn_p (object, current_function_decl)
         && TREE_CODE (object) != RESULT_DECL;
}

/* Whether POINTER, which is no object's address, cannot point into OBJECT.  */
static bool
cannot_reach (const traced *pointer, tree object)
{
  return object && DECL_P (object)
         && (!may_be_aliased (object)
             || (VAR_P (object) && is_local (object)
                 && pointer->code == SSA_NAME
                 && SSA_NAME_IS_DEFAULT_DEF (pointer->leaf)));
}

static bool
are_apart (const tracer &trace, const bp_window &first,
           const bp_window &second)
{
  const traced *a = base_of (trace, first), *b = base_of (trace, second);
  tree x = object_of (trace, first), y = object_of (trace, second);
  if (a == b)
    return false;
  if (x && y)
    return !DECL_P (x) || !DECL_P (y) || !compare_base_decls (x, y);
  return cannot_reach (a, y) || cannot_reach (b, x)
         || ((x || a->code == SSA_NAME) && (y || b->code == SSA_NAME)
             && !ptr_derefs_may_alias_p (a->leaf, b->leaf));
}

static bool
depends_on (const value_table &values, const traced *x, unsigned symbol)
{
  if (!x)
    return false;
  for (unsigned n = 0; x->form && n < x->form->n_terms; n++)
    {
      const traced *term = values.symbols[x->form->term[n].symbol];
      if (term == values.symbols[symbol]
          || (term != x && depends_on (values, term, symbol)))
        return true;
    }
  return depends_on (values, x->table, symbol)
         || depends_on (values, x->operand[0], symbol)
         || depends_on (values, x->operand[1], symbol);
}

static bool
is_mention (gimple *, tree base, tree, void *object)
{
  return get_base_address (base) == object;
}

static bool
is_mentioned_outside (tree object, statement_set &own)
{
  auto mentions = [&] (gimple *stmt) {
    return !own.contains (stmt) && !gimple_clobber_p (stmt)
           && walk_stmt_load_store_addr_ops (stmt, object, is_mention,
                                             is_mention, is_mention);
  };
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    {
      for (gimple *phi = phi_nodes (bb); phi; phi = phi->next)
        if (mentions (phi))
          return true;
      for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
        if (!is_gimple_debug (stmt) && mentions (stmt))
          return true;
    }
  return false;
}

/* Whether WINDOW is a variable that the code fills and reads for itself.  */
static bool
is_scratch (const tracer &trace, const bp_window &window, statement_set &own,
            const vec<traced *> &outputs)
{
  tree object = object_of (trace, window);
  if (!is_local (object) || window.has_inputs)
    return false;
  for (unsigned n = 0; n < trace.transfer.n_windows; n++)
    if (trace.transfer.window[n].base == window.base
        && &trace.transfer.window[n] != &window)
      return false;
  for (const scalar_part &part : trace.values.scalars)
    if (depends_on (trace.values, part.value, window.base))
      return false;
  for (const traced *output : outputs)
    if (depends_on (trace.values, output, window.base))
      return false;
  return !is_mentioned_outside (object, own);
}

/* What POINTER is an offset from.  */
static tree
root_of_pointer (tree pointer)
{
  while (TREE_CODE (pointer) == SSA_NAME
         && is_gimple_assign (SSA_NAME_DEF_STMT (pointer))
         && gimple_assign_rhs_code (SSA_NAME_DEF_STMT (pointer))
                == POINTER_PLUS_EXPR)
    pointer = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (pointer));
  return TREE_CODE (pointer) == ADDR_EXPR
             ? get_base_address (TREE_OPERAND (pointer, 0))
             : pointer;
}

static bool
share_root (const traced *a, const traced *b)
{
  return a == b
         || (a->code == SSA_NAME && b->code == SSA_NAME
             && root_of_pointer (a->leaf) == root_of_pointer (b->leaf));
}

void
consult_oracle (tracer &trace, statement_set &own,
                const vec<traced *> &outputs)
{
  bp_transfer &transfer = trace.transfer;
  for (unsigned i = 0; i < transfer.n_windows; i++)
    {
      bp_window &window = transfer.window[i];
      window.is_dead = is_scratch (trace, window, own, outputs);
      window.buffer = 1;
      while (!share_root (base_of (trace, window),
                          base_of (trace, transfer.window[window.buffer - 1])))
        window.buffer++;
      for (unsigned j = 0; j < i; j++)
        if (window.is_dead || transfer.window[j].is_dead
            || are_apart (trace, window, transfer.window[j]))
          transfer.relation[i][j] = transfer.relation[j][i] = BP_APART;
    }
}

bool
stores_to_vector (const tracer &trace)
{
  const bp_transfer &transfer = trace.transfer;
  return std::any_of (transfer.window, transfer.window + transfer.n_windows,
                      [&] (const bp_window &window) {
                        tree object = object_of (trace, window);
                        return object && bp_has_stores (&window)
                               && VECTOR_TYPE_P (TREE_TYPE (object));
                      });
}

bp_privacy
privacy_of_stores (const tracer &trace)
{
  bp_privacy privacy = BP_STORES_ANYWHERE;
  for (unsigned n = 0; n < trace.transfer.n_windows; n++)
    if (bp_has_stores (&trace.transfer.window[n]))
      {
        tree object = object_of (trace, trace.transfer.window[n]);
        if (!is_local (object))
          return BP_STORES_ANYWHERE;
        privacy = may_be_aliased (object) || privacy == BP_STORES_LOCALLY
                      ? BP_STORES_LOCALLY
                      : BP_STORES_PRIVATELY;
      }
  return privacy;
}

tree
root_of (tree reference)
{
  tree root = get_base_address (reference);
  return TREE_CODE (root) == MEM_REF ? root_of_pointer (TREE_OPERAND (root, 0))
                                     : root;
}

static bool
reads_from (const tracer &trace, tree root, bool in_place)
{
  for (unsigned n = 0; n < trace.transfer.n_windows; n++)
    {
      const bp_window &window = trace.transfer.window[n];
      if (window.has_inputs && (!in_place || bp_has_stores (&window))
          && (root == object_of (trace, window)
              || root == base_of (trace, window)->leaf))
        return true;
    }
  return false;
}

/* CALL has probably stored to any local variable that it is given.  In a loop,
 * it and the code at FIRST may take turns on any buffer, as a cipher's layers
 * do.  */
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
      gimple *stmt = states[n] && TREE_CODE (states[n]) == SSA_NAME
                         ? SSA_NAME_DEF_STMT (states[n])
                         : NULL;
      if (gphi *phi = safe_dyn_cast<gphi *> (stmt))
        for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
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
