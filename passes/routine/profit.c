/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The old code is priced before GCC has optimised it, so a routine has to win
   by a wide margin.  */

#include "routine/profit.h"
#include "core/region/profit.h"

/* In instructions.  A stall is a dozen cycles, of which other work hides some.
   The margin is a judgement.  */
enum
{
  GUARD_OPS = 3,
  STALL_OPS = 24,
  MARGIN_OPS = 3
};

/* No routine makes fewer loads and stores.  */
static unsigned
count_least_accesses (const bp_transfer *transfer, unsigned size)
{
  unsigned count = 0;
  for (const bp_window *window = transfer->window;
       window < transfer->window + transfer->n_windows; window++)
    {
      count += window->has_inputs;
      unsigned run = 0;
      for (int at = window->reach.first; at < window->reach.end; at++)
        if (bp_is_stored (window, at))
          count += run++ % size == 0;
        else
          run = 0;
    }
  return count;
}

bp_reason
bp_may_pay (const bp_transfer *transfer, const bp_old_code *old,
            unsigned width)
{
  if (!bp_mostly_moves (old))
    return BP_MOSTLY_COMPUTES;
  unsigned least = count_least_accesses (transfer, width / 8);
  return old->accesses >= 2 * least && old->accesses >= least + 2
             ? BP_ACCEPTED
             : BP_ALREADY_WIDE;
}

bp_reason
bp_judge_routine (const bp_pool *pool, const bp_routine *routine,
                  const bp_old_code *old, bp_setting setting)
{
  if (!routine->moves && (!old->shifts || setting.stores_privately))
    return BP_ONLY_COPIES;
  /* In words, only fewer accesses gain anything that later passes would not,
     and GCC schedules arithmetic better than a routine does.  */
  if (!routine->vector_bits)
    {
      if (setting.may_vectorise)
        return BP_VECTORISES_BETTER;
      if (16 * old->arithmetic > old->ops)
        return BP_MOSTLY_COMPUTES;
      if (3 * routine->n_accesses > 2 * old->accesses)
        return BP_ALREADY_WIDE;
    }

  const bp_machine *machine = pool->words;
  unsigned stores = setting.stores_privately ? 0 : old->stores;
  bp_proposal proposal
      = { bp_simple_cost (machine, old->ops - old->accesses + setting.overhead,
                          0),
          routine->cost };
  proposal.before.ops += old->accesses - old->stores + stores;
  bp_charge (machine, &proposal.before, BP_LOAD, old->accesses - old->stores);
  bp_charge (machine, &proposal.before, BP_STORE, stores);
  bp_add_simple (machine, &proposal.after,
                 routine->cost.ops / 3 + MARGIN_OPS
                     + GUARD_OPS * setting.n_guards
                     + STALL_OPS * setting.stalls,
                 0);
  return bp_judge (machine, proposal);
}
