/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "vector/byte-map.h"

void
bp_bytes_fill (bp_byte_map *bytes, unsigned size, int byte)
{
  bytes->size = size;
  /* Whole segments, so that this vectorises.  */
  for (int *segment = bytes->byte; segment < bytes->byte + size; segment += 16)
    for (unsigned at = 0; at < 16; at++)
      segment[at] = byte;
}

bool
bp_bytes_of (bp_byte_map *bytes, const bp_map *map, unsigned size)
{
  bp_bytes_fill (bytes, size, BP_BYTE_ANY);
  for (unsigned i = 0; i < bp_min (map->width, 8 * size); i++)
    {
      bp_bit bit = map->bit[i];
      if (bit == BP_ANY)
        continue;
      bool is_moved = bp_is_atom (bit) && !bp_is_inverted (bit)
                      && bp_atom_index (bit) % 8 == i % 8;
      if (!is_moved && bit != BP_ZERO)
        return false;
      int byte = is_moved ? bp_byte_of ((bp_reg)bp_atom_source (bit),
                                        bp_atom_index (bit) / 8)
                          : BP_BYTE_ZERO;
      if (!bp_bytes_require (bytes, i / 8, byte))
        return false;
    }
  return true;
}

uint64_t
bp_bytes_hash (const bp_byte_map *bytes)
{
  uint64_t hash = 0;
  for (unsigned at = 0; at < bytes->size; at += 2)
    {
      hash += (uint64_t)(unsigned)bytes->byte[at] << 32
              | (unsigned)bytes->byte[at + 1];
      hash *= UINT64_C (0x9e3779b97f4a7c15);
      hash ^= hash >> 31;
    }
  return hash;
}

unsigned
bp_bytes_grain (const bp_byte_map *bytes)
{
  /* Two neighbours that do not continue each other must be in different cells,
     and a byte must keep its offset in its cell.  */
  unsigned bound = bp_min (bytes->size, 32), previous = 0;
  int last = BP_BYTE_ANY;
  for (unsigned at = 0; at < bytes->size; at++)
    {
      int byte = bytes->byte[at];
      if (byte == BP_BYTE_ANY)
        continue;
      if (byte >= 0)
        bound |= bp_byte_index (byte) ^ at;
      bool continues = byte < 0
                           ? last == byte
                           : last >= 0 && byte - last == (int)(at - previous);
      if (!continues && last != BP_BYTE_ANY)
        bound |= 1U << (bp_length (at ^ previous) - 1);
      last = byte;
      previous = at;
    }
  return bound & -bound;
}

bool
bp_is_widened (const bp_byte_map *bytes)
{
  bool any = false;
  for (unsigned at = 1; at < bytes->size; at += 2)
    {
      if (bytes->byte[at] >= 0)
        return false;
      any |= bytes->byte[at] == BP_BYTE_ZERO;
    }
  return any;
}

/* A register that a goal may read from.  */
typedef struct
{
  bp_reg reg;
  const bp_byte_map *contents;
  /* For each bp_byte_index, the set of places that hold such a byte.  */
  uint64_t places[BP_MAX_BYTES];
} base;

static bool
is_required (int want, bool with_zeros)
{
  return want >= 0 || (want == BP_BYTE_ZERO && with_zeros);
}

static bool
moves_anything (const int *want, unsigned size)
{
  for (unsigned i = 0; i < size; i++)
    if (want[i] >= 0)
      return true;
  return false;
}

/* Of the cells that hold all that WANT requires, the nearest is taken, so that
   few bytes cross a segment.  */
static inline bool
rebase_cell (int *want, unsigned at, unsigned size, const base *base,
             bool with_zeros)
{
  unsigned key = 0, distance = BP_MAX_BYTES;
  while (!is_required (want[key], with_zeros))
    if (++key == size)
      return true;
  for (uint64_t cells = base->places[bp_byte_index (want[key])] >> key; cells;
       cells &= cells - 1)
    {
      unsigned from = bp_lowest (cells);
      bool fits = !(from & (size - 1));
      for (unsigned i = key; i < size && fits; i++)
        fits = want[i] == base->contents->byte[from + i]
               || !is_required (want[i], with_zeros);
      if (fits)
        distance = bp_min (distance, from ^ at);
    }
  if (distance == BP_MAX_BYTES)
    return false;
  for (unsigned i = key; i < size; i++)
    if (is_required (want[i], with_zeros))
      want[i] = bp_byte_of (base->reg, (at ^ distance) + i);
  return true;
}

static void
rebase_range (bp_byte_map *goal, unsigned at, unsigned size, const base *base)
{
  int *want = goal->byte + at;
  if (rebase_cell (want, at, size, base, true) || size == 1
      || !moves_anything (want, size)
      || rebase_cell (want, at, size, base, false))
    return;
  /* A half that wants only zeros is left as it is, not read from BASE.  */
  for (unsigned half = 0; half < size; half += size / 2)
    if (moves_anything (want + half, size / 2))
      rebase_range (goal, at + half, size / 2, base);
}

void
bp_bytes_rebase (bp_byte_map *goal, bp_reg reg, const bp_byte_map *contents,
                 unsigned grain)
{
  base base = { reg, contents };
  for (unsigned at = 0; at < contents->size; at++)
    base.places[bp_byte_index (contents->byte[at])] |= UINT64_C (1) << at;
  /* CONTENTS may have wider cells in common with the goal than it began
     with.  */
  unsigned wide = bp_max (grain, 4);
  for (unsigned at = 0; at < goal->size; at += wide)
    if (wide == grain || !rebase_cell (goal->byte + at, at, wide, &base, true))
      for (unsigned part = 0; part < wide; part += grain)
        rebase_range (goal, at + part, grain, &base);
}
