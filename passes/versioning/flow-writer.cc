/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "versioning/flow-writer.h"

namespace bitperm
{

/* Some of GCC's passes take time in the square of a function's blocks.  By
 * this many, that is half of it, with -g.  The code may not depend on that
 * flag.  */
static const unsigned many_blocks = 700;

void
charge_blocks (unsigned count)
{
  bp_spend (BP_WORK_NEW_BLOCK,
            (uint64_t)count * (flag_unroll_loops ? 5 : 1)
                * (1 + n_basic_blocks_for_fn (cfun) / many_blocks));
}

basic_block
flow_writer::new_block (profile_count count)
{
  /* In a loop, each of GCC's analyses goes over it several times.  */
  charge_blocks (loop_outer (current->loop_father) ? 3 : 1);
  basic_block bb = create_empty_bb (current);
  add_bb_to_loop (bb, current->loop_father);
  bb->count = count;
  made.add (bb);
  return bb;
}

void
flow_writer::flush (gimple_seq seq)
{
  for (gimple *stmt = *front; stmt; stmt = stmt->next)
    n_ahead++;
  gimple_seq_add_seq_without_update (front, seq);
  gimple_seq_set_location (*front, location);
  gimple_stmt_iterator end = gsi_last_bb (current);
  gsi_insert_seq_after (&end, *front, GSI_NEW_STMT);
  *front = NULL;
}

basic_block
flow_writer::advance ()
{
  flush ();
  return current = make_single_succ_edge (current, new_block (current->count),
                                          EDGE_FALLTHRU)
                       ->dest;
}

gcond *
flow_writer::branch (tree_code code, tree a, tree b, basic_block elsewhere,
                     profile_probability holds)
{
  gcond *test = gimple_build_cond (code, a, b, NULL_TREE, NULL_TREE);
  gimple_seq_add_stmt_without_update (front, test);
  flush ();
  make_edge (current, elsewhere, EDGE_FALSE_VALUE)->probability
      = holds.invert ();
  edge onward = make_edge (
      current, new_block (current->count.apply_probability (holds)),
      EDGE_TRUE_VALUE);
  onward->probability = holds;
  current = onward->dest;
  return test;
}

/* A test of k would give (size_t) k + 1 a range on one path.  GCC 12's value
   numbering then equates that with (size_t) (uint8_t) (k + 1) on every path.
   So a guard tells GCC nothing about any value but its own.  */
tree
flow_writer::hide (tree x)
{
  return TREE_CODE (x) == SSA_NAME && INTEGRAL_TYPE_P (TREE_TYPE (x))
             ? build_veil (front, x)
             : x;
}

} // namespace bitperm
