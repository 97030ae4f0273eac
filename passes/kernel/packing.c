/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Strategies that move bits within the lanes in which they arrive, and only
   then move bytes.  They suit packing, and functions of each element.  */

#include "core/map/bit-table.h"
#include "kernel/search.h"
#include "vector/vector.h"

enum
{
  MAX_LANES = BP_KERNEL_BITS / 8,
  /* Registers that one of these strategies works on.  At half, one AVX2 kernel
     takes 5% more cycles and another 25% fewer; double changes none.  */
  MAX_REGISTERS = 4,
  UNSET = INT32_MIN
};

/* Fetch GOAL, and list the nodes that it then reads.  0 if they are too many,
   or one is a word.  */
static unsigned
fetch_sources (bp_search *search, const bp_map *goal, bp_map *fetched,
               bp_node **nodes)
{
  unsigned count
      = !search->keeps_sources && bp_fetch (search, goal, false, fetched)
            ? bp_list_nodes (search, fetched, 0, goal->width, nodes,
                             MAX_REGISTERS + 1)
            : 0;
  for (unsigned n = 0; n < count; n++)
    if (nodes[n]->width != goal->width)
      return 0;
  return count > MAX_REGISTERS ? 0 : count;
}

static bp_node *
shift_each (bp_search *search, bp_node *x, unsigned lane, const int *counts)
{
  bp_mask each = { { 0 } }, factors = { { 0 } };
  for (unsigned at = 0; at < x->width; at += lane)
    {
      unsigned count
          = counts[at / lane] == UNSET ? 0 : (unsigned)counts[at / lane];
      bp_mask_add (&each, at, count);
      bp_mask_set (&factors, at + count);
    }
  bp_node *shifted = bp_apply_constant (search, BP_SHL, lane, x, &each);
  return shifted ? shifted
                 : bp_apply_constant (search, BP_MULT, lane, x, &factors);
}

/* Have GOAL read X with each LANE shifted left, so that its bits need only
   move by whole bytes.  */
static bool
align_source (bp_search *search, bp_map *goal, bp_node *x, unsigned lane)
{
  int counts[MAX_LANES];
  bp_mask needed = { { 0 } };
  for (unsigned n = 0; n < MAX_LANES; n++)
    counts[n] = UNSET;
  for (unsigned i = 0; i < goal->width; i++)
    if (bp_node_of (search, goal->bit[i]) == x)
      {
        unsigned from = bp_atom_index (goal->bit[i]), count = (i - from) % 8;
        int *own = &counts[from / lane];
        if ((*own != UNSET && *own != (int)count)
            || from % lane + count >= lane)
          return false;
        *own = (int)count;
        bp_mask_set (&needed, from);
      }
  /* With zeros around the fields, bytes that two share need only an OR.  */
  bp_node *masked = bp_keep_bits (search, x, &needed),
          *shifted = masked ? shift_each (search, masked, lane, counts) : NULL;
  for (unsigned i = 0; shifted && i < goal->width; i++)
    if (bp_node_of (search, goal->bit[i]) == x)
      {
        unsigned from = bp_atom_index (goal->bit[i]);
        goal->bit[i]
            = bp_atom (shifted->term, from + (unsigned)counts[from / lane]);
      }
  return shifted;
}

/* Twelve bits from each of [a b]  ->  t = ([a b] & 0xfff) << [0 4], then the
   bytes [t0 t1 0] | [0 t2 t3] */
bp_node *
bp_by_shifting_first (bp_search *search, const bp_map *goal)
{
  bp_node *nodes[MAX_REGISTERS + 1];
  bp_map fetched;
  unsigned count = fetch_sources (search, goal, &fetched, nodes);
  for (unsigned lane = 16; count && lane <= 64; lane *= 2)
    {
      bp_map rest = fetched;
      unsigned n = 0;
      while (n < count && align_source (search, &rest, nodes[n], lane))
        n++;
      if (n < count)
        continue;
      search->keeps_sources = true;
      bp_node *node = search->meet (search, &rest);
      search->keeps_sources = false;
      return node;
    }
  return NULL;
}

/* Have GOAL read X with each two lanes of LANE bits joined in one.  FLIP turns
   the goal's bits into those of a number whose fields are whole.  */
