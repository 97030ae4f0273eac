/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The meaning of a lane control, and its encoding; see bp_lane_control.  */

#include "core/machine/lane-control.h"

int
bp_controlled_lane (const bp_step *step, unsigned n)
{
  const bp_lane_control *control = &step->insn->control;
  unsigned lane = step->insn->lane;
  bp_field field = bp_control_field (step, n);
  if (field.is_idle)
    return (int)n;
  uint64_t choice = control->encoding == BP_IN_IMMEDIATE
                        ? step->i >> field.number * field.bits
                        : bp_mask_word (step->constant, n * lane, lane);
  if (control->encoding == BP_IN_COMPLEMENTS)
    choice = ~choice;
  else if (control->encoding == BP_IN_MASK)
    choice >>= lane - 1;
  else if (control->zeroes && choice >> (lane - 1))
    return BP_LANE_ZERO;
  choice &= bp_ones (field.bits);
  bool from_b = field.reads_b || choice >= field.group;
  return (int)(field.first + choice % field.group
               + (from_b ? step->width / lane : 0));
}

void
bp_encode_lane (bp_step *step, bp_mask *constant, unsigned n, int choice)
{
  const bp_lane_control *control = &step->insn->control;
  unsigned lane = step->insn->lane;
  bp_field field = bp_control_field (step, n);
  uint64_t code = (uint64_t)choice;
  if (control->encoding == BP_IN_IMMEDIATE)
    {
      step->i |= code << field.number * field.bits;
      return;
    }
  if (control->encoding == BP_IN_MASK)
    code = choice == (control->side == BP_FROM_EITHER) ? bp_ones (lane) : 0;
  else if (control->encoding == BP_IN_COMPLEMENTS)
    code = ~code & bp_ones (field.bits);
  else if (choice == BP_LANE_ZERO)
    code = bp_ones (lane) & ~bp_ones (lane - 1);
  bp_mask_add (constant, n * lane, code);
  step->constant = constant;
}
