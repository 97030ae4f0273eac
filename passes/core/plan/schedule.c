/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Putting steps in order.  Depth first keeps few values live.  A step that
   overwrites an input lets that input's other readers go first when that
   saves a copy.  */

#include "core/plan/plan.h"

#include "core/util/budget.h"

#include <string.h>

enum
{
  MAX_NODES = BP_MAX_SOURCES + BP_MAX_STEPS
};

/* A source or a step that the results need.  Its inputs number nodes.  */
typedef struct
{
  bp_reg in_pool;
  bp_reg in_plan;
  bp_step step;
  /* The first goal that needs it.  */
  unsigned goal;
} node;

typedef struct
{
  const bp_problem *problem;
  const bp_step *pool;
  bp_plan *plan;
  int n_nodes;
  node node[MAX_NODES];
} scheduler;

/* The node for REG of the pool, or BP_NO_REG if there is no room.  */
static int
collect (scheduler *s, bp_reg reg, unsigned goal)
{
  for (int n = s->n_nodes; n--;)
    if (s->node[n].in_pool == reg)
      return n;
  if (!BP_ASSUME (reg >= 0))
    return BP_NO_REG;
  bp_step step = s->pool[reg];
  for (unsigned i = 0; i < BP_STEP_INPUTS && step.input[i] != BP_NO_REG; i++)
    if ((step.input[i] = collect (s, step.input[i], goal)) == BP_NO_REG)
      return BP_NO_REG;
  if (s->n_nodes == (int)s->problem->n_sources + BP_MAX_STEPS)
    return BP_NO_REG;
  s->node[s->n_nodes] = (node){ reg, BP_NO_REG, step, goal };
  return s->n_nodes++;
}

/* Whether CANDIDATE could run now, while GOAL is being computed.  */
static bool
is_ready (const scheduler *s, const node *candidate, unsigned goal)
{
  for (unsigned i = 0; i < BP_STEP_INPUTS; i++)
    {
      bp_reg input = candidate->step.input[i];
      if (input != BP_NO_REG
          && (s->node[input].in_plan == BP_NO_REG
              || bp_is_late (s->problem, input, goal)))
        return false;
    }
  return true;
}

static bool
waits_to_read (const node *reader, int input)
{
  return reader->in_plan == BP_NO_REG && bp_step_reads (&reader->step, input);
}

static void
place (scheduler *s, node *next)
{
  bp_step *step = &s->plan->step[s->plan->n_steps];
  *step = next->step;
  for (unsigned i = 0; i < BP_STEP_INPUTS && step->input[i] != BP_NO_REG; i++)
    step->input[i] = s->node[step->input[i]].in_plan;
  next->in_plan = (bp_reg)(s->problem->n_sources + s->plan->n_steps++);
}

static void
place_other_readers (scheduler *s, int writer)
{
  int input = s->node[writer].step.input[0];
  for (int n = writer + 1; n < s->n_nodes; n++)
    if (waits_to_read (&s->node[n], input)
        && (s->node[n].step.insn->price.tie != BP_UNTIED
            || !is_ready (s, &s->node[n], s->node[writer].goal)))
      return;
  for (int n = writer + 1; n < s->n_nodes; n++)
    if (waits_to_read (&s->node[n], input))
      place (s, &s->node[n]);
}

/* Whether the constant STEP is made before the loop.  A word then takes one of
   the FREE_REGISTERS, unless it is there already.  */
static bool
hoist (const bp_step *step, const bp_place *place, unsigned *free_registers)
{
  if (!place->hoists_constants || step->input[0] != BP_NO_REG)
    return false;
  bool is_free = step->insn->lane;
  for (unsigned n = 0; n < place->n_hoisted; n++)
    is_free |= place->hoisted[n] == step->j;
  if (is_free || !*free_registers)
    return is_free;
  --*free_registers;
  return true;
}

static bool
same_operands (const bp_insn *a, const bp_insn *b)
{
  return a->operands && b->operands ? !strcmp (a->operands, b->operands)
                                    : !a->operands && !b->operands;
}

/* Whether a step before STEP, from FIRST on, has its vector of constants.  */
static bool
shares_constant (const bp_step *first, const bp_step *step)
{
  for (; first < step; first++)
    if (step->constant ? first->constant
                             && !mpn_cmp (first->constant->limb,
                                          step->constant->limb, BP_MASK_LIMBS)
                       : first->insn->lane == step->insn->lane
                             && same_operands (first->insn, step->insn)
                             && first->i == step->i && first->j == step->j)
      return true;
  return false;
}

static bp_price
price_in_plan (const bp_plan *plan, const bp_step *step,
               const bp_machine *machine)
{
  bp_price price = bp_step_price (machine, step);
  if (!price.loads || !shares_constant (plan->step, step))
    return price;
  bp_machine has_it = *bp_machine_for (machine, step->insn);
  has_it.place.hoists_constants = true;
  price.ops = bp_step_price (&has_it, step).ops;
  price.loads = 0;
  return price;
}

