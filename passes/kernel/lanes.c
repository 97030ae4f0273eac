/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Strategies for goals that compute.  The same operation in many places is one
   node, whose operands are goals in their turn.  */

#include "kernel/search.h"

#include <string.h>

/* The latest term of KIND that GOAL reads.  No other there depends on it. */
static const bp_term *
latest (const bp_search *search, const bp_map *goal, bp_term_kind kind)
{
  bp_bit last = BP_ZERO;
  for (unsigned i = 0; i < goal->width; i++)
    if (bp_comes_from (search->terms, goal->bit[i], kind))
      last = bp_max (last, goal->bit[i]);
  return bp_term_of (search->terms, last);
}

/* [a0 ^ b0, c1]  ->  [a0, c1] ^ [b0, 0] */
bp_node *
bp_by_gates (bp_search *search, const bp_map *goal)
{
  bp_op op = latest (search, goal, BP_TERM_GATE)->op;
  bp_map a = *goal, b = *goal;
  bp_mask flips = { { 0 } };
  for (unsigned i = 0; i < goal->width; i++)
    {
      const bp_term *gate = bp_term_of (search->terms, goal->bit[i]);
      if (gate->kind == BP_TERM_GATE && gate->op == op)
        {
          a.bit[i] = *gate->operand[0];
          b.bit[i] = *gate->operand[1];
          if (bp_is_inverted (goal->bit[i]))
            bp_mask_set (&flips, i);
        }
      else if (goal->bit[i] != BP_ANY)
        b.bit[i] = op == BP_AND && goal->bit[i] != BP_ZERO;
    }
  bp_node *first = search->meet (search, &a),
          *both = first ? bp_arithmetic_node (search, op, 0, first,
                                              search->meet (search, &b))
                        : NULL;
  return bp_mask_count (&flips)
             ? bp_apply_constant (search, BP_XOR, 0, both, &flips)
             : both;
}

/* [~a0, 1, a2]  ->  [a0, 0, a2] ^ [1, 1, 0];  [1, a1]  ->  [., a1] | [1, 0] */
bp_node *
bp_by_inversion (bp_search *search, const bp_map *goal)
{
  bp_map plain = *goal;
  bp_mask flips = { { 0 } };
  bool has_atoms = false;
  for (unsigned i = 0; i < goal->width; i++)
    if (bp_is_inverted (goal->bit[i]))
      {
        has_atoms |= bp_is_atom (goal->bit[i]);
        plain.bit[i] ^= 1;
        bp_mask_set (&flips, i);
      }
  if (!has_atoms)
    bp_map_put (&plain, &flips, BP_ANY);
  return bp_apply_constant (search, has_atoms ? BP_XOR : BP_IOR, 0,
                            search->meet (search, &plain), &flips);
}

/* Operations of one kind, and the lanes of one register that they are
   given.  */
typedef struct
{
  const bp_term *model;
  unsigned lane;
  /* The term for each lane, or 0.  */
  unsigned term[BP_KERNEL_BITS / 8];
  /* Each is in the lane in which the goal first reads it.  */
  bool is_in_place;
} batch;

static bool
is_like (const bp_term *a, const bp_term *b)
{
  return a->kind == BP_TERM_ARITHMETIC && a->width == b->width
         && a->op == b->op
         && (a->op != BP_LOOKUP
             || !memcmp (a->operand[1], b->operand[1],
                         BP_TABLE_BITS * sizeof (bp_bit)));
}

/* Fill the lanes of each segment with the operations that it reads, in place
   or else in order.  Any that do not fit are left for another batch.  */
static void
fill (const bp_search *search, const bp_map *goal, batch *b, bool in_place)
{
  unsigned per_segment = bp_min (goal->width, 128) / b->lane;
  memset (b->term, 0, sizeof b->term);
  b->is_in_place = in_place;
  for (unsigned i = 0; i < goal->width; i++)
    {
      if (!is_like (bp_term_of (search->terms, goal->bit[i]), b->model))
        continue;
      unsigned term = bp_atom_source (goal->bit[i]), n = 0,
               *segment = b->term + (size_t)(i / 128) * per_segment;
      while (!in_place && n < per_segment && segment[n] && segment[n] != term)
        n++;
      n = in_place ? i % 128 / b->lane : n;
      if (n < per_segment && !segment[n])
        segment[n] = term;
      b->is_in_place &= n < per_segment && segment[n] == term;
    }
}

