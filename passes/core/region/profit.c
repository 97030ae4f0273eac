/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/region/profit.h"

/* Whether AFTER saves at most one instruction in words and no time, and either
   pays for that with a constant or a scarcer unit, or saves only a copy and
   takes more bytes.  */
static bool
is_trade (const bp_machine *machine, const bp_cost *before,
          const bp_cost *after)
{
  if (machine->word_bits > 64 || after->ops + 1 < before->ops)
    return false;
  bool is_quicker = true,
       pays = after->live_constants > before->live_constants;
  for (unsigned n = 0; n < machine->tuning->n_cpus; n++)
    {
      const bp_time *old = &before->on[n], *new = &after->on[n];
      is_quicker &= new->latency < old->latency;
      pays |= new->busy[BP_MULTIPLY_UNIT] > old->busy[BP_MULTIPLY_UNIT];
    }
  return !is_quicker
         && (pays
             || (after->ops - after->copies >= before->ops - before->copies
                 && after->bytes > before->bytes));
}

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
  if (is_trade (machine, &before, &after))
    return BP_NOT_FASTER;

  /* The copies are only a forecast, so a shorter path alone is not worth the
     risk of one more.  */
  bool saves = after.ops == 1 && after.live_constants < before.live_constants;
  for (unsigned n = 0; n < machine->tuning->n_cpus; n++)
    {
      const bp_time *old = &before.on[n], *new = &after.on[n];
      /* In a loop, an eighth is within the error of that forecast.  And where
         it waits as long as before, a new order of instructions may cost a
         cycle.  */
      unsigned margin = proposal.is_carried && new->latency == old->latency
                            ? 2
                            : machine->place.hoists_constants &&new->latency
                                  == old->latency;
      uint64_t sure
          = (uint64_t)old->busy[BP_ISSUE] * (100 - proposal.doubt) / 100;
      if (new->busy[BP_ISSUE] > sure)
        return BP_NOT_FASTER;
      saves |= UINT64_C (8) * new->busy[BP_ISSUE]
               < (8 - margin) * sure + (margin > 1);
    }
  return saves && after.ops <= before.ops ? BP_ACCEPTED : BP_NOT_FASTER;
}
