/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "memory/affine.h"

#include "core/map/word.h"

static int64_t
add_product (int64_t sum, int64_t a, int64_t b)
{
  return (int64_t)((uint64_t)sum + (uint64_t)a * (uint64_t)b);
}

bool
bp_affine_is_small (const bp_affine *x)
{
  uint64_t all = bp_magnitude (x->constant) | bp_magnitude (x->step);
  for (unsigned n = 0; n < x->n_terms; n++)
    all |= bp_magnitude (x->term[n].factor);
  return all <= UINT32_MAX / 2;
}

bool
bp_affine_add (bp_affine *sum, const bp_affine *x, int64_t factor)
{
  bp_affine result = { add_product (sum->constant, x->constant, factor),
                       add_product (sum->step, x->step, factor) };
  for (unsigned i = 0, j = 0; i < sum->n_terms || j < x->n_terms;)
    {
      unsigned left = i < sum->n_terms ? sum->term[i].symbol : UINT32_MAX,
               right = j < x->n_terms ? x->term[j].symbol : UINT32_MAX;
      int64_t total = left <= right ? sum->term[i++].factor : 0;
      if (right <= left)
        total = add_product (total, x->term[j++].factor, factor);
      if (!total)
        continue;
      if (result.n_terms == BP_AFFINE_TERMS)
        return false;
      result.term[result.n_terms].symbol = bp_min (left, right);
      result.term[result.n_terms++].factor = total;
    }
  *sum = result;
  return true;
}

static int64_t
wrap (int64_t number, unsigned width)
{
  uint64_t sign = UINT64_C (1) << (width - 1);
  return (int64_t)((((uint64_t)number & bp_ones (width)) ^ sign) - sign);
}

void
bp_affine_wrap (bp_affine *x, unsigned width)
{
  unsigned kept = 0;
  x->constant = wrap (x->constant, width);
  x->step = wrap (x->step, width);
  for (unsigned n = 0; n < x->n_terms; n++)
    {
      x->term[kept].symbol = x->term[n].symbol;
      x->term[kept].factor = wrap (x->term[n].factor, width);
      kept += x->term[kept].factor != 0;
    }
  x->n_terms = kept;
}

bool
bp_affine_is_parallel (const bp_affine *x, const bp_affine *y)
{
  if (x->step != y->step || x->n_terms != y->n_terms)
    return false;
  for (unsigned n = 0; n < x->n_terms; n++)
    if (x->term[n].symbol != y->term[n].symbol
        || x->term[n].factor != y->term[n].factor)
      return false;
  return true;
}

bool
bp_affine_equal (const bp_affine *x, const bp_affine *y)
{
  return x->constant == y->constant && bp_affine_is_parallel (x, y);
}

int64_t
bp_affine_factor (const bp_affine *x, unsigned symbol)
{
  for (unsigned n = 0; n < x->n_terms; n++)
    if (x->term[n].symbol == symbol)
      return x->term[n].factor;
  return 0;
}

bool
bp_affine_divide (bp_affine *x, int64_t divisor, int64_t *remainder)
{
  if (divisor <= 0 || x->step % divisor)
    return false;
  for (unsigned n = 0; n < x->n_terms; n++)
    if (x->term[n].factor % divisor)
      return false;
  bool is_rounded_up = x->constant % divisor < 0;
  *remainder = x->constant % divisor + (is_rounded_up ? divisor : 0);
  x->constant = x->constant / divisor - is_rounded_up;
  x->step /= divisor;
  for (unsigned n = 0; n < x->n_terms; n++)
    x->term[n].factor /= divisor;
  return true;
}

bool
bp_affine_mask (bp_affine *x, bp_op op, int64_t mask)
{
  uint64_t factors = (uint64_t)x->step;
  for (unsigned n = 0; n < x->n_terms; n++)
    factors |= (uint64_t)x->term[n].factor;
  uint64_t fixed = bp_ones (bp_lowest (factors)),
           high = (uint64_t)mask & ~fixed;
  if (high && high != ~fixed)
    return false;
  /* The varying bits are kept, inverted, or made constant.  */
  int64_t sign
      = op == BP_XOR ? (high ? -1 : 1) : (op == BP_AND) == (high != 0);
  bp_affine result = { 0 };
  bp_affine_add (&result, x, sign);
  result.constant = op == BP_AND   ? x->constant & mask
                    : op == BP_IOR ? x->constant | mask
                                   : x->constant ^ mask;
  *x = result;
  return true;
}
