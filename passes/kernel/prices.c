/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What nodes and kernels cost.  Turns and blocks are taken to overlap, so
   only throughput counts.  */

#include "core/expr/formula.h"
#include "core/map/word.h"
#include "kernel/kernel.h"
#include "vector/vector.h"

static void
charge (const bp_machine *machine, bp_cost *cost, bp_class kind, unsigned ops)
{
  cost->ops += ops;
  bp_charge (machine, cost, kind, ops);
}

/* An operation's constants are nodes of their own, so only its own
   instructions count.  */
static void
charge_operation (const bp_pool *pool, bp_cost *cost, const bp_insn *row)
{
  if (BP_ASSUME (row))
    charge (pool->vectors, cost, row->price.kind, row->price.depth);
}

bp_price
bp_price_access (const bp_machine *vectors, bp_class kind, unsigned width,
                 unsigned bits, unsigned lane)
{
  BP_ASSUME (kind == BP_LOAD || kind == BP_STORE);
  bp_step step = { .width = width, .i = lane };
  if (width > 64)
    step.insn = kind == BP_LOAD ? bp_find_load (vectors, width, bits)
                                : bp_find_store (vectors, width, bits, lane);
  if (step.insn)
    return bp_step_price (vectors, &step);
  bp_price price = { 1, 1, 4, BP_UNTIED, kind };
  /* The lane is first brought down.  */
  if (width > 64 && lane)
    {
      price = bp_price_access (vectors, kind, width, bits, 0);
      price.ops++;
    }
  return price;
}

static void
price_arithmetic (const bp_pool *pool, bp_node *node)
{
  const bp_machine *vectors = pool->vectors;
  if (node->width <= 64)
    {
      /* A comparison also sets a register, and fills it.  */
      charge (pool->words, &node->cost,
              node->op == BP_MULT ? BP_MULTIPLY : BP_SIMPLE,
              bp_op_is (node->op, BP_COMPARES) ? 3 : 1);
      return;
    }
  charge_operation (pool, &node->cost, node->row);
  /* At 512 bits a comparison sets a predicate, which then fills the lanes.  */
  if (node->width > 256 && bp_op_is (node->op, BP_COMPARES))
    charge (vectors, &node->cost, BP_PREDICATE, 1);
  /* A mask after a shift of bytes in pairs; and two tests for NaNs and two
     masks, to keep a comparison quiet.  */
  unsigned masks
      = bp_op_is (node->op, BP_SHIFTS) && node->row->lane != node->lane ? 1
        : node->is_quieted                                              ? 4
                                                                        : 0;
  while (masks--)
    charge_operation (pool, &node->cost,
                      bp_find_operation (vectors, BP_AND, 0, false));
}

/* The portable target's steps, as they will be on each lane.  */
static void
price_lane_plan (const bp_pool *pool, bp_node *node)
{
  node->cost = (bp_cost){ 0 };
  for (const bp_step *step = node->steps; step < node->steps + node->n_steps;
       step++)
    {
      bp_op op = bp_formula_op (step->insn->formula);
      charge_operation (
          pool, &node->cost,
          bp_find_operation (pool->vectors,
                             bp_op_is (op, BP_SHIFTS) ? op : BP_AND,
                             node->lane, true));
    }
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
  bp_step step = { node->row, node->width };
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
    case BP_NODE_SPLAT:
    case BP_NODE_JOIN:
      if (node->row)
        bp_charge_price (machine, &node->cost,
                         bp_step_price (pool->vectors, &step));
      else
        charge (machine, &node->cost, BP_LOAD, 1);
      break;
    case BP_NODE_ARITHMETIC:
      price_arithmetic (pool, node);
      break;
    case BP_NODE_STEP:
      bp_charge_price (machine, &node->cost,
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

static void
charge_store (const bp_pool *pool, bp_cost *cost, const bp_operation *store)
{
  unsigned bits = 8 * (unsigned)(store->range.end - store->range.first);
  bp_charge_price (pool->words, cost,
                   bp_price_access (pool->vectors, BP_STORE,
                                    store->node->width, bits,
                                    8 * store->offset / bits));
  /* A mask has to be put in its register, unless a loop keeps it there.  */
  charge (pool->words, cost, BP_SIMPLE,
          store->gaps && !pool->is_stream ? 2 : 0);
}

/* Whether NODE takes any bit to another place.  */
static bool
moves (const bp_node *node)
{
  return node->n_steps || node->kind == BP_NODE_STEP || node->op == BP_LOOKUP
         || bp_op_is (node->op, BP_SHIFTS);
}

void
bp_price_kernel (const bp_pool *pool, bp_kernel *kernel)
{
  kernel->cost = (bp_cost){ 0 };
  kernel->n_accesses = kernel->vector_bits = 0;
  kernel->moves = false;
  for (const bp_operation *each = kernel->operation;
       each < kernel->operation + kernel->n_operations; each++)
    {
      const bp_node *node = each->node;
      if (node->width > 64)
        kernel->vector_bits = bp_max (kernel->vector_bits, node->width);
      if (bp_is_store (each))
        {
          charge_store (pool, &kernel->cost, each);
          kernel->n_accesses++;
          kernel->moves |= each->gaps != 0;
        }
      else if (node->varies)
        {
          bp_add_cost (&kernel->cost, &node->cost);
          kernel->n_accesses += node->kind == BP_NODE_LOAD;
          kernel->moves |= moves (node);
        }
    }
  for (unsigned n = 0; n < BP_MAX_CPUS; n++)
    kernel->cost.on[n].latency = kernel->cost.on[n].span = 0;
  kernel->weight
      = bp_for_width (kernel, weight_of (pool->words, &kernel->cost));
}
