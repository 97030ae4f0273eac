/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Putting a kernel and the old code before bp_judge.  The old code is seen
   before GCC has optimised it, so its price is a forecast of what GCC
   leaves.  */

#include "kernel/profit.h"
#include "core/map/word.h"

/* In instructions.  A stall is a dozen cycles, of which other work hides some.
   On a carried path nothing does, and the kernel's latency adds to it.  A word
   takes a few cycles to cross into a vector and back.  */
enum
{
  GUARD_OPS = 2,
  STALL_OPS = 18,
  CARRIED_STALL_OPS = 72,
  CROSSING_OPS = 6,
  /* To make a kernel's addresses, and to bring in vectors at all.  */
  WORD_SETUP_OPS = 1,
  VECTOR_SETUP_OPS = 2,
  /* To find the CPU's level, call a function, and save what that clobbers.  */
  CALL_OPS = 12,
  /* To load a loop's constants, set up its count, and wipe after it.  */
  LOOP_SETUP_OPS = 12,
  /* To find how much of one access is left, and to put that in its form.  */
  LENGTH_OPS = 6,
  /* A longer kernel is not written a second time for its last turn.  */
  MOST_CUT_OPS = 48
};

/* The percentage of old code that later passes may remove: of any, and of
   long straight code in words, which they simplify as a whole.  */
enum
{
  DOUBT = 25,
  GREATER_DOUBT = 33
};

/* What has to be saved beyond that, once GCC's vectorisers have run.  Two
   nests differ only in part.  A loop of any count is often short, and then
   the wider turns gain nothing.  */
static const unsigned char margins[]
    = { [BP_OF_NESTS] = 3, [BP_OF_FIXED_WORK] = 10, [BP_OF_OPEN_LOOPS] = 13 };

/* Each variant adds to the program's size, so it has to save this percentage
   of the time of the code below it.  */
enum
{
  LEVEL_MARGIN = 20
};

/* A variant that needs more turns to pay for its call would seldom run.  */
enum
{
  MOST_TURNS_TO_PAY = 32
};

