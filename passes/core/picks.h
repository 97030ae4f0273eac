/* Picks are a view of a goal that takes its bits from all over one word.  The
   planners that treat such a goal as a whole start from them.  */

#ifndef BITPERM_PICKS_H
#define BITPERM_PICKS_H

#include "core/contest.h"
#include "core/word.h"

/* With fewer runs of bits than this, a goal is a matter of fields.  */
enum
{
  BP_SCATTERED_RUNS = 5
};

typedef struct
{
  bp_reg source;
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
} bp_picks;

/* The number of runs in which GOAL takes its atoms.  */
unsigned bp_count_runs (const bp_map *goal);

/* Fails unless GOAL has only zeros and scattered, plain bits of one source. */
bool bp_picks_of (bp_picks *picks, const bp_map *goal);

/* The same, however few its runs.  */
bool bp_any_picks_of (bp_picks *picks, const bp_map *goal);

/* The source, with zeros in place of the bits that are not read.  */
bp_reg bp_isolate (bp_contest *contest, const bp_picks *picks);

/* Offer RESULT, which is right within the width of PICKS.  */
void bp_offer_picked (bp_contest *contest, const bp_picks *picks,
                      bp_reg result);

/* Offer the N PARTS side by side, each of SIZE bits with zeros above.  A part
   with no bits to pick is ignored.  */
void bp_offer_parts (bp_contest *contest, const bp_map *goal,
                     const bp_reg *parts, unsigned size);

/* The cheaper of DIRECT and of any other way to meet STAGE, if that has few
   runs.  */
bp_reg bp_improve_stage (bp_contest *contest, const bp_map *stage,
                         bp_reg direct);

void bp_plan_index_swaps (bp_contest *contest, const bp_map *goal);
void bp_plan_benes (bp_contest *contest, const bp_map *goal);
void bp_plan_ladder (bp_contest *contest, const bp_map *goal);
void bp_plan_sort (bp_contest *contest, const bp_map *goal);
void bp_plan_products (bp_contest *contest, const bp_map *goal);
/* For several sources: all in one word first, or each by itself.  */
void bp_plan_merge_first (bp_contest *contest, const bp_map *goal);
void bp_plan_by_source (bp_contest *contest, const bp_map *goal);

#endif
