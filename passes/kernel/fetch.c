/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Placing the loads for a goal.

   Most shuffles stay within 128 bits, so each such segment of the goal gets
   loads of its own.  To widen pixels from 3 bytes to 4, with 256 bits:

     [m0 m1 m2 0 ... m9 m10 m11 0 | m12 ... m23 0]  ->  [m0 ... m15 | m8 ...
   m23]

   The second load starts early, as the code does not touch m24.  A goal of 512
   bits is one segment, since only machines that cross freely are given one. */

#include "kernel/search.h"

#include <stdlib.h>

enum
{
  MAX_SEGMENTS = 2,
  MAX_LOADS = 2 * BP_MAX_SOURCES
};

/* A byte that a segment reads, and where in the segment that is first.  */
typedef struct
{
  unsigned window;
  int position, at;
} need;

typedef struct
{
  unsigned window;
  bp_range range;
  int first_use;
  bp_node *node;
} load;

typedef struct
{
  unsigned n_needs, n_loads;
  need need[BP_KERNEL_BITS];
  load load[MAX_LOADS];
} segment;

typedef struct
{
  bp_search *search;
  /* The bytes of a segment.  */
  int unit;
  unsigned width, n_segments;
  segment segment[MAX_SEGMENTS];
} fetch;

static int
size_of (bp_range range)
{
  return range.end - range.first;
}

static int
compare_needs (const void *a, const void *b)
{
  const need *x = a, *y = b;
  return x->window != y->window       ? (int)x->window - (int)y->window
         : x->position != y->position ? x->position - y->position
                                      : x->at - y->at;
}

static int
compare_loads (const void *a, const void *b)
{
  const load *x = a, *y = b;
  return x->first_use != y->first_use ? x->first_use - y->first_use
         : x->window != y->window     ? (int)x->window - (int)y->window
                                      : x->range.first - y->range.first;
}

static void
list_needs (fetch *f, const bp_map *goal)
{
  bp_bit last = BP_ZERO;
  for (unsigned i = 0; i < goal->width; i++)
    {
      bp_bit bit = goal->bit[i];
      if (!bp_comes_from (f->search->terms, bit, BP_TERM_BYTE)
          || (i % 8 && bp_byte_holding (bit) == last))
        continue;
      const bp_term *byte = bp_term_of (f->search->terms, bit);
      segment *own = &f->segment[i / 8 / (unsigned)f->unit];
      own->need[own->n_needs++]
          = (need){ byte->number, byte->position, (int)i / 8 % f->unit };
      last = i % 8 == 7 ? BP_ZERO : bp_byte_holding (bit);
    }
  for (segment *own = f->segment; own < f->segment + f->n_segments; own++)
    qsort (own->need, own->n_needs, sizeof (need), compare_needs);
}

/* The size of a load for SPAN bytes of WINDOW.  */
static int
size_for (const fetch *f, const bp_window *window, int span)
{
  int size = f->width <= 64                         ? 1
             : f->search->shares && f->width == 128 ? 16
                                                    : 4;
  while (f->width > 64 && size < 16
         && !bp_find_load (f->search->pool->vectors, f->width,
                           8 * (unsigned)size))
    size *= 2;
  while (size < span && size < f->unit)
    size *= 2;
  while (size > size_of (window->sure))
    size /= 2;
  return size;
}

static bp_range
clamp (const bp_window *window, int first, int size)
{
  first = first + size > window->sure.end ? window->sure.end - size : first;
  first = first < window->sure.first ? window->sure.first : first;
  return (bp_range){ first, first + size };
}

/* Rounded down to a multiple of GRAIN from the start of its run of bytes.  */
static int
align (const bp_window *window, int position, int grain)
{
  int start = position;
  while (grain > 1 && bp_byte_at (window, start - 1))
    start--;
  return position - (position - start) % grain;
}

/* Cover the COUNT NEEDS, of one window, with LOADS that start at multiples of
   GRAIN, and return their number, or more than ROOM.  */
static unsigned
cover (const fetch *f, const need *needs, unsigned count, int grain,
       load *loads, unsigned room)
{
  const bp_window *window = &f->search->pool->effects->window[needs->window];
  unsigned n_loads = 0;
  for (unsigned n = 0; n < count;)
    {
      int first = align (window, needs[n].position, grain), span = 1;
      for (unsigned i = n; i < count && needs[i].position < first + f->unit;
           i++)
        span = needs[i].position - first + 1;
      if (n_loads == room)
        return room + 1;
      load *own = &loads[n_loads++];
      *own = (load){ needs->window,
                     clamp (window, first, size_for (f, window, span)),
                     f->unit };
      if (needs[n].position < own->range.first
          || needs[n].position >= own->range.end)
        return room + 1;
      for (; n < count && needs[n].position < own->range.end; n++)
        if (needs[n].at < own->first_use)
          own->first_use = needs[n].at;
    }
  return n_loads;
}

