/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "vector/estimates.h"

#include "vector/vector.h"

/* The most that a price's fields are allowed to reach.  */
enum
{
  MAX_OPS = 60,
  MAX_BYTES = 250
};

static bp_price
instructions (unsigned count, bp_class kind)
{
  count = bp_min (count, MAX_OPS);
  return (bp_price){ count, count, 4 * count,
                     count ? BP_UNTIED : BP_TIED_FIRST, kind };
}

bp_price
bp_price_plain (const bp_machine *machine, bp_plain_statement kind)
{
  switch (kind)
    {
    case BP_RENAMING:
      return instructions (0, BP_SHUFFLE);
    case BP_CONSTRUCTION_WITH_ZEROS:
    case BP_INSERTION:
      return instructions (2, BP_SHUFFLE);
    case BP_BYTE_PERMUTATION:
      return (bp_price){ machine->place.hoists_constants ? 1 : 2,
                         1,
                         8,
                         BP_UNTIED,
                         BP_BYTE_SHUFFLE,
                         1,
                         true };
    case BP_UNIFORM_SHIFT:
      return instructions (1, BP_VECTOR_SHIFT);
    case BP_CONSTANT_LOAD:
    case BP_NEXT_ELEMENT:
    case BP_CONSTRUCTION:
    case BP_EXTRACTION:
    case BP_SPREADING:
      break;
    }
  return instructions (1, BP_SHUFFLE);
}

static bool
is_logic (const bp_value *value)
{
  return value->expr
         && (value->expr->op == BP_AND || value->expr->op == BP_IOR
             || value->expr->op == BP_XOR);
}

bool
bp_merges_into_user (const bp_machine *machine, const bp_value *value)
{
  if (!machine->has_ternary_logic || !is_logic (value) || value->n_users != 1
      || value->escapes_at)
    return false;
  /* Only one operand can, and no chain of three.  */
  const bp_value *user = value->uses->user;
  for (unsigned n = 0; n < value->n_operands; n++)
    if (is_logic (value->operand[n]) && value->operand[n]->n_users == 1)
      return false;
  return is_logic (user)
         && (user->operand[0] == value || !is_logic (user->operand[0]));
}

bp_price
bp_price_shift_by_lane (const bp_machine *machine, unsigned width,
                        unsigned lane)
{
  bp_step step = { .width = width };
  step.insn = bp_find_formula (machine, BP_SHIFT_EACH_LEFT, lane, step);
  /* Without one, each lane is extracted, shifted and inserted.  */
  return step.insn ? bp_step_price (machine, &step)
                   : instructions (2 + 3 * width / lane, BP_VECTOR);
}

bp_price
bp_price_packing (const bp_machine *machine, unsigned width)
{
  const bp_insn *row = bp_find_lane_function (machine, bp_take_evens, 8,
                                              (bp_step){ .width = width });
  /* A pack that saturates needs two masks, and works within segments.  */
  return !row || row->flags & BP_PACKS
             ? instructions (3 + (width > 128), BP_VECTOR)
             : instructions (1, BP_SHUFFLE);
}

bp_price
bp_price_construction (unsigned elements)
{
  return instructions (bp_max (elements, 2) - 1, BP_SHUFFLE);
}

bp_price
bp_price_scalarised (unsigned lanes)
{
  /* At the least, each element is extracted and inserted.  Bytes go through
     the stack, and are joined by shifts.  */
  return instructions (4 + (lanes < 16 ? 2 : 4) * lanes, BP_VECTOR);
}

bp_price
bp_price_expansion (const bp_machine *machine, const bp_expansion *expansion)
{
  bp_class kind = BP_VECTOR;
  unsigned ops = 0, depth = 0, bytes = 0, loads = 0;
  for (unsigned n = 0; n < expansion->n_insns; n++)
    {
      bool is_constant = expansion->insn[n].is_constant,
           is_foldable = expansion->insn[n].is_foldable;
      ops += !is_constant || !(machine->place.hoists_constants || is_foldable);
      depth += !is_constant;
      if (!is_constant && expansion->insn[n].kind > kind)
        kind = expansion->insn[n].kind;
      bytes += 4 + expansion->insn[n].loaded_bytes;
      loads += expansion->insn[n].loaded_bytes > 0;
    }
  /* A shift of bytes includes a mask, which may merge with the next.  */
  if (expansion->is_uniform && ops == 2 && loads)
    return (bp_price){ 1, 1, 4, expansion->tie, BP_VECTOR_SHIFT };
  return (bp_price){
    ops, depth, bp_min (bytes, MAX_BYTES), expansion->tie, kind, loads, loads
  };
}

bp_price
bp_price_variable_shift (const bp_machine *machine, unsigned lanes,
                         unsigned lane, bool is_uniform)
{
  bp_step step = { .width = lanes * lane, .i = 1 };
  if (bp_find_formula (machine,
                       is_uniform ? BP_SHIFT_LEFT : BP_SHIFT_EACH_LEFT, lane,
                       step))
    return instructions (1 + is_uniform, BP_VECTOR);
  /* Otherwise GCC shifts wider lanes, or each lane as a scalar.  */
  return instructions (is_uniform ? 6 : 4 * lanes, BP_VECTOR);
}

bool
bp_needs_wide_funnels (const bp_machine *machine)
{
  bp_step step = { .width = 128 };
  return machine->word_bits
         && bp_find_formula (machine, BP_SHIFT_EACH_LEFT, 32, step)
         && !bp_find_formula (machine, BP_SHIFT_EACH_LEFT, 16, step);
}
