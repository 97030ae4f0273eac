/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A target whose instructions are the shifts and masks of GIMPLE.  Its plans
   can still be vectorised, inlined, or planned again for the real machine.  */

#ifndef BITPERM_SCALAR_PORTABLE_H
#define BITPERM_SCALAR_PORTABLE_H

#include "core/region/rewrite.h"

/* One for plans that will be vectorised, or one that only groups bits by
   distance.  */
bp_machine bp_portable_machine (bool is_thorough);

bool bp_is_portable (const bp_machine *machine);

/* Its hooks; see bp_target.  */
bp_reg bp_portable_apply (bp_builder *builder, bp_op op, unsigned width,
                          bp_reg x, uint64_t operand);
extern const bp_insn bp_portable_logic[];

/* SCALAR is for a loop of STATEMENTS, which might instead run on LANES values
   at once.  Return it if it is faster even so.  Otherwise return a portable
   rewrite, good until the next call, or null if the code is best as it is.  */
const bp_rewrite *bp_choose_for_loop (const bp_rewrite *scalar,
                                      unsigned statements, unsigned lanes);

#endif
