/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Shuffles of vectors that are wider than a register, which GCC would take
   apart lane by lane.  Each register of the result becomes a shuffle of those
   that it reads, for the vector pass to plan.

     [a1 a0 a3 a2 | a4 a0 a6 a7]   ->   [l1 l0 l3 l2], [h0 l0 h2 h3]  */

#include "gimple/gimple-passes.h"

#include "glue/target-hooks.h"

namespace bitperm
{
namespace
{

class splitter
{
public:
  splitter (gassign *stmt, unsigned width, gimple_seq *seq)
      : stmt (stmt), seq (seq), width (width),
        lanes (TYPE_VECTOR_SUBPARTS (TREE_TYPE (gimple_assign_lhs (stmt)))
                   .to_constant ()),
        element (TREE_TYPE (TREE_TYPE (gimple_assign_lhs (stmt)))),
        per_part (width / tree_to_uhwi (TYPE_SIZE (element))),
        type (build_vector_type (element, per_part))
  {
    parts.safe_grow_cleared (2 * lanes / per_part);
  }
  tree build ();

private:
  tree append (tree_code code, tree a, tree b = NULL_TREE, tree c = NULL_TREE);
  tree part (unsigned n);
  unsigned pick (unsigned lane) const;
  tree gather (unsigned first);

  gassign *const stmt;
  gimple_seq *const seq;
  const unsigned width, lanes;
  tree element;
  const unsigned per_part;
  tree type;
  auto_vec<tree> parts;
};

tree
splitter::append (tree_code code, tree a, tree b, tree c)
{
  gassign *added = gimple_build_assign (
      make_ssa_name (code == CONSTRUCTOR ? TREE_TYPE (a) : type), code, a, b,
      c);
  gimple_seq_add_stmt (seq, added);
  return gimple_assign_lhs (added);
}

/* Register N of the two operands.  */
tree
splitter::part (unsigned n)
{
  unsigned count = lanes / per_part;
  tree whole
      = n < count ? gimple_assign_rhs1 (stmt) : gimple_assign_rhs2 (stmt);
  return parts[n] ? parts[n]
                  : parts[n] = gimple_build (seq, BIT_FIELD_REF, type, whole,
                                             bitsize_int (width),
                                             bitsize_int (n % count * width));
}

unsigned
splitter::pick (unsigned lane) const
{
  unsigned choices = gimple_assign_rhs1 (stmt) == gimple_assign_rhs2 (stmt)
                         ? lanes
                         : 2 * lanes;
  return TREE_INT_CST_LOW (VECTOR_CST_ELT (gimple_assign_rhs3 (stmt), lane))
         % choices;
}

/* The register of the result from lane FIRST.  Each step brings in one more of
   the operands'.  */
tree
splitter::gather (unsigned first)
{
  auto_vec<unsigned> sources;
  for (unsigned lane = first; lane < first + per_part; lane++)
    if (!sources.contains (pick (lane) / per_part))
      sources.safe_push (pick (lane) / per_part);
  tree sum = part (sources[0]),
       indices = build_vector_type (word_type (width / per_part), per_part);
  for (unsigned n = sources.length () > 1; n < sources.length (); n++)
    {
      vec_perm_builder order (per_part, per_part, 1);
      for (unsigned lane = 0; lane < per_part; lane++)
        {
          unsigned from = pick (first + lane);
          order.quick_push (n && from / per_part == sources[n]
                                ? per_part + from % per_part
                            : n <= 1 ? from % per_part
                                     : lane);
        }
      sum = append (VEC_PERM_EXPR, sum, part (sources[n]),
                    vec_perm_indices_to_tree (
                        indices, vec_perm_indices (order, 2, per_part)));
    }
  return sum;
}

tree
splitter::build ()
{
  vec<constructor_elt, va_gc> *elements = NULL;
  for (unsigned first = 0; first < lanes; first += per_part)
    CONSTRUCTOR_APPEND_ELT (elements, NULL_TREE, gather (first));
  return append (
      CONSTRUCTOR,
      build_constructor (TREE_TYPE (gimple_assign_lhs (stmt)), elements));
}

} // namespace

void
split_wide_shuffle (gassign *stmt, unsigned width)
{
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  if (!width || VECTOR_MODE_P (TYPE_MODE (type))
      || !IN_RANGE (8 * int_size_in_bytes (type), 2 * width, BP_MAX_WIDTH))
    return;
  draft change (gimple_location (stmt));
  if (!change.allows (BP_KIND_SHUFFLE))
    return;
  tree whole = splitter (stmt, width, &change.seq).build ();
  /* The vector pass plans each part.  */
  bp_machine vectors = current_vector_machine ();
  bp_cost after = {};
  for (gimple *part = change.seq; part; part = part->next)
    if (gimple_assign_rhs_code (part) == VEC_PERM_EXPR)
      bp_charge_price (&vectors, &after,
                       bp_price_plain (&vectors, BP_BYTE_PERMUTATION));
  change.describe (describe_as (
      "shuffle of a wide vector: split into registers of %u bits", width));
  if (change.pays ({ stmt }, after))
    change.commit (gimple_assign_lhs (stmt), whole);
}

} // namespace bitperm
