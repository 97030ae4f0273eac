/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "versioning/own-loop.h"

namespace bitperm
{

/* What a cut costs GCC's later passes beyond its kernel: in all, and for each
   access.  */
static const unsigned cut_blocks = 30, length_statements = 8;

void
own_loop::write_turn (tree period, vec<tree> &carried, gimple_seq *seq)
{
  unsigned n = 0;
  for (const loop_variable &each : proof.variables)
    if (each.is_carried)
      path.writer.carried.put (each.name, carried[n++]);
  path.writer.set_turn (period, seq);
  path.write (plan, seq);
  n = 0;
  for (tree &each : carried)
    each = join_results (seq, TREE_TYPE (each), path.results, &n);
}

basic_block
own_loop::write_and_cut (extent &reach)
{
  tree turns = out.hide (reach.turns), first = make_ssa_name (sizetype);
  /* GCC looks at a name's definition to fold its uses.  */
  SSA_NAME_DEF_STMT (first) = gimple_build_nop ();
  gimple_seq count = NULL, cut = NULL;
  tree rest = build_veil (
      &count, gimple_build (&count, MINUS_EXPR, sizetype, reach.all, first));
  /* GCC also copies the old loop for each new way into it.  */
  charge_blocks (cut_blocks);
  bp_spend (BP_WORK_NEW_STATEMENT,
            (uint64_t)length_statements * plan.kernel.n_accesses);
  /* Both kinds of turn use what does not vary, so that is written first.  */
  path.writer.set_turn (first, &cut);
  path.write (plan, &cut, rest, shape.periods);
  basic_block ahead = out.current, after = out.new_block (ahead->count),
              done = out.new_block (ahead->count), test = out.advance ();
  out.branch (NE_EXPR, turns, size_zero_node, after,
              profile_probability::likely ().guessed ());
  auto_vec<tree> carried;
  basic_block body = write (turns, reach.last, reach.end, carried, ahead);
  join (first, { test, size_zero_node }, reach.end, after);
  out.flush (count);
  out.branch (GE_EXPR, rest, size_int (shape.least_cut), done,
              profile_probability::even ().guessed ());
  out.flush (cut);
  join (reach.end = make_ssa_name (sizetype), { after, first }, reach.all,
        done);
  return body;
}

/* Go on in the block TO, where RESULT is OWN, or else what comes by its OTHER
   way.  */
void
own_loop::join (tree result, std::pair<basic_block, tree> other, tree own,
                basic_block to)
{
  out.flush ();
  edge way = make_single_succ_edge (out.current, to, EDGE_FALLTHRU);
  gphi *phi = create_phi_node (result, to);
  add_phi_arg (phi, other.second, find_edge (other.first, to),
               UNKNOWN_LOCATION);
  add_phi_arg (phi, own, way, UNKNOWN_LOCATION);
  out.current = to;
}

} // namespace bitperm
