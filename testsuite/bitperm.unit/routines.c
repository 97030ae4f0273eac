/* Transfers through memory: the checker refuses each kind of breach, and the
   planners' routines pass it.  */

#include "unit.h"

#include "memory/overlap.h"
#include "memory/tape.h"
#include "routine/routine.h"

#include <string.h>

/* The symbols for the windows' addresses.  */
enum
{
  IN,
  OUT
};

static bp_transfer transfer;
static bp_pool pool;
static bp_routine routine;
static bp_machine words, vectors;

static void
begin (bool is_big_endian)
{
  bp_release (&transfer.origins.arena);
  memset (&transfer, 0, sizeof transfer);
  memset (&pool, 0, sizeof pool);
  transfer.is_big_endian = is_big_endian;
  words = full_machine (64);
  vectors = vector_machine (random_vector_features ());
  vectors.place.is_hurried = true;
  pool.transfer = &transfer;
  pool.words = &words;
  pool.most_ops = BP_MAX_ROUTINE_OPS;
  pool.vectors = &vectors;
  routine.n_acts = 0;
}

static bp_access
bits_at (unsigned symbol, int64_t step, unsigned offset, unsigned size)
{
  bp_affine address = bp_affine_symbol (symbol);
  address.step = step;
  bp_access access = { 0 };
  bp_locate (&transfer, &address, symbol, offset, size, &access);
  return access;
}

static void
move_bits (unsigned to, unsigned offset, unsigned from, unsigned source,
           unsigned size)
{
  bp_bit bits[64];
  bp_read (&transfer, bits_at (from, 0, source, size), true, bits);
  bp_write (&transfer, bits_at (to, 0, offset, size), bits);
}

static bp_node *
load (unsigned window, int first, int end)
{
  bp_node *node = bp_add_node (
      &pool, &(bp_node){ BP_NODE_LOAD, 8 * (unsigned)(end - first),
                         .number = window, .range = { first, end } });
  routine.act[routine.n_acts++] = (bp_act){ node };
  return node;
}

static void
store (unsigned window, int first, int end, bp_node *node)
{
  routine.act[routine.n_acts++] = (bp_act){ node, window, { first, end } };
}

/* Bytes 0, 1 and 3 are copied from one window to another.  */
static void
begin_copy (bp_relation relation)
{
  begin (false);
  move_bits (OUT, 0, IN, 0, 16);
  move_bits (OUT, 24, IN, 24, 8);
  transfer.relation[IN][OUT] = transfer.relation[OUT][IN] = relation;
}

static void
expect (bp_breach breach, const char *name)
{
  report (bp_check_routine (&transfer, &routine) == breach, name);
}

static void
copy_plainly (bp_relation relation)
{
  begin_copy (relation);
  store (OUT, 0, 2, load (IN, 0, 4));
  store (OUT, 3, 4, load (IN, 3, 4));
}

static void
test_breaches (void)
{
  copy_plainly (BP_APART);
  expect (BP_NO_BREACH, "a load may cover a byte between two that are read");
  routine.n_acts--;
  expect (BP_WRONG_VALUE, "a missing store is refused");
  store (OUT, 3, 4, load (IN, 2, 3));
  expect (BP_WRONG_VALUE, "a wrong byte is refused");
  store (OUT, 3, 4, load (IN, 3, 4));
  expect (BP_NO_BREACH, "a later store may mend a spill");
  load (IN, 3, 5);
  expect (BP_STRAY_LOAD, "a load past the last byte is refused");

  copy_plainly (BP_APART);
  load (IN, -1, 1);
  expect (BP_STRAY_LOAD, "a load before the first byte is refused");

  copy_plainly (BP_APART);
  store (OUT, 2, 3, load (OUT, 2, 3));
  expect (BP_STRAY_STORE, "a byte between is not stored back unchanged");
  routine.act[routine.n_acts - 1].gaps = 1;
  expect (BP_NO_BREACH, "a masked store may span it");
  copy_plainly (BP_APART);
  routine.act[routine.n_acts - 1].gaps = 1;
  expect (BP_WRONG_VALUE, "a masked store may not leave out what is stored");

  copy_plainly (BP_MAY_OVERLAP);
  expect (BP_WRONG_ORDER, "windows that may overlap are refused");
  copy_plainly (BP_READ_FIRST);
  expect (BP_WRONG_ORDER, "a load may not pass a store that could reach it");
  copy_plainly (BP_TWINS);
  expect (BP_NO_BREACH, "in place, a load may pass a store to other bytes");
  load (IN, 0, 1);
  expect (BP_WRONG_ORDER, "in place, it may not pass a store to its own");

  begin_copy (BP_APART);
  bp_bit bits[8];
  bp_read (&transfer, bits_at (IN, 0, 56, 8), false, bits);
  load (IN, 4, 8);
  expect (BP_STRAY_LOAD, "a byte that only some paths read is not loaded");
}

