#include "unit.h"

#include "x86/x86.h"

/* These registers have every kind of part.  */
const char asm_operands[] = "\"+a\" (r) : \"b\" (a), \"d\" (b), \"c\" (n)";

const char *
asm_modifier (unsigned width)
{
  return width == 8 ? "b" : width == 16 ? "w" : width == 32 ? "k" : "";
}

bp_machine
machine_with (unsigned word_bits, unsigned features)
{
  return (bp_machine){ &bp_x86_target, word_bits, features,
                       word_bits == 32 ? 3 : 9 };
}

bp_machine
vector_machine (unsigned features)
{
  unsigned width = features & BP_X86_AVX512 ? 512
                   : features & BP_X86_AVX2 ? 256
                                            : 128;
  return (bp_machine){ &bp_x86_vector_target, width, features, 16 };
}

unsigned
random_vector_features (void)
{
  /* SSE2, SSSE3, SSE4.1, AVX2 with SSE4A, AVX-512, and everything.  */
  static const unsigned levels[] = { 0, 0x1, 0x3, 0x1f, 0x43b, 0x7ff };
  return levels[random_below (BP_COUNT (levels))];
}
