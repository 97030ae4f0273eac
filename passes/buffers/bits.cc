/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The bits of traced values.  One that does not depend on the data is a
 * scalar.  */

#include "buffers/values.h"

namespace bitperm
{

/* They are searched in turn, so this bounds the time.  */
static const unsigned max_scalars = 512;

unsigned
value_table::scalar_origin (traced *x, unsigned offset, unsigned width)
{
  unsigned n = 0;
  while (n < scalars.length ()
         && (scalars[n].offset != offset || !is_same (scalars[n].value, x)))
    n++;
  if (n == max_scalars)
    return 0;
  if (n == scalars.length ())
    scalars.safe_push ({ x, offset });
  bp_origin origin = { BP_ORIGIN_SCALAR, n, 0, width, !x->is_invariant };
  return bp_intern (origins, &origin);
}

void
value_table::fill_with_scalar (traced *x, bp_bit *bits)
{
  unsigned part
      = MIN (MAX (1U << ceil_log2 (x->width), 8U), (unsigned)BITS_PER_WORD),
      origin = 0;
  for (unsigned i = 0; i < x->width; i++)
    {
      origin = i % part ? origin : scalar_origin (x, i, part);
      bits[i] = i < 64 && x->zeros >> i & 1 ? (bp_bit)BP_ZERO
                                            : bp_origin_bit (origin, i % part);
    }
}

const bp_bit *
value_table::bits_of (traced *x)
{
  if (x->bits)
    return x->bits;
  bp_bit *bits = BP_NEW (&origins->arena, bp_bit, x->width);
  if (x->is_constant ())
    for (unsigned i = 0; i < x->width; i++)
      bits[i] = (uint64_t)x->form->constant >> i & 1;
  else if (x->steps ())
    {
      /* One scalar serves the counter of every turn: T + 3 is a sum.  */
      rely_on (x);
      traced *first = make (x->type);
      bp_affine form = *x->form;
      form.constant = 0;
      first->form = keep (form, first);
      first->base = x->base;
      fill_with_scalar (first, bits);
      bp_operate (origins, { BP_PLUS }, x->width, bits,
                  bits_of (number (x->type, x->form->constant)), bits);
    }
  else if (x->table || x->width > 2U * BITS_PER_WORD)
    std::fill_n (bits, x->width, BP_OPAQUE);
  else
    fill_with_scalar (x, bits);
  return x->bits = bits;
}

traced *
value_table::pointer_with (const bp_bit *bits)
{
  if (!bp_comes_from (origins, bits[0], BP_ORIGIN_SCALAR))
    return NULL;
  traced *x = scalars[bp_origin_of (origins, bits[0])->number].value;
  return POINTER_TYPE_P (x->type) && x->is_invariant
                 && std::equal (bits, bits + x->width, bits_of (x))
             ? x
             : NULL;
}

} // namespace bitperm
