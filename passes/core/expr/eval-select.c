/* Evaluating comparisons, choices, and shifts as hardware does them.  */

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

/* The count of a hardware shift, which reads its low bits, as many as MODULUS
   needs.  Returns MODULUS if they are unknown.  */
static unsigned
hardware_count (const bp_expr *expr, const bp_scope *scope, unsigned modulus)
{
  bp_map map;
  uint64_t count;
  bp_evaluate (expr, scope, &map);
  bp_map_slice (&map, 0, bp_lowest (modulus), BP_OPAQUE);
  return bp_map_to_word (&map, &count) ? (unsigned)count : modulus;
}

/* Each of these is a funnel shift of two operands, of which one may be
   zero.  */
void
bp_evaluate_hardware_shift (const bp_expr *expr, const bp_scope *scope,
                            bp_map *map)
{
  unsigned width = map->width;
  bool is_double = expr->operand[2],
       turns = expr->op >= BP_ROTL && expr->op <= BP_TEST_BIT;
  bool left
      = expr->op == BP_ROTL || expr->op == BP_FSHL || expr->op == BP_SHL_WIDE;
  bp_map own = *map, filler = *map;
  if (is_double)
    bp_evaluate (expr->operand[1], scope, &filler);
  else if (!turns)
    bp_map_fill (&filler, width, BP_ZERO);

  unsigned modulus = turns       ? width
                     : is_double ? bp_max (width, 32)
                                 : 2 * width;
  unsigned count
      = hardware_count (expr->operand[1 + is_double], scope, modulus);
  for (unsigned i = 0; i < width; i++)
    {
      unsigned from = left ? i - count : i + count;
      if (i && expr->op == BP_TEST_BIT)
        map->bit[i] = BP_ZERO;
      else if (count == modulus || (is_double && count >= width))
        map->bit[i] = BP_OPAQUE;
      else
        map->bit[i] = (from < width ? &own : &filler)->bit[from % width];
    }
}
