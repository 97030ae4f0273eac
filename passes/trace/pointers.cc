/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Adding to traced pointers, which keep their objects or index a table.  */

#include "trace/tracer.h"

namespace bitperm
{

/* Add SCALE * X to INDEX and CONSTANT.  Fails if too many bits vary.  */
bool
tracer::add_index (table_index *index, int64_t *constant, traced *x,
                   int64_t scale)
{
  bp_bit bits[64];
  if (x->width > 64)
    return false;
  bp_settle (&effects.terms,
             std::copy_n (values.bits_of (x), x->width, bits) - x->width,
             x->width);
  for (unsigned i = 0; i < x->width; i++)
    {
      uint64_t weight = (uint64_t)scale << i;
      weight
          = i + 1 == x->width && !TYPE_UNSIGNED (x->type) ? -weight : weight;
      if (bp_is_constant (bits[i]))
        {
          *constant = (int64_t)((uint64_t)*constant + bits[i] * weight);
          continue;
        }
      unsigned n = std::find (index->bit, index->bit + index->count, bits[i])
                   - index->bit;
      if (n == BP_MAX_INDEX_BITS || bits[i] == BP_OPAQUE)
        return false;
      index->count = MAX (index->count, n + 1);
      index->bit[n] = bits[i];
      index->weight[n] = sext_hwi (
          (int64_t)((uint64_t)index->weight[n] + weight), POINTER_SIZE);
    }
  return true;
}

traced *
tracer::offset_pointer (traced *pointer, int64_t bytes)
{
  return bytes ? offset_pointer (pointer, values.number (sizetype, bytes), 1)
               : pointer;
}

static traced *
low_bits (value_table &values, traced *x, unsigned count)
{
  bp_bit bits[BP_MAX_WIDTH] = {};
  std::copy_n (values.bits_of (x), MIN (count, x->width), bits);
  return values.of_bits (x->type, bits);
}

/* POINTER + SCALE * X.  */
traced *
tracer::offset_pointer (traced *pointer, traced *x, int64_t scale)
{
  traced *table = pointer->table ? pointer->table : pointer;
  if (!values.find_affine (table))
    return NULL;
  /* An index into a variable is seen by its bits, where those are few.  */
  tree object = values.object_of (table);
  bool prefers_bits
      = !x->is_constant () && !x->is_counter ()
        && (!x->is_invariant
            || (object
                && (!x->is_scalar || cache.tables.is_constant (object))));
  table_index index = pointer->index ? *pointer->index : table_index (),
              larger = index;
  int64_t constant = 0;
  if (prefers_bits && is_switch_table (object) && scale > 0)
    x = low_bits (values, x,
                  ceil_log2 (int_size_in_bytes (TREE_TYPE (object)) / scale));
  if (prefers_bits && add_index (&larger, &constant, x, scale))
    {
      index = larger;
      table = offset_pointer (table, constant);
    }
  else
    {
      if (!useless_type_conversion_p (sizetype, x->type))
        x = values.combine (NOP_EXPR, sizetype, x, NULL);
      if (x && scale != 1)
        x = values.combine (MULT_EXPR, sizetype, x,
                            values.number (sizetype, scale));
      table = x ? values.combine (POINTER_PLUS_EXPR, ptr_type_node, table, x)
                : NULL;
    }
  if (!table || !index.count)
    return table;
  traced *entry = values.make (ptr_type_node);
  table_index *kept = BP_NEW (arena, table_index, 1);
  *kept = index;
  entry->table = table;
  entry->index = kept;
  return entry;
}

} // namespace bitperm
