/* Rotates and funnel shifts by a variable count, of scalars or of each lane.

   This runs after the vectoriser, so it never stops a loop from vectorising.
   Before it, narrow ones are only widened to lanes that it can shift. A guard
   that has become useless is left for dead code elimination.  */

#include "gimple/count-tree.h"

namespace bitperm
{

static bool is_widening;

static tree
build_recipe (gimple_seq *seq, tree type, const bp_expr *expr,
              const vec<tree> &operands)
{
  if (is_widening)
    return build_formula (seq, expr, operands);
  if (VECTOR_TYPE_P (type))
    return build_lane_formula (seq, type, expr, operands);
  gcall *call = build_expression_builtin (
      build_nonstandard_integer_type (expr->width, true), expr, operands);
  gimple_seq_add_stmt (seq, call);
  return call ? gimple_call_lhs (call) : NULL_TREE;
}

static tree
build_funnel (gimple_seq *seq, tree type, const bp_funnel &funnel,
              const vec<tree> &operands)
{
  gimple_seq built = NULL;
  tree value = build_recipe (&built, type, funnel.expr, operands);
  if (!value)
    {
      gimple_seq_discard (built);
      return NULL_TREE;
    }
  gimple_seq_add_seq (seq, built);
  if (funnel.is_inverted)
    value = gimple_build (seq, BIT_NOT_EXPR, TREE_TYPE (value), value);
  value = VECTOR_TYPE_P (type)
              ? gimple_build (seq, VIEW_CONVERT_EXPR, type, value)
              : gimple_convert (seq, type, value);
  return funnel.is_masked
             ? gimple_build (seq, BIT_AND_EXPR, type, value,
                             constant_of_mask (type, &funnel.mask))
             : value;
}

/* Whether X can be an operand of a recipe that sets a value of TYPE.  */
static bool
suits (tree x, tree type)
{
  tree own = TREE_TYPE (x);
  return VECTOR_TYPE_P (own) ? width_of_lane (own) == width_of_lane (type)
                             : type_has_mode_precision_p (own);
}

/* Add to CHANGE a recipe for CODE, to run at STMT, if one is cheaper.  */
static tree
try_count (draft &change, count_tree &code, tree amount, gimple *stmt,
           tree type)
{
  bp_funnel_query query = code.query (type, amount);
  amount = query.amount ? amount : code.count;
  bp_machine vectors = current_vector_machine ();
  bp_machine machine = is_widening   ? bp_portable_machine (false)
                       : query.lanes ? vectors
                                     : current_machine ();
  bp_funnel funnel;
  if (!code.expr
      || !bp_find_funnel (&machine, &query, &code.own_arena, &funnel))
    return NULL_TREE;

  auto_vec<tree> operands;
  for (tree operand :
       { code.part_names[funnel.high], code.part_names[funnel.low], amount })
    if (!is_available_at (*operands.safe_push (operand), stmt)
        || !suits (operand, type))
      return NULL_TREE;
  bp_funnel_code old
      = { code.dying_ops (operands), code.count_variable_shifts () };
  tree value = bp_is_funnel_better (&machine, &funnel, old)
                       && change.allows (funnel.description.kind)
                   ? build_funnel (&change.seq, type, funnel, operands)
                   : NULL_TREE;
  if (value && is_widening)
    change.describe (
        gimple_location (stmt),
        xstrdup ("narrow rotate or funnel shift: widened for the vectoriser"));
  else if (value)
    change.describe (
        is_a<gphi *> (stmt) ? location_of_definition (gimple_phi_result (stmt))
                            : gimple_location (stmt),
        xasprintf ("%s by `%s`: instructions %u -> %u, with %s",
                   funnel.description.text,
                   user_name (amount, "a variable count"), old.ops, funnel.ops,
                   bp_main_operation (funnel.expr)));
  return value;
}

static bool
is_offset (tree count)
{
  if (!BP_ASSUME (is_gimple_assign (SSA_NAME_DEF_STMT (count))))
    return false;
  tree_code code = gimple_assign_rhs_code (SSA_NAME_DEF_STMT (count));
  return code == PLUS_EXPR || code == MINUS_EXPR;
}

/* The furthest candidate for the count goes first, since more dies with it. */
static tree
try_counts (draft &change, const count_tree::root &root, gimple *stmt)
{
  count_tree survey (root, NULL_TREE);
  if (!survey.expr && survey.count_variable_shifts () > 1)
    note_limit (gimple_location (stmt), "expression",
                "the operations in one rotate");
  tree value = NULL_TREE;
  for (unsigned n = survey.counts.length (); n-- && !value;)
    {
      count_tree code (root, survey.counts[n]);
      value
          = try_count (change, code, code.count, stmt, TREE_TYPE (root.name));
      /* As in x << (n + 3) | x >> (29 - n).  */
      if (!value && n && is_offset (survey.counts[0]))
        value = try_count (change, code, survey.counts[0], stmt,
                           TREE_TYPE (root.name));
    }
  return value;
}

/* The vector pass plans a pair of constant shifts once they are together.  */
static tree
join_constant_halves (draft &change, gimple *link, tree high, tree low)
{
  tree type = TREE_TYPE (high),
       x = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (high));
  count_tree code ({ high, low, link }, x);
  bp_machine machine = current_machine ();
  bp_description description;
  unsigned count = code.expr && TREE_CODE (x) == SSA_NAME
                           && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (x)
                       ? bp_constant_rotate (code.expr, SSA_NAME_VERSION (x),
                                             &description)
                       : 0;
  if (!count || !change.allows (description.kind))
    return NULL_TREE;
  if (!VECTOR_TYPE_P (type) && !bp_has_rotate (&machine, code.expr->width))
    return NULL_TREE;
  change.describe (gimple_location (link),
                   xasprintf ("%s, whose halves lay apart", description.text));
  if (VECTOR_TYPE_P (type))
    return gimple_build (&change.seq, BIT_IOR_EXPR, type, high, low);
  return gimple_build (&change.seq, LROTATE_EXPR, type, x,
                       build_int_cst (integer_type_node, count));
}

