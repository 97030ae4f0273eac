#include "core/problem.h"

static void
lookup (const void *context, unsigned value, bp_map *map)
{
  (void)context;
  bp_map_source (map, 128, value);
}

bool
bp_pose_expression (bp_problem *problem, const bp_machine *machine,
                    const bp_expr *expr, unsigned numbers[BP_MAX_SOURCES])
{
  *problem = (bp_problem){ machine, .n_goals = 1, .home = { BP_NO_HOME } };
  bp_map *goal = &problem->goal[0];
  bp_forget_sums ();
  bp_evaluate (expr, &(bp_scope){ lookup }, goal);
  for (unsigned i = 0; i < goal->width; i++)
    {
      bp_bit bit = goal->bit[i];
      if (bp_is_constant (bit))
        continue;
      unsigned n = 0;
      while (n < problem->n_sources && numbers[n] != bp_atom_source (bit))
        n++;
      if (!bp_is_atom (bit) || n == BP_MAX_SOURCES)
        return false;
      numbers[n] = bp_atom_source (bit);
      problem->n_sources += n == problem->n_sources;
      goal->bit[i] = bp_atom (n, bp_atom_index (bit)) | bp_is_inverted (bit);
    }
  return goal->width <= machine->word_bits;
}
