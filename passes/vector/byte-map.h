/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A byte map is a view of a map that moves whole bytes.  */

#ifndef BITPERM_VECTOR_BYTE_MAP_H
#define BITPERM_VECTOR_BYTE_MAP_H

#include "core/machine/insn.h"
#include "core/map/word.h"

enum
{
  BP_MAX_BYTES = BP_MAX_WIDTH / 8,
  BP_BYTE_ZERO = -1,
  /* In a goal, nobody reads it.  In a result, nothing is known of it.  */
  BP_BYTE_ANY = -2
};

typedef struct
{
  unsigned size;
  /* See bp_byte_of.  */
  int byte[BP_MAX_BYTES];
} bp_byte_map;

static inline int
bp_byte_of (bp_reg reg, unsigned index)
{
  return reg * BP_MAX_BYTES + (int)index;
}

static inline bp_reg
bp_byte_reg (int byte)
{
  return (bp_reg)((unsigned)byte / BP_MAX_BYTES);
}

static inline unsigned
bp_byte_index (int byte)
{
  return (unsigned)byte % BP_MAX_BYTES;
}

void bp_bytes_fill (bp_byte_map *bytes, unsigned size, int byte);
/* View MAP as SIZE bytes.  Fails if it does more than move bytes.  */
bool bp_bytes_of (bp_byte_map *bytes, const bp_map *map, unsigned size);
uint64_t bp_bytes_hash (const bp_byte_map *bytes);

/* The largest size, up to 32, of aligned cells that move whole or are zero. */
unsigned bp_bytes_grain (const bp_byte_map *bytes);
/* Whether every odd byte is zero or free, and some are zero.  */
bool bp_is_widened (const bp_byte_map *bytes);
/* Rewrite GOAL to read REG, which holds CONTENTS, wherever it can.  Cells of
   GRAIN bytes are kept whole if possible.  */
void bp_bytes_rebase (bp_byte_map *goal, bp_reg reg,
                      const bp_byte_map *contents, unsigned grain);

/* The first byte of what the whole cell of SIZE bytes at AT takes.  */
static inline int
bp_bytes_cell (const bp_byte_map *bytes, unsigned at, unsigned size)
{
  for (unsigned i = 0; i < size; i++)
    {
      int byte = bytes->byte[at + i];
      if (byte != BP_BYTE_ANY)
        return byte < 0 ? byte : byte - (int)i;
    }
  return BP_BYTE_ANY;
}

/* Require BYTE at AT, unless something else is required there.  */
static inline bool
bp_bytes_require (bp_byte_map *bytes, unsigned at, int byte)
{
  if (bytes->byte[at] == BP_BYTE_ANY)
    bytes->byte[at] = byte;
  return bytes->byte[at] == byte;
}

#endif
