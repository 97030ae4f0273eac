/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Counted loops that only move bits, and loads of bits that were moved through
   local memory.  Each becomes shifts and masks, which later passes plan.

     for (i = 0; i < 32; i++)             r = (x << 31 & 0x80000000) | ...
       r = r << 1 | (x >> table[i] & 1);

   A loop that fills an array can go only if every reader of the array does. */

#include "gimple/interpret.h"

namespace bitperm
{
namespace
{

struct output
{
  tree name, constant;
  bp_map *map;
};

/* A loop, or a lone load, that was run to its end.  */
struct candidate
{
  class loop *loop;
  gimple *load;
  edge entry, exit;
  /* Where its loads and its replacement go, once ENTRY is split.  */
  basic_block landing;
  unsigned first_output, end_output;
};

bool
refuse (const candidate &each, bp_reason reason)
{
  return each.loop
             ? bitperm::refuse (location_of_loop (each.loop), "loop", reason)
             : bitperm::refuse (gimple_location (each.load), "load", reason);
}

bp_kind
kind_of (const candidate &each)
{
  return each.loop ? BP_KIND_LOOPS : BP_KIND_BITS;
}

class loop_rewriter final : public source_finder
{
public:
  explicit loop_rewriter (function *fn) : fn (fn), runner (fn, &budget) {}
  ~loop_rewriter () override { bp_release (&arena); }
  void survey ();
  void choose ();
  void commit ();

private:
  tree source (unsigned number) final;
  unsigned source_width (unsigned number) final;
  bool add_output (tree name);
  bool add_outputs (class loop *loop);
  basic_block try_loop (class loop *loop, basic_block previous);
  void observe_block (basic_block bb);
  bp_reason judge (const candidate &each, bp_removal *removal);
  bp_local_set find_readers ();
  basic_block landing_for (candidate &each);
  bool replace_load (const candidate &each, const bp_removal *removal);
  bool replace_loop (candidate &each, const bp_removal *removal);

