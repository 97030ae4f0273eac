/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which registers may hold data, and how they are cleared.

   In an exposed function, all integer and vector work in vector registers
   counts, but for constants.  Work on floats only
   passes on what its registers held, in the lanes that it does not use.  A
   general register counts only if a kernel in words has filled it.  */

#include "rtl/wipe.h"

namespace bitperm
{
namespace
{

/* The hard registers of one kind, by their numbers.  */
class registers : public places
{
public:
  bool are_touched_by (rtx_insn *insn) const final;
  void step_forward (rtx_insn *insn, bitmap dirty) const final;
  void
  step_back (rtx_insn *insn, bitmap live) const final
  {
    df_simulate_one_insn_backwards (BLOCK_FOR_INSN (insn), insn, live);
  }
  const_bitmap
  live_in (basic_block bb) const final
  {
    return DF_LR_IN (bb);
  }
  void
  find_live_out (basic_block bb, bitmap live) const final
  {
    bitmap_copy (live, DF_LR_OUT (bb));
    df_simulate_initialize_backwards (bb, live);
  }
  void emit_wipe (const wipe_site &site, const_bitmap dirty,
                  const_bitmap live) const final;

private:
  virtual bool includes (unsigned regno) const = 0;
  /* Whether INSN leaves data in the register DEST from SOURCE, given those
     that are DIRTY before it.  */
  virtual bool leaves_data (rtx_insn *insn, rtx dest, rtx source,
                            const_bitmap dirty) const = 0;
  /* Add to DIRTY those that INSN shows to hold data already.  */
  virtual void
  reveal_data (rtx_insn *, bitmap) const
  {
  }
};

class vector_registers final : public registers
{
  bool
  includes (unsigned regno) const final
  {
    return is_vector_register (regno);
  }
  bool leaves_data (rtx_insn *, rtx, rtx, const_bitmap) const final;
};

class general_registers final : public registers
{
public:
  general_registers ();

private:
  bool
  includes (unsigned regno) const final
  {
    return TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], regno)
           && !fixed_regs[regno];
  }
  bool leaves_data (rtx_insn *, rtx, rtx, const_bitmap) const final;

  void reveal_data (rtx_insn *, bitmap) const final;

  /* The slots that a kernel spills to, by spill_word.  */
  mutable auto_bitmap spilled;
};

bool
registers::are_touched_by (rtx_insn *insn) const
{
  df_ref ref;
  FOR_EACH_INSN_DEF (ref, insn)
    if (includes (DF_REF_REGNO (ref)))
      return true;
  FOR_EACH_INSN_USE (ref, insn)
    if (includes (DF_REF_REGNO (ref)))
      return true;
  return false;
}

bool
is_pooled_constant (const_rtx mem)
{
  return MEM_READONLY_P (mem) && !MEM_EXPR (mem);
}

bool
vector_registers::leaves_data (rtx_insn *insn, rtx dest, rtx source,
                               const_bitmap dirty) const
{
  machine_mode mode = GET_MODE (dest);
  bool is_one_float = SCALAR_FLOAT_MODE_P (mode);
  if (CONSTANT_P (source) || (!is_one_float && find_constant_src (insn)))
    return false;
  /* Work on one float may keep the other lanes of its destination.  Even a
     load does, if it is movlpd.  */
  if (is_one_float && bitmap_bit_p (dirty, REGNO (dest)))
    return true;
  if (MEM_P (source))
    return !is_one_float && !is_pooled_constant (source);

  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, source, NONCONST)
    if (MEM_P (*iter))
      {
        if (!is_one_float && !is_pooled_constant (*iter))
          return true;
        iter.skip_subrtxes ();
      }
    /* POWER8 moves a word into a vector as if it were a float.  */
    else if (REG_P (*iter)
             && (is_vector_register (REGNO (*iter))
                     ? bitmap_bit_p (dirty, REGNO (*iter))
                     : GET_CODE (source) == UNSPEC))
      return true;
  bool is_copy = REG_P (source) && is_vector_register (REGNO (source));
  return !is_copy && !FLOAT_MODE_P (mode);
}

/* If MEM is a spill slot, a number for the word of the frame that it starts
   in, or else -1.  */
int
spill_word (const_rtx mem)
{
  return MEM_P (mem) && is_spill (mem) && MEM_OFFSET_KNOWN_P (mem)
             ? (int)(MEM_OFFSET (mem).to_constant ()
                         >> exact_log2 (UNITS_PER_WORD)
                     & INT_MAX)
             : -1;
}

general_registers::general_registers ()
{
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (rtx set = NONJUMP_INSN_P (insn) ? single_set (insn) : NULL_RTX)
      if (spill_word (SET_DEST (set)) >= 0 && is_in_word_kernel (insn))
        bitmap_set_bit (spilled, spill_word (SET_DEST (set)));
}

