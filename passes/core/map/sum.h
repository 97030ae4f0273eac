/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sums: the XOR of two or more atoms.  They are interned in a table, so within
   it two bits are equal for all inputs exactly when their codes are equal.  A
   code means nothing outside its table.  */

#ifndef BITPERM_MAP_SUM_H
#define BITPERM_MAP_SUM_H

#include "core/map/bit.h"
#include "core/util/arena.h"

typedef struct bp_sum
{
  unsigned count;
  /* Uninverted, and in ascending order.  */
  const bp_bit *atom;
  /* The first two bits, uninverted, that were found to add up to it.  */
  bp_bit part[2];
  /* For the table's owner: a bit that is no sum and equals it, or 0.  */
  bp_bit settled;
  uint32_t hash;
} bp_sum;

/* All zeros is an empty table.  Releasing ARENA frees it.  */
typedef struct
{
  bp_arena arena;
  /* Codes rise with the order in which sums are made.  */
  unsigned count, room;
  bp_sum *sum;
  /* Twice ROOM of them.  Each is 0, or 1 more than an index in SUM.  */
  unsigned *slot;
} bp_sums;

/* BIT is a sum of SUMS.  The answer lasts until the next bp_xor.  */
static inline bp_sum *
bp_sum_of (const bp_sums *sums, bp_bit bit)
{
  return &sums->sum[(bit & ~BP_SUM_TAG) >> 1];
}

/* A and B are no constants.  */
bp_bit bp_merge_sums (bp_sums *sums, bp_bit a, bp_bit b);

static inline bp_bit
bp_xor (bp_sums *sums, bp_bit a, bp_bit b)
{
  if (a == BP_OPAQUE || b == BP_OPAQUE)
    return BP_OPAQUE;
  return bp_is_constant (a) || bp_is_constant (b) || (a | 1) == (b | 1)
             ? a ^ b
             : bp_merge_sums (sums, a & ~1U, b & ~1U) ^ ((a ^ b) & 1);
}

/* X if CONDITION is one, else Y.  Opaque unless that is linear.  */
static inline bp_bit
bp_select (bp_sums *sums, bp_bit condition, bp_bit x, bp_bit y)
{
  return x == y ? x
                : bp_xor (sums, y, bp_and (condition, bp_xor (sums, x, y)));
}

#endif
