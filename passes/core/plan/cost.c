/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/plan/cost.h"

#include <limits.h>
#include <string.h>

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
  /* When it is ready on each CPU: counting from the sources that are waited
     for, if it depends on any, and from all.  */
  bool is_awaited;
  unsigned short ready[BP_MAX_CPUS], span[BP_MAX_CPUS];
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
  bool reads_pool;
  /* For each CPU and unit, the half cycles that are taken, of the first 64. */
  uint64_t taken[BP_MAX_CPUS][BP_UNIT_COUNT];
  reg_state reg[MAX_REGS];
} simulation;

static void
charge_copy (simulation *sim)
{
  sim->cost.ops++;
  sim->cost.bytes += sim->machine->target->copy_bytes;
  sim->cost.copies++;
  bp_charge (sim->machine, &sim->cost, BP_COPY, 1);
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
    sim->reg[reg] = (reg_state){ trace->source[reg].dies ? -1 : FOREVER,
                                 !trace->source[reg].is_ahead, .place = reg,
                                 trace->source[reg].hard_reg };
  for (unsigned n = 0; n < trace->n_actions; n++)
    {
      const bp_action *action = &trace->action[n];
      bp_reg reg = n_sources + (bp_reg)n;
      sim->reg[reg] = (reg_state){ action->hoisted ? FOREVER : -1,
                                   .place = reg, BP_NO_HARD_REG };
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

/* Returns whether it takes a copy.  */
static bool
place_result (simulation *sim, const bp_action *action, bp_reg reg)
{
  /* A mere copy of a stack slot is read from the slot.  */
  if (!action->price.ops && is_in_slot (sim, action->input[0]))
    {
      sim->reg[reg].place = sim->reg[action->input[0]].place;
      return false;
    }
  bp_reg input = tied_input (sim, action, reg);
  note_reuse (sim, reg, input);
  if (input != BP_NO_REG)
    sim->reg[reg].place = sim->reg[input].place;
  return input == BP_NO_REG && action->price.ops;
}

/* The first cycle from READY on in which a unit, whose half cycles TAKEN are,
   can start what holds it for THROUGHPUT.  */
static unsigned
book (uint64_t *taken, unsigned ready, unsigned throughput)
{
  unsigned halves = 2 * throughput / BP_CYCLE,
           first = bp_lowest (~*taken & ~bp_ones (2 * ready));
  if (!halves || first == 64)
    return ready;
  *taken |= bp_ones (halves) << first;
  return first / 2;
}

static void
time_action (simulation *sim, const bp_action *action, bp_class kind,
             bool is_copied, reg_state *result)
{
  bp_unit unit = bp_unit_of (kind);
  for (unsigned n = 0; n < sim->machine->tuning->n_cpus; n++)
    {
      const bp_timing *timing = sim->machine->tuning->cpu[n].timing;
      unsigned start = 0, span = 0,
               own = action->price.depth * timing[kind].latency
                     + action->price.delay;
      for (unsigned i = 0; i < action->n_inputs; i++)
        {
          start = bp_max (start, sim->reg[action->input[i]].ready[n]);
          span = bp_max (span, sim->reg[action->input[i]].span[n]);
        }
      result->span[n] = bp_min (span + own, USHRT_MAX);
      if (!result->is_awaited)
        continue;
      if (is_copied && kind < BP_VECTOR)
        start += timing[BP_COPY].latency;
      if (action->price.depth && unit != BP_INTEGER_UNIT
          && unit != BP_VECTOR_UNIT)
        start = book (&sim->taken[n][unit], start, timing[kind].throughput);
      result->ready[n] = bp_min (start + own, USHRT_MAX);
    }
}

/* Whether ACTION, at TIME, needs its count in one particular register, and
   that count cannot be computed straight into it.  */
static bool
copies_count (const simulation *sim, const bp_action *action, bp_reg time)
{
  bp_class kind = action->price.kind;
  if (!sim->machine->target->has_two_operands || action->n_inputs < 2
      || (kind != BP_ROTATION_BY_REGISTER
          && kind != BP_DOUBLE_SHIFT_BY_REGISTER))
    return false;
  bp_reg count = action->input[action->n_inputs - 1],
         first = (bp_reg)sim->trace->n_sources;
  for (; count >= first && sim->reg[count].last_use == time;
       time = count, count = sim->trace->action[count - first].input[0])
    if (sim->trace->action[count - first].price.ops
        || !sim->trace->action[count - first].n_inputs)
      return false;
  return true;
}

static void
run_action (simulation *sim, const bp_action *action, bp_reg reg)
{
  bp_price price = action->price;
  reg_state *result = &sim->reg[reg];
  note_reuse (sim, reg, BP_NO_REG);
  sim->cost.bytes += price.bytes;
  sim->cost.live_constants += action->hoisted + price.loads;
  if (action->hoisted)
    return;

  for (unsigned i = 0; i < action->n_inputs; i++)
    {
      result->is_awaited |= sim->reg[action->input[i]].is_awaited;
      if (action->needs_registers && is_in_slot (sim, action->input[i]))
        charge_copy (sim);
    }
  bool is_copied = price.tie != BP_UNTIED && action->n_inputs
                   && place_result (sim, action, reg);
  if (is_copied)
    charge_copy (sim);
  if (copies_count (sim, action, reg))
    charge_copy (sim);
  if (price.kind == BP_SCALE && action->n_inputs == 1
      && sim->reg[action->input[0]].last_use == reg)
    price.kind = BP_SHIFT;
  bp_charge_price (sim->machine, &sim->cost, price);
  sim->cost.awkward_ops += price.is_awkward;
  sim->reads_pool |= price.is_pooled;
  if (action->n_inputs)
    time_action (sim, action, price.kind, is_copied, result);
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

/* Whether the carried result REG ends a chain of inserts that began while the
   last turn's value was still needed, and so in another register.  */
static bool
is_displaced (const simulation *sim, bp_reg reg)
{
  const bp_trace *trace = sim->trace;
  bp_reg first = (bp_reg)trace->n_sources, place = sim->reg[reg].place;
  if (!trace->is_carried || place < first
      || trace->action[reg - first].price.tie != BP_TIED_FIRST)
    return false;
  for (bp_reg source = 0; source < first; source++)
    if (sim->reg[source].is_awaited && sim->reg[source].last_use > place)
      return true;
  return false;
}

static void
deliver_result (simulation *sim, bp_reg reg, int hard_reg)
{
  bool is_moved = is_displaced (sim, reg);
  for (unsigned n = 0; n < sim->machine->tuning->n_cpus; n++)
    {
      bp_time *time = &sim->cost.on[n];
      unsigned move
          = is_moved ? sim->machine->tuning->cpu[n].timing[BP_COPY].latency
                     : 0;
      time->latency = bp_max (time->latency, sim->reg[reg].ready[n] + move);
      time->span = bp_max (time->span, sim->reg[reg].span[n]);
    }
  if (is_moved || is_in_slot (sim, reg)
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
      bp_reg action = reg - (bp_reg)sim->trace->n_sources;
      if (state->last_use > reg && !is_in_slot (sim, reg)
          && !(action >= 0 && sim->trace->action[action].hoisted))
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
  sim.reads_pool = false;
  memset (sim.taken, 0, sizeof sim.taken);
  find_last_uses (&sim);
  for (unsigned n = 0; n < trace->n_sources; n++)
    if (trace->source[n].storage == BP_IN_MEMORY)
      {
        sim.cost.ops++;
        sim.cost.bytes += LOAD_BYTES;
        bp_charge (machine, &sim.cost, BP_LOAD, 1);
      }
  for (unsigned n = 0; n < trace->n_actions; n++)
    run_action (&sim, &trace->action[n], (bp_reg)(trace->n_sources + n));
  for (unsigned n = 0; n < trace->n_results; n++)
    deliver_result (&sim, trace->result[n], trace->hard_reg[n]);
  charge_pressure (&sim);
  const bp_machine *vectors = machine->vectors ? machine->vectors : machine;
  if (sim.reads_pool && !vectors->place.hoists_constants)
    bp_add_simple (machine, &sim.cost, vectors->pool_ops, 0);
  return sim.cost;
}
