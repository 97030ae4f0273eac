/* When to put a plan in the place of a loop, and which to put in one.  */

#include "core/map/word.h"
#include "core/plan/builder.h"
#include "scalar/portable.h"

enum
{
  /* A low guess at the bytes of one statement, so that code never grows.  */
  STATEMENT_BYTES = 2
};

static bool
is_byte_swap (const bp_map *map)
{
  if (map->width < 16 || map->width % 8 || !bp_is_atom (map->bit[0]))
    return false;
  bp_map swapped;
  bp_map_source (&swapped, map->width, bp_atom_source (map->bit[0]));
  bp_map_swap_bytes (&swapped);
  return bp_map_meets (map, &swapped);
}

void
bp_tally_plan (bp_replacement *tally, const bp_map *map, const bp_plan *plan)
{
  /* GCC fills such an array as well as we would, and with fewer registers.  */
  if (tally->reads_array && is_byte_swap (map))
    return;
  tally->n_plans++;
  tally->new_ops += plan->cost.ops;
  tally->new_bytes += plan->cost.bytes;
}

bool
bp_is_worth_replacing (const bp_machine *machine, const bp_replacement *tally)
{
  /* Copies and constants are GCC's own business.  */
  if (tally->statements ? !tally->n_plans && !tally->fills_memory
                        : !tally->new_ops)
    return false;
  if (machine->place.for_size)
    return tally->new_bytes < STATEMENT_BYTES * tally->statements;
  return !tally->statements || tally->new_ops < tally->ops_run;
}

/* The narrowest lane that holds all the bits that PROBLEM reads and makes.  */
static unsigned
widest_value (const bp_problem *problem)
{
  unsigned highest = 7;
  for (const bp_map *goal = problem->goal;
       goal < problem->goal + problem->n_goals; goal++)
    for (unsigned i = 0; i < goal->width; i++)
      highest
          |= i
             | (bp_is_atom (goal->bit[i]) ? bp_atom_index (goal->bit[i]) : 0);
  return 1U << bp_length (highest);
}

const bp_rewrite *
bp_choose_for_loop (const bp_rewrite *scalar, bp_rewrite *spare,
                    unsigned statements, unsigned lanes)
{
  static bp_machine machine;
  machine = bp_portable_machine (true);
  spare->region = scalar->region;
  spare->description = scalar->description;
  spare->region.problem.machine = &machine;
  spare->region.problem.favours_latency = false;
  machine.word_bits = widest_value (&scalar->region.problem);
  if (!bp_find_plan (&spare->region.problem, &spare->plan, NULL))
    {
      machine.word_bits = 64;
      if (!bp_find_plan (&spare->region.problem, &spare->plan, NULL))
        return scalar;
    }
  const bp_region *region = &scalar->region;

  unsigned others = statements - bp_min (statements, region->n_dying);
  unsigned in_lanes = bp_min (spare->plan.cost.ops, region->cost.ops);
  if (in_lanes + others >= lanes * (scalar->plan.cost.ops + others))
    return scalar;
  return spare->plan.cost.ops < region->cost.ops ? spare : NULL;
}
