/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reading a table at an index that is not constant.

   { 0, 2, 1, 3 }[i]  ->  { i1, i0 }, since its entries only move i's bits
   "0123456789abcdef"[i]  ->  a BP_LOOKUP, which one shuffle does  */

#include "effects/terms.h"

#include <string.h>

enum
{
  SHUFFLED_BITS = 4,
  /* Each further bit doubles the shuffles, and adds selects between them.
     Up to here, that is still far quicker than a load for each lane.  */
  MAX_SELECTED_BITS = 6
};

/* What bit AT of each entry is, if it is a constant or a bit of INDEX.  */
static bp_bit
moved_bit (const bp_bit *table, unsigned width, const bp_bit *index,
           unsigned count, unsigned at)
{
  bp_bit first = table[at];
  unsigned from = 0;
  while (from < count && table[((size_t)width << from) + at] == first)
    from++;
  for (size_t entry = 0; entry < 1U << count; entry++)
    if (table[entry * width + at] != (first ^ (entry >> from & 1)))
      return BP_OPAQUE;
  return from == count             ? first
         : !bp_is_constant (first) ? BP_OPAQUE
         : first                   ? bp_not (index[from])
                                   : index[from];
}

/* One byte of the result.  TABLE starts at that byte of its first entry.  */
static void
shuffle (bp_terms *terms, const bp_bit *table, unsigned width,
         const bp_bit *index, unsigned count, bp_bit *result)
{
  if (count > SHUFFLED_BITS)
    {
      bp_bit upper[8];
      count--;
      shuffle (terms, table, width, index, count, result);
      shuffle (terms, table + ((size_t)width << count), width, index, count,
               upper);
      for (unsigned i = 0; i < 8; i++)
        result[i] = bp_choose (terms, index[count], upper[i], result[i]);
      return;
    }
  bp_bit bytes[BP_TABLE_BITS], lane[8] = { 0 };
  for (size_t entry = 0; entry < BP_TABLE_BITS / 8; entry++)
    memcpy (bytes + 8 * entry, table + entry % (1U << count) * width,
            8 * sizeof (bp_bit));
  memcpy (lane, index, count * sizeof (bp_bit));
  bp_operate (terms, BP_LOOKUP, 8, lane, bytes, result);
}

bool
bp_look_up (bp_terms *terms, const bp_bit *table, unsigned width,
            const bp_bit *index, unsigned count, bp_bit *result)
{
  for (unsigned at = 0; at < width; at += 8)
    {
      bool moves = true;
      for (unsigned i = at; i < at + 8; i++)
        {
          result[i] = moved_bit (table, width, index, count, i);
          moves &= result[i] != BP_OPAQUE;
        }
      if (moves)
        continue;
      if (count > MAX_SELECTED_BITS)
        return false;
      bp_bit byte[8];
      shuffle (terms, table + at, width, index, count, byte);
      for (unsigned i = 0; i < 8; i++)
        if (!bp_is_constant (result[at + i]))
          result[at + i] = byte[i];
    }
  return true;
}
