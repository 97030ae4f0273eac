/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Code that moves a fixed amount of memory: straight lines, and loops of a
   constant count.

     for (i = 0; i < 16; i++)              v = load 16 bytes of s
       t[i] = s[(i + 4 * (i % 4)) % 16];   v = shuffle v
     memcpy (s, t, 16);                    store v to s

   A stretch is tried whole, and then in parts.  */

#include "versioning/dispatch.h"
#include "versioning/stretches.h"

namespace bitperm
{
namespace
{

/* What some statements do, if each runs once.  */
struct census
{
  unsigned loads, narrow_loads, lookups, stores, constant_stores, shifts;
  bool has_loop, has_odd_shuffle;
};

/* The pieces of a stretch from FIRST up to END.  */
struct span
{
  unsigned first, end;
};

class block_rewriter
{
public:
  block_rewriter (versioner &pass, const stretch &whole)
      : pass (pass), pieces (whole.pieces), statements (whole.statements)
  {
  }
  void try_span (span part);

private:
  census count (span part) const;
  bool has_neighbours (span part, census sum) const;
  gimple *first_access (span part) const;
  class loop *loop_around (span part) const;
  edge split_before (const piece &first) const;
  edge split_after (const piece &last) const;
  void commit (span part, const kernel_plan &plan, dispatcher *variants,
               const vec<tree> &names, const vec<traced *> &outputs);
  bp_reason dispatch (span part, tracer &trace, bp_context around,
                      const vec<tree> &names, const vec<traced *> &outputs);
  bp_reason replace (span part, tracer &trace);
  unsigned attempt (span part);
  void try_gathers (span part);

