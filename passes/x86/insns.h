/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The x86 instructions, and short sequences of them, for its planners.  */

#ifndef BITPERM_X86_INSNS_H
#define BITPERM_X86_INSNS_H

#include "scalar/scalar.h"
#include "x86/x86.h"

typedef enum
{
#define BP_INSN(name, ...) name,
#include "x86/insns.def"
#undef BP_INSN
  X86_INSN_COUNT
} x86_opcode;

/* Short names, for the tables of vector instructions.  */
enum
{
  XMM = 128,
  YMM = 256,
  ZMM = 512,
  ALL = XMM + YMM + ZMM,
  SSSE3 = BP_X86_SSSE3,
  SSE4 = BP_X86_SSE4_1,
  AVX = BP_X86_AVX,
  AVX2 = BP_X86_AVX2,
  AVX512 = BP_X86_AVX512
};

extern const bp_insn x86_insns[X86_INSN_COUNT];

void x86_adjust_price (const bp_machine *machine, const bp_step *step,
                       bp_price *price);
bp_price x86_price_existing (const bp_machine *machine, const bp_expr *expr);

/* Whether the machine, and this GCC, have OPCODE at every width.  */
bool x86_has (const bp_machine *machine, x86_opcode opcode);
bp_reg x86_unary (bp_builder *builder, x86_opcode opcode, unsigned width,
                  bp_reg a, uint64_t i, uint64_t j);
bp_reg x86_binary (bp_builder *builder, x86_opcode opcode, unsigned width,
                   bp_reg a, bp_reg b, uint64_t i);
/* The low word of X, zero-extended.  */
bp_reg x86_extend (bp_builder *builder, bp_reg x);
bp_reg x86_apply (bp_builder *builder, bp_op op, unsigned width, bp_reg x,
                  uint64_t operand);

void x86_plan_top_inversion (bp_builder *builder, const bp_map *goal);
void x86_plan_terms (bp_builder *builder, const bp_map *goal);

#endif
