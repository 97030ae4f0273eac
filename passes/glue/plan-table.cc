/* SPDX-License-Identifier: GPL-3.0-or-later */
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

void
lookup_register (const void *maps, unsigned reg, bp_map *map)
{
  *map = static_cast<const bp_map *> (maps)[reg];
}

void
evaluate_plan_builtin (const gcall *call, const vec<bp_map> &arguments,
                       bp_map *result)
{
  const stored_plan &plan = plan_of (gimple_call_fndecl (call));
  auto_vec<bp_map> maps;
  maps.safe_grow (arguments.length () + plan.n_steps);
  std::copy (arguments.begin (), arguments.end (), maps.begin ());
  bp_scope scope = { lookup_register, maps.address () };
  bp_arena scratch = {};
  for (unsigned n = 0; n < plan.n_steps; n++)
    bp_evaluate (bp_step_expr (&plan.steps[n], &scratch), &scope,
                 &maps[arguments.length () + n]);
  bp_release (&scratch);
  *result = maps[plan.low];
  if (plan.high == BP_NO_REG)
    return;
  bp_map_slice (result, 0, 2 * BITS_PER_WORD, BP_OPAQUE);
  std::copy_n (maps[plan.high].bit,
               MIN (maps[plan.high].width, (unsigned)BITS_PER_WORD),
               &result->bit[(unsigned)BITS_PER_WORD]);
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
