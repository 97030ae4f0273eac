/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the strategies share: reading goals, and making nodes.  */

#include "kernel/search.h"

#include <string.h>

enum
{
  /* Deeper goals are decided on estimates alone.  On SSE2 that saves 40% of
     the search, for 0.4% more cycles in the benchmarks' kernels.  At 1 it
     costs 1.7%.  */
  MAX_EXACT_DEPTH = 2
};

bp_node *
bp_node_of (const bp_search *search, bp_bit bit)
{
  return bp_comes_from (search->terms, bit, BP_TERM_NODE)
             ? search->pool->node[bp_term_of (search->terms, bit)->number]
             : NULL;
}

bp_bit
bp_resolve (const bp_search *search, bp_bit bit)
{
  const bp_node *node = bp_node_of (search, bit);
  if (!node)
    return bit;
  bp_bit held = node->bits[bp_atom_index (bit)];
  return bp_is_inverted (bit) ? bp_not (held) : held;
}

bool
bp_node_meets (const bp_search *search, const bp_node *node,
               const bp_map *goal)
{
  if (node->width != goal->width)
    return false;
  for (unsigned i = 0; i < goal->width; i++)
    if (goal->bit[i] != BP_ANY
        && node->bits[i] != bp_resolve (search, goal->bit[i]))
      return false;
  return true;
}

bool
bp_goal_has (const bp_search *search, const bp_map *goal, bp_term_kind kind)
{
  for (unsigned i = 0; i < goal->width; i++)
    if (bp_comes_from (search->terms, goal->bit[i], kind))
      return true;
  return false;
}

bool
bp_moves_bytes (const bp_map *goal)
{
  for (unsigned at = 0; at < goal->width; at += 8)
    {
      bp_bit byte = BP_ANY;
      for (unsigned i = 0; i < 8; i++)
        {
          bp_bit bit = goal->bit[at + i],
                 own = bp_is_atom (bit) ? bit - i * BP_NEXT_ATOM : bit;
          if (bit == BP_ANY)
            continue;
          if (own != bp_byte_holding (own) || (byte != BP_ANY && own != byte))
            return false;
          byte = own;
        }
    }
  return true;
}

bool
bp_wants_only_signs (const bp_map *goal)
{
  for (unsigned i = 0; i < goal->width; i++)
    if (i % 8 != 7 && goal->bit[i] != BP_ANY)
      return false;
  return true;
}

void
bp_take_byte (bp_map *goal, unsigned at, bp_bit byte)
{
  for (unsigned i = 0; i < 8; i++)
    goal->bit[8 * at + i] = bp_is_atom (byte) ? byte + i * BP_NEXT_ATOM : byte;
}

static bool
has_source_of (bp_bit a, bp_bit b)
{
  return bp_atom_source (a) == bp_atom_source (b);
}

unsigned
bp_list_nodes (const bp_search *search, const bp_map *goal, unsigned first,
               unsigned end, bp_node **nodes, unsigned most)
{
  unsigned count = 0;
  for (unsigned i = first; i < end && count < most; i++)
    {
      if (i > first && has_source_of (goal->bit[i], goal->bit[i - 1]))
        continue;
      bp_node *node = bp_node_of (search, goal->bit[i]);
      unsigned n = count;
      while (n && nodes[n - 1] != node)
        n--;
      if (node && !n)
        nodes[count++] = node;
    }
  return count;
}

bool
bp_continues (const bp_search *search, bp_bit a, bp_bit b)
{
  if (!bp_is_atom (a) || !bp_is_atom (b))
    return false;
  const bp_term *x = bp_term_of (search->terms, a),
                *y = bp_term_of (search->terms, b);
  if (x != y && x->kind == BP_TERM_BYTE && y->kind == BP_TERM_BYTE)
    return x->number == y->number && y->position == x->position + 1
           && bp_atom_index (a) == 7 && !bp_atom_index (b);
  return bp_atom_index (b) == bp_atom_index (a) + 1
         && (x == y || y->narrower == bp_atom_source (a));
}

/* What a node adds to the kernel, and one estimate that is part of that.  */
typedef struct
{
  unsigned weight, ops;
  bp_node *estimate;
} addition;

static void
add_up (const bp_search *search, bp_node *node, addition *sum)
{
  if (node->chosen == search->attempt || node->visited == search->pool->walks)
    return;
  node->visited = search->pool->walks;
  sum->weight += node->weight;
  sum->ops += node->varies ? node->cost.ops : 0;
  if (node->is_estimate)
    sum->estimate = node;
  for (unsigned n = 0; n < node->n_inputs; n++)
    add_up (search, node->input[n], sum);
}

static addition
addition_of (const bp_search *search, bp_node *node)
{
  addition sum = { 0 };
  search->pool->walks++;
  add_up (search, node, &sum);
  return sum;
}

