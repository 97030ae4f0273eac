/* The rule for whether to rewrite, on two CPUs that differ over one class.  */

#include "unit.h"

#include "core/region/profit.h"

/* clang-format off */
static const bp_cpu cpus[] = {
  { NULL, "generic quick", 4, 100, { [BP_SIMPLE] = { 1, 1, 25 }, [BP_MULTIPLY] = { 1, 1, 200 } } },
  { NULL, "generic", 4, 100, { [BP_SIMPLE] = { 1, 1, 25 }, [BP_DOUBLE_SHIFT] = { 6, 1, 300 } } },
  { NULL },
};
/* clang-format on */

/* The verdict on OPS of KIND, DEPTH deep, in place of 4 simple ones, 2 deep.
 */
static bp_reason
verdict (const char *tuning, bp_class kind, unsigned ops, unsigned depth,
         bool is_carried)
{
  bp_machine machine = full_machine (64);
  machine.tuning = bp_find_tuning (cpus, tuning);
  bp_proposal proposal = { bp_simple_cost (&machine, 4, 2),
                           bp_simple_cost (&machine, 0, depth), is_carried };
  proposal.after.ops = ops;
  bp_charge (&machine, &proposal.after, kind, ops);
  return bp_judge (&machine, proposal);
}

void
test_profit (unsigned count)
{
  (void)count;
  report (!verdict ("generic", BP_SIMPLE, 2, 2, false),
          "fewer instructions win");
  report (verdict ("generic", BP_SIMPLE, 4, 2, false) == BP_NOT_FASTER,
          "as many do not");
  report (!verdict ("quick", BP_DOUBLE_SHIFT, 1, 1, false)
              && verdict ("generic", BP_DOUBLE_SHIFT, 1, 1, false)
                     == BP_NOT_FASTER,
          "generic code may lose on no CPU");
  report (verdict ("quick", BP_MULTIPLY, 2, 2, false) == BP_BUSIER_UNIT,
          "a crowded unit is a loss");
  bp_machine machine = full_machine (64);
  machine.tuning = bp_find_tuning (cpus, "quick");
  bp_proposal one_less
      = { bp_simple_cost (&machine, 2, 1), bp_simple_cost (&machine, 1, 1) },
      with_constant = one_less, for_copy = one_less;
  with_constant.after.live_constants = for_copy.before.copies = 1;
  for_copy.after.bytes = for_copy.before.bytes + 1;
  report (!bp_judge (&machine, one_less) && bp_judge (&machine, with_constant)
              && bp_judge (&machine, for_copy),
          "one instruction is worth no constant, and a copy no byte");
  report (!verdict ("generic", BP_SIMPLE, 1, 3, false)
              && verdict ("generic", BP_SIMPLE, 1, 3, true) == BP_LONGER_PATH,
          "fewer instructions never buy a longer carried path");
}
