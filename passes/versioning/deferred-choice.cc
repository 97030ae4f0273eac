/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fast loops that have to compete with GCC's vectoriser.

   Nobody can foretell what that will make of a loop.  So both are kept, behind
   a test that GCC cannot decide, until it has made its own:

       if (__bitperm_choice () && guards)
         fast loop, and a copy of the old one for what is left
       else
         the old loop, just as it was

   The two are then priced, and the call becomes a constant.  */
#include "rtl/rtl-passes.h"
#include "versioning/fast-path.h"

namespace bitperm
{
namespace
{

struct choice
{
  /* Numbers, since the garbage collector does not see these.  */
  unsigned marker;
  int loop;
  location_t location;
  note change;
  /* OLD stores nothing unless it has been vectorised.  */
  bp_turn fast, old;
  /* The variables that the loop fills only for itself.  */
  unsigned n_scratch, scratch[BP_MAX_WINDOWS];
  /* Until the alternatives are parted.  */
  basic_block fallback;
  /* The copy of the loop that follows the fast one, or 0.  */
  int tail;
  profile_probability old_share;
  bool is_won;
};

/* Those of the current function.  */
vec<choice> choices;

bool
is_scratch (const choice &each, tree reference)
{
  tree base = get_base_address (reference);
  if (TREE_CODE (base) == TARGET_MEM_REF
      && TREE_CODE (TMR_BASE (base)) == ADDR_EXPR)
    base = TREE_OPERAND (TMR_BASE (base), 0);
  return DECL_P (base)
         && std::count (each.scratch, each.scratch + each.n_scratch,
                        DECL_UID (base));
}

bool
resizes_lanes (const vec<basic_block> &blocks)
{
  for (basic_block bb : blocks)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      if (is_gimple_assign (stmt)
          && (gimple_assign_rhs_code (stmt) == VEC_PACK_TRUNC_EXPR
              || gimple_assign_rhs_code (stmt) == VEC_UNPACK_LO_EXPR))
        return true;
  return false;
}

/* Add one turn of the old LOOP to OLD.  Returns whether it has any vectors. */
bool
tally (const choice &each, class loop *loop, const bp_machine *words,
       bp_turn *old)
{
  auto_vec<basic_block> blocks;
  list_blocks (loop, blocks);
  bool has_vectors = false;
  bp_machine vectors = *words->vectors;
  vectors.place.keeps_lanes = !resizes_lanes (blocks);
  for (basic_block bb : blocks)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      {
        tree target
            = gimple_clobber_p (stmt) ? NULL_TREE : gimple_get_lhs (stmt);
        bool assigns = target && is_gimple_assign (stmt);
        has_vectors
            |= assigns && VECTOR_MODE_P (TYPE_MODE (TREE_TYPE (target)));
        if (assigns && gimple_vdef (stmt) && !is_scratch (each, target))
          old->stored += int_size_in_bytes (TREE_TYPE (target));
        /* Its pointers will share one count, as those of the fast loop do.  */
        if (!is_a<gcond *> (stmt)
            && !(assigns
                 && gimple_assign_rhs_code (stmt) == POINTER_PLUS_EXPR))
          bp_charge_price (words, &old->cost,
                           price_of (words, &vectors, stmt));
      }
  return has_vectors;
}

/* The loop of that NUMBER, unless GCC has removed it.  */
class loop *
find_loop (int number)
{
  class loop *loop
      = number && current_loops && (unsigned)number < number_of_loops (cfun)
            ? get_loop (cfun, number)
            : NULL;
  return loop && loop->header ? loop : NULL;
}

/* Now that the fast loop has won, take the profile's counts from the
   alternative and from all that the vectoriser has put round it.  VERDICT is
   the result of the marker.  */
void
cool_alternative (const choice &each, tree verdict)
{
  class loop *alternative = find_loop (each.loop),
             *tail = find_loop (each.tail);
  use_operand_p use;
  gimple *test;
  if (!alternative || profile_status_for_fn (cfun) != PROFILE_READ
      || !single_imm_use (verdict, &use, &test))
    return;
  calculate_dominance_info (CDI_DOMINATORS);
  calculate_dominance_info (CDI_POST_DOMINATORS);
  basic_block start = gimple_bb (test), top = NULL;
  if (!dominated_by_p (CDI_DOMINATORS, alternative->header, start))
    return;
  /* Stop below the code that the fast loop's path runs too.  */
  for (basic_block bb = alternative->header;
       !dominated_by_p (CDI_POST_DOMINATORS, start, bb)
       && !(tail && dominated_by_p (CDI_DOMINATORS, tail->header, bb));
       bb = get_immediate_dominator (CDI_DOMINATORS, bb))
    top = bb;
  if (!top)
    return;
  auto_vec<basic_block> blocks;
  blocks.safe_push (top);
  for (unsigned n = 0; n < blocks.length (); n++)
    for (basic_block son = first_dom_son (CDI_DOMINATORS, blocks[n]); son;
         son = next_dom_son (CDI_DOMINATORS, son))
      blocks.safe_push (son);
  scale_profile (blocks, each.old_share);
}

/* Price the old loop, if it is still one.  */
void
survey (choice &each, const bp_machine *words)
{
  bp_turn old = {};
  if (class loop *loop = find_loop (each.loop))
    each.old = tally (each, loop, words, &old) ? old : bp_turn ();
}

void
decide (choice &each, const bp_machine *words)
{
  survey (each, words);
  const bp_turn &old = each.old;
  each.is_won = !bp_judge_turns (words, old, each.fast);
  if (dump_file)
    fprintf (
        dump_file,
        "loop %d: %u ops for %u bytes, against %u for %u in the fast loop\n",
        each.loop, old.cost.ops, old.stored, each.fast.cost.ops,
        each.fast.stored);
  if (!each.is_won)
    return (void)refuse (each.location, "code over memory",
                         BP_VECTORISES_BETTER);
  report_change (each.location, each.change);
}

void
for_each_choice (void (*operation) (choice &, const bp_machine *))
{
  if (choices.is_empty ())
    return;
  bp_machine words = current_machine (), vectors = current_vector_machine ();
  words.place.hoists_constants = vectors.place.hoists_constants = true;
  words.vectors = &vectors;
  for (choice &each : choices)
    operation (each, &words);
}

const int max_vectorised_tails = 4;

/* A loop that starts where another stopped is harder to vectorise.  So a copy
   does that, and the loop itself starts at its beginning again.  */
void
part (choice &each)
{
  class loop *loop = get_loop (cfun, each.loop);
  edge skipping = single_succ_edge (each.fallback);
  gphi *is_fast
      = create_phi_node (make_ssa_name (boolean_type_node), skipping->dest);
  for (edge way : skipping->dest->preds)
    add_phi_arg (is_fast,
                 constant_boolean_node (way != skipping, boolean_type_node),
                 way, UNKNOWN_LOCATION);
  profile_probability all = profile_probability::always ();
  initialize_original_copy_tables ();
  class loop *tail
      = loop_version (loop,
                      build2 (EQ_EXPR, boolean_type_node,
                              gimple_phi_result (is_fast), boolean_false_node),
                      NULL, profile_probability::even (),
                      profile_probability::even (), all, all, true);
  free_original_copy_tables ();
  loop->dont_vectorize = false;
  if (!tail)
    return;
  each.tail = tail->num;
  tail->any_estimate = false;
  /* A pragma that asks for unrolling is obeyed in the loop itself.  */
  if (tail->unroll > 1)
    tail->unroll = 0;
  /* GCC may take as long over each as over the loop itself.  */
  tail->dont_vectorize |= &each - choices.begin () >= max_vectorised_tails;
  bp_spend (BP_WORK_NEW_STATEMENT, count_statements (tail));
  auto_vec<basic_block> blocks;
  list_blocks (tail, blocks);
  scale_profile (blocks, each.old_share);
  for (gphi_iterator gsi = gsi_start_nonvirtual_phis (loop->header);
       !gsi_end_p (gsi); gsi_next_nonvirtual_phi (&gsi))
    {
      use_operand_p start
          = PHI_ARG_DEF_PTR_FROM_EDGE (gsi.phi (), loop_preheader_edge (loop));
      gphi *merge
          = TREE_CODE (USE_FROM_PTR (start)) == SSA_NAME
                ? dyn_cast<gphi *> (SSA_NAME_DEF_STMT (USE_FROM_PTR (start)))
                : NULL;
      if (merge && gimple_bb (merge) == skipping->dest)
        SET_USE (start,
                 unshare_expr (PHI_ARG_DEF_FROM_EDGE (merge, skipping)));
    }
  update_ssa (TODO_update_ssa);
}

} // namespace

void
defer_choice (gcond *test, basic_block fallback, class loop *loop,
              profile_probability old_share, const kernel_plan &plan,
              note change)
{
  tree marker = build_fn_decl (
      "__bitperm_choice",
      build_function_type_list (boolean_type_node, NULL_TREE));
  TREE_READONLY (marker) = 1;
  gcall *call = gimple_build_call (marker, 0);
  gimple_call_set_lhs (call, make_ssa_name (boolean_type_node));
  gimple_stmt_iterator gsi = gsi_for_stmt (test);
  gsi_insert_before (&gsi, call, GSI_SAME_STMT);
  gimple_cond_set_condition (test, NE_EXPR, gimple_call_lhs (call),
                             boolean_false_node);
  update_stmt (test);
  /* Either side may be the one that stays, so neither may go cold.  */
  for (edge way : gimple_bb (test)->succs)
    way->probability = profile_probability::even ();

  const bp_effects &effects = plan.trace.effects;
  choice &added = *choices.safe_push (
      { DECL_UID (marker),
        loop->num,
        gimple_location (test),
        change,
        { plan.kernel.cost, bp_count_stored (&effects) } });
  added.fallback = fallback;
  added.old_share = old_share;
  for (unsigned n = 0; n < effects.n_windows; n++)
    if (effects.window[n].is_dead)
      added.scratch[added.n_scratch++]
          = DECL_UID (object_of (plan.trace, effects.window[n]));
  count_change (added.location, change);
}

void
part_alternatives ()
{
  if (choices.is_empty ())
    return;
  loop_optimizer_init (LOOPS_NORMAL);
  for (choice &each : choices)
    if (each.fallback)
      part (each);
  loop_optimizer_finalize ();
}

void
survey_choices (function *)
{
  for_each_choice (survey);
}

void
make_choices (function *fn)
{
  if (choices.is_empty ())
    return;
  for_each_choice (decide);
  /* GCC may have moved or copied the calls.  */
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple_stmt_iterator gsi = gsi_start_bb (bb); !gsi_end_p (gsi);
         gsi_next (&gsi))
      for (const choice &each : choices)
        {
          gcall *call = dyn_cast<gcall *> (gsi_stmt (gsi));
          if (!call || !gimple_call_fndecl (call)
              || DECL_UID (gimple_call_fndecl (call)) != each.marker)
            continue;
          tree name = gimple_call_lhs (call),
               outcome
               = constant_boolean_node (each.is_won, boolean_type_node);
          if (name && each.is_won)
            cool_alternative (each, name);
          gsi_replace (&gsi,
                       name ? (gimple *)gimple_build_assign (name, outcome)
                            : gimple_build_nop (),
                       false);
        }
  free_dominance_info (CDI_POST_DOMINATORS);
  choices.release ();
}

} // namespace bitperm
