/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What GCC emits on PowerPC for plain loads, stores and operations on lanes.
   The syntax is as in vectors.c, and %4 is a spare register.  A price leaves
   out the instructions that only make a constant.  */

#include "powerpc/insns.h"
#include "vector/vector.h"

/* clang-format off */
#define OPERATION(text, meaning, bits, features, ops, kind, flags) \
  { text, meaning, 128, features, { ops, ops, 4 * (ops), BP_UNTIED, BP_##kind }, BP_ANY_DOMAIN | (flags), .lane = bits }
#define BINARY(name, word, bits, features) OPERATION (name " %0,%1,%2", "(" word " a b)", bits, features, 1, VECTOR, 0)
#define ACCESS(text, features, bits, function, ops, kind) \
  { text, NULL, 128, features, { ops, 1, 4 * (ops), BP_UNTIED, BP_##kind }, BP_ANY_DOMAIN, .lane = bits, .take = bp_take_##function }

#define LANES(letter, bits, features) \
  BINARY ("vaddu" letter "m", "plus", bits, features), BINARY ("vsubu" letter "m", "minus", bits, features), \
  BINARY ("vmins" letter, "min", bits, features), BINARY ("vmaxs" letter, "max", bits, features), \
  BINARY ("vminu" letter, "minu", bits, features), BINARY ("vmaxu" letter, "maxu", bits, features), \
  BINARY ("vsra" letter, "sar", bits, features), \
  OPERATION ("vcmpequ" letter " %0,%1,%2", "(not (differs a b))", bits, features, 1, VECTOR, 0), \
  OPERATION ("vcmpgts" letter " %0,%2,%1", "(less a b)", bits, features, 1, VECTOR, 0), \
  OPERATION ("vcmpgtu" letter " %0,%2,%1", "(below a b)", bits, features, 1, VECTOR, 0), \
  OPERATION ("vspltisw %0,0; vsubu" letter "m %0,%0,%1; vmaxs" letter " %0,%0,%1", "(abs a)", bits, features, 2, VECTOR, 0)
/* Scalars are compared by fcmpu, which raises no flag for a quiet NaN.  */
#define FLOATS(suffix, bits) \
  OPERATION ("xvadd" suffix " %x0,%x1,%x2", "(fplus a b)", bits, VSX, 1, VECTOR_MULTIPLY, 0), \
  OPERATION ("xvsub" suffix " %x0,%x1,%x2", "(fminus a b)", bits, VSX, 1, VECTOR_MULTIPLY, 0), \
  OPERATION ("xvmul" suffix " %x0,%x1,%x2", "(fmult a b)", bits, VSX, 1, VECTOR_MULTIPLY, 0), \
  OPERATION ("xvcmpeq" suffix " %x0,%x1,%x2", "(fequal a b)", bits, VSX, 1, VECTOR, 0), \
  OPERATION ("xvcmpgt" suffix " %x0,%x2,%x1", "(fless a b)", bits, VSX, 1, VECTOR, BP_IS_LOUD), \
  OPERATION ("xvcmpge" suffix " %x0,%x2,%x1", "(fatmost a b)", bits, VSX, 1, VECTOR, BP_IS_LOUD)
#define SMALL_MOVES(letter, bits, last) \
  ACCESS ("lxsi" letter "zx %x0,%y1; vsplt" letter " %0,%0," last, POWER9, bits, repeated, 2, LOAD), \
  ACCESS ("l" letter "zx 11,%y1; mtvsrwz %x0,11; vsplt" letter " %0,%0," last, POWER8, bits, repeated, 3, LOAD), \
  ACCESS ("xxswapd %x4,%x1; mfvsrd 11,%x4; st" letter "x 11,%y0", POWER8, bits, stored, 3, STORE)

const bp_insn bp_powerpc_plain_insns[] = {
  BINARY ("vand", "and", 32, 0), BINARY ("vxor", "xor", 32, 0),
  LANES ("b", 8, 0), LANES ("h", 16, 0), LANES ("w", 32, 0), LANES ("d", 64, POWER8),
  OPERATION ("vspltisw %0,0; vmladduhm %0,%1,%2,%0", "(mult a b)", 16, 0, 1, VECTOR_MULTIPLY, 0),
  OPERATION ("vmuluwm %0,%1,%2", "(mult a b)", 32, POWER8, 1, VECTOR_WIDE_MULTIPLY, 0),
  FLOATS ("sp", 32), FLOATS ("dp", 64),
  OPERATION ("xvcvsxwsp %x0,%x1", "(float a)", 32, VSX, 1, VECTOR_MULTIPLY, 0),
  OPERATION ("xvcvspsxws %x0,%x1", "(fix a)", 32, VSX, 1, VECTOR_MULTIPLY, 0),

  ACCESS ("lxvx %x0,%y1", POWER9, 128, loaded, 1, LOAD), ACCESS ("stxvx %x1,%y0", POWER9, 128, stored, 1, STORE),
  ACCESS ("lxvd2x %x0,%y1", BP_PPC_ORDERED_LOADS, 128, loaded, 1, LOAD), ACCESS ("stxvd2x %x1,%y0", BP_PPC_ORDERED_LOADS, 128, stored, 1, STORE),
  ACCESS ("lxvd2x %x0,%y1; xxswapd %x0,%x0", BP_PPC_SWAPS_LOADS, 128, loaded, 2, LOAD),
  ACCESS ("xxswapd %x4,%x1; stxvd2x %x4,%y0", BP_PPC_SWAPS_LOADS, 128, stored, 2, STORE),
  ACCESS ("lxvdsx %x0,%y1", VSX, 64, repeated, 1, LOAD), ACCESS ("xxswapd %x4,%x1; stxsdx %x4,%y0", VSX, 64, stored, 2, STORE),
  ACCESS ("lxvwsx %x0,%y1", POWER9, 32, repeated, 1, LOAD), ACCESS ("lxsiwzx %x0,%y1; xxspltw %x0,%x0,1", POWER8, 32, repeated, 2, LOAD),
  ACCESS ("xxspltw %x4,%x1,3; stxsiwx %x4,%y0", POWER8, 32, stored, 2, STORE),
  SMALL_MOVES ("b", 8, "7"), SMALL_MOVES ("h", 16, "3"),
  { "mtvsrd %x0,%1; xxpermdi %x0,%x0,%x0,0", NULL, 128, POWER8, { 2, 2, 8, BP_UNTIED, BP_INTO_VECTOR }, BP_FROM_SCALAR, .lane = 64, .take = bp_take_splatted },
  /* The load waits for the store, which the price counts as more instructions.  */
  { "std %1,-16(1); addi 11,1,-16; lxvdsx %x0,0,11", NULL, 128, VSX, { 10, 2, 12, BP_UNTIED, BP_INTO_VECTOR }, BP_FROM_SCALAR, .lane = 64, .take = bp_take_splatted },
  { NULL },
};
/* clang-format on */
