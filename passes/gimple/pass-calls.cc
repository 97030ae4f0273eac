/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Calls of a function that permutes bits by whatever table it is given, as in
   permute (x, initial_permutation, 64).  GCC seldom inlines such a loop.

   This runs while the callee's body is still at hand, before any is written to
   an LTO object, and leaves only plain shifts and masks.  */

#include "gimple/interpret.h"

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
bind_arguments (interpreter &runner, function *callee, gcall *call)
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
      if (tree name = is_gimple_reg (parameter)
                          ? ssa_default_def (callee, parameter)
                          : NULL_TREE)
        runner.bind (name, argument);
      any_constant |= is_gimple_min_invariant (argument);
    }
  return any_constant;
}

static bp_reason
try_call (gcall *call, function *callee, unsigned *budget)
{
  interpreter runner (callee, budget);
  bp_forget_sums ();
  if (!bind_arguments (runner, callee, call))
    return BP_NO_CONSTANT_ARGUMENT;
  if (!may_absorb (callee->decl))
    return BP_NOT_INLINABLE;
  edge exit
      = runner.run (NULL, single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (callee)));
  if (!exit)
    return runner.refusal;
  greturn *end
      = safe_dyn_cast<greturn *> (gsi_stmt (gsi_last_nondebug_bb (exit->src)));
  tree result = gimple_call_lhs (call),
       returned = end ? gimple_return_retval (end) : NULL_TREE;
  if (!returned
      || !useless_type_conversion_p (TREE_TYPE (result), TREE_TYPE (returned)))
    return BP_NOT_ONLY_MOVES;

  bp_map map;
  bp_machine machine = current_machine ();
  bp_removal tally = { runner.ops, 1 + gimple_call_num_args (call) };
  source_finder names;
  runner.map_of (returned, &map);
  bp_reason reason = !may_rewrite (BP_KIND_LOOPS) ? BP_EXCLUDED
                     : !bp_map_only_moves (&map)  ? BP_NOT_ONLY_MOVES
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
  unsigned budget = BP_MAX_RUN_STATEMENTS;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple_stmt_iterator gsi = gsi_start_bb (bb); !gsi_end_p (gsi);)
      {
        gcall *call = dyn_cast<gcall *> (gsi_stmt (gsi));
        gsi_next (&gsi);
        function *callee = call ? looping_callee (call) : NULL;
        if (bp_reason reason
            = callee ? try_call (call, callee, &budget) : BP_ACCEPTED)
          refuse (gimple_location (call), "call", reason);
      }
}

} // namespace bitperm
