/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Shuffles of vectors of 64 bits or fewer, which GCC would take apart lane by
   lane.  One that lives in a vector register becomes a shuffle of that whole
   register, and any other becomes fields of a word.  Later passes plan them.

     [a1 a2 a3 b0]   ->   low half of [w1 w2 w3 w4 . . . .], w = [a | b]  */

#include "gimple/gimple-passes.h"
#include "glue/target-hooks.h"

namespace bitperm
{
namespace
{

struct narrow_shuffle
{
  explicit narrow_shuffle (gassign *stmt)
      : type (TREE_TYPE (gimple_assign_lhs (stmt))),
        a (gimple_assign_rhs1 (stmt)), b (gimple_assign_rhs2 (stmt)),
        lanes (TYPE_VECTOR_SUBPARTS (type).to_constant ()),
        bits (8 * int_size_in_bytes (type)), order (lanes, lanes, 1)
  {
    for (unsigned n = 0; n < lanes; n++)
      order.quick_push (
          TREE_INT_CST_LOW (VECTOR_CST_ELT (gimple_assign_rhs3 (stmt), n))
          % (a == b ? lanes : 2 * lanes));
  }

  bool suits_gcc () const;
  tree as_register (gimple_seq *seq) const;
  tree as_word (gimple_seq *seq) const;

  tree type, a, b;
  const unsigned lanes, bits;
  vec_perm_builder order;
};

bool
narrow_shuffle::suits_gcc () const
{
  return can_permute (TYPE_MODE (type),
                      vec_perm_indices (order, a == b ? 1 : 2, lanes));
}

tree
narrow_shuffle::as_register (gimple_seq *seq) const
{
  tree whole = build_vector_type (TREE_TYPE (type), 2 * lanes);
  tree joined = make_ssa_name (whole), shuffled = make_ssa_name (whole);
  /* Repeating the order leaves the most regular shuffle of the register.  */
  vec_perm_builder twice (2 * lanes, 2 * lanes, 1);
  for (unsigned n = 0; n < 2 * lanes; n++)
    twice.quick_push (order[n % lanes]);
  gimple_seq_add_stmt (
      seq,
      gimple_build_assign (
          joined, build_constructor_va (whole, 2, NULL_TREE, a, NULL_TREE,
                                        a == b ? build_zero_cst (type) : b)));
  gimple_seq_add_stmt (
      seq, gimple_build_assign (
               shuffled, VEC_PERM_EXPR, joined, joined,
               vec_perm_indices_to_tree (
                   build_vector_type (word_type (bits / lanes), 2 * lanes),
                   vec_perm_indices (twice, 1, 2 * lanes))));
  tree half = make_ssa_name (type);
  gimple_seq_add_stmt (
      seq, gimple_build_assign (half, build3 (BIT_FIELD_REF, type, shuffled,
                                              bitsize_int (bits),
                                              bitsize_zero_node)));
  return half;
}

tree
narrow_shuffle::as_word (gimple_seq *seq) const
{
  tree word = word_type (bits), sum = build_zero_cst (word);
  unsigned lane = bits / lanes;
  tree first = gimple_build (seq, VIEW_CONVERT_EXPR, word, a),
       second
       = a == b ? first : gimple_build (seq, VIEW_CONVERT_EXPR, word, b);
  auto place = [&] (unsigned n) {
    return (int)(lane * (BYTES_BIG_ENDIAN ? lanes - 1 - n : n));
  };
  for (unsigned n = 0; n < lanes; n++)
    {
      unsigned from = order[n].to_constant ();
      int distance = place (n) - place (from % lanes);
      tree field
          = gimple_build (seq, distance < 0 ? RSHIFT_EXPR : LSHIFT_EXPR, word,
                          from < lanes ? first : second,
                          build_int_cst (integer_type_node, abs (distance)));
      field
          = gimple_build (seq, BIT_AND_EXPR, word, field,
                          build_int_cstu (word, bp_ones (lane) << place (n)));
      sum = gimple_build (seq, BIT_IOR_EXPR, word, sum, field);
    }
  return gimple_build (seq, VIEW_CONVERT_EXPR, type, sum);
}

} // namespace

void
recast_narrow_shuffle (gassign *stmt, unsigned width)
{
  narrow_shuffle shuffle (stmt);
  bool has_mode = VECTOR_MODE_P (TYPE_MODE (shuffle.type));
  bool is_half = has_mode && shuffle.bits == 64 && width;
  if (shuffle.bits > BITS_PER_WORD || !pow2p_hwi (shuffle.bits)
      || (has_mode && shuffle.suits_gcc ()))
    return;
  draft change (gimple_location (stmt));
  if (!change.allows (BP_KIND_SHUFFLE))
    return;
  change.describe (describe_as ("shuffle of a narrow vector: done in a %s",
                                is_half ? "whole register" : "word"));
  change.commit (gimple_assign_lhs (stmt),
                 is_half ? shuffle.as_register (&change.seq)
                         : shuffle.as_word (&change.seq));
}

} // namespace bitperm
