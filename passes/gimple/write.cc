/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writing GIMPLE.  A plan for a real machine becomes a call of a plan builtin.
   Any other is written step by step, on scalars or on each lane of vectors. */

#include "gimple/gimple-passes.h"

namespace bitperm
{
namespace
{

/* Among lanes, a value of twice their width takes two vectors: for the lower
   lanes of each 128 bits, and for the upper.  */
class writer
{
public:
  /* TYPE is that of the result.  */
  writer (gimple_seq *seq, tree type, const bp_machine *machine,
          const vec<tree> &values)
      : seq (seq), machine (machine), lane (width_of_lane (type)),
        lanes (VECTOR_TYPE_P (type) ? count_lanes (type) : 0)
  {
    regs[0].safe_splice (values);
    regs[1].safe_splice (values);
  }
  /* Each fails only if this GCC cannot emit a step.  */
  tree build (const bp_expr *expr, bool upper);
  bool add_step (const bp_step *step);
  tree convert (tree type, tree x);

  auto_vec<tree> regs[2];

private:
  tree type_of (unsigned width, bool is_unsigned = true) const;
  tree assign (tree type, tree_code code, tree a, tree b = NULL_TREE,
               tree c = NULL_TREE);
  tree shuffle (const bp_expr *expr, bool upper);
  tree select (const bp_expr *expr, bool upper);
  tree instruction (const bp_expr *expr);

