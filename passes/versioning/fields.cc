/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where GCC's points-to analysis follows a structure field by field.  It
   credits an access through a pointer to the field at which that starts, so it
   would lose the other pointers that a wide access moves.

   It does so for variables, and for what a restrict parameter points to.  */

#include "versioning/versioning.h"

namespace bitperm
{

/* TYPE, without any structures around it that have no other field.  */
static tree
unwrap (tree type)
{
  while (TREE_CODE (type) == RECORD_TYPE && first_field (type))
    {
      tree field = first_field (type);
      for (tree next = DECL_CHAIN (field); next; next = DECL_CHAIN (next))
        if (TREE_CODE (next) == FIELD_DECL)
          return type;
      type = TREE_TYPE (field);
    }
  return type;
}

/* False only for what is surely one field there: anything but a structure, or
   one of numbers and their arrays with no hole between them.  */
static bool
has_irregular_fields (tree type)
{
  type = unwrap (type);
  if (TREE_CODE (type) != RECORD_TYPE)
    return false;
  tree end = bitsize_zero_node;
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL)
      {
        tree element = strip_array_types (TREE_TYPE (field));
        if (!(INTEGRAL_TYPE_P (element) || FLOAT_TYPE_P (element))
            || !DECL_SIZE (field) || integer_zerop (DECL_SIZE (field))
            || TREE_CODE (DECL_SIZE (field)) != INTEGER_CST
            || !operand_equal_p (bit_position (field), end))
          return true;
        end = size_binop (PLUS_EXPR, end, DECL_SIZE (field));
      }
  return false;
}

static bool
may_be_split (trace_cache &cache, tree type)
{
  bool is_known;
  bool &answer = cache.split_types.get_or_insert (type, &is_known);
  bp_spend (BP_WORK_VISIT, 1);
  if (!is_known)
    answer = has_irregular_fields (type);
  return answer;
}

/* Whether a parameter of TYPE may lead, by restrict pointers, to a structure
   that is split.  */
static bool
may_lead_to_fields (trace_cache &cache, tree type)
{
  type = unwrap (type);
  if (!POINTER_TYPE_P (type) || !TYPE_RESTRICT (type))
    return may_be_split (cache, type);
  return POINTER_TYPE_P (unwrap (TREE_TYPE (type)))
         || may_be_split (cache, TREE_TYPE (type));
}

bool
may_hold_tracked_fields (const tracer &trace, const bp_window &window)
{
  if (tree object = object_of (trace, window))
    return auto_var_in_fn_p (object, current_function_decl)
           && may_be_split (trace.cache, TREE_TYPE (object));
  for (tree each = DECL_ARGUMENTS (cfun->decl); each; each = DECL_CHAIN (each))
    if (may_lead_to_fields (trace.cache, TREE_TYPE (each)))
      return true;
  /* A constructor's object is as if behind a restrict pointer.  */
  tree result = DECL_RESULT (cfun->decl), self = DECL_ARGUMENTS (cfun->decl);
  if (DECL_CXX_CONSTRUCTOR_P (cfun->decl) && self
      && POINTER_TYPE_P (TREE_TYPE (self))
      && may_lead_to_fields (
          trace.cache,
          build_qualified_type (TREE_TYPE (self), TYPE_QUAL_RESTRICT)))
    return true;
  if (cfun->static_chain_decl
      || (DECL_BY_REFERENCE (result)
          && may_be_split (trace.cache, TREE_TYPE (TREE_TYPE (result)))))
    return true;
  const traced *pointer = trace.values.symbols[window.base];
  for (tree record : trace.cache.locals.records)
    if (may_be_split (trace.cache, TREE_TYPE (record))
        && may_point_into (pointer, record))
      return true;
  return false;
}

} // namespace bitperm
