/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Regrouping a tree of ORs, so that the terms that come last wait least.

     ((late | a) | b) | c   ->   late | ((a | b) | c)  */

#include "core/plan/builder.h"

#include <string.h>

enum
{
  MAX_TERMS = 64
};

static bool
is_or (const bp_step *step)
{
  return step && step->insn->formula
         && !strcmp (step->insn->formula, "(ior a b)");
}

/* The index of the earliest of the COUNT TERMS.  */
static unsigned
earliest (bp_builder *builder, const bp_reg *terms, unsigned count)
{
  unsigned best = 0;
  for (unsigned n = 1; n < count; n++)
    if (bp_ready_at (builder, terms[n]) < bp_ready_at (builder, terms[best]))
      best = n;
  return best;
}

bp_reg
bp_balance (bp_builder *builder, bp_reg reg)
{
  const bp_step *top
      = reg == BP_NO_REG ? NULL : bp_defining_step (builder, reg);
  if (!top || !is_or (top))
    return reg;
  bp_step join = *top;
  bp_reg terms[MAX_TERMS] = { top->input[0], top->input[1] };
  unsigned count = 2;
  for (unsigned n = 0; n < count && count < MAX_TERMS;)
    {
      const bp_step *step = bp_defining_step (builder, terms[n]);
      if (is_or (step) && step->width == top->width && !step->extended)
        {
          terms[n] = step->input[0];
          terms[count++] = step->input[1];
        }
      else
        {
          terms[n] = bp_balance (builder, terms[n]);
          n++;
        }
    }
  while (count > 1)
    {
      unsigned first = earliest (builder, terms, count);
      join.input[1] = terms[first];
      terms[first] = terms[--count];
      unsigned second = earliest (builder, terms, count);
      join.input[0] = terms[second];
      join.extended = top->extended && count == 1;
      if ((terms[second] = bp_add_step (builder, &join)) == BP_NO_REG)
        return reg;
    }
  return terms[0];
}
