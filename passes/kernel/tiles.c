/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cutting the stored bytes into tiles, each the goal for one register,
   and putting the operations of a kernel in order.  Several ways are tried. */

#include "core/util/assume.h"
#include "kernel/search.h"

#include <stdlib.h>
#include <string.h>

enum
{
  /* Enough to take one vector down to words.  */
  MAX_SPLITS = 3,
  /* From this many, they tend to be a transpose.  */
  MANY_TILES = 6,
  /* A kernel for this much old code hides its loop's branch.  */
  BUSY_OPS = 96
};

typedef struct
{
  /* The bytes of a tile.  */
  int size;
  /* If not 0, each 16 bytes of a vector hold only this many, and are stored
     apart, each spilling over the start of the next.  */
  int piece;
  bool shares;
  /* A tile spans the gaps between runs, and its store leaves them out.  */
  bool masks;
} tiling;

typedef struct
{
  bp_search search;
  tiling way;
  unsigned n_stores, n_splits;
  /* The instructions that are chosen, and the most that would be of use.  */
  unsigned ops, most_ops;
  int bytes_left;
  bool is_hopeless;
  bp_operation store[BP_MAX_KERNEL_OPS];
} attempt;

static void
choose (attempt *a, bp_node *node)
{
  if (node->chosen == a->search.attempt)
    return;
  node->chosen = a->search.attempt;
  a->is_hopeless |= !bp_settle_estimate (a->search.pool, node);
  a->ops += node->varies ? node->cost.ops : 0;
  for (unsigned n = 0; n < node->n_inputs; n++)
    choose (a, node->input[n]);
}

/* Limit the next tile, of SIZE bytes, so that the kernel is not too long, and
   would not be by far if the other tiles were like it.  The first tiles pay
   for what later ones share, so they foretell less.  */
static void
begin_tile (attempt *a, int size)
{
  unsigned others = !a->way.shares && a->bytes_left > size && size
                        ? (unsigned)(a->bytes_left / size - 1)
                        : 0,
           quarters = bp_min (a->n_stores + 1, 3);
  a->search.most_ops = (4 * (a->most_ops - bp_min (a->ops, a->most_ops)) + 3)
                       / (4 + others * quarters);
  a->search.was_too_long = false;
}

/* Choose NODE, which may be null, for SIZE bytes.  Returns null if it passes
   the tile's limit.  */
static bp_node *
adopt (attempt *a, bp_node *node, int size)
{
  unsigned before = a->ops;
  if (node)
    choose (a, node);
  a->bytes_left -= node ? size : 0;
  a->is_hopeless
      |= node ? a->ops - before > a->search.most_ops : a->search.was_too_long;
  return a->is_hopeless ? NULL : node;
}

static bp_node *
meet_tile (attempt *a, const bp_map *goal, int size)
{
  begin_tile (a, size);
  return adopt (a, bp_meet (&a->search, goal), size);
}

/* Have GOAL, from byte AT, hold what WINDOW ends with in RANGE.  Returns the
   set of the bytes there that are not stored.  */
static uint64_t
take_range (bp_map *goal, int at, const bp_window *window, bp_range range)
{
  uint64_t gaps = 0;
  for (int position = range.first; position < range.end; position++, at++)
    if (bp_is_stored (window, position))
      memcpy (goal->bit + 8 * (size_t)at, bp_byte_at (window, position)->bit,
              8 * sizeof (bp_bit));
    else
      gaps |= UINT64_C (1) << (position - range.first);
  return gaps;
}

static bool
add_store (attempt *a, bp_operation store)
{
  if (!store.node
      || (store.node->width > 64
          && !bp_find_store (
              a->search.pool->vectors, store.node->width,
              8 * (unsigned)(store.range.end - store.range.first), 0))
      || a->n_stores == BP_COUNT (a->store)
      || !bp_can_access (a->search.pool, store.window, store.range))
    return false;
  a->store[a->n_stores++] = store;
  return true;
}

static bool
store_tile (attempt *a, unsigned number, bp_range range)
{
  bp_search *search = &a->search;
  bp_map goal;
  unsigned width = 8 * (unsigned)(range.end - range.first);
  bp_map_fill (&goal, 128, BP_ANY);
  take_range (&goal, 0, &search->pool->effects->window[number], range);
  begin_tile (a, range.end - range.first);
  /* Among vectors, a short tile may be the low end of one.  */
  bp_node *node = a->way.size >= 16 && width >= 32 && width < 128
                      ? bp_meet (search, &goal)
                      : NULL;
  goal.width = width;
  if (width > 64 || width <= search->pool->words->word_bits)
    node = bp_cheaper_node (search, bp_meet (search, &goal), node);
  node = adopt (a, node, range.end - range.first);
  /* One awkward tile of a block need not spoil the rest.  */
  int middle = range.first + (int)width / 16;
  if (!node && !a->is_hopeless && width > search->pool->words->word_bits
      && !search->pool->is_stream && a->n_splits++ < MAX_SPLITS)
    return store_tile (a, number, (bp_range){ range.first, middle })
           && store_tile (a, number, (bp_range){ middle, range.end });
  return add_store (a, (bp_operation){ node, number, range });
}

