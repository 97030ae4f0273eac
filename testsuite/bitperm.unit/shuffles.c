/* Random lane maps go through the vector planners and the checker.  */

#include "core/plan/dump.h"
#include "unit.h"

static bp_machine
random_vector_machine (void)
{
  return vector_machine (random_vector_features ());
}

static void
random_shuffle (bp_map *goal, unsigned n_sources)
{
  unsigned lane = 8U << random_below (4), count = goal->width / lane;
  unsigned zeros = random_below (3), unread = random_below (2),
           in_order = random_below (3), turn = random_below (count);
  for (unsigned n = 0; n < count; n++)
    {
      unsigned kind = random_below (6), source = random_below (n_sources);
      unsigned from = in_order ? (n + turn) % count : random_below (count);
      for (unsigned i = 0; i < lane; i++)
        goal->bit[n * lane + i] = kind < zeros ? BP_ZERO
                                  : kind < zeros + unread
                                      ? BP_ANY
                                      : bp_atom (source, from * lane + i);
    }
}

/* The same few fields moved within each lane.  */
static void
random_lanewise (bp_map *goal, unsigned n_sources)
{
  unsigned lane = 8U << random_below (3);
  for (unsigned at = 0; at < lane;)
    {
      unsigned length = 1 + random_below (lane - at),
               from = random_below (lane),
               source = random_below (n_sources + 1);
      for (; length; length--, at++, from++)
        for (unsigned base = 0; base < goal->width; base += lane)
          goal->bit[base + at] = source < n_sources
                                     ? bp_atom (source, base + from % lane)
                                     : BP_ZERO;
    }
}

void
test_shuffles (unsigned count)
{
  unsigned unsolved = 0;
  for (unsigned n = 0; n < count; n++)
    {
      bp_machine machine = random_vector_machine ();
      machine.place.for_floats = !random_below (4);
      bp_problem problem
          = { &machine, .n_sources = 1 + random_below (2), .n_goals = 1 };
      bp_plan plan;
      problem.goal[0].width
          = bp_min (128U << random_below (3), machine.word_bits);
      for (unsigned i = 0; i < problem.n_sources; i++)
        problem.source[i] = (bp_source){ .width = problem.goal[0].width,
                                         .hard_reg = (int)i,
                                         .dies = true };
      (random_below (4) ? random_shuffle : random_lanewise) (
          &problem.goal[0], problem.n_sources);
      bool is_solved = bp_find_plan (&problem, &plan, NULL);
      if (!is_solved && unsolved++ < 3)
        {
          printf ("features %#x\n", machine.features);
          bp_dump_problem (stdout, &problem);
        }
    }
  printf ("%u unsolved\n", unsolved);
  /* The search gives up on some shuffles of bytes where there is no pshufb. */
  report (50 * unsolved <= count, "49 maps in 50 have a plan");
}
