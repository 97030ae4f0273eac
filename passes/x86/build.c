/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choosing the x86 instruction for one operation.  */

#include "x86/insns.h"

bool
x86_has (const bp_machine *machine, x86_opcode opcode)
{
  bp_step narrow = { &x86_insns[opcode], 32, .i = 1 }, wide = narrow;
  wide.width = machine->word_bits;
  return bp_step_is_valid (machine, &narrow)
         && bp_step_is_valid (machine, &wide);
}

bp_reg
x86_unary (bp_builder *builder, x86_opcode opcode, unsigned width, bp_reg a,
           uint64_t i, uint64_t j)
{
  return bp_add_unary (builder, &x86_insns[opcode], width, a, i, j);
}

bp_reg
x86_binary (bp_builder *builder, x86_opcode opcode, unsigned width, bp_reg a,
            bp_reg b, uint64_t i)
{
  return bp_add_binary (builder, &x86_insns[opcode], width, a, b, i, 0);
}

/* X86_INSN_COUNT if STEP is null, or its row is in another table.  */
static x86_opcode
opcode_of (const bp_step *step)
{
  for (x86_opcode opcode = 0; step && opcode < X86_INSN_COUNT; opcode++)
    if (step->insn == &x86_insns[opcode])
      return opcode;
  return X86_INSN_COUNT;
}

bp_reg
x86_extend (bp_builder *builder, bp_reg x)
{
  if (x == BP_NO_REG || bp_known_zeros (builder, x) >> 32 == UINT32_MAX)
    return x;
  bp_reg extended = bp_add_extended (builder, x);
  if (extended != BP_NO_REG)
    return extended;

  /* These do the same at 64 bits.  */
  const bp_step *step = bp_defining_step (builder, x);
  x86_opcode opcode = opcode_of (step);
  if (opcode >= X86_MOVZB && opcode <= X86_MOVZB_HIGH)
    return x86_unary (builder, opcode, 64, step->input[0], 0, 0);
  if ((opcode == X86_PEXT || opcode == X86_PDEP) && step->width == 32)
    return x86_apply (builder, opcode == X86_PEXT ? BP_GATHER : BP_SCATTER, 64,
                      step->input[0],
                      bp_defining_step (builder, step->input[1])->j);
  return x86_unary (builder, X86_MOVL, 64, x, 0, 0);
}

static bp_reg
with_constant (bp_builder *builder, x86_opcode opcode, unsigned width,
               bp_reg x, uint64_t value)
{
  bp_reg constant = x86_apply (builder, BP_CONSTANT, width, BP_NO_REG, value);
  return x86_binary (builder, opcode, width, x, constant, 0);
}

static bp_reg
apply_logic (bp_builder *builder, x86_opcode immediate, x86_opcode in_register,
             unsigned width, bp_reg x, uint64_t value)
{
  bp_reg result = x86_unary (builder, immediate, width, x, 0, value);
  return result != BP_NO_REG
             ? result
             : with_constant (builder, in_register, width, x, value);
}

static bp_reg
apply_and (bp_builder *builder, unsigned width, bp_reg x, uint64_t mask)
{
  if (mask == 0xff || mask == 0xffff || (mask == UINT32_MAX && width == 64))
    return x86_unary (builder,
                      mask == 0xff     ? X86_MOVZB
                      : mask == 0xffff ? X86_MOVZW
                                       : X86_MOVL,
                      width, x, 0, 0);
  if (width == 64 && mask <= UINT32_MAX)
    return bp_add_extended (
        builder, x86_unary (builder, X86_AND_IMMEDIATE, 32, x, 0, mask));
  return apply_logic (builder, X86_AND_IMMEDIATE, X86_AND, width, x, mask);
}

/* GCC chooses between the two encodings of these once registers are known.  */
static bp_reg
apply_shift (bp_builder *builder, x86_opcode untied, x86_opcode tied,
             unsigned width, bp_reg x, uint64_t count)
{
  bp_reg result = bp_builder_machine (builder)->place.for_size
                      ? BP_NO_REG
                      : x86_unary (builder, untied, width, x, count, 0);
  return result != BP_NO_REG ? result
                             : x86_unary (builder, tied, width, x, count, 0);
}

