/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The checker.  It trusts the evaluator and the instruction table, and nothing
   that a planner says.  */

#include "core/plan/plan.h"

static void
lookup_register (const void *context, unsigned reg, bp_map *map)
{
  const bp_map *maps = context;
  map->width = maps[reg].width;
  for (unsigned i = 0; i < map->width; i++)
    map->bit[i] = maps[reg].bit[i];
}

static bool
is_below (bp_reg reg, unsigned end)
{
  return reg >= 0 && (unsigned)reg < end;
}

/* Whether all that EXPR reads is among the first END registers.  */
static bool
reads_below (const bp_expr *expr, unsigned end)
{
  unsigned available = 0;
  for (unsigned n = 0; n < BP_MAX_OPERANDS && expr->operand[n]; n++)
    {
      if (!reads_below (expr->operand[n], end))
        return false;
      available += expr->operand[n]->width;
    }
  for (unsigned n = 0; expr->selector && n < expr->width / expr->lane; n++)
    if (expr->selector[n] >= (int)(available / expr->lane))
      return false;
  return expr->op != BP_VALUE || expr->value < end;
}

/* The meaning of STEP, which sets REG, or null if it is malformed.  */
static const bp_expr *
meaning_of (const bp_step *step, unsigned reg, const bp_machine *machine,
            bp_arena *arena)
{
  for (unsigned i = 0; i < BP_STEP_INPUTS; i++)
    if (step->input[i] != BP_NO_REG && !is_below (step->input[i], reg))
      return NULL;
  if (!bp_step_is_valid (machine, step))
    return NULL;
  const bp_expr *expr = bp_step_expr (step, arena);
  return reads_below (expr, reg) ? expr : NULL;
}

static bool
run (const bp_plan *plan, const bp_problem *problem, const bp_map *sources,
     bp_sums *sums)
{
  bp_arena *arena = &sums->arena;
  bp_map *maps = BP_NEW (arena, bp_map, problem->n_sources + plan->n_steps);
  bp_scope scope = { lookup_register, maps, sums };
  unsigned reg = 0;
  for (; reg < problem->n_sources; reg++)
    {
      bp_mask zeros = bp_mask_of (problem->source[reg].known_zeros);
      bp_map_source (&maps[reg], problem->source[reg].width, reg);
      bp_map_put (&maps[reg], &zeros, BP_ZERO);
      if (sources)
        lookup_register (sources, reg, &maps[reg]);
    }
  for (unsigned n = 0; n < plan->n_steps; n++, reg++)
    {
      const bp_expr *expr
          = meaning_of (&plan->step[n], reg, problem->machine, arena);
      if (!expr)
        return false;
      bp_evaluate (expr, &scope, &maps[reg]);
    }
  for (unsigned goal = 0; goal < problem->n_goals; goal++)
    if (!is_below (plan->result[goal], reg)
        || !bp_map_meets (&maps[plan->result[goal]], &problem->goal[goal]))
      return false;
  return true;
}

/* Whether nothing needs REG, or takes its place, after step N.  */
static bool
is_dead_after (const bp_plan *plan, const bp_problem *problem, bp_reg reg,
               unsigned n)
{
  for (unsigned goal = 0; goal < problem->n_goals; goal++)
    if (plan->result[goal] == reg)
      return false;
  while (++n < plan->n_steps)
    if (bp_step_reads (&plan->step[n], reg) || plan->reuses[n] == reg)
      return false;
  return true;
}

static bool
overwrites_only_dead (const bp_plan *plan, const bp_problem *problem)
{
  for (unsigned n = 0; n < plan->n_steps; n++)
    if (plan->reuses[n] != BP_NO_REG
        && !(is_below (plan->reuses[n], problem->n_sources + n)
             && is_dead_after (plan, problem, plan->reuses[n], n)))
      return false;
  return true;
}

static bool
reads_nothing_late (const bp_plan *plan, const bp_problem *problem)
{
  for (unsigned goal = 0; goal < problem->n_goals; goal++)
    for (unsigned n = 0; n < plan->steps_before[goal]; n++)
      for (unsigned i = 0; i < BP_STEP_INPUTS; i++)
        if (bp_is_late (problem, plan->step[n].input[i], goal))
          return false;
  return true;
}

bool
bp_plan_meets (const bp_plan *plan, const bp_problem *problem,
               const bp_map *sources)
{
  bp_sums sums = { 0 };
  bool correct = run (plan, problem, sources, &sums)
                 && overwrites_only_dead (plan, problem)
                 && reads_nothing_late (plan, problem);
  bp_release (&sums.arena);
  return correct;
}
