/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Loops that only move bits, and whose count is known only when they run.

     while (n--)                       if (n - 1 < 32)
       r = r << 1 | (x & 1), x >>= 1;    r = reverse (x) >> (32 - n), ..., n =
   0; while (n--) ...

   rotate/tape.h says how the closed form is found.  A rotate comes round, and
   so needs no test of its count.  */

#include "loops/loops.h"
#include "versioning/fast-path.h"

extern "C"
{
#include "rotate/tape.h"
}

namespace bitperm
{
namespace
{

/* A rotate through a carry has two, as has a reversal.  */
const unsigned max_carried = 3;
/* With fewer different counts, any bits would fit some tape.  */
const unsigned min_counts = 4;

class closed_form final : public source_finder
{
public:
  closed_form (versioner &pass, class loop *loop, edge entry, edge exit)
      : pass (pass), loop (loop), proof (pass.cache, entry, exit),
        run (pass.cache, EFFECTS, exit), writer (run.values)
  {
    /* The results for all counts share their scalars.  */
    run.values.is_speculative = true;
  }
  bp_reason rewrite ();

private:
  tree source (unsigned term) final;
  unsigned
  source_width (unsigned term) final
  {
    return bp_term_at (&run.effects.terms, term)->width;
  }
  bool computes_floats () const;
  bool try_rotate ();
  void bound_count ();
  bool record (unsigned turns);
  bool find_tapes ();
  bp_reason judge ();
  tree read_tape (const bp_tape &tape, tree entry, tree type);
  void commit ();
  void finish (fast_path &path, tree turns, const vec<tree> &values,
               bool is_whole, note change);

