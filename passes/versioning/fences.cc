/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC's analysis of dependences takes two accesses of one size to be either
   the same or apart.  A wide access, in a loop that steps by less than its
   size, is neither, and predictive commoning would then reuse a stale vector.

   The analysis gives up at any call that is not const.  So each kernel has a
   call beside it, until the passes that use the analysis are over.  One in no
   loop has too, as GCC may yet make a loop of gotos or of recursion.  The call
   touches no memory, so other passes take little notice.  */

#include "glue/satellite.h"
#include "versioning/versioning.h"

namespace bitperm
{

/* The space keeps it from programs.  */
static const char name[] = "bitperm fence";

gimple *
build_fence ()
{
  tree fence = build_fn_decl (
      name, build_function_type_list (void_type_node, NULL_TREE));
  DECL_IS_NOVOPS (fence) = true;
  set_call_expr_flags (fence, ECF_LEAF);
  return gimple_build_call (fence, 0);
}

void
remove_fences (function *fn)
{
  if (!has_fast_path (fn) && !is_satellite (fn->decl))
    return;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple_stmt_iterator gsi = gsi_start_bb (bb); !gsi_end_p (gsi);)
      {
        tree callee = is_gimple_call (gsi_stmt (gsi))
                          ? gimple_call_fndecl (gsi_stmt (gsi))
                          : NULL_TREE;
        if (callee && DECL_NAME (callee) == get_identifier (name))
          gsi_remove (&gsi, true);
        else
          gsi_next (&gsi);
      }
}

} // namespace bitperm
