/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finding the results that are worth evaluating.  */

#include "gimple/gimple-passes.h"

namespace bitperm
{

/* How many statements may lie between a seed and the result.  */
static const unsigned max_distance = 6;

bool
is_available_at (tree name, gimple *stmt)
{
  basic_block defined = gimple_bb (SSA_NAME_DEF_STMT (name));
  if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name)
      || !BP_ASSUME (SSA_NAME_DEF_STMT (name) != stmt))
    return false;
  if (!dom_info_available_p (CDI_DOMINATORS))
    calculate_dominance_info (CDI_DOMINATORS);
  return !defined
         || dominated_by_p (CDI_DOMINATORS, gimple_bb (stmt), defined);
}

static void
collect_roots (tree name, unsigned distance, bitmap seen, vec<tree> &roots)
{
  if (!name || TREE_CODE (name) != SSA_NAME
      || !width_of_lane (TREE_TYPE (name))
      || !bitmap_set_bit (seen, SSA_NAME_VERSION (name)))
    return;
  /* The two halves of a shifted double word may meet again.  */
  unsigned most_uses = distance == max_distance ? 2 : 1;
  auto_vec<gimple *, 3> users;
  use_operand_p use;
  imm_use_iterator iterator;
  FOR_EACH_IMM_USE_FAST (use, iterator, name)
    if (!is_gimple_debug (USE_STMT (use)) && users.length () <= most_uses)
      users.safe_push (USE_STMT (use));
  for (gimple *user : users)
    if (distance && users.length () <= most_uses
        && (is_a<gphi *> (user) || is_gimple_assign (user)))
      collect_roots (is_a<gphi *> (user) ? gimple_phi_result (user)
                                         : gimple_get_lhs (user),
                     distance - 1, seen, roots);
  roots.safe_push (name);
}

void
find_roots (function *fn, bool (*is_seed) (const gimple *), vec<tree> &roots)
{
  auto_bitmap seen;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple *stmt : statements_of (bb))
      if (is_seed (stmt))
        collect_roots (gimple_get_lhs (stmt), max_distance, seen, roots);
}

} // namespace bitperm
