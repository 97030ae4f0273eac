/* SPDX-License-Identifier: GPL-3.0-or-later */
/* PowerPC prices that depend on operands, and those of GCC's own insns.  */

#include "powerpc/insns.h"

static unsigned
word_constant_ops (uint64_t value)
{
  return bp_fits_signed (value, 16, 32) || !(value & 0xffff) ? 1 : 2;
}

/* This follows what GCC emits, which is longer than the best known.  */
unsigned
ppc_constant_ops (const bp_machine *machine, unsigned width, uint64_t value)
{
  bool prefixed = bp_has (machine, BP_PPC_PREFIXED);
  if (prefixed && (width == 32 || bp_fits_signed (value, 34, 64)))
    return 1;
  if (width == 32 || bp_fits_signed (value, 32, 64))
    return word_constant_ops (value);
  if (value == bp_span (value))
    return 2;
  unsigned halves = ((value & 0xffff) != 0) + ((value & 0xffff0000) != 0);
  if (value <= UINT32_MAX)
    return 1 + halves;
  return word_constant_ops (value >> 32) + 1 + halves;
}

static bp_price
sequence (unsigned ops, unsigned depth)
{
  return (bp_price){ ops, depth, 4 * ops, BP_UNTIED };
}

static bp_price
one_of (bp_class kind)
{
  return (bp_price){ 1, 1, 4, BP_UNTIED, kind };
}

void
ppc_adjust_price (const bp_machine *machine, const bp_step *step,
                  bp_price *price)
{
  if (step->insn == &ppc_insns[PPC_CONSTANT])
    {
      *price = sequence (ppc_constant_ops (machine, step->width, step->j), 1);
      if (bp_has (machine, BP_PPC_PREFIXED)
          && !bp_fits_signed (step->j, 16, step->width))
        price->bytes += 4;
    }
}

static bool
is_operand (const bp_expr *expr)
{
  return expr->op == BP_VALUE
         || (expr->op == BP_PART && expr->operand[0]->op == BP_VALUE);
}

static bool
is_one_mask (uint64_t mask, unsigned width)
{
  if (mask <= 0xffff || !(mask & ~UINT64_C (0xffff0000)))
    return true;
  if (width < 64)
    return bp_is_run (mask, 32);
  return mask == bp_span (mask)
         && (mask <= UINT32_MAX || mask & 1 || mask >> 63);
}

static bp_price
price_byte_swap (const bp_machine *machine, unsigned width)
{
  if (bp_has (machine, BP_PPC_POWER10))
    return one_of (BP_WIDE_SWAP);
  return width < 64 || bp_has (machine, BP_PPC_POWER9_VECTOR)
             ? sequence (3, 3)
             : sequence (9, 5);
}

static bp_price
price_logic (const bp_expr *expr)
{
  const bp_expr *a = expr->operand[0], *b = expr->operand[1];
  uint64_t constant;
  if (bp_expr_is_word (b, &constant))
    {
      /* Patterns that are split later take two instructions.  */
      bool single
          = expr->op == BP_AND
                ? !is_operand (a) || is_one_mask (constant, expr->width)
                : constant <= 0xffff || !(constant & 0xffff);
      return !single ? sequence (2, 2)
                     : one_of (expr->op == BP_AND && constant > 0xffff
                                   ? BP_SHIFT
                                   : BP_SIMPLE);
    }
  if (expr->op == BP_AND || is_operand (a) || a->op == BP_NOT)
    return one_of (BP_SIMPLE);
  /* An insert.  */
  return is_operand (b) ? sequence (2, 2)
                        : (bp_price){ 1, 1, 4, BP_TIED_EITHER, BP_SHIFT };
}

bp_price
ppc_price_existing (const bp_machine *machine, const bp_expr *expr)
{
  uint64_t constant;
  if (is_operand (expr)
      || (expr->op == BP_INSERT && expr->width > machine->word_bits))
    return (bp_price){ 0, 0, 0, BP_TIED_FIRST };
  if (bp_expr_is_word (expr, &constant))
    return sequence (
        ppc_constant_ops (machine, expr->width <= 32 ? 32 : 64, constant), 1);
  switch (expr->op)
    {
    case BP_AND:
    case BP_IOR:
    case BP_XOR:
      return price_logic (expr);
    case BP_BSWAP:
      return price_byte_swap (machine, expr->width);
    case BP_INSERT:
      return (bp_price){ 1, 1, 4, BP_TIED_FIRST, BP_SHIFT };
    case BP_MULT:
      return one_of (BP_MULTIPLY);
    case BP_PLUS:
    case BP_MINUS:
    case BP_NEG:
    case BP_NOT:
    case BP_SEXT:
      return one_of (BP_SIMPLE);
    default:
      return one_of (BP_SHIFT);
    }
}
