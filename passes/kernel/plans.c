/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Asking the planners for registers on behalf of a node.

   Most nodes lose to others, and the search for a long shuffle takes a hundred
   times as long as one for a short.  So a node first gets an estimate in place
   of a long shuffle, and is planned only when it seems to win.  */

#include "core/map/bit-table.h"
#include "core/plan/builder.h"
#include "kernel/kernel.h"
#include "scalar/portable.h"
#include "vector/byte-map.h"

#include <string.h>

static void
keep_steps (bp_arena *arena, bp_node *node, const bp_plan *plan)
{
  bp_step *steps = BP_NEW (arena, bp_step, plan->n_steps);
  for (unsigned n = 0; n < plan->n_steps; n++)
    {
      steps[n] = plan->step[n];
      if (steps[n].constant)
        steps[n].constant
            = bp_expr_constant (arena, steps[n].width, steps[n].constant)
                  ->constant;
    }
  node->steps = steps;
  node->n_steps = plan->n_steps;
  node->result = plan->result[0];
  node->cost = plan->cost;
}

static bool
find_plan (const bp_pool *pool, bp_node *node, bool is_brief)
{
  static bp_plan plan;
  bp_machine portable = bp_portable_machine (true);
  portable.word_bits = node->lane;
  bp_problem problem = { node->kind == BP_NODE_VECTOR_PLAN ? pool->vectors
                         : node->kind == BP_NODE_LANE_PLAN ? &portable
                                                           : pool->words,
                         .is_brief = is_brief, .n_sources = node->n_inputs,
                         .n_goals = 1, .hard_reg = { BP_NO_HARD_REG } };
  problem.goal[0].width = bp_planned_width (node);
  memcpy (problem.goal[0].bit, node->goal,
          bp_planned_width (node) * sizeof (bp_bit));
  for (unsigned n = 0; n < node->n_inputs; n++)
    {
      bool is_word = node->kind == BP_NODE_WORD_PLAN;
      unsigned width
          = is_word ? pool->words->word_bits : bp_planned_width (node);
      problem.source[n] = (bp_source){
        width,
        is_word ? bp_ones (width) & ~bp_ones (node->input[n]->width) : 0,
        .hard_reg = BP_NO_HARD_REG, .dies = true, .is_ahead = true
      };
    }
  if (!bp_find_plan (&problem, &plan, NULL))
    return false;
  keep_steps (&pool->effects->terms.arena, node, &plan);
  return true;
}

/* The instructions for a shuffle of N_SOURCES that is not brief.  Each source
   is joined to the others, and is moved once for each different leap between
   its bytes.  No other formula tried on the benchmarks' kernels for SSE2
   led to fewer cycles.  */
static unsigned
estimate_shuffle (const bp_byte_map *bytes, unsigned n_sources)
{
  uint64_t leaps = 0, is_seen = 0;
  unsigned last[BP_MAX_SOURCES];
  for (unsigned at = 0; at < bytes->size; at++)
    if (bytes->byte[at] >= 0)
      {
        bp_reg source = bp_byte_reg (bytes->byte[at]);
        unsigned move = bp_byte_index (bytes->byte[at]) - at;
        if (is_seen >> source & 1 && move != last[source])
          leaps |= UINT64_C (1) << (move - last[source]) % 64;
        is_seen |= UINT64_C (1) << source;
        last[source] = move;
      }
  return BP_BRIEF_OPS + n_sources * (1 + bp_popcount (leaps));
}

static bool
estimate (const bp_pool *pool, bp_node *node, unsigned ops)
{
  node->is_estimate = true;
  node->n_steps = 0;
  node->cost = (bp_cost){ .ops = ops };
  bp_charge (pool->words, &node->cost, BP_SIMPLE, ops);
  return true;
}

static bool
plan_or_estimate (const bp_pool *pool, bp_node *node)
{
  bp_map goal;
  goal.width = bp_planned_width (node);
  memcpy (goal.bit, node->goal, goal.width * sizeof (bp_bit));
  if (node->kind == BP_NODE_WORD_PLAN)
    {
      for (unsigned n = 0; n < node->n_inputs; n++)
        if (bp_max (node->width, node->input[n]->width)
            > pool->words->word_bits)
          return false;
      /* Each source is then at least masked, moved and merged.  */
      if (bp_count_runs (&goal) >= BP_SCATTERED_RUNS * node->n_inputs)
        return estimate (pool, node, 3 * node->n_inputs);
    }
  /* A machine that can look bytes up has a short plan for any shuffle.  */
  bp_byte_map bytes;
  if (goal.width != 128
      || bp_find_operation (pool->vectors, BP_LOOKUP, 8, false)
      || !bp_bytes_of (&bytes, &goal, 16))
    return find_plan (pool, node, false);
  unsigned ops = estimate_shuffle (&bytes, node->n_inputs);
  if (!find_plan (pool, node, true))
    return estimate (pool, node, ops);
  return node->n_steps <= BP_BRIEF_OPS
         || estimate (pool, node, bp_min (ops, node->cost.ops));
}

static bool
has_same_problem (const bp_node *a, const bp_node *b)
{
  if (a->kind != b->kind || a->width != b->width || a->lane != b->lane
      || a->n_inputs != b->n_inputs)
    return false;
  for (unsigned n = 0; n < a->n_inputs; n++)
    if (a->input[n]->width != b->input[n]->width)
      return false;
  return !memcmp (a->goal, b->goal, bp_planned_width (a) * sizeof (bp_bit));
}

bool
bp_find_steps (bp_pool *pool, bp_node *node, unsigned goal_hash)
{
  /* Equal tiles pose one problem, each on inputs of its own.  */
  const bp_node **twin = &pool->twin[goal_hash % BP_COUNT (pool->twin)];
  if (*twin && (*twin)->bits && has_same_problem (*twin, node))
    {
      node->steps = (*twin)->steps;
      node->n_steps = (*twin)->n_steps;
      node->result = (*twin)->result;
      node->cost = (*twin)->cost;
      node->is_estimate = (*twin)->is_estimate;
      return true;
    }
  *twin = node;
  return plan_or_estimate (pool, node);
}

bool
bp_settle_estimate (const bp_pool *pool, bp_node *node)
{
  if (node->is_estimate && find_plan (pool, node, false))
    {
      node->is_estimate = false;
      bp_price_node (pool, node);
    }
  return !node->is_estimate;
}
