/* Rotates and funnel shifts by a variable count.

   This runs after the vectoriser, so it never stops a loop from vectorising.
   A guard that has become useless is left for dead code elimination.  */

#include "expand/expand.h"
#include "gimple/count-tree.h"
#include "rtl/pass.h"

namespace bitperm
{

/* How many statements may lie between a variable shift and the result.  */
static const unsigned max_distance = 6;

static bool
is_available_at (tree name, gimple *stmt)
{
  basic_block defined = gimple_bb (SSA_NAME_DEF_STMT (name));
  if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
    return false;
  return !defined
         || dominated_by_p (CDI_DOMINATORS, gimple_bb (stmt), defined);
}

static void
replace_definition (tree name, gimple_seq seq, tree value)
{
  gimple *old = SSA_NAME_DEF_STMT (name);
  gimple_stmt_iterator gsi = gsi_for_stmt (old);
  gimple_seq_add_stmt (&seq, gimple_build_assign (name, value));
  gimple_seq_set_location (seq, gimple_location (old));
  if (!is_a<gphi *> (old))
    {
      gsi_replace_with_seq (&gsi, seq, false);
      return;
    }
  gimple_stmt_iterator start = gsi_after_labels (gimple_bb (old));
  gsi_insert_seq_before (&start, seq, GSI_SAME_STMT);
  remove_phi_node (&gsi, false);
}

static bool
commit (tree root, const bp_funnel &funnel, const vec<tree> &operands)
{
  tree type = TREE_TYPE (root),
       value = make_ssa_name (
           build_nonstandard_integer_type (funnel.expr->width, true));
  gimple_seq seq = build_expression_carrier (value, funnel.expr, operands);
  if (!seq)
    return false;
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
           after = funnel.ops + funnel.is_masked;
  location_t location = gimple_location (stmt);
  if (after >= before || !may_rewrite (funnel.idiom.kind)
      || !commit (root, funnel, operands))
    return false;
  char text[160];
  snprintf (text, sizeof text, "%s: instructions %u -> %u", funnel.idiom.text,
            before, after);
  note_change (location, text);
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

/* Collect NAME, and the names computed from it within DISTANCE statements.  */
static void
collect_roots (tree name, unsigned distance, bitmap seen, vec<tree> &roots)
{
  if (!name || TREE_CODE (name) != SSA_NAME
      || !width_of_type (TREE_TYPE (name))
      || !bitmap_set_bit (seen, SSA_NAME_VERSION (name)))
    return;
  use_operand_p use;
  gimple *user;
  if (distance && single_imm_use (name, &use, &user)
      && (is_a<gphi *> (user) || is_gimple_assign (user)))
    collect_roots (is_a<gphi *> (user) ? gimple_phi_result (user)
                                       : gimple_get_lhs (user),
                   distance - 1, seen, roots);
  roots.safe_push (name);
}

/* A result that has been replaced leaves the roots within it unused.  */
static bool
is_needed (tree name)
{
  use_operand_p use;
  gimple *user;
  for (unsigned n = 0; n < max_distance && single_imm_use (name, &use, &user);
       n++)
    {
      name = is_a<gphi *> (user)       ? gimple_phi_result (user)
             : is_gimple_assign (user) ? gimple_assign_lhs (user)
                                       : NULL_TREE;
      if (!name || TREE_CODE (name) != SSA_NAME)
        return true;
    }
  return !has_zero_uses (name);
}

static void
rewrite_funnels (function *fn)
{
  forget_carried_plans ();
  auto_bitmap seen;
  auto_vec<tree> roots;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple_stmt_iterator gsi = gsi_start_bb (bb); !gsi_end_p (gsi);
         gsi_next (&gsi))
      if (is_variable_shift (gsi_stmt (gsi)))
        collect_roots (gimple_get_lhs (gsi_stmt (gsi)), max_distance, seen,
                       roots);
  if (roots.is_empty () || num_ssa_names > BP_MAX_VALUES)
    return;

  bp_machine machine = current_machine ();
  machine.word_bits = BITS_PER_WORD;
  calculate_dominance_info (CDI_DOMINATORS);

  for (tree root : roots)
    if (is_needed (root))
      try_root (root, &machine);
}

const pass_description funnel_pass
    = { GIMPLE_PASS, "bitperm_funnels", "veclower2", PASS_POS_INSERT_BEFORE,
        0,           rewrite_funnels };

} // namespace bitperm
