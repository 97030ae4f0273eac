/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "buffers/bypass.h"

namespace bitperm
{

bypass::bypass (memory_pass &pass, const tracer &trace, edge entry,
                location_t location)
    : forms (trace.values), pass (pass), trace (trace), location (location)
{
  free_dominance_info (CDI_DOMINATORS);
  current = head = split_edge (entry);
  fallback = split_edge (single_succ_edge (head));
  remove_edge (single_succ_edge (head));
  pass.has_changed_flow = true;
  pass.settled.add (head);
  pass.settled.add (fallback);
  guard (EQ_EXPR, boolean_true_node, boolean_true_node);
}

basic_block
bypass::new_block (profile_count count)
{
  basic_block bb = create_empty_bb (current);
  add_bb_to_loop (bb, head->loop_father);
  bb->count = count;
  pass.settled.add (bb);
  return bb;
}

void
bypass::flush (gimple_seq seq)
{
  gimple_seq_add_seq_without_update (&forms.front, seq);
  gimple_seq_set_location (forms.front, location);
  gimple_stmt_iterator end = gsi_last_bb (current);
  gsi_insert_seq_after (&end, forms.front, GSI_NEW_STMT);
  forms.front = NULL;
}

basic_block
bypass::advance ()
{
  flush ();
  return current = make_single_succ_edge (current, new_block (current->count),
                                          EDGE_FALLTHRU)
                       ->dest;
}

void
bypass::branch (tree_code code, tree a, tree b, basic_block elsewhere,
                profile_probability holds)
{
  gimple_seq_add_stmt_without_update (
      &forms.front, gimple_build_cond (code, a, b, NULL_TREE, NULL_TREE));
  flush ();
  make_edge (current, elsewhere, EDGE_FALSE_VALUE)->probability
      = holds.invert ();
  edge onward = make_edge (
      current, new_block (current->count.apply_probability (holds)),
      EDGE_TRUE_VALUE);
  onward->probability = holds;
  current = onward->dest;
}

void
bypass::guard (tree_code code, tree a, tree b)
{
  branch (code, a, b, fallback,
          profile_probability::very_likely ().guessed ());
}

void
bypass::add_guards (tree last, const bp_guards &overlaps)
{
  gimple_seq *seq = &forms.front;
  const value_table &values = trace.values;
  tree wide = word_type (64);
  /* The caller keeps T below 2^31.  */
  uint32_t doubted = values.ranges_in_doubt (INT32_MAX);
  for (unsigned n = 0; n < values.ranges.length (); n++)
    {
      assumed_range range = values.ranges[n];
      range.form.constant = -range.low;
      uint64_t span = (uint64_t)range.high - range.low;
      for (tree turn : { size_zero_node, last })
        if (doubted >> n & 1 && (range.form.step || turn == last))
          {
            forms.set_turn (turn, seq);
            guard (LE_EXPR, forms.sum (range.form, wide),
                   build_int_cstu (wide, span));
          }
    }

  forms.set_turn (last, seq);
  for (const bp_guard *each = overlaps.guard;
       each < overlaps.guard + overlaps.count; each++)
    {
      tree x = forms.sum (each->x, sizetype),
           y = forms.sum (each->y, sizetype);
      if (each->kind == BP_AT_LEAST)
        guard (GE_EXPR, x, y);
      else if (each->kind == BP_SAME_SIGN)
        guard (
            GE_EXPR,
            gimple_convert (seq, ssizetype,
                            gimple_build (seq, BIT_XOR_EXPR, sizetype, x, y)),
            ssize_int (0));
      else
        {
          tree are_apart
              = gimple_build (seq, GE_EXPR, boolean_type_node, x, y),
              is_harmless = gimple_build (
                  seq,
                  each->kind == BP_AT_LEAST_UNLESS_TWINS ? EQ_EXPR : GE_EXPR,
                  boolean_type_node,
                  gimple_convert (seq, ssizetype,
                                  forms.sum (each->gap, sizetype)),
                  ssize_int (0));
          guard (NE_EXPR,
                 gimple_build (seq, BIT_IOR_EXPR, boolean_type_node, are_apart,
                               is_harmless),
                 boolean_false_node);
        }
    }
}

void
bypass::write (const routine_plan &plan, gimple_seq *seq)
{
  written = &plan;
  is_written
      = write_routine (trace, plan.pool, plan.routine, forms, seq, results);
}

basic_block
bypass::make_join (edge way)
{
  basic_block join = split_edge (way);
  pass.settled.add (join);
  return join;
}

void
bypass::rejoin (basic_block end)
{
  flush ();
  joining = make_single_succ_edge (current, end, EDGE_FALLTHRU);
}

tree
bypass::merge (tree old_value, tree new_value)
{
  basic_block end = joining->dest;
  gphi *phi = create_phi_node (make_ssa_name (TREE_TYPE (old_value)), end);
  for (unsigned n = 0; n < EDGE_COUNT (end->preds); n++)
    add_phi_arg (
        phi,
        unshare_expr (EDGE_PRED (end, n) == joining ? new_value : old_value),
        EDGE_PRED (end, n), location);
  return gimple_phi_result (phi);
}

bool
bypass::commit (basic_block body, edge exit, const vec<tree> &names,
                note change)
{
  const bp_transfer &transfer = trace.transfer;
  auto_vec<tree> scratch;
  for (unsigned n = 0; n < transfer.n_windows; n++)
    if (transfer.window[n].is_dead)
      scratch.safe_push (object_of (trace, transfer.window[n]));
  bp_reason refusal
      = !is_written      ? BP_CANNOT_EMIT
        : !may_change () ? BP_EXCLUDED
        : !verify_bypass (location, { find_edge (head, fallback), body, exit,
                                      names, forms.loads, scratch })
            ? BP_UNVERIFIED
            : BP_ACCEPTED;
  gcond *test = as_a<gcond *> (gsi_stmt (gsi_last_bb (head)));
  if (refusal)
    {
      gimple_cond_make_false (test);
      refuse (location, "code over memory", refusal);
    }
  else if (rival)
    open_contest (test, written->pool.is_stream ? fallback : NULL, rival,
                  *written, change);
  else
    note_change (location, change);
  return !refusal;
}

} // namespace bitperm
