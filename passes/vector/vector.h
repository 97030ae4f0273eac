/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The planners for any target's vectors, and what they need of its table.

   Examples in this folder list lanes from the lowest: [a1 b0 0 .] is lane 1 of
   a, lane 0 of b, zero, and a lane that nobody reads.  A segment is 128 bits,
   and a cell is an aligned group of bytes that moves whole.  */

#ifndef BITPERM_VECTOR_VECTOR_H
#define BITPERM_VECTOR_VECTOR_H

#include "core/plan/builder.h"

bp_planner_function bp_plan_shuffle, bp_plan_lane_shifts, bp_plan_wide_shifts,
    bp_plan_lane_counts, bp_plan_byte_function, bp_plan_signed_bytes,
    bp_plan_reversal, bp_plan_predicate_shift, bp_plan_transpose,
    bp_plan_byte_fields;
/* For a goal that is a word, from sources that are vectors.  */
bp_planner_function bp_plan_lane_mask;
/* Rows for a target's list.  A planner whose instructions the target lacks
   offers nothing.  */
/* clang-format off */
#define BP_VECTOR_PLANNERS \
  { "shuffles", bp_plan_shuffle }, { "lane shifts", bp_plan_lane_shifts }, \
  { "lane counts", bp_plan_lane_counts }, { "wide shifts", bp_plan_wide_shifts }, \
  { "byte function", bp_plan_byte_function }, { "signed bytes", bp_plan_signed_bytes }, \
  { "reversal", bp_plan_reversal }, { "lane mask", bp_plan_lane_mask, .leaves_vectors = true }, \
  { "transpose", bp_plan_transpose }, { "byte fields", bp_plan_byte_fields }, \
  { "predicate shift", bp_plan_predicate_shift }
/* clang-format on */
/* These two plan for words, by way of vectors.  */
bp_planner_function bp_plan_bit_gather, bp_plan_via_vector;

/* A goal that is being planned in vectors of WIDTH bits, and lanes of LANE. */
typedef struct
{
  bp_builder *builder;
  const bp_map *goal;
  unsigned width, lane;
} bp_lane_goal;

/* The formulas by which planners find their instructions in a table.  */
#define BP_ZEROS "0"
#define BP_AND_CONSTANT "(and a c)"
#define BP_OR "(ior a b)"
#define BP_BLEND "(ior (and b c) (and a (not c)))"
#define BP_SHIFT_LEFT "(shl a i)"
#define BP_SHIFT_RIGHT "(shr a i)"
#define BP_ROTATE "(rol a i)"
#define BP_SHIFT_EACH_LEFT "(shl a c)"
#define BP_SHIFT_EACH_RIGHT "(shr a c)"
#define BP_ROTATE_EACH "(rol a c)"
#define BP_FUNNEL_EACH "(ior (shl a c) (shr (shr b 1) (minus (minus w 1) c)))"
#define BP_PRODUCT "(mult a c)"
#define BP_HIGH_PRODUCT "(multhigh a c)"
#define BP_DOUBLE "(plus a a)"
#define BP_FUNNEL "(ior (shl a i) (shr b (minus w i)))"
#define BP_ROTATE_AND_INSERT "(ior (and (rol b i) j) (and a (not j)))"
#define BP_ROTATE_AND_MASK "(and (rol a i) j)"
/* It is always the last step, and is left to GCC, which may fold it away.  */
#define BP_SPREAD_PREDICATE "(spread a)"
/* Memory, which held b, gets the bytes of a where c is negative.  */
#define BP_MASKED_STORE "(ior (and a (sar c 7)) (and b (not (sar c 7))))"
#define BP_ADD_CONSTANT "(plus a c)"
#define BP_SIGNS "(occupied (and a 128))"
#define BP_WIDE_SIGNS "(occupied (shr a (minus w 1)))"
#define BP_TEST_LANES "(occupied (and a c))"
#define BP_GATHERED_BITS "(bits a c)"
#define BP_GATHERED_FROM_TOP "(fromtop a c)"
#define BP_BYTE_FIELDS "(fields a c)"
#define BP_COLUMNS "(affine c a)"
#define BP_MATRIX "(affine a c)"
#define BP_TABLE "(lookup c a)"
#define BP_TABLE_IN_REGISTER "(lookup a b)"
#define BP_REVERSED_TABLE_IN_REGISTER "(lookup a (and (not b) 15))"
/* Each lane is the sum of the products of its halves.  */
#define BP_BYTE_PAIR_SUMS                                                     \
  "(plus (mult (and a 255) (and c 255)) (mult (shr a 8) (shr c 8)))"
