/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Double-word additions that cannot carry become ORs.

   PowerPC expands such an addition into two insns that are joined by the carry
   bit, which hides from the RTL pass that its halves only move bits.  */

#include "gimple/read-graph.h"

namespace bitperm
{

static void
rewrite_sum (graph_reader &reader, tree sum)
{
  gimple *stmt = SSA_NAME_DEF_STMT (sum);
  draft change (gimple_location (stmt));
  if (!reader.value_of (sum)
      || !bp_is_disjoint_sum (&reader.graph, reader.value_of (sum)))
    return (void)change.refuse (BP_MAY_CARRY);
  bp_machine machine = current_machine ();
  bp_proposal proposal = {};
  proposal.enables = true;
  if (bp_reason reason = bp_judge (&machine, proposal))
    return (void)change.refuse (reason);
  if (!change.allows (BP_KIND_BITS))
    return;
  change.describe (
      describe_as ("addition of disjoint fields: needs no carry"));
  change.commit (sum, build2 (BIT_IOR_EXPR, TREE_TYPE (sum),
                              gimple_assign_rhs1 (stmt),
                              gimple_assign_rhs2 (stmt)));
}

void
rewrite_disjoint_adds (function *fn)
{
  if (!current_machine ().target->hides_carries || !loops_for_fn (fn))
    return;
  auto_vec<tree> sums;
  unsigned version;
  tree name;
  FOR_EACH_SSA_NAME (version, name, fn)
    if (rhs_code_of (SSA_NAME_DEF_STMT (name)) == PLUS_EXPR
        && width_of_type (TREE_TYPE (name)) > BITS_PER_WORD
        && gimple_bb (SSA_NAME_DEF_STMT (name)))
      sums.safe_push (name);
  graph_reader reader;
  if (!sums.is_empty ())
    reader.read_function (fn);
  for (tree sum : sums)
    rewrite_sum (reader, sum);
}

} // namespace bitperm
