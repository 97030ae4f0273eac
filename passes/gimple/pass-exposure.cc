/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Telling rewritten code from the rest, before the vectoriser sees it.

   GCC may vectorise our words where it could not have vectorised the old
   code.  So the scalar statements near a rewrite are made suspects; and with
   vectors=off, the loop vectoriser is kept from them.  GCC's other makers of
   vectors cannot be told to pass over some of a function, so
   plugin/pipeline.cc keeps them from all of it.  */

#include "gimple/gimple-passes.h"

namespace bitperm
{

/* The uid of a statement that is as the user wrote it.  Should GCC renumber
   one, it only counts as rewritten.  */
static const unsigned original = UINT_MAX - 1;

/* As they were when the originals were marked.  */
static unsigned long n_changes;
static bool has_exposed_copies;

static bool
has_vectors (const gimple *stmt)
{
  for (unsigned n = 0; n < gimple_num_ops (stmt); n++)
    if (tree operand = gimple_op (stmt, n))
      {
        if (TREE_CODE (operand) == BIT_FIELD_REF)
          operand = TREE_OPERAND (operand, 0);
        if (TREE_TYPE (operand) && VECTOR_TYPE_P (TREE_TYPE (operand)))
          return true;
      }
  return false;
}

static bool
computes (const gimple *stmt)
{
  return is_gimple_assign (stmt) || is_gimple_call (stmt);
}

void
mark_originals (function *fn)
{
  n_changes = count_scalar_changes ();
  has_exposed_copies = false;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      {
        bool is_rewritten
            = computes (stmt) && is_exposed_copy (stmt) && !has_vectors (stmt);
        has_exposed_copies |= is_rewritten;
        gimple_set_uid (stmt, is_rewritten ? 0 : original);
      }
}

static bool
is_rewritten (const gimple *stmt)
{
  return computes (stmt) && gimple_uid (stmt) != original;
}

static bool
has_rewritten_code (basic_block bb)
{
  for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
    if (is_rewritten (stmt))
      return true;
  /* To have a loop unrolled is a rewrite too.  */
  return bb->loop_father->unroll > 1;
}

static void
suspect_block (basic_block bb)
{
  for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
    if (computes (stmt) && !has_vectors (stmt))
      suspects.add (gimple_location (stmt));
    else if (is_rewritten (stmt))
      expose_function ();
}

void
follow_rewrites (function *fn)
{
  /* A deferred choice is not counted until it is won, but is fenced off at
     once.  */
  if (!loops_for_fn (fn)
      || (count_scalar_changes () == n_changes && !has_exposed_copies
          && !is_exposed (fn)))
    return;
  if (options.avoids_vectors)
    expose_function ();
  auto_bitmap loops;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    if (has_rewritten_code (bb))
      for (class loop *loop = bb->loop_father; loop_outer (loop);
           loop = loop_outer (loop))
        {
          bitmap_set_bit (loops, loop->num);
          loop->dont_vectorize |= options.avoids_vectors;
          loop->force_vectorize &= !options.avoids_vectors;
        }
  FOR_EACH_BB_FN (bb, fn)
    if (bitmap_bit_p (loops, bb->loop_father->num) || has_rewritten_code (bb))
      suspect_block (bb);
}

/* C may end a function without its result.  The registers for one would then
   be live, and so unwiped, with whatever they held.  */
void
supply_results (function *fn)
{
  tree result = DECL_RESULT (fn->decl), type = TREE_TYPE (result);
  if ((!is_exposed (fn) && suspects.is_empty () && word_kernels.is_empty ())
      || VOID_TYPE_P (type) || aggregate_value_p (result, fn->decl))
    return;
  for (edge way : EXIT_BLOCK_PTR_FOR_FN (fn)->preds)
    {
      gimple_stmt_iterator end = gsi_last_bb (way->src);
      greturn *stmt = safe_dyn_cast<greturn *> (gsi_stmt (end));
      if (!stmt || gimple_return_retval (stmt))
        continue;
      tree zero = build_zero_cst (type);
      if (!is_gimple_reg_type (type))
        {
          tree object = create_tmp_var (type);
          gsi_insert_before (&end, gimple_build_assign (object, zero),
                             GSI_SAME_STMT);
          mark_virtual_operands_for_renaming (fn);
          zero = object;
        }
      gimple_return_set_retval (stmt, zero);
      update_stmt (stmt);
    }
  update_ssa (TODO_update_ssa_only_virtuals);
}

} // namespace bitperm
