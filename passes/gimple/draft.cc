/* SPDX-License-Identifier: GPL-3.0-or-later */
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
remove_dead (const vec<tree> &names)
{
  for (unsigned n = names.length (); n--;)
    {
      gimple *stmt = SSA_NAME_DEF_STMT (names[n]);
      /* One that can throw would leave its edge behind.  */
      if (!has_zero_uses (names[n])
          || !(is_a<gphi *> (stmt) || gimple_get_lhs (stmt) == names[n])
          || gimple_has_side_effects (stmt) || gimple_vuse (stmt)
          || stmt_ends_bb_p (stmt))
        continue;
      gimple_stmt_iterator gsi = gsi_for_stmt (stmt);
      if (is_a<gphi *> (stmt))
        remove_phi_node (&gsi, true);
      else
        {
          gsi_remove (&gsi, true);
          release_defs (stmt);
        }
    }
}

draft::~draft () { gimple_seq_discard (seq); }

bool
draft::refuse (bp_reason reason) const
{
  return bitperm::refuse (location, "expression", reason);
}

bool
draft::allows (bp_kind kind) const
{
  return may_rewrite (kind, notes.length ()) || refuse (BP_EXCLUDED);
}

bool
draft::pays (std::initializer_list<gimple *> old, const bp_cost &after) const
{
  bp_machine words = current_machine (), vectors = current_vector_machine ();
  bp_proposal proposal = { {}, after };
  for (gimple *stmt : old)
    bp_charge_price (&words, &proposal.before,
                     price_of (&words, &vectors, stmt));
  /* These prices have no sizes, so fewer instructions stand for fewer
     bytes.  */
  words.place.for_size = false;
  bp_reason reason = bp_judge (&words, proposal);
  return !reason || refuse (reason);
}

void
draft::describe (const note &change)
{
  notes.safe_push (change);
}

gimple_seq
draft::release ()
{
  for (const note &each : notes)
    note_change (location, each);
  notes.truncate (0);
  gimple_seq released = seq;
  seq = NULL;
  return released;
}

void
draft::commit_verified (tree name, tree value)
{
  for (note &each : notes)
    each.is_of_vectors |= VECTOR_TYPE_P (TREE_TYPE (name));
  replace_definition (name, release (), value);
}

bool
draft::commit (tree name, tree value)
{
  if (!value)
    return refuse (BP_CANNOT_EMIT);
  /* An assumption may have broken since the draft began.  */
  if (!BP_ASSUME (!notes.is_empty ()) || !may_change ())
    return refuse (BP_EXCLUDED);
  if (!verify_definition (location, seq, { name, value }))
    return refuse (BP_UNVERIFIED);
  commit_verified (name, value);
  return true;
}

} // namespace bitperm
