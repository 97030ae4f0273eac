/* The computation of one SSA name, as a tree whose leaves are other names.  */

#ifndef BITPERM_GIMPLE_COUNT_TREE_H
#define BITPERM_GIMPLE_COUNT_TREE_H

#include "gimple/pass.h"

namespace bitperm
{

class count_tree final : public translator
{
public:
  /* The tree stops at COUNT, which may be null.  */
  count_tree (tree root, tree count);
  ~count_tree () override { bp_release (&own_arena); }
  /* What the statements cost that only the root needs, other than for KEPT. */
  unsigned dying_ops (const bp_machine *machine, const vec<tree> &kept);

  /* Whether a branch or a conditional move would die.  */
  bool has_choice () const;

  bp_arena own_arena = {};
  /* Null if it is too large.  */
  const bp_expr *expr;
  /* The names from the first variable count down to what it is made from.  */
  auto_vec<tree> counts;
  /* The names that do not depend on COUNT, and their expressions.  */
  auto_vec<tree> part_names;
  auto_vec<const bp_expr *> parts;

private:
  const bp_expr *name (tree name) final;
  const bp_expr *translate_phi (gphi *phi);
  void note_count (gimple *stmt);

  struct node
  {
    tree name;
    const bp_expr *expr;
  };
  tree count;
  unsigned size = 0, visits = 0, count_uses = 0;
  /* The statements of the tree, each after its operands.  */
  auto_vec<node> nodes;
  auto_vec<gimple *> guards;
};

/* roots.cc */
/* Collect the results of the statements that IS_SEED accepts, and the few
   names computed from each alone, outermost first.  */
void find_roots (function *fn, bool (*is_seed) (const gimple *),
                 vec<tree> &roots);
/* False for a root within a result that has been replaced.  */
bool is_needed (tree name);
bool is_available_at (tree name, gimple *stmt);
/* Make NAME the VALUE that SEQ computes.  */
void replace_definition (tree name, gimple_seq seq, tree value);

} // namespace bitperm

#endif
