/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Operations on bits, which make new terms where the evaluator gives up.  */

#include "core/map/word.h"
#include "effects/terms.h"

#include <string.h>

enum
{
  /* No lane is wider.  */
  MAX_LANE = 64,
  /* No delta swap, and no exchange by XORs, makes a longer sum.  */
  SHORT_SUM = 8
};

bp_bit
bp_gate (bp_terms *terms, bp_op op, bp_bit a, bp_bit b)
{
  bp_bit plain = op == BP_AND   ? bp_and (a, b)
                 : op == BP_IOR ? bp_ior (a, b)
                                : BP_OPAQUE;
  if (plain != BP_OPAQUE || a == BP_OPAQUE || b == BP_OPAQUE)
    return plain;
  bp_bit inverts = 0;
  if (op == BP_XOR)
    {
      if (bp_is_constant (a) || bp_is_constant (b) || (a | 1) == (b | 1))
        return a ^ b;
      inverts = (a ^ b) & 1;
      a &= ~1U;
      b &= ~1U;
    }
  bp_term gate = { BP_TERM_GATE, .width = 1, .op = op, .operand = { &a, &b } };
  bp_bit bit = bp_term_bit (bp_intern (terms, &gate), 0);
  return inverts ? bp_not (bit) : bit;
}

bool
bp_has_long_sum (const bp_terms *terms, const bp_bit *bits, unsigned width)
{
  for (unsigned i = 0; i < width; i++)
    if (bp_is_sum (bits[i])
        && bp_sum_of (&terms->sums, bits[i])->count > SHORT_SUM)
      return true;
  return false;
}

/* A short sum is added up in the order of its atoms, so that all its spellings
   are alike.  A long one is added up as the code did, so that it shares its
   parts with others.  */
static bp_bit
settled (bp_terms *terms, bp_bit bit)
{
  if (!bp_is_sum (bit))
    return bit;
  bp_sum *sum = bp_sum_of (&terms->sums, bit);
  if (!sum->settled && sum->count <= SHORT_SUM)
    for (unsigned n = 0; n < sum->count; n++)
      sum->settled = bp_gate (terms, BP_XOR, sum->settled, sum->atom[n]);
  if (!sum->settled)
    {
      bp_bit first = settled (terms, sum->part[0]);
      sum->settled
          = bp_gate (terms, BP_XOR, first, settled (terms, sum->part[1]));
    }
  return bp_is_inverted (bit) ? bp_not (sum->settled) : sum->settled;
}

void
bp_settle (bp_terms *terms, bp_bit *bits, unsigned width)
{
  for (unsigned i = 0; i < width; i++)
    bits[i] = settled (terms, bits[i]);
}

static bp_bit
logic (bp_terms *terms, bp_op op, bp_bit a, bp_bit b)
{
  bp_bit plain = op == BP_AND   ? bp_and (a, b)
                 : op == BP_IOR ? bp_ior (a, b)
                                : bp_xor (&terms->sums, a, b);
  if (plain != BP_OPAQUE)
    return plain;
  a = settled (terms, a);
  return bp_gate (terms, op, a, settled (terms, b));
}

bp_bit
bp_choose (bp_terms *terms, bp_bit condition, bp_bit x, bp_bit y)
{
  bp_bit plain = bp_select (&terms->sums, condition, x, y);
  if (plain != BP_OPAQUE || x == y)
    return plain;
  if (x == BP_ONE || y == BP_ONE)
    return x == BP_ONE ? logic (terms, BP_IOR, condition, y)
                       : logic (terms, BP_IOR, bp_not (condition), x);
  bp_bit first = logic (terms, BP_AND, condition, x);
  return logic (terms, BP_IOR, first,
                logic (terms, BP_AND, bp_not (condition), y));
}

typedef struct
{
  unsigned width[BP_MAX_OPERANDS];
  const bp_bit *bits[BP_MAX_OPERANDS];
} operands;

static void
lookup_operand (const void *context, unsigned n, bp_map *map)
{
  const operands *all = context;
  map->width = all->width[n];
  memcpy (map->bit, all->bits[n], map->width * sizeof (bp_bit));
}

static bool
has_opaque (const bp_bit *bits, unsigned width)
{
  while (width && bits[width - 1] != BP_OPAQUE)
    width--;
  return width;
}

