/* Emitting one step of a plan.  Nothing here knows an instruction: a row of
   the table gives its shape, the name of its pattern, or its asm template.  */

#include "rtl/pass.h"

namespace bitperm
{

static scalar_int_mode
mode_of_width (unsigned width)
{
  return int_mode_for_size (width, 0).require ();
}

/* A pattern may accept a register that it will then send through the stack. */
static bool
needs_spill (rtx_insn *insn)
{
  extract_insn (insn);
  for (int n = 0; n < recog_data.n_operands; n++)
    if (!strcmp (recog_data.constraints[n], "m")
        && !MEM_P (recog_data.operand[n]))
      return true;
  return false;
}

bool
emit_if_recognised (rtx pattern)
{
  int n_clobbers = 0;
  int code = recog (pattern, make_insn_raw (pattern), &n_clobbers);
  if (code < 0)
    return false;
  if (n_clobbers)
    {
      rtx set = pattern;
      pattern = gen_rtx_PARALLEL (VOIDmode, rtvec_alloc (1 + n_clobbers));
      XVECEXP (pattern, 0, 0) = set;
      add_clobbers (pattern, code);
    }
  rtx_insn *last = get_last_insn (), *insn = emit_insn (pattern);
  bool is_good = recog_memoized (insn) >= 0 && !needs_spill (insn);
  if (!is_good)
    delete_insns_since (last);
  return is_good;
}

/* Whether the alternative ALT of the extracted insn can be given registers. */
static bool
has_free_registers (const operand_alternative *alt)
{
  unsigned wanted[N_REG_CLASSES] = {};
  for (int n = 0; n < recog_data.n_operands; n++)
    {
      rtx operand = recog_data.operand[n];
      bool needs_register
          = REG_P (operand)
                ? !HARD_REGISTER_P (operand)
                : SUBREG_P (operand) || GET_CODE (operand) == SCRATCH;
      if (!needs_register || !*recog_data.constraints[n] || alt[n].matches >= 0
          || alt[n].memory_ok || alt[n].anything_ok)
        continue;
      unsigned n_free = 0;
      for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
        n_free += TEST_HARD_REG_BIT (reg_class_contents[alt[n].cl], regno)
                  && !fixed_regs[regno];
      if (++wanted[alt[n].cl] > n_free)
        return false;
    }
  return true;
}

static bool
has_free_registers (rtx_insn *insn)
{
  if (!NONJUMP_INSN_P (insn)
      || (recog_memoized (insn) < 0 && asm_noperands (PATTERN (insn)) < 0))
    return true;
  alternative_mask enabled = get_enabled_alternatives (insn);
  extract_insn (insn);
  preprocess_constraints (insn);
  bool any = !recog_data.n_alternatives;
  for (int n = 0; !any && n < recog_data.n_alternatives; n++)
    any = TEST_BIT (enabled, n)
          && has_free_registers (recog_op_alt
                                 + (size_t)n * recog_data.n_operands);
  return any;
}

bool
can_allocate (rtx_insn *insns)
{
  while (insns && has_free_registers (insns))
    insns = NEXT_INSN (insns);
  return !insns;
}

rtx
view_as (machine_mode mode, rtx x)
{
  if (MEM_P (x))
    return adjust_address (copy_rtx (x), mode, 0);
  if (rtx viewed = lowpart_subreg (mode, copy_rtx (x), GET_MODE (x)))
    return viewed;
  /* A vector of floats cannot change its size and its kind at once.  */
  for (machine_mode through : { GET_MODE (x), mode })
    x = copy_to_reg (lowpart_subreg (
        related_int_vector_mode (through).require (), x, GET_MODE (x)));
  return lowpart_subreg (mode, x, GET_MODE (x));
}

rtx_code
code_of (bp_op op)
{
  for (auto shared : shared_operations)
    if (shared.op == op)
      return shared.code;
  return UNKNOWN;
}

static rtx
to_rtx (const bp_expr *expr, const rtx *inputs, const bp_step *step)
{
  scalar_int_mode mode = mode_of_width (expr->width);
  uint64_t word;
  if (bp_expr_is_word (expr, &word))
    return gen_int_mode (word, mode);
  if (expr->op == BP_VALUE)
    return view_as (mode, inputs[(bp_reg)expr->value != step->input[0]]);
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

/* Patterns are found by name, since a generator that a release lacks would
   stop the plugin from loading.  */
const insn_data_d *
find_pattern (const char *names)
{
  static hash_map<nofree_string_hash, const insn_data_d *> *found;
  if (!found)
    found = new hash_map<nofree_string_hash, const insn_data_d *>;
  if (const insn_data_d **known = found->get (names))
    return *known;
  const insn_data_d *pattern = NULL;
  for (unsigned code = 0; !pattern && code < NUM_INSN_CODES; code++)
    if (insn_data[code].name && bp_list_has (names, insn_data[code].name))
      pattern = &insn_data[code];
  found->put (xstrdup (names), pattern);
  return pattern;
}

/* A tied pattern reads and writes operand 0, and ends with the immediate.  */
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
  rtx body = tied ? pattern->genfun (result, b, GEN_INT (step->i))
                  : pattern->genfun (result, a, b);
  return body && recog_memoized (emit_insn (body)) >= 0;
}

/* For forms that GCC has no pattern for.  The asm is not volatile, so it can
   be moved or deleted like any insn.  */
bool
emit_asm (rtx result, const char *syntax, const char *output,
          const char *constraints, const rtx *inputs)
{
  int count = (int)strlen (constraints);
  rtvec operands = rtvec_alloc (count), letters = rtvec_alloc (count);
  for (int n = 0; n < count; n++)
    {
      RTVEC_ELT (operands, n) = inputs[n];
      RTVEC_ELT (letters, n) = gen_rtx_ASM_INPUT_loc (
          GET_MODE (inputs[n]), ggc_alloc_string (constraints + n, 1),
          UNKNOWN_LOCATION);
    }

  rtx body = gen_rtx_ASM_OPERANDS (GET_MODE (result), ggc_strdup (syntax),
                                   ggc_strdup (output), 0, operands, letters,
                                   rtvec_alloc (0), UNKNOWN_LOCATION);
  return check_asm_operands (PATTERN (emit_insn (gen_rtx_SET (result, body))));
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
