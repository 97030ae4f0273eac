/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "glue/insns.h"

namespace bitperm
{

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

rtx
call_generator (const insn_data_d *pattern, const rtx *x)
{
  switch (pattern->n_generator_args)
    {
    case 2:
      return pattern->genfun (x[0], x[1]);
    case 3:
      return pattern->genfun (x[0], x[1], x[2]);
    case 4:
      return pattern->genfun (x[0], x[1], x[2], x[3]);
    case 5:
      return pattern->genfun (x[0], x[1], x[2], x[3], x[4]);
    default:
      return BP_ASSUME (pattern->n_generator_args == max_arguments)
                 ? pattern->genfun (x[0], x[1], x[2], x[3], x[4], x[5])
                 : NULL_RTX;
    }
}

} // namespace bitperm
