/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Strategies that fit one instruction to the goal: alone, last or first.  */

#include "core/machine/lane-control.h"
#include "vector/shuffle-search.h"

enum
{
  UNDECIDED = -3,
  ZERO_VECTOR = -2
};

/* Give REG one of the OPERANDS from FIRST to LAST, and return which.  */
static int
claim_operand (bp_reg *operands, int first, int last, bp_reg reg)
{
  for (int n = first; n <= last; n++)
    if (operands[n] == reg)
      return n;
  for (int n = first; n <= last; n++)
    if (operands[n] == BP_NO_REG)
      {
        operands[n] = reg;
        return n;
      }
  return -1;
}

/* Decide what lane N of STEP chooses, in CHOICES, which is indexed by
   field.  */
static bool
select (const bp_task *task, bp_step *step, unsigned n, int *choices)
{
  const bp_lane_control *control = &step->insn->control;
  unsigned size = step->insn->lane / 8;
  int cell = bp_bytes_cell (task->goal, n * size, size);
  if (cell == BP_BYTE_ANY)
    return true;
  bp_field field = bp_control_field (step, n);
  int choice = BP_LANE_ZERO;
  if (cell >= 0 || !control->zeroes)
    {
      int side
          = claim_operand (step->input, field.reads_b,
                           field.reads_b || control->side == BP_FROM_EITHER,
                           cell < 0 ? ZERO_VECTOR : bp_byte_reg (cell));
      unsigned from = cell < 0 ? field.first : bp_byte_index (cell) / size;
      if (side < 0 || from - field.first >= field.group
          || (field.is_idle && from != n))
        return false;
      choice = (int)(from - field.first
                     + (side && !field.reads_b ? field.group : 0));
    }
  if (choices[field.number] == UNDECIDED && !field.is_idle)
    choices[field.number] = choice;
  return field.is_idle || choices[field.number] == choice;
}

/* Fill in INPUTS that are to be zeros, or may be anything, and return the
   cost.  */
static unsigned
complete_inputs (const bp_task *task, bp_step *step)
{
  unsigned cost = 0;
  for (unsigned n = 0; n < 2; n++)
    if (step->input[n] == ZERO_VECTOR)
      {
        bp_byte_map zeros;
        bp_bytes_fill (&zeros, task->goal->size, BP_BYTE_ZERO);
        bp_solution solution = bp_solve_part (task, &zeros, 0, BP_EFFORT_NONE);
        step->input[n] = solution.reg;
        cost += solution.reg == BP_NO_REG ? task->bound : solution.cost;
      }
  if (step->input[0] == BP_NO_REG)
    step->input[0] = step->input[1];
  if (step->input[1] == BP_NO_REG && step->insn->control.side != BP_FROM_A)
    step->input[1] = step->input[0];
  return cost;
}

/* FIRST, unless it is BP_NO_REG, is to be the first operand.  */
static bool
try_control (bp_task *task, const bp_insn *insn, bp_reg first)
{
  bp_step step = { insn, 8 * task->goal->size, false, { first, BP_NO_REG } };
  unsigned count = step.width / insn->lane;
  int choices[BP_MAX_BYTES];
  for (unsigned n = 0; n < count; n++)
    choices[n] = UNDECIDED;
  for (unsigned n = 0; n < count; n++)
    if (!select (task, &step, n, choices))
      return false;

  bp_mask constant = { { 0 } };
  for (unsigned n = 0; n < count; n++)
    {
      bp_field field = bp_control_field (&step, n);
      int choice = choices[field.number];
      if (!field.is_idle)
        bp_encode_lane (&step, &constant, n,
                        choice != UNDECIDED ? choice : (int)(n - field.first));
    }
  unsigned cost = bp_shuffle_cost (task->machine, &step);
  if (cost < task->bound
      && (cost += complete_inputs (task, &step)) < task->bound)
    bp_propose (task, bp_add_step (task->builder, &step), cost);
  return true;
}

/* [a2 a0 a3 a3] -> pshufd (a, [2 0 3 3]), or any other lane control.  */
void
bp_try_controls (bp_task *task)
{
  for (unsigned n = 0;
       n < task->repertoire->n_controls && task->n_sources <= 2; n++)
    {
      const bp_insn *insn = task->repertoire->control[n].insn;
      if (task->repertoire->control[n].least_cost >= task->bound
          || insn->lane > 8 * task->grain
          || (task->n_sources == 2 && insn->control.side == BP_FROM_A))
        continue;
      /* Either source may be the one that can be overwritten.  */
      if (try_control (task, insn, BP_NO_REG)
          && insn->control.side == BP_FROM_EITHER)
        try_control (task, insn, task->source[task->n_sources - 1]);
    }
}

