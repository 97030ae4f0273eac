/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tracing what statements compute, and their operands: names, constants and
   addresses.  */

#include "trace/tracer.h"

namespace bitperm
{

/* How far back to look for a name from outside that is another plus a
   constant.  */
static const unsigned max_outside_depth = 4;

/* The same for one that only moves bits.  A field that is cut from a word, and
   put in another, takes two conversions, two shifts and a mask.  */
static const unsigned max_back_depth = 8;

static const unsigned max_bits = 8 * BP_MAX_WINDOW_BYTES;

/* The bits from the start of its operand to the part that REFERENCE selects,
   leaving out any index.  */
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

/* What STMT, from outside, gives if that only moves the bits of other names.
   A local array may hold many such parts of one word.  */
traced *
tracer::look_back (gimple *stmt)
{
  if (back_depth == max_back_depth || !gimple_get_lhs (stmt)
      || is_a<gphi *> (stmt) || gimple_vuse (stmt)
      || !width_of_type (TREE_TYPE (gimple_get_lhs (stmt)))
      || !is_traceable (stmt))
    return NULL;
  bp_old_code counted = old;
  back_depth++;
  traced *x = compute (stmt);
  back_depth--;
  old = counted;
  if (!x || !x->bits)
    return x && x->is_constant () ? x : NULL;
  for (unsigned i = 0; i < x->width; i++)
    if (!bp_is_constant (x->bits[i])
        && !(bp_comes_from (&effects.terms, x->bits[i], BP_TERM_SCALAR)
             && values.scalars[bp_term_of (&effects.terms, x->bits[i])->number]
                        .value->code
                    == SSA_NAME))
      return NULL;
  return x;
}

/* Whether STMT is in no loop that has been left.  Such a loop may be replaced,
   and then only its results remain.  */
bool
tracer::is_in_reach (gimple *stmt) const
{
  return here && gimple_bb (stmt)
         && flow_bb_inside_loop_p (gimple_bb (stmt)->loop_father, here);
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
  bool looks_back = goal != MOVES || is_in_reach (SSA_NAME_DEF_STMT (name));
  tree_code code = stmt && looks_back && depth < max_outside_depth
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
  else if (goal == MOVES && looks_back)
    result = look_back (SSA_NAME_DEF_STMT (name));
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

const bp_expr *
tracer::name (tree name)
{
  return bp_expr_value (arena, width_of_type (TREE_TYPE (name)),
                        SSA_NAME_VERSION (name));
}

void
tracer::lookup (const void *context, unsigned version, bp_map *map)
{
  tracer *self = const_cast<tracer *> (static_cast<const tracer *> (context));
  traced *x = self->value (ssa_name (version));
  bp_map_fill (map, 0, BP_OPAQUE);
  if (x)
    std::copy_n (self->values.bits_of (x), map->width = x->width, map->bit);
}

/* What STMT assigns or tests, or null.  */
const bp_expr *
tracer::expr_of (gimple *stmt)
{
  if (const bp_expr **known = exprs.get (stmt))
    return *known;
  const bp_expr *expr = is_a<gcond *> (stmt)
                            ? translate_condition (as_a<gcond *> (stmt))
                            : translate (stmt);
  exprs.put (stmt, expr);
  return expr;
}

/* Whether vectors compute with floats just as scalars do.  AltiVec alone
   flushes small numbers to zero, and the x87 keeps extra bits.  */
static bool
has_true_float_lanes ()
{
  flt_eval_method method
      = targetm.c.excess_precision (EXCESS_PRECISION_TYPE_IMPLICIT);
  return targetm.vector_mode_supported_p (V2DFmode)
         && method != FLT_EVAL_METHOD_UNPREDICTABLE
         && method != FLT_EVAL_METHOD_PROMOTE_TO_LONG_DOUBLE;
}

bool
tracer::is_product (traced *x)
{
  bp_bit bit = values.bits_of (x)[0];
  return bp_is_atom (bit) && bp_term_of (&effects.terms, bit)->op == BP_FMULT;
}

/* Whether GCC could fold an operation on the WIDTH bits of A and of B, which
   may be null.  It would drop the flags of x < x, or of a product of
   constants, which only the trace can see to be such.  */
static bool
may_fold (const bp_bit *a, const bp_bit *b, unsigned width, bool compares)
{
  return (compares && std::equal (a, a + width, b))
         || (std::all_of (a, a + width, bp_is_constant)
             && (!b || std::all_of (b, b + width, bp_is_constant)));
}

bool
tracer::operate_opaquely (tree_code code, tree type, traced *a, traced *b,
                          bp_map *map)
{
  /* The core has one way round for each comparison.  */
  bool is_inverted = code == NE_EXPR;
  if (code == GT_EXPR || code == GE_EXPR)
    {
      std::swap (a, b);
      code = swap_tree_comparison (code);
    }
  bp_op op = opaque_op_of (is_inverted ? EQ_EXPR : code, a->type);
  bool compares = bp_op_is (op, BP_COMPARES);
  if (op == BP_OP_COUNT)
    return false;
  const bp_bit *x = values.bits_of (a), *y = b ? values.bits_of (b) : NULL;
  /* An arm that does not run must raise no flag, and GCC may fuse a product
     with a sum in one loop and not in the other.  */
  if (bp_may_raise (op)
      && (arm_depth || !has_true_float_lanes ()
          || ((op == BP_FPLUS || op == BP_FMINUS)
              && (is_product (a) || is_product (b)))
          || (!b
              && (a->width != 32 || traced_width (type) != 32
                  || TYPE_UNSIGNED (type)))
          || (effects.has_flags && may_fold (x, y, a->width, compares))))
    return false;
  bp_map_fill (map, a->width, BP_ZERO);
  bp_operate (&effects.terms, op, a->width, x, y ? y : map->bit, map->bit);
  if (compares)
    {
      map->bit[0] = is_inverted ? bp_not (map->bit[0]) : map->bit[0];
      map->width = 1;
      bp_map_slice (map, 0, traced_width (type), BP_ZERO);
    }
  return true;
}

/* COMPUTES says that it did more than move bits.  */
void
tracer::count_operation (gimple *stmt, tree_code code, bool computes)
{
  bp_op op = op_of (code, sizetype);
  bool shifts = bp_op_is (op, BP_SHIFTS | BP_ROTATES) || code == CALL_EXPR;
  bp_charge_price (&cache.words, &old.work, cache.price (stmt));
  old.shifts += shifts;
  old.arithmetic += computes && !shifts && op != BP_IOR
                    && TREE_CODE_CLASS (code) != tcc_comparison;
}

static bool
has_opaque_bits (const bp_map *map)
{
  return std::count (map->bit, map->bit + map->width, BP_OPAQUE);
}

/* What STMT gives, which is CODE of A and B.  With more operands, A is
   null.  */
traced *
tracer::operate (gimple *stmt, tree_code code, tree type, traced *a, traced *b)
{
  traced *known = a ? values.combine (code, type, a, b) : NULL;
  if (known
      && (known->is_constant () || known->is_counter ()
          || POINTER_TYPE_P (type)))
    return known;

  bp_map map;
  bp_scope scope = { lookup, this, &effects.terms.sums };
  const bp_expr *expr = expr_of (stmt);
  unsigned n_terms = effects.terms.count;
  if (known && known->is_scalar && goal == EFFECTS)
    {
      /* Arithmetic on what is already one scalar is just another.  */
      bool is_scalar
          = !expr
            || (bp_op_is (expr->op, BP_CARRIES) && a->operand[0] && !a->bits);
      if (!is_scalar)
        bp_evaluate (expr, &scope, &map);
      tree result = gimple_get_lhs (stmt);
      if (result && !known->is_speculative)
        known->zeros = ~get_nonzero_bits (result).to_uhwi ();
      if (is_scalar || has_opaque_bits (&map))
        return known;
    }
  else if (expr)
    bp_evaluate_fully (&effects.terms, expr, &scope, &map);
  else if (!a || !operate_opaquely (code, type, a, b, &map))
    return known;
  if (has_opaque_bits (&map))
    return known;

  traced *result = values.of_bits (type, map.bit);
  /* A stream's scalars are hoisted.  A block's scaled indices end up in its
     addresses.  */
  bool is_free = known && known->is_scalar
                 && (exit
                     || ((code == PLUS_EXPR || code == MULT_EXPR) && b
                         && b->is_constant ()));
  if (!is_free)
    count_operation (stmt, code,
                     (effects.terms.count > n_terms
                      || bp_has_long_sum (&effects.terms, map.bit, map.width))
                         && !(known && known->is_scalar));
  if (!known || result->is_constant ())
    return result;
  known->bits = result->bits;
  return known;
}

traced *
tracer::permute (gassign *stmt)
{
  tree type = TREE_TYPE (gimple_assign_lhs (stmt)),
       indices = gimple_assign_rhs3 (stmt);
  traced *x[] = { value (gimple_assign_rhs1 (stmt)),
                  value (gimple_assign_rhs2 (stmt)) };
  if (!x[0] || !x[1] || TREE_CODE (indices) != VECTOR_CST
      || x[0]->width != traced_width (type))
    return NULL;
  unsigned count = TYPE_VECTOR_SUBPARTS (type).to_constant (),
           lane = x[0]->width / count;
  auto start_of = [=] (unsigned n) {
    return (size_t)lane * (BYTES_BIG_ENDIAN ? count - 1 - n : n);
  };
  bp_bit bits[BP_MAX_WIDTH];
  for (unsigned n = 0; n < count; n++)
    {
      unsigned from
          = TREE_INT_CST_LOW (VECTOR_CST_ELT (indices, n)) % (2UL * count);
      std::copy_n (values.bits_of (x[from / count]) + start_of (from % count),
                   lane, bits + start_of (n));
    }
  count_operation (stmt, VEC_PERM_EXPR, false);
  old.shuffles++;
  return values.of_bits (type, bits);
}

/* Such as the count of a mask's trailing zeros.  */
traced *
tracer::fold_call (gcall *call)
{
  tree result = gimple_call_lhs (call);
  traced *x = gimple_call_num_args (call) && !gimple_vuse (call) && result
                  ? value (gimple_call_arg (call, 0))
                  : NULL;
  if (!x || !x->is_constant () || TREE_CODE (result) != SSA_NAME)
    return NULL;
  tree folded
      = fold_const_call (gimple_call_combined_fn (call), TREE_TYPE (result),
                         build_int_cst (x->type, x->constant ()));
  return folded ? value (folded) : NULL;
}

/* Whether X has no bit that a plan for words could not give.  */
bool
tracer::only_moves (traced *x)
{
  for (unsigned i = 0; x->bits && i < x->width; i++)
    if (x->bits[i] == BP_OPAQUE
        || bp_comes_from (&effects.terms, x->bits[i], BP_TERM_GATE)
        || bp_comes_from (&effects.terms, x->bits[i], BP_TERM_ARITHMETIC))
      return false;
  return (x->bits && !bp_has_long_sum (&effects.terms, x->bits, x->width))
         || (!x->bits
             && (!x->operand[0] || x->is_constant () || x->load
                 || POINTER_TYPE_P (x->type)));
}

traced *
tracer::compute (gimple *stmt)
{
  tree type = is_a<gcond *> (stmt) ? boolean_type_node
                                   : TREE_TYPE (gimple_get_lhs (stmt));
  tree_code code = is_gimple_call (stmt) ? CALL_EXPR : gimple_expr_code (stmt);
  if (code == VEC_PERM_EXPR)
    return permute (as_a<gassign *> (stmt));
  /* Vectors are otherwise only copied.  */
  bool copies = code == VIEW_CONVERT_EXPR || code == SSA_NAME;
  for (unsigned n = 0; !copies && n < gimple_num_ops (stmt); n++)
    if (gimple_op (stmt, n) && VECTOR_TYPE_P (TREE_TYPE (gimple_op (stmt, n))))
      return NULL;
  if (code == CALL_EXPR || code == COND_EXPR || code == BIT_FIELD_REF)
    return operate (stmt, code, type, NULL, NULL);

  unsigned first = is_a<gcond *> (stmt) ? 0 : 1;
  tree x = gimple_op (stmt, first);
  traced *a = value (code == VIEW_CONVERT_EXPR ? TREE_OPERAND (x, 0) : x);
  if (a && code == VIEW_CONVERT_EXPR)
    return a->width == traced_width (type)
               ? values.of_bits (type, values.bits_of (a))
               : NULL;
  if (!a || gimple_assign_single_p (stmt)
      || (CONVERT_EXPR_CODE_P (code) && POINTER_TYPE_P (type)
          && POINTER_TYPE_P (a->type)))
    return a;
  bool is_binary = gimple_num_ops (stmt) > first + 1;
  traced *b = is_binary ? value (gimple_op (stmt, first + 1)) : NULL;
  if ((is_binary && !b) || get_gimple_rhs_class (code) == GIMPLE_TERNARY_RHS)
    return NULL;
  return code == POINTER_PLUS_EXPR ? offset_pointer (a, b, 1)
                                   : operate (stmt, code, type, a, b);
}

} // namespace bitperm
