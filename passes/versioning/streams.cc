/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Loops whose count is known on entry, and whose addresses advance evenly.
   Each gets a fast loop in front of it:

     for (i = 0; i < n; i++)        i = 0;
       out[i] = in[3 * i];    ->    if (n >= 32 && out and in do not overlap)
                                      for (; i + 32 <= n; i += 32)
                                        kernel;
                                    for (; i < n; i++)
                                      out[i] = in[3 * i];

   Where it is harmless to do some of the work twice, the fast loop goes back
   and makes one more turn that ends at the last element.  Where the CPU has
   accesses by length, a turn that is cut short does what is still left.  */

#include "versioning/dispatch.h"
#include "versioning/own-loop.h"

namespace bitperm
{
namespace
{

/* A loop of a constant count that would make fewer fast turns is a block.  And
   fewer turns in words do not save what their guards cost.  */
const unsigned min_fast_turns = 4;
/* A turn of this many leaves too little to the old loop to need a cut.  */
const unsigned few_periods = 4;
/* For the profile.  GCC guesses about as many for any loop.  */
const int guessed_turns = 8;

class stream
{
public:
  stream (versioner &pass, class loop *loop, edge entry, edge exit,
          statement_set &own)
      : pass (pass), loop (loop), own (own), proof (pass.cache, entry, exit)
  {
  }
  bp_reason rewrite ();

private:
  int expect_fast_turns () const;
  profile_probability share_of_old_loop () const;
  bp_reason try_width (unsigned width, unsigned wanted);
  bool may_repeat (const kernel_plan &plan) const;
  bool may_cut () const;
  bool could_fill_wider (unsigned wanted) const;
  unsigned least_cut (const kernel_plan &plan) const;
  note
  describe_turn () const
  {
    return describe_as ("loop, %u turns at a time", periods * proof.period);
  }
  bp_reason blame_width (bp_reason reason, bool lacks_kernel,
                         unsigned width) const;
  bp_reason plan_for_flags (unsigned width, bp_context around);
  bp_reason plan_for_levels (unsigned width, bp_context around);
  loop_shape shape_for (const kernel_plan &plan, bool repeats) const;
  extent add_guards (fast_path &path, const kernel_plan &plan,
                     const loop_shape &shape) const;
  void commit (fast_path &path, const loop_shape &shape, tree end,
               const vec<tree> &carried, basic_block body, note change);

