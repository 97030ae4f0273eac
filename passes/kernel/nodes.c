/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Making nodes, and evaluating them.  */

#include "core/util/budget.h"
#include "kernel/kernel.h"

#include <string.h>

static bool
is_same (const bp_node *a, const bp_node *b)
{
  return a->kind == b->kind && a->width == b->width && a->lane == b->lane
         && !memcmp (a->input, b->input, sizeof a->input)
         && a->number == b->number && a->range.first == b->range.first
         && a->range.end == b->range.end && a->op == b->op
         && a->step.insn == b->step.insn && a->step.i == b->step.i
         && !mpn_cmp (a->constant.limb, b->constant.limb, BP_MASK_LIMBS)
         && (!a->goal
             || !memcmp (a->goal, b->goal,
                         bp_planned_width (a) * sizeof (bp_bit)));
}

static void
evaluate_load (const bp_pool *pool, const bp_node *node, bp_bit *bits)
{
  unsigned size = (unsigned)(node->range.end - node->range.first);
  for (unsigned at = 0; at < (bp_repeats (node) ? node->width / 8 : size);
       at++)
    {
      bp_term byte = { BP_TERM_BYTE, node->number,
                       node->range.first + (int)(at % size), .width = 8 };
      unsigned term = bp_intern (&pool->effects->terms, &byte);
      for (unsigned i = 0; i < 8; i++)
        bits[8 * at + i] = bp_term_bit (term, i);
    }
}

/* Whether bit AT is one constant in all the bytes of TABLE, and the byte INDEX
   is sure to select one of them.  */
static bool
is_common_bit (const bp_bit *index, const bp_bit *table, unsigned at)
{
  for (unsigned i = 4; i < 8; i++)
    if (index[i] != BP_ZERO)
      return false;
  for (unsigned i = at; i < BP_TABLE_BITS; i += 8)
    if (!bp_is_constant (table[i]) || table[i] != table[at])
      return false;
  return true;
}

/* The lane AT of a BP_LOOKUP.  */
static void
evaluate_lookup (const bp_pool *pool, const bp_node *node, unsigned at,
                 bp_bit *bits)
{
  bool is_reversed = bp_reverses_table (pool->vectors);
  const bp_bit *segment = node->input[1]->bits + (at & -BP_TABLE_BITS);
  bp_bit table[BP_TABLE_BITS];
  for (unsigned i = 0; i < BP_TABLE_BITS; i++)
    table[i] = segment[is_reversed ? i ^ 120 : i];
  bp_operate (&pool->effects->terms, node->op, 8, node->input[0]->bits + at,
              table, bits + at);
  for (unsigned i = 0; i < 8; i++)
    if (node->number >> i & 1
        && is_common_bit (node->input[0]->bits + at, table, i))
      bits[at + i] = table[i];
}

static void
evaluate_operation (const bp_pool *pool, const bp_node *node, bp_bit *bits)
{
  bp_terms *terms = &pool->effects->terms;
  const bp_node *a = node->input[0], *b = node->input[1];
  bp_op op = node->op;
  unsigned lane = node->lane;
  bool is_negated = bp_is_negated (node);
  for (unsigned i = 0; bp_is_logic (op) && i < node->width; i++)
    bits[i] = bp_gate (terms, op, a->bits[i], b->bits[i]);
  for (unsigned at = 0; !bp_is_logic (op) && at < node->width; at += lane)
    {
      const bp_bit *second = b->bits + at % b->width;
      bool is_defined = true;
      for (unsigned i = bp_lowest (lane); bp_op_is (op, BP_SHIFTS) && i < lane;
           i++)
        is_defined &= second[i] == BP_ZERO;
      if (op == BP_LOOKUP)
        evaluate_lookup (pool, node, at, bits);
      else
        bp_operate (terms, node->op, lane, a->bits + at, second, bits + at);
      bp_settle (terms, bits + at, lane);
      for (unsigned i = at; i < at + lane; i++)
        bits[i] = !is_defined  ? BP_OPAQUE
                  : is_negated ? bp_not (bits[i])
                               : bits[i];
    }
}

static void
lookup_input (const void *context, unsigned n, bp_map *map)
{
  const bp_node *input = ((const bp_node *)context)->input[n];
  map->width = input->width;
  memcpy (map->bit, input->bits, input->width * sizeof (bp_bit));
}

