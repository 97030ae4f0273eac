/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "effects/effects.h"

#include "core/map/word.h"
#include "core/util/budget.h"

#include <string.h>

/* A window reaches this far to each side of its first access.  All of it is
   then less than a page, so a load within it meets no page that the bytes at
   its ends do not.  */
enum
{
  REACH = BP_MAX_WINDOW_BYTES + 64
};

/* A byte that an arm touches, with its state before the arm or, once the arm
   is closed, after it.  */
typedef struct bp_touch
{
  const struct bp_arm *arm;
  unsigned window;
  int position;
  bool writes;
  bp_byte state;
  struct bp_touch *next;
} touch;

struct bp_arm
{
  touch *touches;
  struct bp_arm *outer;
};

static int
floor_byte (int bit)
{
  return (bit - (bit & 7)) / 8;
}

const bp_byte *
bp_byte_at (const bp_window *window, int position)
{
  return position < -REACH || position >= REACH
             ? NULL
             : window->byte[position + REACH];
}

bool
bp_locate (bp_effects *effects, const bp_affine *address, unsigned base,
           unsigned offset, unsigned size, bp_access *access)
{
  if (offset + size > 8 * REACH)
    return false;
  unsigned n = 0;
  int64_t distance = 0;
  for (; n < effects->n_windows; n++)
    {
      const bp_affine *own = &effects->window[n].address;
      distance
          = (int64_t)((uint64_t)address->constant - (uint64_t)own->constant);
      if (effects->window[n].base == base && !effects->window[n].is_closed
          && bp_affine_is_parallel (own, address) && distance >= -REACH
          && distance <= REACH - (int)(offset + size + 7) / 8)
        break;
    }
  if (n == BP_MAX_WINDOWS)
    return false;
  if (n == effects->n_windows)
    {
      distance = 0;
      effects->window[effects->n_windows++]
          = (bp_window){ *address, base,
                         .byte = BP_NEW (&effects->terms.arena, bp_byte *,
                                         2 * (size_t)REACH) };
    }
  bp_window *window = &effects->window[n];
  window->grain = window->grain ? bp_min (window->grain, size) : size;
  int at = 8 * (int)distance + (int)offset;
  *access
      = (bp_access){ n, effects->is_big_endian ? -at - (int)size : at, size };
  return true;
}

static void
extend (bp_range *range, int position)
{
  bool is_empty = range->first == range->end;
  if (is_empty || position < range->first)
    range->first = position;
  if (is_empty || position >= range->end)
    range->end = position + 1;
}

static bp_byte *
byte_of (const bp_effects *effects, const touch *each)
{
  return effects->window[each->window].byte[each->position + REACH];
}

static bp_byte *
visit (bp_effects *effects, unsigned number, int position, bool is_sure,
       bool writes)
{
  bp_spend (BP_WORK_VISIT, 1);
  bp_window *window = &effects->window[number];
  bp_byte **slot = &window->byte[position + REACH];
  if (!*slot)
    {
      *slot = BP_NEW (&effects->terms.arena, bp_byte, 1);
      unsigned term
          = bp_intern (&effects->terms, &(bp_term){ BP_TERM_BYTE, number,
                                                    position, .width = 8 });
      for (unsigned i = 0; i < 8; i++)
        (*slot)->bit[i] = bp_term_bit (term, i);
      extend (&window->reach, position);
    }
  struct bp_arm *arm = effects->arm;
  if (is_sure && !arm)
    {
      (*slot)->is_sure = true;
      extend (&window->sure, position);
    }
  else if (is_sure)
    {
      touch *own = (*slot)->touch;
      if (!own || own->arm != arm)
        {
          /* Most of that is for the memory.  */
          bp_spend (BP_WORK_VISIT, 4);
          own = BP_NEW (&effects->terms.arena, touch, 1);
          *own = (touch){ arm, number, position, false, **slot, arm->touches };
          arm->touches = (*slot)->touch = own;
        }
      own->writes |= writes;
    }
  return *slot;
}

static void
note_read (bp_effects *effects, unsigned number, bp_byte *byte)
{
  bp_window *window = &effects->window[number];
  byte->is_input |= !byte->is_written;
  window->has_inputs |= byte->is_input;
  window->times.last_read = byte->times.last_read = effects->clock;
}

void
bp_read (bp_effects *effects, bp_access access, bool is_sure, bp_bit *bits)
{
  const bp_byte *byte = NULL;
  effects->clock++;
  for (int at = access.at; at < access.at + (int)access.size; at++)
    {
      if (!byte || !(at & 7))
        {
          bp_byte *next = visit (effects, access.window, floor_byte (at),
                                 is_sure, false);
          note_read (effects, access.window, next);
          byte = next;
        }
      *bits++ = byte->bit[at & 7];
    }
}