static bool
join_pairs (bp_search *search, bp_map *goal, bp_node *x, unsigned lane,
            unsigned flip)
{
  int moves[MAX_LANES];
  bp_mask needed = { { 0 } }, factors = { { 0 } };
  for (unsigned n = 0; n < MAX_LANES; n++)
    moves[n] = UNSET;
  for (unsigned i = 0; i < goal->width; i++)
    if (bp_node_of (search, goal->bit[i]) == x)
      {
        unsigned from = bp_atom_index (goal->bit[i]);
        int *own = &moves[from / lane],
            move = (int)(i ^ flip) - (int)(from % lane);
        if (*own != UNSET && *own != move)
          return false;
        *own = move;
        bp_mask_set (&needed, from);
      }
  unsigned counts[MAX_LANES];
  bool any = false;
  for (unsigned n = 0; n < x->width / lane; n++)
    {
      int own = moves[n], other = moves[n ^ 1];
      counts[n] = own == UNSET || other == UNSET || own < other
                      ? 0
                      : (unsigned)(own - other);
      any |= counts[n];
      if (counts[n] > lane - 2)
        return false;
      bp_mask_set (&factors, n * lane + counts[n]);
    }
  bp_node *sum = !any ? NULL
                      : bp_step_node (
                          search,
                          bp_find_formula (search->pool->vectors,
                                           lane == 8 ? BP_BYTE_PAIR_SUMS
                                                     : BP_WORD_PAIR_SUMS,
                                           0, (bp_step){ .width = x->width }),
                          bp_keep_bits (search, x, &needed), NULL, &factors);
  for (unsigned i = 0; sum && i < goal->width; i++)
    if (bp_node_of (search, goal->bit[i]) == x)
      {
        unsigned from = bp_atom_index (goal->bit[i]);
        goal->bit[i] = bp_atom (sum->term, (from & -(2 * lane)) + from % lane
                                               + counts[from / lane]);
      }
  return sum;
}

/* Six bits from each of [a b]  ->  a * 1 + b * 64, by one multiply */
bp_node *
bp_by_pair_sums (bp_search *search, const bp_map *goal)
{
  bp_node *nodes[MAX_REGISTERS + 1];
  bp_map fetched;
  unsigned count = bp_has_formula (search->pool->vectors, BP_WORD_PAIR_SUMS)
                       ? fetch_sources (search, goal, &fetched, nodes)
                       : 0;
  for (unsigned way = 0; count && way < 4; way++)
    {
      bp_map rest = fetched;
      unsigned n = 0;
      while (n < count
             && join_pairs (search, &rest, nodes[n], 8U << way / 2,
                            way % 2 * (BP_KERNEL_BITS - 8)))
        n++;
      if (n == count)
        return search->meet (search, &rest);
    }
  return NULL;
}

/* Give each field of each segment of GOAL a LANE of FIELDS, and store in PLACE
   where each bit goes.  FLIP is as for join_pairs.  */
static bool
lay_out_fields (const bp_search *search, const bp_map *goal, unsigned lane,
                unsigned flip, bp_map *fields, unsigned *place)
{
  bp_map_fill (fields, goal->width, BP_ZERO);
  bool is_packed = false;
  for (unsigned segment = 0; segment < goal->width; segment += 128)
    {
      unsigned count = 0, length = 0;
      bp_bit last = BP_ZERO;
      for (unsigned i = segment; i < segment + 128;
           last = goal->bit[i++ ^ flip])
        {
          bp_bit bit = goal->bit[i ^ flip];
          if (!bp_is_atom (bit) && bit != BP_ANY)
            return false;
          if (bit == BP_ANY)
            continue;
          if (!bp_continues (search, last, bit))
            {
              is_packed |= i % 8 != 0;
              count++;
              length = 0;
            }
          if (count > 128 / lane || length == lane)
            return false;
          /* In either order of bits, the first field in memory comes first. */
          place[i ^ flip] = segment
                            + (flip ? 128 - count * lane : (count - 1) * lane)
                            + length++;
          fields->bit[place[i ^ flip]] = bit;
        }
      if (count != 128 / lane)
        return false;
    }
  return is_packed;
}

/* Eleven bits from each of eight words -> those fields in lanes of 16 bits,
   which are then packed */
bp_node *
bp_by_unpacking (bp_search *search, const bp_map *goal)
{
  bp_map fields, rest = *goal;
  unsigned place[BP_KERNEL_BITS];
  for (unsigned way = 0; way < 6 && !bp_goal_has (search, goal, BP_TERM_NODE);
       way++)
    if (lay_out_fields (search, goal, 32U >> way / 2, way % 2 * 120, &fields,
                        place))
      {
        bp_node *node = search->meet (search, &fields);
        search->has_unpacked = true;
        for (unsigned i = 0; node && i < goal->width; i++)
          if (bp_is_atom (goal->bit[i]))
            rest.bit[i] = bp_atom (node->term, place[i]);
        return node ? search->meet (search, &rest) : NULL;
      }
  return NULL;
}

