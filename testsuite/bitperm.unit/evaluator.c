/* Random expressions are evaluated into maps, and also computed directly. Each
   bit that the map claims to know must agree.  */

#include "reference.h"
#include "unit.h"

static bp_arena arena;
static input_values inputs;

static const bp_expr *random_expr (unsigned width, unsigned depth);

static const bp_expr *
node (bp_op op, unsigned width, const bp_expr *a, const bp_expr *b)
{
  return bp_expr_new (&arena, op, width, a, b, NULL);
}

static unsigned
random_width (void)
{
  return !random_below (6)    ? 1 + random_below (128)
         : !random_below (12) ? 256U << random_below (2)
                              : 8U << random_below (5);
}

/* The width of a lane, of which WIDTH has at least two.  */
static unsigned
random_lane (unsigned width)
{
  return bp_min (8U << random_below (5), width / 2);
}

/* A constant with a number below LIMIT in each LANE, or in its low word.  */
static const bp_expr *
numbers (unsigned width, unsigned lane, unsigned limit)
{
  bp_mask mask = {};
  for (unsigned at = 0; at < width; at += lane)
    bp_mask_add (&mask, at, random_below (limit));
  return bp_expr_constant (&arena, width, &mask);
}

/* Runs of bits or, since little else stays known through a product or a
   comparison, at most a few bits.  */
static const bp_expr *
random_constant (unsigned width)
{
  bp_mask mask = {};
  if (random_below (2))
    for (unsigned at = 0; at < width; at += 64)
      bp_mask_add (&mask, at, random_mask (bp_min (width - at, 64)));
  else
    for (unsigned n = random_below (4); n--;)
      bp_mask_set (&mask, random_below (width));
  return bp_expr_constant (&arena, width, &mask);
}

/* An operand that is often constant, or mostly zeros.  */
static const bp_expr *
random_sparse (unsigned width, unsigned depth)
{
  const bp_expr *constant = random_constant (width);
  return random_below (2)
             ? constant
             : node (BP_AND, width, random_expr (width, depth), constant);
}

/* Usually CONTROL, but sometimes with bits flipped that may not be known.  */
static const bp_expr *
disturbed (const bp_expr *control)
{
  return random_below (12) ? control
                           : node (BP_XOR, control->width, control,
                                   random_sparse (control->width, 0));
}

/* Usually below LIMIT.  */
static const bp_expr *
random_count (unsigned limit)
{
  unsigned count
      = random_below (12) ? random_below (limit) : limit + random_below (3);
  bp_mask mask = bp_mask_of (count);
  /* A wide count may look small in its low word.  */
  bp_mask_add (&mask, 64, !random_below (16));
  return disturbed (bp_expr_constant (&arena, 16U << random_below (4), &mask));
}

static const bp_expr *
random_arithmetic (bp_op op, unsigned width, unsigned depth)
{
  bool has_lanes
      = width >= 16 && bp_popcount (width) == 1 && random_below (width) >= 24;
  unsigned lane = has_lanes ? random_lane (width) : 0;
  const bp_expr *a = random_expr (width, depth), *b = NULL;
  if (op <= BP_ROR)
    b = lane ? disturbed (numbers (width, lane, lane + 1))
             : random_count (width);
  else if (op != BP_NOT && op != BP_NEG)
    b = random_below (3) ? random_sparse (width, depth)
                         : random_expr (width, depth);
  bool swaps = b && op > BP_ROR && !random_below (4);
  return bp_expr_lanewise (&arena, op, lane, swaps ? b : a, swaps ? a : b);
}

static const bp_expr *
random_splice (bp_op op, unsigned width, unsigned depth)
{
  unsigned other = random_width (), part = 1 + random_below (width);
  if (op == BP_ZEXT || op == BP_SEXT)
    return node (op, width, random_expr (part, depth), NULL);
  if (op == BP_CONCAT)
    {
      const bp_expr *low = random_expr (width / 2, depth);
      return node (op, width, low, random_expr (width - width / 2, depth));
    }
  const bp_expr *x = random_expr (op == BP_INSERT ? width : other, depth);
  if (op == BP_PART)
    return node (op, width, x,
                 random_count (other > width ? other - width + 1 : 1));
  part = bp_min (part, x->width);
  const bp_expr *second
      = op == BP_INSERT
            ? random_expr (part, depth)
            : bp_expr_word (&arena, 16, random_below (16) ? part : 0);
  return bp_expr_new (&arena, op, width, x, second,
                      random_count (x->width - part + 1));
}

