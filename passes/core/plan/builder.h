/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The step builder.

   Planners add steps to one pool, where equal steps are shared, and offer the
   register that meets their goal.  A planner may set a simpler goal with
   bp_solve, and the atoms of such a goal may name any register in the pool.

   BP_NO_REG propagates: a step with a missing input, or one that the machine
   lacks, is BP_NO_REG too, and offering that does nothing.  */

#ifndef BITPERM_PLAN_BUILDER_H
#define BITPERM_PLAN_BUILDER_H

#include "core/plan/plan.h"

/* Find the cheapest PLAN for PROBLEM, and check it.  One that the checker
   refuses is a broken assumption.  DUMP may be null.  */
bool bp_find_plan (const bp_problem *problem, bp_plan *plan, FILE *dump);

/* For a caller that adds the steps itself: empty the one pool, and later
   arrange the steps that RESULTS need as PLAN.  That is unchecked.  */
bp_builder *bp_open_builder (const bp_problem *problem, FILE *dump);
bool bp_builder_schedule (const bp_builder *builder, const bp_reg *results,
                          bp_plan *plan);

const bp_problem *bp_builder_problem (const bp_builder *builder);
const bp_machine *bp_builder_machine (const bp_builder *builder);
/* The number of bp_solve calls that enclose the running planner.  */
unsigned bp_builder_depth (const bp_builder *builder);
/* The bits of a step of WIDTH that can hold anything.  The portable machine
   may be narrower than any that planners ask for.  */
unsigned bp_usable_width (const bp_builder *builder, unsigned width);
/* What a planner can assume about REG.  */
bp_source bp_reg_facts (const bp_builder *builder, bp_reg reg);
uint64_t bp_known_zeros (const bp_builder *builder, bp_reg reg);
/* Let planners assume that the bits ZEROS of the step REG are zero.  */
void bp_claim_zeros (bp_builder *builder, bp_reg reg, uint64_t zeros);

/* Roughly when REG is ready, to compare with others.  */
unsigned bp_ready_at (bp_builder *builder, bp_reg reg);
/* The step that sets REG, or null for a source.  */
const bp_step *bp_defining_step (const bp_builder *builder, bp_reg reg);

bp_reg bp_add_step (bp_builder *builder, const bp_step *given);
bp_reg bp_add_constant (bp_builder *builder, const bp_insn *insn,
                        unsigned width, uint64_t value);
bp_reg bp_add_unary (bp_builder *builder, const bp_insn *insn, unsigned width,
                     bp_reg a, uint64_t i, uint64_t j);
bp_reg bp_add_binary (bp_builder *builder, const bp_insn *insn, unsigned width,
                      bp_reg a, bp_reg b, uint64_t i, uint64_t j);
/* REG's 32-bit step in its zero-extending form.  */
bp_reg bp_add_extended (bp_builder *builder, bp_reg reg);

/* The same value as REG, with the ORs that make it regrouped for latency.  */
bp_reg bp_balance (bp_builder *builder, bp_reg reg);

/* Returns how many operations it takes, with any copies; 0 if it is not
   new.  */
unsigned bp_offer (bp_builder *builder, bp_reg result);
bp_reg bp_cheaper (bp_builder *builder, bp_reg a, bp_reg b);

/* The cheapest way that any planner knows to meet GOAL.  One wider than a word
   goes to the machine's vectors.  */
bp_reg bp_solve (bp_builder *builder, const bp_map *goal);

#endif
