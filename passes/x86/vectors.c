/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The x86 vector instructions.  The syntax is AVX's; without AVX the result
   overwrites a.  %3 is the constant.  */

#include "vector/vector.h"
#include "x86/insns.h"

static bool
adds_nothing (const bp_step *step)
{
  return !step->i;
}

static bool
has_byte_count (const bp_step *step)
{
  return step->i > 0 && step->i < 128 && step->i % 8 == 0;
}

static bool
has_byte (const bp_step *step)
{
  return step->i < 256;
}

/* Each nibble names one of four segments, or is 8 for zeros.  The first names
   no segment of b, since the operands can be swapped.  */
static bool
names_segments (const bp_step *step)
{
  unsigned low = step->i & 15, high = (unsigned)step->i >> 4;
  return (low < 4 || low == 8) && (high < 4 || high == 8)
         && (low < 2 || high < 2);
}

/* The length in bytes is i / 8, and the position i % 8.  */
static bool
names_field (const bp_step *step)
{
  return step->i >= 8 && step->i < 64 && step->i / 8 + step->i % 8 <= 8;
}

static bool
names_lanes (const bp_step *step)
{
  return step->i > 0 && step->i < bp_ones (bp_step_lanes (step));
}

/* Two bytes, times factors of at most 64, sum to less than 2^15.  */
static bool
cannot_saturate (const bp_step *step)
{
  for (unsigned at = 0; step->constant && at < step->width; at += 8)
    if (bp_mask_word (step->constant, at, 8) > 64)
      return false;
  return true;
}

/* Within each segment, b above a, shifted down by i bits.  */
static int
take_aligned (const bp_step *step, unsigned n)
{
  unsigned from = n % 16 + (unsigned)step->i / 8;
  return (int)(n - n % 16 + from % 16 + from / 16 * bp_step_lanes (step));
}

static int
take_aligned_across (const bp_step *step, unsigned n)
{
  return (int)(n + step->i);
}

static int
take_segments (const bp_step *step, unsigned n)
{
  unsigned choice = step->i >> 4 * n & 15;
  return choice & 8 ? BP_LANE_ZERO : (int)choice;
}

static int
take_lowest_only (const bp_step *step, unsigned n)
{
  return bp_take_loaded (step, n);
}

static int
take_lowest_of_b (const bp_step *step, unsigned n)
{
  return (int)(n ? n : bp_step_lanes (step));
}

static int
take_high_of_b (const bp_step *step, unsigned n)
{
  (void)step;
  return n ? 1 : 3;
}

static int
take_inserted (const bp_step *step, unsigned n)
{
  if (step->i >> n & 1)
    return BP_LANE_ZERO;
  return (int)(n == (step->i >> 4 & 3) ? 4 + (step->i >> 6) : n);
}

static int
take_field (const bp_step *step, unsigned n)
{
  return n >= 8            ? BP_LANE_GARBAGE
         : n < step->i / 8 ? (int)(n + step->i % 8)
                           : BP_LANE_ZERO;
}

static int
take_field_inserted (const bp_step *step, unsigned n)
{
  unsigned offset = n - step->i % 8;
  return n >= 8 ? BP_LANE_GARBAGE
                : (int)(offset < step->i / 8 ? 16 + offset : n);
}

static int
take_expanded (const bp_step *step, unsigned n)
{
  return step->i >> n & 1 ? (int)bp_popcount (step->i & bp_ones (n))
                          : BP_LANE_ZERO;
}

#define TAKE_BY_RATIO(ratio)                                                  \
  static int extend_##ratio (const bp_step *step, unsigned n)                 \
  {                                                                           \
    (void)step;                                                               \
    return n % (ratio) ? BP_LANE_ZERO : (int)(n / (ratio));                   \
  }                                                                           \
  static int truncate_##ratio (const bp_step *step, unsigned n)               \
  {                                                                           \
    return n * (ratio) < bp_step_lanes (step) ? (int)(n * (ratio))            \
                                              : BP_LANE_ZERO;                 \
  }

TAKE_BY_RATIO (2)
TAKE_BY_RATIO (4)
TAKE_BY_RATIO (8)

enum
{
  FLOAT = BP_FLOAT_DOMAIN,
  BOTH = BP_ANY_DOMAIN,
  SELECT = BP_AS_SELECT
};

/* clang-format off */
#define UNTIED(kind) { 1, 1, 5, BP_UNTIED, BP_##kind }
#define TIED(kind) { 1, 1, 5, BP_TIED_FIRST, BP_##kind }
#define EITHER { 1, 1, 4, BP_TIED_EITHER, BP_VECTOR }
#define ACROSS(kind) { 1, 1, 6, BP_UNTIED, BP_##kind }
/* With a constant that can be read from memory, or that must be loaded.  */
#define READS(kind, tie) { 1, 1, 9, tie, BP_##kind, 1, true }
#define LOADS(kind, tie) { 2, 1, 14, tie, BP_##kind, 1, true }
#define THROUGH_PREDICATE { 2, 2, 14, BP_UNTIED, BP_PREDICATE, 1, true }

