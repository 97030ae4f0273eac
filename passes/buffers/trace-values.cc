/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tracing statements, and the values that they compute.  */

#include "buffers/tracer.h"

namespace bitperm
{

/* Code that has computed this much is judged at once, and with this many
   origins it is a cipher or a hash.  Both are judgements that save time.  */
static const unsigned enough_arithmetic = 48, max_origins = 20000;
/* A longer chain of operations runs from one element to the next, and no lanes
   can share it.  */
static const unsigned max_chain = 6;

static bool
is_block_copy (gimple *stmt)
{
  return (gimple_call_builtin_p (stmt, BUILT_IN_MEMCPY)
          || gimple_call_builtin_p (stmt, BUILT_IN_MEMMOVE)
          || gimple_call_builtin_p (stmt, BUILT_IN_MEMSET))
         && TREE_CODE (gimple_call_arg (stmt, 2)) == INTEGER_CST;
}

static bool
is_polymorphic (const_tree type)
{
  type = TYPE_MAIN_VARIANT (type);
  return RECORD_OR_UNION_TYPE_P (type) && TYPE_BINFO (type)
         && polymorphic_type_binfo_p (TYPE_BINFO (type));
}

/* GCC tells the class of an object from the stores to its pointer to a virtual
   table, and knows those by their types.  */
static bool
may_change_class (gimple *stmt)
{
  if (!gimple_store_p (stmt))
    return false;
  tree type = TREE_TYPE (gimple_get_lhs (stmt));
  static type_property polymorphic = { is_polymorphic };
  if (AGGREGATE_TYPE_P (type))
    return polymorphic.holds_within (type);
  return POINTER_TYPE_P (type) && FUNCTION_POINTER_TYPE_P (TREE_TYPE (type));
}

bool
is_traceable (gimple *stmt)
{
  if (gimple_code (stmt) == GIMPLE_PREDICT || gimple_nop_p (stmt)
      || gimple_clobber_p (stmt))
    return true;
  if (gimple_has_volatile_ops (stmt) || stmt_could_throw_p (cfun, stmt)
      || is_exempt_scope (gimple_block (stmt)) || may_change_class (stmt))
    return false;
  tree name;
  ssa_op_iter iterator;
  FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_USE | SSA_OP_DEF)
    if (!traced_width (TREE_TYPE (name))
        || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
      return false;
  if (!is_gimple_call (stmt))
    return is_gimple_assign (stmt) || is_a<gcond *> (stmt);
  tree result = gimple_call_lhs (stmt);
  return (!result || TREE_CODE (result) == SSA_NAME)
         && (is_block_copy (stmt) || op_of_call (stmt) != BP_OP_COUNT);
}

bool
add_traceable (basic_block bb, hash_set<gimple *> &own)
{
  for (edge way : bb->preds)
    if (way->flags & (EDGE_COMPLEX | EDGE_IRREDUCIBLE_LOOP))
      return false;
  for (gimple *phi = phi_nodes (bb); phi; phi = phi->next)
    own.add (phi);
  for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
    if (glabel *label = dyn_cast<glabel *> (stmt))
      {
        if (FORCED_LABEL (gimple_label_label (label)))
          return false;
      }
    else if (!is_gimple_debug (stmt) && (own.add (stmt), !is_traceable (stmt)))
      return false;
  return true;
}

tree
defined_by (gimple *stmt)
{
  tree name
      = is_a<gphi *> (stmt) ? gimple_phi_result (stmt) : gimple_get_lhs (stmt);
  return name && TREE_CODE (name) == SSA_NAME && !virtual_operand_p (name)
             ? name
             : NULL_TREE;
}

bool
is_shift (const gimple *stmt)
{
  return is_gimple_assign (stmt)
         && bp_op_is (op_of (gimple_assign_rhs_code (stmt), sizetype),
                      BP_SHIFTS | BP_ROTATES);
}

tracer::tracer (trace_context &context, edge exit)
    : translator (&transfer.origins.arena), values (&transfer.origins),
      context (context), exit (exit)
{
  transfer.is_big_endian = BYTES_BIG_ENDIAN;
  bp_forget_sums ();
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
 * flushes small numbers to zero, and the x87 keeps extra bits.  */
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
  unsigned number = bp_is_atom (bit)
                        ? bp_origin_of (&transfer.origins, bit)->how.foreign
                        : 0;
  return number && foreign[number - 1].code == MULT_EXPR;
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
tracer::operate_foreign (tree_code code, tree type, traced *a, traced *b,
                         bp_map *map)
{
  bool orders = code == LT_EXPR || code == LE_EXPR || code == GT_EXPR
                || code == GE_EXPR,
       compares = orders || code == EQ_EXPR || code == NE_EXPR;
  if (!SCALAR_FLOAT_TYPE_P (type) && !SCALAR_FLOAT_TYPE_P (a->type))
    {
      if ((code != MIN_EXPR && code != MAX_EXPR && code != ABS_EXPR
           && code != ABSU_EXPR)
          || !INTEGRAL_TYPE_P (type))
        return false;
    }
  /* An arm that does not run must raise no flag, and GCC may fuse a product
   * with a sum in one loop and not in the other.  */
  else if (arm_depth || !has_true_float_lanes ()
           || !(compares || code == MULT_EXPR
                || ((code == PLUS_EXPR || code == MINUS_EXPR)
                    && !is_product (a) && !is_product (b))
                || ((code == FLOAT_EXPR || code == FIX_TRUNC_EXPR)
                    && a->width == 32 && traced_width (type) == 32
                    && !TYPE_UNSIGNED (type) && !TYPE_UNSIGNED (a->type))))
    return false;

  bool raises
      = flag_trapping_math
        && (SCALAR_FLOAT_TYPE_P (type) || SCALAR_FLOAT_TYPE_P (a->type));
  if (raises
      && may_fold (values.bits_of (a), b ? values.bits_of (b) : NULL, a->width,
                   compares))
    return false;

  unsigned n = 0;
  while (n < foreign.length ()
         && (foreign[n].code != code
             || !types_compatible_p (foreign[n].operand_type, a->type)))
    n++;
  if (n == foreign.length ())
    foreign.safe_push ({ code, a->type, type });
  bp_map_fill (map, a->width, BP_ZERO);
  bp_operate (&transfer.origins, { BP_VALUE, n + 1, compares, orders, raises },
              a->width, values.bits_of (a), b ? values.bits_of (b) : map->bit,
              map->bit);
  if (compares)
    {
      map->width = 1;
      bp_map_slice (map, 0, traced_width (type), BP_ZERO);
    }
  return true;
}

/* COMPUTES says that it did more than move bits.  */
void
tracer::count_operation (tree_code code, bool computes)
{
  bp_op op = op_of (code, sizetype);
  bool shifts = bp_op_is (op, BP_SHIFTS | BP_ROTATES) || code == CALL_EXPR;
  old.ops += !CONVERT_EXPR_CODE_P (code);
  old.shifts += shifts;
  old.arithmetic += computes && !shifts && op != BP_IOR
                    && TREE_CODE_CLASS (code) != tcc_comparison;
}

static bool
has_opaque_bits (const bp_map *map)
{
  return std::count (map->bit, map->bit + map->width, BP_OPAQUE);
}

/* What STMT gives, which is CODE of A and B.  With more operands, A is null.
 */
traced *
tracer::operate (gimple *stmt, tree_code code, tree type, traced *a, traced *b)
{
  traced *known = a ? values.combine (code, type, a, b) : NULL;
  if (known
      && (known->is_constant () || known->is_counter ()
          || POINTER_TYPE_P (type)))
    return known;

  bp_map map;
  bp_scope scope = { lookup, this };
  const bp_expr *expr = expr_of (stmt);
  unsigned n_origins = transfer.origins.count;
  if (known && known->is_scalar)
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
    bp_evaluate_fully (&transfer.origins, expr, &scope, &map);
  else if (!a || !operate_foreign (code, type, a, b, &map))
    return known;
  if (has_opaque_bits (&map))
    return known;

  traced *result = values.of_bits (type, map.bit);
  /* A stream's scalars are hoisted.  A block's scaled indices end up in its
   * addresses.  */
  bool is_free = known && known->is_scalar
                 && (exit
                     || ((code == PLUS_EXPR || code == MULT_EXPR) && b
                         && b->is_constant ()));
  if (!is_free)
    count_operation (code, transfer.origins.count > n_origins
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
  /* Without a register for them, GCC moves each lane by itself.  */
  bp_machine vectors = current_vector_machine ();
  old.ops += vectors.word_bits && VECTOR_MODE_P (TYPE_MODE (type))
                 ? price_of_expansion (&vectors, stmt).ops
                 : 2 * count;
  old.shuffles++;
  return values.of_bits (type, bits);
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

/* A value that STMT only stores does not count.  */
bool
tracer::reads_doubtful (gimple *stmt)
{
  use_operand_p use;
  ssa_op_iter iterator;
  FOR_EACH_SSA_USE_OPERAND (use, stmt, iterator, SSA_OP_USE)
  {
    const traced *x = find (USE_FROM_PTR (use));
    if (x && x->is_doubtful
        && !(is_gimple_assign (stmt) && gimple_vdef (stmt)
             && use->use == gimple_assign_rhs1_ptr (stmt)))
      return true;
  }
  return false;
}

/* Pay for one step.  */
bool
tracer::charge ()
{
  bp_spend (BP_WORK_STATEMENT, 1);
  return require (bp_has_budget (), BP_OUT_OF_BUDGET);
}

bool
tracer::execute (gimple *stmt)
{
  if (!charge ()
      || !require (++n_statements <= BP_MAX_TRACED_STATEMENTS,
                   BP_TRACE_TOO_LONG)
      || !require (transfer.origins.count < max_origins
                       && transfer.origins.greatest_depth <= max_chain
                       && (old.arithmetic < enough_arithmetic
                           || bp_mostly_moves (&old)),
                   BP_MOSTLY_COMPUTES))
    return false;
  tree result = gimple_get_lhs (stmt);
  if (gimple_clobber_p (stmt) || (!result && !gimple_vdef (stmt)))
    return true;
  is_in_doubt = reads_doubtful (stmt);
  if (gimple_vdef (stmt))
    return require (is_gimple_call (stmt)
                        ? copy (as_a<gcall *> (stmt))
                        : store (result, gimple_assign_rhs1 (stmt)),
                    BP_UNKNOWN_ACCESS);
  traced *computed
      = gimple_vuse (stmt) ? load (gimple_assign_rhs1 (stmt)) : compute (stmt);
  if (computed)
    define (result, is_in_doubt ? values.doubt (computed) : computed);
  return require (computed, gimple_vuse (stmt) ? BP_UNKNOWN_ACCESS
                                               : BP_UNKNOWN_OPERATION);
}

bool
tracer::add_result (traced *x)
{
  const bp_bit *bits = values.bits_of (x);
  for (unsigned at = 0; at < x->width; at += BITS_PER_WORD)
    {
      if (!require (transfer.n_results < BP_MAX_RESULTS
                        && x->width <= 2U * BITS_PER_WORD,
                    BP_TOO_MANY_RESULTS))
        return false;
      bp_result *result = &transfer.result[transfer.n_results++];
      result->width = MIN (x->width - at, (unsigned)BITS_PER_WORD);
      std::copy_n (bits + at, result->width, result->bit);
    }
  return true;
}

} // namespace bitperm
