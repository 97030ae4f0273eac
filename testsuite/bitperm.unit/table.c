/* Print a program that runs each row of the instruction table, as an asm, and
   compares the outcome with the row's formula.  */

#include "unit.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum
{
  SAMPLES = 40,
  TRIES = 200000
};

static void
lookup (const void *context, unsigned reg, bp_map *map)
{
  bp_mask value = bp_mask_of (((const uint64_t *)context)[reg]);
  bp_map_constant (map, 64, &value);
}

static void
print_template (const bp_machine *machine, const bp_step *step)
{
  char syntax[BP_MAX_SYNTAX];
  bp_step_syntax (machine, step, syntax);
  for (const char *p = syntax; *p; p++)
    {
      putchar (*p);
      if (*p == '%' && isdigit (p[1]))
        fputs (asm_modifier (step->width), stdout);
    }
}

/* Fails if the formula leaves the result open.  */
static bool
print_sample (const bp_machine *machine, const bp_step *step)
{
  uint64_t word = bp_ones (machine->word_bits), expected;
  /* Small fields make a valid control for an extract.  */
  uint64_t inputs[] = { random_word () & word,
                        random_word () & (random_below (2) ? word : 0x1f1f),
                        random_below (4) ? random_word () & word : 0 };
  /* The third operand's register is the one for a count.  */
  if (!strstr (step->insn->formula, " n"))
    inputs[2] = inputs[1];
  bp_arena arena = { 0 };
  bp_map map;
  bp_evaluate (bp_step_expr (step, &arena), &(bp_scope){ lookup, inputs },
               &map);
  bp_release (&arena);
  if (!bp_map_to_word (&map, &expected))
    return false;
  printf ("  CHECK (\"");
  print_template (machine, step);
  printf ("\", %#" PRIx64 ", %#" PRIx64 ", %#" PRIx64 ", %d, %#" PRIx64
          ", %#" PRIx64 ");\n",
          inputs[0], inputs[1], inputs[2], step->insn->price.tie != BP_UNTIED,
          bp_ones (map.width), expected);
  return true;
}

static unsigned
print_row (const bp_machine *machine, const bp_insn *insn)
{
  unsigned printed = 0;
  for (unsigned n = 0; n < TRIES && printed < SAMPLES; n++)
    {
      unsigned width = 8U << random_below (4);
      bp_step step = { insn,
                       width,
                       random_below (2),
                       { 0, 1, 2 },
                       random_below (width),
                       random_mask (width) };
      printed += bp_step_is_valid (machine, &step)
                 && print_sample (machine, &step);
    }
  return printed;
}

void
print_table_test (unsigned word_bits)
{
  bp_machine machine = full_machine (word_bits);
  printf ("#define OPERANDS %s\n", asm_operands);
  puts ("#include <stdio.h>\n"
        "#define CHECK(TEXT, A, B, N, TIED, MASK, EXPECTED) do { \\\n"
        "  unsigned long a = A, b = B, n = N, r = TIED ? a : 0; \\\n"
        "  asm (TEXT : OPERANDS); \\\n"
        "  if ((r & MASK) != EXPECTED) wrong += printf (\"%s: %lx\\n\", TEXT, "
        "r); \\\n"
        "} while (0)\n"
        "int main (void) {\n"
        "  int wrong = 0;");
  for (unsigned n = 0; n < machine.target->n_insns; n++)
    {
      const bp_insn *insn = &machine.target->insns[n];
      /* GCC itself loads constants.  */
      if (insn->formula[0] != '(' || !bp_has (&machine, insn->features)
          || !(insn->widths & (2 * word_bits - 1)))
        continue;
      print_row_verdict (n, insn, print_row (&machine, insn) == SAMPLES);
    }
  puts ("}");
}
