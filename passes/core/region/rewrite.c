/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Roots are tried from last to first, so that a whole expression is planned
   before its parts.  */

#include "core/region/rewrite.h"

#include "core/map/bit-table.h"
#include "core/plan/builder.h"
#include "core/plan/dump.h"
#include "core/util/budget.h"

enum
{
  /* Past this many statements, GCC reassociates and schedules an expression so
     that the RTL pass no longer finds it whole.  The scorecard's x86-64 words
     take 0.2% more instructions at half, and 0.1% more at double.  */
  LONG_WINDED = 40
};

typedef struct
{
  bp_graph *graph;
  const bp_machine *machine;
  const bp_host *host;
  bp_rewrite *best, *trial;
} rewriter;

static void
dump_region (FILE *dump, const bp_region *region)
{
  fprintf (dump, "\nregion of %u insns, ending at position %u",
           region->n_dying, region->result[region->n_results - 1]->position);
  bp_dump_cost (dump, region->problem.machine, &region->cost);
  bp_dump_problem (dump, &region->problem);
}

/* Returns the gain, which is none.  */
static unsigned
refuse (const rewriter *r, const bp_value *root, bp_reason reason)
{
  r->host->remark (r->host->context, root, &(bp_remark){ reason });
  return 0;
}

/* Whether REGION has many runs for each source.  Bytes that are merely put
   side by side are left for GCC, which merges their loads.  */
static bool
is_scattered (const bp_region *region)
{
  unsigned runs = 0;
  for (unsigned n = 0; n < region->problem.n_goals; n++)
    runs += bp_count_runs (&region->problem.goal[n]);
  return runs >= BP_SCATTERED_RUNS && runs >= 3 * region->problem.n_sources;
}

static bool
goes_via_vector (const bp_plan *plan)
{
  for (unsigned n = 0; n < plan->n_steps; n++)
    if (plan->step[n].insn->lane)
      return true;
  return false;
}

/* Whether REGION is better left to the RTL pass, which has true prices.  PLAN
   is null before there is one.  */
static bool
can_wait (const rewriter *r, const bp_region *region, const bp_plan *plan)
{
  /* In RTL those are branches, or instructions that cannot be read.  */
  if (!r->graph->is_early || bp_region_has (region, BP_SELECTS | BP_BY_A_MASK))
    return false;
  bool needs_vectors
      = plan ? goes_via_vector (plan) : r->machine->vectors != NULL;
  bool is_awkward
      = region->n_dying >= LONG_WINDED || region->problem.n_goals > 1;
  if (!is_scattered (region))
    return true;
  /* A short spelling was tuned by hand, perhaps for latency.  */
  return !is_awkward
         && (!needs_vectors
             || (plan && plan->cost.on[0].latency > region->cost.on[0].latency
                 && 4 * plan->cost.ops > region->cost.ops));
}

static bp_reason
judge (const bp_region *region, const bp_plan *plan)
{
  bp_proposal proposal = { region->cost, plan->cost, bp_is_carried (region) };
  bp_add_simple (region->problem.machine, &proposal.after, region->extra_ops,
                 0);
  return bp_judge (region->problem.machine, proposal);
}

/* Plan the trial's region, and return the score that this saves.  */
static unsigned
plan_trial (const rewriter *r, const bp_value *root)
{
  bp_region *region = &r->trial->region;
  bp_plan *plan = &r->trial->plan;
  if (can_wait (r, region, NULL))
    return refuse (r, root, BP_CAN_WAIT);
  if (r->host->dump)
    dump_region (r->host->dump, region);
  region->problem.to_beat = &region->cost;
  bool is_solved = bp_find_plan (&region->problem, plan, r->host->dump);
  /* The other way of ranking leads the searches to other plans.  */
  if (is_solved && judge (region, plan)
      && (region->problem.favours_latency
              ? plan->cost.ops <= region->cost.ops + 2
              : plan->cost.ops < region->cost.ops
                    && region->cost.on[0].latency))
    {
      region->problem.favours_latency ^= true;
      is_solved = bp_find_plan (&region->problem, plan, r->host->dump);
    }
  region->problem.to_beat = NULL;
  bp_remark suggestion;
  /* A report must not take time from the rewrites.  */
  int64_t budget = bp_budget;
  if (r->host->wants_suggestions
      && bp_suggest_flags (
          region,
          bp_min (region->cost.ops, is_solved ? plan->cost.ops : UINT_MAX),
          &suggestion))
    r->host->remark (r->host->context, root, &suggestion);
  bp_budget = budget;
  if (!is_solved)
    return refuse (r, root,
                   region->cost.ops >= LONG_WINDED / 2 ? BP_SEARCH_TOO_LONG
                                                       : BP_NO_PLAN);
  bp_reason reason
      = can_wait (r, region, plan) ? BP_CAN_WAIT : judge (region, plan);
  /* Its parts wait with it.  */
  for (unsigned n = 0; reason == BP_CAN_WAIT && n + 1 < region->n_dying; n++)
    region->dying[n]->marks.planned_within = 1;
  if (reason)
    return refuse (r, root, reason);
  unsigned before
      = bp_score (r->machine, &region->cost, bp_is_carried (region)),
      after = bp_score (r->machine, &plan->cost, bp_is_carried (region));
  return before > after ? before - after : 1;
}

