/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeping GCC's late warnings from what a fast path has led it to make.

   The flag that silences a statement is lost when GCC makes that anew.  It
   copies a kernel's load to a path on which nothing was stored yet, and it
   vectorises an old loop whose bounds the new branches have hidden.  Nor can
   it see that a veiled test implies the one under which the source has set a
   variable.  */

#include "versioning/versioning.h"

namespace bitperm
{

static location_set kernels, old_stores;

void
note_sources_of_warnings (location_t kernel, const vec<basic_block> &old)
{
  kernels.add (kernel);
  for (basic_block bb : old)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      if (gimple_vdef (stmt))
        old_stores.add (gimple_location (stmt));
}

/* A fast path in BB has too many ways through it for GCC to follow.  It would
   warn of each variable that is set before it under some test, and read in or
   after it under the same.  SEEN has the blocks that are done.  */
static void
excuse_unset_variables (basic_block bb, bitmap seen)
{
  for (; bb && bitmap_set_bit (seen, bb->index);
       bb = get_immediate_dominator (CDI_DOMINATORS, bb))
    {
      for (gphi_iterator gsi = gsi_start_nonvirtual_phis (bb);
           !gsi_end_p (gsi); gsi_next_nonvirtual_phi (&gsi))
        for (unsigned n = 0; n < gimple_phi_num_args (gsi.phi ()); n++)
          {
            tree x = gimple_phi_arg_def (gsi.phi (), n);
            if (TREE_CODE (x) == SSA_NAME && SSA_NAME_VAR (x)
                && ssa_undefined_value_p (x, false))
              suppress_warnings (SSA_NAME_VAR (x));
          }
    }
}

void
silence_warnings (function *fn)
{
  if (!has_fast_path (fn))
    return;
  calculate_dominance_info (CDI_DOMINATORS);
  auto_bitmap seen;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      {
        bool is_ours
            = !is_gimple_debug (stmt) && kernels.has (gimple_location (stmt));
        if (is_ours)
          excuse_unset_variables (bb, seen);
        if (is_ours
            || (gimple_assign_single_p (stmt) && gimple_vdef (stmt)
                && VECTOR_TYPE_P (TREE_TYPE (gimple_assign_lhs (stmt)))
                && old_stores.has (gimple_location (stmt))))
          suppress_warnings (stmt);
      }
}

} // namespace bitperm
