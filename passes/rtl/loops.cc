/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hoisting constants out of loops, which no pass after combine would do.  */

#include "rtl/rtl-passes.h"

namespace bitperm
{

struct hoisted_constant
{
  basic_block preheader;
  unsigned width;
  uint64_t value;
  rtx reg;
};

static bool owns_loops;
/* By number, the loops that make calls.  A constant would need a saved
   register there.  */
static bitmap calling_loops;
/* Those of the last preheader that was used.  */
static vec<hoisted_constant> hoisted;

static bool
makes_call (basic_block bb)
{
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    if (CALL_P (insn))
      return true;
  return false;
}

void
find_loops ()
{
  owns_loops = !current_loops && !optimize_function_for_size_p (cfun)
               && mark_dfs_back_edges ();
  if (!owns_loops)
    return;
  loop_optimizer_init (AVOID_CFG_MODIFICATIONS);
  calculate_dominance_info (CDI_DOMINATORS);
  calling_loops = BITMAP_ALLOC (NULL);
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (makes_call (bb))
      for (class loop *loop = bb->loop_father;
           loop && bitmap_set_bit (calling_loops, loop->num);)
        loop = loop_outer (loop);
}

void
forget_loops ()
{
  if (!owns_loops)
    return;
  hoisted.release ();
  BITMAP_FREE (calling_loops);
  free_dominance_info (CDI_DOMINATORS);
  loop_optimizer_finalize ();
}

static bool
has_complex_exit (basic_block bb)
{
  edge exit;
  edge_iterator iterator;
  FOR_EACH_EDGE (exit, iterator, bb->succs)
    if (exit->flags & EDGE_COMPLEX)
      return true;
  return false;
}

basic_block
preheader_for (basic_block block)
{
  class loop *loop = owns_loops ? block->loop_father : NULL;
  if (!loop || !loop_outer (loop) || bitmap_bit_p (calling_loops, loop->num))
    return NULL;
  basic_block before = get_immediate_dominator (CDI_DOMINATORS, loop->header);
  if (before == ENTRY_BLOCK_PTR_FOR_FN (cfun)
      || before->loop_father != loop_outer (loop) || has_complex_exit (before))
    return NULL;
  /* A rare path through the loop is not worth a register throughout.  */
  return block->count < before->count ? NULL : before;
}

rtx
find_hoisted (const bp_step *step, basic_block preheader)
{
  for (const hoisted_constant &constant : hoisted)
    if (constant.preheader == preheader && constant.width == step->width
        && constant.value == step->j)
      return constant.reg;
  return NULL_RTX;
}

void
hoist (const bp_step *step, basic_block preheader, rtx_insn *insns, rtx reg)
{
  if (!hoisted.is_empty () && hoisted[0].preheader != preheader)
    hoisted.truncate (0);
  if (JUMP_P (BB_END (preheader)))
    emit_insn_before (insns, BB_END (preheader));
  else
    emit_insn_after (insns, BB_END (preheader));
  hoisted.safe_push ({ preheader, step->width, step->j, reg });
}

} // namespace bitperm