/* A number that orders bytes as they lie in memory or in a register.  */
static int64_t
rank_of (const bp_search *search, bp_bit byte)
{
  const bp_term *own = bp_term_of (search->terms, byte);
  return own->kind == BP_TERM_BYTE
             ? ((int64_t)own->number << 16) + own->position + 0x8000
             : bp_atom_source (byte) * (INT64_C (1) << 32)
                   + bp_atom_index (byte) / 8;
}

/* The bytes that each lane of a goal reads, in the same lane of a few
   registers.  */
typedef struct
{
  unsigned lane, count;
  bp_map gather[MAX_REGISTERS];
  /* What every lane does with them.  Its sources number the gathers.  */
  bp_map common;
} element;

/* Give a slot to each byte that the lane from FIRST reads: in order, or if
   IS_ALIGNED where it is in its own element.  */
static bool
gather_lane (const bp_search *search, const bp_map *goal, unsigned first,
             bool is_aligned, element *e)
{
  unsigned size = e->lane / 8, slot = 0;
  for (int64_t last = -1;; slot++)
    {
      bp_bit byte = BP_ZERO;
      int64_t rank = INT64_MAX;
      for (unsigned i = first; i < first + e->lane; i++)
        {
          int64_t own = bp_is_atom (goal->bit[i])
                            ? rank_of (search, goal->bit[i])
                            : -1;
          if (own > last && own < rank)
            {
              rank = own;
              byte = bp_byte_holding (goal->bit[i]);
            }
        }
      if (!byte)
        return true;
      if (is_aligned)
        slot
            = (last < 0 ? 0 : (slot - 1) / size + (rank / size != last / size))
                  * size
              + (unsigned)(rank % size);
      if (slot >= MAX_REGISTERS * size)
        return false;
      last = rank;
      e->count = bp_max (e->count, slot / size + 1);
      bp_take_byte (&e->gather[slot / size], first / 8 + slot % size, byte);
      for (unsigned i = 0; i < e->lane; i++)
        {
          bp_bit bit = goal->bit[first + i], *common = &e->common.bit[i];
          if (bp_is_atom (bit) && bp_byte_holding (bit) != byte)
            continue;
          if (bp_is_atom (bit))
            bit = bp_atom (slot / size,
                           slot % size * 8 + bp_atom_index (bit) % 8);
          if (bit != BP_ANY && *common != BP_ANY && *common != bit)
            return false;
          *common = bit == BP_ANY ? *common : bit;
        }
    }
}

static bool
find_element (const bp_search *search, const bp_map *goal, bool is_aligned,
              element *e)
{
  e->count = 0;
  bp_map_fill (&e->common, e->lane, BP_ANY);
  for (unsigned n = 0; n < MAX_REGISTERS; n++)
    bp_map_fill (&e->gather[n], goal->width, BP_ANY);
  for (unsigned first = 0; first < goal->width; first += e->lane)
    if (!gather_lane (search, goal, first, is_aligned, e))
      return false;
  return true;
}

static bp_node *
plan_element (bp_search *search, const bp_map *goal, const element *e)
{
  bp_node *nodes[MAX_REGISTERS];
  for (unsigned n = 0; n < e->count; n++)
    if (!(nodes[n] = search->meet (search, &e->gather[n])))
      return NULL;
  bp_map whole = { goal->width };
  for (unsigned i = 0; i < goal->width; i++)
    {
      bp_bit bit = whole.bit[i] = e->common.bit[i % e->lane];
      if (bp_is_atom (bit))
        whole.bit[i] = bp_atom (nodes[bp_atom_source (bit)]->term,
                                i - i % e->lane + bp_atom_index (bit));
    }
  bp_node *best = bp_plan_node (search, BP_NODE_VECTOR_PLAN, &whole);
  whole.width = e->lane;
  return e->lane > 8 && bp_count_runs (&whole) >= BP_SCATTERED_RUNS
             ? bp_cheaper_node (
                 search, best,
                 bp_plan_node (search, BP_NODE_LANE_PLAN, &whole))
             : best;
}

/* [f (a) f (b)]  ->  f on [a b], by any planner for vectors or for words */
bp_node *
bp_by_common_lane (bp_search *search, const bp_map *goal)
{
  bp_node *best = NULL;
  element e;
  for (e.lane = 8; e.lane <= 64; e.lane *= 2)
    if (find_element (search, goal, true, &e)
        || find_element (search, goal, false, &e))
      {
        best = bp_cheaper_node (search, best, plan_element (search, goal, &e));
        /* Wider lanes would only repeat this one.  */
        if (best && e.count == 1)
          break;
      }
  return best;
}
