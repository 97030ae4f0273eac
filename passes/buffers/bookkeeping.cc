/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeping the debugging information and the profile true, once a path goes
   round old code.  */

#include "buffers/bypass.h"

namespace bitperm
{

void
forget_variables (basic_block path, const vec<basic_block> &old)
{
  hash_set<tree> forgotten;
  gimple_stmt_iterator start = gsi_after_labels (path);
  for (basic_block bb : old)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      if (gimple_debug_bind_p (stmt)
          && TREE_CODE (gimple_debug_bind_get_var (stmt)) != LABEL_DECL
          && !forgotten.add (gimple_debug_bind_get_var (stmt)))
        gsi_insert_before (&start,
                           gimple_build_debug_bind (
                               gimple_debug_bind_get_var (stmt), NULL, stmt),
                           GSI_SAME_STMT);
}

/* A guessed profile cannot say whether the guards hold, so there the old code
   stays as warm as stock GCC has it.  */
void
scale_profile (const vec<basic_block> &old, profile_probability share)
{
  if (profile_status_for_fn (cfun) == PROFILE_READ)
    for (basic_block bb : old)
      bb->count = bb->count.apply_probability (share);
}

} // namespace bitperm
