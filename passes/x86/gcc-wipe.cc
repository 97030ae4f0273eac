/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How x86's vector and mask registers are cleared.  */

#include "glue/target-hooks.h"

bool
bitperm::is_vector_register (unsigned regno)
{
  return (SSE_REGNO_P (regno) || MASK_REGNO_P (regno)) && !fixed_regs[regno];
}

/* With AVX, a write of the low 128 bits zeroes the rest, as does that of the
   low 16 bits of a mask.  */
machine_mode
bitperm::mode_for_clearing (unsigned regno)
{
  if (MASK_REGNO_P (regno))
    return HImode;
  if (EXT_REX_SSE_REGNO_P (regno) && !TARGET_AVX512VL)
    return V16SImode;
  return TARGET_SSE2 ? V4SImode : V4SFmode;
}

void
bitperm::emit_clear_of_other_lanes (const_rtx reg)
{
  int unused = 128 - GET_MODE_BITSIZE (GET_MODE (reg)).to_constant ();
  if (unused <= 0 || !TARGET_SSE2 || !SSE_REGNO_P (REGNO (reg))
      || EXT_REX_SSE_REGNO_P (REGNO (reg)))
    return;
  rtx whole = gen_rtx_REG (V1TImode, REGNO (reg));
  for (rtx_code code : { ASHIFT, LSHIFTRT })
    emit_insn (gen_rtx_SET (
        whole, gen_rtx_fmt_ee (code, V1TImode, whole, GEN_INT (unused))));
}

void
bitperm::keep_in_words (rtx_insn *)
{
}
