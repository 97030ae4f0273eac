/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Asking the planners, and selecting among their offers.  */

#include "core/map/bit-table.h"
#include "core/plan/builder-state.h"
#include "core/plan/dump.h"
#include "core/plan/memo.h"
#include "core/util/budget.h"

#include <limits.h>
#include <string.h>

enum
{
  MAX_DEPTH = 4
};

static unsigned
score_of (const bp_builder *builder, const bp_plan *plan)
{
  return bp_plan_score (plan, builder->problem);
}

static void
shortlist (round *offers, bp_reg reg, unsigned score)
{
  unsigned at = offers->count;
  for (; at && offers->score[at - 1] > score; at--)
    if (at < SHORTLIST)
      {
        offers->reg[at] = offers->reg[at - 1];
        offers->score[at] = offers->score[at - 1];
      }
  if (at == SHORTLIST)
    return;
  offers->reg[at] = reg;
  offers->score[at] = score;
  offers->count = bp_min (offers->count + 1, SHORTLIST);
}

static bool
schedule_alone (const bp_builder *builder, bp_reg result, bp_plan *plan)
{
  bp_reg results[BP_MAX_GOALS];
  for (unsigned goal = 0; goal < BP_MAX_GOALS; goal++)
    results[goal] = goal == builder->goal ? result : BP_NO_REG;
  return result != BP_NO_REG
         && bp_plan_schedule (plan, builder->problem, builder->pool, results,
                              false);
}

bp_reg
bp_cheaper (bp_builder *builder, bp_reg a, bp_reg b)
{
  bp_plan plan;
  unsigned first = schedule_alone (builder, a, &plan)
                       ? score_of (builder, &plan)
                       : UINT_MAX;
  return schedule_alone (builder, b, &plan)
                 && score_of (builder, &plan) < first
             ? b
             : a;
}

static unsigned
offer_as_it_is (bp_builder *builder, bp_reg result)
{
  round *offers = builder->round;
  for (unsigned n = 0; n < offers->count; n++)
    if (offers->reg[n] == result)
      return 0;

  bp_plan plan;
  if (!schedule_alone (builder, result, &plan))
    return 0;
  if (builder->dump && !builder->depth)
    {
      fprintf (builder->dump, "  candidate for goal %u from %s", builder->goal,
               offers->planner);
      bp_dump_plan (builder->dump, &plan, builder->problem);
    }
  shortlist (offers, result, score_of (builder, &plan));
  return plan.cost.ops;
}

unsigned
bp_offer (bp_builder *builder, bp_reg result)
{
  unsigned ops = offer_as_it_is (builder, result);
  bp_reg balanced = ops && !builder->machine->place.for_size
                        ? bp_balance (builder, result)
                        : result;
  if (balanced != result)
    offer_as_it_is (builder, balanced);
  return ops;
}

static void
hold_round (bp_builder *builder, round *offers, const bp_map *goal)
{
  const bp_machine *machine = builder->machine;
  if (goal->width > 64 && machine->vectors)
    builder->machine = machine->vectors;
  const bp_target *target = builder->machine->target;
  round *outer = builder->round;
  offers->count = 0;
  builder->round = offers;
  bool is_whole_word
      = builder->depth < (machine->place.is_hurried ? 1 : MAX_DEPTH - 1)
        && target->apply && bp_count_runs (goal) >= BP_SCATTERED_RUNS;
  for (const bp_planner *planner = target->planners;
       planner < target->planners + target->n_planners; planner++)
    if ((is_whole_word || !planner->takes_whole_words)
        && planner->leaves_vectors
               == (builder->machine->word_bits > 64 && goal->width <= 64))
      {
        offers->planner = planner->name;
        planner->plan (builder, goal);
      }
  builder->round = outer;
  builder->machine = machine;
}

bp_reg
bp_solve (bp_builder *builder, const bp_map *goal)
{
  if (builder->depth == MAX_DEPTH)
    return BP_NO_REG;
  round offers;
  builder->depth++;
  hold_round (builder, &offers, goal);
  builder->depth--;
  return offers.count ? offers.reg[0] : BP_NO_REG;
}

