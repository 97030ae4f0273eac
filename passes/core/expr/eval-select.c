/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Evaluating comparisons, selects, and shifts as hardware does them.  */

#include "core/expr/eval.h"

void
bp_evaluate_comparison (const bp_expr *expr, const bp_scope *scope,
                        bp_map *map)
{
  bp_map other;
  bp_evaluate (expr->operand[1], scope, &other);
  unsigned lane = expr->lane ? expr->lane : map->width;
  bp_bit outcome = BP_ZERO;
  for (unsigned at = 0; at < map->width; at += lane)
    {
      /* The OR of the bits that differ, or the borrow out of a subtraction. */
      outcome = BP_ZERO;
      for (unsigned i = at; i < at + lane; i++)
        {
          bp_bit a = map->bit[i], b = other.bit[i];
          if (expr->op == BP_DIFFERS)
            outcome = bp_ior (outcome, bp_xor (scope->sums, a, b));
          else if (expr->op == BP_LESS && i + 1 == at + lane)
            outcome = bp_majority (a, bp_not (b), outcome);
          else
            outcome = bp_majority (bp_not (a), b, outcome);
        }
      for (unsigned i = at; i < at + lane; i++)
        map->bit[i] = outcome;
    }
  if (!expr->lane)
    {
      bp_map_fill (map, expr->width, BP_ZERO);
      map->bit[0] = outcome;
    }
}

/* An arm that is not chosen is not evaluated, so it may be undefined.  */
void
bp_evaluate_select (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  bp_bit condition = map->bit[0];
  bp_evaluate (expr->operand[condition == BP_ZERO ? 2 : 1], scope, map);
  if (bp_is_constant (condition))
    return;
  bp_map other;
  bp_evaluate (expr->operand[2], scope, &other);
  for (unsigned i = 0; i < map->width; i++)
    map->bit[i]
        = bp_select (scope->sums, condition, map->bit[i], other.bit[i]);
}

unsigned
bp_read_index (const bp_map *map, unsigned at, unsigned modulus)
{
  unsigned index = 0;
  for (unsigned i = 0; 1U << i < modulus; i++)
    if (at + i < map->width && bp_is_constant (map->bit[at + i]))
      index |= map->bit[at + i] << i;
    else
      return modulus;
  return index;
}

/* Each of these is a funnel shift of two operands, of which one may be
   zero.  */
void
bp_evaluate_hardware_shift (const bp_expr *expr, const bp_scope *scope,
                            bp_map *map)
{
  unsigned width = expr->lane ? expr->lane : map->width;
  bool is_double = bp_op_is (expr->op, BP_FUNNELS),
       wraps = bp_op_is (expr->op, BP_WRAPS),
       left = bp_op_is (expr->op, BP_LEFTWARDS);
  bp_map own = *map, filler = *map, counts;
  if (is_double)
    bp_evaluate (expr->operand[1], scope, &filler);
  else if (!wraps)
    bp_map_fill (&filler, map->width, BP_ZERO);
  bp_evaluate (expr->operand[1 + is_double], scope, &counts);

  unsigned modulus = wraps || expr->lane ? width
                     : is_double         ? bp_max (width, 32)
                                         : 2 * width;
  for (unsigned at = 0; at < map->width; at += width)
    for (unsigned i = 0, count = bp_read_index (&counts, at, modulus);
         i < width; i++)
      {
        unsigned from = left ? i - count : i + count;
        if (i && expr->op == BP_TEST_BIT)
          map->bit[at + i] = BP_ZERO;
        else if (count == modulus || (is_double && count >= width))
          map->bit[at + i] = BP_OPAQUE;
        else
          map->bit[at + i]
              = (from < width ? &own : &filler)->bit[at + from % width];
      }
}