unsigned
bp_count_clears (const bp_plan *plan, const bp_machine *machine)
{
  /* A chain of steps stays in one register, and each fork takes another.  */
  bool is_read[BP_MAX_SOURCES + BP_MAX_STEPS] = { false };
  bool has_vectors = false, forks = false;
  for (const bp_step *step = plan->step; step < plan->step + plan->n_steps;
       step++)
    {
      has_vectors
          |= step->insn->lane || step->insn->price.kind == BP_INTO_VECTOR;
      bp_reg input = step->input[0];
      if (step->insn->lane && input != BP_NO_REG)
        {
          forks |= is_read[input];
          is_read[input] = true;
        }
    }
  return machine->word_bits > 64 ? 0 : has_vectors + forks;
}

static void
price (bp_plan *plan, const bp_problem *problem)
{
  bp_action actions[BP_MAX_STEPS];
  bp_reg results[BP_MAX_GOALS];
  int hard_regs[BP_MAX_GOALS];
  bp_trace trace = { problem->n_sources,
                     plan->n_steps,
                     .source = problem->source,
                     actions,
                     results,
                     hard_regs,
                     .reuses = plan->reuses,
                     problem->is_carried };
  unsigned free_registers = problem->machine->place.free_registers;
  for (unsigned n = 0; n < plan->n_steps; n++)
    {
      const bp_step *step = &plan->step[n];
      plan->is_hoisted[n]
          = hoist (step, &problem->machine->place, &free_registers);
      actions[n]
          = (bp_action){ .price = price_in_plan (plan, step, problem->machine),
                         .needs_registers
                         = step->insn->flags & BP_NEEDS_REGISTERS,
                         .hoisted = plan->is_hoisted[n] };
      for (unsigned i = 0; i < BP_STEP_INPUTS && step->input[i] != BP_NO_REG;
           i++)
        actions[n].input[actions[n].n_inputs++] = step->input[i];
    }
  for (unsigned goal = 0; goal < problem->n_goals; goal++)
    if (plan->result[goal] != BP_NO_REG)
      {
        results[trace.n_results] = plan->result[goal];
        hard_regs[trace.n_results++] = problem->hard_reg[goal];
      }
  plan->cost = bp_trace_cost (problem->machine, &trace);
  if (problem->machine->place.pays_for_clears)
    bp_add_simple (problem->machine, &plan->cost,
                   bp_count_clears (plan, problem->machine), 0);
}

static void
place_goal (scheduler *s, unsigned goal)
{
  for (int n = 0; n < s->n_nodes; n++)
    if (s->node[n].goal == goal && s->node[n].in_plan == BP_NO_REG)
      {
        if (s->node[n].step.insn->price.tie == BP_TIED_FIRST)
          place_other_readers (s, n);
        place (s, &s->node[n]);
      }
  s->plan->steps_before[goal] = s->plan->n_steps;
}

bool
bp_plan_schedule (bp_plan *plan, const bp_problem *problem,
                  const bp_step *pool, const bp_reg *results, bool backwards)
{
  scheduler s;
  s.problem = problem;
  s.pool = pool;
  s.plan = plan;
  for (s.n_nodes = 0; s.n_nodes < (int)problem->n_sources; s.n_nodes++)
    s.node[s.n_nodes] = (node){ .in_pool = s.n_nodes, .in_plan = s.n_nodes };

  plan->n_steps = 0;
  for (unsigned turn = 0; turn < problem->n_goals; turn++)
    {
      unsigned goal = backwards ? problem->n_goals - 1 - turn : turn;
      plan->result[goal] = results[goal] == BP_NO_REG
                               ? BP_NO_REG
                               : collect (&s, results[goal], turn);
      if (plan->result[goal] == BP_NO_REG && results[goal] != BP_NO_REG)
        return false;
    }
  for (unsigned turn = 0; turn < problem->n_goals; turn++)
    place_goal (&s, turn);
  for (unsigned goal = 0; goal < problem->n_goals; goal++)
    {
      if (plan->result[goal] != BP_NO_REG)
        plan->result[goal] = s.node[plan->result[goal]].in_plan;
      if (backwards)
        plan->steps_before[goal] = plan->n_steps;
    }
  price (plan, problem);
  bp_spend (BP_WORK_SCHEDULED_STEP, plan->n_steps);
  return true;
}

unsigned
bp_plan_score (const bp_plan *plan, const bp_problem *problem)
{
  enum
  {
    LAST_RESORT = 1 << 28
  };
  const bp_machine *machine = problem->machine;
  bool loses = problem->to_beat && !machine->place.for_size
               && bp_find_loss (machine, problem->to_beat, &plan->cost,
                                problem->is_carried);
  return bp_score (machine, &plan->cost, problem->favours_latency)
         + loses * LAST_RESORT;
}
