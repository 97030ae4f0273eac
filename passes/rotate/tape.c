/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "rotate/tape.h"

#include "core/map/bit-table.h"

enum
{
  /* A byte in each turn.  */
  MAX_STEP = 8
};

static bool
lay_out (const bp_history *history, unsigned count, bp_tape *tape)
{
  int travel = tape->step * (int)(count - 1);
  if (travel <= -64 || travel >= 64)
    return false;
  tape->start = travel < 0 ? -travel : 0;
  bp_map_fill (&tape->map, 128, BP_ANY);
  unsigned length = (unsigned)(travel < 0 ? -travel : travel) + 1;
  for (unsigned n = 0; n < count; n++)
    for (unsigned i = 0; i < history->width; i++)
      if (tape->mask >> i & 1)
        {
          unsigned at = i + (unsigned)(tape->start + tape->step * (int)n);
          bp_bit bit = history->bit[n][i], *slot = &tape->map.bit[at];
          if ((!bp_is_atom (bit) && !bp_is_constant (bit))
              || (*slot != BP_ANY && *slot != bit))
            return false;
          *slot = bit;
          length = bit == BP_ZERO ? length : bp_max (length, at + 1);
        }
  bp_mask unread = bp_map_find (&tape->map, BP_ANY);
  bp_map_put (&tape->map, &unread, BP_ZERO);
  tape->map.width = length <= 32 ? 32 : length <= 64 ? 64 : 128;
  return true;
}

bool
bp_find_tape (const bp_history *history, unsigned count, bp_tape *tape)
{
  tape->mask = tape->ones = 0;
  for (unsigned i = 0; i < history->width; i++)
    {
      bp_bit first = history->bit[0][i];
      bool varies = !bp_is_constant (first);
      for (unsigned n = 1; n < count; n++)
        varies |= history->bit[n][i] != first;
      tape->mask |= (uint64_t)varies << i;
      tape->ones |= (uint64_t)(!varies && first == BP_ONE) << i;
    }
  /* One bit fits a tape that runs either way, so take the plainest.  Without a
     mask, a tape has zeros to shift in.  */
  bp_tape trial = *tape;
  unsigned fewest = UINT32_MAX;
  for (uint64_t mask = tape->mask, is_masked = 0; is_masked < 2; is_masked++)
    for (int n = 0; n <= 2 * MAX_STEP; n++)
      {
        trial.mask = is_masked ? mask : bp_ones (history->width);
        trial.step = n % 2 ? (n + 1) / 2 : -n / 2;
        if (lay_out (history, count, &trial)
            && bp_count_runs (&trial.map) < fewest)
          {
            fewest = bp_count_runs (&trial.map);
            *tape = trial;
          }
      }
  return fewest != UINT32_MAX;
}

unsigned
bp_find_rotation (const bp_bit *before, const bp_bit *after, unsigned width)
{
  unsigned count = 0;
  while (count < width && after[count] != before[0])
    count++;
  for (unsigned i = 0; i < width; i++)
    if (!bp_is_atom (before[i]) || after[(i + count) % width] != before[i])
      return 0;
  return count < width ? count : 0;
}
