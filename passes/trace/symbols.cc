/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The symbols of expressions: invariants that are no sum of multiples of
   others.  */

#include "trace/values.h"

namespace bitperm
{

/* They are searched in turn, so this bounds the time.  */
static const unsigned max_symbols = 256;

/* Make the invariant X its own expression.  Fails if the symbols are too
   many.  */
bool
value_table::make_symbol (traced *x)
{
  unsigned n = 0;
  while (n < symbols.length () && !is_computed_alike (symbols[n], x))
    n++;
  bp_spend (BP_WORK_VISIT, n);
  if (n == max_symbols)
    return false;
  if (n == symbols.length ())
    symbols.safe_push (x);
  x->is_exact = true;
  x->base = POINTER_TYPE_P (x->type) ? n + 1 : 0;
  x->depth = 0;
  bp_affine *affine = BP_NEW (&terms->arena, bp_affine, 1);
  *affine = bp_affine_symbol (n);
  x->expression = affine;
  return true;
}

traced *
value_table::leaf (tree x)
{
  traced *own = make (TREE_TYPE (x));
  own->code = TREE_CODE (x);
  own->leaf = x;
  own->is_invariant = own->is_scalar = true;
  if (INTEGRAL_TYPE_P (own->type) && own->width <= 64)
    own->zeros = ~get_nonzero_bits (x).to_uhwi ();
  if (is_number (own->type) && IN_RANGE (own->width, 1, 64))
    make_symbol (own);
  return own;
}

/* Whether a test of the symbols of X says nothing that X, or an earlier guard,
   does not.  (uint8_t) (k + T) hides the upper bits of k, 2 * k its top bit,
   and j + k whether that sum carries.  */
bool
value_table::reveals (const traced *x) const
{
  for (unsigned n = 0; n < x->expression->n_addends; n++)
    {
      unsigned symbol = x->expression->addend[n].symbol;
      bool is_whole = x->expression->n_addends == 1
                      && x->expression->addend[n].factor % 2;
      if (symbols[symbol]->width > x->width
          || !(is_whole || bp_ranges_test (&ranges, symbol)))
        return false;
    }
  return true;
}

/* Replace the addends of AFFINE with one symbol: the sum of those of OWNER, in
   its type, and shifted right by SHIFT.  */
bool
value_table::gather_addends (bp_affine *affine, const traced *owner,
                             unsigned shift)
{
  bp_affine *addends = BP_NEW (&terms->arena, bp_affine, 1);
  *addends = *owner->expression;
  addends->constant = addends->step = 0;
  traced *sum = make (owner->type), *symbol = make (owner->type);
  sum->expression = addends;
  sum->is_invariant = symbol->is_invariant = true;
  symbol->code = RSHIFT_EXPR;
  symbol->operand[0] = sum;
  symbol->operand[1] = number (integer_type_node, shift);
  if (!make_symbol (symbol))
    return false;
  affine->n_addends = 1;
  affine->addend[0] = symbol->expression->addend[0];
  return true;
}

tree
value_table::object_of (const traced *pointer) const
{
  const traced *base = pointer->base ? symbols[pointer->base - 1] : NULL;
  return base && base->code == ADDR_EXPR ? TREE_OPERAND (base->leaf, 0)
                                         : NULL_TREE;
}

bool
value_table::find_offset (const traced *pointer, int64_t *offset)
{
  if (!pointer->affine () || !pointer->base)
    return false;
  bp_affine base = bp_affine_symbol (pointer->base - 1);
  *offset = pointer->affine ()->constant;
  return bp_affine_is_parallel (pointer->affine (), &base);
}

} // namespace bitperm
