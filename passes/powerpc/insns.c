/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The PowerPC instruction table.

   One instruction has several rows where GCC's patterns want several shapes
   for it.  In 64-bit registers the word rotates see the low word in both
   halves; GCC knows them there only where they act as plain shifts.  */

#include "powerpc/insns.h"

static const uint64_t low_word = UINT32_MAX;

bool
ppc_is_word_mask (uint64_t mask)
{
  uint64_t low = mask & low_word;
  if (mask == low)
    return low && low == bp_span (low);
  uint64_t hole = ~mask;
  return hole <= low_word && hole == bp_span (hole) && (low & 1) && low >> 31;
}

static bool
has_run (const bp_step *step)
{
  return step->i < step->width && bp_is_run (step->j, step->width)
         && step->j != bp_ones (step->width);
}

static unsigned
run_start (const bp_step *step)
{
  return bp_lowest (bp_run_starts (step->j, step->width));
}

static bool
is_plain_run (const bp_step *step)
{
  return has_run (step) && step->j == bp_span (step->j);
}

static bool
has_word_run (const bp_step *step)
{
  return step->width == 32 ? has_run (step)
                           : is_plain_run (step) && step->j <= low_word;
}

static bool
starts_at_bottom (const bp_step *step)
{
  return is_plain_run (step) && step->j & 1;
}

static bool
ends_at_top (const bp_step *step)
{
  return is_plain_run (step) && step->j >> 63;
}

static bool
starts_at_count (const bp_step *step)
{
  return has_run (step) && run_start (step) == step->i;
}

static bool
shifts_word_left (const bp_step *step)
{
  return has_word_run (step) && step->i <= run_start (step);
}

/* The count is that of the right shift.  */
static bool
shifts_word_right (const bp_step *step)
{
  return has_word_run (step) && step->i > 0
         && bp_length (step->j) + step->i <= 32;
}

static bool
has_word_mask (const bp_step *step)
{
  return step->i < 32 && ppc_is_word_mask (step->j);
}

bool
bp_ppc_is_misprinted (uint64_t count, uint64_t mask)
{
  bp_step step = { .width = 32, .i = count, .j = mask & low_word };
  return starts_at_count (&step) && !is_plain_run (&step);
}

static bool
is_misprinted (const bp_step *step)
{
  return bp_ppc_is_misprinted (step->i, step->j);
}

static bool
is_well_printed (const bp_step *step)
{
  return has_run (step) && !is_misprinted (step);
}

static bool
has_low_half (const bp_step *step)
{
  return step->j && step->j <= 0xffff;
}

static bool
has_high_half (const bp_step *step)
{
  return step->j && !(step->j & ~UINT64_C (0xffff0000));
}

static bool
has_short (const bp_step *step)
{
  return step->j <= 0x7fff;
}

/* clang-format off */
#define ONE(kind) { 1, 1, 4, BP_UNTIED, BP_##kind }
#define SIMPLE ONE (SIMPLE)
#define SHIFT ONE (SHIFT)
#define TIED { 1, 1, 4, BP_TIED_FIRST, BP_SHIFT }
/* These set a condition or the carry as well.  */
#define SLOW { 1, 1, 4, BP_UNTIED, BP_SIMPLE, .is_awkward = true }
/* The scheduler knows nothing of an asm, so let a real insn win a tie.  */
#define ASM_SIMPLE { 1, 1, 4, BP_UNTIED, BP_SHIFT, .is_awkward = true }
#define ASM_TIED { 1, 1, 4, BP_TIED_FIRST, BP_SHIFT, .is_awkward = true }
/* clang-format on */
#define TWICE(x) "(concat (rol:32 " x " i) (rol:32 " x " i))"
#define MASKED "(and (rol a i) j)"
#define INSERTED(x) "(ior (and " x " j) (and a (not j)))"

