/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The effects of some code are what it does to memory.

   Its accesses fall into windows.  A window is an address, and the bytes at
   constant offsets from it.  For

     t = p[0];  p[0] = p[1];  p[1] = t >> 4;

   there is one window, whose byte 0 ends as the old byte 1, and whose byte 1
   ends as four bits of the old byte 0 below four zeros.

   Bytes are numbered by position, which rises with their significance in a
   wide load: it is the offset, or on a big-endian target -1 less that.  So
   nothing that plans for effects needs to know the order of bytes.  */

#ifndef BITPERM_EFFECTS_EFFECTS_H
#define BITPERM_EFFECTS_EFFECTS_H

#include "core/util/bounds.h"
#include "effects/affine.h"
#include "effects/terms.h"

/* The code's own accesses are numbered from 1, in order.  */
typedef struct
{
  unsigned last_read, first_write, last_write;
} bp_times;

typedef struct
{
  bp_bit bit[8];
  bool is_written;
  /* The code reads what it held before.  */
  bool is_input;
  /* The code reads or writes it on every path.  */
  bool is_sure;
  bp_times times;
  /* Its record in the innermost open arm that touches it, and in the second of
     two arms that are being joined.  */
  struct bp_touch *touch, *partner;
} bp_byte;

/* Positions from FIRST up to END.  */
typedef struct
{
  int first, end;
} bp_range;

typedef struct
{
  bp_affine address;
  /* The pointer that it is an offset from, which says what object it is in. */
  unsigned base;
  /* Windows that come from one pointer have the same number here, from 1.  It
     only chooses among guards.  */
  unsigned buffer;
  /* Around all that the code may touch, and all that it surely does.  */
  bp_range reach, sure;
  bool has_inputs;
  /* The bits of its narrowest access.  */
  unsigned grain;
  /* If not 0, ADDRESS is a multiple of this in every turn.  */
  unsigned alignment;
  /* Nothing reads what it holds afterwards, so it need not be stored.  */
  bool is_dead;
  /* Other code may have changed it, so later accesses get another window.  */
  bool is_closed;
  bp_times times;
  /* Null for a byte that is not touched.  */
  bp_byte **byte;
} bp_window;

/* What keeps a store to one window from disturbing another.  */
typedef enum
{
  BP_MAY_OVERLAP,
  /* They are different objects, or a guard tests that.  */
  BP_APART,
  /* The code reads each byte of the one before it could write that byte
     through the other.  */
  BP_READ_FIRST,
  /* They may have the same address, as each byte is read before its twin is
     written.  */
  BP_TWINS
} bp_relation;

/* A scalar that the code leaves for what follows.  */
typedef struct
{
  unsigned width;
  bp_bit bit[64];
} bp_result;

/* All zeros is code that does nothing, on a little-endian target.  */
typedef struct
{
  bp_terms terms;
  bool is_big_endian;
  /* The program may look at the floating-point flags.  */
  bool has_flags;
  unsigned n_windows, n_results, clock;
  bp_window window[BP_MAX_WINDOWS];
  bp_relation relation[BP_MAX_WINDOWS][BP_MAX_WINDOWS];
  bp_result result[BP_MAX_RESULTS];
  /* The innermost arm of a branch that is being followed, or null.  */
  struct bp_arm *arm;
} bp_effects;

/* SIZE bits of a window, from bit AT of position 0 up.  */
typedef struct
{
  unsigned window;
  int at;
  unsigned size;
} bp_access;

/* Find the SIZE bits that lie OFFSET bits past ADDRESS, in the order of
   memory.  Fails if the windows are too many.  */
bool bp_locate (bp_effects *effects, const bp_affine *address, unsigned base,
                unsigned offset, unsigned size, bp_access *access);

/* With IS_SURE false, the code may not make this very read.  */
void bp_read (bp_effects *effects, bp_access access, bool is_sure,
              bp_bit *bits);
void bp_write (bp_effects *effects, bp_access access, const bp_bit *bits);

/* Follow a branch: open an arm, run it, close it, which undoes its stores, and
   do the same for the other.  Joining them fails if one writes a byte that the
   other leaves unwritten.  */
void bp_open_arm (bp_effects *effects);
const struct bp_arm *bp_close_arm (bp_effects *effects);
bool bp_join_arms (bp_effects *effects, bp_bit condition,
                   const struct bp_arm *taken, const struct bp_arm *otherwise);

/* Settle every bit that is left.  Fails if one is not known.  */
bool bp_finish_effects (bp_effects *effects);

/* Whether each operation that may raise a flag leads to a stored byte or to a
   result, so that a kernel will do it.  EFFECTS are finished.  */
bool bp_keeps_flags (bp_effects *effects);

/* In bytes.  */
unsigned bp_count_stored (const bp_effects *effects);

/* Null if the code does not touch it.  */
const bp_byte *bp_byte_at (const bp_window *window, int position);

static inline bool
bp_is_stored (const bp_window *window, int position)
{
  const bp_byte *byte = bp_byte_at (window, position);
  return byte && byte->is_written && !window->is_dead;
}

static inline bool
bp_has_stores (const bp_window *window)
{
  return window->times.first_write && !window->is_dead;
}

/* From the window's address to the first byte in memory of RANGE.  */
static inline int
bp_offset_of (const bp_effects *effects, bp_range range)
{
  return effects->is_big_endian ? -range.end : range.first;
}

/* Whether RANGE of window NUMBER starts at a multiple of ALIGNMENT.  */
static inline bool
bp_is_aligned (const bp_effects *effects, unsigned number, bp_range range,
               unsigned alignment)
{
  return alignment <= 1
         || (effects->window[number].alignment >= alignment
             && (unsigned)bp_offset_of (effects, range) % alignment == 0);
}

#endif
