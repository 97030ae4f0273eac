/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Evaluating expressions into maps.  Each evaluator finds the map of its first
   operand in MAP, and changes it in place.  */

#include "core/expr/eval.h"

#include "core/util/budget.h"

#include <string.h>

enum
{
  NOT_A_COUNT = BP_MAX_WIDTH + 1
};

static unsigned
evaluate_count (const bp_expr *expr, const bp_scope *scope)
{
  uint64_t count;
  if (expr->width > 64 || !bp_expr_is_word (expr, &count))
    {
      bp_map map;
      bp_evaluate (expr, scope, &map);
      if (!bp_map_to_word (&map, &count))
        return NOT_A_COUNT;
    }
  return count < NOT_A_COUNT ? (unsigned)count : NOT_A_COUNT;
}

/* If the WIDTH bits of MAP from AT are a constant below 2^64, store it.  */
static bool
is_word_at (const bp_map *map, unsigned at, unsigned width, uint64_t *value)
{
  bp_map part;
  part.width = width;
  memcpy (part.bit, map->bit + at, width * sizeof (bp_bit));
  return bp_map_to_word (&part, value);
}

static void
shift (bp_map *map, bp_op op, uint64_t count)
{
  unsigned width = map->width;
  if (count >= width)
    bp_map_fill (map, width, BP_OPAQUE);
  else if (op == BP_SHR || op == BP_SAR)
    bp_map_slice (map, (unsigned)count, width,
                  op == BP_SAR ? map->bit[width - 1] : BP_ZERO);
  else
    {
      /* Rotate left, with zeros in place of what wraps for a shift.  */
      size_t left = op == BP_ROR ? width - count : count, rest = width - left;
      bp_bit wrapped[BP_MAX_WIDTH];
      memcpy (wrapped, map->bit + rest, left * sizeof (bp_bit));
      memmove (map->bit + left, map->bit, rest * sizeof (bp_bit));
      for (size_t i = 0; i < left; i++)
        map->bit[i] = op == BP_SHL ? BP_ZERO : wrapped[i];
    }
}

static void
evaluate_shift (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  if (!expr->lane)
    {
      shift (map, expr->op, evaluate_count (expr->operand[1], scope));
      return;
    }
  bp_map counts, lane;
  bp_evaluate (expr->operand[1], scope, &counts);
  size_t size = expr->lane * sizeof (bp_bit);
  lane.width = expr->lane;
  for (unsigned at = 0; at < map->width; at += expr->lane)
    {
      uint64_t count;
      if (!is_word_at (&counts, at, expr->lane, &count))
        count = NOT_A_COUNT;
      memcpy (lane.bit, map->bit + at, size);
      shift (&lane, expr->op, count);
      memcpy (map->bit + at, lane.bit, size);
    }
}

static void
evaluate_logic (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  bp_map other;
  bp_evaluate (expr->operand[1], scope, &other);
  if (!BP_ASSUME (other.width == map->width))
    return;
  for (unsigned i = 0; i < map->width; i++)
    map->bit[i] = expr->op == BP_AND ? bp_and (map->bit[i], other.bit[i])
                  : expr->op == BP_IOR
                      ? bp_ior (map->bit[i], other.bit[i])
                      : bp_xor (scope->sums, map->bit[i], other.bit[i]);
}

static void
invert (bp_map *map)
{
  for (unsigned i = 0; i < map->width; i++)
    map->bit[i] = bp_not (map->bit[i]);
}

/* Add ADDEND << FIRST, and CARRY at bit FIRST, to MAP below bit END.  */
static void
add (bp_sums *sums, bp_map *map, const bp_bit *addend, unsigned first,
     unsigned end, bp_bit carry)
{
  for (unsigned i = first; i < end; i++)
    {
      bp_bit a = map->bit[i], b = addend[i - first];
      /* Most additions are ordinary ones, so be quick about them.  */
      bool is_lost = carry == BP_OPAQUE;
      map->bit[i]
          = is_lost ? BP_OPAQUE : bp_xor (sums, bp_xor (sums, a, carry), b);
      carry = is_lost && a != b ? BP_OPAQUE : bp_majority (a, b, carry);
    }
}

static void
evaluate_sum (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  bp_map other;
  if (expr->op == BP_NEG)
    bp_map_fill (&other, map->width, BP_ZERO);
  else
    bp_evaluate (expr->operand[1], scope, &other);
  if (expr->op != BP_PLUS)
    invert (expr->op == BP_NEG ? map : &other);
  unsigned lane = expr->lane ? expr->lane : map->width;
  for (unsigned at = 0; at < map->width; at += lane)
    add (scope->sums, map, other.bit + at, at, at + lane, expr->op != BP_PLUS);
}

