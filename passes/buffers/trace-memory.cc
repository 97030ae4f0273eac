/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tracing addresses, loads and stores.  */

#include "buffers/tracer.h"

namespace bitperm
{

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

/* POINTER + SCALE * X.  */
traced *
tracer::offset_pointer (traced *pointer, traced *x, int64_t scale)
{
  traced *table = pointer->table ? pointer->table : pointer;
  if (!values.form_of (table))
    return NULL;
  /* An index into a variable is seen by its bits, where those are few.  */
  tree object = values.object_of (table);
  bool prefers_bits
      = !x->is_constant () && !x->steps ()
        && (!x->is_invariant
            || (object
                && (!x->is_scalar || context.tables.is_constant (object))));
  table_index index = pointer->index ? *pointer->index : table_index (),
              larger = index;
  int64_t constant = 0;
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
             reference_alias_ptr_type (reference) };
  return where->pointer;
}

static tree
any_alias_type ()
{
  return build_pointer_type_for_mode (char_type_node, ptr_mode, true);
}

/* For the place OFFSET bytes past WHERE, without any index.  */
bool
tracer::find_window (const place &where, int64_t offset, bp_access *access)
{
  traced *pointer
      = where.pointer->table ? where.pointer->table : where.pointer;
  if (!values.form_of (pointer) || !pointer->base || !where.size)
    return false;
  bp_affine address = *pointer->form, further = { offset };
  bp_affine_add (&address, &further, 1);
  if (!require (bp_locate (&transfer, &address, pointer->base - 1, where.bit,
                           where.size, access),
                BP_TOO_MANY_WINDOWS))
    return false;
  tree &common = alias_type[access->window];
  common = !common || alias_ptr_types_compatible_p (common, where.alias_type)
               ? where.alias_type
               : any_alias_type ();
  return true;
}

/* With IS_SURE false, the code need not make this read.  */
bool
tracer::read_at (const place &where, int64_t offset, bool is_sure,
                 bp_bit *bits)
{
  traced *pointer
      = where.pointer->table ? where.pointer->table : where.pointer;
  const bp_affine *form = values.form_of (pointer);
  tree object = values.object_of (pointer);
  if (object && !form->step && form->n_terms == 1)
    {
      int64_t first = form->constant + offset;
      if (context.tables.is_constant (object))
        {
          if (!IN_RANGE (first, 0, BP_MAX_TABLE_BYTES)
              || !context.tables.read (object, 8 * first + where.bit,
                                       where.size, bits))
            return false;
          if (BYTES_BIG_ENDIAN)
            std::reverse (bits, bits + where.size);
          return true;
        }
      /* All of a variable can be read, unless it may be missing.  */
      is_sure |= !(VAR_P (object) && DECL_WEAK (object)) && first >= 0
                 && first + (where.bit + where.size + 7) / 8
                        <= int_size_in_bytes (TREE_TYPE (object));
    }
  bp_access access;
  if (!find_window (where, offset, &access))
    return false;
  bp_read (&transfer, access, is_sure, bits);
  return true;
}

bool
tracer::look_up (const place &where, bp_bit *bits)
{
  const table_index *index = where.pointer->index;
  if (!where.size || where.size % 8 || where.size > 64)
    return false;
  auto_vec<bp_bit> table;
  table.safe_grow (where.size << index->count);
  for (unsigned entry = 0; entry < 1U << index->count; entry++)
    {
      uint64_t offset = 0;
      for (unsigned n = 0; n < index->count; n++)
        offset += (entry >> n & 1) * (uint64_t)index->weight[n];
      if (!require (IN_RANGE ((int64_t)offset, -BP_MAX_TABLE_BYTES,
                              BP_MAX_TABLE_BYTES)
                        && read_at (where, (int64_t)offset, false,
                                    &table[entry * where.size]),
                    BP_UNKNOWN_TABLE))
        return false;
    }
  bp_settle (&transfer.origins, table.address (), table.length ());
  old.lookups++;
  return require (bp_look_up (&transfer.origins, table.address (), where.size,
                              index->bit, index->count, bits),
                  BP_UNKNOWN_TABLE);
}

/* What GCC would take to copy SIZE bits.  */
static unsigned
count_moves (unsigned size)
{
  return CEIL (size, MAX (8U * MOVE_MAX, 128U));
}

bool
tracer::read (const place &where, bp_bit *bits)
{
  if (!(where.pointer->table ? look_up (where, bits)
                             : where.size && read_at (where, 0, true, bits)))
    return false;
  if (!std::all_of (bits, bits + where.size, bp_is_constant))
    {
      old.ops += count_moves (where.size);
      old.accesses += count_moves (where.size);
    }
  return true;
}

