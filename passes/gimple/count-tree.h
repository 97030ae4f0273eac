/* The computation of one SSA name, as a tree whose leaves are other names.  */

#ifndef BITPERM_GIMPLE_COUNT_TREE_H
#define BITPERM_GIMPLE_COUNT_TREE_H

#include "gimple/gimple-passes.h"

namespace bitperm
{

class count_tree final : public translator
{
public:
  /* NAME alone, or joined to OTHER by the operation of LINK.  */
  struct root
  {
    tree name, other;
    gimple *link;
  };

  /* The tree stops at COUNT, which may be null.  */
  count_tree (const root &top, tree count);
  ~count_tree () override { bp_release (&own_arena); }
  /* What the statements cost that only the root needs, other than for KEPT. */
  unsigned dying_ops (const vec<tree> &kept);

  /* Plain shifts, not rotates.  */
  unsigned count_variable_shifts () const;

  /* TYPE is that of the root.  AMOUNT is the count, or a name made from it. */
  bp_funnel_query query (tree type, tree amount);

  bp_arena own_arena = {};
  tree count;
  /* Null if it is too large, or does not read the count.  */
  const bp_expr *expr;
  /* The names from the first variable count down to what it is made from.  */
  auto_vec<tree> counts;
  /* The names that do not depend on COUNT, and their expressions.  */
  auto_vec<tree> part_names;
  auto_vec<const bp_expr *> parts;

private:
  const bp_expr *name (tree name) final;

  void note_count (gimple *stmt);
  unsigned find_dying (const vec<tree> &kept, hash_set<gimple *> &dying);

  struct node
  {
    tree name;
    const bp_expr *expr;
  };
  root top;
  unsigned size = 0, visits = 0, count_uses = 0;
  /* The statements of the tree, each after its operands.  */
  auto_vec<node> nodes;
  auto_vec<gimple *> guards;
  auto_vec<const bp_expr *> shared;
};

/* The one SSA operand of NAME's definition, or null.  */
tree sole_operand (tree name);

/* near-miss.cc */
/* The variable that NAME is, or is made from.  */
const char *user_name (tree name, const char *otherwise);
void explain_near_miss (tree root);

/* chains.cc */
/* If joining HIGH and LOW as LINK would makes a funnel, add that to CHANGE. */
typedef tree joiner (draft &change, gimple *link, tree high, tree low);
void regroup_chains (function *fn, joiner *join);

/* lane-formula.cc */
/* Add to SEQ what EXPR makes of each lane of VALUES, as a vector the size of
   TYPE.  Null if this GCC cannot emit it.  */
tree build_lane_formula (gimple_seq *seq, tree type, const bp_expr *expr,
                         const vec<tree> &values);

} // namespace bitperm

#endif
