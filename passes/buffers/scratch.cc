/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "buffers/scratch.h"

namespace bitperm
{

bool
is_local (tree object)
{
  return object && auto_var_in_fn_p (object, current_function_decl)
         && TREE_CODE (object) != RESULT_DECL;
}

void
local_uses::add (gimple *stmt, tree base, bool takes_address)
{
  base = get_base_address (base);
  if (!base || !DECL_P (base)
      || !(takes_address || auto_var_in_fn_p (base, current_function_decl)))
    return;
  unsigned &last = latest.get_or_insert (base);
  if (!last && TREE_CODE (TREE_TYPE (base)) == RECORD_TYPE)
    records.safe_push (base);
  if (!last && is_local (base) && TREE_ADDRESSABLE (base))
    addressable.safe_push (base);
  mentions.safe_push ({ stmt, takes_address, last });
  last = mentions.length ();
}

bool
local_uses::note_access (gimple *stmt, tree base, tree, void *self)
{
  static_cast<local_uses *> (self)->add (stmt, base, false);
  return false;
}

bool
local_uses::note_address (gimple *stmt, tree base, tree, void *self)
{
  static_cast<local_uses *> (self)->add (stmt, base, true);
  return false;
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
        if (!is_gimple_debug (stmt) && !gimple_clobber_p (stmt))
          walk_stmt_load_store_addr_ops (stmt, this, note_access, note_access,
                                         note_address);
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
  for (unsigned n = latest.get_or_insert (variable); n;
       n = mentions[n - 1].previous)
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
