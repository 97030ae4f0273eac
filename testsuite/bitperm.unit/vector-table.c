/* As table.c, for the rows of the vector table.  Each sample is a constant
   array: a, b, the constant, the result, and which of its bits are known.  */

#include "unit.h"
#include "vector/vector.h"

#include <inttypes.h>
#include <string.h>

enum
{
  SAMPLES = 6,
  TRIES = 20000
};

static void
lookup (const void *context, unsigned reg, bp_map *map)
{
  bp_map_constant (map, BP_MAX_WIDTH, &((const bp_mask *)context)[reg]);
}

static bp_mask
random_vector (uint64_t keep)
{
  bp_mask vector = { { 0 } };
  for (unsigned at = 0; at < BP_MAX_WIDTH; at += 64)
    bp_mask_add (&vector, at, random_word () & keep);
  return vector;
}

static bp_mask
constant_for (const bp_machine *machine, const bp_step *step)
{
  const char *field
      = step->insn->operands ? strpbrk (step->insn->operands, "sr") : NULL;
  if (field)
    return bp_mask_splat (machine->target->syntax_field (step, *field),
                          step->insn->lane, step->width);
  const char *formula = step->insn->formula ? step->insn->formula : "";
  if (strstr (formula, "l a c)") || strstr (formula, "r a c)"))
    {
      bp_mask counts = random_vector (UINT64_MAX),
              valid = bp_mask_splat (step->insn->lane - 1, step->insn->lane,
                                     step->width);
      mpn_and_n (counts.limb, counts.limb, valid.limb, BP_MASK_LIMBS);
      return counts;
    }
  if (!strcmp (formula, BP_BYTE_PAIR_SUMS))
    return random_vector (UINT64_C (0x3f3f3f3f3f3f3f3f));
  if (!strstr (formula, "lookup"))
    return random_vector (UINT64_MAX);
  /* A table has a meaning only if it is affine.  */
  bp_mask table = { { 0 } };
  uint64_t images = random_word ();
  for (unsigned at = 0; at < step->width; at += 8)
    {
      uint64_t entry = images >> 32;
      for (unsigned bit = 0; bit < 4; bit++)
        entry ^= at >> (3 + bit) & 1 ? images >> 8 * bit : 0;
      bp_mask_add (&table, at, entry & 0xff);
    }
  return table;
}

static void
print_vector (const bp_mask *vector, unsigned width)
{
  for (unsigned at = 0; at < width; at += 128)
    printf ("%s PAIR (%#" PRIx64 ", %#" PRIx64 "),", at ? "" : " {",
            bp_mask_word (vector, at, 64), bp_mask_word (vector, at + 64, 64));
  printf (" },");
}

static void
print_sample (const bp_machine *machine, bp_step *step)
{
  /* A pack has a meaning only where it does not saturate.  */
  unsigned lane = step->insn->lane;
  bp_mask narrow = bp_mask_splat (bp_ones (lane), 2 * lane, 64);
  uint64_t keep = step->insn->flags & BP_PACKS ? narrow.limb[0] : UINT64_MAX;
  bp_mask values[] = { random_vector (keep),
                       random_vector (keep),
                       constant_for (machine, step),
                       { { 0 } },
                       { { 0 } } };
  if (step->insn->formula && strstr (step->insn->formula, "lookup a"))
    values[0] = values[2];
  step->constant = &values[2];
  bp_arena arena = { 0 };
  bp_map map;
  bp_evaluate (bp_step_expr (step, &arena), &(bp_scope){ lookup, values },
               &map);
  bp_release (&arena);
  step->constant = NULL;
  values[3] = bp_map_find (&map, BP_ONE);
  values[4] = bp_map_find (&map, BP_ZERO);
  mpn_ior_n (values[4].limb, values[4].limb, values[3].limb, BP_MASK_LIMBS);

  char syntax[BP_MAX_SYNTAX];
  bp_step_syntax (machine, step, syntax);
  unsigned flags = step->insn->flags;
  printf ("  CHECK (%s, %u, \"%s\",",
          flags & BP_FROM_SCALAR ? "INTO"
          : flags & BP_TO_SCALAR ? "OUT_OF"
                                 : "WITHIN",
          step->width, syntax);
  for (unsigned n = 0; n < BP_COUNT (values); n++)
    print_vector (&values[n], step->width);
  puts (");");
}

static unsigned
print_row (const bp_machine *machine, const bp_insn *insn)
{
  unsigned printed = 0;
  for (unsigned n = 0; n < TRIES && printed < SAMPLES; n++)
    {
      bp_step step = { insn,
                       128U << random_below (3),
                       false,
                       { 0, 1, 2 },
                       random_below (256),
                       random_mask (bp_min (insn->lane, 64)) };
      step.j &= bp_ones (insn->lane);
      /* Without a test of its own, a row has no immediate, or one for two
         lanes.  */
      if (!insn->fits)
        step.i &= insn->control.side ? 3 : 0;
      if (bp_step_is_valid (machine, &step))
        {
          print_sample (machine, &step);
          printed++;
        }
    }
  return printed;
}

void
print_vector_table_test (unsigned features)
{
  bp_machine machine = vector_machine (features);
  puts ("#include <stdio.h>\n"
        "#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__\n"
        "#define PAIR(low, high) high, low\n"
        "#else\n"
        "#define PAIR(low, high) low, high\n"
        "#endif\n"
        "#define LOW (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)\n"
        "#define INPUTS \"v\" (v[0]), \"v\" (v[1]), \"v\" (v[2])\n"
        "#define WITHIN(TEXT) asm (TEXT : \"+&v\" (r) : INPUTS)\n"
        "#define INTO(TEXT) asm (TEXT : \"=v\" (r) : \"r\" (v[0][LOW]))\n"
        "#define OUT_OF(TEXT) r ^= r; asm (TEXT : \"=r\" (r[LOW]) : INPUTS)\n"
        "#define CHECK(RUN, WIDTH, TEXT, ...) do { \\\n"
        "  typedef unsigned long long V __attribute__ ((vector_size (WIDTH / "
        "8))); \\\n"
        "  static const V v[] = { __VA_ARGS__ }; \\\n"
        "  V r = v[0]; \\\n"
        "  RUN (TEXT); \\\n"
        "  for (int i = 0; i < WIDTH / 64; i++) wrong |= (r[i] & v[4][i]) != "
        "v[3][i]; \\\n"
        "} while (0)\n"
        "int main (void) {\n"
        "  int wrong = 0;");
  for (unsigned n = 0; n < machine.target->n_insns; n++)
    {
      const bp_insn *insn = &machine.target->insns[n];
      /* Rows that use a predicate register are run by bitperm.dg instead.  */
      bool has_predicate
          = insn->widths < 128 || strstr (insn->syntax, "{%%k")
            || (insn->formula && !strcmp (insn->formula, BP_SPREAD_PREDICATE));
      if (has_predicate || !bp_has (&machine, insn->features)
          || !(insn->widths & (2 * machine.word_bits - 1)))
        continue;
      print_row_verdict (n, insn, print_row (&machine, insn) == SAMPLES);
    }
  puts ("}");
}
