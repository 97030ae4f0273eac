/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Ranges A and B overlap if each starts before the other ends.  That is one
   comparison: B's end - A's start - 1 is below their lengths' sum - 1.  */

#include "effects/overlap.h"

#include "core/map/word.h"
#include "core/util/budget.h"

enum
{
  MAX_PAIRS = BP_MAX_WINDOWS * BP_MAX_WINDOWS / 2,
  /* Two matrices have a stride each.  */
  MAX_STRIDES = 2
};

typedef struct
{
  bp_guard guard;
  unsigned base[2];
  bool is_covered;
} pair;

/* Whether the code would do the same if INPUT and OUTPUT were one window.  */
static bool
are_twins (const bp_window *input, const bp_window *output)
{
  if (input->address.step != output->address.step
      || input->reach.first != output->reach.first
      || input->reach.end != output->reach.end)
    return false;
  for (int at = input->reach.first; at < input->reach.end; at++)
    {
      const bp_byte *read = bp_byte_at (input, at);
      if (read && bp_is_stored (output, at)
          && read->times.last_read
                 >= bp_byte_at (output, at)->times.first_write)
        return false;
    }
  return true;
}

/* The first byte that WINDOW reaches in any turn, and the length from
   there.  */
static void
measure (const bp_effects *effects, const bp_window *window, bp_affine *start,
         bp_affine *length)
{
  int64_t step = window->address.step;
  *start = window->address;
  bp_affine_add (start, &(bp_affine){ bp_offset_of (effects, window->reach) },
                 1);
  start->step = step < 0 ? step : 0;
  *length = (bp_affine){ window->reach.end - window->reach.first,
                         step < 0 ? -step : step };
}

static bool
make_guard (const bp_effects *effects, const bp_window *a, const bp_window *b,
            bp_guard *guard)
{
  bp_affine start, length;
  *guard = (bp_guard){ BP_AT_LEAST, .gap = b->address };
  measure (effects, b, &guard->x, &guard->y);
  measure (effects, a, &start, &length);
  guard->y.constant--;
  return bp_affine_add (&guard->x, &guard->y, 1)
         && bp_affine_add (&guard->x, &start, -1)
         && bp_affine_add (&guard->y, &length, 1)
         && bp_affine_add (&guard->gap, &a->address, -1);
}

/* Add GUARD, for addresses of BITS bits, unless it is there already.  */
static bool
add_guard (bp_guards *guards, bp_guard guard, unsigned bits)
{
  for (const bp_guard *old = guards->guard + guards->n_wide;
       old < guards->guard + guards->count; old++)
    if (old->kind == guard.kind && bp_affine_equal (&old->x, &guard.x)
        && bp_affine_equal (&old->y, &guard.y)
        && (guard.kind == BP_AT_LEAST
            || bp_affine_equal (&old->gap, &guard.gap)))
      return true;
  if (guards->count == guards->n_wide + BP_MAX_GUARDS)
    return false;
  guards->guard[guards->count++] = guard;
  /* The count may be one that the loop itself overwrites, and so any number.
     The two lengths together have to stay below half of the space.  */
  if (guard.kind != BP_SAME_SIGN && guard.y.step)
    {
      uint64_t last = (bp_ones (bits - 1) - (uint64_t)guard.y.constant)
                      / (uint64_t)guard.y.step;
      guards->last_turn = last < guards->last_turn ? last : guards->last_turn;
    }
  return true;
}

void
bp_guard_ranges (const bp_ranges *ranges, bp_guards *guards)
{
  guards->last_turn = ranges->turn_limit - 1;
  guards->count = 0;
  for (const bp_interval *range = ranges->range;
       range < ranges->range + ranges->count; range++)
    {
      bp_guard last
          = { BP_AT_LEAST, { range->high - range->low }, range->affine };
      last.y.constant = -range->low;
      bp_guard first = last;
      first.y.step = 0;
      guards->guard[guards->count++] = first;
      if (last.y.step)
        guards->guard[guards->count++] = last;
    }
  guards->n_wide = guards->count;
}

/* Guards that differ only in their factors of a few strides.  */
typedef struct
{
  unsigned size, n_strides, stride[MAX_STRIDES];
  /* Less the first guard's.  */
  int64_t least[MAX_STRIDES], most[MAX_STRIDES];
} family;

