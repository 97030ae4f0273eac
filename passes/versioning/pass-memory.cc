/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The pass that gives code over memory wide loads and stores.  */

#include "versioning/versioning.h"

namespace bitperm
{

static bool
is_reversed_access (gimple *, tree, tree reference, void *)
{
  return reverse_storage_order_for_component_p (reference)
         || reversed_order.holds_within (TREE_TYPE (reference));
}

/* GCC lets only bytes and memcpy pass between the two orders of bytes.  It
   would join a wide access of ours to a reversed one, and drop the swap.  */
static bool
mixes_byte_orders (function *fn)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      if (gimple_vuse (stmt)
          && walk_stmt_load_store_ops (stmt, NULL, is_reversed_access,
                                       is_reversed_access))
        return true;
  return false;
}

/* Whether the user has turned GCC's vectoriser off, and so ours.  With
   FOR_BLOCKS, the flag for straight-line code counts too.  */
static bool
forbids_vectors (bool for_blocks)
{
  return !options.insists_on_vectors
         && ((!flag_tree_loop_vectorize
              && (global_options_set.x_flag_tree_loop_vectorize
                  || is_tree_vectorize_given ()))
             || (for_blocks && !flag_tree_slp_vectorize
                 && global_options_set.x_flag_tree_slp_vectorize));
}

/* The choice of levels needs GCC's passes over loops to count their turns.  */
static void
add_variants ()
{
  if (!allowed_levels () || options.avoids_vectors || flag_float_store
      || !flag_tree_loop_optimize || forbids_vectors (false))
    return;
  versioner pass;
  pass.dispatches = true;
  pass.vector_bits = BP_KERNEL_BITS;
  rewrite_streams (pass);
  if (!forbids_vectors (true))
    rewrite_blocks (pass);
}

void
rewrite_memory (function *fn)
{
  if (!may_version (fn))
    return;
  bool is_mixed = mixes_byte_orders (fn),
       may_start = !is_mixed && may_rewrite (BP_KIND_MEMORY);
  if (is_mixed)
    refuse (UNKNOWN_LOCATION, "code over memory", BP_MIXES_BYTE_ORDERS);
  if (may_start)
    add_variants ();
  versioner pass;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    if (is_in_variant_tail (bb->loop_father))
      pass.settled.add (bb);
  if (may_start)
    {
      unsigned bits = kernel_bits (pass.cache.vectors);
      pass.vector_bits = forbids_vectors (false) ? 0 : bits;
      rewrite_streams (pass);
      pass.vector_bits = forbids_vectors (true) ? 0 : bits;
      rewrite_blocks (pass);
    }
  for_each_innermost ([&] (class loop *loop) {
    if (is_in_variant_tail (loop))
      return;
    if (pass.settled.contains (loop->header))
      fallback_loops.add (location_of_loop (loop));
    else if (wants_misses ())
      explain_table (loop);
  });
}

} // namespace bitperm