static bool
is_filled (const bp_bit *bits, unsigned from, unsigned end, bp_bit bit)
{
  while (from < end && bits[from] == bit)
    from++;
  return from == end && bit != BP_OPAQUE;
}

/* Returns whether the evaluator knows every bit.  */
static bool
evaluate (bp_terms *terms, bp_op op, unsigned width, const bp_bit *a,
          const bp_bit *b, bp_bit *result)
{
  bp_expr x = { BP_VALUE, width }, y = { BP_VALUE, width, .value = 1 };
  bp_map map;
  bp_evaluate (&(bp_expr){ op, width, .operand = { &x, &y } },
               &(bp_scope){ lookup_operand,
                            &(operands){ { width, width }, { a, b } },
                            &terms->sums },
               &map);
  memcpy (result, map.bit, width * sizeof (bp_bit));
  return !has_opaque (result, width);
}

/* The term for OP, or 0 if an operand is not known.  */
static unsigned
intern (bp_terms *terms, bp_op op, unsigned width, const bp_bit *a,
        const bp_bit *b, unsigned narrower)
{
  unsigned other = op == BP_LOOKUP ? BP_TABLE_BITS : width;
  if (width < 8 || width > MAX_LANE || width & (width - 1)
      || has_opaque (a, width) || has_opaque (b, other))
    return 0;
  bp_bit x[MAX_LANE], y[BP_TABLE_BITS];
  bp_settle (terms, memcpy (x, a, width * sizeof (bp_bit)), width);
  bp_settle (terms, memcpy (y, b, other * sizeof (bp_bit)), other);
  return bp_intern (terms,
                    &(bp_term){ BP_TERM_ARITHMETIC, .width = width, .op = op,
                                .operand = { x, y }, .narrower = narrower });
}

static bp_bit
compare (bp_terms *terms, bp_op op, unsigned width, const bp_bit *a,
         const bp_bit *b)
{
  bp_bit result[BP_MAX_WIDTH];
  if (evaluate (terms, op, width, a, b, result))
    return result[0];
  for (; width > 8 && !(width & (width - 1)); width /= 2)
    {
      unsigned half = width / 2;
      if (is_filled (a, half, width, BP_ZERO)
          && is_filled (b, half, width, BP_ZERO))
        op = op == BP_LESS ? BP_BELOW : op;
      else if (!is_filled (a, half, width, a[half - 1])
               || !is_filled (b, half, width, b[half - 1]))
        break;
    }
  /* Every CPU can compare signed lanes.  */
  if (op == BP_BELOW && a[width - 1] == BP_ZERO && b[width - 1] == BP_ZERO)
    op = BP_LESS;
  return bp_term_bit (intern (terms, op, width, a, b, 0), 0);
}

/* Returns the term of the widest operation that it needs, or 0.  */
static unsigned
compute (bp_terms *terms, bp_op op, unsigned width, const bp_bit *a,
         const bp_bit *b, bp_bit *result)
{
  op = op == BP_SAR && a[width - 1] == BP_ZERO ? BP_SHR : op;
  if (evaluate (terms, op, width, a, b, result))
    return 0;
  unsigned half = width / 2, narrower = 0, done = 0;
  bool shifts = bp_op_is (op, BP_SHIFTS),
       halves
       = width > 8 && !(width & (width - 1))
         && (!shifts || is_filled (b, bp_lowest (half), width, BP_ZERO));
  if (halves && op == BP_SHR && is_filled (a, half, width, BP_ZERO))
    {
      memset (result + half, 0, half * sizeof (bp_bit));
      return compute (terms, op, half, a, b, result);
    }
  if (halves && (!shifts || op == BP_SHL))
    narrower = compute (terms, op, done = half, a, b, result);
  unsigned own = intern (terms, op, width, a, b, narrower);
  for (unsigned i = done; own && i < width; i++)
    if (!bp_is_constant (result[i]))
      result[i] = bp_term_bit (own, i);
  return own;
}

