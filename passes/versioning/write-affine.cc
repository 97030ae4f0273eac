/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writing addresses, counters and invariants.  They may be computed where the
   old code would not have been run, so nothing here may overflow or trap.  */

#include "versioning/writers.h"

namespace bitperm
{

tree
build_conversion (gimple_seq *seq, tree type, tree x)
{
  if (POINTER_TYPE_P (type) != POINTER_TYPE_P (TREE_TYPE (x)))
    x = gimple_convert (seq, sizetype, x);
  return gimple_convert (seq, type, x);
}

static tree
call_identity (gimple_seq *seq, tree x)
{
  auto_vec<tree, 2> sources;
  sources.quick_push (x);
  /* A call with only undefined arguments would be undefined.  */
  sources.quick_push (integer_zero_node);
  bp_machine machine = current_machine ();
  gcall *call = build_plan_builtin (TREE_TYPE (x), &machine, NULL, 0,
                                    BP_NO_REG, sources);
  if (!BP_ASSUME (call))
    return x;
  gimple_seq_add_stmt_without_update (seq, call);
  return gimple_call_lhs (call);
}

tree
build_veil (gimple_seq *seq, tree x)
{
  tree type = TREE_TYPE (x);
  if (VECTOR_TYPE_P (type))
    return call_identity (seq, x);
  BP_ASSUME (TYPE_PRECISION (type) <= 64);
  tree word
      = word_type (TYPE_PRECISION (type) > 32 ? 64 : 32, TYPE_UNSIGNED (type));
  return gimple_convert (seq, type,
                         call_identity (seq, gimple_convert (seq, word, x)));
}

tree
build_part (gimple_seq *seq, tree x, unsigned offset, unsigned width)
{
  return gimple_convert (
      seq, word_type (width),
      gimple_build (seq, RSHIFT_EXPR, TREE_TYPE (x), x,
                    build_int_cst (integer_type_node, offset)));
}

tree
build_access (tree type, tree pointer, int offset, tree alias_type)
{
  return fold_build2 (MEM_REF, build_aligned_type (type, BITS_PER_UNIT),
                      unshare_expr (pointer),
                      build_int_cst (alias_type, offset));
}

tree
build_move (gimple_seq *seq, tree target, tree source)
{
  if (!target)
    target = make_ssa_name (TYPE_MAIN_VARIANT (TREE_TYPE (source)));
  gassign *stmt = gimple_build_assign (target, source);
  /* GCC would warn of a fast loop that a small buffer never reaches.  */
  suppress_warnings (stmt);
  gimple_seq_add_stmt_without_update (seq, stmt);
  return target;
}

tree
affine_writer::compute (traced *x)
{
  if (x->code == SSA_NAME || x->code == ADDR_EXPR)
    return x->is_invariant ? unshare_expr (x->leaf) : *carried.get (x->leaf);
  BP_ASSUME (x->is_invariant);
  if (tree *known = computed.get (x))
    return unshare_expr (*known);
  tree a = value (x->operand[0]),
       b = x->operand[1] ? value (x->operand[1]) : NULL_TREE, result;
  bp_op op = op_of (x->code, x->type);
  if (x->code == MEM_REF)
    {
      result = build_move (&front, NULL_TREE,
                           build_access (x->type, a, 0, x->leaf));
      loads.safe_push (SSA_NAME_DEF_STMT (result));
      has_read_early |= x->is_late && !is_guarded;
    }
  else if (CONVERT_EXPR_CODE_P (x->code))
    result = a;
  else if (bp_op_is (op, BP_CARRIES) || op == BP_SHL
           || x->code == POINTER_DIFF_EXPR)
    {
      tree type = word_type (x->width);
      tree_code code = x->code == POINTER_DIFF_EXPR ? MINUS_EXPR : x->code;
      a = build_conversion (&front, type, a);
      result = !b ? gimple_build (&front, code, type, a)
                  : gimple_build (
                      &front, code, type, a,
                      op == BP_SHL ? b : build_conversion (&front, type, b));
    }
  else
    {
      /* The trace keeps no cast between pointers.  Any will pass as void *. */
      tree type = POINTER_TYPE_P (x->type) ? ptr_type_node : x->type;
      result = b ? gimple_build (&front, x->code, type, a, b)
                 : gimple_build (&front, x->code, type, a);
    }
  result = build_conversion (&front, x->type, result);
  computed.put (x, result);
  return result;
}

tree
affine_writer::sum (const bp_affine &affine, tree type)
{
  tree total = build_zero_cst (type);
  auto add = [&] (gimple_seq *seq, tree x, int64_t factor) {
    tree product = gimple_build (
        seq, MULT_EXPR, type, build_conversion (seq, type, x),
        build_int_cstu (type, factor < 0 ? -(uint64_t)factor : factor));
    total = gimple_build (seq, factor < 0 ? MINUS_EXPR : PLUS_EXPR, type,
                          total, product);
  };
  for (unsigned n = 0; n < affine.n_addends; n++)
    add (&front, compute (values.symbols[affine.addend[n].symbol]),
         affine.addend[n].factor);
  total = gimple_build (&front, PLUS_EXPR, type, total,
                        build_int_cst (type, affine.constant));
  if (affine.step)
    add (varying, turn, affine.step);
  return total;
}

tree
affine_writer::address (const bp_affine &affine, unsigned base)
{
  bp_affine rest = affine, own = bp_affine_symbol (base);
  BP_ASSUME (bp_affine_add (&rest, &own, -1));
  tree pointer = compute (values.symbols[base]), offset = sum (rest, sizetype);
  if (TREE_CODE (pointer) == ADDR_EXPR && TREE_CODE (offset) != INTEGER_CST)
    mark_addressable (TREE_OPERAND (pointer, 0));
  return gimple_build (affine.step ? varying : &front, POINTER_PLUS_EXPR,
                       TREE_TYPE (pointer), pointer, offset);
}

tree
affine_writer::value (traced *x)
{
  if (!x->affine ())
    return compute (x);
  tree result = x->base ? address (*x->affine (), x->base - 1)
                        : sum (*x->affine (), word_type (x->width));
  return build_conversion (x->affine ()->step ? varying : &front, x->type,
                           result);
}

tree
affine_writer::part (const scalar_part &scalar, unsigned width,
                     gimple_seq *seq)
{
  tree x = value (scalar.value), whole = word_type (scalar.value->width);
  x = is_number (TREE_TYPE (x))
          ? build_conversion (seq, whole, x)
          : gimple_build (seq, VIEW_CONVERT_EXPR, whole, x);
  return build_part (seq, x, scalar.offset, width);
}

} // namespace bitperm
