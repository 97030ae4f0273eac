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

/* A dispatched loop has too many ways in for GCC to follow, so it would warn
   of each variable there that is set only if the loop runs.  */
void
excuse_unset_variables (const vec<basic_block> &old)
{
  auto_vec<gimple *> waiting;
  for (basic_block bb : old)
    for (gimple *stmt : statements_of (bb))
      waiting.safe_push (stmt);
  hash_set<tree> seen;
  use_operand_p use;
  ssa_op_iter iterator;
  while (!waiting.is_empty () && bp_has_budget ())
    {
      gimple *stmt = waiting.pop ();
      bp_spend (BP_WORK_VISIT, 1);
      FOR_EACH_PHI_OR_STMT_USE (use, stmt, iterator, SSA_OP_USE)
        {
          tree x = USE_FROM_PTR (use);
          if (TREE_CODE (x) != SSA_NAME || virtual_operand_p (x))
            continue;
          if (is_a<gphi *> (stmt) && SSA_NAME_VAR (x)
              && ssa_undefined_value_p (x, false))
            suppress_warnings (SSA_NAME_VAR (x));
          if (is_a<gphi *> (SSA_NAME_DEF_STMT (x)) && !seen.add (x))
            waiting.safe_push (SSA_NAME_DEF_STMT (x));
        }
    }
}

void
silence_warnings (function *fn)
{
  if (!has_fast_path (fn))
    return;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      if (kernels.has (gimple_location (stmt))
          || (gimple_assign_single_p (stmt) && gimple_vdef (stmt)
              && VECTOR_TYPE_P (TREE_TYPE (gimple_assign_lhs (stmt)))
              && old_stores.has (gimple_location (stmt))))
        suppress_warnings (stmt);
}

} // namespace bitperm
