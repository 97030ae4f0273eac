/* Two-operand vector insns.

   When a tied operand is a subreg, the register allocator copies it twice
   where once, or not at all, would do.  Plans change lane widths at every
   step, so they are full of these.  And where an insn can overwrite either of
   two inputs, it often picks the one that is in the wrong register.

     out = op (in, other)   ->   t = in; t = op (t, other); out = t  */

#include "rtl/rtl-passes.h"

namespace bitperm
{

static int
tie_in_alternative (int alternative)
{
  for (int n = 1; n < recog_data.n_operands; n++)
    if (recog_op_alt[alternative * recog_data.n_operands + n].matches == 0)
      return n;
  return 0;
}

int
tied_operand (rtx_insn *insn)
{
  if (recog_memoized (insn) < 0)
    return 0;
  alternative_mask enabled = get_enabled_alternatives (insn);
  extract_insn (insn);
  preprocess_constraints (insn);
  int first = 0;
  for (int n = (unsigned char)recog_data.n_alternatives; n--;)
    if (TEST_BIT (enabled, n))
      {
        first = tie_in_alternative (n);
        if (!first)
          return 0;
      }
  return first;
}

/* For a pseudo, the hard register from which it came by overwriting.  */
typedef hash_map<int_hash<unsigned, 0>, unsigned> hard_reg_map;

static const unsigned no_hard_reg = FIRST_PSEUDO_REGISTER;

/* The hard register that INSN would take over by overwriting X.  */
static unsigned
hard_reg_of (rtx x, rtx_insn *insn, hard_reg_map &hard_regs)
{
  x = SUBREG_P (x) ? SUBREG_REG (x) : x;
  if (!REG_P (x) || HARD_REGISTER_P (x))
    return REG_P (x) ? REGNO (x) : no_hard_reg;
  const unsigned *hard_reg = find_regno_note (insn, REG_DEAD, REGNO (x))
                                 ? hard_regs.get (REGNO (x))
                                 : NULL;
  return hard_reg ? *hard_reg : no_hard_reg;
}

static void
pass_hard_reg (rtx_insn *insn, rtx from, rtx to, hard_reg_map &hard_regs)
{
  to = SUBREG_P (to) ? SUBREG_REG (to) : to;
  if (REG_P (to) && !HARD_REGISTER_P (to))
    hard_regs.put (REGNO (to), hard_reg_of (from, insn, hard_regs));
}

/* The proof: PATTERN, with INPUT copied to BOTH before it and BOTH to the old
   destination after it, does what OLD does.  */
static bool
is_same_operation (rtx old, rtx pattern, rtx both, rtx input)
{
  return GET_CODE (old) == SET && SET_DEST (pattern) == both
         && exp_equiv_p (
             SET_SRC (old),
             replace_rtx (copy_rtx (SET_SRC (pattern)), both, input), 0, true);
}

static bool
expose_tie (rtx_insn *insn, hard_reg_map &hard_regs)
{
  rtx set = single_set (insn);
  if (!set || !known_ge (GET_MODE_BITSIZE (GET_MODE (SET_DEST (set))), 128))
    return false;
  int tied = tied_operand (insn);
  if (!tied)
    {
      pass_hard_reg (insn, SET_SRC (set), SET_DEST (set), hard_regs);
      return false;
    }
  rtx output = recog_data.operand[0], input = recog_data.operand[tied],
      other = NULL_RTX;
  /* A result leaves in the first of the registers that arguments arrive in. */
  if (recog_data.constraints[tied][0] == '%'
      && (MEM_P (input)
          || hard_reg_of (recog_data.operand[tied + 1], insn, hard_regs)
                 < hard_reg_of (input, insn, hard_regs)))
    {
      other = input;
      input = recog_data.operand[tied + 1];
    }
  bool has_hard_reg = hard_reg_of (input, insn, hard_regs) != no_hard_reg;
  pass_hard_reg (insn, input, output, hard_regs);
  bool has_vector = register_operand (input, VOIDmode)
                    && VECTOR_MODE_P (GET_MODE (
                        SUBREG_P (input) ? SUBREG_REG (input) : input));
  bool is_hidden = SUBREG_P (input) || SUBREG_P (output) || has_hard_reg;
  if (!has_vector || !is_hidden || MEM_P (output)
      || GET_MODE (input) != GET_MODE (output))
    return false;
  rtx old = copy_rtx (PATTERN (insn));
  rtx both = gen_reg_rtx (GET_MODE (output));
  validate_change (insn, recog_data.operand_loc[0], both, true);
  for (int n = 1; n < recog_data.n_operands; n++)
    if (n == tied || (!other && rtx_equal_p (recog_data.operand[n], input)))
      validate_change (insn, recog_data.operand_loc[n], both, true);
  if (other)
    validate_change (insn, recog_data.operand_loc[tied + 1], other, true);
  rtx pattern = verify_changes (0) ? copy_rtx (PATTERN (insn)) : NULL_RTX;
  cancel_changes (0);
  block_facts none;
  if (!pattern || !is_same_operation (old, pattern, both, input)
      || !verify_replacement (
          insn,
          { gen_rtx_SET (both, input), pattern, gen_rtx_SET (output, both) },
          none)
      || !validate_change (insn, &PATTERN (insn), pattern, false))
    return false;
  emit_insn_before (gen_move_insn (both, input), insn);
  emit_insn_after (gen_move_insn (output, both), insn);
  remove_reg_equal_equiv_notes (insn);
  return true;
}

rtx_insn *
expose_ties (function *fn)
{
  hard_reg_map hard_regs;
  basic_block bb;
  rtx_insn *insn, *next, *last = NULL;
  FOR_EACH_BB_FN (bb, fn)
    FOR_BB_INSNS_SAFE (bb, insn, next)
      if (NONJUMP_INSN_P (insn) && !can_throw_internal (insn)
          && expose_tie (insn, hard_regs))
        last = insn;
  return last;
}

} // namespace bitperm
