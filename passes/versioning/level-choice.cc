/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "versioning/level-choice.h"

namespace bitperm
{
namespace
{

struct level_choice
{
  /* Its tests may be gone, and only their markers count.  */
  dispatch_site site;
  marker head, least_count;
  /* What the count's test asks for one turn.  */
  uint64_t turn;
  bool has_rival;
  bp_weighted_cost rival;
};

/* Those of the current function.  */
std::vector<level_choice> choices;

/* The least turns for which OFFER is called, or 0 if it loses to OLD.  */
unsigned
judge (const level_choice &choice, const level_offer &offer, const side &old)
{
  const dispatch_site &site = choice.site;
  bp_machine words = current_machine ();
  bp_variant variant = {
    { offer.cost,
      site.runs > 0 ? site.runs : (double)nominal_turns / site.turns_at_once,
      site.stream ? stream_overhead : 0 },
    site.stream != 0,
    site.runs == 0,
    choice.has_rival ? site.tail : bp_cost{}
  };
  unsigned turns = 0;
  if (bp_reason reason = bp_judge_variant (
          &words, { old.costs.data (), (unsigned)old.costs.size () }, &variant,
          &turns))
    return refuse (site.location, "code for a later CPU", reason);
  if (dump_file)
    fprintf (dump_file, "line %d: called from %u turns: %s\n",
             LOCATION_LINE (site.location), turns, offer.change.what);
  return turns;
}

void
choose (const level_choice &choice, const marker_calls &calls,
        const side_reader &reader, const_bitmap needed)
{
  edge to_calls, to_old;
  side old;
  bool is_priced = calls.has (choice.head) && choice.has_rival;
  if (is_priced)
    old.costs = { choice.rival };
  else if ((is_priced = calls.find_sides (choice.head, &to_calls, &to_old)
                        && reader.read (to_old, choice.site.runs == 0, old)))
    price_side (old, needed);
  unsigned most_turns = 0;
  for (const level_offer &offer : choice.site.offers)
    {
      unsigned turns = is_priced ? judge (choice, offer, old) : 0;
      most_turns = MAX (most_turns, turns);
      calls.settle_bound (offer.bound, turns ? 0 : UINT64_MAX);
      if (turns)
        report_change (choice.site.location, offer.change);
    }
  if (choice.site.stream)
    calls.settle_bound (choice.least_count,
                        choice.turn * MAX (most_turns, 1U) - 1);
  calls.settle_condition (choice.head, most_turns);
}

} // namespace

void
defer_levels (gcond *head, const dispatch_site &site)
{
  level_choice choice = { site, mark_condition (head) };
  for (level_offer &offer : choice.site.offers)
    offer.bound = mark_bound (offer.test);
  if (site.stream)
    {
      choice.turn = tree_to_uhwi (gimple_cond_rhs (site.count_test)) + 1;
      choice.least_count = mark_bound (site.count_test);
    }
  choices.push_back (choice);
}

bool
has_level_choices ()
{
  return !choices.empty ();
}

void
note_rival (int stream, const bp_weighted_cost &cost)
{
  for (level_choice &choice : choices)
    if (choice.site.stream == stream)
      {
        choice.has_rival = true;
        choice.rival = cost;
      }
}

void
choose_levels (const marker_calls &calls, const side_reader &reader,
               const_bitmap needed)
{
  for (const level_choice &choice : choices)
    choose (choice, calls, reader, needed);
  choices.clear ();
}

} // namespace bitperm