  gimple_seq *seq;
  const bp_machine *machine;
  unsigned lane, lanes;
};

tree
writer::type_of (unsigned width, bool is_unsigned) const
{
  tree word = word_type (width, is_unsigned);
  return lanes ? build_vector_type (word, lanes * lane / width) : word;
}

/* Vectors are not folded, as the vector pass is to plan these very steps.  */
tree
writer::assign (tree type, tree_code code, tree a, tree b, tree c)
{
  if (!lanes)
    return b ? gimple_build (seq, code, type, a, b)
             : gimple_build (seq, code, type, a);
  return append_assign (seq, type, code, a, b, c);
}

/* A scalar goes to every lane.  */
tree
writer::convert (tree type, tree x)
{
  if (!x)
    return NULL_TREE;
  if (!lanes || useless_type_conversion_p (type, TREE_TYPE (x)))
    return gimple_convert (seq, type, x);
  return VECTOR_TYPE_P (TREE_TYPE (x))
             ? gimple_build (seq, VIEW_CONVERT_EXPR, type, x)
             : gimple_build_vector_from_val (
                 seq, type, gimple_convert (seq, TREE_TYPE (type), x));
}

/* Between lanes and those of twice their width: an interleave, or a pack.  */
tree
writer::shuffle (const bp_expr *expr, bool upper)
{
  const bp_expr *a = expr->operand[0], *b = expr->operand[1];
  uint64_t at = 0;
  bool packs = expr->op == BP_PART && bp_expr_is_word (b, &at);
  BP_ASSUME (lanes && (packs ? a : expr)->width == 2 * lane
             && (!at || at == lane));
  tree type = type_of (lane), first = convert (type, build (a, false));
  tree second = packs ? convert (type, build (a, true))
                : b   ? build (b, false)
                      : build_zero_cst (type);
  vec_perm_builder indices (lanes, lanes, 1);
  for (unsigned n = 0, segment = 128 / lane; n < lanes; n++)
    indices.quick_push (n - n % segment
                        + (packs ? 2 * n % segment
                                       + ((at == 0) == BYTES_BIG_ENDIAN)
                                       + (2 * (n % segment) >= segment) * lanes
                                 : n % segment / 2 + upper * segment / 2
                                       + (n % 2 != BYTES_BIG_ENDIAN) * lanes));
  tree selector
      = vec_perm_indices_to_tree (type, vec_perm_indices (indices, 2, lanes));
  return convert (type_of (expr->width),
                  assign (type, VEC_PERM_EXPR, first, second, selector));
}

tree
writer::select (const bp_expr *expr, bool upper)
{
  const bp_expr *test = expr->operand[0];
  BP_ASSUME (lanes && test->op == BP_LESS);
  tree type = type_of (expr->width, false),
       a = convert (type, build (test->operand[0], upper));
  tree is_less = assign (truth_type_for (type), LT_EXPR, a,
                         convert (type, build (test->operand[1], upper)));
  tree chosen = build (expr->operand[1], upper);
  return assign (TREE_TYPE (chosen), VEC_COND_EXPR, is_less, chosen,
                 build (expr->operand[2], upper));
}

tree
writer::instruction (const bp_expr *expr)
{
  bp_step step;
  if (!BP_ASSUME (lanes && machine
                  && bp_find_lane_step (machine, expr->op, &step)))
    return NULL_TREE;
  auto_vec<tree> operands;
  for (const bp_expr *operand : expr->operand)
    if (operand)
      operands.safe_push (build (operand, false));
  gcall *call
      = build_plan_builtin (type_of (lane), machine->vectors, &step,
                            (bp_reg)operands.length (), BP_NO_REG, operands);
  gimple_seq_add_stmt (seq, call);
  return call ? gimple_call_lhs (call) : NULL_TREE;
}

tree
writer::build (const bp_expr *expr, bool upper)
{
  const bp_expr *a = expr->operand[0], *b = expr->operand[1];
  tree type = type_of (expr->width);
  uint64_t word;
  if (bp_expr_is_word (expr, &word))
    return convert (type, build_int_cstu (word_type (expr->width), word));
  if (expr->op == BP_VALUE)
    {
      tree &reg = regs[upper][expr->value], value = convert (type, reg);
      return lanes ? reg = value : value;
    }
  if (expr->op == BP_ZEXT && !lanes)
    return convert (type, build (a, upper));
  if (expr->op == BP_ZEXT || expr->op == BP_CONCAT || expr->op == BP_PART)
    return shuffle (expr, upper);
  if (tree_code_of (expr->op) == ERROR_MARK)
    return expr->op == BP_SELECT ? select (expr, upper) : instruction (expr);
  tree own = type_of (expr->width, expr->op != BP_SAR),
       first = convert (own, build (a, upper));
  tree second = bp_op_is (expr->op, BP_SHIFTS | BP_ROTATES)
                        && bp_expr_is_word (b, &word)
                    ? build_int_cstu (integer_type_node, word)
                : b ? build (b, upper)
                    : NULL_TREE;
  return convert (type, assign (own, tree_code_of (expr->op), first, second));
}

bool
writer::add_step (const bp_step *step)
{
  bp_arena arena = {};
  const bp_expr *expr = bp_step_expr (step, &arena);
  tree lower = build (expr, false),
       upper = lanes && expr->width > lane ? build (expr, true) : lower;
  bp_release (&arena);
  regs[0].safe_push (lower);
  regs[1].safe_push (upper);
  return lower;
}

/* The WIDTH bits of X from OFFSET up, as an unsigned value with a mode.  */
tree
build_word_of (gimple_seq *seq, tree x, unsigned offset, unsigned width)
{
  x = gimple_convert (seq, word_type (width_of_type (TREE_TYPE (x))), x);
  if (offset)
    x = gimple_build (seq, RSHIFT_EXPR, TREE_TYPE (x), x,
                      build_int_cst (integer_type_node, offset));
  return gimple_convert (seq, word_type (MAX (8U, 1U << ceil_log2 (width))),
                         x);
}

/* The goals of PLAN side by side, as a value of TYPE, or null.  */
tree
build_plan (gimple_seq *seq, tree type, const bp_problem *problem,
            const bp_plan *plan, const vec<tree> &sources)
{
  if (!bp_is_portable (problem->machine))
    {
      unsigned width = problem->n_goals * problem->goal[0].width;
      gcall *call
          = BP_ASSUME (problem->n_goals <= 2) ? build_plan_builtin (
                word_type (MAX (8U, 1U << ceil_log2 (width))),
                problem->machine, plan->step, plan->result[0],
                problem->n_goals > 1 ? plan->result[1] : BP_NO_REG, sources)
                                              : NULL;
      gimple_seq_add_stmt (seq, call);
      return call ? gimple_convert (seq, type, gimple_call_lhs (call))
                  : NULL_TREE;
    }
  writer out (seq, type, problem->machine, sources);
  for (unsigned n = 0; n < plan->n_steps; n++)
    if (!out.add_step (&plan->step[n]))
      return NULL_TREE;
  if (VECTOR_TYPE_P (type))
    return out.convert (type, out.regs[0][plan->result[0]]);
  tree value = NULL_TREE, whole = word_type (width_of_type (type));
  for (unsigned n = 0, offset = 0; n < problem->n_goals;
       offset += problem->goal[n++].width)
    {
      tree word = out.convert (whole,
                               out.convert (word_type (problem->goal[n].width),
                                            out.regs[0][plan->result[n]]));
      if (n)
        word = gimple_build (seq, LSHIFT_EXPR, whole, word,
                             build_int_cst (integer_type_node, offset));
      value = n ? gimple_build (seq, BIT_IOR_EXPR, whole, value, word) : word;
    }
  return out.convert (type, value);
}

bool
plan_map (bp_problem *problem, bp_plan *plan, const bp_machine *machine,
          const bp_map *map, source_finder *finder)
{
  unsigned word = machine->word_bits;
  *problem = { machine };
  for (unsigned at = 0; at < map->width; at += word)
    if (!bp_problem_add_goal (problem, map->bit + at,
                              MIN (word, map->width - at)))
      return false;
  /* Each source is a part of a value that is zero-extended.  */
  for (unsigned n = 0; n < problem->n_sources; n++)
    {
      unsigned width
          = finder->source_width (bp_atom_source (problem->origin[n]))
            - bp_atom_index (problem->origin[n]);
      problem->source[n] = { word, bp_ones (word) & ~bp_ones (width),
                             BP_IN_REGISTER, BP_NO_HARD_REG, true };
    }
  return bp_find_plan (problem, plan, NULL);
}

} // namespace

tree
append_assign (gimple_seq *seq, tree type, tree_code code, tree a, tree b,
               tree c)
{
  gassign *stmt = gimple_build_assign (make_ssa_name (type), code, a, b, c);
  gimple_seq_add_stmt (seq, stmt);
  return gimple_assign_lhs (stmt);
}

tree
build_expr (gimple_seq *seq, tree type, const bp_expr *expr,
            const vec<tree> &names)
{
  writer out (seq, type, NULL, names);
  return out.convert (type, out.build (expr, false));
}

tree
build_rewrite (gimple_seq *seq, tree type, const bp_rewrite *rewrite,
               const vec<tree> &names)
{
  const bp_region *region = &rewrite->region;
  auto_vec<tree> sources;
  for (const bp_slice *slice = region->source;
       slice < region->source + region->problem.n_sources; slice++)
    sources.safe_push (VECTOR_TYPE_P (type)
                           ? names[slice->value->id]
                           : build_word_of (seq, names[slice->value->id],
                                            slice->offset, slice->width));
  return build_plan (seq, type, &region->problem, &rewrite->plan, sources);
}

tree
build_lane_steps (gimple_seq *seq, tree type, const bp_step *steps,
                  unsigned count, bp_reg result, const vec<tree> &sources)
{
  writer out (seq, type, NULL, sources);
  for (unsigned n = 0; n < count; n++)
    if (!out.add_step (&steps[n]))
      return NULL_TREE;
  return out.convert (type, out.regs[0][result]);
}

bool
tally_map (bp_removal *tally, const bp_machine *machine, const bp_map *map,
           source_finder *finder)
{
  static bp_plan plan;
  bp_problem problem;
  uint64_t constant;
  if (bp_map_to_word (map, &constant))
    return true;
  bp_machine portable = bp_portable_machine (tally->is_thorough);
  /* A loop runs so long that the portable plan's price is near enough.  */
  bool is_close = machine->place.for_size || !tally->statements;
  if (!plan_map (&problem, &plan, &portable, map, finder)
      || (is_close && !plan_map (&problem, &plan, machine, map, finder)))
    return false;
  /* All of a function's loops are judged before any is replaced.  */
  bp_spend (BP_WORK_NEW_STATEMENT, plan.n_steps);
  bp_removal_add (tally, map, plan.cost);
  return true;
}

tree
build_map (gimple_seq *seq, tree type, const bp_map *map,
           source_finder *finder, bool is_thorough)
{
  static bp_plan plan;
  bp_problem problem;
  uint64_t constant;
  if (bp_map_to_word (map, &constant))
    return build_int_cstu (type, constant);
  bp_machine portable = bp_portable_machine (is_thorough);
  unbilled_scope unbilled;
  bool is_planned = plan_map (&problem, &plan, &portable, map, finder);
  if (!BP_ASSUME (is_planned))
    return NULL_TREE;
  auto_vec<tree> sources;
  for (unsigned n = 0; n < problem.n_sources; n++)
    {
      unsigned number = bp_atom_source (problem.origin[n]);
      sources.safe_push (build_word_of (
          seq, finder->source (number), bp_atom_index (problem.origin[n]),
          MIN (64U, finder->source_width (number))));
    }
  return build_plan (seq, type, &problem, &plan, sources);
}

} // namespace bitperm
