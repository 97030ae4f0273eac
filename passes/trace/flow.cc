/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tracing from block to block.  */

#include "trace/tracer.h"

namespace bitperm
{

/* Deeper branches on the data would cost more to run than to predict.  At half
   or double, the AVX2 kernels are the same.  */
static const unsigned max_arm_depth = 4;
/* Each may keep half a KiB until the trace ends.  */
static const unsigned max_arrivals = 4 * BP_MAX_TRACED_STATEMENTS;

bool
tracer::execute_block (basic_block bb)
{
  for (gimple_stmt_iterator gsi = gsi_start_nondebug_after_labels_bb (bb);
       !gsi_end_p (gsi); gsi_next_nondebug (&gsi))
    if (!execute (gsi_stmt (gsi)))
      return false;
  return true;
}

bool
tracer::arrive (edge way, arrival *next)
{
  here = next->bb = way->dest;
  next->way = way;
  next->n_edges = 1;
  next->values.truncate (0);
  for (gphi_iterator gsi = gsi_start_nonvirtual_phis (way->dest);
       !gsi_end_p (gsi); gsi_next_nonvirtual_phi (&gsi))
    if (!require (*next->values.safe_push (
                      value (PHI_ARG_DEF_FROM_EDGE (gsi.phi (), way))),
                  BP_UNKNOWN_OPERATION)
        || !require (goal != MOVES || only_moves (next->values.last ()),
                     BP_NOT_ONLY_MOVES))
      return false;
  bp_spend (BP_WORK_STATEMENT, next->values.length ());
  n_arrivals += next->values.length ();
  return require (n_arrivals <= max_arrivals, BP_TRACE_TOO_LONG);
}

void
tracer::enter (const arrival &next)
{
  unsigned n = 0;
  for (gphi_iterator gsi = gsi_start_nonvirtual_phis (next.bb);
       !gsi_end_p (gsi); gsi_next_nonvirtual_phi (&gsi))
    define (gimple_phi_result (gsi.phi ()), next.values[n++]);
}

/* Follow WAY up to a block that has other ways in.  */
bool
tracer::run_arm (edge way, arrival *end)
{
  if (!arrive (way, end))
    return false;
  while (end->n_edges == EDGE_COUNT (end->bb->preds))
    {
      enter (*end);
      if (!require (end->bb->loop_father == way->src->loop_father,
                    BP_UNKNOWN_PATH)
          || !execute_block (end->bb) || !leave (end->bb, end))
        return false;
    }
  return true;
}

traced *
tracer::merge (bp_bit condition, traced *x, traced *y)
{
  /* A value from an arm has no facts of its own, so either will do.  */
  if (x == y
      || (x->affine () && y->affine ()
          && bp_affine_equal (x->affine (), y->affine ()) && x->base == y->base
          && x->is_exact == y->is_exact))
    return y->is_doubtful ? values.doubt (x) : x;
  bp_spend (BP_WORK_VISIT, x->width / 2);
  bp_bit bits[BP_MAX_WIDTH];
  for (unsigned i = 0; i < x->width; i++)
    bits[i] = bp_choose (&effects.terms, condition, values.bits_of (x)[i],
                         values.bits_of (y)[i]);
  bp_add_simple (&cache.words, &old.work, 1, 0);
  traced *chosen = values.of_bits (x->type, bits);
  chosen->is_doubtful = x->is_doubtful || y->is_doubtful;
  return chosen;
}

bool
tracer::speculate (bp_bit condition, edge taken, edge otherwise, arrival *next)
{
  if (!require (arm_depth < max_arm_depth && condition != BP_OPAQUE,
                BP_UNKNOWN_PATH))
    return false;
  bp_old_code before = old;
  arrival other;
  const bp_arm *arms[2];
  bool was_speculative = values.is_speculative;
  values.is_speculative = true;
  arm_depth++;
  for (unsigned n = 0; n < 2; n++)
    {
      bp_open_arm (&effects);
      if (!run_arm (n ? otherwise : taken, n ? &other : next))
        return false;
      arms[n] = bp_close_arm (&effects);
    }
  arm_depth--;
  values.is_speculative = was_speculative;
  /* The code itself runs only one of them.  */
  bp_add_cost (&old.work, &before.work);
  old.work = bp_scale_cost (old.work, 1, 2);
  old.loads = (before.loads + old.loads + 1) / 2;
  old.stores = (before.stores + old.stores + 1) / 2;
  if (!require (next->bb == other.bb, BP_UNKNOWN_PATH)
      || !require (bp_join_arms (&effects, condition, arms[0], arms[1]),
                   BP_CONDITIONAL_STORE))
    return false;
  next->n_edges += other.n_edges;
  for (unsigned n = 0; n < other.values.length (); n++)
    next->values[n] = merge (condition, next->values[n], other.values[n]);
  return charge ();
}

bool
tracer::leave (basic_block bb, arrival *next)
{
  gcond *test = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (bb)));
  /* An empty loop runs no statement.  */
  if (!test)
    return require (single_succ_p (bb)
                        && !(single_succ_edge (bb)->flags & EDGE_COMPLEX)
                        && ++n_statements <= BP_MAX_TRACED_STATEMENTS,
                    BP_UNKNOWN_PATH)
           && charge () && arrive (single_succ_edge (bb), next);
  edge taken, otherwise;
  extract_true_false_edges_from_block (bb, &taken, &otherwise);
  if (exit && bb == exit->src)
    {
      traced *a = value (gimple_cond_lhs (test)),
             *b = value (gimple_cond_rhs (test));
      /* The count is computed before it is known that the body runs, so the
         body must not be the first to define its symbols.  */
      for (traced *each : { a, b })
        may_stop |= !each || !values.find_affine (each) || each->is_doubtful;
      exit_tests.safe_push ({ a, b });
      return require (!arm_depth, BP_UNKNOWN_COUNT)
             && arrive (exit == taken ? otherwise : taken, next);
    }
  traced *outcome = compute (test);
  if (!require (outcome, BP_UNKNOWN_OPERATION))
    return false;
  if (outcome->is_constant ())
    {
      may_stray |= outcome->is_doubtful || reads_doubtful (test);
      return arrive (outcome->constant () ? taken : otherwise, next);
    }
  bool doubts = outcome->is_doubtful || reads_doubtful (test);
  if (!require (!loop_exits_from_bb_p (bb->loop_father, bb), BP_UNKNOWN_PATH)
      || !speculate (values.bits_of (outcome)[0], taken, otherwise, next))
    return false;
  for (traced *&each : next->values)
    each = doubts ? values.doubt (each) : each;
  return true;
}