static bool
admit (family *rows, const pair *first, const pair *other)
{
  bp_affine difference = other->guard.x;
  if (other->is_covered || other->base[0] != first->base[0]
      || other->base[1] != first->base[1]
      || !bp_affine_equal (&other->guard.y, &first->guard.y)
      || !bp_affine_add (&difference, &first->guard.x, -1)
      || difference.constant || difference.step)
    return false;
  family larger = *rows;
  for (unsigned n = 0; n < difference.n_addends; n++)
    {
      unsigned k = 0, symbol = difference.addend[n].symbol;
      int64_t factor = difference.addend[n].factor,
              own = bp_affine_factor (&first->guard.x, symbol);
      while (k < larger.n_strides && larger.stride[k] != symbol)
        k++;
      /* Rows on both sides of another have it between them.  */
      if (k == MAX_STRIDES
          || (first->base[0] == first->base[1]
              && (own < 0)
                     != (bp_affine_factor (&other->guard.x, symbol) < 0)))
        return false;
      larger.n_strides = bp_max (larger.n_strides, k + 1);
      larger.stride[k] = symbol;
      larger.least[k] = factor < larger.least[k] ? factor : larger.least[k];
      larger.most[k] = factor > larger.most[k] ? factor : larger.most[k];
    }
  larger.size++;
  *rows = larger;
  return true;
}

/* The corner of ROWS at which OTHER lies, as a set of one, or else 0.  */
static unsigned
find_corner (const family *rows, const pair *first, const pair *other)
{
  unsigned corner = 0;
  for (unsigned k = 0; k < rows->n_strides; k++)
    {
      int64_t factor = (int64_t)((uint64_t)bp_affine_factor (&other->guard.x,
                                                             rows->stride[k])
                                 - (uint64_t)bp_affine_factor (
                                     &first->guard.x, rows->stride[k]));
      if (factor != rows->least[k] && factor != rows->most[k])
        return 0;
      corner |= (unsigned)(factor == rows->most[k]) << k;
    }
  return 1U << corner;
}

/* If the first and last rows lie on one side of a range, so do all between. */
static bool
add_corners (bp_guards *guards, const family *rows, const bp_guard *first,
             unsigned bits)
{
  bp_affine term = { 0 };
  for (unsigned corner = 0; corner < 1U << rows->n_strides; corner++)
    {
      bp_guard guard = { BP_AT_LEAST, first->x, first->y };
      for (unsigned k = 0; k < rows->n_strides; k++)
        {
          bp_affine stride = bp_affine_symbol (rows->stride[k]);
          if (!bp_affine_add (&guard.x, &stride,
                              corner >> k & 1 ? rows->most[k]
                                              : rows->least[k]))
            return false;
        }
      term = corner ? term : guard.x;
      if (!add_guard (guards, guard, bits)
          || (corner
              && !add_guard (guards, (bp_guard){ BP_SAME_SIGN, guard.x, term },
                             bits)))
        return false;
    }
  return true;
}

/* Unless SPACE is sparse, rows could span half of it, and so come round.  */
static bool
add_pairs (bp_guards *guards, pair *pairs, unsigned count,
           bp_address_space space)
{
  for (pair *first = pairs; first < pairs + count; first++)
    {
      family rows = { 0 };
      bool is_member[MAX_PAIRS] = { false };
      if (first->is_covered)
        continue;
      for (pair *other = first; space.is_sparse && other < pairs + count;
           other++)
        is_member[other - pairs] = admit (&rows, first, other);
      /* Only an address that the code uses is known to lie in the space.  */
      unsigned corners = 0;
      for (unsigned n = 0; n < count; n++)
        corners |= is_member[n] ? find_corner (&rows, first, pairs + n) : 0;
      bool has_corners = rows.n_strides && rows.size >= 2U << rows.n_strides
                         && corners == bp_ones (1U << rows.n_strides);
      if (has_corners ? !add_corners (guards, &rows, &first->guard, space.bits)
                      : !add_guard (guards, first->guard, space.bits))
        return false;
      for (unsigned n = 0; has_corners && n < count; n++)
        pairs[n].is_covered |= is_member[n];
    }
  return true;
}

/* The least that INPUT must be ahead of OUTPUT, going in the direction SIGN,
   so that no byte is written before it is read.  */
static int64_t
measure_lead (const bp_effects *effects, const bp_window *input,
              const bp_window *output, int64_t sign)
{
  int64_t lead = -BP_MAX_WINDOW_BYTES;
  /* A step of this takes a tenth of a visit.  */
  bp_spend (BP_WORK_VISIT,
            (uint64_t)(input->reach.end - input->reach.first)
                * (uint64_t)(output->reach.end - output->reach.first) / 10);
  for (int from = input->reach.first; from < input->reach.end; from++)
    for (int to = output->reach.first;
         bp_byte_at (input, from) && to < output->reach.end; to++)
      if (bp_is_stored (output, to)
          && bp_byte_at (input, from)->times.last_read
                 >= bp_byte_at (output, to)->times.first_write)
        {
          int64_t gap
              = sign * (effects->is_big_endian ? from - to : to - from) + 1;
          lead = gap > lead ? gap : lead;
        }
  return lead;
}

