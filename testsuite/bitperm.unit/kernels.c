/* Effects through memory: the checker refuses each kind of breach, and the
   planners' kernels pass it.  */

#include "unit.h"

#include "effects/overlap.h"
#include "kernel/profit.h"
#include "rotate/tape.h"

#include <stdlib.h>
#include <string.h>

/* The symbols for the windows' addresses.  */
enum
{
  IN,
  OUT
};

static bp_effects effects;
static bp_pool pool;
static bp_kernel kernel;
static bp_machine words, vectors;

static void
begin (bool is_big_endian)
{
  bp_release_terms (&effects.terms);
  memset (&effects, 0, sizeof effects);
  memset (&pool, 0, sizeof pool);
  effects.is_big_endian = is_big_endian;
  words = full_machine (64);
  vectors = vector_machine (random_vector_features ());
  vectors.place.is_hurried = true;
  pool.effects = &effects;
  pool.words = &words;
  pool.most_ops = BP_MAX_KERNEL_OPS;
  pool.vectors = &vectors;
  kernel.n_operations = 0;
}

static bp_access
bits_at (unsigned symbol, int64_t step, unsigned offset, unsigned size)
{
  bp_affine address = bp_affine_symbol (symbol);
  address.step = step;
  bp_access access = { 0 };
  bp_locate (&effects, &address, symbol, offset, size, &access);
  return access;
}

static void
move_bits (unsigned to, unsigned offset, unsigned from, unsigned source,
           unsigned size)
{
  bp_bit bits[64];
  bp_read (&effects, bits_at (from, 0, source, size), true, bits);
  bp_write (&effects, bits_at (to, 0, offset, size), bits);
}

static bp_node *
load (unsigned window, int first, int end)
{
  bp_node *node = bp_add_node (
      &pool, &(bp_node){ BP_NODE_LOAD, 8 * (unsigned)(end - first),
                         .number = window, .range = { first, end } });
  kernel.operation[kernel.n_operations++] = (bp_operation){ node };
  return node;
}

static void
store (unsigned window, int first, int end, bp_node *node)
{
  kernel.operation[kernel.n_operations++]
      = (bp_operation){ node, window, { first, end } };
}

/* Bytes 0, 1 and 3 are copied from one window to another.  */
static void
begin_copy (bp_relation relation)
{
  begin (false);
  move_bits (OUT, 0, IN, 0, 16);
  move_bits (OUT, 24, IN, 24, 8);
  effects.relation[IN][OUT] = effects.relation[OUT][IN] = relation;
}

static void
expect (bp_breach breach, const char *name)
{
  report (bp_check_kernel (&effects, &kernel) == breach, name);
}

static void
copy_plainly (bp_relation relation)
{
  begin_copy (relation);
  store (OUT, 0, 2, load (IN, 0, 4));
  store (OUT, 3, 4, load (IN, 3, 4));
}

/* Whether PERIODS that each read SPAN bytes, of which the last is IS_SURE, and
   are STEP apart, have their own bytes.  */
static bool
has_own_bytes (unsigned periods, int step, unsigned span, bool is_sure)
{
  bp_bit bits[8];
  begin (false);
  for (unsigned n = 0; n < periods; n++)
    for (unsigned at = 0; at < span; at++)
      bp_read (&effects,
               bits_at (IN, step, 8 * (n * (unsigned)abs (step) + at), 8),
               is_sure || at + 1 < span, bits);
  return bp_has_own_bytes (&effects, periods);
}

static void
test_cuts (void)
{
  report (has_own_bytes (8, 3, 3, true), "periods that only meet can be cut");
  report (has_own_bytes (8, 3, 2, true)
              && bp_limit_of_none (effects.window, 8) + 3 == 2,
          "a cut ends at the last byte that is read");
  report (!has_own_bytes (8, 3, 4, true),
          "periods that share a byte cannot be cut");
  report (!has_own_bytes (8, 3, 3, false),
          "nor can one that may not read its last byte");
  report (!has_own_bytes (8, -3, 3, true), "nor can falling ones");
  report (has_own_bytes (64, 4, 1, true) && !has_own_bytes (128, 4, 1, true),
          "a length fits in eight bits");
}

static void
test_breaches (void)
{
  copy_plainly (BP_APART);
  expect (BP_NO_BREACH, "a load may cover a byte between two that are read");
  kernel.n_operations--;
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
  kernel.operation[kernel.n_operations - 1].gaps = 1;
  expect (BP_NO_BREACH, "a masked store may span it");
  copy_plainly (BP_APART);
  kernel.operation[kernel.n_operations - 1].gaps = 1;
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
  bp_read (&effects, bits_at (IN, 0, 56, 8), false, bits);
  load (IN, 4, 8);
  expect (BP_STRAY_LOAD, "a byte that only some paths read is not loaded");
}

