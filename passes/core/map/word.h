/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Arithmetic on masks of at most 64 bits.  Bit 0 is the least significant.
   Where a WIDTH is given it is a power of two, and runs wrap around it.  */

#ifndef BITPERM_MAP_WORD_H
#define BITPERM_MAP_WORD_H

#include "core/util/assume.h"

#include <stdint.h>

#define BP_COUNT(array) (sizeof (array) / sizeof (array)[0])

static inline unsigned
bp_min (unsigned a, unsigned b)
{
  return a < b ? a : b;
}

static inline unsigned
bp_max (unsigned a, unsigned b)
{
  return a > b ? a : b;
}

static inline uint64_t
bp_ones (unsigned count)
{
  return count >= 64 ? UINT64_MAX : (UINT64_C (1) << count) - 1;
}

/* Whether WIDTH is among WIDTHS, a sum of powers of two from 8 up.  */
static inline bool
bp_has_width (unsigned widths, unsigned width)
{
  return width >= 8 && !(width & (width - 1)) && widths & width;
}

/* The lowest set bit of X, or 64.  */
static inline unsigned
bp_lowest (uint64_t x)
{
  return x ? (unsigned)__builtin_ctzll (x) : 64;
}

/* The number of bits up to and including the highest set one.  */
static inline unsigned
bp_length (uint64_t x)
{
  return x ? 64 - (unsigned)__builtin_clzll (x) : 0;
}

static inline unsigned
bp_popcount (uint64_t x)
{
  /* The builtin is a library call on most hosts, and the searches live
     here.  */
  x -= x >> 1 & UINT64_C (0x5555555555555555);
  x = (x & UINT64_C (0x3333333333333333))
      + (x >> 2 & UINT64_C (0x3333333333333333));
  x = (x + (x >> 4)) & UINT64_C (0x0f0f0f0f0f0f0f0f);
  return (unsigned)(x * UINT64_C (0x0101010101010101) >> 56);
}

static inline uint64_t
bp_rotl (uint64_t x, unsigned count, unsigned width)
{
  count &= width - 1;
  return count ? (x << count | x >> (width - count)) & bp_ones (width) : x;
}

static inline uint64_t
bp_rotr (uint64_t x, unsigned count, unsigned width)
{
  return bp_rotl (x, -count, width);
}

/* The smallest run that covers X without wrapping.  */
static inline uint64_t
bp_span (uint64_t x)
{
  return bp_ones (bp_length (x)) & ~bp_ones (bp_lowest (x));
}

/* The first bit of each run of X.  */
static inline uint64_t
bp_run_starts (uint64_t x, unsigned width)
{
  return x & ~bp_rotl (x, 1, width);
}

static inline bool
bp_is_run (uint64_t x, unsigned width)
{
  uint64_t starts = bp_run_starts (x, width);
  return x && !(starts & (starts - 1));
}

/* The run of X that holds bit AT, which is set.  */
static inline uint64_t
bp_run_at (uint64_t x, unsigned at, unsigned width)
{
  uint64_t gaps = ~bp_rotr (x, at, width) & bp_ones (width);
  return bp_rotl (~bp_span (gaps) & bp_ones (width), at, width);
}

/* The number of runs of X, not wrapping, that hold any of its bits WANTED.  */
static inline unsigned
bp_runs_holding (uint64_t x, uint64_t wanted)
{
  uint64_t sum = x + wanted;
  return bp_popcount (sum & ~x) + (sum < x);
}

/* Whether X is the sign extension to WIDTH of a number of BITS bits.  */
static inline bool
bp_fits_signed (uint64_t x, unsigned bits, unsigned width)
{
  uint64_t top = (x & bp_ones (width)) >> (bits - 1);
  return top == 0 || top == bp_ones (width - bits + 1);
}

#endif
