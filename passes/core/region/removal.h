/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which loops, calls and loads from local variables may give way to plans.  */

#ifndef BITPERM_REGION_REMOVAL_H
#define BITPERM_REGION_REMOVAL_H

#include "core/region/profit.h"

/* Bit N stands for the Nth local variable that is followed.  */
typedef uint32_t bp_local_set;

typedef struct
{
  /* The operations that it runs, and the statements that it has.  A load has
     none of its own, but runs its share of the stores before it.  */
  unsigned ops, statements;
  /* It is a load from an array that is too large for a register.  */
  bool reads_array;
  bp_local_set reads, writes;
  unsigned n_plans;
  bp_cost plans;
  bp_reason refusal;
  /* Its plans come from all the portable planners, not only the quick ones. */
  bool is_thorough;
} bp_removal;

/* One of its results is MAP, at COST.  */
void bp_removal_add (bp_removal *removal, const bp_map *map, bp_cost cost);
bp_reason bp_judge_removal (const bp_machine *machine,
                            const bp_removal *removal);
/* Whether a loop that was refused is worth the thorough planners.  One over
   the rungs of a ladder is far shorter than its bits moved group by group.  */
bool bp_may_be_ladder (const bp_removal *removal);
/* Refuse each of REMOVALS that writes what is still read: by one that is
   refused, or by the other code, which reads OBSERVED.  */
void bp_keep_observed (bp_removal *removals, unsigned count,
                       bp_local_set observed);

#endif
