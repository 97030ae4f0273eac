/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/map/sum.h"

#include "core/util/budget.h"

#include <string.h>

/* The slot that holds the sum that equals WANTED, or else an empty one.  */
static unsigned *
find_slot (const bp_sums *sums, const bp_sum *wanted)
{
  for (unsigned n = wanted->hash >> 8;; n++)
    {
      unsigned *slot = &sums->slot[n & (2 * sums->room - 1)];
      const bp_sum *own = *slot ? &sums->sum[*slot - 1] : NULL;
      if (!own
          || (own->hash == wanted->hash && own->count == wanted->count
              && !memcmp (own->atom, wanted->atom,
                          own->count * sizeof (bp_bit))))
        return slot;
    }
}

static void
grow (bp_sums *sums)
{
  const bp_sum *old = sums->sum;
  sums->room = sums->room ? 4 * sums->room : 64;
  sums->sum = BP_NEW (&sums->arena, bp_sum, sums->room);
  sums->slot = BP_NEW (&sums->arena, unsigned, 2 * (size_t)sums->room);
  for (unsigned n = 0; n < sums->count; n++)
    {
      sums->sum[n] = old[n];
      *find_slot (sums, &old[n]) = n + 1;
    }
}

bp_bit
bp_merge_sums (bp_sums *sums, bp_bit a, bp_bit b)
{
  if (sums->count == sums->room)
    grow (sums);
  bp_sum x = bp_is_sum (a) ? *bp_sum_of (sums, a) : (bp_sum){ 1, &a },
         y = bp_is_sum (b) ? *bp_sum_of (sums, b) : (bp_sum){ 1, &b };
  bp_spend (BP_WORK_VISIT, (x.count + y.count) / 4);
  bp_bit *atoms = BP_NEW (&sums->arena, bp_bit, x.count + y.count);
  bp_sum both = { 0, atoms, { a, b } };
  for (unsigned i = 0, j = 0; i < x.count || j < y.count;)
    if (j == y.count || (i < x.count && x.atom[i] < y.atom[j]))
      atoms[both.count++] = x.atom[i++];
    else if (i == x.count || y.atom[j] < x.atom[i])
      atoms[both.count++] = y.atom[j++];
    else
      i++, j++;
  if (both.count == 1)
    return atoms[0];
  for (unsigned n = 0; n < both.count; n++)
    both.hash
        = (both.hash + atoms[n]) * UINT32_C (0x9e3779b1) + (both.hash >> 15);
  unsigned *slot = find_slot (sums, &both);
  if (!*slot)
    {
      sums->sum[sums->count] = both;
      *slot = ++sums->count;
    }
  return BP_SUM_TAG | (*slot - 1) << 1;
}
