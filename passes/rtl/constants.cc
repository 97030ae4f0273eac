/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Vector constants that GCC builds from a scalar.

     r = 0x0f0f0f0f; v = vec_duplicate (r)   ->   v = [pool]

   A vectorised plan has many masks, and each would take three instructions. */

#include "rtl/rtl-passes.h"

namespace bitperm
{

/* The insn that alone sets the pseudo REG, if that is to a constant.  */
static rtx_insn *
constant_definition (rtx reg)
{
  if (!REG_P (reg) || HARD_REGISTER_P (reg)
      || DF_REG_DEF_COUNT (REGNO (reg)) != 1)
    return NULL;
  rtx_insn *insn = DF_REF_INSN (DF_REG_DEF_CHAIN (REGNO (reg)));
  rtx set = single_set (insn);
  return set && SET_DEST (set) == reg && CONST_INT_P (SET_SRC (set)) ? insn
                                                                     : NULL;
}

bool
load_built_constant (rtx_insn *insn)
{
  rtx set = single_set (insn);
  if (!set || GET_CODE (SET_SRC (set)) != VEC_DUPLICATE)
    return false;
  machine_mode mode = GET_MODE (SET_SRC (set));
  rtx scalar = XEXP (SET_SRC (set), 0),
      reg = SUBREG_P (scalar) && subreg_lowpart_p (scalar)
                    && !paradoxical_subreg_p (scalar)
                ? SUBREG_REG (scalar)
                : scalar;
  rtx_insn *definition = constant_definition (reg);
  if (!definition || GET_MODE_CLASS (mode) != MODE_VECTOR_INT
      || GET_MODE (scalar) != GET_MODE_INNER (mode))
    return false;

  /* The constant is made from the operands, so it is right by construction. */
  uint64_t word = UINTVAL (SET_SRC (single_set (definition)));
  rtx pooled = force_const_mem (
      mode,
      gen_const_vec_duplicate (mode, gen_int_mode (word, GET_MODE (scalar))));
  block_facts facts;
  facts.registers.safe_push ({ REGNO (reg), NULL, ~word, word });
  return verify_replacement (insn, { gen_rtx_SET (SET_DEST (set), pooled) },
                             facts)
         && validate_change (insn, &SET_SRC (set), pooled, false);
}

} // namespace bitperm
