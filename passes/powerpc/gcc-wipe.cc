/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How PowerPC's vector registers are cleared, or avoided.  With VSX, each
   floating-point register is the first half of one.  */

#include "glue/target-hooks.h"

bool
bitperm::is_vector_register (unsigned regno)
{
  return (ALTIVEC_REGNO_P (regno) || (TARGET_VSX && FP_REGNO_P (regno)))
         && !fixed_regs[regno];
}

machine_mode
bitperm::mode_for_clearing (unsigned)
{
  return V4SImode;
}

/* A copy of the first half over the second takes one instruction.  */
void
bitperm::emit_clear_of_other_lanes (const_rtx reg)
{
  if (FP_REGNO_P (REGNO (reg)) && known_le (GET_MODE_SIZE (GET_MODE (reg)), 8))
    emit_insn (gen_rtx_SET (
        gen_rtx_REG (V2DFmode, REGNO (reg)),
        gen_rtx_VEC_DUPLICATE (V2DFmode, gen_rtx_REG (DFmode, REGNO (reg)))));
}

/* POWER9 swaps the bytes of a doubleword with xxbrd.  Swap each word's.  */
void
bitperm::keep_in_words (rtx_insn *insn)
{
  rtx set = single_set (insn), swap = set ? SET_SRC (set) : NULL_RTX;
  if (!swap || !TARGET_P9_VECTOR || TARGET_POWER10 || !TARGET_POWERPC64
      || GET_CODE (swap) != BSWAP || GET_MODE (swap) != DImode
      || MEM_P (SET_DEST (set)) || MEM_P (XEXP (swap, 0)))
    return;
  auto apply = [] (rtx_code code, rtx a, rtx b) {
    return expand_simple_binop (DImode, code, a, b, NULL_RTX, 1, OPTAB_DIRECT);
  };
  auto swap_low_word = [] (rtx x) {
    rtx swapped = gen_reg_rtx (SImode);
    emit_insn (gen_rtx_SET (swapped,
                            gen_rtx_BSWAP (SImode, gen_lowpart (SImode, x))));
    return convert_to_mode (DImode, swapped, 1);
  };
  start_sequence ();
  rtx x = copy_to_reg (XEXP (swap, 0)), half = GEN_INT (32);
  rtx high = apply (ASHIFT, swap_low_word (x), half);
  rtx whole = apply (IOR, high, swap_low_word (apply (LSHIFTRT, x, half)));
  rtx_insn *insns = get_insns ();
  end_sequence ();
  emit_insn_before (insns, insn);
  validate_change (insn, &SET_SRC (set), whole, false);
}
