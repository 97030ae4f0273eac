/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Strategies that first bring each field's bytes to its lane, and then put its
   bits in place.  They suit unpacking.  */

#include "kernel/search.h"

enum
{
  /* Each takes some three instructions.  Double changes no AVX2 kernel.  At
     half the layers, a scrambler takes 2% more cycles, but a transpose of 32
     by 32 bits gains a kernel; at half the tests, the scrambler takes 14%
     more.  */
  MAX_LAYERS = 12,
  MAX_TESTS = 4,
  MAX_BYTES = BP_KERNEL_BITS / 8,
  UNSET = -1
};

/* Bytes that are gathered, shifted one way by a count in each lane, and
   masked.  */
typedef struct
{
  bool left;
  int count[MAX_BYTES];
  bp_bit byte[MAX_BYTES];
  bp_mask bits;
  /* The layer whose gathered bytes it shares.  */
  unsigned gather;
} layer;

typedef struct
{
  const bp_map *goal;
  unsigned lane;
  /* All the lanes of a layer have one count.  */
  bool is_uniform;
  bool prefers_left;
  unsigned n_layers, estimate;
  layer layer[MAX_LAYERS];
} layout;

/* The count that takes bit AT of the goal there from its place in a byte.  */
static int
count_for (const layout *l, unsigned at, bool left)
{
  unsigned up = (at - bp_atom_index (l->goal->bit[at])) % 8,
           count = left ? up : -up % 8;
  return (left ? at % l->lane >= count : at % l->lane + count < l->lane)
             ? (int)count
             : UNSET;
}

static bool
try_layer (const layout *l, layer *t, unsigned at)
{
  int count = count_for (l, at, t->left),
      *own = &t->count[l->is_uniform ? 0 : at / l->lane];
  if (count == UNSET || (*own != UNSET && *own != count))
    return false;
  bp_bit byte
      = bp_byte_holding (l->goal->bit[at]),
      *slot
      = &t->byte[(t->left ? at - (unsigned)count : at + (unsigned)count) / 8];
  if (*slot != BP_ANY && *slot != byte)
    return false;
  *own = count;
  *slot = byte;
  bp_mask_set (&t->bits, at);
  return true;
}

static bool
place_bit (layout *l, unsigned at)
{
  /* A field stays in the layer that has its bit before.  */
  for (unsigned n = 0; at && n < l->n_layers; n++)
    if (bp_mask_test (&l->layer[n].bits, at - 1)
        && try_layer (l, &l->layer[n], at))
      return true;
  for (unsigned n = 0; n < l->n_layers; n++)
    if (try_layer (l, &l->layer[n], at))
      return true;
  if (l->n_layers == MAX_LAYERS)
    return false;
  layer *t = &l->layer[l->n_layers++];
  *t = (layer){ count_for (l, at, l->prefers_left) == UNSET
                    ? !l->prefers_left
                    : l->prefers_left };
  for (unsigned n = 0; n < MAX_BYTES; n++)
    {
      t->count[n] = UNSET;
      t->byte[n] = BP_ANY;
    }
  return try_layer (l, t, at);
}

/* Let FIRST gather the bytes of OTHER too, if there is room.  */
static bool
share_gather (layer *first, const layer *other)
{
  for (unsigned n = 0; n < MAX_BYTES; n++)
    if (first->byte[n] != BP_ANY && other->byte[n] != BP_ANY
        && first->byte[n] != other->byte[n])
      return false;
  for (unsigned n = 0; n < MAX_BYTES; n++)
    first->byte[n]
        = first->byte[n] == BP_ANY ? other->byte[n] : first->byte[n];
  return true;
}

/* The greatest count of T, and whether any other is in use.  */
static unsigned
most_of (const layer *t, bool *differs)
{
  int most = UNSET;
  *differs = false;
  for (unsigned n = 0; n < MAX_BYTES; n++)
    if (t->count[n] != UNSET)
      {
        *differs |= most != UNSET && most != t->count[n];
        most = t->count[n] > most ? t->count[n] : most;
      }
  return (unsigned)most;
}

/* The instructions that shift T, or 0 if it cannot be done.  */
static unsigned
shift_ops (const bp_machine *vectors, const layout *l, const layer *t)
{
  bool differs;
  unsigned most = most_of (t, &differs);
  if (bp_find_operation (vectors, BP_SHL, l->lane, !differs))
    return 1;
  if (!differs || !bp_find_operation (vectors, BP_MULT, l->lane, false))
    return 0;
  for (unsigned i = 0; !t->left && i < l->goal->width; i++)
    if (bp_mask_test (&t->bits, i) && i % l->lane + most >= l->lane)
      return 0;
  return l->lane / 16 + !t->left;
}

