/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The table of sums.  Each is a sorted list of two or more atoms.  */

#include "core/map/bit.h"

#include <string.h>

enum
{
  MAX_SUMS = 1 << 13,
  SLOTS = 2 * MAX_SUMS
};

#define SUM_TAG (UINT32_C (1) << 31)

typedef struct
{
  uint16_t count;
  uint16_t slot;
  bp_bit term[BP_MAX_TERMS];
} sum;

/* Entry 0 is unused, so that 0 can mark an empty slot.  */
static sum sums[MAX_SUMS];
static uint16_t slots[SLOTS];
static unsigned last_sum;

void
bp_forget_sums (void)
{
  for (; last_sum; last_sum--)
    slots[sums[last_sum].slot] = 0;
}

static unsigned
find_slot (const bp_bit *terms, unsigned count)
{
  uint32_t hash = 0;
  for (unsigned i = 0; i < count; i++)
    hash = (hash + terms[i]) * UINT32_C (0x9e3779b1);
  unsigned slot = (hash >> 16) % SLOTS;
  for (; slots[slot]; slot = (slot + 1) % SLOTS)
    {
      const sum *known = &sums[slots[slot]];
      if (known->count == count
          && !memcmp (known->term, terms, count * sizeof *terms))
        break;
    }
  return slot;
}

static bp_bit
intern (const bp_bit *terms, unsigned count)
{
  if (count <= 1)
    return count ? terms[0] : BP_ZERO;
  if (count > BP_MAX_TERMS)
    return BP_OPAQUE;
  unsigned slot = find_slot (terms, count);
  if (!slots[slot])
    {
      if (last_sum == MAX_SUMS - 1)
        return BP_OPAQUE;
      slots[slot] = (uint16_t)++last_sum;
      sums[last_sum].count = (uint16_t)count;
      sums[last_sum].slot = (uint16_t)slot;
      memcpy (sums[last_sum].term, terms, count * sizeof *terms);
    }
  return SUM_TAG | (bp_bit)slots[slot] << 1;
}

unsigned
bp_terms (bp_bit bit, bp_bit terms[BP_MAX_TERMS])
{
  if (bp_is_sum (bit))
    {
      const sum *known = &sums[(bit & ~SUM_TAG) >> 1];
      memcpy (terms, known->term, sizeof known->term);
      return known->count;
    }
  terms[0] = bit & ~UINT32_C (1);
  return bp_is_atom (bit);
}

/* The sum of the atoms that occur in just one of A and B.  */
static bp_bit
merge (bp_bit a, bp_bit b)
{
  bp_bit left[BP_MAX_TERMS], right[BP_MAX_TERMS], merged[2 * BP_MAX_TERMS];
  unsigned n_left = bp_terms (a, left), n_right = bp_terms (b, right);
  unsigned i = 0, j = 0, count = 0;
  while (i < n_left || j < n_right)
    if (j == n_right || (i < n_left && left[i] < right[j]))
      merged[count++] = left[i++];
    else if (i == n_left || right[j] < left[i])
      merged[count++] = right[j++];
    else
      i++, j++;
  return intern (merged, count);
}

bp_bit
bp_xor (bp_bit a, bp_bit b)
{
  if (a == BP_OPAQUE || b == BP_OPAQUE)
    return BP_OPAQUE;
  if (bp_is_constant (a) || bp_is_constant (b))
    return a ^ b;
  bp_bit plain = merge (a, b);
  return bp_is_inverted (a ^ b) ? bp_not (plain) : plain;
}

bp_bit
bp_majority (bp_bit a, bp_bit b, bp_bit c)
{
  if (a == (b ^ 1))
    return c;
  if (a == (c ^ 1))
    return b;
  if (b == (c ^ 1) || a == b || a == c)
    return a;
  return b == c ? b : BP_OPAQUE;
}
