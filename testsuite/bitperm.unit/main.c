#include "unit.h"

#include <stdlib.h>
#include <string.h>

static uint64_t state = 1;

void
report (bool passed, const char *name)
{
  printf ("%s: %s\n", passed ? "PASSED" : "FAILED", name);
}

void
test_often (bool (*holds) (void), unsigned count, const char *name)
{
  while (count && holds ())
    count--;
  report (!count, name);
}

static unsigned n_broken;

void
bp_broken_assumption (const char *file, int line, const char *text)
{
  if (n_broken++ < 3)
    fprintf (stderr, "%s:%d: `%s` does not hold\n", file, line, text);
}

uint64_t
random_word (void)
{
  uint64_t x = state += UINT64_C (0x9e3779b97f4a7c15);
  x = (x ^ x >> 32) * UINT64_C (0xd6e8feb86659fd93);
  x = (x ^ x >> 32) * UINT64_C (0xd6e8feb86659fd93);
  return x ^ x >> 32;
}

unsigned
random_below (unsigned limit)
{
  return (unsigned)(random_word () % limit);
}

uint64_t
random_mask (unsigned width)
{
  unsigned length = 1 + random_below (width);
  switch (random_below (6))
    {
    case 0:
      return (random_word () & 0xffff) << 16 * random_below (2);
    case 1:
      return bp_ones (length);
    case 2:
      return ~(bp_ones (random_below (16)) << random_below (16))
             & bp_ones (width);
    default:
      return bp_rotl (bp_ones (length), random_below (width), width);
    }
}

bp_machine
full_machine (unsigned word_bits)
{
  return machine_with (word_bits, ~0U);
}

bp_machine
random_machine (void)
{
  bp_machine machine
      = machine_with (random_below (3) ? 64 : 32, (unsigned)random_word ());
  machine.place.hoists_constants = !random_below (4);
  machine.place.for_size = !random_below (8);
  return machine;
}

void
print_row_verdict (unsigned row, const bp_insn *insn, bool is_sampled)
{
  printf ("  printf (\"%%s: row %u, %%s\\n\", wrong || %d ? \"FAILED\" : "
          "\"PASSED\", \"%s\");\n  wrong = 0;\n",
          row, !is_sampled, insn->syntax);
}

static const struct
{
  const char *name;
  void (*run) (unsigned number);
} tests[] = {
  { "evaluator", test_evaluator },
  { "planners", test_planners },
  { "permutations", test_permutations },
  { "narrow-lanes", test_narrow_lanes },
  { "withdrawal", test_withdrawal },
  { "costs", test_costs },
  { "profit", test_profit },
  { "timings", print_timings },
  { "shuffles", test_shuffles },
  { "removals", test_removals },
  { "kernels", test_kernels },
  { "guards", test_guards },
  { "counts", test_counts },
  { "chains", test_chains },
  { "vector-table", print_vector_table_test },
  { "plain-table", print_plain_table_test },
  { "verdicts", test_verdicts },
  { "table", print_table_test },
};

int
main (int argc, char **argv)
{
  for (unsigned n = 0; argc == 4 && n < BP_COUNT (tests); n++)
    if (!strcmp (argv[1], tests[n].name))
      {
        state = strtoull (argv[3], NULL, 10);
        tests[n].run ((unsigned)strtoul (argv[2], NULL, 10));
        return n_broken != 0;
      }
  fprintf (stderr, "usage: %s TEST NUMBER SEED\n", argv[0]);
  return 2;
}
