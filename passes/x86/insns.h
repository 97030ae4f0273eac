/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The x86 instructions, and short sequences of them, for its planners.  */

#ifndef BITPERM_X86_INSNS_H
#define BITPERM_X86_INSNS_H

#include "scalar/scalar.h"
#include "x86/x86.h"

/* Rows that can do the same job are adjacent, the preferable first.  */
typedef enum
{
  X86_CONSTANT,
  X86_LEA_SCALE,
  X86_SHL,
  X86_SHR,
  X86_SAR,
  X86_RORX,
  X86_ROL,
  X86_MOVZB,
  X86_MOVZW,
  X86_MOVL,
  X86_MOVZB_HIGH,
  X86_MOVSB,
  X86_MOVSW,
  X86_MOVSL,
  X86_AND_IMMEDIATE,
  X86_OR_IMMEDIATE,
  X86_XOR_IMMEDIATE,
  X86_AND,
  X86_OR,
  X86_XOR,
  X86_NOT,
  X86_IMUL_IMMEDIATE,
  X86_IMUL,
  X86_ADD,
  X86_ADD_IMMEDIATE,
  X86_LEA,
  X86_MOVB,
  X86_MOVW,
  X86_SHLD,
  X86_SHRD,
  X86_BSWAP,
  X86_BEXTR,
  X86_PEXT,
  X86_PDEP,
  X86_FIRST_FOR_COUNTS,
  X86_INSN_COUNT = X86_FIRST_FOR_COUNTS + 14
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
