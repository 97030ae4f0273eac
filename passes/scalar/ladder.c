/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gathers and spreads: a ladder of shifts, or a radix sort of the bits.  */

#include "scalar/scalar.h"

/* Each bit moves by BASE, and then by UNIT times its own number of steps.  */
typedef struct
{
  int base, unit;
  unsigned steps[64];
  /* The OR of all the steps.  */
  unsigned rungs;
} ladder;

static int
distance_of (const bp_bit_table *table, unsigned end)
{
  return (int)end - table->from[end];
}

/* SIGN is 1 for a ladder that moves bits up, and -1 for down.  */
static ladder
measure (const bp_bit_table *table, int sign)
{
  ladder l = { 64 * sign };
  for (uint64_t left = table->filled; left; left &= left - 1)
    if (sign * distance_of (table, bp_lowest (left)) < sign * l.base)
      l.base = distance_of (table, bp_lowest (left));
  mp_limb_t unit = 0;
  for (uint64_t left = table->filled; left; left &= left - 1)
    {
      mp_limb_t rest
          = (mp_limb_t)sign
            * (mp_limb_t)(distance_of (table, bp_lowest (left)) - l.base);
      unit = unit && rest ? mpn_gcd_1 (&rest, 1, unit) : unit | rest;
    }
  l.unit = sign * (int)unit;
  for (uint64_t left = table->filled; left; left &= left - 1)
    l.rungs |= l.steps[bp_lowest (left)]
        = (unsigned)((distance_of (table, bp_lowest (left)) - l.base)
                     / l.unit);
  return l;
}

static uint64_t
shifted (uint64_t bits, int distance)
{
  return distance < 0 ? bits >> -distance : bits << distance;
}

static bp_reg
shift (bp_builder *builder, unsigned width, bp_reg x, int distance)
{
  return bp_apply (builder, distance < 0 ? BP_SHR : BP_SHL, width, x,
                   (unsigned)(distance < 0 ? -distance : distance));
}

/* Where the bits are once they have climbed the rungs DONE, and in MOVING
   those that climb RUNG.  Returns 0 if two meet or one falls off.  */
static uint64_t
positions (const bp_bit_table *table, const ladder *l, unsigned done,
           unsigned rung, uint64_t *moving)
{
  uint64_t all = *moving = 0;
  for (uint64_t left = table->filled; left; left &= left - 1)
    {
      unsigned end = bp_lowest (left);
      unsigned at = (unsigned)(table->from[end] + l->base
                               + l->unit * (int)(l->steps[end] & done));
      if (at >= table->width || all >> at & 1)
        return 0;
      all |= UINT64_C (1) << at;
      *moving |= (uint64_t)((l->steps[end] & rung) != 0) << at;
    }
  return all;
}

/* X has zeros but for the bits ALL.  */
static bp_reg
climb (bp_builder *builder, unsigned width, bp_reg x, uint64_t all,
       uint64_t moving, int distance)
{
  uint64_t staying = all & ~moving, arrived = shifted (moving, distance);
  bp_map stage;
  stage.width = width;
  for (unsigned i = 0; i < width; i++)
    stage.bit[i] = staying >> i & 1 ? bp_atom ((unsigned)x, i)
                   : arrived >> i & 1
                       ? bp_atom ((unsigned)x, i - (unsigned)distance)
                       : BP_ZERO;
  bp_reg result;
  if (shifted (all, distance) & staying || arrived & all)
    {
      bp_reg part = bp_apply (builder, BP_AND, width, x, moving);
      result = bp_combine (builder, BP_IOR, width,
                           bp_combine (builder, BP_XOR, width, x, part),
                           shift (builder, width, part, distance));
    }
  else
    result = bp_apply (builder, BP_AND, width,
                       bp_combine (builder, BP_IOR, width, x,
                                   shift (builder, width, x, distance)),
                       staying | arrived);
  return bp_improve_stage (builder, &stage, result);
}

static unsigned
next_rung (const ladder *l, unsigned done, bool longest_first)
{
  unsigned left = l->rungs & ~done;
  return longest_first ? 1U << bp_length (left) >> 1 : left & -left;
}

static void
try_ladder (bp_builder *builder, const bp_bit_table *table, const ladder *l,
            bool longest_first)
{
  uint64_t moving;
  for (unsigned done = 0; done != l->rungs;
       done |= next_rung (l, done, longest_first))
    if (!positions (table, l, done, 0, &moving))
      return;
  bp_reg x
      = shift (builder, table->width, bp_isolate (builder, table), l->base);
  for (unsigned done = 0, rung; done != l->rungs && x != BP_NO_REG;
       done |= rung)
    {
      rung = next_rung (l, done, longest_first);
      uint64_t all = positions (table, l, done, rung, &moving);
      x = climb (builder, table->width, x, all, moving, l->unit * (int)rung);
    }
  bp_offer_widened (builder, table, x);
}

/* abcde -> a0000bcde -> a00bc00de -> a0b0c0d0e: each rung shifts some of the
   bits, here by 4, 2 and 1.  A gather takes the shortest rung first.  */
void
bp_plan_ladder (bp_builder *builder, const bp_map *goal)
{
  bp_bit_table table;
  if (!bp_scattered_table_of (&table, goal) || table.repeats)
    return;
  int sign = bp_popcount (bp_span (table.filled))
                     > bp_popcount (bp_span (table.origin))
                 ? 1
                 : -1;
  ladder l = measure (&table, sign);
  table.width = bp_usable_width (builder, table.width);
  if (bp_popcount (l.rungs) < table.distances - 1)
    try_ladder (builder, &table, &l, sign > 0);
}

/* Give each packed bit of the source the number of the ordered run that it
   joins in the result, and return the last number.  */
static unsigned
number_runs (const bp_bit_table *table, unsigned char *keys)
{
  unsigned key = 0, previous = 0;
  for (uint64_t left = table->filled; left; left &= left - 1)
    {
      unsigned from = table->from[bp_lowest (left)];
      key += from < previous;
      keys[bp_popcount (table->origin & bp_ones (from))] = key;
      previous = from;
    }
  return key;
}

/* Sort the COUNT KEYS by their lowest bit, which they lose.  Returns the
   positions of those that went first.  */
static uint64_t
sort_keys (unsigned char *keys, unsigned count)
{
  unsigned char sorted[64];
  uint64_t first = 0;
  for (unsigned n = 0; n < count; n++)
    first |= (uint64_t)(~keys[n] & 1) << n;
  for (unsigned n = 0, low = 0, high = bp_popcount (first); n < count; n++)
    sorted[keys[n] & 1 ? high++ : low++] = keys[n] >> 1;
  for (unsigned n = 0; n < count; n++)
    keys[n] = sorted[n];
  return first;
}

/* N ascending sequences of bits -> gather, log2 N partitions, scatter.  */
void
bp_plan_sort (bp_builder *builder, const bp_map *goal)
{
  bp_bit_table table;
  if (!bp_scattered_table_of (&table, goal) || table.repeats)
    return;
  unsigned char keys[64] = { 0 };
  unsigned count = bp_popcount (table.origin),
           width = bp_builder_machine (builder)->word_bits;
  bp_reg x = count == width ? table.source
                            : bp_apply (builder, BP_GATHER, width,
                                        table.source, table.origin);
  for (unsigned last = number_runs (&table, keys); last; last >>= 1)
    x = bp_apply (builder, BP_PARTITION, width, x, sort_keys (keys, count));
  bp_offer (builder,
            table.filled == bp_ones (count)
                ? x
                : bp_apply (builder, BP_SCATTER, width, x, table.filled));
}
