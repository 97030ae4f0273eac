/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The words and figures for one change.  */

#include "glue/target-hooks.h"

namespace bitperm
{

figures
figures_of (const bp_machine *machine, const bp_cost &cost)
{
  return { cost.ops, bp_mean_time (machine, &cost) / (double)BP_CYCLE };
}

figures
figures_of (const bp_machine *machine, unsigned ops)
{
  return figures_of (machine, bp_simple_cost (machine, ops, 0));
}

char *
note::text () const
{
  char costs[100] = "";
  if (before.ops)
    snprintf (costs, sizeof costs,
              ": instructions %u -> %u, cycles %.1f -> %.1f", before.ops,
              after.ops, before.cycles, after.cycles);
  else if (after.ops)
    snprintf (costs, sizeof costs, ": instructions %u, cycles %.1f", after.ops,
              after.cycles);
  return concat (what, costs, *detail ? ", " : "", detail,
                 *with.text ? ", with " : "", with.text, NULL);
}

note
describe_as (const char *format, ...)
{
  note change = {};
  va_list arguments;
  va_start (arguments, format);
  vsnprintf (change.what, sizeof change.what, format, arguments);
  va_end (arguments);
  return change;
}

note
describe_rewrite (const bp_rewrite *rewrite)
{
  const bp_cost &before = rewrite->region.cost, &after = rewrite->plan.cost;
  const bp_machine *machine = rewrite->region.problem.machine;
  note change = describe_as ("%s", rewrite->description.text);
  change.before = figures_of (machine, before);
  change.after = figures_of (machine, after);
  snprintf (change.detail, sizeof change.detail, "bytes %u -> %u",
            before.bytes, after.bytes);
  change.with = bp_list_mnemonics (&rewrite->plan, machine);
  change.is_of_vectors = machine->word_bits > 64;
  change.enters_vectors = bp_count_clears (&rewrite->plan, machine);
  return change;
}

note
describe_removal (const char *what, const bp_map *map,
                  const bp_removal *removal)
{
  bp_machine machine = current_machine ();
  note change = describe_as ("%s removed: %s", what,
                             map ? bp_describe_map (map).text
                                 : "what it stores is no longer read");
  change.before = figures_of (&machine, removal->ops);
  change.after = figures_of (&machine, removal->plans.ops);
  return change;
}

} // namespace bitperm
