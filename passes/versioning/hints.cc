/* SPDX-License-Identifier: GPL-3.0-or-later */
/* For report=missed: what the user could change.  */

#include "versioning/fast-path.h"

namespace bitperm
{

/* The global array from which X was loaded, through at most DEPTH conversions
   and operations with constants, or null.  */
static tree
table_behind (tree x, unsigned depth)
{
  gassign *stmt = x && TREE_CODE (x) == SSA_NAME
                      ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (x))
                      : NULL;
  if (!stmt || !depth)
    return NULL_TREE;
  tree a = gimple_assign_rhs1 (stmt), b = gimple_assign_rhs2 (stmt);
  if (gimple_vuse (stmt))
    return TREE_CODE (a) == ARRAY_REF
                   && TREE_CODE (TREE_OPERAND (a, 1)) == SSA_NAME
                   && VAR_P (get_base_address (a))
                   && is_global_var (get_base_address (a))
               ? get_base_address (a)
               : NULL_TREE;
  return table_behind (b && CONSTANT_CLASS_P (a) ? b : a, depth - 1);
}

void
explain_table (class loop *loop)
{
  auto_vec<basic_block> blocks;
  list_blocks (loop, blocks);
  for (basic_block bb : blocks)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      {
        tree table = is_shift (stmt)
                         ? table_behind (gimple_assign_rhs2 (stmt), 6)
                         : NULL_TREE;
        if (!table || !DECL_NAME (table)
            || (TREE_READONLY (table) && !DECL_EXTERNAL (table)))
          continue;
        note_missed (location_of_loop (loop),
                     xasprintf ("loop left alone: `%s` %s",
                                IDENTIFIER_POINTER (DECL_NAME (table)),
                                TREE_READONLY (table)
                                    ? "is defined in another file; try `-flto`"
                                    : "is not `const`"));
        return;
      }
}

void
suggest_wider_vectors (induction &proof, statement_set &own, double time,
                       location_t location)
{
  unbilled_scope unbilled;
  if (options.levels || !may_add_level (0) || proof.retrace (1))
    return;
  level_machines later (0);
  if (time == 0)
    {
      const bp_machine &words = proof.trace->cache.words;
      bp_cost old = bp_old_cost (&words, &proof.trace->old);
      bp_add_simple (&words, &old, 2 * proof.period, 0);
      time = bp_mean_time (&words, &old);
    }
  unsigned periods = bp_periods_per_turn (&proof.trace->effects,
                                          bp_old_ops (&proof.trace->old),
                                          later.vector_bits);
  if (!periods || proof.retrace (periods))
    return;
  consult_oracle (*proof.trace, own);
  kernel_plan plan (*proof.trace, later.words, later.vectors,
                    later.vector_bits, true);
  plan.pool.dump = NULL;
  /* Twice is only what the width gives, to any loop.  */
  double gain = plan.find ({}) ? 0 : time * periods / plan.time ();
  if (gain >= 2.5)
    note_missed (
        location,
        xasprintf (
            "loop: would be %.0f times as fast with `%s`, or with `dispatch`",
            gain, cpu_levels[0].flag));
}

} // namespace bitperm