static void
update_graph (const bp_region *region)
{
  unsigned end = region->result[region->n_results - 1]->position;
  for (unsigned n = 0; n < region->n_dying; n++)
    bp_value_retire (region->dying[n]);
  /* The plan may rely on any known bit of a source.  */
  for (unsigned n = 0; n < region->problem.n_sources; n++)
    bp_value_escape (region->source[n].value, end, 0, BP_MAX_WIDTH);
  for (unsigned n = 0; n < region->n_results; n++)
    {
      bp_value *result = region->result[n];
      mpn_and_n (result->known_zeros.limb, result->known_zeros.limb,
                 result->demanded.limb, BP_MASK_LIMBS);
      mpn_and_n (result->known_ones.limb, result->known_ones.limb,
                 result->demanded.limb, BP_MASK_LIMBS);
    }
}

static void
commit_best (const rewriter *r)
{
  r->best->description = bp_describe (&r->best->region.problem);
  bool committed = r->host->commit (r->host->context, r->best);
  if (committed)
    update_graph (&r->best->region);
  if (r->host->dump)
    {
      fprintf (r->host->dump, "%s %s",
               committed ? "rewrote" : "did not rewrite",
               r->best->description.text);
      bp_dump_plan (r->host->dump, &r->best->plan, &r->best->region.problem);
    }
}

static void
try_root (rewriter *r, bp_value *root)
{
  unsigned best_gain = 0;
  /* In GIMPLE, one statement has one result.  */
  bp_reach last = r->machine->word_bits > 64 || r->graph->is_early
                      ? BP_REACH_THROUGH
                      : BP_REACH_PARTNERS;
  for (bp_reach reach = BP_REACH_OWN; reach <= last; reach++)
    {
      bp_region *region = &r->trial->region;
      bool is_formed
          = bp_region_form (region, r->graph, r->machine, root, reach);
      if (region->is_too_large)
        refuse (r, root, BP_REGION_TOO_LARGE);
      else if (!is_formed && reach == BP_REACH_OWN)
        refuse (r, root, BP_NO_REGION);
      /* Combine has already done what can be done for one instruction.  */
      if (!is_formed || region->cost.ops + region->cost.live_constants < 2)
        continue;
      for (unsigned n = 0; reach == BP_REACH_OWN && n + 1 < region->n_dying;
           n++)
        region->dying[n]->marks.planned_within = region->n_dying;
      unsigned gain = plan_trial (r, root);
      if (gain > best_gain)
        {
          bp_rewrite *spare = r->best;
          r->best = r->trial;
          r->trial = spare;
          best_gain = gain;
        }
    }
  unsigned n_withdrawn = bp_count_withdrawn ();
  if (best_gain)
    commit_best (r);
  if (bp_count_withdrawn () != n_withdrawn)
    try_root (r, root);
}

void
bp_rewrite_graph (bp_graph *graph, const bp_machine *machine,
                  const bp_host *host)
{
  bp_rewrite rewrites[2];
  bp_machine own_machine = *machine, vectors;
  if (machine->vectors)
    {
      vectors = *machine->vectors;
      own_machine.vectors = &vectors;
    }
  rewriter r = { graph, &own_machine, host, &rewrites[0], &rewrites[1] };
  for (unsigned id = graph->n_values; id--;)
    {
      bp_value *value = graph->value[id];
      /* Each rewrite may have hoisted more constants.  */
      own_machine.place = machine->place;
      own_machine.place.for_floats = value->is_float;
      own_machine.place.pays_for_clears = !value->is_in_quiet_loop;
      if (graph->is_early || machine->word_bits > 64)
        vectors.place.hoists_constants = own_machine.place.hoists_constants
            = (value->is_in_loop || value->shares_constant)
              && !machine->place.for_size;
      if (value->is_transparent && value->n_operands && !value->is_internal
          && (!graph->is_early || value->weight == BP_EARLY_WEIGHT))
        try_root (&r, value);
    }
}
