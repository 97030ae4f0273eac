/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The limits on code that is run to find its map.  docs/recognised.md states
   them.  */

#ifndef BITPERM_UTIL_BOUNDS_H
#define BITPERM_UTIL_BOUNDS_H

enum
{
  /* A larger table of bit-fields is read when the program runs.  */
  BP_MAX_TABLE_BYTES = 65536,
  /* For a block, or one turn of a stream's fast loop.  */
  BP_MAX_WINDOWS = 36,
  BP_MAX_WINDOW_BYTES = 1024,
  BP_MAX_RESULTS = 32,
  BP_MAX_GUARDS = 16,
  BP_MAX_RANGES = 32,
  BP_MAX_TRACED_STATEMENTS = 30000,
  /* For one trial of `verify`: a trace, and the loops that lead to it.  */
  BP_MAX_VERIFIED_STATEMENTS = 400000,
  BP_MAX_KERNEL_OPS = 512,
  /* For its guards, addresses and invariants.  */
  BP_MAX_STATEMENTS_AHEAD = 2000,
  /* Turns of a loop before its pattern repeats.  */
  BP_MAX_PERIOD = 64
};

#endif
