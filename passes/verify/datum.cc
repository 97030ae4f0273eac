/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "verify/datum.h"

namespace bitperm
{

bool
takes_count (tree_code code)
{
  return code == LSHIFT_EXPR || code == RSHIFT_EXPR || code == LROTATE_EXPR
         || code == RROTATE_EXPR;
}

tree
bits_type (tree type)
{
  if (INTEGRAL_TYPE_P (type))
    return TYPE_PRECISION (type) <= max_precision ? type : NULL_TREE;
  if (POINTER_TYPE_P (type) || SCALAR_FLOAT_TYPE_P (type))
    return build_nonstandard_integer_type (tree_to_uhwi (TYPE_SIZE (type)),
                                           true);
  tree lane = VECTOR_TYPE_P (type) ? bits_type (TREE_TYPE (type)) : NULL_TREE;
  if (!lane || !TYPE_VECTOR_SUBPARTS (type).is_constant ()
      || count_lanes (type) > max_lanes)
    return NULL_TREE;
  return lane == TREE_TYPE (type)
             ? type
             : build_vector_type (lane, count_lanes (type));
}

tree
lane_of_constant (tree constant, unsigned n)
{
  return TREE_CODE (constant) == VECTOR_CST ? VECTOR_CST_ELT (constant, n)
                                            : constant;
}

static bool
is_undefined (const datum &value, unsigned n)
{
  return value.undefined >> (TREE_CODE (value.constant) == VECTOR_CST ? n : 0)
         & 1;
}

tree
build_lanes (tree type, const vec<wide_int> &lanes)
{
  if (!VECTOR_TYPE_P (type))
    return wide_int_to_tree (type, lanes[0]);
  tree_vector_builder elements (type, lanes.length (), 1);
  for (const wide_int &lane : lanes)
    elements.quick_push (wide_int_to_tree (TREE_TYPE (type), lane));
  return elements.build ();
}

datum
datum_of_constant (tree constant)
{
  tree type = bits_type (TREE_TYPE (constant));
  if (!type || type == TREE_TYPE (constant))
    return { type ? constant : NULL_TREE, 0, true };
  return { const_unop (TREE_CODE (constant) == INTEGER_CST ? NOP_EXPR
                                                           : VIEW_CONVERT_EXPR,
                       type, constant),
           0 };
}

/* COUNTS, with each that is out of range for WIDTH made 0 and undefined.  */
static datum
limit_counts (const datum &counts, unsigned width)
{
  tree type = TREE_TYPE (counts.constant);
  uint64_t wild = 0;
  auto_vec<wide_int, max_lanes> lanes;
  for (unsigned n = 0; n < count_lanes (type); n++)
    {
      tree count = lane_of_constant (counts.constant, n);
      bool fits = wi::ltu_p (wi::to_widest (count), width);
      wild |= (uint64_t)!fits << n;
      lanes.quick_push (fits ? wide_int (wi::to_wide (count))
                             : wi::zero (TYPE_PRECISION (TREE_TYPE (count))));
    }
  return { wild ? build_lanes (type, lanes) : counts.constant,
           counts.undefined | wild };
}

/* Whether lane N of CODE on X is undefined, where lanes do not mix.  */
static bool
is_lane_undefined (tree_code code, const datum *x, unsigned n_operands,
                   unsigned n)
{
  if (code == COND_EXPR || code == VEC_COND_EXPR)
    return is_undefined (x[0], n)
           || is_undefined (
               x[integer_zerop (lane_of_constant (x[0].constant, n)) ? 2 : 1],
               n);
  bool any = false;
  for (unsigned i = 0; i < n_operands; i++)
    {
      any |= is_undefined (x[i], n);
      /* GCC turns guards into masks.  */
      tree lane = lane_of_constant (x[i].constant, n);
      if (!is_undefined (x[i], n)
          && (code == BIT_IOR_EXPR
                  ? x[i].is_mask && integer_all_onesp (lane)
                  : (code == BIT_AND_EXPR || code == MULT_EXPR)
                        && integer_zerop (lane)))
        return false;
    }
  return any;
}

static uint64_t
undefined_lanes (tree_code code, tree type, const datum *x,
                 unsigned n_operands)
{
  uint64_t any = 0, lanes = 0;
  for (unsigned i = 0; i < n_operands; i++)
    any |= x[i].undefined;
  if (!any)
    return 0;
  if (code == VEC_PERM_EXPR || code == BIT_INSERT_EXPR
      || count_lanes (type) != count_lanes (TREE_TYPE (x[0].constant)))
    return bp_ones (count_lanes (type));
  for (unsigned n = 0; n < count_lanes (type); n++)
    lanes |= (uint64_t)is_lane_undefined (code, x, n_operands, n) << n;
  return lanes;
}

datum
fold_data (tree_code code, tree type, const datum *operands,
           unsigned n_operands)
{
  datum x[3] = {};
  std::copy_n (operands, n_operands, x);
  if (takes_count (code))
    x[1] = limit_counts (x[1], element_precision (type));
  /* This folder wants the very same element type, not an equivalent.  */
  for (unsigned n = 0; code == VEC_PERM_EXPR && n < 2; n++)
    x[n].constant = fold_build1 (VIEW_CONVERT_EXPR, type, x[n].constant);
  tree folded = n_operands == 1 ? const_unop (code, type, x[0].constant)
                : n_operands == 2
                    ? const_binop (code, type, x[0].constant, x[1].constant)
                    : fold_ternary (code, type, x[0].constant, x[1].constant,
                                    x[2].constant);
  if (!folded || !CONSTANT_CLASS_P (folded))
    return {};
  /* The plugin lets signed arithmetic wrap, so it is held to that.  */
  bool has_wrapped = TREE_OVERFLOW_P (folded);
  if (has_wrapped)
    folded = drop_tree_overflow (folded);
  bool is_sign = code == RSHIFT_EXPR && operands[1].is_mask
                 && !compare_tree_int (lane_of_constant (x[1].constant, 0),
                                       element_precision (type) - 1);
  return { folded, undefined_lanes (code, type, x, n_operands),
           is_sign || TREE_CODE_CLASS (code) == tcc_comparison
               || std::all_of (operands, operands + n_operands,
                               [] (datum d) { return d.is_mask; }),
           has_wrapped };
}

trial_outcome
judge (datum before, datum after)
{
  if (!before.constant || !after.constant)
    return TRIAL_DOUBTFUL;
  tree type = TREE_TYPE (before.constant);
  if (!(~before.undefined & bp_ones (count_lanes (type))))
    return TRIAL_UNDEFINED;
  if (!types_compatible_p (type, TREE_TYPE (after.constant)))
    return TRIAL_DIFFERS;
  for (unsigned n = 0; n < count_lanes (type); n++)
    if (!is_undefined (before, n)
        && (is_undefined (after, n)
            || wi::to_wide (lane_of_constant (before.constant, n))
                   != wi::to_wide (lane_of_constant (after.constant, n))))
      return TRIAL_DIFFERS;
  return TRIAL_AGREES;
}

/* Where lane N of TYPE starts in a map.  */
static unsigned
lane_start (const_tree type, unsigned n)
{
  return (BYTES_BIG_ENDIAN ? count_lanes (type) - 1 - n : n)
         * element_precision (type);
}

void
map_of_datum (datum value, bp_map *map)
{
  tree type = TREE_TYPE (value.constant);
  unsigned width = element_precision (type);
  map->width = width * count_lanes (type);
  for (unsigned n = 0; n < count_lanes (type); n++)
    {
      wide_int lane = wi::to_wide (lane_of_constant (value.constant, n));
      for (unsigned i = 0, at = lane_start (type, n); i < width; i++)
        map->bit[at + i] = is_undefined (value, n)
                               ? (bp_bit)BP_OPAQUE
                               : (uint64_t)lane.elt (i / 64) >> i % 64 & 1;
    }
}

tree
constant_of_map (tree type, const bp_map *map, uint64_t noise)
{
  unsigned width = element_precision (type);
  auto_vec<wide_int, max_lanes> lanes;
  for (unsigned n = 0; n < count_lanes (type); n++)
    {
      HOST_WIDE_INT words[2] = {};
      for (unsigned i = 0, at = lane_start (type, n); i < width; i++, at++)
        words[i / 64]
            |= (HOST_WIDE_INT)((at < map->width
                                        && bp_is_constant (map->bit[at])
                                    ? (uint64_t)map->bit[at]
                                    : noise >> at % 64 & 1)
                               << i % 64);
      lanes.quick_push (wide_int::from (wide_int::from_array (words, 2, 128),
                                        width, UNSIGNED));
    }
  return build_lanes (type, lanes);
}

} // namespace bitperm
