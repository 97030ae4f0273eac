/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The AltiVec and VSX instructions.

   Lanes are numbered from the least significant, as everywhere in the plugin,
   so the table is the same for both byte orders.  The manuals number from the
   other end, and name the more significant operand first: that is b.  %3 is
   the constant.  */

#include "powerpc/insns.h"
#include "vector/vector.h"

static bool
has_run (const bp_step *step)
{
  return step->i < step->insn->lane && bp_is_run (step->j, step->insn->lane);
}

/* i is the byte, counted from the top, at which a field of SIZE bytes
   starts.  */
#define FIELD_OF(size)                                                        \
  static bool fits_##size (const bp_step *step)                               \
  {                                                                           \
    return step->i + (size) <= 16;                                            \
  }                                                                           \
  static int insert_##size (const bp_step *step, unsigned n)                  \
  {                                                                           \
    unsigned offset = n - (16 - (size) - (unsigned)step->i);                  \
    return (int)(offset < (size) ? 24 + offset : n);                          \
  }                                                                           \
  static int extract_##size (const bp_step *step, unsigned n)                 \
  {                                                                           \
    return n - 8 < (size) ? (int)(n + 8 - (size)-step->i) : BP_LANE_ZERO;     \
  }

FIELD_OF (1)
FIELD_OF (2)
FIELD_OF (4)
FIELD_OF (8)

/* b above a, shifted up by i lanes.  */
static int
take_shifted (const bp_step *step, unsigned n)
{
  return (int)(bp_step_lanes (step) - step->i + n);
}

static int
take_splat (const bp_step *step, unsigned n)
{
  (void)n;
  return (int)(bp_step_lanes (step) - 1 - step->i);
}

static int
take_odd_words (const bp_step *step, unsigned n)
{
  (void)step;
  return (int)((n | 1) + n % 2 * 4);
}

static int
take_even_words (const bp_step *step, unsigned n)
{
  return take_odd_words (step, n) - 1;
}

/* A scalar is in the upper half of a vector.  */
static int
take_into_upper (const bp_step *step, unsigned n)
{
  (void)step;
  return n ? 0 : BP_LANE_GARBAGE;
}

static int
take_from_upper (const bp_step *step, unsigned n)
{
  (void)step;
  return n ? BP_LANE_ZERO : 1;
}

#define REVERSE_OF(size)                                                      \
  static int reverse_##size (const bp_step *step, unsigned n)                 \
  {                                                                           \
    (void)step;                                                               \
    return (int)(n ^ ((size)-1));                                             \
  }

REVERSE_OF (2)
REVERSE_OF (4)
REVERSE_OF (8)
REVERSE_OF (16)

enum
{
  BOTH = BP_ANY_DOMAIN,
  ASM = BP_ANY_DOMAIN | BP_NEEDS_ASM
};

/* clang-format off */
#define SIMPLE { 1, 1, 4, BP_UNTIED, BP_VECTOR }
#define PERMUTE { 1, 1, 4, BP_UNTIED, BP_SHUFFLE }
#define TRANSFER(kind) { 1, 1, 4, BP_UNTIED, BP_##kind }
#define INSERT { 1, 1, 4, BP_TIED_FIRST, BP_SHUFFLE }
/* adjust_price adds the cost of the constant.  */
#define READS(kind, tie) { 1, 1, 4, tie, BP_##kind, 1 }

/* GCC 12's patterns for the merges are true only of big-endian vectors, and
   combine believes them.  */
#define MERGES(letter, bits) \
  { "vmrgl" letter " %0,%2,%1", NULL, 128, 0, PERMUTE, ASM, .lane = bits, .take = bp_take_low_halves }, \
  { "vmrgh" letter " %0,%2,%1", NULL, 128, 0, PERMUTE, ASM, .lane = bits, .take = bp_take_high_halves }, \
  { "vsplt" letter " %0,%1,@i", NULL, 128, 0, PERMUTE, BOTH, bp_has_lane, { "altivec_vsplt" letter "_direct" }, \
    bits, .take = take_splat, .operands = "ai" }

