/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What builder.c and select.c share, and planners may not see.  */

#ifndef BITPERM_PLAN_BUILDER_STATE_H
#define BITPERM_PLAN_BUILDER_STATE_H

#include "core/plan/builder.h"

enum
{
  POOL_SIZE = 8192,
  POOL_BUCKETS = 256,
  /* Offers kept for each goal, since the best one alone need not be the best
     beside the other goals.  */
  SHORTLIST = 4
};

/* The offers for one goal, best first.  */
typedef struct
{
  unsigned count;
  bp_reg reg[SHORTLIST];
  unsigned score[SHORTLIST];
  const char *planner;
} round;

struct bp_builder
{
  const bp_problem *problem;
  /* The problem's, or its vectors while a goal is theirs.  */
  const bp_machine *machine;
  FILE *dump;
  unsigned goal, depth;
  round *round;
  /* The sources that later goals read.  */
  uint32_t read_later;
  /* For the constants of steps.  */
  bp_arena arena;
  bp_reg n_regs;
  bp_reg bucket[POOL_BUCKETS];
  bp_reg next_in_bucket[POOL_SIZE];
  bp_step pool[POOL_SIZE];
  uint64_t known_zeros[POOL_SIZE];
  /* See bp_ready_at; 0 until it is asked for.  */
  unsigned short ready[POOL_SIZE];
};

#endif