bp_node *
bp_unless_too_long (bp_search *search, bp_node *node)
{
  if (!node || addition_of (search, node).ops <= search->most_ops)
    return node;
  search->was_too_long = true;
  return NULL;
}

bp_node *
bp_cheaper_node (bp_search *search, bp_node *a, bp_node *b)
{
  if (!a || !b)
    return a ? a : b;
  for (;;)
    {
      addition first = addition_of (search, a),
               second = addition_of (search, b);
      bool swaps = second.weight < first.weight;
      addition leader = swaps ? second : first;
      if (!leader.estimate || leader.ops > search->most_ops
          || search->depth > MAX_EXACT_DEPTH)
        return swaps ? b : a;
      if (!bp_settle_estimate (search->pool, leader.estimate))
        return swaps ? a : b;
    }
}

bp_node *
bp_constant_node (bp_search *search, unsigned width, const bp_mask *value)
{
  return bp_add_node (
      search->pool, &(bp_node){ BP_NODE_CONSTANT, width, .constant = *value });
}

bp_node *
bp_arithmetic_node (bp_search *search, bp_op op, unsigned lane, bp_node *a,
                    bp_node *b)
{
  if (!a)
    return NULL;
  /* Logic has no lanes, and one choice for all saves changes of type.  */
  lane = a->width <= 64 ? a->width : bp_is_logic (op) ? 32 : lane;
  return bp_add_node (
      search->pool,
      &(bp_node){ BP_NODE_ARITHMETIC, a->width, lane, 2, { a, b }, .op = op });
}

bp_node *
bp_apply_constant (bp_search *search, bp_op op, unsigned lane, bp_node *x,
                   const bp_mask *value)
{
  return x ? bp_arithmetic_node (search, op, lane, x,
                                 bp_constant_node (search, x->width, value))
           : NULL;
}

bp_node *
bp_step_node (bp_search *search, const bp_insn *row, bp_node *a, bp_node *b,
              const bp_mask *constant)
{
  if (!row || !a)
    return NULL;
  bp_node node
      = { BP_NODE_STEP,
          row->flags & BP_TO_SCALAR ? bp_max (row->lane, 32) : a->width,
          .n_inputs = b ? 2 : 1, .input = { a, b },
          .step = { row,
                    a->width,
                    false,
                    { 0, b ? 1 : BP_NO_REG, BP_NO_REG },
                    .constant = constant } };
  if (constant)
    node.constant = *constant;
  return bp_add_node (search->pool, &node);
}

bp_node *
bp_plan_node (bp_search *search, bp_node_kind kind, const bp_map *goal)
{
  bp_node *inputs[BP_MAX_SOURCES + 1];
  bp_bit bits[BP_KERNEL_BITS];
  unsigned count = bp_list_nodes (search, goal, 0, goal->width, inputs,
                                  BP_COUNT (inputs));
  if (!count || count > BP_MAX_SOURCES)
    return NULL;
  if (count == 1 && kind != BP_NODE_LANE_PLAN
      && bp_node_meets (search, inputs[0], goal))
    return inputs[0];
  bp_node node = { kind, goal->width, .n_inputs = count, .goal = bits };
  memcpy (node.input, inputs, count * sizeof (bp_node *));
  if (kind == BP_NODE_LANE_PLAN)
    {
      node.lane = goal->width;
      node.width = inputs[0]->width;
    }
  for (unsigned i = 0; i < goal->width; i++)
    {
      bp_bit bit = bits[i] = goal->bit[i];
      for (unsigned n = 0; bp_is_atom (bit) && n < count; n++)
        if (inputs[n]->term == bp_atom_source (bit))
          bits[i] = bp_atom (n, bp_atom_index (bit)) | bp_is_inverted (bit);
    }
  return bp_add_node (search->pool, &node);
}

bp_node *
bp_keep_bits (bp_search *search, bp_node *x, const bp_mask *kept)
{
  for (unsigned i = 0; i < x->width; i++)
    if (!bp_mask_test (kept, i) && x->bits[i] != BP_ZERO)
      return bp_apply_constant (search, BP_AND, 0, x, kept);
  return x;
}

bp_node *
bp_add_layer (bp_search *search, const bp_map *goal, bp_node *sum, bp_node *x,
              const bp_mask *own)
{
  bool is_clean = true;
  for (unsigned i = 0; x && i < goal->width; i++)
    is_clean &= goal->bit[i] == BP_ANY || bp_mask_test (own, i)
                || x->bits[i] == BP_ZERO;
  if (!is_clean)
    x = bp_apply_constant (search, BP_AND, 0, x, own);
  return sum && x ? bp_arithmetic_node (search, BP_IOR, 0, sum, x) : x;
}