bool
tracer::write (const place &where, const bp_bit *bits)
{
  bp_access access;
  if (where.pointer->table || !find_window (where, 0, &access))
    return false;
  bp_write (&transfer, access, bits);
  old.ops += count_moves (where.size);
  old.accesses += count_moves (where.size);
  old.stores++;
  return true;
}

/* Whether the load of BITS from WHERE could be made in front of the code.  */
bool
tracer::is_hoistable (const place &where, tree type, const bp_bit *bits)
{
  const traced *pointer = where.pointer;
  bp_access access;
  if (arm_depth || !pointer->is_invariant || pointer->is_late || where.bit
      || where.size != traced_width (type) || !pow2p_hwi (where.size)
      || !IN_RANGE (where.size, exit ? 8 : 32, 64) || !is_number (type)
      || !bp_is_atom (bits[0]) || !find_window (where, 0, &access))
    return false;
  for (int at = access.at / 8; 8 * at < access.at + (int)access.size; at++)
    if (bp_byte_at (&transfer.window[access.window], at)->is_written)
      return false;
  return true;
}

traced *
tracer::load (tree reference)
{
  tree type = TREE_TYPE (reference);
  bp_bit bits[BP_MAX_WIDTH];
  place where;
  if (!locate (reference, &where)
      || !IN_RANGE (where.size, traced_width (type), BP_MAX_WIDTH)
      || !read (where, bits))
    return NULL;
  if (traced *pointer
      = POINTER_TYPE_P (type) ? values.pointer_with (bits) : NULL)
    return pointer;
  traced *x = values.of_bits (type, bits);
  if (!is_hoistable (where, type, bits))
    return x;
  x->code = MEM_REF;
  x->leaf = where.alias_type;
  x->operand[0] = where.pointer;
  x->is_invariant = true;
  x->is_scalar = exit;
  /* Until the guards have passed, an earlier store may have changed it.  */
  if (!old.stores && exit)
    early_loads.safe_push (x);
  x->is_late = old.stores
               && std::none_of (early_loads.begin (), early_loads.end (),
                                [x] (const traced *early) {
                                  return is_computed_alike (early, x);
                                });
  return x;
}

bool
tracer::store (tree reference, tree source)
{
  place to, from;
  if (!locate (reference, &to))
    return false;
  auto_vec<bp_bit, 64> bits;
  bits.safe_grow_cleared (to.size);
  if (TREE_CODE (source) == VIEW_CONVERT_EXPR
      && is_gimple_val (TREE_OPERAND (source, 0))
      && is_gimple_reg_type (TREE_TYPE (TREE_OPERAND (source, 0))))
    source = TREE_OPERAND (source, 0);
  if (is_gimple_reg_type (TREE_TYPE (source)))
    {
      traced *x = value (source);
      if (!x || x->width > to.size)
        return false;
      std::copy_n (values.bits_of (x), x->width, bits.begin ());
      if (!TYPE_UNSIGNED (x->type))
        std::fill (bits.begin () + x->width, bits.end (), bits[x->width - 1]);
    }
  else if (TREE_CODE (source) == CONSTRUCTOR
               ? CONSTRUCTOR_NELTS (source)
               : !locate (source, &from) || from.size != to.size
                     || !read (from, bits.address ()))
    return false;
  return write (to, bits.address ());
}

/* CALL is to memcpy, memmove or memset.  */
bool
tracer::copy (gcall *call)
{
  traced *target = value (gimple_call_arg (call, 0)),
         *source = value (gimple_call_arg (call, 1));
  tree size = gimple_call_arg (call, 2);
  if (!target || !source || compare_tree_int (size, BP_MAX_WINDOW_BYTES) > 0)
    return false;
  place to
      = { target, 0, 8 * (unsigned)tree_to_uhwi (size), any_alias_type () },
      from = to;
  from.pointer = source;
  auto_vec<bp_bit, 64> bits;
  bits.safe_grow (to.size);
  if (gimple_call_builtin_p (call, BUILT_IN_MEMSET))
    for (unsigned i = 0; i < to.size; i++)
      bits[i] = values.bits_of (source)[i % 8];
  else if (!read (from, bits.address ()))
    return false;
  if (gimple_call_lhs (call))
    define (gimple_call_lhs (call), target);
  return write (to, bits.address ());
}

} // namespace bitperm