static bool
has_one_count (const bp_search *search, const bp_map *goal,
               const bp_term *model)
{
  for (unsigned i = 0; i < goal->width; i++)
    {
      const bp_term *own = bp_term_of (search->terms, goal->bit[i]);
      if (is_like (own, model)
          && memcmp (own->operand[1], model->operand[1],
                     model->width * sizeof (bp_bit))
                 != 0)
        return false;
    }
  return true;
}

/* Take the narrowest lanes in which the results need not move, or else the
   narrowest of all.  */
static bool
choose_lanes (const bp_search *search, const bp_map *goal, batch *b,
              bool is_uniform)
{
  const bp_term *model = b->model;
  unsigned narrowest = 0, widest = bp_op_is (model->op, BP_IS_OPAQUE)
                                           || model->op == BP_LOOKUP
                                       ? model->width
                                       : 64;
  for (b->lane = model->width; b->lane <= widest; b->lane *= 2)
    if (is_uniform
            ? bp_find_shift_by_word (search->pool->vectors, model->op, b->lane)
            : bp_find_operation (search->pool->vectors, model->op, b->lane,
                                 false))
      {
        narrowest = narrowest ? narrowest : b->lane;
        fill (search, goal, b, true);
        if (b->is_in_place)
          return true;
      }
  b->lane = narrowest;
  if (narrowest)
    fill (search, goal, b, false);
  return narrowest;
}

/* Operand N of OWN, widened to a LANE without a change in the result.  */
static void
widen (const bp_term *own, unsigned n, unsigned lane, bp_bit *bits)
{
  bp_op op = own->op;
  const bp_bit *operand = own->operand[n];
  bp_bit padding
      = op == BP_LESS || (op == BP_SAR && !n) ? operand[own->width - 1]
        : bp_op_is (op, BP_CARRIES) || (op == BP_SHL && !n) ? BP_ANY
                                                            : BP_ZERO;
  for (unsigned i = 0; i < lane; i++)
    bits[i] = i < own->width ? operand[i] : padding;
}

/* Operand N of the batch B, at WIDTH bits.  */
static bp_node *
meet_operand (bp_search *search, const batch *b, unsigned n, unsigned width)
{
  bp_map goal;
  bp_map_fill (&goal, width, BP_ANY);
  if (n && b->model->op == BP_LOOKUP)
    {
      bool is_reversed = bp_reverses_table (search->pool->vectors);
      for (unsigned i = 0; i < width; i++)
        goal.bit[i] = b->model->operand[1][(is_reversed ? i ^ 120 : i) % 128];
      return search->meet (search, &goal);
    }
  /* A spare lane must not raise an exception, nor shift too far.  */
  bool fills = bp_op_is (b->model->op, BP_IS_OPAQUE)
               || (n && bp_op_is (b->model->op, BP_SHIFTS));
  for (unsigned at = 0; at < width; at += b->lane)
    if (b->term[at / b->lane] || fills)
      widen (b->term[at / b->lane] && width > b->lane
                 ? bp_term_at (search->terms, b->term[at / b->lane])
                 : b->model,
             n, b->lane, goal.bit + at);
  return search->meet (search, &goal);
}

/* Where the lane from FIRST of NODE has BIT, or its inverse, or else opaque.
   A comparison is in every bit, and the one for AT is taken.  */
static bp_bit
find_in_lane (const bp_node *node, unsigned first, bp_bit bit, unsigned at)
{
  unsigned index
      = first
        + (bp_op_is (node->op, BP_COMPARES) ? at : bp_atom_index (bit))
              % node->lane;
  return (node->bits[index] | 1) == (bit | 1)
             ? bp_atom (node->term, index) | ((node->bits[index] ^ bit) & 1)
             : BP_OPAQUE;
}

