/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "versioning/dispatch.h"

namespace bitperm
{

/* Whether no LANE of NODE can hold a NaN.  */
static bool
has_no_nan (const bp_node *node, unsigned lane)
{
  if (node->kind != BP_NODE_CONSTANT)
    return node->kind == BP_NODE_ARITHMETIC && node->op == BP_FLOAT
           && node->lane == lane;
  unsigned size = lane == 32 ? 8 : 11;
  for (unsigned top = lane - 1; top < node->width; top += lane)
    if (bp_mask_word (&node->constant, top - size, size) == bp_ones (size))
      return false;
  return true;
}

/* Whether two levels could give different floats for OPERATION.  GCC may
   regroup it; and the sum or product of two NaNs is whichever it has put
   first.  */
static bool
may_differ (const bp_operation &operation)
{
  const bp_node *node = operation.node;
  if (node->kind != BP_NODE_ARITHMETIC
      || (node->op != BP_FPLUS && node->op != BP_FMINUS
          && node->op != BP_FMULT))
    return false;
  return flag_associative_math || flag_unsafe_math_optimizations
         || (!flag_finite_math_only && node->op != BP_FMINUS
             && !has_no_nan (node->input[0], node->lane)
             && !has_no_nan (node->input[1], node->lane));
}

static unsigned
time_of (const kernel_plan &plan)
{
  unsigned own = bp_mean_time (&plan.words, &plan.kernel.cost);
  return bp_mean_time (&plan.words, &plan.whole_cost) - own
         + bp_for_width (&plan.kernel, own);
}

dispatcher::~dispatcher ()
{
  for (kernel_plan *plan : plans)
    delete plan;
}

bp_reason
dispatcher::find (bp_context around)
{
  /* To turn to another target takes GCC milliseconds.  */
  if (!bp_mostly_moves (&trace.old))
    return BP_MOSTLY_COMPUTES;
  around.is_called = true;
  bp_reason reason = BP_NO_PLAN;
  for (const level_machines &each : pass.levels ())
    {
      if (!each.keeps_conventions)
        continue;
      kernel_plan *plan
          = new kernel_plan (trace, each.words, each.vectors,
                             MIN (width, each.vector_bits), is_stream);
      reason = plan->find (around);
      if (!reason
          && std::any_of (plan->kernel.operation,
                          plan->kernel.operation + plan->kernel.n_operations,
                          may_differ))
        reason = BP_MOSTLY_COMPUTES;
      lacks_kernel |= plan->lacks_kernel;
      if (!reason
          && (plans.is_empty ()
              || bp_is_worth_a_level (time_of (*plans.last ()),
                                      time_of (*plan))))
        {
          plans.safe_push (plan);
          levels.safe_push (each.level);
        }
      else
        delete plan;
    }
  return plans.is_empty () ? reason : BP_ACCEPTED;
}

tree
dispatcher::write (fast_path &path, const stream_call *stream,
                   const char *what)
{
  /* The arguments may share values, so all come before any test.  */
  auto_vec<gcall *, n_cpu_levels> calls;
  auto_vec<unsigned, n_cpu_levels> called;
  for (unsigned n = 0; n < plans.length (); n++)
    if (gcall *call = build_variant_call (path, *plans[n], levels[n], stream))
      {
        note change = plans[n]->describe (
            describe_as ("%s, for %s", what, cpu_levels[levels[n]].name));
        change.is_for_level = true;
        calls.quick_push (call);
        called.quick_push (levels[n]);
        path.site.offers.push_back ({ NULL, plans[n]->whole_cost, change });
        path.level_sets.safe_push (level_bit (levels[n]));
      }
  if (calls.is_empty ())
    {
      path.is_written = false;
      return stream ? stream->start : NULL_TREE;
    }

  tree set = write_level_query (path, &path.remembered_levels),
       result = stream && stream->carried
                    ? make_ssa_name (TREE_TYPE (stream->carried))
                    : NULL_TREE;
  basic_block join = path.new_block (path.current->count);
  gphi *phi = result ? create_phi_node (result, join) : NULL;
  for (unsigned n = calls.length (); n--;)
    {
      basic_block otherwise
          = n ? path.new_block (path.current->count.apply_scale (1, 2))
              : path.fallback;
      path.site.offers[n].test = path.branch (
          GT_EXPR,
          gimple_build (path.front, BIT_AND_EXPR, unsigned_type_node, set,
                        level_bit (called[n])),
          build_zero_cst (unsigned_type_node), otherwise,
          (n ? profile_probability::even () : profile_probability::likely ())
              .guessed ());
      gimple_seq_add_stmt_without_update (path.front, calls[n]);
      tree own = result ? gimple_convert (path.front, TREE_TYPE (result),
                                          gimple_call_lhs (calls[n]))
                        : NULL_TREE;
      path.flush ();
      edge done = make_single_succ_edge (path.current, join, EDGE_FALLTHRU);
      if (phi)
        add_phi_arg (phi, own, done, UNKNOWN_LOCATION);
      path.current = otherwise;
    }
  path.current = join;
  return result;
}

} // namespace bitperm
