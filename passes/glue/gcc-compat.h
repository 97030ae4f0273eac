/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The headers of GCC that the plugin uses, in the order that they need, and
   whatever differs between its releases.  */

#ifndef BITPERM_GLUE_GCC_COMPAT_H
#define BITPERM_GLUE_GCC_COMPAT_H

/* Only what needs no code from libstdc++, which a weak reference does not
 * load.  */
#define INCLUDE_ALGORITHM
#define INCLUDE_FUNCTIONAL
#define INCLUDE_VECTOR

/* clang-format off */
#include "gcc-plugin.h"
#include "bversion.h"
#include "backend.h"
#include "target.h"
#include "rtl.h"
#include "tree.h"
#include "gimple.h"
#include "df.h"
#include "memmodel.h"
#include "tm_p.h"
#include "stringpool.h"
#include "attribs.h"
#include "ssa.h"
#include "gimple-iterator.h"
#include "insn-config.h"
#include "regs.h"
#include "emit-rtl.h"
#include "recog.h"
#include "explow.h"
#include "expmed.h"
#include "expr.h"
#include "cfganal.h"
#include "cfgloop.h"
#include "cfgrtl.h"
#include "context.h"
#include "diagnostic-core.h"
#include "predict.h"
#include "rtl-iter.h"
#include "rtlhash.h"
#include "tree-pass.h"
#include "valtrack.h"
#include "function-abi.h"
#include "lra.h"
#include "fold-const.h"
#include "fold-const-call.h"
#include "gimple-fold.h"
#include "stor-layout.h"
#include "tree-eh.h"
#include "tree-ssa.h"
#include "alias.h"
#include "asan.h"
#include "builtins.h"
#include "cfghooks.h"
#include "cfgloopmanip.h"
#include "gimple-walk.h"
#include "tree-into-ssa.h"
#include "cgraph.h"
#include "ipa-utils.h"
#include "graphds.h"
#include "gimplify.h"
#include "tree-cfg.h"
#include "tree-cfgcleanup.h"
#include "tree-dfa.h"
#include "tree-hash-traits.h"
#include "tree-pretty-print.h"
#include "tree-ssa-dce.h"
#include "tree-scalar-evolution.h"
#include "tree-ssa-loop.h"
#include "tree-ssa-loop-niter.h"
#include "tree-vector-builder.h"
#include "opts.h"
#include "toplev.h"
#include "varasm.h"
#include "vec-perm-indices.h"
/* clang-format on */

/* From optabs.h and optabs-query.h, which need a header that GCC 11 and 12 do
   not install.  */
enum optab_methods
{
  OPTAB_DIRECT
};
#if BUILDING_GCC_MAJOR >= 14
bool have_insn_for (rtx_code, machine_mode);
#else
int have_insn_for (rtx_code, machine_mode);
#endif
#if BUILDING_GCC_MAJOR >= 13
bool can_vec_perm_const_p (machine_mode, machine_mode,
                           const vec_perm_indices &, bool = true);
#else
bool can_vec_perm_const_p (machine_mode, const vec_perm_indices &,
                           bool = true);
#endif
rtx expand_simple_binop (machine_mode, rtx_code, rtx, rtx, rtx, int,
                         optab_methods);
rtx expand_vec_perm_const (machine_mode, rtx, rtx, const vec_perm_builder &,
                           machine_mode, rtx);

/* Whether GCC has instructions for this shuffle of vectors of MODE.  */
inline bool
can_permute (machine_mode mode, const vec_perm_indices &order)
{
#if BUILDING_GCC_MAJOR >= 13
  return can_vec_perm_const_p (mode, mode, order);
#else
  return can_vec_perm_const_p (mode, order);
#endif
}

/* On x86, GCC 11 takes apart a shift of each 16-bit lane by its own count.  */
#define BITPERM_SHIFTS_WORDS_BY_LANE (BUILDING_GCC_MAJOR >= 12)

/* Whether the user gave -ftree-vectorize, or its negation.  */
inline bool
is_tree_vectorize_given ()
{
#if BUILDING_GCC_MAJOR >= 12
  return global_options_set.x_flag_tree_vectorize;
#else
  for (unsigned n = 0; n < save_decoded_options_count; n++)
    if (save_decoded_options[n].opt_index == OPT_ftree_vectorize)
      return true;
  /* A pragma leaves the same attribute.  */
  for (tree each = lookup_attribute ("optimize",
                                     DECL_ATTRIBUTES (current_function_decl));
       each; each = lookup_attribute ("optimize", TREE_CHAIN (each)))
    for (tree word = TREE_VALUE (each); word; word = TREE_CHAIN (word))
      if (TREE_CODE (TREE_VALUE (word)) == STRING_CST
          && strstr (TREE_STRING_POINTER (TREE_VALUE (word)),
                     "tree-vectorize"))
        return true;
  return false;
#endif
}

/* Keep STMT from the warnings about bounds.  */
inline void
suppress_warnings (tree reference)
{
#if BUILDING_GCC_MAJOR >= 12
  suppress_warning (reference);
#else
  TREE_NO_WARNING (reference) = 1;
#endif
}

inline void
suppress_warnings (gimple *stmt)
{
  for (unsigned n = 0; n < gimple_num_ops (stmt); n++)
    if (gimple_op (stmt, n) && TREE_CODE (gimple_op (stmt, n)) == MEM_REF)
      suppress_warnings (gimple_op (stmt, n));
#if BUILDING_GCC_MAJOR >= 12
  suppress_warning (stmt);
#else
  gimple_set_no_warning (stmt, true);
#endif
}

/* An attribute of functions that takes no arguments and needs no handler.  */
#define BITPERM_FUNCTION_ATTRIBUTE(name)                                      \
  {                                                                           \
    name, 0, 0, true, false, false, false, NULL, NULL                         \
  }

#endif
