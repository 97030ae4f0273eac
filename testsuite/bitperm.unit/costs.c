/* The copies, depth and hoisting that the cost model finds in small traces. */

#include "unit.h"

#define UNTIED(...)                                                           \
  {                                                                           \
    { 1, 1, 4, BP_UNTIED }, __VA_ARGS__                                       \
  }
#define TIED(...)                                                             \
  {                                                                           \
    { 1, 1, 4, BP_TIED_FIRST }, __VA_ARGS__                                   \
  }

/* The sources are in hard registers 0 and 1, and only the first dies.  The
   last action's result goes to HARD_REG.  */
static const struct
{
  const char *name;
  unsigned n_actions;
  bp_action action[3];
  int hard_reg;
  unsigned ops, depth;
} cases[] = {
  { "a dying input is overwritten for free", 1, { TIED (1, { 0 }) }, 0, 1, 1 },
  { "a live input is copied", 1, { TIED (1, { 1 }) }, BP_NO_HARD_REG, 2, 1 },
  { "a result is copied to its hard_reg", 1, { TIED (1, { 0 }) }, 5, 2, 1 },
  { "an untied result goes anywhere", 1, { UNTIED (1, { 0 }) }, 5, 1, 1 },
  { "a hard_reg that is still read is not free",
    2,
    { UNTIED (1, { 1 }), TIED (2, { 2, 0 }) },
    0,
    3,
    2 },
  { "parallel work adds no depth",
    3,
    { UNTIED (1, { 0 }), UNTIED (1, { 1 }), UNTIED (2, { 2, 3 }) },
    0,
    3,
    2 },
  { "a constant adds no depth",
    2,
    { UNTIED (0), UNTIED (2, { 0, 2 }) },
    0,
    2,
    1 },
  { "a hoisted constant is free",
    2,
    { UNTIED (0, .hoisted = true), UNTIED (2, { 0, 2 }) },
    0,
    1,
    1 },
};

void
test_costs (unsigned count)
{
  (void)count;
  bp_machine machine = full_machine (64);
  machine.tuning = bp_nominal_tuning ();
  const bp_source sources[] = { { .width = 64, .hard_reg = 0, .dies = true },
                                { .width = 64, .hard_reg = 1 } };
  for (unsigned n = 0; n < BP_COUNT (cases); n++)
    {
      bp_reg result = (bp_reg)cases[n].n_actions + 1;
      bp_trace trace
          = { 2,       cases[n].n_actions, 1, sources, cases[n].action,
              &result, &cases[n].hard_reg };
      bp_cost cost = bp_trace_cost (&machine, &trace);
      report (cost.ops == cases[n].ops && cost.on[0].span == cases[n].depth,
              cases[n].name);
    }
}