  versioner &pass;
  class loop *const loop;
  statement_set &own;
  induction proof;
  uint64_t most_turns = 0;
  /* As far as one period shows, a turn can be cut short.  */
  bool has_cut = false;
  /* In a turn of the fast loop.  */
  unsigned periods = 1;
  /* That of one period in it, or 0 while there is none.  */
  double time = 0;
  /* The turn is sized for registers beyond BP_TURN_BITS.  */
  bool is_long = false;
};

int
stream::expect_fast_turns () const
{
  if (profile_status_for_fn (cfun) != PROFILE_READ)
    return guessed_turns;
  gcov_type turns
      = expected_loop_iterations_unbounded (loop) / periods / proof.period;
  return (int)MIN (MAX (turns, 1), INT_MAX);
}

/* Half of a fast turn's worth is left to it, and all if a guard fails.  */
profile_probability
stream::share_of_old_loop () const
{
  return profile_probability::guessed_always ().apply_scale (
             1, 2 * (int64_t)expect_fast_turns ())
         + profile_probability::very_unlikely ();
}

/* Whether elements shrink or grow in place.  */
bool
trails (const bp_effects &effects)
{
  for (unsigned n = 0; n < effects.n_windows; n++)
    if (std::count (effects.relation[n], effects.relation[n] + n,
                    BP_READ_FIRST))
      return true;
  return false;
}

/* Whether a period can be done again, with the same outcome.  */
bool
stream::may_repeat (const kernel_plan &plan) const
{
  const bp_effects &effects = plan.trace.effects;
  for (const bp_window *window = effects.window;
       window < effects.window + effects.n_windows; window++)
    if (window->has_inputs && bp_has_stores (window))
      return false;
  if (trails (effects))
    return false;
  for (const bp_operation *operation = plan.kernel.operation;
       operation < plan.kernel.operation + plan.kernel.n_operations;
       operation++)
    if (operation->node->kind == BP_NODE_SCALAR && operation->node->varies
        && !plan.trace.values
                .scalars[bp_term_at (&effects.terms, operation->node->number)
                             ->number]
                .value->is_counter ())
      return false;
  int64_t turns = proof.constant_turns ();
  return periods > 1 && (turns < 0 || turns / proof.period % periods);
}

/* The trace is of one period.  */
bool
stream::may_cut () const
{
  const tracer &trace = *proof.trace;
  const bp_effects &effects = trace.effects;
  /* GCC takes an asm to let its object escape.  */
  for (unsigned n = 0; n < effects.n_windows; n++)
    if (effects.window[n].address.step
        && is_local (object_of (trace, effects.window[n])))
      return false;
  return !pass.dispatches && has_access_by_length ()
         && proof.constant_turns () < 0 && bp_has_own_bytes (&effects, 1);
}

/* Whether twice WANTED periods would fill the registers of some level, and
   that is worth making each variant larger.  What replaces table lookups is
   bound by its instructions, and so gains all that the width gives.  */
bool
stream::could_fill_wider (unsigned wanted) const
{
  return proof.trace->old.lookups
         && 8 * bp_count_stored (&proof.trace->effects) * wanted
                == BP_TURN_BITS
         && pass.levels ().back ().vector_bits > BP_TURN_BITS;
}

/* As for a loop_shape.  */
unsigned
stream::least_cut (const kernel_plan &plan) const
{
  return has_cut && bp_can_cut (&plan.trace.effects, &plan.kernel, periods)
             ? bp_least_cut (&plan.pool, &plan.kernel, &plan.trace.old,
                             periods)
             : 0;
}

loop_shape
stream::shape_for (const kernel_plan &plan, bool repeats) const
{
  /* A pragma counts the old loop's turns.  GCC would obey any number here,
     even where it leaves the old loop alone for being short or a nest.  */
  unsigned most
      = MAX (param_max_unrolled_insns / (plan.kernel.cost.ops + 1), 1U),
      unroll = loop->unroll == USHRT_MAX
                   ? loop->unroll
                   : MIN (CEIL (loop->unroll, periods * proof.period), most);
  bp_spend (BP_WORK_NEW_STATEMENT,
            unroll > 1 ? (uint64_t)MIN (unroll, most) * plan.kernel.cost.ops
                       : 0);
  return { periods, expect_fast_turns (), (unsigned short)unroll, repeats };
}

/* Guard that there are enough whole periods, and all that PLAN asks for.  */
extent
stream::add_guards (fast_path &path, const kernel_plan &plan,
                    const loop_shape &shape) const
{
  gimple_seq *seq = path.front;
  tree distance = build_distance (path, proof, false),
       type = TREE_TYPE (distance);
  uint64_t step = proof.count.closing * proof.period;
  if (pass.dispatches)
    path.site.count_test
        = path.require (GT_EXPR, path.hide (distance),
                        build_int_cstu (type, step * periods - 1));
  else
    path.guard (
        GE_EXPR, distance,
        build_int_cstu (type,
                        step * (shape.least_cut ? shape.least_cut : periods)));
  tree whole = gimple_build (seq, TRUNC_DIV_EXPR, type, distance,
                             build_int_cstu (type, step)),
       each_turn = size_int (periods), least = build_int_cst (type, periods),
       last = gimple_build (seq, MINUS_EXPR, type, whole, least);
  /* A kernel is right only if its ranges hold for a whole turn.  */
  if (shape.least_cut)
    path.add_guards (
        gimple_build (seq, MINUS_EXPR, type,
                      gimple_build (seq, MAX_EXPR, type, whole, least), least),
        plan.trace.guards, last);
  else
    path.add_guards (last, plan.trace.guards);
  whole = gimple_convert (seq, sizetype, whole);
  last = gimple_convert (seq, sizetype, last);
  tree turns = gimple_build (seq, TRUNC_DIV_EXPR, sizetype, whole, each_turn),
       end = gimple_build (seq, MULT_EXPR, sizetype, turns, each_turn);
  if (!shape.repeats)
    return { turns, last, end, whole };
  tree all = whole;
  /* In place, the second time would read what the first had stored.  */
  for (const bp_guard *each = plan.trace.guards.guard;
       each < plan.trace.guards.guard + plan.trace.guards.count; each++)
    if (each->kind == BP_AT_LEAST_UNLESS_TWINS)
      whole = gimple_build (
          seq, COND_EXPR, sizetype,
          gimple_build (seq, EQ_EXPR, boolean_type_node,
                        path.writer.sum (each->gap, sizetype), size_zero_node),
          end, whole);
  return { turns, last, whole, all };
}

/* PATH has done the periods up to END.  */
void
stream::commit (fast_path &path, const loop_shape &shape, tree end,
                const vec<tree> &carried, basic_block body, note change)
{
  unsigned turns_at_once = periods * proof.period;
  /* GCC's vectors would stand behind a test of overlap that fails.  */
  path.competes = pass.dispatches
                  || (may_be_outdone () && !trails (proof.trace->effects));
  path.stream = loop;
  path.turns_at_once = turns_at_once;
  path.runs = (double)MAX (proof.constant_turns (), 0) / turns_at_once;
  path.old_share = share_of_old_loop ();
  if (!hand_over (path, proof, end, carried, body, change))
    return;
  /* Few turns are left, unless the buffers overlap.  */
  loop->dont_vectorize
      |= turns_at_once <= 16
         || ((shape.repeats || shape.least_cut) && path.competes);
  loop->any_estimate &= path.competes;
}

/* REASON, or BP_NO_PLAN if the search through deep arithmetic may have been
   too long at this WIDTH only.  */
bp_reason
stream::blame_width (bp_reason reason, bool lacks_kernel, unsigned width) const
{
  return reason == BP_MOSTLY_COMPUTES && lacks_kernel && width > 128
                 && periods > 1
             ? BP_NO_PLAN
             : reason;
}

bp_reason
stream::plan_for_flags (unsigned width, bp_context around)
{
  kernel_plan plan (*proof.trace, pass.cache.words, pass.cache.vectors, width,
                    true);
  if (bp_reason reason = plan.find (around))
    return blame_width (reason, plan.lacks_kernel, width);
  if (!plan.kernel.vector_bits
      && most_turns < (uint64_t)min_fast_turns * periods * proof.period)
    return BP_SHORT_LOOP;
  unsigned cut = least_cut (plan);
  if (is_long
      && ((!cut && periods > few_periods)
          || plan.kernel.vector_bits <= BP_TURN_BITS))
    return BP_NOT_FASTER;
  time = plan.time () / periods;

  auto_vec<tree> carried;
  list_carried (proof, carried);
  loop_shape shape = shape_for (plan, may_repeat (plan));
  shape.least_cut = cut;
  fast_path path (pass, plan.trace, proof.entry, location_of_loop (loop));
  extent reach = add_guards (path, plan, shape);
  own_loop fast (path, shape, proof, plan);
  basic_block body
      = cut ? fast.write_and_cut (reach)
            : fast.write (reach.turns, reach.last, reach.end, carried);
  commit (path, shape, reach.end, carried, body,
          plan.describe (describe_turn ()));
  return BP_ACCEPTED;
}

bp_reason
stream::plan_for_levels (unsigned width, bp_context around)
{
  /* A variant returns one integer.  */
  stream_call call = {};
  for (const loop_variable &each : proof.variables)
    if (each.is_carried)
      {
        if (call.carried || !INTEGRAL_TYPE_P (TREE_TYPE (each.name))
            || traced_width (TREE_TYPE (each.name)) > 64)
          return BP_TOO_MANY_RESULTS;
        call.carried = each.name;
        call.start = each.start;
      }
  dispatcher variants (pass, *proof.trace, width, true);
  if (bp_reason reason = variants.find (around))
    return blame_width (reason, variants.lacks_kernel, width);

  const kernel_plan &lowest = *variants.plans[0];
  call.shape = shape_for (
      lowest, std::all_of (variants.plans.begin (), variants.plans.end (),
                           [this] (const kernel_plan *plan) {
                             return may_repeat (*plan);
                           }));
  fast_path path (pass, lowest.trace, proof.entry, location_of_loop (loop));
  call.periods = add_guards (path, lowest, call.shape).end;
  if (!call.shape.repeats && periods > 1)
    path.site.tail = bp_old_cost (&lowest.words, &lowest.trace.old);
  auto_vec<tree> carried;
  if (tree result = variants.write (path, &call, describe_turn ().what))
    carried.safe_push (result);
  commit (path, call.shape, call.periods, carried, NULL,
          describe_as ("%s, for later CPUs", describe_turn ().what));
  return BP_ACCEPTED;
}

/* Try WANTED periods to a turn, in registers of WIDTH bits or else in
   words.  */
bp_reason
stream::try_width (unsigned width, unsigned wanted)
{
  periods = wanted;
  if (bp_reason reason = proof.retrace (periods))
    return reason;
  tracer &trace = *proof.trace;
  consult_oracle (trace, own);
  if (bp_feeds_itself (&trace.effects, periods))
    return BP_FEEDS_ITSELF;
  /* A count and a branch, unless loads can do the counting.  */
  bp_context around
      = { (HAVE_PRE_INCREMENT ? 1 : 2) * periods * proof.period };
  around.is_straight = !loop->inner;
  return pass.dispatches ? plan_for_levels (width, around)
                         : plan_for_flags (width, around);
}

bp_reason
stream::rewrite ()
{
  if (bp_reason reason = proof.start ())
    return reason;
  consult_oracle (*proof.trace, own);
  if (bp_feeds_itself (&proof.trace->effects, 1))
    return BP_FEEDS_ITSELF;
  has_cut = may_cut ();
  const bp_effects *effects = &proof.trace->effects;
  unsigned width = pass.vector_bits, old_ops = bp_old_ops (&proof.trace->old),
           wanted = bp_periods_per_turn (
               effects, old_ops,
               width ? MIN (width, (unsigned)BP_TURN_BITS) : BITS_PER_WORD),
           widest = has_cut && width > BP_TURN_BITS
                        ? bp_periods_per_turn (effects, old_ops, width)
                        : 0,
           statements = proof.trace->n_statements;
  if (!wanted)
    return BP_UNEVEN_ADDRESS;
  if (pass.dispatches && could_fill_wider (wanted))
    wanted *= 2;
  most_turns = proof.constant_turns () < 0 ? count_likely_turns (proof, loop)
                                           : proof.constant_turns ();
  uint64_t most
      = most_turns / (proof.constant_turns () < 0 ? 1 : min_fast_turns);
  /* A later CPU has better shuffles at any width.  */
  if (pass.dispatches && most < (uint64_t)wanted * proof.period && wanted > 1)
    {
      width = 128;
      wanted /= 2;
    }
  if (most < (uint64_t)wanted * proof.period)
    return proof.constant_turns () < 0 ? BP_SHORT_LOOP : BP_CAN_WAIT;
  while (wanted > 1 && wanted * statements > BP_MAX_TRACED_STATEMENTS)
    wanted /= 2;
  is_long = widest > wanted && most >= (uint64_t)widest * proof.period
            && widest * statements <= BP_MAX_TRACED_STATEMENTS;
  if (is_long && !try_width (width, widest))
    return BP_ACCEPTED;
  is_long = false;
  bp_reason reason = try_width (width, wanted);
  if ((reason == BP_NO_PLAN || reason == BP_TOO_MANY_WINDOWS) && wanted > 1)
    reason = try_width (MIN (width, 128U), wanted / 2);
  if (wants_misses () && !pass.dispatches && width)
    suggest_wider_vectors (proof, own, time, location_of_loop (loop));
  return reason;
}

bp_reason
try_loop (versioner &pass, class loop *loop)
{
  if (optimize_loop_for_size_p (loop) || loop->dont_vectorize
      || !may_rewrite (BP_KIND_MEMORY))
    return BP_EXCLUDED;
  statement_set own;
  edge entry, exit;
  bp_reason reason = survey_loop (loop, own, &entry, &exit);
  bool stores = false, shifts = false;
  for (gimple *stmt : own)
    {
      stores |= gimple_vdef (stmt) && !gimple_clobber_p (stmt);
      shifts |= is_shift (stmt);
    }
  /* Most loops that leave early are searches, of which nobody wants to
     hear.  */
  if (!stores || (reason && !shifts))
    return BP_UNKNOWN_STATEMENT;
  return reason ? reason : stream (pass, loop, entry, exit, own).rewrite ();
}

/* Outer loops go first, as one may cover several turns of an inner.  */
void
rewrite_nest (versioner &pass, class loop *loop)
{
  if (is_in_variant_tail (loop))
    return;
  if (loop_outer (loop))
    {
      bp_reason reason = try_loop (pass, loop);
      if (!reason)
        {
          auto_vec<basic_block> blocks;
          list_blocks (loop, blocks);
          for (basic_block bb : blocks)
            pass.settled.add (bb);
        }
      /* The user hears of it from the search for the flags' own CPU.  */
      if (reason && (!pass.dispatches || dump_file))
        refuse (location_of_loop (loop), "loop", reason);
      if (pass.settled.contains (loop->header))
        return;
    }
  /* A new loop goes to the front of the list.  */
  for (class loop *inner = loop->inner; inner; inner = inner->next)
    rewrite_nest (pass, inner);
}

} // namespace

void
rewrite_streams (versioner &pass)
{
  rewrite_nest (pass, current_loops->tree_root);
}

} // namespace bitperm
