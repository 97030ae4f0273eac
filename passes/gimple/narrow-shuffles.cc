/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Shuffles of vectors of 64 bits or fewer, which GCC would take apart lane by
   lane.  One that lives in a vector register becomes a shuffle of that whole
   register, and any other becomes fields of a word.  Later passes plan them.

     [a1 a2 a3 b0]   ->   low half of [w1 w2 w3 w4 . . . .], w = [a | b]  */

#include "gimple/gimple-passes.h"

namespace bitperm
{
namespace
{

struct narrow_shuffle final : source_finder
{
  explicit narrow_shuffle (gassign *stmt, gimple_seq *seq)
      : seq (seq), type (TREE_TYPE (gimple_assign_lhs (stmt))),
        a (gimple_assign_rhs1 (stmt)), b (gimple_assign_rhs2 (stmt)),
        lanes (count_lanes (type)), bits (8 * int_size_in_bytes (type)),
        order (lanes, lanes, 1)
  {
    for (unsigned n = 0; n < lanes; n++)
      order.quick_push (picked_lane (stmt, n));
  }

  bool suits_gcc () const;
  tree as_register () const;
  void find_map (bp_map *map) const;
  tree
  source (unsigned n) final
  {
    return gimple_build (seq, VIEW_CONVERT_EXPR, word_type (bits), n ? b : a);
  }
  unsigned
  source_width (unsigned) final
  {
    return bits;
  }

  gimple_seq *const seq;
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
narrow_shuffle::as_register () const
{
  tree whole = build_vector_type (TREE_TYPE (type), 2 * lanes);
  /* Repeating the order leaves the most regular shuffle of the register.  */
  vec_perm_builder twice (2 * lanes, 2 * lanes, 1);
  for (unsigned n = 0; n < 2 * lanes; n++)
    twice.quick_push (order[n % lanes]);
  tree joined = append_assign (
      seq, whole, CONSTRUCTOR,
      build_constructor_va (whole, 2, NULL_TREE, a, NULL_TREE,
                            a == b ? build_zero_cst (type) : b));
  tree selector = vec_perm_indices_to_tree (
      build_vector_type (word_type (bits / lanes), 2 * lanes),
      vec_perm_indices (twice, 1, 2 * lanes));
  tree shuffled
      = append_assign (seq, whole, VEC_PERM_EXPR, joined, joined, selector);
  return append_assign (seq, type, BIT_FIELD_REF,
                        build3 (BIT_FIELD_REF, type, shuffled,
                                bitsize_int (bits), bitsize_zero_node));
}

/* Its sources are A and B, as words.  */
void
narrow_shuffle::find_map (bp_map *map) const
{
  unsigned lane = bits / lanes;
  auto place = [&] (unsigned n) {
    return lane * (BYTES_BIG_ENDIAN ? lanes - 1 - n : n);
  };
  map->width = bits;
  for (unsigned n = 0; n < lanes; n++)
    for (unsigned i = 0, from = order[n].to_constant (); i < lane; i++)
      map->bit[place (n) + i]
          = bp_atom (from / lanes, place (from % lanes) + i);
}

} // namespace

void
recast_narrow_shuffle (gassign *stmt, unsigned width)
{
  draft change (gimple_location (stmt));
  narrow_shuffle shuffle (stmt, &change.seq);
  bool has_mode = VECTOR_MODE_P (TYPE_MODE (shuffle.type));
  bool is_half = has_mode && shuffle.bits == 64 && width;
  if (shuffle.bits > BITS_PER_WORD || !pow2p_hwi (shuffle.bits)
      || (has_mode && shuffle.suits_gcc ())
      || !change.allows (BP_KIND_SHUFFLE))
    return;
  bp_machine machine
      = is_half ? current_vector_machine () : current_machine ();
  bp_map map;
  shuffle.find_map (&map);
  bp_removal tally = {};
  if (is_half)
    bp_charge_price (&machine, &tally.plans,
                     bp_price_plain (&machine, BP_BYTE_PERMUTATION));
  else if (!tally_map (&tally, &machine, &map, &shuffle))
    return (void)change.refuse (BP_NO_PLAN);
  if (!change.pays ({ stmt }, bp_simple_cost (&machine, tally.plans.ops, 0)))
    return;
  change.describe (describe_as ("shuffle of a narrow vector: done in a %s",
                                is_half ? "whole register" : "word"));
  tree word = is_half ? NULL_TREE
                      : build_map (&change.seq, word_type (shuffle.bits), &map,
                                   &shuffle);
  change.commit (gimple_assign_lhs (stmt),
                 is_half ? shuffle.as_register ()
                 : word  ? gimple_build (&change.seq, VIEW_CONVERT_EXPR,
                                         shuffle.type, word)
                         : NULL_TREE);
}

} // namespace bitperm
