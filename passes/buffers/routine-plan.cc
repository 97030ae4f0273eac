/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From a trace to a routine that is worth having.  */

#include "buffers/bypass.h"

namespace bitperm
{

routine_plan::routine_plan (tracer &trace, const bp_machine &machine,
                            unsigned width, bool is_stream, bool is_in_loop)
    : trace (trace), width (width), words (current_machine ()),
      vectors (machine)
{
  words.place.hoists_constants = vectors.place.hoists_constants = is_in_loop;
  /* Pointers and counts need some.  */
  words.place.free_registers = words.scratch_registers - 3;
  words.place.is_hurried = vectors.place.is_hurried = true;
  borrowed = vectors;
  if (width)
    bp_lend_vectors (&words, &borrowed);
  pool.transfer = &trace.transfer;
  pool.words = &words;
  pool.vectors = width ? &vectors : NULL;
  pool.is_stream = is_stream;
  pool.dump = dump_file;
}

bp_reason
routine_plan::find (bp_setting setting)
{
  bp_transfer *transfer = &trace.transfer;
  if (bp_reason reason
      = bp_may_pay (transfer, &trace.old, width ? width : words.word_bits,
                    width && vectors.masks_stores))
    return reason;
  if (!bp_finish_transfer (transfer))
    return BP_UNKNOWN_OPERATION;
  if (!bp_keeps_flags (transfer))
    return BP_LOSES_FLAGS;
  bp_guard_ranges (&trace.values.ranges, &guards);
  if (!bp_separate_windows (transfer, pool.is_stream,
                            { (unsigned)POINTER_SIZE, POINTER_SIZE == 64 },
                            &guards))
    return BP_MAY_CLASH;
  /* The old loop's last turns must not read scratch bytes that they have not
     stored, so the ranges have to hold for those too.  */
  if (trace.values.ranges.turn_limit && guards.last_turn
      && std::any_of (transfer->window, transfer->window + transfer->n_windows,
                      [] (const bp_window &each) { return each.is_dead; }))
    guards.last_turn--;
  if (dump_file)
    fprintf (dump_file,
             "\nold code: %u ops, of which %u compute and %u load or store; "
             "%u guards\n",
             trace.old.ops, trace.old.arithmetic, trace.old.accesses,
             guards.count);
  pool.fills_vector = stores_to_vector (trace);
  pool.most_ops = bp_most_ops (&trace.old, setting);
  if (!bp_plan_routine (&pool, width, &routine))
    return transfer->origins.greatest_depth > 2 ? BP_MOSTLY_COMPUTES
                                                : BP_NO_PLAN;
  setting.n_guards = pool.is_stream ? 0 : guards.count;
  setting.privacy
      = pool.is_stream ? BP_STORES_ANYWHERE : privacy_of_stores (trace);
  return bp_judge_routine (&pool, &routine, &trace.old, setting);
}

note
routine_plan::describe (note change) const
{
  unsigned bits = routine.vector_bits;
  change.before = figures_of (&words, trace.old.ops);
  change.after = figures_of (&words, routine.cost);
  snprintf (change.detail, sizeof change.detail,
            "loads and stores %u -> %u, in %u-bit %s%s", trace.old.accesses,
            routine.n_accesses, bits ? bits : words.word_bits,
            bits ? "vectors" : "words",
            trace.old.lookups
                ? ", without the table lookups whose time could leak the data"
                : "");
  return change;
}

} // namespace bitperm
