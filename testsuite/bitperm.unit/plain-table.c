/* As vector-table.c, for the rows of loads, stores and operations on lanes.
   The program compares each with scalar C, on random operands.  */

#include "unit.h"
#include "vector/vector.h"

#include <string.h>

/* Each operation, on the lanes a and b.  The types are unsigned, signed, or
   floats of the lane's width.  */
static const struct
{
  const char *word, *operands, *result, *meaning;
} operations[] = {
  { "(and a b", "U", "U", "a & b" },
  { "(xor ", "U", "U", "a ^ b" },
  { "(plus ", "U", "U", "a + b" },
  { "(minus ", "U", "U", "a - b" },
  { "(mult ", "U", "U", "1ULL * a * b" },
  { "(sar a b", "S", "S", "a >> b" },
  { "(sar a i", "S", "S", "a >> I" },
  { "(min ", "S", "S", "a < b ? a : b" },
  { "(max ", "S", "S", "a > b ? a : b" },
  { "(minu ", "U", "U", "a < b ? a : b" },
  { "(maxu ", "U", "U", "a > b ? a : b" },
  { "(abs ", "S", "U", "a < 0 ? -(U) a : a" },
  { "(differs ", "U", "S", "-(a != b)" },
  { "(less ", "S", "S", "-(a < b)" },
  { "(below ", "U", "S", "-(a < b)" },
  { "(fplus ", "F", "F", "a + b" },
  { "(fminus ", "F", "F", "a - b" },
  { "(fmult ", "F", "F", "a * b" },
  { "(fequal ", "F", "S", "-(a == b)" },
  { "(fless ", "F", "S", "-(a < b)" },
  { "(fatmost ", "F", "S", "-(a <= b)" },
  { "(float ", "S", "F", "a" },
  { "(fix ", "F", "S", "a" },
  { BP_MASKED_STORE, "U", "U", "(S) z.u[n] < 0 ? a : b" },
};

static const char preamble[]
    = "#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
      "#include <string.h>\n"
      "#ifdef __powerpc__\n"
      "#define MEMORY \"Z\"\n#define SPOILS \"r11\"\n"
      "#else\n"
      "#define MEMORY \"m\"\n#define SPOILS \"eax\"\n"
      "#endif\n"
      "#define RUN(TEXT, OUT, IN) asm (TEXT : OUT : IN, \"v\" (y.v), "
      "\"v\" (z.v), \"v\" (spare) : SPOILS)\n"
      "#define WITHIN(TEXT) RUN (TEXT, \"=&v\" (r.v), \"v\" (x.v))\n"
      "#define LOAD(TEXT) RUN (TEXT, \"=&v\" (r.v), MEMORY (x.v))\n"
      "#define INTO(TEXT) RUN (TEXT, \"=&v\" (r.v), \"r\" (x.u[0]))\n"
      "#define STORE(TEXT) r = y; RUN (TEXT, \"+\" MEMORY (r.v), "
      "\"v\" (x.v))\n"
      "#define BEGIN(WIDTH, LANE, FLOAT) for (int t = 0; t < 99; t++) { \\\n"
      "  typedef uint##LANE##_t U; typedef int##LANE##_t S; "
      "typedef FLOAT F; \\\n"
      "  typedef long long V __attribute__ ((vector_size (WIDTH / 8))); \\\n"
      "  enum { N = WIDTH / LANE }; \\\n"
      "  union { V v; U u[N], U[N]; S S[N]; F F[WIDTH / 8 / sizeof (F)]; } "
      "x, y, z, r, want; \\\n"
      "  for (int n = 0; n < N; n++) \\\n"
      "    x.u[n] = word (), y.u[n] = rand () % 4 ? word () : x.u[n], "
      "z.u[n] = word (); \\\n"
      "  V spare = z.v + 1;\n"
      "#define END wrong |= memcmp (&r, &want, sizeof r) != 0; }\n"
      "static uint64_t word (void) { return (uint64_t) rand () << 42 "
      "^ (uint64_t) rand () << 21 ^ rand (); }\n"
      "int main (void) {\n  int wrong = 0;";

