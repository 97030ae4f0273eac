/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GIMPLE statements as expressions.  */

#include "gimple/gimple-passes.h"

namespace bitperm
{

unsigned
width_of_type (const_tree type)
{
  /* A _BitInt can be wider than any integer that we could replace it with. */
  return INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) <= 2U * BITS_PER_WORD
             ? TYPE_PRECISION (type)
             : 0;
}

unsigned
width_of_lane (const_tree type)
{
  if (!VECTOR_TYPE_P (type))
    return width_of_type (type);
  if (!TYPE_VECTOR_SUBPARTS (type).is_constant ())
    return 0;
  return VECTOR_BOOLEAN_TYPE_P (type) ? 1 : width_of_type (TREE_TYPE (type));
}

const bp_expr *
translator::operand (tree x)
{
  if (TREE_CODE (x) == SSA_NAME)
    return name (x);
  tree constant = uniform_integer_cst_p (x);
  bp_mask value = BP_ASSUME (constant)
                      ? mask_of_number (wi::to_wide (constant))
                      : bp_mask ();
  return bp_expr_constant (arena, width_of_lane (TREE_TYPE (x)), &value);
}

const bp_expr *
translator::convert (tree x, unsigned width)
{
  const bp_expr *from = operand (x);
  if (width <= from->width)
    return make (BP_PART, width, from, literal (0));
  return make (TYPE_UNSIGNED (TREE_TYPE (x)) ? BP_ZEXT : BP_SEXT, width, from);
}

static bool
is_plain_operand (tree x)
{
  return (TREE_CODE (x) == SSA_NAME || uniform_integer_cst_p (x))
         && width_of_lane (TREE_TYPE (x));
}

gassign *
assignment_of (tree x)
{
  return TREE_CODE (x) == SSA_NAME
             ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (x))
             : NULL;
}

tree_code
rhs_code_of (const gimple *stmt)
{
  return stmt && is_gimple_assign (stmt) ? gimple_assign_rhs_code (stmt)
                                         : ERROR_MARK;
}

bool
is_join (const gimple *stmt)
{
  tree_code code = rhs_code_of (stmt);
  return code == BIT_IOR_EXPR || code == BIT_XOR_EXPR || code == PLUS_EXPR;
}

bool
is_variable_shift (const gimple *stmt)
{
  if (!is_gimple_assign (stmt)
      || !width_of_lane (TREE_TYPE (gimple_assign_lhs (stmt))))
    return false;
  bp_op op = op_of (gimple_assign_rhs_code (stmt),
                    TREE_TYPE (gimple_assign_lhs (stmt)));
  return bp_op_is (op, BP_SHIFTS | BP_ROTATES)
         && TREE_CODE (gimple_assign_rhs2 (stmt)) == SSA_NAME;
}

const bp_expr *
translator::compare (tree_code code, tree a, tree b, unsigned width)
{
  if (!is_plain_operand (a) || !is_plain_operand (b))
    return NULL;
  if (code == GT_EXPR || code == LE_EXPR)
    std::swap (a, b);
  bp_op op = code == EQ_EXPR || code == NE_EXPR ? BP_DIFFERS
             : TYPE_UNSIGNED (TREE_TYPE (a))    ? BP_BELOW
                                                : BP_LESS;
  const bp_expr *first = operand (a),
                *outcome = make (op, width, first, operand (b));
  if (code == EQ_EXPR || code == GE_EXPR || code == LE_EXPR)
    return make (BP_XOR, width, outcome, bp_expr_word (arena, width, 1));
  return outcome;
}

const bp_expr *
translator::select (const bp_expr *condition, tree a, tree b)
{
  if (!condition || !is_plain_operand (a) || !is_plain_operand (b))
    return NULL;
  const bp_expr *first = operand (a);
  return make (BP_SELECT, first->width, condition, first, operand (b));
}

const bp_expr *
translator::translate_condition (gcond *test)
{
  if (VECTOR_TYPE_P (TREE_TYPE (gimple_cond_lhs (test))))
    return NULL;
  return compare (gimple_cond_code (test), gimple_cond_lhs (test),
                  gimple_cond_rhs (test), 1);
}

/* The edge out of BRANCH by which ARRIVAL is reached, directly or through one
   block, or null.  */
static edge
departure (edge arrival, basic_block branch)
{
  if (arrival->src == branch)
    return arrival;
  return single_pred_p (arrival->src) && single_pred (arrival->src) == branch
             ? single_pred_edge (arrival->src)
             : NULL;
}

/* A PHI that joins the two arms of an if.  */
const bp_expr *
translator::translate_phi (gphi *phi, gcond **guard)
{
  basic_block branch
      = get_immediate_dominator (CDI_DOMINATORS, gimple_bb (phi));
  gcond *test
      = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (branch)));
  if (!test || gimple_phi_num_args (phi) != 2)
    return NULL;
  tree arms[2] = {};
  for (unsigned n = 0; n < 2; n++)
    if (edge way = departure (gimple_phi_arg_edge (phi, n), branch))
      arms[!(way->flags & EDGE_TRUE_VALUE)] = gimple_phi_arg_def (phi, n);
  if (!arms[0] || !arms[1] || arms[0] == arms[1])
    return NULL;
  const bp_expr *expr = select (translate_condition (test), arms[0], arms[1]);
  *guard = expr ? test : NULL;
  return expr;
}

/* GCC 12 makes narrow rotates of some shifts whose counts pass the width.
   Where it then turns them back into those shifts, the code still works, and
   has to go on working.  */