/* Have GOAL read NODE for the results that it holds.  */
static void
rebase (const bp_search *search, bp_map *goal, const bp_node *node)
{
  for (unsigned i = 0; i < goal->width; i++)
    {
      unsigned segment = node->width > 64 ? i & ~127U : 0,
               size = bp_min (node->width, 128);
      for (unsigned turn = 0;
           turn < size
           && bp_comes_from (search->terms, goal->bit[i], BP_TERM_ARITHMETIC);
           turn += node->lane)
        {
          bp_bit found = find_in_lane (
              node, segment + ((i & -node->lane) + turn) % size, goal->bit[i],
              i);
          goal->bit[i] = found == BP_OPAQUE ? goal->bit[i] : found;
        }
    }
  /* A result also has bits that the evaluator could tell, as x + 2 has x0.  */
  for (unsigned round = 0; round < 2; round++)
    for (unsigned n = 1; n < goal->width; n++)
      {
        unsigned i = round ? n : goal->width - 1 - n;
        bp_bit known = goal->bit[round ? i - 1 : i + 1];
        unsigned index = bp_atom_index (known) + (round ? 1 : -1U);
        if (bp_node_of (search, known) == node
            && index / node->lane == bp_atom_index (known) / node->lane
            && goal->bit[i] == node->bits[index])
          goal->bit[i] = bp_atom (node->term, index);
      }
}

/* The widest operation that GOAL reads, as that may give the others too.  */
static const bp_term *
widest_operation (const bp_search *search, const bp_map *goal)
{
  const bp_term *widest = latest (search, goal, BP_TERM_ARITHMETIC);
  for (unsigned i = 0; i < goal->width; i++)
    {
      const bp_term *own = bp_term_of (search->terms, goal->bit[i]);
      if (own->kind == BP_TERM_ARITHMETIC && own->width > widest->width)
        widest = own;
    }
  return widest;
}

/* The set of the bits of lookups like MODEL that GOAL does not read.  */
static unsigned
unread_bits (const bp_search *search, const bp_map *goal, const bp_term *model)
{
  unsigned unread = model->op == BP_LOOKUP ? 0xff : 0;
  for (unsigned i = 0; unread && i < goal->width; i++)
    if (is_like (bp_term_of (search->terms, goal->bit[i]), model))
      unread &= ~(1U << bp_atom_index (goal->bit[i]));
  return unread;
}

/* [(a0 + b0) >> 1, (a1 + b1) >> 1]  ->  t = [a0, a1] + [b0, b1], then
   [t0 >> 1, t1 >> 1] */
bp_node *
bp_by_arithmetic (bp_search *search, const bp_map *goal)
{
  bp_map rest = *goal;
  for (unsigned round = 0; bp_goal_has (search, &rest, BP_TERM_ARITHMETIC);
       round++)
    {
      batch b = { widest_operation (search, &rest) };
      bool is_word = goal->width <= 64,
           is_uniform = bp_op_is (b.model->op, BP_SHIFTS)
                        && has_one_count (search, &rest, b.model);
      b.lane = b.model->width;
      b.term[0] = 1;
      if (round == BP_MAX_SOURCES || (is_word && b.model->op == BP_LOOKUP)
          || (!is_word && !choose_lanes (search, &rest, &b, is_uniform)))
        return NULL;
      unsigned width = is_word ? b.lane : goal->width;
      bp_node *a = meet_operand (search, &b, 0, width);
      bp_node *node = bp_add_node (
          search->pool,
          &(bp_node){ BP_NODE_ARITHMETIC,
                      width,
                      b.lane,
                      2,
                      { a, a ? meet_operand (search, &b, 1,
                                             is_uniform ? b.lane : width)
                             : NULL },
                      .number = unread_bits (search, &rest, b.model),
                      .op = b.model->op });
      if (!node)
        return NULL;
      rebase (search, &rest, node);
    }
  return search->meet (search, &rest);
}
