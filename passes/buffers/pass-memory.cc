/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The pass that gives code over memory wide loads and stores.  */

#include "buffers/buffers.h"

namespace bitperm
{

/* The sanitizers are to see the program's own accesses, and -ftrapv its own
   arithmetic.  A loop that is moved to a new function would lose this one's
   target attribute.  */
static bool
may_widen_accesses (function *fn)
{
  return optimize >= 2 && optimize_function_for_speed_p (fn) && !flag_sanitize
         && !flag_sanitize_coverage && !flag_trapv && !flag_tm
         && flag_tree_parallelize_loops <= 1 && !STRICT_ALIGNMENT
         && !fn->calls_setjmp && BYTES_BIG_ENDIAN == WORDS_BIG_ENDIAN
         && loops_for_fn (fn)
         && !loops_state_satisfies_p (fn, LOOPS_NEED_FIXUP);
}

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
  if (is_forbidden || options.avoids_vectors || vectors.least_alignment > 4)
    return 0;
  return MIN (vectors.word_bits,
              MIN (vectors.preferred_bits, (unsigned)BP_ROUTINE_BITS));
}

/* Bring the SSA form and the loops up to date.  */
static void
tidy (memory_pass &pass)
{
  if (!pass.has_changed_flow)
    return;
  free_dominance_info (CDI_DOMINATORS);
  free_numbers_of_iterations_estimates (cfun);
  calculate_dominance_info (CDI_DOMINATORS);
  fix_loop_structure (NULL);
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa_only_virtuals);
  part_rivals ();
  cleanup_tree_cfg ();
  pass.has_changed_flow = false;
  pass.settled.empty ();
}

template <typename action>
static void
for_each_innermost (class loop *loop, action act)
{
  if (!loop->inner && loop_outer (loop))
    act (loop);
  for (class loop *inner = loop->inner; inner; inner = inner->next)
    for_each_innermost (inner, act);
}

void
rewrite_memory (function *fn)
{
  if (!may_widen_accesses (fn))
    return;
  memory_pass pass;
  /* The loop around one that goes may then be a stream.  */
  for_each_innermost (current_loops->tree_root, [&] (class loop *loop) {
    rewrite_counted (pass, loop);
  });
  tidy (pass);
  if (mixes_byte_orders (fn))
    refuse (UNKNOWN_LOCATION, "code over memory", BP_MIXES_BYTE_ORDERS);
  else if (may_rewrite (BP_KIND_MEMORY))
    {
      pass.vector_bits = choose_vector_bits (false);
      rewrite_streams (pass);
      pass.vector_bits = choose_vector_bits (true);
      rewrite_blocks (pass);
    }
  for_each_innermost (current_loops->tree_root, [&] (class loop *loop) {
    if (pass.settled.contains (loop->header))
      return;
    unroll_if_it_pays (loop);
    if (wants_misses ())
      explain_table (loop);
  });
  tidy (pass);
}

} // namespace bitperm