#define BP_WORD_PAIR_SUMS                                                     \
  "(plus (mult (sar (shl a 16) 16) (sar (shl c 16) 16)) (mult (sar a 16) "    \
  "(sar c 16)))"
/* It counts from the top of the table, and ignores the rest of the index.  */
#define BP_REVERSED_TABLE "(lookup c (and (not a) 15))"

/* The cheapest row for STEP that has FORMULA, at LANE bits unless that is
   0.  */
const bp_insn *bp_find_formula (const bp_machine *machine, const char *formula,
                                unsigned lane, bp_step step);
/* The same for the row whose meaning is TAKE.  */
const bp_insn *bp_find_lane_function (const bp_machine *machine,
                                      bp_lane_function *take, unsigned lane,
                                      bp_step step);

/* Add STEP with the row for FORMULA.  An input of BP_NO_REG is passed on, if
   the formula reads it.  */
bp_reg bp_add_by_formula (bp_builder *builder, const char *formula,
                          unsigned lane, bp_step step);
/* The same for the step with the inputs A and B and, as c, CONSTANT.  */
bp_reg bp_add_vector (const bp_lane_goal *v, const char *formula,
                      unsigned lane, bp_reg a, bp_reg b,
                      const bp_mask *constant);
bool bp_has_formula (const bp_machine *machine, const char *formula);

/* The same for a row whose meaning is TAKE.  */
bp_reg bp_add_by_lane_function (const bp_lane_goal *v, bp_lane_function *take,
                                unsigned lane, bp_reg a, bp_reg b);
/* Move X between the register files, in the DIRECTION, as a lane of
   LANE bits or more.  With SPLATS it fills the vector.  */
bp_reg bp_add_crossing (const bp_lane_goal *v, unsigned direction, bp_reg x,
                        unsigned lane, bool splats);
/* Offer X, after clearing the bits that the goal wants zero.  */
void bp_offer_masked (const bp_lane_goal *v, bp_reg x);

/* The width at which GOAL has to be computed, or 0 if it reads a scalar.  */
unsigned bp_vector_width (const bp_builder *builder, const bp_map *goal);

/* If BUILTIN is an instruction of the table, fill in STEP's row and width.
   WIDTH is that of its result.  */
bool bp_find_builtin (const bp_target *target, const char *builtin,
                      unsigned width, bp_step *step);

/* Whether LIST, separated by spaces, has NAME.  A star ends a stem.  */
bool bp_list_has (const char *list, const char *name);
/* The same for a LIST, which may be null, that leaves out TARGET's prefix.  */
bool bp_lists_builtin (const bp_target *target, const char *list,
                       const char *builtin);

/* Meanings that several targets' rows have.  */
bp_lane_function bp_take_low_halves, bp_take_high_halves, bp_take_evens,
    bp_take_odds, bp_take_first, bp_take_transposed;
/* A load has its one lane as a, and leaves zeros above it or repeats it.  A
   store puts lane i of a in memory, which held b; unless it has a test for i,
   that is lane 0.  A splat repeats a word, and a join sets two halves side by
   side.  */
bp_lane_function bp_take_loaded, bp_take_repeated, bp_take_stored,
    bp_take_splatted, bp_take_joined;

#endif
