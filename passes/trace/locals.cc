/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "trace/locals.h"

namespace bitperm
{

bool
is_local (tree object)
{
  return object && auto_var_in_fn_p (object, current_function_decl)
         && TREE_CODE (object) != RESULT_DECL;
}

/* GCC's own walk over loads and stores misses those of a variable size.  */
static void
list_mentions_in (gimple *stmt, tree x, vec<mention> &mentions)
{
  if (!x || TREE_CODE (x) == SSA_NAME || CONSTANT_CLASS_P (x))
    return;
  bool takes_address = TREE_CODE (x) == ADDR_EXPR;
  tree base = get_base_address (takes_address ? TREE_OPERAND (x, 0) : x), part;
  unsigned n;
  if (base && DECL_P (base))
    mentions.safe_push ({ stmt, base, takes_address });
  else if (TREE_CODE (x) == TREE_LIST)
    list_mentions_in (stmt, TREE_VALUE (x), mentions);
  else if (TREE_CODE (x) == CONSTRUCTOR)
    FOR_EACH_CONSTRUCTOR_VALUE (CONSTRUCTOR_ELTS (x), n, part)
      list_mentions_in (stmt, part, mentions);
  else if (EXPR_P (x))
    for (n = 0; n < (unsigned)TREE_OPERAND_LENGTH (x); n++)
      if (!n || TREE_CODE (x) != COMPONENT_REF)
        list_mentions_in (stmt, TREE_OPERAND (x, n), mentions);
}

void
list_mentions (gimple *stmt, vec<mention> &mentions)
{
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    for (unsigned n = 0; n < gimple_phi_num_args (phi); n++)
      list_mentions_in (stmt, gimple_phi_arg_def (phi, n), mentions);
  else if (!is_gimple_debug (stmt) && !gimple_clobber_p (stmt))
    for (unsigned n = 0; n < gimple_num_ops (stmt); n++)
      list_mentions_in (stmt, gimple_op (stmt, n), mentions);
}

void
local_uses::list ()
{
  if (is_listed)
    return;
  is_listed = true;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (gimple_seq seq : { phi_nodes (bb), bb_seq (bb) })
      for (gimple *stmt = seq; stmt; stmt = stmt->next)
        list_mentions (stmt, mentions);
  for (const mention &each : mentions)
    {
      tree variable = each.variable;
      bool counts
          = each.takes_address || auto_var_in_fn_p (variable, cfun->decl);
      unsigned &last = latest.get_or_insert (variable);
      if (counts && !last && TREE_CODE (TREE_TYPE (variable)) == RECORD_TYPE)
        records.safe_push (variable);
      previous.safe_push (last);
      last = counts ? previous.length () : last;
    }
}

/* Whether STMT, which reads ADDRESS, may store some of its bits.  A null
   ADDRESS is the variable's own.  */
static bool
may_store_address (gimple *stmt, tree address)
{
  if (!gimple_vdef (stmt) || gimple_clobber_p (stmt))
    return false;
  if (is_gimple_call (stmt))
    return gimple_call_builtin_p (stmt, BUILT_IN_MEMSET)
           && gimple_call_arg (stmt, 1) == address;
  tree source = gimple_assign_rhs1 (stmt);
  while (handled_component_p (source))
    source = TREE_OPERAND (source, 0);
  return address ? source == address : TREE_CODE (source) == ADDR_EXPR;
}

bool
local_uses::is_confined (tree variable, statement_set &own)
{
  BP_ASSUME (is_listed);
  auto_vec<tree> addresses;
  hash_set<tree> seen;
  auto stays_within = [&] (gimple *stmt, tree address) {
    if (!own.contains (stmt) || may_store_address (stmt, address))
      return false;
    tree result = is_a<gphi *> (stmt) ? gimple_phi_result (stmt)
                                      : gimple_get_lhs (stmt);
    /* What is loaded is no address of it, as none is stored.  */
    if (result && TREE_CODE (result) == SSA_NAME
        && !(is_gimple_assign (stmt) && gimple_vuse (stmt))
        && !seen.add (result))
      addresses.safe_push (result);
    return true;
  };
  for (unsigned n = latest.get_or_insert (variable); n; n = previous[n - 1])
    if (mentions[n - 1].takes_address
            ? !stays_within (mentions[n - 1].stmt, NULL_TREE)
            : !own.contains (mentions[n - 1].stmt))
      return false;
  while (!addresses.is_empty ())
    {
      tree address = addresses.pop ();
      use_operand_p use;
      imm_use_iterator iterator;
      FOR_EACH_IMM_USE_FAST (use, iterator, address)
        if (!is_gimple_debug (USE_STMT (use))
            && !stays_within (USE_STMT (use), address))
          return false;
    }
  return true;
}

} // namespace bitperm
