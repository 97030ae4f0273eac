/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Calls of a function that permutes bits by whatever table it is given, as in
   permute (x, initial_permutation, 64).  GCC seldom inlines such a loop.

   This runs while the callee's body is still at hand, before any is written to
   an LTO object, and leaves only plain shifts and masks.  */

#include "loops/loops.h"
#include "loops/moves.h"

namespace bitperm
{

/* Whether the user lets the body of CALLEE affect the current function.  A
   live patch replaces a function, and the callers that GCC says inlined it. */
static bool
may_absorb (tree callee)
{
  return !flag_no_inline && !flag_live_patching && !DECL_UNINLINABLE (callee)
         && !lookup_attribute ("noinline", DECL_ATTRIBUTES (callee))
         && !opt_for_fn (callee, flag_no_inline)
         && !opt_for_fn (callee, flag_trapv) && !is_exempt (callee);
}

/* The function that CALL runs, if it has a loop and cannot be replaced.  */
static function *
looping_callee (gcall *call)
{
  tree decl = gimple_call_fndecl (call), result = gimple_call_lhs (call);
  cgraph_node *node = decl ? cgraph_node::get (decl) : NULL;
  function *callee = node ? DECL_STRUCT_FUNCTION (decl) : NULL;
  if (!callee || !result || TREE_CODE (result) != SSA_NAME
      || !width_of_type (TREE_TYPE (result)) || stmt_ends_bb_p (call)
      || callee == cfun || !callee->cfg || !gimple_in_ssa_p (callee)
      || !loops_for_fn (callee) || number_of_loops (callee) < 2)
    return NULL;
  return node->get_availability () >= AVAIL_AVAILABLE
                 && !is_exempt_scope (gimple_block (call))
             ? callee
             : NULL;
}

/* Fails unless some argument is a constant, as the callee's own loop would
   otherwise be rewritten.  */
static bool
bind_arguments (tracer &trace, function *callee, gcall *call)
{
  unsigned n = 0;
  bool any_constant = false;
  for (tree parameter = DECL_ARGUMENTS (callee->decl); parameter;
       parameter = DECL_CHAIN (parameter))
    {
      tree argument = n < gimple_call_num_args (call)
                          ? gimple_call_arg (call, n++)
                          : NULL_TREE;
      if (!argument
          || !useless_type_conversion_p (TREE_TYPE (parameter),
                                         TREE_TYPE (argument))
          || (TREE_CODE (argument) == SSA_NAME
              && SSA_NAME_OCCURS_IN_ABNORMAL_PHI (argument)))
        return false;
      tree name = is_gimple_reg (parameter)
                      ? ssa_default_def (callee, parameter)
                      : NULL_TREE;
      if (name && traced_width (TREE_TYPE (name)))
        {
          traced *x = TREE_CODE (argument) == SSA_NAME
                          ? trace.values.leaf (argument)
                          : trace.value (argument);
          if (!x)
            return false;
          trace.define (name, x);
        }
      any_constant |= is_gimple_min_invariant (argument);
    }
  return any_constant;
}

/* What CALLEE returns, which has the TYPE, or null.  */
static traced *
run_callee (tracer &trace, function *callee, tree type)
{
  push_cfun (callee);
  edge exit
      = trace.run_loop (current_loops->tree_root,
                        single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (callee)));
  greturn *end = exit ? safe_dyn_cast<greturn *> (
                     gsi_stmt (gsi_last_nondebug_bb (exit->src)))
                      : NULL;
  tree returned = end ? gimple_return_retval (end) : NULL_TREE;
  traced *x = returned
                      && useless_type_conversion_p (type, TREE_TYPE (returned))
                      && needs_no_guard (trace)
                  ? trace.value (returned)
                  : NULL;
  pop_cfun ();
  return x;
}

static bp_reason
try_call (gcall *call, function *callee, trace_cache &cache)
{
  tracer trace (cache, MOVES);
  if (!bind_arguments (trace, callee, call))
    return BP_NO_CONSTANT_ARGUMENT;
  if (!may_absorb (callee->decl))
    return BP_NOT_INLINABLE;
  tree result = gimple_call_lhs (call);
  traced *returned = run_callee (trace, callee, TREE_TYPE (result));
  bp_map map;
  move_reader names;
  if (!names.read (trace, returned, &map) || !names.loads.is_empty ())
    return trace.refusal ? trace.refusal : BP_NOT_ONLY_MOVES;

  bp_machine machine = current_machine ();
  bp_removal tally = { trace.n_ops, 1 + gimple_call_num_args (call) };
  bp_reason reason = !may_rewrite (BP_KIND_LOOPS) ? BP_EXCLUDED
                     : !tally_map (&tally, &machine, &map, &names)
                         ? BP_NO_PLAN
                         : bp_judge_removal (&machine, &tally);
  if (reason)
    return reason;
  draft change (gimple_location (call));
  tree value = build_map (&change.seq, TREE_TYPE (result), &map, &names),
       memory = gimple_vdef (call);
  if (!value || !verify_call (call, callee, change.seq, value))
    return BP_UNVERIFIED;
  change.describe (describe_removal ("call", &map, &tally));
  unlink_stmt_vdef (call);
  change.commit_verified (result, value);
  expose_copies_of_function ();
  if (memory)
    release_ssa_name (memory);
  return BP_ACCEPTED;
}

void
rewrite_calls (function *fn)
{
  /* At the link, nothing would keep the new code from the vectoriser.  */
  if (options.avoids_vectors && flag_generate_lto)
    return;
  trace_cache cache;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple *stmt : statements_of (bb))
      {
        gcall *call = dyn_cast<gcall *> (stmt);
        function *callee = call ? looping_callee (call) : NULL;
        if (bp_reason reason
            = callee ? try_call (call, callee, cache) : BP_ACCEPTED)
          refuse (gimple_location (call), "call", reason);
      }
}

} // namespace bitperm
