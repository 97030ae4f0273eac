/* Choices on a single bit, such as a & 8 ? b | 1 : b & ~1, which only move
   bits.  They become a plan, and the branch goes.  */

#include "expand/expand.h"
#include "gimple/count-tree.h"
#include "rtl/pass.h"

namespace bitperm
{

static bool
is_choice (const gimple *stmt)
{
  if (is_gimple_assign (stmt))
    return gimple_assign_rhs_code (stmt) == COND_EXPR;
  return is_a<const gphi *> (stmt) && gimple_phi_num_args (stmt) == 2
         && gimple_bb (stmt)->loop_father->header != gimple_bb (stmt);
}

/* Describe the problem's sources, whose values are the versions in NUMBERS. */
static bool
find_sources (bp_problem *problem, const unsigned *numbers, gimple *stmt,
              vec<tree> &sources)
{
  for (unsigned n = 0; n < problem->n_sources; n++)
    {
      tree name = *sources.safe_push (ssa_name (numbers[n]));
      unsigned width = width_of_type (TREE_TYPE (name));
      if (!is_available_at (name, stmt)
          || !type_has_mode_precision_p (TREE_TYPE (name))
          || width > BITS_PER_WORD)
        return false;
      problem->source[n] = { width, 0, BP_IN_REGISTER, BP_NO_HOME, true };
    }
  return true;
}

static void
try_choice (tree root, const bp_machine *machine)
{
  static bp_rewrite rewrite;
  bp_problem *problem = &rewrite.region.problem;
  gimple *stmt = SSA_NAME_DEF_STMT (root);
  unsigned numbers[BP_MAX_SOURCES];
  auto_vec<tree> sources;
  if (VECTOR_TYPE_P (TREE_TYPE (root)))
    return;
  count_tree code ({ root }, NULL_TREE);
  if (!code.expr || !code.has_choice ()
      || !type_has_mode_precision_p (TREE_TYPE (root))
      || !bp_pose_expression (problem, machine, code.expr, numbers)
      || !find_sources (problem, numbers, stmt, sources)
      || bp_find_plan (problem, &rewrite.plan, dump_file) != BP_SOLVED)
    return;

  unsigned before = code.dying_ops (sources), after = rewrite.plan.cost.ops;
  rewrite.idiom = bp_recognise (problem);
  if (after >= before || !may_rewrite (rewrite.idiom.kind))
    return;
  gcall *call = build_carrier (TREE_TYPE (root), &rewrite,
                               rewrite.plan.n_steps, sources);
  if (!call)
    return;
  note_estimated_change (gimple_location (stmt), &rewrite.idiom, before,
                         after);
  replace_definition (root, call, gimple_call_lhs (call));
}

static void
rewrite_choices (function *fn)
{
  auto_vec<tree> roots;
  find_roots (fn, is_choice, roots);
  bp_machine machine = current_machine ();
  for (tree root : roots)
    if (is_needed (root))
      try_choice (root, &machine);
}

const pass_description choice_pass
    = { GIMPLE_PASS, "bitperm_choices", "veclower2", PASS_POS_INSERT_BEFORE,
        0,           rewrite_choices };

} // namespace bitperm
