/* GIMPLE cannot say "this instruction", so a plan travels as a call to a
   target builtin whose code no target uses.  The hooks that see target
   builtins are wrapped, to expand it and to hide it from the target, which
   would index its tables with that code.  */

#include "rtl/rtl-passes.h"

namespace bitperm
{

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
emit_plan (const stored_plan &plan, vec<rtx> &regs)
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

static rtx
expand_plan_builtin (tree call, rtx target, rtx subtarget, machine_mode mode,
                     int ignore)
{
  tree function = get_callee_fndecl (call);
  if (!is_plan_builtin (function))
    return wrapped.expand_builtin (call, target, subtarget, mode, ignore);
  auto_vec<rtx> regs;
  for (int n = 0; n < call_expr_nargs (call); n++)
    {
      tree source = CALL_EXPR_ARG (call, n);
      regs.safe_push (
          force_reg (TYPE_MODE (TREE_TYPE (source)), expand_normal (source)));
    }
  const stored_plan &plan = plan_of (function);
  for (unsigned n = 0; n < plan.n_steps; n++)
    if (plan.steps[n].insn->lane)
      with_vectors = cfun->funcdef_no;
  rtx result = emit_plan (plan, regs);
  /* The old code is gone, but a trial for this function's target passed.  */
  gcc_assert (result);
  return copy_to_reg (view_as (TYPE_MODE (TREE_TYPE (call)), result));
}

static tree
fold_unless_plan (tree function, int count, tree *arguments, bool ignore)
{
  return is_plan_builtin (function)
             ? NULL_TREE
             : wrapped.fold_builtin (function, count, arguments, ignore);
}

static bool
gimple_fold_unless_plan (gimple_stmt_iterator *gsi)
{
  return !is_plan_builtin (gimple_call_fndecl (gsi_stmt (*gsi)))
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
  targetm.expand_builtin = expand_plan_builtin;
  targetm.legitimate_combined_insn = allows_combined_insn;
  targetm.fold_builtin = fold_unless_plan;
  targetm.gimple_fold_builtin = gimple_fold_unless_plan;
}

static stored_plan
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
  stored_plan kept
      = { *machine, machine->vectors ? *machine->vectors : *machine, n_steps,
          steps, result };
  kept.machine.vectors = NULL;
  return kept;
}

static bool
can_emit (const stored_plan &plan, const vec<tree> &sources)
{
  trial dry_run;
  auto_vec<rtx> regs;
  for (tree source : sources)
    regs.safe_push (gen_reg_rtx (TYPE_MODE (TREE_TYPE (source))));
  return emit_plan (plan, regs) && can_allocate (get_insns ());
}

static gcall *
carry (tree type, const stored_plan &plan, const vec<tree> &sources)
{
  if (!can_emit (plan, sources))
    return NULL;
  wrap_hooks ();
  gcall *call = gimple_build_call_vec (
      declare_plan_builtin (plan, type, sources), sources);
  gimple_call_set_lhs (call, make_ssa_name (type, call));
  return call;
}

gcall *
build_plan_builtin (tree type, const bp_problem *problem, const bp_plan *plan,
                    bp_reg result, const vec<tree> &sources)
{
  return carry (type, keep (problem, plan, result), sources);
}

gcall *
build_expression_builtin (tree type, const bp_expr *expr,
                          const vec<tree> &values)
{
  stored_plan plan = {};
  plan.expr = bp_expr_copy (&arena, expr);
  return carry (type, plan, values);
}

} // namespace bitperm
