/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What nodes and routines cost.  Turns and blocks are taken to overlap, so
   only throughput counts.  */

#include "core/expr/formula.h"
#include "core/map/word.h"
#include "routine/routine.h"
#include "vector/vector.h"

static void
charge (const bp_machine *machine, bp_cost *cost, bp_class kind, unsigned ops)
{
  cost->ops += ops;
  bp_charge (machine, cost, kind, ops);
}

void
bp_charge_access (const bp_machine *words, const bp_machine *vectors,
                  bp_cost *cost, bp_class kind)
{
  charge (words, cost, kind, 1);
  if (vectors)
    charge (words, cost, BP_SIMPLE, vectors->access_ops);
}

static void
charge_access (const bp_pool *pool, bp_cost *cost, bp_class kind,
               const bp_node *node)
{
  bp_charge_access (pool->words, node->width > 64 ? pool->vectors : NULL, cost,
                    kind);
}

/* For a small PART of the vector NODE, which may have to go by the stack.  */
static void
charge_detour (const bp_pool *pool, bp_cost *cost, const bp_node *node,
               bp_range part)
{
  /* The load waits for the store.  It is a judgement.  */
  enum
  {
    DETOUR_OPS = 8
  };
  if (node->width > 64 && pool->vectors->lacks_direct_moves
      && part.end - part.first < 8)
    charge (pool->words, cost, BP_SIMPLE, DETOUR_OPS);
}

static void
price_operation (const bp_pool *pool, bp_node *node)
{
  bp_op op = node->how.op;
  if (node->width <= 64)
    {
      charge (pool->words, &node->cost,
              op == BP_MULT ? BP_MULTIPLY : BP_SIMPLE,
              bp_compares (node->how) ? 3 : 1);
      return;
    }
  bool uniform = bp_is_uniform (node->input[1], node->lane);
  bp_class kind
      = op == BP_LOOKUP ? BP_BYTE_SHUFFLE
        : op == BP_MULT
            ? (node->lane == 16 ? BP_VECTOR_MULTIPLY : BP_VECTOR_WIDE_MULTIPLY)
        : !bp_op_is (op, BP_SHIFTS) ? BP_VECTOR
        : uniform                   ? BP_VECTOR_SHIFT
                                    : BP_VECTOR_SHIFT_EACH;
  charge (pool->vectors, &node->cost, kind,
          1 + (op == BP_BELOW || node->how.foreign));
  /* A mask after a shift of bytes in pairs.  */
  if (!bp_has_operation (pool->vectors, node->how, node->lane, uniform))
    charge (pool->vectors, &node->cost, BP_VECTOR, 1);
  /* To find the NaNs, and to put zeros in their place.  */
  if (node->how.foreign_orders && pool->vectors->orders_floats_loudly)
    charge (pool->vectors, &node->cost, BP_VECTOR, 4);
}

void
bp_charge_price (const bp_machine *machine, bp_cost *cost, bp_price price)
{
  charge (machine, cost, price.kind, bp_min (price.ops, price.depth));
  charge (machine, cost, BP_LOAD, price.ops - bp_min (price.ops, price.depth));
}

/* The portable target's steps, as they will be on each lane.  */
static void
price_lane_plan (const bp_pool *pool, bp_node *node)
{
  node->cost = (bp_cost){ 0 };
  for (const bp_step *step = node->steps; step < node->steps + node->n_steps;
       step++)
    charge (pool->vectors, &node->cost,
            bp_op_is (bp_formula_op (step->insn->formula), BP_SHIFTS)
                ? BP_VECTOR_SHIFT
                : BP_VECTOR,
            1);
}

/* Issue slots count double, as the busiest unit differs from node to node.  */
static unsigned
weight_of (const bp_machine *machine, const bp_cost *cost)
{
  unsigned sum = 0;
  for (unsigned n = 0; n < machine->tuning->n_cpus; n++)
    {
      unsigned most = 0;
      for (unsigned unit = 0; unit < BP_UNIT_COUNT; unit++)
        most = bp_max (most, cost->on[n].busy[unit]);
      sum += 2 * cost->on[n].busy[BP_ISSUE] + most;
    }
  return sum / bp_max (machine->tuning->n_cpus, 1) + cost->live_constants;
}

void
bp_price_node (const bp_pool *pool, bp_node *node)
{
  const bp_machine *machine = pool->words;
  switch (node->kind)
    {
    case BP_NODE_CONSTANT:
      node->cost.live_constants = 1;
      if (node->width > 64)
        {
          charge (machine, &node->cost, BP_LOAD, 1);
          charge (machine, &node->cost, BP_SIMPLE, pool->vectors->pool_ops);
        }
      break;
    case BP_NODE_LOAD:
      charge_access (pool, &node->cost, BP_LOAD, node);
      charge_detour (pool, &node->cost, node, node->range);
      break;
    case BP_NODE_SPLAT:
      charge (machine, &node->cost, BP_INTO_VECTOR, 2);
      charge_detour (pool, &node->cost, node, (bp_range){ 0 });
      break;
    case BP_NODE_JOIN:
      /* An insert from memory is no shuffle.  */
      charge (machine, &node->cost, BP_VECTOR, 1);
      break;
    case BP_NODE_OPERATION:
      price_operation (pool, node);
      break;
    case BP_NODE_STEP:
      bp_charge_price (pool->vectors, &node->cost,
                       bp_step_price (pool->vectors, &node->step));
      break;
    case BP_NODE_LANE_PLAN:
      price_lane_plan (pool, node);
      break;
    case BP_NODE_SCALAR:
    case BP_NODE_VECTOR_PLAN:
    case BP_NODE_WORD_PLAN:
      break;
    }
  node->weight = node->varies ? weight_of (machine, &node->cost) : 1;
}

void
bp_price_routine (const bp_pool *pool, bp_routine *routine)
{
  routine->cost = (bp_cost){ 0 };
  routine->n_accesses = routine->vector_bits = 0;
  routine->moves = false;
  for (const bp_act *act = routine->act; act < routine->act + routine->n_acts;
       act++)
    {
      const bp_node *node = act->node;
      if (node->width > 64)
        routine->vector_bits = bp_max (routine->vector_bits, node->width);
      if (bp_is_store (act))
        {
          charge_access (pool, &routine->cost, BP_STORE, node);
          charge_detour (pool, &routine->cost, node, act->range);
          charge (pool->words, &routine->cost, BP_VECTOR, act->offset != 0);
          /* The mask has to be put in its register, unless a loop keeps it
           * there.  */
          charge (pool->words, &routine->cost, BP_SIMPLE,
                  act->gaps && !pool->is_stream ? 2 : 0);
          routine->n_accesses++;
          routine->moves |= act->gaps != 0;
        }
      else if (node->varies)
        {
          bp_add_cost (&routine->cost, &node->cost);
          routine->n_accesses += node->kind == BP_NODE_LOAD;
          routine->moves |= node->kind > BP_NODE_OPERATION
                            || node->how.op == BP_LOOKUP
                            || bp_op_is (node->how.op, BP_SHIFTS);
        }
    }
  for (unsigned n = 0; n < BP_MAX_CPUS; n++)
    routine->cost.on[n].latency = routine->cost.on[n].span = 0;
  routine->weight = weight_of (pool->words, &routine->cost);
}
