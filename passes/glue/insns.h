/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Emitting single insns: by shape, by the name of a pattern, or as an asm.  */

#ifndef BITPERM_GLUE_INSNS_H
#define BITPERM_GLUE_INSNS_H

#include "glue/glue.h"

namespace bitperm
{

/* Emit PATTERN with the clobbers that it needs, if the target has it.  */
bool emit_if_recognised (rtx pattern);
/* Whether the registers that INSNS need are not all reserved, as by
   -ffixed-rcx.  */
bool can_allocate (rtx_insn *insns);
/* The first pattern that this GCC has of NAMES, separated by spaces, or
   null.  */
const insn_data_d *find_pattern (const char *names);
/* Emit an asm that sets RESULT.  OUTPUT is its constraint, and CONSTRAINTS has
   a letter for each of INPUTS.  */
bool emit_asm (rtx result, const char *syntax, const char *output,
               const char *constraints, const rtx *inputs);
/* The low bits of X, a register or memory, or X with garbage above.  */
rtx view_as (machine_mode mode, rtx x);

/* Of a pattern's generator, with its result.  */
const int max_arguments = 6;

rtx call_generator (const insn_data_d *pattern, const rtx *operands);

} // namespace bitperm

#endif
