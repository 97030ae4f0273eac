/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Once RTL takes a loop to be finite, it miscounts one whose unsigned limit is
   within a step of wrapping, such as for (; i >= n; i -= 4) with an N of 1.
   Stock GCC often escapes because its vectoriser drops the loop's bound.  The
   loops that we change lose theirs here, when nothing can find it again.  */

#include "gimple/gimple-passes.h"

namespace bitperm
{

/* Their exit tests.  A copy of a loop keeps these.  */
static location_set distrusted;

static gcond *
test_of (basic_block bb)
{
  return safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (bb)));
}

void
distrust_bound (class loop *loop)
{
  auto_vec<basic_block> blocks;
  list_blocks (loop, blocks);
  for (basic_block bb : blocks)
    if (gcond *test = test_of (bb))
      distrusted.add (gimple_location (test));
}

void
drop_distrusted_bounds (function *fn)
{
  if (distrusted.is_empty () || !loops_for_fn (fn))
    return;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    {
      gcond *test = test_of (bb);
      class loop *loop = bb->loop_father;
      if (test && distrusted.has (gimple_location (test))
          && gimple_cond_code (test) != EQ_EXPR
          && gimple_cond_code (test) != NE_EXPR
          && TYPE_UNSIGNED (TREE_TYPE (gimple_cond_lhs (test))))
        loop->any_upper_bound = loop->finite_p = false;
    }
}

} // namespace bitperm
