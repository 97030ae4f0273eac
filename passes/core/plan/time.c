/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/plan/time.h"

enum
{
  /* Simple instructions that run beside any code, at the least: a loop's count
     and branch, or a call and its return.  */
  CONTEXT_OPS = 2
};

void
bp_charge (const bp_machine *machine, bp_cost *cost, bp_class kind,
           unsigned count)
{
  bp_unit unit = bp_unit_of (kind);
  bool is_vector = unit >= BP_VECTOR_UNIT;
  bp_unit shared = is_vector ? BP_VECTOR_UNIT : BP_INTEGER_UNIT;
  for (unsigned n = 0; count && n < machine->tuning->n_cpus; n++)
    {
      const bp_cpu *cpu = &machine->tuning->cpu[n];
      const bp_timing *own = &cpu->timing[kind],
                      *plain = &cpu->timing[is_vector ? BP_VECTOR : BP_SIMPLE];
      unsigned *busy = cost->on[n].busy;
      busy[BP_ISSUE] += count * own->uops * (BP_CYCLE / cpu->issue_width);
      /* A copy that takes no time is made by renaming.  */
      if (!own->latency)
        continue;
      busy[unit] += count * own->throughput;
      if (unit > shared)
        busy[shared]
            += count * bp_max (own->uops / plain->uops, 1) * plain->throughput;
    }
}

void
bp_charge_price (const bp_machine *machine, bp_cost *cost, bp_price price)
{
  unsigned own = bp_min (price.depth, price.ops);
  cost->ops += price.ops;
  bp_charge (machine, cost, price.kind, own);
  bp_charge (machine, cost, BP_SIMPLE, price.ops - own);
}

void
bp_add_simple (const bp_machine *machine, bp_cost *cost, unsigned ops,
               unsigned depth)
{
  cost->ops += ops;
  cost->bytes += ops * machine->target->copy_bytes;
  bp_charge (machine, cost, BP_SIMPLE, ops);
  for (unsigned n = 0; n < machine->tuning->n_cpus; n++)
    cost->on[n].latency
        += depth * machine->tuning->cpu[n].timing[BP_SIMPLE].latency;
}

bp_cost
bp_simple_cost (const bp_machine *machine, unsigned ops, unsigned depth)
{
  bp_cost cost = { 0 };
  bp_add_simple (machine, &cost, ops, depth);
  return cost;
}

void
bp_add_cost (bp_cost *cost, const bp_cost *part)
{
  cost->ops += part->ops;
  cost->bytes += part->bytes;
  cost->copies += part->copies;
  cost->live_constants += part->live_constants;
  for (unsigned n = 0; n < BP_MAX_CPUS; n++)
    {
      for (unsigned unit = 0; unit < BP_UNIT_COUNT; unit++)
        cost->on[n].busy[unit] += part->on[n].busy[unit];
      cost->on[n].latency = bp_max (cost->on[n].latency, part->on[n].latency);
      cost->on[n].span = bp_max (cost->on[n].span, part->on[n].span);
    }
}

bp_cost
bp_scale_cost (bp_cost cost, unsigned times, unsigned parts)
{
  cost.ops = cost.ops * times / parts;
  for (unsigned n = 0; n < BP_MAX_CPUS; n++)
    for (unsigned unit = 0; unit < BP_UNIT_COUNT; unit++)
      cost.on[n].busy[unit]
          = (unsigned)((uint64_t)cost.on[n].busy[unit] * times / parts);
  return cost;
}

/* The issue time of one simple instruction.  */
static unsigned
slot_time (const bp_cpu *cpu)
{
  return cpu->timing[BP_SIMPLE].uops * (BP_CYCLE / cpu->issue_width);
}

unsigned
bp_throughput (const bp_machine *machine, const bp_cost *cost, unsigned n)
{
  const bp_cpu *cpu = &machine->tuning->cpu[n];
  const unsigned *busy = cost->on[n].busy;
  unsigned most = bp_max (
      busy[BP_ISSUE] + CONTEXT_OPS * slot_time (cpu),
      busy[BP_INTEGER_UNIT] + CONTEXT_OPS * cpu->timing[BP_SIMPLE].throughput);
  for (unsigned unit = 0; unit < BP_UNIT_COUNT; unit++)
    most = bp_max (most, busy[unit]);
  /* Only as many runs overlap as fit the queue.  */
  unsigned uops
      = bp_min (busy[BP_ISSUE] / (BP_CYCLE / cpu->issue_width), cpu->queue);
  return bp_max (most, BP_CYCLE * cost->on[n].span * uops / cpu->queue);
}

unsigned
bp_mean_time (const bp_machine *machine, const bp_cost *cost)
{
  unsigned sum = 0;
  for (unsigned n = 0; n < machine->tuning->n_cpus; n++)
    sum += bp_max (bp_throughput (machine, cost, n),
                   BP_CYCLE * cost->on[n].latency);
  return sum / bp_max (machine->tuning->n_cpus, 1);
}

bp_reason
bp_find_loss (const bp_machine *machine, const bp_cost *before,
              const bp_cost *after, bool is_carried)
{
  bp_reason reason = BP_ACCEPTED;
  for (unsigned n = 0; n < machine->tuning->n_cpus; n++)
    {
      const bp_time *old = &before->on[n], *new = &after->on[n];
      /* The code around it may be short of issue slots, whatever limits it
         alone.  */
      if (new->busy[BP_ISSUE] > old->busy[BP_ISSUE])
        return BP_NOT_FASTER;
      /* Outside a loop, it is only a guess that anything waits.  So there,
         half the instructions are worth one cycle.  */
      bool earns_cycle
          = !is_carried && 2 * new->busy[BP_ISSUE] <= old->busy[BP_ISSUE];
      /* No result comes before its instructions are issued.  A quarter is
         allowed for a wider CPU, and for prices that are estimates.  */
      unsigned old_wait
          = bp_max (old->latency + earns_cycle,
                    3 * bp_throughput (machine, before, n) / (4 * BP_CYCLE));
      if (new->latency > old_wait)
        reason = BP_LONGER_PATH;
      else if (!reason
               && bp_throughput (machine, after, n)
                      > bp_throughput (machine, before, n))
        reason = BP_BUSIER_UNIT;
    }
  return reason;
}

unsigned
bp_score (const bp_machine *machine, const bp_cost *cost, bool favours_latency)
{
  if (machine->place.for_size)
    return 4 * cost->bytes + cost->ops;
  /* A lone shuffle is too short to crowd a unit, unless a loop repeats it.  */
  bool crowds_units
      = machine->word_bits <= 64 || machine->place.hoists_constants;
  /* A core that waits has room for about four instructions in each cycle.  */
  unsigned op_weight = favours_latency ? 2 : machine->target->cycles_per_op,
           cycle_weight = favours_latency ? 8 : 1, sum = 0;
  for (unsigned n = 0; n < machine->tuning->n_cpus; n++)
    {
      const bp_cpu *cpu = &machine->tuning->cpu[n];
      /* Both are in hundredths of a simple instruction.  */
      unsigned issue = cost->on[n].busy[BP_ISSUE];
      unsigned ops
          = BP_CYCLE
            * (issue
               + (crowds_units ? bp_throughput (machine, cost, n) : issue))
            / (2 * slot_time (cpu)),
          path
          = BP_CYCLE * cost->on[n].latency / cpu->timing[BP_SIMPLE].latency;
      sum += op_weight * ops + cycle_weight * path
             + BP_CYCLE * (cost->live_constants + cost->awkward_ops);
    }
  return sum;
}
