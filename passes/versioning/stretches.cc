/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "versioning/stretches.h"

namespace bitperm
{
namespace
{

/* In one branching of control flow, to bound the time.  At half or double, the
   AVX2 kernels are the same.  */
const unsigned max_blocks = 64;

class stretch_finder
{
public:
  stretch_finder (versioner &pass, vec<stretch *> &stretches)
      : pass (pass), stretches (stretches)
  {
  }
  void follow (basic_block bb);

  hash_set<basic_block> seen;

private:
  void add_piece (piece next);
  void cut ();
  bool take (basic_block bb, vec<basic_block> &blocks, vec<edge> &pending);
  basic_block add_branching (basic_block from, edge start = NULL);

  versioner &pass;
  vec<stretch *> &stretches;
  stretch *last = NULL;
};

/* Its statements are those added since the piece before.  */
void
stretch_finder::add_piece (piece next)
{
  next.first = last->pieces.is_empty () ? 0 : last->pieces.last ().end;
  next.end = last->statements.length ();
  last->pieces.safe_push (next);
}

void
stretch_finder::cut ()
{
  if (!last || !last->pieces.is_empty ())
    stretches.safe_push (last = new stretch);
}

bool
heads_loop (basic_block bb)
{
  return bb->loop_father->header == bb && loop_outer (bb->loop_father);
}

/* Whether all the ways into BB, from outside any loop that it heads, are
   PENDING.  */
bool
is_ready (basic_block bb, const vec<edge> &pending)
{
  for (edge way : bb->preds)
    if (!pending.contains (way)
        && !(heads_loop (bb)
             && flow_bb_inside_loop_p (bb->loop_father, way->src)))
      return false;
  return true;
}

/* Add BB, or the whole loop that it heads, to BLOCKS, and replace the PENDING
   edges into that with those out of it.  */
bool
stretch_finder::take (basic_block bb, vec<basic_block> &blocks,
                      vec<edge> &pending)
{
  auto_vec<basic_block> own;
  if (heads_loop (bb))
    list_blocks (bb->loop_father, own);
  else
    own.safe_push (bb);
  if (blocks.length () + own.length () > max_blocks
      || (heads_loop (bb) && !may_be_counted (bb->loop_father)))
    return false;
  for (unsigned n = pending.length (); n--;)
    if (pending[n]->dest == bb)
      pending.ordered_remove (n);
  for (basic_block each : own)
    {
      statement_set ignored;
      if (pass.settled.contains (each) || each->loop_father->dont_vectorize
          || (heads_loop (each) && each->loop_father->unroll == 1)
          || !EDGE_COUNT (each->succs) || !add_traceable (each, ignored))
        return false;
      blocks.safe_push (each);
      for (edge way : each->succs)
        if (!own.contains (way->dest))
          pending.safe_push (way);
    }
  return true;
}

/* Add what follows FROM, up to where its paths meet.  If START is not null,
   that is the only way on, from one loop into the next.  Returns the block in
   which the stretch goes on, or null.  */
basic_block
stretch_finder::add_branching (basic_block from, edge start)
{
  class loop *loop
      = start ? loop_outer (start->dest->loop_father) : from->loop_father;
  auto_vec<basic_block, 16> blocks;
  auto_vec<edge, 16> pending;
  gimple *end = start ? NULL : gsi_stmt (gsi_last_nondebug_bb (from));
  if (!EDGE_COUNT (from->succs)
      || (end && stmt_ends_bb_p (end)
          && !(is_a<gcond *> (end) && is_traceable (end))))
    return NULL;
  for (edge way : from->succs)
    if (!start || way == start)
      pending.safe_push (way);
  piece branching = { NULL, pending[0], start ? start->dest : NULL };
  for (;;)
    {
      basic_block next = NULL;
      for (edge way : pending)
        if (way->flags & (EDGE_COMPLEX | EDGE_IRREDUCIBLE_LOOP))
          return NULL;
        else if (way->dest != loop->header && way->dest->index != EXIT_BLOCK
                 && flow_bb_inside_loop_p (loop, way->dest)
                 && is_ready (way->dest, pending))
          next = way->dest;
      bool is_whole
          = next
            && std::all_of (pending.begin (), pending.end (),
                            [next] (edge way) { return way->dest == next; });
      if (is_whole && !heads_loop (next) && !pass.settled.contains (next))
        {
          branching.to = next;
          break;
        }
      if (pending.length () == 1 && branching.has_loop)
        {
          branching.exit = pending[0];
          branching.to = branching.exit->dest;
          break;
        }
      if (!next || !take (next, blocks, pending))
        return NULL;
      branching.has_loop |= heads_loop (next);
    }

  if (end && is_a<gcond *> (end))
    last->statements.safe_push (end);
  for (basic_block bb : blocks)
    for (gimple_seq seq : { phi_nodes (bb), bb_seq (bb) })
      for (gimple *stmt = seq; stmt; stmt = stmt->next)
        if (!is_gimple_debug (stmt))
          last->statements.safe_push (stmt);
  for (gimple *phi = branching.exit ? NULL : phi_nodes (branching.to); phi;
       phi = phi->next)
    last->statements.safe_push (phi);
  add_piece (branching);
  if (!branching.exit)
    return branching.to;
  bool enters_loop = heads_loop (branching.to)
                     && loop_outer (branching.to->loop_father) == loop;
  return enters_loop ? add_branching (branching.exit->src, branching.exit)
                     : NULL;
}

void
stretch_finder::follow (basic_block bb)
{
  cut ();
  for (; bb && !pass.settled.contains (bb) && !seen.add (bb);
       bb = add_branching (bb))
    for (gimple_stmt_iterator gsi = gsi_start_nondebug_after_labels_bb (bb);
         !gsi_end_p (gsi); gsi_next_nondebug (&gsi))
      if (!is_traceable (gsi_stmt (gsi)))
        cut ();
      else if (!is_a<gcond *> (gsi_stmt (gsi)))
        {
          last->statements.safe_push (gsi_stmt (gsi));
          add_piece ({ gsi_stmt (gsi) });
        }
}

/* GCC may sink a kernel's stores to each exit of a loop around it.  With
   1,500, it took four times as long.  */
const unsigned max_exits = 256;

void
skip_loops_of_many_exits (const vec<basic_block> &blocks,
                          stretch_finder &finder)
{
  hash_map<class loop *, unsigned> exits;
  for (basic_block bb : blocks)
    for (edge way : bb->succs)
      for (class loop *loop = bb->loop_father;
           !flow_bb_inside_loop_p (loop, way->dest) && loop_outer (loop);
           loop = loop_outer (loop))
        exits.get_or_insert (loop)++;
  for (basic_block bb : blocks)
    for (class loop *loop = bb->loop_father; loop; loop = loop_outer (loop))
      if (exits.get_or_insert (loop) > max_exits)
        finder.seen.add (bb);
}

} // namespace

bool
may_be_counted (class loop *loop)
{
  auto_vec<basic_block> blocks;
  list_blocks (loop, blocks);
  bool has_constant = false;
  for (gimple *phi = phi_nodes (loop->header); phi; phi = phi->next)
    for (unsigned n = 0; n < gimple_phi_num_args (phi); n++)
      has_constant |= TREE_CODE (gimple_phi_arg_def (phi, n)) == INTEGER_CST;
  for (basic_block bb : blocks)
    {
      gcond *test
          = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (bb)));
      if (test && loop_exits_from_bb_p (loop, bb) && bb->loop_father == loop
          && (TREE_CODE (gimple_cond_rhs (test)) == INTEGER_CST
                  ? has_constant
                  : POINTER_TYPE_P (TREE_TYPE (gimple_cond_rhs (test)))))
        return true;
    }
  return false;
}

/* A stretch comes before those within its branchings.  */
void
find_stretches (versioner &pass, vec<stretch *> &stretches)
{
  auto_vec<basic_block> blocks;
  list_in_order (cfun, blocks);
  stretch_finder finder (pass, stretches);
  skip_loops_of_many_exits (blocks, finder);
  for (basic_block bb : blocks)
    if (!optimize_bb_for_size_p (bb) && !bb->loop_father->dont_vectorize)
      finder.follow (bb);
}

} // namespace bitperm
