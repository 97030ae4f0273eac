/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A map says where each bit of a value comes from.

   For a 4-bit x, the map of (x << 1 | x >> 3) & 7 is { x3, x0, x1, 0 }.  Any
   other spelling of that function has the same map, which is why nothing here
   matches patterns.  */

#ifndef BITPERM_MAP_MAP_H
#define BITPERM_MAP_MAP_H

#include "core/map/bit.h"
#include "core/map/mask.h"

typedef struct
{
  unsigned width;
  bp_bit bit[BP_MAX_WIDTH];
} bp_map;

void bp_map_fill (bp_map *map, unsigned width, bp_bit bit);
void bp_map_constant (bp_map *map, unsigned width, const bp_mask *value);
/* The map of SOURCE itself.  */
void bp_map_source (bp_map *map, unsigned width, unsigned source);
/* Keep the WIDTH bits from OFFSET up, with PADDING past the old width.  */
void bp_map_slice (bp_map *map, unsigned offset, unsigned width,
                   bp_bit padding);
void bp_map_swap_bytes (bp_map *map);

/* The positions that hold exactly BIT.  */
bp_mask bp_map_find (const bp_map *map, bp_bit bit);
/* The same for the low 64 positions.  */
uint64_t bp_map_find_word (const bp_map *map, bp_bit bit);
/* Put BIT at each position in WHERE.  */
void bp_map_put (bp_map *map, const bp_mask *where, bp_bit bit);
/* If MAP is a constant below 2^64, store it in VALUE.  */
bool bp_map_to_word (const bp_map *map, uint64_t *value);
/* The lowest atom that the two bits above it repeat, or the width.  */
unsigned bp_map_first_sign_bit (const bp_map *map);
/* Whether each bit of MAP is a constant or an atom.  */
bool bp_map_only_moves (const bp_map *map);

/* Whether MAP has, for all inputs, each bit that GOAL asks for.  */
bool bp_map_meets (const bp_map *map, const bp_map *goal);

#endif
