/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The values that loops carry.  Each SSA name is a node.  So is each loop's
   memory at fixed addresses, where a cipher's state often lives.  */

#include "gimple/gimple-passes.h"
#include "glue/recurrences.h"

namespace bitperm
{

static recurrences found;
/* Those that existed then.  */
static vec<bool> is_known;
/* By number, whether each loop makes a call.  */
static std::vector<bool> is_calling;

static bool
has_fixed_address (gimple *stmt, class loop *loop)
{
  if (!gimple_assign_single_p (stmt))
    return true;
  tree name;
  ssa_op_iter iterator;
  FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_USE)
    {
      basic_block bb = gimple_bb (SSA_NAME_DEF_STMT (name));
      if (name != gimple_assign_rhs1 (stmt) && bb
          && flow_bb_inside_loop_p (loop, bb))
        return false;
    }
  return true;
}

static void
add_statement (gimple *stmt, unsigned memory)
{
  tree result
      = is_a<gphi *> (stmt) ? gimple_phi_result (stmt) : gimple_get_lhs (stmt);
  bool is_name = result && TREE_CODE (result) == SSA_NAME,
       is_fixed = gimple_vuse (stmt)
                  && has_fixed_address (stmt, gimple_bb (stmt)->loop_father);
  use_operand_p use;
  ssa_op_iter iterator;
  FOR_EACH_PHI_OR_STMT_USE (use, stmt, iterator, SSA_OP_USE)
    if (TREE_CODE (USE_FROM_PTR (use)) == SSA_NAME)
      {
        if (is_name)
          found.feeds (SSA_NAME_VERSION (USE_FROM_PTR (use)),
                       SSA_NAME_VERSION (result));
        if (is_fixed && gimple_vdef (stmt))
          found.feeds (SSA_NAME_VERSION (USE_FROM_PTR (use)), memory);
      }
  if (is_fixed && is_name)
    found.feeds (memory, SSA_NAME_VERSION (result));
}

/* GCC may make a conditional move of PHI, which then waits for the test.  */
static void
add_choice (gphi *phi)
{
  basic_block bb = gimple_bb (phi);
  gimple *test = gsi_stmt (
      gsi_last_nondebug_bb (get_immediate_dominator (CDI_DOMINATORS, bb)));
  tree name;
  ssa_op_iter iterator;
  if (test && is_a<gcond *> (test) && bb->loop_father->header != bb)
    FOR_EACH_SSA_TREE_OPERAND (name, test, iterator, SSA_OP_USE)
      found.feeds (SSA_NAME_VERSION (name),
                   SSA_NAME_VERSION (gimple_phi_result (phi)));
}

/* If STMT is a call that is more than an instruction, note its loops.  */
static void
note_call (gimple *stmt)
{
  if (is_gimple_call (stmt) && gimple_vuse (stmt)
      && !gimple_call_internal_p (stmt)
      && !gimple_call_builtin_p (stmt, BUILT_IN_MD))
    for (class loop *loop = gimple_bb (stmt)->loop_father; loop;
         loop = loop_outer (loop))
      is_calling[loop->num] = true;
}

static void
find_recurrences ()
{
  found.begin (num_ssa_names + number_of_loops (cfun));
  calculate_dominance_info (CDI_DOMINATORS);
  is_known.truncate (0);
  for (unsigned n = 0; n < num_ssa_names; n++)
    is_known.safe_push (ssa_name (n));
  is_calling.assign (number_of_loops (cfun), false);
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    {
      unsigned memory = num_ssa_names + bb->loop_father->num;
      if (!loop_outer (bb->loop_father))
        continue;
      for (gphi_iterator gsi = gsi_start_nonvirtual_phis (bb);
           !gsi_end_p (gsi); gsi_next_nonvirtual_phi (&gsi))
        {
          add_statement (gsi.phi (), memory);
          add_choice (gsi.phi ());
        }
      for (gimple *stmt : statements_of (bb))
        {
          add_statement (stmt, memory);
          note_call (stmt);
        }
    }
  found.finish ();
}

void
place_in_loop (bp_value *value, tree name)
{
  basic_block bb = gimple_bb (SSA_NAME_DEF_STMT (name));
  value->is_in_loop = bb && current_loops && loop_outer (bb->loop_father);
  if (!value->is_in_loop)
    return;
  if (found.is_stale ())
    find_recurrences ();
  value->is_in_quiet_loop = !is_calling[bb->loop_father->num];
  /* A name that a rewrite has added is carried if the one that it leads to
     is.  */
  use_operand_p use;
  gimple *user;
  while ((SSA_NAME_VERSION (name) >= is_known.length ()
          || !is_known[SSA_NAME_VERSION (name)]))
    if (single_imm_use (name, &use, &user) && is_gimple_assign (user)
        && !gimple_vdef (user))
      name = gimple_assign_lhs (user);
    else
      return;
  value->recurrence = found.of (SSA_NAME_VERSION (name));
}

} // namespace bitperm
