/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The fields in which a lane control is encoded.  pshufd has four, of two bits
   each, and every 128 bits of its vector share them.  */

#ifndef BITPERM_MACHINE_LANE_CONTROL_H
#define BITPERM_MACHINE_LANE_CONTROL_H

#include "core/machine/insn.h"

typedef struct
{
  /* The lanes from which it can choose.  */
  unsigned first, group;
  /* Lanes with the same number share a field.  */
  unsigned number, bits;
  bool is_idle, reads_b;
} bp_field;

/* The field for lane N of STEP.  The shuffle search spends much of its time
   here, so it shifts and masks: every size is a power of two.  */
static inline bp_field
bp_control_field (const bp_step *step, unsigned n)
{
  const bp_lane_control *control = &step->insn->control;
  unsigned shift = bp_lowest (step->insn->lane);
  unsigned group
      = (control->group ? bp_min (control->group, step->width) : step->width)
        >> shift;
  unsigned period = (control->period ? control->period : step->width) >> shift;
  unsigned position = n & (period - 1), within = n & (group - 1);
  return (bp_field){
    .first = n - within,
    .group = group,
    .number = control->idle_half ? within : position,
    .bits = bp_lowest (group) + (control->side == BP_FROM_EITHER),
    .is_idle = control->idle_half == 1 + (2 * position >= period),
    .reads_b = control->side == BP_BY_HALVES && 2 * within >= group
  };
}
/* Make lane N of STEP take CHOICE: a lane of its group, that plus the
   group's size for b, or BP_LANE_ZERO.  STEP's i and CONSTANT start as
   zero.  */
void bp_encode_lane (bp_step *step, bp_mask *constant, unsigned n, int choice);

#endif
