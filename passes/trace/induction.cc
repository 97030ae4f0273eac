/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "trace/induction.h"

namespace bitperm
{

/* Each change of the period or of what is carried takes another trace.  */
static const unsigned max_attempts = 5;

induction::induction (trace_cache &cache, edge entry, edge exit)
    : entry (entry), exit (exit), cache (cache), header (entry->dest)
{
  for (gphi_iterator gsi = gsi_start_nonvirtual_phis (entry->dest);
       !gsi_end_p (gsi); gsi_next_nonvirtual_phi (&gsi))
    {
      loop_variable each = { gimple_phi_result (gsi.phi ()),
                             PHI_ARG_DEF_FROM_EDGE (gsi.phi (), entry) };
      /* C adds to a narrower type in an int, and then cuts the sum.  */
      tree type = TREE_TYPE (each.name);
      each.may_wrap
          = !INTEGRAL_TYPE_P (type) || !TYPE_OVERFLOW_UNDEFINED (type)
            || TYPE_PRECISION (type) < TYPE_PRECISION (integer_type_node);
      variables.safe_push (each);
    }
}

/* Start a trace at the first turn or, with IS_SYMBOLIC, at period T.  */
bool
induction::begin (bool is_symbolic)
{
  delete trace;
  trace = new tracer (cache, EFFECTS, exit);
  for (loop_variable &each : variables)
    {
      tree name = each.name;
      if (!trace->require (each.value = trace->value (each.start),
                           BP_UNKNOWN_OPERATION))
        return false;
      if (is_symbolic)
        each.value = each.is_carried || !trace->values.affine_of (each.value)
                         ? trace->values.carried (name)
                         : trace->values.counter (each.value, each.step,
                                                  !each.may_wrap);
      trace->define (name, each.value);
    }
  return true;
}

bool
induction::run_turns (unsigned turns)
{
  while (turns--)
    if (!trace->execute_block (header) || !trace->run (header, header))
      return false;
  return true;
}

static bool
is_plain_counter (gphi *phi)
{
  tree next = PHI_ARG_DEF_FROM_EDGE (
      phi, loop_latch_edge (gimple_bb (phi)->loop_father));
  gassign *stmt = TREE_CODE (next) == SSA_NAME
                      ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (next))
                      : NULL;
  return stmt && gimple_assign_rhs_code (stmt) == PLUS_EXPR
         && gimple_assign_rhs1 (stmt) == gimple_phi_result (phi);
}

/* Make the period that of the constants which come round again, such as a bit
   writer's count of pending bits.  */
bool
induction::find_cycle ()
{
  auto_vec<loop_variable *> waiting;
  for (loop_variable &each : variables)
    if (TREE_CODE (each.start) == INTEGER_CST
        && !is_plain_counter (as_a<gphi *> (SSA_NAME_DEF_STMT (each.name))))
      waiting.safe_push (&each);
  if (!waiting.is_empty () && !begin (false))
    return false;
  for (unsigned turns = 1; turns <= BP_MAX_PERIOD && !waiting.is_empty ();
       turns++)
    {
      if (!run_turns (1))
        return turns > 1;
      for (unsigned n = waiting.length (); n--;)
        {
          const traced *now = latest (*waiting[n]);
          if (now->is_constant ()
              && now->constant () != waiting[n]->value->constant ())
            continue;
          if (now->is_constant ()
              && least_common_multiple (period, turns) <= BP_MAX_PERIOD)
            period = least_common_multiple (period, turns);
          waiting.unordered_remove (n);
        }
    }
  return true;
}

bool
induction::guess_steps ()
{
  if (!begin (false) || !run_turns (period))
    return false;
  for (loop_variable &each : variables)
    {
      const bp_affine *before = trace->values.affine_of (each.value),
                      *after = trace->values.affine_of (latest (each));
      each.is_carried
          = !before || !after || !bp_affine_is_parallel (before, after);
      each.step = each.is_carried
                      ? 0
                      : sext_hwi ((int64_t)((uint64_t)after->constant
                                            - before->constant),
                                  each.value->width);
    }
  return trace->require (bp_mostly_moves (&trace->old), BP_MOSTLY_COMPUTES);
}

