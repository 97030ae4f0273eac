/* The meaning of a chooser, and its encoding; see bp_chooser.  */

#include "core/chooser.h"

#include "core/word.h"

int
bp_chosen_lane (const bp_step *step, unsigned n)
{
  const bp_chooser *chooser = &step->insn->chooser;
  unsigned lane = step->insn->lane;
  bp_field field = bp_chooser_field (step, n);
  if (field.is_idle)
    return (int)n;
  uint64_t choice = chooser->encoding == BP_IN_IMMEDIATE
                        ? step->i >> field.number * field.bits
                        : bp_mask_word (step->constant, n * lane, lane);
  if (chooser->encoding == BP_IN_COMPLEMENTS)
    choice = ~choice;
  else if (chooser->encoding == BP_IN_MASK)
    choice >>= lane - 1;
  else if (chooser->zeroes && choice >> (lane - 1))
    return BP_PICK_ZERO;
  choice &= bp_ones (field.bits);
  bool from_b = field.reads_b || choice >= field.window;
  return (int)(field.first + choice % field.window
               + (from_b ? step->width / lane : 0));
}

void
bp_encode_choice (bp_step *step, bp_mask *constant, unsigned n, int choice)
{
  const bp_chooser *chooser = &step->insn->chooser;
  unsigned lane = step->insn->lane;
  bp_field field = bp_chooser_field (step, n);
  uint64_t code = (uint64_t)choice;
  if (chooser->encoding == BP_IN_IMMEDIATE)
    {
      step->i |= code << field.number * field.bits;
      return;
    }
  if (chooser->encoding == BP_IN_MASK)
    code = choice == (chooser->side == BP_FROM_EITHER) ? bp_ones (lane) : 0;
  else if (chooser->encoding == BP_IN_COMPLEMENTS)
    code = ~code & bp_ones (field.bits);
  else if (choice == BP_PICK_ZERO)
    code = bp_ones (lane) & ~bp_ones (lane - 1);
  bp_mask_add (constant, n * lane, code);
  step->constant = constant;
}
