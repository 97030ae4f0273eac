/* Maps of whole words go through each planner that treats them as a whole.  */

#include "core/plan/dump.h"
#include "scalar/portable.h"
#include "scalar/scalar.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

static void
shuffle (unsigned *items, unsigned count)
{
  for (unsigned n = 0; n < count; n++)
    {
      unsigned other = random_below (n + 1);
      items[n] = items[other];
      items[other] = n;
    }
}

static unsigned
permute_index (unsigned index, const unsigned *order, unsigned levels)
{
  unsigned result = 0;
  for (unsigned n = 0; n < levels; n++)
    result |= (index >> n & 1) << order[n];
  return result;
}

static void
random_goal (bp_map *goal, unsigned width, unsigned n_sources)
{
  unsigned any[64] = { 0 }, order[8] = { 0 }, kind = random_below (6),
           flip = random_below (width), packed = 0;
  shuffle (any, width);
  shuffle (order, kind == 1 ? bp_lowest (width) : 8);
  uint64_t sparse = random_word () & bp_ones (width),
           dropped = random_below (3) ? 0 : random_word ();
  bp_map_fill (goal, width, random_below (4) ? BP_ZERO : BP_ANY);
  for (unsigned i = 0; i < width; i++)
    {
      unsigned from[] = { any[i],
                          permute_index (i, order, bp_lowest (width)) ^ flip,
                          (i & ~7U) + order[i % 8],
                          random_below (width),
                          i,
                          packed };
      if (!((kind < 4 ? dropped : ~sparse) >> i & 1))
        goal->bit[kind == 4 ? packed : i]
            = bp_atom (i % n_sources, from[kind]);
      packed += sparse >> i & 1;
    }
}

static void
random_problem (bp_problem *problem, const bp_machine *machine)
{
  unsigned width = bp_min (16U << random_below (3), machine->word_bits);
  *problem = (bp_problem){ machine, .n_sources = random_below (4) ? 1 : 2,
                           .n_goals = 1, .hard_reg = { BP_NO_HARD_REG } };
  problem->source[0] = problem->source[1]
      = (bp_source){ width, .hard_reg = BP_NO_HARD_REG, .dies = true };
  random_goal (&problem->goal[0], width, problem->n_sources);
}

void
test_permutations (unsigned count)
{
  static bp_plan plan;
  char *log;
  size_t size;
  FILE *dump = open_memstream (&log, &size);
  unsigned failures = 0;
  for (unsigned n = 0; n < count; n++)
    {
      bp_machine machine
          = n % 4 ? random_machine () : bp_portable_machine (true),
          vectors = vector_machine (n % 3 ? ~0U : 0);
      if (n % 2)
        vectors.preferred_bits
            = bp_min (vectors.word_bits, 128U << random_below (3));
      bp_lend_vectors (&machine, &vectors);
      bp_problem problem;
      random_problem (&problem, &machine);
      if (!bp_find_plan (&problem, &plan, dump) && failures++ < 3)
        {
          bp_dump_problem (stdout, &problem);
          bp_dump_plan (stdout, &plan, &problem);
        }
    }
  fclose (dump);
  report (!failures, "every permutation has a plan that passes the checker");
  static const bp_planner planners[] = { BP_WHOLE_WORD_PLANNERS };
  for (unsigned n = 0; n < BP_COUNT (planners); n++)
    report (strstr (log, planners[n].name), planners[n].name);
  free (log);
}

/* Plans for a loop are made at the width of its lanes.  */
void
test_narrow_lanes (unsigned count)
{
  static bp_plan plan;
  unsigned failures = 0;
  for (unsigned n = 0; n < count; n++)
    {
      bp_machine machine = bp_portable_machine (true);
      unsigned width = machine.word_bits = 8U << random_below (2);
      bp_problem problem
          = { &machine, .n_sources = 1 + random_below (2), .n_goals = 1 };
      for (unsigned i = 0; i < problem.n_sources; i++)
        problem.source[i]
            = (bp_source){ .width = 32, .hard_reg = BP_NO_HARD_REG };
      problem.hard_reg[0] = BP_NO_HARD_REG;
      bp_map_fill (problem.goal, width, BP_ZERO);
      unsigned flips = random_below (width), stride = 1 + 2 * random_below (3),
               kept = random_below (2) ? ~0U : (unsigned)random_word (),
               sign = random_below (4) ? width : random_below (width);
      for (unsigned i = 0; i < width; i++)
        if (i > sign)
          problem.goal[0].bit[i] = problem.goal[0].bit[sign];
        else if (kept >> i & 1)
          problem.goal[0].bit[i]
              = bp_atom (i % problem.n_sources, (i * stride ^ flips) % width);
      failures += !bp_find_plan (&problem, &plan, NULL);
    }
  report (!failures, "every narrow map has a plan that passes the checker");
}

/* A step of PLAN that is emitted by a pattern's name, or null.  */
static const bp_step *
named_step (const bp_plan *plan)
{
  for (unsigned n = 0; n < plan->n_steps; n++)
    if (plan->step[n].insn->pattern[1])
      return &plan->step[n];
  return NULL;
}

/* As if this GCC had none of the patterns that the table names.  */
void
test_withdrawal (unsigned count)
{
  static bp_plan plan;
  bp_machine machine = full_machine (64);
  bool is_solved = true, is_avoided = true;
  for (unsigned n = 0; n < count && is_solved; n++)
    {
      bp_problem problem;
      random_problem (&problem, &machine);
      while (is_avoided && (is_solved = bp_find_plan (&problem, &plan, NULL))
             && named_step (&plan))
        {
          is_avoided = bp_step_is_valid (&machine, named_step (&plan));
          bp_withdraw (named_step (&plan));
        }
    }
  report (bp_count_withdrawn () && is_avoided,
          "a missing pattern is not planned again");
  report (is_solved, "other planners take its place");
}