bool
general_registers::leaves_data (rtx_insn *insn, rtx dest, rtx source,
                                const_bitmap dirty) const
{
  /* On x86, a narrow write keeps the rest of its register.  */
  if (known_lt (GET_MODE_SIZE (GET_MODE (dest)), 4)
      && bitmap_bit_p (dirty, REGNO (dest)))
    return true;
  /* GCC forwards a kernel's words to other code, which may shift them.  */
  bool is_kernel = is_in_word_kernel (insn);
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, source, NONCONST)
    {
      const_rtx x = *iter;
      if (MEM_P (x) && is_kernel && !is_pooled_constant (x))
        return true;
      if (spill_word (x) >= 0 && bitmap_bit_p (spilled, spill_word (x)))
        return true;
      /* A kernel may load its word into a vector register.  */
      if (REG_P (x)
          && (bitmap_bit_p (dirty, REGNO (x))
              || (is_kernel && is_vector_register (REGNO (x)))))
        return true;
    }
  return false;
}

/* GCC may replace a kernel's loads by earlier ones of the program's.  So what
   the kernel moves, masks or stores is data too, wherever it came from.  */
void
general_registers::reveal_data (rtx_insn *insn, bitmap dirty) const
{
  rtx set = single_set (insn);
  if (!set || !word_kernels.has (INSN_LOCATION (insn))
      || RTX_FRAME_RELATED_P (insn))
    return;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, SET_SRC (set), NONCONST)
    {
      const_rtx x = *iter;
      /* These are for addresses and counts.  */
      if (MEM_P (x) || GET_CODE (x) == PLUS || GET_CODE (x) == MINUS
          || GET_CODE (x) == COMPARE)
        iter.skip_subrtxes ();
      else if (REG_P (x) && !REG_POINTER (x) && includes (REGNO (x)))
        bitmap_set_bit (dirty, (int)REGNO (x));
    }
}

void
registers::step_forward (rtx_insn *insn, bitmap dirty) const
{
  if (CALL_P (insn))
    {
      /* What is still dirty in those is an argument, and the callee's.  */
      function_abi callee = insn_callee_abi (insn);
      for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
        if (callee.clobbers_full_reg_p (regno))
          bitmap_clear_bit (dirty, (int)regno);
      return;
    }
  reveal_data (insn, dirty);
  /* The caller's value must stay even where it is dead, for the unwinder.  */
  bool restores = RTX_FRAME_RELATED_P (insn) || epilogue_contains (insn);
  rtx pattern = PATTERN (insn);
  bool is_parallel = GET_CODE (pattern) == PARALLEL;
  /* Its sets all read before any writes, as in an exchange.  */
  auto_bitmap before;
  if (is_parallel)
    bitmap_copy (before, dirty);
  for (int n = 0; n < (is_parallel ? XVECLEN (pattern, 0) : 1); n++)
    {
      rtx set = is_parallel ? XVECEXP (pattern, 0, n) : pattern;
      if (GET_CODE (set) != SET)
        continue;
      rtx dest = SET_DEST (set);
      while (GET_CODE (dest) == STRICT_LOW_PART
             || GET_CODE (dest) == ZERO_EXTRACT || SUBREG_P (dest))
        dest = XEXP (dest, 0);
      if (!REG_P (dest) || !includes (REGNO (dest)))
        continue;
      /* GCC's dataflow does not know that __builtin_return returns these.  */
      bool may_return = naked_return_label
                        && targetm.calls.function_value_regno_p (REGNO (dest));
      if (!restores && !may_return
          && leaves_data (insn, dest, SET_SRC (set),
                          is_parallel ? (bitmap)before : dirty))
        bitmap_set_range (dirty, REGNO (dest), REG_NREGS (dest));
      else if (dest == SET_DEST (set))
        bitmap_clear_range (dirty, REGNO (dest), REG_NREGS (dest));
    }
}

/* Set DEST to SOURCE in the form that sets the flags too.  Fails if those are
   LIVE, or if the target has none.  */
bool
emit_with_flags (rtx dest, rtx source, const_bitmap live)
{
  unsigned flags, unused;
  return targetm.fixed_condition_code_regs (&flags, &unused)
         && !bitmap_bit_p (live, (int)flags)
         && emit_insn (gen_rtx_PARALLEL (
             VOIDmode, gen_rtvec (2, gen_rtx_SET (dest, source),
                                  gen_hard_reg_clobber (CCmode, flags))));
}

/* Some tunings of x86 have no extension but an AND.  */
void
extend (unsigned regno, scalar_int_mode mode, const_bitmap live)
{
  rtx word = gen_rtx_REG (word_mode, regno);
  if (!emit_if_valid (
          word, gen_rtx_ZERO_EXTEND (word_mode, gen_rtx_REG (mode, regno))))
    emit_with_flags (
        word,
        gen_rtx_AND (word_mode, word,
                     gen_int_mode (GET_MODE_MASK (mode), word_mode)),
        live);
}