static void
evaluate_product (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  bp_map factor[2];
  factor[0] = *map;
  bp_evaluate (expr->operand[1], scope, &factor[1]);
  unsigned lane = expr->lane ? expr->lane : map->width;
  unsigned skipped = expr->op == BP_MULT_HIGH ? lane : 0;
  for (unsigned at = 0; at < map->width; at += lane)
    {
      uint64_t constant = 0;
      bool second = is_word_at (&factor[1], at, lane, &constant);
      bool known = second || is_word_at (&factor[0], at, lane, &constant);
      bp_map product, addend;
      addend.width = lane;
      memcpy (addend.bit, factor[!second].bit + at, lane * sizeof (bp_bit));
      bp_map_slice (&addend, 0, lane + skipped, BP_ZERO);
      bp_map_fill (&product, addend.width, known ? BP_ZERO : BP_OPAQUE);
      for (; constant; constant &= constant - 1)
        add (scope->sums, &product, addend.bit, bp_lowest (constant),
             addend.width, BP_ZERO);
      memcpy (map->bit + at, product.bit + skipped, lane * sizeof (bp_bit));
    }
}

static void
evaluate_simple (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  if (expr->op == BP_NOT)
    invert (map);
  else if (expr->op == BP_PART)
    bp_map_slice (map, evaluate_count (expr->operand[1], scope), expr->width,
                  BP_OPAQUE);
  else if (expr->op == BP_QUOTIENT || bp_op_is (expr->op, BP_IS_OPAQUE))
    bp_map_fill (map, expr->width, BP_OPAQUE);
  else if (expr->op == BP_BSWAP)
    bp_map_swap_bytes (map);
  else
    bp_map_slice (map, 0, expr->width,
                  expr->op == BP_SEXT ? map->bit[map->width - 1] : BP_ZERO);
}

static void
evaluate_extract (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  unsigned length = evaluate_count (expr->operand[1], scope);
  unsigned position = evaluate_count (expr->operand[2], scope);
  if (!length || position + length > map->width)
    {
      bp_map_fill (map, expr->width, BP_OPAQUE);
      return;
    }
  bp_map_slice (map, position, length, BP_OPAQUE);
  bp_map_slice (map, 0, expr->width,
                expr->op == BP_SEXTRACT ? map->bit[length - 1] : BP_ZERO);
}

static void
evaluate_insert (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  bp_map field;
  bp_evaluate (expr->operand[1], scope, &field);
  unsigned position = expr->op == BP_CONCAT
                          ? map->width
                          : evaluate_count (expr->operand[2], scope);
  map->width = expr->width;
  if (position + field.width > map->width)
    bp_map_fill (map, map->width, BP_OPAQUE);
  else
    memcpy (map->bit + position, field.bit, field.width * sizeof (bp_bit));
}

static void
evaluate_selection (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  bp_map input;
  uint64_t mask;
  bp_evaluate (expr->operand[1], scope, &input);
  if (!bp_map_to_word (&input, &mask))
    {
      bp_map_fill (map, map->width, BP_OPAQUE);
      return;
    }
  input = *map;
  bp_map_fill (map, map->width, BP_ZERO);
  uint64_t others
      = expr->op == BP_PARTITION ? ~mask & bp_ones (map->width) : 0;
  for (unsigned packed = bp_popcount (mask); others; others &= others - 1)
    map->bit[packed++] = input.bit[bp_lowest (others)];
  for (unsigned packed = 0; mask; mask &= mask - 1, packed++)
    if (expr->op != BP_SCATTER)
      map->bit[packed] = input.bit[bp_lowest (mask)];
    else
      map->bit[bp_lowest (mask)] = input.bit[packed];
}

static bp_evaluator *const evaluators[] = {
#define BP_OP(name, word, evaluator, ...) evaluator,
#include "core/expr/ops.def"
#undef BP_OP
};

static void
evaluate_alone (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  bp_sums sums = { 0 };
  bp_scope own = scope ? *scope : (bp_scope){ NULL };
  own.sums = &sums;
  bp_evaluate (expr, &own, map);
  for (unsigned i = 0; sums.count && i < map->width; i++)
    map->bit[i] = bp_is_sum (map->bit[i]) ? BP_OPAQUE : map->bit[i];
  bp_release (&sums.arena);
}

void
bp_evaluate (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  if (!scope || !scope->sums)
    {
      evaluate_alone (expr, scope, map);
      return;
    }
  bp_spend (BP_WORK_EVALUATION, 1 + expr->width / 64);
  if (expr->op == BP_CONSTANT)
    bp_map_constant (map, expr->width, expr->constant);
  else if (expr->op == BP_VALUE && !scope->lookup)
    bp_map_source (map, expr->width, expr->value);
  else if (expr->op == BP_VALUE)
    {
      scope->lookup (scope->context, expr->value, map);
      bp_map_slice (map, 0, expr->width, BP_OPAQUE);
    }
  else
    {
      bp_evaluate (expr->operand[0], scope, map);
      evaluators[expr->op](expr, scope, map);
    }
  if (!BP_ASSUME (map->width == expr->width))
    bp_map_fill (map, expr->width, BP_OPAQUE);
}
