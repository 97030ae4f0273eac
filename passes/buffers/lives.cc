/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC may keep a value that was computed from the address of a variable from
   one of its lives for the next.  It then finds no mention of the variable
   there, and gives its slot away.  So such a variable is made to live on,
   wherever it might be used again.  */

#include "buffers/buffers.h"

namespace bitperm
{

/* Such a call may yet become a cycle.  */
static bool
may_call_itself ()
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      if (is_gimple_call (stmt) && !gimple_call_internal_p (stmt)
          && (!gimple_call_fndecl (stmt)
              || recursive_call_p (cfun->decl, gimple_call_fndecl (stmt))))
        return true;
  return false;
}

/* Add to LOCALS those that STMT names, or only those whose addresses it takes.
 */
static void
note_locals (gimple *stmt, bool only_addresses, hash_set<tree> &locals)
{
  auto_vec<mention, 4> mentions;
  list_mentions (stmt, mentions);
  for (const mention &each : mentions)
    if (is_local (each.variable) && (each.takes_address || !only_addresses))
      locals.add (each.variable);
}

void
note_addressed (gimple *stmt, hash_set<tree> &locals)
{
  note_locals (stmt, true, locals);
}

void
note_reached (const tracer &trace, hash_set<tree> &locals)
{
  const bp_transfer &transfer = trace.transfer;
  for (const bp_window *window = transfer.window;
       window < transfer.window + transfer.n_windows; window++)
    if (!object_of (trace, *window))
      for (tree local : trace.context.locals.addressable)
        if (may_point_into (trace.values.symbols[window->base], local))
          locals.add (local);
}

void
join_lives (hash_set<tree> &locals)
{
  if (locals.is_empty ())
    return;
  mark_irreducible_loops ();
  bool recurs = may_call_itself ();
  /* A block that is in no cycle reaches only those later in this order.  */
  auto_vec<basic_block> blocks;
  list_in_order (cfun, blocks);
  hash_set<tree> named_later;
  while (!blocks.is_empty ())
    {
      basic_block bb = blocks.pop ();
      bool repeats = recurs || loop_outer (bb->loop_father)
                     || bb->flags & BB_IRREDUCIBLE_LOOP;
      for (gimple_stmt_iterator gsi = gsi_last_nondebug_bb (bb);
           !gsi_end_p (gsi);)
        {
          gimple_stmt_iterator here = gsi;
          gimple *stmt = gsi_stmt (here);
          gsi_prev_nondebug (&gsi);
          if (!gimple_clobber_p (stmt))
            note_locals (stmt, false, named_later);
          else if (locals.contains (gimple_assign_lhs (stmt))
                   && (repeats
                       || named_later.contains (gimple_assign_lhs (stmt))))
            {
              unlink_stmt_vdef (stmt);
              gsi_remove (&here, true);
              release_defs (stmt);
            }
        }
      for (gimple *phi = phi_nodes (bb); phi; phi = phi->next)
        note_addressed (phi, named_later);
    }
  loops_state_clear (LOOPS_HAVE_MARKED_IRREDUCIBLE_REGIONS);
}

} // namespace bitperm
