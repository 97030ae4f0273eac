/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finding rows in a table of vector instructions.  */

#include "vector/fixed-shuffles.h"
#include "vector/vector.h"

#include <string.h>

/* The rows of a table that have one meaning.  */
typedef struct
{
  const bp_target *target;
  const char *formula;
  bp_lane_function *take;
  unsigned count;
  const bp_insn *row[16];
} synonyms;

static void
note_synonym (synonyms *own, const bp_insn *row)
{
  if ((own->formula ? row->formula && !strcmp (row->formula, own->formula)
                    : row->take == own->take
                          && !(row->take == bp_take_first
                               && row->flags & BP_FROM_SCALAR))
      && BP_ASSUME (own->count < BP_COUNT (own->row)))
    own->row[own->count++] = row;
}

/* FORMULA is a literal, so its address stands for it.  */
static const synonyms *
list_synonyms (const bp_target *target, const char *formula,
               bp_lane_function *take)
{
  static synonyms known[1021];
  synonyms *own
      = &known[((uintptr_t)formula + (uintptr_t)take) % BP_COUNT (known)];
  if (own->target == target && own->formula == formula && own->take == take)
    return own;
  *own = (synonyms){ target, formula, take };
  for (unsigned n = 0; n < target->n_insns; n++)
    note_synonym (own, &target->insns[n]);
  for (const bp_insn *row = target->plain_insns; row && row->syntax; row++)
    note_synonym (own, row);
  return own;
}

/* The cheapest row for STEP with the meaning FORMULA or TAKE, or null.  */
static const bp_insn *
find_row (const bp_machine *machine, const char *formula,
          bp_lane_function *take, unsigned lane, bp_step step)
{
  machine = machine->vectors ? machine->vectors : machine;
  const synonyms *rows = list_synonyms (machine->target, formula, take);
  const bp_insn *best = NULL;
  for (unsigned n = 0; n < rows->count; n++)
    {
      bp_step rival = step;
      rival.insn = best;
      step.insn = rows->row[n];
      if ((!lane || step.insn->lane == lane)
          && bp_step_is_valid (machine, &step)
          && (!best
              || bp_shuffle_cost (machine, &step)
                     < bp_shuffle_cost (machine, &rival)))
        best = step.insn;
    }
  return best;
}

const bp_insn *
bp_find_formula (const bp_machine *machine, const char *formula, unsigned lane,
                 bp_step step)
{
  return find_row (machine, formula, NULL, lane, step);
}

const bp_insn *
bp_find_lane_function (const bp_machine *machine, bp_lane_function *take,
                       unsigned lane, bp_step step)
{
  return find_row (machine, NULL, take, lane, step);
}

bp_reg
bp_add_by_formula (bp_builder *builder, const char *formula, unsigned lane,
                   bp_step step)
{
  if ((step.input[0] == BP_NO_REG && strstr (formula, " a"))
      || (step.input[1] == BP_NO_REG && strstr (formula, " b")))
    return BP_NO_REG;
  step.insn
      = find_row (bp_builder_machine (builder), formula, NULL, lane, step);
  return step.insn ? bp_add_step (builder, &step) : BP_NO_REG;
}

bool
bp_has_formula (const bp_machine *machine, const char *formula)
{
  return find_row (machine, formula, NULL, 0, (bp_step){ .width = 128 });
}

bp_reg
bp_add_vector (const bp_lane_goal *v, const char *formula, unsigned lane,
               bp_reg a, bp_reg b, const bp_mask *constant)
{
  bp_step step
      = { .width = v->width, .input = { a, b }, .constant = constant };
  return bp_add_by_formula (v->builder, formula, lane, step);
}

bp_reg
bp_add_by_lane_function (const bp_lane_goal *v, bp_lane_function *take,
                         unsigned lane, bp_reg a, bp_reg b)
{
  bp_step step = { .width = v->width, .input = { a, b } };
  step.insn
      = find_row (bp_builder_machine (v->builder), NULL, take, lane, step);
  return step.insn && a != BP_NO_REG ? bp_add_step (v->builder, &step)
                                     : BP_NO_REG;
}

bp_reg
bp_add_crossing (const bp_lane_goal *v, unsigned direction, bp_reg x,
                 unsigned lane, bool splats)
{
  const bp_machine *machine = bp_builder_machine (v->builder);
  const bp_target *target
      = (machine->vectors ? machine->vectors : machine)->target;
  bp_reg result = BP_NO_REG;
  for (const bp_insn *row = target->insns;
       row < target->insns + target->n_insns && result == BP_NO_REG; row++)
    if (row->flags & direction && row->take && row->lane >= lane
        && row->lane <= machine->word_bits
        && (row->take == bp_take_first) == splats)
      result
          = bp_add_unary (v->builder, row, splats ? v->width : 128, x, 0, 0);
  return result;
}

