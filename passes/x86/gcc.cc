/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What GCC's x86 options say about the machine.  */

#include "glue/insns.h"
#include "glue/target-hooks.h"

extern "C"
{
#include "x86/x86.h"
}

static bool
has_fast_pext ()
{
  using namespace bitperm;
  return TARGET_BMI2
         && (options.pext == PEXT_AUTO
                 ? TARGET_AVX512F
                       || bp_x86_has_fast_pext (processor_names[ix86_arch],
                                                processor_names[ix86_tune],
                                                TARGET_VAES)
                 : options.pext == PEXT_ON);
}

static const bp_tuning *
current_tuning ()
{
  return bp_x86_tuning (processor_names[ix86_arch], processor_names[ix86_tune],
                        has_fast_pext ());
}

bp_machine
bitperm::current_machine ()
{
  bool for_size = optimize_function_for_size_p (cfun);
  const bp_tuning *tuning = current_tuning ();
  bp_machine machine = {};
  machine.tuning = tuning;
  machine.target = &bp_x86_target;
  machine.word_bits = BITS_PER_WORD;
  machine.place.for_size = for_size;
  machine.scratch_registers = TARGET_64BIT ? 9 : 3;
  machine.shifts_need_copy = !TARGET_BMI2;
  machine.features
      = (TARGET_BMI ? BP_X86_BMI : 0) | (TARGET_CMOVE ? BP_X86_CMOV : 0)
        | (TARGET_BSWAP ? BP_X86_BSWAP : 0)
        | (has_fast_pext () ? BP_X86_FAST_PEXT : 0)
        | (for_size || bp_is_fast (tuning, BP_DOUBLE_SHIFT, 3)
               ? BP_X86_FAST_SHLD
               : 0)
        | (bp_is_fast (tuning, BP_BY_CONTROL, 1) ? BP_X86_FAST_BEXTR : 0)
        | (ix86_arch != PROCESSOR_I386 && ix86_arch != PROCESSOR_I486
               ? BP_X86_STEADY_MULTIPLY
               : 0)
        | (for_size || !TARGET_PARTIAL_REG_STALL ? BP_X86_PARTIAL_WRITES : 0)
        | (TARGET_BMI2 && !for_size ? BP_X86_RORX : 0);
  return machine;
}

