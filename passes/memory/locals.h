/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a function's small arrays, structures and unions hold, bit by bit.  */

#ifndef BITPERM_MEMORY_LOCALS_H
#define BITPERM_MEMORY_LOCALS_H

#include "core/map/map.h"
#include "core/util/arena.h"

/* Bit N stands for the Nth variable that was added.  */
typedef uint32_t bp_local_set;

/* Some bits in the order of memory, or none if BITS is null.  */
typedef struct
{
  bp_bit *bits;
  unsigned size;
} bp_extent;

typedef struct
{
  bool is_big_endian;
  unsigned count;
  bp_extent variable[8 * sizeof (bp_local_set)];
  /* For each, the operations that went into what it holds.  */
  unsigned ops[8 * sizeof (bp_local_set)];
  /* Those that would fit a register.  */
  bp_local_set small;
} bp_locals;

/* Fails if a variable of SIZE bits is too large, or one too many.  */
bool bp_locals_add (bp_locals *locals, uint64_t size, bp_arena *arena);
bp_extent bp_locals_part (const bp_locals *locals, unsigned n, int64_t offset,
                          int64_t size);
void bp_locals_forget (bp_locals *locals, bp_local_set set);
/* MAP has its width already, which for a _Bool is less than that of PART.  */
bool bp_locals_read (const bp_locals *locals, bp_extent part, bp_map *map);
void bp_locals_write (const bp_locals *locals, bp_extent part,
                      const bp_map *map);
void bp_locals_charge (bp_locals *locals, bp_local_set set, unsigned ops);
/* The share of those operations that falls to WIDTH bits of each of SET.  */
unsigned bp_locals_share (const bp_locals *locals, bp_local_set set,
                          unsigned width);

#endif