static uint32_t
sources_read_after (const bp_problem *problem, unsigned goal)
{
  uint32_t sources = 0;
  while (++goal < problem->n_goals)
    for (unsigned i = 0; i < problem->goal[goal].width; i++)
      if (bp_is_atom (problem->goal[goal].bit[i]))
        sources |= 1U << bp_atom_source (problem->goal[goal].bit[i]);
  return sources;
}

static unsigned
score_together (const bp_builder *builder, const bp_reg *results,
                bp_plan *plan)
{
  const bp_problem *problem = builder->problem;
  if (!bp_plan_schedule (plan, problem, builder->pool, results, false))
    return UINT_MAX;
  bp_plan reversed;
  if (problem->n_goals > 1 && problem->allows_any_order
      && bp_plan_schedule (&reversed, problem, builder->pool, results, true)
      && score_of (builder, &reversed) < score_of (builder, plan))
    *plan = reversed;
  return score_of (builder, plan);
}

/* Choose an offer for each goal, improving one goal at a time.  */
static bool
combine (const bp_builder *builder, const round *offers, bp_plan *plan)
{
  unsigned n_goals = builder->problem->n_goals;
  bp_reg results[BP_MAX_GOALS];
  for (unsigned goal = 0; goal < n_goals; goal++)
    results[goal] = offers[goal].reg[0];
  unsigned best = score_together (builder, results, plan);
  if (n_goals == 1)
    return best != UINT_MAX;

  for (unsigned goal = 0; goal < n_goals; goal++)
    for (unsigned n = 1; n < offers[goal].count; n++)
      {
        bp_reg incumbent = results[goal];
        results[goal] = offers[goal].reg[n];
        unsigned score = score_together (builder, results, plan);
        if (score < best)
          best = score;
        else
          results[goal] = incumbent;
      }
  return score_together (builder, results, plan) != UINT_MAX;
}

static void
adopt_constants (bp_plan *plan)
{
  for (unsigned n = 0; n < plan->n_steps; n++)
    if (plan->step[n].constant)
      {
        plan->constant[n] = *plan->step[n].constant;
        plan->step[n].constant = &plan->constant[n];
      }
}

bp_builder *
bp_open_builder (const bp_problem *problem, FILE *dump)
{
  /* Too large for the stack, and only one is ever held at a time.  */
  static bp_builder builder;
  bp_release (&builder.arena);
  builder.problem = problem;
  builder.machine = problem->machine;
  builder.dump = dump;
  builder.goal = builder.read_later = 0;
  builder.n_regs = (bp_reg)problem->n_sources;
  memset (builder.bucket, BP_NO_REG, sizeof builder.bucket);
  return &builder;
}

bool
bp_builder_schedule (const bp_builder *builder, const bp_reg *results,
                     bp_plan *plan)
{
  return score_together (builder, results, plan) != UINT_MAX;
}

static bool
search (const bp_problem *problem, bp_plan *plan, FILE *dump)
{
  bp_builder *builder = bp_open_builder (problem, dump);
  round offers[BP_MAX_GOALS];
  for (unsigned goal = 0; goal < problem->n_goals; goal++)
    {
      builder->goal = goal;
      builder->read_later = sources_read_after (problem, goal);
      hold_round (builder, &offers[goal], &problem->goal[goal]);
      if (!offers[goal].count)
        return false;
    }
  return combine (builder, offers, plan);
}

bool
bp_find_plan (const bp_problem *problem, bp_plan *plan, FILE *dump)
{
  if (!bp_has_budget ())
    return false;
  uint64_t hash = bp_hash_problem (problem);
  bool is_solved;
  /* A dump shows the candidates each time.  */
  if (dump || !bp_recall (hash, &is_solved, plan))
    {
      is_solved = search (problem, plan, dump);
      bp_remember (hash, is_solved ? plan : NULL);
    }
  if (!is_solved)
    return false;
  adopt_constants (plan);
  return BP_ASSUME (bp_plan_meets (plan, problem, NULL));
}
