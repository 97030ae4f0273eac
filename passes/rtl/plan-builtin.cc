/* SPDX-License-Identifier: GPL-3.0-or-later */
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

static rtx
emit_pair (rtx low, rtx high)
{
  machine_mode mode = int_mode_for_size (2 * BITS_PER_WORD, 0).require ();
  rtx pair = gen_reg_rtx (mode);
  emit_clobber (pair);
  emit_move_insn (gen_lowpart (word_mode, pair), view_as (word_mode, low));
  emit_move_insn (gen_highpart (word_mode, pair), view_as (word_mode, high));
  return pair;
}

/* REGS holds the sources.  */
static rtx
emit_plan (const stored_plan &plan, vec<rtx> &regs)
{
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
  return plan.high == BP_NO_REG ? regs[plan.low]
                                : emit_pair (regs[plan.low], regs[plan.high]);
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

static bp_step *
keep (const bp_step *given, unsigned n_steps)
{
  bp_step *steps = BP_NEW (&arena, bp_step, n_steps);
  for (unsigned n = 0; n < n_steps; n++)
    {
      steps[n] = given[n];
      if (steps[n].constant)
        steps[n].constant
            = bp_expr_constant (&arena, steps[n].width, steps[n].constant)
                  ->constant;
    }
  return steps;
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

gcall *
build_plan_builtin (tree type, const bp_machine *machine, const bp_step *steps,
                    bp_reg low, bp_reg high, const vec<tree> &sources)
{
  unsigned n_steps = MAX (MAX (low, high) + 1 - (int)sources.length (), 0);
  stored_plan plan
      = { *machine, machine->vectors ? *machine->vectors : *machine,
          n_steps,  keep (steps, n_steps),
          low,      high };
  plan.machine.vectors = NULL;
  if (!can_emit (plan, sources))
    return NULL;
  wrap_hooks ();
  gcall *call = gimple_build_call_vec (
      declare_plan_builtin (plan, type, sources), sources);
  gimple_call_set_lhs (call, make_ssa_name (type, call));
  return call;
}

} // namespace bitperm
