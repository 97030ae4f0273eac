/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "versioning/deferred-choice.h"
#include "rtl/rtl-passes.h"
#include "versioning/level-choice.h"

namespace bitperm
{
namespace
{

struct choice
{
  marker condition;
  std::vector<contender> entrants;
  bool is_nest;
};

/* Those of the current function.  */
std::vector<choice> choices;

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
judge (const choice &each, const marker_calls &calls,
       const side_reader &reader, const_bitmap needed)
{
  const contender &first = each.entrants[0];
  edge to_fast, to_old;
  side fast, old;
  if (!calls.find_sides (each.condition, &to_fast, &to_old)
      || !reader.read (to_old, first.is_open, old)
      || !reader.read (to_fast, first.is_open, fast))
    {
      if (dump_file && calls.has (each.condition))
        fprintf (dump_file, "line %d: the sides cannot be priced\n",
                 LOCATION_LINE (first.location));
      return BP_ACCEPTED;
    }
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
settle (const choice &each, const marker_calls &calls, bp_reason refusal)
{
  for (const contender &entrant : each.entrants)
    if (refusal)
      refuse (entrant.location, "code over memory", refusal);
    else if (calls.has (each.condition))
      confirm (entrant);
  calls.settle_condition (each.condition, !refusal);
}

} // namespace

bool
has_choices ()
{
  return !choices.empty () || has_level_choices ();
}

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
  choices.push_back ({ mark_condition (test), entrants, is_nest });
}

void
confirm (const contender &winner)
{
  if (winner.wipes_words)
    word_kernels.add (winner.location);
  if (winner.stream)
    note_rival (winner.stream, winner.cost);
  report_change (winner.location, winner.change);
}

void
note_bounds (function *)
{
  if (has_choices ())
    note_loop_bounds ();
}

void
note_lanes (function *)
{
  if (has_choices ())
    note_loop_lanes ();
}

void
make_choices (function *fn)
{
  if (!has_choices ())
    return;
  grant_budget (fn);
  {
    marker_calls calls (fn);
    side_reader reader;
    auto_bitmap needed;
    find_needed_names (needed);
    std::vector<bp_reason> verdicts;
    verdicts.reserve (choices.size ());
    for (const choice &each : choices)
      verdicts.push_back (judge (each, calls, reader, needed));
    for (unsigned n = 0; n < choices.size (); n++)
      settle (choices[n], calls, verdicts[n]);
    choose_levels (calls, reader, needed);
  }
  choices.clear ();
  cleanup_tree_cfg ();
}

} // namespace bitperm