bp_reg
x86_apply (bp_builder *builder, bp_op op, unsigned width, bp_reg x,
           uint64_t operand)
{
  operand &= bp_ones (width);
  switch (op)
    {
    case BP_CONSTANT:
      return bp_add_constant (builder, &x86_insns[X86_CONSTANT], width,
                              operand);
    case BP_SHL:
      return apply_shift (builder, X86_LEA_SCALE, X86_SHL, width, x, operand);
    case BP_ROL:
      return apply_shift (builder, X86_RORX, X86_ROL, width, x, operand);
    case BP_SHR:
    case BP_SAR:
      return x86_unary (builder, op == BP_SHR ? X86_SHR : X86_SAR, width, x,
                        operand, 0);
    case BP_AND:
      return apply_and (builder, width, x, operand);
    case BP_IOR:
      return apply_logic (builder, X86_OR_IMMEDIATE, X86_OR, width, x,
                          operand);
    case BP_XOR:
      if (operand == bp_ones (width))
        return x86_unary (builder, X86_NOT, width, x, 0, 0);
      return apply_logic (builder, X86_XOR_IMMEDIATE, X86_XOR, width, x,
                          operand);
    case BP_MULT:
      return apply_logic (builder, X86_IMUL_IMMEDIATE, X86_IMUL, width, x,
                          operand);
    case BP_PARTITION:
      {
        bp_reg low = with_constant (builder, X86_PEXT, width, x, operand),
               high = with_constant (builder, X86_PEXT, width, x, ~operand);
        high = x86_apply (builder, BP_SHL, width, high, bp_popcount (operand));
        return bp_combine (builder, BP_IOR, width, high, low);
      }
    case BP_SEXT:
      return x86_unary (builder,
                        operand == 8    ? X86_MOVSB
                        : operand == 16 ? X86_MOVSW
                                        : X86_MOVSL,
                        width, x, 0, 0);
    case BP_BSWAP:
      return x86_unary (builder, X86_BSWAP, width, x, 0, 0);
    case BP_ZEXTRACT:
      return with_constant (builder, X86_BEXTR, width, x,
                            bp_popcount (operand) << 8 | bp_lowest (operand));
    case BP_GATHER:
    case BP_SCATTER:
      return with_constant (builder, op == BP_GATHER ? X86_PEXT : X86_PDEP,
                            width, x, operand);
    default:
      return BP_NO_REG;
    }
}

/* ~x[k] -> (x + (1 << k))[k], if no higher bit of x is read.  Unlike an XOR,
   the sum can go to another register.  */
void
x86_plan_top_inversion (bp_builder *builder, const bp_map *goal)
{
  bp_bit inverted = BP_ZERO;
  for (unsigned i = 0; i < goal->width; i++)
    if (bp_is_atom (goal->bit[i]) && bp_is_inverted (goal->bit[i]))
      inverted = goal->bit[i];
  if (!inverted || goal->width > 64 || bp_atom_index (inverted) > 30)
    return;
  bp_reg sum = x86_unary (builder, X86_ADD_IMMEDIATE, 32,
                          (bp_reg)bp_atom_source (inverted), 0,
                          UINT64_C (1) << bp_atom_index (inverted));
  bp_map rest = *goal;
  for (bp_bit *bit = rest.bit; bit < rest.bit + rest.width; bit++)
    if (bp_is_atom (*bit)
        && bp_atom_source (*bit) == bp_atom_source (inverted))
      {
        if (sum == BP_NO_REG
            || (*bit != inverted
                && (bp_is_inverted (*bit) || *bit >= bp_not (inverted))))
          return;
        *bit = bp_atom ((unsigned)sum, bp_atom_index (*bit));
      }
  bp_offer (builder, bp_solve (builder, &rest));
}
