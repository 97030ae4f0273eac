/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "gimple/tables.h"
#include "gimple/gimple-passes.h"

namespace bitperm
{

static bool
has_bit_fields (const_tree type)
{
  if (RECORD_OR_UNION_TYPE_P (type))
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL && DECL_BIT_FIELD_TYPE (field))
        return true;
  return false;
}

tree
fold_constant_load (tree reference)
{
  static type_property bit_fields = { has_bit_fields };
  tree base = get_base_address (reference);
  return base && (DECL_P (base) || CONSTANT_CLASS_P (base))
                 && !bit_fields.holds_within (TREE_TYPE (base))
                 && !reversed_order.holds_within (TREE_TYPE (base))
             ? fold_const_aggregate_ref (reference)
             : NULL_TREE;
}

bool
is_switch_table (tree object)
{
  return object && VAR_P (object) && DECL_NAME (object)
         && DECL_ARTIFICIAL (object)
         && !strncmp (IDENTIFIER_POINTER (DECL_NAME (object)), "CSWTCH.", 7);
}

table_images::image
table_images::encode (tree object)
{
  tree initialiser = TREE_CODE (object) == STRING_CST ? object
                     : VAR_P (object) ? ctor_for_folding (object)
                                      : error_mark_node;
  HOST_WIDE_INT size = int_size_in_bytes (TREE_TYPE (object));
  if (initialiser == error_mark_node || !IN_RANGE (size, 1, BP_MAX_TABLE_BYTES)
      || reversed_order.holds_within (TREE_TYPE (object)))
    return {};
  unsigned char *bytes = BP_NEW (arena, unsigned char, size);
  if (initialiser
      && native_encode_initializer (initialiser, bytes, (int)size) != size)
    return {};
  return { bytes, size };
}

bool
table_images::read (tree reference, unsigned size, bp_bit *bits)
{
  HOST_WIDE_INT offset, extent;
  bool is_backwards;
  tree base = get_ref_base_and_extent_hwi (reference, &offset, &extent,
                                           &is_backwards);
  return base && !is_backwards && extent == size
         && read (base, offset, size, bits);
}

table_images::image
table_images::find (tree object)
{
  if (!images.get (object))
    images.put (object, encode (object));
  return *images.get (object);
}

bool
table_images::read (tree object, HOST_WIDE_INT offset, unsigned size,
                    bp_bit *bits)
{
  image whole = find (object);
  if (offset < 0 || offset > 8 * whole.size - size)
    return false;
  for (unsigned i = 0; i < size; i++, offset++)
    bits[i] = whole.bytes[offset / 8]
                  >> (BYTES_BIG_ENDIAN ? 7 - offset % 8 : offset % 8)
              & 1;
  return true;
}

} // namespace bitperm
