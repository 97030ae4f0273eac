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

const bp_insn ppc_insns[PPC_INSN_COUNT] = {
#define BP_INSN(name, ...) { __VA_ARGS__ },
#include "powerpc/insns.def"
#undef BP_INSN
};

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
