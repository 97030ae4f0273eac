/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A repair to GCC's counting of loops in RTL.

   To test whether for (; i >= n; i -= 4) makes no turn, GCC compares i with
   n - 4, which wraps for an N of 1.  It files that case among those in which
   the loop may be infinite, and ignores them all once it knows the loop to be
   finite.  A branch on the count register then leaves after one turn.

   Any rewrite can set that off, in any loop around it, by taking away an inner
   loop or a call.  So every loop is checked.  */

#include "rtl/rtl-passes.h"

namespace bitperm
{

/* Whether the loop that GCC has just analysed leaves by EXIT on a test of
   order, whose operands close by more than 1 in a turn.  */
static bool
may_pass_bound (edge exit)
{
  rtx_insn *at;
  rtx test = get_condition (BB_END (exit->src), &at, false, false);
  if (!test || GET_CODE (test) == EQ || GET_CODE (test) == NE)
    return false;
  for (int n = 0; n < 2; n++)
    {
      scalar_int_mode mode;
      rtx_iv iv;
      if (is_a<scalar_int_mode> (GET_MODE (XEXP (test, n)), &mode)
          && iv_analyze (at, mode, XEXP (test, n), &iv)
          && !(CONST_INT_P (iv.step) && IN_RANGE (INTVAL (iv.step), -1, 1)))
        return true;
    }
  return false;
}

/* Have GCC analyse LOOP with no reason to think it finite.  Later passes use
   the answer that it keeps, so that is dropped unless it shows the fault.  */
static void
recount (class loop *loop)
{
  class loop known = *loop;
  loop->any_upper_bound = loop->finite_p = false;
  const niter_desc *count = get_simple_loop_desc (loop);
  if (!count->simple_p || !count->infinite || !count->noloop_assumptions
      || !may_pass_bound (count->out_edge))
    free_simple_loop_desc (loop);
  known.simple_loop_desc = loop->simple_loop_desc;
  *loop = known;
}

void
repair_loop_counts (function *fn)
{
  if (!flag_branch_on_count_reg || !targetm.have_doloop_end ())
    return;
  /* The loops of a pure function are finite, unless it is marked so.  */
  bool loops = DECL_LOOPING_CONST_OR_PURE_P (fn->decl);
  DECL_LOOPING_CONST_OR_PURE_P (fn->decl) = true;
  for (unsigned n = 1; n < number_of_loops (fn); n++)
    if (class loop *loop = get_loop (fn, n))
      recount (loop);
  iv_analysis_done ();
  DECL_LOOPING_CONST_OR_PURE_P (fn->decl) = loops;
}

} // namespace bitperm
