/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The pool of steps.  */

#include "core/plan/builder-state.h"

#include "core/util/budget.h"

const bp_problem *
bp_builder_problem (const bp_builder *builder)
{
  return builder->problem;
}

const bp_machine *
bp_builder_machine (const bp_builder *builder)
{
  return builder->machine;
}

unsigned
bp_builder_depth (const bp_builder *builder)
{
  return builder->depth;
}

unsigned
bp_usable_width (const bp_builder *builder, unsigned width)
{
  return bp_min (width, builder->machine->word_bits);
}

const bp_step *
bp_defining_step (const bp_builder *builder, bp_reg reg)
{
  return reg < (bp_reg)builder->problem->n_sources ? NULL
                                                   : &builder->pool[reg];
}

uint64_t
bp_known_zeros (const bp_builder *builder, bp_reg reg)
{
  return bp_defining_step (builder, reg)
             ? builder->known_zeros[reg]
             : builder->problem->source[reg].known_zeros;
}

void
bp_claim_zeros (bp_builder *builder, bp_reg reg, uint64_t zeros)
{
  builder->known_zeros[reg] |= zeros;
}

bp_source
bp_reg_facts (const bp_builder *builder, bp_reg reg)
{
  const bp_step *step = bp_defining_step (builder, reg);
  if (step)
    return (bp_source){ .width = bp_step_result_width (step),
                        .known_zeros = bp_known_zeros (builder, reg),
                        .hard_reg = BP_NO_HARD_REG,
                        .dies = true };
  bp_source source = builder->problem->source[reg];
  if (builder->read_later >> reg & 1 || source.storage == BP_IN_ARGUMENT_SLOT)
    source.dies = false;
  return source;
}

unsigned
bp_ready_at (bp_builder *builder, bp_reg reg)
{
  /* Later than any path from a source that is ahead.  */
  enum
  {
    AWAITED = 1000
  };
  const bp_step *step = bp_defining_step (builder, reg);
  if (!step)
    return builder->problem->source[reg].is_ahead ? 1 : AWAITED;
  if (!builder->ready[reg])
    {
      const bp_machine *machine = builder->problem->machine;
      unsigned start = 0;
      for (unsigned i = 0; i < BP_STEP_INPUTS && step->input[i] != BP_NO_REG;
           i++)
        start = bp_max (start, bp_ready_at (builder, step->input[i]));
      bp_price price = bp_step_price (machine, step);
      builder->ready[reg] = start + bp_worst_timing (machine, price).latency;
    }
  return builder->ready[reg];
}

static bool
same_step (const bp_step *a, const bp_step *b)
{
  return a->insn == b->insn && a->width == b->width
         && a->extended == b->extended && a->input[0] == b->input[0]
         && a->input[1] == b->input[1] && a->input[2] == b->input[2]
         && a->i == b->i && a->j == b->j
         && (!a->constant
             || !mpn_cmp (a->constant->limb, b->constant->limb,
                          BP_MASK_LIMBS));
}

bp_reg
bp_add_step (bp_builder *builder, const bp_step *given)
{
  bp_spend (BP_WORK_STEP, 1);
  bp_step whole = *given, *step = &whole;
  if (!(step->insn->flags & BP_TAKES_COUNT))
    step->input[2] = BP_NO_REG;
  if (!bp_step_is_valid (builder->problem->machine, step))
    return BP_NO_REG;
  uint64_t hash = step->i + 67 * step->j + 31 * (uint64_t)step->input[0]
                  + 523 * (uint64_t)step->input[1];
  bp_reg *bucket = &builder->bucket[hash % (POOL_BUCKETS - 5)];
  for (bp_reg reg = *bucket; reg != BP_NO_REG;
       reg = builder->next_in_bucket[reg])
    if (same_step (&builder->pool[reg], step))
      return reg;
  if (builder->n_regs == POOL_SIZE)
    return BP_NO_REG;
  if (step->constant)
    step->constant
        = bp_expr_constant (&builder->arena, step->width, step->constant)
              ->constant;
  bp_reg reg = builder->n_regs++;
  builder->pool[reg] = *step;
  builder->ready[reg] = 0;
  builder->known_zeros[reg] = step->extended ? ~bp_ones (32) : 0;
  builder->next_in_bucket[reg] = *bucket;
  return *bucket = reg;
}

bp_reg
bp_add_constant (bp_builder *builder, const bp_insn *insn, unsigned width,
                 uint64_t value)
{
  bp_step step = { insn, width, .input = { BP_NO_REG, BP_NO_REG },
                   .j = value & bp_ones (width) };
  return bp_add_step (builder, &step);
}

bp_reg
bp_add_unary (bp_builder *builder, const bp_insn *insn, unsigned width,
              bp_reg a, uint64_t i, uint64_t j)
{
  bp_step step
      = { insn, width, false, { a, BP_NO_REG }, i, j & bp_ones (width) };
  return a == BP_NO_REG ? BP_NO_REG : bp_add_step (builder, &step);
}

bp_reg
bp_add_binary (bp_builder *builder, const bp_insn *insn, unsigned width,
               bp_reg a, bp_reg b, uint64_t i, uint64_t j)
{
  bp_step step = { insn, width, false, { a, b }, i, j & bp_ones (width) };
  return a == BP_NO_REG || b == BP_NO_REG ? BP_NO_REG
                                          : bp_add_step (builder, &step);
}

bp_reg
bp_add_extended (bp_builder *builder, bp_reg reg)
{
  if (reg == BP_NO_REG || !bp_defining_step (builder, reg))
    return BP_NO_REG;
  bp_step step = builder->pool[reg];
  step.extended = true;
  return bp_add_step (builder, &step);
}
