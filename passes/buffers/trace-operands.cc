/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tracing the operands of statements: names, constants and addresses.  */

#include "buffers/tracer.h"

namespace bitperm
{

/* How far back to look for a name from outside that is another plus a
 * constant.  */
static const unsigned max_outside_depth = 4;

static const unsigned max_bits = 8 * BP_MAX_WINDOW_BYTES;

/* Add SCALE * X to INDEX and CONSTANT.  Fails if too many bits vary.  */
bool
tracer::add_index (table_index *index, int64_t *constant, traced *x,
                   int64_t scale)
{
  bp_bit bits[64];
  if (x->width > 64)
    return false;
  bp_settle (&transfer.origins,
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
  if (!values.find_form (table))
    return NULL;
  /* An index into a variable is seen by its bits, where those are few.  */
  tree object = values.object_of (table);
  bool prefers_bits
      = !x->is_constant () && !x->is_counter ()
        && (!x->is_invariant
            || (object
                && (!x->is_scalar || context.tables.is_constant (object))));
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

/* The bits from the start of its operand to the part that REFERENCE selects,
 * leaving out any index.  */
static bool
find_constant_offset (tree reference, HOST_WIDE_INT *bits)
{
  switch (TREE_CODE (reference))
    {
    case COMPONENT_REF:
      {
        tree field = TREE_OPERAND (reference, 1);
        if (TREE_CODE (component_ref_field_offset (reference)) != INTEGER_CST
            || !tree_fits_shwi_p (bit_position (field)))
          return false;
        *bits += int_bit_position (field);
        return true;
      }
    case BIT_FIELD_REF:
      *bits += tree_to_shwi (TREE_OPERAND (reference, 2));
      return true;
    case IMAGPART_EXPR:
      *bits += tree_to_shwi (TYPE_SIZE (TREE_TYPE (reference)));
      return true;
    case ARRAY_REF:
      return integer_zerop (array_ref_low_bound (reference))
             && tree_fits_shwi_p (array_ref_element_size (reference));
    default:
      return TREE_CODE (reference) == REALPART_EXPR
             || TREE_CODE (reference) == VIEW_CONVERT_EXPR;
    }
}

static tree
size_of_reference (tree reference)
{
  return TREE_CODE (reference) == COMPONENT_REF
             ? DECL_SIZE (TREE_OPERAND (reference, 1))
         : TREE_CODE (reference) == BIT_FIELD_REF
             ? TREE_OPERAND (reference, 1)
             : TYPE_SIZE (TREE_TYPE (reference));
}

/* The size is 0 if it is not known, or is past the limit.  */
bool
tracer::locate (tree reference, place *where)
{
  tree base = reference, size = size_of_reference (reference);
  HOST_WIDE_INT bits = 0;
  for (; handled_component_p (base); base = TREE_OPERAND (base, 0))
    if (reverse_storage_order_for_component_p (base)
        || storage_order_barrier_p (base)
        || !find_constant_offset (base, &bits))
      return false;
  if (!ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (base))) || bits < 0)
    return false;

  traced *pointer = NULL;
  if (TREE_CODE (base) == MEM_REF && !REF_REVERSE_STORAGE_ORDER (base)
      && (pointer = value (TREE_OPERAND (base, 0))))
    pointer = offset_pointer (
        pointer, mem_ref_offset (base).force_shwi ().to_constant ());
  else if (TREE_CODE (base) == STRING_CST || TREE_CODE (base) == PARM_DECL
           || TREE_CODE (base) == RESULT_DECL
           || (VAR_P (base) && !DECL_HARD_REGISTER (base)))
    {
      if (!names.get (base))
        define (base, values.leaf (build_fold_addr_expr (base)));
      pointer = *names.get (base);
    }
  for (tree part = reference; pointer && part != base;
       part = TREE_OPERAND (part, 0))
    if (TREE_CODE (part) == ARRAY_REF)
      {
        traced *index = value (TREE_OPERAND (part, 1));
        pointer
            = index ? offset_pointer (
                  pointer, index, tree_to_shwi (array_ref_element_size (part)))
                    : NULL;
      }
  *where = { pointer ? offset_pointer (pointer, bits / 8) : NULL,
             (unsigned)bits % 8,
             tree_fits_uhwi_p (size) && tree_to_uhwi (size) <= max_bits
                 ? (unsigned)tree_to_uhwi (size)
                 : 0,
             reference_alias_ptr_type (reference),
             bits % 8 ? 0 : get_object_alignment (reference) / BITS_PER_UNIT };
  return where->pointer;
}

/* NAME is set outside the code.  Seeing p + 4 in it keeps it in p's window. */
traced *
tracer::outside (tree name, unsigned depth)
{
  if (traced **known = names.get (name))
    return *known;
  if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
    return NULL;
  gassign *stmt = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (name));
  tree_code code = stmt && depth < max_outside_depth
                       ? gimple_assign_rhs_code (stmt)
                       : ERROR_MARK;
  tree first = stmt ? gimple_assign_rhs1 (stmt) : NULL_TREE;
  traced *result = NULL;
  poly_int64 offset;
  tree base
      = code == ADDR_EXPR
            ? get_addr_base_and_unit_offset (TREE_OPERAND (first, 0), &offset)
            : NULL_TREE;
  if (base && TREE_CODE (base) == MEM_REF)
    {
      offset += mem_ref_offset (base).force_shwi ();
      first = TREE_OPERAND (base, 0);
    }
  else if (code == POINTER_PLUS_EXPR
           && cst_and_fits_in_hwi (gimple_assign_rhs2 (stmt)))
    offset = int_cst_value (gimple_assign_rhs2 (stmt));
  else
    first = NULL_TREE;
  if (traced *pointer = first && TREE_CODE (first) == SSA_NAME
                            ? outside (first, depth + 1)
                            : NULL)
    result = offset_pointer (pointer, offset.to_constant ());
  result = result ? result : values.leaf (name);
  define (name, result);
  return result;
}

traced *
tracer::value (tree x)
{
  tree type = TREE_TYPE (x);
  unsigned width = traced_width (type);
  if (!width)
    return NULL;
  if (TREE_CODE (x) == SSA_NAME)
    return outside (x, 0);
  place where;
  if (TREE_CODE (x) == ADDR_EXPR)
    return locate (TREE_OPERAND (x, 0), &where) && !where.bit ? where.pointer
                                                              : NULL;
  if (TREE_CODE (x) == REAL_CST)
    x = fold_unary (VIEW_CONVERT_EXPR,
                    build_nonstandard_integer_type (width, true), x);
  if (!x || TREE_CODE (x) != INTEGER_CST)
    return NULL;
  if (width <= 64 && !SCALAR_FLOAT_TYPE_P (type))
    return values.number (type, (int64_t)TREE_INT_CST_LOW (x));
  bp_bit bits[BP_MAX_WIDTH];
  for (unsigned i = 0; i < width; i++)
    bits[i] = wi::extract_uhwi (wi::to_wide (x), i, 1);
  return values.of_bits (type, bits);
}

} // namespace bitperm