/* What the two INPUTS of FIXED must hold for it to meet GOAL.  */
static bool
work_back (const bp_fixed_shuffle *fixed, const bp_byte_map *goal,
           bp_byte_map *inputs)
{
  unsigned guard
      = fixed->step.insn->flags & BP_PACKS ? fixed->step.insn->lane / 8 : 0;
  bp_bytes_fill (&inputs[0], goal->size, BP_BYTE_ANY);
  bp_bytes_fill (&inputs[1], goal->size, BP_BYTE_ANY);
  for (unsigned at = 0; at < goal->size; at++)
    {
      int want = goal->byte[at], from = fixed->route.byte[at];
      if (want == BP_BYTE_ANY || (from < 0 && want == from))
        continue;
      if (from < 0
          || !bp_bytes_require (&inputs[bp_byte_reg (from)],
                                bp_byte_index (from), want))
        return false;
      for (unsigned i = 0; i < guard; i++)
        inputs[bp_byte_reg (from)]
            .byte[(bp_byte_index (from) & -guard) + guard + i]
            = BP_BYTE_ZERO;
    }
  return true;
}

static bool
is_unconstrained (const bp_byte_map *bytes)
{
  return bp_bytes_cell (bytes, 0, bytes->size) == BP_BYTE_ANY;
}

/* Merge FROM into TO, if they do not conflict.  */
static bool
merge (bp_byte_map *to, const bp_byte_map *from)
{
  for (unsigned at = 0; at < to->size; at++)
    if (from->byte[at] != BP_BYTE_ANY
        && !bp_bytes_require (to, at, from->byte[at]))
      return false;
  return true;
}

static void
solve_inputs (bp_task *task, const bp_fixed_shuffle *fixed,
              const bp_byte_map *first, const bp_byte_map *second,
              bp_effort effort)
{
  bp_step step = fixed->step;
  bp_solution a = bp_solve_part (task, first, fixed->cost, effort),
              b = { a.reg, 0 };
  if (a.reg != BP_NO_REG && second)
    b = bp_solve_part (task, second, fixed->cost + a.cost, effort);
  if (b.reg == BP_NO_REG)
    return;
  step.input[0] = a.reg;
  step.input[1] = fixed->reads[1] ? b.reg : BP_NO_REG;
  bp_propose (task, bp_add_step (task->builder, &step),
              fixed->cost + a.cost + b.cost);
}

static void
try_fixed_last (bp_task *task, const bp_fixed_shuffle *fixed, bp_effort effort)
{
  bp_byte_map inputs[2];
  if (fixed->cost >= task->bound || !work_back (fixed, task->goal, inputs))
    return;
  if (fixed->reads[1] && !is_unconstrained (&inputs[0])
      && !is_unconstrained (&inputs[1]))
    solve_inputs (task, fixed, &inputs[0], &inputs[1], effort);
  if (!fixed->reads[1] || merge (&inputs[0], &inputs[1]))
    solve_inputs (task, fixed, &inputs[0], NULL, effort);
}

/* One WORD of the set of fixed shuffles that move bytes as the goal does.  */
static uint64_t
fitting_fixed_shuffles (const bp_task *task, unsigned word)
{
  uint64_t fixed_shuffles = UINT64_MAX;
  for (uint64_t left = task->filled; left && fixed_shuffles; left &= left - 1)
    fixed_shuffles
        &= bp_movers (task->repertoire, task->goal, bp_lowest (left))[word];
  return fixed_shuffles;
}

/* Whether FIXED would take each input from one register, or from zeros.  */
static bool
keeps_inputs_apart (const bp_fixed_shuffle *fixed, const bp_byte_map *goal)
{
  bp_reg inputs[2] = { BP_NO_REG, BP_NO_REG };
  for (unsigned at = 0; at < goal->size; at++)
    {
      int want = goal->byte[at], from = fixed->route.byte[at];
      if (want != BP_BYTE_ANY && from >= 0
          && claim_operand (inputs, bp_byte_reg (from), bp_byte_reg (from),
                            want < 0 ? ZERO_VECTOR : bp_byte_reg (want))
                 < 0)
        return false;
    }
  return true;
}

