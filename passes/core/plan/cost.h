/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The cost model, for the code that GCC made and for plans alike.

   Both are reduced to a trace: priced actions on numbered registers.  The
   model walks it as a register allocator would, to find the copies that tied
   operands and hard registers will force, and times it on each
   CPU that the code is tuned for.  */

#ifndef BITPERM_PLAN_COST_H
#define BITPERM_PLAN_COST_H

#include "core/plan/problem.h"

enum
{
  BP_MAX_ACTIONS = 1024,
  BP_ACTION_INPUTS = 4
};

typedef struct
{
  bp_price price;
  /* The registers that it reads.  Sources come first, then actions.  */
  unsigned n_inputs;
  bp_reg input[BP_ACTION_INPUTS];
  bool needs_registers;
  /* It runs once, before the loop.  */
  bool hoisted;
} bp_action;

typedef struct
{
  unsigned n_sources, n_actions, n_results;
  const bp_source *source;
  const bp_action *action;
  const bp_reg *result;
  const int *hard_reg;
  /* Assume that the actions are reordered to suit the results' registers.  */
  bool is_lenient;
  /* If not null, receives for each action the register that it overwrites.  */
  bp_reg *reuses;
  /* The results take the place of the awaited sources, for the next turn.  */
  bool is_carried;
} bp_trace;

bp_cost bp_trace_cost (const bp_machine *machine, const bp_trace *trace);
#endif
