/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The symbols of forms: invariants that are no sum of multiples of others.  */

#include "buffers/values.h"

namespace bitperm
{

/* They are searched in turn, so this bounds the time.  */
static const unsigned max_symbols = 256;

/* Make the invariant X its own form.  Fails if the symbols are too many.  */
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
  bp_affine *form = BP_NEW (&origins->arena, bp_affine, 1);
  *form = bp_affine_symbol (n);
  x->affine = form;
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
  for (unsigned n = 0; n < x->affine->n_terms; n++)
    {
      unsigned symbol = x->affine->term[n].symbol;
      bool is_whole = x->affine->n_terms == 1 && x->affine->term[n].factor % 2;
      if (symbols[symbol]->width > x->width
          || !(is_whole || bp_ranges_test (&ranges, symbol)))
        return false;
    }
  return true;
}

/* Replace the terms of FORM with one symbol: the sum of those of OWNER, in its
   type, and shifted right by SHIFT.  */
bool
value_table::gather_terms (bp_affine *form, const traced *owner,
                           unsigned shift)
{
  bp_affine *terms = BP_NEW (&origins->arena, bp_affine, 1);
  *terms = *owner->affine;
  terms->constant = terms->step = 0;
  traced *sum = make (owner->type), *symbol = make (owner->type);
  sum->affine = terms;
  sum->is_invariant = symbol->is_invariant = true;
  symbol->code = RSHIFT_EXPR;
  symbol->operand[0] = sum;
  symbol->operand[1] = number (integer_type_node, shift);
  if (!make_symbol (symbol))
    return false;
  form->n_terms = 1;
  form->term[0] = symbol->affine->term[0];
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
  if (!pointer->form () || !pointer->base)
    return false;
  bp_affine base = bp_affine_symbol (pointer->base - 1);
  *offset = pointer->form ()->constant;
  return bp_affine_is_parallel (pointer->form (), &base);
}

} // namespace bitperm
