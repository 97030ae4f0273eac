/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The closed form of a loop that moves bits, and runs N times.

   Such a loop has a map for each N.  Those of a shift, a rotate or a reversal
   are all windows on one longer map, the tape, which each turn moves along.
   For r = r << 1 | (x & 1), x >>= 1 in three bits, from the lowest:

     N = 1        x0 0  0
     N = 2     x1 x0 0
     N = 3  x2 x1 x0
     tape   x2 x1 x0 0  0       so r = tape >> (3 - N)  */

#ifndef BITPERM_ROTATE_TAPE_H
#define BITPERM_ROTATE_TAPE_H

#include "core/map/map.h"

enum
{
  BP_MAX_TAPE_TURNS = 64
};

/* A variable after each number of turns, from some first one on.  */
typedef struct
{
  unsigned width;
  bp_bit bit[BP_MAX_TAPE_TURNS + 1][64];
} bp_history;

/* Entry N is (MAP >> (START + STEP * N) & MASK) | ONES.  That count is below
   64.  */
typedef struct
{
  /* Of 32, 64 or 128 bits.  */
  bp_map map;
  int start, step;
  uint64_t mask, ones;
} bp_tape;

/* Find the TAPE for the first COUNT entries of HISTORY.  */
bool bp_find_tape (const bp_history *history, unsigned count, bp_tape *tape);

/* How far left the WIDTH bits BEFORE are rotated in AFTER, or else 0.  */
unsigned bp_find_rotation (const bp_bit *before, const bp_bit *after,
                           unsigned width);

#endif