#define UNPACK(name, bits, suffix, builtin) \
  { "vpunpckl" name " %2,%1,%0", NULL, ALL, 0, TIED (SHUFFLE), SELECT | suffix, .lane = bits, .take = bp_take_low_halves, .operands = "ab", \
    .builtins = "punpckl" name "128 punpckl" name "256 punpckl" name "512_mask" builtin (l) }, \
  { "vpunpckh" name " %2,%1,%0", NULL, ALL, 0, TIED (SHUFFLE), SELECT | suffix, .lane = bits, .take = bp_take_high_halves, .operands = "ab", \
    .builtins = "punpckh" name "128 punpckh" name "256 punpckh" name "512_mask" builtin (h) }
#define NO_FLOATS(side)
#define SINGLES(side) " unpck" #side "ps*"
#define DOUBLES(side) " unpck" #side "pd*"

#define SHIFTS(letter, bits) \
  { "vpsll" letter " $@i,%1,%0", BP_SHIFT_LEFT, ALL, 0, TIED (VECTOR_SHIFT), 0, bp_has_count, .lane = bits, .operands = "ai", \
    .builtins = "psll" letter "i128 psll" letter "i256 psll" letter "i512_mask" }, \
  { "vpsrl" letter " $@i,%1,%0", BP_SHIFT_RIGHT, ALL, 0, TIED (VECTOR_SHIFT), 0, bp_has_count, .lane = bits, .operands = "ai", \
    .builtins = "psrl" letter "i128 psrl" letter "i256 psrl" letter "i512_mask" }, \
  { "vpshld" letter " $@i,%2,%1,%0", BP_FUNNEL, ALL, BP_X86_VBMI2, UNTIED (VECTOR_SHIFT), 0, bp_has_count, NAMES_##bits ("vpshld_", "vpshld_", "vpshld_", ""), \
    .lane = bits, .operands = "abi" }

