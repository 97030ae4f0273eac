/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The x86 instruction table.  Sizes leave out the REX prefix and any
   immediate that depends on its value; prices.c adds them.  */

#include "x86/insns.h"

static bool
has_scale (const bp_step *step)
{
  return step->i >= 1 && step->i <= 3;
}

static bool
has_immediate (const bp_step *step)
{
  return bp_fits_signed (step->j, 32, step->width);
}

static bool
has_displacement (const bp_step *step)
{
  return step->j && step->j <= INT32_MAX;
}

static bool
masks_count (const bp_step *step)
{
  return step->i == step->width - 1;
}

/* clang-format off */
#define UNTIED(kind, bytes) { 1, 1, bytes, BP_UNTIED, BP_##kind }
#define TIED(kind, bytes) { 1, 1, bytes, BP_TIED_FIRST, BP_##kind }
#define EITHER { 1, 1, 2, BP_TIED_EITHER }
/* clang-format on */
#define COUNTED BP_TAKES_COUNT
#define ADDRESS (BP_EXTENDS | BP_NEEDS_REGISTERS)

const bp_insn x86_insns[X86_INSN_COUNT] = {
#define BP_INSN(name, ...) { __VA_ARGS__ },
#include "x86/insns.def"
#undef BP_INSN
};
