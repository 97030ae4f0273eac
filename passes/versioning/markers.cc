/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "versioning/markers.h"

namespace bitperm
{
namespace
{

/* The space keeps it from programs.  */
const char name[] = "bitperm choice";

gcall *
insert_marker (gcond *test, tree type)
{
  /* It touches no memory.  Were it const, GCC could move its test out of a
     loop.  */
  tree callee
      = build_fn_decl (name, build_function_type_list (type, NULL_TREE));
  DECL_IS_NOVOPS (callee) = true;
  set_call_expr_flags (callee, ECF_LEAF);
  gcall *call = gimple_build_call (callee, 0);
  gimple_call_set_lhs (call, make_ssa_name (type));
  gimple_stmt_iterator gsi = gsi_for_stmt (test);
  gsi_insert_before (&gsi, call, GSI_SAME_STMT);
  return call;
}

bool
find_sides_of (gcall *call, edge *holds, edge *fails)
{
  use_operand_p use;
  gimple *test;
  if (!gimple_call_lhs (call)
      || !single_imm_use (gimple_call_lhs (call), &use, &test)
      || !is_a<gcond *> (test))
    return false;
  tree outcome = fold_binary (gimple_cond_code (test), boolean_type_node,
                              boolean_true_node, gimple_cond_rhs (test));
  if (!outcome || TREE_CODE (outcome) != INTEGER_CST)
    return false;
  extract_true_false_edges_from_block (gimple_bb (test), holds, fails);
  if (integer_zerop (outcome))
    std::swap (*holds, *fails);
  return true;
}

} // namespace

marker
mark_condition (gcond *test)
{
  gcall *call = insert_marker (test, boolean_type_node);
  gimple_cond_set_condition (test, NE_EXPR, gimple_call_lhs (call),
                             boolean_false_node);
  update_stmt (test);
  /* Either side may be the one that stays, so neither may go cold.  */
  for (edge way : gimple_bb (test)->succs)
    way->probability = profile_probability::even ();
  /* A second call keeps GCC from joining the next test to this one.  */
  edge holds, fails;
  extract_true_false_edges_from_block (gimple_bb (test), &holds, &fails);
  gsi_insert_on_edge_immediate (
      holds, gimple_build_call (gimple_call_fndecl (call), 0));
  return DECL_UID (gimple_call_fndecl (call));
}

marker
mark_bound (gcond *test)
{
  gcall *call = insert_marker (test, TREE_TYPE (gimple_cond_rhs (test)));
  gimple_cond_set_rhs (test, gimple_call_lhs (call));
  update_stmt (test);
  return DECL_UID (gimple_call_fndecl (call));
}

marker_calls::marker_calls (function *fn)
{
  tree identifier = get_identifier (name);
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      if (tree callee
          = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE)
        if (DECL_NAME (callee) == identifier)
          calls.safe_push ({ DECL_UID (callee), as_a<gcall *> (stmt) });
  std::sort (calls.begin (), calls.end (), [] (entry a, entry b) {
    return a.first != b.first
               ? a.first < b.first
               : gimple_bb (a.second)->index < gimple_bb (b.second)->index;
  });
}

const marker_calls::entry *
marker_calls::first_of (marker which) const
{
  return std::partition_point (calls.begin (), calls.end (), [=] (entry each) {
    return each.first < which;
  });
}

bool
marker_calls::has (marker which) const
{
  return first_of (which) != first_of (which + 1);
}

bool
marker_calls::find_sides (marker which, edge *holds, edge *fails) const
{
  return std::any_of (
      first_of (which), first_of (which + 1),
      [=] (entry each) { return find_sides_of (each.second, holds, fails); });
}

void
marker_calls::settle_condition (marker which, bool holds) const
{
  edge ways[2];
  for (const entry *each = first_of (which); each < first_of (which + 1);
       each++)
    if (find_sides_of (each->second, &ways[true], &ways[false]))
      {
        ways[holds]->probability = profile_probability::always ();
        ways[!holds]->probability = profile_probability::never ();
      }
  settle_bound (which, holds);
}

void
marker_calls::settle_bound (marker which, uint64_t value) const
{
  for (const entry *each = first_of (which); each < first_of (which + 1);
       each++)
    {
      if (tree result = gimple_call_lhs (each->second))
        replace_uses_by (result, build_int_cstu (TREE_TYPE (result), value));
      gimple_stmt_iterator gsi = gsi_for_stmt (each->second);
      gsi_remove (&gsi, true);
      release_defs (each->second);
    }
}

} // namespace bitperm
