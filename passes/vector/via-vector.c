/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Planners for a word that is best permuted in the vector registers.  */

#include "scalar/scalar.h"
#include "vector/vector.h"

enum
{
  /* The moves there and back pay only for a short plan.  At half, the
     scorecard's permutations of words take 4.5% more instructions with AVX2;
     at double, they are the same.  */
  MAX_STEPS_AWAY = 8
};

typedef struct
{
  /* Its lane is the one that holds the source.  */
  bp_lane_goal v;
  bp_bit_table table;
} crossing;

static bool
begin (crossing *t, bp_builder *builder, const bp_map *goal)
{
  *t = (crossing){ { builder, goal, 128 } };
  if (!bp_builder_machine (builder)->vectors
      || !bp_scattered_table_of (&t->table, goal))
    return false;
  t->v.lane = bp_length (t->table.origin) > 32 ? 64 : 32;
  return true;
}

/* Where a row that crosses has the scalar: in the first lane or the second. */
static unsigned
offset_of (const crossing *t, bp_reg crossed)
{
  const bp_step *step = bp_defining_step (t->v.builder, crossed);
  return step->insn->take (step, 0) ? step->insn->lane : 0;
}

/* A vector with the source in every lane.  */
static bp_reg
splat (const crossing *t)
{
  bp_reg x = bp_add_crossing (&t->v, BP_FROM_SCALAR, t->table.source,
                              t->v.lane, true);
  if (x != BP_NO_REG)
    return x;
  x = bp_add_crossing (&t->v, BP_FROM_SCALAR, t->table.source, t->v.lane,
                       false);
  if (x == BP_NO_REG)
    return x;
  bp_map copies = { t->v.width };
  for (unsigned i = 0; i < t->v.width; i++)
    copies.bit[i] = bp_atom ((unsigned)x, offset_of (t, x) + i % t->v.lane);
  return bp_solve (t->v.builder, &copies);
}

static bp_reg
add (const crossing *t, const char *formula, unsigned lane, bp_reg x,
     const bp_mask *constant)
{
  return bp_add_vector (&t->v, formula, lane, x, BP_NO_REG, constant);
}

/* The bit of the source that bit AT of the result takes, or -1.  */
static int
source_bit (const crossing *t, unsigned at)
{
  return at < 64 && t->table.filled >> at & 1 ? t->table.from[at] : -1;
}

/* Put in each lane of LANE bits the part of the source that holds its bit of
   the result, counting from FIRST.  X has the source in every 128 bits.  */
static bp_reg
spread_parts (const crossing *t, bp_reg x, unsigned first, unsigned lane)
{
  bp_map parts = { t->v.width };
  for (unsigned i = 0; i < t->v.width; i++)
    {
      int from = source_bit (t, first + i / lane);
      unsigned copy = lane == 8 ? i & ~127U : i & ~63U;
      parts.bit[i]
          = from < 0 ? BP_ANY
                     : bp_atom ((unsigned)x,
                                copy + ((unsigned)from & -lane) + i % lane);
    }
  return bp_solve (t->v.builder, &parts);
}

/* Each of these makes, as a word, one bit of the result for each byte of X,
   from bit FIRST on.  */

static bp_reg
test_bytes (const crossing *t, bp_reg x, unsigned first)
{
  bp_mask bits = { { 0 } }, lifts = { { 0 } };
  for (unsigned n = 0; n < t->v.width / 8; n++)
    if (source_bit (t, first + n) >= 0)
      {
        bp_mask_add (&bits, 8 * n, 1U << source_bit (t, first + n) % 8);
        bp_mask_add (&lifts, 8 * n,
                     128 - (1U << source_bit (t, first + n) % 8));
      }
  x = spread_parts (t, x, first, 8);
  bp_reg tested = add (t, BP_TEST_LANES, 8, x, &bits);
  if (tested != BP_NO_REG)
    return tested;
  return add (t, BP_SIGNS, 8,
              add (t, BP_ADD_CONSTANT, 8,
                   add (t, BP_AND_CONSTANT, 0, x, &bits), &lifts),
              NULL);
}

static bp_reg
multiply_words (const crossing *t, bp_reg x, unsigned first)
{
  bp_reg halves[2];
  for (unsigned half = 0; half < 2; half++, first += 8)
    {
      bp_mask factors = { { 0 } };
      for (unsigned n = 0; n < 8; n++)
        if (source_bit (t, first + n) >= 0)
          bp_mask_set (&factors,
                       16 * n + 15 - (unsigned)source_bit (t, first + n) % 16);
      halves[half]
          = add (t, BP_PRODUCT, 16, spread_parts (t, x, first, 16), &factors);
      if (halves[half] == BP_NO_REG)
        return BP_NO_REG;
    }
  bp_reg packed
      = bp_add_by_lane_function (&t->v, bp_take_odds, 8, halves[0], halves[1]);
  return add (t, BP_SIGNS, 8, packed, NULL);
}