  function *fn;
  unsigned budget = BP_MAX_RUN_STATEMENTS;
  interpreter runner;
  bp_arena arena = {};
  auto_vec<candidate> candidates;
  /* For each of them.  */
  auto_vec<bp_removal> removals;
  auto_vec<output> outputs;
  auto_vec<tree> loaded;
  /* Those that were run to their end.  */
  auto_vec<class loop *> known_loops;
  bp_local_set filled_by_loops = 0;
};

/* The one edge into LOOP or, if LEAVING, out of it; null if there are more. */
edge
only_edge (class loop *loop, const vec<basic_block> &blocks, bool leaving)
{
  edge found = NULL, each;
  edge_iterator iterator;
  for (basic_block bb : blocks)
    FOR_EACH_EDGE (each, iterator, (leaving ? bb->succs : bb->preds))
      if (!flow_bb_inside_loop_p (loop, leaving ? each->dest : each->src))
        {
          if (found || each->flags & EDGE_COMPLEX)
            return NULL;
          found = each;
        }
  return found;
}

/* The names that LOOP defines, virtual ones too.  */
void
list_definitions (class loop *loop, vec<tree> &names)
{
  auto_vec<basic_block> blocks;
  list_blocks (loop, blocks);
  tree name;
  ssa_op_iter iterator;
  for (basic_block bb : blocks)
    {
      for (gphi_iterator gsi = gsi_start_phis (bb); !gsi_end_p (gsi);
           gsi_next (&gsi))
        names.safe_push (gimple_phi_result (gsi.phi ()));
      for (gimple_stmt_iterator gsi = gsi_start_bb (bb); !gsi_end_p (gsi);
           gsi_next (&gsi))
        FOR_EACH_SSA_TREE_OPERAND (name, gsi_stmt (gsi), iterator,
                                   SSA_OP_ALL_DEFS)
          names.safe_push (name);
    }
}

/* With a null VALUE, only debug statements use NAME there.  */
void
replace_uses_after (tree name, class loop *loop, tree value)
{
  gimple *user;
  use_operand_p use;
  imm_use_iterator iterator;
  FOR_EACH_IMM_USE_STMT (user, iterator, name)
    if (!flow_bb_inside_loop_p (loop, gimple_bb (user)))
      {
        if (value)
          FOR_EACH_IMM_USE_ON_STMT (use, iterator)
            SET_USE (use, value);
        else if (BP_ASSUME (gimple_debug_bind_p (user)))
          gimple_debug_bind_reset_value (user);
        update_stmt (user);
      }
}

bool
loop_rewriter::add_output (tree name)
{
  bp_map *map = BP_NEW (&arena, bp_map, 1);
  runner.map_of (name, map);
  outputs.safe_push ({ name, runner.constant (name), map });
  return !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name)
         && (outputs.last ().constant
             || (map->width && bp_map_only_moves (map)));
}

bool
loop_rewriter::add_outputs (class loop *loop)
{
  auto_vec<tree> names;
  list_definitions (loop, names);
  for (tree name : names)
    if (!virtual_operand_p (name) && is_used_after (name, loop)
        && !add_output (name))
      return false;
  return true;
}

/* Returns the block from which the loop leaves, or null if it cannot be
   run.  */
basic_block
loop_rewriter::try_loop (class loop *loop, basic_block previous)
{
  auto_vec<basic_block> blocks;
  blocks.safe_push (loop->header);
  edge entry = loop->latch ? only_edge (loop, blocks, false) : NULL;
  if (!entry || entry->src != previous)
    runner.memory.forget ();
  edge exit = entry ? runner.run (loop, entry) : NULL;
  if (!exit)
    {
      refuse ({ loop }, entry ? runner.refusal : BP_UNKNOWN_PATH);
      return NULL;
    }
  blocks.truncate (0);
  list_blocks (loop, blocks);
  unsigned first = outputs.length ();
  bool is_wanted = only_edge (loop, blocks, true) && add_outputs (loop);
  if (!is_wanted && loop->inner)
    {
      refuse ({ loop }, BP_NOT_ONLY_MOVES);
      runner.undo ();
      return NULL;
    }
  candidates.safe_push (
      { loop, NULL, entry, exit, NULL, first, outputs.length () });
  removals
      .safe_push ({ runner.ops, count_statements (loop), false, 0,
                    runner.memory.writes })
      ->refusal
      = is_wanted ? BP_ACCEPTED : BP_NOT_ONLY_MOVES;
  filled_by_loops |= runner.memory.writes;
  known_loops.safe_push (loop);
  return exit->src;
}

void
loop_rewriter::observe_block (basic_block bb)
{
  for (gimple_stmt_iterator gsi = gsi_start_bb (bb); !gsi_end_p (gsi);
       gsi_next (&gsi))
    {
      gimple *stmt = gsi_stmt (gsi);
      unsigned first = outputs.length ();
      const bp_locals *locals = &runner.memory.bits;
      /* GCC is better at forwarding the stores to a large variable.  */
      if (!runner.observe (stmt)
          || !(runner.memory.reads & (locals->small | filled_by_loops))
          || gimple_vdef (stmt) || !add_output (gimple_assign_lhs (stmt)))
        continue;
      /* The load itself counts twice, for its latency.  */
      unsigned ops = 2
                     + bp_locals_share (locals, runner.memory.reads,
                                        outputs[first].map->width);
      candidates.safe_push (
          { NULL, stmt, NULL, NULL, NULL, first, first + 1 });
      removals.safe_push ({ ops, 0, !(runner.memory.reads & locals->small) });
    }
}

void
loop_rewriter::survey ()
{
  auto_vec<basic_block> blocks;
  list_in_order (fn, blocks);
  basic_block previous = NULL;
  bp_forget_sums ();
  for (basic_block bb : blocks)
    {
      if (runner.has_run (bb))
        continue;
      if (basic_block last = bb->loop_father->header == bb
                                 ? try_loop (bb->loop_father, previous)
                                 : NULL)
        {
          previous = last;
          continue;
        }
      if (!single_pred_p (bb) || single_pred (bb) != previous)
        runner.memory.forget ();
      observe_block (previous = bb);
    }
}

bp_reason
loop_rewriter::judge (const candidate &each, bp_removal *removal)
{
  if (!may_rewrite (kind_of (each)))
    return BP_EXCLUDED;
  bp_machine machine = current_machine ();
  for (unsigned n = each.first_output; n < each.end_output; n++)
    if (!outputs[n].constant
        && !tally_map (removal, &machine, outputs[n].map, this))
      return BP_NO_PLAN;
  return bp_judge_removal (&machine, removal);
}

/* Note the variables that each candidate reads, and return those that other
   code does.  No candidate lies within another.  */
bp_local_set
loop_rewriter::find_readers ()
{
  hash_map<void *, bp_local_set *> readers;
  for (unsigned n = 0; n < candidates.length (); n++)
    readers.put (candidates[n].loop ? (void *)candidates[n].loop
                                    : candidates[n].load,
                 &removals[n].reads);
  bp_local_set observed = 0;
  for (const outer_load &load : runner.loads)
    observed |= runner.memory.used_by (load.stmt);
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple_stmt_iterator gsi = gsi_start_bb (bb); !gsi_end_p (gsi);
         gsi_next (&gsi))
      {
        bp_local_set **own = readers.get (gsi_stmt (gsi));
        for (class loop *loop = bb->loop_father; loop && !own;
             loop = loop_outer (loop))
          own = readers.get (loop);
        if (gimple_vuse (gsi_stmt (gsi)))
          (own ? **own : observed) |= runner.memory.used_by (gsi_stmt (gsi));
      }
  return observed;
}

void
loop_rewriter::choose ()
{
  for (unsigned n = 0; n < candidates.length (); n++)
    if (!removals[n].refusal)
      {
        bp_removal again = removals[n];
        removals[n].refusal = judge (candidates[n], &removals[n]);
        again.is_thorough = true;
        if (bp_may_be_ladder (&removals[n]) && !judge (candidates[n], &again))
          removals[n] = again;
      }
  if (filled_by_loops)
    bp_keep_observed (removals.address (), removals.length (),
                      find_readers ());
}

basic_block
loop_rewriter::landing_for (candidate &each)
{
  return each.landing ? each.landing : each.landing = split_edge (each.entry);
}

