#include "gimple/count-tree.h"

namespace bitperm
{

/* Names visited, counting each use.  */
static const unsigned max_tree = 48;

count_tree::count_tree (const root &top, tree count)
    : translator (&own_arena), count (count), top (top)
{
  const bp_expr *whole = name (top.name);
  if (top.link)
    whole = bp_expr_new (
        arena, op_of (gimple_assign_rhs_code (top.link), TREE_TYPE (top.name)),
        whole->width, whole, name (top.other), NULL);
  expr = size <= max_tree && (!count || count_uses) ? whole : NULL;
  if (!expr || !count)
    return;
  hash_set<gimple *> own;
  find_dying (vNULL, own);
  for (const node &each : nodes)
    if (!own.contains (SSA_NAME_DEF_STMT (each.name)))
      shared.safe_push (each.expr);
}

bp_funnel_query
count_tree::query (tree type, tree amount)
{
  const bp_expr *computed = NULL;
  for (const node &each : nodes)
    computed = each.name == amount ? each.expr : computed;
  unsigned lanes
      = VECTOR_TYPE_P (type) ? TYPE_VECTOR_SUBPARTS (type).to_constant () : 0;
  return { expr,
           SSA_NAME_VERSION (count),
           width_of_lane (TREE_TYPE (count)),
           parts.length (),
           parts.address (),
           shared.length (),
           shared.address (),
           lanes,
           lanes && !VECTOR_TYPE_P (TREE_TYPE (count)),
           !lanes && is_a<gphi *> (SSA_NAME_DEF_STMT (top.name))
               ? (uint64_t)get_nonzero_bits (count).elt (0)
               : 0,
           computed };
}

tree
sole_operand (tree name)
{
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  tree operand = is_gimple_assign (stmt) && !gimple_vuse (stmt)
                     ? single_ssa_tree_operand (stmt, SSA_OP_USE)
                     : NULL_TREE;
  return operand && width_of_lane (TREE_TYPE (operand)) ? operand : NULL_TREE;
}

void
count_tree::note_count (gimple *stmt)
{
  if (counts.is_empty () && is_variable_shift (stmt))
    for (tree x = gimple_assign_rhs2 (stmt); x && counts.length () < 6;
         x = sole_operand (x))
      counts.safe_push (x);
}

const bp_expr *
count_tree::name (tree name)
{
  const bp_expr *leaf = bp_expr_value (arena, width_of_lane (TREE_TYPE (name)),
                                       SSA_NAME_VERSION (name));
  count_uses += name == count;
  if (name == count || ++size > max_tree || ++visits > 4 * max_tree)
    return leaf;

  gimple *stmt = SSA_NAME_DEF_STMT (name);
  unsigned uses = count_uses, old_size = size, old_nodes = nodes.length (),
           old_parts = parts.length ();
  const bp_expr *whole = NULL;
  gcond *guard = NULL;
  note_count (stmt);
  if (!SSA_NAME_IS_DEFAULT_DEF (name)
      && !is_exempt_scope (gimple_block (stmt)))
    whole = is_a<gphi *> (stmt) ? translate_phi (as_a<gphi *> (stmt), &guard)
                                : translate (stmt);
  if (guard)
    guards.safe_push (guard);

  /* However a value that is no mere move of bits came about, it is a leaf.  */
  bool is_part = uses == count_uses;
  if (!whole || (is_part && (size > max_tree || !bp_only_moves_bits (whole))))
    {
      whole = leaf;
      size = old_size;
      count_uses = uses;
      nodes.truncate (old_nodes);
      parts.truncate (old_parts);
      part_names.truncate (old_parts);
    }
  else
    nodes.safe_push ({ name, whole });
  if (uses == count_uses && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
    {
      parts.safe_push (whole);
      part_names.safe_push (name);
    }
  return whole;
}

static bool
is_used_only_by (tree name, hash_set<gimple *> &users)
{
  use_operand_p use;
  imm_use_iterator iterator;
  FOR_EACH_IMM_USE_FAST (use, iterator, name)
    if (!is_gimple_debug (USE_STMT (use)) && !users.contains (USE_STMT (use)))
      return false;
  return true;
}

unsigned
count_tree::count_variable_shifts () const
{
  unsigned shifts = 0;
  for (const node &each : nodes)
    shifts += is_variable_shift (SSA_NAME_DEF_STMT (each.name))
              && each.expr->op <= BP_SAR;
  return shifts;
}

static unsigned
estimate_ops (tree name, const bp_expr *expr)
{
  bool is_vector = VECTOR_TYPE_P (TREE_TYPE (name));
  bp_machine machine
      = is_vector ? current_vector_machine () : current_machine ();
  if (!is_vector)
    return bp_estimate_ops (&machine, expr);
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  return bp_estimate_lane_ops (
      &machine, expr, TYPE_VECTOR_SUBPARTS (TREE_TYPE (name)).to_constant (),
      is_variable_shift (stmt)
          && !VECTOR_TYPE_P (TREE_TYPE (gimple_assign_rhs2 (stmt))));
}

/* Add to DYING the statements that only the root needs, other than for KEPT.
   Returns what they cost.  */
unsigned
count_tree::find_dying (const vec<tree> &kept, hash_set<gimple *> &dying)
{
  for (gimple *guard : guards)
    dying.add (guard);
  unsigned ops = top.link != NULL;
  /* A name with two users in the tree comes before each of them.  */
  for (unsigned n = nodes.length (); n--;)
    {
      tree name = nodes[n].name;
      if (name == top.name || name == top.other
          || (!kept.contains (name) && is_used_only_by (name, dying)))
        ops += dying.add (SSA_NAME_DEF_STMT (name))
                   ? 0
                   : estimate_ops (name, nodes[n].expr);
    }
  return ops;
}

unsigned
count_tree::dying_ops (const vec<tree> &kept)
{
  hash_set<gimple *> dying;
  return find_dying (kept, dying);
}

} // namespace bitperm
