/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What GCC emits on x86 for plain loads, stores and operations on lanes.  The
   syntax is as in vectors.c, and %4 is a spare register.  A price leaves out
   the instructions that only make a constant.  */

#include "vector/vector.h"
#include "x86/insns.h"

/* clang-format off */
#define OPERATION(text, meaning, bits, features, ops, kind) \
  { text, meaning, ALL, features, { ops, ops, 4 * (ops), BP_UNTIED, BP_##kind }, BP_ANY_DOMAIN, .lane = bits }
#define BINARY(name, word, bits, features, kind) OPERATION (name " %2,%1,%0", "(" word " a b)", bits, features, 1, kind)
#define ACCESS(text, widths, features, bits, function, ops, kind, ...) \
  { text, NULL, widths, features, { ops, 1, 5 * (ops), BP_UNTIED, BP_##kind }, BP_ANY_DOMAIN, .lane = bits, .take = bp_take_##function, __VA_ARGS__ }

#define LANES(letter, bits, features) \
  BINARY ("vpadd" letter, "plus", bits, 0, VECTOR), BINARY ("vpsub" letter, "minus", bits, 0, VECTOR), \
  NARROW ("vpcmpeq" letter " %2,%1,%0", "(not (differs a b))", bits, features, 1), \
  NARROW ("vpcmpgt" letter " %1,%2,%0", "(less a b)", bits, features, 1)
/* At 512 bits, a comparison sets a predicate, and logic has other names.  */
#define NARROW(text, meaning, bits, features, ops) \
  { text, meaning, XMM + YMM, features, { ops, ops, 4 * (ops), BP_UNTIED, BP_VECTOR }, BP_ANY_DOMAIN, .lane = bits }
#define LOGIC(word) NARROW ("vp" word " %2,%1,%0", "(" word " a b)", 32, 0, 1), BINARY ("vp" word "d", word, 32, AVX512, VECTOR)
#define BELOW_BY_MINIMUM(letter, bits, features) \
  NARROW ("vpminu" letter " %2,%1,%0; vpcmpeq" letter " %2,%0,%0", "(not (below a b))", bits, features, 2)
#define BELOW_BY_SIGNS(letter, bits, top, features) \
  NARROW ("vpcmpeqd %4,%4,%4; vpsll" letter " $" top ",%4,%4; vpxor %4,%2,%0; vpxor %4,%1,%4; vpcmpgt" letter " %4,%0,%0", \
              "(below a b)", bits, features, 3)
#define EXTREMES(suffix, word, bits, features) \
  BINARY ("vpmin" suffix, "min" word, bits, features, VECTOR), BINARY ("vpmax" suffix, "max" word, bits, features, VECTOR)
#define EXTREME_BY_MASK(letter, word, base, bits, features) \
  NARROW ("vpcmpgt" letter " %2,%1,%4; vpxor %2,%1,%0; vpand %4,%0,%0; vpxor " base ",%0,%0", "(" word " a b)", bits, features, 4)
#define EXTREMES_BY_MASK(letter, bits, features) \
  EXTREME_BY_MASK (letter, "min", "%1", bits, features), EXTREME_BY_MASK (letter, "max", "%2", bits, features)
#define ABSOLUTE(letter, bits, features) OPERATION ("vpabs" letter " %1,%0", "(abs a)", bits, features, 1, VECTOR)
#define ABSOLUTE_BY(extreme, letter, bits) \
  OPERATION ("vpxor %x0,%x0,%x0; vpsub" letter " %1,%0,%0; " extreme " %1,%0,%0", "(abs a)", bits, 0, 2, VECTOR)
#define SIGNED_SHIFTS(letter, bits, features, by_lane) \
  { "vpsra" letter " $@i,%1,%0", "(sar a i)", ALL, features, { 1, 1, 5, BP_UNTIED, BP_VECTOR_SHIFT }, 0, bp_has_count, .lane = bits }, \
  BINARY ("vpsrav" letter, "sar", bits, by_lane, VECTOR_SHIFT_EACH)
#define FLOATS(suffix, bits) \
  BINARY ("vadd" suffix, "fplus", bits, 0, VECTOR_MULTIPLY), BINARY ("vsub" suffix, "fminus", bits, 0, VECTOR_MULTIPLY), \
  BINARY ("vmul" suffix, "fmult", bits, 0, VECTOR_MULTIPLY), NARROW ("vcmpeq" suffix " %2,%1,%0", "(fequal a b)", bits, 0, 1), \
  NARROW ("vcmplt" suffix " %2,%1,%0", "(fless a b)", bits, 0, 1), NARROW ("vcmple" suffix " %2,%1,%0", "(fatmost a b)", bits, 0, 1)

#define MOVES(name, bits, part, widths) \
  ACCESS (name " %1,%" part "0", widths, 0, bits, loaded, 1, LOAD), ACCESS (name " %" part "1,%0", widths, 0, bits, stored, 1, STORE)
#define SMALL_MOVES(letter, bits, reg) \
  ACCESS ("movz" letter "l %1,%%eax; vmovd %%eax,%x0", XMM + YMM, 0, bits, loaded, 2, LOAD), \
  ACCESS ("vmovd %x1,%%eax; mov" letter " %%" reg ",%0", XMM + YMM, 0, bits, stored, 2, STORE)
#define LANE_MOVES(letter, bits) \
  ACCESS ("vpbroadcast" letter " %1,%0", ALL, AVX2, bits, repeated, 1, LOAD), \
  ACCESS ("vpextr" letter " $@i,%1,%0", XMM, SSE4, bits, stored, 2, STORE, .fits = bp_has_lane)

const bp_insn bp_x86_plain_insns[] = {
  LOGIC ("and"), LOGIC ("xor"),
  LANES ("b", 8, 0), LANES ("w", 16, 0), LANES ("d", 32, 0), LANES ("q", 64, AVX),
  BINARY ("vpmullw", "mult", 16, 0, VECTOR_MULTIPLY), BINARY ("vpmulld", "mult", 32, SSE4, VECTOR_WIDE_MULTIPLY),
  BELOW_BY_MINIMUM ("b", 8, 0), BELOW_BY_MINIMUM ("w", 16, SSE4), BELOW_BY_MINIMUM ("d", 32, SSE4),
  BELOW_BY_SIGNS ("w", 16, "15", 0), BELOW_BY_SIGNS ("d", 32, "31", 0), BELOW_BY_SIGNS ("q", 64, "63", AVX),
  EXTREMES ("ub", "u", 8, 0), EXTREMES ("uw", "u", 16, SSE4), EXTREMES ("ud", "u", 32, SSE4), EXTREMES ("uq", "u", 64, AVX512),
  EXTREMES ("sb", "", 8, SSE4), EXTREMES ("sw", "", 16, 0), EXTREMES ("sd", "", 32, SSE4), EXTREMES ("sq", "", 64, AVX512),
  EXTREMES_BY_MASK ("b", 8, 0), EXTREMES_BY_MASK ("d", 32, 0), EXTREMES_BY_MASK ("q", 64, AVX),
  OPERATION ("vpsubusw %2,%1,%0; vpsubw %0,%1,%0", "(minu a b)", 16, 0, 2, VECTOR),
  OPERATION ("vpsubusw %2,%1,%0; vpaddw %0,%2,%0", "(maxu a b)", 16, 0, 2, VECTOR),
  ABSOLUTE ("b", 8, SSSE3), ABSOLUTE ("w", 16, SSSE3), ABSOLUTE ("d", 32, SSSE3), ABSOLUTE ("q", 64, AVX512),
  ABSOLUTE_BY ("vpminub", "b", 8), ABSOLUTE_BY ("vpmaxsw", "w", 16),
  NARROW ("vpsrad $31,%1,%4; vpxor %4,%1,%0; vpsubd %4,%0,%0", "(abs a)", 32, 0, 3),
  SIGNED_SHIFTS ("w", 16, 0, BP_X86_WORD_SHIFTS), SIGNED_SHIFTS ("d", 32, 0, AVX2), SIGNED_SHIFTS ("q", 64, AVX512, AVX512),
  FLOATS ("ps", 32), FLOATS ("pd", 64),
  OPERATION ("vcvtdq2ps %1,%0", "(float a)", 32, 0, 1, VECTOR_MULTIPLY), OPERATION ("vcvttps2dq %1,%0", "(fix a)", 32, 0, 1, VECTOR_MULTIPLY),

  MOVES ("vmovd", 32, "x", XMM + YMM), MOVES ("vmovq", 64, "x", XMM + YMM), MOVES ("vmovdqu", 128, "x", XMM + YMM), MOVES ("vmovdqu", 256, "", YMM),
  ACCESS ("vmovdqu64 %1,%0", ZMM, AVX512, 512, loaded, 1, LOAD), ACCESS ("vmovdqu64 %1,%0", ZMM, AVX512, 512, stored, 1, STORE),
  ACCESS ("vmovdqu %1,%x0", ZMM, AVX512, 128, loaded, 1, LOAD), ACCESS ("vmovdqu %1,%t0", ZMM, AVX512, 256, loaded, 1, LOAD),
  SMALL_MOVES ("b", 8, "al"), SMALL_MOVES ("w", 16, "ax"),
  LANE_MOVES ("b", 8), LANE_MOVES ("w", 16), LANE_MOVES ("d", 32), LANE_MOVES ("q", 64),
  ACCESS ("vbroadcasti128 %1,%0", YMM, AVX2, 128, repeated, 1, LOAD),
  ACCESS ("vextracti128 $@i,%1,%0", YMM, AVX2, 128, stored, 2, STORE, .fits = bp_has_lane),
  /* A kernel's mask is a constant, which is not priced here.  */
  { "vpmovb2m %3,%%k1; vmovdqu8 %1,%0%{%%k1%}", BP_MASKED_STORE, XMM + YMM, AVX512, { 1, 1, 6, BP_UNTIED, BP_STORE }, BP_ANY_DOMAIN, .lane = 8 },
  /* Its second half is nearly always in memory, and then needs no shuffle.  */
  ACCESS ("vinserti128 $1,%x2,%1,%0", YMM, AVX2, 128, joined, 1, VECTOR),
  { "vmovd %k1,%0; vpshufd $0,%0,%0", NULL, XMM, 0, { 2, 2, 9, BP_UNTIED, BP_INTO_VECTOR }, BP_FROM_SCALAR, .lane = 32, .take = bp_take_splatted },
  { "vmovd %k1,%x0; vpbroadcastd %x0,%0", NULL, YMM + ZMM, AVX2, { 2, 2, 9, BP_UNTIED, BP_INTO_VECTOR }, BP_FROM_SCALAR, .lane = 32, .take = bp_take_splatted },
  { NULL },
};
/* clang-format on */
