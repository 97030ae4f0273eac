/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The machine for one lane.  Its plans are written as GIMPLE on whole vectors,
   whose shuffles and constant shifts the vector pass then plans.  */

#include "rotate/recipes.h"

#include "core/expr/formula.h"
#include "scalar/portable.h"
#include "vector/estimates.h"
#include "vector/vector.h"

/* clang-format off */
#define ROW(name, formula, widths, ops) { name " %0,%1", formula, widths, 0, { ops, ops, 4, BP_UNTIED }, BP_TAKES_COUNT }

enum { NARROW = 8 + 16 + 32, ALL = NARROW + 64 + 128 };

static const bp_insn insns[] = {
  ROW ("neg", "(neg a)", ALL, 1), ROW ("add", "(plus a b)", ALL, 1),
  ROW ("shl", "(shl a b)", NARROW + 64, 1), ROW ("shr", "(shr a b)", NARROW + 64, 1),
  ROW ("rol", "(rol a b)", 32 + 64, 1), ROW ("ror", "(ror a b)", 32 + 64, 1),
  ROW ("rotl", "(rotl a b)", ALL, 1), ROW ("rotr", "(rotr a b)", ALL, 1),
  ROW ("shld", "(shld a b n)", ALL, 1), ROW ("shrd", "(shrd a b n)", ALL, 1),
  ROW ("select", "(select (less n 0) a b)", NARROW, 2),
  ROW ("unpack", "(concat a:h b:h)", 16 + 32, 1), ROW ("unpack", "(zext a:h)", 16 + 32, 1),
  ROW ("pack", "(part:h a:w j)", 16 + 32, 1),
};
/* clang-format on */

static void
adjust_price (const bp_machine *machine, const bp_step *step, bp_price *price)
{
  unsigned lanes = machine->place.lanes;
  if (!lanes)
    return;
  /* A value twice as wide as a lane takes two vectors.  */
  unsigned vectors = bp_max (step->width / machine->place.lane, 1);
  bp_op op = step->insn->flags & BP_TAKES_COUNT
                 ? bp_formula_op (step->insn->formula)
                 : BP_CONSTANT;
  if (bp_op_is (op, BP_SHIFTS))
    *price = bp_price_variable_shift (machine->vectors, lanes / vectors,
                                      step->width, false);
  /* GCC takes this apart, into a scalar rotate and three moves for each
     lane.  */
  if (bp_op_is (op, BP_ROTATES))
    price->depth = price->ops = 4 * lanes;
  price->ops *= vectors;
}

static const bp_target target = { .insns = insns,
                                  .n_insns = BP_COUNT (insns),
                                  .cycles_per_op = 8,
                                  .copy_bytes = 4,
                                  .adjust_price = adjust_price,
                                  .apply = bp_portable_apply,
                                  .logic = bp_portable_logic };

bp_machine
bp_lane_machine (const bp_machine *vectors, unsigned lanes, unsigned lane)
{
  return (bp_machine){ &target, 128, .vectors = vectors,
                       .place = { .lanes = lanes, .lane = lane },
                       .tuning = bp_nominal_tuning () };
}

bool
bp_find_lane_step (const bp_machine *machine, bp_op op, bp_step *step)
{
  *step = (bp_step){ .width = machine->place.lane,
                     .input
                     = { 0, 1, bp_op_is (op, BP_FUNNELS) ? 2 : BP_NO_REG } };
  if (!bp_find_count_row (machine, op, step))
    return false;
  step->width *= machine->place.lanes;
  step->insn = bp_find_formula (machine->vectors, step->insn->formula,
                                machine->place.lane, *step);
  return step->insn;
}
