#include "glue/plan-table.h"

namespace bitperm
{

/* Each plan has its own code, since GCC takes builtins with one code to be
   equal.  */
static const int first_code = 1 << 24;

/* They are kept to the end, since GCC may move a call to a new function.  */
static vec<stored_plan> plans;

bool
is_plan_builtin (const_tree function)
{
  return function && fndecl_built_in_p (function, BUILT_IN_MD)
         && DECL_MD_FUNCTION_CODE (function) >= first_code;
}

const stored_plan &
plan_of (const_tree builtin)
{
  return plans[DECL_MD_FUNCTION_CODE (builtin) - first_code];
}

static void
lookup_register (const void *maps, unsigned reg, bp_map *map)
{
  *map = static_cast<const bp_map *> (maps)[reg];
}

/* The outermost operation of EXPR, in each lane of ARGUMENTS.  */
static void
evaluate_lanes (const bp_expr *expr, const vec<bp_map> &arguments,
                bp_map *result)
{
  bp_expr values[BP_MAX_OPERANDS] = {}, outermost = *expr;
  bp_map lanes[BP_MAX_OPERANDS], lane;
  bp_scope scope = { lookup_register, lanes };
  result->width = arguments[0].width;
  for (unsigned at = 0; at < result->width; at += expr->width)
    {
      for (unsigned n = 0; n < arguments.length (); n++)
        {
          values[n] = { BP_VALUE, expr->width, 0, NULL, n };
          outermost.operand[n] = &values[n];
          std::copy_n (arguments[n].bit + at, lanes[n].width = expr->width,
                       lanes[n].bit);
        }
      bp_evaluate (&outermost, &scope, &lane);
      std::copy_n (lane.bit, lane.width, result->bit + at);
    }
}

void
evaluate_plan_builtin (const gcall *call, const vec<bp_map> &arguments,
                       bp_map *result)
{
  const stored_plan &plan = plan_of (gimple_call_fndecl (call));
  if (plan.expr && VECTOR_TYPE_P (TREE_TYPE (gimple_call_lhs (call))))
    return evaluate_lanes (plan.expr, arguments, result);
  auto_vec<bp_map> maps;
  maps.safe_grow (arguments.length () + plan.n_steps);
  std::copy (arguments.begin (), arguments.end (), maps.begin ());
  bp_scope scope = { lookup_register, maps.address () };
  if (plan.expr)
    return bp_evaluate (plan.expr, &scope, result);
  bp_arena scratch = {};
  for (unsigned n = 0; n < plan.n_steps; n++)
    bp_evaluate (bp_step_expr (&plan.steps[n], &scratch), &scope,
                 &maps[arguments.length () + n]);
  bp_release (&scratch);
  *result = maps[plan.result];
}

tree
declare_plan_builtin (const stored_plan &plan, tree result_type,
                      const vec<tree> &arguments)
{
  auto_vec<tree> types;
  for (tree argument : arguments)
    types.safe_push (TREE_TYPE (argument));
  tree function = build_fn_decl (
      "__builtin_bitperm",
      build_function_type_array (result_type, (int)types.length (),
                                 types.address ()));
  set_decl_built_in_function (function, BUILT_IN_MD,
                              first_code + plans.length ());
  TREE_READONLY (function) = 1;
  plans.safe_push (plan);
  return function;
}

} // namespace bitperm
