/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Making and comparing traced values.  */

#include "trace/values.h"

namespace bitperm
{

unsigned
traced_width (const_tree type)
{
  /* The vector pass takes those that fit a whole register.  */
  if (VECTOR_TYPE_P (type))
    {
      HOST_WIDE_INT bits = 8 * int_size_in_bytes (type);
      bool is_odd = bits < 128 || !VECTOR_MODE_P (TYPE_MODE (type))
                    || bits > current_vector_machine ().word_bits;
      return is_odd && IN_RANGE (bits, 32, BP_MAX_WIDTH)
                     && !VECTOR_BOOLEAN_TYPE_P (type)
                 ? bits
                 : 0;
    }
  if (SCALAR_FLOAT_TYPE_P (type))
    return TYPE_MODE (type) == SFmode || TYPE_MODE (type) == DFmode
               ? TYPE_PRECISION (type)
               : 0;
  if (POINTER_TYPE_P (type))
    return TYPE_PRECISION (type) == TYPE_PRECISION (sizetype)
                   && ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (type)))
               ? TYPE_PRECISION (type)
               : 0;
  /* GCC copies small blocks as integers that it cannot compute with.  */
  return INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) <= BP_MAX_WIDTH
                 && (width_of_type (type) || pow2p_hwi (TYPE_PRECISION (type)))
             ? TYPE_PRECISION (type)
             : 0;
}

bool
is_same (const traced *a, const traced *b)
{
  bp_spend (BP_WORK_VISIT, 1);
  if (a == b || !a || !b)
    return a == b;
  if (a->affine () && b->affine ())
    return bp_affine_equal (a->affine (), b->affine ())
           && types_compatible_p (a->type, b->type);
  return a->is_invariant && b->is_invariant && is_computed_alike (a, b);
}

bool
is_computed_alike (const traced *a, const traced *b)
{
  if (a->code != b->code || a->load != b->load || a->code == ERROR_MARK)
    return false;
  if (a->code == SSA_NAME || a->code == ADDR_EXPR)
    return operand_equal_p (a->leaf, b->leaf);
  return types_compatible_p (a->type, b->type)
         && is_same (a->operand[0], b->operand[0])
         && is_same (a->operand[1], b->operand[1]);
}

traced *
value_table::make (tree type)
{
  traced *x = BP_NEW (&terms->arena, traced, 1);
  x->type = type;
  x->width = traced_width (type);
  return x;
}

traced *
value_table::number (tree type, int64_t value)
{
  traced *x = make (type);
  bp_affine *affine = BP_NEW (&terms->arena, bp_affine, 1);
  affine->constant = value;
  bp_affine_wrap (affine, x->width);
  if (TYPE_UNSIGNED (type))
    affine->constant = (int64_t)((uint64_t)value & bp_ones (x->width));
  x->expression = affine;
  x->is_exact = x->is_invariant = x->is_scalar = true;
  return x;
}

traced *
value_table::of_bits (tree type, const bp_bit *bits)
{
  unsigned width = traced_width (type), known = 0;
  uint64_t word = 0;
  for (; known < MIN (width, 64U) && bp_is_constant (bits[known]); known++)
    word |= (uint64_t)bits[known] << known;
  if (known == width && is_number (type))
    return number (type, (int64_t)word);
  traced *x = make (type);
  bp_bit *own = BP_NEW (&terms->arena, bp_bit, width);
  std::copy_n (bits, width, own);
  x->bits = own;
  return x;
}

traced *
value_table::carried (tree name)
{
  traced *own = make (TREE_TYPE (name));
  own->code = SSA_NAME;
  own->leaf = name;
  return own;
}

traced *
value_table::doubt (traced *x)
{
  if (x->is_doubtful)
    return x;
  traced *copy = make (x->type);
  *copy = *x;
  copy->is_doubtful = true;
  return copy;
}

} // namespace bitperm
