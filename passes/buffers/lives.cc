/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC takes a local variable to live from any statement that names it until
   its clobber, and lets others share its slot for the rest.  But it may keep a
   value that was computed from the variable's address from one life for the
   next, where nothing then names the variable.  Guards and wide accesses give
   it many such values.  So each access by way of one gets a mention, if it
   needs it.  */

#include "buffers/buffers.h"

namespace bitperm
{
namespace
{

class lives
{
public:
  lives ();
  ~lives () { bitmap_obstack_release (&obstack); }
  /* Returns whether it has found anything new.  */
  bool walk (basic_block bb, bool adds_mentions);

private:
  bitmap set_for (vec<bitmap> &sets, unsigned n);
  void add_mention (gimple *stmt, tree variable);

  bitmap_obstack obstack;
  hash_map<tree, unsigned> numbers;
  auto_vec<tree> variables;
  /* The variables that may be live as each block ends, and those from whose
     addresses each SSA name may be computed.  */
  auto_vec<bitmap> live_out, sources;
};

lives::lives ()
{
  bitmap_obstack_initialize (&obstack);
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      if (gimple_clobber_p (stmt) && is_local (gimple_assign_lhs (stmt))
          && !numbers.get (gimple_assign_lhs (stmt)))
        {
          numbers.put (gimple_assign_lhs (stmt), variables.length ());
          variables.safe_push (gimple_assign_lhs (stmt));
        }
}

bitmap
lives::set_for (vec<bitmap> &sets, unsigned n)
{
  if (n >= sets.length ())
    sets.safe_grow_cleared (n + 1);
  return sets[n] ? sets[n] : sets[n] = BITMAP_ALLOC (&obstack);
}

/* No pass is left that would delete it, and it expands to a dead insn.  */
void
lives::add_mention (gimple *stmt, tree variable)
{
  tree address = build_fold_addr_expr (variable);
  gimple_stmt_iterator gsi = gsi_for_stmt (stmt);
  gsi_insert_before (
      &gsi, gimple_build_assign (make_ssa_name (TREE_TYPE (address)), address),
      GSI_SAME_STMT);
}

bool
lives::walk (basic_block bb, bool adds_mentions)
{
  auto_bitmap live, used;
  bool has_grown = false;
  for (edge way : bb->preds)
    bitmap_ior_into (live, set_for (live_out, way->src->index));
  for (gimple_seq seq : { phi_nodes (bb), bb_seq (bb) })
    for (gimple *stmt = seq; stmt; stmt = stmt->next)
      {
        if (is_gimple_debug (stmt))
          continue;
        if (unsigned *ended = gimple_clobber_p (stmt)
                                  ? numbers.get (gimple_assign_lhs (stmt))
                                  : NULL)
          bitmap_clear_bit (live, (int)*ended);
        auto_vec<mention, 4> mentions;
        list_mentions (stmt, mentions);
        bitmap_clear (used);
        for (const mention &each : mentions)
          if (unsigned *number = numbers.get (each.variable))
            {
              bitmap_set_bit (live, (int)*number);
              bitmap_set_bit (used, (int)*number);
            }
        use_operand_p use;
        ssa_op_iter iterator;
        FOR_EACH_PHI_OR_STMT_USE (use, stmt, iterator, SSA_OP_USE)
        if (TREE_CODE (USE_FROM_PTR (use)) == SSA_NAME)
          bitmap_ior_into (
              used, set_for (sources, SSA_NAME_VERSION (USE_FROM_PTR (use))));
        bool accesses = !is_a<gphi *> (stmt) && gimple_vuse (stmt)
                        && !gimple_clobber_p (stmt);
        /* What is loaded, returned, or only a distance was computed in this
           life if it is an address at all.  */
        bool derives
            = !accesses
              && !(is_gimple_assign (stmt)
                   && gimple_assign_rhs_code (stmt) == POINTER_DIFF_EXPR);
        if (tree name = derives ? defined_by (stmt) : NULL_TREE)
          has_grown |= bitmap_ior_into (
              set_for (sources, SSA_NAME_VERSION (name)), used);
        if (!accesses || !adds_mentions)
          continue;
        unsigned number;
        bitmap_iterator each;
        EXECUTE_IF_AND_COMPL_IN_BITMAP (used, live, 0, number, each)
          add_mention (stmt, variables[number]);
        bitmap_ior_into (live, used);
      }
  return bitmap_ior_into (set_for (live_out, bb->index), live) || has_grown;
}

} // namespace

void
mention_live_variables (function *fn)
{
  if (!has_fast_path (fn))
    return;
  lives all;
  auto_vec<basic_block> blocks;
  list_in_order (fn, blocks);
  for (bool has_grown = true; has_grown;)
    {
      has_grown = false;
      for (basic_block bb : blocks)
        has_grown |= all.walk (bb, false);
    }
  for (basic_block bb : blocks)
    all.walk (bb, true);
}

} // namespace bitperm
