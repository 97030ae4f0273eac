/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/plan/cost.h"

#include "core/map/word.h"

#include <limits.h>

enum
{
  /* Existing code can have more sources than a problem, by its constants.  */
  MAX_REGS = (1 + BP_ACTION_INPUTS) * BP_MAX_ACTIONS,
  FOREVER = INT_MAX,
  LOAD_BYTES = 4
};

/* A place is one machine register, which a chain of tied results shares.  It
   is named after the first of them.  */
typedef struct
{
  int last_use;
  unsigned ready;
  bp_reg place;
  /* For a place: the hard register that it is, if that is settled.  */
  int hard_reg;
  /* How many values its action reads for the last time.  */
  unsigned deaths;
} reg_state;

typedef struct
{
  const bp_machine *machine;
  const bp_trace *trace;
  bp_cost cost;
  reg_state reg[MAX_REGS];
} simulation;

static void
charge_copy (simulation *sim)
{
  sim->cost.ops++;

  sim->cost.bytes += sim->machine->target->copy_bytes;
}

static bool
is_in_slot (const simulation *sim, bp_reg reg)
{
  bp_reg place = sim->reg[reg].place;
  return (unsigned)place < sim->trace->n_sources
         && sim->trace->source[place].storage == BP_IN_ARGUMENT_SLOT;
}

static void
note_use (simulation *sim, bp_reg reg, int time)
{
  if (sim->reg[reg].last_use < time)
    sim->reg[reg].last_use = time;
}

/* An action's time is the number of its register.  */
static void
find_last_uses (simulation *sim)
{
  const bp_trace *trace = sim->trace;
  bp_reg n_sources = (bp_reg)trace->n_sources;
  for (bp_reg reg = 0; reg < n_sources; reg++)
    sim->reg[reg] = (reg_state){ trace->source[reg].dies ? -1 : FOREVER, 0,
                                 reg, trace->source[reg].hard_reg };
  for (unsigned n = 0; n < trace->n_actions; n++)
    {
      const bp_action *action = &trace->action[n];
      bp_reg reg = n_sources + (bp_reg)n;
      sim->reg[reg] = (reg_state){ action->hoisted ? FOREVER : -1, 0, reg,
                                   BP_NO_HARD_REG };
      for (unsigned i = 0; i < action->n_inputs; i++)
        note_use (sim, action->input[i], reg);
    }
  for (unsigned n = 0; n < trace->n_results; n++)
    note_use (sim, trace->result[n], FOREVER - 1);
}

/* How well PLACE suits a result that is yet to be computed.  */
static unsigned
preference (const simulation *sim, bp_reg place)
{
  int hard_reg = sim->reg[place].hard_reg;
  for (unsigned n = 0; hard_reg != BP_NO_HARD_REG && n < sim->trace->n_results;
       n++)
    if (sim->trace->hard_reg[n] == hard_reg)
      return 2;
  return hard_reg == BP_NO_HARD_REG;
}

/* An input that ACTION can overwrite at TIME, or BP_NO_REG.  */
static bp_reg
tied_input (const simulation *sim, const bp_action *action, int time)
{
  bp_reg best = BP_NO_REG;
  unsigned end = action->price.tie == BP_TIED_FIRST ? 1 : action->n_inputs;
  for (unsigned i = action->price.tie == BP_TIED_SECOND ? end - 1 : 0; i < end;
       i++)
    {
      bp_reg input = action->input[i];
      if (sim->reg[input].last_use == time && !is_in_slot (sim, input)
          && (best == BP_NO_REG
              || preference (sim, sim->reg[input].place)
                     > preference (sim, sim->reg[best].place)))
        best = input;
    }
  return best;
}

static void
note_reuse (const simulation *sim, bp_reg reg, bp_reg overwritten)
{
  bp_reg first = (bp_reg)sim->trace->n_sources;
  if (sim->trace->reuses && reg >= first)
    sim->trace->reuses[reg - first] = overwritten;
}

static void
place_result (simulation *sim, const bp_action *action, bp_reg reg)
{
  /* A mere copy of a stack slot is read from the slot.  */
  if (!action->price.ops && is_in_slot (sim, action->input[0]))
    {
      sim->reg[reg].place = sim->reg[action->input[0]].place;
      return;
    }
  bp_reg input = tied_input (sim, action, reg);
  note_reuse (sim, reg, input);
  if (input != BP_NO_REG)
    sim->reg[reg].place = sim->reg[input].place;
  else if (action->price.ops)
    charge_copy (sim);
}