/* The state of memory on entry to LOOP from LANDING, or null if the loop does
   not change it.  */
tree
memory_before (class loop *loop, basic_block landing)
{
  gphi *phi = get_virtual_phi (loop->header);
  return phi ? PHI_ARG_DEF_FROM_EDGE (phi, single_succ_edge (landing))
             : NULL_TREE;
}

unsigned
loop_rewriter::source_width (unsigned number)
{
  return width_of_type (
      TREE_TYPE (number < runner.first_load
                     ? ssa_name (number)
                     : runner.loads[number - runner.first_load].reference));
}

tree
loop_rewriter::source (unsigned number)
{
  if (number < runner.first_load)
    return ssa_name (number);
  const outer_load &load = runner.loads[number -= runner.first_load];
  loaded.safe_grow_cleared (runner.loads.length ());
  for (candidate &each : candidates)
    if (each.loop == load.loop && !loaded[number])
      {
        loaded[number] = make_ssa_name (TREE_TYPE (load.reference));
        gassign *stmt = gimple_build_assign (loaded[number],
                                             unshare_expr (load.reference));
        tree memory = memory_before (each.loop, landing_for (each));
        gimple_set_vuse (stmt, memory ? memory : gimple_vuse (load.stmt));
        gimple_set_location (stmt, gimple_location (load.stmt));
        gimple_stmt_iterator start = gsi_after_labels (each.landing);
        gsi_insert_before (&start, stmt, GSI_SAME_STMT);
      }
  return loaded[number];
}

bool
loop_rewriter::replace_load (const candidate &each, const bp_removal *removal)
{
  const output &out = outputs[each.first_output];
  draft change (gimple_location (each.load));
  tree value = build_map (&change.seq, TREE_TYPE (out.name), out.map, this);
  if (!value || !verify_load (each.load, known_loops, change.seq, value))
    return false;
  change.describe (
      describe_removal ("load from a local variable", out.map, removal));
  change.commit_verified (out.name, value);
  return true;
}

bool
loop_rewriter::replace_loop (candidate &each, const bp_removal *removal)
{
  location_t location = location_of_loop (each.loop);
  draft change (location);
  auto_vec<new_value> results;
  for (unsigned n = each.first_output; n < each.end_output; n++)
    {
      const output &out = outputs[n];
      tree value = out.constant
                       ? unshare_expr (out.constant)
                       : build_map (&change.seq, TREE_TYPE (out.name), out.map,
                                    this, removal->is_thorough);
      if (!value)
        return false;
      tree copy = copy_ssa_name (out.name);
      gimple_seq_add_stmt (&change.seq, gimple_build_assign (copy, value));
      results.safe_push ({ out.name, copy });
    }
  if (!verify_loop (location, single_succ_edge (landing_for (each)), each.exit,
                    known_loops, change.seq, results))
    return false;

  change.describe (describe_removal (
      "loop", results.is_empty () ? NULL : outputs[each.first_output].map,
      removal));
  gimple_seq_set_location (change.seq, location);
  gimple_stmt_iterator end = gsi_last_bb (each.landing);
  gsi_insert_seq_after (&end, change.release (), GSI_NEW_STMT);
  for (const new_value &result : results)
    replace_uses_after (result.name, each.loop, result.value);
  auto_vec<basic_block> blocks;
  list_blocks (each.loop, blocks);
  forget_variables (each.landing, blocks);
  auto_vec<tree> names;
  list_definitions (each.loop, names);
  tree memory = memory_before (each.loop, each.landing);
  for (tree name : names)
    replace_uses_after (name, each.loop,
                        virtual_operand_p (name) ? memory : NULL_TREE);
  redirect_edge_var_map_clear (redirect_edge_and_branch (
      single_succ_edge (each.landing), split_edge (each.exit)));
  loops_state_set (LOOPS_NEED_FIXUP);
  return true;
}

/* Readers go first, so that stopping early leaves none without its array.  */
void
loop_rewriter::commit ()
{
  for (unsigned n = candidates.length (); n--;)
    {
      candidate &each = candidates[n];
      if (removals[n].refusal)
        {
          refuse (each, removals[n].refusal);
          continue;
        }
      if (!may_rewrite (kind_of (each)))
        return (void)refuse (each, BP_EXCLUDED);
      free_dominance_info (CDI_DOMINATORS);
      if (!(each.loop ? replace_loop (each, &removals[n])
                      : replace_load (each, &removals[n])))
        return (void)refuse (each, BP_UNVERIFIED);
    }
}

} // namespace

void
rewrite_loops (function *fn)
{
  if (!loops_for_fn (fn) || loops_state_satisfies_p (fn, LOOPS_NEED_FIXUP)
      || fn->calls_setjmp)
    return;
  loop_rewriter rewriter (fn);
  rewriter.survey ();
  rewriter.choose ();
  rewriter.commit ();
  if (loops_state_satisfies_p (fn, LOOPS_NEED_FIXUP))
    {
      cleanup_tree_cfg ();
      free_numbers_of_iterations_estimates (fn);
    }
}

} // namespace bitperm
