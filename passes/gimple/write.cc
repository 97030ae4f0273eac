/* Statements for plans that move the bits of words.  */

#include "gimple/gimple-passes.h"

namespace bitperm
{

static tree
word_type (unsigned width)
{
  return build_nonstandard_integer_type (width, true);
}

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

tree
build_formula (gimple_seq *seq, const bp_expr *expr, const vec<tree> &values)
{
  tree type = word_type (expr->width);
  uint64_t word;
  if (bp_expr_is_word (expr, &word))
    return build_int_cstu (type, word);
  tree a = expr->op == BP_VALUE
               ? values[expr->value]
               : build_formula (seq, expr->operand[0], values);
  if (expr->op != BP_VALUE && expr->op != BP_ZEXT
      && BP_ASSUME (
          expr->operand[1]
          && (expr->op == BP_PART || tree_code_of (expr->op) != ERROR_MARK)))
    a = gimple_build (
        seq, expr->op == BP_PART ? RSHIFT_EXPR : tree_code_of (expr->op),
        TREE_TYPE (a), a, build_formula (seq, expr->operand[1], values));
  return gimple_convert (seq, type, a);
}

/* Set WORDS to the results of a PLAN for the portable machine.  */
static void
build_portable (gimple_seq *seq, const bp_problem *problem,
                const bp_plan *plan, const vec<tree> &sources, tree *words)
{
  auto_vec<tree> regs;
  regs.safe_splice (sources);
  for (const bp_step *step = plan->step; step < plan->step + plan->n_steps;
       step++)
    {
      bp_op op = bp_portable_op (step);
      tree type = build_nonstandard_integer_type (step->width, op != BP_SAR);
      tree b = step->input[1] != BP_NO_REG
                   ? gimple_convert (seq, type, regs[step->input[1]])
                   : build_int_cstu (op <= BP_SAR && op != BP_CONSTANT
                                         ? integer_type_node
                                         : type,
                                     step->j);
      if (op != BP_CONSTANT)
        b = gimple_build (seq, tree_code_of (op == BP_SAR ? BP_SHR : op), type,
                          gimple_convert (seq, type, regs[step->input[0]]), b);
      regs.safe_push (gimple_convert (seq, word_type (step->width), b));
    }
  for (unsigned n = 0; n < problem->n_goals; n++)
    words[n] = regs[plan->result[n]];
}

static bool
build_plan_builtins (gimple_seq *seq, const bp_problem *problem,
                     const bp_plan *plan, const vec<tree> &sources,
                     tree *words)
{
  for (unsigned n = 0; n < problem->n_goals; n++)
    {
      tree type
          = word_type (MAX (8U, 1U << ceil_log2 (problem->goal[n].width)));
      gcall *call
          = build_plan_builtin (type, problem, plan, plan->result[n], sources);
      if (!call)
        return false;
      gimple_seq_add_stmt (seq, call);
      words[n] = gimple_call_lhs (call);
    }
  return true;
}

tree
build_plan (gimple_seq *seq, tree type, const bp_problem *problem,
            const bp_plan *plan, const vec<tree> &sources)
{
  tree words[BP_MAX_GOALS] = {}, whole = word_type (width_of_type (type));
  if (bp_is_portable (problem->machine))
    build_portable (seq, problem, plan, sources, words);
  else if (!build_plan_builtins (seq, problem, plan, sources, words))
    return NULL_TREE;
  tree value = NULL_TREE;
  for (unsigned n = 0, offset = 0; n < problem->n_goals;
       offset += problem->goal[n++].width)
    {
      tree word = gimple_convert (
          seq, whole,
          gimple_convert (seq, word_type (problem->goal[n].width), words[n]));
      if (n)
        word = gimple_build (seq, LSHIFT_EXPR, whole, word,
                             build_int_cst (integer_type_node, offset));
      value = n ? gimple_build (seq, BIT_IOR_EXPR, whole, value, word) : word;
    }
  return gimple_convert (seq, type, value);
}

static bool
plan_map (bp_posed_map *posed, bp_plan *plan, const bp_machine *machine,
          const bp_map *map, source_finder *finder)
{
  if (!bp_pose_map (posed, machine, map))
    return false;
  for (unsigned n = 0; n < posed->problem.n_sources; n++)
    bp_pose_source (posed, n, finder->source_width (posed->number[n]));
  return bp_find_plan (&posed->problem, plan, NULL);
}

bool
tally_map (bp_replacement *tally, const bp_machine *machine, const bp_map *map,
           source_finder *finder)
{
  static bp_plan plan;
  bp_posed_map posed;
  bp_machine portable = bp_portable_machine (false);
  if (!plan_map (&posed, &plan, &portable, map, finder)
      || (machine->place.for_size
          && !plan_map (&posed, &plan, machine, map, finder)))
    return false;
  bp_tally_plan (tally, map, &plan);
  return true;
}

tree
build_map (gimple_seq *seq, tree type, const bp_map *map,
           source_finder *finder)
{
  static bp_plan plan;
  bp_posed_map posed;
  bp_machine portable = bp_portable_machine (false);
  if (!BP_ASSUME (plan_map (&posed, &plan, &portable, map, finder)))
    return NULL_TREE;
  auto_vec<tree> sources;
  for (unsigned n = 0; n < posed.problem.n_sources; n++)
    sources.safe_push (
        build_word_of (seq, finder->source (posed.number[n]), posed.offset[n],
                       MIN (64U, finder->source_width (posed.number[n]))));
  return build_plan (seq, type, &posed.problem, &plan, sources);
}

} // namespace bitperm
