/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Shuffles of vectors that are wider than a register, which GCC would take
   apart lane by lane.  Each register of the result becomes a shuffle of those
   that it reads, for the vector pass to plan.

     [a1 a0 a3 a2 | a4 a0 a6 a7]   ->   [l1 l0 l3 l2], [h0 l0 h2 h3]  */

#include "gimple/gimple-passes.h"

namespace bitperm
{

unsigned
picked_lane (const gassign *stmt, unsigned lane)
{
  unsigned lanes = count_lanes (TREE_TYPE (gimple_assign_lhs (stmt)));
  return TREE_INT_CST_LOW (VECTOR_CST_ELT (gimple_assign_rhs3 (stmt), lane))
         % (gimple_assign_rhs1 (stmt) == gimple_assign_rhs2 (stmt)
                ? lanes
                : 2 * lanes);
}

/* The register of TYPE that holds the result of STMT from lane FIRST.  Each
   step brings in one more of the operands' registers, which PARTS keeps.  */
static tree
gather (gimple_seq *seq, gassign *stmt, tree type, unsigned first,
        vec<tree> &parts)
{
  unsigned per_part = count_lanes (type), count = parts.length () / 2,
           width = tree_to_uhwi (TYPE_SIZE (type));
  auto part = [&] (unsigned n) {
    if (!parts[n])
      parts[n] = gimple_build (
          seq, BIT_FIELD_REF, type, gimple_op (stmt, 1 + n / count),
          bitsize_int (width), bitsize_int (n % count * width));
    return parts[n];
  };
  auto_vec<unsigned> sources;
  for (unsigned lane = first; lane < first + per_part; lane++)
    if (!sources.contains (picked_lane (stmt, lane) / per_part))
      sources.safe_push (picked_lane (stmt, lane) / per_part);
  tree sum = part (sources[0]),
       indices = build_vector_type (word_type (width / per_part), per_part);
  for (unsigned n = sources.length () > 1; n < sources.length (); n++)
    {
      vec_perm_builder order (per_part, per_part, 1);
      for (unsigned lane = 0; lane < per_part; lane++)
        {
          unsigned from = picked_lane (stmt, first + lane);
          order.quick_push (n && from / per_part == sources[n]
                                ? per_part + from % per_part
                            : n <= 1 ? from % per_part
                                     : lane);
        }
      sum = append_assign (
          seq, type, VEC_PERM_EXPR, sum, part (sources[n]),
          vec_perm_indices_to_tree (indices,
                                    vec_perm_indices (order, 2, per_part)));
    }
  return sum;
}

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
  unsigned per_part = width / tree_to_uhwi (TYPE_SIZE (TREE_TYPE (type)));
  tree part_type = build_vector_type (TREE_TYPE (type), per_part);
  auto_vec<tree> parts;
  parts.safe_grow_cleared (2 * count_lanes (type) / per_part);
  vec<constructor_elt, va_gc> *elements = NULL;
  for (unsigned first = 0; first < count_lanes (type); first += per_part)
    CONSTRUCTOR_APPEND_ELT (
        elements, NULL_TREE,
        gather (&change.seq, stmt, part_type, first, parts));
  tree whole = append_assign (&change.seq, type, CONSTRUCTOR,
                              build_constructor (type, elements));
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
