/* Building a recipe for one lane as statements on whole vectors.  The vector
   pass then plans their shuffles and constant shifts.  */

#include "gimple/count-tree.h"

namespace bitperm
{
namespace
{

/* A value twice as wide as a lane takes two vectors: for the lower lanes of
   each 128 bits, and for the upper.  */
class lane_builder
{
public:
  lane_builder (gimple_seq *seq, tree type, const vec<tree> &values)
      : seq (seq), values (values), lane (width_of_lane (type)),
        lanes (TYPE_VECTOR_SUBPARTS (type).to_constant ())
  {
  }
  tree build (const bp_expr *expr, bool upper);

  bool has_failed = false;

private:
  tree type_of (unsigned width, bool is_unsigned = true) const;
  tree assign (tree type, tree_code code, tree a, tree b = NULL_TREE,
               tree c = NULL_TREE);
  tree fail (unsigned width);
  tree view (tree type, tree x);
  tree value (tree x);
  tree interleave (tree low, tree high, bool upper);
  tree pack (const bp_expr *wide, bool high);
  tree select (const bp_expr *expr, bool upper);
  tree shift (const bp_expr *expr, bool upper);
  tree carry (const bp_expr *expr);

  gimple_seq *seq;
  const vec<tree> &values;
  unsigned lane, lanes;
};

tree
lane_builder::type_of (unsigned width, bool is_unsigned) const
{
  return build_vector_type (
      build_nonstandard_integer_type (width, is_unsigned),
      lanes * lane / width);
}

/* A formula repeats its terms, so look for the statement before making it.  */
tree
lane_builder::assign (tree type, tree_code code, tree a, tree b, tree c)
{
  gassign *stmt = gimple_build_assign (make_ssa_name (type), code, a, b, c);
  for (gimple_stmt_iterator gsi = gsi_start (*seq); !gsi_end_p (gsi);
       gsi_next (&gsi))
    {
      gimple *old = gsi_stmt (gsi);
      bool same = is_gimple_assign (old)
                  && gimple_assign_rhs_code (old) == code
                  && TREE_TYPE (gimple_assign_lhs (old)) == type;
      for (unsigned n = 1; same && n < gimple_num_ops (old); n++)
        same = operand_equal_p (gimple_op (old, n), gimple_op (stmt, n));
      if (same)
        {
          release_defs (stmt);
          return gimple_assign_lhs (old);
        }
    }
  gimple_seq_add_stmt (seq, stmt);
  return gimple_assign_lhs (stmt);
}

/* Returns a stand-in, with which the callers can finish.  */
tree
lane_builder::fail (unsigned width)
{
  has_failed = true;
  return build_zero_cst (type_of (width));
}

tree
lane_builder::view (tree type, tree x)
{
  if (useless_type_conversion_p (type, TREE_TYPE (x)))
    return x;
  tree viewed = fold_build1 (VIEW_CONVERT_EXPR, type, x);
  return CONSTANT_CLASS_P (viewed) ? viewed
                                   : assign (type, VIEW_CONVERT_EXPR, viewed);
}

tree
lane_builder::value (tree x)
{
  tree type = type_of (lane);
  if (VECTOR_TYPE_P (TREE_TYPE (x)))
    return view (type, x);
  return assign (
      type, CONSTRUCTOR,
      build_vector_from_val (type, assign (TREE_TYPE (type), NOP_EXPR, x)));
}

tree
lane_builder::interleave (tree low, tree high, bool upper)
{
  unsigned block = 128 / lane;
  vec_perm_builder indices (lanes, lanes, 1);
  for (unsigned n = 0; n < lanes; n++)
    indices.quick_push (n - n % block + n % block / 2 + upper * block / 2
                        + (n % 2 != BYTES_BIG_ENDIAN) * lanes);
  tree selector = vec_perm_indices_to_tree (
      type_of (lane), vec_perm_indices (indices, 2, lanes));
  return view (type_of (2 * lane),
               assign (type_of (lane), VEC_PERM_EXPR, low, high, selector));
}

tree
lane_builder::pack (const bp_expr *wide, bool high)
{
  unsigned block = 128 / lane;
  vec_perm_builder indices (lanes, lanes, 1);
  for (unsigned n = 0; n < lanes; n++)
    indices.quick_push (n - n % block + 2 * n % block
                        + (high != BYTES_BIG_ENDIAN)
                        + (2 * (n % block) >= block) * lanes);
  tree type = type_of (lane), lower = view (type, build (wide, false));
  return assign (
      type, VEC_PERM_EXPR, lower, view (type, build (wide, true)),
      vec_perm_indices_to_tree (type, vec_perm_indices (indices, 2, lanes)));
}

tree
lane_builder::select (const bp_expr *expr, bool upper)
{
  uint64_t bound;
  if (!BP_ASSUME (expr->operand[0]->op == BP_LESS
                  && bp_expr_is_word (expr->operand[0]->operand[1], &bound)
                  && !bound))
    return fail (expr->width);
  tree type = type_of (expr->width, false);
  tree tested = view (type, build (expr->operand[0]->operand[0], upper));
  tree is_negative
      = assign (truth_type_for (type), LT_EXPR, tested, build_zero_cst (type));
  tree chosen = build (expr->operand[1], upper);
  return assign (TREE_TYPE (chosen), VEC_COND_EXPR, is_negative, chosen,
                 build (expr->operand[2], upper));
}

tree
lane_builder::shift (const bp_expr *expr, bool upper)
{
  uint64_t count;
  tree x = build (expr->operand[0], upper), type = TREE_TYPE (x);
  if (!bp_expr_is_word (expr->operand[1], &count))
    return assign (type, tree_code_of (expr->op), x,
                   build (expr->operand[1], upper));
  bool left = expr->op == BP_SHL || expr->op == BP_ROL;
  tree shifted = assign (type, left ? LSHIFT_EXPR : RSHIFT_EXPR, x,
                         build_int_cst (integer_type_node, count));
  if (expr->op == BP_SHL || expr->op == BP_SHR)
    return shifted;
  tree wrapped
      = assign (type, left ? RSHIFT_EXPR : LSHIFT_EXPR, x,
                build_int_cst (integer_type_node, expr->width - count));
  return assign (type, BIT_IOR_EXPR, shifted, wrapped);
}

tree
lane_builder::carry (const bp_expr *expr)
{
  if (!BP_ASSUME (expr->width == lane && expr->op >= BP_ROTL
                  && expr->op <= BP_FSHR))
    return fail (expr->width);
  auto_vec<tree> operands;
  for (const bp_expr *operand : expr->operand)
    if (operand)
      operands.safe_push (build (operand, false));
  gcall *call = build_expression_builtin (type_of (lane), expr, operands);
  gimple_seq_add_stmt (seq, call);
  return call ? gimple_call_lhs (call) : fail (lane);
}

tree
lane_builder::build (const bp_expr *expr, bool upper)
{
  const bp_expr *a = expr->operand[0], *b = expr->operand[1];
  tree type = type_of (expr->width), first;
  uint64_t word;
  switch (expr->op)
    {
    case BP_CONSTANT:
      bp_expr_is_word (expr, &word);
      return build_vector_from_val (type,
                                    build_int_cst (TREE_TYPE (type), word));
    case BP_VALUE:
      return value (values[expr->value]);
    case BP_ZEXT:
    case BP_CONCAT:
      if (!BP_ASSUME (a->width == lane && expr->width == 2 * lane))
        return fail (expr->width);
      first = build (a, false);
      return interleave (
          first, b ? build (b, false) : build_zero_cst (type_of (lane)),
          upper);
    case BP_PART:
      if (!BP_ASSUME (bp_expr_is_word (b, &word) && (!word || word == lane)))
        return fail (expr->width);
      return a->width == expr->width ? build (a, upper) : pack (a, word);
    case BP_SELECT:
      return select (expr, upper);
    case BP_SHL:
    case BP_SHR:
    case BP_ROL:
    case BP_ROR:
      return shift (expr, upper);
    default:
      if (tree_code_of (expr->op) == ERROR_MARK)
        return carry (expr);
      first = build (a, upper);
      return assign (type, tree_code_of (expr->op), first,
                     b ? build (b, upper) : NULL_TREE);
    }
}

} // namespace

tree
build_lane_formula (gimple_seq *seq, tree type, const bp_expr *expr,
                    const vec<tree> &values)
{
  lane_builder builder (seq, type, values);
  tree value = builder.build (expr, false);
  return builder.has_failed ? NULL_TREE : value;
}

} // namespace bitperm