#define PACK(letter, bits, features) \
  { "vpku" letter "um %0,%2,%1", NULL, 128, features, PERMUTE, BOTH | BP_IN_ELEMENT_ORDER, \
    .pattern = { "altivec_vpku" letter "um_direct" }, bits, .take = bp_take_evens, .operands = "ab" }

/* The letter s stands for a vector of counts.  */
#define SHIFTS(letter, bits, mode, features) \
  { "vsl" letter " %0,%1,%3", BP_SHIFT_LEFT, 128, features, SIMPLE, BOTH, bp_has_count, { "vashl" mode "3" }, bits, .operands = "as" }, \
  { "vsr" letter " %0,%1,%3", BP_SHIFT_RIGHT, 128, features, SIMPLE, BOTH, bp_has_count, { "vlshr" mode "3" }, bits, .operands = "as" }, \
  { "vrl" letter " %0,%1,%3", BP_ROTATE, 128, features, SIMPLE, BOTH, bp_has_count, { "vrotl" mode "3" }, bits, .operands = "as" }, \
  { "vsl" letter " %0,%1,%3", BP_SHIFT_EACH_LEFT, 128, features, READS (VECTOR, BP_UNTIED), BOTH, NULL, { "vashl" mode "3" }, bits, .operands = "ac" }, \
  { "vsr" letter " %0,%1,%3", BP_SHIFT_EACH_RIGHT, 128, features, READS (VECTOR, BP_UNTIED), BOTH, NULL, { "vlshr" mode "3" }, bits, .operands = "ac" }, \
  { "vrl" letter " %0,%1,%2", "(rotl a b)", 128, features, SIMPLE, BOTH | BP_TAKES_COUNT, NULL, { "vrotl" mode "3" }, bits, .operands = "ab" }, \
  { "vrl" letter " %0,%1,%3", BP_ROTATE_EACH, 128, features, READS (VECTOR, BP_UNTIED), BOTH, NULL, { "vrotl" mode "3" }, bits, .operands = "ac" }, \
  { "vaddu" letter "m %0,%1,%1", BP_DOUBLE, 128, features, SIMPLE, BOTH, .lane = bits }

/* The letter r stands for a vector of counts and masks.  */
#define MASKED_ROTATE(letter, bits) \
  { "vrl" letter "nm %0,%1,%3", BP_ROTATE_AND_MASK, 128, POWER9, READS (VECTOR, BP_UNTIED), BOTH, has_run, \
    { "altivec_vrl" letter "nm" }, bits, .operands = "ar" }