/* Whether one load can put all of the COUNT NEEDS where they are wanted.  */
static bool
cover_in_place (const fetch *f, const need *needs, unsigned count, load *only)
{
  const bp_window *window = &f->search->pool->effects->window[needs->window];
  int first = needs->position - needs->at;
  for (unsigned n = 0; n < count; n++)
    if (needs[n].position - needs[n].at != first)
      return false;
  int size = size_for (f, window, needs[count - 1].at + 1);
  *only = (load){ needs->window, clamp (window, first, size), needs->at };
  return only->range.first == first
         && needs[count - 1].position < only->range.end;
}

static bool
place_loads (const fetch *f, segment *own, const need *needs, unsigned count)
{
  load *loads = own->load + own->n_loads;
  unsigned room = MAX_LOADS - own->n_loads;
  if (room && cover_in_place (f, needs, count, loads))
    return ++own->n_loads;
  unsigned fewest = cover (f, needs, count, 1, loads, room);
  if (fewest > room)
    return false;
  /* Goals that read the same aligned bytes share their loads.  */
  f->search->could_share |= f->width > 64 && (fewest > 1 || f->width == 128);
  static const int grains[] = { 16, 8, 4, 2, 1 };
  const int *grain = grains + (f->search->shares ? 0 : f->width > 64 ? 2 : 4);
  while (*grain > 1
         && (*grain > f->unit
             || cover (f, needs, count, *grain, loads, room) > fewest))
    grain++;
  cover (f, needs, count, *grain, loads, room);
  own->n_loads += fewest;
  return true;
}

static bool
place_all_loads (fetch *f)
{
  for (segment *own = f->segment; own < f->segment + f->n_segments; own++)
    {
      for (unsigned first = 0, end = 0; first < own->n_needs; first = end)
        {
          while (end < own->n_needs
                 && own->need[end].window == own->need[first].window)
            end++;
          if (!place_loads (f, own, own->need + first, end - first))
            return false;
        }
      qsort (own->load, own->n_loads, sizeof (load), compare_loads);
    }
  return true;
}

static bp_node *
load_node (const fetch *f, unsigned width, unsigned window, bp_range range)
{
  bp_pool *pool = f->search->pool;
  unsigned size = 8 * (unsigned)size_of (range);
  return bp_add_node (pool,
                      &(bp_node){ BP_NODE_LOAD, width > 64 ? width : size,
                                  .number = window, .range = range });
}

/* Whether one load can serve both A and B, in every segment.  If so, it is
   both.  */
static bool
unite (const fetch *f, load *a, load *b)
{
  const bp_window *window = &f->search->pool->effects->window[a->window];
  bp_range both
      = { a->range.first < b->range.first ? a->range.first : b->range.first,
          a->range.end > b->range.end ? a->range.end : b->range.end };
  int size = size_for (f, window, size_of (both));
  if (a->window != b->window || size < size_of (both))
    return false;
  a->range = b->range = clamp (window, both.first, size);
  return true;
}

/* The register for LOW in the first segment and HIGH in the second.  */
static bp_node *
join (const fetch *f, load *low, load *high)
{
  if (unite (f, low, high))
    return load_node (f, f->width, low->window, low->range);
  const bp_window *window = &f->search->pool->effects->window[low->window];
  if (low->window == high->window && high->range.first == low->range.first + 16
      && low->range.first + 32 <= window->sure.end)
    {
      low->range.end = high->range.first;
      high->range.end = high->range.first + 16;
      return load_node (f, f->width, low->window,
                        (bp_range){ low->range.first, high->range.end });
    }
  bp_node *first = load_node (f, 128, low->window, low->range);
  return bp_add_node (
      f->search->pool,
      &(bp_node){
          BP_NODE_JOIN, f->width, .n_inputs = 2,
          .input = { first, load_node (f, 128, high->window, high->range) } });
}

/* How well A and B share a register: by one load, or at least by order.  */
static bool
pairs_with (const load *a, const load *b, unsigned round)
{
  int distance = b->range.first - a->range.first;
  return round == 2 || (a->window == b->window && distance == 16 * (int)round);
}

