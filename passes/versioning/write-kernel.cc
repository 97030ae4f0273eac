/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writing a kernel as GIMPLE.  Loads, stores and operations are plain
   statements, which GCC may fold and schedule.  Plans are builtins.  */

#include "versioning/writers.h"

namespace bitperm
{
namespace
{

/* WIDTH bits in lanes of the type LANE, or a scalar if there is one lane.  */
tree
lanes_of (tree lane, unsigned width)
{
  unsigned count = width / TYPE_PRECISION (lane);
  return count > 1 ? build_vector_type (lane, count) : lane;
}

tree
type_of_size (unsigned width)
{
  return lanes_of (word_type (MIN (width, 64U)), width);
}

class kernel_writer final : public source_finder
{
public:
  kernel_writer (const bp_kernel &kernel, const kernel_arguments &arguments,
                 gimple_seq *front, gimple_seq *body)
      : kernel (kernel), arguments (arguments), front (front), body (body)
  {
    values.safe_grow_cleared (kernel.n_nodes);
    bare.safe_grow_cleared (kernel.n_nodes);
  }
  void compute (const bp_operation &operation);
  void store (const bp_operation &operation);

  /* By the numbers of their nodes.  */
  auto_vec<tree> values;
  bool has_failed = false;

private:
  tree
  source (unsigned n) final
  {
    return values[node->input[n]->id];
  }
  unsigned
  source_width (unsigned n) final
  {
    return node->input[n]->width;
  }
  tree view (tree type, tree x);
  tree construct (tree type, const vec<tree> &parts);
  tree widen (tree x, unsigned width, bool repeats);
  tree alias_type (unsigned number) const;
  tree access (unsigned number, bp_range range);
  tree access_to_limit (unsigned number, bp_range range, tree stored);
  void store_masked (const bp_operation &operation, tree x);
  tree constant ();
  tree load ();
  tree join ();
  tree compare (tree_code code, tree a, tree b);
  tree compare_quietly (tree_code code, tree a, tree b);
  tree opaque ();
  tree shift_bytes (tree_code code, tree x, tree count);
  tree arithmetic ();
  tree builtin (const bp_machine *machine, const bp_step *steps, bp_reg result,
                const vec<tree> &sources);
  tree word_plan ();
  tree build ();

