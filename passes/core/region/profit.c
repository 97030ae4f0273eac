/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/region/profit.h"

#include "core/map/word.h"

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
  if (proposal.skipped_one_in && !machine->place.for_size
      && after.ops * proposal.skipped_one_in
             >= before.ops * (proposal.skipped_one_in - 1))
    return BP_GUARD_IS_FASTER;
  if (machine->place.for_size)
    return after.bytes < before.bytes ? BP_ACCEPTED : BP_NOT_FASTER;
  bp_reason loss
      = bp_find_loss (machine, &before, &after, proposal.is_carried);
  if (loss)
    return loss;

  /* The copies are only a forecast, so a shorter path alone is not worth the
     risk of one more.  */
  bool saves = after.ops == 1 && after.live_constants < before.live_constants;
  for (unsigned n = 0; n < machine->tuning->n_cpus; n++)
    {
      const bp_time *old = &before.on[n], *new = &after.on[n];
      /* Where a loop waits as long as before, a small saving gains nothing,
         and the new order of instructions may cost a cycle.  */
      bool waits_as_long = proposal.is_carried && new->latency == old->latency;
      saves |= waits_as_long
                   ? 4 * new->busy[BP_ISSUE] <= 3 * old->busy[BP_ISSUE]
                   : new->busy[BP_ISSUE] < old->busy[BP_ISSUE];
    }
  return saves && after.ops <= before.ops ? BP_ACCEPTED : BP_NOT_FASTER;
}
