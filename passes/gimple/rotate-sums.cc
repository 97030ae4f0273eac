/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rotates of rotates, by counts that are not constant.

     rotl (rotr (x, m), n)   ->   rotl (x, n - m)

   A rotate that is undone goes altogether.  */

#include "gimple/gimple-passes.h"

namespace bitperm
{

/* GCC makes narrow rotates of shifts that are none, so those are left.  */
static bool
is_rotate (const gimple *stmt)
{
  tree_code code = rhs_code_of (stmt);
  if ((code != LROTATE_EXPR && code != RROTATE_EXPR)
      || is_exempt_scope (gimple_block (stmt)))
    return false;
  unsigned width = width_of_type (TREE_TYPE (gimple_assign_lhs (stmt)));
  return width >= 32 && pow2p_hwi (width);
}

/* The statement that gives X, through changes of sign.  Null if anything else
   reads one of the values on the way.  */
static gimple *
sole_source (tree x)
{
  if (TREE_CODE (x) != SSA_NAME || !has_single_use (x))
    return NULL;
  gimple *stmt = SSA_NAME_DEF_STMT (x);
  bool is_renaming = gimple_assign_cast_p (stmt)
                     && width_of_type (TREE_TYPE (gimple_assign_rhs1 (stmt)))
                            == width_of_type (TREE_TYPE (x));
  return is_renaming ? sole_source (gimple_assign_rhs1 (stmt)) : stmt;
}

/* COUNT, less the masks and conversions that keep it the same modulo WIDTH. */
static tree
bare (tree count, unsigned width)
{
  gassign *stmt = assignment_of (count);
  tree x = stmt ? gimple_assign_rhs1 (stmt) : NULL_TREE,
       mask = stmt ? gimple_assign_rhs2 (stmt) : NULL_TREE;
  if (!stmt || TREE_CODE (x) != SSA_NAME || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (x)
      || width_of_type (TREE_TYPE (x)) < 8
      || width_of_type (TREE_TYPE (count)) < 8)
    return count;
  bool keeps = gimple_assign_cast_p (stmt)
               || (gimple_assign_rhs_code (stmt) == BIT_AND_EXPR
                   && TREE_CODE (mask) == INTEGER_CST
                   && !(~TREE_INT_CST_LOW (mask) & (width - 1)));
  return keeps ? bare (x, width) : count;
}

static void
merge (gimple *outer, gimple *inner)
{
  tree result = gimple_assign_lhs (outer), x = gimple_assign_rhs1 (inner),
       type = unsigned_type_node;
  unsigned width = width_of_type (TREE_TYPE (result));
  tree first = bare (gimple_assign_rhs2 (inner), width),
       second = bare (gimple_assign_rhs2 (outer), width);
  draft change (gimple_location (outer));
  if (TREE_CODE (x) != SSA_NAME || !is_available_at (x, outer)
      || (TREE_CODE (first) == SSA_NAME && !is_available_at (first, outer))
      || !change.allows (BP_KIND_ROTATE))
    return;
  gimple_seq *seq = &change.seq;
  bool adds = gimple_assign_rhs_code (inner) == gimple_assign_rhs_code (outer);
  tree count = !adds && first == second
                   ? build_zero_cst (type)
                   : gimple_build (seq, adds ? PLUS_EXPR : MINUS_EXPR, type,
                                   gimple_convert (seq, type, second),
                                   gimple_convert (seq, type, first));
  /* One rotate is left, or none.  The sum takes the place of the copies that
     bring the old counts to their register.  */
  bp_machine words = current_machine ();
  bp_cost after = {};
  if (!integer_zerop (count))
    bp_charge_price (&words, &after, price_of (&words, NULL, outer));
  if (!change.pays ({ inner, outer }, after))
    return;
  count = gimple_build (seq, BIT_AND_EXPR, type, count,
                        build_int_cst (type, width - 1));
  change.describe (describe_as ("two %u-bit rotates in a row: made %s", width,
                                integer_zerop (count) ? "none" : "one"));
  change.commit (
      result,
      gimple_build (seq, gimple_assign_rhs_code (outer), TREE_TYPE (result),
                    gimple_convert (seq, TREE_TYPE (result), x), count));
}

void
sum_rotates (function *fn)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple *outer : statements_of (bb))
      {
        gimple *inner = is_rotate (outer)
                            ? sole_source (gimple_assign_rhs1 (outer))
                            : NULL;
        /* A rotate by a constant is as cheap as the sum would be.  */
        if (inner && gimple_bb (inner) == bb && is_rotate (inner)
            && is_variable_shift (inner) && is_variable_shift (outer))
          merge (outer, inner);
      }
}

} // namespace bitperm