/* No kernel makes fewer loads and stores.  */
static unsigned
count_least_accesses (const bp_effects *effects, unsigned size, bool masks)
{
  unsigned count = 0;
  for (const bp_window *window = effects->window;
       window < effects->window + effects->n_windows; window++)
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
follows (const bp_terms *terms, const bp_byte *before, const bp_byte *byte)
{
  bp_bit first = byte->bit[0];
  for (unsigned i = 0; i < 8; i++)
    if (bp_is_constant (first)
            ? !bp_is_constant (byte->bit[i])
            : !bp_comes_from (terms, first, BP_TERM_BYTE)
                  || byte->bit[i] != bp_atom (bp_atom_source (first), i))
      return false;
  if (!before || bp_is_constant (first) || bp_is_constant (before->bit[0]))
    return !before
           || bp_is_constant (first) == bp_is_constant (before->bit[0]);
  const bp_term *own = bp_term_of (terms, first),
                *other = bp_term_of (terms, before->bit[0]);
  return own->number == other->number && own->position == other->position + 1;
}

/* Whether each run of stores is a plain copy or fill.  With MASKS, a lone byte
   is not: it can share a store with others.  */
static bool
only_copies (const bp_effects *effects, bool masks)
{
  for (const bp_window *window = effects->window;
       window < effects->window + effects->n_windows; window++)
    for (int at = window->reach.first; at < window->reach.end; at++)
      if (bp_is_stored (window, at)
          && ((masks && !bp_is_stored (window, at - 1)
               && !bp_is_stored (window, at + 1))
              || !follows (&effects->terms,
                           bp_is_stored (window, at - 1)
                               ? bp_byte_at (window, at - 1)
                               : NULL,
                           bp_byte_at (window, at))))
        return false;
  return true;
}

bp_reason
bp_may_pay (const bp_effects *effects, const bp_old_code *old,
            const bp_machine *vectors, unsigned width)
{
  bool masks = width > 64 && bp_has_formula (vectors, BP_MASKED_STORE);
  if (!bp_mostly_moves (old))
    return BP_MOSTLY_COMPUTES;
  if (!old->shifts && !old->lookups && !old->shuffles && !effects->n_results
      && only_copies (effects, masks))
    return BP_ONLY_COPIES;
  unsigned least = count_least_accesses (effects, width / 8, masks),
           accesses = old->loads + old->stores;
  return old->shuffles || (accesses >= 2 * least && accesses >= least + 2)
             ? BP_ACCEPTED
             : BP_ALREADY_WIDE;
}

unsigned
bp_most_ops (const bp_old_code *old, bp_context around)
{
  /* Arithmetic has to gain by sharing its lanes, and not by fewer turns.  */
  unsigned ops = bp_old_ops (old);
  return bp_min (old->arithmetic ? 2 * ops / 3 : ops + around.overhead,
                 BP_MAX_KERNEL_OPS);
}

bp_cost
bp_old_cost (const bp_machine *machine, const bp_old_code *old)
{
  bp_cost cost = old->work;
  cost.ops = bp_old_ops (old);
  bp_charge (machine, &cost, BP_LOAD, old->loads);
  bp_charge (machine, &cost, BP_STORE, old->stores);
  return cost;
}

static double
count_ops (bp_course course, bool only_loose)
{
  double ops = 0;
  for (const bp_weighted_cost *part = course.part;
       part < course.part + course.count; part++)
    ops += (only_loose ? part->loose_ops : part->cost.ops) * part->runs;
  return ops;
}

/* The load on the units of COURSE, with its runs multiplied by SCALE.  */
static bp_cost
add_up (bp_course course, double scale)
{
  bp_cost sum = { 0 };
  for (const bp_weighted_cost *part = course.part;
       part < course.part + course.count; part++)
    {
      double runs = part->runs * scale;
      sum.ops += (unsigned)(part->cost.ops * runs);
      for (unsigned n = 0; n < BP_MAX_CPUS; n++)
        for (unsigned unit = 0; unit < BP_UNIT_COUNT; unit++)
          sum.on[n].busy[unit]
              += (unsigned)(part->cost.on[n].busy[unit] * runs);
    }
  return sum;
}

bp_proposal
bp_weigh (bp_course old, bp_course fast, bp_choice_kind kind)
{
  double all = count_ops (old, false) + 1,
         loose = count_ops (old, true) - count_ops (fast, true),
         /* Enough for rounding not to matter, and too few to overflow.  */
      scale = (1 << 18) / (all + count_ops (fast, false));
  return (bp_proposal){
    add_up (old, scale), add_up (fast, scale),
    .doubt = margins[kind] + (loose > 0 ? (unsigned)(DOUBT * loose / all) : 0)
  };
}

bp_reason
bp_judge_variant (const bp_machine *machine, bp_course old,
                  const bp_variant *variant, unsigned *turns)
{
  bp_weighted_cost parts[] = { variant->kernel, { .runs = 1 } };
  bp_add_simple (machine, &parts[1].cost,
                 CALL_OPS + (variant->is_stream ? LOOP_SETUP_OPS : 0), 0);
  bp_proposal proposal
      = bp_weigh (old, (bp_course){ parts, 2 }, BP_OF_OPEN_LOOPS);
  proposal.doubt += LEVEL_MARGIN - margins[BP_OF_OPEN_LOOPS];
  bp_reason reason = bp_judge (machine, proposal);
  *turns = 1;
  if (reason || !variant->is_open)
    return reason;
  /* Twice the width leaves a quarter of a turn more to the tail.  */
  double toll = bp_mean_time (machine, &parts[1].cost)
                + bp_mean_time (machine, &variant->tail) / 4.0,
         gain = (double)bp_mean_time (machine, &proposal.before)
                / bp_max (bp_mean_time (machine, &proposal.after), 1),
         saved = bp_mean_time (machine, &variant->kernel.cost) * (gain - 1);
  if (toll >= MOST_TURNS_TO_PAY * saved)
    return BP_NOT_FASTER;
  *turns += (unsigned)(toll / saved);
  return BP_ACCEPTED;
}

unsigned
bp_least_cut (const bp_pool *pool, const bp_kernel *kernel,
              const bp_old_code *old, unsigned periods)
{
  if (!kernel->vector_bits || kernel->cost.ops > MOST_CUT_OPS)
    return 0;
  const bp_machine *machine = pool->words;
  bp_cost before = bp_old_cost (machine, old), after = kernel->cost;
  /* GCC may vectorise a period that fills a register by itself.  */
  unsigned lanes = 1;
  for (unsigned n = 0; n < pool->effects->n_windows; n++)
    lanes = pool->effects->window[n].address.step >= 16 ? 4 : lanes;
  /* A store by length is not forwarded to a load.  */
  bp_add_simple (machine, &after,
                 LOOP_SETUP_OPS + STALL_OPS + LENGTH_OPS * kernel->n_accesses,
                 0);
  uint64_t saved
      = (uint64_t)bp_mean_time (machine, &before) * (100 - DOUBT) / lanes,
      least = 1
              + UINT64_C (100) * periods * bp_mean_time (machine, &after)
                    / (saved + 1);
  /* With more, too few counts would gain for its size.  */
  return 8 * least <= UINT64_C (5) * periods ? (unsigned)least : 0;
}

bool
bp_is_worth_a_level (unsigned lower, unsigned higher)
{
  return UINT64_C (100) * higher <= (100 - LEVEL_MARGIN) * (uint64_t)lower;
}

void
bp_charge_stall (const bp_machine *machine, bp_cost *cost)
{
  bp_add_simple (machine, cost, STALL_OPS, 0);
}

/* OLD, once GCC has dropped the loads of what was just stored, and the stores
   that are overwritten.  */
static bp_old_code
forwarded (const bp_effects *effects, bp_old_code old)
{
  unsigned loads = old.lookups, stores = 0;
  for (const bp_window *window = effects->window;
       window < effects->window + effects->n_windows; window++)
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
  old.stores = bp_min (stores, old.stores);
  old.loads = bp_min (loads, old.loads);
  return old;
}

/* The time that KERNEL makes others wait, in instructions.  */
static unsigned
price_delays (const bp_kernel *kernel, bp_context around)
{
  unsigned ops = around.stall == BP_CARRIED_STALL ? CARRIED_STALL_OPS
                 : around.stall                   ? STALL_OPS
                                                  : 0;
  for (unsigned n = 0; around.escape && n < kernel->n_operations; n++)
    if (!bp_is_store (&kernel->operation[n])
        && kernel->operation[n].node->kind == BP_NODE_SPLAT)
      ops += CROSSING_OPS;
  return ops;
}

/* Whether NODE may have data of a kernel in a general register.  Some CPUs
   bring even a vector's short load through one.  */
static bool
may_be_word (const bp_node *node)
{
  return node->kind == BP_NODE_LOAD ? node->range.end - node->range.first <= 8
                                    : node->width <= 64 && node->varies
                                          && node->kind != BP_NODE_SCALAR
                                          && node->kind != BP_NODE_CONSTANT;
}

bool
bp_wipes_words (const bp_pool *pool, const bp_kernel *kernel)
{
  bool has_words = !kernel->vector_bits;
  for (unsigned n = 0; n < kernel->n_operations; n++)
    has_words |= may_be_word (kernel->operation[n].node);
  /* GCC itself makes whole words of the bytes of smaller blocks.  */
  return has_words
         && (pool->is_in_loop || bp_count_stored (pool->effects) >= 16);
}

/* The most registers of data that KERNEL holds at once, of the kind that it
   works in.  */
static unsigned
count_live (const bp_pool *pool, const bp_kernel *kernel)
{
  bool is_live[BP_COUNT (pool->node)] = { false };
  unsigned live = 0, most = 0;
  for (unsigned n = kernel->n_operations; n--;)
    {
      const bp_operation *operation = &kernel->operation[n];
      bool stores = bp_is_store (operation);
      live -= !stores && is_live[operation->node->id];
      for (unsigned i = 0; i < (stores ? 1 : operation->node->n_inputs); i++)
        {
          const bp_node *read
              = stores ? operation->node : operation->node->input[i];
          if ((read->width > 64) == !!kernel->vector_bits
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

/* Add to COST the clearing of the registers that a block's KERNEL leaves data
   in, and of the slots for what they cannot hold.  A stream does that outside
   its turns, and the loop around a small block mostly does.  */
static void
charge_wipes (const bp_pool *pool, const bp_kernel *kernel, bp_cost *cost)
{
  if (pool->is_stream
      || (!kernel->vector_bits && bp_count_stored (pool->effects) < 16))
    return;
  const bp_machine *own = kernel->vector_bits ? pool->vectors : pool->words;
  unsigned live = count_live (pool, kernel),
           clears = bp_min (live, own->scratch_registers),
           stores = (live - clears) * bp_max (kernel->vector_bits / 128, 1);
  bp_add_simple (pool->words, cost, clears, 0);
  cost->ops += stores;
  bp_charge (pool->words, cost, BP_STORE, stores);
}

/* Why later passes would by themselves make something as good as KERNEL of
   OLD, if they would.  */
static bp_reason
foresee_tie (const bp_kernel *kernel, const bp_old_code *old,
             bp_context around)
{
  unsigned accesses = old->loads + old->stores;
  /* GCC merges copies, and keeps apart words that were just stored or will be
     needed at once.  */
  if (!kernel->moves && (!old->shifts || around.escape || around.stall))
    return BP_ONLY_COPIES;
  if (kernel->vector_bits)
    return BP_ACCEPTED;
  /* GCC schedules arithmetic in words better than a kernel does.  */
  if (16 * old->arithmetic > bp_old_ops (old))
    return BP_MOSTLY_COMPUTES;
  /* The pass for words will plan the same moves, so only accesses are
     saved.  */
  if (3 * kernel->n_accesses > 2 * accesses && !old->shuffles)
    return BP_ALREADY_WIDE;
  /* GCC finds one load or store, swapped or not, in straight code.  */
  return around.is_straight && !old->lookups && kernel->n_accesses == 1
                 && kernel->cost.ops <= 2 && !(accesses & (accesses - 1))
             ? BP_ONLY_COPIES
             : BP_ACCEPTED;
}

bp_cost
bp_whole_cost (const bp_pool *pool, const bp_kernel *kernel, unsigned n_guards)
{
  bp_cost cost = kernel->cost;
  bp_add_simple (pool->words, &cost, GUARD_OPS * n_guards, 0);
  charge_wipes (pool, kernel, &cost);
  return cost;
}

bp_reason
bp_judge_kernel (const bp_pool *pool, const bp_kernel *kernel,
                 const bp_old_code *given, bp_context around)
{
  const bp_machine *machine = pool->words;
  /* GCC forwards stores only in unrolled code whose accesses cannot
     overlap.  */
  bp_old_code old = around.overhead || around.n_guards
                        ? *given
                        : forwarded (pool->effects, *given);
  bp_reason tie = foresee_tie (kernel, &old, around);
  if (around.escape == BP_STAYS_IN_REGISTERS)
    old.stores = 0;
  bool is_doubtful
      = !kernel->vector_bits && !around.overhead && kernel->cost.ops >= 8;
  bp_proposal proposal = { bp_old_cost (machine, &old),
                           bp_whole_cost (pool, kernel, around.n_guards),
                           .doubt = is_doubtful ? GREATER_DOUBT : DOUBT };
  /* What GCC makes of a loop's accesses will be seen.  */
  if (around.competes && !around.is_straight && kernel->vector_bits)
    proposal.doubt = DOUBT * old.work.ops / bp_max (bp_old_ops (&old), 1);
  bp_add_simple (machine, &proposal.before, around.overhead, 0);
  if (tie)
    proposal.before = kernel->cost;
  bp_add_simple (machine, &proposal.after,
                 (kernel->vector_bits ? VECTOR_SETUP_OPS : WORD_SETUP_OPS)
                     + price_delays (kernel, around)
                     + (around.is_called && !pool->is_stream ? CALL_OPS : 0),
                 0);
  bp_reason verdict = bp_judge (machine, proposal);
  return verdict && tie ? tie : verdict;
}
