/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The pass after combine, where the insns that GCC would really emit are in
   view and can be priced against a plan.  */

#include "rtl/rtl-passes.h"

namespace bitperm
{

static void
remark (void *context, const bp_value *root, const bp_remark *what)
{
  note_remark (
      INSN_LOCATION (
          static_cast<block_graph *> (context)->origin_of (root).insn),
      what);
}

static bool
moves_bits (rtx pattern)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, pattern, NONCONST)
    {
      if (MEM_P (*iter))
        iter.skip_subrtxes ();
      if (bp_op_is (op_of (*iter), BP_SHIFTS | BP_ROTATES | BP_MOVES_BITS))
        return true;
    }
  return false;
}

/* Most blocks only copy, add, load and store.  */
static bool
moves_bits (basic_block bb)
{
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    if (NONJUMP_INSN_P (insn) && moves_bits (PATTERN (insn)))
      return true;
  return false;
}

static void
rewrite_block (basic_block bb)
{
  if (!moves_bits (bb))
    return;
  block_graph block;
  block.block = bb;
  block.machine = current_machine ();
  block.graph.words_big_endian = REG_WORDS_BIG_ENDIAN;
  find_room_for_constants (&block);
  bp_host host
      = { &block, commit_rewrite, remark, dump_file, wants_misses () };
  if (!read_block (&block))
    return (void)refuse (UNKNOWN_LOCATION, "block", BP_TOO_MANY_VALUES);
  place_in_loop (&block);
  bp_rewrite_graph (&block.graph, &block.machine, &host);
}

static void
for_each_insn (function *fn, const std::function<void (rtx_insn *)> &visit)
{
  basic_block bb;
  rtx_insn *insn, *next;
  FOR_EACH_BB_FN (bb, fn)
    FOR_BB_INSNS_SAFE (bb, insn, next)
      if (NONJUMP_INSN_P (insn))
        visit (insn);
}

/* For the limit, all that CHANGE does to a function is one rewrite.  */
static void
clean_up (function *fn, bool (*change) (rtx_insn *), const char *what)
{
  rtx_insn *last = NULL;
  if (may_change ())
    for_each_insn (
        fn, [&] (rtx_insn *insn) { last = change (insn) ? insn : last; });
  if (!last)
    return;
  note made = describe_as ("%s", what);
  made.is_clean_up = true;
  note_change (INSN_LOCATION (last), made);
}

void
shield_insns (function *fn)
{
  for_each_insn (fn, shield_insn);
}

void
repair_insns (function *fn)
{
  for_each_insn (fn, repair_insn);
  if (options.avoids_vectors && is_exposed (fn))
    for_each_insn (fn, keep_in_words);
}

void
rewrite_insns (function *fn)
{
  if (has_changed (fn) && optimize_function_for_speed_p (fn)
      && prefers_loaded_constants ())
    clean_up (fn, load_built_constant, "vector constants: loaded, not built");
  /* Dead insns would keep their operands alive.  The next pass removes them
      too, but only if it is the first to find the liveness stale.  */
  df_set_flags (DF_LR_RUN_DCE);
  df_analyze ();
  df_clear_flags (DF_LR_RUN_DCE);
  find_loops ();
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    rewrite_block (bb);
  forget_loops ();
  if (has_changed (fn))
    clean_up (fn, rotate_for_swap, "swaps of two bytes: kept in registers");
  if (has_vector_plans ())
    clean_up (
        fn, expose_tie,
        "two-operand vector instructions: arranged to need fewer copies");
}

} // namespace bitperm
