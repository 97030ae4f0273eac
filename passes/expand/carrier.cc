/* GIMPLE cannot say "this instruction", so a plan travels as a call to a
   target builtin whose code no target uses.  The hooks that see target
   builtins are wrapped, to expand it and to hide it from the target, which
   would index its tables with that code.  */

#include "expand/expand.h"
#include "rtl/pass.h"

namespace bitperm
{

/* Each plan has its own code, since GCC takes builtins with one code to be
   equal.  */
static const int first_code = 1 << 24;

struct carried_plan
{
  bp_machine machine, vectors;
  unsigned n_steps;
  bp_step *steps;
  bp_reg result;
  /* Unless this is null, it stands in place of all the above.  */
  const bp_expr *expr;
};

/* They are kept to the end, since GCC may move a call to a new function.  */
static vec<carried_plan> plans;
/* The number of the last function that had a plan with vectors.  */
static int with_vectors = -1;
static bp_arena arena;
static gcc_target wrapped;

bool
has_vector_plans ()
{
  return cfun->funcdef_no == with_vectors;
}

/* REGS holds the sources.  */
static rtx
emit_plan (const carried_plan &plan, vec<rtx> &regs)
{
  if (plan.expr && VECTOR_MODE_P (GET_MODE (regs[0])))
    return expand_lane_shift (plan.expr->op, regs);
  if (plan.expr)
    return expand_expression (plan.expr, regs.address ());
  for (unsigned n = 0; n < plan.n_steps; n++)
    {
      const bp_step *step = &plan.steps[n];
      rtx result
          = step->insn->lane
                ? emit_vector_step (&plan.vectors, step, regs.address ())
                : emit_step (&plan.machine, step, regs.address (), NULL_RTX);
      if (!*regs.safe_push (result))
        return NULL_RTX;
    }
  return regs[plan.result];
}

bool
is_carrier (const_tree function)
{
  return function && fndecl_built_in_p (function, BUILT_IN_MD)
         && DECL_MD_FUNCTION_CODE (function) >= first_code;
}

static const carried_plan &
plan_of (const_tree carrier)
{
  return plans[DECL_MD_FUNCTION_CODE (carrier) - first_code];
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
evaluate_carrier (const gcall *call, const vec<bp_map> &arguments,
                  bp_map *result)
{
  const carried_plan &plan = plan_of (gimple_call_fndecl (call));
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

static rtx
expand_carrier (tree call, rtx target, rtx subtarget, machine_mode mode,
                int ignore)
{
  tree function = get_callee_fndecl (call);
  if (!is_carrier (function))
    return wrapped.expand_builtin (call, target, subtarget, mode, ignore);
  auto_vec<rtx> regs;
  for (int n = 0; n < call_expr_nargs (call); n++)
    {
      tree source = CALL_EXPR_ARG (call, n);
      regs.safe_push (
          force_reg (TYPE_MODE (TREE_TYPE (source)), expand_normal (source)));
    }
  const carried_plan &plan = plan_of (function);
  for (unsigned n = 0; n < plan.n_steps; n++)
    if (plan.steps[n].insn->lane)
      with_vectors = cfun->funcdef_no;
  rtx result = emit_plan (plan, regs);
  /* The old code is gone, but a trial for this function's target passed.  */
  gcc_assert (result);
  return copy_to_reg (view_as (TYPE_MODE (TREE_TYPE (call)), result));
}

static tree
fold_unless_carrier (tree function, int count, tree *arguments, bool ignore)
{
  return is_carrier (function)
             ? NULL_TREE
             : wrapped.fold_builtin (function, count, arguments, ignore);
}

static bool
gimple_fold_unless_carrier (gimple_stmt_iterator *gsi)
{
  return !is_carrier (gimple_call_fndecl (gsi_stmt (*gsi)))
         && wrapped.gimple_fold_builtin (gsi);
}

static bool
reads_pooled_vector (const_rtx pattern)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, pattern, NONCONST)
    if (MEM_P (*iter) && VECTOR_MODE_P (GET_MODE (*iter))
        && SYMBOL_REF_P (XEXP (*iter, 0))
        && CONSTANT_POOL_ADDRESS_P (XEXP (*iter, 0)))
      return true;
  return false;
}

/* Keep combine from folding a plan's constant into an insn that must be split.
   The splitter would build it again in three instructions, and in GCC 12.2
   that overwrites the splitter's own operands.  */
static bool
allows_combined_insn (rtx_insn *insn)
{
  const insn_data_d &pattern = insn_data[INSN_CODE (insn)];
  bool must_be_split = pattern.output_format == INSN_OUTPUT_FORMAT_SINGLE
                       && !strcmp (pattern.output.single, "#");
  return !(must_be_split && has_vector_plans ()
           && reads_pooled_vector (PATTERN (insn)))
         && wrapped.legitimate_combined_insn (insn);
}

static void
wrap_hooks ()
{
  if (wrapped.expand_builtin)
    return;
  wrapped = targetm;
  targetm.expand_builtin = expand_carrier;
  targetm.legitimate_combined_insn = allows_combined_insn;
  targetm.fold_builtin = fold_unless_carrier;
  targetm.gimple_fold_builtin = gimple_fold_unless_carrier;
}

static carried_plan
keep (const bp_problem *problem, const bp_plan *plan, bp_reg result)
{
  unsigned n_steps = MAX (result + 1 - (int)problem->n_sources, 0);
  bp_step *steps = BP_NEW (&arena, bp_step, n_steps);
  for (unsigned n = 0; n < n_steps; n++)
    {
      steps[n] = plan->step[n];
      if (steps[n].constant)
        steps[n].constant
            = bp_expr_constant (&arena, steps[n].width, steps[n].constant)
                  ->constant;
    }
  const bp_machine *machine = problem->machine;
  carried_plan kept
      = { *machine, machine->vectors ? *machine->vectors : *machine, n_steps,
          steps, result };
  kept.machine.vectors = NULL;
  return kept;
}

static bool
can_emit (const carried_plan &plan, const vec<tree> &sources)
{
  trial dry_run;
  auto_vec<rtx> regs;
  for (tree source : sources)
    regs.safe_push (gen_reg_rtx (TYPE_MODE (TREE_TYPE (source))));
  return emit_plan (plan, regs) && can_allocate (get_insns ());
}

static tree
declare_carrier (tree result_type, const vec<tree> &arguments)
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
  return function;
}

static gcall *
carry (tree type, const carried_plan &plan, const vec<tree> &sources)
{
  if (!can_emit (plan, sources))
    return NULL;
  wrap_hooks ();
  gcall *call
      = gimple_build_call_vec (declare_carrier (type, sources), sources);
  plans.safe_push (plan);
  gimple_call_set_lhs (call, make_ssa_name (type, call));
  return call;
}

gcall *
build_carrier (tree type, const bp_problem *problem, const bp_plan *plan,
               bp_reg result, const vec<tree> &sources)
{
  return carry (type, keep (problem, plan, result), sources);
}

gcall *
build_expression_carrier (tree type, const bp_expr *expr,
                          const vec<tree> &values)
{
  carried_plan plan = {};
  plan.expr = bp_expr_copy (&arena, expr);
  return carry (type, plan, values);
}

} // namespace bitperm
