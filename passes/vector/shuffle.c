/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The planner for shuffles: which strategies its search tries.  */

#include "vector/shuffle-search.h"

/* In order of effort.  */
static const bp_strategy_row strategies[] = {
  { bp_try_fixed_shuffles_alone, BP_EFFORT_SINGLE, 1, true },
  { bp_try_controls, BP_EFFORT_SINGLE, 1, true },
  { bp_try_halves_in_turn, BP_EFFORT_NORMAL, 2, true },
  { bp_try_fixed_shuffles_last, BP_EFFORT_NORMAL, 2, false },
  { bp_try_fixed_shuffles_first, BP_EFFORT_NORMAL, 2, false },
  { bp_try_blend_first, BP_EFFORT_NORMAL, 2, true },
  { bp_try_gather_first, BP_EFFORT_NORMAL, 2, true },
  { bp_try_sort_first, BP_EFFORT_NORMAL, 2, true },
  { bp_try_pair_first, BP_EFFORT_NORMAL, 3, true },
  { bp_try_widen_first, BP_EFFORT_NORMAL, 3, true },
  { bp_try_packs, BP_EFFORT_NORMAL, 3, true },
  { bp_try_mask_last, BP_EFFORT_NORMAL, 2, true },
  { bp_try_align_first, BP_EFFORT_NORMAL, 2, true },
  { bp_try_splits, BP_EFFORT_NORMAL, 2, true },
  { bp_try_fixed_shuffles_around, BP_EFFORT_FULL, 3, false },
  { NULL },
};

/* [a0 b1 a2 b3] -> one blend, or else what the strategies find.  */
void
bp_plan_shuffle (bp_builder *builder, const bp_map *goal)
{
  bp_search_shuffle (builder, goal, strategies);
}
