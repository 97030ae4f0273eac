/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/map/map.h"

void
bp_map_fill (bp_map *map, unsigned width, bp_bit bit)
{
  map->width = width;
  for (unsigned i = 0; i < width; i++)
    map->bit[i] = bit;
}

void
bp_map_constant (bp_map *map, unsigned width, const bp_mask *value)
{
  map->width = width;
  for (unsigned i = 0; i < width; i++)
    map->bit[i] = bp_mask_test (value, i);
}

void
bp_map_source (bp_map *map, unsigned width, unsigned source)
{
  map->width = width;
  for (unsigned i = 0; i < width; i++)
    map->bit[i] = bp_atom (source, i);
}

void
bp_map_slice (bp_map *map, unsigned offset, unsigned width, bp_bit padding)
{
  unsigned old_width = map->width;
  for (unsigned i = offset ? 0 : old_width; i < width; i++)
    map->bit[i] = offset + i < old_width ? map->bit[offset + i] : padding;
  map->width = width;
}

void
bp_map_swap_bytes (bp_map *map)
{
  if (!BP_ASSUME (map->width % 8 == 0))
    return;
  for (unsigned i = 0; i < map->width / 2; i++)
    {
      unsigned mirror = map->width - 8 - (i & ~7U) + (i & 7);
      bp_bit low = map->bit[i];
      map->bit[i] = map->bit[mirror];
      map->bit[mirror] = low;
    }
}

bp_mask
bp_map_find (const bp_map *map, bp_bit bit)
{
  bp_mask found = { { 0 } };
  for (unsigned i = 0; i < map->width; i++)
    if (map->bit[i] == bit)
      bp_mask_set (&found, i);
  return found;
}

uint64_t
bp_map_find_word (const bp_map *map, bp_bit bit)
{
  uint64_t found = 0;
  for (unsigned i = bp_min (map->width, 64); i--;)
    found = found << 1 | (map->bit[i] == bit);
  return found;
}

void
bp_map_put (bp_map *map, const bp_mask *where, bp_bit bit)
{
  if (mpn_zero_p (where->limb, BP_MASK_LIMBS))
    return;
  for (unsigned i = 0; i < map->width; i++)
    if (bp_mask_test (where, i))
      map->bit[i] = bit;
}

bool
bp_map_to_word (const bp_map *map, uint64_t *value)
{
  for (unsigned i = 0; i < map->width; i++)
    if (map->bit[i] > (i < 64 ? BP_ONE : BP_ZERO))
      return false;
  *value = bp_map_find_word (map, BP_ONE);
  return true;
}

bool
bp_map_meets (const bp_map *map, const bp_map *goal)
{
  for (unsigned i = 0; i < goal->width; i++)
    if (goal->bit[i] != BP_ANY
        && (i >= map->width || map->bit[i] != goal->bit[i]
            || map->bit[i] == BP_OPAQUE))
      return false;
  return true;
}

unsigned
bp_map_first_sign_bit (const bp_map *map)
{
  for (unsigned i = 0; i + 2 < map->width; i++)
    if (map->bit[i + 1] == map->bit[i] && map->bit[i + 2] == map->bit[i]
        && bp_is_atom (map->bit[i]))
      return i;
  return map->width;
}

bool
bp_map_only_moves (const bp_map *map)
{
  for (unsigned i = 0; i < map->width; i++)
    if (!bp_is_atom (map->bit[i]) && !bp_is_constant (map->bit[i]))
      return false;
  return true;
}
