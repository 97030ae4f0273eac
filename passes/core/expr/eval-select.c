/* Evaluating comparisons, selects, and shifts as hardware does them.  */

#include "core/expr/eval.h"

#include "core/map/word.h"

/* The OR of the bits in which A and B differ.  */
static bp_bit
differ (const bp_map *a, const bp_map *b)
{
  bp_bit any = BP_ZERO;
  for (unsigned i = 0; i < a->width; i++)
    any = bp_ior (any, bp_xor (a->bit[i], b->bit[i]));
  return any;
}

/* The borrow out of A - B.  */
static bp_bit
is_less (const bp_map *a, const bp_map *b, bool is_signed)
{
  bp_bit borrow = BP_ZERO;
  for (unsigned i = 0; i < a->width; i++)
    if (is_signed && i + 1 == a->width)
      borrow = bp_majority (a->bit[i], bp_not (b->bit[i]), borrow);
    else
      borrow = bp_majority (bp_not (a->bit[i]), b->bit[i], borrow);
  return borrow;
}

void
bp_evaluate_comparison (const bp_expr *expr, const bp_scope *scope,
                        bp_map *map)
{
  bp_map other;
  bp_evaluate (expr->operand[1], scope, &other);
  bp_bit outcome = expr->op == BP_DIFFERS
                       ? differ (map, &other)
                       : is_less (map, &other, expr->op == BP_LESS);
  bp_map_fill (map, expr->width, BP_ZERO);
  map->bit[0] = outcome;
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
  bp_map_select (map, condition, &other);
}

/* The count of a hardware shift, which reads as many bits from AT as MODULUS
   needs.  Returns MODULUS if they are unknown.  */
static unsigned
hardware_count (const bp_map *counts, unsigned at, unsigned modulus)
{
  unsigned count = 0;
  for (unsigned i = 0; 1U << i < modulus; i++)
    if (at + i < counts->width && bp_is_constant (counts->bit[at + i]))
      count |= counts->bit[at + i] << i;
    else
      return modulus;
  return count;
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
    for (unsigned i = 0, count = hardware_count (&counts, at, modulus);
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
