/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sets of bits, and constants, as wide as the widest register.  */

#ifndef BITPERM_MAP_MASK_H
#define BITPERM_MAP_MASK_H

#include "core/map/word.h"

#include <gmp.h>

enum
{
  BP_MAX_WIDTH = 512,
  BP_MASK_LIMBS = BP_MAX_WIDTH / GMP_NUMB_BITS
};

/* All zeros is the empty set.  */
typedef struct
{
  mp_limb_t limb[BP_MASK_LIMBS];
} bp_mask;

static inline bool
bp_mask_test (const bp_mask *mask, unsigned bit)
{
  return mask->limb[bit / GMP_NUMB_BITS] >> bit % GMP_NUMB_BITS & 1;
}

static inline void
bp_mask_set (bp_mask *mask, unsigned bit)
{
  mask->limb[bit / GMP_NUMB_BITS] |= (mp_limb_t)1 << bit % GMP_NUMB_BITS;
}

bp_mask bp_mask_of (uint64_t word);
/* WIDTH bits, with WORD in each LANE of them.  */
bp_mask bp_mask_splat (uint64_t word, unsigned lane, unsigned width);
/* Set the bits of WORD, moved up by OFFSET.  */
void bp_mask_add (bp_mask *mask, unsigned offset, uint64_t word);
/* Set the COUNT lowest bits.  */
void bp_mask_fill (bp_mask *mask, unsigned count);
/* The COUNT bits from OFFSET up; COUNT is at most 64.  */
uint64_t bp_mask_word (const bp_mask *mask, unsigned offset, unsigned count);
unsigned bp_mask_count (const bp_mask *mask);

#endif
