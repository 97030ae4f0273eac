/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A problem is what planners solve: maps to compute from some registers.  */

#ifndef BITPERM_PLAN_PROBLEM_H
#define BITPERM_PLAN_PROBLEM_H

#include "core/plan/time.h"

enum
{
  BP_MAX_SOURCES = 16,
  BP_MAX_GOALS = 4,
  BP_BRIEF_OPS = 2,
  /* In place of a hard register's number.  */
  BP_NO_HARD_REG = -1
};

typedef enum
{
  BP_IN_REGISTER,
  /* In memory, to be loaded once.  */
  BP_IN_MEMORY,
  /* In an argument's stack slot, which is read afresh at each use.  */
  BP_IN_ARGUMENT_SLOT
} bp_storage;

typedef struct
{
  unsigned width;
  uint64_t known_zeros;
  bp_storage storage;
  /* The hard register in which it arrives.  */
  int hard_reg;
  /* Nothing needs it afterwards, so it can be overwritten.  */
  bool dies;
  /* The goals before this one are due before it exists.  */
  unsigned first_goal;
  /* A loop has it long before the turn that reads it, so nothing waits for a
     path from it.  */
  bool is_ahead;
} bp_source;

typedef struct
{
  const bp_machine *machine;
  /* A loop waits for a result, to start its next turn.  */
  bool is_carried;
  /* That is so, or else the shortest plan was too slow.  */
  bool favours_latency;
  /* If not null, a plan that loses to this is the last resort.  */
  const bp_cost *to_beat;
  /* No shuffle of more than BP_BRIEF_OPS is searched for.  */
  bool is_brief;
  /* No source has a first goal but 0.  */
  bool allows_any_order;
  unsigned n_sources;
  bp_source source[BP_MAX_SOURCES];
  /* For each, its lowest bit, as an atom of the maps that the goals came
     from.  */
  bp_bit origin[BP_MAX_SOURCES];
  /* In order of execution.  Their atoms number the sources above.  */
  unsigned n_goals;
  bp_map goal[BP_MAX_GOALS];
  /* The hard register to which each result goes.  */
  int hard_reg[BP_MAX_GOALS];
} bp_problem;

/* Add the WIDTH bits of BITS as a goal, and a source for each new word that
   they read.  The caller describes those.  Fails if either are too many.  */
bool bp_problem_add_goal (bp_problem *problem, const bp_bit *bits,
                          unsigned width);

/* Whether REG is a source that does not yet exist when GOAL is due.  */
static inline bool
bp_is_late (const bp_problem *problem, bp_reg reg, unsigned goal)
{
  return (unsigned)reg < problem->n_sources
         && problem->source[reg].first_goal > goal;
}

#endif