static bool
lay_out (const bp_machine *vectors, layout *l)
{
  for (unsigned i = 0; i < l->goal->width; i++)
    if (bp_is_atom (l->goal->bit[i]) && !place_bit (l, i))
      return false;
  for (unsigned n = 0; n < l->n_layers; n++)
    {
      layer *t = &l->layer[n];
      bool differs, shifts = most_of (t, &differs);
      while (t->gather < n
             && (l->layer[t->gather].gather != t->gather
                 || !share_gather (&l->layer[t->gather], t)))
        t->gather++;
      if (shifts && !shift_ops (vectors, l, t))
        return false;
      l->estimate += 2 + (shifts ? shift_ops (vectors, l, t) : 0)
                     + 2 * (t->gather == n);
    }
  return true;
}

/* Without a shift by lane, a product shifts left.  To shift right, it brings
   all the fields to the same height, from which one shift takes them down.  */
static bp_node *
shift (bp_search *search, const layout *l, const layer *t, bp_node *x)
{
  bool differs;
  unsigned most = most_of (t, &differs), lane = l->lane,
           width = l->goal->width;
  bp_mask counts = bp_mask_splat (most, lane, width), each = { { 0 } },
          factors = { { 0 } };
  bp_op op = t->left ? BP_SHL : BP_SHR;
  if (!differs)
    return most ? bp_apply_constant (search, op, lane, x, &counts) : x;
  for (unsigned at = 0; at < width; at += lane)
    {
      unsigned count = t->count[at / lane] == UNSET
                           ? most
                           : (unsigned)t->count[at / lane];
      bp_mask_add (&each, at, count);
      bp_mask_set (&factors, at + (t->left ? count : most - count));
    }
  if (bp_find_operation (search->pool->vectors, op, lane, false))
    return bp_apply_constant (search, op, lane, x, &each);
  x = bp_apply_constant (search, BP_MULT, lane, x, &factors);
  return t->left ? x : bp_apply_constant (search, op, lane, x, &counts);
}

static bp_node *
build (bp_search *search, const layout *l, bool clears)
{
  bp_node *sum = NULL;
  for (const layer *t = l->layer; t < l->layer + l->n_layers; t++)
    {
      const layer *owner = &l->layer[t->gather];
      bp_map gather = { l->goal->width };
      for (unsigned at = 0; at < gather.width / 8; at++)
        bp_take_byte (&gather, at,
                      clears && owner->byte[at] == BP_ANY ? BP_ZERO
                                                          : owner->byte[at]);
      sum = bp_add_layer (search, l->goal, sum,
                          shift (search, l, t, search->meet (search, &gather)),
                          &t->bits);
      if (!sum)
        return NULL;
    }
  return sum;
}

/* [m0[7:2], {m1[3:0], m0[1:0]}]  ->  ([m0 . m0 m1] >> [2 0]) & mask, or an OR
   of several such layers.  Only the two most promising layouts are built.  */
bp_node *
bp_by_layers (bp_search *search, const bp_map *goal)
{
  layout best[2] = { { .estimate = UINT32_MAX }, { .estimate = UINT32_MAX } };
  for (unsigned way = 0; way < 16; way++)
    {
      layout l = { goal, 8U << way / 4, way % 4 < 2, way % 2 };
      if (!lay_out (search->pool->vectors, &l))
        continue;
      if (l.estimate < best[0].estimate)
        {
          best[1] = best[0];
          best[0] = l;
        }
      else if (l.estimate < best[1].estimate
               && (l.lane != best[0].lane
                   || l.is_uniform != best[0].is_uniform))
        best[1] = l;
    }
  if (!best[0].goal)
    return NULL;
  /* A gather with zeros may save a mask, if it is a shuffle in any case.  */
  bp_node *node = build (search, &best[0], false);
  if (best[0].n_layers <= 3)
    node = bp_cheaper_node (search, node, build (search, &best[0], true));
  return best[1].goal && best[1].estimate <= best[0].estimate + 3
             ? bp_cheaper_node (search, node, build (search, &best[1], false))
             : node;
}

/* An atom in the LANE bits from FIRST that is in no field, or else zero.  */
static bp_bit
lone_atom (const bp_search *search, const bp_map *goal, unsigned first,
           unsigned lane, const bp_mask *taken)
{
  for (unsigned i = first + lane; i-- > first;)
    {
      bp_bit bit = goal->bit[i];
      unsigned copies = 0;
      if (!bp_is_atom (bit) || bp_mask_test (taken, i))
        continue;
      for (unsigned other = first; other < first + lane; other++)
        copies += goal->bit[other] == bit;
      if (copies > 2
          || ((i == first || !bp_continues (search, goal->bit[i - 1], bit))
              && (i + 1 == first + lane
                  || !bp_continues (search, bit, goal->bit[i + 1]))))
        return bit;
    }
  return BP_ZERO;
}