static int64_t
value_of (const bp_affine *x, const int64_t *symbols, int64_t turn)
{
  int64_t sum = x->constant + x->step * turn;
  for (unsigned n = 0; n < x->n_addends; n++)
    sum += x->addend[n].factor * symbols[x->addend[n].symbol];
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
  bp_read (&effects, bits_at (IN, step[IN], 0, 8 * (unsigned)size[IN]), true,
           bits);
  bp_write (&effects, bits_at (OUT, step[OUT], 0, 8 * (unsigned)size[OUT]),
            bits);
  bp_guards guards;
  bp_guard_ranges (&(bp_ranges){ 0 }, &guards);
  return bp_separate_windows (&effects, true, (bp_address_space){ 64, true },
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
    bp_write (&effects, bits_at (IN, 0, at, 8), zeros);
  for (unsigned n = 0; n < count; n++)
    move_bits (IN, n * to, OUT, n * from, size);
  effects.relation[IN][OUT] = effects.relation[OUT][IN] = BP_APART;
  return bp_finish_effects (&effects)
         && bp_plan_kernel (&pool, bp_min (vectors.word_bits, BP_KERNEL_BITS),
                            &kernel)
         && bp_check_kernel (&effects, &kernel) == BP_NO_BREACH;
}

void
test_kernels (unsigned count)
{
  test_breaches ();
  test_cuts ();
  test_often (guards_exactly, 20 * count,
              "a guard fails exactly where two ranges meet");
  test_often (folds_rightly, 100 * count,
              "expressions are divided and masked rightly");
  test_often (finds_tape, count,
              "a ring of bits has a tape, and its near miss none");
  test_often (plans_fields, count, "fields of any width get a kernel");
  bp_release_terms (&effects.terms);
}

/* Plan the reversal of SIZE bytes, or their copy.  */
static bool
plan_bytes (unsigned size, bool reverses, unsigned features)
{
  begin (false);
  vectors = vector_machine (features);
  words.tuning = vectors.tuning = bp_find_tuning (target_cpus, "generic");
  for (unsigned n = 0; n < size; n++)
    move_bits (IN, 8 * n, OUT, 8 * (reverses ? size - 1 - n : n), 8);
  effects.relation[IN][OUT] = effects.relation[OUT][IN] = BP_APART;
  return bp_finish_effects (&effects)
         && bp_plan_kernel (&pool, bp_min (vectors.word_bits, BP_KERNEL_BITS),
                            &kernel);
}

/* The verdict on the kernel, in place of so many loads and as many stores.  */
static bp_reason
verdict (unsigned accesses, bp_context around)
{
  bp_old_code old = { .loads = accesses, .stores = accesses };
  return bp_judge_kernel (&pool, &kernel, &old, around);
}

static bp_reason
verdict_on_turns (unsigned old_ops, unsigned old_bytes)
{
  bp_weighted_cost old
      = { bp_simple_cost (&words, old_ops, 0), 4096.0 / old_bytes },
      fast = { bp_simple_cost (&words, 8, 0), 4096.0 / 32 };
  return bp_judge (&words,
                   bp_weigh ((bp_course){ &old, 1 }, (bp_course){ &fast, 1 },
                             BP_OF_OPEN_LOOPS));
}

/* From how many turns a variant of OPS to a turn is called in place of
   OLD_OPS, or 0.  */
static unsigned
turns_to_pay (unsigned old_ops, unsigned ops)
{
  bp_weighted_cost old = { .runs = 1000 };
  bp_variant variant = { old, true, true };
  bp_add_simple (&words, &old.cost, old_ops, 0);
  bp_add_simple (&words, &variant.kernel.cost, ops, 0);
  unsigned turns;
  return bp_judge_variant (&words, (bp_course){ &old, 1 }, &variant, &turns)
             ? 0
             : turns;
}

void
test_verdicts (unsigned count)
{
  (void)count;
  bp_context plain = { .is_straight = true };
  report (plan_bytes (16, true, best_vector_features) && !verdict (16, plain),
          "a reversal of 16 bytes pays");
  report (verdict (2, plain), "it does not in place of two swapped words");
  report (!verdict (16, (bp_context){ .n_guards = 1 })
              && verdict (16, (bp_context){ .n_guards = 16 }),
          "it pays for one guard, but not for many");
  report (verdict (16, (bp_context){ .stall = BP_CARRIED_STALL }),
          "it does not pay for a stall that a loop carries");
  report (!verdict (2, (bp_context){ .overhead = 20 }),
          "the turns of an old loop count");
  report (!verdict (8, plain)
              && verdict (8, (bp_context){ .escape = BP_STAYS_IN_REGISTERS }),
          "stores that GCC would keep in registers do not");
  unsigned best_ops = kernel.cost.ops;
  report (plan_bytes (16, true, 0) && kernel.vectors == &vectors
              && kernel.cost.ops > best_ops,
          "a kernel is planned for the machine that is passed in");
  report (plan_bytes (16, false, best_vector_features)
              && verdict (16, plain) == BP_ONLY_COPIES,
          "a copy is left to GCC");
  report (turns_to_pay (100, 20) == 1 && turns_to_pay (12, 8) > 4,
          "a variant that saves less needs more turns to pay for its call");
  report (!turns_to_pay (100, 90), "one that saves a tenth is not called");
  report (!verdict_on_turns (8, 16) && verdict_on_turns (8, 32)
              && verdict_on_turns (12, 64),
          "loops are compared for each byte stored");
  bp_release_terms (&effects.terms);
}
