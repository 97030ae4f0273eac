/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "effects/ranges.h"

#include "core/util/assume.h"

/* The greatest T for which RANGE can hold in every turn up to it.  */
static uint64_t
last_turn_of (const bp_interval *range)
{
  int64_t step = range->affine.step;
  uint64_t room = range->affine.n_addends
                      ? (uint64_t)range->high - (uint64_t)range->low
                  : step < 0 ? -(uint64_t)range->low
                             : (uint64_t)range->high;
  return step ? room / bp_magnitude (step) : UINT64_MAX;
}

bool
bp_make_interval (bp_affine affine, int64_t low, int64_t high,
                  bp_interval *range)
{
  const int64_t most = INT64_C (1) << 62;
  if (!BP_ASSUME (low >= -most && high < most)
      || bp_magnitude (affine.constant) > UINT32_MAX)
    return false;
  *range
      = (bp_interval){ affine, low - affine.constant, high - affine.constant };
  range->affine.constant = 0;
  return (affine.n_addends ? low <= high : range->low <= 0 && range->high >= 0)
         && last_turn_of (range) > 0;
}

static unsigned
find (const bp_ranges *ranges, const bp_affine *affine)
{
  unsigned n = 0;
  while (n < ranges->count
         && !bp_affine_equal (&ranges->range[n].affine, affine))
    n++;
  return n;
}

bool
bp_ranges_imply (const bp_ranges *ranges, const bp_interval *range)
{
  unsigned n = find (ranges, &range->affine);
  return n < ranges->count && ranges->range[n].low >= range->low
         && ranges->range[n].high <= range->high;
}

bool
bp_require_range (bp_ranges *ranges, const bp_interval *range)
{
  bp_interval both = *range;
  if (range->affine.n_addends)
    {
      unsigned n = find (ranges, &range->affine);
      if (n < ranges->count && ranges->range[n].low > both.low)
        both.low = ranges->range[n].low;
      if (n < ranges->count && ranges->range[n].high < both.high)
        both.high = ranges->range[n].high;
      if (n == BP_MAX_RANGES || both.low > both.high)
        return false;
      ranges->count += n == ranges->count;
      ranges->range[n] = both;
    }
  /* An affine expression that cannot go once round is in range between two
     turns in which it is.  */
  uint64_t last = last_turn_of (&both);
  if (last < ranges->turn_limit - 1)
    ranges->turn_limit = last + 1;
  return true;
}

bool
bp_ranges_test (const bp_ranges *ranges, unsigned symbol)
{
  for (unsigned n = 0; n < ranges->count; n++)
    if (ranges->range[n].affine.n_addends == 1
        && bp_affine_factor (&ranges->range[n].affine, symbol) % 2)
      return true;
  return false;
}
