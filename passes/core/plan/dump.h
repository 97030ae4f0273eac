/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Problems, plans and costs as text.  */

#ifndef BITPERM_PLAN_DUMP_H
#define BITPERM_PLAN_DUMP_H

#include "core/plan/plan.h"

void bp_dump_problem (FILE *file, const bp_problem *problem);
typedef struct
{
  char text[120];
} bp_mnemonics;

/* The different instructions of PLAN, in order.  */
bp_mnemonics bp_list_mnemonics (const bp_plan *plan,
                                const bp_machine *machine);

/* Ends the current line with the cost: for each CPU, throughput/latency.  */
void bp_dump_cost (FILE *file, const bp_machine *machine, const bp_cost *cost);
/* The cost as above, then a line for each step.  */
void bp_dump_plan (FILE *file, const bp_plan *plan, const bp_problem *problem);

#endif
