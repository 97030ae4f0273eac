/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a target's gcc.cc provides.  */

#ifndef BITPERM_GLUE_TARGET_HOOKS_H
#define BITPERM_GLUE_TARGET_HOOKS_H

#include "glue/glue.h"

namespace bitperm
{

bp_machine current_machine ();
/* Its word_bits is 0 if the function may use no vectors.  */
bp_machine current_vector_machine ();
/* Give MACHINE the wider vectors of a common later CPU, and return the flags
   for that, or null if there is none.  */
const char *widen_vector_machine (bp_machine *machine);
/* Emit a BP_BY_TARGET step, and return its result, or null.  */
rtx emit_target_step (const bp_step *step, const rtx *inputs);

/* A register or memory that holds CONSTANT.  */
rtx place_vector_constant (rtx constant);
/* Whether to load a vector constant that GCC would build from a scalar.  */
bool prefers_loaded_constants ();

/* Whether INSN, an UNSPEC on several segments, keeps each byte in its own.  */
bool shuffles_within_segments (rtx_insn *insn);

/* Whether instructions can read the stack slots of arguments directly.  */
extern const bool reads_argument_slots;
/* Hide INSN from the optimisers if its pattern misdescribes it.  */
void shield_insn (rtx_insn *insn);
/* Undo that, or replace INSN if GCC would compile it wrongly.  */
void repair_insn (rtx_insn *insn);

/* gcc-wipe.cc */
/* Whether the hard register REGNO is one for vectors or their masks, and is
   not reserved.  */
bool is_vector_register (unsigned regno);
/* A mode in which a move of zero clears all of that register.  */
machine_mode mode_for_clearing (unsigned regno);
/* If REG is a vector register, rid it of whatever its mode does not cover.  */
void emit_clear_of_other_lanes (const_rtx reg);
/* Replace INSN if it works on words, but only in a vector register.  */
void keep_in_words (rtx_insn *insn);

} // namespace bitperm

#endif