/* Whether X is FIRST plus DISTANCE, at its width.  */
static bool
lies_at (const traced *x, const traced *first, uint64_t distance,
         unsigned width)
{
  bp_affine difference = { (int64_t)-distance };
  if (!bp_affine_add (&difference, x->affine (), 1)
      || !bp_affine_add (&difference, first->affine (), -1))
    return false;
  bp_affine_wrap (&difference, width);
  return bp_affine_is_constant (&difference) && !difference.constant;
}

/* Whether VARIABLE has gone as it should in PERIODS.  If not, it is marked so
   that the next trace takes less for granted.  */
bool
induction::has_stepped (loop_variable &variable, unsigned periods)
{
  traced *now = latest (variable);
  const traced *first = variable.value;
  uint64_t distance = (uint64_t)variable.step * periods;
  if (!first->affine () || !trace->values.affine_of (now)
      || now->base != first->base
      || !lies_at (now, first, distance, first->width))
    variable.is_carried = true;
  else if (variable.step && first->is_exact
           && !(now->is_exact && lies_at (now, first, distance, 64)))
    variable.may_wrap = true;
  else
    return true;
  return false;
}

/* Whether one operand of the exit's test changes by the same STEP each
   turn.  */
bool
induction::is_even (bool is_second, int64_t *step)
{
  const traced *first = NULL;
  uint64_t turn = 0;
  for (const auto &test : trace->exit_tests)
    {
      traced *x = is_second ? test.second : test.first;
      if (!x || !trace->values.guarded_affine (x)
          || x->affine ()->step % period)
        return false;
      first = first ? first : x;
      *step = first->affine ()->step / period;
      if (!lies_at (x, first, turn++ * *step, x->width))
        return false;
    }
  return first && IN_RANGE (*step, INT16_MIN, INT16_MAX);
}

bool
induction::find_count ()
{
  int64_t rise, fall;
  if (!is_even (false, &rise) || !is_even (true, &fall))
    return false;
  tree_code code
      = gimple_cond_code (gsi_stmt (gsi_last_nondebug_bb (exit->src)));
  count
      = { exit->flags & EDGE_TRUE_VALUE ? invert_tree_comparison (code, false)
                                        : code,
          trace->exit_tests[0].first, trace->exit_tests[0].second };
  if (count.code == GT_EXPR || count.code == GE_EXPR
      || (count.code == NE_EXPR && rise < fall))
    {
      count.code = swap_tree_comparison (count.code);
      std::swap (count.low, count.high);
      std::swap (rise, fall);
    }
  count.closing = rise - fall;
  /* Each then stays between their first values, and so cannot wrap.  */
  return count.code != EQ_EXPR && rise >= 0 && fall <= 0 && count.closing;
}

bp_reason
induction::retrace (unsigned periods)
{
  if (!begin (true))
    return trace->refusal;
  for (unsigned done = 1; done <= periods; done++)
    {
      if (!run_turns (period))
        return trace->refusal;
      bool holds = true;
      for (loop_variable &each : variables)
        if (!each.is_carried)
          holds &= has_stepped (each, done);
      if (!holds)
        return BP_UNKNOWN_PATH;
    }
  for (const loop_variable &each : variables)
    if (each.is_carried && !trace->add_result (latest (each)))
      return trace->refusal;
  return trace->exit_tests.length () == periods * period && find_count ()
             ? BP_ACCEPTED
             : BP_UNKNOWN_COUNT;
}

bp_reason
induction::start ()
{
  if (!find_cycle () || !guess_steps ())
    return trace->refusal;
  for (unsigned attempt = 1;; attempt++)
    {
      bp_reason reason = retrace (1);
      unsigned longer = period * trace->values.wanted_period;
      if (attempt < max_attempts && longer > period && longer <= BP_MAX_PERIOD)
        {
          period = longer;
          if (!guess_steps ())
            return trace->refusal;
        }
      /* Only a variable that has not stepped fails without a refusal.  */
      else if (attempt == max_attempts || reason != BP_UNKNOWN_PATH
               || trace->refusal)
        return reason == BP_UNKNOWN_ACCESS ? BP_UNEVEN_ADDRESS : reason;
    }
}

int64_t
induction::constant_turns () const
{
  bp_affine distance = *count.high->affine ();
  if (!bp_affine_add (&distance, count.low->affine (), -1)
      || distance.n_addends)
    return -1;
  uint64_t span = zext_hwi (distance.constant, count.low->width)
                  + (count.code == LE_EXPR);
  return (int64_t)MIN (CEIL (span, count.closing), (uint64_t)INT32_MAX);
}

} // namespace bitperm
