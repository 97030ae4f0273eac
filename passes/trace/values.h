/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The values of code over memory that is being traced.

   Data is known by its bits, as in any map.  Addresses and counters are known
   by their expressions (effects/affine.h).  A value that does not depend on
   the data may be needed either way, so it remembers how it was computed, and
   gets a expression or bits when one is first asked for.

   1. An affine expression that rests on an assumption about a symbol cannot be
   seen until guarded_affine has made that a guard.  Only addresses and the
   test that ends a loop ask for that, so no guard tests what is merely data.
   2. What a statement's having run proves, such as its zero bits or that it
      did not overflow, is believed only if the statement is sure to run.
   3. A value that would be wrong if a guard failed is marked as doubtful, and
      so is all that follows from it.  No guard loads through one.  */

#ifndef BITPERM_TRACE_VALUES_H
#define BITPERM_TRACE_VALUES_H

#include "gimple/gimple-passes.h"

extern "C"
{
#include "effects/overlap.h"
#include "kernel/profit.h"
}

namespace bitperm
{

/* An offset into a table: the sum of the weights of those bits that are
   set.  */
struct table_index
{
  unsigned count;
  bp_bit bit[BP_MAX_INDEX_BITS];
  int64_t weight[BP_MAX_INDEX_BITS];
};

/* What an affine expression rests on: RANGE, if it HAS_RANGE, and the two
   EARLIER ones.  */
struct assumption
{
  bool has_range, is_guarded;
  bp_interval range;
  assumption *earlier[2];
  /* The expression's bits below this one are right in any case.  */
  unsigned lowest_bit;
};

class traced
{
public:
  /* It equals this modulo 2^WIDTH.  Null unless that is sure once the guards
     have passed.  */
  const bp_affine *
  affine () const
  {
    return !assumes || assumes->is_guarded ? expression : NULL;
  }
  bool
  is_constant () const
  {
    return affine () && bp_affine_is_constant (expression);
  }
  int64_t
  constant () const
  {
    return BP_ASSUME (is_constant ()) ? expression->constant : 0;
  }
  /* It follows from the number of the turn, and not from the data.  */
  bool
  is_counter () const
  {
    return expression && !is_invariant;
  }

  tree type;
  unsigned width;
  const bp_bit *bits;
  /* Bits that GCC knows to be zero.  */
  uint64_t zeros;
  /* It equals its expression as an integer, too.  */
  bool is_exact;
  /* For a pointer with an affine expression, 1 more than the symbol that it
     derives from.  */
  unsigned base;

  /* Or it is a pointer at INDEX from TABLE.  */
  traced *table;
  const table_index *index;

  /* It is CODE of its operands.  An SSA_NAME or ADDR_EXPR is LEAF itself.  A
     MEM_REF is a load, whose alias type is LEAF.  */
  tree_code code;
  tree leaf;
  /* If not null, it is what this statement loads, and is like no other.  */
  gimple *load;
  traced *operand[2];
  unsigned depth;
  /* It can be computed in front of the code.  */
  bool is_invariant;
  /* That is better than to plan it along with the data.  */
  bool is_scalar;
  /* Its statement is not sure to run.  */
  bool is_speculative;
  bool is_doubtful;
  /* It is a load that the code might not make, if a guard failed.  */
  bool is_late;

private:
  friend class value_table;
  const bp_affine *expression;
  assumption *assumes;
};

/* The bits of VALUE from OFFSET up, as one BP_TERM_SCALAR.  */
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

/* The alias type of an access that may touch anything.  */
inline tree
any_alias_type ()
{
  return build_pointer_type_for_mode (char_type_node, ptr_mode, true);
}

/* The width of a value of TYPE if it can be traced, else 0.  */
unsigned traced_width (const_tree type);
bool is_same (const traced *a, const traced *b);
bool is_computed_alike (const traced *a, const traced *b);

class value_table
{
public:
  explicit value_table (bp_terms *terms) : terms (terms) {}

  /* values.cc */
  traced *make (tree type);
  traced *number (tree type, int64_t value);
  traced *of_bits (tree type, const bp_bit *bits);
  /* NAME holds data from the turn before.  */
  traced *carried (tree name);
  /* X, or a copy of it, that is doubtful.  */
  traced *doubt (traced *x);

  /* bits.cc */
  /* The invariant pointer whose bits are BITS, as after a store and a load, or
     null.  */
  traced *pointer_with (const bp_bit *bits);
  /* Opaque if there are too many scalars.  */
  const bp_bit *bits_of (traced *x);

  /* symbols.cc */
  /* X is an address, or a name that is set outside the code.  */
  traced *leaf (tree x);
  /* The object whose address POINTER derives from, or null.  */
  tree object_of (const traced *pointer) const;
  /* Whether POINTER is always at one OFFSET from the pointer that it derives
     from.  */
  static bool find_offset (const traced *pointer, int64_t *offset);

  /* expressions.cc */
  /* START + STEP * T.  START has an affine expression.  */
  traced *counter (traced *start, int64_t step, bool is_exact);
  /* CODE of A and B, which may be null, unless that depends on the data or
     steps unevenly.  */
  traced *combine (tree_code code, tree type, traced *a, traced *b);
  /* Give X an affine expression, which may rest on assumptions.  Fails for
     data.  */
  bool find_affine (traced *x);
  /* The expression of X, if it needs no further guard.  */
  const bp_affine *
  affine_of (traced *x)
  {
    return find_affine (x) ? x->affine () : NULL;
  }
  /* The expression of X, with a guard for what it assumes, or null.  The code
     has to make an address of X, or branch on it.  */
  const bp_affine *guarded_affine (traced *x);

  auto_vec<traced *> symbols;
  auto_vec<scalar_part> scalars;
  /* All that the guards have to test.  */
  bp_ranges ranges = {};
  /* With T counting this many times as many turns, more would be affine.  */
  unsigned wanted_period = 1;
  /* The statements that are now being traced are not sure to run.  */
  bool is_speculative = false;

private:
  /* bits.cc */
  unsigned scalar_term (traced *x, unsigned offset, unsigned width);
  void fill_with_scalar (traced *x, bp_bit *bits);
  void fill_with_counter (traced *x, bp_bit *bits);
  void fill_as_written (traced *x, bp_bit *bits);

  /* symbols.cc */
  bool make_symbol (traced *x);
  bool reveals (const traced *x) const;
  bool gather_addends (bp_affine *affine, const traced *owner, unsigned shift);

  /* expressions.cc */
  const bp_affine *keep (bp_affine affine, const traced *owner);
  assumption *join (assumption *a, assumption *b);
  bool guard (assumption *premise);
  bool assume (traced *x, const bp_affine &affine, int64_t low, int64_t high,
               unsigned lowest_bit);
  void want_period (const bp_affine *affine, uint64_t divisor);
  bool derive_conversion (traced *x, bp_affine *affine);
  bool derive_quotient (traced *x, bp_affine *affine);
  bool derive_comparison (traced *x, bp_affine *affine);
  bool derive_operation (traced *x, bp_affine *affine);
  bool derive (traced *x);
  traced *fold (tree_code code, tree type, traced *a, traced *b);

  bp_terms *terms;
};

} // namespace bitperm

#endif