/* The last tile of a run overlaps the one before, if that saves a store.  */
static bool
store_whole (attempt *a, unsigned number, bp_range run)
{
  for (int at = run.first; at < run.end;)
    {
      int size = a->way.size;
      while (size > run.end - run.first || size >= 2 * (run.end - at))
        size /= 2;
      at = at + size > run.end ? run.end : at + size;
      if (!store_tile (a, number, (bp_range){ at - size, at }))
        return false;
    }
  return true;
}

/* Store the bytes of NODE from OFFSET up to RANGE, and no further than END. */
static bool
store_piece (attempt *a, bp_operation piece, int end)
{
  int length = piece.range.end - piece.range.first;
  length = piece.range.first + 16 <= end ? 16 : length;
  for (int size = 16; size; size /= 2)
    if (length & size)
      {
        piece.range.end = piece.range.first + size;
        if (!add_store (a, piece))
          return false;
        piece.range.first += size;
        piece.offset += (unsigned)size;
      }
  return true;
}

static bool
store_in_pieces (attempt *a, unsigned number, bp_range run)
{
  const bp_window *window = &a->search.pool->effects->window[number];
  int piece = a->way.piece;
  while (run.first + piece <= run.end)
    {
      int segments = run.first + a->way.size / 16 * piece <= run.end
                         ? a->way.size / 16
                         : 1;
      bp_map goal;
      bp_map_fill (&goal, 128 * (unsigned)segments, BP_ANY);
      for (int n = 0, at = run.first; n < segments; n++, at += piece)
        take_range (&goal, 16 * n, window, (bp_range){ at, at + piece });
      bp_node *node = meet_tile (a, &goal, segments * piece);
      for (int n = 0; n < segments; n++, run.first += piece)
        if (!store_piece (a,
                          (bp_operation){ node,
                                          number,
                                          { run.first, run.first + piece },
                                          16 * (unsigned)n },
                          run.end))
          return false;
    }
  return store_whole (a, number, run);
}

static bool
store_masked (attempt *a, unsigned number)
{
  const bp_window *window = &a->search.pool->effects->window[number];
  bp_range all = window->reach;
  while (all.first < all.end && !bp_is_stored (window, all.end - 1))
    all.end--;
  while (all.first < all.end && !bp_is_stored (window, all.first))
    all.first++;
  for (int at = all.first; at < all.end; at++)
    if (bp_is_stored (window, at))
      {
        /* GCC takes it that no access is larger than its object, even if it is
           masked.  */
        int size = all.end - at > 16 && all.end - all.first >= a->way.size
                       ? a->way.size
                       : 16;
        at = at + size > all.end ? all.end - size : at;
        if (at < all.first)
          return false;
        bp_operation store = { NULL, number, { at, at + size } };
        bp_map goal;
        bp_map_fill (&goal, 8 * (unsigned)size, BP_ANY);
        store.gaps = take_range (&goal, 0, window, store.range);
        store.node
            = meet_tile (a, &goal, size - (int)bp_popcount (store.gaps));
        if (!add_store (a, store))
          return false;
        at += size - 1;
      }
  return true;
}

static bool
store_window (attempt *a, unsigned number)
{
  const bp_window *window = &a->search.pool->effects->window[number];
  for (int first = window->reach.first; first < window->reach.end; first++)
    {
      bp_range run = { first, first };
      while (bp_is_stored (window, run.end))
        run.end++;
      if (!(a->way.piece ? store_in_pieces : store_whole) (a, number, run))
        return false;
      first = run.end;
    }
  return true;
}

static bool
add_operation (bp_kernel *kernel, bp_operation operation)
{
  if (kernel->n_operations == BP_COUNT (kernel->operation))
    return false;
  kernel->operation[kernel->n_operations++] = operation;
  return true;
}

static bool
compute (bp_pool *pool, bp_kernel *kernel, bp_node *node)
{
  if (node->visited == pool->walks)
    return true;
  node->visited = pool->walks;
  for (unsigned n = 0; n < node->n_inputs; n++)
    if (!compute (pool, kernel, node->input[n]))
      return false;
  return add_operation (kernel, (bp_operation){ node });
}

