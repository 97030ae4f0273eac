/* The way out of the GIMPLE passes: verify, report, replace.  */

#include "gimple/gimple-passes.h"

namespace bitperm
{

static void
replace_definition (tree name, gimple_seq seq, tree value)
{
  gimple *old = SSA_NAME_DEF_STMT (name);
  gimple_stmt_iterator gsi = gsi_for_stmt (old);
  gimple_seq_add_stmt (&seq, gimple_build_assign (name, value));
  gimple_seq_set_location (seq, gimple_location (old));
  if (!is_a<gphi *> (old))
    {
      gsi_replace_with_seq (&gsi, seq, false);
      return;
    }
  gimple_stmt_iterator start = gsi_after_labels (gimple_bb (old));
  gsi_insert_seq_before (&start, seq, GSI_SAME_STMT);
  remove_phi_node (&gsi, false);
}

void
remove_statement (gimple *stmt)
{
  gimple_stmt_iterator gsi = gsi_for_stmt (stmt);
  gsi_remove (&gsi, true);
  release_defs (stmt);
}

draft::~draft ()
{
  gimple_seq_discard (seq);
  for (const auto &note : notes)
    free (note.second);
}

bool
draft::allows (bp_kind kind) const
{
  return may_rewrite (kind, notes.length ());
}

void
draft::describe (location_t location, char *text)
{
  notes.safe_push ({ location, text });
}

gimple_seq
draft::release ()
{
  for (const auto &note : notes)
    note_change (note.first, note.second);
  notes.truncate (0);
  gimple_seq released = seq;
  seq = NULL;
  return released;
}

void
draft::commit_verified (tree name, tree value)
{
  replace_definition (name, release (), value);
}

bool
draft::commit (tree name, tree value)
{
  /* An assumption may have broken since the draft began.  */
  if (!BP_ASSUME (!notes.is_empty ()) || !may_change ()
      || !verify_definition (notes[0].first, seq, { name, value }))
    return false;
  commit_verified (name, value);
  return true;
}

} // namespace bitperm
