/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A plan is a straight line of steps that solves a problem.  */

#ifndef BITPERM_PLAN_PLAN_H
#define BITPERM_PLAN_PLAN_H

#include "core/plan/cost.h"

#include <stdio.h>

enum
{
  BP_MAX_STEPS = 448
};

/* The problem's sources are the first registers, and step N sets the Nth
   register after them.  */
typedef struct
{
  unsigned n_steps;
  bp_step step[BP_MAX_STEPS];
  /* For each step, the dead register whose place it takes, or BP_NO_REG.  */
  bp_reg reuses[BP_MAX_STEPS];
  /* Whether each is a constant that is made before the loop.  */
  bool is_hoisted[BP_MAX_STEPS];
  bp_reg result[BP_MAX_GOALS];
  /* The number of steps that run before each goal is delivered.  */
  unsigned steps_before[BP_MAX_GOALS];
  bp_cost cost;
  /* Where the steps of a finished plan have their constants.  */
  bp_mask constant[BP_MAX_STEPS];
} bp_plan;

/* Arrange as PLAN those steps of POOL that the RESULTS need, one for each goal
   or BP_NO_REG to skip it, and price them.  POOL is indexed by register.
   BACKWARDS computes the last goal first.  Fails if the steps are too many. */
bool bp_plan_schedule (bp_plan *plan, const bp_problem *problem,
                       const bp_step *pool, const bp_reg *results,
                       bool backwards);

/* About how many vector registers a PLAN for the words of MACHINE leaves data
   in.  It is 0 exactly if there are none, or if MACHINE is for vectors.  */
unsigned bp_count_clears (const bp_plan *plan, const bp_machine *machine);

/* The checker: whether PLAN meets every goal, using only instructions that the
   machine has, when the sources hold the maps SOURCES, or else anything.  */
bool bp_plan_meets (const bp_plan *plan, const bp_problem *problem,
                    const bp_map *sources);

/* By which plans for PROBLEM are ranked; lower is better.  */
unsigned bp_plan_score (const bp_plan *plan, const bp_problem *problem);

#endif
