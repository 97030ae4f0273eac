/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How much compile time a function gets (core/util/budget.h).  In all, it is
   to take no more than twice stock GCC's time, and a second.  */

#include "glue/glue.h"

namespace bitperm
{

/* In nanoseconds.  The rest of the second is for slower machines, and for the
   searches that are under way when the budget ends.  */
static const int64_t before_inlining = 100000000, after_inlining = 500000000;
/* For each value or insn.  Stock GCC takes over ten times this, and fewer than
   ten passes of ours draw on it.  */
static const int64_t per_value = 4000;

void
grant_budget (function *fn)
{
  static std::pair<int, bool> owner = { -1, false };
  std::pair<int, bool> current = { fn->funcdef_no, fn->after_inlining != 0 };
  if (current != owner)
    bp_budget = current.second ? after_inlining : before_inlining;
  owner = current;
  int64_t size = 0;
  if (fn->curr_properties & PROP_rtl)
    for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
      size += NONDEBUG_INSN_P (insn);
  else
    size = num_ssa_names;
  bp_budget = MAX (bp_budget, 0) + per_value * size;
}

} // namespace bitperm
