/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From a region to a problem: split its values into registers, and price the
   statements that a plan would replace.  */

#include "core/region/region.h"

static bool
outlives (const bp_value *value, const bp_region *region,
          const bp_graph *graph)
{
  unsigned end = region->result[region->n_results - 1]->position;
  /* If no dying statement reads it, one that stays may share its register.  */
  if (value->escapes_at > end || !value->marks.dying_users)
    return true;
  for (const bp_use *use = value->uses; use && use->user->position > end;
       use = use->earlier)
    if (use->user->expr && !bp_marks_of (graph, use->user)->dies)
      return true;
  return false;
}

/* The part of the hard register HARD_REG, or of the pair, that holds SLICE. */
static int
hard_reg_of_slice (const bp_graph *graph, int hard_reg, bp_slice slice)
{
  if (hard_reg == BP_NO_HARD_REG || slice.width == slice.value->width)
    return hard_reg;
  return hard_reg + ((slice.offset != 0) != graph->words_big_endian);
}

static bp_source
describe_source (const bp_region *region, const bp_graph *graph,
                 bp_slice slice)
{
  const bp_value *value = slice.value;
  bool slot_is_lost = value->storage == BP_IN_ARGUMENT_SLOT
                      && bp_region_must_save (region, value);
  return (bp_source){
    .width = slice.width,
    .known_zeros = slice.width > 64 ? 0
                                    : bp_mask_word (&value->known_zeros,
                                                    slice.offset, slice.width),
    .storage = slot_is_lost ? BP_IN_MEMORY : value->storage,
    .hard_reg = hard_reg_of_slice (graph, value->arrives_in, slice),
    .dies = !outlives (value, region, graph),
    .is_ahead = bp_is_ahead (region, value)
  };
}

static bp_slice
slice_at (bp_value *value, unsigned index, const bp_machine *machine)
{
  unsigned width = bp_min (value->width, machine->word_bits);
  return (bp_slice){ value, index < width ? 0 : index & -width, width };
}

static bool
add_goal (bp_region *region, const bp_graph *graph, bp_slice slice)
{
  bp_problem *problem = &region->problem;
  bp_bit bits[BP_MAX_WIDTH];
  for (unsigned i = 0, at = slice.offset; i < slice.width; i++, at++)
    bits[i] = bp_mask_test (&slice.value->demanded, at)
                  ? slice.value->marks.bits[at]
                  : BP_ANY;
  if (!bp_problem_add_goal (problem, bits, slice.width))
    {
      region->is_too_large |= problem->n_sources == BP_MAX_SOURCES;
      return false;
    }
  region->goal[problem->n_goals - 1] = slice;
  problem->hard_reg[problem->n_goals - 1]
      = hard_reg_of_slice (graph, slice.value->leaves_in, slice);
  return true;
}

static bool
is_demanded (bp_slice slice)
{
  if (slice.width == slice.value->width)
    return bp_mask_count (&slice.value->demanded);
  return bp_mask_word (&slice.value->demanded, slice.offset, slice.width);
}

static bool
add_goals (bp_region *region, const bp_graph *graph, bp_value *result)
{
  unsigned before = region->problem.n_goals;
  if (result->width > region->problem.machine->word_bits
      && result->width % region->problem.machine->word_bits)
    return false;
  for (unsigned offset = 0; offset < result->width;)
    {
      bp_slice slice = slice_at (result, offset, region->problem.machine);
      if (is_demanded (slice) && !add_goal (region, graph, slice))
        return false;
      offset += slice.width;
    }
  return region->problem.n_goals > before;
}

/* Number the operands that the dying statements take from outside.  */
static unsigned
list_old_sources (const bp_region *region, const bp_graph *graph,
                  bp_source *sources)
{
  unsigned count = 0;
  for (unsigned n = 0; n < region->n_dying; n++)
    for (unsigned i = 0; i < region->dying[n]->n_operands; i++)
      {
        bp_value *operand = region->dying[n]->operand[i];
        if (operand->marks.dies || operand->marks.in_trace != BP_NO_REG)
          continue;
        operand->marks.in_trace = (bp_reg)count;
        sources[count] = describe_source (
            region, graph, (bp_slice){ operand, 0, operand->width });
        /* The statement reads it in passing, where a plan must load it.  */
        if (operand->storage == BP_IN_MEMORY)
          sources[count].storage = BP_IN_ARGUMENT_SLOT;
        count++;
      }
  return count;
}

