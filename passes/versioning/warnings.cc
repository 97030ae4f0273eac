/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeping GCC's late warnings from what a fast path has led it to make.

   The flag that silences a statement is lost when GCC makes that anew.  It
   copies a kernel's load to a path on which nothing was stored yet, and it
   vectorises an old loop whose bounds the new branches have hidden.  */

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

void
silence_warnings (function *fn)
{
  if (!has_fast_path (fn))
    return;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      if (gimple_assign_single_p (stmt) && gimple_vuse (stmt)
          && (gimple_vdef (stmt)
                  ? VECTOR_TYPE_P (TREE_TYPE (gimple_assign_lhs (stmt)))
                        && old_stores.has (gimple_location (stmt))
                  : kernels.has (gimple_location (stmt))))
        suppress_bounds_warnings (stmt);
}

} // namespace bitperm