/* Each node comes as late as it can, so that few are held at once.  */
static bool
put_in_order (attempt *a, bp_kernel *kernel)
{
  bp_pool *pool = a->search.pool;
  kernel->n_operations = 0;
  pool->walks++;
  for (const bp_operation *store = a->store; store < a->store + a->n_stores;
       store++)
    {
      if (!compute (pool, kernel, store->node))
        return false;
      for (unsigned n = 0; n < pool->n_nodes; n++)
        {
          bp_node *load = pool->node[n];
          if (load->kind == BP_NODE_LOAD && load->chosen == a->search.attempt
              && bp_may_disturb (pool->effects, store, load)
              && !compute (pool, kernel, load))
            return false;
        }
      if (!add_operation (kernel, *store))
        return false;
    }
  for (unsigned n = 0; n < pool->effects->n_results; n++)
    if (!compute (pool, kernel, kernel->result[n]))
      return false;
  return true;
}

static bool
plan_tiling (attempt *a, bp_kernel *kernel)
{
  bp_pool *pool = a->search.pool;
  const bp_effects *effects = pool->effects;
  for (unsigned n = 0; n < effects->n_windows; n++)
    if (!(a->way.masks ? store_masked : store_window) (a, n))
      return false;
  for (unsigned n = 0; n < effects->n_results; n++)
    {
      const bp_result *result = &effects->result[n];
      bp_map goal = { result->width };
      memcpy (goal.bit, result->bit, sizeof result->bit);
      bp_map_slice (&goal, 0, bp_max (1U << bp_length (result->width - 1), 8),
                    BP_ANY);
      if (!(kernel->result[n] = meet_tile (a, &goal, 0)))
        return false;
    }
  if (!put_in_order (a, kernel))
    return false;
  bp_price_kernel (pool, kernel);
  return kernel->cost.ops <= pool->most_ops;
}

/* What is known of all the attempts so far.  */
typedef struct
{
  bp_pool *pool;
  unsigned width;
  int stored;
  bp_kernel *best;
  bool is_solved, could_share, has_gathered, has_fields;
} tilings;

/* A block's loads may follow stores that cannot be seen, on which vectors
   would stall.  So there they have to be fewer instructions too.  */
static bool
is_better (const bp_pool *pool, const bp_kernel *kernel, const bp_kernel *best)
{
  return kernel->weight < best->weight
         || (!pool->is_stream && !kernel->vector_bits && best->vector_bits
             && kernel->cost.ops < best->cost.ops);
}

static void
try_tiling (tilings *c, tiling way)
{
  static attempt a;
  static bp_kernel kernel;
  memset (&a.search, 0, sizeof a.search);
  a.search.pool = c->pool;
  a.search.terms = &c->pool->effects->terms;
  a.search.meet = bp_meet;
  a.search.vector_bits = c->width;
  a.search.shares = way.shares;
  a.search.attempt = ++c->pool->walks;
  a.way = way;
  a.n_stores = a.n_splits = a.ops = 0;
  a.most_ops = c->pool->most_ops;
  /* A longer kernel may still win, by leaving the busiest unit alone.  */
  if (c->is_solved)
    a.most_ops
        = bp_min (a.most_ops, c->best->cost.ops + c->best->cost.ops / 4);
  a.bytes_left = c->stored;
  a.is_hopeless = false;
  bool is_solved = plan_tiling (&a, &kernel);
  c->could_share = a.search.could_share && a.n_stores + a.is_hopeless > 1;
  c->has_gathered = a.search.has_gathered;
  c->has_fields |= is_solved && a.search.has_unpacked;
  if (c->pool->dump)
    {
      fprintf (c->pool->dump,
               "tiles of %d bytes%s: ", way.piece ? way.piece : way.size,
               way.shares  ? ", sharing"
               : way.masks ? ", masked"
                           : "");
      if (is_solved)
        bp_dump_kernel (c->pool->dump, c->pool, &kernel);
      else
        fprintf (c->pool->dump, "no kernel after %u goals\n", a.search.work);
    }
  if (is_solved && (!c->is_solved || is_better (c->pool, &kernel, c->best)))
    {
      *c->best = kernel;
      c->is_solved = true;
    }
}

/* The bytes that are stored, and the span that is read.  */
typedef struct
{
  int stored, runs, longest_run, read;
  /* The union of the bits of the runs' lengths.  */
  unsigned lengths;
} volume;

static volume
measure (const bp_effects *effects)
{
  volume v = { 0 };
  for (const bp_window *window = effects->window;
       window < effects->window + effects->n_windows; window++)
    {
      int run = 0, span = window->reach.end - window->reach.first;
      for (int at = window->reach.first; at < window->reach.end; at++)
        {
          run = bp_is_stored (window, at) ? run + 1 : 0;
          v.stored += run > 0;
          v.runs += run == 1;
          v.lengths |= bp_is_stored (window, at + 1) ? 0 : (unsigned)run;
          v.longest_run = run > v.longest_run ? run : v.longest_run;
        }
      /* In a stream, the last element's unread bytes count too.  */
      int step = abs ((int)window->address.step);
      if (window->has_inputs
          && (!bp_has_stores (window) || effects->n_windows == 1))
        v.read += step ? (span + step - 1) / step * step : span;
    }
  return v;
}