bp_cost
bp_price_region (const bp_region *region, const bp_graph *graph,
                 const bp_machine *machine)
{
  bp_arena arena = { 0 };
  bp_source *sources
      = BP_NEW (&arena, bp_source, BP_ACTION_INPUTS * (size_t)region->n_dying);
  bp_action *actions = BP_NEW (&arena, bp_action, region->n_dying);
  unsigned n_sources = list_old_sources (region, graph, sources);
  for (unsigned n = 0; n < region->n_dying; n++)
    {
      bp_value *value = region->dying[n];
      value->marks.in_trace = (bp_reg)(n_sources + n);
      if (!value->is_priced || graph->is_early)
        value->price
            = graph->pricer.price
                  ? graph->pricer.price (graph->pricer.context, machine, value)
              : graph->is_early
                  ? bp_estimate_price (machine, value->expr)
                  : machine->target->price_existing (machine, value->expr);
      value->is_priced = true;
      actions[n].price = value->price;
      /* A branch on the data is mispredicted now and then.  */
      actions[n].price.delay += value->is_branch;
      for (unsigned i = 0; i < value->n_operands; i++)
        actions[n].input[actions[n].n_inputs++]
            = value->operand[i]->marks.in_trace;
    }

  bp_reg results[BP_MAX_GOALS];
  int hard_regs[BP_MAX_GOALS];
  for (unsigned n = 0; n < region->n_results; n++)
    {
      results[n] = region->result[n]->marks.in_trace;
      hard_regs[n] = region->result[n]->leaves_in;
    }
  bp_trace trace = { n_sources, region->n_dying, region->n_results, sources,
                     actions,   results,         hard_regs,         true };
  /* In GIMPLE it is too soon to say that the old code will spill.  */
  bp_machine roomy = *machine;
  roomy.scratch_registers = BP_MAX_ACTIONS;
  bp_cost cost = bp_trace_cost (graph->is_early ? &roomy : machine, &trace);
  bp_release (&arena);
  return cost;
}

/* The old code may use each source as it arrives, but a plan runs at the end
   and keeps them all waiting.  Count a store and a load for each one too
 many, and a copy for every few.  */
static unsigned
count_spill_ops (const bp_region *region, const bp_machine *machine)
{
  unsigned waiting = 0;
  for (unsigned n = 0; n < region->problem.n_sources; n++)
    waiting
        += region->problem.source[n].storage != BP_IN_ARGUMENT_SLOT
           && region->problem.source[n].dies
           && region->source[n].value->position > region->dying[0]->position;
  return waiting / 5
         + 2
               * (waiting
                  - bp_min (waiting, machine->scratch_registers / 2 + 1));
}

/* Copies that may follow from changing only part of an expression.  GCC
   allocates a pair of registers badly when some insns use it whole and others
   by halves; and where registers are few, the rest of the code needs some.  */
static unsigned
count_boundary_copies (const bp_region *region, const bp_machine *machine)
{
  unsigned copies = 0;
  for (unsigned n = 0; n < region->n_results; n++)
    if (region->result[n]->width > machine->word_bits)
      copies += region->result[n]->leaves_in == BP_NO_HARD_REG ? 3 : 0;
    else
      copies += region->result[n]->n_users && machine->scratch_registers < 4;
  return copies;
}

bool
bp_region_to_problem (bp_region *region, const bp_graph *graph,
                      const bp_machine *machine)
{
  bp_problem *problem = &region->problem;
  bool is_carried = bp_is_carried (region);
  *problem = (bp_problem){ machine, is_carried, is_carried };
  for (unsigned n = 0; n < region->n_results; n++)
    if (!add_goals (region, graph, region->result[n]))
      return false;
  problem->allows_any_order = true;
  for (unsigned n = 0; n < problem->n_sources; n++)
    {
      region->source[n]
          = slice_at (graph->value[bp_atom_source (problem->origin[n])],
                      bp_atom_index (problem->origin[n]), machine);
      problem->source[n] = describe_source (region, graph, region->source[n]);
      for (unsigned goal = 0; goal < problem->n_goals; goal++)
        problem->source[n].first_goal
            += region->goal[goal].value->id < region->source[n].value->id;
      problem->allows_any_order &= !problem->source[n].first_goal;
    }
  region->cost = bp_price_region (region, graph, machine);
  region->extra_ops = graph->is_early
                          ? 0
                          : count_spill_ops (region, machine)
                                + count_boundary_copies (region, machine);
  return true;
}

bool
bp_is_ahead (const bp_region *region, const bp_value *source)
{
  for (unsigned n = 0; n < region->n_results; n++)
    if (source->recurrence
        && source->recurrence == region->result[n]->recurrence)
      return false;
  return region->result[0]->is_in_loop;
}

bool
bp_is_carried (const bp_region *region)
{
  for (unsigned n = 0; n < region->n_results; n++)
    if (region->result[n]->recurrence)
      return true;
  return false;
}
