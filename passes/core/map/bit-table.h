/* Picks are a view of a goal that takes its bits from all over one word.  The
   planners that treat such a goal as a whole start from them.  */

#ifndef BITPERM_MAP_BIT_TABLE_H
#define BITPERM_MAP_BIT_TABLE_H

#include "core/map/map.h"
#include "core/map/word.h"

/* With fewer runs of bits than this, a goal is a matter of fields.  */
enum
{
  BP_SCATTERED_RUNS = 5
};

typedef struct
{
  int source;
  /* 32 or 64.  If the goal is wider, it wants zeros there or nothing.  */
  unsigned width;
  bool extends;
  /* The bits of the result that are picked, and those that are zero.  */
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

/* Fails unless GOAL has only zeros and scattered, plain bits of one source. */
bool bp_scattered_table_of (bp_bit_table *table, const bp_map *goal);

/* The same, however few its runs.  */
bool bp_bit_table_of (bp_bit_table *table, const bp_map *goal);

#endif
