/* Vector constants that combine has folded into an insn that must be split.

   The splitter would build such a constant again, in three instructions.  In
   GCC 12.2 that also overwrites the splitter's operands, and it crashes.  */

#include "rtl/pass.h"

namespace bitperm
{

static bool
must_be_split (rtx_insn *insn)
{
  int code = recog_memoized (insn);
  return code >= 0
         && insn_data[code].output_format == INSN_OUTPUT_FORMAT_SINGLE
         && !strcmp (insn_data[code].output.single, "#");
}

static bool
is_pooled_vector (const_rtx x)
{
  return MEM_P (x) && VECTOR_MODE_P (GET_MODE (x))
         && SYMBOL_REF_P (XEXP (x, 0))
         && CONSTANT_POOL_ADDRESS_P (XEXP (x, 0));
}

void
unfold_constants (rtx_insn *insn)
{
  if (!must_be_split (insn))
    return;
  auto_vec<rtx, 4> constants;
  subrtx_var_iterator::array_type array;
  FOR_EACH_SUBRTX_VAR (iter, array, PATTERN (insn), NONCONST)
    if (is_pooled_vector (*iter))
      constants.safe_push (*iter);
  for (rtx constant : constants)
    {
      rtx reg = gen_reg_rtx (GET_MODE (constant));
      if (reg_mentioned_p (constant, PATTERN (insn))
          && validate_replace_rtx (constant, reg, insn))
        emit_insn_before (gen_rtx_SET (reg, copy_rtx (constant)), insn);
    }
}

} // namespace bitperm
