/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC takes a local variable to live from any statement that names it until
   its clobber, and lets others share its slot for the rest.  But it may keep a
   value that was computed from the variable's address from one life for the
   next, where nothing then names the variable.  Guards and wide accesses give
   it many such values.  So each access by way of one gets a mention, if it
   needs it.  */

#include "versioning/versioning.h"

namespace bitperm
{
namespace
{

class lives
{
public:
  lives ();
  ~lives () { bitmap_obstack_release (&obstack); }
  void find_sources (const vec<basic_block> &blocks);
  void mention_in (basic_block bb);

private:
  void add_named (gimple *stmt, bitmap set);
  void add_sources (gimple *stmt, bitmap set);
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

void
lives::add_named (gimple *stmt, bitmap set)
{
  auto_vec<mention, 4> mentions;
  list_mentions (stmt, mentions);
  for (const mention &each : mentions)
    if (unsigned *number = numbers.get (each.variable))
      bitmap_set_bit (set, (int)*number);
}

void
lives::add_sources (gimple *stmt, bitmap set)
{
  use_operand_p use;
  ssa_op_iter iterator;
  FOR_EACH_PHI_OR_STMT_USE (use, stmt, iterator, SSA_OP_USE)
    if (TREE_CODE (USE_FROM_PTR (use)) == SSA_NAME)
      bitmap_ior_into (
          set, set_for (sources, SSA_NAME_VERSION (USE_FROM_PTR (use))));
}

bool
accesses_memory (gimple *stmt)
{
  return !is_a<gphi *> (stmt) && gimple_vuse (stmt)
         && !gimple_clobber_p (stmt);
}

/* The name that STMT computes from its operands.  What is loaded, returned, or
   only a distance was computed in this life if it is an address at all.  */
tree
derived_by (gimple *stmt)
{
  if (is_gimple_debug (stmt) || accesses_memory (stmt)
      || (is_gimple_assign (stmt)
          && gimple_assign_rhs_code (stmt) == POINTER_DIFF_EXPR))
    return NULL_TREE;
  return defined_by (stmt);
}

/* A name is taken up again only when its sources have grown, the earliest
   first.  */
void
lives::find_sources (const vec<basic_block> &blocks)
{
  auto_vec<tree> names;
  hash_map<tree, int> places;
  auto_bitmap pending;
  for (basic_block bb : blocks)
    for (gimple_seq seq : { phi_nodes (bb), bb_seq (bb) })
      for (gimple *stmt = seq; stmt; stmt = stmt->next)
        if (tree name = derived_by (stmt))
          {
            add_named (stmt, set_for (sources, SSA_NAME_VERSION (name)));
            places.put (name, (int)names.length ());
            bitmap_set_bit (pending, (int)names.length ());
            names.safe_push (name);
          }
  while (!bitmap_empty_p (pending))
    {
      unsigned first = bitmap_first_set_bit (pending);
      bitmap_clear_bit (pending, (int)first);
      bitmap found = set_for (sources, SSA_NAME_VERSION (names[first]));
      use_operand_p use;
      imm_use_iterator iterator;
      FOR_EACH_IMM_USE_FAST (use, iterator, names[first])
        if (tree user = derived_by (USE_STMT (use)))
          if (places.get (user)
              && bitmap_ior_into (set_for (sources, SSA_NAME_VERSION (user)),
                                  found))
            bitmap_set_bit (pending, *places.get (user));
    }
}

/* Back edges bring nothing yet, which can only cost a needless mention.  */
void
lives::mention_in (basic_block bb)
{
  bitmap live = set_for (live_out, bb->index);
  for (edge way : bb->preds)
    if (way->src != bb)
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
        add_named (stmt, live);
        if (!accesses_memory (stmt))
          continue;
        auto_bitmap used;
        add_sources (stmt, used);
        unsigned number;
        bitmap_iterator each;
        EXECUTE_IF_AND_COMPL_IN_BITMAP (used, live, 0, number, each)
          add_mention (stmt, variables[number]);
        bitmap_ior_into (live, used);
      }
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
  all.find_sources (blocks);
  for (basic_block bb : blocks)
    all.mention_in (bb);
}

} // namespace bitperm
