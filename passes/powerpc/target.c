/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The target for words: its table, prices and planners together.  */

#include "powerpc/insns.h"
#include "vector/vector.h"

static const bp_upgrade upgrades[] = {
  { "-mcpu=power10", BP_PPC_POWER10 | BP_PPC_PREFIXED, BP_PPC_BPERMD },
  { NULL },
};

static const bp_planner planners[] = {
  { "inserts", ppc_plan_inserts },
  { "bytes", ppc_plan_bytes },
  { "bit gather", bp_plan_bit_gather },
  { "via vector", bp_plan_via_vector },
  BP_PEELING_PLANNERS,
  BP_WHOLE_WORD_PLANNERS,
};

const bp_target bp_powerpc_target = {
  .insns = ppc_insns,
  .upgrades = upgrades,
  .n_insns = PPC_INSN_COUNT,
  .planners = planners,
  .builtin_prefix = "__builtin_",
  .gathers = "pextd",
  .scatters = "pdepd",
  .n_planners = BP_COUNT (planners),
  .cycles_per_op = 4,
  .copy_bytes = 4,
  .hides_carries = true,
  .adjust_price = ppc_adjust_price,
  .price_existing = ppc_price_existing,
  .syntax_field = ppc_syntax_field,
  .apply = ppc_apply,
  .logic = &ppc_insns[PPC_AND],
};