/* An index cannot ask for zero, so a mask clears the bits left unfilled.  */
static bp_reg
index_bits (const crossing *t, bp_reg x, unsigned first)
{
  bp_mask indices = { { 0 } };
  unsigned size = t->v.width / 8;
  for (unsigned n = 0; n < size; n++)
    bp_mask_add (&indices, 8 * n, (unsigned)source_bit (t, first + n) % 64);
  bp_reg word = add (t, BP_GATHERED_BITS, 8, x, &indices);
  uint64_t keep = t->table.filled >> first & bp_ones (size);
  return keep == bp_ones (size)
             ? word
             : bp_apply (t->v.builder, BP_AND,
                         bp_builder_machine (t->v.builder)->word_bits, word,
                         keep);
}

static bp_reg
index_bits_from_top (const crossing *t, bp_reg x, unsigned first)
{
  bp_mask indices = { { 0 } };
  for (unsigned n = 0; n < 16; n++)
    bp_mask_add (&indices, 8 * n,
                 source_bit (t, first + n) < 0
                     ? 128
                     : 127 - offset_of (t, x)
                           - (unsigned)source_bit (t, first + n));
  return bp_add_crossing (&t->v, BP_TO_SCALAR,
                          add (t, BP_GATHERED_FROM_TOP, 8, x, &indices), 64,
                          false);
}

static const struct
{
  bp_reg (*build) (const crossing *t, bp_reg x, unsigned first);
  /* The last instruction, which must exist.  */
  const char *formula;
  /* The widest vectors that it suits, and the narrowest that need a splat.  */
  unsigned max_width, splat_from;
} methods[] = {
  { index_bits, BP_GATHERED_BITS, 512, 128 },
  { test_bytes, BP_TEST_LANES, 512, 256 },
  { test_bytes, BP_TABLE, 256, 256 },
  { multiply_words, BP_SIGNS, 128, 128 },
  { index_bits_from_top, BP_GATHERED_FROM_TOP, 128, 256 },
};

/* { ..., x9, x30 } -> test bit 30 in byte 0 of a vector, bit 9 in byte 1 and
   so on, and collect one bit from each byte, as pmovmskb does.  */
void
bp_plan_bit_gather (bp_builder *builder, const bp_map *goal)
{
  crossing t;
  if (!begin (&t, builder, goal))
    return;
  const bp_machine *machine = bp_builder_machine (builder);
  unsigned n = 0;
  while (n < BP_COUNT (methods)
         && !bp_has_formula (machine->vectors, methods[n].formula))
    n++;
  if (n == BP_COUNT (methods))
    return;
  while (t.v.width / 8 < bp_length (t.table.filled)
         && t.v.width
                < bp_min (methods[n].max_width, machine->vectors->word_bits))
    t.v.width *= 2;

  bp_reg x = t.v.width >= methods[n].splat_from
                 ? splat (&t)
                 : bp_add_crossing (&t.v, BP_FROM_SCALAR, t.table.source,
                                    t.v.lane, false);
  bp_reg parts[4] = { BP_NO_REG, BP_NO_REG, BP_NO_REG, BP_NO_REG };
  unsigned size = t.v.width / 8;
  for (unsigned first = 0; first < 64 && x != BP_NO_REG; first += size)
    if (t.table.filled >> first & bp_ones (size))
      parts[first / size] = methods[n].build (&t, x, first);
  bp_offer_parts (builder, goal, parts, size);
}

/* From START to REG, with a shared step once for each use, and up to MOST.  */
static unsigned
count_steps (const bp_builder *builder, bp_reg reg, bp_reg start,
             unsigned most)
{
  const bp_step *step = reg == BP_NO_REG || reg == start || !most
                            ? NULL
                            : bp_defining_step (builder, reg);
  unsigned count = step != NULL;
  for (unsigned n = 0; step && n < 2; n++)
    count += count_steps (builder, step->input[n], start, most - count);
  return count;
}

/* f (x) -> to_scalar (f (to_vector (x))), by any planner for vectors.  */
void
bp_plan_via_vector (bp_builder *builder, const bp_map *goal)
{
  crossing t;
  if (!begin (&t, builder, goal))
    return;
  bp_reg x = bp_add_crossing (&t.v, BP_FROM_SCALAR, t.table.source,
                              t.table.width, false);
  if (x == BP_NO_REG)
    return;
  /* The planners for vectors look for the same in every lane.  */
  unsigned lane = bp_defining_step (builder, x)->insn->lane;
  bp_map lanes = { 128 };
  for (unsigned i = 0; i < 128; i++)
    lanes.bit[i]
        = source_bit (&t, i % lane) >= 0 ? bp_atom (
              (unsigned)x, i - i % lane + (unsigned)source_bit (&t, i % lane))
          : i % lane < goal->width ? goal->bit[i % lane]
                                   : BP_ANY;
  bp_reg permuted = bp_solve (builder, &lanes);
  if (permuted != BP_NO_REG
      && count_steps (builder, permuted, x, MAX_STEPS_AWAY + 1)
             <= MAX_STEPS_AWAY)
    bp_offer (builder,
              bp_add_crossing (&t.v, BP_TO_SCALAR, permuted, lane, false));
}
