/* SPDX-License-Identifier: GPL-3.0-or-later */
/* x86 prices that depend on operands or the CPU, and those of GCC's own
   insns.  */

#include "x86/insns.h"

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
  if (opcode == X86_LEA_SCALE && step->i == 1)
    price->kind = BP_SIMPLE;
  if (opcode == X86_CONSTANT)
    {
      price->bytes = constant_bytes (step->j, step->width);
      /* In a loop, the longest take two places in the cache of micro-ops.  */
      price->ops += price->bytes > 8 && machine->place.hoists_constants;
    }
  else if (opcode >= X86_AND_IMMEDIATE && opcode <= X86_XOR_IMMEDIATE)
    price->bytes += immediate_bytes (step->j, step->width) - 1;
  else if (opcode == X86_BSWAP && step->width == 64)
    price->kind = BP_WIDE_SWAP;
}

static bool
is_operand (const bp_expr *expr)
{
  return expr->op == BP_VALUE
         || (expr->op == BP_PART && is_operand (expr->operand[0]));
}

static bp_price
one_of (bp_class kind, unsigned bytes, bp_tie tie)
{
  return (bp_price){ 1, 1, bytes, tie, kind };
}

static bp_price
price_shift (const bp_machine *machine, const bp_expr *expr)
{
  uint64_t count;
  bool turns = bp_op_is (expr->op, BP_ROTATES),
       has_bmi2 = expr->width >= 32 && bp_has (machine, BP_X86_RORX);
  if (!bp_expr_is_word (expr->operand[1], &count))
    return has_bmi2 && !turns
               ? one_of (BP_SHIFT_BY_REGISTER, 5, BP_UNTIED)
               : one_of (BP_ROTATION_BY_REGISTER, 2, BP_TIED_FIRST);
  unsigned bytes = count == 1 ? 2 : 3;
  if (expr->op == BP_SHL && count <= 3)
    return one_of (count == 1 ? BP_SIMPLE : BP_SCALE, bytes, BP_UNTIED);
  return turns && has_bmi2
             ? one_of (BP_SHIFT, 6, BP_UNTIED)
             : one_of (turns ? BP_ROTATION : BP_SHIFT, bytes, BP_TIED_FIRST);
}

static bp_price
price_logic (const bp_expr *expr)
{
  uint64_t value;
  if (expr->operand[0]->op == BP_NOT)
    return one_of (BP_SIMPLE, 5, BP_UNTIED);
  if (!bp_expr_is_word (expr->operand[1], &value))
    return one_of (BP_SIMPLE, 2, BP_TIED_EITHER);
  if (expr->op == BP_AND
      && (value == 0xff || value == 0xffff || value == UINT32_MAX))
    return one_of (BP_SIMPLE, 2, BP_UNTIED);
  /* GCC shortens many immediates by working on one byte.  */
  bool one_byte = !(value & ~UINT64_C (0xff00)) || value <= 0xff
                  || (value | 0xffff) == bp_ones (expr->width);
  return one_of (BP_SIMPLE,
                 one_byte ? 3 : 2 + immediate_bytes (value, expr->width),
                 BP_TIED_FIRST);
}

static bp_price
price_word (const bp_machine *machine, const bp_expr *expr)
{
  uint64_t count = 0;
  bp_expr_is_word (expr->operand[1], &count);
  switch (expr->op)
    {
    case BP_AND:
    case BP_IOR:
    case BP_XOR:
      return price_logic (expr);
    case BP_SHL:
    case BP_SHR:
    case BP_SAR:
    case BP_ROL:
    case BP_ROR:
      return price_shift (machine, expr);
    case BP_BSWAP:
      return one_of (expr->width == 64 ? BP_WIDE_SWAP : BP_SWAP, 2,
                     BP_TIED_FIRST);
    case BP_NOT:
    case BP_NEG:
    case BP_MINUS:
      return one_of (BP_SIMPLE, 2, BP_TIED_FIRST);
    case BP_INSERT:
      return one_of (BP_LOW_MOVE, 2, BP_TIED_FIRST);
    case BP_ZEXTRACT:
      /* Any field but a high byte takes two shifts.  */
      return count == 8 ? one_of (BP_HIGH_BYTE, 3, BP_UNTIED)
                        : (bp_price){ 2, 2, 6, BP_TIED_FIRST, BP_SHIFT };
    case BP_MULT:
      return one_of (count > 9 ? BP_MULTIPLY : BP_SIMPLE, 3, BP_UNTIED);
    default:
      return one_of (BP_SIMPLE, 2, BP_UNTIED);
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
  if (expr->op == BP_INSERT && is_operand (second))
    return (bp_price){ 0, 0, 0, BP_TIED_FIRST };
  if (expr->op == BP_INSERT || expr->op == BP_ZEXT)
    return one_of (BP_SIMPLE, 2, BP_UNTIED);
  if (expr->op == BP_CONCAT)
    return (bp_price){ 2, 0, 4, BP_UNTIED };
  bool shifts = bp_op_is (expr->op, BP_SHIFTS | BP_ROTATES);
  /* Two pairs at once rarely fit the free registers.  */
  ops += is_logic && second->op != BP_CONSTANT;
  return (bp_price){ ops, ops > 0, 2 * ops, BP_TIED_EITHER,
                     shifts ? BP_DOUBLE_SHIFT : BP_SIMPLE };
}

bp_price
x86_price_existing (const bp_machine *machine, const bp_expr *expr)
{
  uint64_t value;
  if (is_operand (expr))
    return (bp_price){ 0, 0, 0, BP_TIED_FIRST };
  if (bp_expr_is_word (expr, &value))
    return one_of (BP_SIMPLE, constant_bytes (value, expr->width), BP_UNTIED);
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
