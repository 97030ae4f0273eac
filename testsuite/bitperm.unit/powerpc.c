#include "unit.h"

#include "powerpc/powerpc.h"

const char asm_operands[]
    = "\"+r\" (r) : \"r\" (a), \"r\" (b), \"r\" (n) : \"cr0\", \"xer\"";

const char *
asm_modifier (unsigned width)
{
  (void)width;
  return "";
}

bp_machine
machine_with (unsigned word_bits, unsigned features)
{
  return (bp_machine){ &bp_powerpc_target, word_bits,
                       word_bits == 32 ? BP_PPC_32
                                       : features & ~(unsigned)BP_PPC_32,
                       10 };
}

bp_machine
vector_machine (unsigned features)
{
  return (bp_machine){ &bp_powerpc_vector_target, 128, features, 20 };
}

unsigned
random_vector_features (void)
{
  /* AltiVec, and POWER7 to POWER10.  */
  static const unsigned levels[] = { 0, 0x08, 0x58, 0x38, 0x3e };
  return levels[random_below (BP_COUNT (levels))];
}
