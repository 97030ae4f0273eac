/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The old code is priced before GCC has optimised it, so a routine has to win
   by a wide margin.  */

#include "routine/profit.h"
#include "core/map/word.h"
#include "core/region/profit.h"

/* In instructions.  A stall is a dozen cycles, of which other work hides some.
 On a carried path nothing does, and the routine's latency adds to it.
   A word takes a few cycles to cross into a vector and back.  The margin is a
 judgement.  */
enum
{
  GUARD_OPS = 3,
  STALL_OPS = 24,
  CARRIED_STALL_OPS = 96,
  CROSSING_OPS = 8,
  MARGIN_OPS = 3
};

/* No routine makes fewer loads and stores.  */
static unsigned
count_least_accesses (const bp_transfer *transfer, unsigned size, bool masks)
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
        else if (!masks)
          run = 0;
    }
  return count;
}

/* Whether BYTE is constant, or a whole byte of memory, and goes on from
   BEFORE, which may be null.  */
static bool
follows (const bp_origins *origins, const bp_byte *before, const bp_byte *byte)
{
  bp_bit first = byte->bit[0];
  for (unsigned i = 0; i < 8; i++)
    if (bp_is_constant (first)
            ? !bp_is_constant (byte->bit[i])
            : !bp_comes_from (origins, first, BP_ORIGIN_BYTE)
                  || byte->bit[i] != bp_atom (bp_atom_source (first), i))
      return false;
  if (!before || bp_is_constant (first) || bp_is_constant (before->bit[0]))
    return !before
           || bp_is_constant (first) == bp_is_constant (before->bit[0]);
  const bp_origin *own = bp_origin_of (origins, first),
                  *other = bp_origin_of (origins, before->bit[0]);
  return own->number == other->number && own->position == other->position + 1;
}

/* Whether each run of stores is a plain copy or fill.  With MASKS, a lone byte
 * is not: it can share a store with others.  */
static bool
only_copies (const bp_transfer *transfer, bool masks)
{
  for (const bp_window *window = transfer->window;
       window < transfer->window + transfer->n_windows; window++)
    for (int at = window->reach.first; at < window->reach.end; at++)
      if (bp_is_stored (window, at)
          && ((masks && !bp_is_stored (window, at - 1)
               && !bp_is_stored (window, at + 1))
              || !follows (&transfer->origins,
                           bp_is_stored (window, at - 1)
                               ? bp_byte_at (window, at - 1)
                               : NULL,
                           bp_byte_at (window, at))))
        return false;
  return true;
}

bp_reason
bp_may_pay (const bp_transfer *transfer, const bp_old_code *old,
            unsigned width, bool masks)
{
  if (!bp_mostly_moves (old))
    return BP_MOSTLY_COMPUTES;
  if (!old->shifts && !old->lookups && !old->shuffles && !transfer->n_results
      && only_copies (transfer, masks))
    return BP_ONLY_COPIES;
  unsigned least = count_least_accesses (transfer, width / 8, masks);
  return old->shuffles
                 || (old->accesses >= 2 * least && old->accesses >= least + 2)
             ? BP_ACCEPTED
             : BP_ALREADY_WIDE;
}

unsigned
bp_most_ops (const bp_old_code *old, bp_setting setting)
{
  /* Loops aside, arithmetic has to share its lanes.  */
  return bp_min (old->arithmetic ? 2 * old->ops / 3
                                 : old->ops + setting.overhead,
                 BP_MAX_ROUTINE_OPS);
}

static bp_cost
repeated (bp_cost cost, unsigned times)
{
  cost.ops *= times;
  for (unsigned n = 0; n < BP_MAX_CPUS; n++)
    for (unsigned unit = 0; unit < BP_UNIT_COUNT; unit++)
      cost.on[n].busy[unit] *= times;
  return cost;
}

bp_reason
bp_judge_turns (const bp_machine *machine, bp_turn old, bp_turn fast)
{
  /* The old loop's count is among its statements.  */
  bp_add_simple (machine, &fast.cost, 1, 0);
  return !old.stored
             ? BP_ACCEPTED
             : bp_judge (machine,
                         (bp_proposal){ repeated (old.cost, fast.stored),
                                        repeated (fast.cost, old.stored) });
}

/* OLD, once GCC has dropped the loads of what was just stored, and the stores
   that are overwritten.  */
static bp_old_code
forwarded (const bp_transfer *transfer, bp_old_code old)
{
  unsigned loads = old.lookups, stores = 0;
  for (const bp_window *window = transfer->window;
       window < transfer->window + transfer->n_windows; window++)
    {
      unsigned read = 0, stored = 0;
      for (int at = window->reach.first; at < window->reach.end; at++)
        if (bp_byte_at (window, at))
          {
            read += bp_byte_at (window, at)->is_input;
            stored += bp_byte_at (window, at)->is_written;
          }
      loads += (8 * read + window->grain - 1) / window->grain;
      stores += (8 * stored + window->grain - 1) / window->grain;
    }
  stores = bp_min (stores, old.stores);
  unsigned accesses = bp_min (loads, old.accesses - old.stores) + stores;
  old.ops -= old.accesses - accesses;
  old.accesses = accesses;
  old.stores = stores;
  return old;
}

