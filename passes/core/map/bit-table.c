/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/map/bit-table.h"

unsigned
bp_goal_width (const bp_map *goal, bool may_extend)
{
  for (unsigned i = 0; i < goal->width; i++)
    {
      bp_bit bit = goal->bit[i];
      if (i < 32 ? bp_is_atom (bit) && bp_atom_index (bit) >= 32
                 : bit != BP_ANY && !(may_extend && bit == BP_ZERO))
        return 64;
    }
  return 32;
}

unsigned
bp_count_runs (const bp_map *goal)
{
  unsigned runs = 0;
  for (unsigned i = 0; i < goal->width; i++)
    runs += bp_is_atom (goal->bit[i])
            && (!i || goal->bit[i] != goal->bit[i - 1] + BP_NEXT_ATOM);
  return runs;
}

bool
bp_scattered_table_of (bp_bit_table *table, const bp_map *goal)
{
  return goal->width <= 64 && bp_count_runs (goal) >= BP_SCATTERED_RUNS
         && bp_bit_table_of (table, goal);
}

bool
bp_bit_table_of (bp_bit_table *table, const bp_map *goal)
{
  *table = (bp_bit_table){ -1, bp_goal_width (goal, true) };
  table->extends = table->width < bp_goal_width (goal, false);
  table->zeros = bp_map_find_word (goal, BP_ZERO) & bp_ones (table->width);
  uint64_t leftwards = 0, rightwards = 0;
  for (unsigned i = 0; i < goal->width; i++)
    {
      bp_bit bit = goal->bit[i];
      if (bit == BP_ZERO || bit == BP_ANY)
        continue;
      if (bp_is_inverted (bit)
          || (table->filled && table->source != (int)bp_atom_source (bit)))
        return false;
      unsigned from = bp_atom_index (bit);
      table->source = (int)bp_atom_source (bit);
      table->from[i] = from;
      table->repeats |= table->origin >> from & 1;
      table->origin |= UINT64_C (1) << from;
      table->filled |= UINT64_C (1) << i;
      *(i >= from ? &leftwards : &rightwards) |= UINT64_C (1)
                                                 << (i - from) % 64;
    }
  table->distances = bp_popcount (leftwards) + bp_popcount (rightwards);
  return table->distances >= 3;
}
