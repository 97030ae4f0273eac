/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What GCC and the ABI know about the inputs of a graph.  */

#include "rtl/rtl-passes.h"

namespace bitperm
{

/* A register with more definitions is not worth examining.  */
static const unsigned max_definitions = 4;

static basic_block
first_block ()
{
  return single_succ (ENTRY_BLOCK_PTR_FOR_FN (cfun));
}

/* Whether the hard register REG still has its incoming value at INSN.  */
static bool
is_incoming_at (rtx reg, rtx_insn *insn)
{
  if (BLOCK_FOR_INSN (insn) != first_block ()
      || !single_pred_p (first_block ()))
    return false;
  for (rtx_insn *earlier = BB_HEAD (first_block ()); earlier != insn;
       earlier = NEXT_INSN (earlier))
    if (NONDEBUG_INSN_P (earlier)
        && (CALL_P (earlier) || reg_set_p (reg, earlier)))
      return false;
  return true;
}

/* The bits that the caller may have set in REG, which INSN copies.  */
static unsigned HOST_WIDE_INT
nonzero_argument_bits (rtx reg, rtx_insn *insn)
{
  for (tree parameter = DECL_ARGUMENTS (current_function_decl); parameter;
       parameter = DECL_CHAIN (parameter))
    {
      tree type = TREE_TYPE (parameter);
      rtx incoming = DECL_INCOMING_RTL (parameter);
      if (!incoming || !rtx_equal_p (incoming, reg) || !INTEGRAL_TYPE_P (type)
          || TYPE_MODE (DECL_ARG_TYPE (parameter)) != TYPE_MODE (type))
        continue;
      int is_unsigned = TYPE_UNSIGNED (type);
      machine_mode passed
          = promote_function_mode (type, TYPE_MODE (type), &is_unsigned,
                                   TREE_TYPE (current_function_decl), 0);
      if (is_unsigned == 1 && passed == GET_MODE (reg)
          && is_incoming_at (reg, insn))
        return GET_MODE_MASK (TYPE_MODE (type));
    }
  return HOST_WIDE_INT_M1U;
}

/* What INSN stores in all of REG, or null.  */
static rtx
value_set_by (rtx_insn *insn, rtx reg)
{
  rtx set = single_set (insn);
  if (!set || !rtx_equal_p (SET_DEST (set), reg))
    return NULL_RTX;
  rtx note = find_reg_equal_equiv_note (insn);
  return note && CONST_INT_P (XEXP (note, 0)) ? XEXP (note, 0) : SET_SRC (set);
}

struct known_bits
{
  unsigned HOST_WIDE_INT zeros, ones;
};

static known_bits
known_after (rtx_insn *insn, rtx reg)
{
  rtx source = value_set_by (insn, reg);
  if (!source)
    return { 0, 0 };
  if (CONST_INT_P (source))
    return { ~UINTVAL (source), UINTVAL (source) };
  if (REG_P (source))
    return { HARD_REGISTER_P (source) ? ~nonzero_argument_bits (source, insn)
                                      : 0,
             0 };
  return { ~nonzero_bits (source, GET_MODE (reg)), 0 };
}

/* What holds after every definition of REG.  A register that may be read
   before it is set has garbage, which its readers may count on masking.  */
static known_bits
known_everywhere (rtx reg)
{
  unsigned count = DF_REG_DEF_COUNT (REGNO (reg));
  if (!count || count > max_definitions
      || bitmap_bit_p (DF_LR_IN (first_block ()), REGNO (reg)))
    return { 0, 0 };
  known_bits known = { HOST_WIDE_INT_M1U, HOST_WIDE_INT_M1U };
  for (df_ref def = DF_REG_DEF_CHAIN (REGNO (reg)); def;
       def = DF_REF_NEXT_REG (def))
    {
      known_bits here = DF_REF_IS_ARTIFICIAL (def)
                            ? known_bits ()
                            : known_after (DF_REF_INSN (def), reg);
      known = { known.zeros & here.zeros, known.ones & here.ones };
    }
  return known;
}

void
learn_about_input (bp_value *value, rtx reg, rtx_insn *definition)
{
  rtx source = definition ? value_set_by (definition, reg) : NULL_RTX;
  if (source && REG_P (source) && HARD_REGISTER_P (source))
    value->arrives_in = REGNO (source);
  if (!HWI_COMPUTABLE_MODE_P (GET_MODE (reg)))
    return;
  known_bits known
      = definition ? known_after (definition, reg) : known_everywhere (reg);
  value->known_zeros
      = bp_mask_of (known.zeros & GET_MODE_MASK (GET_MODE (reg)));
  value->known_ones = bp_mask_of (known.ones & GET_MODE_MASK (GET_MODE (reg)));
}

} // namespace bitperm
