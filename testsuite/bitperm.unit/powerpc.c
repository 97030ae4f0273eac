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
                       10, .tuning = random_tuning () };
}

bp_machine
vector_machine (unsigned features)
{
  return (bp_machine){
    &bp_powerpc_vector_target, 128, features, 20, .tuning = random_tuning (),
    .preferred_bits = 128
  };
}

unsigned
random_vector_features (void)
{
  /* AltiVec, and POWER7 to POWER10.  */
  static const unsigned levels[] = { 0, 0x408, 0x58, 0x38, 0x3e };
  return levels[random_below (BP_COUNT (levels))];
}

const unsigned best_vector_features = 0x3e;
const bp_cpu *const target_cpus = bp_powerpc_cpus;

const char *const class_samples[BP_CLASS_COUNT] = {
  [BP_SIMPLE] = "xor 3, 4, 5",       [BP_SHIFT] = "rlwinm 3, 4, 5, 6, 7",
  [BP_WIDE_SWAP] = "brd 3, 4",       [BP_MULTIPLY] = "mulld 3, 4, 5",
  [BP_BY_MASK] = "pextd 3, 4, 5",    [BP_BY_CONTROL] = "bpermd 3, 4, 5",
  [BP_LOAD] = "ld 3, 0(4)",          [BP_STORE] = "std 3, 0(4)",
  [BP_VECTOR] = "vor 2, 3, 4",       [BP_SHUFFLE] = "vperm 2, 3, 4, 5",
  [BP_INTO_VECTOR] = "mtvsrd 34, 3", [BP_OUT_OF_VECTOR] = "mfvsrd 3, 34",
};
