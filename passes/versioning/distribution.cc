/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC can put the parts of a distributed loop in the wrong order if its stores
   overlap from turn to turn.  It may get the source's loop right by luck, and
   our copy wrong.  So beside our copies, it splits loops only to find calls to
   memset and the like.  */

#include "versioning/deferred-choice.h"

namespace bitperm
{

/* GCC would have distributed the current function's loops.  */
static bool is_paused;

void
pause_distribution (function *fn)
{
  is_paused
      = flag_tree_loop_distribution && (has_choices () || has_fast_path (fn));
  flag_tree_loop_distribution &= !is_paused;
}

void
resume_distribution (function *)
{
  flag_tree_loop_distribution |= is_paused;
}

} // namespace bitperm
