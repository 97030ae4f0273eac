/* Random maps go through the planners and the checker.  */

#include "core/plan/dump.h"
#include "unit.h"

static void
random_source (bp_source *source, unsigned word_bits)
{
  source->width = random_below (4)
                      ? word_bits
                      : bp_min (8U << random_below (3), word_bits);
  source->known_zeros = random_below (4) ? 0
                                         : bp_ones (source->width)
                                               & ~bp_ones (source->width / 2);
  source->storage
      = random_below (8) ? BP_IN_REGISTER : (bp_storage)random_below (3);
  source->hard_reg = (int)random_below (4) - 1;
  source->dies = random_below (4);
}

/* Fill the LENGTH bits of GOAL from AT with one kind of thing.  */
static void
random_field (bp_map *goal, unsigned at, unsigned length,
              const bp_problem *problem)
{
  static const bp_bit fillers[]
      = { BP_ZERO, BP_ZERO, BP_ZERO, BP_ZERO, BP_ANY, BP_ANY, BP_ONE };
  unsigned kind = random_below (24),
           source = random_below (problem->n_sources);
  unsigned width = problem->source[source].width,
           start = random_below (3) ? random_below (width) : at;
  for (unsigned i = 0; i < length; i++)
    {
      unsigned index
          = (start + (kind == 7 ? bp_min (i, length / 2) : i)) % width;
      index ^= kind == 8 ? width - 8 : 0;
      bp_bit bit = problem->source[source].known_zeros >> index & 1
                       ? BP_ZERO
                       : bp_atom (source, index);
      goal->bit[at + i] = kind < BP_COUNT (fillers) ? fillers[kind]
                          : kind == 9               ? bp_not (bit)
                                                    : bit;
    }
}

static void
random_goal (bp_map *goal, const bp_problem *problem)
{
  unsigned word_bits = problem->machine->word_bits;
  goal->width = random_below (2) ? word_bits
                                 : bp_min (8U << random_below (4), word_bits);
  /* Mostly a few fields, and now and then every bit on its own.  */
  unsigned longest = random_below (200) ? goal->width >> !random_below (8) : 1;
  for (unsigned at = 0; at < goal->width;)
    {
      unsigned length = bp_min (1 + random_below (longest), goal->width - at);
      random_field (goal, at, length, problem);
      at += length;
    }
}

static void
random_problem (bp_problem *problem, const bp_machine *machine)
{
  problem->machine = machine;

  problem->favours_latency = !random_below (8);
  problem->allows_any_order = random_below (2);
  problem->n_sources = 1 + random_below (3);
  for (unsigned n = 0; n < problem->n_sources; n++)
    random_source (&problem->source[n], machine->word_bits);
  problem->n_goals = random_below (16) ? 1 : 2;
  for (unsigned n = 0; n < problem->n_goals; n++)
    {
      random_goal (&problem->goal[n], problem);
      problem->hard_reg[n] = random_below (2) ? (int)n : BP_NO_HARD_REG;
    }
}

/* Whether the checker notices that one bit of the goal has changed.  */
static bool
refuses_near_miss (const bp_plan *plan, bp_problem *problem)
{
  bp_bit *bit = &problem->goal[0].bit[random_below (problem->goal[0].width)];
  if (*bit == BP_ANY)
    return true;
  *bit = bp_not (*bit);
  return !bp_plan_meets (plan, problem, NULL);
}

static bool
refuses_late_sources (const bp_plan *plan, bp_problem problem)
{
  bool reads_source = false;
  for (unsigned n = 0; n < plan->steps_before[0]; n++)
    reads_source |= (unsigned)plan->step[n].input[0] < problem.n_sources;
  for (unsigned n = 0; n < problem.n_sources; n++)
    problem.source[n].first_goal = 1;
  return !reads_source || !bp_plan_meets (plan, &problem, NULL);
}

/* Whether the checker refuses PLAN once a register that it needs is missing.
 */
static bool
refuses_missing_registers (const bp_plan *plan, const bp_problem *problem)
{
  static bp_plan broken;
  broken = *plan;
  broken.result[0] = BP_NO_REG;
  if (bp_plan_meets (&broken, problem, NULL))
    return false;
  broken = *plan;
  bp_reg *input = &broken.step[random_below (bp_max (plan->n_steps, 1))]
                       .input[random_below (BP_STEP_INPUTS)];
  if (!plan->n_steps || *input == BP_NO_REG)
    return true;
  *input = BP_NO_REG;
  return !bp_plan_meets (&broken, problem, NULL);
}

void
test_planners (unsigned count)
{
  bp_problem problem;
  bp_plan plan;
  unsigned unsolved = 0, missed = 0;
  for (unsigned n = 0; n < count; n++)
    {
      bp_machine machine = random_machine ();
      random_problem (&problem, &machine);
      bool is_solved = bp_find_plan (&problem, &plan, NULL);
      if (!is_solved && unsolved++ < 3)
        bp_dump_problem (stdout, &problem);
      missed += is_solved && n % 8 == 0
                && !(refuses_late_sources (&plan, problem)
                     && refuses_missing_registers (&plan, &problem)
                     && refuses_near_miss (&plan, &problem));
    }
  printf ("%u unsolved\n", unsolved);
  /* Several runs of sign copies can pass the limit on nesting.  */
  report (200 * unsolved <= count, "199 maps in 200 have a plan");
  report (!missed, "the checker refuses near misses");
}
