/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The shuffle search.

   A strategy reduces a goal to simpler ones, which are solved in turn, and
   proposes the result.  With SSE2, no one instruction gives [a0 b1 a2 b3], but
   bp_try_sort_first makes two goals of it that bp_try_controls can meet:

     t = [a0 a2 b3 b1]   shufps
         [t0 t3 t1 t2]   pshufd

   Later strategies must beat that cost.  A strategy is skipped if it cannot,
   or needs more effort than the goal is given, or if work is running out.  */

#ifndef BITPERM_VECTOR_SHUFFLE_SEARCH_H
#define BITPERM_VECTOR_SHUFFLE_SEARCH_H

#include "core/plan/builder.h"
#include "vector/fixed-shuffles.h"

typedef struct bp_shuffle_search bp_shuffle_search;

typedef enum
{
  /* A register that is right as it is, or zeros.  */
  BP_EFFORT_NONE,
  /* One instruction.  */
  BP_EFFORT_SINGLE,
  /* Strategies that make sure progress, and any two instructions.  */
  BP_EFFORT_NORMAL,
  /* Any fixed shuffle before or after that.  */
  BP_EFFORT_FULL
} bp_effort;

/* REG is BP_NO_REG if there is none.  */
typedef struct
{
  bp_reg reg;
  unsigned cost;
} bp_solution;

/* One goal, while it is being solved.  */
typedef struct
{
  bp_shuffle_search *search;
  bp_builder *builder;
  const bp_machine *machine;
  const bp_repertoire *repertoire;
  const bp_byte_map *goal;
  bp_effort effort;
  /* For the running strategy's parts: one level below what it needs itself. */
  bp_effort part_effort;
  unsigned grain;
  /* The first two registers that the goal reads, and the bytes of each.  */
  unsigned n_sources;
  bp_reg source[2];
  uint64_t needs[2];
  /* The set of places in the goal that take a register's byte.  */
  uint64_t filled;
  bool has_zeros;
  /* Only a proposal that costs less than this is of use.  */
  unsigned bound;
  bp_solution best;
} bp_task;

/* The best solution to GOAL, a part of TASK on which SPENT is spent.  */
bp_solution bp_solve_part (const bp_task *task, const bp_byte_map *goal,
                           unsigned spent, bp_effort effort);
void bp_propose (bp_task *task, bp_reg reg, unsigned cost);

typedef void bp_shuffle_strategy (bp_task *task);

typedef struct
{
  bp_shuffle_strategy *run;
  bp_effort effort;
  /* The fewest instructions that it proposes.  */
  unsigned ops;
  /* It works from the goal, rather than trying every fixed shuffle, so it
     still runs past THOROUGH_WORK.  */
  bool is_sure;
} bp_strategy_row;

/* Offer what STRATEGIES, which end with an empty row, find for GOAL.  */
void bp_search_shuffle (bp_builder *builder, const bp_map *goal,
                        const bp_strategy_row *strategies);

/* single.c */
bp_shuffle_strategy bp_try_controls, bp_try_fixed_shuffles_alone,
    bp_try_fixed_shuffles_last, bp_try_packs, bp_try_fixed_shuffles_first,
    bp_try_fixed_shuffles_around;
/* split.c */
bp_shuffle_strategy bp_try_mask_last, bp_try_splits;
/* two-step.c */
bp_shuffle_strategy bp_try_blend_first, bp_try_sort_first, bp_try_gather_first,
    bp_try_align_first, bp_try_pair_first, bp_try_halves_in_turn,
    bp_try_widen_first;

#endif
