/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Goals that take scattered bits from several words.  The planners that treat
   a word as a whole need one source, so these reduce such a goal to that.  */

#include "scalar/layout.h"
#include "scalar/scalar.h"

typedef struct
{
  unsigned count;
  unsigned source[BP_MAX_SOURCES];
  /* The bits that are read of each.  */
  uint64_t origin[BP_MAX_SOURCES];
} source_list;

static unsigned
index_of (const source_list *list, bp_bit atom)
{
  unsigned n = 0;
  while (n < list->count && list->source[n] != bp_atom_source (atom))
    n++;
  return n;
}

/* Fails unless there are several, with runs enough for two scattered goals and
   four a source.  The rest is left to the beam search.  At two or eight a
   source, the scorecard's x86-64 words are the same.  */
static bool
list_sources (source_list *list, const bp_map *goal)
{
  *list = (source_list){ 0 };
  unsigned runs = bp_count_runs (goal);
  for (unsigned i = 0; i < goal->width && runs >= 2 * BP_SCATTERED_RUNS; i++)
    {
      bp_bit bit = goal->bit[i];
      unsigned n = bp_is_atom (bit) ? index_of (list, bit) : 0;
      if (bp_is_inverted (bit) || n == BP_MAX_SOURCES)
        return false;
      if (!bp_is_atom (bit))
        continue;
      list->count += n == list->count;
      list->source[n] = bp_atom_source (bit);
      list->origin[n] |= UINT64_C (1) << bp_atom_index (bit);
    }
  return list->count > 1 && runs >= 4 * list->count;
}

/* A rotation that takes BITS clear of TAKEN, or WIDTH.  Powers of two come
   first, since what they merge may still suit bp_plan_index_swaps.  */
static unsigned
find_room (uint64_t bits, uint64_t taken, unsigned width)
{
  for (unsigned n = 0; n < 2 * width; n++)
    if ((n >= width || !(n & (n - 1))) && !(bp_rotl (bits, n, width) & taken))
      return n & (width - 1);
  return width;
}

/* f (a, b) -> g (a & m | rotl (b, n) & ~m), if the bits read fit one word.  */
void
bp_plan_merge_first (bp_builder *builder, const bp_map *goal)
{
  source_list list;
  if (!list_sources (&list, goal))
    return;
  unsigned width = bp_usable_width (builder, bp_goal_width (goal, true)),
           turn[BP_MAX_SOURCES];
  uint64_t taken = 0;
  bp_map merged, rest = *goal;
  bp_map_fill (&merged, width, BP_ANY);
  for (unsigned n = 0; n < list.count; n++)
    {
      turn[n] = find_room (list.origin[n], taken, width);
      if (turn[n] == width)
        return;
      taken |= bp_rotl (list.origin[n], turn[n], width);
      for (uint64_t left = list.origin[n]; left; left &= left - 1)
        merged.bit[(bp_lowest (left) + turn[n]) & (width - 1)]
            = bp_atom (list.source[n], bp_lowest (left));
    }
  /* If merging meets the goal, solving for it would only come back here.  */
  if (bp_builder_depth (builder) > 1 || bp_map_meets (&merged, goal))
    return;
  bp_reg word = bp_solve (builder, &merged);
  for (unsigned i = 0; i < goal->width && word != BP_NO_REG; i++)
    if (bp_is_atom (goal->bit[i]))
      rest.bit[i]
          = bp_atom ((unsigned)word, (bp_atom_index (goal->bit[i])
                                      + turn[index_of (&list, goal->bit[i])])
                                         & (width - 1));
  if (word != BP_NO_REG)
    bp_offer (builder, bp_solve (builder, &rest));
}

/* f (a, b) -> f (a, 0) | f (0, b)  */
void
bp_plan_by_source (bp_builder *builder, const bp_map *goal)
{
  source_list list;
  if (!list_sources (&list, goal))
    return;
  bp_reg result = BP_NO_REG;
  unsigned width = bp_goal_width (goal, false);
  for (unsigned n = 0; n < list.count; n++)
    {
      bp_map part = *goal;
      for (unsigned i = 0; i < goal->width; i++)
        if (bp_is_atom (goal->bit[i]) && index_of (&list, goal->bit[i]) != n)
          part.bit[i] = BP_ZERO;
      bp_reg x = bp_solve (builder, &part);
      result = n ? bp_combine (builder, BP_IOR, width, result, x) : x;
    }
  bp_offer (builder, result);
}
