/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "effects/affine.h"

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
  for (unsigned n = 0; n < x->n_addends; n++)
    all |= bp_magnitude (x->addend[n].factor);
  return all <= UINT32_MAX / 2;
}

bool
bp_affine_add (bp_affine *sum, const bp_affine *x, int64_t factor)
{
  bp_affine result = { add_product (sum->constant, x->constant, factor),
                       add_product (sum->step, x->step, factor) };
  for (unsigned i = 0, j = 0; i < sum->n_addends || j < x->n_addends;)
    {
      unsigned left = i < sum->n_addends ? sum->addend[i].symbol : UINT32_MAX,
               right = j < x->n_addends ? x->addend[j].symbol : UINT32_MAX;
      int64_t total = left <= right ? sum->addend[i++].factor : 0;
      if (right <= left)
        total = add_product (total, x->addend[j++].factor, factor);
      if (!total)
        continue;
      if (result.n_addends == BP_MAX_ADDENDS)
        return false;
      result.addend[result.n_addends].symbol = bp_min (left, right);
      result.addend[result.n_addends++].factor = total;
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
  for (unsigned n = 0; n < x->n_addends; n++)
    {
      x->addend[kept].symbol = x->addend[n].symbol;
      x->addend[kept].factor = wrap (x->addend[n].factor, width);
      kept += x->addend[kept].factor != 0;
    }
  x->n_addends = kept;
}

bool
bp_affine_is_parallel (const bp_affine *x, const bp_affine *y)
{
  if (x->step != y->step || x->n_addends != y->n_addends)
    return false;
  for (unsigned n = 0; n < x->n_addends; n++)
    if (x->addend[n].symbol != y->addend[n].symbol
        || x->addend[n].factor != y->addend[n].factor)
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
  for (unsigned n = 0; n < x->n_addends; n++)
    if (x->addend[n].symbol == symbol)
      return x->addend[n].factor;
  return 0;
}

bool
bp_affine_divide (bp_affine *x, int64_t divisor, int64_t *remainder)
{
  if (divisor <= 0 || x->step % divisor)
    return false;
  for (unsigned n = 0; n < x->n_addends; n++)
    if (x->addend[n].factor % divisor)
      return false;
  bool is_rounded_up = x->constant % divisor < 0;
  *remainder = x->constant % divisor + (is_rounded_up ? divisor : 0);
  x->constant = x->constant / divisor - is_rounded_up;
  x->step /= divisor;
  for (unsigned n = 0; n < x->n_addends; n++)
    x->addend[n].factor /= divisor;
  return true;
}

bool
bp_affine_mask (bp_affine *x, bp_op op, int64_t mask)
{
  uint64_t factors = (uint64_t)x->step;
  for (unsigned n = 0; n < x->n_addends; n++)
    factors |= (uint64_t)x->addend[n].factor;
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
