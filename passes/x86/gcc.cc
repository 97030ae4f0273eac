/* What GCC's x86 options say about the machine.  */

#include "glue/insns.h"
#include "glue/target-hooks.h"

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
  return TARGET_AVX512F || (ix86_arch >= PROCESSOR_ZNVER3 && TARGET_VAES)
         || (for_intel && !is_amd (ix86_tune));
}

static bool
double_shifts_are_fast ()
{
  return !is_amd (ix86_tune)
         && !(ix86_tune >= PROCESSOR_BONNELL && ix86_tune < PROCESSOR_SKYLAKE);
}

bp_machine
bitperm::current_machine ()
{
  bool for_size = optimize_function_for_size_p (cfun);
  bp_machine machine = {};
  machine.target = &bp_x86_target;
  machine.word_bits = BITS_PER_WORD;
  machine.place.for_size = for_size;
  machine.scratch_registers = TARGET_64BIT ? 9 : 3;
  machine.shifts_need_copy = !TARGET_BMI2;
  machine.features
      = (TARGET_BMI ? BP_X86_BMI : 0) | (TARGET_CMOVE ? BP_X86_CMOV : 0)
        | (TARGET_BSWAP ? BP_X86_BSWAP : 0)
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
  /* With -mno-evex512, the instructions stop at 256 bits.  */
  machine.word_bits = avx512 && targetm.vector_mode_supported_p (V16SImode)
                          ? 512
                      : TARGET_AVX2 ? 256
                      : TARGET_SSE2 ? 128
                                    : 0;
  machine.omits_v = !TARGET_AVX;
  machine.scratch_registers = !TARGET_64BIT ? 8 : avx512 ? 32 : 16;
  machine.features
      = (TARGET_SSSE3 ? BP_X86_SSSE3 : 0) | (TARGET_SSE4_1 ? BP_X86_SSE4_1 : 0)
        | (TARGET_SSE4A ? BP_X86_SSE4A : 0) | (TARGET_AVX ? BP_X86_AVX : 0)
        | (TARGET_AVX2 ? BP_X86_AVX2 : 0) | (avx512 ? BP_X86_AVX512 : 0)
        | (avx512 && TARGET_AVX512VBMI ? BP_X86_VBMI : 0)
        | (avx512 && TARGET_AVX512VBMI2 ? BP_X86_VBMI2 : 0)
        | (avx512 && TARGET_AVX512BITALG ? BP_X86_BITALG : 0)
        | (avx512 && BITPERM_SHIFTS_WORDS_BY_LANE ? BP_X86_WORD_SHIFTS : 0)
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

/* In the other code models, the constant's address needs insns of its own.  */
bool
bitperm::prefers_loaded_constants ()
{
  return (TARGET_64BIT || !flag_pic) && ix86_cmodel != CM_LARGE
         && ix86_cmodel != CM_LARGE_PIC;
}

/* GCC has no pattern for the 16-bit double shifts.  */
static rtx
expand_narrow_double_shift (bool left, rtx x, rtx filler, rtx count)
{
  rtx result = gen_reg_rtx (HImode), inputs[] = { x, filler, count };
  const char *syntax
      = left ? "shld{w %3,%2,%0| %0,%2,%3}" : "shrd{w %3,%2,%0| %0,%2,%3}";
  if (!bitperm::emit_asm (result, syntax, "=r", "0rc", inputs))
    return NULL_RTX;
  rtx_insn *insn = get_last_insn ();
  PATTERN (insn) = gen_rtx_PARALLEL (
      VOIDmode,
      gen_rtvec (2, PATTERN (insn), gen_hard_reg_clobber (CCmode, FLAGS_REG)));
  return result;
}

/* GCC's pattern gives the carry the wrong sense, and combine believes it.  */
static rtx
expand_bit_test (rtx x, rtx position)
{
  rtx flags = gen_rtx_REG (CCCmode, FLAGS_REG), carry = gen_reg_rtx (QImode),
      inputs[] = { x, position };
  return bitperm::emit_asm (flags, "bt {%2,%1|%1,%2}", "=Bf", "rr", inputs)
                 && bitperm::emit_if_recognised (gen_rtx_SET (
                     carry, gen_rtx_EQ (QImode, flags, const0_rtx)))
             ? convert_to_mode (GET_MODE (x), carry, true)
             : NULL_RTX;
}

rtx
bitperm::expand_hardware_shift (bp_op op, rtx x, rtx filler, rtx count)
{
  if (op == BP_TEST_BIT)
    return expand_bit_test (x, filler);
  if (!BP_ASSUME (op == BP_FSHL || op == BP_FSHR))
    return NULL_RTX;
  bool left = op == BP_FSHL;
  count = view_as (QImode, count);
  if (GET_MODE (x) == HImode)
    return expand_narrow_double_shift (left, x, filler, count);
  const char *names[][2]
      = { { "x86_shrd", "x86_shld" }, { "x86_64_shrd", "x86_64_shld" } };
  const insn_data_d *pattern
      = find_pattern (names[GET_MODE (x) == DImode][left]);
  if (!pattern)
    return NULL_RTX;
  rtx result = copy_to_reg (x);
  emit_insn (pattern->genfun (result, filler, count));
  return result;
}

rtx
bitperm::expand_lane_shift (bp_op op, const vec<rtx> &operands)
{
  bool left = op == BP_ROTL || op == BP_FSHL;
  if (operands.length () == 2
      && GET_MODE_UNIT_BITSIZE (GET_MODE (operands[0])) > 16)
    return emit_for_mode (left ? "avx512vl_rolv%s avx512f_rolv%s"
                               : "avx512vl_rorv%s avx512f_rorv%s",
                          operands);
  auto_vec<rtx> inputs;
  for (unsigned n : { 0U, operands.length () - 2, operands.length () - 1 })
    inputs.safe_push (operands[n]);
  return emit_for_mode (left ? "vpshldv_%s" : "vpshrdv_%s", inputs);
}

const bool bitperm::reads_argument_slots = true;

void
bitperm::shield_insn (rtx_insn *)
{
}

void
bitperm::repair_insn (rtx_insn *)
{
}