static tree
join_halves (draft &change, gimple *link, tree high, tree low)
{
  calculate_dominance_info (CDI_DOMINATORS);
  if (!is_variable_shift (SSA_NAME_DEF_STMT (high)))
    return join_constant_halves (change, link, high, low);
  return try_counts (change, { high, low, link }, link);
}

static void
rewrite_roots (function *fn, bool (*is_seed) (const gimple *))
{
  auto_vec<tree> roots;
  find_roots (fn, is_seed, roots);
  for (tree root : roots)
    {
      draft change;
      if (tree value = is_needed (root) ? try_counts (change, { root },
                                                      SSA_NAME_DEF_STMT (root))
                                        : NULL_TREE)
        change.commit (root, value);
      else if (!is_widening && is_needed (root))
        explain_near_miss (root);
    }
}

void
rewrite_funnels (function *fn)
{
  is_widening = false;
  rewrite_roots (fn, is_variable_shift);
  regroup_chains (fn, join_halves);
}

/* A count that is the same throughout the loop needs no shift by lane.  */
static bool
is_shift_by_lane (const gimple *stmt)
{
  if (!is_variable_shift (stmt)
      || VECTOR_TYPE_P (TREE_TYPE (gimple_assign_lhs (stmt))))
    return false;
  class loop *loop = gimple_bb (stmt)->loop_father;
  basic_block origin
      = gimple_bb (SSA_NAME_DEF_STMT (gimple_assign_rhs2 (stmt)));
  return origin && origin->loop_father == loop && lanes_in (loop, 32) > 1;
}

void
widen_funnels (function *fn)
{
  bp_machine vectors = current_vector_machine ();
  is_widening = true;
  if (bp_needs_wide_funnels (&vectors))
    rewrite_roots (fn, is_shift_by_lane);
}

} // namespace bitperm