  versioner &pass;
  const vec<piece> &pieces;
  const vec<gimple *> &statements;
};

bool
is_lookup (gimple *load)
{
  tree reference = gimple_assign_rhs1 (load),
       base = get_base_address (reference);
  return VAR_P (base) && TREE_READONLY (base)
         && TREE_CODE (reference) == ARRAY_REF
         && !ZERO_SSA_OPERANDS (load, SSA_OP_USE);
}

census
block_rewriter::count (span part) const
{
  census sum = {};
  for (unsigned n = part.first; n < part.end; n++)
    {
      sum.has_loop |= pieces[n].has_loop;
      for (unsigned i = pieces[n].first; i < pieces[n].end; i++)
        {
          gimple *stmt = statements[i];
          sum.shifts += is_shift (stmt);
          sum.has_odd_shuffle
              |= is_gimple_assign (stmt)
                 && gimple_assign_rhs_code (stmt) == VEC_PERM_EXPR;
          if (!gimple_vuse (stmt) || gimple_clobber_p (stmt))
            continue;
          sum.stores += gimple_vdef (stmt) != NULL_TREE;
          sum.constant_stores
              += gimple_assign_single_p (stmt)
                 && CONSTANT_CLASS_P (gimple_assign_rhs1 (stmt));
          sum.shifts
              += gimple_store_p (stmt) && is_bit_field (gimple_get_lhs (stmt));
          if (!gimple_assign_load_p (stmt))
            continue;
          sum.loads++;
          sum.narrow_loads
              += int_size_in_bytes (TREE_TYPE (gimple_assign_rhs1 (stmt)))
                 < UNITS_PER_WORD;
          sum.lookups += is_lookup (stmt);
        }
    }
  return sum;
}

/* Whether enough of the stores, or else of the loads, might lie side by side.
   Those that keep the fields of a structure up to date do not.  */
bool
block_rewriter::has_neighbours (span part, census sum) const
{
  if (sum.stores < 3 && sum.loads < 3)
    return false;
  bool by_stores = sum.stores >= 3;
  hash_map<tree, unsigned> accesses;
  unsigned most = 0, all = 0;
  for (unsigned i = pieces[part.first].first; i < pieces[part.end - 1].end;
       i++)
    {
      gimple *stmt = statements[i];
      if (!gimple_assign_single_p (stmt) || !gimple_vuse (stmt)
          || gimple_clobber_p (stmt)
          || by_stores != (gimple_vdef (stmt) != NULL_TREE))
        continue;
      tree reference
          = by_stores ? gimple_assign_lhs (stmt) : gimple_assign_rhs1 (stmt);
      all++;
      if (TREE_CODE (reference) != COMPONENT_REF
          || int_size_in_bytes (TREE_TYPE (reference)) == 1
          || int_size_in_bytes (DECL_CONTEXT (TREE_OPERAND (reference, 1)))
                 <= BP_TURN_BITS / 4)
        most = std::max (most, ++accesses.get_or_insert (root_of (reference)));
    }
  return most >= 3 && 4 * most >= all;
}

gimple *
block_rewriter::first_access (span part) const
{
  unsigned n = pieces[part.first].first;
  while (n + 1 < pieces[part.end - 1].end && !gimple_vuse (statements[n]))
    n++;
  return statements[n];
}

/* A rewrite of the loop before may have split the edge that the stretch
   saw.  */
edge
way_into (basic_block header)
{
  unsigned n = 0;
  while (
      flow_bb_inside_loop_p (header->loop_father, EDGE_PRED (header, n)->src))
    n++;
  return EDGE_PRED (header, n);
}

bool
run_piece (tracer &trace, const piece &each)
{
  return each.stmt     ? trace.execute (each.stmt)
         : each.header ? trace.run (way_into (each.header), each.to)
                       : trace.run (each.entry->src, each.to);
}

class loop *
block_rewriter::loop_around (span part) const
{
  const piece &first = pieces[part.first];
  return first.stmt     ? gimple_bb (first.stmt)->loop_father
         : first.header ? loop_outer (first.header->loop_father)
                        : first.entry->src->loop_father;
}

edge
block_rewriter::split_before (const piece &first) const
{
  if (first.header)
    return way_into (first.header);
  if (!first.stmt && single_succ_p (first.entry->src))
    return first.entry;
  gimple *stmt = statements[first.first];
  gimple_stmt_iterator gsi = gsi_for_stmt (stmt);
  gsi_prev (&gsi);
  return gsi_end_p (gsi) ? split_block_after_labels (gimple_bb (stmt))
                         : split_block (gimple_bb (stmt), gsi_stmt (gsi));
}

edge
block_rewriter::split_after (const piece &last) const
{
  return last.stmt   ? split_block (gimple_bb (last.stmt), last.stmt)
         : last.exit ? last.exit
                     : split_block_after_labels (last.to);
}

bool
is_used_outside (tree name, statement_set &own)
{
  use_operand_p use;
  imm_use_iterator iterator;
  FOR_EACH_IMM_USE_FAST (use, iterator, name)
    if (!is_gimple_debug (USE_STMT (use)) && !own.contains (USE_STMT (use)))
      return true;
  return false;
}

/* Whether X is better computed by itself than by the kernel.  */
bool
stands_alone (const traced *x)
{
  return x->is_invariant && (x->is_scalar || POINTER_TYPE_P (x->type));
}

/* Put the blocks from FIRST up to END in both LIST and SET.  */
void
list_between (basic_block first, basic_block end, vec<basic_block> &list,
              hash_set<basic_block> &set)
{
  set.add (*list.safe_push (first));
  for (unsigned n = 0; n < list.length (); n++)
    for (edge way : list[n]->succs)
      if (way->dest != end && !set.add (way->dest))
        list.safe_push (way->dest);
}

/* With a null VALUE, only debug statements use NAME outside BLOCKS.  */
void
replace_uses_outside (tree name, hash_set<basic_block> &blocks, tree value)
{
  gimple *user;
  use_operand_p use;
  imm_use_iterator iterator;
  FOR_EACH_IMM_USE_STMT (user, iterator, name)
    if (!blocks.contains (gimple_bb (user))
        && !(value && user == SSA_NAME_DEF_STMT (value)))
      {
        if (value)
          FOR_EACH_IMM_USE_ON_STMT (use, iterator)
            SET_USE (use, value);
        else if (BP_ASSUME (gimple_debug_bind_p (user)))
          gimple_debug_bind_reset_value (user);
        update_stmt (user);
      }
}

/* With VARIANTS, PLAN is one of theirs.  */
void
block_rewriter::commit (span part, const kernel_plan &plan,
                        dispatcher *variants, const vec<tree> &names,
                        const vec<traced *> &outputs)
{
  class loop *nest = find_nest (loop_around (part));
  free_dominance_info (CDI_DOMINATORS);
  basic_block join = split_edge (split_after (pieces[part.end - 1]));
  fast_path path (pass, plan.trace, split_before (pieces[part.first]),
                  gimple_location (first_access (part)));
  auto_vec<basic_block> old;
  hash_set<basic_block> is_old;
  list_between (path.fallback, join, old, is_old);
  for (basic_block bb : old)
    pass.settled.add (bb);

  path.competes = may_be_outdone ();
  path.nest = nest;
  path.add_guards (size_zero_node, plan.trace.guards);
  gimple_seq seq = NULL;
  note change = describe_as ("block of memory");
  if (variants)
    variants->write (path, NULL, change.what);
  else
    path.write (plan, &seq);
  auto_vec<tree> values, merged;
  unsigned next = 0;
  for (unsigned n = 0; n < names.length (); n++)
    values.safe_push (
        stands_alone (outputs[n])
            ? gimple_convert (&seq, TREE_TYPE (names[n]),
                              path.writer.value (outputs[n]))
            : join_results (&seq, TREE_TYPE (names[n]), path.results, &next));
  path.flush (seq);
  basic_block body = path.current;
  path.rejoin (join);
  for (unsigned i = pieces[part.first].first; i < pieces[part.end - 1].end;
       i++)
    if (tree name = defined_by (statements[i]))
      {
        bool is_output = merged.length () < names.length ()
                         && name == names[merged.length ()];
        replace_uses_outside (name, is_old,
                              is_output ? *merged.safe_push (
                                  path.merge (name, values[merged.length ()]))
                                        : NULL_TREE);
      }
  path.commit (body, old, single_succ_edge (join), merged,
               variants ? describe_as ("%s, for later CPUs", change.what)
                        : plan.describe (change));
}

bool
touches_local (const kernel_plan &plan)
{
  const bp_operation *first = plan.kernel.operation;
  return std::any_of (
      first, first + plan.kernel.n_operations, [&] (const bp_operation &each) {
        bool stores = bp_is_store (&each);
        return (stores || each.node->kind == BP_NODE_LOAD)
               && is_local (object_of (
                   plan.trace,
                   plan.trace.effects
                       .window[stores ? each.window : each.node->number]));
      });
}

/* A call would keep GCC from vectorising a nest, or from holding a local array
   in registers, on the CPUs that do not make it.  */
bp_reason
block_rewriter::dispatch (span part, tracer &trace, bp_context around,
                          const vec<tree> &names, const vec<traced *> &outputs)
{
  if (trace.effects.n_results)
    return BP_TOO_MANY_RESULTS;
  if (find_nest (loop_around (part)))
    return BP_NOT_FASTER;
  dispatcher variants (pass, trace, pass.vector_bits, false);
  if (bp_reason reason = variants.find (around))
    return reason;
  for (const kernel_plan *plan : variants.plans)
    if (touches_local (*plan))
      return BP_NOT_FASTER;
  commit (part, *variants.plans[0], &variants, names, outputs);
  return BP_ACCEPTED;
}

/* TRACE has run PART.  */
bp_reason
block_rewriter::replace (span part, tracer &trace)
{
  if (bp_reason reason = bp_may_pay (&trace.effects, &trace.old,
                                     &pass.cache.vectors, BP_TURN_BITS))
    if (!count (part).has_loop)
      return reason;
  statement_set own;
  for (unsigned i = pieces[part.first].first; i < pieces[part.end - 1].end;
       i++)
    own.add (statements[i]);
  auto_vec<tree> names;
  auto_vec<traced *> outputs;
  for (unsigned i = pieces[part.first].first; i < pieces[part.end - 1].end;
       i++)
    {
      tree name = defined_by (statements[i]);
      if (!name || !is_used_outside (name, own))
        continue;
      traced *x = trace.find (name);
      if (!x || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
        return BP_UNKNOWN_OPERATION;
      names.safe_push (name);
      outputs.safe_push (x);
      if (!stands_alone (x) && !trace.add_result (x))
        return trace.refusal;
    }
  consult_oracle (trace, own);

  gimple *first = first_access (part);
  bp_context around = {};
  /* Only -O3 unrolls what then grows.  */
  if (count (part).has_loop && !flag_peel_loops
      && trace.n_ops > bp_old_ops (&trace.old))
    around.overhead = (trace.n_ops - bp_old_ops (&trace.old)) / 2;
  around.is_straight = !count (part).has_loop;
  around.competes = may_be_outdone ();
  around.stall = find_stall (trace, own, first);
  if (pass.dispatches)
    return dispatch (part, trace, around, names, outputs);
  kernel_plan plan (trace, pass.cache.words, pass.cache.vectors,
                    pass.vector_bits, false);
  plan.pool.is_in_loop = loop_outer (loop_around (part));
  if (bp_reason reason = plan.find (around))
    return reason;
  commit (part, plan, NULL, names, outputs);
  return BP_ACCEPTED;
}

/* Try to replace exactly PART.  Returns the piece that could not be traced, or
   the end of PART, or UINT_MAX if there is no more to do.  */
unsigned
block_rewriter::attempt (span part)
{
  for (unsigned i = pieces[part.first].first; i < pieces[part.end - 1].end;
       i++)
    if (!may_rewrite (BP_KIND_MEMORY)
        || pass.settled.contains (gimple_bb (statements[i])))
      return UINT_MAX;
  tracer trace (pass.cache, EFFECTS);
  unsigned n = part.first;
  while (n < part.end && run_piece (trace, pieces[n]))
    n++;
  bp_reason reason = n < part.end ? trace.refusal : replace (part, trace);
  if (!reason)
    return UINT_MAX;
  if (dump_file || reason == BP_TRACE_TOO_LONG)
    refuse (gimple_location (first_access (part)), "block of memory", reason);
  return n;
}

bool
only_gathers (const piece &each)
{
  if (!each.stmt || !is_gimple_assign (each.stmt) || gimple_vdef (each.stmt))
    return !each.stmt && !each.has_loop;
  tree_code code = gimple_assign_rhs_code (each.stmt);
  return get_gimple_rhs_class (code) != GIMPLE_BINARY_RHS
         || TREE_CODE_CLASS (code) == tcc_comparison || code == BIT_IOR_EXPR
         || code == BIT_XOR_EXPR || code == PLUS_EXPR
         || code == POINTER_PLUS_EXPR
         || CONSTANT_CLASS_P (gimple_assign_rhs2 (each.stmt));
}

/* Words that are put together from many loads, and stored nowhere.  */
void
block_rewriter::try_gathers (span part)
{
  for (unsigned first = part.first, end; first < part.end; first = end + 1)
    {
      for (end = first; end < part.end && only_gathers (pieces[end])
                        && !count ({ end, end + 1 }).stores;)
        end++;
      census sum = count ({ first, end });
      if ((sum.narrow_loads >= 3 && sum.shifts + 1 >= MIN (sum.loads, 6U)
           && has_neighbours ({ first, end }, sum))
          || sum.lookups >= 2)
        attempt ({ first, end });
    }
}

void
block_rewriter::try_span (span part)
{
  /* Each part is counted afresh, so a long stretch with many cuts has to
     pay.  */
  if (part.first < part.end)
    bp_spend (BP_WORK_STATEMENT,
              pieces[part.end - 1].end - pieces[part.first].first);
  if (!bp_has_budget ())
    return;
  span core = part;
  auto is_end = [this] (unsigned n) {
    census sum = count ({ n, n + 1 });
    return sum.stores || (sum.has_loop && sum.loads);
  };
  while (core.end > core.first && !is_end (core.end - 1))
    core.end--;
  while (core.first < core.end && !is_end (core.first)
         && !count ({ core.first, core.first + 1 }).loads)
    core.first++;
  census sum = count (core);
  /* Fewer statements than these are left to GCC, which merges what is easy. */
  bool only_fills = !sum.loads && sum.stores == sum.constant_stores,
       is_promising
       = (sum.has_loop && (!only_fills || sum.shifts)) || sum.has_odd_shuffle
         || (has_neighbours (core, sum)
             && ((sum.stores >= 4 && sum.loads >= 4)
                 || (sum.stores >= 3 && sum.shifts >= 3)
                 || (sum.stores && sum.loads >= 8 && sum.narrow_loads >= 6
                     && sum.shifts >= 5)));
  unsigned stop = is_promising ? attempt (core) : core.end;
  if (stop == UINT_MAX)
    return try_gathers ({ core.end, part.end });
  if (stop < core.end)
    {
      try_span ({ core.first, stop });
      return try_span ({ stop + (stop == core.first), part.end });
    }
  /* What spoils the whole may lie between its loops.  */
  unsigned first = part.first;
  for (unsigned n = core.first; n < core.end && core.end > core.first + 1; n++)
    if (pieces[n].has_loop)
      {
        try_span ({ first, n });
        try_span ({ n, first = n + 1 });
      }
  if (first > part.first)
    try_span ({ first, part.end });
  else
    try_gathers (part);
}

} // namespace

void
rewrite_blocks (versioner &pass)
{
  auto_vec<stretch *> stretches;
  find_stretches (pass, stretches);
  for (stretch *each : stretches)
    {
      block_rewriter (pass, *each).try_span ({ 0, each->pieces.length () });
      delete each;
    }
}

} // namespace bitperm
