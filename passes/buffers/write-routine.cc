/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writing a routine as GIMPLE.  Loads, stores and operations are plain
   statements, which GCC may fold and schedule.  Plans are builtins.  */

#include "buffers/buffers.h"
#include "buffers/writers.h"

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

class routine_writer final : public source_finder
{
public:
  routine_writer (const tracer &trace, const bp_pool &pool, form_writer &forms,
                  gimple_seq *body)
      : trace (trace), pool (pool), forms (forms), body (body)
  {
    values.safe_grow_cleared (pool.n_nodes);
    bare.safe_grow_cleared (pool.n_nodes);
  }
  void compute (const bp_node *wanted);
  void store (const bp_act &act);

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
  tree widen (tree x, bool repeats);
  tree pointer_to (unsigned number);
  tree alias_type (unsigned number, bp_range range) const;
  tree access (unsigned number, bp_range range);
  void store_masked (const bp_act &act, tree x);
  tree constant ();
  tree load ();
  tree join ();
  tree scalar ();
  tree compare (tree_code code, tree a, tree b);
  tree compare_quietly (tree_code code, tree a, tree b);
  tree foreign ();
  tree shift_bytes (tree_code code, tree x, tree count);
  tree operation ();
  tree builtin (const bp_machine *machine, const bp_step *steps, bp_reg result,
                const vec<tree> &sources);
  tree word_plan ();
  tree build ();

  const tracer &trace;
  const bp_pool &pool;
  form_writer &forms;
  gimple_seq *const body;
  tree pointers[BP_MAX_WINDOWS] = {};
  /* The loads without their veils, by the numbers of their nodes.  */
  auto_vec<tree> bare;
  /* The node that is being written, and where it goes.  */
  const bp_node *node = NULL;
  gimple_seq *seq = NULL;
};

tree
routine_writer::view (tree type, tree x)
{
  if (INTEGRAL_TYPE_P (type) && INTEGRAL_TYPE_P (TREE_TYPE (x)))
    return gimple_convert (seq, type, x);
  return useless_type_conversion_p (type, TREE_TYPE (x))
             ? x
             : gimple_build (seq, VIEW_CONVERT_EXPR, type, x);
}

/* PARTS start with the least significant.  */
tree
routine_writer::construct (tree type, const vec<tree> &parts)
{
  vec<constructor_elt, va_gc> *elements = NULL;
  for (unsigned n = 0, count = parts.length (); n < count; n++)
    CONSTRUCTOR_APPEND_ELT (elements, NULL_TREE,
                            parts[BYTES_BIG_ENDIAN ? count - 1 - n : n]);
  return std::all_of (parts.begin (), parts.end (), is_gimple_constant)
             ? build_vector_from_ctor (type, elements)
             : build_move (seq, NULL_TREE, build_constructor (type, elements));
}

/* X at the width of the node, with zeros or more of itself above it.  */
tree
routine_writer::widen (tree x, bool repeats)
{
  tree type = TREE_TYPE (x);
  unsigned count = node->width / tree_to_uhwi (TYPE_SIZE (type));
  auto_vec<tree, 32> parts;
  for (unsigned n = 0; n < count; n++)
    parts.safe_push (!n || repeats ? x : build_zero_cst (type));
  return count == 1
             ? x
             : construct (
                 lanes_of (VECTOR_TYPE_P (type) ? TREE_TYPE (type) : type,
                           node->width),
                 parts);
}

tree
routine_writer::pointer_to (unsigned number)
{
  const bp_window &window = trace.transfer.window[number];
  tree &pointer = pointers[number];
  if (pointer)
    return pointer;
  pointer = forms.address (window.address, window.base);
  /* At an unknown offset, an access counts for every field.  */
  if (may_hold_tracked_fields (trace, window))
    {
      if (tree object = object_of (trace, window))
        mark_addressable (object);
      pointer = gimple_build (window.address.step ? body : &forms.front,
                              POINTER_PLUS_EXPR, TREE_TYPE (pointer), pointer,
                              build_veil (&forms.front, size_zero_node));
    }
  return pointer;
}

/* A byte that the code may not touch may be of any type.  */
tree
routine_writer::alias_type (unsigned number, bp_range range) const
{
  for (int at = range.first; at < range.end; at++)
    {
      const bp_byte *byte = bp_byte_at (&trace.transfer.window[number], at);
      if (!byte || !byte->is_sure)
        return any_alias_type ();
    }
  return trace.alias_type[number];
}

tree
routine_writer::access (unsigned number, bp_range range)
{
  return build_access (
      type_of_size (8 * (range.end - range.first)), pointer_to (number),
      bp_offset_of (&trace.transfer, range), alias_type (number, range));
}

tree
routine_writer::constant ()
{
  unsigned lane = MIN (node->width, 64U);
  auto_vec<tree, 4> parts;
  for (unsigned at = 0; at < node->width; at += lane)
    parts.safe_push (build_int_cstu (
        word_type (lane), bp_mask_word (&node->constant, at, lane)));
  return parts.length () == 1 ? parts[0]
                              : construct (type_of_size (node->width), parts);
}

