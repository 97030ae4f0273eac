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
   and makes one more turn that ends at the last element.  */

#include "versioning/fast-path.h"

namespace bitperm
{
namespace
{

/* A loop of a constant count that would make fewer fast turns is a block.  And
   fewer turns in words do not save what their guards cost.  */
const unsigned min_fast_turns = 4;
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
  tree count_periods (fast_path &path) const;
  basic_block write_loop (fast_path &path, const kernel_plan &plan, tree first,
                          tree turns, vec<tree> &outputs) const;
  void commit (const kernel_plan &plan);

  versioner &pass;
  class loop *const loop;
  statement_set &own;
  induction proof;
  uint64_t most_turns = 0;
  /* In a turn of the fast loop.  */
  unsigned periods = 1;
  /* That of one period in it, or 0 while there is none.  */
  double time = 0;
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

/* Whether a period can be done again, with the same outcome.  */
bool
stream::may_repeat (const kernel_plan &plan) const
{
  const bp_effects &effects = plan.trace.effects;
  for (const bp_window *window = effects.window;
       window < effects.window + effects.n_windows; window++)
    if (window->has_inputs && bp_has_stores (window))
      return false;
  for (unsigned n = 0; n < effects.n_windows; n++)
    if (std::count (effects.relation[n], effects.relation[n] + n,
                    BP_READ_FIRST))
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

/* Guard that there are enough whole periods, and return their number.  */
tree
stream::count_periods (fast_path &path) const
{
  gimple_seq *seq = &path.writer.front;
  tree distance = build_distance (path, proof, false),
       type = TREE_TYPE (distance);
  uint64_t step = proof.count.closing * proof.period;
  path.guard (GE_EXPR, distance, build_int_cstu (type, step * periods));
  return gimple_build (seq, TRUNC_DIV_EXPR, type, distance,
                       build_int_cstu (type, step));
}

/* Make TURNS turns from period FIRST, and return the loop's block.  OUTPUTS
   has the carried values, before and after.  */
basic_block
stream::write_loop (fast_path &path, const kernel_plan &plan, tree first,
                    tree turns, vec<tree> &outputs) const
{
  turns = path.hide (turns);
  basic_block before = path.current, body = path.advance ();
  edge entry = single_succ_edge (before);
  int expected = expect_fast_turns ();
  body->count = before->count.apply_scale (expected, 1);
  /* The test's operand is a placeholder until the PHIs exist.  */
  path.branch (
      EQ_EXPR, turns, turns, body,
      profile_probability::guessed_always ().apply_scale (1, expected));
  gcond *test = as_a<gcond *> (gsi_stmt (gsi_last_bb (body)));
  basic_block after = path.current;
  auto_vec<gphi *> phis;
  auto add_phi = [&] (tree start) {
    gphi *phi = *phis.safe_push (
        create_phi_node (make_ssa_name (TREE_TYPE (start)), body));
    add_phi_arg (phi, start, entry, UNKNOWN_LOCATION);
    return gimple_phi_result (phi);
  };
  unsigned n = 0;
  for (const loop_variable &each : proof.variables)
    if (each.is_carried)
      path.writer.carried.put (each.name, add_phi (outputs[n++]));

  gimple_seq seq = NULL;
  tree done = add_phi (size_zero_node);
  path.writer.set_turn (gimple_build (&seq, PLUS_EXPR, sizetype, first,
                                      gimple_build (&seq, MULT_EXPR, sizetype,
                                                    done, size_int (periods))),
                        &seq);
  path.write (plan, &seq);
  n = 0;
  for (tree &output : outputs)
    output = join_results (&seq, TREE_TYPE (output), path.results, &n);
  done = gimple_build (&seq, PLUS_EXPR, sizetype, done, size_one_node);
  for (n = 0; n < phis.length (); n++)
    add_phi_arg (phis[n], n < outputs.length () ? outputs[n] : done,
                 find_edge (body, body), UNKNOWN_LOCATION);
  gimple_cond_set_lhs (test, done);
  update_stmt (test);

  path.current = before;
  path.flush ();
  gimple_seq_set_location (seq, gimple_location (test));
  gimple_stmt_iterator end = gsi_for_stmt (test);
  gsi_insert_seq_before (&end, seq, GSI_SAME_STMT);
  path.current = after;

  class loop *fast = alloc_loop ();
  fast->header = fast->latch = body;
  fast->dont_vectorize = true;
  /* A pragma counts the old loop's turns.  GCC would obey any number here,
     even where it leaves the old loop alone for being short or a nest.  */
  unsigned most
      = MAX (param_max_unrolled_insns / (plan.kernel.cost.ops + 1), 1U);
  fast->unroll = loop->unroll == USHRT_MAX
                     ? loop->unroll
                     : MIN (CEIL (loop->unroll, periods * proof.period), most);
  bp_spend (BP_WORK_NEW_STATEMENT,
            fast->unroll > 1
                ? (uint64_t)MIN (fast->unroll, most) * plan.kernel.cost.ops
                : 0);
  place_new_loop (cfun, fast);
  flow_loop_tree_node_add (body->loop_father, fast);
  remove_bb_from_loops (body);
  add_bb_to_loop (body, fast);
  return body;
}

void
stream::commit (const kernel_plan &plan)
{
  auto_vec<tree> outputs;
  list_carried (proof, outputs);
  bool repeats = may_repeat (plan);
  fast_path path (pass, plan.trace, proof.entry, location_of_loop (loop));
  gimple_seq *seq = &path.writer.front;
  tree whole = count_periods (path), each_turn = size_int (periods),
       last = gimple_build (seq, MINUS_EXPR, TREE_TYPE (whole), whole,
                            build_int_cst (TREE_TYPE (whole), periods));
  path.add_guards (last, plan.guards);
  whole = gimple_convert (seq, sizetype, whole);
  last = gimple_convert (seq, sizetype, last);
  tree turns = gimple_build (seq, TRUNC_DIV_EXPR, sizetype, whole, each_turn),
       end = gimple_build (seq, MULT_EXPR, sizetype, turns, each_turn);

  basic_block body;
  if (!repeats)
    body = write_loop (path, plan, size_zero_node, turns, outputs);
  else
    {
      /* In place, the second time would read what the first had stored.  */
      for (const bp_guard *each = plan.guards.guard;
           each < plan.guards.guard + plan.guards.count; each++)
        if (each->kind == BP_AT_LEAST_UNLESS_TWINS)
          whole = gimple_build (
              seq, COND_EXPR, sizetype,
              gimple_build (seq, EQ_EXPR, boolean_type_node,
                            path.writer.sum (each->gap, sizetype),
                            size_zero_node),
              end, whole);
      basic_block before = path.current, again = path.advance ();
      tree first = make_ssa_name (sizetype), count = make_ssa_name (sizetype);
      create_phi_node (first, again);
      create_phi_node (count, again);
      body = write_loop (path, plan, first, count, outputs);
      basic_block after = path.current;
      tree reached = path.hide (gimple_build (
          seq, PLUS_EXPR, sizetype, first,
          gimple_build (seq, MULT_EXPR, sizetype, count, each_turn)));
      path.branch (EQ_EXPR, reached, path.hide (whole), again,
                   profile_probability::likely ().guessed ());
      for (basic_block from : { before, after })
        {
          edge way = find_edge (from, again);
          add_phi_arg (as_a<gphi *> (SSA_NAME_DEF_STMT (first)),
                       from == before ? size_zero_node : last, way,
                       UNKNOWN_LOCATION);
          add_phi_arg (as_a<gphi *> (SSA_NAME_DEF_STMT (count)),
                       from == before ? turns : size_one_node, way,
                       UNKNOWN_LOCATION);
        }
      end = whole;
    }

  unsigned turns_at_once = periods * proof.period;
  path.competes = may_be_outdone ();
  path.stream = loop;
  path.turns_at_once = turns_at_once;
  path.runs = (double)MAX (proof.constant_turns (), 0) / turns_at_once;
  path.old_share = share_of_old_loop ();
  if (!hand_over (path, proof, end, outputs, body,
                  plan.describe (describe_as ("loop, %u turns at a time",
                                              turns_at_once))))
    return;
  /* Few turns are left, unless the buffers overlap.  */
  loop->dont_vectorize |= turns_at_once <= 16 || (repeats && path.competes);
  loop->any_estimate &= path.competes;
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
  kernel_plan plan (trace, pass.cache.words, pass.cache.vectors, width, true);
  /* A count and a branch, unless loads can do the counting.  */
  bp_context around
      = { (HAVE_PRE_INCREMENT ? 1 : 2) * periods * proof.period };
  around.is_straight = !loop->inner;
  bp_reason reason = plan.find (around);
  /* The search through deep arithmetic may be too long at this width only.  */
  if (reason)
    return reason == BP_MOSTLY_COMPUTES && plan.lacks_kernel && width > 128
                   && wanted > 1
               ? BP_NO_PLAN
               : reason;
  if (!plan.kernel.vector_bits
      && most_turns < (uint64_t)min_fast_turns * periods * proof.period)
    return BP_SHORT_LOOP;
  time = plan.time () / periods;
  commit (plan);
  return BP_ACCEPTED;
}

bp_reason
stream::rewrite ()
{
  if (bp_reason reason = proof.start ())
    return reason;
  consult_oracle (*proof.trace, own);
  if (bp_feeds_itself (&proof.trace->effects, 1))
    return BP_FEEDS_ITSELF;
  unsigned width = pass.vector_bits,
           wanted = bp_periods_per_turn (&proof.trace->effects,
                                         bp_old_ops (&proof.trace->old),
                                         width ? width : BITS_PER_WORD),
           statements = proof.trace->n_statements;
  if (!wanted)
    return BP_UNEVEN_ADDRESS;
  most_turns = proof.constant_turns () < 0 ? count_likely_turns (proof, loop)
                                           : proof.constant_turns ();
  uint64_t most
      = most_turns / (proof.constant_turns () < 0 ? 1 : min_fast_turns);
  if (most < (uint64_t)wanted * proof.period)
    return proof.constant_turns () < 0 ? BP_SHORT_LOOP : BP_CAN_WAIT;
  while (wanted > 1 && wanted * statements > BP_MAX_TRACED_STATEMENTS)
    wanted /= 2;
  bp_reason reason = try_width (width, wanted);
  if ((reason == BP_NO_PLAN || reason == BP_TOO_MANY_WINDOWS) && wanted > 1)
    reason = try_width (MIN (width, 128U), wanted / 2);
  if (wants_misses () && width)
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
      if (reason)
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
