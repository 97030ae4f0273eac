/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Networks of delta swaps.  Each exchanges the bits under a mask m with those
   a distance d above them:

     swap (x, d, m) = x ^ t ^ t << d, where t = (x >> d ^ x) & m

   To transpose 4 by 4 bits is to exchange bits 0 and 2 of each bit's index,
   and then bits 1 and 3: swap (swap (x, 3, 0x0a0a), 6, 0x00cc).  */

#include "scalar/scalar.h"

#include <string.h>

enum
{
  /* A Benes network for 2^6 bits has 2 * 6 - 1 swaps.  */
  MAX_SWAPS = 11,
  NOWHERE = 64
};

typedef struct
{
  unsigned distance;
  uint64_t mask;
} swap;

typedef struct
{
  /* It permutes 1 << LEVELS bits.  */
  unsigned levels, n_swaps;
  swap swap[MAX_SWAPS];
} network;

static bp_reg
build_swap (bp_builder *builder, unsigned width, bp_reg x, swap s,
            uint64_t all)
{
  bp_reg down = bp_apply (builder, BP_SHR, width, x, s.distance);
  if ((s.mask | s.mask << s.distance) == all)
    {
      bp_reg low = bp_apply (builder, BP_AND, width, x, s.mask);
      return bp_combine (builder, BP_IOR, width,
                         bp_apply (builder, BP_AND, width, down, s.mask),
                         bp_apply (builder, BP_SHL, width, low, s.distance));
    }
  bp_reg delta
      = bp_apply (builder, BP_AND, width,
                  bp_combine (builder, BP_XOR, width, down, x), s.mask);
  bp_reg half = bp_combine (builder, BP_XOR, width, x, delta);
  return bp_combine (builder, BP_XOR, width, half,
                     bp_apply (builder, BP_SHL, width, delta, s.distance));
}

static void
offer_network (bp_builder *builder, const bp_bit_table *table,
               const network *net)
{
  /* A swap takes six operations, and a shift, mask and OR for one distance
     take three.  */
  if (2 * net->n_swaps > table->distances)
    return;
  unsigned size = 1U << net->levels;
  bp_reg x = bp_isolate (builder, table);
  for (const swap *s = net->swap;
       s < net->swap + net->n_swaps && x != BP_NO_REG; s++)
    {
      bp_map stage;
      bp_map_fill (&stage, table->width, BP_ZERO);
      for (unsigned i = 0; i < size; i++)
        stage.bit[i] = bp_atom ((unsigned)x, s->mask >> i & 1 ? i + s->distance
                                             : s->mask << s->distance >> i & 1
                                                 ? i - s->distance
                                                 : i);
      x = bp_improve_stage (
          builder, &stage,
          build_swap (builder, table->width, x, *s, bp_ones (size)));
    }
  bp_offer_widened (builder, table, x);
}

static unsigned
levels_for (const bp_bit_table *table)
{
  return bp_length (bp_length (table->filled | table->origin) - 1);
}

/* The positions whose index has bit N clear.  */
static uint64_t
lower_halves (unsigned levels, unsigned n)
{
  return UINT64_MAX / ((UINT64_C (1) << (1U << n)) + 1)
         & bp_ones (1U << levels);
}

/* Bit N of a result's index is bit FROM[N] of the source's, inverted if that
   bit is set in FLIPS.  */
typedef struct
{
  unsigned from[6], flips;
} index_map;

static bool
match_index_bits (const bp_bit_table *table, unsigned levels, unsigned n,
                  unsigned taken, index_map *map)
{
  for (unsigned turn = 0; n < levels && turn < levels; turn++)
    {
      unsigned k = (n + turn) % levels, seen = 0;
      for (uint64_t left = table->filled; left && seen != 3; left &= left - 1)
        seen |= 1U << ((bp_lowest (left) >> n
                        ^ table->from[bp_lowest (left)] >> k)
                       & 1);
      map->from[n] = k;
      if (seen != 3 && !(taken >> k & 1)
          && match_index_bits (table, levels, n + 1, taken | 1U << k, map))
        {
          map->flips |= (seen >> 1) << k;
          return true;
        }
    }
  return n == levels;
}

/* Bits whose indices have their own bits permuted or inverted, as in a
   transpose or a reversal -> at most one swap for each bit of the index.  */