static bool
is_parameter (const traced *x)
{
  return x->code == SSA_NAME && x->is_invariant
         && SSA_NAME_IS_DEFAULT_DEF (x->leaf)
         && !ssa_undefined_value_p (x->leaf, false);
}

/* An input may be undefined where the source only selects or copies it, and
   GCC would take all of a sum or an XOR with it to be undefined.  So each is
   veiled, though only once it fills its register: GCC has to see the load to
   repeat it or insert it without a shuffle.  */
tree
routine_writer::load ()
{
  bare[node->id] = view (
      type_of_size (node->width),
      widen (build_move (seq, NULL_TREE, access (node->number, node->range)),
             node->repeats));
  return build_veil (seq, bare[node->id]);
}

tree
routine_writer::join ()
{
  auto_vec<tree, 2> halves;
  for (unsigned n = 0; n < node->n_inputs; n++)
    halves.safe_push (node->input[n]->kind == BP_NODE_LOAD
                          ? bare[node->input[n]->id]
                          : source (n));
  return build_veil (seq, construct (type_of_size (node->width), halves));
}

tree
routine_writer::scalar ()
{
  const scalar_part &part
      = trace.values.scalars
            [bp_origin_at (&trace.transfer.origins, node->number)->number];
  tree x = forms.part (part, node->width, seq);
  return TREE_CODE (x) != SSA_NAME || is_parameter (part.value)
             ? x
             : build_veil (seq, x);
}

/* All ones in each lane for which it holds.  */
tree
routine_writer::compare (tree_code code, tree a, tree b)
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
routine_writer::compare_quietly (tree_code code, tree a, tree b)
{
  tree first = compare (EQ_EXPR, a, a), type = TREE_TYPE (first),
       are_ordered = gimple_build (seq, BIT_AND_EXPR, type, first,
                                   compare (EQ_EXPR, b, b));
  for (tree *x : { &a, &b })
    *x = view (TREE_TYPE (*x), gimple_build (seq, BIT_AND_EXPR, type,
                                             view (type, *x), are_ordered));
  tree holds = compare (code, a, b);
  return code == LT_EXPR || code == GT_EXPR
             ? holds
             : gimple_build (seq, BIT_AND_EXPR, type, holds, are_ordered);
}

tree
routine_writer::foreign ()
{
  const foreign_operation &how = trace.foreign[node->how.foreign - 1];
  auto type_for = [this] (tree lane) {
    return lanes_of (SCALAR_FLOAT_TYPE_P (lane)
                         ? TYPE_MAIN_VARIANT (lane)
                         : word_type (node->lane, TYPE_UNSIGNED (lane)),
                     node->width);
  };
  tree a = view (type_for (how.operand_type), source (0)),
       b = view (TREE_TYPE (a), source (1));
  if (node->how.foreign_compares)
    {
      if (node->how.foreign_orders && VECTOR_TYPE_P (TREE_TYPE (a))
          && pool.vectors->orders_floats_loudly)
        return compare_quietly (how.code, a, b);
      return compare (how.code, a, b);
    }
  return get_gimple_rhs_class (how.code) == GIMPLE_UNARY_RHS
             ? gimple_build (seq, how.code, type_for (how.result_type), a)
             : gimple_build (seq, how.code, type_for (how.result_type), a, b);
}

/* GCC would widen each half to shift it.  */
tree
routine_writer::shift_bytes (tree_code code, tree x, tree count)
{
  tree byte = word_type (8), pairs = lanes_of (word_type (16), node->width),
       mask = widen (
           gimple_build (seq, code, byte, build_all_ones_cst (byte), count),
           true);
  return gimple_build (
      seq, BIT_AND_EXPR, TREE_TYPE (mask), mask,
      view (TREE_TYPE (mask),
            gimple_build (seq, code, pairs, view (pairs, x), count)));
}

tree
routine_writer::operation ()
{
  bp_op op = node->how.op;
  if (node->how.foreign)
    return foreign ();
  if (op == BP_LOOKUP)
    {
      bool is_reversed;
      bp_step step = { bp_find_lookup (pool.vectors, &is_reversed),
                       node->width,
                       false,
                       { 0, 1, BP_NO_REG } };
      auto_vec<tree, 2> sources;
      sources.quick_push (source (1));
      sources.quick_push (source (0));
      return builtin (pool.vectors, &step, 2, sources);
    }
  tree type = lanes_of (word_type (node->lane, op != BP_SAR && op != BP_LESS),
                        node->width),
       a = view (type, source (0)), b = source (1);
  bool shifts = bp_op_is (op, BP_SHIFTS);
  if (!shifts || VECTOR_TYPE_P (TREE_TYPE (b)))
    b = view (type, b);
  if (bp_compares (node->how))
    return compare (op == BP_DIFFERS ? EQ_EXPR : LT_EXPR, a, b);
  if (shifts && TREE_CODE (b) == VECTOR_CST && uniform_vector_p (b))
    b = uniform_vector_p (b);
  if (shifts && !VECTOR_TYPE_P (TREE_TYPE (b)))
    b = view (integer_type_node, b);
  if (shifts && VECTOR_TYPE_P (type) && node->input[1]->width <= 64
      && !bp_has_operation (pool.vectors, node->how, node->lane, true))
    return shift_bytes (tree_code_of (op), a, b);
  return gimple_build (seq, tree_code_of (op), type, a, b);
}

