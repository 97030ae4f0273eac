/* What GCC's x86 options say about the machine.  */

#include "rtl/pass.h"

extern "C"
{
#include "x86/x86.h"
}

static bool
is_amd (processor_type cpu)
{
  return cpu >= PROCESSOR_GEODE;
}

/* Excavator, Zen 1 and Zen 2 run pext and pdep in microcode.  Code is safe
   from them only if it is built for some other CPU, or for AVX-512.  */
static bool
pext_is_fast ()
{
  if (bitperm::options.pext != bitperm::PEXT_AUTO)
    return bitperm::options.pext == bitperm::PEXT_ON;
  bool for_intel
      = ix86_arch == PROCESSOR_HASWELL
        || (ix86_arch >= PROCESSOR_SKYLAKE && ix86_arch < PROCESSOR_INTEL);
  return TARGET_AVX512F || ix86_arch >= PROCESSOR_ZNVER3
         || (for_intel && !is_amd (ix86_tune));
}

static bool
double_shifts_are_fast ()
{
  return !is_amd (ix86_tune)
         && !(ix86_tune >= PROCESSOR_BONNELL && ix86_tune <= PROCESSOR_KNM);
}

bp_machine
bitperm::current_machine ()
{
  bool for_size = optimize_function_for_size_p (cfun);
  bp_machine machine = {};
  machine.target = &bp_x86_target;
  machine.scratch_registers = TARGET_64BIT ? 9 : 3;
  machine.features
      = (TARGET_BMI ? BP_X86_BMI : 0) | (TARGET_BSWAP ? BP_X86_BSWAP : 0)
        | (TARGET_BMI2 && pext_is_fast () ? BP_X86_FAST_PEXT : 0)
        | (for_size || double_shifts_are_fast () ? BP_X86_FAST_SHLD : 0)
        | (for_size || !TARGET_PARTIAL_REG_STALL ? BP_X86_PARTIAL_WRITES : 0)
        | (is_amd (ix86_tune) ? BP_X86_FAST_BEXTR : 0)
        | (TARGET_BMI2 && !for_size ? BP_X86_RORX : 0);
  return machine;
}

bp_machine
bitperm::current_vector_machine ()
{
  bool avx512 = TARGET_AVX512VL && TARGET_AVX512BW && TARGET_AVX512DQ;
  bp_machine machine = {};
  machine.target = &bp_x86_vector_target;
  machine.word_bits = avx512 ? 512 : TARGET_AVX2 ? 256 : TARGET_SSE2 ? 128 : 0;
  machine.scratch_registers = !TARGET_64BIT ? 8 : avx512 ? 32 : 16;
  machine.features
      = (TARGET_SSSE3 ? BP_X86_SSSE3 : 0) | (TARGET_SSE4_1 ? BP_X86_SSE4_1 : 0)
        | (TARGET_SSE4A ? BP_X86_SSE4A : 0) | (TARGET_AVX ? BP_X86_AVX : 0)
        | (TARGET_AVX2 ? BP_X86_AVX2 : 0) | (avx512 ? BP_X86_AVX512 : 0)
        | (avx512 && TARGET_AVX512VBMI ? BP_X86_VBMI : 0)
        | (avx512 && TARGET_AVX512VBMI2 ? BP_X86_VBMI2 : 0)
        | (TARGET_GFNI ? BP_X86_GFNI : 0);
  return machine;
}

/* GCC's own move would build a repeating constant in three instructions, which
   no later pass folds into its user.  */
rtx
bitperm::place_vector_constant (rtx constant)
{
  return validize_mem (force_const_mem (GET_MODE (constant), constant));
}

const bool bitperm::reads_argument_slots = true;

void
bitperm::repair_insn (rtx_insn *)
{
}
