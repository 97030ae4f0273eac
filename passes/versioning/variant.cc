/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel as a function of its own, with its loop if it is a stream's.  The
   function is given its pointers and counters as they are at the first turn,
   and steps them itself.  */

#include "glue/satellite.h"
#include "versioning/dispatch.h"

namespace bitperm
{
namespace
{

/* How a pointer or a scalar of the kernel's is made: it is the WIDTH bits from
   OFFSET up of a parameter plus STEP for each period, or of the carried
   value.  */
struct input
{
  int parameter;
  int64_t step;
  unsigned offset, width;
};

const int is_carried = -1, is_unused = -2;

struct interface
{
  int
  add (tree argument)
  {
    arguments.safe_push (argument);
    return (int)arguments.length () - 1;
  }

  auto_vec<tree> arguments;
  input pointers[BP_MAX_WINDOWS];
  auto_vec<input> scalars;
};

/* AT_START is NODE at the first turn.  */
input
pass_scalar (const tracer &trace, const bp_node *node, tree at_start,
             affine_writer &writer, interface &call)
{
  const scalar_part &part = scalar_of (trace, node);
  traced *x = part.value;
  if (x->is_invariant)
    return { call.add (at_start), 0, 0, node->width };
  if (!x->affine ())
    {
      BP_ASSUME (x->code == SSA_NAME && writer.carried.get (x->leaf));
      return { is_carried, 0, part.offset, node->width };
    }
  return { call.add (writer.part ({ x, 0 }, x->width, &writer.front)),
           x->affine ()->step, part.offset, node->width };
}

void
pass_inputs (const kernel_plan &plan, affine_writer &writer, interface &call)
{
  const tracer &trace = plan.trace;
  kernel_arguments first;
  writer.set_turn (size_zero_node, &writer.front);
  write_arguments (trace, plan.kernel, writer, &writer.front, first);
  for (unsigned n = 0; n < BP_MAX_WINDOWS; n++)
    {
      call.pointers[n] = { is_unused };
      if (!first.pointer[n])
        continue;
      const bp_window &window = trace.effects.window[n];
      if (tree object = object_of (trace, window))
        mark_addressable (object);
      call.pointers[n] = { call.add (first.pointer[n]), window.address.step };
    }
  for (const bp_operation *each = plan.kernel.operation;
       each < plan.kernel.operation + plan.kernel.n_operations; each++)
    if (!bp_is_store (each) && each->node->kind == BP_NODE_SCALAR)
      call.scalars.safe_push (
          pass_scalar (trace, each->node,
                       first.scalars[call.scalars.length ()], writer, call));
}

class variant_writer final : public fast_loop
{
public:
  variant_writer (flow_writer &out, const loop_shape &shape,
                  const bp_kernel &kernel, const interface &call,
                  const vec<tree> &parameters)
      : fast_loop (out, shape), kernel (kernel), call (call),
        parameters (parameters)
  {
  }
  void write_turn (tree period, vec<tree> &carried, gimple_seq *seq) final;

  bool is_written = false;

private:
  tree advance (const input &which, tree period, gimple_seq *seq) const;

  const bp_kernel &kernel;
  const interface &call;
  const vec<tree> &parameters;
};

tree
variant_writer::advance (const input &which, tree period,
                         gimple_seq *seq) const
{
  tree start = parameters[which.parameter], type = TREE_TYPE (start);
  if (!which.step)
    return start;
  bool is_pointer = POINTER_TYPE_P (type);
  tree offset_type = is_pointer ? sizetype : type;
  return gimple_build (seq, is_pointer ? POINTER_PLUS_EXPR : PLUS_EXPR, type,
                       start,
                       gimple_build (seq, MULT_EXPR, offset_type,
                                     gimple_convert (seq, offset_type, period),
                                     build_int_cst (offset_type, which.step)));
}

void
variant_writer::write_turn (tree period, vec<tree> &carried, gimple_seq *seq)
{
  gimple_seq_add_stmt_without_update (seq, build_fence ());
  kernel_arguments arguments;
  for (unsigned n = 0; n < BP_MAX_WINDOWS; n++)
    if (call.pointers[n].parameter != is_unused)
      {
        arguments.pointer[n] = advance (call.pointers[n], period, seq);
        arguments.alias_type[n] = any_alias_type ();
      }
  for (const input &each : call.scalars)
    {
      bool varies = each.step || each.parameter == is_carried;
      arguments.scalars.safe_push (build_part (
          varies ? seq : out.front,
          each.parameter == is_carried ? carried[0]
                                       : advance (each, period, seq),
          each.offset, each.width));
    }
  auto_vec<tree> results;
  is_written = write_kernel (kernel, arguments, out.front, seq, results);
  unsigned n = 0;
  for (tree &each : carried)
    each = join_results (seq, TREE_TYPE (each), results, &n);
  BP_ASSUME (n == results.length ());
}

/* For a stream, the last arguments are its periods and any carried value.  */
tree
make_variant (const kernel_plan &plan, unsigned level, const interface &call,
              const stream_call *stream, location_t location)
{
  bool carries = stream && stream->carried;
  char suffix[32];
  snprintf (suffix, sizeof suffix, "bitperm_%s", cpu_levels[level].name);
  satellite variant (
      { suffix, cpu_levels[level].options, location,
        carries ? TREE_TYPE (call.arguments[call.arguments.length () - 1])
                : void_type_node,
        call.arguments, true });
  gimple_seq front = NULL, seq = NULL;
  hash_set<basic_block> made;
  flow_writer out (variant.first, &front, location, made);
  variant_writer writer (out, stream ? stream->shape : loop_shape{},
                         plan.kernel, call, variant.parameters);
  auto_vec<tree, 1> carried;
  if (carries)
    carried.quick_push (variant.parameters.pop ());
  if (stream)
    {
      tree periods = variant.parameters.last (),
           each_turn = size_int (stream->shape.periods),
           turns = gimple_build (&front, TRUNC_DIV_EXPR, sizetype, periods,
                                 each_turn),
           last
           = gimple_build (&front, MINUS_EXPR, sizetype, periods, each_turn);
      writer.write (turns, last, periods, carried);
    }
  else
    writer.write_turn (size_zero_node, carried, &seq);
  out.flush (seq);
  bp_spend (BP_WORK_NEW_STATEMENT,
            plan.kernel.n_operations + plan.kernel.cost.ops);
  return writer.is_written
             ? variant.finish (out.current, carries ? carried[0] : NULL_TREE,
                               bp_wipes_words (&plan.pool, &plan.kernel)
                                   ? WIPES_WORDS_TOO
                                   : WIPES_VECTORS)
             : NULL_TREE;
}

} // namespace

gcall *
build_variant_call (fast_path &path, const kernel_plan &plan, unsigned level,
                    const stream_call *stream)
{
  interface call;
  bool carries = stream && stream->carried;
  if (carries)
    path.writer.carried.put (stream->carried, stream->start);
  pass_inputs (plan, path.writer, call);
  if (stream)
    call.add (stream->periods);
  if (carries)
    call.add (build_veil (
        path.front,
        gimple_convert (path.front,
                        word_type (traced_width (TREE_TYPE (stream->carried))),
                        stream->start)));
  tree variant = make_variant (plan, level, call, stream,
                               bare_location (path.location));
  if (!variant)
    return NULL;
  gcall *stmt = gimple_build_call_vec (variant, call.arguments);
  if (carries)
    gimple_call_set_lhs (
        stmt, make_ssa_name (TREE_TYPE (TREE_TYPE (variant)), stmt));
  suppress_warnings (stmt);
  return stmt;
}

} // namespace bitperm