/* Clear what REG does not use of its register number N.  */
void
trim (const_rtx reg, unsigned n, const_bitmap live)
{
  unsigned regno = REGNO (reg) + n;
  scalar_int_mode mode;
  if (is_vector_register (regno))
    /* A float in several registers has at most a double in each.  */
    emit_clear_of_other_lanes (
        REG_NREGS (reg) == 1 ? reg : gen_rtx_REG (DFmode, regno));
  else if (int_mode_for_mode (GET_MODE (reg)).exists (&mode)
           && GET_MODE_SIZE (mode) < UNITS_PER_WORD)
    extend (regno, mode, live);
}

/* Trim each register in PASSED that is DIRTY, and whose rest is UNREAD.  */
void
trim_passed (const_rtx passed, const_bitmap dirty, const_bitmap live,
             HARD_REG_SET unread)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, passed, NONCONST)
    if (const_rtx x = *iter)
      for (unsigned n = 0; REG_P (x) && n < REG_NREGS (x); n++)
        if (bitmap_bit_p (dirty, REGNO (x) + n)
            && TEST_HARD_REG_BIT (unread, REGNO (x) + n))
          trim (x, n, live);
}

void
registers::emit_wipe (const wipe_site &site, const_bitmap dirty,
                      const_bitmap live) const
{
  unsigned regno;
  bitmap_iterator iterator;
  EXECUTE_IF_AND_COMPL_IN_BITMAP (dirty, live, 0, regno, iterator)
    {
      /* On both targets, a move of 32 bits sets a whole general register.  */
      machine_mode mode
          = is_vector_register (regno) ? mode_for_clearing (regno) : SImode;
      rtx reg = gen_rtx_REG (mode, regno);
      /* An XOR is less than half as long.  */
      if (mode != SImode || !emit_with_flags (reg, const0_rtx, live))
        BP_ASSUME (emit_if_valid (reg, CONST0_RTX (mode)));
    }
  rtx_insn *departure = site.departure;
  if (!departure)
    return;
  HARD_REG_SET unread = CALL_P (departure) && !SIBLING_CALL_P (departure)
                            ? insn_callee_abi (departure).full_reg_clobbers ()
                            : crtl->abi->full_reg_clobbers ();
  if (!CALL_P (departure))
    return trim_passed (crtl->return_rtx, dirty, live, unread);
  /* A callee of another ABI than its caller's has the difference listed.  */
  for (rtx link = CALL_INSN_FUNCTION_USAGE (departure); link;
       link = XEXP (link, 1))
    if (GET_CODE (XEXP (link, 0)) == CLOBBER && !SIBLING_CALL_P (departure)
        && REG_P (XEXP (XEXP (link, 0), 0)))
      find_all_hard_regs (XEXP (link, 0), &unread);
  /* The address that is called may be in an argument's register.  */
  HARD_REG_SET addressing = {};
  find_all_hard_regs (get_call_rtx_from (departure), &addressing);
  for (rtx link = CALL_INSN_FUNCTION_USAGE (departure); link;
       link = XEXP (link, 1))
    if (GET_CODE (XEXP (link, 0)) == USE && REG_P (XEXP (XEXP (link, 0), 0)))
      trim_passed (XEXP (link, 0), dirty, live, unread & ~addressing);
}

/* x86 pushes a narrow argument with all the rest of its register, which may
   still be needed.  So zero those bytes in the slot.  */
void
trim_pushed (rtx_insn *insn)
{
  rtx set = NONJUMP_INSN_P (insn) ? single_set (insn) : NULL_RTX;
  if (!set || !MEM_P (SET_DEST (set)) || !REG_P (SET_SRC (set))
      || GET_CODE (XEXP (SET_DEST (set), 0)) != PRE_MODIFY
      || !push_operand (SET_DEST (set), GET_MODE (SET_DEST (set))))
    return;
  start_sequence ();
  for (int at = GET_MODE_SIZE (GET_MODE (SET_DEST (set))).to_constant ();
       at < UNITS_PER_WORD; at += at & -at)
    BP_ASSUME (emit_if_valid (
        gen_rtx_MEM (int_mode_for_size (8 * (at & -at), 0).require (),
                     plus_constant (Pmode, stack_pointer_rtx, at)),
        const0_rtx));
  rtx_insn *stores = get_insns ();
  end_sequence ();
  if (stores)
    emit_insn_after (stores, insn);
}

} // namespace

void
wipe_registers (function *fn)
{
  if (is_exposed (fn))
    {
      df_analyze ();
      insert_wipes (vector_registers ());
    }
  if (!word_kernels.is_empty ())
    {
      for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
        trim_pushed (insn);
      df_analyze ();
      insert_wipes (general_registers ());
    }
}

} // namespace bitperm
