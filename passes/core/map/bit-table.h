/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A bit table is a view of a goal that takes its bits from all over one word:
   bit N of the result is bit FROM[N] of the source.  */

#ifndef BITPERM_MAP_BIT_TABLE_H
#define BITPERM_MAP_BIT_TABLE_H

#include "core/map/map.h"

/* The planners for whole words skip a goal with fewer runs of bits than this,
   which saves compile time and may miss a plan.  At 2, the scorecard's x86-64
   words take no fewer instructions; at 10, 4% more.  */
enum
{
  BP_SCATTERED_RUNS = 5
};

typedef struct
{
  int source;
  /* 32 or 64.  A wider goal wants nothing above, or with EXTENDS, zeros.  */
  unsigned width;
  bool extends;
  /* The bits of the result that come from the source, and the zeros.  */
  uint64_t filled, zeros;
  /* The bits of the source that are read, and whether any is read twice.  */
  uint64_t origin;
  bool repeats;
  /* How many different distances the bits move.  */
  unsigned distances;
  unsigned char from[64];
} bp_bit_table;

/* 32 if GOAL reads and cares about only low words, else 64.  With
   MAY_EXTEND, zeros above the low word are allowed too.  */
unsigned bp_goal_width (const bp_map *goal, bool may_extend);
/* The number of runs in which GOAL takes its atoms.  */
unsigned bp_count_runs (const bp_map *goal);

/* Fails unless GOAL has only zeros and scattered, plain bits of one source,
   which move by three distances or more.  */
bool bp_scattered_table_of (bp_bit_table *table, const bp_map *goal);

/* The same, however few its runs.  */
bool bp_bit_table_of (bp_bit_table *table, const bp_map *goal);

#endif
