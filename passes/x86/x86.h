/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The x86 target, as the rest of the plugin sees it.  */

#ifndef BITPERM_X86_X86_H
#define BITPERM_X86_X86_H

#include "core/machine/target.h"

enum
{
  BP_X86_BMI = 1 << 0,
  BP_X86_BSWAP = 1 << 1,
  /* BMI2 is there, and pext and pdep are not microcoded.  */
  BP_X86_FAST_PEXT = 1 << 2,
  /* shld and shrd are neither microcoded nor several operations.  */
  BP_X86_FAST_SHLD = 1 << 3,
  /* Writing part of a register does not stall a read of all of it.  */
  BP_X86_PARTIAL_WRITES = 1 << 4,
  /* bextr is one operation.  */
  BP_X86_FAST_BEXTR = 1 << 5,
  /* GCC will print a rotate by a constant as rorx.  */
  BP_X86_RORX = 1 << 6,
  BP_X86_CMOV = 1 << 7,
  /* A multiply takes the same time whatever its operands.  */
  BP_X86_STEADY_MULTIPLY = 1 << 8
};

/* The features of the vector machine.  */
enum
{
  BP_X86_SSSE3 = 1 << 0,
  BP_X86_SSE4_1 = 1 << 1,
  BP_X86_SSE4A = 1 << 2,
  BP_X86_AVX = 1 << 3,
  BP_X86_AVX2 = 1 << 4,
  /* With VL, BW and DQ.  */
  BP_X86_AVX512 = 1 << 5,
  BP_X86_VBMI = 1 << 6,
  BP_X86_VBMI2 = 1 << 7,
  BP_X86_GFNI = 1 << 8,
  BP_X86_BITALG = 1 << 9,
  /* AVX-512, and a GCC that can shift each 16-bit lane by its own count.  */
  BP_X86_WORD_SHIFTS = 1 << 10
};

extern const bp_cpu bp_x86_cpus[];
extern const bp_insn bp_x86_plain_insns[];
extern const bp_target bp_x86_target, bp_x86_vector_target;

/* CPUs are given by GCC's names for their families, such as "skylake".  */
const bp_tuning *bp_x86_tuning (const char *arch, const char *tune,
                                bool has_fast_pext);
/* Whether code for ARCH and TUNE will not meet a slow pext or pdep.  */
bool bp_x86_has_fast_pext (const char *arch, const char *tune, bool has_vaes);

#endif
