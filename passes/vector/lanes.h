/* Lanes are a view of a map that moves whole bytes.  */

#ifndef BITPERM_LANES_H
#define BITPERM_LANES_H

#include "core/insn.h"
#include "core/word.h"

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
} bp_lanes;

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

void bp_lanes_fill (bp_lanes *lanes, unsigned size, int byte);
/* View MAP as SIZE bytes.  Fails if it does more than move bytes.  */
bool bp_lanes_of (bp_lanes *lanes, const bp_map *map, unsigned size);
uint64_t bp_lanes_hash (const bp_lanes *lanes);

/* The largest size, up to 32, of aligned cells that move whole or are zero. */
unsigned bp_lanes_grain (const bp_lanes *lanes);
/* Whether the high byte of every word is zero or free, and some are zero.  */
bool bp_is_widened (const bp_lanes *lanes);
/* Rewrite GOAL to read REG, which holds CONTENTS, wherever it can.  Cells of
   GRAIN bytes are kept whole if possible.  */
void bp_lanes_rebase (bp_lanes *goal, bp_reg reg, const bp_lanes *contents,
                      unsigned grain);

/* The first byte of what the whole cell of SIZE bytes at AT takes.  */
static inline int
bp_lanes_cell (const bp_lanes *lanes, unsigned at, unsigned size)
{
  for (unsigned i = 0; i < size; i++)
    {
      int byte = lanes->byte[at + i];
      if (byte != BP_BYTE_ANY)
        return byte < 0 ? byte : byte - (int)i;
    }
  return BP_BYTE_ANY;
}

/* Require BYTE at AT, unless something else is required there.  */
static inline bool
bp_lanes_require (bp_lanes *lanes, unsigned at, int byte)
{
  if (lanes->byte[at] == BP_BYTE_ANY)
    lanes->byte[at] = byte;
  return lanes->byte[at] == byte;
}

#endif
