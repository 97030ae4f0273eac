/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Emitting one step of a plan.  Nothing here knows an instruction: a row of
   the table gives its shape, the name of its pattern, or its asm template.  */

#include "rtl/rtl-passes.h"

namespace bitperm
{

static scalar_int_mode
mode_of_width (unsigned width)
{
  return int_mode_for_size (width, 0).require ();
}

static rtx
to_rtx (const bp_expr *expr, const rtx *inputs, const bp_step *step)
{
  scalar_int_mode mode = mode_of_width (expr->width);
  uint64_t word;
  if (bp_expr_is_word (expr, &word))
    return gen_int_mode (word, mode);
  if (expr->op == BP_VALUE)
    return view_as (
        mode,
        inputs[std::find (step->input, step->input + 2, (bp_reg)expr->value)
               - step->input]);
  if (!BP_ASSUME (code_of (expr->op) != UNKNOWN))
    return const0_rtx;
  rtx x = rtx_alloc (code_of (expr->op));
  PUT_MODE (x, mode);
  for (int n = 0; n < GET_RTX_LENGTH (GET_CODE (x)); n++)
    XEXP (x, n) = to_rtx (expr->operand[n], inputs, step);
  return x;
}

static bool
emit_formula (rtx result, const bp_step *step, const rtx *inputs)
{
  bp_arena arena = {};
  const bp_expr *expr = bp_step_expr (step, &arena);
  rtx dest = result;
  if (expr->op == BP_INSERT)
    {
      uint64_t position;
      BP_ASSUME (bp_expr_is_word (expr->operand[2], &position) && !position);
      emit_move_insn (result, to_rtx (expr->operand[0], inputs, step));
      expr = expr->operand[1];
      dest = gen_rtx_STRICT_LOW_PART (
          VOIDmode, view_as (mode_of_width (expr->width), result));
    }
  rtx source = to_rtx (expr, inputs, step);
  bp_release (&arena);
  if (CONST_INT_P (source))
    return emit_move_insn (dest, source);
  return emit_if_recognised (gen_rtx_SET (dest, source));
}

/* A tied pattern reads and writes operand 0, and ends with the count.  */
static bool
emit_named (rtx result, const bp_step *step, const rtx *inputs)
{
  const insn_data_d *pattern
      = find_pattern (step->insn->pattern[step->width == 64]);
  if (!pattern)
    {
      note_missing_pattern (step);
      return false;
    }
  rtx a = view_as (GET_MODE (result), inputs[0]),
      b = view_as (GET_MODE (result), inputs[1]);
  bool tied = step->insn->price.tie != BP_UNTIED;
  if (tied)
    emit_move_insn (result, a);
  rtx count = inputs[2] ? view_as (QImode, inputs[2]) : GEN_INT (step->i);
  rtx body = tied ? pattern->genfun (result, b, count)
                  : pattern->genfun (result, a, b);
  return body && recog_memoized (emit_insn (body)) >= 0;
}

bool
emit_asm_step (rtx result, const bp_machine *machine, const bp_step *step,
               const rtx *inputs)
{
  char syntax[BP_MAX_SYNTAX];
  bp_step_syntax (machine, step, syntax);
  unsigned flags = step->insn->flags;
  char kind = step->insn->lane && !(flags & BP_FROM_SCALAR) ? 'v' : 'r';
  const char constraints[] = { step->insn->price.tie == BP_UNTIED ? kind : '0',
                               inputs[1] ? kind : '\0', '\0' };
  machine_mode mode
      = flags & BP_FROM_SCALAR
            ? word_mode
            : GET_MODE (flags & BP_TO_SCALAR ? inputs[0] : result);
  rtx operands[] = { view_as (mode, inputs[0]),
                     inputs[1] ? view_as (mode, inputs[1]) : NULL_RTX };
  return emit_asm (result, syntax,
                   step->insn->lane && !(flags & BP_TO_SCALAR) ? "=v" : "=r",
                   constraints, operands);
}

static bool
try_step (rtx result, const bp_machine *machine, const bp_step *step,
          const rtx *inputs)
{
  rtx_insn *last = get_last_insn ();
  bool emitted = step->insn->flags & BP_NEEDS_ASM
                     ? emit_asm_step (result, machine, step, inputs)
                 : step->insn->pattern[1]
                     ? emit_named (result, step, inputs)
                     : emit_formula (result, step, inputs);
  if (!emitted)
    delete_insns_since (last);
  return emitted;
}

rtx
emit_step (const bp_machine *machine, const bp_step *step, const rtx *regs,
           rtx spare)
{
  rtx inputs[BP_STEP_INPUTS] = {};
  for (int n = 0; n < BP_STEP_INPUTS && step->input[n] != BP_NO_REG; n++)
    inputs[n] = regs[step->input[n]];
  if (step->insn->flags & BP_BY_TARGET)
    return emit_target_step (step, inputs);

  /* A tied step may begin by copying its first input to the result.  */
  machine_mode mode = mode_of_width (bp_step_result_width (step));
  bool is_safe = step->insn->price.tie != BP_TIED_FIRST || spare == inputs[0];
  rtx result = spare && GET_MODE (spare) == mode && is_safe
                   ? spare
                   : gen_reg_rtx (mode);

  /* Load inputs from memory, one by one, until the insn takes the rest.  */
  for (rtx &input : inputs)
    if (input && MEM_P (input))
      {
        if (!(step->insn->flags & BP_NEEDS_REGISTERS)
            && try_step (result, machine, step, inputs))
          return result;
        input = copy_to_reg (copy_rtx (input));
      }
  return try_step (result, machine, step, inputs) ? result : NULL_RTX;
}

} // namespace bitperm
