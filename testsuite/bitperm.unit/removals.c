/* Which loops and loads may go.  */

#include "unit.h"

#include "core/region/removal.h"

enum
{
  MAX_REMOVALS = 7
};

/* Whether the removals in the set GOING can all be made: none is refused, and
   none writes what any code that stays reads.  */
static bool
is_safe (const bp_removal *removals, unsigned count, unsigned going,
         bp_local_set observed)
{
  bp_local_set unwritten = 0;
  for (unsigned n = 0; n < count; n++)
    if (!(going >> n & 1))
      observed |= removals[n].reads;
    else if (removals[n].refusal)
      return false;
    else
      unwritten |= removals[n].writes;
  return !(unwritten & observed);
}

/* Up to two of eight variables, so that long chains of readers are common. */
static bp_local_set
random_variables (void)
{
  bp_local_set set = 0;
  for (unsigned n = random_below (3); n--;)
    set |= 8U << 4 * random_below (8);
  return set;
}

/* The union of two safe sets is safe, so there is one largest.  */
static bool
finds_largest_safe_set (void)
{
  bp_removal given[MAX_REMOVALS], judged[MAX_REMOVALS];
  unsigned count = 1 + random_below (MAX_REMOVALS), largest = 0;
  bp_local_set observed = random_variables ();
  for (unsigned n = 0; n < count; n++)
    {
      given[n] = (bp_removal){ .reads = random_variables () };
      given[n].writes = random_variables ();
      given[n].refusal = random_below (5) ? BP_ACCEPTED : BP_NO_PLAN;
      judged[n] = given[n];
    }
  for (unsigned going = 0; going < 1U << count; going++)
    largest |= is_safe (given, count, going, observed) ? going : 0;
  bp_keep_observed (judged, count, observed);
  bool right = true;
  for (unsigned n = 0; n < count; n++)
    right &= judged[n].refusal
             == (given[n].refusal   ? given[n].refusal
                 : largest >> n & 1 ? BP_ACCEPTED
                                    : BP_STILL_READ);
  return right;
}

/* The verdict on REMOVAL with N_RESULTS, each a plan of OPS for MAP.  */
static bp_reason
verdict (bp_removal removal, const bp_map *map, unsigned n_results,
         unsigned ops, bool for_size)
{
  bp_machine machine = full_machine (64);
  machine.place.for_size = for_size;
  while (n_results--)
    bp_removal_add (&removal, map, (bp_cost){ ops, 4 * ops });
  return bp_judge_removal (&machine, &removal);
}

void
test_removals (unsigned count)
{
  bool right = true;
  while (count--)
    right &= finds_largest_safe_set ();
  report (right, "all go but those whose stores are still read");

  bp_map swap, other;
  bp_map_source (&swap, 32, 1);
  bp_map_swap_bytes (&swap);
  other = swap;
  other.bit[31] = BP_ZERO;
  bp_removal loop = { .ops = 200, .statements = 6 }, filler = loop,
             load = { .ops = 20 }, from_array = load;
  filler.writes = 1;
  from_array.reads_array = true;
  report (!verdict (loop, &other, 1, 30, false), "a long loop goes");
  report (verdict (loop, &other, 20, 30, false),
          "but not if its results together take longer");
  report (verdict (loop, &other, 1, 30, true)
              && !verdict (loop, &other, 1, 1, true),
          "for size, its statements count and not its turns");
  report (verdict (loop, NULL, 0, 0, false) == BP_ONLY_COPIES
              && !verdict (filler, NULL, 0, 0, false),
          "a loop without results goes only if it stores");
  report (verdict (load, &other, 1, 0, false) == BP_ONLY_COPIES,
          "a load that only copies stays");
  report (!verdict (load, &other, 1, 2, false)
              && verdict (load, &other, 1, 100, false),
          "a load is priced");
  report (verdict (from_array, &swap, 1, 1, false) == BP_ONLY_COPIES
              && !verdict (from_array, &other, 1, 1, false)
              && !verdict (load, &swap, 1, 1, false),
          "of loads, only a byte swap from an array is left to GCC");
}
