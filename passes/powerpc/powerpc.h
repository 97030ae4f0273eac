/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The PowerPC target, as the rest of the plugin sees it.  */

#ifndef BITPERM_POWERPC_POWERPC_H
#define BITPERM_POWERPC_POWERPC_H

#include "core/machine/target.h"

enum
{
  /* The registers have 32 bits.  */
  BP_PPC_32 = 1 << 0,
  /* ISA 3.1: byte reversal in registers, pextd and pdepd.  */
  BP_PPC_POWER10 = 1 << 1,
  BP_PPC_PREFIXED = 1 << 2,
  BP_PPC_VSX = 1 << 3,
  BP_PPC_POWER8_VECTOR = 1 << 4,
  BP_PPC_POWER9_VECTOR = 1 << 5,
  /* A load into a VSX register needs a swap, as on little-endian POWER8.  */
  BP_PPC_SWAPS_LOADS = 1 << 6,
  BP_PPC_BPERMD = 1 << 7,
  /* A multiply takes the same time whatever its operands.  */
  BP_PPC_STEADY_MULTIPLY = 1 << 8,
  /* A word may go to a VSX register to have its bytes reversed.  */
  BP_PPC_VSX_SWAP = 1 << 9,
  /* A load into a VSX register needs no swap, as on big-endian targets.  */
  BP_PPC_ORDERED_LOADS = 1 << 10
};

extern const bp_cpu bp_powerpc_cpus[];
extern const bp_insn bp_powerpc_plain_insns[];
extern const bp_target bp_powerpc_target, bp_powerpc_vector_target;

/* Whether, for a 64-bit CPU, GCC 12 prints the word insert with COUNT and MASK
   as an rldimi, which computes something else.  */
bool bp_ppc_is_misprinted (uint64_t count, uint64_t mask);

#endif
