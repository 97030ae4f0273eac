/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is known about one bit of a value.

   A bit is a constant, an atom (one bit of one source) or a sum (the XOR of
   several atoms; see sum.h), and any of them may be inverted.

   BP_OPAQUE is a bit about which nothing is known; it does not even equal
   itself.  BP_ANY occurs only in goals, for a bit that nobody reads.  */

#ifndef BITPERM_MAP_BIT_H
#define BITPERM_MAP_BIT_H

#include <stdbool.h>
#include <stdint.h>

/* Bit 0 of the code inverts.  An atom has its index in bits 1 to 9 and its
   source, plus one, above.  A sum has the top bit set.  */
typedef uint32_t bp_bit;

enum
{
  BP_ZERO = 0,
  BP_ONE = 1,
  BP_OPAQUE = 2,
  BP_ANY = 4,
  /* What to add to an atom, to get the next bit of its source.  */
  BP_NEXT_ATOM = 2,
  BP_SOURCE_SHIFT = 10
};

#define BP_SUM_TAG (UINT32_C (1) << 31)

static inline bp_bit
bp_atom (unsigned source, unsigned index)
{
  return (source + 1) << BP_SOURCE_SHIFT | index << 1;
}

static inline bool
bp_is_constant (bp_bit bit)
{
  return bit <= BP_ONE;
}

static inline bool
bp_is_sum (bp_bit bit)
{
  return bit & BP_SUM_TAG;
}

static inline bool
bp_is_atom (bp_bit bit)
{
  return bit >> BP_SOURCE_SHIFT && !bp_is_sum (bit);
}

static inline bool
bp_is_inverted (bp_bit bit)
{
  return bit & 1;
}

static inline unsigned
bp_atom_source (bp_bit atom)
{
  return (atom >> BP_SOURCE_SHIFT) - 1;
}

static inline unsigned
bp_atom_index (bp_bit atom)
{
  return (atom & ((1U << BP_SOURCE_SHIFT) - 1)) >> 1;
}

static inline bp_bit
bp_not (bp_bit bit)
{
  return bit == BP_OPAQUE ? bit : bit ^ 1;
}

static inline bp_bit
bp_and (bp_bit a, bp_bit b)
{
  if (a == BP_ZERO || b == BP_ONE || a == b)
    return a;
  if (b == BP_ZERO || a == BP_ONE)
    return b;
  return a == (b ^ 1) ? BP_ZERO : BP_OPAQUE;
}

static inline bp_bit
bp_ior (bp_bit a, bp_bit b)
{
  return bp_not (bp_and (bp_not (a), bp_not (b)));
}

/* The carry out of A + B + C.  */
static inline bp_bit
bp_majority (bp_bit a, bp_bit b, bp_bit c)
{
  if (a == (b ^ 1))
    return c;
  if (a == (c ^ 1))
    return b;
  if (b == (c ^ 1) || a == b || a == c)
    return a;
  return b == c ? b : (bp_bit)BP_OPAQUE;
}

#endif
