/* Planners that rearrange the 64 bits of each quadword: as a matrix to be
   transposed, or as a field for each byte.  */

#include "core/map/word.h"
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

static bp_reg
add (bp_builder *builder, const char *formula, unsigned width, bp_reg x,
     const bp_mask *constant)
{
  bp_step step
      = { .width = width, .input = { x, BP_NO_REG }, .constant = constant };
  return bp_add_by_formula (builder, formula, 0, step);
}

/* Offer X, after clearing the bits that GOAL wants zero.  */
static void
offer_masked (bp_builder *builder, const bp_map *goal, unsigned width,
              bp_reg x)
{
  bp_mask keep = bp_map_find (goal, BP_ZERO);
  bool has_zeros = bp_mask_count (&keep);
  mpn_com (keep.limb, keep.limb, BP_MASK_LIMBS);
  bp_offer (builder,
            has_zeros ? add (builder, BP_AND_CONSTANT, width, x, &keep) : x);
}

/* Byte N ^ FLIP of each quadword is byte SELECTOR[N] of the same one in X.  */
static bp_reg
shuffle (bp_builder *builder, unsigned width, bp_reg x, const int *selector,
         unsigned flip)
{
  bp_map bytes = { width };
  for (unsigned i = 0; i < width; i++)
    bytes.bit[i]
        = selector[i / 8 ^ flip] == UNSET
              ? BP_ANY
              : bp_atom ((unsigned)x,
                         (i & ~63U) + 8 * (unsigned)selector[i / 8 ^ flip]
                             + i % 8);
  return x == BP_NO_REG ? x : bp_solve (builder, &bytes);
}

/* Bit j of byte i from bit column[i] of byte row[j] -> shuffle the rows,
   transpose, shuffle the columns.  BP_COLUMNS does the last two at once.  */
void
bp_plan_transpose (bp_builder *builder, const bp_map *goal)
{
  unsigned width = bp_vector_width (builder, goal);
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
  if (!width || source == BP_NO_REG)
    return;
  if (bp_has_formula (bp_builder_machine (builder), BP_COLUMNS))
    {
      offer_masked (builder, goal, width,
                    add (builder, BP_COLUMNS, width,
                         shuffle (builder, width, source, row, 7),
                         &selectors));
      return;
    }
  bp_step step = { .width = width, .input = { source, BP_NO_REG } };
  if (bp_add_by_lane_function (builder, bp_take_transposed, 1, step)
          == BP_NO_REG
      || (step.input[0] = shuffle (builder, width, source, row, 0))
             == BP_NO_REG)
    return;
  offer_masked (
      builder, goal, width,
      shuffle (builder, width,
               bp_add_by_lane_function (builder, bp_take_transposed, 1, step),
               column, 0));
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
  unsigned width = bp_vector_width (builder, goal);
  offer_masked (
      builder, goal, width,
      add (builder, BP_BYTE_FIELDS, width, sole_source (goal), &offsets));
}