void
bp_operate (bp_terms *terms, bp_op op, unsigned width, const bp_bit *a,
            const bp_bit *b, bp_bit *result)
{
  bp_bit own[BP_MAX_WIDTH];
  if (bp_is_logic (op))
    for (unsigned i = 0; i < width; i++)
      own[i] = logic (terms, op, a[i], b[i]);
  else if (bp_op_is (op, BP_IS_OPAQUE) || op == BP_LOOKUP)
    for (unsigned i = 0, number = intern (terms, op, width, a, b, 0);
         i < width; i++)
      own[i] = bp_term_bit (number, bp_op_is (op, BP_COMPARES) ? 0 : i);
  else if (bp_op_is (op, BP_COMPARES))
    {
      own[0] = compare (terms, op, width, a, b);
      for (unsigned i = 1; i < width; i++)
        own[i] = own[0];
    }
  else
    {
      /* Any larger count is undefined, so its bits need not be followed.  */
      bp_bit second[BP_MAX_WIDTH];
      unsigned kept = bp_op_is (op, BP_SHIFTS) ? bp_length (width - 1) : width;
      for (unsigned i = 0; i < width; i++)
        second[i] = i < kept || b[i] == BP_ONE ? b[i] : BP_ZERO;
      compute (terms, op, width, a, second, own);
    }
  memcpy (result, own, width * sizeof (bp_bit));
}

/* Make X its rotate, as two shifts by COUNT and by its negation.  */
static void
rotate (bp_terms *terms, bool left, bp_map *x, const bp_map *count)
{
  bp_bit zero[BP_MAX_WIDTH] = { 0 }, back[BP_MAX_WIDTH], first[BP_MAX_WIDTH];
  unsigned width = x->width;
  bp_operate (terms, BP_MINUS, width, zero, count->bit, back);
  memcpy (first, count->bit, width * sizeof (bp_bit));
  for (unsigned i = bp_lowest (width); i < width; i++)
    first[i] = back[i] = BP_ZERO;
  bp_operate (terms, left ? BP_SHL : BP_SHR, width, x->bit, first, first);
  bp_operate (terms, left ? BP_SHR : BP_SHL, width, x->bit, back, back);
  bp_operate (terms, BP_IOR, width, first, back, x->bit);
}

void
bp_evaluate_fully (bp_terms *terms, const bp_expr *expr, const bp_scope *scope,
                   bp_map *map)
{
  if (!expr->operand[0])
    {
      bp_evaluate (expr, scope, map);
      return;
    }
  bp_map x[BP_MAX_OPERANDS];
  bp_expr leaves[BP_MAX_OPERANDS], shallow = *expr;
  operands all;
  for (unsigned n = 0; n < BP_MAX_OPERANDS && expr->operand[n]; n++)
    {
      bp_evaluate_fully (terms, expr->operand[n], scope, &x[n]);
      leaves[n] = (bp_expr){ BP_VALUE, x[n].width, .value = n };
      shallow.operand[n] = &leaves[n];
      all.width[n] = x[n].width;
      all.bits[n] = x[n].bit;
    }
  bp_evaluate (&shallow, &(bp_scope){ lookup_operand, &all, &terms->sums },
               map);
  if (!has_opaque (map->bit, map->width))
    return;
  bp_op op = expr->op;
  unsigned width = x[0].width;
  if (expr->op == BP_SELECT)
    for (unsigned i = 0; i < map->width; i++)
      map->bit[i] = bp_choose (terms, x[0].bit[0], x[1].bit[i], x[2].bit[i]);
  else if (expr->op == BP_NEG)
    {
      bp_map_fill (&x[1], width, BP_ZERO);
      bp_operate (terms, BP_MINUS, width, x[1].bit, x[0].bit, map->bit);
    }
  else if (bp_op_is (op, BP_COMPARES))
    map->bit[0] = compare (terms, op, width, x[0].bit, x[1].bit);
  else if (bp_is_logic (op)
           || bp_op_is (op, BP_CARRIES | BP_SHIFTS | BP_WRAPS))
    {
      bp_map_slice (&x[1], 0, width, BP_ZERO);
      if (bp_op_is (op, BP_WRAPS))
        rotate (terms, op == BP_ROTL, &x[0], &x[1]);
      else
        bp_operate (terms, op, width, x[0].bit, x[1].bit, x[0].bit);
      memcpy (map->bit, x[0].bit, width * sizeof (bp_bit));
    }
}
