/* GIMPLE statements as expressions.  */

#include "gimple/pass.h"

namespace bitperm
{

unsigned
width_of_type (const_tree type)
{
  return INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) <= 128
             ? TYPE_PRECISION (type)
             : 0;
}

static const struct
{
  tree_code code;
  bp_op op;
} operations[] = {
  { LSHIFT_EXPR, BP_SHL },  { RSHIFT_EXPR, BP_SHR },  { LROTATE_EXPR, BP_ROL },
  { RROTATE_EXPR, BP_ROR }, { BIT_AND_EXPR, BP_AND }, { BIT_IOR_EXPR, BP_IOR },
  { BIT_XOR_EXPR, BP_XOR }, { BIT_NOT_EXPR, BP_NOT }, { PLUS_EXPR, BP_PLUS },
  { MINUS_EXPR, BP_MINUS }, { NEGATE_EXPR, BP_NEG },  { MULT_EXPR, BP_MULT },
};

bp_op
op_of (tree_code code, const_tree type)
{
  if (code == RSHIFT_EXPR && !TYPE_UNSIGNED (type))
    return BP_SAR;
  for (auto known : operations)
    if (known.code == code)
      return known.op;
  return BP_OP_COUNT;
}

const bp_expr *
translator::operand (tree x)
{
  if (TREE_CODE (x) == SSA_NAME)
    return name (x);
  bp_mask value = mask_of_number (wi::to_wide (x));
  return bp_expr_constant (arena, TYPE_PRECISION (TREE_TYPE (x)), &value);
}

const bp_expr *
translator::convert (tree x, unsigned width)
{
  const bp_expr *from = operand (x);
  if (width <= from->width)
    return bp_expr_new (arena, BP_PART, width, from,
                        bp_expr_word (arena, 32, 0), NULL);
  return bp_expr_new (arena, TYPE_UNSIGNED (TREE_TYPE (x)) ? BP_ZEXT : BP_SEXT,
                      width, from, NULL, NULL);
}

static bool
is_plain_operand (const_tree x)
{
  return (TREE_CODE (x) == SSA_NAME || TREE_CODE (x) == INTEGER_CST)
         && width_of_type (TREE_TYPE (x));
}

const bp_expr *
translator::translate_assignment (gassign *stmt, unsigned width)
{
  for (unsigned n = 1; n < gimple_num_ops (stmt); n++)
    if (!is_plain_operand (gimple_op (stmt, n)))
      return NULL;
  tree_code code = gimple_assign_rhs_code (stmt);
  tree a = gimple_assign_rhs1 (stmt), b = gimple_assign_rhs2 (stmt);
  if (gimple_assign_single_p (stmt) || CONVERT_EXPR_CODE_P (code))
    return convert (a, width);
  bp_op op = op_of (code, TREE_TYPE (a));
  if (op == BP_OP_COUNT)
    return NULL;
  const bp_expr *first = operand (a);
  return bp_expr_new (arena, op, width, first, b ? operand (b) : NULL, NULL);
}

const bp_expr *
translator::translate (gimple *stmt)
{
  tree result = gimple_get_lhs (stmt);
  if (!is_gimple_assign (stmt) || TREE_CODE (result) != SSA_NAME
      || !width_of_type (TREE_TYPE (result)))
    return NULL;
  return translate_assignment (as_a<gassign *> (stmt),
                               width_of_type (TREE_TYPE (result)));
}

} // namespace bitperm
