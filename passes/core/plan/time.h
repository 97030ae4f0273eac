/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What code costs, and how two costs compare.  */

#ifndef BITPERM_PLAN_TIME_H
#define BITPERM_PLAN_TIME_H

#include "core/machine/target.h"
#include "core/util/reason.h"

/* On one CPU.  */
typedef struct
{
  /* For how long it keeps each unit from other work; see BP_CYCLE.  */
  unsigned busy[BP_UNIT_COUNT];
  /* Cycles on the longest path that anything waits for.  */
  unsigned latency;
  /* The same for any path.  */
  unsigned span;
} bp_time;

typedef struct
{
  unsigned ops, bytes;
  /* Constants that take no instruction, but a register throughout a loop or a
     load in passing.  */
  unsigned live_constants;
  unsigned awkward_ops;
  /* Those of OPS that are copies which the allocator is expected to add.  */
  unsigned copies;
  /* For each CPU of the machine's tuning.  */
  bp_time on[BP_MAX_CPUS];
} bp_cost;

/* Add COUNT instructions of KIND to the load on the units.  */
void bp_charge (const bp_machine *machine, bp_cost *cost, bp_class kind,
                unsigned count);
/* Add the instructions of PRICE, but none of their latency.  */
void bp_charge_price (const bp_machine *machine, bp_cost *cost,
                      bp_price price);
/* Add OPS simple instructions, DEPTH of them on the longest path.  */
void bp_add_simple (const bp_machine *machine, bp_cost *cost, unsigned ops,
                    unsigned depth);
/* The cost of that alone.  */
bp_cost bp_simple_cost (const bp_machine *machine, unsigned ops,
                        unsigned depth);
/* Add PART, which runs beside what COST has.  */
void bp_add_cost (bp_cost *cost, const bp_cost *part);

/* The load on the units of COST, TIMES over, and shared among PARTS.  */
bp_cost bp_scale_cost (bp_cost cost, unsigned times, unsigned parts);

/* The time from one run to the next on CPU N, if they overlap.  */
unsigned bp_throughput (const bp_machine *machine, const bp_cost *cost,
                        unsigned n);
/* The greater of that and of the latency, in the mean over the CPUs.  */
unsigned bp_mean_time (const bp_machine *machine, const bp_cost *cost);
/* Why AFTER may be slower than BEFORE on some CPU, if it may.  */
bp_reason bp_find_loss (const bp_machine *machine, const bp_cost *before,
                        const bp_cost *after, bool is_carried);
/* One number by which to rank plans; lower is better.  */
unsigned bp_score (const bp_machine *machine, const bp_cost *cost,
                   bool favours_latency);

#endif
