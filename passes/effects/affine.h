/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Addresses and counters, as sums of multiples.

   In a loop over in[3 * i + 2], the address is in + 3 * T + 2, where "in" is
   a symbol and T counts the turns.  A symbol is a value that does not change
   in the code at hand; the caller numbers them.  */

#ifndef BITPERM_EFFECTS_AFFINE_H
#define BITPERM_EFFECTS_AFFINE_H

#include "core/expr/expr.h"

enum
{
  BP_MAX_ADDENDS = 6
};

/* All arithmetic is modulo 2^64.  All zeros is the number 0.  */
typedef struct
{
  /* STEP is the factor of T.  */
  int64_t constant, step;
  /* In order of symbol, and no factor is 0.  */
  unsigned n_addends;
  struct
  {
    unsigned symbol;
    int64_t factor;
  } addend[BP_MAX_ADDENDS];
} bp_affine;

static inline bp_affine
bp_affine_symbol (unsigned symbol)
{
  bp_affine x = { 0, 0, 1, { { symbol, 1 } } };
  return x;
}

static inline bool
bp_affine_is_constant (const bp_affine *x)
{
  return !x->step && !x->n_addends;
}

static inline uint64_t
bp_magnitude (int64_t number)
{
  return number < 0 ? -(uint64_t)number : (uint64_t)number;
}

/* Whether each number in X is within 2^31 of 0, so that no sum or product of
   two such expressions wraps.  */
bool bp_affine_is_small (const bp_affine *x);

/* Add FACTOR * X to SUM.  Fails if that has too many addends.  */
bool bp_affine_add (bp_affine *sum, const bp_affine *x, int64_t factor);

/* Make each number in X the nearest to 0 that is the same modulo 2^WIDTH.  */
void bp_affine_wrap (bp_affine *x, unsigned width);

/* Whether X and Y differ by a constant.  */
bool bp_affine_is_parallel (const bp_affine *x, const bp_affine *y);
bool bp_affine_equal (const bp_affine *x, const bp_affine *y);

int64_t bp_affine_factor (const bp_affine *x, unsigned symbol);

/* Make X its quotient by DIVISOR, rounded down.  Fails unless the remainder
   is the same for all values of the symbols and of T.  */
bool bp_affine_divide (bp_affine *x, int64_t divisor, int64_t *remainder);

/* Make X its AND, IOR or XOR with MASK.  Fails unless MASK treats alike all
   the bits of X that can vary.  */
bool bp_affine_mask (bp_affine *x, bp_op op, int64_t mask);

#endif
