/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a region would cost with instructions that the function may not use. */

#include "core/plan/builder.h"
#include "core/region/rewrite.h"

enum
{
  /* A smaller gain is no reason to change a build.  */
  MIN_SAVING = 2
};

bool
bp_suggest_flags (const bp_region *region, unsigned best_ops,
                  bp_remark *remark)
{
  static bp_plan plan;
  bp_problem problem;
  const bp_machine *own = region->problem.machine;
  for (const bp_upgrade *upgrade = own->target->upgrades;
       upgrade && upgrade->flags; upgrade++)
    {
      bp_machine better = *own;
      better.features |= upgrade->features;
      problem = region->problem;
      problem.machine = &better;
      if (better.features == own->features || !bp_has (own, upgrade->needs)
          || !bp_find_plan (&problem, &plan, NULL)
          || plan.cost.ops + MIN_SAVING > best_ops)
        continue;
      remark->reason = BP_ACCEPTED;
      snprintf (remark->text, sizeof remark->text,
                "%s: would take %u instruction%s with `%s`, not %u",
                bp_describe (&problem).text, plan.cost.ops,
                plan.cost.ops == 1 ? "" : "s", upgrade->flags, best_ops);
      return true;
    }
  return false;
}
