/* Strategies that fit one instruction to the goal: alone, last or first.  */

#include "core/chooser.h"
#include "vector/solver.h"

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
choose (const bp_task *task, bp_step *step, unsigned n, int *choices)
{
  const bp_chooser *chooser = &step->insn->chooser;
  unsigned size = step->insn->lane / 8;
  int cell = bp_lanes_cell (task->goal, n * size, size);
  if (cell == BP_BYTE_ANY)
    return true;
  bp_field field = bp_chooser_field (step, n);
  int choice = BP_PICK_ZERO;
  if (cell >= 0 || !chooser->zeroes)
    {
      int side
          = claim_operand (step->input, field.reads_b,
                           field.reads_b || chooser->side == BP_FROM_EITHER,
                           cell < 0 ? ZERO_VECTOR : bp_byte_reg (cell));
      unsigned from = cell < 0 ? field.first : bp_byte_index (cell) / size;
      if (side < 0 || from - field.first >= field.window
          || (field.is_idle && from != n))
        return false;
      choice = (int)(from - field.first
                     + (side && !field.reads_b ? field.window : 0));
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
  for (unsigned n = 0; n < BP_STEP_INPUTS; n++)
    if (step->input[n] == ZERO_VECTOR)
      {
        bp_lanes zeros;
        bp_lanes_fill (&zeros, task->goal->size, BP_BYTE_ZERO);
        bp_solution solution = bp_solve_part (task, &zeros, 0, BP_EFFORT_NONE);
        step->input[n] = solution.reg;
        cost += solution.reg == BP_NO_REG ? task->bound : solution.cost;
      }
  if (step->input[0] == BP_NO_REG)
    step->input[0] = step->input[1];
  if (step->input[1] == BP_NO_REG && step->insn->chooser.side != BP_FROM_A)
    step->input[1] = step->input[0];
  return cost;
}

/* FIRST, unless it is BP_NO_REG, is to be the first operand.  */
static bool
try_chooser (bp_task *task, const bp_insn *insn, bp_reg first)
{
  bp_step step = { insn, 8 * task->goal->size, false, { first, BP_NO_REG } };
  unsigned count = step.width / insn->lane;
  int choices[BP_MAX_BYTES];
  for (unsigned n = 0; n < count; n++)
    choices[n] = UNDECIDED;
  for (unsigned n = 0; n < count; n++)
    if (!choose (task, &step, n, choices))
      return false;

  bp_mask constant = { { 0 } };
  for (unsigned n = 0; n < count; n++)
    {
      bp_field field = bp_chooser_field (&step, n);
      int choice = choices[field.number];
      if (!field.is_idle)
        bp_encode_choice (&step, &constant, n,
                          choice != UNDECIDED ? choice
                                              : (int)(n - field.first));
    }
  unsigned cost = bp_shuffle_cost (task->machine, &step);
  if (cost < task->bound
      && (cost += complete_inputs (task, &step)) < task->bound)
    bp_propose (task, bp_add_step (task->contest, &step), cost);
  return true;
}

void
bp_try_choosers (bp_task *task)
{
  for (unsigned n = 0;
       n < task->repertoire->n_choosers && task->n_sources <= 2; n++)
    {
      const bp_insn *insn = task->repertoire->chooser[n].insn;
      if (task->repertoire->chooser[n].least_cost >= task->bound
          || insn->lane > 8 * task->grain
          || (task->n_sources == 2 && insn->chooser.side == BP_FROM_A))
        continue;
      /* Either source may be the one that can be overwritten.  */
      if (try_chooser (task, insn, BP_NO_REG)
          && insn->chooser.side == BP_FROM_EITHER)
        try_chooser (task, insn, task->source[task->n_sources - 1]);
    }
}

/* What the two INPUTS of FORM must hold for it to meet GOAL.  */
static bool
work_back (const bp_form *form, const bp_lanes *goal, bp_lanes *inputs)
{
  unsigned guard
      = form->step.insn->flags & BP_PACKS ? form->step.insn->lane / 8 : 0;
  bp_lanes_fill (&inputs[0], goal->size, BP_BYTE_ANY);
  bp_lanes_fill (&inputs[1], goal->size, BP_BYTE_ANY);
  for (unsigned at = 0; at < goal->size; at++)
    {
      int want = goal->byte[at], from = form->route.byte[at];
      if (want == BP_BYTE_ANY || (from < 0 && want == from))
        continue;
      if (from < 0
          || !bp_lanes_require (&inputs[bp_byte_reg (from)],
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
is_unconstrained (const bp_lanes *lanes)
{
  return bp_lanes_cell (lanes, 0, lanes->size) == BP_BYTE_ANY;
}

/* Merge FROM into TO, if they do not conflict.  */
static bool
merge (bp_lanes *to, const bp_lanes *from)
{
  for (unsigned at = 0; at < to->size; at++)
    if (from->byte[at] != BP_BYTE_ANY
        && !bp_lanes_require (to, at, from->byte[at]))
      return false;
  return true;
}

static void
solve_inputs (bp_task *task, const bp_form *form, const bp_lanes *first,
              const bp_lanes *second, bp_effort effort)
{
  bp_step step = form->step;
  bp_solution a = bp_solve_part (task, first, form->cost, effort),
              b = { a.reg, 0 };
  if (a.reg != BP_NO_REG && second)
    b = bp_solve_part (task, second, form->cost + a.cost, effort);
  if (b.reg == BP_NO_REG)
    return;
  step.input[0] = a.reg;
  step.input[1] = form->reads[1] ? b.reg : BP_NO_REG;
  bp_propose (task, bp_add_step (task->contest, &step),
              form->cost + a.cost + b.cost);
}

static void
try_form_last (bp_task *task, const bp_form *form, bp_effort effort)
{
  bp_lanes inputs[2];
  if (form->cost >= task->bound || !work_back (form, task->goal, inputs))
    return;
  if (form->reads[1] && !is_unconstrained (&inputs[0])
      && !is_unconstrained (&inputs[1]))
    solve_inputs (task, form, &inputs[0], &inputs[1], effort);
  if (!form->reads[1] || merge (&inputs[0], &inputs[1]))
    solve_inputs (task, form, &inputs[0], NULL, effort);
}

/* Those forms of a WORD of a set that find the goal's bytes where they are. */
static uint64_t
fitting_forms (const bp_task *task, unsigned word)
{
  uint64_t forms = UINT64_MAX;
  for (uint64_t left = task->filled; left && forms; left &= left - 1)
    forms &= bp_movers (task->repertoire, task->goal, bp_lowest (left))[word];
  return forms;
}

/* Whether FORM would take each input from one register, or from zeros.  */
static bool
keeps_inputs_apart (const bp_form *form, const bp_lanes *goal)
{
  bp_reg inputs[2] = { BP_NO_REG, BP_NO_REG };
  for (unsigned at = 0; at < goal->size; at++)
    {
      int want = goal->byte[at], from = form->route.byte[at];
      if (want != BP_BYTE_ANY && from >= 0
          && claim_operand (inputs, bp_byte_reg (from), bp_byte_reg (from),
                            want < 0 ? ZERO_VECTOR : bp_byte_reg (want))
                 < 0)
        return false;
    }
  return true;
}

void
bp_try_forms_alone (bp_task *task)
{
  const bp_repertoire *repertoire = task->repertoire;
  for (unsigned word = 0; word < repertoire->n_words && task->n_sources <= 2;
       word++)
    for (uint64_t forms = fitting_forms (task, word); forms;
         forms &= forms - 1)
      {
        const bp_form *form = &repertoire->form[64 * word + bp_lowest (forms)];
        if (form->cost < task->bound && keeps_inputs_apart (form, task->goal))
          try_form_last (task, form, BP_EFFORT_NONE);
      }
}

/* Whether FORM breaks up cells that the goal keeps whole.  */
static bool
is_too_fine (const bp_task *task, const bp_form *form)
{
  return 2 * form->grain < task->grain;
}

static void
try_each_form_last (bp_task *task, bp_effort effort)
{
  for (unsigned n = 0; n < task->repertoire->n_composable; n++)
    if (!is_too_fine (task, &task->repertoire->form[n]))
      try_form_last (task, &task->repertoire->form[n], effort);
}

void
bp_try_forms_last (bp_task *task)
{
  try_each_form_last (task, BP_EFFORT_SINGLE);
}

/* Where there is no shuffle of bytes, shuffle words and pack them.  */
void
bp_try_packs (bp_task *task)
{
  for (unsigned n = 0; n < task->repertoire->n_composable; n++)
    {
      const bp_form *form = &task->repertoire->form[n];
      if (form->step.insn->flags & BP_PACKS && task->grain == 1
          && form->grain == 1 && !bp_is_widened (task->goal))
        try_form_last (task, form, BP_EFFORT_NORMAL);
    }
}

/* A and B number the task's sources, or are -1 for zeros.  */
static void
try_form_first (bp_task *task, const bp_form *form, int a, int b,
                bp_effort effort)
{
  for (int n = 0; n < (int)task->n_sources; n++)
    if (task->needs[n]
        & ~((a == n ? form->reads[0] : 0) | (b == n ? form->reads[1] : 0)))
      return;
  bp_step step = form->step;
  step.input[0] = a < 0 ? ZERO_VECTOR : task->source[a];
  step.input[1] = b < 0 ? ZERO_VECTOR : task->source[b];
  bp_lanes contents = form->route, rest = *task->goal;
  for (unsigned at = 0; at < contents.size; at++)
    if (contents.byte[at] >= 0)
      {
        bp_reg reg = step.input[bp_byte_reg (contents.byte[at])];
        contents.byte[at]
            = reg == ZERO_VECTOR
                  ? BP_BYTE_ZERO
                  : bp_byte_of (reg, bp_byte_index (contents.byte[at]));
      }
  unsigned cost = form->cost + complete_inputs (task, &step);
  if (!form->reads[1])
    step.input[1] = BP_NO_REG;
  bp_reg first = cost + BP_SHUFFLE_COST < task->bound
                     ? bp_add_step (task->contest, &step)
                     : BP_NO_REG;
  if (first == BP_NO_REG)
    return;

  bp_lanes_rebase (&rest, first, &contents, task->grain);
  bp_solution solution = bp_solve_part (task, &rest, cost, effort);
  bp_propose (task, solution.reg, cost + solution.cost);
}

static void
try_pairings (bp_task *task, const bp_form *form, bp_effort effort)
{
  int last = (int)task->n_sources - 1;
  try_form_first (task, form, 0, last, effort);
  if (!form->reads[1])
    return;
  if (last)
    try_form_first (task, form, 1, 0, effort);
  else if (task->has_zeros)
    {
      try_form_first (task, form, 0, -1, effort);
      try_form_first (task, form, -1, 0, effort);
    }
}

static void
try_each_form_first (bp_task *task, bp_effort effort)
{
  for (unsigned n = 0;
       n < task->repertoire->n_composable && task->n_sources <= 2; n++)
    {
      const bp_form *form = &task->repertoire->form[n];
      if (!is_too_fine (task, form) && !(form->step.insn->flags & BP_PACKS)
          && form->cost + BP_SHUFFLE_COST < task->bound)
        try_pairings (task, form, effort);
    }
}

void
bp_try_forms_first (bp_task *task)
{
  try_each_form_first (task, BP_EFFORT_SINGLE);
}

void
bp_try_forms_around (bp_task *task)
{
  try_each_form_last (task, BP_EFFORT_NORMAL);
  try_each_form_first (task, BP_EFFORT_NORMAL);
}
