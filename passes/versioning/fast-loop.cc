/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The loop around a stream's kernel.  */

#include "versioning/flow-writer.h"

namespace bitperm
{

/* Make TURNS turns from period FIRST.  */
basic_block
fast_loop::write_turns (tree first, tree turns, vec<tree> &carried,
                        basic_block ahead)
{
  turns = out.hide (turns);
  basic_block before = out.current, body = out.advance ();
  edge entry = single_succ_edge (before);
  body->count = before->count.apply_scale (shape.expected_turns, 1);
  /* The test's operand is a placeholder until the PHIs exist.  */
  gcond *test
      = out.branch (EQ_EXPR, turns, turns, body,
                    profile_probability::guessed_always ().apply_scale (
                        1, shape.expected_turns));
  basic_block after = out.current;
  auto_vec<gphi *> phis;
  auto add_phi = [&] (tree start) {
    gphi *phi = *phis.safe_push (
        create_phi_node (make_ssa_name (TREE_TYPE (start)), body));
    add_phi_arg (phi, start, entry, UNKNOWN_LOCATION);
    return gimple_phi_result (phi);
  };
  for (tree &each : carried)
    each = add_phi (each);

  gimple_seq seq = NULL;
  tree done = add_phi (size_zero_node);
  write_turn (gimple_build (&seq, PLUS_EXPR, sizetype, first,
                            gimple_build (&seq, MULT_EXPR, sizetype, done,
                                          size_int (shape.periods))),
              carried, &seq);
  done = gimple_build (&seq, PLUS_EXPR, sizetype, done, size_one_node);
  for (unsigned n = 0; n < phis.length (); n++)
    add_phi_arg (phis[n], n < carried.length () ? carried[n] : done,
                 find_edge (body, body), UNKNOWN_LOCATION);
  gimple_cond_set_lhs (test, done);
  update_stmt (test);

  out.current = ahead ? ahead : before;
  out.flush ();
  gimple_seq_set_location (seq, gimple_location (test));
  gimple_stmt_iterator end = gsi_for_stmt (test);
  gsi_insert_seq_before (&end, seq, GSI_SAME_STMT);
  out.current = after;

  class loop *fast = alloc_loop ();
  fast->header = fast->latch = body;
  fast->dont_vectorize = true;
  fast->unroll = shape.unroll;
  place_new_loop (cfun, fast);
  flow_loop_tree_node_add (body->loop_father, fast);
  remove_bb_from_loops (body);
  add_bb_to_loop (body, fast);
  return body;
}

basic_block
fast_loop::write (tree turns, tree last, tree end, vec<tree> &carried,
                  basic_block ahead)
{
  if (!shape.repeats)
    return write_turns (size_zero_node, turns, carried, ahead);
  basic_block before = out.current, again = out.advance ();
  tree first = make_ssa_name (sizetype), count = make_ssa_name (sizetype);
  gphi *firsts = create_phi_node (first, again),
       *counts = create_phi_node (count, again);
  basic_block body = write_turns (first, count, carried, ahead),
              after = out.current;
  tree reached = out.hide (
      gimple_build (out.front, PLUS_EXPR, sizetype, first,
                    gimple_build (out.front, MULT_EXPR, sizetype, count,
                                  size_int (shape.periods))));
  out.branch (EQ_EXPR, reached, out.hide (end), again,
              profile_probability::likely ().guessed ());
  for (basic_block from : { before, after })
    {
      edge way = find_edge (from, again);
      add_phi_arg (firsts, from == before ? size_zero_node : last, way,
                   UNKNOWN_LOCATION);
      add_phi_arg (counts, from == before ? turns : size_one_node, way,
                   UNKNOWN_LOCATION);
    }
  return body;
}

} // namespace bitperm
