/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Wiping the data that rewrites have brought into vector registers, and the
   whole words that a kernel holds where the old code held a byte.

   A program can erase a key from its own variables, but not from a register
   or a spill slot, and the dynamic linker copies registers to the
   stack.  So what is dead in either is zeroed by the next call or return.  */

#ifndef BITPERM_RTL_WIPE_H
#define BITPERM_RTL_WIPE_H

#include "glue/target-hooks.h"

namespace bitperm
{

/* wipe.cc */

/* Where a wipe goes: on WAY or, if that is null, in BLOCK after AFTER.  */
struct wipe_site
{
  basic_block block;
  rtx_insn *after;
  edge way;
  /* The call or return that comes next for certain, or null.  */
  rtx_insn *departure;
};

/* Numbered places.  One is dirty if it may hold data that is to be wiped.  */
class places
{
public:
  virtual ~places () {}
  /* Whether INSN reads or writes any.  */
  virtual bool are_touched_by (rtx_insn *insn) const = 0;
  /* Turn those that are DIRTY before INSN into those that are after it.  */
  virtual void step_forward (rtx_insn *insn, bitmap dirty) const = 0;
  /* Turn those that are LIVE after INSN into those that are before it.  */
  virtual void step_back (rtx_insn *insn, bitmap live) const = 0;
  virtual const_bitmap live_in (basic_block bb) const = 0;
  virtual void find_live_out (basic_block bb, bitmap live) const = 0;
  /* Emit insns for SITE that zero those which are DIRTY and not LIVE.  */
  virtual void emit_wipe (const wipe_site &site, const_bitmap dirty,
                          const_bitmap live) const = 0;
};

/* Whether INSN may be from a kernel whose words are wiped.  */
bool is_in_word_kernel (const rtx_insn *insn);

/* Insert wipes of WHAT throughout the current function.  */
void insert_wipes (const places &what);
/* Emit DEST = SOURCE if, as it stands, that is an insn of the target.  */
bool emit_if_valid (rtx dest, rtx source);

/* frame.cc */

/* What the general registers hold at a point between reload and the prologue
   pass, as far as that is a constant or an address in the frame.  */
class frame_state
{
public:
  /* Those at the head of each block, by its index.  */
  static void find_all (vec<frame_state> &states);
  void step_forward (rtx_insn *insn);
  /* Whether X is surely OFFSET bytes above the soft frame pointer.  */
  bool is_in_frame (const_rtx x, HOST_WIDE_INT *offset) const;
  /* The same for the hard register REGNO.  */
  bool
  holds_address (unsigned regno, HOST_WIDE_INT *offset) const
  {
    *offset = regs[regno].offset;
    return regs[regno].n_frames == 1;
  }
  /* Whether X uses a register that may hold an address in the frame, even one
     that is not known.  What is loaded from the program's memory does not
     count, since it reaches only the program's variables.  */
  bool may_be_derived (const_rtx x) const;

private:
  struct value
  {
    /* The sum of OFFSET and this many frame pointers, or -1 if unknown.  */
    int n_frames;
    HOST_WIDE_INT offset;
  };
  value evaluate (const_rtx x) const;
  bool merge (const frame_state &other);

  bool is_reached;
  value regs[FIRST_PSEUDO_REGISTER];
  HARD_REG_SET derived;
};

bool is_spill (const_rtx mem);

/* The register by which the frame is addressed.  */
rtx frame_base ();

/* slots.cc */

/* Whether INSN has more than single floats in vector registers.  */
bool works_on_vectors (const rtx_insn *insn);

/* Bytes of the frame, by their offsets from the soft frame pointer.  */
struct extent
{
  HOST_WIDE_INT first, end;
};

struct slot_access
{
  /* If there are none, it may read any temporary.  */
  extent bytes;
  /* Unless it overwrites them, it may read them.  */
  bool overwrites;
  /* They are in a slot, and a vector or a kernel's word passes through.  */
  bool leaves_data;
  /* Its insn only sets one thing, so all of BYTES belong to one object.  */
  bool is_plain;
};

/* What each insn of the current function does to the frame.  */
class slot_survey
{
public:
  /* Fill it in, and return whether any access leaves data.  */
  bool read ();
  array_slice<const slot_access>
  accesses_of (const rtx_insn *insn) const
  {
    const insn_notes &own = notes[INSN_UID (insn)];
    return { accesses.address () + own.first_access, own.n_accesses };
  }
  /* Whether it is known at which OFFSET the frame's base is after INSN.  */
  bool
  find_base (const rtx_insn *insn, HOST_WIDE_INT *offset) const
  {
    *offset = notes[INSN_UID (insn)].base;
    return notes[INSN_UID (insn)].has_base;
  }
  const HARD_REG_SET &
  live_after (const rtx_insn *insn) const
  {
    return notes[INSN_UID (insn)].live;
  }

  auto_vec<slot_access> accesses;
  struct temporary
  {
    extent bytes;
    unsigned lane_size;
    /* Any call or load may read it.  */
    bool escapes;
  };
  auto_vec<temporary> temporaries;

private:
  struct insn_notes
  {
    unsigned first_access, n_accesses;
    bool has_base;
    HOST_WIDE_INT base;
    HARD_REG_SET live;
  };
  void find_live_registers (basic_block bb);
  void find_temporaries ();
  void trim_temporaries ();
  void note_escape (HOST_WIDE_INT offset);
  void find_escapes (rtx_insn *insn, const frame_state &state);
  void find_escapes (edge way, const frame_state &before,
                     const frame_state &after);
  void add_accesses (rtx_insn *insn, const frame_state &state);

  bool all_escape = false, has_lost_spill = false;
  auto_vec<insn_notes> notes;
};

/* wipe-slots.cc.  Between reload and the prologue pass.  It also settles
   whether FN is exposed.  */
void wipe_slots (function *fn);

/* wipe-registers.cc.  After every pass that deletes or renames.  */
void wipe_registers (function *fn);

} // namespace bitperm

#endif
