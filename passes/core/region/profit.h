/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The one rule for whether to rewrite.  */

#ifndef BITPERM_REGION_PROFIT_H
#define BITPERM_REGION_PROFIT_H

#include "core/plan/cost.h"
#include "core/util/reason.h"

typedef struct
{
  bp_cost before, after;
  /* A loop waits for the result, to start its next turn.  */
  bool is_carried;
  /* If not 0, a branch skips the old code for one input in this many.  */
  unsigned skipped_one_in;
  /* If not 0, the vectoriser may run the old code, but not the new, on this
     many values at once, along with the OTHER_OPS of its loop.  */
  unsigned lanes, other_ops;
  /* It costs no more once a later pass has acted on it, as that pass then
     can.  */
  bool enables;
  /* The percentage of the old instructions that GCC's later passes may remove
     in any case.  */
  unsigned doubt;
} bp_proposal;

bp_reason bp_judge (const bp_machine *machine, bp_proposal proposal);

#endif