static int64_t
value_of (const bp_affine *x, const int64_t *symbols, int64_t turn)
{
  int64_t sum = x->constant + x->step * turn;
  for (unsigned n = 0; n < x->n_terms; n++)
    sum += x->term[n].factor * symbols[x->term[n].symbol];
  return sum;
}

/* A stream's guard fails exactly where the ranges of its turns meet.  */
static bool
guards_exactly (void)
{
  begin (random_below (2));
  int64_t step[2], size[2], address[2], first[2], end[2],
      last = random_below (4);
  bp_bit bits[64] = { 0 };
  for (unsigned n = 0; n < 2; n++)
    {
      size[n] = 1 + random_below (4) + 4 * n;
      step[n] = random_below (2) ? size[n] : -size[n];
      address[n] = 1000 + random_below (60);
      first[n] = address[n] + (step[n] < 0 ? step[n] * last : 0);
      end[n] = first[n] + size[n] * (last + 1);
    }
  bp_read (&transfer, bits_at (IN, step[IN], 0, 8 * (unsigned)size[IN]), true,
           bits);
  bp_write (&transfer, bits_at (OUT, step[OUT], 0, 8 * (unsigned)size[OUT]),
            bits);
  bp_guards guards;
  bp_guard_ranges (&(bp_ranges){ 0 }, &guards);
  return bp_separate_windows (&transfer, true, (bp_address_space){ 64, true },
                              &guards)
         && guards.count == 1 && guards.guard->kind == BP_AT_LEAST
         && ((uint64_t)value_of (&guards.guard->x, address, last)
             >= (uint64_t)value_of (&guards.guard->y, address, last))
                == (end[IN] <= first[OUT] || end[OUT] <= first[IN]);
}

static bool
folds_rightly (void)
{
  int64_t symbols[] = { random_below (999) }, turn = random_below (999),
          remainder, divisor = 1 + random_below (8),
          mask = (int64_t)random_below (64) - 32;
  bp_affine x = { (int64_t)random_below (99) - 20,
                  4L * random_below (7),
                  1,
                  { { 0, 8 + 8L * random_below (3) } } },
            y = x;
  int64_t value = value_of (&x, symbols, turn);
  if (bp_affine_divide (&y, divisor, &remainder)
      && (value != value_of (&y, symbols, turn) * divisor + remainder
          || remainder < 0 || remainder >= divisor))
    return false;
  bp_op op = (bp_op[]){ BP_AND, BP_IOR, BP_XOR }[random_below (3)];
  return !bp_affine_mask (&x, op, mask)
         || value_of (&x, symbols, turn)
                == (op == BP_AND   ? value & mask
                    : op == BP_IOR ? value | mask
                                   : value ^ mask);
}

/* The tape of a ring of bits gives every rotation, and none is found once a
   bit is wrong.  */
static bool
finds_tape (void)
{
  static bp_history history;
  unsigned ring = 6 + random_below (50), count = 4 + random_below (12),
           step = 1 + random_below (3);
  history.width = 64;
  for (unsigned n = 0; n < count; n++)
    for (unsigned i = 0; i < 64; i++)
      history.bit[n][i]
          = i < ring ? bp_atom (1, (i + step * n) % ring) : BP_ZERO;
  bp_tape tape;
  bool is_right = bp_find_tape (&history, count, &tape);
  for (unsigned n = 0; is_right && n < count; n++)
    for (unsigned i = 0; i < 64; i++)
      is_right
          &= history.bit[n][i]
             == (tape.mask >> i & 1
                     ? tape.map.bit[(int)i + tape.start + tape.step * (int)n]
                     : BP_ZERO);
  history.bit[1][ring / 2] ^= 1;
  return is_right && (ring < 17 || !bp_find_tape (&history, count, &tape));
}

/* Fields of one width, at one stride in the input and another in the output.
 */
static bool
plans_fields (void)
{
  begin (random_below (2));
  unsigned size = 1 + random_below (16),
           from = size + random_below (2) * (16 - size),
           to = size + random_below (2) * (16 - size),
           count = 8 << random_below (3);
  bp_bit zeros[16] = { 0 };
  for (unsigned at = 0; at < count * to; at += 8)
    bp_write (&transfer, bits_at (IN, 0, at, 8), zeros);
  for (unsigned n = 0; n < count; n++)
    move_bits (IN, n * to, OUT, n * from, size);
  transfer.relation[IN][OUT] = transfer.relation[OUT][IN] = BP_APART;
  return bp_finish_transfer (&transfer)
         && bp_plan_routine (
             &pool, bp_min (vectors.word_bits, BP_ROUTINE_BITS), &routine)
         && bp_check_routine (&transfer, &routine) == BP_NO_BREACH;
}

void
test_routines (unsigned count)
{
  test_breaches ();
  test_often (guards_exactly, 20 * count,
              "a guard fails exactly where two ranges meet");
  test_often (folds_rightly, 100 * count,
              "forms are divided and masked rightly");
  test_often (finds_tape, count,
              "a ring of bits has a tape, and its near miss none");
  test_often (plans_fields, count, "fields of any width get a routine");
  bp_release (&transfer.origins.arena);
}
