/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Planners for shifts, rotates and funnel shifts whose constant count differs
   from lane to lane.  */

#include "vector/vector.h"

enum
{
  /* Each costs up to a shift, a mask and an OR.  At half or double, the AVX2
     kernels and the scorecard's SSE2 and AVX2 rotates of lanes are the
     same.  */
  MAX_TERMS = 4,
  MAX_LANES = BP_MAX_WIDTH / 8
};

/* Bits of one source that move one way, by one count in each lane.  */
typedef struct
{
  bp_reg source;
  bool left;
  bp_mask bits;
  /* The set of lanes that have any.  */
  uint64_t lanes;
  unsigned count[MAX_LANES];
  /* The same counts, as a vector.  */
  bp_mask counts;
} term;

typedef struct
{
  unsigned count;
  term term[MAX_TERMS];
} term_list;

static bool
add_bit (const bp_lane_goal *t, term_list *terms, unsigned at)
{
  unsigned from = bp_atom_index (t->goal->bit[at]), n = at / t->lane;
  bp_reg source = (bp_reg)bp_atom_source (t->goal->bit[at]);
  bool left = at >= from;
  unsigned count = left ? at - from : from - at;
  term *found = terms->term, *end = terms->term + terms->count;
  while (found < end
         && (found->source != source || found->left != left
             || (found->lanes >> n & 1 && found->count[n] != count)))
    found++;
  if (found == terms->term + MAX_TERMS)
    return false;
  if (found == end)
    terms->term[terms->count++] = (term){ source, left };
  bp_mask_set (&found->bits, at);
  found->lanes |= UINT64_C (1) << n;
  found->count[n] = count;
  bp_mask_add (&found->counts, n * t->lane, count);
  return true;
}

/* Find the narrowest lanes that no bit leaves, and the terms in them.  */
static bool
find_terms (bp_lane_goal *t, term_list *terms)
{
  unsigned reach = 7;
  for (unsigned i = 0; i < t->goal->width; i++)
    if (bp_is_inverted (t->goal->bit[i]))
      return false;
    else if (bp_is_atom (t->goal->bit[i]))
      reach |= i ^ bp_atom_index (t->goal->bit[i]);
  t->lane = 1U << bp_length (reach);
  for (unsigned i = 0; i < t->goal->width; i++)
    if (t->lane > 128
        || (bp_is_atom (t->goal->bit[i]) && !add_bit (t, terms, i)))
      return false;
  return terms->count;
}

static bp_reg
shift_by_multiplying (const bp_lane_goal *t, const term *part)
{
  bp_mask factors = { { 0 } };
  for (unsigned n = 0; n < t->width / t->lane; n++)
    if (part->lanes >> n & 1)
      bp_mask_set (&factors, n * t->lane
                                 + (part->left ? part->count[n]
                                               : t->lane - part->count[n]));
  return bp_add_vector (t, part->left ? BP_PRODUCT : BP_HIGH_PRODUCT, t->lane,
                        part->source, BP_NO_REG, &factors);
}

/* Shift the whole vector by each count, and blend the results.  That is a
   shift for each lane, so it is tried only on four lanes or fewer.  */
static bp_reg
shift_and_blend (const bp_lane_goal *t, const term *part)
{
  if (t->width > 4 * t->lane)
    return BP_NO_REG;
  bp_map blend;
  bp_map_fill (&blend, t->width, BP_ANY);
  for (uint64_t lanes = part->lanes; lanes; lanes &= lanes - 1)
    {
      unsigned n = bp_lowest (lanes);
      bp_step step = { .width = t->width,
                       .input = { part->source, BP_NO_REG },
                       .i = part->count[n] };
      bp_reg shifted = !step.i ? part->source
                               : bp_add_by_formula (
                                   t->builder,
                                   part->left ? BP_SHIFT_LEFT : BP_SHIFT_RIGHT,
                                   t->lane, step);
      if (shifted == BP_NO_REG)
        return BP_NO_REG;
      for (unsigned i = n * t->lane; i < (n + 1) * t->lane; i++)
        blend.bit[i] = bp_atom ((unsigned)shifted, i);
    }
  return bp_solve (t->builder, &blend);
}

/* Whether shifting PART leaves something where the goal wants another bit.  */
static bool
needs_mask (const bp_lane_goal *t, const term *part)
{
  for (unsigned i = 0; i < t->goal->width; i++)
    {
      unsigned count = part->count[i / t->lane];
      bool is_vacated
          = part->left ? i % t->lane < count : i % t->lane + count >= t->lane;
      if (!is_vacated && t->goal->bit[i] != BP_ANY
          && !bp_mask_test (&part->bits, i))
        return true;
    }
  return false;
}

static bp_reg
build_term (const bp_lane_goal *t, const term *part)
{
  bp_reg x = part->source;
  if (bp_mask_count (&part->counts))
    x = bp_add_vector (t,
                       part->left ? BP_SHIFT_EACH_LEFT : BP_SHIFT_EACH_RIGHT,
                       t->lane, x, BP_NO_REG, &part->counts);
  if (x == BP_NO_REG)
    x = shift_by_multiplying (t, part);
  if (x == BP_NO_REG)
    x = shift_and_blend (t, part);
  return needs_mask (t, part)
             ? bp_add_vector (t, BP_AND_CONSTANT, 0, x, BP_NO_REG, &part->bits)
             : x;
}