static void
make_nodes (fetch *f)
{
  segment *low = &f->segment[0], *high = &f->segment[f->n_segments - 1];
  /* With equal numbers, a load that is 16 bytes on may be the next of a
     row.  */
  for (unsigned round = 0; low != high && round < 3; round++)
    for (load *a = low->load; a < low->load + low->n_loads; a++)
      for (load *b = high->load; !a->node && b < high->load + high->n_loads;
           b++)
        if (!b->node && pairs_with (a, b, round)
            && (round == 2 || low->n_loads != high->n_loads
                || a - low->load == b - high->load))
          a->node = b->node = join (f, a, b);
  for (segment *own = low; own <= high; own++)
    for (load *each = own->load; each < own->load + own->n_loads; each++)
      if (!each->node)
        each->node = load_node (f, f->width, each->window, each->range);
}

/* The bit of a load that has BIT, for bit AT of the goal.  */
static bp_bit
loaded_bit (const fetch *f, bp_bit bit, unsigned at)
{
  const bp_term *byte = bp_term_of (f->search->terms, bit);
  unsigned unit = (unsigned)f->unit, number = at / 8 / unit;
  const segment *own = &f->segment[number];
  for (const load *each = own->load; each < own->load + own->n_loads; each++)
    if (each->node && each->window == byte->number
        && byte->position >= each->range.first
        && byte->position < each->range.end)
      {
        unsigned size = (unsigned)size_of (each->range),
                 index = number * unit
                         + (unsigned)(byte->position - each->range.first);
        /* Of several copies, the nearest.  */
        if (bp_repeats (each->node->kind == BP_NODE_JOIN
                            ? each->node->input[number]
                            : each->node))
          index += at / 8 % unit / size * size;
        return bp_atom (each->node->term, 8 * index + bp_atom_index (bit))
               | bp_is_inverted (bit);
      }
  return BP_OPAQUE;
}

static bp_bit
scalar_bit (const fetch *f, bp_bit bit, unsigned at)
{
  bp_pool *pool = f->search->pool;
  unsigned width = bp_term_of (f->search->terms, bit)->width;
  bp_node *node
      = bp_add_node (pool, &(bp_node){ BP_NODE_SCALAR, width,
                                       .number = bp_atom_source (bit) });
  if (f->width > 64)
    node = bp_add_node (
        pool, &(bp_node){ BP_NODE_SPLAT, f->width, width, 1, { node } });
  return node ? bp_atom (node->term, (f->width > 64 ? at - at % width : 0)
                                         + bp_atom_index (bit))
                    | bp_is_inverted (bit)
              : BP_OPAQUE;
}

bool
bp_fetch (bp_search *search, const bp_map *goal, bool is_linear,
          bp_map *fetched)
{
  fetch f;
  f.search = search;
  f.width = goal->width;
  f.unit = (int)(goal->width <= 64
                     ? bp_max (search->pool->words->word_bits, goal->width)
                 : is_linear || goal->width > 128 * MAX_SEGMENTS ? goal->width
                                                                 : 128)
           / 8;
  f.n_segments = bp_max (goal->width / 8 / (unsigned)f.unit, 1);
  for (unsigned n = 0; n < MAX_SEGMENTS; n++)
    f.segment[n].n_needs = f.segment[n].n_loads = 0;
  list_needs (&f, goal);
  if (!place_all_loads (&f))
    return false;
  make_nodes (&f);
  fetched->width = goal->width;
  for (unsigned i = 0; i < goal->width; i++)
    {
      bp_bit bit = goal->bit[i];
      if (bp_comes_from (search->terms, bit, BP_TERM_BYTE))
        bit = loaded_bit (&f, bit, i);
      else if (bp_comes_from (search->terms, bit, BP_TERM_SCALAR))
        bit = scalar_bit (&f, bit, i);
      if ((fetched->bit[i] = bit) == BP_OPAQUE)
        return false;
    }
  return true;
}

bp_node *
bp_by_loads (bp_search *search, const bp_map *goal)
{
  bp_map fetched;
  if (!bp_fetch (search, goal, false, &fetched))
    return NULL;
  if (goal->width <= 64)
    return bp_plan_node (search, BP_NODE_WORD_PLAN, &fetched);
  bp_node *best = search->meet (search, &fetched), *sources[3];
  if (goal->width == 256 && bp_crosses_freely (search->pool->vectors)
      && bp_fetch (search, goal, true, &fetched)
      && bp_list_nodes (search, &fetched, 0, goal->width, sources, 3) < 3)
    best = bp_cheaper_node (
        search, best, bp_plan_node (search, BP_NODE_VECTOR_PLAN, &fetched));
  return best;
}
