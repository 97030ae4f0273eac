#include "core/cost.h"

#include "core/word.h"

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
  int home;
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
  return (unsigned) place < sim->trace->n_sources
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
  bp_reg n_sources = (bp_reg) trace->n_sources;
  for (bp_reg reg = 0; reg < n_sources; reg++)
    sim->reg[reg] = (reg_state){ trace->source[reg].dies ? -1 : FOREVER, 0, reg, trace->source[reg].home };
  for (unsigned n = 0; n < trace->n_actions; n++)
    {
      const bp_action *action = &trace->action[n];
      bp_reg reg = n_sources + (bp_reg) n;
      sim->reg[reg] = (reg_state){ action->hoisted ? FOREVER : -1, 0, reg, BP_NO_HOME };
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
  int home = sim->reg[place].home;
  for (unsigned n = 0; home != BP_NO_HOME && n < sim->trace->n_results; n++)
    if (sim->trace->home[n] == home)
      return 2;
  return home == BP_NO_HOME;
}

/* The place of an input that ACTION can overwrite at TIME, or BP_NO_REG.  */
static bp_reg
tied_place (const simulation *sim, const bp_action *action, int time)
{
  bp_reg best = BP_NO_REG;
  unsigned choices = action->price.tie == BP_TIED_EITHER ? action->n_inputs : 1;
  for (unsigned i = 0; i < choices; i++)
    {
      const reg_state *input = &sim->reg[action->input[i]];
      if (input->last_use == time && !is_in_slot (sim, action->input[i])
          && (best == BP_NO_REG || preference (sim, input->place) > preference (sim, best)))
        best = input->place;
    }
  return best;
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
  bp_reg place = tied_place (sim, action, reg);
  if (place != BP_NO_REG)
    sim->reg[reg].place = place;
  else if (action->price.ops)
    charge_copy (sim);
}

static void
run_action (simulation *sim, const bp_action *action, bp_reg reg)
{
  if (action->hoisted)
    {
      sim->cost.held++;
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
  sim->cost.bytes += action->price.bytes;
  if (action->price.tie != BP_UNTIED && action->n_inputs)
    place_result (sim, action, reg);
}

/* Whether PLACE can be the hard register HOME.  */
static bool
can_be_home (const simulation *sim, bp_reg place, int home)
{
  if (sim->reg[place].home != BP_NO_HOME)
    return sim->reg[place].home == home;
  bp_reg end = (bp_reg) (sim->trace->n_sources + sim->trace->n_actions);
  for (bp_reg reg = 0; reg < end; reg++)
    if (sim->reg[sim->reg[reg].place].home == home && sim->reg[reg].last_use > place)
      return false;
  return true;
}

static void
deliver_result (simulation *sim, bp_reg reg, int home)
{
  bp_reg place = sim->reg[reg].place;
  sim->cost.depth = bp_max (sim->cost.depth, sim->reg[reg].ready);
  if (home != BP_NO_HOME && (is_in_slot (sim, reg) || !can_be_home (sim, place, home)))
    charge_copy (sim);
}

bp_cost
bp_trace_cost (const bp_machine *machine, const bp_trace *trace)
{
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
    run_action (&sim, &trace->action[n], (bp_reg) (trace->n_sources + n));
  for (unsigned n = 0; n < trace->n_results; n++)
    deliver_result (&sim, trace->result[n], trace->home[n]);
  return sim.cost;
}

unsigned
bp_score (const bp_machine *machine, bp_cost cost)
{
  if (machine->for_size)
    return 4 * cost.bytes + cost.ops;
  return machine->target->cycles_per_op * cost.ops + cost.depth + cost.held;
}

bool
bp_is_improvement (const bp_machine *machine, bp_cost before, bp_cost after)
{
  /* The copies are only a forecast, so a gain in depth alone is not worth
     the risk of one more.  */
  bool shorter = machine->for_size ? after.bytes < before.bytes : after.ops < before.ops;
  return shorter && bp_score (machine, after) < bp_score (machine, before);
}
