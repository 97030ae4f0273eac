/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which statements a tracer can run, and their prices.  */

#include "trace/tracer.h"

namespace bitperm
{

static bool
is_block_copy (gimple *stmt)
{
  return (gimple_call_builtin_p (stmt, BUILT_IN_MEMCPY)
          || gimple_call_builtin_p (stmt, BUILT_IN_MEMMOVE)
          || gimple_call_builtin_p (stmt, BUILT_IN_MEMSET))
         && TREE_CODE (gimple_call_arg (stmt, 2)) == INTEGER_CST;
}

static bool
is_polymorphic (const_tree type)
{
  type = TYPE_MAIN_VARIANT (type);
  return RECORD_OR_UNION_TYPE_P (type) && TYPE_BINFO (type)
         && polymorphic_type_binfo_p (TYPE_BINFO (type));
}

/* GCC tells the class of an object from the stores to its pointer to a virtual
   table, and knows those by their types.  */
static bool
may_change_class (gimple *stmt)
{
  if (!gimple_store_p (stmt))
    return false;
  tree type = TREE_TYPE (gimple_get_lhs (stmt));
  static type_property polymorphic = { is_polymorphic };
  if (AGGREGATE_TYPE_P (type))
    return polymorphic.holds_within (type);
  return POINTER_TYPE_P (type) && FUNCTION_POINTER_TYPE_P (TREE_TYPE (type));
}

bool
is_traceable (gimple *stmt)
{
  if (gimple_code (stmt) == GIMPLE_PREDICT || gimple_nop_p (stmt)
      || gimple_clobber_p (stmt))
    return true;
  if (gimple_has_volatile_ops (stmt) || stmt_could_throw_p (cfun, stmt)
      || is_exempt_scope (gimple_block (stmt)) || may_change_class (stmt))
    return false;
  tree name;
  ssa_op_iter iterator;
  FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_USE | SSA_OP_DEF)
    if (!traced_width (TREE_TYPE (name))
        || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
      return false;
  if (!is_gimple_call (stmt))
    return is_gimple_assign (stmt) || is_a<gcond *> (stmt);
  tree result = gimple_call_lhs (stmt);
  return (!result || TREE_CODE (result) == SSA_NAME)
         && (is_block_copy (stmt) || op_of_call (stmt) != BP_OP_COUNT);
}

bool
add_traceable (basic_block bb, hash_set<gimple *> &own)
{
  for (edge way : bb->preds)
    if (way->flags & (EDGE_COMPLEX | EDGE_IRREDUCIBLE_LOOP))
      return false;
  for (gimple *phi = phi_nodes (bb); phi; phi = phi->next)
    own.add (phi);
  for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
    if (glabel *label = dyn_cast<glabel *> (stmt))
      {
        if (FORCED_LABEL (gimple_label_label (label)))
          return false;
      }
    else if (!is_gimple_debug (stmt) && (own.add (stmt), !is_traceable (stmt)))
      return false;
  return true;
}

tree
defined_by (gimple *stmt)
{
  tree name
      = is_a<gphi *> (stmt) ? gimple_phi_result (stmt) : gimple_get_lhs (stmt);
  return name && TREE_CODE (name) == SSA_NAME && !virtual_operand_p (name)
             ? name
             : NULL_TREE;
}

bool
is_shift (const gimple *stmt)
{
  return is_gimple_assign (stmt)
         && bp_op_is (op_of (gimple_assign_rhs_code (stmt), sizetype),
                      BP_SHIFTS | BP_ROTATES);
}

bp_price
trace_cache::price (gimple *stmt)
{
  bool is_known;
  bp_price &own = prices.get_or_insert (stmt, &is_known);
  if (!is_known)
    own = price_of (&words, &vectors, stmt);
  return own;
}

} // namespace bitperm
