/* SPDX-License-Identifier: GPL-3.0-or-later */
/* x86 prices that depend on operands or the CPU, and those of GCC's own
   insns.  */

#include "x86/insns.h"

#include "core/map/word.h"

static unsigned
constant_bytes (uint64_t value, unsigned width)
{
  if (!value)
    return 2;
  return value <= UINT32_MAX || width < 64 ? 5
         : bp_fits_signed (value, 32, 64)  ? 7
                                           : 10;
}

static unsigned
immediate_bytes (uint64_t value, unsigned width)
{
  return bp_fits_signed (value, 8, width) ? 1 : 4;
}

void
x86_adjust_price (const bp_machine *machine, const bp_step *step,
                  bp_price *price)
{
  x86_opcode opcode = (x86_opcode)(step->insn - x86_insns);
  price->bytes += step->width == 64;
  if (opcode == X86_CONSTANT)
    price->bytes = (unsigned char)constant_bytes (step->j, step->width);
  else if (opcode >= X86_AND_IMMEDIATE && opcode <= X86_XOR_IMMEDIATE)
    price->bytes += immediate_bytes (step->j, step->width) - 1;
  else if ((opcode == X86_SHLD || opcode == X86_SHRD)
           && !bp_has (machine, BP_X86_FAST_SHLD))
    price->ops = 4;
  else if (opcode == X86_BSWAP && step->width == 64)
    price->latency = 2;
}

static bool
is_operand (const bp_expr *expr)
{
  return expr->op == BP_VALUE
         || (expr->op == BP_PART && is_operand (expr->operand[0]));
}

static bp_price
simple (unsigned bytes, bp_tie tie)
{
  return (bp_price){ 1, 1, (unsigned char)bytes, tie };
}

static bp_price
price_logic (const bp_expr *expr)
{
  uint64_t value;
  if (expr->operand[0]->op == BP_NOT)
    return simple (5, BP_UNTIED);
  if (!bp_expr_is_word (expr->operand[1], &value))
    return simple (2, BP_TIED_EITHER);
  if (expr->op == BP_AND
      && (value == 0xff || value == 0xffff || value == UINT32_MAX))
    return simple (2, BP_UNTIED);
  /* GCC shortens many immediates by working on one byte.  */
  bool one_byte = !(value & ~UINT64_C (0xff00)) || value <= 0xff
                  || (value | 0xffff) == bp_ones (expr->width);
  return simple (one_byte ? 3 : 2 + immediate_bytes (value, expr->width),
                 BP_TIED_FIRST);
}

static bp_price
price_word (const bp_machine *machine, const bp_expr *expr)
{
  uint64_t count = 0;
  bool by_constant = bp_expr_is_word (expr->operand[1], &count);
  switch (expr->op)
    {
    case BP_AND:
    case BP_IOR:
    case BP_XOR:
      return price_logic (expr);
    case BP_SHL:
      return simple (count == 1 ? 2 : 3,
                     count <= 3 ? BP_UNTIED : BP_TIED_FIRST);
    case BP_ROL:
    case BP_ROR:
      if (by_constant && expr->width >= 32 && bp_has (machine, BP_X86_RORX))
        return simple (6, BP_UNTIED);
      return simple (count == 1 ? 2 : 3, BP_TIED_FIRST);
    case BP_SHR:
    case BP_SAR:
      return simple (count == 1 ? 2 : 3, BP_TIED_FIRST);
    case BP_NOT:
    case BP_NEG:
    case BP_MINUS:
    case BP_BSWAP:
    case BP_INSERT:
      return simple (2, BP_TIED_FIRST);
    case BP_ZEXTRACT:
      /* Any field but a high byte takes two shifts.  */
      return count == 8 ? simple (3, BP_UNTIED)
                        : (bp_price){ 2, 2, 6, BP_TIED_FIRST };
    case BP_MULT:
      return (bp_price){ 1, count > 9 ? 3 : 1, 3, BP_UNTIED };
    default:
      return simple (2, BP_UNTIED);
    }
}

/* The halves that an AND, OR or XOR with the constant VALUE has to touch.  */
static unsigned
halves_changed (const bp_expr *expr, const bp_mask *value)
{
  unsigned half = expr->width / 2, count = 0;
  for (unsigned at = 0; at < expr->width; at += half)
    count += bp_mask_word (value, at, half)
             != (expr->op == BP_AND ? bp_ones (half) : 0);
  return count;
}

/* An operation on a pair of registers, which GCC splits later.  */
static bp_price
price_pair (const bp_expr *expr)
{
  const bp_expr *second = expr->operand[1];
  bool is_logic
      = expr->op == BP_AND || expr->op == BP_IOR || expr->op == BP_XOR;
  unsigned ops = is_logic && second->op == BP_CONSTANT
                     ? halves_changed (expr, second->constant)
                     : 2;
  if (expr->op == BP_INSERT)
    return is_operand (second) ? (bp_price){ 0, 0, 0, BP_TIED_FIRST }
                               : simple (2, BP_UNTIED);
  if (expr->op == BP_ZEXT)
    return simple (2, BP_UNTIED);
  if (expr->op == BP_CONCAT)
    return (bp_price){ 2, 0, 4, BP_UNTIED };
  bool shifts = bp_op_is (expr->op, BP_SHIFTS | BP_ROTATES);
  /* Two pairs at once rarely fit the free registers.  */
  ops += is_logic && second->op != BP_CONSTANT;
  return (bp_price){ (unsigned char)ops, shifts ? 4 : 1,
                     (unsigned char)(2 * ops), BP_TIED_EITHER };
}

bp_price
x86_price_existing (const bp_machine *machine, const bp_expr *expr)
{
  uint64_t value;
  if (is_operand (expr))
    return (bp_price){ 0, 0, 0, BP_TIED_FIRST };
  if (bp_expr_is_word (expr, &value))
    return simple (constant_bytes (value, expr->width), BP_UNTIED);
  if (expr->width > machine->word_bits)
    return price_pair (expr);
  /* A 32-bit operation clears the upper half for free.  */
  if (expr->op == BP_ZEXT && !is_operand (expr->operand[0]))
    expr = expr->operand[0];
  bp_price price = price_word (machine, expr);
  price.bytes
      += expr->width == 64 && expr->op != BP_ZEXT && expr->op != BP_AND;
  return price;
}
