/* Random expressions are evaluated into maps, and also computed directly. Each
   bit that the map claims to know must agree.  */

#include "unit.h"

enum
{
  N_INPUTS = 2
};

typedef struct
{
  const bp_expr *expr;
  uint64_t value;
} sample;

static bp_arena arena;
static uint64_t inputs[N_INPUTS];

static sample
constant (unsigned width, uint64_t value)
{
  return (sample){ bp_expr_word (&arena, width, value),
                   value & bp_ones (width) };
}

static sample
node (bp_op op, unsigned width, uint64_t value, const bp_expr *a,
      const bp_expr *b, const bp_expr *c)
{
  return (sample){ bp_expr_new (&arena, op, width, a, b, c),
                   value & bp_ones (width) };
}

static uint64_t
sign_extend (uint64_t value, unsigned bits)
{
  return value >> (bits - 1) & 1 ? value | ~bp_ones (bits)
                                 : value & bp_ones (bits);
}

static sample random_sample (unsigned width, unsigned depth);

static sample
random_shift (sample a, unsigned width)
{
  unsigned n = random_below (width);
  uint64_t values[]
      = { a.value << n, a.value >> n, sign_extend (a.value >> n, width - n),
          bp_rotl (a.value, n, width), bp_rotr (a.value, n, width) };
  unsigned which = random_below (BP_COUNT (values));
  return node ((bp_op)(BP_SHL + which), width, values[which], a.expr,
               constant (8, n).expr, NULL);
}

static sample
random_binary (sample a, sample b, unsigned width)
{
  static const bp_op ops[]
      = { BP_AND, BP_IOR, BP_XOR, BP_PLUS, BP_MINUS, BP_MULT };
  uint64_t values[]
      = { a.value & b.value, a.value | b.value, a.value ^ b.value,
          a.value + b.value, a.value - b.value, a.value * b.value };
  unsigned which = random_below (BP_COUNT (ops));
  return node (ops[which], width, values[which], a.expr, b.expr, NULL);
}

static sample
random_unary (sample a, unsigned width)
{
  static const bp_op ops[] = { BP_NOT, BP_NEG, BP_BSWAP };
  uint64_t values[]
      = { ~a.value, -a.value, __builtin_bswap64 (a.value) >> (64 - width) };
  unsigned which = random_below (BP_COUNT (ops));
  return node (ops[which], width, values[which], a.expr, NULL, NULL);
}

static sample
random_field (sample a, unsigned width, unsigned depth)
{
  unsigned length = 1 + random_below (width),
           at = random_below (width - length + 1);
  const bp_expr *size = constant (8, length).expr,
                *position = constant (8, at).expr;
  uint64_t field = a.value >> at & bp_ones (length);
  sample byte = random_sample (8, depth);
  switch (random_below (5))
    {
    case 0:
      return node (BP_ZEXTRACT, width, field, a.expr, size, position);
    case 1:
      return node (BP_SEXTRACT, width, sign_extend (field, length), a.expr,
                   size, position);
    case 2:
      return node (BP_ZEXT, width, field,
                   node (BP_PART, length, 0, a.expr, position, NULL).expr,
                   NULL, NULL);
    case 3:
      return node (BP_SEXT, width, sign_extend (byte.value, 8), byte.expr,
                   NULL, NULL);
    default:
      at = random_below (width - 7);
      return node (BP_INSERT, width,
                   (a.value & ~(UINT64_C (0xff) << at)) | byte.value << at,
                   a.expr, byte.expr, constant (8, at).expr);
    }
}

static sample
random_sample (unsigned width, unsigned depth)
{
  unsigned input = random_below (N_INPUTS);
  if (!depth)
    return (sample){ bp_expr_value (&arena, width, input),
                     inputs[input] & bp_ones (width) };
  sample a = random_sample (width, random_below (depth));
  switch (random_below (6))
    {
    case 0:
      return random_shift (a, width);
    case 1:
      return random_unary (a, width);
    case 2:
      return random_field (a, width, depth - 1);
    case 3:
      return random_binary (a, random_sample (width, depth - 1), width);
    default:
      return random_binary (a, constant (width, random_mask (width)), width);
    }
}

static void
lookup (const void *context, unsigned value, bp_map *map)
{
  (void)context;
  bp_map_source (map, 64, value);
}

static bool
value_of (bp_bit bit)
{
  bp_bit terms[BP_MAX_TERMS];
  bool value = bp_is_inverted (bit);
  for (unsigned n = bp_terms (bit, terms); n--;)
    value ^= inputs[bp_atom_source (terms[n])] >> bp_atom_index (terms[n]) & 1;
  return value;
}

void
test_evaluator (unsigned count)
{
  unsigned wrong = 0, known = 0, total = 0;
  for (; count; count--)
    {
      for (unsigned n = 0; n < N_INPUTS; n++)
        inputs[n] = random_word ();
      sample s = random_sample (8U << random_below (4), 5);
      bp_map map;
      bp_forget_sums ();
      bp_evaluate (s.expr, &(bp_scope){ lookup, NULL }, &map);
      for (unsigned i = 0; i < map.width; i++, total++)
        if (map.bit[i] != BP_OPAQUE)
          {
            known++;
            wrong += value_of (map.bit[i]) != (s.value >> i & 1);
          }
      bp_release (&arena);
    }
  report (!wrong, "maps agree with direct computation");
  report (2 * known > total, "most bits are known");
}