/* [a0 b0 a1 b1] -> punpckldq (a, b)  */
void
bp_try_fixed_shuffles_alone (bp_task *task)
{
  const bp_repertoire *repertoire = task->repertoire;
  for (unsigned word = 0; word < repertoire->n_words && task->n_sources <= 2;
       word++)
    for (uint64_t fixed_shuffles = fitting_fixed_shuffles (task, word);
         fixed_shuffles; fixed_shuffles &= fixed_shuffles - 1)
      {
        const bp_fixed_shuffle *fixed
            = &repertoire->fixed[64 * word + bp_lowest (fixed_shuffles)];
        if (fixed->cost < task->bound
            && keeps_inputs_apart (fixed, task->goal))
          try_fixed_last (task, fixed, BP_EFFORT_NONE);
      }
}

/* Whether FIXED breaks up cells that the goal keeps whole.  */
static bool
is_too_fine (const bp_task *task, const bp_fixed_shuffle *fixed)
{
  return 2 * fixed->grain < task->grain;
}

/* [a3 b0 a2 b1] -> punpckldq ([a3 a2 . .], b), one instruction an input.  */
void
bp_try_fixed_shuffles_last (bp_task *task)
{
  for (unsigned n = 0; n < task->repertoire->n_composable; n++)
    if (!is_too_fine (task, &task->repertoire->fixed[n]))
      try_fixed_last (task, &task->repertoire->fixed[n], task->part_effort);
}

/* Bytes [a5 a2 ...] -> packuswb ([a5 0 a2 0 ...], ...), without pshufb.  */
void
bp_try_packs (bp_task *task)
{
  for (unsigned n = 0; n < task->repertoire->n_composable; n++)
    {
      const bp_fixed_shuffle *fixed = &task->repertoire->fixed[n];
      if (fixed->step.insn->flags & BP_PACKS && task->grain == 1
          && fixed->grain == 1 && !bp_is_widened (task->goal))
        try_fixed_last (task, fixed, BP_EFFORT_NORMAL);
    }
}

/* A and B number the task's sources, or are -1 for zeros.  */
static void
try_fixed_first (bp_task *task, const bp_fixed_shuffle *fixed, int a, int b)
{
  for (int n = 0; n < (int)task->n_sources; n++)
    if (task->needs[n]
        & ~((a == n ? fixed->reads[0] : 0) | (b == n ? fixed->reads[1] : 0)))
      return;
  bp_step step = fixed->step;
  step.input[0] = a < 0 ? ZERO_VECTOR : task->source[a];
  step.input[1] = b < 0 ? ZERO_VECTOR : task->source[b];
  bp_byte_map contents = fixed->route, rest = *task->goal;
  for (unsigned at = 0; at < contents.size; at++)
    if (contents.byte[at] >= 0)
      {
        bp_reg reg = step.input[bp_byte_reg (contents.byte[at])];
        contents.byte[at]
            = reg == ZERO_VECTOR
                  ? BP_BYTE_ZERO
                  : bp_byte_of (reg, bp_byte_index (contents.byte[at]));
      }
  unsigned cost = fixed->cost + complete_inputs (task, &step);
  if (!fixed->reads[1])
    step.input[1] = BP_NO_REG;
  bp_reg first = cost + BP_SHUFFLE_COST < task->bound
                     ? bp_add_step (task->builder, &step)
                     : BP_NO_REG;
  if (first == BP_NO_REG)
    return;

  bp_bytes_rebase (&rest, first, &contents, task->grain);
  bp_solution solution = bp_solve_part (task, &rest, cost, task->part_effort);
  bp_propose (task, solution.reg, cost + solution.cost);
}

/* [b1 a0 a1 b0] -> t = punpckldq (a, b), then [t3 t0 t2 t1] in one more.  */
void
bp_try_fixed_shuffles_first (bp_task *task)
{
  for (unsigned n = 0;
       n < task->repertoire->n_composable && task->n_sources <= 2; n++)
    {
      const bp_fixed_shuffle *fixed = &task->repertoire->fixed[n];
      if (is_too_fine (task, fixed) || fixed->step.insn->flags & BP_PACKS
          || fixed->cost + BP_SHUFFLE_COST >= task->bound)
        continue;
      try_fixed_first (task, fixed, 0, (int)task->n_sources - 1);
      if (fixed->reads[1] && task->n_sources == 2)
        try_fixed_first (task, fixed, 1, 0);
      else if (fixed->reads[1] && task->has_zeros)
        {
          try_fixed_first (task, fixed, 0, -1);
          try_fixed_first (task, fixed, -1, 0);
        }
    }
}

/* goal -> fixed (rest) or rest (fixed), where the rest may take several.  */
void
bp_try_fixed_shuffles_around (bp_task *task)
{
  bp_try_fixed_shuffles_last (task);
  bp_try_fixed_shuffles_first (task);
}
