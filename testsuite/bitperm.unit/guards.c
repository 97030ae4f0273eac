/* Guards, on a machine whose addresses and counts have 8 bits.  Each is tried
   for every address and count, against the bytes that the code touches.  */

#include "unit.h"

#include "effects/overlap.h"

#include <string.h>

enum
{
  SPACE = 256
};

/* Symbols.  */
enum
{
  IN,
  OUT,
  STRIDE
};

static bp_effects effects;
static bp_guards guards;
/* How often guards of each kind have passed for bytes that do meet, and for
   those that do not.  */
static unsigned long n_harmless[BP_SAME_SIGN + 1], n_apart[BP_SAME_SIGN + 1];

static int64_t
value_of (const bp_affine *x, const int64_t *symbols, int64_t turn)
{
  uint64_t sum = (uint64_t)x->constant + (uint64_t)x->step * (uint64_t)turn;
  for (unsigned n = 0; n < x->n_addends; n++)
    sum += (uint64_t)x->addend[n].factor
           * (uint64_t)symbols[x->addend[n].symbol];
  return (int64_t)sum;
}

static bool
guards_pass (const int64_t *symbols, int64_t last)
{
  bool passes = (uint64_t)last <= guards.last_turn;
  for (unsigned n = 0; passes && n < guards.count; n++)
    {
      const bp_guard *guard = &guards.guard[n];
      uint64_t mask = n < guards.n_wide ? UINT64_MAX : SPACE - 1,
               x = (uint64_t)value_of (&guard->x, symbols, last) & mask,
               y = (uint64_t)value_of (&guard->y, symbols, last) & mask,
               gap = (uint64_t)value_of (&guard->gap, symbols, last) & mask;
      passes = guard->kind == BP_SAME_SIGN
                   ? (x ^ y) < SPACE / 2
                   : x >= y
                         || (guard->kind == BP_AT_LEAST_UNLESS_TWINS && !gap)
                         || (guard->kind == BP_AT_LEAST_UNLESS_AHEAD
                             && gap < SPACE / 2);
    }
  return passes;
}

static int64_t
random_between (int low, int high)
{
  return low + (int64_t)random_below ((unsigned)(high - low + 1));
}

/* Two ranges of one expression pass exactly where both hold in every turn.  */
static bool
tests_ranges_exactly (void)
{
  static const int64_t ends[][2]
      = { { 0, 255 }, { -128, 127 }, { 0, 30 }, { 0, 0 }, { 0, -1 } };
  bp_affine affine = { 0,
                       random_below (8) ? random_between (-5, 5) : -128,
                       !!random_below (4),
                       { { IN, random_between (1, 3) } } };
  bp_ranges ranges = { 0 };
  int64_t low = INT64_MIN, high = INT64_MAX;
  for (int n = 0; n < 2; n++)
    {
      const int64_t *end = ends[random_below (BP_COUNT (ends))];
      bp_interval range;
      affine.constant = random_between (-20, 120);
      if (!bp_make_interval (affine, end[0], end[1], &range)
          || !bp_require_range (&ranges, &range))
        continue;
      low = end[0] - affine.constant > low ? end[0] - affine.constant : low;
      high = end[1] - affine.constant < high ? end[1] - affine.constant : high;
    }
  affine.constant = 0;
  bp_guard_ranges (&ranges, &guards);
  for (int64_t symbol = -SPACE / 2; symbol < SPACE; symbol++)
    for (int64_t last = 0, holds = true; last < SPACE; last++)
      {
        int64_t value = value_of (&affine, &symbol, last);
        holds &= value >= low && value <= high;
        if (guards_pass (&symbol, last) != holds)
          return false;
      }
  return true;
}

static void
begin (void)
{
  bp_release_terms (&effects.terms);
  memset (&effects, 0, sizeof effects);
  effects.is_big_endian = random_below (2);
  bp_guard_ranges (&(bp_ranges){ 0 }, &guards);
}

/* One byte that the code reads, or writes if its base is OUT.  */
typedef struct
{
  unsigned base;
  bp_affine address;
} access;

static access
touch_byte (unsigned base, int64_t step, int64_t row, int64_t offset)
{
  access own = { base, bp_affine_symbol (base) };
  bp_affine stride = bp_affine_symbol (STRIDE);
  bp_affine_add (&own.address, &stride, row);
  own.address.step = step;
  own.address.constant = offset;
  bp_access where;
  bp_bit bits[8] = { 0 };
  bp_locate (&effects, &own.address, base, 0, 8, &where);
  if (base == OUT)
    bp_write (&effects, where, bits);
  else
    bp_read (&effects, where, true, bits);
  return own;
}

