/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Evaluating the operations that only vectors have.  */

#include "core/expr/eval.h"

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
      int take = expr->selector[at / expr->lane];
      const bp_bit *taken
          = inputs + (take < 0 ? 0 : (size_t)take * expr->lane);
      if (expr->op == BP_PACK && !is_zero (taken + expr->lane, expr->lane))
        take = BP_LANE_GARBAGE;
      unsigned known_from = expr->op == BP_PACK_SIGNS ? expr->lane - 1 : 0;
      for (unsigned i = 0; i < expr->lane; i++)
        map->bit[at + i] = take >= 0 && i >= known_from ? taken[i]
                           : take == BP_LANE_ZERO       ? BP_ZERO
                                                        : BP_OPAQUE;
    }
}

/* Bit BIT of the entry of the 16-byte TABLE that INDEX selects.  */
static bp_bit
look_up (bp_sums *sums, const bp_bit *table, const bp_bit *index, size_t bit)
{
  if (bp_is_constant (index[0] | index[1] | index[2] | index[3]))
    return bp_and (table[8
                             * (size_t)(index[0] + 2 * index[1] + 4 * index[2]
                                        + 8 * index[3])
                         + bit],
                   bp_not (index[7]));
  bp_bit first = table[bit], result = first;
  unsigned inputs = 0;
  for (size_t n = 0; n < 4; n++)
    if (table[(8U << n) + bit] != first)
      {
        inputs |= 1U << n;
        result = bp_xor (sums, result, index[n]);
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
    map->bit[i] = look_up (scope->sums, table.bit + (i & ~127U),
                           indices.bit + (i & ~7U), i & 7);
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
        map->bit[i] = bp_xor (
            scope->sums, map->bit[i],
            bp_and (matrices.bit[row + n], input.bit[(i & ~7U) + n]));
    }
}

void
bp_evaluate_spread (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  (void)scope;
  for (unsigned i = map->width; i--;)
    map->bit[i] = map->bit[i / expr->lane];
}

void
bp_evaluate_occupied (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  (void)scope;
  bp_map input = *map;
  bp_map_fill (map, map->width, BP_ZERO);
  for (unsigned i = 0; i < map->width; i++)
    map->bit[i / expr->lane] = bp_ior (map->bit[i / expr->lane], input.bit[i]);
}

/* What byte N picks with INDEX, for bit I of a field.  */
static bp_bit
indexed_bit (bp_op op, const bp_map *input, unsigned n, unsigned index,
             unsigned i)
{
  if (op == BP_BIT_GATHER_FROM_TOP)
    return index < input->width ? input->bit[input->width - 1 - index]
                                : BP_ZERO;
  return input->bit[n / 8 * 64 + (index + i) % 64];
}

void
bp_evaluate_indexing (const bp_expr *expr, const bp_scope *scope, bp_map *map)
{
  bp_map input = *map, indices;
  bp_evaluate (expr->operand[1], scope, &indices);
  bp_map_fill (map, map->width, BP_ZERO);
  unsigned size = expr->op == BP_FIELDS ? 8 : 1,
           first = expr->op == BP_BIT_GATHER_FROM_TOP ? map->width - 64 : 0;
  for (unsigned n = 0; n < map->width / 8; n++)
    {
      unsigned index = bp_read_index (&indices, 8 * n, 256);
      for (unsigned i = 0; i < size; i++)
        map->bit[first + size * n + i]
            = index < 256 ? indexed_bit (expr->op, &input, n, index, i)
                          : BP_OPAQUE;
    }
}
