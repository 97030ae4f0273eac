/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The ranges that a trace takes its addresses and counters to stay within.

   One that involves T alone only bounds the number of turns.  Any other is
   tested when the code runs, in the first turn and in the last.  */

#ifndef BITPERM_EFFECTS_RANGES_H
#define BITPERM_EFFECTS_RANGES_H

#include "core/util/bounds.h"
#include "effects/affine.h"

/* AFFINE, which has no constant, lies from LOW to HIGH in every turn.  */
typedef struct
{
  bp_affine affine;
  int64_t low, high;
} bp_interval;

/* All zeros asks for nothing.  */
typedef struct
{
  /* If not 0, T has to stay below this.  */
  uint64_t turn_limit;
  unsigned count;
  bp_interval range[BP_MAX_RANGES];
} bp_ranges;

/* Make RANGE say that AFFINE lies from LOW to HIGH, which are within 2^62 of
   0.  Fails if that could not hold for two turns, or AFFINE's constant is
   huge.  */
bool bp_make_interval (bp_affine affine, int64_t low, int64_t high,
                       bp_interval *range);

/* Whether RANGE has symbols, and holds wherever RANGES do.  */
bool bp_ranges_imply (const bp_ranges *ranges, const bp_interval *range);

/* Add RANGE to RANGES.  Fails, and changes nothing, if they would be too many
   or could not all hold.  */
bool bp_require_range (bp_ranges *ranges, const bp_interval *range);

/* Whether one has an odd multiple of SYMBOL as its only addend.  */
bool bp_ranges_test (const bp_ranges *ranges, unsigned symbol);

#endif