void
bp_write (bp_effects *effects, bp_access access, const bp_bit *bits)
{
  bp_window *window = &effects->window[access.window];
  int end = access.at + (int)access.size;
  window->times.last_write = ++effects->clock;
  if (!window->times.first_write)
    window->times.first_write = effects->clock;
  for (int position = floor_byte (access.at); 8 * position < end; position++)
    {
      bp_byte *byte = visit (effects, access.window, position, true, true);
      /* A bit-field keeps the rest of its byte.  */
      if (8 * position < access.at || 8 * position + 8 > end)
        note_read (effects, access.window, byte);
      for (int i = 0, at = 8 * position; i < 8; i++, at++)
        if (at >= access.at && at < end)
          byte->bit[i] = bits[at - access.at];
      byte->is_written = true;
      if (!byte->times.first_write)
        byte->times.first_write = effects->clock;
    }
}

void
bp_open_arm (bp_effects *effects)
{
  struct bp_arm *arm = BP_NEW (&effects->terms.arena, struct bp_arm, 1);
  arm->outer = effects->arm;
  effects->arm = arm;
}

const struct bp_arm *
bp_close_arm (bp_effects *effects)
{
  struct bp_arm *arm = effects->arm;
  for (touch *each = arm->touches; each; each = each->next)
    {
      bp_byte *byte = byte_of (effects, each), after = *byte;
      memcpy (byte->bit, each->state.bit, sizeof byte->bit);
      byte->is_written = each->state.is_written;
      byte->touch = each->state.touch;
      each->state = after;
    }
  effects->arm = arm->outer;
  return arm;
}

/* Join the byte that OWN touches, where CONDITION is one, with OTHER's.  */
static bool
join_byte (bp_effects *effects, bp_bit condition, const touch *own,
           const touch *other)
{
  const bp_byte *rest
      = other ? &other->state
              : bp_byte_at (&effects->window[own->window], own->position);
  if (other)
    visit (effects, own->window, own->position, true, false);
  if (!own->writes && !(other && other->writes))
    return true;
  if (!own->state.is_written || !rest->is_written)
    return false;
  bp_bit bits[8];
  for (unsigned i = 0; i < 8; i++)
    bits[i] = bp_choose (&effects->terms, condition, own->state.bit[i],
                         rest->bit[i]);
  bp_write (effects, (bp_access){ own->window, 8 * own->position, 8 }, bits);
  return true;
}

bool
bp_join_arms (bp_effects *effects, bp_bit condition,
              const struct bp_arm *taken, const struct bp_arm *otherwise)
{
  for (touch *each = otherwise->touches; each; each = each->next)
    byte_of (effects, each)->partner = each;
  for (const touch *each = taken->touches; each; each = each->next)
    {
      bp_byte *byte = byte_of (effects, each);
      if (!join_byte (effects, condition, each, byte->partner))
        return false;
      byte->partner = NULL;
    }
  for (const touch *each = otherwise->touches; each; each = each->next)
    {
      bp_byte *byte = byte_of (effects, each);
      if (byte->partner
          && !join_byte (effects, bp_not (condition), each, NULL))
        return false;
      byte->partner = NULL;
    }
  return true;
}

static bool
finish_bits (bp_terms *terms, bp_bit *bits, unsigned width)
{
  bp_settle (terms, bits, width);
  while (width && bits[width - 1] != BP_OPAQUE)
    width--;
  return !width;
}

bool
bp_finish_effects (bp_effects *effects)
{
  bool is_known = true;
  for (bp_window *window = effects->window;
       window < effects->window + effects->n_windows; window++)
    for (int at = window->reach.first; at < window->reach.end; at++)
      if (bp_is_stored (window, at))
        is_known
            &= finish_bits (&effects->terms, window->byte[at + REACH]->bit, 8);
  for (unsigned n = 0; n < effects->n_results; n++)
    is_known &= finish_bits (&effects->terms, effects->result[n].bit,
                             effects->result[n].width);
  return is_known;
}

static void
mark_terms (const bp_bit *bits, unsigned width, bool *is_needed)
{
  for (unsigned i = 0; bits && i < width; i++)
    if (bp_is_atom (bits[i]))
      is_needed[bp_atom_source (bits[i])] = true;
}

bool
bp_keeps_flags (bp_effects *effects)
{
  bp_terms *terms = &effects->terms;
  bool *is_needed = BP_NEW (&terms->arena, bool, terms->count + 1);
  for (const bp_window *window = effects->window;
       window < effects->window + effects->n_windows; window++)
    for (int at = window->reach.first; at < window->reach.end; at++)
      if (bp_is_stored (window, at))
        mark_terms (bp_byte_at (window, at)->bit, 8, is_needed);
  for (unsigned n = 0; n < effects->n_results; n++)
    mark_terms (effects->result[n].bit, effects->result[n].width, is_needed);
  /* A term's operands come before it.  */
  for (unsigned number = terms->count; number; number--)
    {
      const bp_term *each = bp_term_at (terms, number);
      if (!is_needed[number] && effects->has_flags && bp_may_raise (each->op))
        return false;
      for (unsigned n = 0; is_needed[number] && n < 2; n++)
        mark_terms (each->operand[n], each->width, is_needed);
    }
  return true;
}

unsigned
bp_count_stored (const bp_effects *effects)
{
  unsigned count = 0;
  for (const bp_window *window = effects->window;
       window < effects->window + effects->n_windows; window++)
    for (int at = window->reach.first; at < window->reach.end; at++)
      count += bp_is_stored (window, at);
  return count;
}