/* clang-format off */
const bp_insn ppc_insns[PPC_INSN_COUNT] = {
  [PPC_CONSTANT] = { "li %0,@j", "j", 32 + 64, .price = SIMPLE },

  [PPC_ROTLWI] = { "rotlwi %0,%1,@i", "(rol a i)", 32, 0, SHIFT, BP_EXTENDS, bp_has_count },
  [PPC_ROTLDI] = { "rotldi %0,%1,@i", "(rol a i)", 64, 0, SHIFT, 0, bp_has_count },
  [PPC_SLWI] = { "slwi %0,%1,@i", "(shl a i)", 32, 0, SHIFT, BP_EXTENDS, bp_has_count },
  [PPC_SLDI] = { "sldi %0,%1,@i", "(shl a i)", 64, 0, SHIFT, 0, bp_has_count },
  [PPC_SRWI] = { "srwi %0,%1,@i", "(shr a i)", 32, 0, SHIFT, BP_EXTENDS, bp_has_count },
  [PPC_SRDI] = { "srdi %0,%1,@i", "(shr a i)", 64, 0, SHIFT, 0, bp_has_count },
  [PPC_SRAWI] = { "srawi %0,%1,@i", "(sar a i)", 32, 0, SHIFT, 0, bp_has_count },
  [PPC_SRADI] = { "sradi %0,%1,@i", "(sar a i)", 64, 0, SHIFT, 0, bp_has_count },

  [PPC_CLEAR_WORD] = { "rlwinm %0,%1,0,@b,@e", "(and a j)", 32 + 64, 0, SHIFT, 0, has_word_run },
  [PPC_CLEAR_LEFT] = { "rldicl %0,%1,0,@B", "(and a j)", 64, 0, SHIFT, 0, starts_at_bottom },
  [PPC_CLEAR_RIGHT] = { "rldicr %0,%1,0,@E", "(and a j)", 64, 0, SHIFT, 0, ends_at_top },
  [PPC_ANDI] = { "andi. %0,%1,@j", "(and a j)", 32 + 64, 0, SLOW, 0, has_low_half },
  [PPC_ANDIS] = { "andis. %0,%1,@h", "(and a j)", 32 + 64, 0, SLOW, 0, has_high_half },

  [PPC_RLWINM] = { "rlwinm %0,%1,@i,@b,@e", MASKED, 32, 0, SHIFT, 0, has_run },
  [PPC_RLDICL] = { "rldicl %0,%1,@i,@B", MASKED, 64, 0, SHIFT, 0, starts_at_bottom },
  [PPC_RLDICR] = { "rldicr %0,%1,@i,@E", MASKED, 64, 0, SHIFT, 0, ends_at_top },
  [PPC_RLDIC] = { "rldic %0,%1,@i,@B", MASKED, 64, 0, SHIFT, 0, starts_at_count },
  [PPC_RLWINM_LEFT] = { "rlwinm %0,%1,@i,@b,@e", "(and (shl a i) j)", 64, 0, SHIFT, 0, shifts_word_left },
  [PPC_RLWINM_RIGHT] = { "rlwinm %0,%1,@r,@b,@e", "(and (shr a i) j)", 64, 0, SHIFT, 0, shifts_word_right },
  [PPC_RLWINM_TWICE] = { "rlwinm %0,%1,@i,@b,@e", "(and " TWICE ("a") " j)", 64, 0, ASM_SIMPLE, BP_NEEDS_ASM, has_word_mask },

  [PPC_RLWIMI_32] = { "rlwimi %0,%2,@i,@b,@e", INSERTED ("(rol b i)"), 32, BP_PPC_32, TIED, 0, has_run },
  [PPC_RLWIMI] = { "rlwimi %0,%2,@i,@b,@e", INSERTED ("(rol b i)"), 32, 0, TIED, 0, is_well_printed },
  [PPC_RLWIMI_MISPRINTED] = { "rlwimi %0,%2,@i,@b,@e", INSERTED ("(rol b i)"), 32, 0, TIED, BP_NEEDS_ASM, is_misprinted },
  [PPC_RLDIMI] = { "rldimi %0,%2,@i,@B", INSERTED ("(rol b i)"), 64, 0, TIED, 0, starts_at_count },
  [PPC_RLWIMI_LEFT] = { "rlwimi %0,%2,@i,@b,@e", INSERTED ("(shl b i)"), 64, 0, TIED, 0, shifts_word_left },
  [PPC_RLWIMI_RIGHT] = { "rlwimi %0,%2,@r,@b,@e", INSERTED ("(shr b i)"), 64, 0, TIED, 0, shifts_word_right },
  [PPC_RLWIMI_TWICE] = { "rlwimi %0,%2,@i,@b,@e", INSERTED (TWICE ("b")), 64, 0, ASM_TIED, BP_NEEDS_ASM, has_word_mask },

  [PPC_AND] = { "and %0,%1,%2", "(and a b)", 32 + 64, .price = SIMPLE },
  [PPC_OR] = { "or %0,%1,%2", "(ior a b)", 32 + 64, .price = SIMPLE },
  [PPC_XOR] = { "xor %0,%1,%2", "(xor a b)", 32 + 64, .price = SIMPLE },
  [PPC_NOT] = { "not %0,%1", "(not a)", 32 + 64, .price = SIMPLE },
  [PPC_ORI] = { "ori %0,%1,@j", "(ior a j)", 32 + 64, 0, SIMPLE, 0, has_low_half },
  [PPC_ORIS] = { "oris %0,%1,@h", "(ior a j)", 32 + 64, 0, SIMPLE, 0, has_high_half },
  [PPC_XORI] = { "xori %0,%1,@j", "(xor a j)", 32 + 64, 0, SIMPLE, 0, has_low_half },
  [PPC_XORIS] = { "xoris %0,%1,@h", "(xor a j)", 32 + 64, 0, SIMPLE, 0, has_high_half },

  [PPC_EXTSB] = { "extsb %0,%1", "(sext a:8)", 32 + 64, .price = SIMPLE },
  [PPC_EXTSH] = { "extsh %0,%1", "(sext a:16)", 32 + 64, .price = SIMPLE },
  [PPC_EXTSW] = { "extsw %0,%1", "(sext a:32)", 64, .price = SIMPLE },

  [PPC_BRW] = { "brw %0,%1", "(bswap a)", 32, BP_PPC_POWER10, ONE (WIDE_SWAP) },
  [PPC_BRD] = { "brd %0,%1", "(bswap a)", 64, BP_PPC_POWER10, ONE (WIDE_SWAP) },
  [PPC_XXBRD] = { "mtvsrd 0,%1; xxbrd 0,0; mfvsrd %0,0", "(bswap a)", 64, BP_PPC_VSX_SWAP, { 3, 3, 12, BP_UNTIED, BP_INTO_VECTOR, .delay = 1 } },
  [PPC_PEXTD] = { "pextd %0,%1,%2", "(gather a b)", 64, BP_PPC_POWER10, ONE (BY_MASK), .pattern = { NULL, "pextd" } },
  [PPC_PDEPD] = { "pdepd %0,%1,%2", "(scatter a b)", 64, BP_PPC_POWER10, ONE (BY_MASK), .pattern = { NULL, "pdepd" } },
  [PPC_CFUGED] = { "cfuged %0,%1,%2", "(partition a b)", 64, BP_PPC_POWER10, ONE (BY_MASK), .pattern = { NULL, "cfuged" } },
  [PPC_BPERMD] = { "bpermd %0,%1,%2", "(fromtop b a)", 64, BP_PPC_BPERMD, ONE (BY_CONTROL), .pattern = { NULL, "bpermd_di" } },
  [PPC_MULLW] = { "mullw %0,%1,%2", "(mult a b)", 32, BP_PPC_STEADY_MULTIPLY, ONE (MULTIPLY) },
  [PPC_MULLD] = { "mulld %0,%1,%2", "(mult a b)", 64, BP_PPC_STEADY_MULTIPLY, ONE (MULTIPLY) },

  [PPC_FIRST_FOR_COUNTS] = { "neg %0,%1", "(neg a)", 32, 0, SIMPLE, BP_TAKES_COUNT },
  { "subfic %0,%1,@j", "(minus j a)", 32, 0, SIMPLE, BP_TAKES_COUNT, has_short },
  { "rotlw %0,%1,%2", "(rotl a b)", 32, 0, SHIFT, BP_TAKES_COUNT },
  { "rotld %0,%1,%2", "(rotl a b:32)", 64, 0, SHIFT, BP_TAKES_COUNT },
  { "srw %0,%1,%2", "(shr a b)", 32, 0, SHIFT, BP_TAKES_COUNT },
  { "srd %0,%1,%2", "(shr a b:32)", 64, 0, SHIFT, BP_TAKES_COUNT },
  /* As plain shifts, these would go wrong if a large count became a constant.  */
  { "slw %0,%1,%2", "(slw a b)", 32, 0, SHIFT, BP_TAKES_COUNT | BP_NEEDS_ASM },
  { "sld %0,%1,%2", "(slw a b)", 64, 0, SHIFT, BP_TAKES_COUNT | BP_NEEDS_ASM },
  { "srw %0,%1,%2", "(srw a b)", 32, 0, SHIFT, BP_TAKES_COUNT | BP_NEEDS_ASM },
  { "srd %0,%1,%2", "(srw a b)", 64, 0, SHIFT, BP_TAKES_COUNT | BP_NEEDS_ASM },
};
/* clang-format on */

/* The manuals number bits from the top: @b and @e are where a word's mask
   begins and ends, @B and @E the same in a doubleword.  @r rotates left as far
   as i shifts right, and @h is the high half of j.  */
uint64_t
ppc_syntax_field (const bp_step *step, char letter)
{
  if (letter == 'r' || letter == 'h')
    return letter == 'r' ? 32 - step->i : step->j >> 16;
  unsigned width = letter == 'b' || letter == 'e' ? 32 : 64;
  uint64_t mask = step->j & bp_ones (width);
  bool begins = letter == 'b' || letter == 'B';
  /* Only a mask that wraps reaches the upper word.  */
  if (mask == bp_ones (width))
    return step->j > mask ? begins : begins ? 0 : width - 1;
  unsigned start = bp_lowest (bp_run_starts (mask, width));
  return width - 1
         - (begins ? (start + bp_popcount (mask) - 1) % width : start);
}