static void
offer_terms (const bp_lane_goal *t, const term_list *terms)
{
  bp_reg result = build_term (t, &terms->term[0]);
  for (unsigned n = 1; n < terms->count; n++)
    result = bp_add_vector (t, BP_OR, 0, result,
                            build_term (t, &terms->term[n]), NULL);
  bp_offer (t->builder, result);
}

/* Whether in each lane HIGH and LOW are parts of one funnel shift.  */
static bool
is_funnel (const bp_lane_goal *t, const term *high, const term *low)
{
  if (!high->left || low->left || low->lanes & ~high->lanes)
    return false;
  for (unsigned n = 0; n < t->width / t->lane; n++)
    if (low->lanes >> n & 1 && high->count[n] + low->count[n] != t->lane)
      return false;
  return true;
}

static void
offer_funnel (const bp_lane_goal *t, const term *high, const term *low)
{
  bp_reg x = BP_NO_REG;
  if (high->source == low->source)
    x = bp_add_vector (t, BP_ROTATE_EACH, t->lane, high->source, BP_NO_REG,
                       &high->counts);
  if (x == BP_NO_REG)
    x = bp_add_vector (t, BP_FUNNEL_EACH, t->lane, high->source, low->source,
                       &high->counts);
  bp_offer_masked (t, x);
}

/* The lanes that TAKE takes, in the low halves of lanes twice as wide.  */
static bp_reg
solve_widened (const bp_lane_goal *t, const term *high, const term *low,
               bp_lane_function *take, bp_bit padding)
{
  bp_reg joined
      = bp_add_by_lane_function (t, take, t->lane, low->source, high->source);
  if (joined == BP_NO_REG)
    return joined;
  bp_map wide;
  bp_map_fill (&wide, t->width, padding);
  for (unsigned n = 0; n < t->width / t->lane; n += 2)
    {
      unsigned first
          = t->lane
            * (unsigned)take (bp_defining_step (t->builder, joined), n);
      for (unsigned i = 0; i < t->lane; i++)
        {
          bp_bit bit = t->goal->bit[first + i];
          unsigned at = (n + bp_mask_test (&high->bits, first + i)) * t->lane;
          wide.bit[n * t->lane + i]
              = bp_is_atom (bit) ? bp_atom ((unsigned)joined,
                                            at + bp_atom_index (bit) % t->lane)
                                 : bit;
        }
    }
  return bp_solve (t->builder, &wide);
}

/* The even lanes of the two HALVES, by any shuffle.  */
static bp_reg
solve_evens (const bp_lane_goal *t, const bp_reg *halves)
{
  bp_map evens = { t->width };
  for (unsigned i = 0; i < t->width; i++)
    evens.bit[i]
        = bp_atom ((unsigned)halves[i / 64 % 2],
                   (i & ~127U) + 2 * (i % 64 & -t->lane) + i % t->lane);
  return bp_solve (t->builder, &evens);
}

static void
offer_widened (const bp_lane_goal *t, const term *high, const term *low)
{
  if (t->lane > 32 || t->goal->width != t->width
      || bp_builder_depth (t->builder))
    return;
  /* A pack saturates, so it needs zeros above each lane.  */
  bp_bit padding = t->lane == 8 ? BP_ZERO : BP_ANY;
  bp_reg halves[]
      = { solve_widened (t, high, low, bp_take_low_halves, padding),
          solve_widened (t, high, low, bp_take_high_halves, padding) };
  if (halves[0] == BP_NO_REG || halves[1] == BP_NO_REG)
    return;
  bp_offer (t->builder, t->lane == 8 ? bp_add_by_lane_function (
                            t, bp_take_evens, 8, halves[0], halves[1])
                                     : solve_evens (t, halves));
}

/* Whether bp_plan_shuffle will do, since every count is in whole bytes, or
   bp_plan_lane_shifts, since all lanes have the same counts.  */
static bool
is_plain (const bp_lane_goal *t, const term_list *terms)
{
  bool moves_bytes = true, is_uniform = t->lane <= 64;
  for (const term *part = terms->term; part < terms->term + terms->count;
       part++)
    for (uint64_t lanes = part->lanes; lanes; lanes &= lanes - 1)
      {
        moves_bytes &= part->count[bp_lowest (lanes)] % 8 == 0;
        is_uniform &= part->count[bp_lowest (lanes)]
                      == part->count[bp_lowest (part->lanes)];
      }
  return moves_bytes || (is_uniform && !bp_builder_depth (t->builder));
}

/* [a0 << 1, a1 << 3] -> a << [1 3], a * [2 8], or two shifts and a blend.  */
void
bp_plan_lane_counts (bp_builder *builder, const bp_map *goal)
{
  bp_lane_goal t = { builder, goal, bp_vector_width (builder, goal) };
  term_list terms = { 0 };
  if (!t.width || !find_terms (&t, &terms) || is_plain (&t, &terms))
    return;
  offer_terms (&t, &terms);
  const term *high = &terms.term[!terms.term[0].left],
             *low = &terms.term[terms.term[0].left];
  if (terms.count == 2 && is_funnel (&t, high, low))
    {
      offer_funnel (&t, high, low);
      offer_widened (&t, high, low);
    }
  else if (terms.count == 1 && t.lane == 8)
    offer_widened (&t, &terms.term[0], &terms.term[0]);
}