tree
routine_writer::builtin (const bp_machine *machine, const bp_step *steps,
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
routine_writer::word_plan ()
{
  if (node->n_steps >= 4)
    {
      auto_vec<tree> sources;
      for (unsigned n = 0; n < node->n_inputs; n++)
        sources.safe_push (
            view (word_type (pool.words->word_bits), source (n)));
      if (tree result
          = builtin (pool.words, node->steps, node->result, sources))
        return result;
    }
  bp_map goal = { node->width };
  std::copy_n (node->goal, node->width, goal.bit);
  return build_map (seq, word_type (node->width), &goal, this);
}

tree
routine_writer::build ()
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
      return scalar ();
    case BP_NODE_SPLAT:
      return widen (source (0), true);
    case BP_NODE_JOIN:
      return join ();
    case BP_NODE_OPERATION:
      return operation ();
    case BP_NODE_STEP:
      return builtin (pool.vectors, &node->step, (bp_reg)node->n_inputs,
                      sources);
    case BP_NODE_VECTOR_PLAN:
      return builtin (pool.vectors, node->steps, node->result, sources);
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
routine_writer::compute (const bp_node *wanted)
{
  node = wanted;
  seq = node->varies ? body : &forms.front;
  tree type = type_of_size (node->width), result = build ();
  has_failed |= !result;
  values[node->id] = result ? view (type, result) : build_zero_cst (type);
}

void
routine_writer::store_masked (const bp_act &act, tree x)
{
  BP_ASSUME (!BYTES_BIG_ENDIAN);
  unsigned count = act.range.end - act.range.first;
  tree type = lanes_of (word_type (8), 8 * count),
       truth = truth_type_for (type);
  tree_vector_builder mask (truth, count, 1);
  for (unsigned n = 0; n < count; n++)
    mask.quick_push (
        build_int_cst (TREE_TYPE (truth), act.gaps >> n & 1 ? 0 : -1));
  const bp_window &window = trace.transfer.window[act.window];
  tree pointer = pointer_to (act.window), object = object_of (trace, window);
  if (object)
    mark_addressable (object);
  pointer = gimple_build (seq, POINTER_PLUS_EXPR, TREE_TYPE (pointer),
                          unshare_expr (pointer), size_int (act.range.first));
  /* The second argument has the type for aliases, and the alignment.  */
  gcall *call = gimple_build_call_internal (
      IFN_MASK_STORE, 4, pointer,
      build_int_cst (alias_type (act.window, act.range), BITS_PER_UNIT),
      mask.build (), view (type, x));
  gimple_call_set_nothrow (call, true);
  gimple_seq_add_stmt_without_update (seq, call);
}

void
routine_writer::store (const bp_act &act)
{
  seq = body;
  unsigned size = 8 * (act.range.end - act.range.first),
           width = act.node->width, at = 8 * act.offset;
  tree x = values[act.node->id], type = type_of_size (size);
  if (width > size && BP_ASSUME (width > 64 && at % size == 0))
    x = gimple_build (seq, BIT_FIELD_REF, type,
                      view (lanes_of (word_type (MIN (size, 64U)), width), x),
                      bitsize_int (size),
                      bitsize_int (BYTES_BIG_ENDIAN ? width - size - at : at));
  if (act.gaps)
    store_masked (act, x);
  else
    build_move (seq, access (act.window, act.range), view (type, x));
}

} // namespace

bool
write_routine (const tracer &trace, const bp_pool &pool,
               const bp_routine &routine, form_writer &forms, gimple_seq *seq,
               vec<tree> &results)
{
  routine_writer writer (trace, pool, forms, seq);
  for (const bp_act *act = routine.act; act < routine.act + routine.n_acts;
       act++)
    if (bp_is_store (act))
      writer.store (*act);
    else
      writer.compute (act->node);
  for (unsigned n = 0; n < trace.transfer.n_results; n++)
    results.safe_push (writer.values[routine.result[n]->id]);
  return !writer.has_failed;
}

tree
join_results (gimple_seq *seq, tree type, const vec<tree> &results,
              unsigned *next)
{
  tree whole = word_type (traced_width (type)), sum = build_zero_cst (whole);
  for (unsigned at = 0; at < TYPE_PRECISION (whole); at += BITS_PER_WORD)
    sum = gimple_build (
        seq, BIT_IOR_EXPR, whole, sum,
        gimple_build (seq, LSHIFT_EXPR, whole,
                      gimple_convert (seq, whole, results[(*next)++]),
                      build_int_cst (integer_type_node, at)));
  return is_number (type) ? build_conversion (seq, type, sum)
                          : gimple_build (seq, VIEW_CONVERT_EXPR, type, sum);
}

} // namespace bitperm
