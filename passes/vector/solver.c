#include "vector/solver.h"

#include "vector/vector.h"

enum
{
  MEMO_SIZE = 2048,
  /* Once this many goals have been tried, the first solution to each will
     do.  */
  THOROUGH_WORK = 120,
  MAX_WORK = 400,
  MAX_DEPTH = 12,
  MAX_COST = 100 * BP_SHUFFLE_COST,
  /* The estimates leave out copies, so proposals this much dearer than the
     best are still priced properly.  */
  SLACK = 4
};

struct bp_solver
{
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

/* In order of effort.  */
static const struct
{
  void (*run) (bp_task *task);
  bp_effort effort;
  /* The fewest instructions that it proposes.  */
  unsigned ops;
  /* It needs no luck to get closer to the goal.  */
  bool is_sure;
} strategies[] = {
  { bp_try_forms_alone, BP_EFFORT_SINGLE, 1, true },
  { bp_try_choosers, BP_EFFORT_SINGLE, 1, true },
  { bp_try_halves_in_turn, BP_EFFORT_NORMAL, 2, true },
  { bp_try_forms_last, BP_EFFORT_NORMAL, 2, false },
  { bp_try_forms_first, BP_EFFORT_NORMAL, 2, false },
  { bp_try_blend_first, BP_EFFORT_NORMAL, 2, true },
  { bp_try_gather_first, BP_EFFORT_NORMAL, 2, true },
  { bp_try_sort_first, BP_EFFORT_NORMAL, 2, true },
  { bp_try_pair_first, BP_EFFORT_NORMAL, 3, true },
  { bp_try_widen_first, BP_EFFORT_NORMAL, 3, true },
  { bp_try_packs, BP_EFFORT_NORMAL, 3, true },
  { bp_try_mask_last, BP_EFFORT_NORMAL, 2, true },
  { bp_try_align_first, BP_EFFORT_NORMAL, 2, true },
  { bp_try_splits, BP_EFFORT_NORMAL, 2, true },
  { bp_try_forms_around, BP_EFFORT_FULL, 3, false },
};

void
bp_propose (bp_task *task, bp_reg reg, unsigned cost)
{
  if (reg == BP_NO_REG || cost >= task->bound)
    return;
  bool is_top = task->solver->depth == 1;
  unsigned ops = is_top ? bp_offer (task->contest, reg) : 0;
  if (task->best.reg == BP_NO_REG || cost < task->best.cost)
    task->best = (bp_solution){ reg, cost };
  task->bound = task->best.cost + (is_top ? SLACK : 0);
  /* One more instruction is cheaper than two copies.  */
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
  task->grain = bp_lanes_grain (task->goal);
  for (unsigned n = 0;
       n < BP_COUNT (strategies) && strategies[n].effort <= task->effort; n++)
    {
      /* One strategy's dead end must not starve the others.  */
      if (task->solver->depth == 1)
        task->solver->work = bp_min (task->solver->work, THOROUGH_WORK + 1);
      bool hurries
          = task->solver->work > THOROUGH_WORK && task->solver->depth > 1;
      if (hurries && task->best.reg != BP_NO_REG)
        return;
      if ((!hurries || strategies[n].is_sure)
          && strategies[n].ops * BP_SHUFFLE_COST < task->bound)
        strategies[n].run (task);
    }
}

static void
search (bp_task *task)
{
  bp_solver *solver = task->solver;
  uint64_t hash = bp_lanes_hash (task->goal) + task->effort;
  struct memo *memo = &solver->memo[hash % MEMO_SIZE];
  if (memo->hash == hash
      && (memo->solution.reg != BP_NO_REG
          || memo->solution.cost >= task->bound))
    {
      bp_propose (task, memo->solution.reg, memo->solution.cost);
      return;
    }
  solver->work += task->effort > BP_EFFORT_SINGLE;
  if (solver->depth > MAX_DEPTH || solver->work > MAX_WORK)
    return;
  /* While it is being solved, a goal is no part of its own solution.  */
  *memo = (struct memo){ hash, { BP_NO_REG, task->bound } };
  run_strategies (task);
  if (task->best.reg != BP_NO_REG)
    *memo = (struct memo){ hash, task->best };
}

static bp_reg
zeros (const bp_task *task)
{
  bp_step step
      = { .width = 8 * task->goal->size, .input = { BP_NO_REG, BP_NO_REG } };
  if (task->solver->zeros == BP_NO_REG)
    task->solver->zeros = bp_add_by_formula (task->contest, BP_ZEROS, 0, step);
  return task->solver->zeros;
}

bp_solution
bp_solve_part (const bp_task *task, const bp_lanes *goal, unsigned spent,
               bp_effort effort)
{
  bp_task part = { task->solver,
                   task->contest,
                   task->machine,
                   task->repertoire,
                   goal,
                   effort,
                   .bound = task->bound - bp_min (task->bound, spent),
                   .best = { BP_NO_REG } };
  if (effort > BP_EFFORT_SINGLE && part.bound <= 2 * BP_SHUFFLE_COST)
    part.effort = BP_EFFORT_SINGLE;
  bool moves = survey (&part);
  part.solver->depth++;
  if (!part.n_sources)
    {
      unsigned cost
          = task->machine->hoists_constants ? 1 : BP_SHUFFLE_COST - 1;
      if (cost < part.bound)
        bp_propose (&part, zeros (&part), cost);
    }
  else if (part.n_sources == 1 && !moves && !part.has_zeros)
    bp_propose (&part, part.source[0], 0);
  else if (effort != BP_EFFORT_NONE && part.bound > BP_SHUFFLE_COST
           && (part.n_sources <= 2 || part.effort > BP_EFFORT_SINGLE))
    search (&part);
  part.solver->depth--;
  return part.best;
}

void
bp_plan_shuffle (bp_contest *contest, const bp_map *goal)
{
  unsigned width = bp_vector_width (contest, goal);
  bp_lanes lanes;
  if (!width || !bp_lanes_of (&lanes, goal, width / 8))
    return;
  const bp_machine *machine = bp_contest_machine (contest);
  bp_solver solver = { .zeros = BP_NO_REG };
  bp_task whole = { &solver, contest, machine,
                    bp_repertoire_of (machine, width), .bound = MAX_COST };

  /* A tight bound keeps the search short, so look for short solutions
     first.  */
  static const unsigned rounds[] = { 3, 5, 9, MAX_COST / BP_SHUFFLE_COST };
  for (unsigned n = 0; n < BP_COUNT (rounds); n++)
    {
      whole.bound = rounds[n] * BP_SHUFFLE_COST;
      solver.work = 0;
      if (bp_solve_part (&whole, &lanes, 0, BP_EFFORT_FULL).reg != BP_NO_REG)
        return;
    }
}
