#include "core/contest.h"

#include "core/dump.h"
#include "core/picks.h"

#include <limits.h>
#include <string.h>

enum
{
  POOL_SIZE = 8192,
  POOL_BUCKETS = 256,
  /* Offers kept for each goal, since the best one alone need not be the best
     beside the other goals.  */
  SHORTLIST = 4,
  MAX_DEPTH = 4,
  HURRY = 3
};

/* The offers for one goal, best first.  */
typedef struct
{
  unsigned count;
  bp_reg reg[SHORTLIST];
  unsigned score[SHORTLIST];
  const char *planner;
} round;

struct bp_contest
{
  const bp_problem *problem;
  /* The problem's, or its vectors while a goal is theirs.  */
  const bp_machine *machine;
  FILE *dump;
  unsigned goal, depth;
  round *round;
  /* The sources that later goals read.  */
  uint32_t read_later;
  /* For the constants of steps.  */
  bp_arena arena;
  bp_reg n_regs;
  bp_reg bucket[POOL_BUCKETS];
  bp_reg next_in_bucket[POOL_SIZE];
  bp_step pool[POOL_SIZE];
  uint64_t known_zeros[POOL_SIZE];
};

const bp_problem *
bp_contest_problem (const bp_contest *contest)
{
  return contest->problem;
}

const bp_machine *
bp_contest_machine (const bp_contest *contest)
{
  return contest->machine;
}

unsigned
bp_contest_depth (const bp_contest *contest)
{
  return contest->depth;
}

unsigned
bp_usable_width (const bp_contest *contest, unsigned width)
{
  return bp_min (width, contest->machine->word_bits);
}

int
bp_contest_home (const bp_contest *contest)
{
  return contest->depth ? BP_NO_HOME : contest->problem->home[contest->goal];
}

const bp_step *
bp_defining_step (const bp_contest *contest, bp_reg reg)
{
  return reg < (bp_reg)contest->problem->n_sources ? NULL
                                                   : &contest->pool[reg];
}

uint64_t
bp_known_zeros (const bp_contest *contest, bp_reg reg)
{
  const bp_step *step = bp_defining_step (contest, reg);
  if (!step)
    return contest->problem->source[reg].known_zeros;
  return contest->known_zeros[reg];
}

void
bp_claim_zeros (bp_contest *contest, bp_reg reg, uint64_t zeros)
{
  contest->known_zeros[reg] |= zeros;
}

bp_source
bp_describe_reg (const bp_contest *contest, bp_reg reg)
{
  const bp_step *step = bp_defining_step (contest, reg);
  if (step)
    return (bp_source){ .width = bp_step_result_width (step),
                        .known_zeros = bp_known_zeros (contest, reg),
                        .home = BP_NO_HOME,
                        .dies = true };
  bp_source source = contest->problem->source[reg];
  if (contest->read_later >> reg & 1 || source.storage == BP_IN_ARGUMENT_SLOT)
    source.dies = false;
  return source;
}

static bool
same_step (const bp_step *a, const bp_step *b)
{
  return a->insn == b->insn && a->width == b->width
         && a->extended == b->extended && a->input[0] == b->input[0]
         && a->input[1] == b->input[1] && a->i == b->i && a->j == b->j
         && (!a->constant
             || !mpn_cmp (a->constant->limb, b->constant->limb,
                          BP_MASK_LIMBS));
}

bp_reg
bp_add_step (bp_contest *contest, const bp_step *step)
{
  if (!bp_step_is_valid (contest->problem->machine, step))
    return BP_NO_REG;
  uint64_t hash = step->i + 67 * step->j + 31 * (uint64_t)step->input[0]
                  + 523 * (uint64_t)step->input[1];
  bp_reg *bucket = &contest->bucket[hash % (POOL_BUCKETS - 5)];
  for (bp_reg reg = *bucket; reg != BP_NO_REG;
       reg = contest->next_in_bucket[reg])
    if (same_step (&contest->pool[reg], step))
      return reg;
  if (contest->n_regs == POOL_SIZE)
    return BP_NO_REG;
  contest->pool[contest->n_regs] = *step;
  contest->known_zeros[contest->n_regs] = step->extended ? ~bp_ones (32) : 0;
  if (step->constant)
    contest->pool[contest->n_regs].constant
        = bp_expr_constant (&contest->arena, step->width, step->constant)
              ->constant;
  contest->next_in_bucket[contest->n_regs] = *bucket;
  return *bucket = contest->n_regs++;
}

bp_reg
bp_add_constant (bp_contest *contest, const bp_insn *insn, unsigned width,
                 uint64_t value)
{
  bp_step step = { insn,  width,
                   false, { BP_NO_REG, BP_NO_REG },
                   0,     value & bp_ones (width) };
  return bp_add_step (contest, &step);
}

bp_reg
bp_add_unary (bp_contest *contest, const bp_insn *insn, unsigned width,
              bp_reg a, uint64_t i, uint64_t j)
{
  bp_step step
      = { insn, width, false, { a, BP_NO_REG }, i, j & bp_ones (width) };
  return a == BP_NO_REG ? BP_NO_REG : bp_add_step (contest, &step);
}

bp_reg
bp_add_binary (bp_contest *contest, const bp_insn *insn, unsigned width,
               bp_reg a, bp_reg b, uint64_t i, uint64_t j)
{
  bp_step step = { insn, width, false, { a, b }, i, j & bp_ones (width) };
  return a == BP_NO_REG || b == BP_NO_REG ? BP_NO_REG
                                          : bp_add_step (contest, &step);
}

