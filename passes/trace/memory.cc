/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tracing loads and stores.  */

#include "trace/tracer.h"

namespace bitperm
{

/* For the place OFFSET bytes past WHERE, without any index.  */
bool
tracer::find_window (const place &where, int64_t offset, bp_access *access)
{
  traced *pointer
      = where.pointer->table ? where.pointer->table : where.pointer;
  if (!values.guarded_affine (pointer) || !pointer->base || !where.size)
    return false;
  bp_affine address = *pointer->affine (), further = { offset };
  bp_affine_add (&address, &further, 1);
  if (!require (bp_locate (&effects, &address, pointer->base - 1, where.bit,
                           where.size, access),
                BP_TOO_MANY_WINDOWS))
    return false;
  is_doubtful[access->window] |= is_in_doubt || pointer->is_doubtful;
  /* An index may reach entries that the code never reads, of any type.  */
  tree &common = alias_type[access->window];
  common
      = !where.pointer->table
                && (!common
                    || alias_ptr_types_compatible_p (common, where.alias_type))
            ? where.alias_type
            : any_alias_type ();
  bp_window &window = effects.window[access->window];
  if (!arm_depth && !where.pointer->table && where.alignment)
    window.alignment
        = MAX (window.alignment,
               (unsigned)least_bit_hwi (
                   where.alignment
                   | ((uint64_t)address.constant - window.address.constant)));
  return true;
}

/* With IS_SURE false, the code need not make this read.  */
bool
tracer::read_at (const place &where, int64_t offset, bool is_sure,
                 bp_bit *bits)
{
  traced *pointer
      = where.pointer->table ? where.pointer->table : where.pointer;
  if (!values.guarded_affine (pointer))
    return false;
  tree object = values.object_of (pointer);
  int64_t first;
  if (object && value_table::find_offset (pointer, &first)
      && IN_RANGE (first, INT32_MIN, INT32_MAX))
    {
      first += offset;
      if (cache.tables.is_constant (object))
        {
          if (!is_sure && is_switch_table (object)
              && first >= int_size_in_bytes (TREE_TYPE (object)))
            first = 0;
          if (!IN_RANGE (first, 0, BP_MAX_TABLE_BYTES)
              || !cache.tables.read (object, 8 * first + where.bit, where.size,
                                     bits))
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
  bp_read (&effects, access, is_sure, bits);
  return true;
}

bool
tracer::look_up (const place &where, bp_bit *bits)
{
  const table_index *index = where.pointer->index;
  if (goal == MOVES || !where.size || where.size % 8 || where.size > 64)
    return false;
  bp_spend (BP_WORK_VISIT, where.size / 8 << index->count);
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
  bp_settle (&effects.terms, table.address (), table.length ());
  old.lookups++;
  return require (bp_look_up (&effects.terms, table.address (), where.size,
                              index->bit, index->count, bits),
                  BP_UNKNOWN_TABLE);
}

void
tracer::count_access (const place &where, bp_class kind)
{
  bool is_field = where.bit || where.size % 8;
  bp_price price = price_of_access (kind, where.size, is_field);
  (kind == BP_LOAD ? old.loads : old.stores) += price.depth;
  /* A store to a bit-field loads the rest of its word.  */
  old.loads += is_field && kind == BP_STORE;
  old.shifts += is_field;
  bp_add_simple (&cache.words, &old.work,
                 price.ops - price.depth - (is_field && kind == BP_STORE), 0);
}

bool
tracer::read (const place &where, bp_bit *bits)
{
  if (!(where.pointer->table ? look_up (where, bits)
                             : where.size && read_at (where, 0, true, bits)))
    return false;
  if (!std::all_of (bits, bits + where.size, bp_is_constant))
    count_access (where, BP_LOAD);
  return true;
}

bool
tracer::write (const place &where, const bp_bit *bits)
{
  bp_access access;
  tree object = values.object_of (where.pointer);
  if (goal == MOVES
      && !(is_local (object) && VAR_P (object) && !DECL_NONLOCAL (object)
           && require (IN_RANGE (int_size_in_bytes (TREE_TYPE (object)), 1,
                                 BP_MAX_WINDOW_BYTES),
                       old.shifts ? BP_TOO_MANY_LOCALS : BP_UNKNOWN_ACCESS)))
    return false;
  if (where.pointer->table || !find_window (where, 0, &access))
    return false;
  bp_write (&effects, access, bits);
  count_access (where, BP_STORE);
  return true;
}

/* Whether the load of BITS from WHERE could be made in front of the code.  */
bool
tracer::is_hoistable (const place &where, tree type, const bp_bit *bits)
{
  const traced *pointer = where.pointer;
  bp_access access;
  if (arm_depth || !pointer->is_invariant || where.bit
      || where.size != traced_width (type) || !pow2p_hwi (where.size)
      || !IN_RANGE (where.size, exit || goal == MOVES ? 8 : 32, 64)
      || !is_number (type) || (goal == MOVES && POINTER_TYPE_P (type))
      || !bp_is_atom (bits[0]) || !find_window (where, 0, &access))
    return false;
  for (int at = access.at / 8; 8 * at < access.at + (int)access.size; at++)
    if (bp_byte_at (&effects.window[access.window], at)->is_written)
      return false;
  return true;
}

/* Make X a load from WHERE in front of the code.  */
void
tracer::hoist (traced *x, const place &where)
{
  x->code = MEM_REF;
  x->leaf = where.alias_type;
  x->operand[0] = where.pointer;
  x->is_invariant = true;
  x->is_scalar = exit;
  bp_spend (BP_WORK_VISIT, early_loads.length ());
  if (std::any_of (
          early_loads.begin (), early_loads.end (),
          [x] (const traced *early) { return is_computed_alike (early, x); }))
    return;
  x->is_late
      = is_in_doubt || where.pointer->is_doubtful || may_stray || may_stop;
  if (!x->is_late)
    early_loads.safe_push (x);
}

/* The TYPE at WHERE, if that is in a constant object that has no image, such
   as one with pointers.  */
traced *
tracer::load_constant (const place &where, tree type)
{
  tree object = values.object_of (where.pointer);
  int64_t offset;
  if (!object || cache.tables.is_constant (object) || where.bit
      || where.size != 8 * int_size_in_bytes (type)
      || !value_table::find_offset (where.pointer, &offset))
    return NULL;
  tree folded = fold_constant_load (object, offset, type);
  return folded ? value (folded) : NULL;
}

traced *
tracer::load (gimple *stmt)
{
  tree reference = gimple_assign_rhs1 (stmt), type = TREE_TYPE (reference);
  bp_bit bits[BP_MAX_WIDTH];
  place where;
  if (!locate (reference, &where)
      || !IN_RANGE (where.size, traced_width (type), BP_MAX_WIDTH))
    return NULL;
  if (traced *known = load_constant (where, type))
    return where.pointer->is_doubtful ? values.doubt (known) : known;
  if (!read (where, bits))
    return NULL;
  traced *x = POINTER_TYPE_P (type) ? values.pointer_with (bits) : NULL;
  if (!x)
    {
      x = values.of_bits (type, bits);
      if (is_hoistable (where, type, bits))
        hoist (x, where);
      /* A plan for words takes it whole, and not byte by byte.  */
      if (goal == MOVES && x->code == MEM_REF)
        {
          x->load = stmt;
          x->bits = NULL;
          x->is_scalar = true;
        }
    }
  /* Any earlier store may have changed it, but for the guards.  */
  const traced *pointer
      = where.pointer->table ? where.pointer->table : where.pointer;
  tree object = values.object_of (pointer);
  return pointer->is_doubtful
                 || (old.stores
                     && !(object && cache.tables.is_constant (object)))
             ? values.doubt (x)
             : x;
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
