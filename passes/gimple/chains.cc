/* The halves of a rotate or funnel shift that lie apart in a longer chain of
   ORs, XORs or additions, as in x >> 7 ^ x >> 3 ^ x << 25.  */

#include "gimple/count-tree.h"

namespace bitperm
{

static const unsigned max_terms = 16;
static joiner *join_halves;

static bool
is_link (const gimple *stmt)
{
  if (!is_gimple_assign (stmt))
    return false;
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  tree_code code = gimple_assign_rhs_code (stmt);
  return width_of_lane (type) >= 8
         && (code == BIT_IOR_EXPR || code == BIT_XOR_EXPR
             || (code == PLUS_EXPR && TYPE_OVERFLOW_WRAPS (type)));
}

/* The statement that X continues the chain of USER with, or null.  */
static gimple *
inner_link (tree x, const gimple *user)
{
  gimple *stmt = TREE_CODE (x) == SSA_NAME && has_single_use (x)
                     ? SSA_NAME_DEF_STMT (x)
                     : NULL;
  return stmt && is_link (stmt) && gimple_bb (stmt) == gimple_bb (user)
                 && gimple_assign_rhs_code (stmt)
                        == gimple_assign_rhs_code (user)
             ? stmt
             : NULL;
}

static void
collect_terms (const gimple *link, vec<tree> &terms, vec<gimple *> &inner)
{
  for (tree x : { gimple_assign_rhs1 (link), gimple_assign_rhs2 (link) })
    if (gimple *stmt
        = inner.length () + 2 < max_terms ? inner_link (x, link) : NULL)
      collect_terms (*inner.safe_push (stmt), terms, inner);
    else
      terms.safe_push (x);
}

static bool
is_shifted (tree x, tree_code code)
{
  return TREE_CODE (x) == SSA_NAME && has_single_use (x)
         && is_gimple_assign (SSA_NAME_DEF_STMT (x))
         && !is_exempt_scope (gimple_block (SSA_NAME_DEF_STMT (x)))
         && gimple_assign_rhs_code (SSA_NAME_DEF_STMT (x)) == code;
}

/* If X is an operation on a name and a constant, return its statement.  */
static gassign *
with_constant (tree x)
{
  gassign *stmt = TREE_CODE (x) == SSA_NAME
                      ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (x))
                      : NULL;
  return stmt && gimple_assign_rhs2 (stmt)
                 && tree_fits_uhwi_p (gimple_assign_rhs2 (stmt))
                 && TREE_CODE (gimple_assign_rhs1 (stmt)) == SSA_NAME
             ? stmt
             : NULL;
}

/* HALF shifts some t, and MERGED may be the other half of its rotate, folded
   into the product or quotient that makes t.  If so, add that to CHANGE.  */
static tree
join_merged (draft &change, tree half, tree merged)
{
  tree type = TREE_TYPE (half);
  gassign *shift = with_constant (half), *other = with_constant (merged);
  gassign *base
      = shift && other ? with_constant (gimple_assign_rhs1 (shift)) : NULL;
  tree_code code = base ? gimple_assign_rhs_code (base) : ERROR_MARK;
  bp_machine machine = current_machine ();
  if ((code != MULT_EXPR && code != TRUNC_DIV_EXPR)
      || gimple_assign_rhs_code (other) != code
      || gimple_assign_rhs1 (other) != gimple_assign_rhs1 (base)
      || !is_shifted (half, code == MULT_EXPR ? RSHIFT_EXPR : LSHIFT_EXPR)
      || !TYPE_UNSIGNED (type)
      || !bp_has_rotate (&machine, width_of_type (type))
      || !change.allows (BP_KIND_ROTATE)
      || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (gimple_assign_lhs (base))
      || !bp_is_merged_half (
          width_of_type (type), tree_to_uhwi (gimple_assign_rhs2 (shift)),
          tree_to_uhwi (gimple_assign_rhs2 (base)),
          tree_to_uhwi (gimple_assign_rhs2 (other)), code == MULT_EXPR))
    return NULL_TREE;
  change.describe (gimple_location (shift),
                   xstrdup ("rotate of a product or quotient"));
  return gimple_build (&change.seq,
                       code == MULT_EXPR ? RROTATE_EXPR : LROTATE_EXPR, type,
                       gimple_assign_lhs (base), gimple_assign_rhs2 (shift));
}

/* Two terms alone have been tried as a funnel already.  */
static tree
join (draft &change, gimple *last, tree a, tree b, bool are_apart)
{
  bool are_halves = are_apart && is_shifted (a, LSHIFT_EXPR)
                    && is_shifted (b, RSHIFT_EXPR);
  return are_halves ? join_halves (change, last, a, b)
                    : join_merged (change, a, b);
}

/* Join two of TERMS if they make a funnel.  */
static bool
join_a_pair (gimple *last, vec<tree> &terms, draft &change, bool are_apart)
{
  for (tree &high : terms)
    for (unsigned n = 0; n < terms.length (); n++)
      if (tree joined = join (change, last, high, terms[n], are_apart))
        {
          high = joined;
          terms.ordered_remove (n);
          return true;
        }
  return false;
}

static void
regroup (gimple *last)
{
  auto_vec<tree> terms;
  auto_vec<gimple *> inner;
  collect_terms (last, terms, inner);
  for (tree term : terms)
    if (TREE_CODE (term) == SSA_NAME && SSA_NAME_OCCURS_IN_ABNORMAL_PHI (term))
      return;
  draft change;
  unsigned n_terms = terms.length ();
  while (join_a_pair (last, terms, change, !inner.is_empty ()))
    continue;
  if (terms.length () == n_terms)
    return;

  tree result = gimple_assign_lhs (last), value = terms[0];
  for (unsigned n = 1; n < terms.length (); n++)
    {
      gassign *link = gimple_build_assign (make_ssa_name (TREE_TYPE (result)),
                                           gimple_assign_rhs_code (last),
                                           value, terms[n]);
      gimple_seq_add_stmt (&change.seq, link);
      value = gimple_assign_lhs (link);
    }
  if (change.commit (result, value))
    for (gimple *stmt : inner)
      remove_statement (stmt);
}

static bool
ends_chain (gimple *stmt)
{
  use_operand_p use;
  gimple *user;
  tree result = gimple_assign_lhs (stmt);
  return !has_zero_uses (result)
         && (!single_imm_use (result, &use, &user) || !is_link (user)
             || !inner_link (result, user));
}

void
regroup_chains (function *fn, joiner *join)
{
  join_halves = join;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple_stmt_iterator gsi = gsi_start_bb (bb); !gsi_end_p (gsi);)
      {
        gimple *stmt = gsi_stmt (gsi);
        gsi_next (&gsi);
        if (is_link (stmt) && ends_chain (stmt)
            && !is_exempt_scope (gimple_block (stmt)))
          regroup (stmt);
      }
}

} // namespace bitperm