bp_reg
bp_add_extended (bp_contest *contest, bp_reg reg)
{
  if (reg == BP_NO_REG || !bp_defining_step (contest, reg))
    return BP_NO_REG;
  bp_step step = contest->pool[reg];
  step.extended = true;
  return bp_add_step (contest, &step);
}

static unsigned
score_of (const bp_contest *contest, const bp_plan *plan)
{
  const bp_problem *problem = contest->problem;
  return bp_score (problem->machine, plan->cost)
         + (problem->is_hurried ? HURRY * plan->cost.depth : 0);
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
schedule_alone (const bp_contest *contest, bp_reg result, bp_plan *plan)
{
  bp_reg results[BP_MAX_GOALS];
  for (unsigned goal = 0; goal < BP_MAX_GOALS; goal++)
    results[goal] = goal == contest->goal ? result : BP_NO_REG;
  return result != BP_NO_REG
         && bp_plan_schedule (plan, contest->problem, contest->pool, results,
                              false);
}

bp_reg
bp_cheaper (bp_contest *contest, bp_reg a, bp_reg b)
{
  bp_plan plan;
  unsigned first = schedule_alone (contest, a, &plan)
                       ? score_of (contest, &plan)
                       : UINT_MAX;
  return schedule_alone (contest, b, &plan)
                 && score_of (contest, &plan) < first
             ? b
             : a;
}

unsigned
bp_offer (bp_contest *contest, bp_reg result)
{
  round *offers = contest->round;
  for (unsigned n = 0; n < offers->count; n++)
    if (offers->reg[n] == result)
      return 0;

  bp_plan plan;
  if (!schedule_alone (contest, result, &plan))
    return 0;
  if (contest->dump && !contest->depth)
    {
      fprintf (contest->dump, "  candidate for goal %u from %s", contest->goal,
               offers->planner);
      bp_dump_plan (contest->dump, &plan, contest->problem);
    }
  shortlist (offers, result, score_of (contest, &plan));
  return plan.cost.ops;
}

static void
run_planners (bp_contest *contest, const bp_planner *planners, unsigned count,
              const bp_map *goal)
{
  for (unsigned n = 0; n < count; n++)
    {
      contest->round->planner = planners[n].name;
      planners[n].plan (contest, goal);
    }
}

static void
hold_round (bp_contest *contest, round *offers, const bp_map *goal)
{
  const bp_machine *machine = contest->machine;
  if (goal->width > 64 && machine->vectors)
    contest->machine = machine->vectors;
  const bp_target *target = contest->machine->target;
  round *outer = contest->round;
  offers->count = 0;
  contest->round = offers;
  run_planners (contest, target->planners, target->n_planners, goal);
  if (target->apply)
    run_planners (contest, bp_general_planners, bp_n_general_planners, goal);
  if (target->apply && !machine->plans_fields_only
      && contest->depth < MAX_DEPTH - 1
      && bp_count_runs (goal) >= BP_SCATTERED_RUNS)
    run_planners (contest, bp_word_planners, bp_n_word_planners, goal);
  contest->round = outer;
  contest->machine = machine;
}

bp_reg
bp_solve (bp_contest *contest, const bp_map *goal)
{
  if (contest->depth == MAX_DEPTH)
    return BP_NO_REG;
  round offers;
  contest->depth++;
  hold_round (contest, &offers, goal);
  contest->depth--;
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
score_together (const bp_contest *contest, const bp_reg *results,
                bp_plan *plan)
{
  const bp_problem *problem = contest->problem;
  if (!bp_plan_schedule (plan, problem, contest->pool, results, false))
    return UINT_MAX;
  bp_plan reversed;
  if (problem->n_goals > 1 && problem->allows_any_order
      && bp_plan_schedule (&reversed, problem, contest->pool, results, true)
      && score_of (contest, &reversed) < score_of (contest, plan))
    *plan = reversed;
  return score_of (contest, plan);
}

/* Choose an offer for each goal, improving one goal at a time.  */
static bool
combine (const bp_contest *contest, const round *offers, bp_plan *plan)
{
  unsigned n_goals = contest->problem->n_goals;
  bp_reg results[BP_MAX_GOALS];
  for (unsigned goal = 0; goal < n_goals; goal++)
    results[goal] = offers[goal].reg[0];
  unsigned best = score_together (contest, results, plan);
  if (n_goals == 1)
    return best != UINT_MAX;

  for (unsigned goal = 0; goal < n_goals; goal++)
    for (unsigned n = 1; n < offers[goal].count; n++)
      {
        bp_reg incumbent = results[goal];
        results[goal] = offers[goal].reg[n];
        unsigned score = score_together (contest, results, plan);
        if (score < best)
          best = score;
        else
          results[goal] = incumbent;
      }
  return score_together (contest, results, plan) != UINT_MAX;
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

bool
bp_find_plan (const bp_problem *problem, bp_plan *plan, FILE *dump)
{
  /* Too large for the stack, and only one is ever held at a time.  */
  static bp_contest contest;
  bp_release (&contest.arena);
  contest.problem = problem;
  contest.machine = problem->machine;
  contest.dump = dump;
  contest.n_regs = (bp_reg)problem->n_sources;
  memset (contest.bucket, BP_NO_REG, sizeof contest.bucket);

  round offers[BP_MAX_GOALS];
  for (unsigned goal = 0; goal < problem->n_goals; goal++)
    {
      contest.goal = goal;
      contest.read_later = sources_read_after (problem, goal);
      hold_round (&contest, &offers[goal], &problem->goal[goal]);
      if (!offers[goal].count)
        return false;
    }
  if (!combine (&contest, offers, plan))
    return false;
  adopt_constants (plan);
  return BP_ASSUME (bp_plan_is_correct (plan, problem));
}
