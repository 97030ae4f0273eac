/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "versioning/deferred-choice.h"
#include "rtl/rtl-passes.h"
#include "versioning/sides.h"

namespace bitperm
{
namespace
{

struct choice
{
  /* A number, since the garbage collector does not see this.  */
  unsigned marker;
  std::vector<contender> entrants;
  bool is_nest;
  /* GCC may have copied its call, or deleted it.  */
  std::vector<gcall *> calls;
};

/* Those of the current function.  */
std::vector<choice> choices;

void
find_calls (function *fn)
{
  hash_map<int_hash<unsigned, 0>, choice *> by_marker;
  for (choice &each : choices)
    by_marker.put (each.marker, &each);
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      if (tree callee
          = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE)
        if (choice **own = by_marker.get (DECL_UID (callee)))
          (*own)->calls.push_back (as_a<gcall *> (stmt));
}

/* The edges that are taken if the marker CALL is true, and if it is not.  */
bool
find_sides (gcall *call, edge *fast, edge *old)
{
  use_operand_p use;
  gimple *test;
  if (!gimple_call_lhs (call)
      || !single_imm_use (gimple_call_lhs (call), &use, &test)
      || !is_a<gcond *> (test))
    return false;
  tree outcome = fold_binary (gimple_cond_code (test), boolean_type_node,
                              boolean_true_node, gimple_cond_rhs (test));
  if (!outcome || TREE_CODE (outcome) != INTEGER_CST)
    return false;
  extract_true_false_edges_from_block (gimple_bb (test), fast, old);
  if (integer_zerop (outcome))
    std::swap (*fast, *old);
  return true;
}

/* Take the profile's counts from what only the side OLD runs.  */
void
cool (const side &old, const side &fast, profile_probability share)
{
  hash_set<basic_block> shared;
  for (const auto &each : fast.blocks)
    if (each.second > 0)
      shared.add (each.first);
  auto_vec<basic_block> own;
  for (const auto &each : old.blocks)
    if (!shared.contains (each.first))
      own.safe_push (each.first);
  scale_profile (own, share);
}

/* Where the sides cannot be told apart, the forecast stands.  */
bp_reason
judge (const choice &each, const side_reader &reader, const_bitmap needed)
{
  const contender &first = each.entrants[0];
  edge to_fast, to_old;
  side fast, old;
  if (each.calls.empty () || !find_sides (each.calls[0], &to_fast, &to_old)
      || !reader.read (to_old, first.is_open, old)
      || !reader.read (to_fast, first.is_open, fast))
    return BP_ACCEPTED;
  price_side (old, needed);
  if (each.is_nest)
    price_side (fast, needed);
  else
    fast.costs = { first.cost };
  bp_machine words = current_machine ();
  bp_proposal proposal
      = bp_weigh ({ old.costs.data (), (unsigned)old.costs.size () },
                  { fast.costs.data (), (unsigned)fast.costs.size () },
                  each.is_nest    ? BP_OF_NESTS
                  : first.is_open ? BP_OF_OPEN_LOOPS
                                  : BP_OF_FIXED_WORK);
  if (dump_file)
    fprintf (dump_file,
             "line %d: the alternative takes %.2f times the instructions of "
             "the %s\n",
             LOCATION_LINE (first.location),
             (double)proposal.before.ops / MAX (proposal.after.ops, 1U),
             each.is_nest ? "nest" : "fast path");
  if (bp_reason reason = bp_judge (&words, proposal))
    return old.has_vectors ? BP_VECTORISES_BETTER : reason;
  if (!each.is_nest)
    cool (old, fast, first.old_share);
  return BP_ACCEPTED;
}

void
settle (const choice &each, bp_reason refusal)
{
  for (const contender &entrant : each.entrants)
    if (refusal)
      refuse (entrant.location, "code over memory", refusal);
    else if (!each.calls.empty ())
      confirm (entrant);
  for (gcall *call : each.calls)
    {
      if (tree name = gimple_call_lhs (call))
        replace_uses_by (name,
                         constant_boolean_node (!refusal, boolean_type_node));
      gimple_stmt_iterator gsi = gsi_for_stmt (call);
      gsi_remove (&gsi, true);
      release_defs (call);
    }
}

} // namespace

bool
may_be_outdone ()
{
  return flag_tree_loop_optimize
         && (flag_tree_loop_vectorize || flag_tree_slp_vectorize
             || cfun->has_force_vectorize_loops);
}

void
defer_choice (gcond *test, const std::vector<contender> &entrants,
              bool is_nest)
{
  /* It touches no memory.  Were it const, GCC could move its test out of a
     loop.  */
  tree marker = build_fn_decl (
      "__bitperm_choice",
      build_function_type_list (boolean_type_node, NULL_TREE));
  DECL_IS_NOVOPS (marker) = true;
  set_call_expr_flags (marker, ECF_LEAF);
  gcall *call = gimple_build_call (marker, 0);
  gimple_call_set_lhs (call, make_ssa_name (boolean_type_node));
  gimple_stmt_iterator gsi = gsi_for_stmt (test);
  gsi_insert_before (&gsi, call, GSI_SAME_STMT);
  gimple_cond_set_condition (test, NE_EXPR, gimple_call_lhs (call),
                             boolean_false_node);
  update_stmt (test);
  /* Either side may be the one that stays, so neither may go cold.  */
  for (edge way : gimple_bb (test)->succs)
    way->probability = profile_probability::even ();
  choices.push_back ({ DECL_UID (marker), entrants, is_nest });
}

void
confirm (const contender &winner)
{
  if (winner.wipes_words)
    word_kernels.add (winner.location);
  report_change (winner.location, winner.change);
}

void
note_bounds (function *)
{
  if (!choices.empty ())
    note_loop_bounds ();
}

void
note_lanes (function *)
{
  if (!choices.empty ())
    note_loop_lanes ();
}

void
make_choices (function *fn)
{
  if (choices.empty ())
    return;
  grant_budget (fn);
  find_calls (fn);
  std::vector<bp_reason> verdicts;
  {
    side_reader reader;
    auto_bitmap needed;
    find_needed_names (needed);
    for (const choice &each : choices)
      verdicts.push_back (judge (each, reader, needed));
  }
  for (unsigned n = 0; n < choices.size (); n++)
    settle (choices[n], verdicts[n]);
  choices.clear ();
  cleanup_tree_cfg ();
}

} // namespace bitperm
