/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "versioning/fast-path.h"
#include "versioning/sides.h"

namespace bitperm
{

/* Some of GCC's passes take time in the square of a function's blocks.  By
   this many, that is half of it.  */
static const unsigned many_blocks = 2000;

/* A stream's blocks and its tail cost GCC as much as this many statements.  */
static const unsigned stream_statements = 60;

/* The number of the last function that was given one.  */
static int last_versioned = -1;

bool
has_fast_path (function *fn)
{
  return fn->funcdef_no == last_versioned;
}

static void
charge_blocks (unsigned count)
{
  bp_spend (BP_WORK_NEW_BLOCK,
            (uint64_t)count
                * (1 + n_basic_blocks_for_fn (cfun) / many_blocks));
}

fast_path::fast_path (versioner &pass, const tracer &trace, edge entry,
                      location_t location)
    : writer (trace.values), pass (pass), trace (trace), location (location)
{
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

basic_block
fast_path::new_block (profile_count count)
{
  charge_blocks (1);
  basic_block bb = create_empty_bb (current);
  add_bb_to_loop (bb, head->loop_father);
  bb->count = count;
  pass.settled.add (bb);
  return bb;
}

void
fast_path::flush (gimple_seq seq)
{
  for (gimple *stmt = writer.front; stmt; stmt = stmt->next)
    n_ahead++;
  gimple_seq_add_seq_without_update (&writer.front, seq);
  gimple_seq_set_location (writer.front, location);
  gimple_stmt_iterator end = gsi_last_bb (current);
  gsi_insert_seq_after (&end, writer.front, GSI_NEW_STMT);
  writer.front = NULL;
}

basic_block
fast_path::advance ()
{
  flush ();
  return current = make_single_succ_edge (current, new_block (current->count),
                                          EDGE_FALLTHRU)
                       ->dest;
}

void
fast_path::branch (tree_code code, tree a, tree b, basic_block elsewhere,
                   profile_probability holds)
{
  gimple_seq_add_stmt_without_update (
      &writer.front, gimple_build_cond (code, a, b, NULL_TREE, NULL_TREE));
  flush ();
  make_edge (current, elsewhere, EDGE_FALSE_VALUE)->probability
      = holds.invert ();
  edge onward = make_edge (
      current, new_block (current->count.apply_probability (holds)),
      EDGE_TRUE_VALUE);
  onward->probability = holds;
  current = onward->dest;
}

/* A test of k would give (size_t) k + 1 a range on one path.  GCC 12's value
   numbering then equates that with (size_t) (uint8_t) (k + 1) on every path.
   So a guard tells GCC nothing about any value but its own.  */
tree
fast_path::hide (tree x)
{
  return TREE_CODE (x) == SSA_NAME && INTEGRAL_TYPE_P (TREE_TYPE (x))
             ? build_veil (&writer.front, x)
             : x;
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

/* A and B reveal nothing.  */
void
fast_path::require (tree_code code, tree a, tree b)
{
  branch (code, a, b, fallback,
          profile_probability::very_likely ().guessed ());
  start = current;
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
fast_path::add_guards (tree last, const bp_guards &guards)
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
  writer.set_turn (gimple_convert (&writer.front, sizetype, last),
                   &writer.front);
  for (unsigned n = 0; n < guards.count; n++)
    add_guard (guards.guard[n], n < guards.n_wide ? word_type (64) : sizetype);
  writer.is_guarded = true;
}

void
fast_path::write (const kernel_plan &plan, gimple_seq *seq)
{
  written = &plan;
  gimple_seq_add_stmt_without_update (seq, build_fence ());
  kernel_arguments arguments;
  write_arguments (trace, plan.kernel, writer, seq, arguments);
  is_written
      = write_kernel (plan.kernel, arguments, &writer.front, seq, results);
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

/* GCC will copy the path for each turn that a pragma unrolls around it.  A
   block's kernel only takes the place of old code.  */
bool
fast_path::afford_copies () const
{
  double copies = 1;
  for (class loop *loop = head->loop_father; loop; loop = loop_outer (loop))
    if (loop->unroll > 1 && loop->unroll != USHRT_MAX)
      copies *= loop->unroll;
  double statements
      = (copies - 1) * 2
        * (n_ahead
           + (stream ? stream_statements + written->kernel.cost.ops : 0));
  if (statements > 0
      && statements * (int)BP_WORK_NEW_STATEMENT > (double)bp_budget)
    return false;
  bp_spend (BP_WORK_NEW_STATEMENT, (uint64_t)statements);
  return true;
}

bool
fast_path::commit (basic_block body, const vec<basic_block> &old, edge exit,
                   const vec<tree> &names, note change)
{
  const bp_effects &effects = trace.effects;
  auto_vec<tree> scratch;
  for (unsigned n = 0; n < effects.n_windows; n++)
    if (effects.window[n].is_dead)
      scratch.safe_push (object_of (trace, effects.window[n]));
  /* Most are conversions and sums that GCC folds at once.  */
  bp_spend (BP_WORK_NEW_STATEMENT, n_ahead / 4);
  bp_reason refusal
      = n_ahead > BP_MAX_STATEMENTS_AHEAD ? BP_TOO_MUCH_AHEAD
        : !is_written                     ? BP_CANNOT_EMIT
        : writer.has_read_early           ? BP_READS_TOO_EARLY
        : !afford_copies ()               ? BP_OUT_OF_BUDGET
        : !may_change ()                  ? BP_EXCLUDED
        : !verify_fast_path (location, { find_edge (head, fallback), body,
                                         exit, names, writer.loads, scratch })
            ? BP_UNVERIFIED
            : BP_ACCEPTED;
  gcond *test = as_a<gcond *> (gsi_stmt (gsi_last_bb (head)));
  if (refusal)
    {
      gimple_cond_make_false (test);
      return refuse (location, "code over memory", refusal);
    }
  forget_variables (start, old);
  last_versioned = cfun->funcdef_no;
  count_change (location, change);
  contender entrant = { location, change };
  entrant.old_share = old_share;
  if (written)
    {
      entrant.wipes_words = bp_wipes_words (&written->pool, &written->kernel);
      entrant.is_open = runs == 0;
      entrant.cost
          = { written->whole_cost,
              runs > 0 ? runs : (double)nominal_turns / turns_at_once };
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
  if (competes && stream)
    keep_alternative (stream, fallback, old_share);
  return true;
}

} // namespace bitperm
