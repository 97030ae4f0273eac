/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeping windows that may overlap from the code that takes them to be apart.
 */

#ifndef BITPERM_MEMORY_OVERLAP_H
#define BITPERM_MEMORY_OVERLAP_H

#include "memory/transfer.h"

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

/* A test at run time, at the width of a pointer.  T is that of the last turn.
 */
typedef struct
{
  bp_guard_kind kind;
  bp_affine x, y, gap;
} bp_guard;

typedef struct
{
  unsigned count;
  bp_guard guard[BP_MAX_GUARDS];
} bp_guards;

/* Give a relation to each pair of windows that may overlap, and list the
   GUARDS that this needs.  A stream runs its TRANSFER many times.  Fails if
   two surely overlap, or the guards are too many.  */
bool bp_separate_windows (bp_transfer *transfer, bool is_stream,
                          unsigned pointer_bits, bp_guards *guards);

/* Whether a stream that advances T by PERIODS reads what it has just stored.
 */
bool bp_feeds_itself (const bp_transfer *transfer, unsigned periods);

#endif