static void
run_action (simulation *sim, const bp_action *action, bp_reg reg)
{
  note_reuse (sim, reg, BP_NO_REG);
  if (action->hoisted)
    {
      sim->cost.live_constants++;
      sim->cost.bytes += action->price.bytes;
      return;
    }
  unsigned start = 0;
  for (unsigned i = 0; i < action->n_inputs; i++)
    {
      start = bp_max (start, sim->reg[action->input[i]].ready);
      if (action->needs_registers && is_in_slot (sim, action->input[i]))
        charge_copy (sim);
    }
  /* A constant waits for nothing, so it is off the critical path.  */
  sim->reg[reg].ready = action->n_inputs ? start + action->price.latency : 0;
  sim->cost.ops += action->price.ops;
  sim->cost.live_constants += action->price.loads;
  sim->cost.bytes += action->price.bytes;
  if (action->price.tie != BP_UNTIED && action->n_inputs)
    place_result (sim, action, reg);
}

/* The last register to occupy the hard register HARD_REG, or BP_NO_REG.  */
static bp_reg
last_occupant (const simulation *sim, int hard_reg)
{
  bp_reg reg = (bp_reg)(sim->trace->n_sources + sim->trace->n_actions);
  while (reg-- && sim->reg[sim->reg[reg].place].hard_reg != hard_reg)
    continue;
  return reg;
}

/* Make PLACE the hard register HARD_REG, if that is free in time.  */
static bool
settle_in (simulation *sim, bp_reg place, int hard_reg)
{
  if (sim->reg[place].hard_reg != BP_NO_HARD_REG)
    return sim->reg[place].hard_reg == hard_reg;
  bp_reg occupant = last_occupant (sim, hard_reg);
  if (occupant == BP_NO_REG || sim->trace->is_lenient)
    return true;
  if (sim->reg[occupant].last_use > place || occupant > place)
    return false;
  note_reuse (sim, place, occupant);
  sim->reg[place].hard_reg = hard_reg;
  return true;
}

static void
deliver_result (simulation *sim, bp_reg reg, int hard_reg)
{
  sim->cost.depth = bp_max (sim->cost.depth, sim->reg[reg].ready);
  if (is_in_slot (sim, reg)
      || (hard_reg != BP_NO_HARD_REG
          && !settle_in (sim, sim->reg[reg].place, hard_reg)))
    charge_copy (sim);
}

/* Count a save and a restore for each register that is needed beyond the free
   ones.  */
static void
charge_pressure (simulation *sim)
{
  bp_reg end = (bp_reg)(sim->trace->n_sources + sim->trace->n_actions);
  unsigned live = 0, most = 0;
  for (bp_reg reg = 0; reg < end; reg++)
    {
      const reg_state *state = &sim->reg[reg];
      live -= state->deaths;
      if (state->last_use > reg && !is_in_slot (sim, reg))
        {
          live++;
          if (state->last_use < end)
            sim->reg[state->last_use].deaths++;
        }
      most = bp_max (most, live);
    }
  for (; most > sim->machine->scratch_registers; most--)
    {
      charge_copy (sim);
      charge_copy (sim);
    }
}

bp_cost
bp_trace_cost (const bp_machine *machine, const bp_trace *trace)
{
  if (!BP_ASSUME (trace->n_sources + trace->n_actions <= MAX_REGS))
    return (bp_cost){ 0 };
  simulation sim;
  sim.machine = machine;
  sim.trace = trace;
  sim.cost = (bp_cost){ 0 };
  find_last_uses (&sim);
  for (unsigned n = 0; n < trace->n_sources; n++)
    if (trace->source[n].storage == BP_IN_MEMORY)
      {
        sim.cost.ops++;
        sim.cost.bytes += LOAD_BYTES;
      }
  for (unsigned n = 0; n < trace->n_actions; n++)
    run_action (&sim, &trace->action[n], (bp_reg)(trace->n_sources + n));
  for (unsigned n = 0; n < trace->n_results; n++)
    deliver_result (&sim, trace->result[n], trace->hard_reg[n]);
  charge_pressure (&sim);
  return sim.cost;
}

unsigned
bp_score (const bp_machine *machine, bp_cost cost)
{
  if (machine->place.for_size)
    return 4 * cost.bytes + cost.ops;
  return machine->target->cycles_per_op * cost.ops + cost.depth
         + cost.live_constants;
}
