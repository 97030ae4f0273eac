/* Telling the user of code that is a rotate or funnel shift but for the count
   zero, which is often a bug.  */

#include "gimple/count-tree.h"

namespace bitperm
{

const char *
user_name (tree name, const char *otherwise)
{
  for (unsigned depth = 0; name && depth < 6;
       depth++, name = sole_operand (name))
    if (SSA_NAME_IDENTIFIER (name)
        && !(SSA_NAME_VAR (name) && DECL_ARTIFICIAL (SSA_NAME_VAR (name))))
      return IDENTIFIER_POINTER (SSA_NAME_IDENTIFIER (name));
  return otherwise;
}

static bool
is_join (const gimple *stmt)
{
  tree_code code
      = is_gimple_assign (stmt) ? gimple_assign_rhs_code (stmt) : ERROR_MARK;
  return code == BIT_IOR_EXPR || code == BIT_XOR_EXPR || code == PLUS_EXPR;
}

static bool
explain (tree root, tree count)
{
  count_tree code ({ root }, count);
  bp_funnel_query query = code.query (TREE_TYPE (root), count);
  bp_machine machine
      = query.lanes ? current_vector_machine () : current_machine ();
  bp_funnel funnel;
  if (!code.expr
      || bp_find_funnel (&machine, &query, &code.own_arena, &funnel))
    return code.expr;
  query.skips_zero = true;
  if (!bp_find_funnel (&machine, &query, &code.own_arena, &funnel))
    return false;

  gimple *stmt = SSA_NAME_DEF_STMT (root);
  const char *high = user_name (code.part_names[funnel.high], "x"),
             *low = user_name (code.part_names[funnel.low], "y");
  char *outcome
      = is_join (stmt)
            ? xasprintf ("%s %s %s", high,
                         op_symbol_code (gimple_assign_rhs_code (stmt)), low)
            : NULL;
  note_missed (
      location_of_definition (root), "not a %s: gives %s%s%s when `%s` is 0",
      funnel.description.kind == BP_KIND_ROTATE ? "rotate"
                                                : "rotate or funnel shift",
      outcome ? "`" : "", outcome ? outcome : "something else",
      outcome ? "`" : "", user_name (count, "the count"));
  free (outcome);
  return true;
}

void
explain_near_miss (tree root)
{
  gimple *stmt = SSA_NAME_DEF_STMT (root);
  if (!wants_misses () || !(is_join (stmt) || is_a<gphi *> (stmt)))
    return;
  count_tree survey ({ root }, NULL_TREE);
  for (unsigned n = survey.counts.length ();
       n-- && !explain (root, survey.counts[n]);)
    continue;
}

} // namespace bitperm
