/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Paths that do the first turns of a loop another way.  The loop itself then
   starts where they stop, so it is their tail and their fallback at once.  */

#include "versioning/fast-path.h"

namespace bitperm
{

bp_reason
survey_loop (class loop *loop, statement_set &own, edge *entry, edge *exit)
{
  auto_vec<basic_block> blocks;
  list_blocks (loop, blocks);
  unsigned n_exits = 0;
  for (basic_block bb : blocks)
    {
      if (!add_traceable (bb, own))
        return BP_UNKNOWN_STATEMENT;
      for (edge way : bb->succs)
        if (loop_exit_edge_p (loop, way))
          {
            *exit = way;
            n_exits++;
          }
    }
  if (!loop->latch || EDGE_COUNT (loop->header->preds) != 2 || !n_exits)
    return BP_UNKNOWN_PATH;
  *entry = EDGE_PRED (loop->header,
                      EDGE_PRED (loop->header, 0)->src == loop->latch);
  return n_exits == 1 ? BP_ACCEPTED : BP_MAY_LEAVE_EARLY;
}

tree
build_distance (fast_path &path, const induction &proof, bool is_unguarded)
{
  const loop_count &count = proof.count;
  gimple_seq *seq = &path.writer.front;
  tree low = path.writer.value (count.low),
       high = path.writer.value (count.high),
       own_type = word_type (count.low->width),
       type = word_type (MAX (count.low->width, (unsigned)POINTER_SIZE));
  /* From an unsigned 0, the distance is right even if there is no turn.  */
  bool is_ahead = integer_zerop (low) && TYPE_UNSIGNED (TREE_TYPE (low));
  if (count.code != NE_EXPR && !is_unguarded && !is_ahead)
    path.guard (count.code, low, high);
  tree distance = gimple_build (seq, MINUS_EXPR, own_type,
                                build_conversion (seq, own_type, high),
                                build_conversion (seq, own_type, low));
  /* Should this wrap, the count is only too low.  */
  return gimple_build (
      seq, PLUS_EXPR, type, gimple_convert (seq, type, distance),
      build_int_cstu (type, count.code == NE_EXPR
                                ? 0
                                : count.closing - (count.code == LT_EXPR)));
}

void
list_carried (const induction &proof, vec<tree> &values)
{
  for (const loop_variable &each : proof.variables)
    if (each.is_carried)
      values.safe_push (unshare_expr (each.start));
}

bool
hand_over (fast_path &path, const induction &proof, tree periods,
           const vec<tree> &carried, basic_block body, note change)
{
  auto_vec<tree> resumed, names;
  path.writer.set_turn (periods, &path.writer.front);
  unsigned n = 0;
  for (const loop_variable &each : proof.variables)
    resumed.safe_push (each.is_carried ? carried[n++]
                                       : path.writer.value (each.value));
  basic_block join = path.make_join (single_succ_edge (path.fallback));
  path.rejoin (join);
  for (const loop_variable &each : proof.variables)
    {
      SET_USE (PHI_ARG_DEF_PTR_FROM_EDGE (
                   as_a<gphi *> (SSA_NAME_DEF_STMT (each.name)),
                   single_succ_edge (join)),
               path.merge (each.start, resumed[names.length ()]));
      names.safe_push (each.name);
    }
  auto_vec<basic_block> old;
  list_blocks (single_succ (join)->loop_father, old);
  return path.commit (body, old, proof.exit, names, change);
}

} // namespace bitperm