const bp_expr *
translator::rotate (bool left, tree x, tree count)
{
  const bp_expr *value = operand (x), *by = operand (count);
  unsigned width = value->width;
  if (width >= 32 || VECTOR_TYPE_P (TREE_TYPE (x))
      || have_insn_for (left ? ROTATE : ROTATERT, TYPE_MODE (TREE_TYPE (x))))
    return make (left ? BP_ROTL : BP_ROTR, width, value, by);
  const bp_expr *word = make (BP_ZEXT, 32, value);
  const bp_expr *back = make (BP_NEG, by->width, by);
  back = make (BP_AND, by->width, back,
               bp_expr_word (arena, by->width, width - 1));
  const bp_expr *both
      = make (BP_IOR, 32, make (left ? BP_SHL : BP_SHR, 32, word, by),
              make (left ? BP_SHR : BP_SHL, 32, word, back));
  return make (BP_ZEXTRACT, width, both, literal (width), literal (0));
}

/* The field's position is in the order of memory.  */
const bp_expr *
translator::extract (tree field, unsigned width)
{
  tree x = TREE_OPERAND (field, 0);
  if (TREE_CODE (x) != SSA_NAME || !width_of_type (TREE_TYPE (x))
      || !type_has_mode_precision_p (TREE_TYPE (x))
      || !INTEGRAL_TYPE_P (TREE_TYPE (field))
      || compare_tree_int (TREE_OPERAND (field, 1), width))
    return NULL;
  const bp_expr *word = name (x);
  unsigned at = tree_to_uhwi (TREE_OPERAND (field, 2));
  return make (BP_ZEXTRACT, width, word, literal (width),
               literal (BYTES_BIG_ENDIAN ? word->width - at - width : at));
}

const bp_expr *
translator::translate_assignment (gassign *stmt, unsigned width)
{
  tree_code code = gimple_assign_rhs_code (stmt);
  tree a = gimple_assign_rhs1 (stmt), b = gimple_assign_rhs2 (stmt);
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  if (code == BIT_FIELD_REF)
    return extract (a, width);
  if (code == CONSTRUCTOR)
    a = CONSTRUCTOR_NELTS (a) ? uniform_vector_p (a) : NULL_TREE;
  if (code == VIEW_CONVERT_EXPR)
    a = VECTOR_TYPE_P (type) && VECTOR_TYPE_P (TREE_TYPE (TREE_OPERAND (a, 0)))
                && width > 1
            ? TREE_OPERAND (a, 0)
            : NULL_TREE;
  if (code == CONSTRUCTOR || code == VIEW_CONVERT_EXPR)
    return a && is_plain_operand (a) && width_of_lane (TREE_TYPE (a)) == width
                   && (code == VIEW_CONVERT_EXPR
                       || !VECTOR_TYPE_P (TREE_TYPE (a)))
               ? convert (a, width)
               : NULL;
  if (code == COND_EXPR || code == VEC_COND_EXPR)
    {
      const bp_expr *condition
          = COMPARISON_CLASS_P (a)
                ? compare (TREE_CODE (a), TREE_OPERAND (a, 0),
                           TREE_OPERAND (a, 1), 1)
                : compare (NE_EXPR, a, build_zero_cst (TREE_TYPE (a)), 1);
      return select (condition, b, gimple_assign_rhs3 (stmt));
    }
  if (TREE_CODE_CLASS (code) == tcc_comparison)
    return VECTOR_TYPE_P (type) == VECTOR_TYPE_P (TREE_TYPE (a))
                   && (TYPE_UNSIGNED (type) || VECTOR_TYPE_P (type))
               ? compare (code, a, b, width)
               : NULL;
  for (unsigned n = 1; n < gimple_num_ops (stmt); n++)
    if (!is_plain_operand (gimple_op (stmt, n)))
      return NULL;
  if (gimple_assign_single_p (stmt) || CONVERT_EXPR_CODE_P (code))
    return convert (a, width);
  bp_op op = op_of (code, TREE_TYPE (a));
  if (op == BP_ROL || op == BP_ROR)
    return pow2p_hwi (width) ? rotate (op == BP_ROL, a, b) : NULL;
  if (op == BP_OP_COUNT || (op == BP_QUOTIENT && !integer_nonzerop (b))
      || (bp_op_is (op, BP_CARRIES) && TYPE_OVERFLOW_TRAPS (type)))
    return NULL;
  const bp_expr *first = operand (a);
  return make (op, width, first, b ? operand (b) : NULL);
}

const bp_expr *
translator::translate (gimple *stmt)
{
  tree result = gimple_get_lhs (stmt);
  if (!result || TREE_CODE (result) != SSA_NAME
      || !width_of_lane (TREE_TYPE (result)))
    return NULL;
  unsigned width = width_of_lane (TREE_TYPE (result));
  if (is_gimple_assign (stmt))
    return translate_assignment (as_a<gassign *> (stmt), width);
  bp_op op = op_of_call (stmt);
  if (op == BP_OP_COUNT || !is_plain_operand (gimple_call_arg (stmt, 0))
      || (op != BP_BSWAP && !is_plain_operand (gimple_call_arg (stmt, 1))))
    return NULL;
  const bp_expr *x = convert (gimple_call_arg (stmt, 0), width);
  return make (op, width, x,
               op == BP_BSWAP ? NULL : operand (gimple_call_arg (stmt, 1)));
}

void
map_of_leaf (tree name, bp_map *map)
{
  bp_map_source (map, width_of_lane (TREE_TYPE (name)),
                 SSA_NAME_VERSION (name));
  bp_mask zeros = INTEGRAL_TYPE_P (TREE_TYPE (name))
                      ? mask_of_number (~get_nonzero_bits (name))
                      : bp_mask ();
  bp_map_put (map, &zeros, BP_ZERO);
}

} // namespace bitperm
