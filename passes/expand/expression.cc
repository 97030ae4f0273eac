/* Expanding a recipe's expression.  Combine and the RTL pass tidy it up.  */

#include "expand/expand.h"
#include "rtl/pass.h"

namespace bitperm
{

static rtx
in_register (machine_mode mode, rtx x)
{
  return force_reg (mode, CONST_INT_P (x) ? gen_int_mode (INTVAL (x), mode)
                                          : view_as (mode, x));
}

static rtx
word_at (rtx x, unsigned position)
{
  poly_uint64 byte = subreg_size_offset_from_lsb (
      UNITS_PER_WORD, 2 * UNITS_PER_WORD, position);
  return simplify_gen_subreg (word_mode, x, GET_MODE (x), byte);
}

static rtx
expand_part (machine_mode mode, rtx x, unsigned position)
{
  if (known_gt (GET_MODE_BITSIZE (GET_MODE (x)), BITS_PER_WORD))
    return word_at (x, position);
  return view_as (mode, expand_simple_binop (GET_MODE (x), LSHIFTRT, x,
                                             GEN_INT (position), NULL_RTX,
                                             true, OPTAB_DIRECT));
}

static rtx
expand_pair (machine_mode mode, rtx low, rtx high)
{
  rtx pair = gen_reg_rtx (mode);
  emit_clobber (pair);
  emit_move_insn (word_at (pair, 0), low);
  emit_move_insn (word_at (pair, BITS_PER_WORD), high);
  return pair;
}

static rtx
expand_choice (const bp_expr *expr, machine_mode mode, const rtx *values)
{
  rtx tested = expand_expression (expr->operand[0]->operand[0], values);
  rtx chosen = force_reg (mode, expand_expression (expr->operand[1], values));
  rtx otherwise
      = force_reg (mode, expand_expression (expr->operand[2], values));
  rtx result = gen_reg_rtx (mode);
  const insn_data_d *pattern
      = find_pattern (mode == DImode ? "movdicc" : "movsicc");
  rtx body = pattern
                 ? pattern->genfun (result,
                                    gen_rtx_NE (VOIDmode, tested, const0_rtx),
                                    chosen, otherwise)
                 : NULL_RTX;
  return body && emit_insn (body) ? result : NULL_RTX;
}

/* Some tunings hide the narrow rotates from the expander.  */
static rtx
expand_rotate (rtx_code code, machine_mode mode, rtx x, rtx count)
{
  if (rtx result = expand_simple_binop (mode, code, x, count, NULL_RTX, true,
                                        OPTAB_DIRECT))
    return result;
  rtx result = gen_reg_rtx (mode);
  return emit_if_recognised (gen_rtx_SET (
             result, gen_rtx_fmt_ee (code, mode, x, view_as (QImode, count))))
             ? result
             : NULL_RTX;
}

static rtx
expand_operation (const bp_expr *expr, machine_mode mode, const rtx *x)
{
  switch (expr->op)
    {
    case BP_PART:
      return expand_part (mode, x[0], INTVAL (x[1]));
    case BP_CONCAT:
      return expand_pair (mode, x[0], x[1]);
    case BP_ZEXT:
      return convert_to_mode (mode, x[0], true);
    case BP_NOT:
    case BP_NEG:
      return expand_simple_unop (mode, code_of (expr->op), x[0], NULL_RTX,
                                 true);
    /* No pass assumes that the count of a rotate is in range.  */
    case BP_TURN_LEFT:
    case BP_TURN_RIGHT:
      return expand_rotate (expr->op == BP_TURN_LEFT ? ROTATE : ROTATERT, mode,
                            x[0], x[1]);
    default:
      if (code_of (expr->op) != UNKNOWN)
        return expand_simple_binop (mode, code_of (expr->op), x[0], x[1],
                                    NULL_RTX, expr->op != BP_SAR,
                                    OPTAB_DIRECT);
      return expand_hardware_shift (expr->op, in_register (mode, x[0]),
                                    in_register (mode, x[1]), x[2]);
    }
}

rtx
expand_expression (const bp_expr *expr, const rtx *values)
{
  machine_mode mode = int_mode_for_size (expr->width, 0).require ();
  uint64_t word;
  if (bp_expr_is_word (expr, &word))
    return gen_int_mode (word, mode);
  if (expr->op == BP_VALUE)
    return view_as (mode, values[expr->value]);
  if (expr->op == BP_CHOOSE)
    return expand_choice (expr, mode, values);
  rtx operands[BP_MAX_OPERANDS] = {};
  for (int n = 0; n < BP_MAX_OPERANDS && expr->operand[n]; n++)
    if (!(operands[n] = expand_expression (expr->operand[n], values)))
      return NULL_RTX;
  return expand_operation (expr, mode, operands);
}

} // namespace bitperm
