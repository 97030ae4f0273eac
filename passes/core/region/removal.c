/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/region/removal.h"

enum
{
  /* A low guess at the bytes of one statement, so that code never grows.  */
  STATEMENT_BYTES = 2
};

/* Whether MAP is made of whole bytes, no two of which are neighbours in its
   sources.  */
static bool
gathers_bytes (const bp_map *map)
{
  for (unsigned i = 0; i < map->width; i++)
    if (!bp_is_atom (map->bit[i]) || bp_atom_index (map->bit[i]) % 8 != i % 8
        || (i
            && (map->bit[i] == map->bit[i - 1] + BP_NEXT_ATOM)
                   != (i % 8 != 0)))
      return false;
  return map->width >= 16;
}

void
bp_removal_add (bp_removal *removal, const bp_map *map, bp_cost cost)
{
  /* A block of memory fills such an array better, and with fewer registers. */
  if (removal->reads_array && gathers_bytes (map))
    return;
  removal->n_plans++;
  removal->plans.ops += cost.ops;
  removal->plans.bytes += cost.bytes;
}

bp_reason
bp_judge_removal (const bp_machine *machine, const bp_removal *removal)
{
  if (removal->statements ? !removal->n_plans && !removal->writes
                          : !removal->plans.ops)
    return BP_ONLY_COPIES;
  /* The plans are made again for the real machine, so only their length
     counts.  */
  bp_proposal proposal = { bp_simple_cost (machine, removal->ops, 0),
                           bp_simple_cost (machine, removal->plans.ops, 0) };
  proposal.before.bytes = STATEMENT_BYTES * removal->statements;
  proposal.after.bytes = removal->plans.bytes;
  return bp_judge (machine, proposal);
}

bool
bp_may_be_ladder (const bp_removal *removal)
{
  return removal->refusal && removal->statements
         && removal->plans.ops > 2 * removal->statements;
}

void
bp_keep_observed (bp_removal *removals, unsigned count, bp_local_set observed)
{
  bp_local_set before;
  do
    {
      before = observed;
      for (bp_removal *each = removals; each < removals + count; each++)
        {
          if (!each->refusal && each->writes & observed)
            each->refusal = BP_STILL_READ;
          observed |= each->refusal ? each->reads : 0;
        }
    }
  while (observed != before);
}