#define SHIFTS_BY_LANE(letter, bits, features, vl, zmm) \
  { "vpsllv" letter " %3,%1,%0", BP_SHIFT_EACH_LEFT, ALL, features, READS (VECTOR_SHIFT_EACH, BP_UNTIED), \
    .pattern = NAMES_##bits (vl "_ashlv", vl "_ashlv", zmm "_ashlv", ""), bits, .operands = "ac" }, \
  { "vpsrlv" letter " %3,%1,%0", BP_SHIFT_EACH_RIGHT, ALL, features, READS (VECTOR_SHIFT_EACH, BP_UNTIED), \
    .pattern = NAMES_##bits (vl "_lshrv", vl "_lshrv", zmm "_lshrv", ""), bits, .operands = "ac" }, \
  { "vpshldv" letter " %3,%2,%0", BP_FUNNEL_EACH, ALL, BP_X86_VBMI2, READS (VECTOR_SHIFT_EACH, BP_TIED_FIRST), BP_ALWAYS_TIED, \
    .pattern = NAMES_##bits ("vpshldv_", "vpshldv_", "vpshldv_", ""), bits, .operands = "abc" }

#define ROTATES(letter, bits) \
  { "vprol" letter " $@i,%1,%0", BP_ROTATE, ALL, AVX512, UNTIED (VECTOR_SHIFT), 0, bp_has_count, .lane = bits }, \
  { "vprolv" letter " %3,%1,%0", BP_ROTATE_EACH, ALL, AVX512, READS (VECTOR_SHIFT_EACH, BP_UNTIED), \
    .pattern = NAMES_##bits ("avx512vl_rolv", "avx512vl_rolv", "avx512f_rolv", ""), bits, .operands = "ac" }

/* By counts in a register.  */
#define BY_COUNTS(syntax, formula, features, tie, flags, bits, vl, zmm, letters) \
  { syntax, formula, ALL, features, { 1, 1, 6, tie, BP_VECTOR_SHIFT_EACH }, BP_TAKES_COUNT | (flags), .pattern = NAMES_##bits (vl, vl, zmm, ""), bits, .operands = (letters) }
#define ROTATE_BY(side, letter, bits) \
  BY_COUNTS ("vpro" side "v" letter " %2,%1,%0", "(rot" side " a b)", AVX512, BP_UNTIED, 0, bits, "avx512vl_ro" side "v", "avx512f_ro" side "v", "ab")
#define FUNNEL_BY(side, letter, bits, operands, formula, letters) \
  BY_COUNTS ("vpsh" side "dv" letter operands, formula, BP_X86_VBMI2, BP_TIED_FIRST, BP_ALWAYS_TIED, bits, "vpsh" side "dv_", "vpsh" side "dv_", letters)
#define TURNS_BY(side) \
  ROTATE_BY (side, "d", 32), ROTATE_BY (side, "q", 64), FUNNEL_BY (side, "w", 16, " %2,%0,%0", "(rot" side " a b)", "aab"), \
  FUNNEL_BY (side, "w", 16, " %3,%2,%0", "(sh" side "d a b n)", "abn"), FUNNEL_BY (side, "d", 32, " %3,%2,%0", "(sh" side "d a b n)", "abn"), \
  FUNNEL_BY (side, "q", 64, " %3,%2,%0", "(sh" side "d a b n)", "abn")

#define NAMES_8(x, y, z, end) { x "v16qi" end, y "v32qi" end, z "v64qi" end }
#define NAMES_16(x, y, z, end) { x "v8hi" end, y "v16hi" end, z "v32hi" end }
#define NAMES_32(x, y, z, end) { x "v4si" end, y "v8si" end, z "v16si" end }
#define NAMES_64(x, y, z, end) { x "v2di" end, y "v4di" end, z "v8di" end }

#define EXTEND_AT(name, bits, ratio, width, features, kind, part, ...) \
  { "vpmovzx" name " %" part "1,%0", NULL, width, features, ACROSS (kind), .pattern = { __VA_ARGS__ }, .lane = bits, .take = extend_##ratio, \
    .operands = "a", .builtins = "pmovzx" name "128 pmovzx" name "256 pmovzx" name "512_mask" }
#define EXTEND(name, bits, ratio, part, xmm, ymm, zmm) \
  EXTEND_AT (name, bits, ratio, XMM, SSE4, SHUFFLE, "x", "sse4_1_zero_extend" xmm "2"), \
  EXTEND_AT (name, bits, ratio, YMM, AVX2, WIDE_SHUFFLE, "x", NULL, "avx2_zero_extend" ymm "2"), \
  EXTEND_AT (name, bits, ratio, ZMM, AVX512, WIDE_SHUFFLE, part, NULL, NULL, zmm "2")

/* GCC's patterns do not say that these clear the rest of the register.  */
#define TRUNCATE(name, bits, ratio, widths, result) \
  { "vpmov" name " {%1,%" result "0|%" result "0,%1}", NULL, widths, AVX512, ACROSS (NARROWING), BP_NEEDS_ASM, \
    .lane = bits, .take = truncate_##ratio }

#define BROADCAST(letter, bits) \
  { "vpbroadcast" letter " %x1,%0", NULL, ALL, AVX2, ACROSS (SEGMENT_SHUFFLE), .pattern = NAMES_##bits ("avx2_pbroadcast", "avx2_pbroadcast", "avx2_pbroadcast", ""), \
    .lane = bits, .take = bp_take_first, .operands = "a", .builtins = "pbroadcast" letter "128 pbroadcast" letter "256" }

#define PERMUTE_TWO(letter, bits, features, kind, zmm) \
  { "vpermt2" letter " %2,%3,%0", NULL, ALL, features, LOADS (kind, BP_TIED_FIRST), BOTH | BP_ALWAYS_TIED, \
    .pattern = NAMES_##bits ("avx512vl_vpermt2var", "avx512vl_vpermt2var", zmm "_vpermt2var", "3"), \
    .lane = bits, .control = { BP_FROM_EITHER, 0, BP_IN_INDICES }, .operands = "cab" }

#define PREDICATES(letter, bits, mode) \
  { "kshiftl" letter " $@i,%1,%0", BP_SHIFT_LEFT, bits, AVX512, ACROSS (SEGMENT_SHUFFLE), BOTH, bp_has_count, { "kashift" mode }, bits, .operands = "ai" }, \
  { "kshiftr" letter " $@i,%1,%0", BP_SHIFT_RIGHT, bits, AVX512, ACROSS (SEGMENT_SHUFFLE), BOTH, bp_has_count, { "klshiftrt" mode }, bits, .operands = "ai" }, \
  { "vpmovm2" letter " %1,%0", BP_SPREAD_PREDICATE, ALL, AVX512, UNTIED (VECTOR), BOTH, .lane = bits }

static const bp_insn insns[] = {
  { "vpxor %x0,%x0,%x0", BP_ZEROS, ALL, 0, UNTIED (VECTOR), BOTH, .lane = 32 },
  { "vorps %2,%1,%0", BP_OR, ALL, 0, EITHER, BOTH, .lane = 32 },
  { "vandps %3,%1,%0", BP_AND_CONSTANT, ALL, 0, READS (VECTOR, BP_TIED_FIRST), BOTH, .lane = 8, .control = { BP_FROM_A, 8, BP_IN_MASK, 0, true } },
  { "vpternlogd $0xd8,%3,%2,%0", BP_BLEND, ALL, AVX512, READS (VECTOR, BP_TIED_FIRST), BOTH | BP_ALWAYS_TIED,
    .pattern = NAMES_32 ("avx512vl_vternlog", "avx512vl_vternlog", "avx512f_vternlog", ""),
    .lane = 8, .control = { BP_FROM_EITHER, 8, BP_IN_MASK }, .operands = "abct" },
  { "vpaddb %1,%1,%0", BP_DOUBLE, ALL, 0, TIED (VECTOR), .lane = 8 },

  /* Blends.  */
  { "vpblendd $@i,%2,%1,%0", NULL, XMM + YMM, AVX2, UNTIED (VECTOR), 0, has_byte, { "avx2_pblenddv4si", "avx2_pblenddv8si" },
    32, { BP_FROM_EITHER, 32 }, .operands = "abi", .builtins = "pblendd128 pblendd256" },
  { "vblendps $@i,%2,%1,%0", NULL, XMM + YMM, SSE4, TIED (VECTOR), FLOAT, has_byte, { "sse4_1_blendps", "avx_blendps256" },
    32, { BP_FROM_EITHER, 32 }, .operands = "abi", .builtins = "blendps blendps256" },
  { "vblendpd $@i,%2,%1,%0", NULL, XMM + YMM, SSE4, TIED (VECTOR), FLOAT, has_byte, { "sse4_1_blendpd", "avx_blendpd256" },
    64, { BP_FROM_EITHER, 64 }, .operands = "abi", .builtins = "blendpd blendpd256" },
  { "vpblendw $@i,%2,%1,%0", NULL, XMM + YMM, SSE4, TIED (SHUFFLE), 0, has_byte, { "sse4_1_pblendw sse4_1_pblend_v8hi", "avx2_pblendw avx2_pblend_v16hi" },
    16, { BP_FROM_EITHER, 16, BP_IN_IMMEDIATE, 128 }, .operands = "abi", .builtins = "pblendw128 pblendw256" },
  { "vpblendvb %3,%2,%1,%0", NULL, XMM + YMM, AVX, LOADS (VECTOR_BLEND, BP_UNTIED), .pattern = { "sse4_1_pblendvb", "avx2_pblendvb" },
    8, { BP_FROM_EITHER, 8, BP_IN_MASK }, .operands = "abc", .builtins = "pblendvb128 pblendvb256" },
  { "vmovss %2,%1,%0", NULL, XMM, 0, TIED (SHUFFLE), FLOAT, .pattern = { "sse_movss sse_movss_v4sf" }, 32, .take = take_lowest_of_b, .operands = "ab" },
  { "vmovsd %2,%1,%0", NULL, XMM, 0, TIED (SHUFFLE), FLOAT, .pattern = { "sse2_movsd sse2_movsd_v2df" }, 64, .take = take_lowest_of_b, .operands = "ab" },
  { "vmovhlps %2,%1,%0", NULL, XMM, 0, TIED (SHUFFLE), FLOAT, .pattern = { "sse_movhlps" }, 64, .take = take_high_of_b, .operands = "ab" },
  { "vmovq %1,%0", NULL, XMM, 0, UNTIED (VECTOR), BOTH, .pattern = { "sse2_movq128" }, 64, .take = take_lowest_only, .operands = "a", .builtins = "movq128" },
  { "vinsertps $@i,%2,%1,%0", NULL, XMM, SSE4, TIED (SHUFFLE), FLOAT | BP_ONLY_ALONE, has_byte, { "sse4_1_insertps sse4_1_insertps_v4sf" },
    32, .take = take_inserted, .operands = "abi", .builtins = "insertps128" },

  /* Within segments of 128 bits.  */
  UNPACK ("bw", 8, 0, NO_FLOATS), UNPACK ("wd", 16, 0, NO_FLOATS), UNPACK ("dq", 32, BOTH, SINGLES), UNPACK ("qdq", 64, BOTH, DOUBLES),
  { "vpshufd $@i,%1,%0", NULL, ALL, 0, UNTIED (SHUFFLE), SELECT, has_byte, .lane = 32, .control = { BP_FROM_A, 128, BP_IN_IMMEDIATE, 128 },
    .operands = "ai", .builtins = "pshufd pshufd256 pshufd512_mask vpermilps vpermilps256 vpermilps512_mask" },
  { "vpshuflw $@i,%1,%0", NULL, ALL, 0, UNTIED (SHUFFLE), 0, has_byte, { "sse2_pshuflw", "avx2_pshuflwv3", "avx512bw_pshuflwv32hi_mask" },
    16, { BP_FROM_A, 64, BP_IN_IMMEDIATE, 128, .idle_half = 2 }, .operands = "ai", .builtins = "pshuflw pshuflw256 pshuflw512_mask" },
  { "vpshufhw $@i,%1,%0", NULL, ALL, 0, UNTIED (SHUFFLE), 0, has_byte, { "sse2_pshufhw", "avx2_pshufhwv3", "avx512bw_pshufhwv32hi_mask" },
    16, { BP_FROM_A, 64, BP_IN_IMMEDIATE, 128, .idle_half = 1 }, .operands = "ai", .builtins = "pshufhw pshufhw256 pshufhw512_mask" },
  { "vshufps $@i,%2,%1,%0", NULL, ALL, 0, TIED (SHUFFLE), SELECT | FLOAT, has_byte, .lane = 32, .control = { BP_BY_HALVES, 128, BP_IN_IMMEDIATE, 128 },
    .operands = "abi", .builtins = "shufps shufps256 shufps512_mask" },
  { "vshufpd $@i,%2,%1,%0", NULL, ALL, 0, TIED (SHUFFLE), SELECT | FLOAT, has_byte, .lane = 64, .control = { BP_BY_HALVES, 128 },
    .operands = "abi", .builtins = "shufpd shufpd256 shufpd512_mask" },
  { "vpshufb %3,%1,%0", NULL, ALL, SSSE3, READS (BYTE_SHUFFLE, BP_TIED_FIRST), .pattern = NAMES_8 ("ssse3_pshufb", "avx2_pshufb", "avx512bw_pshufb", "3"),
    8, { BP_FROM_A, 128, BP_IN_INDICES, 0, true }, .operands = "ac", .builtins = "pshufb128 pshufb256 pshufb512_mask" },
  { "vpermilps %3,%1,%0", NULL, YMM + ZMM, AVX, READS (SHUFFLE, BP_UNTIED), FLOAT, .pattern = { NULL, "avx_vpermilvarv8sf3", "avx512f_vpermilvarv16sf3" },
    32, { BP_FROM_A, 128, BP_IN_INDICES }, .operands = "ac", .builtins = "vpermilvarps256 vpermilvarps512_mask" },
  { "vpalignr $@y,%1,%2,%0", NULL, ALL, SSSE3, { 1, 1, 6, BP_TIED_SECOND, BP_SHUFFLE }, 0, has_byte_count,
    { "ssse3_palignrti ssse3_palignrv1ti", "avx2_palignrv2ti", "avx512bw_palignrv4ti" },
    8, .take = take_aligned, .operands = "bai", .builtins = "palignr128 palignr256 palignr512" },
  { "vpslldq $@y,%1,%0", BP_SHIFT_LEFT, ALL, 0, TIED (SHUFFLE), 0, has_byte_count, { "sse2_ashlv1ti3", "avx2_ashlv2ti3", "avx512bw_ashlv4ti3" },
    128, .operands = "ai", .builtins = "pslldqi128 pslldqi256 pslldq512" },
  { "vpsrldq $@y,%1,%0", BP_SHIFT_RIGHT, ALL, 0, TIED (SHUFFLE), 0, has_byte_count, { "sse2_lshrv1ti3", "avx2_lshrv2ti3", "avx512bw_lshrv4ti3" },
    128, .operands = "ai", .builtins = "psrldqi128 psrldqi256 psrldq512" },
  SHIFTS ("w", 16), SHIFTS ("d", 32), SHIFTS ("q", 64),
  SHIFTS_BY_LANE ("w", 16, BP_X86_WORD_SHIFTS, "avx512vl", "avx512bw"),
  SHIFTS_BY_LANE ("d", 32, AVX2, "avx2", "avx512f"),
  SHIFTS_BY_LANE ("q", 64, AVX2, "avx2", "avx512f"),
  ROTATES ("d", 32), ROTATES ("q", 64), TURNS_BY ("l"), TURNS_BY ("r"),
  { "vpmullw %3,%1,%0", BP_PRODUCT, ALL, 0, READS (VECTOR_MULTIPLY, BP_TIED_FIRST),
    .pattern = NAMES_16 ("mul", "mul", "mul", "3"), 16, .operands = "ac" },
  { "vpmulhuw %3,%1,%0", BP_HIGH_PRODUCT, ALL, 0, READS (VECTOR_MULTIPLY, BP_TIED_FIRST),
    .pattern = NAMES_16 ("umul", "umul", "umul", "3_highpart"), 16, .operands = "ac" },
  { "vpmulld %3,%1,%0", BP_PRODUCT, XMM, SSE4, READS (VECTOR_WIDE_MULTIPLY, BP_TIED_FIRST), .pattern = { "mulv4si3" }, 32, .operands = "ac" },
  { "vpackuswb %2,%1,%0", NULL, ALL, 0, TIED (SHUFFLE), BP_PACKS, .pattern = { "sse2_packuswb", "avx2_packuswb", "avx512bw_packuswb" },
    8, .take = bp_take_evens, .operands = "ab", .builtins = "packuswb128 packuswb256 packuswb512_mask" },
  { "vpackusdw %2,%1,%0", NULL, ALL, SSE4, TIED (SHUFFLE), BP_PACKS, .pattern = { "sse4_1_packusdw", "avx2_packusdw", "avx512bw_packusdw" },
    16, .take = bp_take_evens, .operands = "ab", .builtins = "packusdw128 packusdw256 packusdw512_mask" },
  { "extrq $@p,$@l,%0", NULL, XMM, BP_X86_SSE4A, { 1, 1, 6, BP_TIED_FIRST, BP_VECTOR_MULTIPLY }, BP_ALWAYS_TIED | BP_ONLY_ALONE, names_field, { "sse4a_extrqi" },
    8, .take = take_field, .operands = "alp" },
  { "insertq $@p,$@l,%2,%0", NULL, XMM, BP_X86_SSE4A, { 1, 1, 6, BP_TIED_FIRST, BP_VECTOR_MULTIPLY }, BP_ALWAYS_TIED | BP_ONLY_ALONE, names_field, { "sse4a_insertqi" },
    8, .take = take_field_inserted, .operands = "ablp" },
  { "vpshufb %1,%3,%0", BP_TABLE, ALL, SSSE3, LOADS (BYTE_SHUFFLE, BP_UNTIED), .pattern = NAMES_8 ("ssse3_pshufb", "avx2_pshufb", "avx512bw_pshufb", "3"),
    8, .operands = "ca" },
  { "vgf2p8affineqb $0,%3,%1,%0", BP_MATRIX, ALL, BP_X86_GFNI, READS (VECTOR_MULTIPLY, BP_TIED_FIRST), .fits = adds_nothing,
    .pattern = NAMES_8 ("vgf2p8affineqb_", "vgf2p8affineqb_", "vgf2p8affineqb_", ""), 8, .operands = "aci",
    .builtins = "vgf2p8affineqb_v16qi vgf2p8affineqb_v32qi vgf2p8affineqb_v64qi" },

  { "vgf2p8affineqb $0,%1,%3,%0", BP_COLUMNS, ALL, BP_X86_GFNI, LOADS (VECTOR_MULTIPLY, BP_UNTIED),
    .pattern = NAMES_8 ("vgf2p8affineqb_", "vgf2p8affineqb_", "vgf2p8affineqb_", ""), 8, .operands = "cai" },
  { "vpmultishiftqb %1,%3,%0", BP_BYTE_FIELDS, ALL, BP_X86_VBMI, LOADS (SEGMENT_SHUFFLE, BP_UNTIED),
    .pattern = NAMES_8 ("vpmultishiftqb", "vpmultishiftqb", "vpmultishiftqb", ""), 8, .operands = "ca" },
  { "vpaddb %3,%1,%0", BP_ADD_CONSTANT, ALL, 0, READS (VECTOR, BP_TIED_FIRST), .pattern = NAMES_8 ("add", "add", "add", "3"), 8, .operands = "ac" },
  { "vpshufb %2,%1,%0", BP_TABLE_IN_REGISTER, ALL, SSSE3, TIED (BYTE_SHUFFLE), BP_TAKES_COUNT,
    .pattern = NAMES_8 ("ssse3_pshufb", "avx2_pshufb", "avx512bw_pshufb", "3"), 8, .operands = "ab" },
  { "vpmaddubsw %3,%1,%0", BP_BYTE_PAIR_SUMS, XMM + YMM, SSSE3, READS (VECTOR_MULTIPLY, BP_TIED_FIRST), 0, cannot_saturate,
    { "ssse3_pmaddubsw128", "avx2_pmaddubsw256" }, 16, .operands = "ac" },
  { "vpmaddwd %3,%1,%0", BP_WORD_PAIR_SUMS, XMM + YMM, 0, READS (VECTOR_MULTIPLY, BP_TIED_FIRST),
    .pattern = { "sse2_pmaddwd", "avx2_pmaddwd" }, 32, .operands = "ac" },
  { "vpacksswb %2,%1,%0", NULL, XMM + YMM, 0, TIED (SHUFFLE), BP_PACKS_SIGNS, .pattern = { "sse2_packsswb", "avx2_packsswb" }, 8, .take = bp_take_odds, .operands = "ab" },

  /* To and from the general registers, the narrower first.  */
  { "vmovd %k1,%0", NULL, XMM, 0, UNTIED (INTO_VECTOR), BP_FROM_SCALAR, .pattern = { "vec_setv4si_0" }, 32, .take = take_lowest_only, .operands = "za" },
  { "vmovq %q1,%0", NULL, XMM, 0, UNTIED (INTO_VECTOR), BP_FROM_SCALAR, .pattern = { "vec_concatv2di" }, 64, .take = take_lowest_only, .operands = "az" },
  { "vpbroadcastd %k1,%0", NULL, ALL, AVX512, UNTIED (INTO_VECTOR), BP_FROM_SCALAR,
    .pattern = NAMES_32 ("avx512vl_vec_dup_gpr", "avx512vl_vec_dup_gpr", "avx512f_vec_dup_gpr", "_mask"), 32, .take = bp_take_first, .operands = "a" },
  { "vpbroadcastq %q1,%0", NULL, ALL, AVX512, UNTIED (INTO_VECTOR), BP_FROM_SCALAR,
    .pattern = NAMES_64 ("avx512vl_vec_dup_gpr", "avx512vl_vec_dup_gpr", "avx512f_vec_dup_gpr", "_mask"), 64, .take = bp_take_first, .operands = "a" },
  { "vmovd %1,%k0", NULL, XMM, 0, UNTIED (OUT_OF_VECTOR), BP_TO_SCALAR, .pattern = { "vec_extractv4sisi" }, 32, .take = take_lowest_only, .operands = "ai" },
  { "vmovq %1,%q0", NULL, XMM, 0, UNTIED (OUT_OF_VECTOR), BP_TO_SCALAR, .pattern = { "vec_extractv2didi" }, 64, .take = take_lowest_only, .operands = "ai" },
  { "vpmovmskb %1,%k0", BP_SIGNS, XMM + YMM, 0, UNTIED (OUT_OF_VECTOR), BP_TO_SCALAR, .pattern = { "sse2_pmovmskb", "avx2_pmovmskb" }, 8, .operands = "a" },
  { "vmovmskps %1,%k0", BP_WIDE_SIGNS, XMM + YMM, 0, UNTIED (OUT_OF_VECTOR), BP_TO_SCALAR, .pattern = { "sse_movmskps", "avx_movmskps256" }, 32, .operands = "a" },
  { "vmovmskpd %1,%k0", BP_WIDE_SIGNS, XMM + YMM, 0, UNTIED (OUT_OF_VECTOR), BP_TO_SCALAR, .pattern = { "sse2_movmskpd", "avx_movmskpd256" }, 64, .operands = "a" },
  { "vptestmb %3,%1,%%k1; kmovq %%k1,%q0", BP_TEST_LANES, ALL, AVX512, THROUGH_PREDICATE, BP_TO_SCALAR,
    .pattern = NAMES_8 ("avx512vl_testm", "avx512vl_testm", "avx512bw_testm", "3"), 8, .operands = "ac" },
  { "vpshufbitqmb %3,%1,%%k1; kmovq %%k1,%q0", BP_GATHERED_BITS, ALL, BP_X86_BITALG, THROUGH_PREDICATE, BP_TO_SCALAR,
    .pattern = NAMES_8 ("avx512vl_vpshufbitqmb", "avx512vl_vpshufbitqmb", "avx512vl_vpshufbitqmb", ""), 8, .operands = "ac" },

  /* Changes of width.  */
  EXTEND ("bw", 8, 2, "t", "v8qiv8hi", "v16qiv16hi", "avx512bw_zero_extendv32qiv32hi"),
  EXTEND ("bd", 8, 4, "x", "v4qiv4si", "v8qiv8si", "zero_extendv16qiv16si"),
  EXTEND ("bq", 8, 8, "x", "v2qiv2di", "v4qiv4di", "avx512f_zero_extendv8qiv8di"),
  EXTEND ("wd", 16, 2, "t", "v4hiv4si", "v8hiv8si", "avx512f_zero_extendv16hiv16si"),
  EXTEND ("wq", 16, 4, "x", "v2hiv2di", "v4hiv4di", "avx512f_zero_extendv8hiv8di"),
  EXTEND ("dq", 32, 2, "t", "v2siv2di", "v4siv4di", "avx512f_zero_extendv8siv8di"),
  TRUNCATE ("wb", 8, 2, XMM + YMM, "x"), TRUNCATE ("wb", 8, 2, ZMM, "t"), TRUNCATE ("db", 8, 4, ALL, "x"), TRUNCATE ("qb", 8, 8, ALL, "x"),
  TRUNCATE ("dw", 16, 2, XMM + YMM, "x"), TRUNCATE ("dw", 16, 2, ZMM, "t"), TRUNCATE ("qw", 16, 4, ALL, "x"),
  TRUNCATE ("qd", 32, 2, XMM + YMM, "x"), TRUNCATE ("qd", 32, 2, ZMM, "t"),

  /* Across segments.  */
  BROADCAST ("b", 8), BROADCAST ("w", 16), BROADCAST ("d", 32), BROADCAST ("q", 64),
  { "vperm2i128 $@i,%2,%1,%0", NULL, YMM, AVX2, ACROSS (SEGMENT_SHUFFLE), BOTH, names_segments, { NULL, "avx2_permv2ti" },
    128, .take = take_segments, .operands = "abi", .builtins = "permti256 vperm2f128_*" },
  { "vshufi64x2 $@i,%2,%1,%0", NULL, ZMM, AVX512, ACROSS (SEGMENT_SHUFFLE), BOTH, has_byte, { NULL, NULL, "avx512f_shuf_i64x2_mask" },
    128, { BP_BY_HALVES }, .operands = "abi" },
  { "vpermq $@i,%1,%0", NULL, YMM + ZMM, AVX2, ACROSS (WIDE_SHUFFLE), SELECT | BOTH, has_byte, .lane = 64, .control = { BP_FROM_A, 256, BP_IN_IMMEDIATE, 256 },
    .operands = "ai", .builtins = "permdi256 permdf256 permdi512_mask permdf512_mask" },
  { "valignd $@i,%1,%2,%0", NULL, YMM + ZMM, AVX512, ACROSS (SEGMENT_SHUFFLE), BOTH, bp_has_lane_count,
    { NULL, "avx512vl_alignv8si_mask", "avx512f_alignv16si_mask" }, 32, .take = take_aligned_across, .operands = "bai" },
  { "vpexpandd %1,%0%{%%k1%}%{z%}", NULL, XMM + YMM, AVX512, { 3, 1, 15, BP_UNTIED, BP_NARROWING }, BOTH | BP_ONLY_ALONE, names_lanes,
    { "expandv4si_mask avx512vl_expandv4si_mask", "expandv8si_mask avx512vl_expandv8si_mask" }, 32, .take = take_expanded, .operands = "azi" },
  { "vpexpandq %1,%0%{%%k1%}%{z%}", NULL, ZMM, AVX512, { 3, 1, 15, BP_UNTIED, BP_NARROWING }, BOTH | BP_ONLY_ALONE, names_lanes,
    { NULL, NULL, "expandv8di_mask avx512f_expandv8di_mask" }, 64, .take = take_expanded, .operands = "azi" },
  { "vpermd %1,%3,%0", NULL, YMM + ZMM, AVX2, LOADS (WIDE_SHUFFLE, BP_UNTIED), BOTH, .pattern = { NULL, "avx2_permvarv8si", "avx512f_permvarv16si" },
    32, { BP_FROM_A, 0, BP_IN_INDICES }, .operands = "ac", .builtins = "permvarsi256 permvarsf256 permvarsi512_mask permvarsf512_mask" },
  { "vpermw %1,%3,%0", NULL, YMM + ZMM, AVX512, LOADS (NARROWING, BP_UNTIED), .pattern = NAMES_16 ("", "avx512vl_permvar", "avx512bw_permvar", ""),
    16, { BP_FROM_A, 0, BP_IN_INDICES }, .operands = "ac", .builtins = "permvarhi256_mask permvarhi512_mask" },
  { "vpermb %1,%3,%0", NULL, YMM + ZMM, BP_X86_VBMI, LOADS (WIDE_SHUFFLE, BP_UNTIED), .pattern = NAMES_8 ("", "avx512vl_permvar", "avx512bw_permvar", ""),
    8, { BP_FROM_A, 0, BP_IN_INDICES }, .operands = "ac", .builtins = "permvarqi256_mask permvarqi512_mask" },
  PREDICATES ("b", 8, "qi"), PREDICATES ("w", 16, "hi"), PREDICATES ("d", 32, "si"), PREDICATES ("q", 64, "di"),
  PERMUTE_TWO ("d", 32, AVX512, WIDE_SHUFFLE, "avx512f"), PERMUTE_TWO ("w", 16, AVX512, NARROWING, "avx512bw"), PERMUTE_TWO ("b", 8, BP_X86_VBMI, NARROWING, "avx512bw"),
};
/* clang-format on */

/* @y is i in bytes.  @l and @p are the length and position of a field, and @t
   is the truth table of a select.  */
static uint64_t
syntax_field (const bp_step *step, char letter)
{
  return letter == 'y'   ? step->i / 8
         : letter == 'l' ? step->i & ~7U
         : letter == 'p' ? step->i % 8 * 8
                         : 0xd8;
}

static void
adjust_price (const bp_machine *machine, const bp_step *step, bp_price *price)
{
  if (bp_has (machine, AVX) && !(step->insn->flags & BP_ALWAYS_TIED))
    price->tie = BP_UNTIED;
  if (step->width == XMM && step->insn->take == bp_take_first
      && !(step->insn->flags & BP_FROM_SCALAR))
    price->kind = BP_SHUFFLE;
  price->bytes += price->loads * step->width / 8;
  if (step->insn->flags & BP_TO_SCALAR)
    return;
  /* A trip through wide registers ends in a vzeroupper.  */
  if (machine->place.is_borrowed && step->width > XMM
      && step->insn->take == bp_take_first && !machine->place.hoists_constants)
    {
      price->ops++;
      price->bytes += 3;
    }

  if (machine->place.hoists_constants
      && (price->loads || step->insn->flags & BP_ONLY_ALONE))
    price->ops = 1;
}

static const bp_upgrade upgrades[] = {
  { "-mssse3", SSSE3 },
  { "-msse4.1", SSSE3 | SSE4 },
  { "-mgfni", BP_X86_GFNI },
  { "-march=x86-64-v4",
    SSSE3 | SSE4 | AVX | AVX2 | AVX512 | BP_X86_WORD_SHIFTS },
  { "-mavx512vbmi", BP_X86_VBMI, AVX512 },
  { NULL },
};

static const bp_planner planners[] = { BP_VECTOR_PLANNERS };

const bp_target bp_x86_vector_target = {
  .insns = insns,
  .upgrades = upgrades,
  .n_insns = BP_COUNT (insns),
  .plain_insns = bp_x86_plain_insns,
  .planners = planners,
  .n_planners = BP_COUNT (planners),
  .cycles_per_op = 4,
  .copy_bytes = 3,
  .adjust_price = adjust_price,
  .syntax_field = syntax_field,
  .builtin_prefix = "__builtin_ia32_",
};
