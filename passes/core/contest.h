/* The contest among planners.

   Planners add steps to one pool, where equal steps are shared, and offer the
   register that meets their goal.  A planner may pose a simpler goal with
   bp_solve, and the atoms of such a goal may name any register in the pool.

   BP_NO_REG propagates: a step with a missing input, or one that the machine
   lacks, is BP_NO_REG too, and offering that does nothing.  */

#ifndef BITPERM_CONTEST_H
#define BITPERM_CONTEST_H

#include "core/plan.h"

/* Find the cheapest PLAN for PROBLEM, and check it.  One that the checker
   refuses is a broken assumption.  DUMP may be null.  */
bool bp_find_plan (const bp_problem *problem, bp_plan *plan, FILE *dump);

const bp_problem *bp_contest_problem (const bp_contest *contest);
const bp_machine *bp_contest_machine (const bp_contest *contest);
/* The number of bp_solve calls that enclose the running planner.  */
unsigned bp_contest_depth (const bp_contest *contest);
/* The hard register for which the running planner's result is bound.  */
int bp_contest_home (const bp_contest *contest);
/* The bits of a step of WIDTH that can hold anything.  The portable machine
   may be narrower than any that planners ask for.  */
unsigned bp_usable_width (const bp_contest *contest, unsigned width);
/* What a planner can assume about REG.  */
bp_source bp_describe_reg (const bp_contest *contest, bp_reg reg);
uint64_t bp_known_zeros (const bp_contest *contest, bp_reg reg);
/* Let planners assume that the bits ZEROS of the step REG are zero.  */
void bp_claim_zeros (bp_contest *contest, bp_reg reg, uint64_t zeros);

/* The step that sets REG, or null for a source.  */
const bp_step *bp_defining_step (const bp_contest *contest, bp_reg reg);

bp_reg bp_add_step (bp_contest *contest, const bp_step *step);
bp_reg bp_add_constant (bp_contest *contest, const bp_insn *insn,
                        unsigned width, uint64_t value);
bp_reg bp_add_unary (bp_contest *contest, const bp_insn *insn, unsigned width,
                     bp_reg a, uint64_t i, uint64_t j);
bp_reg bp_add_binary (bp_contest *contest, const bp_insn *insn, unsigned width,
                      bp_reg a, bp_reg b, uint64_t i, uint64_t j);
/* REG's 32-bit step in its zero-extending form.  */
bp_reg bp_add_extended (bp_contest *contest, bp_reg reg);

/* Returns how many operations it takes, with any copies; 0 if it is not
   new.  */
unsigned bp_offer (bp_contest *contest, bp_reg result);
bp_reg bp_cheaper (bp_contest *contest, bp_reg a, bp_reg b);

/* The cheapest way that any planner knows to meet GOAL.  One wider than a word
   goes to the machine's vectors.  */
bp_reg bp_solve (bp_contest *contest, const bp_map *goal);

/* OP of X and a constant, as in bp_target's apply.  */
bp_reg bp_apply (bp_contest *contest, bp_op op, unsigned width, bp_reg x,
                 uint64_t operand);
bp_reg bp_combine (bp_contest *contest, bp_op op, unsigned width, bp_reg a,
                   bp_reg b);

/* Move the bits ORIGIN of X to BITS, in order, and clear the others.  */
bp_reg bp_move_in_order (bp_contest *contest, unsigned width, bp_reg x,
                         uint64_t origin, uint64_t bits);

/* The planners that suit any target.  */
extern const bp_planner bp_general_planners[], bp_word_planners[];
extern const unsigned bp_n_general_planners, bp_n_word_planners;

#endif
