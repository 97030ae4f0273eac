/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "trace/tables.h"
#include "gimple/gimple-passes.h"

namespace bitperm
{

/* For each load, GCC's folder walks an array from its start.  One loop over
   65,536 elements took 13 s.  */
static const int64_t max_folded_elements = 256;

static bool
has_bit_fields (const_tree type)
{
  if (RECORD_OR_UNION_TYPE_P (type))
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL && DECL_BIT_FIELD_TYPE (field))
        return true;
  return false;
}

/* Whether the SIZE bytes at OFFSET in TYPE are one scalar, in no union, that
   GCC's folder would soon reach.  */
static bool
is_one_scalar (const_tree type, int64_t offset, int64_t size)
{
  if (TREE_CODE (type) == ARRAY_TYPE)
    {
      int64_t stride = int_size_in_bytes (TREE_TYPE (type));
      if (stride <= 0 || offset / stride >= max_folded_elements)
        return false;
      bp_spend (BP_WORK_VISIT, offset / stride);
      return is_one_scalar (TREE_TYPE (type), offset % stride, size);
    }
  if (TREE_CODE (type) == RECORD_TYPE)
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      {
        /* GCC's folder passes it too, which was timed at three of these.  */
        bp_spend (BP_WORK_STATEMENT, 3);
        if (TREE_CODE (field) != FIELD_DECL
            || !tree_fits_shwi_p (DECL_SIZE_UNIT (field)))
          continue;
        int64_t within = offset - int_byte_position (field);
        if (within >= 0 && within < tree_to_shwi (DECL_SIZE_UNIT (field)))
          return is_one_scalar (TREE_TYPE (field), within, size);
      }
  return !AGGREGATE_TYPE_P (type) && !offset
         && size == int_size_in_bytes (type);
}

tree
fold_constant_load (tree object, int64_t offset, tree type)
{
  static type_property bit_fields = { has_bit_fields };
  tree whole = TREE_TYPE (object);
  if (!VAR_P (object) || ctor_for_folding (object) == error_mark_node
      || !IN_RANGE (offset, 0, MAX (int_size_in_bytes (whole) - 1, 0))
      || bit_fields.holds_within (whole) || reversed_order.holds_within (whole)
      || !is_one_scalar (whole, offset, int_size_in_bytes (type)))
    return NULL_TREE;
  tree value = fold_const_aggregate_ref (
      build2 (MEM_REF, type, build_fold_addr_expr (object),
              build_int_cst (ptr_type_node, offset)));
  return value && is_gimple_min_invariant (value)
                 && useless_type_conversion_p (type, TREE_TYPE (value))
             ? value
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
  /* A large table of bit-fields takes 50 ms, and any function may ask.  So a
     variable's image is kept for the whole file.  */
  static bp_arena lasting;
  static auto *kept = new hash_map<int_hash<unsigned, UINT_MAX>, image>;
  if (image *known = VAR_P (object) ? kept->get (DECL_UID (object)) : NULL)
    return *known;
  unsigned char *bytes
      = BP_NEW (VAR_P (object) ? &lasting : arena, unsigned char, size);
  image made = {};
  if (!initialiser
      || native_encode_initializer (initialiser, bytes, (int)size) == size)
    made = { bytes, size };
  if (VAR_P (object))
    kept->put (DECL_UID (object), made);
  return made;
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
