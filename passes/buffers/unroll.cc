/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Short loops that do more than move bits, and in which the counter chooses
   the shifts or the entries of a constant table.

     for (j = 0; j < 8; j++)                      r = box[0][x >> 42 & 63];
       r = r << 4 | box[j][x >> 42 - 6 * j & 63]  r = r << 4 | box[1][x >> 36 &
   63] ...

   GCC is asked to unroll them, which leaves fixed maps for the later passes.
 */

#include "buffers/bypass.h"

namespace bitperm
{

/* PRE takes each unrolled statement back through the blocks before it.  Behind
   400 loops, one was timed at 15 times its usual cost.  */
static const int blocks_that_double = 64;

/* These bound the growth, and are judgements.  Half as many turns are enough
   for the vectoriser.  */
static const unsigned max_turns = 32, max_unrolled_statements = 200;
/* Before folding.  This many cost GCC about half a function's budget.  */
static const unsigned max_copied_statements = 2500;

/* At least the turns that a loop makes which leaves by TEST, or 0.  Adds its
   counters to FOLDED.  */
static unsigned
count_turns (edge entry, const gcond *test, hash_set<tree> &folded)
{
  unsigned turns = 0;
  for (gphi_iterator gsi = gsi_start_nonvirtual_phis (entry->dest);
       !gsi_end_p (gsi); gsi_next_nonvirtual_phi (&gsi))
    {
      tree name = gimple_phi_result (gsi.phi ()),
           start = PHI_ARG_DEF_FROM_EDGE (gsi.phi (), entry),
           next = PHI_ARG_DEF_FROM_EDGE (
               gsi.phi (), loop_latch_edge (entry->dest->loop_father)),
           counter = gimple_cond_lhs (test), end = gimple_cond_rhs (test);
      gimple *stmt
          = TREE_CODE (next) == SSA_NAME ? SSA_NAME_DEF_STMT (next) : NULL;
      if (!cst_and_fits_in_hwi (start) || !stmt || !is_gimple_assign (stmt)
          || gimple_assign_rhs_code (stmt) != PLUS_EXPR
          || gimple_assign_rhs1 (stmt) != name
          || !cst_and_fits_in_hwi (gimple_assign_rhs2 (stmt)))
        continue;
      folded.add (name);
      int64_t step = int_cst_value (gimple_assign_rhs2 (stmt));
      if ((counter == name || counter == next) && cst_and_fits_in_hwi (end)
          && step)
        turns = MIN (absu_hwi ((int64_t)((uint64_t)int_cst_value (end)
                                         - int_cst_value (start)))
                         / absu_hwi (step),
                     max_turns)
                + 1;
    }
  return turns;
}

/* How far below its own line LOOP has statements.  An inlined one may be from
 * anywhere.  */
static unsigned
count_further_lines (class loop *loop, statement_set &own)
{
  location_t start = location_of_loop (loop);
  int last = LOCATION_LINE (start);
  for (gimple *stmt : own)
    if (LOCATION_FILE (gimple_location (stmt)) == LOCATION_FILE (start))
      last = MAX (last, gimple_lineno (stmt));
  return MIN ((unsigned)(last - LOCATION_LINE (start)), own.elements ());
}

void
unroll_if_it_pays (class loop *loop)
{
  statement_set own;
  hash_set<tree> folded;
  edge entry, exit;
  if (loop->unroll || optimize_loop_for_size_p (loop)
      || !may_rewrite (BP_KIND_LOOPS) || !bp_has_budget ()
      || (!flag_unroll_loops && global_options_set.x_flag_unroll_loops)
      || survey_loop (loop, own, &entry, &exit))
    return;
  gcond *test
      = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (exit->src)));
  unsigned turns = test ? count_turns (entry, test, folded) : 0, kept = 0,
           gone = 0, shifts = 0;
  auto_vec<basic_block> blocks;
  list_blocks (loop, blocks);

  if (!IN_RANGE (turns, 3,
                 lanes_in (loop, 32) > 1 ? max_turns / 2 + 1 : max_turns)
      || blocks.length () > 2
      || turns * own.elements () > max_copied_statements)
    return;
  for (basic_block bb : blocks)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      {
        if (!is_gimple_assign (stmt) && !is_gimple_call (stmt))
          continue;
        bool is_constant = is_gimple_assign (stmt) && !gimple_vdef (stmt);
        tree name,
            source = is_constant ? gimple_assign_rhs1 (stmt) : NULL_TREE;
        ssa_op_iter iterator;
        FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_USE)
          is_constant &= folded.contains (name);
        if (is_constant && gimple_vuse (stmt))
          is_constant = VAR_P (get_base_address (source))
                        && ctor_for_folding (get_base_address (source))
                               != error_mark_node;
        if (is_constant)
          folded.add (gimple_assign_lhs (stmt));
        (is_constant ? gone : kept) += !gimple_assign_cast_p (stmt);
        shifts += !is_constant && is_shift (stmt)
                  && TREE_CODE (gimple_assign_rhs2 (stmt)) == SSA_NAME
                  && folded.contains (gimple_assign_rhs2 (stmt));
      }
  /* The branch goes too, and a variable shift is two or three instructions. */
  if (!shifts || 3 * (gone + shifts + 1) < kept
      || turns * kept > max_unrolled_statements)
    return;
  loop->unroll = turns + 2;
  bp_spend (BP_WORK_NEW_STATEMENT,
            (uint64_t)turns * own.elements ()
                * (1 + n_basic_blocks_for_fn (cfun) / blocks_that_double));
  note change = describe_as ("loop unrolled, which makes its shifts constant");
  change.further_lines = count_further_lines (loop, own);
  note_change (location_of_loop (loop), change);
}

} // namespace bitperm