static const bp_expr *
random_permute (bp_op op, unsigned width, unsigned depth)
{
  unsigned lane = random_lane (width), sources = 1 + random_below (2);
  const bp_expr *source[2] = {};
  for (unsigned n = 0; n < sources; n++)
    source[n] = op == BP_PACK ? random_sparse (width, depth)
                              : random_expr (width, depth);
  short *selector;
  const bp_expr *expr = bp_expr_permute (&arena, op, width, lane, source[0],
                                         source[1], &selector);
  for (unsigned n = 0; n < width / lane; n++)
    {
      int pick = (int)random_below (sources * width / lane);
      selector[n] = (short)(!random_below (8)    ? BP_LANE_ZERO
                            : !random_below (16) ? BP_LANE_GARBAGE
                            : op == BP_PACK      ? pick & ~1
                                                 : pick);
    }
  return expr;
}

/* Tables that are affine in the index, but for a rare entry.  */
static const bp_expr *
random_table (unsigned width)
{
  bp_mask mask = {};
  for (unsigned at = 0; at < width; at += 128)
    {
      uint64_t atoms = random_word ();
      for (unsigned index = 0; index < 16; index++)
        {
          uint64_t entry = atoms >> 32 ^ !random_below (32);
          for (unsigned i = 0; i < 4; i++)
            entry ^= index >> i & 1 ? atoms >> 8 * i : 0;
          bp_mask_add (&mask, at + 8 * index, entry & 255);
        }
    }
  return disturbed (bp_expr_constant (&arena, width, &mask));
}

/* A lookup is known only if the top bit of its index is.  */
static const bp_expr *
index_masks (unsigned width)
{
  bp_mask mask = bp_mask_splat (127, 8, width);
  return random_below (2) ? bp_expr_constant (&arena, width, &mask)
                          : numbers (width, 8, 256);
}

/* An OP of WIDTH bits, or null if there is no such thing.  */
static const bp_expr *
random_operation (bp_op op, unsigned width, unsigned depth)
{
  /* The width, if a register has it.  */
  unsigned whole = width >= 8 && bp_popcount (width) == 1 ? width : 0;
  const bp_expr *a, *b;
  switch (op)
    {
    case BP_CONSTANT:
      return random_constant (width);
    case BP_VALUE:
      return bp_expr_value (&arena, width, random_below (N_INPUTS));
    case BP_MULT_HIGH:
      return width <= 128 ? random_arithmetic (op, width, depth) : NULL;
    case BP_SHL ... BP_MULT:
      return random_arithmetic (op, width, depth);
    case BP_BSWAP:
      return width % 8 ? NULL
                       : node (op, width, random_expr (width, depth), NULL);
    case BP_ZEXT ... BP_CONCAT:
      return width > 1 ? random_splice (op, width, depth) : NULL;
    case BP_GATHER ... BP_PARTITION:
      if (width > 64)
        return NULL;
      a = random_expr (width, depth);
      return node (op, width, a, disturbed (numbers (width, 8, 256)));
    case BP_DIFFERS ... BP_BELOW:
      a = random_sparse (random_width (), depth);
      return node (op, width, a, random_sparse (a->width, depth));
    case BP_SELECT:
      a = random_sparse (width, depth);
      b = random_sparse (width, depth);
      return bp_expr_new (&arena, op, width,
                          random_expr (1 + random_below (8), depth), a, b);
    case BP_ROTL ... BP_SHR_WIDE:
      if (!whole)
        return NULL;
      a = random_expr (width, depth);
      if (op != BP_FSHL && op != BP_FSHR)
        return node (op, width, a, random_count (4 * width));
      b = random_expr (width, depth);
      return bp_expr_new (&arena, op, width, a, b, random_count (4 * width));
    case BP_PERMUTE ... BP_PACK_SIGNS:
      return whole >= 64 ? random_permute (op, width, depth) : NULL;
    case BP_OCCUPIED:
    case BP_SPREAD:
      if (whole < 64)
        return NULL;
      a = op == BP_OCCUPIED ? random_sparse (width, depth)
                            : random_expr (width, depth);
      return bp_expr_lanewise (&arena, op, random_lane (width), a, NULL);
    case BP_BIT_GATHER_FROM_TOP:
    case BP_BIT_GATHER:
    case BP_FIELDS:
    case BP_AFFINE:
      if (whole < 64)
        return NULL;
      a = random_expr (width, depth);
      b = disturbed (numbers (width, 8, 256));
      return random_below (8) ? node (op, width, a, b)
                              : node (op, width, b, a);
    case BP_LOOKUP:
      if (whole < 128)
        return NULL;
      a = random_expr (width, depth);
      b = node (BP_AND, width, a, index_masks (width));
      return node (op, width, random_table (width), b);
    default:
      return NULL;
    }
}

