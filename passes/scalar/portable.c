/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "scalar/portable.h"

#include "scalar/scalar.h"

/* clang-format off */
#define ROW(syntax, formula) { syntax, formula, 8 + 16 + 32 + 64, 0, { 1, 1, 4, BP_UNTIED }, BP_EXTENDS }

static const bp_insn with_constant[BP_OP_COUNT] = {
  [BP_CONSTANT] = ROW ("mov %0,@j", "j"),
  [BP_SHL] = ROW ("shl %0,%1,@j", "(shl a j)"),
  [BP_SHR] = ROW ("shr %0,%1,@j", "(shr a j)"),
  [BP_SAR] = ROW ("sar %0,%1,@j", "(sar a j)"),
  [BP_AND] = ROW ("and %0,%1,@j", "(and a j)"),
  [BP_IOR] = ROW ("or %0,%1,@j", "(ior a j)"),
  [BP_XOR] = ROW ("xor %0,%1,@j", "(xor a j)"),
};

const bp_insn bp_portable_logic[] = {
  ROW ("and %0,%1,%2", "(and a b)"), ROW ("or %0,%1,%2", "(ior a b)"), ROW ("xor %0,%1,%2", "(xor a b)"),
};
/* clang-format on */

bp_reg
bp_portable_apply (bp_builder *builder, bp_op op, unsigned width, bp_reg x,
                   uint64_t operand)
{
  width = bp_usable_width (builder, width);
  return op == BP_CONSTANT
             ? bp_add_constant (builder, &with_constant[op], width, operand)
             : bp_add_unary (builder, &with_constant[op], width, x, 0,
                             operand);
}

/* The bits BITS of GOAL, all from one source at one distance.  */
static bp_reg
build_group (bp_builder *builder, const bp_map *goal, unsigned width,
             uint64_t bits, uint64_t cared)
{
  unsigned at = bp_lowest (bits), from = bp_atom_index (goal->bit[at]);
  bp_reg x = (bp_reg)bp_atom_source (goal->bit[at]);
  uint64_t possible = ~bp_known_zeros (builder, x) & bp_ones (width);
  if (at != from)
    x = bp_portable_apply (builder, at > from ? BP_SHL : BP_SHR, width, x,
                           at > from ? at - from : from - at);
  possible = at > from ? possible << (at - from) : possible >> (from - at);
  return possible & cared & ~bits
             ? bp_portable_apply (builder, BP_AND, width, x, bits)
             : x;
}

static void
plan_groups (bp_builder *builder, const bp_map *goal)
{
  unsigned width = bp_goal_width (goal, false);
  uint64_t cared = bp_ones (goal->width) & ~bp_map_find_word (goal, BP_ANY);
  uint64_t filled = cared & ~bp_map_find_word (goal, BP_ZERO);
  bp_reg result = BP_NO_REG;
  for (uint64_t left = filled, bits = 0; left; left &= ~bits)
    {
      unsigned first = bp_lowest (left);
      if (bp_is_inverted (goal->bit[first]))
        return;
      bits = 0;
      for (unsigned i = first; i < goal->width; i++)
        bits |= (uint64_t)(goal->bit[i]
                           == goal->bit[first] + (i - first) * BP_NEXT_ATOM)
                << i;
      bp_reg group = build_group (builder, goal, width, bits, cared);
      result = left == filled
                   ? group
                   : bp_combine (builder, BP_IOR, width, result, group);
    }
  bp_offer (builder, result);
}

static const bp_planner planners[] = { { "groups", plan_groups },
                                       BP_PEELING_PLANNERS,
                                       BP_WHOLE_WORD_PLANNERS };

#define TARGET(N_PLANNERS)                                                    \
  {                                                                           \
    .planners = planners, .n_planners = N_PLANNERS, .cycles_per_op = 8,       \
    .apply = bp_portable_apply, .logic = bp_portable_logic                    \
  }

/* The quick one leaves out the planners for whole words.  */
static const bp_target quick = TARGET (5),
                       thorough = TARGET (BP_COUNT (planners));

bp_machine
bp_portable_machine (bool is_thorough)
{
  return (bp_machine){ is_thorough ? &thorough : &quick, 64,
                       .scratch_registers = BP_MAX_STEPS,
                       .tuning = bp_nominal_tuning () };
}

bool
bp_is_portable (const bp_machine *machine)
{
  return machine->target->apply == bp_portable_apply;
}

/* The narrowest lane that holds all the bits that PROBLEM reads and makes.  */
static unsigned
widest_value (const bp_problem *problem)
{
  unsigned highest = 7;
  for (const bp_map *goal = problem->goal;
       goal < problem->goal + problem->n_goals; goal++)
    for (unsigned i = 0; i < goal->width; i++)
      highest
          |= i
             | (bp_is_atom (goal->bit[i]) ? bp_atom_index (goal->bit[i]) : 0);
  return 1U << bp_length (highest);
}

const bp_rewrite *
bp_choose_for_loop (const bp_rewrite *scalar, unsigned statements,
                    unsigned lanes)
{
  static bp_machine machine;
  static bp_rewrite portable;
  const bp_region *region = &scalar->region;
  machine = bp_portable_machine (true);
  portable.region = *region;
  portable.description = scalar->description;
  portable.region.problem.machine = &machine;
  portable.region.problem.favours_latency = false;
  machine.word_bits = widest_value (&region->problem);
  if (!bp_find_plan (&portable.region.problem, &portable.plan, NULL))
    {
      machine.word_bits = 64;
      if (!bp_find_plan (&portable.region.problem, &portable.plan, NULL))
        return scalar;
    }
  /* The turns of such a loop overlap, so their depth does not count.  */
  bp_cost old = bp_simple_cost (&machine, region->cost.ops, 0),
          shifts = bp_simple_cost (&machine, portable.plan.cost.ops, 0);
  /* In wider lanes, each instruction does less of the work.  */
  unsigned bits = 0;
  for (unsigned n = 0; n < region->n_dying; n++)
    bits += bp_min (region->dying[n]->width, machine.word_bits);
  bp_cost narrow
      = bp_simple_cost (&machine,
                        region->cost.ops * bits
                            / bp_max (region->n_dying * machine.word_bits, 1),
                        0);
  bool is_shorter = !bp_judge (&machine, (bp_proposal){ narrow, shifts });
  bp_proposal unvectorised
      = { is_shorter ? shifts : old, scalar->plan.cost, .lanes = lanes,
          .other_ops = statements - bp_min (statements, region->n_dying) };
  return !bp_judge (&machine, unvectorised) ? scalar
         : is_shorter                       ? &portable
                                            : NULL;
}