/* Elements that shrink or grow in place have ranges that always overlap.  Each
   turn can still read first, if the output trails the input.  The lead changes
   evenly, so it is tested in the first turn and the last.  Fails if the
   windows do not look like that.  */
static bool
guard_trailing (const bp_effects *effects, const bp_window *input,
                const bp_window *output, unsigned pointer_bits,
                bp_guards *guards)
{
  int64_t from = input->address.step, to = output->address.step,
          sign = from < 0 ? -1 : 1;
  bp_guard last;
  if (!input->buffer || input->buffer != output->buffer
      || input->times.first_write || !from || !to || from == to
      || (from < 0) != (to < 0) || !make_guard (effects, input, output, &last))
    return false;
  bp_affine lead = { -measure_lead (effects, input, output, sign) };

  if (!bp_affine_add (&lead, &input->address, sign)
      || !bp_affine_add (&lead, &output->address, -sign))
    return false;
  bp_affine_wrap (&lead, pointer_bits);
  bp_affine_wrap (&last.x, pointer_bits);
  last.kind = BP_AT_LEAST_UNLESS_AHEAD;
  last.gap = lead;
  bp_guard first = last;
  first.gap.step = 0;
  return (lead.n_addends || lead.constant >= 0)
         && add_guard (guards, first, pointer_bits)
         && (lead.step > 0 || add_guard (guards, last, pointer_bits));
}

/* The relation that needs no test of ranges, or one of twins, or else none. */
static bp_relation
relate (const bp_effects *effects, const bp_window *a, const bp_window *b,
        bool is_stream)
{
  const bp_window *input = bp_has_stores (a) ? b : a,
                  *output = bp_has_stores (a) ? a : b;
  if (input->times.first_write)
    return BP_APART;
  if (!is_stream && input->times.last_read < output->times.first_write)
    return BP_READ_FIRST;
  /* With more windows, two inputs would keep each other from being twins.  */
  return effects->n_windows <= 3 && are_twins (input, output) ? BP_TWINS
                                                              : BP_APART;
}

bool
bp_separate_windows (bp_effects *effects, bool is_stream,
                     bp_address_space space, bp_guards *guards)
{
  static pair pairs[MAX_PAIRS];
  unsigned count = 0;
  for (unsigned i = 0; i < effects->n_windows; i++)
    for (unsigned j = 0; j < i; j++)
      {
        const bp_window *a = &effects->window[j], *b = &effects->window[i];
        bp_relation *relation = &effects->relation[i][j];
        if (*relation || (!bp_has_stores (a) && !bp_has_stores (b)))
          continue;
        if (!bp_has_budget ())
          return false;
        bool trails = is_stream
                      && guard_trailing (effects, bp_has_stores (a) ? b : a,
                                         bp_has_stores (a) ? a : b, space.bits,
                                         guards);
        effects->relation[j][i] = *relation
            = trails ? BP_READ_FIRST : relate (effects, a, b, is_stream);
        if (*relation == BP_READ_FIRST)
          continue;
        pairs[count] = (pair){ .base = { a->base, b->base } };
        bp_guard *guard = &pairs[count].guard;
        if (!make_guard (effects, a, b, guard))
          return false;
        bp_affine_wrap (&guard->x, space.bits);
        if (*relation == BP_TWINS)
          guard->kind = BP_AT_LEAST_UNLESS_TWINS;
        if (guard->x.n_addends)
          count++;
        else if ((uint64_t)guard->x.constant < (uint64_t)guard->y.constant)
          return false;
        else
          count += guard->y.step != 0;
      }
  return add_pairs (guards, pairs, count, space);
}

bool
bp_feeds_itself (const bp_effects *effects, unsigned periods)
{
  for (const bp_window *window = effects->window;
       window < effects->window + effects->n_windows; window++)
    {
      int64_t step = window->address.step * (int64_t)periods;
      if (!bp_has_stores (window))
        continue;
      if (!step)
        return true;
      step = effects->is_big_endian ? -step : step;
      for (int at = window->reach.first; at < window->reach.end; at++)
        for (int64_t later = at + step;
             later >= window->reach.first && later < window->reach.end;
             later += step)
          if (bp_byte_at (window, at) && bp_byte_at (window, at)->is_input
              && bp_is_stored (window, (int)later))
            return true;
    }
  return false;
}
