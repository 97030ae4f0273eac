/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The experiment for a change to a block of insns.

   The block is run twice in step, with the change and without.  Each insn that
   stays must do the same in both runs, and each register that is live at the
   end must hold the same.  Only the insns that bear on that are run.  */

#include "verify/registers.h"

namespace bitperm
{
namespace
{

class block_experiment
{
public:
  block_experiment (const block_change &change, block_facts &facts);
  trial_outcome run (input_source &inputs, bool is_deep);

private:
  struct item
  {
    rtx_insn *insn;
    bool is_old, is_new;
    unsigned n_stores;
    /* It is changed, or reads something that is.  */
    bool is_affected;
  };

  void mark_affected ();
  void select (vec<item> &program, bool is_deep) const;

  block_facts &facts;
  auto_vec<item> items, shallow, deep;
  unsigned n_before_block;
  /* The registers that the change sets, and that are live after the block.  */
  auto_bitmap results;
};

void
add_register (rtx x, bitmap registers)
{
  x = SUBREG_P (x) ? SUBREG_REG (x) : x;
  if (REG_P (x))
    bitmap_set_range (registers, REGNO (x), REG_NREGS (x));
}

/* New insns have no dataflow records, so all that they mention counts.  */
void
add_uses (rtx_insn *insn, bool is_in_block, bitmap registers)
{
  df_ref use;
  subrtx_var_iterator::array_type array;
  if (is_in_block)
    FOR_EACH_INSN_USE (use, insn)
      bitmap_set_bit (registers, DF_REF_REGNO (use));
  else
    FOR_EACH_SUBRTX_VAR (iter, array, PATTERN (insn), NONCONST)
      add_register (*iter, registers);
}

void
find_definitions (rtx_insn *insn, bitmap registers)
{
  bitmap_clear (registers);
  note_stores (
      insn,
      [] (rtx dest, const_rtx, void *found) {
        add_register (dest, static_cast<bitmap> (found));
      },
      registers);
}

block_experiment::block_experiment (const block_change &change,
                                    block_facts &facts)
    : facts (facts)
{
  hash_set<rtx_insn *> removed;
  for (rtx_insn *insn : change.removed)
    removed.add (insn);
  unsigned n_stores = 0;
  auto add_insertions = [&] (const rtx_insn *before) {
    for (const insertion &each : change.insertions)
      for (rtx_insn *insn = each.before == before ? each.insns : NULL; insn;
           insn = NEXT_INSN (insn))
        if (NONDEBUG_INSN_P (insn))
          items.safe_push ({ insn, false, true, n_stores, true });
  };
  add_insertions (NULL);
  n_before_block = items.length ();
  rtx_insn *insn;
  FOR_BB_INSNS (change.block, insn)
    if (NONDEBUG_INSN_P (insn))
      {
        bool stays = !removed.contains (insn);
        add_insertions (insn);
        items.safe_push ({ insn, true, stays, n_stores, !stays });
        n_stores += writes_memory (insn);
      }
  mark_affected ();
  bitmap_and_into (results, DF_LR_OUT (change.block));
  select (shallow, false);
  select (deep, true);
}

void
block_experiment::mark_affected ()
{
  auto_bitmap touched;
  for (item &each : items)
    {
      bool is_changed = each.is_affected;
      if (!is_changed && bitmap_empty_p (results))
        continue;
      bitmap_clear (touched);
      add_uses (each.insn, each.is_old, touched);
      each.is_affected |= bitmap_intersect_p (touched, results);
      find_definitions (each.insn, touched);
      if (is_changed)
        bitmap_ior_into (results, touched);
      else
        bitmap_and_compl_into (results, touched);
    }
}

/* Fill PROGRAM with the affected insns and those that they depend on.  A
   shallow one starts where the block first changes.  */
void
block_experiment::select (vec<item> &program, bool is_deep) const
{
  unsigned first = n_before_block;
  while (!is_deep && !items[first].is_affected)
    first++;
  auto_bitmap needed, defined;
  for (unsigned n = items.length (); n--;)
    {
      const item &each = items[n];
      if (!each.is_affected && (n < first || bitmap_empty_p (needed)))
        continue;
      find_definitions (each.insn, defined);
      if (!each.is_affected && !bitmap_intersect_p (defined, needed))
        continue;
      if (each.is_old && each.is_new)
        bitmap_and_compl_into (needed, defined);
      add_uses (each.insn, each.is_old, needed);
      program.safe_push (each);
    }
  program.reverse ();
}

trial_outcome
block_experiment::run (input_source &inputs, bool is_deep)
{
  register_file before (inputs, facts, is_deep),
      after (inputs, facts, is_deep);
  for (const item &each : is_deep ? deep : shallow)
    {
      uint64_t old_effect
          = each.is_old ? before.execute (each.insn, each.n_stores) : 0,
          new_effect
          = each.is_new ? after.execute (each.insn, each.n_stores) : 0;
      if (each.is_old && each.is_new && old_effect != new_effect)
        return TRIAL_DIFFERS;
    }
  unsigned regno;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (results, 0, regno, iterator)
    if (before.hash_of_register (regno) != after.hash_of_register (regno))
      return TRIAL_DIFFERS;
  return TRIAL_AGREES;
}

} // namespace

bool
writes_memory (rtx_insn *insn)
{
  bool writes = CALL_P (insn) || volatile_insn_p (PATTERN (insn));
  note_stores (
      insn,
      [] (rtx dest, const_rtx, void *found) {
        *static_cast<bool *> (found) |= MEM_P (dest);
      },
      &writes);
  return writes;
}

bool
verify_change (location_t location, const block_change &change,
               block_facts &facts)
{
  if (!options.verify)
    return true;
  block_experiment test (change, facts);
  return confirm (location, [&] (input_source &inputs, bool is_deep) {
    return test.run (inputs, is_deep);
  });
}

bool
verify_replacement (rtx_insn *insn, std::initializer_list<rtx> patterns,
                    block_facts &facts)
{
  if (!options.verify)
    return true;
  block_change change;
  change.block = BLOCK_FOR_INSN (insn);
  start_sequence ();
  for (rtx pattern : patterns)
    emit_insn (copy_rtx (pattern));
  change.insertions.safe_push ({ get_insns (), insn });
  end_sequence ();
  change.removed.safe_push (insn);
  return verify_change (INSN_LOCATION (insn), change, facts);
}

} // namespace bitperm
