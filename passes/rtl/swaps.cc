/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Swaps of two bytes between registers.  With movbe, GCC's pattern takes only
   four registers, and goes through the stack if it is given another.  A
   rewrite nearby changes which it is given.  A rotate takes any.  */

#include "rtl/rtl-passes.h"

namespace bitperm
{

bool
rotate_for_swap (rtx_insn *insn)
{
  rtx set = PATTERN (insn);
  if (GET_CODE (set) != SET || GET_CODE (SET_SRC (set)) != BSWAP
      || GET_MODE (SET_SRC (set)) != HImode
      || !register_operand (SET_DEST (set), HImode)
      || !register_operand (XEXP (SET_SRC (set), 0), HImode))
    return false;
  start_sequence ();
  bool is_emitted = emit_if_recognised (
      gen_rtx_SET (copy_rtx (SET_DEST (set)),
                   gen_rtx_ROTATE (HImode, copy_rtx (XEXP (SET_SRC (set), 0)),
                                   GEN_INT (8))));
  insertion rotate = { get_insns (), insn };
  end_sequence ();
  return is_emitted && !clobbers_live_register (rotate)
         && validate_change (insn, &PATTERN (insn), PATTERN (rotate.insns),
                             false);
}

} // namespace bitperm
