#include "core/plan/problem.h"

#include "core/map/word.h"

/* ATOM, numbered by the problem's sources; opaque if they are too many.  */
static bp_bit
rename_atom (bp_posed_map *posed, bp_bit atom)
{
  bp_problem *problem = &posed->problem;
  unsigned n = 0, offset = bp_atom_index (atom) & -problem->machine->word_bits;
  while (n < problem->n_sources
         && (posed->number[n] != bp_atom_source (atom)
             || posed->offset[n] != offset))
    n++;
  if (n == BP_MAX_SOURCES)
    return BP_OPAQUE;
  problem->n_sources += n == problem->n_sources;
  posed->number[n] = bp_atom_source (atom);
  posed->offset[n] = offset;
  return bp_atom (n, bp_atom_index (atom) - offset) | bp_is_inverted (atom);
}

bool
bp_pose_map (bp_posed_map *posed, const bp_machine *machine, const bp_map *map)
{
  bp_problem *problem = &posed->problem;
  unsigned word = machine->word_bits;
  *problem
      = (bp_problem){ machine, .n_goals = (map->width + word - 1) / word };
  if (!BP_ASSUME (bp_map_only_moves (map)) || problem->n_goals > BP_MAX_GOALS)
    return false;
  for (unsigned i = 0; i < map->width; i++)
    {
      bp_bit bit = bp_is_atom (map->bit[i]) ? rename_atom (posed, map->bit[i])
                                            : map->bit[i];
      if (bit == BP_OPAQUE)
        return false;
      problem->hard_reg[i / word] = BP_NO_HARD_REG;
      problem->goal[i / word].bit[problem->goal[i / word].width++] = bit;
    }
  return true;
}

void
bp_pose_source (bp_posed_map *posed, unsigned n, unsigned width)
{
  unsigned word = posed->problem.machine->word_bits;
  posed->problem.source[n]
      = (bp_source){ word,
                     bp_ones (word) & ~bp_ones (width - posed->offset[n]),
                     BP_IN_REGISTER, BP_NO_HARD_REG, true };
}
