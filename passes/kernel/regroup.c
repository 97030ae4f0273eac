/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Strategies that bring bytes together from several registers.  */

#include "kernel/search.h"
#include "vector/byte-map.h"
#include "vector/vector.h"

enum
{
  /* The search for shuffles is slow with more, and does no better.  */
  MAX_PLANNED_SOURCES = 3
};

/* Any shuffle of a few registers, or else the OR of two such.  */
bp_node *
bp_by_plan (bp_search *search, const bp_map *goal)
{
  bp_node *nodes[2 * BP_MAX_SOURCES];
  unsigned count
      = bp_list_nodes (search, goal, 0, goal->width, nodes, BP_COUNT (nodes));
  if (count <= MAX_PLANNED_SOURCES)
    return bp_plan_node (search, BP_NODE_VECTOR_PLAN, goal);
  bp_map halves[2] = { *goal, *goal };
  for (unsigned i = 0; i < goal->width; i++)
    for (unsigned n = 0; n < count; n++)
      if (bp_node_of (search, goal->bit[i]) == nodes[n])
        halves[2 * n < count].bit[i] = BP_ZERO;
  bp_node *first = search->meet (search, &halves[0]);
  return bp_arithmetic_node (search, BP_IOR, 0, first,
                             first ? search->meet (search, &halves[1]) : NULL);
}

static bp_node *
node_with (const bp_search *search, int byte)
{
  return bp_node_of (search, bp_atom ((unsigned)bp_byte_reg (byte), 0));
}

/* Have the SIZE bytes of GOAL from AT take those of NODE from FROM.  */
static void
take_cell (bp_map *goal, unsigned at, unsigned size, const bp_node *node,
           unsigned from)
{
  for (unsigned i = 0; i < 8 * size; i++)
    if (goal->bit[8 * at + i] != BP_ANY)
      goal->bit[8 * at + i] = bp_atom (node->term, 8 * from + i);
}

/* [a1 b1 c1 d1]  ->  x = [a0 b0 a1 b1], y = [c0 d0 c1 d1], then [x2 x3 y2
   y3]  */
static bool
zip (bp_search *search, const bp_byte_map *bytes, unsigned grain, bp_map *goal)
{
  for (unsigned at = 0; at < bytes->size; at += 2 * grain)
    {
      int a = bp_bytes_cell (bytes, at, grain),
          b = bp_bytes_cell (bytes, at + grain, grain);
      unsigned index = bp_byte_index (a);
      if (a < 0 || b < 0 || a == b || index != bp_byte_index (b)
          || index / 16 != at / 16)
        return false;
      bp_step step = { .width = goal->width };
      bp_node *zipped = bp_step_node (
          search,
          bp_find_lane_function (search->pool->vectors,
                                 index % 16 < 8 ? bp_take_low_halves
                                                : bp_take_high_halves,
                                 8 * grain, step),
          node_with (search, a), node_with (search, b), NULL);
      if (!zipped)
        return false;
      take_cell (goal, at, 2 * grain, zipped, (index & ~15U) + index % 8 * 2);
    }
  return true;
}

/* [a1 a3 b1 b3]  ->  x = [a0 a2 a1 a3], y likewise, then [x2 x3 y2 y3] */
static bool
sort (bp_search *search, const bp_byte_map *bytes, unsigned grain,
      unsigned ways, bp_map *goal)
{
  unsigned share = 16 / grain / ways;
  for (unsigned at = 0; at < bytes->size; at += grain)
    {
      int cell = bp_bytes_cell (bytes, at, grain);
      unsigned index = bp_byte_index (cell), from = index % 16 / grain;
      if (cell < 0 || share < 2 || index / 16 != at / 16
          || from / ways != at % 16 / grain % share)
        return false;
      bp_map sorted;
      bp_map_fill (&sorted, goal->width, BP_ZERO);
      for (unsigned to = 0; to < bytes->size; to += grain)
        {
          unsigned n = to % 16 / grain;
          take_cell (&sorted, to, grain, node_with (search, cell),
                     (to & ~15U) + (n % share * ways + n / share) * grain);
        }
      bp_node *node = bp_plan_node (search, BP_NODE_VECTOR_PLAN, &sorted);
      if (!node)
        return false;
      take_cell (goal, at, grain, node,
                 (at & ~15U) + (from % ways * share + from / ways) * grain);
    }
  return true;
}

/* One step of a transpose, whose other half another goal will want.  */
bp_node *
bp_by_zipping (bp_search *search, const bp_map *goal)
{
  bp_node *nodes[BP_MAX_SOURCES + 1];
  bp_byte_map bytes;
  unsigned count
      = bp_list_nodes (search, goal, 0, goal->width, nodes, BP_COUNT (nodes));
  if (count < 4 || count & (count - 1)
      || !bp_bytes_of (&bytes, goal, goal->width / 8))
    return NULL;
  unsigned grain = bp_min (bp_bytes_grain (&bytes), 8);
  bp_map rest = *goal;
  if (zip (search, &bytes, grain, &rest))
    return search->meet (search, &rest);
  rest = *goal;
  search->could_share = true;
  return search->shares && sort (search, &bytes, grain, count, &rest)
             ? search->meet (search, &rest)
             : NULL;
}

