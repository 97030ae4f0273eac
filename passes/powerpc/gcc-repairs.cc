/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The inserts and merges that GCC gets wrong on PowerPC.  */

#include "glue/insns.h"
#include "glue/target-hooks.h"

extern "C"
{
#include "powerpc/powerpc.h"
}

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

/* In GCC 12 to 14.1, the patterns for the merges are true only of big-endian
   vectors (PR106069), so the optimisers read the wrong lane from one.  Until
   combine is over, each merge is an asm, with its pattern's name as a
   comment.  */
static const char merge_prefix[] = "altivec_vmrg";

void
bitperm::shield_insn (rtx_insn *insn)
{
  rtx set = PATTERN (insn);
  if (GET_CODE (set) != SET || GET_CODE (SET_SRC (set)) != VEC_SELECT
      || GET_CODE (XEXP (SET_SRC (set), 0)) != VEC_CONCAT
      || recog_memoized (insn) < 0)
    return;
  const char *name = insn_data[INSN_CODE (insn)].name;
  if (BYTES_BIG_ENDIAN || !name
      || strncmp (name, merge_prefix, strlen (merge_prefix)) != 0
      || !strstr (name, "_direct") || strstr (name, "_le"))
    return;
  char syntax[BP_MAX_SYNTAX];
  snprintf (syntax, sizeof syntax, "vmrg%.2s %%0,%%1,%%2 # %s",
            name + strlen (merge_prefix), name);
  rtx both = XEXP (SET_SRC (set), 0),
      inputs[] = { XEXP (both, 0), XEXP (both, 1) };
  start_sequence ();
  emit_asm (SET_DEST (set), syntax, "=v", "vv", inputs);
  rtx hidden = PATTERN (get_insns ());
  end_sequence ();
  validate_change (insn, &PATTERN (insn), hidden, false);
}

/* If the pattern will not take the operands, the asm is right too.  */
static void
restore_merge (rtx_insn *insn, rtx set)
{
  rtx body = SET_SRC (set);
  const char *name = strstr (ASM_OPERANDS_TEMPLATE (body), merge_prefix);
  if (name && ASM_OPERANDS_SOURCE_LOCATION (body) == UNKNOWN_LOCATION)
    validate_change (insn, &PATTERN (insn),
                     bitperm::find_pattern (name)->genfun (
                         SET_DEST (set), ASM_OPERANDS_INPUT (body, 0),
                         ASM_OPERANDS_INPUT (body, 1)),
                     false);
}

void
bitperm::repair_insn (rtx_insn *insn)
{
  if (GET_CODE (PATTERN (insn)) == SET
      && GET_CODE (SET_SRC (PATTERN (insn))) == ASM_OPERANDS)
    return restore_merge (insn, PATTERN (insn));
  rtx set = TARGET_POWERPC64 ? single_set (insn) : NULL_RTX;
  if (!set || GET_CODE (SET_SRC (set)) != IOR)
    return;
  for (rtx half : { XEXP (SET_SRC (set), 0), XEXP (SET_SRC (set), 1) })
    if (GET_MODE (half) == SImode && is_masked_rotate (half))
      repair_word_insert (insn, half);
    else if (GET_MODE (half) == DImode && is_masked_rotate (half))
      repair_double_insert (insn, half);
}
