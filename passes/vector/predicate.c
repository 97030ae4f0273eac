/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Shuffles of a comparison's result, where that is one bit for each lane.  */

#include "scalar/layout.h"
#include "vector/vector.h"

/* The bit that fills each lane of GOAL, if there is one.  */
static bool
predicate_of (bp_map *predicate, const bp_map *goal, unsigned lane)
{
  predicate->width = goal->width / lane;
  for (unsigned i = 0; i < goal->width; i++)
    if (i % lane == 0)
      predicate->bit[i / lane] = goal->bit[i];
    else if (goal->bit[i] != goal->bit[i - 1])
      return false;
  return true;
}

/* [0 k0 k1 k2], each lane filled with a bit of k -> spread (k << 1)  */
void
bp_plan_predicate_shift (bp_builder *builder, const bp_map *goal)
{
  const bp_problem *problem = bp_builder_problem (builder);
  unsigned count = problem->n_sources == 1 ? problem->source[0].width : 0;
  bp_map predicate;
  bp_layout layout;
  if (!count || count > goal->width / 8
      || !predicate_of (&predicate, goal, goal->width / count)
      || !bp_layout_of (&layout, &predicate, count) || layout.n_pieces != 1)
    return;

  unsigned rotation = layout.piece[0].rotation;
  bool left = layout.zeros == bp_ones (rotation);
  if (!left && layout.filled != bp_ones (rotation))
    return;
  bp_step shift = { .width = count,
                    .input = { 0, BP_NO_REG },
                    .i = left ? rotation : count - rotation };
  bp_reg shifted = bp_add_by_formula (
      builder, left ? BP_SHIFT_LEFT : BP_SHIFT_RIGHT, count, shift);
  bp_lane_goal v = { builder, goal, goal->width, goal->width / count };
  bp_offer (builder, bp_add_vector (&v, BP_SPREAD_PREDICATE, v.lane, shifted,
                                    BP_NO_REG, NULL));
}