  versioner &pass;
  class loop *const loop;
  induction proof;
  /* It runs the loop for one count after another.  */
  tracer run;
  affine_writer writer;
  auto_vec<const loop_variable *> carried;
  /* If not null, the loop makes CONTROL + BIAS turns.  */
  tree control = NULL_TREE;
  int64_t bias = 0;
  /* The statements by which the count follows from it, last first.  */
  auto_vec<gimple *> derivation;
  int64_t own_bias = 0;
  /* It surely makes from BIAS to MOST of them, unless that is negative.  */
  int64_t most = -1;
  /* The tapes hold for COUNT numbers of turns, from FIRST on.  */
  unsigned first = 1, count = 0;
  bp_history history[max_carried];
  bp_tape tapes[max_carried];
};

tree
closed_form::source (unsigned term)
{
  return writer.part (
      run.values.scalars[bp_term_at (&run.effects.terms, term)->number],
      source_width (term), &writer.front);
}

/* With IS_WHOLE, there is no guard, and the loop is sure to leave at once.  */
void
closed_form::finish (fast_path &path, tree turns, const vec<tree> &values,
                     bool is_whole, note change)
{
  path.flush ();
  unsigned ops = 0;
  for (gimple *stmt = bb_seq (path.current); stmt; stmt = stmt->next)
    ops += !gimple_assign_cast_p (stmt);
  bp_machine machine = current_machine ();
  change.after = figures_of (&machine, ops);
  turns = gimple_convert (&path.writer.front, sizetype, turns);
  if (!hand_over (path, proof, turns, values, path.current, change)
      || !is_whole)
    return;
  gcond *test
      = as_a<gcond *> (gsi_stmt (gsi_last_nondebug_bb (proof.exit->src)));
  (proof.exit->flags & EDGE_TRUE_VALUE ? gimple_cond_make_true
                                       : gimple_cond_make_false) (test);
  update_stmt (test);
}

/* The turns that are skipped would have raised their flags.  */
bool
closed_form::computes_floats () const
{
  const bp_terms *terms = &proof.trace->effects.terms;
  for (unsigned n = 1; n <= terms->count; n++)
    if (bp_may_raise (bp_term_at (terms, n)->op))
      return true;
  return false;
}

bool
closed_form::try_rotate ()
{
  value_table &values = proof.trace->values;
  traced *x = carried[0]->value;
  unsigned step = bp_find_rotation (
      values.bits_of (x), values.bits_of (proof.latest (*carried[0])),
      x->width);
  if (!step || carried.length () > 1 || !pow2p_hwi (x->width) || x->width < 8
      || values.ranges.count || values.ranges.turn_limit
      || proof.count.low->width > POINTER_SIZE)
    return false;
  /* A guard, a product, a mask and a rotate, against half of the counts.  */
  const bp_machine *machine = &pass.cache.words;
  if (bp_judge (machine, { bp_simple_cost (
                               machine, proof.trace->n_ops * x->width / 2, 0),
                           bp_simple_cost (machine, 5, 0) }))
    return false;
  fast_path path (pass, *proof.trace, proof.entry, location_of_loop (loop));
  gimple_seq *seq = &path.writer.front;
  bool is_whole = proof.count.code == NE_EXPR;
  tree turns = build_distance (path, proof, is_whole),
       type = word_type (x->width);
  bool left = 2 * step <= x->width;
  tree places = gimple_build (
      seq, MULT_EXPR, unsigned_type_node,
      gimple_convert (seq, unsigned_type_node, turns),
      build_int_cst (unsigned_type_node, left ? step : x->width - step));
  places = gimple_build (seq, BIT_AND_EXPR, unsigned_type_node, places,
                         build_int_cst (unsigned_type_node, x->width - 1));
  auto_vec<tree> result;
  result.safe_push (gimple_convert (
      seq, x->type,
      gimple_build (seq, left ? LROTATE_EXPR : RROTATE_EXPR, type,
                    gimple_convert (seq, type, carried[0]->start), places)));
  finish (
      path, turns, result, is_whole,
      describe_as ("loop of a variable count: one %u-bit rotate", x->width));
  return true;
}

/* Whether X is its expression, as an integer, before the first turn.  */
bool
starts_exactly (const traced *x)
{
  return x->is_exact
         || (!x->affine ()->n_addends
             && IN_RANGE (x->affine ()->constant, 0, BP_MAX_TAPE_TURNS));
}

void
closed_form::bound_count ()
{
  const loop_count &test = proof.count;
  bp_affine distance = *test.high->affine ();
  if (!bp_affine_add (&distance, test.low->affine (), -1)
      || distance.n_addends != 1 || distance.addend[0].factor != 1)
    return;
  const traced *symbol
      = proof.trace->values.symbols[distance.addend[0].symbol];
  /* Each count has to come from just one value of it.  */
  if (!INTEGRAL_TYPE_P (symbol->type) || symbol->width > test.low->width
      || !IN_RANGE (distance.constant, -BP_MAX_TAPE_TURNS, BP_MAX_TAPE_TURNS))
    return;
  control = symbol->code == SSA_NAME ? symbol->leaf : NULL_TREE;
  bias = own_bias = distance.constant + (test.code == LE_EXPR);
  /* The body may read an earlier value, from which GCC has folded n - 1.  */
  while (gassign *stmt = control ? assignment_of (control) : NULL)
    {
      tree x = gimple_assign_rhs1 (stmt), addend = gimple_assign_rhs2 (stmt);
      bool adds = gimple_assign_rhs_code (stmt) == PLUS_EXPR
                  && cst_and_fits_in_hwi (addend)
                  && IN_RANGE (bias + int_cst_value (addend),
                               -BP_MAX_TAPE_TURNS, BP_MAX_TAPE_TURNS);
      if ((!adds && !CONVERT_EXPR_CODE_P (gimple_assign_rhs_code (stmt)))
          || TREE_CODE (x) != SSA_NAME || !INTEGRAL_TYPE_P (TREE_TYPE (x))
          || !IN_RANGE (TYPE_PRECISION (TREE_TYPE (x)), 8,
                        TYPE_PRECISION (TREE_TYPE (control))))
        break;
      bias += adds ? int_cst_value (addend) : 0;
      derivation.safe_push (stmt);
      control = x;
    }
  /* Only what is known before the first turn counts, and the symbol may have
     been met in the body.  */
  bp_affine alone = bp_affine_symbol (distance.addend[0].symbol);
  uint64_t greatest = control ? get_nonzero_bits (control).to_uhwi ()
                      : bp_affine_equal (test.high->affine (), &alone)
                          ? ~test.high->zeros & bp_ones (test.high->width)
                          : UINT64_MAX;
  const bp_ranges &ranges = proof.trace->values.ranges;
  if (greatest <= BP_MAX_TAPE_TURNS && bias >= (test.code == LE_EXPR)
      && symbol->width >= 8 && !ranges.count
      && (ranges.turn_limit - 1) / 2 >= BP_MAX_TAPE_TURNS
      && (test.code == NE_EXPR
          || (starts_exactly (test.low) && starts_exactly (test.high))))
    most = (int64_t)greatest + bias;
}

/* Add to the histories what TURNS turns leave.  */
bool
closed_form::record (unsigned turns)
{
  if (control)
    run.define (control,
                run.values.number (TREE_TYPE (control), turns - bias));
  for (unsigned n = derivation.length (); n--;)
    if (!run.execute (derivation[n]))
      return false;
  if (!derivation.is_empty ()
      && run.value (gimple_assign_lhs (derivation[0]))->constant ()
             != turns - own_bias)
    return false;
  for (const loop_variable &each : proof.variables)
    if (traced *start = run.value (each.start))
      run.define (each.name, start);
    else
      return false;
  while (turns--)
    if (!run.execute_block (loop->header)
        || !run.run (loop->header, loop->header))
      return false;
  for (unsigned n = 0; n < carried.length (); n++)
    {
      traced *x = run.value (carried[n]->name);
      history[n].width = x->width;
      bp_bit *bits = history[n].bit[count];
      std::copy_n (run.values.bits_of (x), x->width, bits);
      for (unsigned i = 0; i < x->width; i++)
        if (!bp_is_constant (bits[i])
            && !bp_comes_from (&run.effects.terms, bits[i], BP_TERM_SCALAR))
          return false;
    }
  /* Nothing would guard them, but only an address or a counter makes any.  */
  if (!BP_ASSUME (!run.values.ranges.count && !run.values.ranges.turn_limit))
    return false;
  count++;
  return true;
}

bool
closed_form::find_tapes ()
{
  unsigned last = 0, n = 0;
  for (const loop_variable *each : carried)
    last = MAX (last, each->value->width);
  if (most >= 0 && most <= last && most - bias < BP_MAX_TAPE_TURNS)
    first = bias, last = most;
  auto fits = [this] (unsigned n) {
    return bp_find_tape (&history[n], count, &tapes[n]);
  };
  /* Most loops fail early.  */
  while (first + count <= last && record (first + count))
    if (count == min_counts && !fits (0))
      return false;
  /* A tape that moves several bits in a turn runs out sooner.  */
  while (n < carried.length () && count >= min_counts)
    if (fits (n))
      n++;
    else
      count--, n = 0;
  return count >= min_counts;
}

/* The count is taken to lie half way.  */
bp_reason
closed_form::judge ()
{
  unsigned statements = proof.trace->n_statements;
  bp_removal removal
      = { proof.trace->n_ops * (first + count / 2), statements };
  removal.is_thorough = true;
  bp_machine machine = current_machine ();
  for (unsigned n = 0; n < carried.length (); n++)
    if (!tally_map (&removal, &machine, &tapes[n].map, this))
      return BP_NO_PLAN;
  /* The guard, and a count and a shift for each.  */
  removal.plans.ops += 3 + 3 * carried.length ();
  return bp_judge_removal (&machine, &removal);
}

/* Its window number ENTRY, as a value of TYPE.  */
tree
closed_form::read_tape (const bp_tape &tape, tree entry, tree type)
{
  gimple_seq *seq = &writer.front;
  tree word = word_type (MIN (tape.map.width, 64U)),
       whole = word_type (TYPE_PRECISION (type));
  auto apply = [seq] (tree_code code, tree x, int64_t constant) {
    return gimple_build (seq, code, TREE_TYPE (x), x,
                         build_int_cst (TREE_TYPE (x), constant));
  };
  auto build_word = [&] (unsigned at) {
    bp_map map = tape.map;
    bp_map_slice (&map, at, TYPE_PRECISION (word), BP_ZERO);
    tree x = build_map (seq, word, &map, this);
    return BP_ASSUME (x) ? x : build_zero_cst (word);
  };
  tree places
      = apply (PLUS_EXPR, apply (MULT_EXPR, entry, tape.step), tape.start),
      x = gimple_build (seq, RSHIFT_EXPR, word, build_word (0), places);
  if (tape.map.width > 64)
    x = gimple_build (seq, BIT_IOR_EXPR, word, x,
                      gimple_build (seq, LSHIFT_EXPR, word,
                                    apply (LSHIFT_EXPR, build_word (64), 1),
                                    apply (BIT_XOR_EXPR, places, 63)));
  x = apply (BIT_AND_EXPR, gimple_convert (seq, whole, x), (int64_t)tape.mask);
  return gimple_convert (seq, type,
                         apply (BIT_IOR_EXPR, x, (int64_t)tape.ones));
}

void
closed_form::commit ()
{
  fast_path path (pass, *proof.trace, proof.entry, location_of_loop (loop));
  gimple_seq *seq = &path.writer.front;
  bool is_whole = first == bias && first + count - 1 == most;
  tree turns = build_distance (path, proof, is_whole),
       type = TREE_TYPE (turns),
       entry = gimple_build (seq, MINUS_EXPR, type, turns,
                             build_int_cst (type, first));
  if (!is_whole)
    {
      path.guard (LT_EXPR, entry, build_int_cst (type, count));
      bp_guards guards;
      bp_guard_ranges (&proof.trace->values.ranges, &guards);
      path.add_guards (turns, guards);
    }
  entry = gimple_convert (seq, unsigned_type_node, entry);
  auto_vec<tree> values;
  for (const loop_variable *each : carried)
    values.safe_push (
        read_tape (tapes[values.length ()], entry, TREE_TYPE (each->name)));
  path.flush (writer.front);
  finish (path, turns, values, is_whole,
          describe_as ("loop of a variable count: one shift of a fixed "
                       "permutation, for %u to %u turns",
                       first, first + count - 1));
}

bp_reason
closed_form::rewrite ()
{
  if (bp_reason reason = proof.start ())
    return reason;
  for (const loop_variable &each : proof.variables)
    if (each.is_carried
        && (!INTEGRAL_TYPE_P (each.value->type) || each.value->width > 64))
      return BP_NOT_ONLY_MOVES;
    else if (each.is_carried)
      carried.safe_push (&each);
  if (!IN_RANGE (carried.length (), 1, max_carried) || proof.period > 1
      || computes_floats () || proof.count.closing > 1
      || proof.constant_turns () >= 0)
    return BP_NO_CLOSED_FORM;
  if (try_rotate ())
    return BP_ACCEPTED;
  bound_count ();
  bp_reason reason = find_tapes () ? judge () : BP_NO_CLOSED_FORM;
  if (!reason)
    commit ();
  return reason;
}

void
try_loop (versioner &pass, class loop *loop)
{
  statement_set own;
  edge entry, exit;
  if (optimize_loop_for_size_p (loop) || !may_rewrite (BP_KIND_LOOPS)
      || survey_loop (loop, own, &entry, &exit))
    return;
  bool shifts = false;
  for (gimple *stmt : own)
    {
      if (gimple_vuse (stmt))
        return;
      shifts |= is_shift (stmt);
    }
  if (!shifts)
    return;
  closed_form *affine = new closed_form (pass, loop, entry, exit);
  bp_reason reason = affine->rewrite ();
  delete affine;
  /* The other reasons are for loops over memory.  */
  if (reason)
    refuse (location_of_loop (loop), "loop",
            reason == BP_NOT_FASTER ? reason : BP_NO_CLOSED_FORM);
}

} // namespace

void
find_closed_forms (function *fn)
{
  if (!may_version (fn))
    return;
  versioner pass;
  for_each_innermost ([&] (class loop *loop) { try_loop (pass, loop); });
}

} // namespace bitperm
