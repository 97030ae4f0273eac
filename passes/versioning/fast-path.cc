/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "versioning/fast-path.h"
#include "versioning/sides.h"

namespace bitperm
{

/* A stream's blocks and its tail cost GCC as much as this many statements.  */
static const unsigned stream_statements = 60;

fast_path::fast_path (versioner &pass, const tracer &trace, edge entry,
                      location_t location)
    : flow_writer (NULL, NULL, location, pass.settled), writer (trace.values),
      pass (pass), trace (trace)
{
  front = &writer.front;
  free_dominance_info (CDI_DOMINATORS);
  charge_blocks (2);
  current = head = split_edge (entry);
  fallback = split_edge (single_succ_edge (head));
  remove_edge (single_succ_edge (head));
  pass.has_changed_flow = true;
  pass.settled.add (head);
  pass.settled.add (fallback);
  require (EQ_EXPR, boolean_true_node, boolean_true_node);
}

void
fast_path::guard (tree_code code, tree a, tree b)
{
  /* GCC could not see afterwards that it always holds.  */
  tree outcome = gimple_simplify (code, boolean_type_node, a, b, NULL,
                                  follow_all_ssa_edges);
  if (outcome && integer_onep (outcome))
    return;
  a = hide (a);
  require (code, a, hide (b));
}

gcond *
fast_path::require (tree_code code, tree a, tree b)
{
  gcond *test = branch (code, a, b, fallback,
                        profile_probability::very_likely ().guessed ());
  start = current;
  return test;
}

/* Add TEST, in the unsigned TYPE.  */
void
fast_path::add_guard (const bp_guard &test, tree type)
{
  gimple_seq *seq = &writer.front;
  tree x = writer.sum (test.x, type), y = writer.sum (test.y, type);
  if (test.kind == BP_AT_LEAST)
    return guard (GE_EXPR, x, y);
  if (test.kind == BP_SAME_SIGN)
    return guard (
        GE_EXPR,
        gimple_convert (seq, ssizetype,
                        gimple_build (seq, BIT_XOR_EXPR, type, x, y)),
        ssize_int (0));
  x = hide (x);
  y = hide (y);
  tree gap
      = hide (gimple_convert (seq, ssizetype, writer.sum (test.gap, type))),
      are_apart = gimple_build (seq, GE_EXPR, boolean_type_node, x, y),
      is_harmless = gimple_build (
          seq, test.kind == BP_AT_LEAST_UNLESS_TWINS ? EQ_EXPR : GE_EXPR,
          boolean_type_node, gap, ssize_int (0));
  require (NE_EXPR,
           gimple_build (seq, BIT_IOR_EXPR, boolean_type_node, are_apart,
                         is_harmless),
           boolean_false_node);
}

void
fast_path::add_guards (tree last, const bp_guards &guards, tree exact)
{
  /* The periods are counted in a sizetype, and up to a turn past LAST.  */
  uint64_t most = TYPE_PRECISION (TREE_TYPE (last)) > POINTER_SIZE
                      ? MIN (guards.last_turn, bp_ones (POINTER_SIZE - 1))
                      : guards.last_turn;
  tree type = TREE_TYPE (last);
  if (most < bp_ones (TYPE_PRECISION (type)))
    {
      /* A large constant would take several instructions.  */
      if (most > UINT32_MAX)
        guard (EQ_EXPR,
               gimple_build (
                   &writer.front, RSHIFT_EXPR, type, last,
                   build_int_cst (integer_type_node, floor_log2 (most))),
               build_zero_cst (type));
      else
        guard (LE_EXPR, last, build_int_cstu (type, most));
    }
  last = gimple_convert (&writer.front, sizetype, last);
  exact = exact ? gimple_convert (&writer.front, sizetype, exact) : last;
  for (unsigned n = 0; n < guards.count; n++)
    {
      bool is_wide = n < guards.n_wide;
      writer.set_turn (is_wide ? last : exact, &writer.front);
      add_guard (guards.guard[n], is_wide ? word_type (64) : sizetype);
    }
  writer.is_guarded = true;
}

void
fast_path::write (const kernel_plan &plan, gimple_seq *seq, tree done,
                  unsigned periods)
{
  written = &plan;
  gimple_seq_add_stmt_without_update (seq, build_fence ());
  kernel_arguments arguments;
  write_arguments (trace, plan.kernel, writer, seq, arguments);
  for (unsigned n = 0; done && n < trace.effects.n_windows; n++)
    if (int64_t step = trace.effects.window[n].address.step)
      arguments.limit[n] = gimple_build (
          seq, PLUS_EXPR, ssizetype,
          gimple_build (seq, MULT_EXPR, ssizetype,
                        gimple_convert (seq, ssizetype, done),
                        ssize_int (step)),
          ssize_int (bp_limit_of_none (&trace.effects.window[n], periods)));
  is_written
      &= write_kernel (plan.kernel, arguments, &writer.front, seq, results);
  bp_spend (BP_WORK_NEW_STATEMENT,
            plan.kernel.n_operations + plan.kernel.cost.ops);
}

basic_block
fast_path::make_join (edge way)
{
  basic_block join = split_edge (way);
  pass.settled.add (join);
  return join;
}

void
fast_path::rejoin (basic_block end)
{
  flush ();
  joining = make_single_succ_edge (current, end, EDGE_FALLTHRU);
}

tree
fast_path::merge (tree old_value, tree new_value)
{
  basic_block end = joining->dest;
  gphi *phi = create_phi_node (make_ssa_name (TREE_TYPE (old_value)), end);
  for (unsigned n = 0; n < EDGE_COUNT (end->preds); n++)
    add_phi_arg (
        phi,
        unshare_expr (EDGE_PRED (end, n) == joining ? new_value : old_value),
        EDGE_PRED (end, n), location);
  return gimple_phi_result (phi);
}

/* A block's kernel only takes the place of old code, unless that is a loop. */
unsigned
fast_path::count_growth (const vec<basic_block> &old) const
{
  bool replaces_loop
      = std::any_of (old.begin (), old.end (), [] (basic_block bb) {
          return bb == bb->loop_father->header;
        });
  return n_ahead + (stream ? stream_statements : 0)
         + (replaces_loop && written ? written->kernel.cost.ops : 0);
}

bool
fast_path::verify (basic_block body, edge exit, const vec<tree> &names) const
{
  const bp_effects &effects = trace.effects;
  auto_vec<tree> scratch;
  for (unsigned n = 0; n < effects.n_windows; n++)
    if (effects.window[n].is_dead)
      scratch.safe_push (object_of (trace, effects.window[n]));
  fast_path_shape shape
      = { find_edge (head, fallback), body, exit, names, writer.loads, scratch,
          remembered_levels };
  for (tree set : level_sets)
    {
      shape.levels_found = set;
      if (!verify_fast_path (location, shape))
        return false;
    }
  return remembered_levels || verify_fast_path (location, shape);
}

/* Let the path, which starts with TEST, stay or compete.  */
void
fast_path::enter (gcond *test, const vec<basic_block> &old, note change)
{
  if (pass.dispatches)
    {
      site.location = location;
      site.runs = runs;
      site.turns_at_once = turns_at_once;
      site.stream = stream ? stream->num : 0;
      return defer_levels (test, site);
    }
  contender entrant = { location, change };
  entrant.old_share = old_share;
  if (written)
    {
      entrant.wipes_words = bp_wipes_words (&written->pool, &written->kernel);
      entrant.is_open = runs == 0;
      entrant.cost
          = { written->whole_cost,
              runs > 0 ? runs : (double)nominal_turns / turns_at_once };
      entrant.cost.loose_ops = stream ? stream_overhead : 0;
      entrant.stream = stream ? stream->num : 0;
    }
  if (!competes)
    {
      scale_profile (old, old_share);
      confirm (entrant);
    }
  else if (nest)
    enter_block (nest, entrant, head, old);
  else
    defer_choice (test, { entrant }, false);
}

bool
fast_path::commit (basic_block body, const vec<basic_block> &old, edge exit,
                   const vec<tree> &names, note change)
{
  /* Most are conversions and sums that GCC folds at once.  */
  bp_spend (BP_WORK_NEW_STATEMENT, n_ahead / 4);
  bp_reason refusal = n_ahead > BP_MAX_STATEMENTS_AHEAD ? BP_TOO_MUCH_AHEAD
                      : !is_written                     ? BP_CANNOT_EMIT
                      : writer.has_read_early           ? BP_READS_TOO_EARLY
                      : !afford_copies (head->loop_father, count_growth (old))
                          ? BP_OUT_OF_BUDGET
                      : !may_change ()              ? BP_EXCLUDED
                      : !verify (body, exit, names) ? BP_UNVERIFIED
                                                    : BP_ACCEPTED;
  gcond *test = as_a<gcond *> (gsi_stmt (gsi_last_bb (head)));
  if (refusal)
    {
      gimple_cond_make_false (test);
      return refuse (location, "code over memory", refusal);
    }
  forget_variables (start, old);
  note_fast_path ();
  note_sources_of_warnings (location, old);
  count_change (location, change);
  enter (test, old, change);
  if (competes && stream)
    keep_alternative (stream, fallback, old_share, pass.dispatches);
  return true;
}

} // namespace bitperm
