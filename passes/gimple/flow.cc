/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Blocks and loops.  */

#include "gimple/gimple-passes.h"

namespace bitperm
{

void
list_in_order (function *fn, vec<basic_block> &blocks)
{
  auto_vec<int> order;
  order.safe_grow (n_basic_blocks_for_fn (fn));
  order.truncate (
      pre_and_rev_post_order_compute (NULL, order.address (), false));
  for (int index : order)
    blocks.safe_push (BASIC_BLOCK_FOR_FN (fn, index));
}

void
list_blocks (class loop *loop, vec<basic_block> &blocks)
{
  /* GCC's own walk needs dominators, which change as loops are removed.  */
  hash_set<basic_block> seen;
  seen.add (*blocks.safe_push (loop->header));
  for (unsigned n = 0; n < blocks.length (); n++)
    for (edge next : blocks[n]->succs)
      if (flow_bb_inside_loop_p (loop, next->dest) && !seen.add (next->dest))
        blocks.safe_push (next->dest);
}

/* A guessed profile cannot say whether the guards hold, so there the old code
   stays as warm as stock GCC has it.  */
void
scale_profile (const vec<basic_block> &old, profile_probability share)
{
  if (profile_status_for_fn (cfun) == PROFILE_READ)
    for (basic_block bb : old)
      bb->count = bb->count.apply_probability (share);
}

bool
afford_copies (class loop *around, unsigned statements)
{
  double copies = 1;
  for (class loop *loop = around; loop; loop = loop_outer (loop))
    if (loop->unroll > 1 && loop->unroll != USHRT_MAX)
      copies *= loop->unroll;
  /* In so long a block, each takes GCC twice the usual time.  */
  double work = (copies - 1) * 2 * statements;
  if (work > 0 && work * (int)BP_WORK_NEW_STATEMENT > (double)bp_budget)
    return false;
  bp_spend (BP_WORK_NEW_STATEMENT, (uint64_t)work);
  return true;
}

bool
is_used_after (tree name, class loop *loop)
{
  use_operand_p use;
  imm_use_iterator iterator;
  FOR_EACH_IMM_USE_FAST (use, iterator, name)
    if (!is_gimple_debug (USE_STMT (use))
        && !flow_bb_inside_loop_p (loop, gimple_bb (USE_STMT (use))))
      return true;
  return false;
}

std::vector<gimple *>
statements_of (basic_block bb)
{
  std::vector<gimple *> all;
  for (gimple_stmt_iterator gsi = gsi_start_nondebug_after_labels_bb (bb);
       !gsi_end_p (gsi); gsi_next_nondebug (&gsi))
    all.push_back (gsi_stmt (gsi));
  return all;
}

std::vector<gimple *>
statements_of (class loop *loop)
{
  auto_vec<basic_block> blocks;
  list_blocks (loop, blocks);
  std::vector<gimple *> all;
  for (basic_block bb : blocks)
    for (gimple *stmt : statements_of (bb))
      all.push_back (stmt);
  return all;
}

unsigned
count_statements (class loop *loop)
{
  return statements_of (loop).size ();
}

static bool
streams_through_memory (class loop *loop)
{
  bool any = false;
  for (gimple *stmt : statements_of (loop))
    if (gimple_vuse (stmt) && !(any = is_gimple_assign (stmt)))
      return false;
  return any;
}

/* At -O2, GCC vectorises only loops that need no scalar turns at the end.  */
static bool
suits_cost_model (class loop *loop)
{
  if (loop->force_vectorize
      || flag_vect_cost_model != VECT_COST_MODEL_VERY_CHEAP)
    return true;
  for (gimple *stmt : statements_of (loop))
    if (is_a<gcond *> (stmt) && loop_exits_from_bb_p (loop, gimple_bb (stmt))
        && TREE_CODE (gimple_cond_rhs (stmt)) != INTEGER_CST)
      return false;
  return true;
}

unsigned
lanes_in (class loop *loop, unsigned width)
{
  if (!loop_outer (loop) || loop->inner
      || !(flag_tree_loop_vectorize || loop->force_vectorize)
      || loop->dont_vectorize || optimize_loop_for_size_p (loop)
      || !streams_through_memory (loop) || !suits_cost_model (loop))
    return 1;
  machine_mode mode
      = targetm.vectorize.preferred_simd_mode (width > 32   ? DImode
                                               : width > 16 ? SImode
                                               : width > 8  ? HImode
                                                            : QImode);
  return VECTOR_MODE_P (mode) && width <= 64
             ? GET_MODE_NUNITS (mode).to_constant ()
             : 1;
}

static location_t
last_location (basic_block bb)
{
  gimple *stmt = gsi_stmt (gsi_last_nondebug_bb (bb));
  return stmt ? gimple_location (stmt) : UNKNOWN_LOCATION;
}

location_t
location_of_loop (class loop *loop)
{
  return last_location (loop->header);
}

/* A PHI has none of its own, so give that of its branch.  */
location_t
location_of_definition (tree name)
{
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  return is_a<gphi *> (stmt) ? last_location (
             get_immediate_dominator (CDI_DOMINATORS, gimple_bb (stmt)))
                             : gimple_location (stmt);
}

void
forget_variables (basic_block path, const vec<basic_block> &old)
{
  hash_set<tree> forgotten;
  gimple_stmt_iterator start = gsi_after_labels (path);
  for (basic_block bb : old)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      if (gimple_debug_bind_p (stmt)
          && TREE_CODE (gimple_debug_bind_get_var (stmt)) != LABEL_DECL
          && !forgotten.add (gimple_debug_bind_get_var (stmt)))
        gsi_insert_before (&start,
                           gimple_build_debug_bind (
                               gimple_debug_bind_get_var (stmt), NULL, stmt),
                           GSI_SAME_STMT);
}

} // namespace bitperm