static bool
print_operation (const bp_step *step, const char *syntax)
{
  const bp_insn *row = step->insn;
  unsigned n = 0;
  while (n < BP_COUNT (operations)
         && !strstr (row->formula, operations[n].word))
    n++;
  if (n == BP_COUNT (operations))
    return false;
  const char *from = operations[n].operands, *to = operations[n].result;
  if (*from == 'F')
    puts ("  for (int n = 0; n < N; n++) x.F[n] = x.S[n] % 99999 / 7.0, "
          "y.F[n] = y.S[n] % 99999 / 7.0;");
  if (!strcmp (row->formula, "(sar a b)"))
    printf ("  for (int n = 0; n < N; n++) y.u[n] %%= %u;\n", row->lane);
  printf ("  enum { I = %u };\n  %s (\"%s\");\n", (unsigned)step->i,
          row->price.kind == BP_STORE ? "STORE" : "WITHIN", syntax);
  printf ("  for (int n = 0; n < N; n++) { %s a = x.%s[n], b = y.%s[n]; "
          "want.%s[n] = %s(%s); }\n",
          from, from, from, to, strncmp (row->formula, "(not", 4) ? "" : "~",
          operations[n].meaning);
  return true;
}

/* Lanes are numbered from the low end of a register, and from the start of
   memory.  */
static bool
print_move (const bp_step *step, const char *syntax)
{
  const bp_insn *row = step->insn;
  unsigned count = step->width / row->lane, size = row->lane / 8;
  bool stores = row->price.kind == BP_STORE,
       reads_register
       = row->price.kind != BP_LOAD && !(row->flags & BP_FROM_SCALAR);
  printf ("  %s (\"%s\");\n  want = r;\n",
          stores                        ? "STORE"
          : reads_register              ? "WITHIN"
          : row->flags & BP_FROM_SCALAR ? "INTO"
                                        : "LOAD",
          syntax);
  printf ("  enum { FLIP = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? %u : 0 "
          "};\n",
          count - 1);
  for (unsigned n = 0; n < count; n++)
    {
      int lane = bp_step_lane (step, n);
      printf ("  %s ((char *) &want + %u * (%u ^ %s), ",
              lane < 0 ? "memset" : "memcpy", size, n, stores ? "0" : "FLIP");
      if (lane < 0)
        printf ("0, %u);\n", size);
      else
        printf ("(char *) &%c + %u * (%u ^ %s), %u);\n",
                "xy"[(unsigned)lane / count], size, (unsigned)lane % count,
                reads_register && (unsigned)lane < count ? "FLIP" : "0", size);
    }
  return true;
}

static bool
print_row (const bp_machine *machine, const bp_insn *row)
{
  bool is_sampled = false;
  for (unsigned width = 128; width <= machine->word_bits; width *= 2)
    {
      bp_step step = { row, width, .i = row->fits ? random_below (64) : 0 };
      while (step.i && !bp_step_is_valid (machine, &step))
        step.i--;
      step.i += !step.i && row->fits == bp_has_count;
      if (!bp_step_is_valid (machine, &step))
        continue;
      char syntax[BP_MAX_SYNTAX];
      bp_step_syntax (machine, &step, syntax);
      printf ("  BEGIN (%u, %u, %s)\n", width, bp_min (row->lane, 64),
              row->lane == 64 ? "double" : "float");
      is_sampled
          = (row->formula ? print_operation : print_move) (&step, syntax);
      puts ("  END");
    }
  return is_sampled;
}

void
print_plain_table_test (unsigned features)
{
  bp_machine machine = vector_machine (features);
  const bp_insn *rows = machine.target->plain_insns;
  puts (preamble);
  for (unsigned n = 0; rows[n].syntax; n++)
    if (bp_has (&machine, rows[n].features))
      print_row_verdict (n, &rows[n], print_row (&machine, &rows[n]));
  puts ("}");
}
