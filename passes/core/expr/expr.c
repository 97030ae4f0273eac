/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/expr/expr.h"

#include <string.h>

bool
bp_op_is (bp_op op, unsigned classes)
{
  static const unsigned short classes_of[BP_OP_COUNT + 1] = {
#define BP_OP(name, word, evaluator, own, ...) own,
#include "core/expr/ops.def"
#undef BP_OP
  };
  return classes_of[op] & classes;
}

static const bp_expr *
keep (bp_arena *arena, bp_expr expr)
{
  return memcpy (BP_NEW (arena, bp_expr, 1), &expr, sizeof expr);
}

const bp_expr *
bp_expr_new (bp_arena *arena, bp_op op, unsigned width, const bp_expr *a,
             const bp_expr *b, const bp_expr *c)
{
  return keep (arena, (bp_expr){ op, width, .operand = { a, b, c } });
}

const bp_expr *
bp_expr_lanewise (bp_arena *arena, bp_op op, unsigned lane, const bp_expr *a,
                  const bp_expr *b)
{
  return keep (arena, (bp_expr){ op, a->width, lane, .operand = { a, b } });
}

const bp_expr *
bp_expr_permute (bp_arena *arena, bp_op op, unsigned width, unsigned lane,
                 const bp_expr *a, const bp_expr *b, short **selector)
{
  *selector = BP_NEW (arena, short, width / lane);
  return keep (arena,
               (bp_expr){ op, width, lane, *selector, .operand = { a, b } });
}

const bp_expr *
bp_expr_constant (bp_arena *arena, unsigned width, const bp_mask *value)
{
  bp_mask *copy = BP_NEW (arena, bp_mask, 1);
  bp_mask_fill (copy, width);
  mpn_and_n (copy->limb, copy->limb, value->limb, BP_MASK_LIMBS);
  return keep (arena, (bp_expr){ BP_CONSTANT, width, .constant = copy });
}

const bp_expr *
bp_expr_word (bp_arena *arena, unsigned width, uint64_t value)
{
  bp_mask mask = bp_mask_of (value);
  return bp_expr_constant (arena, width, &mask);
}

const bp_expr *
bp_expr_value (bp_arena *arena, unsigned width, unsigned value)
{
  return keep (arena, (bp_expr){ BP_VALUE, width, .value = value });
}

bool
bp_expr_is_word (const bp_expr *expr, uint64_t *value)
{
  if (!expr || expr->op != BP_CONSTANT)
    return false;
  *value = bp_mask_word (expr->constant, 0, 64);
  return true;
}

unsigned
bp_count_reads (const bp_expr *expr, unsigned value)
{
  unsigned reads = expr->op == BP_VALUE && expr->value == value;
  for (unsigned n = 0; n < BP_MAX_OPERANDS && expr->operand[n]; n++)
    reads += bp_count_reads (expr->operand[n], value);
  return reads;
}
