/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The bits of traced values.  One that does not depend on the data is a
   scalar.  */

#include "trace/values.h"

namespace bitperm
{

/* They are searched in turn, so this bounds the time.  */
static const unsigned max_scalars = 512;

unsigned
value_table::scalar_term (traced *x, unsigned offset, unsigned width)
{
  unsigned n = 0;
  while (n < scalars.length ()
         && (scalars[n].offset != offset || !is_same (scalars[n].value, x)))
    n++;
  if (n == max_scalars)
    return 0;
  if (n == scalars.length ())
    scalars.safe_push ({ x, offset });
  bp_term term = { BP_TERM_SCALAR, n, 0, width, !x->is_invariant };
  return bp_intern (terms, &term);
}

void
value_table::fill_with_scalar (traced *x, bp_bit *bits)
{
  unsigned part
      = MIN (MAX (1U << ceil_log2 (x->width), 8U), (unsigned)BITS_PER_WORD),
      term = 0;
  for (unsigned i = 0; i < x->width; i++)
    {
      term = i % part ? term : scalar_term (x, i, part);
      bits[i] = i < 64 && x->zeros >> i & 1 ? (bp_bit)BP_ZERO
                                            : bp_term_bit (term, i % part);
    }
}

/* One scalar serves the counter of every turn: T + 3 is a sum.  */
void
value_table::fill_with_counter (traced *x, bp_bit *bits)
{
  traced *first = make (x->type);
  bp_affine affine = *x->affine ();
  affine.constant = 0;
  first->expression = keep (affine, first);
  first->base = x->base;
  fill_with_scalar (first, bits);
  bp_operate (terms, BP_PLUS, x->width, bits,
              bits_of (number (x->type, x->affine ()->constant)), bits);
}

static void
lookup_operand (const void *owner, unsigned n, bp_map *map)
{
  const traced *x = static_cast<const traced *> (owner)->operand[n];
  std::copy_n (x->bits, map->width = x->width, map->bit);
}

/* For a counter whose expression would need a guard: it may wrap as data.  */
void
value_table::fill_as_written (traced *x, bp_bit *bits)
{
  const traced *a = x->operand[0];
  bp_expr operands[2] = {},
          expr = { x->code == POINTER_PLUS_EXPR   ? BP_PLUS
                   : x->code == POINTER_DIFF_EXPR ? BP_MINUS
                                                  : op_of (x->code, a->type),
                   x->width };
  for (unsigned n = 0; n < 2 && x->operand[n]; n++)
    {
      bits_of (x->operand[n]);
      operands[n] = { BP_VALUE, x->operand[n]->width };
      operands[n].value = n;
      expr.operand[n] = &operands[n];
    }
  bp_map map;
  bp_scope scope = { lookup_operand, x, &terms->sums };
  if (CONVERT_EXPR_CODE_P (x->code))
    {
      lookup_operand (x, 0, &map);
      bp_map_slice (&map, 0, x->width,
                    TYPE_UNSIGNED (a->type) ? (bp_bit)BP_ZERO
                                            : a->bits[a->width - 1]);
    }
  else if (expr.op == BP_OP_COUNT)
    bp_map_fill (&map, x->width, BP_OPAQUE);
  else
    bp_evaluate_fully (terms, &expr, &scope, &map);
  std::copy_n (map.bit, x->width, bits);
}

const bp_bit *
value_table::bits_of (traced *x)
{
  if (x->bits)
    return x->bits;
  bp_bit *bits = BP_NEW (&terms->arena, bp_bit, x->width);
  if (x->is_constant ())
    for (unsigned i = 0; i < x->width; i++)
      bits[i] = (uint64_t)x->constant () >> i & 1;
  else if (x->is_counter () && x->affine ())
    fill_with_counter (x, bits);
  else if (x->is_counter ())
    fill_as_written (x, bits);
  else if (x->table || x->width > 2U * BITS_PER_WORD)
    std::fill_n (bits, x->width, BP_OPAQUE);
  else
    fill_with_scalar (x, bits);
  return x->bits = bits;
}

traced *
value_table::pointer_with (const bp_bit *bits)
{
  if (!bp_comes_from (terms, bits[0], BP_TERM_SCALAR))
    return NULL;
  traced *x = scalars[bp_term_of (terms, bits[0])->number].value;
  return POINTER_TYPE_P (x->type) && x->is_invariant
                 && std::equal (bits, bits + x->width, bits_of (x))
             ? x
             : NULL;
}

} // namespace bitperm