  const bp_kernel &kernel;
  const kernel_arguments &arguments;
  gimple_seq *const front, *const body;
  unsigned n_scalars = 0;
  /* The loads without their veils, by the numbers of their nodes.  */
  auto_vec<tree> bare;
  /* The operation that is being written, its node, and where it goes.  */
  const bp_operation *current = NULL;
  const bp_node *node = NULL;
  gimple_seq *seq = NULL;
};

tree
kernel_writer::view (tree type, tree x)
{
  if (INTEGRAL_TYPE_P (type) && INTEGRAL_TYPE_P (TREE_TYPE (x)))
    return gimple_convert (seq, type, x);
  return useless_type_conversion_p (type, TREE_TYPE (x))
             ? x
             : gimple_build (seq, VIEW_CONVERT_EXPR, type, x);
}

/* PARTS start with the least significant.  */
tree
kernel_writer::construct (tree type, const vec<tree> &parts)
{
  vec<constructor_elt, va_gc> *elements = NULL;
  for (unsigned n = 0, count = parts.length (); n < count; n++)
    CONSTRUCTOR_APPEND_ELT (elements, NULL_TREE,
                            parts[BYTES_BIG_ENDIAN ? count - 1 - n : n]);
  return std::all_of (parts.begin (), parts.end (), is_gimple_constant)
             ? build_vector_from_ctor (type, elements)
             : build_move (seq, NULL_TREE, build_constructor (type, elements));
}

/* X at WIDTH bits, with zeros or more of itself above it.  */
tree
kernel_writer::widen (tree x, unsigned width, bool repeats)
{
  tree type = TREE_TYPE (x);
  unsigned count = width / tree_to_uhwi (TYPE_SIZE (type));
  /* GCC would join four vectors in memory.  */
  if (VECTOR_TYPE_P (type) && count > 2)
    return widen (widen (x, width / 2, repeats), width, repeats);
  auto_vec<tree, 32> parts;
  for (unsigned n = 0; n < count; n++)
    parts.safe_push (!n || repeats ? x : build_zero_cst (type));
  return count == 1
             ? x
             : construct (
                 lanes_of (VECTOR_TYPE_P (type) ? TREE_TYPE (type) : type,
                           width),
                 parts);
}

tree
kernel_writer::alias_type (unsigned number) const
{
  return current->covers_others ? any_alias_type ()
                                : arguments.alias_type[number];
}

tree
kernel_writer::access (unsigned number, bp_range range)
{
  return build_access (
      type_of_size (8 * (range.end - range.first)), arguments.pointer[number],
      BYTES_BIG_ENDIAN ? -range.end : range.first, alias_type (number));
}

/* Store STORED to what the limit leaves of RANGE, or else load that.  */
tree
kernel_writer::access_to_limit (unsigned number, bp_range range, tree stored)
{
  BP_ASSUME (!BYTES_BIG_ENDIAN);
  unsigned size = 8 * (range.end - range.first), width = MAX (size, 128U);
  tree limit = arguments.limit[number];
  if (stored && size < width)
    limit = gimple_build (seq, MIN_EXPR, ssizetype, limit,
                          ssize_int (range.end));
  tree type = type_of_size (width),
       length = gimple_build (seq, MINUS_EXPR, ssizetype, limit,
                              ssize_int (range.first)),
       loaded = build_by_length (
           seq, type,
           stored ? view (type, widen (stored, width, false)) : stored,
           arguments.pointer[number], range.first, length);
  return stored || size == width
             ? loaded
             : gimple_build (
                 seq, BIT_FIELD_REF, type_of_size (size),
                 view (lanes_of (type_of_size (size), width), loaded),
                 bitsize_int (size), bitsize_zero_node);
}

tree
kernel_writer::constant ()
{
  unsigned lane = MIN (node->width, 64U);
  auto_vec<tree, 4> parts;
  for (unsigned at = 0; at < node->width; at += lane)
    parts.safe_push (build_int_cstu (
        word_type (lane), bp_mask_word (&node->constant, at, lane)));
  return parts.length () == 1 ? parts[0]
                              : construct (type_of_size (node->width), parts);
}

/* An input may be undefined where the source only selects or copies it, and
   GCC would take all of a sum or an XOR with it to be undefined.  So each is
   veiled, though only once it fills its register: GCC has to see the load to
   repeat it or insert it without a shuffle.  */
tree
kernel_writer::load ()
{
  tree x
      = arguments.limit[node->number]
            ? access_to_limit (node->number, node->range, NULL_TREE)
            : build_move (seq, NULL_TREE, access (node->number, node->range));
  bare[node->id] = view (type_of_size (node->width),
                         widen (x, node->width, bp_repeats (node)));
  return build_veil (seq, bare[node->id]);
}

tree
kernel_writer::join ()
{
  auto_vec<tree, 2> halves;
  for (unsigned n = 0; n < node->n_inputs; n++)
    halves.safe_push (node->input[n]->kind == BP_NODE_LOAD
                          ? bare[node->input[n]->id]
                          : source (n));
  return build_veil (seq, construct (type_of_size (node->width), halves));
}

/* All ones in each lane for which it holds.  */
tree
kernel_writer::compare (tree_code code, tree a, tree b)
{
  tree type = lanes_of (word_type (node->lane), node->width),
       holds = gimple_build (seq, code, truth_type_for (TREE_TYPE (a)), a, b);
  return VECTOR_TYPE_P (type)
             ? gimple_build (seq, VEC_COND_EXPR, type, holds,
                             build_all_ones_cst (type), build_zero_cst (type))
             : gimple_build (seq, NEGATE_EXPR, type, view (type, holds));
}

/* The same for floats, with zeros in place of the NaNs that would raise a
   flag.  */
tree
kernel_writer::compare_quietly (tree_code code, tree a, tree b)
{
  tree first = compare (EQ_EXPR, a, a), type = TREE_TYPE (first),
       are_ordered = gimple_build (seq, BIT_AND_EXPR, type, first,
                                   compare (EQ_EXPR, b, b));
  for (tree *x : { &a, &b })
    *x = view (TREE_TYPE (*x), gimple_build (seq, BIT_AND_EXPR, type,
                                             view (type, *x), are_ordered));
  tree holds = compare (code, a, b);
  return code == LT_EXPR
             ? holds
             : gimple_build (seq, BIT_AND_EXPR, type, holds, are_ordered);
}

tree
kernel_writer::opaque ()
{
  bp_op op = node->op;
  tree_code code = tree_code_of (op);
  tree floats = lanes_of (
           node->lane == 32 ? float_type_node : double_type_node, node->width),
       integers = lanes_of (
           word_type (node->lane, bp_op_is (op, BP_IS_UNSIGNED)), node->width),
       type = bp_op_is (op, BP_OF_FLOATS) ? floats : integers,
       a = view (type, source (0));
  if (bp_op_is (op, BP_IS_UNARY))
    return gimple_build (seq, code,
                         op == BP_FLOAT ? floats
                         : op == BP_FIX ? integers
                                        : unsigned_type_for (type),
                         a);
  tree b = view (type, source (1));
  return node->is_quieted             ? compare_quietly (code, a, b)
         : bp_op_is (op, BP_COMPARES) ? compare (code, a, b)
                                      : gimple_build (seq, code, type, a, b);
}

/* GCC would widen each half to shift it.  */
tree
kernel_writer::shift_bytes (tree_code code, tree x, tree count)
{
  tree byte = word_type (8), pairs = lanes_of (word_type (16), node->width),
       mask = widen (
           gimple_build (seq, code, byte, build_all_ones_cst (byte), count),
           node->width, true);
  return gimple_build (
      seq, BIT_AND_EXPR, TREE_TYPE (mask), mask,
      view (TREE_TYPE (mask),
            gimple_build (seq, code, pairs, view (pairs, x), count)));
}

tree
kernel_writer::arithmetic ()
{
  bp_op op = node->op;
  if (bp_op_is (node->op, BP_IS_OPAQUE))
    return opaque ();
  if (op == BP_LOOKUP)
    {
      bp_step step = { node->row, node->width, false, { 0, 1, BP_NO_REG } };
      auto_vec<tree, 2> sources;
      sources.quick_push (source (1));
      sources.quick_push (source (0));
      return builtin (kernel.vectors, &step, 2, sources);
    }
  tree type = lanes_of (word_type (node->lane, op != BP_SAR && op != BP_LESS),
                        node->width),
       a = view (type, source (0)), b = source (1);
  bool shifts = bp_op_is (op, BP_SHIFTS);
  if (!shifts || VECTOR_TYPE_P (TREE_TYPE (b)))
    b = view (type, b);
  if (bp_op_is (node->op, BP_COMPARES))
    return compare (op == BP_DIFFERS       ? EQ_EXPR
                    : bp_is_negated (node) ? GE_EXPR
                                           : LT_EXPR,
                    a, b);
  if (shifts && TREE_CODE (b) == VECTOR_CST && uniform_vector_p (b))
    b = uniform_vector_p (b);
  if (shifts && !VECTOR_TYPE_P (TREE_TYPE (b)))
    b = view (integer_type_node, b);
  if (shifts && node->row && node->row->lane != node->lane)
    return shift_bytes (tree_code_of (op), a, b);
  return gimple_build (seq, tree_code_of (op), type, a, b);
}

tree
kernel_writer::builtin (const bp_machine *machine, const bp_step *steps,
                        bp_reg result, const vec<tree> &sources)
{
  gcall *call = build_plan_builtin (type_of_size (node->width), machine, steps,
                                    result, BP_NO_REG, sources);
  gimple_seq_add_stmt_without_update (seq, call);
  return call ? gimple_call_lhs (call) : NULL_TREE;
}

/* A short one is left as shifts and masks, which GCC can merge with its loads
   and stores.  A long one GCC would only mangle.  */
tree
kernel_writer::word_plan ()
{
  if (node->n_steps >= 4)
    {
      auto_vec<tree> sources;
      for (unsigned n = 0; n < node->n_inputs; n++)
        sources.safe_push (
            view (word_type (kernel.words->word_bits), source (n)));
      if (tree result
          = builtin (kernel.words, node->steps, node->result, sources))
        return result;
    }
  bp_map goal = { node->width };
  std::copy_n (node->goal, node->width, goal.bit);
  return build_map (seq, word_type (node->width), &goal, this);
}

tree
kernel_writer::build ()
{
  auto_vec<tree, BP_MAX_SOURCES> sources;
  for (unsigned n = 0; n < node->n_inputs; n++)
    sources.quick_push (source (n));
  switch (node->kind)
    {
    case BP_NODE_CONSTANT:
      return constant ();
    case BP_NODE_LOAD:
      return load ();
    case BP_NODE_SCALAR:
      return arguments.scalars[n_scalars++];
    case BP_NODE_SPLAT:
      return widen (source (0), node->width, true);
    case BP_NODE_JOIN:
      return join ();
    case BP_NODE_ARITHMETIC:
      return arithmetic ();
    case BP_NODE_STEP:
      return builtin (kernel.vectors, &node->step, (bp_reg)node->n_inputs,
                      sources);
    case BP_NODE_VECTOR_PLAN:
      return builtin (kernel.vectors, node->steps, node->result, sources);
    case BP_NODE_LANE_PLAN:
      return build_lane_steps (
          seq, lanes_of (word_type (node->lane), node->width), node->steps,
          node->n_steps, node->result, sources);
    case BP_NODE_WORD_PLAN:
      return word_plan ();
    }
  gcc_unreachable ();
}

void
kernel_writer::compute (const bp_operation &operation)
{
  current = &operation;
  node = operation.node;
  seq = node->varies ? body : front;
  tree type = type_of_size (node->width), result = build ();
  has_failed |= !result;
  values[node->id] = result ? view (type, result) : build_zero_cst (type);
}

void
kernel_writer::store_masked (const bp_operation &operation, tree x)
{
  BP_ASSUME (!BYTES_BIG_ENDIAN);
  unsigned count = operation.range.end - operation.range.first;
  tree type = lanes_of (word_type (8), 8 * count),
       truth = truth_type_for (type);
  tree_vector_builder mask (truth, count, 1);
  for (unsigned n = 0; n < count; n++)
    mask.quick_push (
        build_int_cst (TREE_TYPE (truth), operation.gaps >> n & 1 ? 0 : -1));
  tree pointer = arguments.pointer[operation.window];
  pointer = gimple_build (seq, POINTER_PLUS_EXPR, TREE_TYPE (pointer),
                          unshare_expr (pointer),
                          size_int (operation.range.first));
  /* The second argument has the type for aliases, and the alignment.  */
  gcall *call = gimple_build_call_internal (
      IFN_MASK_STORE, 4, pointer,
      build_int_cst (alias_type (operation.window), BITS_PER_UNIT),
      mask.build (), view (type, x));
  gimple_call_set_nothrow (call, true);
  gimple_seq_add_stmt_without_update (seq, call);
}

void
kernel_writer::store (const bp_operation &operation)
{
  current = &operation;
  seq = body;
  unsigned size = 8 * (operation.range.end - operation.range.first),
           width = operation.node->width, at = 8 * operation.offset;
  tree x = values[operation.node->id], type = type_of_size (size);
  if (width > size && BP_ASSUME (width > 64 && at % size == 0))
    x = gimple_build (seq, BIT_FIELD_REF, type,
                      view (lanes_of (word_type (MIN (size, 64U)), width), x),
                      bitsize_int (size),
                      bitsize_int (BYTES_BIG_ENDIAN ? width - size - at : at));
  if (operation.gaps)
    store_masked (operation, x);
  else if (arguments.limit[operation.window])
    access_to_limit (operation.window, operation.range, view (type, x));
  else
    build_move (seq, access (operation.window, operation.range),
                view (type, x));
}

} // namespace

bool
write_kernel (const bp_kernel &kernel, const kernel_arguments &arguments,
              gimple_seq *front, gimple_seq *body, vec<tree> &results)
{
  kernel_writer out (kernel, arguments, front, body);
  for (const bp_operation *each = kernel.operation;
       each < kernel.operation + kernel.n_operations; each++)
    if (bp_is_store (each))
      out.store (*each);
    else
      out.compute (*each);
  for (unsigned n = 0; n < kernel.n_results; n++)
    results.safe_push (out.values[kernel.result[n]->id]);
  return !out.has_failed;
}

} // namespace bitperm
