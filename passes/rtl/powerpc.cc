/* What GCC's PowerPC options say about the machine, and the inserts that GCC
 * gets wrong there.  */

#include "expand/expand.h"
#include "rtl/pass.h"

extern "C"
{
#include "powerpc/powerpc.h"
}

bp_machine
bitperm::current_machine ()
{
  bp_machine machine = {};
  machine.target = &bp_powerpc_target;
  machine.word_bits = BITS_PER_WORD;
  machine.for_size = optimize_function_for_size_p (cfun);
  machine.scratch_registers = 10;
  machine.features = (TARGET_POWERPC64 ? 0 : BP_PPC_32)
                     | (TARGET_POWER10 ? BP_PPC_POWER10 : 0)
                     | (TARGET_PREFIXED ? BP_PPC_PREFIXED : 0)
                     | (TARGET_POPCNTD ? BP_PPC_BPERMD : 0)
                     | (TARGET_VSX ? BP_PPC_VSX : 0)
                     | (TARGET_P8_VECTOR ? BP_PPC_POWER8_VECTOR : 0)
                     | (TARGET_P9_VECTOR ? BP_PPC_POWER9_VECTOR : 0);
  return machine;
}

bp_machine
bitperm::current_vector_machine ()
{
  bp_machine machine = current_machine ();
  machine.target = &bp_powerpc_vector_target;
  machine.word_bits = TARGET_ALTIVEC ? 128 : 0;
  machine.scratch_registers = 20;
  machine.features |= TARGET_VSX && !TARGET_P9_VECTOR && !BYTES_BIG_ENDIAN
                          ? BP_PPC_SWAPS_LOADS
                          : 0;
  return machine;
}

rtx
bitperm::place_vector_constant (rtx constant)
{
  /* GCC sees that a constant is a splat only at the width of the splat.  */
  for (machine_mode mode : { E_V16QImode, E_V8HImode, E_V4SImode })
    {
      rtx splat = simplify_gen_subreg (mode, constant, GET_MODE (constant), 0);
      if (const_vec_duplicate_p (splat) && easy_vector_constant (splat, mode))
        return force_reg (mode, splat);
    }
  /* One prefixed load beats the three instructions that GCC might use.  */
  if (TARGET_PREFIXED)
    return copy_to_reg (
        validize_mem (force_const_mem (GET_MODE (constant), constant)));
  return force_reg (GET_MODE (constant), constant);
}

void
bitperm::load_built_constant (rtx_insn *)
{
}

/* As a plain shift, this would go wrong if its count became a constant.  */
rtx
bitperm::expand_hardware_shift (bp_op op, rtx x, rtx count, rtx)
{
  const char *syntax[][2] = { { "srw %0,%1,%2", "slw %0,%1,%2" },
                              { "srd %0,%1,%2", "sld %0,%1,%2" } };
  rtx result = gen_reg_rtx (GET_MODE (x)), inputs[] = { x, count };
  return emit_asm (result, syntax[GET_MODE (x) == DImode][op == BP_OUT_LEFT],
                   "=r", "rr", inputs)
             ? result
             : NULL_RTX;
}

rtx
bitperm::expand_lane_shift (bp_op, const vec<rtx> &operands)
{
  return emit_for_mode ("vrotl%s3", operands);
}

const bool bitperm::reads_argument_slots = false;

/* Whether HALF of an insert is a rotate and a mask, both by constants.  */
static bool
is_masked_rotate (rtx half)
{
  return GET_CODE (half) == AND && CONST_INT_P (XEXP (half, 1))
         && GET_CODE (XEXP (half, 0)) == ROTATE
         && CONST_INT_P (XEXP (XEXP (half, 0), 1));
}

/* GCC prints some word inserts as rldimi.  Rotating first leaves an insert
   whose count is 0, where no wrapping mask can start.  */
static void
repair_word_insert (rtx_insn *insn, rtx half)
{
  rtx rotate = XEXP (half, 0);
  if (!bp_ppc_is_misprinted (UINTVAL (XEXP (rotate, 1)),
                             UINTVAL (XEXP (half, 1))))
    return;
  rtx turned = gen_reg_rtx (SImode);
  emit_insn_before (gen_rtx_SET (turned, copy_rtx (rotate)), insn);
  XEXP (rotate, 0) = turned;
  XEXP (rotate, 1) = const0_rtx;
  INSN_CODE (insn) = -1;
  df_insn_rescan (insn);
}

/* GCC prints a double word's rotate into the low word as an rlwimi, but leaves
   its count above 31.  The same as a shift is printed right.  */
static void
repair_double_insert (rtx_insn *insn, rtx half)
{
  rtx rotate = XEXP (half, 0);
  HOST_WIDE_INT count = INTVAL (XEXP (rotate, 1));
  if (count >= 32 && !(UINTVAL (XEXP (half, 1)) >> 32))
    validate_change (
        insn, &XEXP (half, 0),
        gen_rtx_LSHIFTRT (DImode, XEXP (rotate, 0), GEN_INT (64 - count)),
        false);
}

void
bitperm::repair_insn (rtx_insn *insn)
{
  rtx set = TARGET_POWERPC64 ? single_set (insn) : NULL_RTX;
  if (!set || GET_CODE (SET_SRC (set)) != IOR)
    return;
  for (rtx half : { XEXP (SET_SRC (set), 0), XEXP (SET_SRC (set), 1) })
    if (GET_MODE (half) == SImode && is_masked_rotate (half))
      repair_word_insert (insn, half);
    else if (GET_MODE (half) == DImode && is_masked_rotate (half))
      repair_double_insert (insn, half);
}
