/* Evaluating the operations that only vectors have.  */

#include "core/expr.h"

#include <string.h>

static bool
is_zero (const bp_bit *bits, unsigned count)
{
  while (count && bits[count - 1] == BP_ZERO)
    count--;
  return !count;
}

void
bp_evaluate_permute (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  bp_bit inputs[2 * BP_MAX_WIDTH];
  memcpy (inputs, map->bit, map->width * sizeof (bp_bit));
  if (expr->operand[1])
    {
      bp_evaluate (expr->operand[1], scope, map);
      memcpy (inputs + map->width, map->bit, map->width * sizeof (bp_bit));
    }
  map->width = expr->width;
  for (unsigned at = 0; at < map->width; at += expr->lane)
    {
      int pick = expr->picks[at / expr->lane];
      const bp_bit *picked
          = inputs + (pick < 0 ? 0 : (size_t)pick * expr->lane);
      if (expr->op == BP_PACK && !is_zero (picked + expr->lane, expr->lane))
        pick = BP_PICK_GARBAGE;
      for (unsigned i = 0; i < expr->lane; i++)
        map->bit[at + i] = pick >= 0              ? picked[i]
                           : pick == BP_PICK_ZERO ? BP_ZERO
                                                  : BP_OPAQUE;
    }
}

/* Bit BIT of the entry of the 16-byte TABLE that INDEX selects.  */
static bp_bit
look_up (const bp_bit *table, const bp_bit *index, size_t bit)
{
  bp_bit first = table[bit], result = first;
  unsigned inputs = 0;
  for (size_t n = 0; n < 4; n++)
    if (table[(8U << n) + bit] != first)
      {
        inputs |= 1U << n;
        result = bp_xor (result, index[n]);
      }
  for (size_t entry = 0; entry < 16; entry++)
    if (!bp_is_constant (first)
        || table[8 * entry + bit]
               != (first ^ (bp_bit)__builtin_parity (entry & inputs)))
      return BP_OPAQUE;
  return bp_and (result, bp_not (index[7]));
}

void
bp_evaluate_lookup (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  bp_map table = *map, indices;
  bp_evaluate (expr->operand[1], scope, &indices);
  for (unsigned i = 0; i < map->width; i++)
    map->bit[i]
        = look_up (table.bit + (i & ~127U), indices.bit + (i & ~7U), i & 7);
}

void
bp_evaluate_affine (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  bp_map input = *map, matrices;
  bp_evaluate (expr->operand[1], scope, &matrices);
  for (unsigned i = 0; i < map->width; i++)
    {
      unsigned row = (i & ~63U) + 8 * (7 - (i & 7));
      map->bit[i] = BP_ZERO;
      for (unsigned n = 0; n < 8; n++)
        map->bit[i] = bp_xor (map->bit[i], bp_and (matrices.bit[row + n],
                                                   input.bit[(i & ~7U) + n]));
    }
}

void
bp_evaluate_spread (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  (void)scope;
  for (unsigned i = map->width; i--;)
    map->bit[i] = map->bit[i / expr->lane];
}