bool
tracer::run (basic_block bb, basic_block end)
{
  arrival next;
  for (; leave (bb, &next); bb = next.bb)
    {
      enter (next);
      if (next.bb == end)
        return true;
      if (!execute_block (next.bb))
        break;
    }
  return false;
}

bool
tracer::run (edge way, basic_block end)
{
  arrival first;
  if (!arrive (way, &first))
    return false;
  enter (first);
  return execute_block (first.bb) && run (first.bb, end);
}

/* Whether BB heads a loop that GCC already knows to run past the limit.  */
static bool
starts_long_loop (basic_block bb)
{
  class loop *loop = bb->loop_father;
  if (loop->header != bb || !loop->latch || !loop->any_estimate)
    return false;
  unsigned each_turn = 0;
  for (gimple *stmt = bb_seq (loop->latch); stmt; stmt = stmt->next)
    each_turn += is_gimple_assign (stmt);
  return wi::gtu_p (loop->nb_iterations_estimate * each_turn,
                    (unsigned)BP_MAX_TRACED_STATEMENTS);
}

edge
tracer::run_loop (class loop *loop, edge entry)
{
  auto is_inside = [loop] (basic_block bb) {
    return bb->index != EXIT_BLOCK && flow_bb_inside_loop_p (loop, bb);
  };
  /* The limits are for each run.  */
  n_statements = n_ops = n_arrivals = 0;
  arrival next;
  if (!arrive (entry, &next))
    return NULL;
  while (is_inside (next.bb))
    {
      enter (next);
      if (!require (!starts_long_loop (next.bb), BP_TRACE_TOO_LONG)
          || !execute_block (next.bb) || !leave (next.bb, &next))
        return NULL;
    }
  return require (next.n_edges == 1, BP_UNKNOWN_PATH) ? next.way : NULL;
}

} // namespace bitperm