/* GCC has patterns for these only with a scalar on one side.  */
#define FIELDS(letter, extraction, size) \
  { "vinsert" letter " %0,%2,@i", NULL, 128, POWER9, INSERT, ASM, fits_##size, .lane = 8, .take = insert_##size }, \
  { "vextract" extraction " %0,%1,@i", NULL, 128, POWER9, PERMUTE, ASM, fits_##size, .lane = 8, .take = extract_##size }

#define REVERSE(letter, size, mode) \
  { "xxbr" letter " %x0,%x1", NULL, 128, POWER9, PERMUTE, BOTH, .pattern = { "p9_xxbr" letter "_" mode }, 8, .take = reverse_##size, .operands = "a" }

static const bp_insn insns[] = {
  { "vspltisw %0,0", BP_ZEROS, 128, 0, SIMPLE, BOTH, .lane = 32 },
  { "vor %0,%1,%2", BP_OR, 128, 0, SIMPLE, BOTH, .lane = 32 },
  { "vand %0,%1,%3", BP_AND_CONSTANT, 128, 0, READS (VECTOR, BP_UNTIED), BOTH, .lane = 8, .control = { BP_FROM_A, 8, BP_IN_MASK, 0, true } },
  { "vsel %0,%1,%2,%3", BP_BLEND, 128, 0, READS (VECTOR, BP_UNTIED), BOTH, .pattern = { "altivec_vselv4si" },
    8, { BP_FROM_EITHER, 8, BP_IN_MASK }, .operands = "abc" },
  { "vperm %0,%2,%1,%3", NULL, 128, 0, READS (SHUFFLE, BP_UNTIED), BOTH, .pattern = { "altivec_vperm_v16qi_direct" },
    8, { BP_FROM_EITHER, 0, BP_IN_COMPLEMENTS }, .operands = "bac" },
  { "vperm %0,%3,%3,%1", BP_REVERSED_TABLE, 128, 0, READS (SHUFFLE, BP_UNTIED), BOTH, .pattern = { "altivec_vperm_v16qi_direct" }, 8, .operands = "cca" },
  { "vperm %0,%1,%1,%2", BP_REVERSED_TABLE_IN_REGISTER, 128, 0, PERMUTE, BOTH | BP_TAKES_COUNT,
    .pattern = { "altivec_vperm_v16qi_direct" }, 8, .operands = "aab" },
  { "xxpermdi %x0,%x2,%x1,@d", NULL, 128, VSX, PERMUTE, BOTH | BP_AS_SELECT, .lane = 64, .control = { BP_BY_HALVES } },
  { "xxsldwi %x0,%x2,%x1,@i", NULL, 128, VSX, PERMUTE, BOTH, bp_has_lane_count, { "vsx_xxsldwi_v4si" },
    32, .take = take_shifted, .operands = "bai", .builtins = "vsx_xxsldwi*" },
  { "vsldoi %0,%2,%1,@i", NULL, 128, 0, PERMUTE, BOTH, bp_has_lane_count, { "altivec_vsldoi_v16qi" },
    8, .take = take_shifted, .operands = "bai", .builtins = "altivec_vsldoi_*" },
  MERGES ("b", 8), MERGES ("h", 16), MERGES ("w", 32),
  { "vmrgew %0,%2,%1", NULL, 128, POWER8, PERMUTE, BOTH, .pattern = { "p8_vmrgew_v4si_direct" }, 32, .take = take_odd_words, .operands = "ba" },
  { "vmrgow %0,%2,%1", NULL, 128, POWER8, PERMUTE, BOTH, .pattern = { "p8_vmrgow_v4si_direct" }, 32, .take = take_even_words, .operands = "ba" },
  PACK ("h", 8, 0), PACK ("w", 16, 0), PACK ("d", 32, POWER8),
  SHIFTS ("b", 8, "v16qi", 0), SHIFTS ("h", 16, "v8hi", 0), SHIFTS ("w", 32, "v4si", 0), SHIFTS ("d", 64, "v2di", POWER8),
  { "xxswapd %x0,%x2; vrlq %0,%1,%0", "(rotl a b)", 128, BP_PPC_POWER10, { 2, 2, 8, BP_UNTIED, BP_VECTOR }, BOTH | BP_TAKES_COUNT,
    NULL, { "vrotlv1ti3" }, 128, .operands = "ab" },
  { "xxswapd %x0,%x3; vrlq %0,%1,%0", BP_ROTATE_EACH, 128, BP_PPC_POWER10, { 2, 2, 8, BP_UNTIED, BP_VECTOR, 1 }, BOTH,
    .pattern = { "vrotlv1ti3" }, 128, .operands = "ac" },
  { "vbpermq %0,%1,%3", BP_GATHERED_FROM_TOP, 128, POWER8, READS (SHUFFLE, BP_UNTIED), BOTH, .pattern = { "altivec_vbpermq" }, 8, .operands = "ac" },
  { "vgbbd %0,%1", NULL, 128, POWER8, PERMUTE, BOTH, .pattern = { "p8v_vgbbd" }, 1, .take = bp_take_transposed, .operands = "a" },
  /* GCC's patterns for these number the halves by the order of bytes.  */
  { "mtvsrd %x0,%1", NULL, 128, POWER8, TRANSFER (INTO_VECTOR), ASM | BP_FROM_SCALAR, .lane = 64, .take = take_into_upper },
  { "mfvsrd %0,%x1", NULL, 128, POWER8, TRANSFER (OUT_OF_VECTOR), ASM | BP_TO_SCALAR, .lane = 64, .take = take_from_upper },
  /* No vrldmi: QEMU 7.2 runs it as vrldnm on hosts with AVX-512, which would fail users' cross tests.  */
  { "vrlwmi %0,%2,%3", BP_ROTATE_AND_INSERT, 128, POWER9, READS (VECTOR, BP_TIED_FIRST), BOTH, has_run,
    { "altivec_vrlwmi" }, 32, .operands = "bar" },
  MASKED_ROTATE ("w", 32), MASKED_ROTATE ("d", 64),
  FIELDS ("b", "ub", 1), FIELDS ("h", "uh", 2), FIELDS ("w", "uw", 4), FIELDS ("d", "d", 8),
  REVERSE ("h", 2, "v8hi"), REVERSE ("w", 4, "v4si"), REVERSE ("d", 8, "v2di"), REVERSE ("q", 16, "v1ti"),
};
/* clang-format on */

/* @d is xxpermdi's immediate.  @s and @r fill the lanes of a constant.  A
   shift reads only the low bits of its count, which leaves room to make it a
   splat that needs no load.  */
static uint64_t
syntax_field (const bp_step *step, char letter)
{
  unsigned lane = step->insn->lane;
  if (letter == 'd')
    return ~step->i & 3;
  if (letter == 's')
    {
      uint64_t byte = step->i < 16 || step->i + 16 < lane
                          ? step->i
                          : (step->i - lane) & 0xff;
      return byte * (bp_ones (lane) / 0xff);
    }
  unsigned start = step->j == bp_ones (lane)
                       ? 0
                       : bp_lowest (bp_run_starts (step->j, lane));
  unsigned last = (start + bp_popcount (step->j) - 1) % lane;
  return (lane - 1 - last) << 16 | (lane - 1 - start) << 8 | step->i;
}

/* Whether vspltis or xxspltib can make CONSTANT.  */
static bool
is_small_splat (const bp_machine *machine, const bp_mask *constant)
{
  uint64_t word = bp_mask_word (constant, 0, 64);
  for (unsigned lane = 8;
       lane <= 32 && word == bp_mask_word (constant, 64, 64); lane *= 2)
    if (bp_rotl (word, lane, 64) == word)
      return bp_fits_signed (word, 5, lane)
             || bp_has (machine, lane == 8 ? POWER9 : BP_PPC_POWER10);
  return false;
}

static unsigned
constant_ops (const bp_machine *machine, const bp_step *step)
{
  unsigned load = bp_has (machine, BP_PPC_PREFIXED) ? 1 : 3;
  if (bp_has (machine, BP_PPC_SWAPS_LOADS)
      && step->insn->control.encoding == BP_IN_MASK)
    load += 2;
  if (step->insn->price.loads)
    return step->constant && is_small_splat (machine, step->constant) ? 1
                                                                      : load;
  if (!step->insn->operands || step->insn->operands[1] != 's')
    return 0;
  bp_mask counts
      = bp_mask_splat (syntax_field (step, 's'), step->insn->lane, 128);
  return is_small_splat (machine, &counts) ? 1 : load;
}

static void
adjust_price (const bp_machine *machine, const bp_step *step, bp_price *price)
{
  if (price->kind == BP_LOAD || price->kind == BP_STORE)
    {
      /* Before POWER9, an offset needs a register.  GCC drops the swaps from
         its own loops, unless lanes change their size.  */
      price->ops += !bp_has (machine, POWER9);
      price->ops -= step->insn->features == BP_PPC_SWAPS_LOADS
                    && machine->place.keeps_lanes;
      return;
    }
  unsigned ops = constant_ops (machine, step);
  price->loads = ops > 0;
  price->is_pooled = ops > 1;
  price->bytes += 4 * ops + (ops > 1 ? 16 : 0);
  price->ops += machine->place.hoists_constants ? 0 : ops;
}

static const bp_upgrade upgrades[] = {
  { "-mcpu=power9", VSX | POWER8 | POWER9 },
  { NULL },
};

static const bp_planner planners[] = { BP_VECTOR_PLANNERS };

const bp_target bp_powerpc_vector_target = {
  .insns = insns,
  .upgrades = upgrades,
  .n_insns = BP_COUNT (insns),
  .plain_insns = bp_powerpc_plain_insns,
  .planners = planners,
  .n_planners = BP_COUNT (planners),
  .cycles_per_op = 4,
  .copy_bytes = 4,
  .adjust_price = adjust_price,
  .syntax_field = syntax_field,
  .builtin_prefix = "__builtin_",
  .byte_permutes = "altivec_vperm_* vsx_vperm_*",
};
