/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choosing the PowerPC instruction for one operation.  */

#include "powerpc/insns.h"

/* In place of a second input, for a row that has none.  */
enum
{
  UNUSED = -2
};

/* The first of the rows from FIRST to LAST that takes these operands.  */
static bp_reg
add (bp_builder *builder, ppc_opcode first, ppc_opcode last, unsigned width,
     bp_reg a, bp_reg b, uint64_t i, uint64_t j)
{
  bp_reg result = BP_NO_REG;
  for (const bp_insn *insn = &ppc_insns[first];
       insn <= &ppc_insns[last] && result == BP_NO_REG; insn++)
    result = b == UNUSED ? bp_add_unary (builder, insn, width, a, i, j)
                         : bp_add_binary (builder, insn, width, a, b, i, j);
  return result;
}

/* A word rotate at 64 bits.  LEFT is the row that does it as a shift left; the
   next shifts right, and the one after that is for any mask.  */
static bp_reg
add_word_rotate (bp_builder *builder, ppc_opcode left, bp_reg a, bp_reg b,
                 unsigned count, uint64_t mask)
{
  ppc_opcode right = left + 1, any = left + 2;
  bp_reg result = add (builder, right, right, 64, a, b, 32 - count, mask);
  if (result == BP_NO_REG)
    result = add (builder, left, left, 64, a, b, count, mask);
  if (result == BP_NO_REG)
    result = add (builder, any, any, 64, a, b, count, mask);
  return result;
}

bp_reg
ppc_rotate (bp_builder *builder, unsigned width, bp_reg x, unsigned count)
{
  count &= width - 1;
  return count ? add (builder, PPC_ROTLWI, PPC_ROTLDI, width, x, UNUSED, count,
                      0)
               : x;
}

bp_reg
ppc_rotate_and_mask (bp_builder *builder, unsigned width, bp_reg x,
                     unsigned count, uint64_t mask)
{
  count &= width - 1;
  if (mask == bp_ones (width))
    return ppc_rotate (builder, width, x, count);
  if (!count && (width == 32 || mask == bp_span (mask) || mask <= UINT32_MAX))
    return add (builder, PPC_CLEAR_WORD, PPC_ANDIS, width, x, UNUSED, 0, mask);
  return add (builder, PPC_RLWINM, PPC_RLDIC, width, x, UNUSED, count, mask);
}

bp_reg
ppc_rotate_word_and_mask (bp_builder *builder, bp_reg x, unsigned count,
                          uint64_t mask)
{
  count &= 31;
  if (!count && mask <= UINT32_MAX)
    return ppc_rotate_and_mask (builder, 64, x, 0, mask);
  if (mask == UINT32_MAX)
    return bp_add_extended (builder, ppc_rotate (builder, 32, x, count));
  return add_word_rotate (builder, PPC_RLWINM_LEFT, x, UNUSED, count, mask);
}

bp_reg
ppc_insert (bp_builder *builder, unsigned width, bp_reg base, bp_reg x,
            unsigned count, uint64_t mask)
{
  /* rldimi takes its field from the bottom of the source.  */
  unsigned last
      = width == 64 ? bp_lowest (bp_run_starts (mask, 64)) : count & 31;
  return add (builder, PPC_RLWIMI_32, PPC_RLDIMI, width, base,
              ppc_rotate (builder, width, x, count - last), last, mask);
}

bp_reg
ppc_insert_word (bp_builder *builder, bp_reg base, bp_reg x, unsigned count,
                 uint64_t mask)
{
  return add_word_rotate (builder, PPC_RLWIMI_LEFT, base, x, count & 31, mask);
}

static bp_reg
with_constant (bp_builder *builder, ppc_opcode opcode, unsigned width,
               bp_reg x, uint64_t value)
{
  bp_reg constant = ppc_apply (builder, BP_CONSTANT, width, BP_NO_REG, value);
  return bp_add_binary (builder, &ppc_insns[opcode], width, x, constant, 0, 0);
}

/* OR or XOR, by halfwords if VALUE fits in two.  LOW is ori or xori.  */
static bp_reg
apply_halves (bp_builder *builder, ppc_opcode low, ppc_opcode whole,
              unsigned width, bp_reg x, uint64_t value)
{
  if (value > UINT32_MAX)
    return with_constant (builder, whole, width, x, value);
  if (value & 0xffff)
    x = add (builder, low, low, width, x, UNUSED, 0, value & 0xffff);
  return value >> 16 ? add (builder, low, low + 1, width, x, UNUSED, 0,
                            value & 0xffff0000)
                     : x;
}

/* Before POWER10, three rotates swap the bytes of a word.  */
static bp_reg
apply_byte_swap (bp_builder *builder, unsigned width, bp_reg x)
{
  if (width == 64 || bp_has (bp_builder_machine (builder), BP_PPC_POWER10))
    return add (builder, PPC_BRW, PPC_XXBRD, width, x, UNUSED, 0, 0);
  bp_reg swapped = ppc_insert (builder, 32, ppc_rotate (builder, 32, x, 24), x,
                               8, 0x00ff0000);
  return ppc_insert (builder, 32, swapped, x, 8, 0x000000ff);
}

bp_reg
ppc_apply (bp_builder *builder, bp_op op, unsigned width, bp_reg x,
           uint64_t operand)
{
  operand &= bp_ones (width);
  ppc_opcode extension = operand == 8    ? PPC_EXTSB
                         : operand == 16 ? PPC_EXTSH
                                         : PPC_EXTSW;
  bp_reg result;
  switch (op)
    {
    case BP_CONSTANT:
      return bp_add_constant (builder, &ppc_insns[PPC_CONSTANT], width,
                              operand);
    case BP_SHL:
      return add (builder, PPC_SLWI, PPC_SLDI, width, x, UNUSED, operand, 0);
    case BP_SHR:
      return add (builder, PPC_SRWI, PPC_SRDI, width, x, UNUSED, operand, 0);
    case BP_SAR:
      return add (builder, PPC_SRAWI, PPC_SRADI, width, x, UNUSED, operand, 0);
    case BP_AND:
      result = ppc_rotate_and_mask (builder, width, x, 0, operand);
      return result != BP_NO_REG
                 ? result
                 : with_constant (builder, PPC_AND, width, x, operand);
    case BP_IOR:
      return apply_halves (builder, PPC_ORI, PPC_OR, width, x, operand);
    case BP_XOR:
      if (operand == bp_ones (width))
        return add (builder, PPC_NOT, PPC_NOT, width, x, UNUSED, 0, 0);
      return apply_halves (builder, PPC_XORI, PPC_XOR, width, x, operand);
    case BP_SEXT:
      return add (builder, extension, extension, width, x, UNUSED, 0, 0);
    case BP_BSWAP:
      return apply_byte_swap (builder, width, x);
    case BP_MULT:
      return with_constant (builder, width == 32 ? PPC_MULLW : PPC_MULLD,
                            width, x, operand);
    case BP_PARTITION:
      return with_constant (builder, PPC_CFUGED, width, x, operand);
    case BP_GATHER:
      return with_constant (builder, PPC_PEXTD, width, x, operand);
    case BP_SCATTER:
      return with_constant (builder, PPC_PDEPD, width, x, operand);
    default:
      return BP_NO_REG;
    }
}
