/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The target for words: its table, prices and planners together.  */

#include "vector/vector.h"
#include "x86/insns.h"

/* @s is the scale of an address, and @r the count that rotates right.  */
static uint64_t
syntax_field (const bp_step *step, char letter)
{
  return letter == 's' ? UINT64_C (1) << step->i : step->width - step->i;
}

static const bp_upgrade upgrades[] = {
  { "-fplugin-arg-bitperm-pext=on", BP_X86_FAST_PEXT, BP_X86_RORX },
  { "-mbmi2", BP_X86_RORX },
  { "-mbmi2 -fplugin-arg-bitperm-pext=on", BP_X86_RORX | BP_X86_FAST_PEXT },
  { NULL },
};

static const bp_planner planners[] = {
  { "terms", x86_plan_terms },
  { "top inversion", x86_plan_top_inversion },
  { "bit gather", bp_plan_bit_gather },
  { "via vector", bp_plan_via_vector },
  BP_PEELING_PLANNERS,
  BP_WHOLE_WORD_PLANNERS,
};

const bp_target bp_x86_target = {
  .insns = x86_insns,
  .upgrades = upgrades,
  .n_insns = X86_INSN_COUNT,
  .planners = planners,
  .n_planners = BP_COUNT (planners),
  .cycles_per_op = 2,
  .copy_bytes = 2,
  .builtin_prefix = "__builtin_ia32_",
  .gathers = "pext_si pext_di",
  .scatters = "pdep_si pdep_di",
  .has_two_operands = true,
  .adjust_price = x86_adjust_price,
  .price_existing = x86_price_existing,
  .syntax_field = syntax_field,
  .apply = x86_apply,
  .logic = &x86_insns[X86_AND],
};
