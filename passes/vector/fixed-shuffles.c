/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "vector/fixed-shuffles.h"

enum
{
  MAX_IMMEDIATE = 256
};

unsigned
bp_shuffle_cost (const bp_machine *machine, const bp_step *step)
{
  bp_price price = bp_step_price (machine, step);
  if (machine->place.for_size)
    return bp_max (BP_SHUFFLE_COST * price.ops, price.bytes)
           + (price.tie != BP_UNTIED);
  bp_timing timing = bp_worst_timing (machine, price);
  return BP_SHUFFLE_COST * timing.uops + timing.latency - 1 + 2 * price.loads
         + (price.tie != BP_UNTIED);
}

static bool
route_by_formula (const bp_step *step, bp_byte_map *route)
{
  bp_arena arena = { 0 };
  bp_map map;
  bp_evaluate (bp_step_expr (step, &arena), NULL, &map);
  bp_release (&arena);
  return bp_bytes_of (route, &map, step->width / 8);
}

static void
route_by_lanes (const bp_step *step, bp_byte_map *route)
{
  unsigned size = step->width / 8, lane = step->insn->lane / 8;
  route->size = size;
  for (unsigned at = 0; at < size; at++)
    {
      int take = bp_step_lane (step, at / lane);
      unsigned from = (unsigned)take * lane + at % lane;
      route->byte[at] = take >= 0 ? bp_byte_of (from >= size, from % size)
                        : take == BP_LANE_ZERO ? BP_BYTE_ZERO
                                               : BP_BYTE_ANY;
    }
}

static bool
make_fixed (bp_fixed_shuffle *fixed, const bp_machine *machine,
            const bp_step *step)
{
  if (!bp_step_is_valid (machine, step))
    return false;
  *fixed = (bp_fixed_shuffle){ *step, bp_shuffle_cost (machine, step) };
  if (!step->insn->formula)
    route_by_lanes (step, &fixed->route);
  else if (step->i % 8 || !route_by_formula (step, &fixed->route))
    return false;
  for (unsigned at = 0; at < fixed->route.size; at++)
    if (fixed->route.byte[at] >= 0)
      fixed->reads[bp_byte_reg (fixed->route.byte[at])]
          |= UINT64_C (1) << bp_byte_index (fixed->route.byte[at]);
  fixed->grain = bp_bytes_grain (&fixed->route);
  return fixed->reads[0] || fixed->reads[1];
}

/* Store the fixed shuffles of the rows that have FLAGS, and count them.  If
   FIXED_SHUFFLES is null, the count is only an upper bound.  */
static unsigned
list_fixed_shuffles (const bp_machine *machine, unsigned width, unsigned flags,
                     bp_fixed_shuffle *fixed_shuffles)
{
  unsigned count = 0;
  for (unsigned n = 0; n < machine->target->n_insns; n++)
    {
      const bp_insn *insn = &machine->target->insns[n];
      if (insn->control.side || (insn->flags & BP_ONLY_ALONE) != flags
          || bp_reads_constant (insn) || insn->flags & BP_NO_SHUFFLE
          || insn->lane < 8)
        continue;
      for (unsigned i = 0; i < (insn->fits ? MAX_IMMEDIATE : 1); i++)
        {
          bp_step step = { insn, width, false, { 0, 1 }, i };
          count += fixed_shuffles
                       ? make_fixed (&fixed_shuffles[count], machine, &step)
                       : bp_step_is_valid (machine, &step);
        }
    }
  return count;
}

static void
index_fixed_shuffles (bp_repertoire *repertoire, bp_arena *arena, size_t size)
{
  repertoire->n_words = (repertoire->n_fixed_shuffles + 63) / 64;
  repertoire->movers
      = BP_NEW (arena, uint64_t, size * size * repertoire->n_words);
  for (unsigned n = 0; n < repertoire->n_fixed_shuffles; n++)
    for (unsigned at = 0; at < size; at++)
      if (repertoire->fixed[n].route.byte[at] >= 0)
        bp_movers (repertoire, &repertoire->fixed[n].route, at)[n / 64]
            |= UINT64_C (1) << n % 64;
}

static void
list_controls (bp_repertoire *repertoire, bp_arena *arena,
               const bp_machine *machine, unsigned width)
{
  static const bp_mask zeros;
  repertoire->control
      = BP_NEW (arena, bp_priced_control, machine->target->n_insns);
  repertoire->n_controls = 0;
  for (unsigned n = 0; n < machine->target->n_insns; n++)
    {
      const bp_insn *insn = &machine->target->insns[n];
      bp_step step = { insn, width,
                       .constant = bp_reads_constant (insn) ? &zeros : NULL };
      if (insn->control.side && bp_has_width (insn->widths, width)
          && bp_has (machine, insn->features))
        repertoire->control[repertoire->n_controls++]
            = (bp_priced_control){ insn, bp_shuffle_cost (machine, &step) };
    }
}

static void
compile (bp_repertoire *repertoire, bp_arena *arena, const bp_machine *machine,
         unsigned width)
{
  unsigned most = list_fixed_shuffles (machine, width, 0, NULL)
                  + list_fixed_shuffles (machine, width, BP_ONLY_ALONE, NULL);
  repertoire->fixed = BP_NEW (arena, bp_fixed_shuffle, most);
  unsigned count = repertoire->n_composable
      = list_fixed_shuffles (machine, width, 0, repertoire->fixed);
  repertoire->n_fixed_shuffles
      = count
        + list_fixed_shuffles (machine, width, BP_ONLY_ALONE,
                               repertoire->fixed + count);

  index_fixed_shuffles (repertoire, arena, width / 8);
  list_controls (repertoire, arena, machine, width);
}

const bp_repertoire *
bp_repertoire_of (const bp_machine *machine, unsigned width)
{
  static struct
  {
    bp_machine machine;
    unsigned n_withdrawn;
    bp_arena arena;
    bp_repertoire repertoire;
  } cache[3][3][2], *entry;
  entry = &cache[width / 256]
                [machine->place.is_borrowed ? 2 : machine->place.for_floats]
                [machine->place.hoists_constants];
  if (entry->machine.target != machine->target
      || entry->machine.features != machine->features
      || entry->machine.tuning != machine->tuning
      || entry->machine.word_bits != machine->word_bits
      || entry->machine.place.for_size != machine->place.for_size
      || entry->n_withdrawn != bp_count_withdrawn ())
    {
      bp_release (&entry->arena);
      entry->machine = *machine;
      entry->n_withdrawn = bp_count_withdrawn ();
      compile (&entry->repertoire, &entry->arena, machine, width);
    }
  return &entry->repertoire;
}
