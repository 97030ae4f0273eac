/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/map/mask.h"

bp_mask
bp_mask_of (uint64_t word)
{
  bp_mask mask = { { 0 } };
  for (unsigned i = 0; i < 64 / GMP_NUMB_BITS; i++)
    mask.limb[i] = (mp_limb_t)(word >> i * GMP_NUMB_BITS);
  return mask;
}

void
bp_mask_fill (bp_mask *mask, unsigned count)
{
  for (unsigned at = 0; at < count; at += GMP_NUMB_BITS)
    mask->limb[at / GMP_NUMB_BITS] |= (mp_limb_t)bp_ones (count - at);
}

uint64_t
bp_mask_word (const bp_mask *mask, unsigned offset, unsigned count)
{
  uint64_t word = 0;
  for (unsigned done = 0; done < count;)
    {
      unsigned at = offset + done;
      word |= (uint64_t)(mask->limb[at / GMP_NUMB_BITS] >> at % GMP_NUMB_BITS)
              << done;
      done += GMP_NUMB_BITS - at % GMP_NUMB_BITS;
    }
  return word & bp_ones (count);
}

unsigned
bp_mask_count (const bp_mask *mask)
{
  return (unsigned)mpn_popcount (mask->limb, BP_MASK_LIMBS);
}

void
bp_mask_add (bp_mask *mask, unsigned offset, uint64_t word)
{
  for (; word; word &= word - 1)
    bp_mask_set (mask, offset + bp_lowest (word));
}

bp_mask
bp_mask_splat (uint64_t word, unsigned lane, unsigned width)
{
  bp_mask mask = { { 0 } };
  for (unsigned at = 0; at < width; at += lane)
    bp_mask_add (&mask, at, word & bp_ones (lane));
  return mask;
}
