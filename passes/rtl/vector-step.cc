/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Emitting one step of a vector plan, as its row of the table says.  */

#include "rtl/rtl-passes.h"

namespace bitperm
{

static opt_machine_mode
vector_mode (unsigned width, unsigned lane, bool is_float)
{
  scalar_mode element = int_mode_for_size (lane, 0).require ();
  if (is_float && (lane == 32 || lane == 64))
    element = float_mode_for_size (lane).require ();
  return mode_for_vector (element, width / lane);
}

static rtx
constant_vector (machine_mode mode, const bp_mask *value)
{
  unsigned width = GET_MODE_BITSIZE (mode).to_constant (), count = width / 32;
  machine_mode words = vector_mode (width, 32, false).require ();
  rtvec elements = rtvec_alloc (count);
  for (unsigned n = 0; n < count; n++)
    RTVEC_ELT (elements, BYTES_BIG_ENDIAN ? count - 1 - n : n)
        = gen_int_mode (bp_mask_word (value, 32 * n, 32), SImode);
  rtx constant = gen_rtx_CONST_VECTOR (words, elements);
  /* As a float, a constant might not keep its bits.  */
  return GET_MODE_CLASS (mode) == MODE_VECTOR_INT
             ? simplify_gen_subreg (mode, constant, words, 0)
             : constant;
}

/* A step, and the registers of its plan.  */
struct emission
{
  const bp_machine *machine;
  const bp_step *step;
  const rtx *regs;
};

static rtx
input (const emission &e, int n, machine_mode mode)
{
  /* A step leaves out an operand of which it takes nothing.  */
  return view_as (
      mode, e.regs[e.step->input[e.step->input[n] == BP_NO_REG ? 0 : n]]);
}

/* In a loop, a constant is loaded by itself, so that GCC can hoist it.  */
static rtx
constant (const emission &e, machine_mode mode, const bp_mask *value,
          bool takes_memory)
{
  rtx place
      = view_as (mode, place_vector_constant (constant_vector (mode, value)));
  if (!MEM_P (place) || (takes_memory && !e.machine->place.hoists_constants))
    return place;
  rtx reg = gen_reg_rtx (mode);
  emit_insn (gen_rtx_SET (reg, place));
  return reg;
}

static rtx
operand (const emission &e, char letter, const insn_operand_data &wanted)
{
  machine_mode mode = wanted.mode;
  if (letter == 'a' || letter == 'b')
    return input (
        e,
        (letter == 'b')
            != (e.step->insn->flags & BP_IN_ELEMENT_ORDER && BYTES_BIG_ENDIAN),
        mode);
  if (letter == 'n')
    return input (e, 2, mode);
  if (letter == 'c')
    return constant (e, mode, e.step->constant,
                     e.step->insn->price.ops == 1
                         || e.step->insn->flags & BP_TO_SCALAR);
  if (letter == 'z' || letter == 'm')
    return letter == 'z' ? CONST0_RTX (mode) : constm1_rtx;
  uint64_t number = letter == 'i'
                        ? e.step->i
                        : e.machine->target->syntax_field (e.step, letter);
  if (VECTOR_MODE_P (mode))
    {
      bp_mask splat
          = bp_mask_splat (number, e.step->insn->lane, e.step->width);
      return constant (e, mode, &splat, false);
    }
  rtx immediate = GEN_INT (number);
  return !wanted.predicate || wanted.predicate (immediate, mode)
             ? immediate
             : force_reg (mode, gen_int_mode (number, mode));
}

static rtx
emit_named (const emission &e)
{
  const insn_data_d *pattern
      = find_pattern (e.step->insn->pattern[e.step->width / 256]);
  if (!pattern)
    return NULL_RTX;
  char letters[8];
  snprintf (letters, sizeof letters, "%szm", e.step->insn->operands);
  if (!BP_ASSUME (pattern->n_generator_args
                  <= MIN ((int)strlen (letters) + 1, max_arguments)))
    return NULL_RTX;
  /* As a 128-bit integer, the result might be sent to the scalar registers. */
  machine_mode mode = pattern->operand[0].mode;
  rtx result = gen_reg_rtx (mode == TImode ? V2DImode : mode);
  rtx operands[max_arguments] = { view_as (mode, result) };
  for (int n = 1; n < pattern->n_generator_args; n++)
    operands[n] = operand (e, letters[n - 1], pattern->operand[n]);
  rtx body = call_generator (pattern, operands);
  if (!body)
    return NULL_RTX;
  rtx_insn *last = emit_insn (body);
  /* Some instructions have only a masked pattern, so drop the full mask.  */
  rtx set = single_set (last);
  if (set && GET_CODE (SET_SRC (set)) == VEC_MERGE
      && XEXP (SET_SRC (set), 2) == constm1_rtx)
    SET_SRC (set) = XEXP (SET_SRC (set), 0);
  return recog_memoized (last) >= 0 ? result : NULL_RTX;
}

static rtx
emit_select (const emission &e, bool is_float)
{
  bool is_binary = e.step->input[1] != BP_NO_REG;
  machine_mode mode
      = vector_mode (e.step->width, e.step->insn->lane, is_float).require (),
      doubled;
  rtx from = input (e, is_binary && BYTES_BIG_ENDIAN, mode);
  if (is_binary
      && !vector_mode (2 * e.step->width, e.step->insn->lane, is_float)
              .exists (&doubled))
    return NULL_RTX;
  if (is_binary)
    from = gen_rtx_VEC_CONCAT (doubled, from,
                               input (e, !BYTES_BIG_ENDIAN, mode));
  int count = (int)(e.step->width / e.step->insn->lane);
  rtvec selector = rtvec_alloc (count);
  for (int n = 0; n < count; n++)
    {
      int take = bp_step_lane (e.step, BYTES_BIG_ENDIAN ? count - 1 - n : n);
      RTVEC_ELT (selector, n) = GEN_INT (
          BYTES_BIG_ENDIAN ? (count << is_binary) - 1 - take : take);
    }
  rtx result = gen_reg_rtx (mode);
  return emit_if_recognised (gen_rtx_SET (
             result, gen_rtx_VEC_SELECT (
                         mode, from, gen_rtx_PARALLEL (VOIDmode, selector))))
             ? result
             : NULL_RTX;
}

/* A formula without a pattern is zeros, or one operation on a.  */
static rtx
emit_formula (const emission &e)
{
  bp_arena arena = {};
  const bp_expr *expr = bp_step_expr (e.step, &arena);
  bool is_logic
      = expr->op == BP_CONSTANT || expr->op == BP_AND || expr->op == BP_IOR;
  machine_mode mode
      = vector_mode (e.step->width, is_logic ? 32 : e.step->insn->lane,
                     is_logic && e.machine->place.for_floats)
            .require ();
  rtx source = CONST0_RTX (mode), result = gen_reg_rtx (mode);
  if (expr->op != BP_CONSTANT
      && BP_ASSUME (code_of (expr->op) != UNKNOWN
                    && expr->operand[0]->op == BP_VALUE && expr->operand[1]))
    {
      const bp_expr *second = expr->operand[1];
      rtx b = second->op == BP_VALUE ? view_as (mode, e.regs[second->value])
              : is_logic ? constant (e, mode, second->constant, true)
                         : GEN_INT (e.step->i);
      source
          = gen_rtx_fmt_ee (code_of (expr->op), mode, input (e, 0, mode), b);
    }
  bp_release (&arena);
  return emit_if_recognised (gen_rtx_SET (result, source)) ? result : NULL_RTX;
}

static rtx
emit_step (const emission &e)
{
  if (e.step->insn->flags & BP_NEEDS_ASM)
    {
      rtx result = gen_reg_rtx (
          e.step->insn->flags & BP_TO_SCALAR
              ? word_mode
              : vector_mode (e.step->width, 32, false).require ());
      rtx inputs[]
          = { e.regs[e.step->input[0]], e.step->input[1] == BP_NO_REG
                                            ? NULL_RTX
                                            : e.regs[e.step->input[1]] };
      return emit_asm_step (result, e.machine, e.step, inputs) ? result
                                                               : NULL_RTX;
    }
  if (e.step->insn->flags & BP_AS_SELECT)
    {
      rtx result = emit_select (e, e.machine->place.for_floats);
      return result ? result : emit_select (e, !e.machine->place.for_floats);
    }
  return e.step->insn->pattern[e.step->width / 256] ? emit_named (e)
                                                    : emit_formula (e);
}

rtx
emit_vector_step (const bp_machine *machine, const bp_step *step,
                  const rtx *regs)
{
  rtx result = emit_step ({ machine, step, regs });
  if (!result && step->insn->pattern[step->width / 256]
      && !find_pattern (step->insn->pattern[step->width / 256]))
    note_missing_pattern (step);
  return result && step->insn->flags & BP_TO_SCALAR
             ? convert_to_mode (word_mode, result, true)
             : result;
}

} // namespace bitperm
