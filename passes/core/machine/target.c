/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/machine/target.h"

#include "core/expr/formula.h"

#include <inttypes.h>
#include <stdio.h>

static bp_step withdrawn[64];
static unsigned n_withdrawn;

void
bp_withdraw (const bp_step *step)
{
  if (BP_ASSUME (n_withdrawn < BP_COUNT (withdrawn)))
    withdrawn[n_withdrawn++] = *step;
}

unsigned
bp_count_withdrawn (void)
{
  return n_withdrawn;
}

bool
bp_step_is_valid (const bp_machine *machine, const bp_step *step)
{
  for (unsigned n = 0; n < n_withdrawn; n++)
    if (withdrawn[n].insn == step->insn && withdrawn[n].width == step->width)
      return false;
  const bp_insn *insn = step->insn;
  machine = bp_machine_for (machine, insn);
  if (step->extended && (step->width != 32 || !(insn->flags & BP_EXTENDS)))
    return false;
  return bp_has_width (insn->widths, step->width)
         && bp_step_result_width (step) <= machine->word_bits
         && bp_has (machine, insn->features)
         && (!insn->fits || insn->fits (step));
}

bp_price
bp_step_price (const bp_machine *machine, const bp_step *step)
{
  bp_price price = step->insn->price;
  machine = bp_machine_for (machine, step->insn);
  if (machine->target->adjust_price)
    machine->target->adjust_price (machine, step, &price);
  /* A value takes a cycle to pass between the integer and float units.  */
  unsigned flags = step->insn->flags;
  if (step->insn->lane && !(flags & BP_ANY_DOMAIN)
      && !(flags & BP_FLOAT_DOMAIN) == machine->place.for_floats)
    price.delay++;
  price.is_awkward |= flags & BP_FROM_SCALAR;
  return price;
}

bp_timing
bp_worst_timing (const bp_machine *machine, bp_price price)
{
  unsigned uops = 0, latency = 0;
  for (unsigned n = 0; n < machine->tuning->n_cpus; n++)
    {
      /* In units of the plainest instruction on the same registers.  */
      const bp_timing *all = machine->tuning->cpu[n].timing,
                      *plain
                      = &all[price.kind < BP_VECTOR ? BP_SIMPLE : BP_VECTOR];
      uops = bp_max (uops, bp_max (all[price.kind].uops / plain->uops, 1));
      latency
          = bp_max (latency, (all[price.kind].latency + plain->latency - 1U)
                                 / plain->latency);
    }
  return (bp_timing){ price.ops + price.depth * (uops - 1),
                      price.depth * latency + price.delay };
}

void
bp_step_syntax (const bp_machine *machine, const bp_step *step,
                char text[BP_MAX_SYNTAX])
{
  int length = 0;
  machine = bp_machine_for (machine, step->insn);
  for (const char *p = step->insn->syntax; *p; p++)
    if (*p != '@')
      text[length++] = *p;
    else
      {
        char letter = *++p;
        uint64_t field = letter == 'i' ? step->i
                         : letter == 'j'
                             ? step->j
                             : machine->target->syntax_field (step, letter);
        length += snprintf (text + length, (size_t)(BP_MAX_SYNTAX - length),
                            field < 256 ? "%" PRIu64 : "%#" PRIx64, field);
      }
  text[length] = '\0';
}

void
bp_lend_vectors (bp_machine *words, bp_machine *vectors)
{
  vectors->place.is_borrowed = true;
  vectors->place.for_size = words->place.for_size;
  vectors->word_bits = vectors->preferred_bits;
  words->vectors = vectors->word_bits ? vectors : NULL;
}

bool
bp_find_count_row (const bp_machine *machine, bp_op op, bp_step *step)
{
  const bp_target *target = machine->target;
  for (step->insn = target->insns;
       step->insn < target->insns + target->n_insns; step->insn++)
    if (step->insn->flags & BP_TAKES_COUNT
        && bp_formula_op (step->insn->formula) == op
        && bp_step_is_valid (machine, step))
      return true;
  return false;
}

/* The figures are the lengths of GCC 12's expansions, rounded down.  */
static unsigned
estimate_ops (const bp_machine *machine, const bp_expr *expr)
{
  bool turns = expr->op == BP_ROTL || expr->op == BP_ROTR;
  bool shifts = turns || expr->op == BP_SHL || expr->op == BP_SHR;
  if (expr->op == BP_PART || expr->op == BP_ZEXT || expr->op == BP_SEXT)
    return 0;
  /* The constant has to be put in a register first.  */
  if (expr->op == BP_MINUS && expr->operand[0]->op == BP_CONSTANT
      && machine->target->has_two_operands)
    return 2;
  if (expr->op == BP_SELECT)
    return expr->width > machine->word_bits ? 4 : 2;
  if (expr->width > machine->word_bits)
    return !shifts || expr->operand[1]->op == BP_CONSTANT
               ? 2 + (machine->scratch_registers < 4)
           : turns ? 18
                   : 8;
  if (bp_op_is (expr->op, BP_BY_A_MASK))
    return 1
           + (expr->operand[1]->op == BP_CONSTANT
              && !machine->place.hoists_constants);
  /* The count is negated, for a rotate the other way.  */
  if (expr->op == BP_ROTR && expr->operand[1]->op != BP_CONSTANT
      && !bp_find_count_row (machine, BP_ROTR,
                             &(bp_step){ .width = expr->width }))
    return 2;
  /* The translator makes an extract of a rotate that the machine lacks.  */
  return expr->op == BP_ZEXTRACT ? 5 : 1;
}

static bp_class
estimate_class (const bp_machine *machine, const bp_expr *expr)
{
  bool turns = bp_op_is (expr->op, BP_ROTATES | BP_WRAPS);
  if (bp_op_is (expr->op, BP_BY_A_MASK))
    return BP_BY_MASK;
  uint64_t factor;
  if (expr->op == BP_MULT && bp_expr_is_word (expr->operand[1], &factor)
      && bp_popcount (factor) <= 2)
    return BP_SHIFT;
  if (!turns && !bp_op_is (expr->op, BP_SHIFTS))
    return expr->op == BP_MULT    ? BP_MULTIPLY
           : expr->op == BP_BSWAP ? BP_SWAP
                                  : BP_SIMPLE;
  if (expr->operand[1]->op == BP_CONSTANT)
    return turns ? BP_ROTATION : BP_SHIFT;
  return turns || machine->shifts_need_copy ? BP_ROTATION_BY_REGISTER
                                            : BP_SHIFT_BY_REGISTER;
}

bp_price
bp_estimate_price (const bp_machine *machine, const bp_expr *expr)
{
  unsigned ops = estimate_ops (machine, expr);
  /* The halves of a double word run side by side.  A test comes with the step
     before it.  */
  unsigned depth
      = expr->op == BP_DIFFERS || expr->op == BP_LESS ? 0 : (ops + 2) / 3;
  bp_class kind = estimate_class (machine, expr);
  bool overwrites = machine->target->has_two_operands
                    && expr->width <= machine->word_bits
                    && (kind == BP_ROTATION_BY_REGISTER || expr->op == BP_XOR
                        || (expr->op == BP_SHR && kind == BP_SHIFT));
  return (bp_price){ ops, depth, machine->target->copy_bytes * ops,
                     overwrites
                         ? expr->op == BP_XOR ? BP_TIED_EITHER : BP_TIED_FIRST
                         : BP_UNTIED,
                     kind };
}
