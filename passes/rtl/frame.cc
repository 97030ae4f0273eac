/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Following addresses in the frame through the general registers.  Before the
   prologue exists, the frame is in place throughout the function.  */

#include "rtl/wipe.h"

namespace bitperm
{

/* The soft frame pointer, as a hard register and an OFFSET.  */
static rtx
eliminate_frame_pointer (poly_int64 *offset)
{
  return strip_offset (
      lra_eliminate_regs (frame_pointer_rtx, VOIDmode, NULL_RTX), offset);
}

rtx
frame_base ()
{
  poly_int64 offset;
  return eliminate_frame_pointer (&offset);
}

bool
is_spill (const_rtx mem)
{
  return MEM_EXPR (mem) && MEM_EXPR (mem) == get_spill_slot_decl (false);
}

frame_state::value
frame_state::evaluate (const_rtx x) const
{
  if (CONST_INT_P (x))
    return { 0, INTVAL (x) };
  if (GET_MODE (x) != Pmode)
    return { -1 };
  if (REG_P (x))
    return regs[REGNO (x)];
  if (GET_CODE (x) != PLUS && GET_CODE (x) != IOR)
    return { -1 };
  value a = evaluate (XEXP (x, 0)), b = evaluate (XEXP (x, 1));
  int n_frames = a.n_frames + b.n_frames;
  if (a.n_frames < 0 || b.n_frames < 0 || n_frames > 1)
    return { -1 };
  if (GET_CODE (x) == PLUS)
    return { n_frames,
             trunc_int_for_mode (
                 (HOST_WIDE_INT)((uint64_t)a.offset + b.offset), Pmode) };
  /* A large offset is built in halves.  */
  if (GET_CODE (x) == IOR && !n_frames)
    return { 0, a.offset | b.offset };
  return { -1 };
}

bool
frame_state::is_in_frame (const_rtx x, HOST_WIDE_INT *offset) const
{
  value found = evaluate (x);
  *offset = found.offset;
  return found.n_frames == 1;
}

bool
frame_state::may_be_derived (const_rtx x) const
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, x, NONCONST)
    if (const_rtx part = *iter)
      {
        if (REG_P (part) ? overlaps_hard_reg_set_p (derived, GET_MODE (part),
                                                    REGNO (part))
                         : MEM_P (part) && is_spill (part))
          return true;
        if (MEM_P (part))
          iter.skip_subrtxes ();
      }
  return false;
}

void
frame_state::step_forward (rtx_insn *insn)
{
  rtx set = single_set (insn), dest = set ? SET_DEST (set) : NULL_RTX;
  value stack = regs[STACK_POINTER_REGNUM],
        result = set ? evaluate (SET_SRC (set)) : value{ -1 };
  bool derives
      = !CALL_P (insn)
        && may_be_derived (dest && REG_P (dest) && set == PATTERN (insn)
                               ? SET_SRC (set)
                               : PATTERN (insn));
  /* Any other register that is written may keep some of its old value.  */
  if (dest && REG_P (dest))
    remove_from_hard_reg_set (&derived, GET_MODE (dest), REGNO (dest));
  df_ref def;
  FOR_EACH_INSN_DEF (def, insn)
    {
      regs[DF_REF_REGNO (def)] = { -1 };
      if (derives)
        SET_HARD_REG_BIT (derived, DF_REF_REGNO (def));
    }
  /* This sees pushes, and calls that pop their arguments.  */
  HOST_WIDE_INT pushed = find_args_size_adjust (insn).to_constant ();
  if (pushed != HOST_WIDE_INT_MIN && stack.n_frames == 1
      && (pushed || CALL_P (insn)))
    regs[STACK_POINTER_REGNUM] = { 1, stack.offset + pushed };
  else if (dest && REG_P (dest) && GET_MODE (dest) == Pmode)
    regs[REGNO (dest)] = result;
}

/* Keep only what OTHER agrees with, and return whether that is news.  */
bool
frame_state::merge (const frame_state &other)
{
  bool has_changed
      = !is_reached || !hard_reg_set_subset_p (other.derived, derived);
  if (!is_reached)
    *this = other;
  derived |= other.derived;
  for (unsigned n = 0; n < FIRST_PSEUDO_REGISTER; n++)
    if (regs[n].n_frames >= 0
        && (regs[n].n_frames != other.regs[n].n_frames
            || regs[n].offset != other.regs[n].offset))
      {
        regs[n] = { -1 };
        has_changed = true;
      }
  return has_changed;
}

void
frame_state::find_all (vec<frame_state> &states)
{
  frame_state start;
  start.is_reached = false;
  CLEAR_HARD_REG_SET (start.derived);
  std::fill_n (start.regs, FIRST_PSEUDO_REGISTER, value{ -1 });
  while ((int)states.length () < last_basic_block_for_fn (cfun))
    states.safe_push (start);
  poly_int64 offset;
  unsigned base = REGNO (eliminate_frame_pointer (&offset));
  start.is_reached = true;
  start.regs[base] = { 1, -offset.to_constant () };
  SET_HARD_REG_BIT (start.derived, base);

  auto_bitmap waiting;
  states[ENTRY_BLOCK] = start;
  bitmap_set_bit (waiting, ENTRY_BLOCK);
  while (!bitmap_empty_p (waiting))
    {
      basic_block bb
          = BASIC_BLOCK_FOR_FN (cfun, bitmap_first_set_bit (waiting));
      bitmap_clear_bit (waiting, bb->index);
      frame_state state = states[bb->index];
      rtx_insn *insn;
      FOR_BB_INSNS (bb, insn)
        if (NONDEBUG_INSN_P (insn))
          state.step_forward (insn);
      for (edge way : bb->succs)
        {
          frame_state &next = states[way->dest->index];
          bool has_changed = next.merge (state);
          /* The unwinder pops any arguments.  */
          if (way->flags & EDGE_COMPLEX)
            has_changed |= next.merge (start);
          if (has_changed && way->dest->index != EXIT_BLOCK)
            bitmap_set_bit (waiting, way->dest->index);
        }
    }
}

} // namespace bitperm
