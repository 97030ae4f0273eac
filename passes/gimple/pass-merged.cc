/* SPDX-License-Identifier: GPL-3.0-or-later */
/* When GCC before 14 merges identical functions, the survivor keeps ranges
   that held only for its own callers (GCC bug 113907).  GCC seldom acts on
   them, but we make constants of the bits that they call zero.  */

#include "gimple/gimple-passes.h"

#if BUILDING_GCC_MAJOR < 14
/* clang-format off */
#include "alloc-pool.h"
#include "symbol-summary.h"
#include "ipa-prop.h"
/* clang-format on */

/* Propagation between functions would hand these on to the callees.  */
static void
forget_arguments (cgraph_edge *calls)
{
  for (cgraph_edge *call = calls; call; call = call->next_callee)
    if (ipa_edge_args *arguments = ipa_edge_args_sum->get (call))
      for (ipa_jump_func &each : arguments->jump_functions)
        {
          each.bits = NULL;
          each.m_vr = NULL;
        }
}

void
bitperm::forget_merged_facts ()
{
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
  {
    if (!node->icf_merged)
      continue;
    function *fn = DECL_STRUCT_FUNCTION (node->decl);
    if (fn && gimple_in_ssa_p (fn))
      for (tree name : SSANAMES (fn))
        if (name)
          reset_flow_sensitive_info (name);
    if (ipa_edge_args_sum)
      {
        forget_arguments (node->callees);
        forget_arguments (node->indirect_calls);
      }
  }
}
#else
void
bitperm::forget_merged_facts ()
{
}
#endif
