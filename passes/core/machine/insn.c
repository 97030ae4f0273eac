/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/machine/insn.h"

#include "core/expr/formula.h"

#include <string.h>

static const bp_expr *
permute_expr (const bp_step *step, bp_arena *arena)
{
  const bp_insn *insn = step->insn;
  const bp_expr *a
      = bp_expr_value (arena, step->width, (unsigned)step->input[0]);
  const bp_expr *b
      = step->input[1] == BP_NO_REG
            ? NULL
            : bp_expr_value (arena, step->width, (unsigned)step->input[1]);
  short *selector;
  const bp_expr *expr
      = bp_expr_permute (arena,
                         insn->flags & BP_PACKS         ? BP_PACK
                         : insn->flags & BP_PACKS_SIGNS ? BP_PACK_SIGNS
                                                        : BP_PERMUTE,
                         step->width, insn->lane, a, b, &selector);
  for (unsigned n = 0; n < bp_step_lanes (step); n++)
    selector[n] = (short)bp_step_lane (step, n);
  return expr;
}

const bp_expr *
bp_step_expr (const bp_step *step, bp_arena *arena)
{
  if (!step->insn->formula)
    return permute_expr (step, arena);
  bp_letters letters = { step->width,
                         step->insn->lane,
                         { (unsigned)step->input[0], (unsigned)step->input[1],
                           (unsigned)step->input[2] },
                         step->i,
                         step->j,
                         step->constant };
  const bp_expr *expr
      = bp_parse_formula (step->insn->formula, &letters, arena);
  return step->extended ? bp_expr_new (arena, BP_ZEXT, 64, expr, NULL, NULL)
                        : expr;
}

bool
bp_reads_constant (const bp_insn *insn)
{
  return insn->formula
         && (strstr (insn->formula, " c ") || strstr (insn->formula, " c)"));
}

bool
bp_has_count (const bp_step *step)
{
  return step->i > 0
         && step->i < (step->insn->lane ? step->insn->lane : step->width);
}

bool
bp_has_lane (const bp_step *step)
{
  return step->i < bp_step_lanes (step);
}

bool
bp_has_lane_count (const bp_step *step)
{
  return step->i > 0 && bp_has_lane (step);
}
