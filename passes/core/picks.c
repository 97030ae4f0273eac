#include "core/picks.h"

#include "core/layout.h"

unsigned
bp_count_runs (const bp_map *goal)
{
  unsigned runs = 0;
  bp_bit stride = bp_atom (0, 1) - bp_atom (0, 0);
  for (unsigned i = 0; i < goal->width; i++)
    runs += bp_is_atom (goal->bit[i])
            && (!i || goal->bit[i] != goal->bit[i - 1] + stride);
  return runs;
}

bool
bp_picks_of (bp_picks *picks, const bp_map *goal)
{
  return goal->width <= 64 && bp_count_runs (goal) >= BP_SCATTERED_RUNS
         && bp_any_picks_of (picks, goal);
}

bool
bp_any_picks_of (bp_picks *picks, const bp_map *goal)
{
  *picks = (bp_picks){ BP_NO_REG, bp_goal_width (goal, true) };
  picks->extends = picks->width < bp_goal_width (goal, false);
  picks->zeros = bp_map_find_word (goal, BP_ZERO) & bp_ones (picks->width);
  uint64_t leftwards = 0, rightwards = 0;
  for (unsigned i = 0; i < goal->width; i++)
    {
      bp_bit bit = goal->bit[i];
      if (bit == BP_ZERO || bit == BP_ANY)
        continue;
      if (bp_is_inverted (bit)
          || (picks->filled && picks->source != (bp_reg)bp_atom_source (bit)))
        return false;
      unsigned from = bp_atom_index (bit);
      picks->source = (bp_reg)bp_atom_source (bit);
      picks->from[i] = (unsigned char)from;
      picks->repeats |= picks->origin >> from & 1;
      picks->origin |= UINT64_C (1) << from;
      picks->filled |= UINT64_C (1) << i;
      *(i >= from ? &leftwards : &rightwards) |= UINT64_C (1)
                                                 << (i - from) % 64;
    }
  picks->distances = bp_popcount (leftwards) + bp_popcount (rightwards);
  return picks->distances >= 3;
}

bp_reg
bp_isolate (bp_contest *contest, const bp_picks *picks)
{
  bool is_clean = (picks->origin | bp_known_zeros (contest, picks->source)
                   | ~bp_ones (picks->width))
                  == UINT64_MAX;
  return is_clean ? picks->source
                  : bp_apply (contest, BP_AND, picks->width, picks->source,
                              picks->origin);
}

void
bp_offer_picked (bp_contest *contest, const bp_picks *picks, bp_reg result)
{
  if (picks->extends)
    {
      bp_reg extended = bp_add_extended (contest, result);
      result = extended != BP_NO_REG
                   ? extended
                   : bp_apply (contest, BP_AND, 64, result, UINT32_MAX);
    }
  bp_offer (contest, result);
}

void
bp_offer_parts (bp_contest *contest, const bp_map *goal, const bp_reg *parts,
                unsigned size)
{
  bp_map joined = *goal;
  for (unsigned at = 0; at < goal->width; at += size)
    {
      bp_reg part = parts[at / size];
      unsigned end = bp_min (at + size, goal->width), first = at;
      while (first < end && !bp_is_atom (goal->bit[first]))
        first++;
      if (first < end && part == BP_NO_REG)
        return;
      if (first < end)
        bp_claim_zeros (contest, part, ~bp_ones (size));
      for (unsigned i = at; first < end && i < end; i++)
        if (goal->bit[i] != BP_ANY)
          joined.bit[i] = bp_atom ((unsigned)part, i - at);
    }
  bp_offer (contest, bp_solve (contest, &joined));
}

bp_reg
bp_improve_stage (bp_contest *contest, const bp_map *stage, bp_reg direct)
{
  if (direct == BP_NO_REG || bp_count_runs (stage) >= BP_SCATTERED_RUNS)
    return direct;
  return bp_cheaper (contest, direct, bp_solve (contest, stage));
}
