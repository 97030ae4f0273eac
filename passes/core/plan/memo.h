/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Problems that have been solved before.  Unrolled and vectorised code sets
   the same few many times.  */

#ifndef BITPERM_PLAN_MEMO_H
#define BITPERM_PLAN_MEMO_H

#include "core/plan/plan.h"

/* Of all that a search depends on.  Two problems may share one, so a plan that
   is recalled has to be checked like any other.  */
uint64_t bp_hash_problem (const bp_problem *problem);

/* Fails if HASH is new.  Otherwise IS_SOLVED says whether PLAN is filled in.
   Its constants last until the next call of bp_remember.  */
bool bp_recall (uint64_t hash, bool *is_solved, bp_plan *plan);

/* PLAN is null if there is none.  */
void bp_remember (uint64_t hash, const bp_plan *plan);

#endif
