/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "vector/estimates.h"

#include "core/map/word.h"
#include "vector/vector.h"

/* The most that a price's fields are allowed to reach.  */
enum
{
  MAX_OPS = 60,
  MAX_LATENCY = 250,
  MAX_BYTES = 250
};

static bp_price
instructions (unsigned count, unsigned latency)
{
  count = bp_min (count, MAX_OPS);
  return (bp_price){ (unsigned char)count, (unsigned char)(latency * count),
                     (unsigned char)(4 * count),
                     count ? BP_UNTIED : BP_TIED_FIRST };
}

bp_price
bp_price_plain (const bp_machine *machine, bp_plain_statement kind)
{
  switch (kind)
    {
    case BP_RENAMING:
      return instructions (0, 2);
    case BP_CONSTRUCTION_WITH_ZEROS:
    case BP_INSERTION:
      return instructions (2, 2);
    case BP_BYTE_PERMUTATION:
      return instructions (machine->place.hoists_constants ? 1 : 2, 2);
    case BP_CONSTANT_LOAD:
    case BP_NEXT_ELEMENT:
    case BP_CONSTRUCTION:
    case BP_EXTRACTION:
    case BP_SPREADING:
    case BP_UNIFORM_SHIFT:
      break;
    }
  return instructions (1, 2);
}

bp_price
bp_price_shift_by_lane (const bp_machine *machine, unsigned width,
                        unsigned lane)
{
  bp_step step = { .width = width };
  step.insn = bp_find_formula (machine, BP_SHIFT_EACH_LEFT, lane, step);
  /* Without one, each lane is extracted, shifted and inserted.  */
  return step.insn ? bp_step_price (machine, &step)
                   : instructions (2 + 3 * width / lane, 1);
}

bp_price
bp_price_scalarised (unsigned lanes)
{
  /* At the least, each element is extracted and inserted.  */
  return instructions (4 + 2 * lanes, 1);
}

bp_price
bp_price_expansion (const bp_machine *machine, const bp_expansion *expansion)
{
  unsigned ops = 0, latency = 0, bytes = 0, loads = 0;
  for (unsigned n = 0; n < expansion->n_insns; n++)
    {
      bool is_constant = expansion->insn[n].is_constant,
           is_load = expansion->insn[n].loaded_bytes,
           is_foldable = expansion->insn[n].is_foldable;
      ops += !is_constant || !(machine->place.hoists_constants || is_foldable);
      /* Only the slowest shuffles need their control in a register.  */
      latency += !is_constant ? 2 : is_load && !is_foldable ? 3 : 0;
      bytes += 4 + expansion->insn[n].loaded_bytes;
      loads += is_load;
    }
  /* A shift of bytes includes a mask, which may merge with the next.  */
  if (expansion->is_uniform && ops == 2 && loads)
    return (bp_price){ 1, 2, 4, expansion->tie };
  return (bp_price){ (unsigned char)ops,
                     (unsigned char)bp_min (latency, MAX_LATENCY),
                     (unsigned char)bp_min (bytes, MAX_BYTES), expansion->tie,
                     (unsigned char)loads };
}

bp_price
bp_price_variable_shift (const bp_machine *machine, unsigned lanes,
                         unsigned lane, bool is_uniform)
{
  bp_step step = { .width = lanes * lane, .i = 1 };
  if (bp_find_formula (machine,
                       is_uniform ? BP_SHIFT_LEFT : BP_SHIFT_EACH_LEFT, lane,
                       step))
    return instructions (1 + is_uniform, 1);
  /* Otherwise GCC shifts wider lanes, or each lane as a scalar.  */
  return instructions (is_uniform ? 6 : 4 * lanes, 1);
}

bool
bp_needs_wide_funnels (const bp_machine *machine)
{
  bp_step step = { .width = 128 };
  return machine->word_bits
         && bp_find_formula (machine, BP_SHIFT_EACH_LEFT, 32, step)
         && !bp_find_formula (machine, BP_SHIFT_EACH_LEFT, 16, step);
}
