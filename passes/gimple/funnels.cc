/* Rotates and funnel shifts by a variable count.

   This runs after the vectoriser, so it never stops a loop from vectorising.
   A guard that has become useless is left for dead code elimination.  */

#include "expand/expand.h"
#include "gimple/count-tree.h"
#include "rtl/pass.h"

namespace bitperm
{

static bool
commit (tree root, const bp_funnel &funnel, const vec<tree> &operands)
{
  gimple_seq seq = build_expression_carrier (
      build_nonstandard_integer_type (funnel.expr->width, true), funnel.expr,
      operands);
  if (!seq)
    return false;
  tree type = TREE_TYPE (root), value = gimple_get_lhs (seq);
  if (funnel.is_inverted)
    value = gimple_build (&seq, BIT_NOT_EXPR, TREE_TYPE (value), value);
  value = gimple_convert (&seq, type, value);
  if (funnel.is_masked)
    {
      HOST_WIDE_INT words[]
          = { (HOST_WIDE_INT)bp_mask_word (&funnel.mask, 0, 64),
              (HOST_WIDE_INT)bp_mask_word (&funnel.mask, 64, 64) };
      tree mask
          = wide_int_to_tree (type, wide_int::from_array (words, 2, 128));
      value = gimple_build (&seq, BIT_AND_EXPR, type, value, mask);
    }
  replace_definition (root, seq, value);
  return true;
}

static bool
try_count (tree root, tree count, const bp_machine *machine)
{
  count_tree code (root, count);
  bp_funnel_query query = { code.expr, SSA_NAME_VERSION (count),
                            width_of_type (TREE_TYPE (count)),
                            code.parts.length (), code.parts.address () };
  bp_funnel funnel;
  if (!code.expr
      || !bp_find_funnel (machine, &query, &code.own_arena, &funnel))
    return false;

  gimple *stmt = SSA_NAME_DEF_STMT (root);
  auto_vec<tree> operands;
  for (tree operand :
       { code.part_names[funnel.high], code.part_names[funnel.low], count })
    if (!is_available_at (*operands.safe_push (operand), stmt)
        || !type_has_mode_precision_p (TREE_TYPE (operand)))
      return false;
  unsigned before = code.dying_ops (machine, operands),
           after = funnel.ops + funnel.is_inverted + funnel.is_masked;
  location_t location = gimple_location (stmt);
  if (after >= before || !may_rewrite (funnel.idiom.kind)
      || !commit (root, funnel, operands))
    return false;
  note_estimated_change (location, &funnel.idiom, before, after);
  return true;
}

/* The furthest candidate for the count goes first, since more dies with it. */
static void
try_root (tree root, const bp_machine *machine)
{
  count_tree survey (root, NULL_TREE);
  for (unsigned n = survey.counts.length (); n--;)
    if (try_count (root, survey.counts[n], machine))
      return;
}

static void
rewrite_funnels (function *fn)
{
  forget_carried_plans ();
  auto_vec<tree> roots;
  find_roots (fn, is_variable_shift, roots);
  bp_machine machine = current_machine ();
  for (tree root : roots)
    if (is_needed (root))
      try_root (root, &machine);
}

const pass_description funnel_pass
    = { GIMPLE_PASS, "bitperm_funnels", "veclower2", PASS_POS_INSERT_BEFORE,
        0,           rewrite_funnels };

} // namespace bitperm