static void
try_vectors (tilings *c, volume v)
{
  int size = (int)c->width / 8;
  /* What one or two segments of input shrink to.  */
  for (int segments = 1; segments <= 2 && v.read > v.stored; segments++)
    {
      int piece = 16 * segments * v.stored / v.read;
      if (piece * v.read == 16 * segments * v.stored && piece > 4 && piece < 16
          && piece != 8 && v.longest_run >= 2 * piece)
        try_tiling (c, (tiling){ size, piece });
    }
  /* Whole registers would cut fields in two.  */
  if (c->is_solved && c->has_fields)
    return;
  /* The likelier winner goes first, and bounds the other.  */
  bool shares = v.stored >= MANY_TILES * size;
  try_tiling (c, (tiling){ size, .shares = shares });
  if (c->could_share)
    try_tiling (c, (tiling){ size, .shares = !shares });
  /* A square that is one segment wide needs no load to be split.  */
  if (size > 16 && !c->pool->is_stream && v.stored >= 64)
    try_tiling (c, (tiling){ 16, .shares = true });
}

bool
bp_plan_kernel (bp_pool *pool, unsigned width, bp_kernel *kernel)
{
  volume v = measure (pool->effects);
  tilings c = { pool, bp_min (width, BP_TURN_BITS), v.stored, .best = kernel };
  int word = (int)pool->words->word_bits / 8;
  if (width > c.width && v.stored && v.lengths % (width / 8) == 0
      && v.stored * 7 >= v.read)
    try_tiling (&c, (tiling){ (int)width / 8 });
  if (pool->vectors && v.longest_run >= 4 && v.stored * 7 >= v.read)
    try_vectors (&c, v);
  /* With fewer runs, plain stores do, and a later load need not wait for
     them.  */
  if (pool->vectors && bp_has_formula (pool->vectors, BP_MASKED_STORE)
      && v.runs >= 4 * (int)pool->effects->n_windows && v.stored < 8 * v.runs)
    try_tiling (&c, (tiling){ (int)c.width / 8, .masks = true });
  /* A word takes a load, a store and something between.  It cannot compute in
     lanes.  */
  bool computes = pool->effects->terms.greatest_depth && v.stored * 4 > v.read;
  if (!c.is_solved
      || (!computes && !pool->fills_vector
          && (int)kernel->cost.ops
                 > 3 * (v.stored > v.read ? v.stored : v.read) / word))
    {
      try_tiling (&c, (tiling){ word });
      for (int size = word / 2;
           size >= 2 && c.has_gathered && v.longest_run > size; size /= 2)
        try_tiling (&c, (tiling){ size });
    }
  if (!c.is_solved
      || !BP_ASSUME (bp_check_kernel (pool->effects, kernel) == BP_NO_BREACH))
    return false;
  bp_detach_kernel (pool, kernel);
  return true;
}

unsigned
bp_periods_per_turn (const bp_effects *effects, unsigned old_ops,
                     unsigned width)
{
  uint64_t size = width / 8, widest = 0, stored = 0, read = 0, steps = 0;
  for (const bp_window *window = effects->window;
       window < effects->window + effects->n_windows; window++)
    {
      uint64_t step = window->address.step < 0
                          ? -(uint64_t)window->address.step
                          : (uint64_t)window->address.step;
      widest = step > widest ? step : widest;
      stored += bp_has_stores (window) ? step : 0;
      read += bp_has_stores (window) ? 0 : step;
      steps |= bp_has_stores (window) ? step : 0;
    }
  if (!stored || widest > BP_MAX_WINDOW_BYTES)
    return 0;
  /* Until the stores fill registers, or words if there is little to store, and
     a turn has enough to do to hide its branch.  */
  uint64_t unit = widest > UINT64_C (4) * bp_count_stored (effects) && size > 8
                      ? 8
                      : size;
  /* Where elements grow, a tile takes little work, which it may share with the
     next.  */
  bool grows = size > 8 && read && stored >= 2 * read;
  unsigned periods = 1;
  while (2 * widest * periods <= BP_MAX_WINDOW_BYTES
         && (widest * periods
                 < (grows || old_ops * periods < BUSY_OPS ? 2 : 1) * size
             || (steps * periods % unit && stored * periods < 6 * size)))
    periods *= 2;
  return periods;
}
