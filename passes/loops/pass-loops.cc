/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Counted loops that only move bits, and loads of bits that were moved through
   local memory.  Each becomes shifts and masks, which later passes plan.

     for (i = 0; i < 32; i++)             r = (x << 31 & 0x80000000) | ...
       r = r << 1 | (x >> table[i] & 1);

   A loop that fills an array can go only if every reader of the array does. */

#include "loops/loops.h"
#include "loops/moves.h"
#include "versioning/writers.h"

namespace bitperm
{
namespace
{

struct output
{
  tree name;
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

/* A local variable that a trace has stored to.  */
struct local
{
  tree variable;
  /* The operations that went into what it holds.  */
  unsigned ops;
};

class loop_rewriter final : public move_reader
{
public:
  void survey ();
  void choose ();
  void commit ();

private:
  tree source (unsigned number) final;
  void forget ();
  void forget_clobbered_by (gimple *stmt);
  bool note_stores (unsigned since, unsigned ops, bp_local_set *stored);
  bool add_output (tree name);
  bool add_outputs (class loop *loop);
  edge try_loop (class loop *loop, edge entry);
  void try_load (gimple *stmt, unsigned number);
  void observe (gimple *stmt);
  bp_reason judge (const candidate &each, bp_removal *removal);
  bp_local_set used_by (gimple *stmt) const;
  bp_local_set find_readers ();
  basic_block landing_for (candidate &each);
  bool replace_load (const candidate &each, const bp_removal *removal);
  bool replace_loop (candidate &each, const bp_removal *removal);

