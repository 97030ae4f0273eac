/* Expanding a recipe's expression.  Combine and the RTL pass tidy it up.  */

#include "rtl/rtl-passes.h"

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
    return BP_ASSUME (mode == word_mode && position % BITS_PER_WORD == 0)
               ? word_at (x, position)
               : NULL_RTX;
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
expand_select (machine_mode mode, rtx tested, rtx chosen, rtx otherwise)
{
  chosen = force_reg (mode, chosen);
  otherwise = force_reg (mode, otherwise);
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
      return BP_ASSUME (CONST_INT_P (x[1]))
                 ? expand_part (mode, x[0], INTVAL (x[1]))
                 : NULL_RTX;
    case BP_SELECT:
      return expand_select (mode, x[0], x[1], x[2]);
    case BP_CONCAT:
      return BP_ASSUME (expr->width == 2U * BITS_PER_WORD)
                 ? expand_pair (mode, x[0], x[1])
                 : NULL_RTX;
    case BP_ZEXT:
      return convert_to_mode (mode, x[0], true);
    case BP_NOT:
    case BP_NEG:
      return expand_simple_unop (mode, code_of (expr->op), x[0], NULL_RTX,
                                 true);
    /* No pass assumes that the count of a rotate is in range.  */
    case BP_ROTL:
    case BP_ROTR:
      return expand_rotate (expr->op == BP_ROTL ? ROTATE : ROTATERT, mode,
                            x[0], x[1]);
    case BP_TEST_BIT:
    case BP_FSHL:
    case BP_FSHR:
    case BP_SHL_WIDE:
    case BP_SHR_WIDE:
      return expand_hardware_shift (expr->op, in_register (mode, x[0]),
                                    in_register (mode, x[1]), x[2]);
    default:
      if (!BP_ASSUME (code_of (expr->op) != UNKNOWN && x[1]))
        return NULL_RTX;
      return expand_simple_binop (mode, code_of (expr->op), x[0], x[1],
                                  NULL_RTX, expr->op != BP_SAR, OPTAB_DIRECT);
    }
}

/* A formula repeats its terms, and GCC does not merge conditional moves.  */
struct expanded_term
{
  bp_op op;
  unsigned width;
  rtx operands[BP_MAX_OPERANDS], result;
};

static rtx expand_term (const bp_expr *expr, const rtx *values,
                        vec<expanded_term> &done);

/* The value that CONDITION compares with zero.  */
static rtx
expand_tested (const bp_expr *condition, const rtx *values,
               vec<expanded_term> &done)
{
  uint64_t other;
  return BP_ASSUME (condition->op == BP_DIFFERS
                    && bp_expr_is_word (condition->operand[1], &other)
                    && !other)
             ? expand_term (condition->operand[0], values, done)
             : NULL_RTX;
}

static rtx
expand_term (const bp_expr *expr, const rtx *values, vec<expanded_term> &done)
{
  machine_mode mode = int_mode_for_size (expr->width, 0).require ();
  uint64_t word;
  if (bp_expr_is_word (expr, &word))
    return gen_int_mode (word, mode);
  if (expr->op == BP_VALUE)
    return view_as (mode, values[expr->value]);
  expanded_term term = { expr->op, expr->width };
  for (int n = 0; n < BP_MAX_OPERANDS && expr->operand[n]; n++)
    if (!(term.operands[n]
          = !n && expr->op == BP_SELECT
                ? expand_tested (expr->operand[0], values, done)
                : expand_term (expr->operand[n], values, done)))
      return NULL_RTX;
  for (const expanded_term &old : done)
    if (old.op == term.op && old.width == term.width
        && std::equal (old.operands, old.operands + BP_MAX_OPERANDS,
                       term.operands,
                       [] (rtx a, rtx b) { return rtx_equal_p (a, b); }))
      return copy_rtx (old.result);
  term.result = expand_operation (expr, mode, term.operands);
  return done.safe_push (term)->result;
}

rtx
expand_expression (const bp_expr *expr, const rtx *values)
{
  auto_vec<expanded_term> done;
  return expand_term (expr, values, done);
}

} // namespace bitperm