static const bp_expr *
random_expr (unsigned width, unsigned depth)
{
  const bp_expr *expr = NULL;
  while (!expr)
    {
      /* Real code has mostly the plain operations, which come first.  */
      unsigned limit = random_below (2) ? BP_GATHER : BP_QUOTIENT;
      bp_op op = depth ? (bp_op)random_below (limit) : BP_VALUE;
      expr = random_operation (op, width, depth ? random_below (depth) : 0);
    }
  return expr;
}

static void
lookup (const void *context, unsigned value, bp_map *map)
{
  (void)context;
  bp_map_source (map, inputs.width, value);
}

static bool
value_of (const bp_sums *sums, bp_bit bit)
{
  bp_sum sum = bp_is_sum (bit) ? *bp_sum_of (sums, bit)
                               : (bp_sum){ bp_is_atom (bit), &bit };
  bool value = bp_is_inverted (bit);
  for (unsigned n = 0; n < sum.count; n++)
    value ^= mpz_tstbit (inputs.value[bp_atom_source (sum.atom[n])],
                         bp_atom_index (sum.atom[n]));
  return value;
}

/* A sum of thousands of atoms is exact, whatever their order, and another
   table does not disturb it.  */
static void
test_long_sums (void)
{
  enum
  {
    COUNT = 3000
  };
  bp_sums sums = { 0 }, other = { 0 };
  bp_bit up = BP_ZERO, down = BP_ONE;
  for (unsigned n = 0; n < COUNT; n++)
    {
      up = bp_xor (&sums, up, bp_atom (n, n % 64));
      bp_xor (&other, bp_atom (n, 0), bp_atom (n, 1));
      down = bp_xor (&sums, down,
                     bp_atom (COUNT - 1 - n, (COUNT - 1 - n) % 64));
    }
  bp_release (&other.arena);
  report (bp_is_sum (up) && bp_sum_of (&sums, up)->count == COUNT
              && up == bp_not (down),
          "a long sum has one code");
  for (unsigned n = 1; n < COUNT; n++)
    up = bp_xor (&sums, up, bp_atom (n, n % 64));
  report (up == bp_atom (0, 0), "a long sum cancels");
  bp_release (&sums.arena);
}

/* Counts of bits, for the expressions with one operation at the top.  */
typedef struct
{
  unsigned total, known, moved, wrong;
} tally;

static void
check (const bp_expr *expr, tally *bits)
{
  /* Some operands are wider still, and so read past the end of an input.  */
  inputs.width = bp_max (expr->width, 64);
  for (unsigned n = 0; n < N_INPUTS; n++)
    random_number (inputs.value[n], inputs.width);
  mpz_t expected;
  mpz_init (expected);
  compute (expected, expr, &inputs);

  bp_map map;
  bp_sums sums = { 0 };
  bp_evaluate (expr, &(bp_scope){ lookup, NULL, &sums }, &map);
  bits->total += expr->width;
  bits->wrong += map.width != expr->width;
  for (unsigned i = 0; i < map.width; i++)
    if (map.bit[i] != BP_OPAQUE)
      {
        bits->known++;
        bits->moved += !bp_is_constant (map.bit[i]);
        bits->wrong
            += value_of (&sums, map.bit[i]) != mpz_tstbit (expected, i);
      }
  mpz_clear (expected);
  bp_release (&sums.arena);
}

void
test_evaluator (unsigned count)
{
  test_long_sums ();
  unsigned known = 0, total = 0;
  for (unsigned n = 0; n < N_INPUTS; n++)
    mpz_init (inputs.value[n]);
  for (bp_op op = 0; op < BP_QUOTIENT; op++)
    {
      tally bits = {};
      for (unsigned n = 0; n < count / BP_OP_COUNT; n++)
        {
          const bp_expr *expr
              = random_operation (op, random_width (), random_below (5));
          if (expr)
            check (expr, &bits);
          bp_release (&arena);
        }
      char name[80];
      snprintf (name, sizeof name,
                "operation %u agrees with direct computation", op);
      report (!bits.wrong, name);
      /* Constant bits alone, such as padding, would show little.  */
      snprintf (name, sizeof name, "operation %u yields known bits", op);
      report (op == BP_CONSTANT ? bits.known : bits.moved, name);
      known += bits.known;
      total += bits.total;
    }
  for (unsigned n = 0; n < N_INPUTS; n++)
    mpz_clear (inputs.value[n]);
  report (2 * known > total, "most bits are known");
}
