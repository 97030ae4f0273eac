/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/region/profit.h"

#include "core/map/word.h"

enum
{
  /* A core issues at least this many operations in a cycle.  */
  OPS_FOR_A_CYCLE = 2,
  /* A compare and a branch.  */
  GUARD_OPS = 2,
  /* The length of PowerPC's double-word funnel shift, which on the scorecard
     still beats GCC's guarded branches.  Nothing longer was shown to.  */
  MAX_UNGUARDED_OPS = 19
};

bp_reason
bp_judge (const bp_machine *machine, bp_proposal proposal)
{
  bp_cost before = proposal.before, after = proposal.after;
  if (proposal.enables)
    return BP_ACCEPTED;
  if (proposal.lanes)
    return before.ops + proposal.other_ops
                   >= proposal.lanes * (after.ops + proposal.other_ops)
               ? BP_ACCEPTED
               : BP_VECTORISES_BETTER;
  if (proposal.skipped_one_in
      && after.ops
             > bp_min (GUARD_OPS * proposal.skipped_one_in, MAX_UNGUARDED_OPS))
    return BP_GUARD_IS_FASTER;
  if (machine->place.for_size)
    return after.bytes < before.bytes ? BP_ACCEPTED : BP_NOT_FASTER;
  /* The copies are only a forecast, so a gain in depth alone is not worth the
     risk of one more.  */
  bool saves_load = after.ops == 1 && before.ops == 1
                    && after.live_constants < before.live_constants;
  if (after.ops >= before.ops && !saves_load)
    return BP_NOT_FASTER;
  /* A longer critical path must be paid for in issue slots.  */
  return after.depth <= before.depth
                            + (before.ops - after.ops) / OPS_FOR_A_CYCLE
                 && bp_score (machine, after) < bp_score (machine, before)
             ? BP_ACCEPTED
             : BP_LONGER_PATH;
}
