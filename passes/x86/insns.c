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

#define UNTIED(kind, bytes)                                                   \
  {                                                                           \
    1, 1, bytes, BP_UNTIED, BP_##kind                                         \
  }
#define TIED(kind, bytes)                                                     \
  {                                                                           \
    1, 1, bytes, BP_TIED_FIRST, BP_##kind                                     \
  }
#define EITHER                                                                \
  {                                                                           \
    1, 1, 2, BP_TIED_EITHER                                                   \
  }
#define COUNTED BP_TAKES_COUNT
#define ADDRESS (BP_EXTENDS | BP_NEEDS_REGISTERS)

/* clang-format off */
const bp_insn x86_insns[X86_INSN_COUNT] = {
  [X86_CONSTANT] = { "mov $@j,%0", "j", 32 + 64, .price = UNTIED (SIMPLE, 5) },

  [X86_LEA_SCALE] = { "lea 0(,%1,@s),%0", "(shl a i)", 32 + 64, 0, UNTIED (SCALE, 7), ADDRESS, has_scale },
  [X86_SHL] = { "shl $@i,%0", "(shl a i)", 32 + 64, 0, TIED (SHIFT, 3), BP_EXTENDS, bp_has_count },
  [X86_SHR] = { "shr $@i,%0", "(shr a i)", 32 + 64, 0, TIED (SHIFT, 3), BP_EXTENDS, bp_has_count },
  [X86_SAR] = { "sar $@i,%0", "(sar a i)", 32 + 64, 0, TIED (SHIFT, 3), BP_EXTENDS, bp_has_count },
  [X86_RORX] = { "rorx $@r,%1,%0", "(rol a i)", 32 + 64, BP_X86_RORX, UNTIED (SHIFT, 6), BP_EXTENDS, bp_has_count },
  [X86_ROL] = { "rol $@i,%0", "(rol a i)", 32 + 64, 0, TIED (ROTATION, 3), BP_EXTENDS, bp_has_count },

  [X86_MOVZB] = { "movzbl %b1,%k0", "(zext a:8)", 32 + 64, .price = UNTIED (SIMPLE, 3) },
  [X86_MOVZW] = { "movzwl %w1,%k0", "(zext a:16)", 32 + 64, .price = UNTIED (SIMPLE, 3) },
  [X86_MOVL] = { "mov %k1,%k0", "(zext a:32)", 64, .price = UNTIED (SIMPLE, 2) },
  [X86_MOVZB_HIGH] = { "movzbl %h1,%k0", "(zextract a 8 8)", 32 + 64, 0, TIED (HIGH_BYTE, 3), BP_NEEDS_REGISTERS },
  [X86_MOVSB] = { "movsx %b1,%0", "(sext a:8)", 32 + 64, .price = UNTIED (SIMPLE, 3) },
  [X86_MOVSW] = { "movsx %w1,%0", "(sext a:16)", 32 + 64, .price = UNTIED (SIMPLE, 3) },
  [X86_MOVSL] = { "movslq %k1,%0", "(sext a:32)", 64, .price = UNTIED (SIMPLE, 2) },

  [X86_AND_IMMEDIATE] = { "and $@j,%0", "(and a j)", 32 + 64, 0, TIED (SIMPLE, 3), BP_EXTENDS, has_immediate },
  [X86_OR_IMMEDIATE] = { "or $@j,%0", "(ior a j)", 32 + 64, 0, TIED (SIMPLE, 3), 0, has_immediate },
  [X86_XOR_IMMEDIATE] = { "xor $@j,%0", "(xor a j)", 32 + 64, 0, TIED (SIMPLE, 3), 0, has_immediate },
  [X86_AND] = { "and %2,%0", "(and a b)", 32 + 64, 0, EITHER, BP_EXTENDS },
  [X86_OR] = { "or %2,%0", "(ior a b)", 32 + 64, 0, EITHER, BP_EXTENDS },
  [X86_XOR] = { "xor %2,%0", "(xor a b)", 32 + 64, 0, EITHER, BP_EXTENDS },
  [X86_NOT] = { "not %0", "(not a)", 32 + 64, 0, TIED (SIMPLE, 2), BP_EXTENDS },
  [X86_IMUL_IMMEDIATE] = { "imul $@j,%1,%0", "(mult a j)", 32 + 64, BP_X86_STEADY_MULTIPLY, UNTIED (MULTIPLY, 6), 0, has_immediate },
  [X86_IMUL] = { "imul %2,%0", "(mult a b)", 32 + 64, BP_X86_STEADY_MULTIPLY, { 1, 1, 3, BP_TIED_EITHER, BP_MULTIPLY } },
  [X86_ADD] = { "lea (%1,%2),%0", "(plus a b)", 32 + 64, 0, UNTIED (SIMPLE, 3), ADDRESS },
  [X86_ADD_IMMEDIATE] = { "lea @j(%1),%0", "(plus a j)", 32 + 64, 0, UNTIED (SIMPLE, 6), ADDRESS, has_displacement },
  [X86_LEA] = { "lea (%1,%2,@s),%0", "(plus (shl b i) a)", 32 + 64, 0, UNTIED (SCALE, 3), ADDRESS, has_scale },

  [X86_MOVB] = { "mov %b2,%b0", "(insert a b:8 0)", 32 + 64, BP_X86_PARTIAL_WRITES, TIED (LOW_MOVE, 2) },
  [X86_MOVW] = { "mov %w2,%w0", "(insert a b:16 0)", 32 + 64, BP_X86_PARTIAL_WRITES, TIED (LOW_MOVE, 3) },
  [X86_SHLD] = { "shld $@i,%2,%0", "(ior (shl a i) (shr b (minus w i)))", 32 + 64, 0, TIED (DOUBLE_SHIFT, 4), 0, bp_has_count, { "x86_shld", "x86_64_shld" } },
  [X86_SHRD] = { "shrd $@i,%2,%0", "(ior (shr a i) (shl b (minus w i)))", 32 + 64, 0, TIED (DOUBLE_SHIFT, 4), 0, bp_has_count, { "x86_shrd", "x86_64_shrd" } },

  [X86_BSWAP] = { "bswap %0", "(bswap a)", 32 + 64, BP_X86_BSWAP, TIED (SWAP, 2) },
  [X86_BEXTR] = { "bextr %2,%1,%0", "(zextract a (zextract b 8 8) (zextract b 8 0))", 32 + 64, BP_X86_BMI | BP_X86_FAST_BEXTR, UNTIED (BY_CONTROL, 5), .pattern = { "bmi_bextr_si", "bmi_bextr_di" } },
  [X86_PEXT] = { "pext %2,%1,%0", "(gather a b)", 32 + 64, BP_X86_FAST_PEXT, UNTIED (BY_MASK, 5), BP_NEEDS_REGISTERS, .pattern = { "bmi2_pext_si3", "bmi2_pext_di3" } },
  [X86_PDEP] = { "pdep %2,%1,%0", "(scatter a b)", 32 + 64, BP_X86_FAST_PEXT, UNTIED (BY_MASK, 5), BP_NEEDS_REGISTERS, .pattern = { "bmi2_pdep_si3", "bmi2_pdep_di3" } },

  [X86_FIRST_FOR_COUNTS] = { "neg %0", "(neg a)", 32, 0, TIED (SIMPLE, 2), COUNTED },
  { "lea (%1,%2),%0", "(plus a b)", 32 + 64, 0, UNTIED (SIMPLE, 3), COUNTED | BP_NEEDS_REGISTERS },
  { "shlx %2,%1,%0", "(shl a (and:8 b i))", 32 + 64, BP_X86_RORX, UNTIED (SHIFT_BY_REGISTER, 5), COUNTED, masks_count },
  { "shrx %2,%1,%0", "(shr a (and:8 b i))", 32 + 64, BP_X86_RORX, UNTIED (SHIFT_BY_REGISTER, 5), COUNTED, masks_count },
  { "shl %%cl,%0", "(shl a (and:8 b i))", 32 + 64, 0, TIED (ROTATION_BY_REGISTER, 2), COUNTED, masks_count },
  { "shr %%cl,%0", "(shr a (and:8 b i))", 32 + 64, 0, TIED (ROTATION_BY_REGISTER, 2), COUNTED, masks_count },
  { "rol %%cl,%0", "(rotl a b:8)", 8 + 16 + 32 + 64, 0, TIED (ROTATION_BY_REGISTER, 2), COUNTED },
  { "ror %%cl,%0", "(rotr a b:8)", 8 + 16 + 32 + 64, 0, TIED (ROTATION_BY_REGISTER, 2), COUNTED },
  { "shld %%cl,%2,%0", "(shld a b n)", 32 + 64, 0, TIED (DOUBLE_SHIFT_BY_REGISTER, 3), COUNTED, .pattern = { "x86_shld", "x86_64_shld" } },
  { "shrd %%cl,%2,%0", "(shrd a b n)", 32 + 64, 0, TIED (DOUBLE_SHIFT_BY_REGISTER, 3), COUNTED, .pattern = { "x86_shrd", "x86_64_shrd" } },
  { "shld %%cl,%2,%0", "(shld a b n)", 16, 0, TIED (DOUBLE_SHIFT_BY_REGISTER, 4), COUNTED | BP_BY_TARGET },
  { "shrd %%cl,%2,%0", "(shrd a b n)", 16, 0, TIED (DOUBLE_SHIFT_BY_REGISTER, 4), COUNTED | BP_BY_TARGET },
  { "bt %2,%1; setc %b0; movzbl %b0,%k0", "(bt a b)", 32 + 64, 0, { 3, 2, 6, BP_UNTIED, BP_SHIFT }, COUNTED | BP_BY_TARGET },
  /* The AND that makes n sets the flags for all its users.  */
  { "test %k3,%k3; cmove %2,%0", "(select (differs:32 n 0) a b)", 32 + 64, BP_X86_CMOV, { 1, 1, 3, BP_TIED_EITHER, BP_SHIFT }, COUNTED | BP_BY_TARGET },
};
/* clang-format on */
