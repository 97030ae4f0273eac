/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How many turns a loop is likely to make at most.  A fast loop that they
   would not fill only stands in its way.  Nothing here need be sure.  */

#include "versioning/fast-path.h"

namespace bitperm
{
namespace
{

const uint64_t unknown = UINT64_MAX;
/* Of definitions.  A count is seldom more than a few steps from its cause.  */
const unsigned max_depth = 6;
/* A count that is bounded only by a type of 16 bits or more may be any.  */
const uint64_t long_run = 1 << 15;

uint64_t likely_limit (tree x, unsigned depth);

/* Where each way brings a small number, that of the likelier counts.  */
uint64_t
limit_of_merge (gphi *phi, unsigned depth)
{
  if (gimple_phi_num_args (phi) > 2
      || gimple_bb (phi) == gimple_bb (phi)->loop_father->header)
    return unknown;
  uint64_t most = 0, likeliest = unknown;
  for (unsigned n = 0; n < gimple_phi_num_args (phi); n++)
    {
      uint64_t own = likely_limit (gimple_phi_arg_def (phi, n), depth);
      most = MAX (most, own);
      if (gimple_phi_arg_edge (phi, n)->count ().apply_scale (5, 3)
          > gimple_bb (phi)->count)
        likeliest = own;
    }
  return most < long_run ? MIN (most, likeliest) : unknown;
}

uint64_t
limit_of_operation (gassign *stmt, unsigned depth)
{
  tree_code code = gimple_assign_rhs_code (stmt);
  if (CONVERT_EXPR_CODE_P (code) || code == SSA_NAME)
    return likely_limit (gimple_assign_rhs1 (stmt), depth);
  if (code != MIN_EXPR && code != BIT_AND_EXPR && code != TRUNC_MOD_EXPR
      && code != PLUS_EXPR && code != MULT_EXPR)
    return unknown;
  uint64_t a = likely_limit (gimple_assign_rhs1 (stmt), depth),
           b = likely_limit (gimple_assign_rhs2 (stmt), depth);
  return code != PLUS_EXPR && code != MULT_EXPR ? MIN (a, b)
         : MAX (a, b) >= long_run               ? unknown
         : code == PLUS_EXPR                    ? a + b
                                                : a * b;
}

uint64_t
likely_limit (tree x, unsigned depth)
{
  if (tree_fits_uhwi_p (x))
    return tree_to_uhwi (x);
  if (TREE_CODE (x) != SSA_NAME || !INTEGRAL_TYPE_P (TREE_TYPE (x)) || !depth)
    return unknown;
  gimple *stmt = SSA_NAME_DEF_STMT (x);
  uint64_t limit = is_a<gphi *> (stmt)
                       ? limit_of_merge (as_a<gphi *> (stmt), depth - 1)
                   : is_gimple_assign (stmt)
                       ? limit_of_operation (as_a<gassign *> (stmt), depth - 1)
                       : unknown;
  return MIN (limit, get_nonzero_bits (x).to_uhwi ());
}

/* By the values that the count is made from.  */
uint64_t
limit_by_count (const induction &proof)
{
  const loop_count &count = proof.count;
  uint64_t most = unknown;
  if (!count.low->affine ()->n_addends && count.low->affine ()->constant >= 0)
    most = (~count.high->zeros & bp_ones (count.high->width)) / count.closing
           + (count.code == LE_EXPR && count.high->zeros);
  bp_affine distance = *count.high->affine ();
  if (!bp_affine_add (&distance, count.low->affine (), -1)
      || !bp_affine_is_small (&distance))
    return most;
  int64_t sum = distance.constant + (count.code == LE_EXPR);
  for (unsigned n = 0; n < distance.n_addends; n++)
    {
      const traced *symbol
          = proof.trace->values.symbols[distance.addend[n].symbol];
      uint64_t own = symbol->code == SSA_NAME && distance.addend[n].factor > 0
                         ? likely_limit (symbol->leaf, max_depth)
                         : unknown;
      if (own >= long_run)
        return most;
      sum += distance.addend[n].factor * (int64_t)own;
    }
  return MIN (most, CEIL ((uint64_t)MAX (sum, 0), count.closing));
}

/* By the sizes of the variables that it runs through.  */
uint64_t
limit_by_objects (const induction &proof)
{
  uint64_t most = unknown;
  const bp_effects &effects = proof.trace->effects;
  for (const bp_window *window = effects.window;
       window < effects.window + effects.n_windows; window++)
    {
      tree object = object_of (*proof.trace, *window);
      if (object && window->address.step && DECL_P (object)
          && !DECL_EXTERNAL (object)
          && tree_fits_uhwi_p (DECL_SIZE_UNIT (object)))
        most = MIN (most, proof.period
                              * CEIL (tree_to_uhwi (DECL_SIZE_UNIT (object)),
                                      absu_hwi (window->address.step)));
    }
  return most;
}

/* The periods after which nothing is left of the word that VARIABLE carries
   in, if they only shift it away.  */
uint64_t
count_periods_to_drain (const induction &proof, const loop_variable &variable)
{
  traced *latest = proof.latest (variable);
  unsigned width = variable.value->width;
  if (!variable.is_carried || !latest || width > 64)
    return unknown;
  const bp_bit *before = proof.trace->values.bits_of (variable.value),
               *after = proof.trace->values.bits_of (latest);
  uint64_t source[64];
  for (unsigned i = 0; i < width; i++)
    {
      unsigned from = std::find (before, before + width, after[i]) - before;
      if (!bp_is_constant (after[i]) && from == width)
        return unknown;
      source[i] = bp_is_constant (after[i]) ? 0 : UINT64_C (1) << from;
    }
  uint64_t left = bp_ones (width);
  for (unsigned periods = 1; periods <= width; periods++)
    {
      uint64_t next = 0;
      for (unsigned i = 0; i < width; i++)
        next |= left >> i & 1 ? source[i] : 0;
      left = next;
      /* A sign stays for ever.  What goes at once is only a first value.  */
      if (!(left & (left - 1)))
        return periods > 1 ? periods + 1 : unknown;
    }
  return unknown;
}

/* A shift by a counter is undefined once that has passed the width.  */
uint64_t
count_periods_to_overshift (const induction &proof, gimple *stmt)
{
  traced *count = is_variable_shift (stmt)
                          && gimple_assign_rhs_code (stmt) != LROTATE_EXPR
                          && gimple_assign_rhs_code (stmt) != RROTATE_EXPR
                      ? proof.trace->find (gimple_assign_rhs2 (stmt))
                      : NULL;
  int64_t step = count && count->affine () ? count->affine ()->step : 0;
  return step ? CEIL (element_precision (TREE_TYPE (gimple_assign_lhs (stmt))),
                      absu_hwi (step))
              : unknown;
}

} // namespace

uint64_t
count_likely_turns (const induction &proof, class loop *loop)
{
  uint64_t most = get_max_loop_iterations_int (loop), periods = unknown;
  if (profile_status_for_fn (cfun) == PROFILE_READ)
    most = MIN (most, (uint64_t)expected_loop_iterations_unbounded (loop));
  for (const loop_variable &each : proof.variables)
    periods = std::min (periods, count_periods_to_drain (proof, each));
  for (gimple *stmt : statements_of (loop))
    periods = std::min (periods, count_periods_to_overshift (proof, stmt));
  return std::min ({ most, limit_by_count (proof), limit_by_objects (proof),
                     periods == unknown ? unknown : periods * proof.period });
}

} // namespace bitperm
