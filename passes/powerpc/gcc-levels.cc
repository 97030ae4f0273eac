/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The levels of PowerPC, and how a program finds out which its CPU has.  */

#include "glue/target-hooks.h"

namespace bitperm
{

/* With the caller's TOC, a call needs no stub of the linker's.  */
const cpu_level cpu_levels[n_cpu_levels] = {
  { "power9", "cpu=power9,tune=power9", "-mcpu=power9" },
  { "power10", "cpu=power10,tune=power10,no-pcrel", "-mcpu=power10" },
};

#ifdef TARGET_LIBC_PROVIDES_HWCAP_IN_TCB
static const bool has_glibc = true;
#else
static const bool has_glibc = false;
#endif

bool
may_add_level (unsigned level)
{
  uint64_t novelty = level ? OPTION_MASK_POWER10 : OPTION_MASK_P9_VECTOR,
           flags = OPTION_MASK_ALTIVEC | OPTION_MASK_VSX
                   | OPTION_MASK_P8_VECTOR | OPTION_MASK_P9_VECTOR
                   | OPTION_MASK_FPRND | OPTION_MASK_POPCNTB
                   | OPTION_MASK_POPCNTD | OPTION_MASK_CMPB
                   | OPTION_MASK_MODULO | novelty;
  return has_glibc && TARGET_64BIT && TARGET_HARD_FLOAT && TARGET_ALTIVEC_ABI
         && !TARGET_AVOID_XFORM && !(rs6000_isa_flags & novelty)
         && !(flags & rs6000_isa_flags_explicit & ~rs6000_isa_flags);
}

std::vector<int64_t>
list_conventions ()
{
  return { DEFAULT_ABI, TARGET_CMODEL, rs6000_stack_protector_guard,
           rs6000_stack_protector_guard_reg,
           rs6000_stack_protector_guard_offset };
}

/* glibc keeps AT_HWCAP and AT_HWCAP2 as the halves of a word near the thread
   pointer.  The symbol keeps the program from linking with a library that does
   not.  */
void
build_level_tests (gimple_seq *seq, tree (&holds)[n_cpu_levels])
{
  const uint64_t vsx = UINT64_C (0x80) << 32, isa_3_0 = 0x800000,
                 isa_3_1 = 0x40000;
  tree capabilities = make_ssa_name (uint64_type_node);
  add_asm (seq,
           "ld %0,-28776(13)\n\t"
           ".pushsection .data\n\t"
           ".balign 8\n\t"
           ".quad __parse_hwcap_and_convert_at_platform\n\t"
           ".popsection",
           { { "=r", capabilities } }, {});
  holds[0] = build_and_has_bits (seq, boolean_true_node, capabilities,
                                 vsx | isa_3_0);
  holds[1] = build_and_has_bits (seq, holds[0], capabilities, isa_3_1);
}

} // namespace bitperm
