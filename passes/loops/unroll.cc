/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Short loops that do more than move bits, and in which the counter chooses
   the shifts or the entries of a constant table.

     for (j = 0; j < 8; j++)
       r = r << 4 | box[j][x >> 42 - 6 * j & 63];

   GCC is asked to unroll them, which leaves fixed maps for later passes.  */

#include "loops/loops.h"
#include "versioning/fast-path.h"

namespace bitperm
{

/* PRE takes each unrolled statement back through the blocks before it.  Behind
   400 loops, one was timed at 15 times its usual cost.  */
static const int blocks_that_double = 64;

/* A turn for each bit of a word.  The vectoriser can use half as many.  */
static const unsigned max_turns = 32;
/* Before folding.  This many cost GCC about half a function's budget.  */
static const unsigned max_copied_statements = 2500;
/* Unrolled code has to save a hundredth of the time for each so many of its
   instructions: a quarter, at the size where GCC stops peeling.  */
static const unsigned ops_per_percent = 8;

/* How far below its own line LOOP has statements.  An inlined one may be from
   anywhere.  */
static unsigned
count_further_lines (class loop *loop, statement_set &own)
{
  location_t start = location_of_loop (loop);
  int last = LOCATION_LINE (start);
  for (gimple *stmt : own)
    if (LOCATION_FILE (gimple_location (stmt)) == LOCATION_FILE (start))
      last = MAX (last, gimple_lineno (stmt));
  return MIN ((unsigned)(last - LOCATION_LINE (start)), own.elements ());
}

/* Whether STMT is a constant once the names FOLDED are.  */
static bool
folds (gimple *stmt, hash_set<tree> &folded)
{
  tree name;
  ssa_op_iter iterator;
  FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_USE)
    if (!folded.contains (name))
      return false;
  if (!gimple_vuse (stmt))
    return true;
  tree object = gimple_assign_load_p (stmt) && !gimple_vdef (stmt)
                    ? get_base_address (gimple_assign_rhs1 (stmt))
                    : NULL_TREE;
  return object && VAR_P (object)
         && ctor_for_folding (object) != error_mark_node;
}

/* Price a turn of LOOP as it is, and as it would be unrolled.  Returns whether
   any shift would become constant.  */
static bool
price_turn (class loop *loop, const bp_machine *words, bp_proposal *turn)
{
  hash_set<tree> folded;
  affine_iv counter;
  for (gimple *phi = phi_nodes (loop->header); phi; phi = phi->next)
    if (defined_by (phi)
        && simple_iv (loop, loop, defined_by (phi), &counter, false)
        && TREE_CODE (counter.base) == INTEGER_CST)
      folded.add (defined_by (phi));
  bp_machine vectors = current_vector_machine ();
  bool fixes_shift = false;
  for (gimple *stmt : statements_of (loop))
    {
      bp_price price = price_of (words, &vectors, stmt);
      bp_charge_price (words, &turn->before, price);
      if (folds (stmt, folded))
        {
          if (defined_by (stmt))
            folded.add (defined_by (stmt));
          continue;
        }
      /* Its count needs no register, nor the copy into one.  */
      if (is_variable_shift (stmt)
          && folded.contains (gimple_assign_rhs2 (stmt)))
        {
          fixes_shift = true;
          price.kind = BP_SHIFT;
          bp_add_simple (words, &turn->before, 1, 0);
        }
      bp_charge_price (words, &turn->after, price);
    }
  return fixes_shift;
}

static void
unroll_if_it_pays (class loop *loop)
{
  statement_set own;
  edge entry, exit;
  tree count = number_of_latch_executions (loop);
  if (!tree_fits_uhwi_p (count) || survey_loop (loop, own, &entry, &exit)
      || !IN_RANGE (tree_to_uhwi (count), 2,
                    lanes_in (loop, 32) > 1 ? max_turns / 2 : max_turns - 1))
    return;
  unsigned turns = tree_to_uhwi (count) + 1;
  bp_machine words = current_machine ();
  bp_proposal turn = {};
  if (!price_turn (loop, &words, &turn))
    return;
  turn.doubt = turns * turn.after.ops / ops_per_percent;
  bp_reason reason
      = !may_rewrite (BP_KIND_LOOPS) ? BP_EXCLUDED
        : !bp_has_budget ()          ? BP_OUT_OF_BUDGET
        : turns * own.elements () > max_copied_statements
                || turns * turn.after.ops
                       > (unsigned)param_max_completely_peeled_insns
            ? BP_TOO_LONG_UNROLLED
            : bp_judge (&words, turn);
  if (!reason && !afford_copies (loop_outer (loop), turns * own.elements ()))
    reason = BP_OUT_OF_BUDGET;
  if (reason)
    return (void)refuse (location_of_loop (loop), "loop", reason);
  loop->unroll = turns + 2;
  bp_spend (BP_WORK_NEW_STATEMENT,
            (uint64_t)turns * own.elements ()
                * (1 + n_basic_blocks_for_fn (cfun) / blocks_that_double));
  note change = describe_as ("loop unrolled, which makes its shifts constant");
  change.further_lines = count_further_lines (loop, own);
  contender entrant = { location_of_loop (loop), change };
  count_change (entrant.location, change);
  if (class loop *nest = may_be_outdone () ? find_nest (loop) : NULL)
    enter_unrolling (nest, entrant, loop);
  else
    confirm (entrant);
}

/* Whether LOOP has no branch but its test, and shifts by a variable.  */
static bool
is_candidate (class loop *loop)
{
  if (loop->unroll || loop->num_nodes > 2 || !loop->latch
      || optimize_loop_for_size_p (loop) || is_in_variant_tail (loop)
      || fallback_loops.has (location_of_loop (loop)))
    return false;
  for (basic_block bb : { loop->header, loop->latch })
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      if (is_variable_shift (stmt))
        return true;
  return false;
}

void
unroll_loops (function *fn)
{
  if (!may_version (fn)
      || (!flag_unroll_loops && global_options_set.x_flag_unroll_loops))
    return;
  auto_vec<class loop *> candidates;
  for_each_innermost ([&] (class loop *loop) {
    if (is_candidate (loop))
      candidates.safe_push (loop);
  });
  if (candidates.is_empty ())
    return;
  /* This may add empty blocks, as GCC's next pass would in any case.  */
  loop_optimizer_init (LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
  scev_initialize ();
  for (class loop *loop : candidates)
    unroll_if_it_pays (loop);
  scev_finalize ();
  loop_optimizer_finalize ();
  copy_alternatives ();
  cleanup_tree_cfg ();
}

} // namespace bitperm
