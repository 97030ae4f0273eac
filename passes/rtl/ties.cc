/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Two-operand vector insns.

   When a tied operand is a subreg, the register allocator copies it twice
   where once, or not at all, would do.  Plans change lane widths at every
   step, so they are full of these.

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

bool
expose_tie (rtx_insn *insn)
{
  rtx set = single_set (insn);
  if (!set || can_throw_internal (insn)
      || !known_ge (GET_MODE_BITSIZE (GET_MODE (SET_DEST (set))), 128))
    return false;
  int tied = tied_operand (insn);
  if (!tied)
    return false;
  rtx output = recog_data.operand[0], input = recog_data.operand[tied],
      other = NULL_RTX;
  if (recog_data.constraints[tied][0] == '%' && MEM_P (input))
    {
      other = input;
      input = recog_data.operand[tied + 1];
    }
  bool has_vector = register_operand (input, VOIDmode)
                    && VECTOR_MODE_P (GET_MODE (
                        SUBREG_P (input) ? SUBREG_REG (input) : input));
  bool is_hidden = SUBREG_P (input) || SUBREG_P (output);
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

} // namespace bitperm