/* How many registers it would take to hold what the first segment reads.  */
static unsigned
count_registers (const bp_search *search, const bp_map *goal)
{
  bp_range spans[BP_MAX_WINDOWS] = { { 0 } };
  bp_node *nodes[BP_MAX_SOURCES];
  unsigned bytes = 0, most = 0, last = 0;
  for (unsigned i = 0; i < 128; i++)
    {
      const bp_term *own = bp_term_of (search->terms, goal->bit[i]);
      if (!bp_is_atom (goal->bit[i]) || bp_atom_source (goal->bit[i]) == last)
        continue;
      if (own->kind == BP_TERM_ARITHMETIC)
        {
          unsigned lane = own->width;
          while (lane < 64
                 && !(bp_op_is (own->op, BP_SHIFTS)
                          ? bp_find_shift_by_word (search->pool->vectors,
                                                   own->op, lane)
                          : bp_find_operation (search->pool->vectors, own->op,
                                               lane, true)))
            lane *= 2;
          bytes += (own->narrower && own->narrower == last ? lane / 2 : lane)
                   / 8;
        }
      last = bp_atom_source (goal->bit[i]);
      if (own->kind != BP_TERM_BYTE)
        continue;
      bp_range *span = &spans[own->number];
      if (span->first == span->end)
        *span = (bp_range){ own->position, own->position };
      span->first = own->position < span->first ? own->position : span->first;
      span->end = own->position < span->end ? span->end : own->position + 1;
      most = bp_max (most, (unsigned)(span->end - span->first));
    }
  return bp_max (
      (bp_max (bytes, most) + 15) / 16,
      bp_list_nodes (search, goal, 0, 128, nodes, BP_COUNT (nodes)));
}

/* The narrowest lanes between which no field of GOAL is split, or 0.  */
static unsigned
element_of (const bp_search *search, const bp_map *goal)
{
  unsigned lane = 8;
  for (unsigned at = 8; at < goal->width; at += 8)
    while (at % lane == 0 && lane < 64
           && bp_continues (search, goal->bit[at - 1], goal->bit[at]))
      lane = 2 * (at & -at);
  return lane < 64 ? lane : 0;
}

/* [a0 a2 b0 b2]  ->  a pack of [a0 0 a2 0] and [b0 0 b2 0] */
bp_node *
bp_by_narrowing (bp_search *search, const bp_map *goal)
{
  unsigned lane = element_of (search, goal),
           count = count_registers (search, goal);
  if (!lane || count < 2 || count > BP_MAX_SOURCES)
    return NULL;
  bp_step step = { .width = goal->width };
  const bp_machine *vectors = search->pool->vectors;
  const bp_insn *row
      = bp_wants_only_signs (goal)
            ? bp_find_lane_function (vectors, bp_take_odds, 8, step)
            : NULL;
  unsigned side = row ? lane : 0;
  row = row ? row : bp_find_lane_function (vectors, bp_take_evens, lane, step);
  bp_map halves[2], packed = *goal;
  bp_map_fill (&halves[0], goal->width, BP_ANY);
  halves[1] = halves[0];
  unsigned place[BP_KERNEL_BITS];
  for (unsigned i = 0; i < goal->width; i++)
    {
      bp_bit *bits = halves[i / 64 % 2].bit;
      place[i] = (i & ~127U) + 2 * (i % 64 & -lane) + i % lane + side;
      bits[place[i]] = goal->bit[i];
      /* A pack that saturates needs whole lanes, with zeros above them.  */
      if (row && row->flags & BP_PACKS)
        bits[place[i] + lane] = BP_ZERO;
    }
  bool kept_segments = search->keeps_segments;
  search->keeps_segments = true;
  bp_node *low = search->meet (search, &halves[0]),
          *high = low ? search->meet (search, &halves[1]) : NULL;
  search->keeps_segments = kept_segments;
  if (!high || row)
    return high ? bp_step_node (search, row, low, high, NULL) : NULL;
  for (unsigned i = 0; i < goal->width; i++)
    if (goal->bit[i] != BP_ANY)
      packed.bit[i] = bp_atom ((i / 64 % 2 ? high : low)->term, place[i]);
  return bp_plan_node (search, BP_NODE_VECTOR_PLAN, &packed);
}

/* Packs work within segments, so from whole loads they give their cells in the
   order [0 2 | 1 3].  One shuffle of that beats loading the segments apart. */
bp_node *
bp_by_dealing (bp_search *search, const bp_map *goal)
{
  if (goal->width != 256 || search->keeps_segments
      || bp_goal_has (search, goal, BP_TERM_NODE))
    return NULL;
  unsigned ways = count_registers (search, goal);
  if (ways != 2 && ways != 4)
    return NULL;
  bp_map dealt = { 256 }, last = { 256 };
  unsigned place[256], cell = 128 / ways;
  for (unsigned i = 0; i < 256; i++)
    {
      place[i] = i / cell % 2 * 128 + i / cell / 2 * cell + i % cell;
      dealt.bit[place[i]] = goal->bit[i];
    }
  search->keeps_segments = true;
  bp_node *node = search->meet (search, &dealt);
  search->keeps_segments = false;
  for (unsigned i = 0; node && i < 256; i++)
    last.bit[i] = bp_atom (node->term, place[i]);
  return node ? bp_plan_node (search, BP_NODE_VECTOR_PLAN, &last) : NULL;
}
