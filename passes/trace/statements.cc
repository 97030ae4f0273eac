/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Running one statement, within the limits of a trace.  */

#include "trace/tracer.h"

namespace bitperm
{

/* Code that has computed this much is judged at once, and with this many terms
   it is a cipher or a hash.  Both save time.  At half the first, one AVX2
   kernel is lost; half the second, or double either, changes none.  */
static const unsigned enough_arithmetic = 48, max_terms = 20000;
/* A longer chain of operations runs from one element to the next, and no lanes
   can share it.  */
static const unsigned max_term_depth = 6;

tracer::tracer (trace_cache &cache, trace_goal goal, edge exit)
    : translator (&effects.terms.arena), values (&effects.terms),
      cache (cache), goal (goal), exit (exit)
{
  effects.is_big_endian = BYTES_BIG_ENDIAN;
  effects.has_flags = flag_trapping_math;
}

/* A value that STMT only stores does not count.  */
bool
tracer::reads_doubtful (gimple *stmt)
{
  use_operand_p use;
  ssa_op_iter iterator;
  FOR_EACH_SSA_USE_OPERAND (use, stmt, iterator, SSA_OP_USE)
  {
    const traced *x = find (USE_FROM_PTR (use));
    if (x && x->is_doubtful
        && !(is_gimple_assign (stmt) && gimple_vdef (stmt)
             && use->use == gimple_assign_rhs1_ptr (stmt)))
      return true;
  }
  return false;
}

/* Pay for one step.  */
bool
tracer::charge ()
{
  bp_spend (BP_WORK_STATEMENT, 1);
  return require (bp_has_budget (), BP_OUT_OF_BUDGET);
}

bool
tracer::execute (gimple *stmt)
{
  if (!charge ()
      || !require (++n_statements <= BP_MAX_TRACED_STATEMENTS,
                   BP_TRACE_TOO_LONG)
      || !require (effects.terms.count < max_terms
                       && effects.terms.greatest_depth <= max_term_depth
                       && (old.arithmetic < enough_arithmetic
                           || bp_mostly_moves (&old)),
                   BP_MOSTLY_COMPUTES))
    return false;
  here = gimple_bb (stmt);
  tree result = gimple_get_lhs (stmt);
  n_ops += cache.price (stmt).ops;
  if (goal == MOVES && !is_a<greturn *> (stmt) && !is_traceable (stmt))
    {
      traced *folded
          = is_gimple_call (stmt) ? fold_call (as_a<gcall *> (stmt)) : NULL;
      if (folded)
        define (result, folded);
      return require (folded, BP_UNKNOWN_STATEMENT);
    }
  if (gimple_clobber_p (stmt) || (!result && !gimple_vdef (stmt)))
    return true;
  is_in_doubt = reads_doubtful (stmt);
  if (gimple_vdef (stmt))
    return require (is_gimple_call (stmt)
                        ? copy (as_a<gcall *> (stmt))
                        : store (result, gimple_assign_rhs1 (stmt)),
                    BP_UNKNOWN_ACCESS);
  traced *computed = gimple_vuse (stmt) ? load (stmt) : compute (stmt);
  if (computed)
    define (result, is_in_doubt ? values.doubt (computed) : computed);
  return require (computed, gimple_vuse (stmt) ? BP_UNKNOWN_ACCESS
                                               : BP_UNKNOWN_OPERATION);
}

bool
tracer::add_result (traced *x)
{
  const bp_bit *bits = values.bits_of (x);
  for (unsigned at = 0; at < x->width; at += BITS_PER_WORD)
    {
      if (!require (effects.n_results < BP_MAX_RESULTS
                        && x->width <= 2U * BITS_PER_WORD,
                    BP_TOO_MANY_RESULTS))
        return false;
      bp_result *result = &effects.result[effects.n_results++];
      result->width = MIN (x->width - at, (unsigned)BITS_PER_WORD);
      std::copy_n (bits + at, result->width, result->bit);
    }
  return true;
}

} // namespace bitperm
