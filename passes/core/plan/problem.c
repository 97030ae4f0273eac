/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/plan/problem.h"

/* ATOM, numbered by the problem's sources; opaque if they are too many.  */
static bp_bit
rename_atom (bp_problem *problem, bp_bit atom)
{
  unsigned n = 0, offset = bp_atom_index (atom) & -problem->machine->word_bits;
  bp_bit origin = bp_atom (bp_atom_source (atom), offset);
  while (n < problem->n_sources && problem->origin[n] != origin)
    n++;
  if (n == BP_MAX_SOURCES)
    return BP_OPAQUE;
  problem->n_sources += n == problem->n_sources;
  problem->origin[n] = origin;
  return bp_atom (n, bp_atom_index (atom) - offset) | bp_is_inverted (atom);
}

bool
bp_problem_add_goal (bp_problem *problem, const bp_bit *bits, unsigned width)
{
  if (problem->n_goals == BP_MAX_GOALS)
    return false;
  problem->hard_reg[problem->n_goals] = BP_NO_HARD_REG;
  bp_map *goal = &problem->goal[problem->n_goals++];
  goal->width = width;
  for (unsigned i = 0; i < width; i++)
    {
      goal->bit[i]
          = bp_is_atom (bits[i]) ? rename_atom (problem, bits[i]) : bits[i];
      if (!BP_ASSUME (bits[i] != BP_OPAQUE && !bp_is_sum (bits[i]))
          || goal->bit[i] == BP_OPAQUE)
        return false;
    }
  return true;
}
