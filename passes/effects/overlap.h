/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The tests, at run time, of all that a trace takes for granted: that its
   ranges hold, and that windows which may overlap do not.  */

#ifndef BITPERM_EFFECTS_OVERLAP_H
#define BITPERM_EFFECTS_OVERLAP_H

#include "effects/effects.h"
#include "effects/ranges.h"

typedef enum
{
  /* X is at least Y, as unsigned numbers.  */
  BP_AT_LEAST,
  /* That is so, or else GAP is 0.  */
  BP_AT_LEAST_UNLESS_TWINS,
  /* That is so, or else GAP is not negative.  */
  BP_AT_LEAST_UNLESS_AHEAD,
  BP_SAME_SIGN
} bp_guard_kind;

/* T is that of the last turn.  */
typedef struct
{
  bp_guard_kind kind;
  bp_affine x, y, gap;
} bp_guard;

/* They are to be tested in this order: a range may give a later guard an
   address to load from.  */
typedef struct
{
  /* The last turn's T is at most this, so no other guard's sum wraps.  */
  uint64_t last_turn;
  /* The first N_WIDE are tested in 64 bits, and the rest at the width of a
     pointer.  */
  unsigned count, n_wide;
  bp_guard guard[2 * BP_MAX_RANGES + BP_MAX_GUARDS];
} bp_guards;

typedef struct
{
  unsigned bits;
  /* No two objects are a quarter of the space apart.  */
  bool is_sparse;
} bp_address_space;

/* Make GUARDS the tests of RANGES.  */
void bp_guard_ranges (const bp_ranges *ranges, bp_guards *guards);

/* Give a relation to each pair of windows that may overlap, and add the
   GUARDS that this needs.  A stream runs its EFFECTS many times.  Fails if
   two surely overlap, or the guards are too many.  */
bool bp_separate_windows (bp_effects *effects, bool is_stream,
                          bp_address_space space, bp_guards *guards);

/* Whether a stream that advances T by PERIODS reads what it has just
   stored.  */
bool bp_feeds_itself (const bp_effects *effects, unsigned periods);

#endif
