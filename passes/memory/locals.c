/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "memory/locals.h"

#include "core/map/word.h"
#include "core/util/bounds.h"

bool
bp_locals_add (bp_locals *locals, uint64_t size, bp_arena *arena)
{
  unsigned n = locals->count;
  if (size / 8 > BP_MAX_LOCAL_BYTES || n == BP_COUNT (locals->variable))
    return false;
  locals->variable[locals->count++]
      = (bp_extent){ BP_NEW (arena, bp_bit, size), (unsigned)size };
  locals->small |= (bp_local_set)(size <= 64) << n;
  bp_locals_forget (locals, 1U << n);
  return true;
}

bp_extent
bp_locals_part (const bp_locals *locals, unsigned n, int64_t offset,
                int64_t size)
{
  bp_extent whole = locals->variable[n];
  return offset < 0 || size > whole.size || offset > whole.size - size
             ? (bp_extent){ NULL }
             : (bp_extent){ whole.bits + offset, (unsigned)size };
}

void
bp_locals_forget (bp_locals *locals, bp_local_set set)
{
  for (unsigned n = 0; n < locals->count; n++)
    for (unsigned i = 0; set >> n & 1 && i < locals->variable[n].size; i++)
      {
        locals->variable[n].bits[i] = BP_OPAQUE;
        locals->ops[n] = 0;
      }
}

/* Where PART has the bit of significance I.  */
static bp_bit *
bit_at (const bp_locals *locals, bp_extent part, unsigned i)
{
  return &part.bits[locals->is_big_endian ? part.size - 1 - i : i];
}

bool
bp_locals_read (const bp_locals *locals, bp_extent part, bp_map *map)
{
  if (!map->width || map->width > part.size)
    return false;
  for (unsigned i = 0; i < map->width; i++)
    map->bit[i] = *bit_at (locals, part, i);
  return true;
}

void
bp_locals_write (const bp_locals *locals, bp_extent part, const bp_map *map)
{
  for (unsigned i = 0; i < part.size; i++)
    *bit_at (locals, part, i) = i < map->width ? map->bit[i] : BP_OPAQUE;
}

void
bp_locals_charge (bp_locals *locals, bp_local_set set, unsigned ops)
{
  for (; set; set &= set - 1)
    locals->ops[bp_lowest (set)] += ops;
}

unsigned
bp_locals_share (const bp_locals *locals, bp_local_set set, unsigned width)
{
  unsigned ops = 0;
  for (unsigned n = 0; n < locals->count; n++)
    if (set >> n & 1 && locals->ops[n])
      ops += 1
             + (locals->ops[n] * width - 1)
                   / bp_max (locals->variable[n].size, 1);
  return ops;
}
