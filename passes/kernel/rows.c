/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rows that do a kernel's nodes and stores.  What has none, the machine
   cannot do at any price.  */

#include "core/expr/formula.h"
#include "core/map/word.h"
#include "kernel/kernel.h"

/* The ways in which a row may spell each operation, in the order in which they
   are tried.  A count that is the same in all lanes may also be in a word.  */
static const struct
{
  const char *by_count, *formula[4];
} spellings[] = {
#define BP_OP(name, word, ...)                                                \
  { "(" word " a i)",                                                         \
    { "(" word " a b)", "(not (" word " a b))", "(" word " a c)",             \
      "(" word " a)" } },
#include "core/expr/ops.def"
#undef BP_OP
};

const bp_insn *
bp_find_operation (const bp_machine *vectors, bp_op op, unsigned lane,
                   bool is_uniform)
{
  bp_step step = { .width = 128, .i = 1 };
  const bp_insn *best
      = op == BP_LOOKUP ? bp_find_formula (
            vectors, BP_REVERSED_TABLE_IN_REGISTER, lane, step)
        : is_uniform && bp_op_is (op, BP_SHIFTS)
            ? bp_find_formula (vectors, spellings[op].by_count, lane, step)
            : NULL;
  for (unsigned n = 0; n < BP_COUNT (spellings->formula)
                       && !(best && !bp_op_is (op, BP_COMPARES));
       n++)
    {
      const bp_insn *row
          = bp_find_formula (vectors, spellings[op].formula[n],
                             bp_is_logic (op) ? 32 : lane, step);
      best = row && (!best || row->price.depth < best->price.depth) ? row
                                                                    : best;
    }
  return best;
}

const bp_insn *
bp_find_shift_by_word (const bp_machine *vectors, bp_op op, unsigned lane)
{
  const bp_insn *row = bp_find_operation (vectors, op, lane, true);
  return row || lane > 8 || op == BP_SAR
             ? row
             : bp_find_operation (vectors, op, 16, true);
}

bool
bp_reverses_table (const bp_machine *vectors)
{
  return bp_has_formula (vectors, BP_REVERSED_TABLE_IN_REGISTER);
}

bool
bp_crosses_freely (const bp_machine *vectors)
{
  const bp_target *target = vectors->target;
  for (const bp_insn *row = target->insns;
       row < target->insns + target->n_insns; row++)
    if (row->lane == 8 && row->control.side && !row->control.group
        && bp_has (vectors, row->features))
      return true;
  return false;
}

const bp_insn *
bp_find_load (const bp_machine *vectors, unsigned width, unsigned bits)
{
  bp_step step = { .width = width };
  const bp_insn *row
      = bits < width
            ? bp_find_lane_function (vectors, bp_take_repeated, bits, step)
            : NULL;
  return row ? row
             : bp_find_lane_function (vectors, bp_take_loaded, bits, step);
}

const bp_insn *
bp_find_store (const bp_machine *vectors, unsigned width, unsigned bits,
               unsigned lane)
{
  const bp_insn *row = bp_find_lane_function (
      vectors, bp_take_stored, bits, (bp_step){ .width = width, .i = lane });
  return row && (!lane || row->fits) ? row : NULL;
}

static bool
is_uniform (const bp_node *counts, unsigned lane)
{
  for (unsigned i = lane; i < counts->width; i++)
    if (counts->bits[i] != counts->bits[i - lane])
      return false;
  return counts->width == lane || counts->kind == BP_NODE_CONSTANT;
}

/* The steps are the portable target's, and are to be done on each lane.  */
static bool
can_follow_lane_plan (const bp_pool *pool, const bp_node *node)
{
  for (const bp_step *step = node->steps; step < node->steps + node->n_steps;
       step++)
    {
      bp_op op = bp_formula_op (step->insn->formula);
      if (step->width != node->lane || step->extended
          || (bp_op_is (op, BP_SHIFTS)
              && !bp_find_operation (pool->vectors, op, node->lane, true)))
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
    case BP_NODE_ARITHMETIC:
      return width == node->width
             || (n && bp_op_is (node->op, BP_SHIFTS) && width == node->lane);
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

static const bp_insn *
row_for (const bp_machine *vectors, const bp_node *node)
{
  bp_step step = { .width = node->width };
  if (node->kind == BP_NODE_LOAD)
    return bp_find_load (vectors, node->width,
                         8 * (unsigned)(node->range.end - node->range.first));
  if (node->kind == BP_NODE_SPLAT || node->kind == BP_NODE_JOIN)
    return bp_find_lane_function (
        vectors,
        node->kind == BP_NODE_JOIN ? bp_take_joined : bp_take_splatted, 0,
        step);
  return node->input[1]->width <= 64
             ? bp_find_shift_by_word (vectors, node->op, node->lane)
             : bp_find_operation (vectors, node->op, node->lane,
                                  is_uniform (node->input[1], node->lane));
}

bool
bp_choose_row (const bp_pool *pool, bp_node *node)
{
  switch (node->kind)
    {
    case BP_NODE_LOAD:
    case BP_NODE_SPLAT:
    case BP_NODE_JOIN:
    case BP_NODE_ARITHMETIC:
      if (node->width <= 64)
        return node->op != BP_LOOKUP && node->width <= pool->words->word_bits;
      node->row = row_for (pool->vectors, node);
      node->is_quieted = pool->effects->has_flags && node->row
                         && node->row->flags & BP_IS_LOUD;
      return node->row
             && (node->kind != BP_NODE_LOAD
                 || bp_can_access (pool, node->number, node->range));
    case BP_NODE_STEP:
      return bp_step_is_valid (pool->vectors, &node->step);
    case BP_NODE_LANE_PLAN:
      return can_follow_lane_plan (pool, node);
    default:
      return true;
    }
}

bool
bp_is_negated (const bp_node *node)
{
  return node->row ? bp_formula_op (node->row->formula) == BP_NOT
                   : node->op == BP_DIFFERS;
}
