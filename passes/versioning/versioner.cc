/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a pass that adds fast paths has to see to, before and after.  */

#include "versioning/versioning.h"

namespace bitperm
{

location_set fallback_loops;

/* The sanitizers are to see the program's own accesses, and -ftrapv its own
   arithmetic.  A loop that is moved to a new function would lose this one's
   target attribute.  */
bool
may_version (function *fn)
{
  return optimize >= 2 && optimize_function_for_speed_p (fn) && !flag_sanitize
         && !flag_sanitize_coverage && !flag_trapv && !flag_tm
         && flag_tree_parallelize_loops <= 1 && !STRICT_ALIGNMENT
         && !fn->calls_setjmp && BYTES_BIG_ENDIAN == WORDS_BIG_ENDIAN
         && loops_for_fn (fn)
         && !loops_state_satisfies_p (fn, LOOPS_NEED_FIXUP);
}

versioner::~versioner ()
{
  if (!has_changed_flow)
    return;
  free_dominance_info (CDI_DOMINATORS);
  free_numbers_of_iterations_estimates (cfun);
  calculate_dominance_info (CDI_DOMINATORS);
  fix_loop_structure (NULL);
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa_only_virtuals);
  copy_alternatives ();
  cleanup_tree_cfg ();
}

} // namespace bitperm
