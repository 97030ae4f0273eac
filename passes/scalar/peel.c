/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Planners that suit any target.  Each peels one operation off its goal and
   leaves the rest to the builder.  */

#include "scalar/layout.h"
#include "scalar/scalar.h"

/* Copy GOAL to the width at which registers will hold it.  */
static unsigned
widen (const bp_builder *builder, bp_map *copy, const bp_map *goal)
{
  *copy = *goal;
  bp_map_slice (
      copy, 0, bp_usable_width (builder, bp_goal_width (goal, false)), BP_ANY);
  return copy->width;
}

/* Whether any bit of GOAL is one or an inverted atom.  */
static bool
has_inversions (const bp_map *goal)
{
  for (unsigned i = 0; i < goal->width; i++)
    if (bp_is_inverted (goal->bit[i]))
      return true;
  return false;
}

/* { 1, 0, 1 } -> 5  */
void
bp_plan_constant (bp_builder *builder, const bp_map *goal)
{
  if (!bp_count_runs (goal))
    bp_offer (builder,
              bp_apply (builder, BP_CONSTANT, bp_goal_width (goal, false),
                        BP_NO_REG, bp_map_find_word (goal, BP_ONE)));
}

/* { 1, x0 } -> { any, x0 } | 2, and { ~x1, x0 } -> { x1, x0 } ^ 2  */
void
bp_plan_inversions (bp_builder *builder, const bp_map *goal)
{
  if (!has_inversions (goal) || !bp_count_runs (goal))
    return;
  bp_map plain;
  unsigned width = widen (builder, &plain, goal);
  uint64_t ones = bp_map_find_word (&plain, BP_ONE), flips = 0;
  for (unsigned i = 0; i < width; i++)
    if (bp_is_inverted (plain.bit[i]))
      {
        plain.bit[i] = bp_not (plain.bit[i]);
        flips |= UINT64_C (1) << i;
      }

  uint64_t free_bits = bp_map_find_word (&plain, BP_ANY);
  if (flips == ones)
    {
      bp_mask overwritten = bp_mask_of (ones);
      bp_map_put (&plain, &overwritten, BP_ANY);
    }
  bp_op op = flips == ones ? BP_IOR : BP_XOR;
  bp_reg rest = bp_solve (builder, &plain);
  bp_offer (builder, bp_apply (builder, op, width, rest, flips));
  if (free_bits)
    bp_offer (builder, bp_apply (builder, op, width, rest, flips | free_bits));
}

/* Sign copies fill GOAL above SIGN: compute what is below, then extend it.  */
static void
extend_last (bp_builder *builder, const bp_map *goal, unsigned sign)
{
  unsigned width = goal->width, count = width - 1 - sign;
  bp_map rest = *goal;
  if (sign == 7 || sign == 15 || sign == 31)
    {
      rest.width = sign + 1;
      bp_offer (builder, bp_apply (builder, BP_SEXT, width,
                                   bp_solve (builder, &rest), sign + 1));
    }
  rest.width = width;
  for (unsigned i = 0; i < width; i++)
    rest.bit[i] = i < count ? BP_ANY : goal->bit[i - count];
  bp_offer (builder, bp_apply (builder, BP_SAR, width,
                               bp_solve (builder, &rest), count));
}

/* Make a source in which the field that ends at SIGN is in place and
   extended, and take from it every bit that it has right.  */
static void
extend_first (bp_builder *builder, const bp_map *goal, unsigned sign)
{
  unsigned width = goal->width, source = bp_atom_source (goal->bit[sign]);
  unsigned top = bp_atom_index (goal->bit[sign]);
  bp_reg extended = (bp_reg)source;
  if (top + 1 < width)
    extended = bp_apply (builder, BP_SHL, width, extended, width - 1 - top);
  extended = bp_apply (builder, BP_SAR, width, extended, width - 1 - sign);
  if (extended == BP_NO_REG)
    return;
  bp_map rest = *goal;
  for (unsigned i = sign > top ? sign - top : 0; i < width; i++)
    if (goal->bit[i] == bp_atom (source, i < sign ? top + i - sign : top))
      rest.bit[i] = bp_atom ((unsigned)extended, i);
  bp_offer (builder, bp_solve (builder, &rest));
}

/* { x7, ..., x7, x[7:4] } -> (int32_t) (x << 24) >> 28  */
void
bp_plan_sign_copies (bp_builder *builder, const bp_map *goal)
{
  if (bp_map_first_sign_bit (goal) == goal->width || has_inversions (goal))
    return;
  bp_map wide;
  unsigned width = widen (builder, &wide, goal),
           sign = bp_map_first_sign_bit (&wide), end = sign;
  while (end < width
         && (wide.bit[end] == wide.bit[sign] || wide.bit[end] == BP_ANY))
    end++;
  if (end == width)
    extend_last (builder, &wide, sign);
  else
    extend_first (builder, &wide, sign);
}

/* The number of pieces in GOAL, or 0 if it is no layout.  */
static unsigned
count_pieces (const bp_map *goal)
{
  bp_layout layout;
  return bp_layout_of (&layout, goal, goal->width) ? layout.n_pieces : 0;
}

/* Take what GOAL reads of SOURCE from its byte swap at WIDTH bits.  */
static void
swap_first (bp_builder *builder, const bp_map *goal, unsigned pieces,
            bp_reg source, unsigned width)
{
  bp_reg swapped = bp_apply (builder, BP_BSWAP, width, source, 0);
  if (swapped == BP_NO_REG)
    return;
  bp_map rest = *goal;
  for (unsigned i = 0; i < goal->width; i++)
    if (bp_is_atom (goal->bit[i])
        && bp_atom_source (goal->bit[i]) == (unsigned)source
        && bp_atom_index (goal->bit[i]) < width)
      rest.bit[i] = bp_atom ((unsigned)swapped,
                             bp_atom_index (goal->bit[i]) ^ (width - 8));
  if (count_pieces (&rest) < pieces)
    bp_offer (builder, bp_solve (builder, &rest));
}

/* f (x) -> bswap (g (x)) or g (bswap (x)), if g has fewer pieces than f.  */
void
bp_plan_byte_swap (bp_builder *builder, const bp_map *goal)
{
  bp_map wide;
  unsigned width = widen (builder, &wide, goal), pieces = count_pieces (&wide);
  if (pieces < 2 || bp_builder_depth (builder) > 1)
    return;
  bp_map swapped = wide;
  bp_map_swap_bytes (&swapped);
  if (count_pieces (&swapped) < pieces)
    bp_offer (builder, bp_apply (builder, BP_BSWAP, width,
                                 bp_solve (builder, &swapped), 0));
  for (bp_reg source = 0;
       source < (bp_reg)bp_builder_problem (builder)->n_sources; source++)
    {
      bool is_narrow = bp_reg_facts (builder, source).width <= 32;
      swap_first (builder, &wide, pieces, source, is_narrow ? 32 : width);
    }
}
