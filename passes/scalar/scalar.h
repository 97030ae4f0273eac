/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The planners for any target's words, and what they share.  */

#ifndef BITPERM_SCALAR_SCALAR_H
#define BITPERM_SCALAR_SCALAR_H

#include "core/map/bit-table.h"
#include "core/plan/builder.h"

/* steps.c */

/* OP of X and a constant, as in bp_target's apply.  A shift by 0 is X.  */
bp_reg bp_apply (bp_builder *builder, bp_op op, unsigned width, bp_reg x,
                 uint64_t operand);
bp_reg bp_combine (bp_builder *builder, bp_op op, unsigned width, bp_reg a,
                   bp_reg b);

/* The source, with zeros in place of the bits that are not read.  */
bp_reg bp_isolate (bp_builder *builder, const bp_bit_table *table);

/* Offer RESULT, which is right within the width of TABLE.  */
void bp_offer_widened (bp_builder *builder, const bp_bit_table *table,
                       bp_reg result);

/* Offer the N PARTS side by side, each of SIZE bits with zeros above.  A part
   with no bits to pick is ignored.  */
void bp_offer_parts (bp_builder *builder, const bp_map *goal,
                     const bp_reg *parts, unsigned size);

/* The cheaper of DIRECT and of any other way to meet STAGE, if that has few
   runs.  */
bp_reg bp_improve_stage (bp_builder *builder, const bp_map *stage,
                         bp_reg direct);

/* peel.c, network.c, ladder.c, product.c and sources.c */
bp_planner_function bp_plan_constant, bp_plan_inversions, bp_plan_sign_copies,
    bp_plan_byte_swap;
bp_planner_function bp_plan_index_swaps, bp_plan_benes, bp_plan_ladder,
    bp_plan_sort, bp_plan_products, bp_plan_merge_first, bp_plan_by_source;

/* Rows for a target's list of planners.  */
/* clang-format off */
#define BP_PEELING_PLANNERS \
  { "constant", bp_plan_constant }, { "inversions", bp_plan_inversions }, \
  { "sign copies", bp_plan_sign_copies }, { "byte swap", bp_plan_byte_swap }
#define BP_WHOLE_WORD_PLANNERS \
  { "index swaps", bp_plan_index_swaps, true }, { "Benes network", bp_plan_benes, true }, \
  { "ladder", bp_plan_ladder, true }, { "radix sort", bp_plan_sort, true }, \
  { "products", bp_plan_products, true }, { "merge first", bp_plan_merge_first, true }, \
  { "by source", bp_plan_by_source, true }
/* clang-format on */

#endif