void
bp_plan_index_swaps (bp_builder *builder, const bp_map *goal)
{
  bp_bit_table table;
  index_map wanted = { { 0 } }, now = { { 0, 1, 2, 3, 4, 5 } };
  if (!bp_scattered_table_of (&table, goal) || table.repeats
      || !match_index_bits (&table, levels_for (&table), 0, 0, &wanted))
    return;
  network net = { levels_for (&table) };
  for (unsigned j = 0; j < net.levels; j++)
    {
      unsigned k = j, bit = wanted.from[j];
      while (now.from[k] != bit)
        k++;
      bool flips = (now.flips ^ wanted.flips) >> bit & 1;
      uint64_t low_j = lower_halves (net.levels, j),
               low_k = lower_halves (net.levels, k);
      if (k == j && flips)
        net.swap[net.n_swaps++] = (swap){ 1U << j, low_j };
      else if (k != j)
        net.swap[net.n_swaps++]
            = flips ? (swap){ (1U << k) + (1U << j), low_j & low_k }
                    : (swap){ (1U << k) - (1U << j), ~low_j & low_k };
      now.flips ^= flips ? 1U << bit | 1U << now.from[j] : 0;
      now.from[k] = now.from[j];
    }
  offer_network (builder, &table, &net);
}

/* For each position, where its bit comes from and where it goes.  */
typedef struct
{
  unsigned char from[64], to[64];
} routes;

/* The swaps on the way into a level of a Benes network, and on the way out. */
typedef struct
{
  uint64_t in, out;
} level;

/* Two bits STEP apart, at the start or at the end, must go through different
   halves of the network.  That fixes a whole chain of bits once the one at
   START is sent to the half SIDE.  */
static void
follow_chain (const routes *r, unsigned step, unsigned start, unsigned side,
              level *swaps, uint64_t *seen)
{
  if (start == NOWHERE || r->to[start] == NOWHERE || *seen >> start & 1)
    return;
  unsigned end = r->to[start];
  *seen |= UINT64_C (1) << start;
  swaps->in |= (uint64_t)((start & step) != side) << (start & ~step);
  swaps->out |= (uint64_t)((end & step) != side) << (end & ~step);
  follow_chain (r, step, start ^ step, side ^ step, swaps, seen);
  follow_chain (r, step, r->from[end ^ step], side ^ step, swaps, seen);
}

/* Route through the level whose swaps span STEP, and leave in INNER the
   rest.  */
static level
route_level (const routes *r, unsigned size, unsigned step, routes *inner)
{
  level swaps = { 0, 0 };
  uint64_t seen = 0;
  for (unsigned i = 0; i < size; i++)
    follow_chain (r, step, i, i & step, &swaps, &seen);
  memset (inner, NOWHERE, sizeof *inner);
  for (unsigned i = 0; i < size; i++)
    if (r->to[i] != NOWHERE)
      {
        unsigned start = swaps.in >> (i & ~step) & 1 ? i ^ step : i;
        unsigned end
            = swaps.out >> (r->to[i] & ~step) & 1 ? r->to[i] ^ step : r->to[i];
        inner->to[start] = end;
        inner->from[end] = start;
      }
  return swaps;
}

/* Try each order of the levels that are not DONE.  OUTER holds the swaps so
   far, of which the first N_IN come before the rest.  */
static void
find_best_order (const routes *r, unsigned done, const network *outer,
                 unsigned n_in, network *best)
{
  if (done == bp_ones (outer->levels))
    *best = *outer;
  for (unsigned step = 1;
       step < 1U << outer->levels && outer->n_swaps < best->n_swaps; step *= 2)
    {
      if (done & step)
        continue;
      routes inner;
      level swaps = route_level (r, 1U << outer->levels, step, &inner);
      network net = *outer;
      net.n_swaps = n_in;
      if (swaps.in)
        net.swap[net.n_swaps++] = (swap){ step, swaps.in };
      if (swaps.out)
        net.swap[net.n_swaps++] = (swap){ step, swaps.out };
      for (unsigned n = n_in; n < outer->n_swaps; n++)
        net.swap[net.n_swaps++] = outer->swap[n];
      /* Each level that a bit has yet to cross takes a swap.  */
      unsigned crossings = 0;
      for (unsigned i = 0; i < 64; i++)
        crossings |= inner.to[i] == NOWHERE ? 0 : inner.to[i] ^ i;
      if (net.n_swaps + bp_popcount (crossings) < best->n_swaps)
        find_best_order (&inner, done | step, &net, n_in + (swaps.in != 0),
                         best);
    }
}

/* Any permutation of 8 bits -> swaps at distances 1, 2, 4, 2, 1, and likewise
   up to 64.  The levels nest in whichever order leaves most swaps empty.  */
void
bp_plan_benes (bp_builder *builder, const bp_map *goal)
{
  bp_bit_table table;
  if (!bp_scattered_table_of (&table, goal) || table.repeats)
    return;
  routes r;
  memset (&r, NOWHERE, sizeof r);
  for (uint64_t left = table.filled; left; left &= left - 1)
    {
      unsigned end = bp_lowest (left);
      r.from[end] = table.from[end];
      r.to[table.from[end]] = end;
    }
  network empty = { levels_for (&table) },
          best = { 0, bp_min (MAX_SWAPS, table.distances / 2) + 1 };
  find_best_order (&r, 0, &empty, 0, &best);
  if (best.levels)
    offer_network (builder, &table, &best);
}
