/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Giving GCC a copy of the old code that no fast path disturbs.  */

#include "versioning/deferred-choice.h"
#include "versioning/stretches.h"

namespace bitperm
{
namespace
{

/* GCC's passes over GIMPLE take twice as long on a nest.  This many statements
   cost it a tenth of a function's budget.  */
const unsigned max_nest_statements = 600;
/* GCC may take as long over each as over the loop itself.  */
const unsigned max_vectorised_tails = 4;

struct shared_loop
{
  int loop;
  basic_block fallback;
  profile_probability old_share;
  bool is_for_variants;
};

struct nest_notes
{
  int loop;
  std::vector<contender> entrants;
  std::vector<basic_block> heads, old, unrolled;
};

/* Until the end of the pass.  */
std::vector<shared_loop> shared_loops;
std::vector<nest_notes> nests;

/* The numbers of the variants' tails, and of the function that has them.  */
std::vector<int> variant_tails;
int tails_owner = -1;

nest_notes *
notes_on (class loop *loop)
{
  for (nest_notes &each : nests)
    if (each.loop == loop->num)
      return &each;
  return NULL;
}

nest_notes &
enter (class loop *nest, const contender &entrant)
{
  if (!notes_on (nest))
    nests.push_back ({ nest->num });
  notes_on (nest)->entrants.push_back (entrant);
  return *notes_on (nest);
}

/* Whether LOOP is short, and has no call.  A fast path has one.  */
bool
may_copy (class loop *loop)
{
  auto_vec<basic_block> blocks;
  list_blocks (loop, blocks);
  bp_spend (BP_WORK_VISIT, blocks.length ());
  statement_set own;
  for (basic_block bb : blocks)
    if (!add_traceable (bb, own) || own.elements () > max_nest_statements
        || (bb->loop_father != loop && bb == bb->loop_father->header
            && !may_be_counted (bb->loop_father)))
      return false;
  return loop->latch;
}

/* Run LOOP if CONDITION holds, and else the copy that is returned.  The caller
   frees the tables of copies.  */
class loop *
version (class loop *loop, tree condition, basic_block *test)
{
  profile_probability all = profile_probability::always (),
                      half = profile_probability::even ();
  initialize_original_copy_tables ();
  class loop *copy
      = loop_version (loop, condition, test, half, half, all, all, true);
  if (copy)
    bp_spend (BP_WORK_NEW_STATEMENT, count_statements (copy));
  return copy;
}

/* A loop that starts where another stopped is harder to vectorise, and has a
   test before it.  So a copy does that, and the loop itself starts at its
   beginning again.  */
void
part (const shared_loop &each, bool may_vectorise_tail)
{
  class loop *loop = get_loop (cfun, each.loop);
  edge skipping = single_succ_edge (each.fallback);
  gphi *is_fast
      = create_phi_node (make_ssa_name (boolean_type_node), skipping->dest);
  for (edge way : skipping->dest->preds)
    add_phi_arg (is_fast,
                 constant_boolean_node (way != skipping, boolean_type_node),
                 way, UNKNOWN_LOCATION);
  class loop *tail
      = version (loop,
                 build2 (EQ_EXPR, boolean_type_node,
                         gimple_phi_result (is_fast), boolean_false_node),
                 NULL);
  free_original_copy_tables ();
  loop->dont_vectorize = false;
  if (!tail)
    return;
  if (each.is_for_variants)
    {
      if (tails_owner != cfun->funcdef_no)
        variant_tails.clear ();
      tails_owner = cfun->funcdef_no;
      variant_tails.push_back (tail->num);
    }
  tail->any_estimate = false;
  /* Where it never runs, GCC may work out a count that overflows.  */
  tail->warned_aggressive_loop_optimizations = true;
  /* A pragma that asks for unrolling is obeyed in the loop itself.  */
  if (tail->unroll > 1)
    tail->unroll = 0;
  tail->dont_vectorize |= !may_vectorise_tail;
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

gcond *
test_of (basic_block bb)
{
  return as_a<gcond *> (gsi_stmt (gsi_last_bb (bb)));
}

/* The copy is the old code again, once its fast paths are shut.  */
void
copy_nest (const nest_notes &each)
{
  basic_block test;
  class loop *copy = version (get_loop (cfun, each.loop),
                              build2 (EQ_EXPR, boolean_type_node,
                                      boolean_true_node, boolean_true_node),
                              &test);
  if (copy)
    {
      for (basic_block head : each.heads)
        gimple_cond_make_false (test_of (get_bb_copy (head)));
      for (basic_block header : each.unrolled)
        get_bb_copy (header)->loop_father->unroll = 0;
      defer_choice (test_of (test), each.entrants, true);
    }
  else
    std::for_each (each.entrants.begin (), each.entrants.end (), confirm);
  free_original_copy_tables ();
  auto_vec<basic_block> old;
  for (basic_block bb : each.old)
    old.safe_push (bb);
  scale_profile (old, each.entrants[0].old_share);
  update_ssa (TODO_update_ssa);
}

} // namespace

/* GCC may unroll the counted loops, and then vectorise the one around them. */
class loop *
find_nest (class loop *innermost)
{
  for (class loop *loop = innermost; loop_outer (loop);
       loop = loop_outer (loop))
    if (notes_on (loop))
      return loop;
  class loop *nest = NULL;
  for (class loop *loop = innermost;
       loop_outer (loop) && (!nest || may_be_counted (nest))
       && may_copy (loop);
       loop = loop_outer (loop))
    nest = loop;
  return nest;
}

void
enter_unrolling (class loop *nest, const contender &entrant, class loop *loop)
{
  enter (nest, entrant).unrolled.push_back (loop->header);
}

void
enter_block (class loop *nest, const contender &entrant, basic_block head,
             const vec<basic_block> &old)
{
  nest_notes &own = enter (nest, entrant);
  own.heads.push_back (head);
  own.old.insert (own.old.end (), old.begin (), old.end ());
}

void
keep_alternative (class loop *loop, basic_block fallback,
                  profile_probability old_share, bool is_for_variants)
{
  shared_loops.push_back ({ loop->num, fallback, old_share, is_for_variants });
}

bool
is_in_variant_tail (class loop *loop)
{
  for (; loop && tails_owner == cfun->funcdef_no; loop = loop_outer (loop))
    if (std::binary_search (variant_tails.begin (), variant_tails.end (),
                            loop->num))
      return true;
  return false;
}

void
copy_alternatives ()
{
  if (shared_loops.empty () && nests.empty ())
    return;
  loop_optimizer_init (LOOPS_NORMAL);
  for (unsigned n = 0; n < shared_loops.size (); n++)
    part (shared_loops[n], n < max_vectorised_tails);
  std::for_each (nests.begin (), nests.end (), copy_nest);
  loop_optimizer_finalize ();
  shared_loops.clear ();
  nests.clear ();
}

} // namespace bitperm