/* One atom of each lane: the bytes that hold them, a mask of each, and where
   the goal has them.  */
typedef struct
{
  bp_bit byte[MAX_BYTES];
  bp_mask tested, bits;
} bit_test;

/* List the TESTS for lanes of LANE bits, and return their number, or 0 if
   they would leave more than fields.  */
static unsigned
list_tests (const bp_search *search, const bp_map *goal, unsigned lane,
            bit_test *tests, bp_mask *taken)
{
  *taken = (bp_mask){ { 0 } };
  for (unsigned count = 0;; count++)
    {
      bit_test test = { { 0 } };
      bool any = false;
      for (unsigned first = 0; first < goal->width; first += lane)
        {
          bp_bit atom = lone_atom (search, goal, first, lane, taken);
          for (unsigned at = first / 8; at < (first + lane) / 8; at++)
            test.byte[at]
                = atom && at == first / 8 ? bp_byte_holding (atom) : BP_ANY;
          if (!atom)
            continue;
          any = true;
          bp_mask_set (&test.tested, first + bp_atom_index (atom) % 8);
          for (unsigned i = first; i < first + lane; i++)
            if (goal->bit[i] == atom)
              {
                bp_mask_set (&test.bits, i);
                bp_mask_set (taken, i);
              }
        }
      if (!any || count == MAX_TESTS)
        return any ? 0 : count;
      tests[count] = test;
    }
}

/* [8 x m0[7], 8 x m0[6]]  ->  ([m0 m0] & [128 64]) == [128 64] */
bp_node *
bp_by_bit_tests (bp_search *search, const bp_map *goal)
{
  bit_test tests[MAX_TESTS];
  bp_mask taken;
  unsigned lane = 8, count = list_tests (search, goal, 8, tests, &taken);
  while (count && lane < 32
         && list_tests (search, goal, 2 * lane, tests, &taken) == count)
    lane *= 2;
  if (!count)
    return NULL;
  list_tests (search, goal, lane, tests, &taken);
  bp_map rest = *goal;
  bp_map_put (&rest, &taken, BP_ZERO);
  bp_node *sum = NULL;
  for (unsigned i = 0; i < goal->width && !sum; i++)
    if (bp_is_atom (rest.bit[i]) && !(sum = search->meet (search, &rest)))
      return NULL;
  for (const bit_test *test = tests; test < tests + count; test++)
    {
      bp_map gather = { goal->width };
      for (unsigned at = 0; at < goal->width / 8; at++)
        bp_take_byte (&gather, at, test->byte[at]);
      bp_node *x = bp_apply_constant (
          search, BP_AND, 0, search->meet (search, &gather), &test->tested);
      x = bp_apply_constant (search, BP_DIFFERS, lane, x, &test->tested);
      if (!(sum = bp_add_layer (search, goal, sum, x, &test->bits)))
        return NULL;
    }
  return sum;
}

/* How far the top bit of each LANE of GOAL is repeated below it, at the
   least.  */
static unsigned
count_sign_bits (const bp_map *goal, unsigned lane)
{
  unsigned least = lane - 1;
  for (const bp_bit *top = goal->bit + lane - 1; top < goal->bit + goal->width;
       top += lane)
    {
      unsigned count = 0;
      while (count < least && *(top - count - 1) == *top)
        count++;
      least = count;
    }
  return least;
}

/* [m0 m1 m2 8 x m2[7]]  ->  [. m0 m1 m2] >> 8, with the sign */
bp_node *
bp_by_sign_shift (bp_search *search, const bp_map *goal)
{
  bp_node *best = NULL;
  for (unsigned lane = 8; lane <= 64; lane *= 2)
    {
      unsigned count = count_sign_bits (goal, lane);
      if (!count || !bp_is_atom (goal->bit[lane - 1])
          || !bp_find_operation (search->pool->vectors, BP_SAR, lane, true))
        continue;
      bp_map raised = { goal->width };
      for (unsigned i = 0; i < goal->width; i++)
        raised.bit[i] = i % lane < count ? BP_ANY : goal->bit[i - count];
      bp_mask counts = bp_mask_splat (count, lane, goal->width);
      best = bp_cheaper_node (
          search, best,
          bp_apply_constant (search, BP_SAR, lane,
                             search->meet (search, &raised), &counts));
    }
  return best;
}