void
bp_offer_masked (const bp_lane_goal *v, bp_reg x)
{
  bp_mask keep, zeros = bp_map_find (v->goal, BP_ZERO);
  mpn_com (keep.limb, zeros.limb, BP_MASK_LIMBS);
  if (bp_mask_count (&zeros))
    x = bp_add_vector (v, BP_AND_CONSTANT, 0, x, BP_NO_REG, &keep);
  bp_offer (v->builder, x);
}

unsigned
bp_vector_width (const bp_builder *builder, const bp_map *goal)
{
  unsigned highest = 127;
  uint32_t sources = 0;
  for (unsigned i = 0; i < goal->width; i++)
    {
      bp_bit bit = goal->bit[i];
      highest |= bit == BP_ANY ? 0 : i;
      if (bp_is_atom (bit))
        {
          highest |= bp_atom_index (bit);
          sources |= bp_atom_source (bit) < BP_MAX_SOURCES
                         ? 1U << bp_atom_source (bit)
                         : 0;
        }
    }
  for (; sources; sources &= sources - 1)
    if (bp_reg_facts (builder, (bp_reg)bp_lowest (sources)).width < 128)
      return 0;
  return 1U << bp_length (highest);
}

bool
bp_list_has (const char *list, const char *name)
{
  while (*list)
    {
      size_t length = strcspn (list, " *");
      if (!strncmp (list, name, length)
          && (list[length] == '*' || !name[length]))
        return true;
      list += length + strspn (list + length, " *");
    }
  return false;
}

bool
bp_find_builtin (const bp_target *target, const char *builtin, unsigned width,
                 bp_step *step)
{
  for (unsigned n = 0; n < target->n_insns; n++)
    {
      const bp_insn *insn = &target->insns[n];
      if (bp_has_width (insn->widths, width)
          && bp_lists_builtin (target, insn->builtins, builtin))
        {
          *step = (bp_step){ insn, width, false, { BP_NO_REG, BP_NO_REG } };
          return true;
        }
    }
  return false;
}

bool
bp_lists_builtin (const bp_target *target, const char *list,
                  const char *builtin)
{
  size_t prefix = strlen (target->builtin_prefix);
  return list && !strncmp (builtin, target->builtin_prefix, prefix)
         && bp_list_has (list, builtin + prefix);
}

/* Within each 128 bits, the lanes of a and b in turn.  */
int
bp_take_low_halves (const bp_step *step, unsigned n)
{
  unsigned segment = 128 / step->insn->lane;
  return (int)(n - n % segment + n % segment / 2
               + n % 2 * bp_step_lanes (step));
}

int
bp_take_high_halves (const bp_step *step, unsigned n)
{
  return bp_take_low_halves (step, n) + (int)(64 / step->insn->lane);
}

/* Within each 128 bits, the even lanes of a and then those of b.  */
int
bp_take_evens (const bp_step *step, unsigned n)
{
  unsigned segment = 128 / step->insn->lane;
  return (int)(n - n % segment + 2 * n % segment
               + (2 * (n % segment) >= segment) * bp_step_lanes (step));
}

int
bp_take_odds (const bp_step *step, unsigned n)
{
  return bp_take_evens (step, n) + 1;
}

int
bp_take_first (const bp_step *step, unsigned n)
{
  (void)step, (void)n;
  return 0;
}

int
bp_take_loaded (const bp_step *step, unsigned n)
{
  return n ? BP_LANE_ZERO : bp_take_first (step, n);
}

int
bp_take_repeated (const bp_step *step, unsigned n)
{
  return bp_take_first (step, n);
}

int
bp_take_splatted (const bp_step *step, unsigned n)
{
  return bp_take_first (step, n);
}

int
bp_take_stored (const bp_step *step, unsigned n)
{
  return (int)(n ? bp_step_lanes (step) + n : step->i);
}

int
bp_take_joined (const bp_step *step, unsigned n)
{
  return (int)(n * bp_step_lanes (step));
}

/* For lanes of one bit.  */
int
bp_take_transposed (const bp_step *step, unsigned n)
{
  (void)step;
  return (int)((n & ~63U) + n % 8 * 8 + n / 8 % 8);
}