/* Whether the guards let through only what RELATION allows, for each count of
   turns of CODE up to TURNS.  */
static bool
keeps_relation (const access *code, unsigned length, const int64_t *symbols,
                int64_t turns, bp_relation relation)
{
  bool is_read[SPACE] = { 0 }, meet = false, reads_late = false;
  /* 1 more than the last turn in which it was.  */
  int64_t written[SPACE] = { 0 };
  for (int64_t last = 0; last < turns; last++)
    {
      for (const access *each = code; each < code + length; each++)
        {
          uint8_t at = (uint8_t)value_of (&each->address, symbols, last);
          if (each->base == OUT)
            written[at] = last + 1;
          else
            is_read[at] = true;
          meet |= is_read[at] && written[at];
          reads_late |= each->base == IN && written[at] == last + 1;
        }
      if (!guards_pass (symbols, last))
        continue;
      bool are_twins
          = (uint8_t)value_of (&effects.window[0].address, symbols, 0)
            == (uint8_t)value_of (&effects.window[1].address, symbols, 0);
      if (meet
          && (reads_late || relation == BP_APART
              || (relation == BP_TWINS && !are_twins)))
        return false;
      for (unsigned n = 0; n < guards.count; n++)
        (meet ? n_harmless : n_apart)[guards.guard[n].kind]++;
    }
  return true;
}

/* A few bytes of two buffers, in any order and at any pace.  */
static bool
separates_streams (void)
{
  begin ();
  access code[8];
  int64_t step[] = { random_between (-4, 4), random_between (-4, 4) };
  unsigned length = 2 + random_below (7), style = random_below (3);
  /* One style can be done in place, and another may shrink or grow there.  */
  step[OUT] = style == 0 ? step[IN] : step[OUT];
  for (unsigned n = 0; n < length; n++)
    {
      unsigned base = style == 0 || n < 2 ? n % 2 : random_below (2);
      code[n] = touch_byte (base, step[base], 0,
                            style == 0 ? n / 2 : random_between (-1, 3));
    }
  effects.window[IN].buffer = 1;
  effects.window[OUT].buffer = style == 1 ? 1 : 2;
  bool is_right = bp_separate_windows (
      &effects, true, (bp_address_space){ 8, false }, &guards);
  int64_t symbols[] = { random_below (SPACE), 0, 0 };
  for (; is_right && symbols[OUT] < SPACE; symbols[OUT]++)
    is_right = keeps_relation (code, length, symbols, SPACE,
                               effects.relation[IN][OUT]);
  return is_right;
}

/* Rows of the input, at any stride.  In a sparse space, all that the code
   touches lies within a quarter of it.  */
static bool
separates_rows (void)
{
  begin ();
  access code[16];
  bp_address_space space = { 8, random_below (2) };
  unsigned rows = 4 + random_below (3), length = 0;
  for (unsigned row = 0; row < rows; row++)
    {
      code[length++] = touch_byte (IN, 0, row, 0);
      code[length++] = touch_byte (IN, 0, row, 1);
      if (!row)
        code[length++] = touch_byte (OUT, 0, 0, random_between (0, 2));
    }
  code[length++] = touch_byte (OUT, 0, 0, 3);
  bool is_right = bp_separate_windows (&effects, true, space, &guards);
  int64_t symbols[] = { random_below (SPACE), 0, 0 };
  for (symbols[STRIDE] = -SPACE / 2; symbols[STRIDE] < SPACE / 2;
       symbols[STRIDE]++)
    for (int64_t gap = -SPACE / 2; gap < SPACE / 2; gap++)
      if (!space.is_sparse
          || (bp_magnitude (symbols[STRIDE]) * (rows - 1) < SPACE / 4
              && bp_magnitude (gap) < SPACE / 4))
        {
          symbols[OUT] = symbols[IN] + gap;
          is_right &= keeps_relation (code, length, symbols, 1, BP_APART);
        }
  return is_right;
}

void
test_guards (unsigned count)
{
  test_often (tests_ranges_exactly, count,
              "ranges pass exactly where they hold in every turn");
  test_often (separates_streams, count,
              "no buffers pass that the kernel could confuse");
  test_often (separates_rows, count / 10, "no rows pass that meet the output");
  report (n_apart[BP_AT_LEAST] && n_apart[BP_SAME_SIGN]
              && n_harmless[BP_AT_LEAST_UNLESS_TWINS]
              && n_harmless[BP_AT_LEAST_UNLESS_AHEAD],
          "each kind of guard lets through what it is for");
  bp_release_terms (&effects.terms);
}
