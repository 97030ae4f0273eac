/* What a target's gcc.cc provides.  */

#ifndef BITPERM_GLUE_TARGET_HOOKS_H
#define BITPERM_GLUE_TARGET_HOOKS_H

#include "glue/glue.h"

namespace bitperm
{

bp_machine current_machine ();
/* Its word_bits is 0 if the function may use no vectors.  */
bp_machine current_vector_machine ();
/* A shift that only this target has, of X by Y or by COUNT, or null.  */
rtx expand_hardware_shift (bp_op op, rtx x, rtx y, rtx count);
/* The same for each lane of vectors.  */
rtx expand_lane_shift (bp_op op, const vec<rtx> &operands);

/* A register or memory that holds CONSTANT.  */
rtx place_vector_constant (rtx constant);
/* Whether to load a vector constant that GCC would build from a scalar.  */
bool prefers_loaded_constants ();

/* Whether instructions can read the stack slots of arguments directly.  */
extern const bool reads_argument_slots;
/* Hide INSN from the optimisers if its pattern misdescribes it.  */
void shield_insn (rtx_insn *insn);
/* Undo that, or replace INSN if GCC would compile it wrongly.  */
void repair_insn (rtx_insn *insn);

} // namespace bitperm

#endif
