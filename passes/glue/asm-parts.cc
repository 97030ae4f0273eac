/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Statements for what GIMPLE cannot say: tests of the running CPU, and
   accesses by length.  */

#include "glue/glue.h"

namespace bitperm
{

static vec<tree, va_gc> *
list_operands (std::initializer_list<asm_operand> operands)
{
  vec<tree, va_gc> *list = NULL;
  for (const asm_operand &each : operands)
    vec_safe_push (
        list, build_tree_list (
                  build_tree_list (
                      NULL_TREE,
                      build_string ((int)strlen (each.first) + 1, each.first)),
                  each.second));
  return list;
}

gasm *
add_asm (gimple_seq *seq, const char *text,
         std::initializer_list<asm_operand> outputs,
         std::initializer_list<asm_operand> inputs)
{
  gasm *stmt = gimple_build_asm_vec (text, list_operands (inputs),
                                     list_operands (outputs), NULL, NULL);
  gimple_asm_set_volatile (stmt, true);
  for (const asm_operand &each : outputs)
    if (TREE_CODE (each.second) == SSA_NAME)
      SSA_NAME_DEF_STMT (each.second) = stmt;
  gimple_seq_add_stmt_without_update (seq, stmt);
  return stmt;
}

tree
build_and_has_bits (gimple_seq *seq, tree holds, tree x, uint64_t bits)
{
  tree mask = build_int_cstu (TREE_TYPE (x), bits);
  return gimple_build (
      seq, BIT_AND_EXPR, boolean_type_node, holds,
      gimple_build (seq, EQ_EXPR, boolean_type_node,
                    gimple_build (seq, BIT_AND_EXPR, TREE_TYPE (x), x, mask),
                    mask));
}

} // namespace bitperm