  trace_cache cache;
  /* It has followed one path up to the current statement, or is null.  */
  tracer *trace = NULL;
  /* The current one, and those that have loads to write.  */
  auto_delete_vec<tracer> traces;
  auto_vec<local> locals;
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
  edge found = NULL;
  for (basic_block bb : blocks)
    for (edge each : leaving ? bb->succs : bb->preds)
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
      for (gimple *stmt : statements_of (bb))
        FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_ALL_DEFS)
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
  /* Only a state of memory can have this flag here.  */
  if (value && SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
    SSA_NAME_OCCURS_IN_ABNORMAL_PHI (value) = true;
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

void
loop_rewriter::forget ()
{
  if (trace && (loads.is_empty () || loads.last ().trace != trace))
    delete traces.pop ();
  trace = NULL;
  for (local &each : locals)
    each.ops = 0;
}

/* STMT is not traced.  */
void
loop_rewriter::forget_clobbered_by (gimple *stmt)
{
  bool knows_any = false;
  for (unsigned n = 0; n < trace->effects.n_windows; n++)
    {
      bp_window &window = trace->effects.window[n];
      window.is_closed = window.is_closed || !bp_has_stores (&window)
                         || stmt_may_clobber_ref_p (
                             stmt, object_of (*trace, window), false);
      knows_any |= !window.is_closed;
    }
  if (!knows_any)
    forget ();
}

/* Add to STORED the variables that have been stored to SINCE the trace's clock
   said that, by OPS operations.  Fails if the trace is of no more use.  */
bool
loop_rewriter::note_stores (unsigned since, unsigned ops, bp_local_set *stored)
{
  for (unsigned i = 0; i < trace->effects.n_windows; i++)
    if (trace->effects.window[i].times.last_write > since)
      {
        tree variable = object_of (*trace, trace->effects.window[i]);
        unsigned n = 0;
        while (n < locals.length () && locals[n].variable != variable)
          n++;
        if (!trace->require (n < 8 * sizeof *stored, BP_TOO_MANY_LOCALS))
          return false;
        if (n == locals.length ())
          locals.safe_push ({ variable });
        locals[n].ops += ops;
        *stored |= 1U << n;
      }
  return trace->require (needs_no_guard (*trace), BP_UNKNOWN_ACCESS);
}

/* Later code then knows NAME by its bits alone, or else as a name.  */
bool
loop_rewriter::add_output (tree name)
{
  bp_map *map = BP_NEW (&cache.arena, bp_map, 1);
  traced *x = trace->find (name);
  if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
    return false;
  bool moves = read (*trace, x, map);
  trace->define (name, moves ? trace->values.of_bits (x->type, x->bits)
                             : trace->values.leaf (name));
  outputs.safe_push ({ name, map });
  return moves;
}

bool
loop_rewriter::add_outputs (class loop *loop)
{
  auto_vec<tree> names;
  list_definitions (loop, names);
  bool all_move = true;
  for (tree name : names)
    if (!virtual_operand_p (name) && is_used_after (name, loop))
      all_move &= add_output (name);
  return all_move;
}

/* Returns the edge by which LOOP leaves, or null if it cannot be run.  */
edge
loop_rewriter::try_loop (class loop *loop, edge entry)
{
  trace = trace ? trace : *traces.safe_push (new tracer (cache, MOVES));
  unsigned start = trace->effects.clock, first = outputs.length ();
  edge exit = trace->run_loop (loop, entry);
  bp_removal removal = { trace->n_ops, exit ? count_statements (loop) : 0 };
  if (exit && note_stores (start, removal.ops, &removal.writes))
    {
      auto_vec<basic_block> blocks;
      list_blocks (loop, blocks);
      if (!add_outputs (loop) || !only_edge (loop, blocks, true))
        removal.refusal = BP_NOT_ONLY_MOVES;
      /* The loops within one that stays may yet go.  */
      trace->require (!removal.refusal || !loop->inner, BP_NOT_ONLY_MOVES);
    }
  if (trace->refusal)
    {
      bitperm::refuse (location_of_loop (loop), "loop", trace->refusal);
      return NULL;
    }
  candidates.safe_push (
      { loop, NULL, entry, exit, NULL, first, outputs.length () });
  removals.safe_push (removal);
  filled_by_loops |= removal.writes;
  known_loops.safe_push (loop);
  return exit;
}

/* STMT has loaded from the local variable NUMBER.  */
void
loop_rewriter::try_load (gimple *stmt, unsigned number)
{
  unsigned first = outputs.length (),
           size = tree_to_uhwi (DECL_SIZE (locals[number].variable));
  bool is_array = size > 64;
  /* GCC is better at forwarding the stores to a large variable.  */
  if (!add_output (gimple_assign_lhs (stmt))
      || (is_array && !(filled_by_loops >> number & 1)))
    return;
  candidates.safe_push ({ NULL, stmt, NULL, NULL, NULL, first, first + 1 });
  /* It runs its share of the stores, and counts twice for its latency.  */
  removals.safe_push (
      { 2 + CEIL (locals[number].ops * outputs[first].map->width, size), 0,
        is_array });
}

/* The variable that REFERENCE is a fixed part of, or null.  */
tree
variable_of (tree reference)
{
  HOST_WIDE_INT offset, size;
  bool is_reversed;
  tree base
      = get_ref_base_and_extent_hwi (reference, &offset, &size, &is_reversed);
  return base && (VAR_P (base) || TREE_CODE (base) == STRING_CST) ? base
                                                                  : NULL_TREE;
}

/* Follow what STMT, which is in no candidate loop, does to local variables. */
void
loop_rewriter::observe (gimple *stmt)
{
  if (!gimple_vuse (stmt) || gimple_clobber_p (stmt))
    return;
  bool stores = gimple_vdef (stmt);
  tree place
      = gimple_assign_single_p (stmt) ? gimple_op (stmt, !stores) : NULL_TREE,
      variable = place ? variable_of (place) : NULL_TREE;
  unsigned n = 0;
  while (n < locals.length () && locals[n].variable != variable)
    n++;
  if (!is_local (variable)
      || !(stores || (trace && n < locals.length () && locals[n].ops))
      || (gimple_assign_load_p (stmt)
          && !variable_of (gimple_assign_rhs1 (stmt)))
      || int_size_in_bytes (TREE_TYPE (variable)) > BP_MAX_WINDOW_BYTES
      || !is_traceable (stmt))
    {
      if (stores && trace)
        forget_clobbered_by (stmt);
      return;
    }
  trace = trace ? trace : *traces.safe_push (new tracer (cache, MOVES));
  unsigned start = trace->effects.clock;
  bp_local_set stored = 0;
  lone_loads.add (stmt);
  if (!trace->execute (stmt)
      || !note_stores (start, 1 + cache.price (stmt).ops, &stored))
    forget ();
  else if (!stores)
    try_load (stmt, n);
}

void
loop_rewriter::survey ()
{
  auto_vec<basic_block> blocks;
  list_in_order (cfun, blocks);
  hash_set<class loop *> finished;
  basic_block previous = NULL;
  for (basic_block bb : blocks)
    {
      class loop *loop = bb->loop_father, *around = loop;
      while (loop_depth (around) && !finished.contains (around))
        around = loop_outer (around);
      if (finished.contains (around))
        continue;
      auto_vec<basic_block, 1> header;
      header.quick_push (bb);
      edge entry = loop->header == bb && loop->latch
                       ? only_edge (loop, header, false)
                       : NULL;
      if (trace
          && (entry                ? entry->src
              : single_pred_p (bb) ? single_pred (bb)
                                   : NULL)
                 != previous)
        forget ();
      if (edge exit = entry ? try_loop (loop, entry) : NULL)
        {
          finished.add (loop);
          previous = exit->src;
          continue;
        }
      if (entry)
        forget ();
      for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
        observe (stmt);
      previous = bb;
    }
}

bp_reason
loop_rewriter::judge (const candidate &each, bp_removal *removal)
{
  if (!may_rewrite (kind_of (each)))
    return BP_EXCLUDED;
  bp_machine machine = current_machine ();
  for (unsigned n = each.first_output; n < each.end_output; n++)
    if (!tally_map (removal, &machine, outputs[n].map, this))
      return BP_NO_PLAN;
  return bp_judge_removal (&machine, removal);
}

bp_local_set
loop_rewriter::used_by (gimple *stmt) const
{
  bp_local_set used = 0;
  for (unsigned n = 0; n < locals.length (); n++)
    used |= (bp_local_set)ref_maybe_used_by_stmt_p (stmt, locals[n].variable,
                                                    false)
            << n;
  return used;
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
  for (const outer_load &load : loads)
    observed |= used_by (load.value->load);
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (gimple *stmt : statements_of (bb))
      {
        bp_local_set **own = readers.get (stmt);
        for (class loop *loop = bb->loop_father; loop && !own;
             loop = loop_outer (loop))
          own = readers.get (loop);
        if (gimple_vuse (stmt))
          (own ? **own : observed) |= used_by (stmt);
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

tree
loop_rewriter::source (unsigned number)
{
  if (number < first_load)
    return ssa_name (number);
  const outer_load &load = loads[number -= first_load];
  loaded.safe_grow_cleared (loads.length ());
  gimple *old = load.value->load;
  for (candidate &each : candidates)
    if (!loaded[number] && each.loop
        && flow_bb_inside_loop_p (each.loop, gimple_bb (old)))
      {
        affine_writer writer (load.trace->values);
        loaded[number] = writer.value (load.value);
        tree memory = memory_before (each.loop, landing_for (each));
        gimple_set_vuse (writer.loads[0], memory ? memory : gimple_vuse (old));
        gimple_seq_set_location (writer.front, gimple_location (old));
        gimple_stmt_iterator start = gsi_after_labels (each.landing);
        gsi_insert_seq_before (&start, writer.front, GSI_SAME_STMT);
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
      tree value = build_map (&change.seq, TREE_TYPE (out.name), out.map, this,
                              removal->is_thorough);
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
      if (each.loop
          && !afford_copies (loop_outer (each.loop), removals[n].plans.ops))
        return (void)refuse (each, BP_OUT_OF_BUDGET);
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
  loop_rewriter rewriter;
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
