/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The planner for a word that takes single bits from the lanes of vectors.  */

#include "vector/vector.h"

/* Whether the goal is no more than its first COUNT bits.  */
static bool
ends_within (const bp_map *goal, unsigned count)
{
  for (unsigned i = count; i < goal->width; i++)
    if (goal->bit[i] != BP_ZERO && goal->bit[i] != BP_ANY)
      return false;
  return true;
}

/* Bring each bit to the top of a lane of LANE bits, and collect those.  */
static void
try_signs (bp_lane_goal v, const char *formula)
{
  bp_step step = { .width = v.width };
  if (!ends_within (v.goal, v.width / v.lane)
      || !bp_find_formula (bp_builder_machine (v.builder), formula, v.lane,
                           step))
    return;
  bp_map signs;
  bp_map_fill (&signs, v.width, BP_ANY);
  for (unsigned n = 0; n < bp_min (v.width / v.lane, v.goal->width); n++)
    signs.bit[(n + 1) * v.lane - 1] = v.goal->bit[n];
  bp_offer (v.builder,
            bp_add_vector (&v, formula, v.lane, bp_solve (v.builder, &signs),
                           BP_NO_REG, NULL));
}

/* One instruction takes any 16 bits of one vector.  */
static void
try_indices (bp_lane_goal v)
{
  bp_reg source = BP_NO_REG;
  bp_mask indices = { { 0 } };
  for (unsigned n = 0; n < 16; n++)
    {
      bp_bit bit = n < v.goal->width ? v.goal->bit[n] : BP_ANY;
      if (bp_is_inverted (bit)
          || (bp_is_atom (bit) && source != BP_NO_REG
              && source != (bp_reg)bp_atom_source (bit)))
        return;
      source = bp_is_atom (bit) ? (bp_reg)bp_atom_source (bit) : source;
      bp_mask_add (&indices, 8 * n,
                   bp_is_atom (bit) ? 127 - bp_atom_index (bit) % 128 : 128);
    }
  if (v.width != 128 || !ends_within (v.goal, 16))
    return;
  bp_reg bits = bp_add_vector (&v, BP_GATHERED_FROM_TOP, 8, source, BP_NO_REG,
                               &indices);
  bp_offer (v.builder, bp_add_crossing (&v, BP_TO_SCALAR, bits, 64, false));
}

/* { a[127], a[95], a[63], a[31] } -> movmskps (a) */
void
bp_plan_lane_mask (bp_builder *builder, const bp_map *goal)
{
  unsigned width = bp_vector_width (builder, goal);
  if (!width)
    return;
  try_signs ((bp_lane_goal){ builder, goal, width, 8 }, BP_SIGNS);
  try_signs ((bp_lane_goal){ builder, goal, width, 32 }, BP_WIDE_SIGNS);
  try_signs ((bp_lane_goal){ builder, goal, width, 64 }, BP_WIDE_SIGNS);
  try_indices ((bp_lane_goal){ builder, goal, width, 8 });
}
