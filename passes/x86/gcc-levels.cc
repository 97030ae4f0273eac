/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The levels of x86, and how a program finds out which its CPU has.  */

#include "glue/target-hooks.h"

namespace bitperm
{

/* A level names its whole architecture, so it takes no instruction set from
   the caller, and no belief that pext is fast.  */
#define AVX2_OPTIONS "arch=x86-64,tune=generic,avx2,bmi,bmi2,pclmul"
const cpu_level cpu_levels[n_cpu_levels] = {
  { "avx2", AVX2_OPTIONS, "-march=x86-64-v3" },
  { "avx512",
    AVX2_OPTIONS ",avx512vl,avx512bw,avx512dq,avx512vbmi,"
                 "avx512vbmi2,avx512bitalg,gfni,vpclmulqdq",
    "-march=icelake-server" },
};

namespace
{

/* What a level needs, beyond those below it.  */
struct requirement
{
  /* GCC's flags for its instruction sets, and the ones that make it new.  */
  uint64_t flags, novelties;
  /* The bits in cpuid's leaves 1 and 7, and those for the registers that the
     system saves.  */
  uint32_t ecx1, ebx7, ecx7, xcr0;
};

const requirement requirements[n_cpu_levels] = {
  { OPTION_MASK_ISA_SSE | OPTION_MASK_ISA_SSE2 | OPTION_MASK_ISA_SSE3
        | OPTION_MASK_ISA_SSSE3 | OPTION_MASK_ISA_SSE4_1
        | OPTION_MASK_ISA_SSE4_2 | OPTION_MASK_ISA_POPCNT | OPTION_MASK_ISA_AVX
        | OPTION_MASK_ISA_AVX2 | OPTION_MASK_ISA_BMI | OPTION_MASK_ISA_BMI2
        | OPTION_MASK_ISA_PCLMUL,
    OPTION_MASK_ISA_AVX2,
    /* SSE3, PCLMUL, SSSE3, SSE4.1, SSE4.2, POPCNT, OSXSAVE and AVX.  */
    1 << 0 | 1 << 1 | 1 << 9 | 1 << 19 | 1 << 20 | 1 << 23 | 1 << 27 | 1 << 28,
    /* BMI, AVX2 and BMI2.  */
    1 << 3 | 1 << 5 | 1 << 8, 0,
    /* xmm and ymm.  */
    1 << 1 | 1 << 2 },
  { OPTION_MASK_ISA_AVX512F | OPTION_MASK_ISA_AVX512VL
        | OPTION_MASK_ISA_AVX512BW | OPTION_MASK_ISA_AVX512DQ
        | OPTION_MASK_ISA_AVX512VBMI | OPTION_MASK_ISA_AVX512VBMI2
        | OPTION_MASK_ISA_AVX512BITALG | OPTION_MASK_ISA_GFNI
        | OPTION_MASK_ISA_VPCLMULQDQ,
    OPTION_MASK_ISA_AVX512VL | OPTION_MASK_ISA_AVX512DQ
        | OPTION_MASK_ISA_AVX512VBMI | OPTION_MASK_ISA_GFNI,
    /* FMA.  */
    1 << 12,
    /* F, DQ, BW and VL.  */
    1 << 16 | 1 << 17 | 1 << 30 | 1U << 31,
    /* VBMI, VBMI2, GFNI, VPCLMULQDQ and BITALG.  */
    1 << 1 | 1 << 6 | 1 << 8 | 1 << 10 | 1 << 12,
    /* The masks, and both parts of zmm.  */
    1 << 5 | 1 << 6 | 1 << 7 },
};

enum
{
  EAX,
  EBX,
  ECX,
  EDX
};

/* Run TEXT with A in eax and C in ecx, and read all four registers.  */
void
add_query (gimple_seq *seq, const char *text, tree a, tree c, tree (&regs)[4])
{
  for (tree &reg : regs)
    reg = make_ssa_name (unsigned_type_node);
  add_asm (seq, text,
           { { "=a", regs[EAX] },
             { "=b", regs[EBX] },
             { "=c", regs[ECX] },
             { "=d", regs[EDX] } },
           { { "0", a }, { "2", c } });
}

bool
keeps_all_registers ()
{
  tree attributes = TYPE_ATTRIBUTES (TREE_TYPE (cfun->decl));
  return lookup_attribute ("interrupt", attributes)
         || lookup_attribute ("no_caller_saved_registers", attributes);
}

/* Whether a float may have more precision than its type, which a call would
   round away.  */
bool
has_excess_precision ()
{
  unsigned n;
  tree name;
  if (TARGET_80387 && !(TARGET_SSE2 && TARGET_SSE_MATH)
      && flag_excess_precision == EXCESS_PRECISION_FAST)
    FOR_EACH_SSA_NAME (n, name, cfun)
      if (FLOAT_TYPE_P (TREE_TYPE (name)))
        return true;
  return false;
}

tree
number (uint32_t value)
{
  return build_int_cstu (unsigned_type_node, value);
}

} // namespace

bool
may_add_level (unsigned level)
{
  uint64_t flags = 0;
  for (unsigned n = 0; n <= level; n++)
    flags |= requirements[n].flags;
  /* An attribute that names an architecture forgets the command line's bans.
   */
  const cl_target_option *given
      = TREE_TARGET_OPTION (target_option_default_node);
  uint64_t banned
      = (ix86_isa_flags_explicit | given->x_ix86_isa_flags_explicit)
        & ~ix86_isa_flags;
  /* The oldest CPUs have no cpuid.  A call between the two ABIs of x86-64
     saves ten vector registers.  */
  return requirements[level].novelties & ~ix86_isa_flags && !(flags & banned)
         && ix86_cmodel != CM_KERNEL && ix86_arch != PROCESSOR_I386
         && ix86_arch != PROCESSOR_I486 && !TARGET_16BIT && !TARGET_IAMCU
         && cfun->machine->call_abi == ix86_abi && !keeps_all_registers ()
         && !has_excess_precision () && !fixed_regs[AX_REG]
         && !fixed_regs[BX_REG] && !fixed_regs[CX_REG] && !fixed_regs[DX_REG];
}

std::vector<int64_t>
list_conventions ()
{
  return { ix86_abi,
           ix86_cmodel,
           ix86_pmode,
           ix86_regparm,
           ix86_asm_dialect,
           ix86_stack_protector_guard,
           ix86_stack_protector_guard_reg,
           ix86_stack_protector_guard_offset };
}

void
build_level_tests (gimple_seq *seq, tree (&holds)[n_cpu_levels])
{
  tree leaf0[4], leaf1[4], leaf7[4], saved[4];
  add_query (seq, "cpuid", number (0), number (0), leaf0);
  add_query (seq, "cpuid", number (1), number (0), leaf1);
  add_query (seq, "cpuid", number (7), number (0), leaf7);
  /* Unless the system has set OSXSAVE, xgetbv would trap.  */
  add_query (seq, "test %0,%0\n\tjz .Lbitperm%=\n\txgetbv\n.Lbitperm%=:",
             gimple_build (seq, BIT_AND_EXPR, unsigned_type_node, leaf1[ECX],
                           number (1 << 27)),
             number (0), saved);
  /* A leaf past the last repeats another.  */
  tree all
      = gimple_build (seq, GE_EXPR, boolean_type_node, leaf0[EAX], number (7));
  for (unsigned n = 0; n < n_cpu_levels; n++)
    {
      all = build_and_has_bits (seq, all, leaf1[ECX], requirements[n].ecx1);
      all = build_and_has_bits (seq, all, leaf7[EBX], requirements[n].ebx7);
      all = build_and_has_bits (seq, all, leaf7[ECX], requirements[n].ecx7);
      all = build_and_has_bits (seq, all, saved[EAX], requirements[n].xcr0);
      holds[n] = all;
    }
}

} // namespace bitperm