static void
evaluate_step (const bp_node *node, bp_bit *bits)
{
  bp_arena arena = { 0 };
  bp_map map;
  bp_evaluate (bp_step_expr (&node->step, &arena),
               &(bp_scope){ lookup_input, node }, &map);
  bp_release (&arena);
  memcpy (bits, map.bit, node->width * sizeof (bp_bit));
}

/* The plan is proved to meet its goal, whatever its inputs hold.  */
static void
evaluate_plan (const bp_node *node, bp_bit *bits)
{
  for (unsigned i = 0, period = bp_planned_width (node);
       period && i < node->width; i++)
    {
      bp_bit bit = node->goal[i % period];
      bits[i] = bit == BP_ANY ? BP_OPAQUE : bit;
      if (bp_is_atom (bit))
        bits[i] = node->input[bp_atom_source (bit)]
                      ->bits[i - i % period + bp_atom_index (bit)];
      if (bp_is_atom (bit) && bp_is_inverted (bit))
        bits[i] = bp_not (bits[i]);
    }
}

static void
evaluate (const bp_pool *pool, const bp_node *node, bp_bit *bits)
{
  switch (node->kind)
    {
    case BP_NODE_CONSTANT:
      for (unsigned i = 0; i < node->width; i++)
        bits[i] = bp_mask_test (&node->constant, i);
      break;
    case BP_NODE_LOAD:
      evaluate_load (pool, node, bits);
      break;
    case BP_NODE_SCALAR:
      for (unsigned i = 0; i < node->width; i++)
        bits[i] = bp_atom (node->number, i);
      break;
    case BP_NODE_SPLAT:
    case BP_NODE_JOIN:
      for (unsigned i = 0, part = node->input[0]->width; i < node->width; i++)
        bits[i] = node->input[i / part % node->n_inputs]->bits[i % part];
      break;
    case BP_NODE_ARITHMETIC:
      evaluate_operation (pool, node, bits);
      break;
    case BP_NODE_STEP:
      evaluate_step (node, bits);
      break;
    case BP_NODE_VECTOR_PLAN:
    case BP_NODE_LANE_PLAN:
    case BP_NODE_WORD_PLAN:
      evaluate_plan (node, bits);
      break;
    }
}

bp_node *
bp_add_node (bp_pool *pool, const bp_node *wanted)
{
  bp_spend (BP_WORK_NODE, 1);
  unsigned goal_hash = 0;
  for (unsigned i = 0; i < bp_planned_width (wanted); i++)
    goal_hash += wanted->goal[i] * (2 * i + 1);
  unsigned hash = goal_hash + wanted->kind + (unsigned)wanted->range.first / 4
                  + (unsigned)(wanted->constant.limb[0] % 251);
  for (unsigned n = 0; n < wanted->n_inputs; n++)
    if (!wanted->input[n])
      return NULL;
    else
      hash = 31 * hash + wanted->input[n]->id;
  bp_node **bucket = &pool->bucket[hash % BP_COUNT (pool->bucket)];
  for (bp_node *node = *bucket; node; node = node->next_in_bucket)
    if (is_same (node, wanted))
      return node->bits ? node : NULL;
  if (pool->n_nodes == BP_COUNT (pool->node)
      || !bp_has_fitting_inputs (wanted))
    return NULL;

  bp_terms *terms = &pool->effects->terms;
  bp_node *node = BP_NEW (&terms->arena, bp_node, 1);
  *node = *wanted;
  size_t size = bp_planned_width (node) * sizeof (bp_bit);
  if (size)
    node->goal
        = memcpy (bp_allocate (&terms->arena, size), wanted->goal, size);
  if (wanted->step.constant)
    node->step.constant = &node->constant;
  node->next_in_bucket = *bucket;
  *bucket = pool->node[node->id = pool->n_nodes++] = node;
  node->term = bp_intern (
      terms, &(bp_term){ BP_TERM_NODE, node->id, .width = node->width });
  node->varies = !pool->is_stream
                 || (node->kind == BP_NODE_LOAD
                     && pool->effects->window[node->number].address.step)
                 || (node->kind == BP_NODE_SCALAR
                     && bp_term_at (terms, node->number)->varies);
  for (unsigned n = 0; n < node->n_inputs; n++)
    node->varies |= node->input[n]->varies;
  if (!node->term || (size && !bp_find_steps (pool, node, goal_hash))
      || !bp_choose_row (pool, node))
    return NULL;
  bp_price_node (pool, node);
  bp_bit *bits = BP_NEW (&terms->arena, bp_bit, node->width);
  evaluate (pool, node, bits);
  node->bits = bits;
  return node;
}
