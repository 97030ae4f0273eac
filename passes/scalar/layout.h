/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A layout is a view of a goal that only moves bits: it groups them by source
   and by the rotation that brings them into place.  The beam search works on
   layouts, since one rotate and one mask place a whole group.  */

#ifndef BITPERM_SCALAR_LAYOUT_H
#define BITPERM_SCALAR_LAYOUT_H

#include "core/machine/insn.h"
#include "core/map/bit-table.h"

/* The result has, under BITS, SOURCE rotated left by ROTATION.  */
typedef struct
{
  uint64_t bits;
  bp_reg source;
  unsigned rotation;
} bp_piece;

/* No two pieces overlap or share both source and rotation, and none is empty.
   A bit in no piece and not in ZEROS is free.  */
typedef struct
{
  unsigned width;
  unsigned n_pieces;
  uint64_t zeros;
  /* The union of the pieces.  */
  uint64_t filled;
  bp_piece piece[64];
} bp_layout;

static inline uint64_t
bp_layout_cared (const bp_layout *layout)
{
  return layout->filled | layout->zeros;
}

static inline uint64_t
bp_layout_free (const bp_layout *layout)
{
  return ~bp_layout_cared (layout) & bp_ones (layout->width);
}

/* View GOAL at WIDTH bits, leaving out any above.  Fails if a bit is neither
   zero, free nor a plain atom within WIDTH, or is a sign copy.  */
bool bp_layout_of (bp_layout *layout, const bp_map *goal, unsigned width);

/* Set TO to FROM with the bits outside KEEP freed, then rotated right.  */
void bp_layout_select (bp_layout *to, const bp_layout *from, uint64_t keep,
                       unsigned right);
/* Add BITS, which are free or already the same.  */
void bp_layout_add (bp_layout *layout, bp_reg source, unsigned rotation,
                    uint64_t bits);
/* Set TO to FROM with the bits BITS required to be zero.  */
void bp_layout_clear (bp_layout *to, const bp_layout *from, uint64_t bits);
/* The bits of the most fields of SOURCE that keep their order in LAYOUT.
   Stores in ORIGIN where they come from, and in RUNS how many fields.  */
uint64_t bp_layout_ordered_bits (const bp_layout *layout, bp_reg source,
                                 uint64_t *origin, unsigned *runs);
unsigned bp_layout_runs (const bp_layout *layout);
uint64_t bp_layout_hash (const bp_layout *layout);

#endif
