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

/* The asms that load and store the first bytes of a vector, and touch no
   other.  In both, %1 is a spare word and %2 a spare mask; %3 is the length,
   which is below 256 and may pass the vector's; and %4 is the address.  The
   vector is %0 of the load, and %6 of the store.  */
struct length_access
{
  const char *load, *store;
  /* Constraints.  */
  const char *output, *input, *mask, *address;
};
extern const length_access access_by_length;
/* Whether the current function may use them.  */
bool has_access_by_length ();

/* gcc-levels.cc */

/* A kind of CPU, for which kernels may be compiled beside those for the
   flags.  */
struct cpu_level
{
  const char *name;
  /* For a target attribute; and the flag that gives a whole file as much.  */
  const char *options, *flag;
};
const unsigned n_cpu_levels = 2;
/* Each has all that the one before has.  */
extern const cpu_level cpu_levels[n_cpu_levels];
/* Whether the current function's flags neither give LEVEL nor forbid it.  */
bool may_add_level (unsigned level);
/* The settings that a variant has to share with its caller, in some order.  A
   target attribute can reset them.  */
std::vector<int64_t> list_conventions ();
/* Add code to SEQ that finds whether each level HOLDS where it runs.  */
void build_level_tests (gimple_seq *seq, tree (&holds)[n_cpu_levels]);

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
