/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "vector/shuffle-search.h"

#include "core/util/budget.h"
#include "vector/vector.h"

#include <limits.h>

enum
{
  /* These trade compile time for shorter shuffles.  Work counts the goals
     tried that may take more than one instruction.  The figures are for the
     instructions in the scorecard's SSE2 shuffles.  Half or double the memo
     moves them by 0.5% at most.  */
  MEMO_SIZE = 2048,
  /* Past this, only sure strategies run on a part, and its first solution will
     do.  Half takes 1% more; double 2% fewer, but 0.3% more with AVX2.  */
  THOROUGH_WORK = 120,
  /* Past this, no new part is tried.  Half takes 70% more, and double no
     fewer.  */
  MAX_WORK = 400,
  /* A search that is hurried starts as if it had done this much.  Half or
     double adds under 0.1% to the cycles of the AVX2 kernels.  */
  HURRIED_WORK = 100,
  /* Half takes 75% more, and double changes nothing.  */
  MAX_DEPTH = 12,
  /* Half shortens one shuffle of the 158, and double changes nothing.  */
  MAX_COST = 100 * BP_SHUFFLE_COST,
  /* The estimates leave out copies, so the builder also prices proposals
     within half an instruction of the best.  Neither half nor double takes
     fewer.  */
  SLACK = 4
};

struct bp_shuffle_search
{
  const bp_strategy_row *strategies;
  unsigned work, depth;
  bp_reg zeros;
  /* Goals that have been tried: their solution, or else the bound that
     failed.  */
  struct memo
  {
    uint64_t hash;
    bp_solution solution;
  } memo[MEMO_SIZE];
};

void
bp_propose (bp_task *task, bp_reg reg, unsigned cost)
{
  if (reg == BP_NO_REG || cost >= task->bound)
    return;
  bool is_top = task->search->depth == 1;
  unsigned ops = is_top ? bp_offer (task->builder, reg) : 0;
  if (task->best.reg == BP_NO_REG || cost < task->best.cost)
    task->best = (bp_solution){ reg, cost };
  task->bound = task->best.cost + (is_top ? SLACK : 0);
  /* OPS counts copies, and COST does not.  If two instructions came to four,
     then three that need no copy would be better, so let those in.  */
  if (ops == 4 && cost < 3 * BP_SHUFFLE_COST)
    task->bound += BP_SHUFFLE_COST;
}

static void
note_source (bp_task *task, bp_reg reg, uint64_t needs)
{
  unsigned n = 0;
  while (n < bp_min (task->n_sources, 2) && task->source[n] != reg)
    n++;
  task->n_sources = bp_max (task->n_sources, n + 1);
  if (n < 2)
    {
      task->source[n] = reg;
      task->needs[n] |= needs;
    }
}

/* Fill in what TASK says of its goal, and return whether any byte moves.  */
static bool
survey (bp_task *task)
{
  const int *bytes = task->goal->byte;
  unsigned size = task->goal->size, moves = 0;
  bool has_zeros = false;
  bp_reg reg = BP_NO_REG;
  uint64_t needs = 0, filled = 0;
  for (unsigned at = 0; at < size; at++)
    if (bytes[at] < 0)
      has_zeros |= bytes[at] == BP_BYTE_ZERO;
    else
      {
        if (bp_byte_reg (bytes[at]) != reg && needs)
          {
            note_source (task, reg, needs);
            needs = 0;
          }
        reg = bp_byte_reg (bytes[at]);
        needs |= UINT64_C (1) << bp_byte_index (bytes[at]);
        filled |= UINT64_C (1) << at;
        moves |= bp_byte_index (bytes[at]) ^ at;
      }
  if (needs)
    note_source (task, reg, needs);
  task->filled = filled;
  task->has_zeros = has_zeros;
  return moves;
}

static void
run_strategies (bp_task *task)
{
  task->grain = bp_bytes_grain (task->goal);
  const bp_strategy_row *strategies = task->search->strategies;
  for (unsigned n = 0;
       strategies[n].run && strategies[n].effort <= task->effort; n++)
    {
      /* One strategy's dead end must not starve the others.  */
      if (task->search->depth == 1)
        task->search->work = bp_min (task->search->work, THOROUGH_WORK + 1);
      bool hurries
          = task->search->work > THOROUGH_WORK && task->search->depth > 1;
      if (hurries && task->best.reg != BP_NO_REG)
        return;
      task->part_effort = strategies[n].effort - 1;
      if ((!hurries || strategies[n].is_sure)
          && strategies[n].ops * BP_SHUFFLE_COST < task->bound)
        strategies[n].run (task);
    }
}

