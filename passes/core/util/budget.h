/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The compile time that may yet be spent on the current function.

   Each search has its own bound, but a function may ask for any number of
   them.  So all work is counted here, and once the budget is gone no new trace
   or search begins.  The clock is never read: the same input has to give the
   same output.  */

#ifndef BITPERM_UTIL_BUDGET_H
#define BITPERM_UTIL_BUDGET_H

#include <stdbool.h>
#include <stdint.h>

/* In nanoseconds; see "Compile time" in docs/internals.md.  */
typedef enum
{
  /* One item of a list, or one byte of memory.  */
  BP_WORK_VISIT = 50,
  BP_WORK_STATEMENT = 200,
  /* Of one statement, on one side of a deferred choice.  */
  BP_WORK_PRICE = 1000,
  /* For each word of its result.  */
  BP_WORK_EVALUATION = 110,
  BP_WORK_STEP = 240,
  BP_WORK_SCHEDULED_STEP = 500,
  /* For each piece that is left to place.  */
  BP_WORK_BEAM_MOVE = 8,
  /* For each 16 bytes of it.  */
  BP_WORK_SHUFFLE_GOAL = 115,
  /* For each word of it.  */
  BP_WORK_TILE_GOAL = 1800,
  BP_WORK_NODE = 110,
  /* What GCC's later passes take for each that we add.  */
  BP_WORK_NEW_STATEMENT = 100000,
  BP_WORK_NEW_BLOCK = 100000
} bp_work;

/* In nanoseconds.  It has no limit until one is set.  */
extern int64_t bp_budget;

static inline void
bp_spend (bp_work kind, uint64_t count)
{
  bp_budget -= (int64_t)(kind * count);
}

static inline bool
bp_has_budget (void)
{
  return bp_budget > 0;
}

#endif
