/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The values of code over memory that is being traced.

   Data is known by its bits, as in any map.  Addresses and counters are known
   by their forms (memory/affine.h).  A value that does not depend on the data
   may be needed either way, so it remembers how it was computed, and gets a
   form or bits when one is first asked for.  */

#ifndef BITPERM_BUFFERS_VALUES_H
#define BITPERM_BUFFERS_VALUES_H

#include "gimple/gimple-passes.h"

extern "C"
{
#include "memory/overlap.h"
#include "routine/profit.h"
}

namespace bitperm
{

/* An offset into a table: the sum of the weights of those bits that are set.
 */
struct table_index
{
  unsigned count;
  bp_bit bit[BP_MAX_INDEX_BITS];
  int64_t weight[BP_MAX_INDEX_BITS];
};

struct traced
{
  bool
  is_constant () const
  {
    return form && bp_affine_is_constant (form);
  }
  bool
  steps () const
  {
    return form && form->step;
  }
  /* Its form can stand for it.  */
  bool
  is_plain () const
  {
    return form && (!assumes || form->step);
  }

  tree type;
  unsigned width;
  const bp_bit *bits;
  /* Bits that GCC knows to be zero.  */
  uint64_t zeros;

  /* It equals FORM modulo 2^WIDTH or, with IS_EXACT, as an integer.  That
   * rests on the ranges in ASSUMES.  */
  const bp_affine *form;
  bool is_exact;
  uint32_t assumes;
  /* For a pointer with a form, 1 more than the symbol that it derives from. */
  unsigned base;

  /* Or it is a pointer at INDEX from TABLE.  */
  traced *table;
  const table_index *index;

  /* It can be computed in front of the code, as CODE of its operands.  An
   * SSA_NAME or ADDR_EXPR is LEAF itself.  A MEM_REF is a load, whose alias
   * type is LEAF.  */
  bool is_invariant;
  tree_code code;
  tree leaf;
  traced *operand[2];
  unsigned depth;
  /* That is better than to plan it along with the data.  */
  bool is_scalar;
  /* What is computed in front may be wrong until the guards have passed.  */
  bool is_late;
};

/* FORM, which has no constant, lies from LOW to HIGH in every turn.  */
struct assumed_range
{
  bp_affine form;
  int64_t low, high;
};

/* The bits of VALUE from OFFSET up, as one BP_ORIGIN_SCALAR.  */
struct scalar_part
{
  traced *value;
  unsigned offset;
};

inline bool
is_number (const_tree type)
{
  return INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type);
}

/* The width of a value of TYPE if it can be traced, else 0.  */
unsigned traced_width (const_tree type);
bool is_same (const traced *a, const traced *b);
bool is_computed_alike (const traced *a, const traced *b);

class value_table
{
public:
  explicit value_table (bp_origins *origins) : origins (origins) {}

  /* values.cc */
  traced *make (tree type);
  traced *number (tree type, int64_t value);
  traced *of_bits (tree type, const bp_bit *bits);
  /* NAME holds data from the turn before.  */
  traced *carried (tree name);

  /* bits.cc */
  /* The invariant pointer whose bits are BITS, as after a store and a load, or
   * null.  */
  traced *pointer_with (const bp_bit *bits);
  /* Opaque if there are too many scalars.  */
  const bp_bit *bits_of (traced *x);

  /* forms.cc */
  /* X is an address, or a name that is set outside the code.  */
  traced *leaf (tree x);
  /* START + STEP * T.  */
  traced *counter (traced *start, int64_t step, bool is_exact);
  /* CODE of A and B, which may be null, unless that depends on the data or
   * steps unevenly.  */
  traced *combine (tree_code code, tree type, traced *a, traced *b);
  /* Null for data.  */
  const bp_affine *form_of (traced *x);
  /* Have the guards test what the form of X assumes.  */
  void rely_on (traced *x);
  /* Have them test that it is exact, too.  */
  bool make_exact (traced *x);
  /* Of the needed ranges, those that may not hold for every T up to LAST.  */
  uint32_t ranges_in_doubt (int32_t last) const;
  /* The object whose address POINTER derives from, or null.  */
  tree object_of (const traced *pointer) const;

  auto_vec<traced *> symbols;
  auto_vec<scalar_part> scalars;
  auto_vec<assumed_range> ranges;
  uint32_t needed_ranges = 0;
  /* With T counting this many times as many turns, more would be affine.  */
  unsigned wanted_period = 1;

private:
  unsigned scalar_origin (traced *x, unsigned offset, unsigned width);
  void fill_with_scalar (traced *x, bp_bit *bits);
  const bp_affine *keep (bp_affine form, const traced *owner);
  bool assume (traced *x, bp_affine form, int64_t low, int64_t high);
  void want_period (const bp_affine *form, uint64_t divisor);
  bool derive_conversion (traced *x);
  bool derive_quotient (traced *x, bp_affine *form);
  bool derive_comparison (traced *x, bp_affine *form);
  bool derive (traced *x);
  traced *fold (tree_code code, tree type, traced *a, traced *b);

  bp_origins *origins;
};

} // namespace bitperm

#endif
