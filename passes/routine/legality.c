/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which nodes the machine can do, at whatever price.  Operations are left to
   GCC, and the table of instructions shows which of them the machine has.  */

#include "core/expr/formula.h"
#include "routine/routine.h"
#include "vector/vector.h"

static bool
has_row (const bp_machine *vectors, const char *formula, unsigned lane)
{
  return bp_find_formula (vectors, formula, lane,
                          (bp_step){ .width = 128, .i = 1 });
}

const bp_insn *
bp_find_lookup (const bp_machine *vectors, bool *is_reversed)
{
  bp_step step = { .width = 128 };
  const bp_insn *row
      = bp_find_formula (vectors, BP_TABLE_IN_REGISTER, 8, step);
  *is_reversed = !row;
  return row ? row
             : bp_find_formula (vectors, BP_REVERSED_TABLE_IN_REGISTER, 8,
                                step);
}

bool
bp_has_operation (const bp_machine *vectors, bp_operator how, unsigned lane,
                  bool is_uniform)
{
  bool is_reversed;
  if (bp_is_logic (how.op))
    return true;
  if (how.op == BP_LOOKUP)
    return lane == 8 && bp_find_lookup (vectors, &is_reversed);
  if (how.op == BP_MULT)
    return lane == 16
           || (lane == 32
               && (has_row (vectors, BP_PRODUCT, 32)
                   || has_row (vectors, BP_ROTATE, 64)));
  if (how.op == BP_SAR && lane == 64 && !has_row (vectors, BP_ROTATE, 64))
    return false;
  if (bp_op_is (how.op, BP_SHIFTS))
    return has_row (vectors, is_uniform ? BP_SHIFT_LEFT : BP_SHIFT_EACH_LEFT,
                    lane);
  return lane < 64
         || has_row (vectors,
                     how.foreign || bp_compares (how) ? BP_SHIFT_EACH_LEFT
                                                      : BP_SHIFT_LEFT,
                     64);
}

bool
bp_has_shift_by_word (const bp_machine *vectors, bp_operator how,
                      unsigned lane)
{
  return bp_has_operation (vectors, how, lane, true)
         || (lane == 8 && how.op != BP_SAR);
}

bool
bp_is_uniform (const bp_node *counts, unsigned lane)
{
  for (unsigned i = lane; i < counts->width; i++)
    if (counts->bits[i] != counts->bits[i - lane])
      return false;
  return counts->width == lane || counts->kind == BP_NODE_CONSTANT;
}

static bool
can_operate (const bp_pool *pool, const bp_node *node)
{
  if (node->width <= 64)
    return node->how.op != BP_LOOKUP && node->width <= pool->words->word_bits;
  return bp_has_operation (pool->vectors, node->how, node->lane,
                           bp_is_uniform (node->input[1], node->lane))
         || (node->input[1]->width <= 64
             && bp_has_shift_by_word (pool->vectors, node->how, node->lane));
}

/* The steps are the portable target's, and are to be done on each lane.  */
static bool
can_follow_lane_plan (const bp_pool *pool, const bp_node *node)
{
  for (const bp_step *step = node->steps; step < node->steps + node->n_steps;
       step++)
    {
      bp_operator how = { bp_formula_op (step->insn->formula) };
      if (step->width != node->lane || step->extended
          || (bp_op_is (how.op, BP_SHIFTS)
              && !bp_has_operation (pool->vectors, how, node->lane, true)))
        return false;
    }
  return true;
}

static bool
input_fits (const bp_node *node, unsigned n)
{
  unsigned width = node->input[n]->width;
  switch (node->kind)
    {
    case BP_NODE_SPLAT:
    case BP_NODE_WORD_PLAN:
      return width <= 64;
    case BP_NODE_JOIN:
      return 2 * width == node->width;
    case BP_NODE_STEP:
      return width == node->step.width;
    case BP_NODE_OPERATION:
      return width == node->width
             || (n && bp_op_is (node->how.op, BP_SHIFTS)
                 && width == node->lane);
    default:
      return width == node->width;
    }
}

bool
bp_has_fitting_inputs (const bp_node *node)
{
  for (unsigned n = 0; n < node->n_inputs; n++)
    if (!input_fits (node, n))
      return false;
  return true;
}

bool
bp_is_legal (const bp_pool *pool, const bp_node *node)
{
  switch (node->kind)
    {
    case BP_NODE_LOAD:
      return bp_can_access (pool, node->number, node->range);
    case BP_NODE_OPERATION:
      return can_operate (pool, node);
    case BP_NODE_STEP:
      return bp_step_is_valid (pool->vectors, &node->step);
    case BP_NODE_LANE_PLAN:
      return can_follow_lane_plan (pool, node);
    default:
      return true;
    }
}
