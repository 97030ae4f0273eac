/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Planners that rearrange the 64 bits of each quadword: as a matrix to be
   transposed, or as a field for each byte.  */

#include "vector/vector.h"

enum
{
  UNSET = -1
};

static bool
agree (int *slot, unsigned value)
{
  if (*slot == UNSET)
    *slot = (int)value;
  return *slot == (int)value;
}

/* The one source of GOAL if no bit leaves its quadword, else BP_NO_REG.  */
static bp_reg
sole_source (const bp_map *goal)
{
  int source = UNSET;
  for (unsigned i = 0; i < goal->width; i++)
    if (bp_is_inverted (goal->bit[i])
        || (bp_is_atom (goal->bit[i])
            && ((bp_atom_index (goal->bit[i]) ^ i) >= 64
                || !agree (&source, bp_atom_source (goal->bit[i])))))
      return BP_NO_REG;
  return source;
}

/* Byte N ^ FLIP of each quadword is byte SELECTOR[N] of the same one in X.  */
static bp_reg
shuffle (const bp_lane_goal *v, bp_reg x, const int *selector, unsigned flip)
{
  bp_map bytes = { v->width };
  for (unsigned i = 0; i < v->width; i++)
    bytes.bit[i]
        = selector[i / 8 ^ flip] == UNSET
              ? BP_ANY
              : bp_atom ((unsigned)x,
                         (i & ~63U) + 8 * (unsigned)selector[i / 8 ^ flip]
                             + i % 8);
  return x == BP_NO_REG ? x : bp_solve (v->builder, &bytes);
}

static bp_reg
transpose (const bp_lane_goal *v, bp_reg x)
{
  return bp_add_by_lane_function (v, bp_take_transposed, 1, x, BP_NO_REG);
}

/* Bit j of byte i from bit column[i] of byte row[j] -> shuffle the rows,
   transpose, shuffle the columns.  BP_COLUMNS does the last two at once.  */
void
bp_plan_transpose (bp_builder *builder, const bp_map *goal)
{
  bp_lane_goal v = { builder, goal, bp_vector_width (builder, goal) };
  bp_reg source = sole_source (goal);
  int row[BP_MAX_WIDTH / 8], column[BP_MAX_WIDTH / 8];
  for (unsigned n = 0; n < BP_COUNT (row); n++)
    row[n] = column[n] = UNSET;
  bp_mask selectors = { { 0 } };
  for (unsigned i = 0; i < goal->width; i++)
    {
      unsigned from = bp_atom_index (goal->bit[i]) % 64;
      if (!bp_is_atom (goal->bit[i]))
        continue;
      if (!agree (&row[i / 64 * 8 + i % 8], from / 8)
          || !agree (&column[i / 8], from % 8))
        return;
      bp_mask_set (&selectors, (i & ~7U) + from % 8);
    }
  if (!v.width || source == BP_NO_REG)
    return;
  if (bp_has_formula (bp_builder_machine (builder), BP_COLUMNS))
    {
      bp_reg rows = shuffle (&v, source, row, 7);
      bp_offer_masked (
          &v, bp_add_vector (&v, BP_COLUMNS, 0, rows, BP_NO_REG, &selectors));
    }
  else if (transpose (&v, source) != BP_NO_REG)
    {
      bp_reg rows = shuffle (&v, source, row, 0);
      bp_offer_masked (&v, shuffle (&v, transpose (&v, rows), column, 0));
    }
}

/* Bytes [x >> 3, x >> 17, ...] -> vpmultishiftqb (x, [3 17 ...])  */
void
bp_plan_byte_fields (bp_builder *builder, const bp_map *goal)
{
  if (!bp_has_formula (bp_builder_machine (builder), BP_BYTE_FIELDS))
    return;
  bp_mask offsets = { { 0 } };
  for (unsigned at = 0; at < goal->width; at += 8)
    {
      int offset = UNSET;
      for (unsigned i = 0; i < 8; i++)
        if (bp_is_atom (goal->bit[at + i])
            && !agree (&offset, (bp_atom_index (goal->bit[at + i]) - i) % 64))
          return;
      bp_mask_add (&offsets, at, (unsigned)offset % 64);
    }
  bp_lane_goal v = { builder, goal, bp_vector_width (builder, goal) };
  bp_offer_masked (&v,
                   bp_add_vector (&v, BP_BYTE_FIELDS, 0, sole_source (goal),
                                  BP_NO_REG, &offsets));
}