/* The time that ROUTINE makes others wait, in instructions.  */
static unsigned
price_delays (const bp_routine *routine, bp_setting setting)
{
  unsigned ops = setting.stall == BP_CARRIED_STALL ? CARRIED_STALL_OPS
                 : setting.stall                   ? STALL_OPS
                                                   : 0;
  for (unsigned n = 0; setting.privacy && n < routine->n_acts; n++)
    if (!bp_is_store (&routine->act[n])
        && routine->act[n].node->kind == BP_NODE_SPLAT)
      ops += CROSSING_OPS;
  return ops;
}

bool
bp_wipes_words (const bp_pool *pool, const bp_routine *routine)
{
  /* GCC itself makes whole words of the bytes of smaller blocks.  */
  return !routine->vector_bits
         && (pool->is_stream || bp_count_stored (pool->transfer) >= 16);
}

/* The most registers of data that ROUTINE holds at once, of the kind that it
   works in.  */
static unsigned
count_live (const bp_pool *pool, const bp_routine *routine)
{
  bool is_live[BP_COUNT (pool->node)] = { false };
  unsigned live = 0, most = 0;
  for (unsigned n = routine->n_acts; n--;)
    {
      const bp_act *act = &routine->act[n];
      bool stores = bp_is_store (act);
      live -= !stores && is_live[act->node->id];
      for (unsigned i = 0; i < (stores ? 1 : act->node->n_inputs); i++)
        {
          const bp_node *read = stores ? act->node : act->node->input[i];
          if ((read->width > 64) == !!routine->vector_bits
              && read->kind != BP_NODE_CONSTANT && !is_live[read->id])
            {
              is_live[read->id] = true;
              live++;
            }
        }
      most = bp_max (most, live);
    }
  return most;
}

/* Add to COST the clearing of the registers that a block's ROUTINE leaves data
   in, and of the slots for what they cannot hold.  A stream does that outside
   its turns.  */
static void
charge_wipes (const bp_pool *pool, const bp_routine *routine, bp_cost *cost)
{
  if (pool->is_stream
      || (!routine->vector_bits && !bp_wipes_words (pool, routine)))
    return;
  const bp_machine *own = routine->vector_bits ? pool->vectors : pool->words;
  unsigned live = count_live (pool, routine),
           clears = bp_min (live, own->scratch_registers),
           stores = (live - clears) * bp_max (routine->vector_bits / 128, 1);
  bp_add_simple (pool->words, cost, clears, 0);
  cost->ops += stores;
  bp_charge (pool->words, cost, BP_STORE, stores);
}

bp_reason
bp_judge_routine (const bp_pool *pool, const bp_routine *routine,
                  const bp_old_code *given, bp_setting setting)
{
  /* It can where the code is unrolled, and nothing may overlap.  */
  bp_old_code left = setting.overhead || setting.n_guards
                         ? *given
                         : forwarded (pool->transfer, *given);
  const bp_old_code *old = &left;
  /* Words that were just stored, or will be needed at once, are copied faster
   * one by one.  */
  if (!routine->moves && (!old->shifts || setting.privacy || setting.stall))
    return BP_ONLY_COPIES;
  /* In words, only fewer accesses gain anything that later passes would not,
     and GCC schedules arithmetic better than a routine does.  */
  if (!routine->vector_bits)
    {
      if (16 * old->arithmetic > old->ops)
        return BP_MOSTLY_COMPUTES;
      if (3 * routine->n_accesses > 2 * old->accesses && !old->shuffles)
        return BP_ALREADY_WIDE;
      if (setting.is_straight && !old->lookups
          && routine->cost.ops <= 2 * routine->n_accesses
          && routine->n_accesses == 1
          && !(old->accesses & (old->accesses - 1)))
        return BP_ONLY_COPIES;
    }

  if (routine->cost.ops > bp_most_ops (old, setting))
    return BP_NOT_FASTER;

  const bp_machine *machine = pool->words;
  unsigned stores = setting.privacy == BP_STORES_PRIVATELY ? 0 : old->stores;
  bp_proposal proposal
      = { bp_simple_cost (machine, old->ops - old->accesses + setting.overhead,
                          0),
          routine->cost };
  proposal.before.ops += old->accesses - old->stores + stores;
  bp_charge (machine, &proposal.before, BP_LOAD, old->accesses - old->stores);
  bp_charge (machine, &proposal.before, BP_STORE, stores);
  bp_add_simple (machine, &proposal.after,
                 routine->cost.ops
                         / (routine->vector_bits || setting.overhead
                                    || routine->cost.ops < 8
                                ? 3
                                : 2)
                     + (routine->vector_bits ? MARGIN_OPS : 1)
                     + GUARD_OPS * setting.n_guards
                     + price_delays (routine, setting),
                 0);
  charge_wipes (pool, routine, &proposal.after);
  return bp_judge (machine, proposal);
}
