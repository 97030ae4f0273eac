/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "verify/memory.h"

namespace bitperm
{

/* Far from the small numbers that trials like, and within 32 bits.  The gap
   keeps an index that is a little out of bounds from another object.  */
static const uint64_t first_address = 0x50000000, gap = 0x10000;

/* The tables cannot hold 0.  No trial gets near the address that shares its
   key.  */
static uint64_t
key_of (uint64_t address)
{
  return address | UINT64_C (1) << 63;
}

void
concrete_memory::start_trial (const input_source *trial_inputs)
{
  inputs = trial_inputs;
  stores.empty ();
  written.truncate (0);
  bytes_read.truncate (0);
  bytes_stored.truncate (0);
  generation = 0;
  for (object &each : objects)
    each.generation = 0;
}

/* The room that is left for an array of no known size.  */
static const uint64_t unknown_size = 1 << 23;

uint64_t
concrete_memory::address_of (tree base)
{
  for (const object &each : objects)
    if (each.base == base)
      return each.address;
  uint64_t address
      = objects.is_empty ()
            ? first_address
            : ROUND_UP (objects.last ().address
                            + (objects.last ().size ? objects.last ().size
                                                    : unknown_size)
                            + gap,
                        gap);
  tree size = DECL_P (base) ? DECL_SIZE_UNIT (base)
                            : TYPE_SIZE_UNIT (TREE_TYPE (base));
  tree initialiser = !DECL_P (base) ? base
                     : VAR_P (base) || TREE_CODE (base) == CONST_DECL
                         ? ctor_for_folding (base)
                         : error_mark_node;
  uint64_t bytes = tree_fits_uhwi_p (size) ? tree_to_uhwi (size) : 0;
  unsigned char *image = NULL;
  if (initialiser && initialiser != error_mark_node
      && bytes <= BP_MAX_TABLE_BYTES)
    image = BP_NEW (&arena, unsigned char, bytes + 1);
  if (image
      && native_encode_initializer (initialiser, image, (int)bytes)
             != (int)bytes)
    image = NULL;
  objects.safe_push ({ base, address, bytes, initialiser, image, 0 });
  return address;
}

const concrete_memory::object *
concrete_memory::find (bit_range range) const
{
  for (const object &each : objects)
    if (range.address - each.address < each.size
        && 8 * (range.address - each.address) + range.bit + range.size
               <= 8 * each.size)
      return &each;
  return NULL;
}

tree
concrete_memory::object_at (bit_range range) const
{
  const object *owner = find (range);
  return owner ? owner->base : NULL_TREE;
}

/* Negative if it is in a constant that has no image.  */
int
concrete_memory::byte_at (const object *owner, uint64_t address)
{
  const stored_byte *stored = stores.get (key_of (address));
  if (stored && stored->generation == (owner ? owner->generation : generation))
    return stored->value;
  if (const unsigned char *first = presets.get (key_of (address)))
    return *first;
  if (!owner)
    return inputs->memory_byte (stir (generation, address));
  if (owner->initialiser == error_mark_node)
    return inputs->memory_byte (stir (owner->generation, address));
  return !owner->initialiser ? 0
         : owner->image      ? owner->image[address - owner->address]
                             : -1;
}

/* Bit I of the value in RANGE is bit SHIFT of the byte at ADDRESS.  Returns
   how many bits of the value, from I up, that byte holds.  */
static unsigned
locate_bits (bit_range range, unsigned i, uint64_t *address, unsigned *shift)
{
  uint64_t position = range.bit + (BYTES_BIG_ENDIAN ? range.size - 1 - i : i);
  *address = range.address + position / 8;
  *shift = BYTES_BIG_ENDIAN ? 7 - position % 8 : position % 8;
  return MIN (8 - *shift, range.size - i);
}

bool
concrete_memory::read (bit_range range, wide_int *value)
{
  const object *owner = find (range);
  *value = wi::zero (range.size);
  for (unsigned i = 0, shift, count; i < range.size; i += count)
    {
      uint64_t address;
      count = locate_bits (range, i, &address, &shift);
      int byte = byte_at (owner, address);
      if (byte < 0)
        return false;
      if (is_flat)
        bytes_read.safe_push (address);
      *value = wi::insert (*value, wi::uhwi (byte >> shift, range.size), i,
                           count);
    }
  return true;
}

tree
concrete_memory::read_symbolic (bit_range range, tree type) const
{
  const object *owner = find (range);
  return fold_ctor_reference (type, owner->initialiser,
                              8 * (range.address - owner->address) + range.bit,
                              range.size, owner->base);
}

bool
concrete_memory::write (bit_range range, const wide_int &value)
{
  const object *owner = find (range);
  if (!owner && !is_flat)
    return false;
  if (owner && !written.contains (owner->base))
    written.safe_push (owner->base);
  for (unsigned i = 0, shift, count; i < range.size; i += count)
    {
      uint64_t address;
      count = locate_bits (range, i, &address, &shift);
      unsigned char byte
          = (byte_at (owner, address) & ~(bp_ones (count) << shift))
            | wi::extract_uhwi (value, i, count) << shift;
      stores.put (key_of (address),
                  { owner ? owner->generation : generation, byte });
      if (is_flat)
        bytes_stored.safe_push (address);
    }
  return true;
}

void
concrete_memory::preset (bit_range range, const wide_int &value)
{
  uint64_t address;
  for (unsigned i = 0, shift; i < range.size; i += 8)
    if (locate_bits (range, i, &address, &shift)
        && !presets.get (key_of (address)))
      presets.put (key_of (address), wi::extract_uhwi (value, i, 8));
}

void
concrete_memory::scramble (gimple *stmt)
{
  tree base = stmt && is_gimple_assign (stmt)
                  ? get_base_address (gimple_assign_lhs (stmt))
                  : NULL_TREE;
  if (base && !DECL_P (base))
    base = NULL_TREE;
  if ((!stmt || !gimple_clobber_p (stmt)) && !written.contains (base))
    written.safe_push (base);
  generation += !base;
  for (object &each : objects)
    each.generation
        += base ? each.base == base
                : !stmt
                      || (VAR_P (each.base)
                          && stmt_may_clobber_ref_p (stmt, each.base, false));
}

} // namespace bitperm