bp_machine
bitperm::current_vector_machine ()
{
  bool avx512 = TARGET_AVX512VL && TARGET_AVX512BW && TARGET_AVX512DQ
                && !fixed_regs[FIRST_MASK_REG + 1];
  bp_machine machine = {};
  machine.target = &bp_x86_vector_target;
  /* With -mno-evex512, the instructions stop at 256 bits.  */
  machine.word_bits = avx512 && targetm.vector_mode_supported_p (V16SImode)
                          ? 512
                      : TARGET_AVX2 ? 256
                      : TARGET_SSE2 ? 128
                                    : 0;
  machine.omits_v = !TARGET_AVX;
  machine.has_ternary_logic = avx512;
  machine.least_alignment = 1;
  machine.tuning = current_tuning ();
  /* Only a pass of -O2 clears the upper halves again, and SSE code is slow
     while they are dirty.  */
  bool clears
      = TARGET_VZEROUPPER && flag_expensive_optimizations && !optimize_size;
  machine.preferred_bits
      = MIN (machine.word_bits, !clears || TARGET_PREFER_AVX128 ? 128U
                                : TARGET_PREFER_AVX256          ? 256U
                                                                : 512U);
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
bitperm::shuffles_within_segments (rtx_insn *insn)
{
  return recog_memoized (insn) >= 0
         && strstr (get_insn_name (INSN_CODE (insn)), "pshufb");
}

#define SET_MASK                                                              \
  "mov {$-1, %1|%1, -1}\n\tbzhi {%3, %1, %1|%1, %1, %3}\n\t"                  \
  "kmovq {%1, %2|%2, %1}\n\t"
const bitperm::length_access bitperm::access_by_length
    = { SET_MASK "vmovdqu8 {(%4), %0%{%2%}%{z%}|%0%{%2%}%{z%}, [%4]}",
        SET_MASK "vmovdqu8 {%6, (%4)%{%2%}|[%4]%{%2%}, %6}",
        "=v",
        "v",
        "=Yk",
        "r" };

bool
bitperm::has_access_by_length ()
{
  return TARGET_64BIT && TARGET_BMI2
         && current_vector_machine ().features & BP_X86_AVX512;
}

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

static rtx
expand_select (rtx chosen, rtx otherwise, rtx tested)
{
  rtx result = gen_reg_rtx (GET_MODE (chosen));
  const insn_data_d *pattern = bitperm::find_pattern (
      GET_MODE (result) == DImode ? "movdicc" : "movsicc");
  rtx body = pattern->genfun (
      result, gen_rtx_NE (VOIDmode, tested, const0_rtx), chosen, otherwise);
  return body && emit_insn (body) ? result : NULL_RTX;
}

rtx
bitperm::emit_target_step (const bp_step *step, const rtx *inputs)
{
  machine_mode mode = int_mode_for_size (step->width, 0).require ();
  rtx a = force_reg (mode, view_as (mode, inputs[0])),
      b = force_reg (mode, view_as (mode, inputs[1]));
  bp_op op = bp_formula_op (step->insn->formula);
  return op == BP_TEST_BIT ? expand_bit_test (a, b)
         : op == BP_SELECT
             ? expand_select (a, b, inputs[2])
             : expand_narrow_double_shift (op == BP_FSHL, a, b,
                                           view_as (QImode, inputs[2]));
}

const bool bitperm::reads_argument_slots = true;

void
bitperm::shield_insn (rtx_insn *)
{
}

/* With AVX512VL, GCC 12 prints the extraction of a 64-bit lane from the start
   of an upper block as vextracti64x2, which needs AVX512DQ.  That of the whole
   block is printed right.  */
void
bitperm::repair_insn (rtx_insn *insn)
{
  rtx set = TARGET_AVX512F && !TARGET_AVX512DQ ? single_set (insn) : NULL_RTX;
  if (!set || GET_CODE (SET_SRC (set)) != VEC_SELECT)
    return;
  rtx select = SET_SRC (set), lane = XVECEXP (XEXP (select, 1), 0, 0);
  scalar_mode mode;
  if (!is_a<scalar_mode> (GET_MODE (select), &mode)
      || GET_MODE_SIZE (mode) != 8 || !CONST_INT_P (lane) || INTVAL (lane) < 2
      || INTVAL (lane) % 2 || !register_operand (XEXP (select, 0), VOIDmode))
    return;
  /* A block of four lanes of 32 bits needs only AVX512F.  */
  rtx vector = XEXP (select, 0),
      whole = gen_lowpart (known_eq (GET_MODE_SIZE (GET_MODE (vector)), 64)
                               ? V16SImode
                               : V8SImode,
                           vector),
      block = gen_reg_rtx (V4SImode);
  rtvec lanes = rtvec_alloc (4);
  for (int n = 0; n < 4; n++)
    RTVEC_ELT (lanes, n) = GEN_INT (2 * INTVAL (lane) + n);
  rtx_insn *extraction = emit_insn_before (
      gen_rtx_SET (block,
                   gen_rtx_VEC_SELECT (V4SImode, whole,
                                       gen_rtx_PARALLEL (VOIDmode, lanes))),
      insn);
  rtx first = gen_rtx_VEC_SELECT (
      mode, gen_lowpart (mode == DFmode ? V2DFmode : V2DImode, block),
      gen_rtx_PARALLEL (VOIDmode, gen_rtvec (1, const0_rtx)));
  if (recog_memoized (extraction) < 0
      || !validate_change (insn, &SET_SRC (set), first, false))
    delete_insn (extraction);
}
