/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rotates and funnel shifts by a variable count, of scalars or of each lane,
   and those whose halves lie apart in a chain.

   This runs after the vectoriser, so it never stops a loop from vectorising.
   Before it, narrow ones are only widened to lanes that it can shift.  A guard
   that has become useless is left for dead code elimination.  */

#include "gimple/read-graph.h"

namespace bitperm
{

/* Too large for the stack.  It holds only the latest answer.  */
static bp_funnel funnel;

static bp_funnel_site
site_of (graph_reader &reader, tree root, bool widens)
{
  reader.read_around (root);
  return {
    &reader.graph, current_machine (), current_vector_machine (), widens,
    false,         dump_file
  };
}

/* The variable that VALUE is, or is made from.  */
static const char *
user_name (const graph_reader &reader, const bp_value *value,
           const char *otherwise)
{
  for (; value; value = value->n_operands == 1 ? value->operand[0] : NULL)
    {
      tree name = reader.names[value->id];
      if (SSA_NAME_IDENTIFIER (name)
          && !(SSA_NAME_VAR (name) && DECL_ARTIFICIAL (SSA_NAME_VAR (name))))
        return IDENTIFIER_POINTER (SSA_NAME_IDENTIFIER (name));
    }
  return otherwise;
}

/* Add the funnel to CHANGE, and return its value, of TYPE, or null.  */
static tree
build_funnel (draft &change, const graph_reader &reader, tree type,
              bool widens)
{
  bp_description &description = funnel.rewrite.description;
  if (!change.allows (description.kind))
    return NULL_TREE;
  if (funnel.expr)
    {
      change.describe (describe_as ("%s", description.text));
      return build_expr (&change.seq, type, funnel.expr, reader.names);
    }
  gimple_seq seq = NULL;
  tree own = VECTOR_TYPE_P (type) ? type : word_type (funnel.width),
       value = build_rewrite (&seq, own, &funnel.rewrite, reader.names);
  if (!value)
    {
      gimple_seq_discard (seq);
      change.refuse (BP_CANNOT_EMIT);
      return NULL_TREE;
    }
  gimple_seq_add_seq (&change.seq, seq);
  size_t length = strlen (description.text);
  snprintf (description.text + length, sizeof description.text - length,
            " by `%.40s`",
            user_name (reader, funnel.count, "a variable count"));
  change.describe (
      widens ? describe_as (
          "narrow rotate or funnel shift: widened for the vectoriser")
             : describe_rewrite (&funnel.rewrite));
  if (funnel.is_inverted)
    value = gimple_build (&change.seq, BIT_NOT_EXPR, own, value);
  value = gimple_convert (&change.seq, type, value);
  return funnel.is_masked
             ? gimple_build (&change.seq, BIT_AND_EXPR, type, value,
                             constant_of_mask (type, &funnel.mask))
             : value;
}

/* Tell of code that is a funnel but for the count zero: often a bug.  */
static void
explain_near_miss (const graph_reader &reader, bp_funnel_site site,
                   bp_value *root)
{
  gimple *stmt = SSA_NAME_DEF_STMT (reader.names[root->id]);
  site.skips_zero = true;
  if (!(is_join (stmt) || root->is_branch)
      || bp_plan_funnel (&site, &root, 1, &funnel))
    return;
  char *outcome
      = root->is_branch
            ? xstrdup ("something else")
            : xasprintf ("`%s %s %s`", user_name (reader, funnel.high, "x"),
                         op_symbol_code (gimple_assign_rhs_code (stmt)),
                         user_name (reader, funnel.low, "y"));
  note_missed (location_of_definition (reader.names[root->id]),
               xasprintf ("not a rotate%s: gives %s when `%s` is 0",
                          funnel.high == funnel.low ? "" : " or funnel shift",
                          outcome,
                          user_name (reader, funnel.count, "the count")));
  free (outcome);
}

static void
rewrite_root (tree root, bool widens)
{
  graph_reader reader;
  bp_funnel_site site = site_of (reader, root, widens);
  bp_value *top = reader.value_of (root);
  bp_reason reason
      = top ? bp_plan_funnel (&site, &top, 1, &funnel) : BP_NOT_ONLY_MOVES;
  draft change (location_of_definition (root));
  if (reason)
    change.refuse (reason);
  if (reason == BP_NOT_A_FUNNEL && !widens && wants_misses ())
    explain_near_miss (reader, site, top);
  tree value = reason
                   ? NULL_TREE
                   : build_funnel (change, reader, TREE_TYPE (root), widens);
  if (value && change.commit (root, value))
    remove_dead (reader.names);
}

static void
rewrite_roots (function *fn, bool (*is_seed) (const gimple *), bool widens)
{
  auto_vec<tree> roots;
  find_roots (fn, is_seed, roots);
  /* A root may have died with one around it.  */
  for (tree root : roots)
    if (!SSA_NAME_IN_FREE_LIST (root) && !has_zero_uses (root))
      rewrite_root (root, widens);
}

static bool
is_link (const gimple *stmt)
{
  return is_join (stmt)
         && width_of_lane (TREE_TYPE (gimple_assign_lhs (stmt))) >= 8
         && (gimple_assign_rhs_code (stmt) != PLUS_EXPR
             || TYPE_OVERFLOW_WRAPS (TREE_TYPE (gimple_assign_lhs (stmt))));
}

/* Whether X is a link within the chain of USER.  */
static bool
is_inner_link (tree x, const gimple *user)
{
  gimple *stmt = assignment_of (x);
  return stmt && has_single_use (x) && is_link (stmt) && is_link (user)
         && gimple_bb (stmt) == gimple_bb (user)
         && gimple_assign_rhs_code (stmt) == gimple_assign_rhs_code (user);
}

/* Returns whether any of TERMS is a shift.  */
static bool
collect_terms (const gimple *last, vec<tree> &terms)
{
  bool has_shift = false;
  terms.safe_push (gimple_assign_lhs (last));
  for (unsigned n = 0; n < terms.length ();)
    {
      gimple *stmt = assignment_of (terms[n]);
      tree_code code = rhs_code_of (stmt);
      has_shift |= code == LSHIFT_EXPR || code == RSHIFT_EXPR;
      if (stmt == last
          || (terms.length () < BP_MAX_CHAIN
              && is_inner_link (terms[n], last)))
        {
          terms[n] = gimple_assign_rhs1 (stmt);
          terms.safe_insert (n + 1, gimple_assign_rhs2 (stmt));
        }
      else if (TREE_CODE (terms[n]) == SSA_NAME
               && SSA_NAME_OCCURS_IN_ABNORMAL_PHI (terms[n]))
        return false;
      else
        n++;
    }
  return has_shift;
}

static void
regroup (gimple *last)
{
  auto_vec<tree> terms;
  if (!collect_terms (last, terms))
    return;
  tree result = gimple_assign_lhs (last), type = TREE_TYPE (result),
       value = NULL_TREE;
  tree_code code = gimple_assign_rhs_code (last);
  graph_reader reader;
  bp_funnel_site site = site_of (reader, result, false);
  bp_chain chain = { op_of (code, type) };
  for (tree term : terms)
    chain.term[chain.n_terms++] = reader.value_of (term);
  draft change (gimple_location (last));
  while (bp_next_pair (&site, &chain, &funnel))
    if (tree joined = build_funnel (change, reader, type, false))
      {
        terms[chain.first] = joined;
        terms[chain.second] = NULL_TREE;
        chain.term[chain.first] = chain.term[chain.second] = NULL;
      }
  if (!terms.contains (NULL_TREE))
    return (void)change.refuse (BP_NO_PAIR);

  for (tree term : terms)
    if (term)
      value = value ? append_assign (&change.seq, type, code, value, term)
                    : term;
  if (change.commit (result, value))
    remove_dead (reader.names);
}

static bool
ends_chain (gimple *stmt)
{
  use_operand_p use;
  gimple *user;
  tree result = is_link (stmt) ? gimple_assign_lhs (stmt) : NULL_TREE;
  return result && !has_zero_uses (result)
         && !(single_imm_use (result, &use, &user)
              && is_inner_link (result, user));
}

void
rewrite_funnels (function *fn)
{
  rewrite_roots (fn, is_variable_shift, false);
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple *stmt : statements_of (bb))
      if (ends_chain (stmt))
        regroup (stmt);
}

/* A count that is the same throughout the loop needs no shift by lane.  */
static bool
is_shift_by_lane (const gimple *stmt)
{
  if (!is_variable_shift (stmt)
      || VECTOR_TYPE_P (TREE_TYPE (gimple_assign_lhs (stmt))))
    return false;
  class loop *loop = gimple_bb (stmt)->loop_father;
  basic_block origin
      = gimple_bb (SSA_NAME_DEF_STMT (gimple_assign_rhs2 (stmt)));
  return origin && origin->loop_father == loop && lanes_in (loop, 32) > 1;
}

void
widen_funnels (function *fn)
{
  bp_machine vectors = current_vector_machine ();
  if (!options.avoids_vectors && bp_needs_wide_funnels (&vectors))
    rewrite_roots (fn, is_shift_by_lane, true);
}

} // namespace bitperm
