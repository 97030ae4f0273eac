/* A target whose instructions are the shifts and masks of GIMPLE.  Its plans
   can still be vectorised, inlined, or planned again for the real machine.  */

#ifndef BITPERM_SCALAR_PORTABLE_H
#define BITPERM_SCALAR_PORTABLE_H

#include "core/region/rewrite.h"

/* One for plans that will be vectorised, or one that only groups bits by
   distance.  */
bp_machine bp_portable_machine (bool is_thorough);

bool bp_is_portable (const bp_machine *machine);

/* The operation of a portable STEP, on its inputs or on a and j.  */
bp_op bp_portable_op (const bp_step *step);

/* A loop, call or load, and the plans that would replace it.  */
typedef struct
{
  /* STATEMENTS is 0 for a load, whose cost is in the stores before it.  */
  unsigned ops_run, statements;
  bool fills_memory;
  /* It is a load from an array that is too large for a register.  */
  bool reads_array;
  unsigned n_plans, new_ops, new_bytes;
} bp_replacement;

void bp_tally_plan (bp_replacement *tally, const bp_map *map,
                    const bp_plan *plan);
bool bp_is_worth_replacing (const bp_machine *machine,
                            const bp_replacement *tally);

/* SCALAR is for a loop of STATEMENTS, which might instead run on LANES values
   at once.  Return it if it is faster even so.  Otherwise return a portable
   rewrite, made in SPARE, or null if the code is best as it is.  */
const bp_rewrite *bp_choose_for_loop (const bp_rewrite *scalar,
                                      bp_rewrite *spare, unsigned statements,
                                      unsigned lanes);

#endif
