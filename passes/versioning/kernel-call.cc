/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Putting a kernel in the place of traced code: its arguments and results.  */

#include "versioning/fast-path.h"

namespace bitperm
{

static tree
pointer_to (const tracer &trace, const bp_window &window,
            affine_writer &writer, gimple_seq *seq)
{
  tree pointer = writer.address (window.address, window.base),
       object = object_of (trace, window);
  if (!may_hold_tracked_fields (trace, window))
    return pointer;
  /* At an unknown offset, an access counts for every field.  */
  if (object)
    mark_addressable (object);
  return gimple_build (window.address.step ? seq : &writer.front,
                       POINTER_PLUS_EXPR, TREE_TYPE (pointer), pointer,
                       build_veil (&writer.front, size_zero_node));
}

const scalar_part &
scalar_of (const tracer &trace, const bp_node *node)
{
  return trace.values
      .scalars[bp_term_at (&trace.effects.terms, node->number)->number];
}

/* An input may be undefined where the source only selects or copies it, and
   GCC would take all of a sum or an XOR with it to be undefined.  So any but a
   constant or a parameter is veiled.  */
static tree
scalar_for (const tracer &trace, const bp_node *node, affine_writer &writer,
            gimple_seq *seq)
{
  const scalar_part &part = scalar_of (trace, node);
  const traced *whole = part.value;
  tree x = writer.part (part, node->width, seq);
  bool is_parameter = whole->code == SSA_NAME && whole->is_invariant
                      && SSA_NAME_IS_DEFAULT_DEF (whole->leaf)
                      && !ssa_undefined_value_p (whole->leaf, false);
  return TREE_CODE (x) != SSA_NAME || is_parameter ? x : build_veil (seq, x);
}

void
write_arguments (const tracer &trace, const bp_kernel &kernel,
                 affine_writer &writer, gimple_seq *seq,
                 kernel_arguments &arguments)
{
  for (const bp_operation *each = kernel.operation;
       each < kernel.operation + kernel.n_operations; each++)
    {
      const bp_node *node = each->node;
      bool stores = bp_is_store (each);
      if (!stores && node->kind == BP_NODE_SCALAR)
        arguments.scalars.safe_push (scalar_for (
            trace, node, writer, node->varies ? seq : &writer.front));
      if (!stores && node->kind != BP_NODE_LOAD)
        continue;
      unsigned n = stores ? each->window : node->number;
      const bp_window &window = trace.effects.window[n];
      /* A masked store is a call, which is given an address.  */
      if (each->gaps && object_of (trace, window))
        mark_addressable (object_of (trace, window));
      if (!arguments.pointer[n])
        arguments.pointer[n] = pointer_to (trace, window, writer, seq);
      arguments.alias_type[n] = trace.alias_type[n];
    }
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
