/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The PowerPC instructions, and short sequences of them, for its planners.  */

#ifndef BITPERM_POWERPC_INSNS_H
#define BITPERM_POWERPC_INSNS_H

#include "powerpc/powerpc.h"
#include "scalar/scalar.h"

typedef enum
{
#define BP_INSN(name, ...) name,
#include "powerpc/insns.def"
#undef BP_INSN
  PPC_INSN_COUNT
} ppc_opcode;

/* Short names, for the tables of vector instructions.  */
enum
{
  VSX = BP_PPC_VSX,
  POWER8 = BP_PPC_POWER8_VECTOR,
  POWER9 = BP_PPC_POWER9_VECTOR
};

extern const bp_insn ppc_insns[PPC_INSN_COUNT];

/* Whether a word rotate can have MASK in a 64-bit register.  A mask that wraps
   covers all of the upper word.  */
bool ppc_is_word_mask (uint64_t mask);
unsigned ppc_constant_ops (const bp_machine *machine, unsigned width,
                           uint64_t value);
void ppc_adjust_price (const bp_machine *machine, const bp_step *step,
                       bp_price *price);
bp_price ppc_price_existing (const bp_machine *machine, const bp_expr *expr);
uint64_t ppc_syntax_field (const bp_step *step, char letter);

bp_reg ppc_rotate (bp_builder *builder, unsigned width, bp_reg x,
                   unsigned count);
/* One instruction for X rotated by COUNT and masked.  */
bp_reg ppc_rotate_and_mask (bp_builder *builder, unsigned width, bp_reg x,
                            unsigned count, uint64_t mask);
/* The same at 64 bits, with X's low word rotated and in both halves.  */
bp_reg ppc_rotate_word_and_mask (bp_builder *builder, bp_reg x, unsigned count,
                                 uint64_t mask);
/* X rotated by COUNT and inserted into BASE under the run MASK.  */
bp_reg ppc_insert (bp_builder *builder, unsigned width, bp_reg base, bp_reg x,
                   unsigned count, uint64_t mask);
bp_reg ppc_insert_word (bp_builder *builder, bp_reg base, bp_reg x,
                        unsigned count, uint64_t mask);
bp_reg ppc_apply (bp_builder *builder, bp_op op, unsigned width, bp_reg x,
                  uint64_t operand);

void ppc_plan_bytes (bp_builder *builder, const bp_map *goal);
void ppc_plan_inserts (bp_builder *builder, const bp_map *goal);

#endif
