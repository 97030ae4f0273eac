/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From a trace to a kernel that is worth having.  */

#include "versioning/fast-path.h"

namespace bitperm
{

kernel_plan::kernel_plan (tracer &trace, const bp_machine &for_words,
                          const bp_machine &for_vectors, unsigned width,
                          bool is_stream)
    : trace (trace), width (width), words (for_words), vectors (for_vectors)
{
  words.place.hoists_constants = vectors.place.hoists_constants = is_stream;
  /* Pointers and counts need some.  */
  words.place.free_registers = words.scratch_registers - 3;
  words.place.is_hurried = vectors.place.is_hurried = true;
  borrowed = vectors;
  if (width)
    bp_lend_vectors (&words, &borrowed);
  pool.effects = &trace.effects;
  pool.words = &words;
  pool.vectors = width ? &vectors : NULL;
  pool.is_stream = pool.is_in_loop = is_stream;
  pool.dump = dump_file;
}

/* It notes each pair of windows as it goes, so it can be run only once.  */
static bp_reason
find_guards (tracer &trace, bool is_stream)
{
  bp_effects *effects = &trace.effects;
  bp_guards &guards = trace.guards;
  if (!bp_finish_effects (effects))
    return BP_UNKNOWN_OPERATION;
  if (!bp_keeps_flags (effects))
    return BP_LOSES_FLAGS;
  bp_guard_ranges (&trace.values.ranges, &guards);
  if (!bp_separate_windows (effects, is_stream,
                            { (unsigned)POINTER_SIZE, POINTER_SIZE == 64 },
                            &guards))
    return BP_MAY_CLASH;
  /* The old loop's last turns must not read scratch bytes that they have not
     stored, so the ranges have to hold for those too.  */
  if (trace.values.ranges.turn_limit && guards.last_turn
      && std::any_of (effects->window, effects->window + effects->n_windows,
                      [] (const bp_window &each) { return each.is_dead; }))
    guards.last_turn--;
  return BP_ACCEPTED;
}

bp_reason
kernel_plan::find (bp_context around)
{
  bp_effects *effects = &trace.effects;
  if (bp_reason reason = bp_may_pay (effects, &trace.old, &vectors,
                                     width ? width : words.word_bits))
    return reason;
  if (!trace.has_sought_guards)
    trace.unguardable = find_guards (trace, pool.is_stream);
  trace.has_sought_guards = true;
  if (trace.unguardable)
    return trace.unguardable;
  const bp_guards &guards = trace.guards;
  if (dump_file)
    fprintf (dump_file,
             "\nold code: %u ops, of which %u compute and %u load or store; "
             "%u guards\n",
             bp_old_ops (&trace.old), trace.old.arithmetic,
             trace.old.loads + trace.old.stores, guards.count);
  pool.fills_vector = stores_to_vector (trace);
  pool.most_ops = bp_most_ops (&trace.old, around);
  lacks_kernel = !bp_plan_kernel (&pool, width, &kernel);
  if (lacks_kernel)
    return effects->terms.greatest_depth > 2 ? BP_MOSTLY_COMPUTES : BP_NO_PLAN;
  around.n_guards = pool.is_stream ? 0 : guards.count;
  around.escape = pool.is_stream ? BP_ESCAPES : escape_of_stores (trace);
  whole_cost = bp_whole_cost (&pool, &kernel, around.n_guards);
  bp_add_simple (&words, &whole_cost, pool.is_stream ? stream_overhead : 0, 0);
  return bp_judge_kernel (&pool, &kernel, &trace.old, around);
}

note
kernel_plan::describe (note change) const
{
  unsigned bits = kernel.vector_bits;
  change.before = figures_of (&words, bp_old_cost (&words, &trace.old));
  change.after = figures_of (&words, kernel.cost);
  snprintf (change.detail, sizeof change.detail,
            "loads and stores %u -> %u, in %u-bit %s%s",
            trace.old.loads + trace.old.stores, kernel.n_accesses,
            bits ? bits : words.word_bits, bits ? "vectors" : "words",
            trace.old.lookups
                ? ", without the table lookups whose time could leak the data"
                : "");
  return change;
}

} // namespace bitperm
