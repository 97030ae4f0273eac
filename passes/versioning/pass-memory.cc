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

/* With FOR_BLOCKS, the flag for straight-line code counts too.  */
static unsigned
choose_vector_bits (bool for_blocks)
{
  bool is_forbidden = (!flag_tree_loop_vectorize
                       && (global_options_set.x_flag_tree_loop_vectorize
                           || is_tree_vectorize_given ()))
                      || (for_blocks && !flag_tree_slp_vectorize
                          && global_options_set.x_flag_tree_slp_vectorize);
  bp_machine vectors = current_vector_machine ();
  /* -ffloat-store would give vectors of floats slots that no wipe knows of. */
  if (is_forbidden || options.avoids_vectors || flag_float_store
      || vectors.least_alignment > 4)
    return 0;
  return MIN (vectors.word_bits,
              MIN (vectors.preferred_bits, (unsigned)BP_KERNEL_BITS));
}

void
rewrite_memory (function *fn)
{
  if (!may_version (fn))
    return;
  versioner pass;
  if (mixes_byte_orders (fn))
    refuse (UNKNOWN_LOCATION, "code over memory", BP_MIXES_BYTE_ORDERS);
  else if (may_rewrite (BP_KIND_MEMORY))
    {
      pass.vector_bits = choose_vector_bits (false);
      rewrite_streams (pass);
      pass.vector_bits = choose_vector_bits (true);
      rewrite_blocks (pass);
    }
  for_each_innermost ([&] (class loop *loop) {
    if (pass.settled.contains (loop->header))
      fallback_loops.add (location_of_loop (loop));
    else if (wants_misses ())
      explain_table (loop);
  });
}

} // namespace bitperm
