/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Between the core's operations and GCC's codes.  */

#include "glue/target-hooks.h"

namespace bitperm
{

static const tree_code tree_codes[] = {
#define BP_OP(name, word, evaluator, classes, in_gimple, in_rtl) in_gimple,
#include "core/expr/ops.def"
#undef BP_OP
};

static const rtx_code rtx_codes[] = {
#define BP_OP(name, word, evaluator, classes, in_gimple, in_rtl) in_rtl,
#include "core/expr/ops.def"
#undef BP_OP
};

bp_op
op_of (tree_code code, const_tree type)
{
  if (code == TRUNC_DIV_EXPR
      && !(INTEGRAL_TYPE_P (type) && TYPE_UNSIGNED (type)))
    return BP_OP_COUNT;
  if (code == RSHIFT_EXPR && !TYPE_UNSIGNED (type))
    return BP_SAR;
  bp_op op = bp_op (std::find (tree_codes, tree_codes + BP_OP_COUNT, code)
                    - tree_codes);
  return bp_op_is (op, BP_IS_OPAQUE) ? BP_OP_COUNT : op;
}

bp_op
opaque_op_of (tree_code code, const_tree type)
{
  bool is_float = SCALAR_FLOAT_TYPE_P (type);
  for (int n = 0; n < BP_OP_COUNT && (is_float || INTEGRAL_TYPE_P (type)); n++)
    if (tree_codes[n] == (code == ABS_EXPR ? ABSU_EXPR : code)
        && bp_op_is (bp_op (n), BP_IS_OPAQUE)
        && bp_op_is (bp_op (n), BP_OF_FLOATS) == is_float
        && bp_op_is (bp_op (n), BP_IS_UNSIGNED) == (bool)TYPE_UNSIGNED (type))
      return bp_op (n);
  return BP_OP_COUNT;
}

bp_op
op_of (const_rtx x)
{
  return bp_op (
      std::find (rtx_codes + BP_SHL, rtx_codes + BP_OP_COUNT, GET_CODE (x))
      - rtx_codes);
}

bp_op
op_of_call (const gimple *stmt)
{
  if (gimple_call_builtin_p (stmt, BUILT_IN_BSWAP16)
      || gimple_call_builtin_p (stmt, BUILT_IN_BSWAP32)
      || gimple_call_builtin_p (stmt, BUILT_IN_BSWAP64))
    return BP_BSWAP;
  if (!gimple_call_builtin_p (stmt, BUILT_IN_MD)
      || gimple_call_num_args (stmt) != 2 || gimple_vuse (stmt))
    return BP_OP_COUNT;
  const bp_target *target = current_machine ().target;
  const char *name
      = IDENTIFIER_POINTER (DECL_NAME (gimple_call_fndecl (stmt)));
  return bp_lists_builtin (target, target->gathers, name)    ? BP_GATHER
         : bp_lists_builtin (target, target->scatters, name) ? BP_SCATTER
                                                             : BP_OP_COUNT;
}

tree_code
tree_code_of (bp_op op)
{
  return tree_codes[op];
}

rtx_code
code_of (bp_op op)
{
  return rtx_codes[op];
}

} // namespace bitperm
