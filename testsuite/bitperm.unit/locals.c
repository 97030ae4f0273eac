/* The bits of local variables, against an array of real bytes.  */

#include "unit.h"

#include "core/util/bounds.h"
#include "memory/locals.h"

enum
{
  BYTES = 16
};

/* The SIZE bits at OFFSET, where a compiler would put a bit-field.  */
static uint64_t
load_field (const unsigned char *bytes, bool is_big_endian, unsigned offset,
            unsigned size)
{
  uint64_t word = 0;
  for (unsigned n = 0; n < 8; n++)
    word = word << 8 | bytes[offset / 8 + (is_big_endian ? n : 7 - n)];
  return word >> (is_big_endian ? 64 - size - offset % 8 : offset % 8)
         & bp_ones (size);
}

static void
store (const bp_locals *locals, unsigned offset, unsigned size, uint64_t word)
{
  bp_map map;
  bp_mask value = bp_mask_of (word);
  bp_map_constant (&map, size, &value);
  bp_locals_write (locals, bp_locals_part (locals, 0, offset, size), &map);
}

static bool
holds (const bp_locals *locals, unsigned offset, unsigned size,
       uint64_t expected)
{
  bp_map map = { size };
  uint64_t word;
  return bp_locals_read (locals, bp_locals_part (locals, 0, offset, size),
                         &map)
         && bp_map_to_word (&map, &word) && word == expected;
}

/* Store overlapping integers, and read any field of them.  */
static bool
reads_what_was_stored (bp_arena *arena)
{
  bp_locals locals = { .is_big_endian = random_below (2) };
  unsigned char bytes[BYTES + 8] = { 0 };
  bp_locals_add (&locals, UINT64_C (8) * BYTES, arena);
  store (&locals, 0, 64, 0);
  store (&locals, 64, 64, 0);
  for (unsigned n = 0; n < 8; n++)
    {
      unsigned size = 1U << random_below (4),
               at = random_below (BYTES - size + 1);
      uint64_t word = random_word () & bp_ones (8 * size);
      store (&locals, 8 * at, 8 * size, word);
      for (unsigned i = 0; i < size; i++, word >>= 8)
        bytes[at + (locals.is_big_endian ? size - 1 - i : i)]
            = (unsigned char)word;
    }
  unsigned size = 1 + random_below (56),
           offset = random_below (8 * BYTES - size + 1);
  return holds (&locals, offset, size,
                load_field (bytes, locals.is_big_endian, offset, size));
}

/* A _Bool is the lowest bit of its byte, and says nothing of the others.  */
static bool
keeps_one_bit (bool is_big_endian, bp_arena *arena)
{
  bp_locals locals = { is_big_endian };
  bp_locals_add (&locals, 8, arena);
  store (&locals, 0, 8, 0);
  bp_map flag, byte = { 8 }, wider = { 9 }, none = { 0 };
  bp_map_source (&flag, 1, 7);
  bp_extent whole = locals.variable[0];
  bp_locals_write (&locals, whole, &flag);
  flag.bit[0] = BP_ZERO;
  return bp_locals_read (&locals, whole, &flag)
         && bp_locals_read (&locals, whole, &byte)
         && flag.bit[0] == bp_atom (7, 0) && byte.bit[0] == flag.bit[0]
         && bp_map_find_word (&byte, BP_OPAQUE) == 0xfe
         && !bp_locals_read (&locals, whole, &wider)
         && !bp_locals_read (&locals, whole, &none);
}

static bool
stays_in_bounds (bp_arena *arena)
{
  bp_locals locals = { 0 };
  bool right = bp_locals_add (&locals, 24, arena);
  for (int64_t offset = -9; offset < 34; offset++)
    for (int64_t size = 1; size < 34; size++)
      right &= !bp_locals_part (&locals, 0, offset, size).bits
               == (offset < 0 || offset + size > 24);
  return right && !bp_locals_part (&locals, 0, INT64_MAX, 8).bits
         && !bp_locals_part (&locals, 0, 0, (INT64_C (1) << 32) + 8).bits;
}

static bool
keeps_to_limits (bp_arena *arena)
{
  bp_locals locals = { 0 };
  uint64_t largest = UINT64_C (8) * BP_MAX_LOCAL_BYTES;
  bool right = !bp_locals_add (&locals, largest + 8, arena)
               && !bp_locals_add (&locals, (UINT64_C (1) << 32) + 8, arena)
               && bp_locals_add (&locals, largest, arena);
  for (unsigned n = 1; n < 32; n++)
    right &= bp_locals_add (&locals, n % 2 ? 64 : 72, arena);
  return right && !bp_locals_add (&locals, 8, arena) && locals.count == 32
         && locals.small == 0xaaaaaaaa;
}

static bool
forgets_only_its_set (bp_arena *arena)
{
  bp_locals locals = { 0 };
  bp_map map;
  bool right = true;
  for (unsigned n = 0; bp_locals_add (&locals, 8, arena); n++)
    {
      right &= locals.variable[n].bits[7] == BP_OPAQUE;
      bp_map_source (&map, 8, n);
      bp_locals_write (&locals, locals.variable[n], &map);
    }
  bp_local_set set = (bp_local_set)random_word ();
  bp_locals_charge (&locals, ~0U, 5);
  bp_locals_forget (&locals, set);
  for (unsigned n = 0; n < locals.count; n++)
    {
      bool is_gone = set >> n & 1;
      right &= bp_locals_read (&locals, locals.variable[n], &map)
               && bp_map_find_word (&map, BP_OPAQUE) == (is_gone ? 0xff : 0)
               && bp_locals_share (&locals, 1U << n, 8) == (is_gone ? 0 : 5);
    }
  return right;
}

static bool
shares_by_width (bp_arena *arena)
{
  bp_locals locals = { 0 };
  bp_locals_add (&locals, 64, arena);
  bp_locals_add (&locals, 32, arena);
  bp_locals_charge (&locals, 3, 4);
  bp_locals_charge (&locals, 1, 12);
  return bp_locals_share (&locals, 1, 16) == 4
         && bp_locals_share (&locals, 3, 16) == 6
         && bp_locals_share (&locals, 2, 1) == 1;
}

void
test_locals (unsigned count)
{
  bp_arena arena = { 0 };
  bool reads = true, forgets = true;
  for (unsigned n = 0; n < count; n++)
    {
      reads &= reads_what_was_stored (&arena);
      forgets &= forgets_only_its_set (&arena);
      bp_release (&arena);
    }
  report (reads, "fields read what was stored, in either byte order");
  report (forgets, "only the variables named are forgotten");
  report (keeps_one_bit (false, &arena) && keeps_one_bit (true, &arena),
          "a _Bool is one bit");
  report (stays_in_bounds (&arena), "parts lie within their variable");
  report (keeps_to_limits (&arena), "the limits on number and size");
  report (shares_by_width (&arena), "a load's share, rounded up");
  bp_release (&arena);
}