static void
search_goal (bp_task *task)
{
  bp_shuffle_search *search = task->search;
  uint64_t hash = bp_bytes_hash (task->goal) + task->effort;
  struct memo *memo = &search->memo[hash % MEMO_SIZE];
  if (memo->hash == hash
      && (memo->solution.reg != BP_NO_REG
          || memo->solution.cost >= task->bound))
    {
      bp_propose (task, memo->solution.reg, memo->solution.cost);
      return;
    }
  search->work += task->effort > BP_EFFORT_SINGLE;
  if (search->depth > MAX_DEPTH || search->work > MAX_WORK)
    return;
  /* While it is being solved, a goal is no part of its own solution.  */
  *memo = (struct memo){ hash, { BP_NO_REG, task->bound } };
  run_strategies (task);
  if (task->best.reg != BP_NO_REG)
    *memo = (struct memo){ hash, task->best };
}

bp_solution
bp_solve_part (const bp_task *task, const bp_byte_map *goal, unsigned spent,
               bp_effort effort)
{
  bp_spend (BP_WORK_SHUFFLE_GOAL, goal->size / 16 + 1);
  bp_task part = { task->search,
                   task->builder,
                   task->machine,
                   task->repertoire,
                   goal,
                   effort,
                   .bound = task->bound - bp_min (task->bound, spent),
                   .best = { BP_NO_REG } };
  if (effort > BP_EFFORT_SINGLE && part.bound <= 2 * BP_SHUFFLE_COST)
    part.effort = BP_EFFORT_SINGLE;
  bool moves = survey (&part);
  part.search->depth++;
  if (!part.n_sources)
    {
      unsigned cost
          = task->machine->place.hoists_constants ? 1 : BP_SHUFFLE_COST - 1;
      bp_step step
          = { .width = 8 * goal->size, .input = { BP_NO_REG, BP_NO_REG } };
      if (cost < part.bound && part.search->zeros == BP_NO_REG)
        part.search->zeros
            = bp_add_by_formula (task->builder, BP_ZEROS, 0, step);
      bp_propose (&part, part.search->zeros, cost);
    }
  else if (part.n_sources == 1 && !moves && !part.has_zeros)
    bp_propose (&part, part.source[0], 0);
  else if (effort != BP_EFFORT_NONE && part.bound > BP_SHUFFLE_COST
           && (part.n_sources <= 2 || part.effort > BP_EFFORT_SINGLE))
    search_goal (&part);
  part.search->depth--;
  return part.best;
}

void
bp_search_shuffle (bp_builder *builder, const bp_map *goal,
                   const bp_strategy_row *strategies)
{
  unsigned width = bp_vector_width (builder, goal);
  bp_byte_map lanes;
  if (!width || !bp_bytes_of (&lanes, goal, width / 8))
    return;
  const bp_machine *machine = bp_builder_machine (builder);
  bp_shuffle_search search = { strategies, .zeros = BP_NO_REG };
  bp_task whole = { &search, builder, machine,
                    bp_repertoire_of (machine, width), .bound = MAX_COST };

  /* A tight bound keeps the search short, so look first for solutions of up to
     2, 4 and 8 instructions.  */
  static const unsigned rounds[] = { 3, 5, 9, MAX_COST / BP_SHUFFLE_COST };
  const bp_cost *old = bp_builder_problem (builder)->to_beat;
  /* No longer plan would be used.  */
  unsigned longest = old && !machine->place.for_size ? old->ops + 1 : UINT_MAX;
  if (bp_builder_problem (builder)->is_brief)
    longest = BP_BRIEF_OPS + 1;
  for (unsigned n = 0;
       n < BP_COUNT (rounds) && (!n || rounds[n - 1] < longest); n++)
    {
      whole.bound = bp_min (rounds[n], longest) * BP_SHUFFLE_COST;
      search.work = machine->place.is_hurried ? HURRIED_WORK : 0;
      if (bp_solve_part (&whole, &lanes, 0,
                         machine->place.is_hurried ? BP_EFFORT_NORMAL
                                                   : BP_EFFORT_FULL)
              .reg
          != BP_NO_REG)
        return;
    }
}
