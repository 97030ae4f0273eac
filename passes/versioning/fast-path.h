/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel, and the path that takes it round the old code.

     entry -> head -> guard -> ... -> guard -> kernel -> join
                |       |               |                  ^
                +-------+--> fallback <-+--> old code -----+

   The head's test is a constant.  Until the rewrite is verified, it can still
   be made false, and GCC then deletes the whole path.  */

#ifndef BITPERM_VERSIONING_FAST_PATH_H
#define BITPERM_VERSIONING_FAST_PATH_H

#include "trace/induction.h"
#include "verify/verify.h"
#include "versioning/deferred-choice.h"
#include "versioning/flow-writer.h"
#include "versioning/level-choice.h"

namespace bitperm
{

/* A kernel for a trace, which gets its guards with the first.  */
struct kernel_plan
{
  /* It is for the VECTORS of WIDTH bits, or for WORDS if that is 0.  */
  kernel_plan (tracer &trace, const bp_machine &words,
               const bp_machine &vectors, unsigned width, bool is_stream);
  /* Plan and judge, once the oracle has been consulted.  */
  bp_reason find (bp_context around);
  /* From one run of the kernel to the next, in the mean; see BP_CYCLE.  */
  double
  time () const
  {
    return bp_mean_time (&words, &kernel.cost);
  }
  /* CHANGE, with the figures.  */
  note describe (note change) const;

  tracer &trace;
  const unsigned width;
  bp_machine words, vectors, borrowed;
  bp_pool pool = {};
  bp_kernel kernel;
  /* One run of it, with its guards, wipes and count.  */
  bp_cost whole_cost;
  /* It was searched for in vain.  */
  bool lacks_kernel = false;
};

class fast_path : public flow_writer
{
public:
  fast_path (versioner &pass, const tracer &trace, edge entry,
             location_t location);

  /* Go to the fallback unless A is CODE to B, of which GCC learns nothing.  */
  void guard (tree_code code, tree a, tree b);
  /* The same for A and B that reveal nothing.  */
  gcond *require (tree_code code, tree a, tree b);
  /* Add the last tests, GUARDS.  LAST is the last turn's T, of any unsigned
     type.  With EXACT, overlaps are tested up to that T instead, which is
     negative if the only turn is cut short.  */
  void add_guards (tree last, const bp_guards &guards, tree exact = NULL_TREE);
  /* Write the kernel to SEQ.  With DONE, a sizetype, it does only that many of
     its PERIODS.  */
  void write (const kernel_plan &plan, gimple_seq *seq, tree done = NULL_TREE,
              unsigned periods = 0);
  /* A block for the path to rejoin, on the edge WAY.  */
  basic_block make_join (edge way);
  /* Lead the path to END, which has no PHI yet.  */
  void rejoin (basic_block end);
  /* Give the join a PHI of OLD_VALUE and NEW_VALUE.  */
  tree merge (tree old_value, tree new_value);
  /* Keep the path if it verifies, and report it as CHANGE.  It goes round the
     blocks OLD.  Both ways end at EXIT, and must agree on NAMES.  */
  bool commit (basic_block body, const vec<basic_block> &old, edge exit,
               const vec<tree> &names, note change);

  affine_writer writer;
  basic_block fallback;
  /* For join_results.  */
  auto_vec<tree> results;
  /* The path stays only if it beats what GCC makes of the old code.  That is
     the loop of a STREAM, or else all of a NEST, or else just a block.  */
  bool competes = false;
  class loop *stream = NULL, *nest = NULL;
  /* The runs of the kernel that do the old code's work, or 0 if that is a loop
     whose count is not known.  */
  double runs = 1;
  /* The turns of that loop that each run does.  */
  unsigned turns_at_once = 1;
  /* How much of its work the old code keeps.  */
  profile_probability old_share = profile_probability::very_unlikely ();
  /* GCC can emit all of it.  */
  bool is_written = true;

  /* If it calls variants: those calls, the name that loads the CPU's levels,
     and a value of that for which each call is made.  */
  dispatch_site site = {};
  tree remembered_levels = NULL_TREE;
  auto_vec<tree, n_cpu_levels> level_sets;

private:
  void add_guard (const bp_guard &test, tree type);
  unsigned count_growth (const vec<basic_block> &old) const;
  bool verify (basic_block body, edge exit, const vec<tree> &names) const;
  void enter (gcond *test, const vec<basic_block> &old, note change);

  versioner &pass;
  const tracer &trace;
  /* The first block, and the one after the guards.  */
  basic_block head, start;
  edge joining = NULL;
  const kernel_plan *written = NULL;
};

/* likely-count.cc.  The most turns that LOOP, which PROOF is for, is likely to
   make.  */
uint64_t count_likely_turns (const induction &proof, class loop *loop);

/* hints.cc.  Say if other flags would make the stream of PROOF much faster
   than TIME for each period or, if that is 0, than its old loop.  */
void suggest_wider_vectors (induction &proof, statement_set &own, double time,
                            location_t location);

/* handover.cc.  A path that does the first turns of a loop, and then enters
   it.  */

/* Fill OWN, and find the ways into and out of LOOP.  Fails unless it can be
   traced, and has one of each.  */
bp_reason survey_loop (class loop *loop, statement_set &own, edge *entry,
                       edge *exit);
/* The turns that PROOF's loop will surely make, times what each closes of its
   count.  Unless IS_UNGUARDED, a guard first sees that the count is ahead.  */
tree build_distance (fast_path &path, const induction &proof,
                     bool is_unguarded);
/* The starting values of what it carries.  */
void list_carried (const induction &proof, vec<tree> &values);
/* Enter the loop after PERIODS, with CARRIED, and commit.  */
bool hand_over (fast_path &path, const induction &proof, tree periods,
                const vec<tree> &carried, basic_block body, note change);

} // namespace bitperm

#endif
