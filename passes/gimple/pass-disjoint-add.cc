/* Double-word additions that cannot carry become ORs.

   PowerPC expands such an addition into two insns that are joined by the carry
   bit, which hides from the RTL pass that its halves only move bits.  */

#include "gimple/gimple-passes.h"

namespace bitperm
{

namespace
{

/* Reads a function into a graph, for the known bits.  */
class graph_reader final : public translator
{
public:
  graph_reader () : translator (&graph.arena)
  {
    values.safe_grow_cleared (num_ssa_names);
  }
  ~graph_reader () override { bp_graph_clear (&graph); }

  const bp_value *
  read (gimple *stmt)
  {
    const bp_expr *expr
        = graph.n_values < BP_MAX_VALUES ? translate (stmt) : NULL;
    return expr ? values[SSA_NAME_VERSION (gimple_get_lhs (stmt))]
                  = bp_graph_add_statement (&graph, expr, 0)
                : NULL;
  }

  bp_graph graph = {};

private:
  const bp_expr *
  name (tree name) final
  {
    bp_value *&value = values[SSA_NAME_VERSION (name)];
    if (!value)
      value = bp_graph_add_input (&graph, width_of_lane (TREE_TYPE (name)), 0);
    return bp_expr_value (arena, value->width, value->id);
  }

  auto_vec<bp_value *> values;
};

bool
is_double_word_sum (gimple *stmt)
{
  return is_gimple_assign (stmt) && gimple_assign_rhs_code (stmt) == PLUS_EXPR
         && width_of_type (TREE_TYPE (gimple_assign_lhs (stmt)))
                > BITS_PER_WORD
         && !is_exempt_scope (gimple_block (stmt));
}

bool
has_double_word_sum (basic_block bb)
{
  for (gimple_stmt_iterator gsi = gsi_start_bb (bb); !gsi_end_p (gsi);
       gsi_next (&gsi))
    if (is_double_word_sum (gsi_stmt (gsi)))
      return true;
  return false;
}

bool
verify_as_ior (gimple *sum)
{
  tree result = gimple_assign_lhs (sum);
  return verify_definition (
      gimple_location (sum), NULL,
      { result, build2 (BIT_IOR_EXPR, TREE_TYPE (result),
                        gimple_assign_rhs1 (sum), gimple_assign_rhs2 (sum)) });
}

void
rewrite_block (basic_block bb)
{
  graph_reader reader;
  for (gimple_stmt_iterator gsi = gsi_start_bb (bb); !gsi_end_p (gsi);
       gsi_next (&gsi))
    {
      gimple *stmt = gsi_stmt (gsi);
      const bp_value *value = reader.read (stmt);
      if (value && is_double_word_sum (stmt)
          && bp_is_disjoint_sum (&reader.graph, value)
          && may_rewrite (BP_KIND_BITS) && verify_as_ior (stmt))
        {
          note_change (
              gimple_location (stmt),
              xstrdup ("addition of disjoint fields: needs no carry"));
          gimple_assign_set_rhs_code (stmt, BIT_IOR_EXPR);
          update_stmt (stmt);
        }
    }
}

} // namespace

void
rewrite_disjoint_adds (function *fn)
{
  if (!current_machine ().target->hides_carries)
    return;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    if (has_double_word_sum (bb))
      rewrite_block (bb);
}

} // namespace bitperm
