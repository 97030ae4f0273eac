/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The experiments for each kind of rewrite in GIMPLE.  */

#include "verify/executor.h"

namespace bitperm
{
namespace
{

tree
collect_name (tree *x, int *, void *names)
{
  gimple *stmt = TREE_CODE (*x) == SSA_NAME ? SSA_NAME_DEF_STMT (*x) : NULL;
  if (stmt && (gimple_bb (stmt) || gimple_nop_p (stmt)))
    static_cast<hash_set<tree> *> (names)->add (*x);
  return NULL_TREE;
}

/* The new code is SEQ, and it gives the values of the COUNT RESULTS.  COMPARE
   runs the old code and the new on an executor, and judges them.  */
bool
confirm_sequence (location_t location, gimple_seq seq,
                  const new_value *results, unsigned count,
                  const std::function<trial_outcome (executor &)> &compare)
{
  if (!options.verify)
    return true;
  /* The names from outside that the new code reads.  */
  hash_set<tree> cut;
  for (gimple *stmt = seq; stmt; stmt = stmt->next)
    for (unsigned n = 1; n < gimple_num_ops (stmt); n++)
      walk_tree (gimple_op_ptr (stmt, n), collect_name, &cut, NULL);
  for (unsigned n = 0; n < count; n++)
    walk_tree (const_cast<tree *> (&results[n].value), collect_name, &cut,
               NULL);
  concrete_memory memory;
  return confirm (location, [&] (input_source &inputs, bool is_deep) {
    executor machine (inputs, memory, cut, is_deep);
    trial_outcome outcome = compare (machine);
    return outcome == TRIAL_DIFFERS && machine.is_doubtful ? TRIAL_DOUBTFUL
                                                           : outcome;
  });
}

/* A vector may change in the bits that nothing reads.  */
trial_outcome
judge_by_users (executor &machine, tree name, datum before, datum after)
{
  use_operand_p use;
  imm_use_iterator iterator;
  FOR_EACH_IMM_USE_FAST (use, iterator, name)
    {
      gimple *user = USE_STMT (use);
      if (is_gimple_debug (user))
        continue;
      if (is_a<gphi *> (user))
        return TRIAL_DIFFERS;
      machine.define (name, before);
      datum old_use = machine.compute (user);
      machine.define (name, after);
      datum new_use = machine.compute (user);
      if (!old_use.constant || judge (old_use, new_use) == TRIAL_DIFFERS)
        return TRIAL_DIFFERS;
    }
  return TRIAL_AGREES;
}

/* Store in EDGES a way from the start of the function to END.  */
void
find_route (basic_block end, vec<edge> &edges)
{
  hash_map<basic_block, edge> onward;
  auto_vec<basic_block> queue;
  onward.put (*queue.safe_push (end), NULL);
  for (unsigned n = 0; n < queue.length (); n++)
    for (edge way : queue[n]->preds)
      if (!onward.get (way->src))
        onward.put (*queue.safe_push (way->src), way);
  for (edge way = *onward.get (ENTRY_BLOCK_PTR_FOR_FN (cfun)); way;
       way = *onward.get (way->dest))
    edges.safe_push (way);
}

/* In a deep trial, run the blocks on a way to END, which EDGES keeps for later
   trials.  Branches are forced, and nothing is known of memory where paths
   join.  Only the loops that the rewrite claims as KNOWN are really run.  */
void
approach (executor &machine, basic_block end, const vec<class loop *> &known,
          vec<edge> &edges)
{
  if (!machine.is_deep)
    return;
  if (edges.is_empty ())
    find_route (end, edges);
  class loop *finished = NULL;
  for (edge way : edges)
    {
      class loop *loop = way->dest->loop_father;
      if (finished && flow_bb_inside_loop_p (finished, way->dest))
        continue;
      if (loop->header == way->dest && known.contains (loop)
          && !flow_bb_inside_loop_p (loop, end))
        {
          machine.is_doubtful |= !edges.contains (machine.run (loop, way));
          finished = loop;
          continue;
        }
      if (!single_pred_p (way->dest))
        machine.memory.scramble (NULL);
      if (way->dest != end)
        machine.execute_sequence (bb_seq (way->dest));
    }
}

/* Whether a statement that follows EXIT, before any loop around it starts
   another turn, may read OBJECT.  */
bool
is_read_after (tree object, edge exit)
{
  hash_set<basic_block> seen;
  auto_vec<edge> queue;
  queue.safe_push (exit);
  while (!queue.is_empty ())
    {
      basic_block bb = queue.pop ()->dest;
      if (bb->index == EXIT_BLOCK || seen.add (bb)
          || (bb->loop_father->header == bb
              && flow_bb_inside_loop_p (bb->loop_father, exit->src)))
        continue;
      for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
        if (gimple_vuse (stmt)
            && ref_maybe_used_by_stmt_p (stmt, object, false))
          return true;
      for (edge way : bb->succs)
        queue.safe_push (way);
    }
  return false;
}

} // namespace

bool
verify_definition (location_t location, gimple_seq seq, new_value result)
{
  auto compare = [&] (executor &machine) -> trial_outcome {
    datum before = machine.value (result.name);
    machine.execute_sequence (seq);
    datum after = machine.value (result.value);
    trial_outcome outcome = judge (before, after);
    return outcome == TRIAL_DIFFERS && VECTOR_TYPE_P (TREE_TYPE (result.name))
               ? judge_by_users (machine, result.name, before, after)
               : outcome;
  };
  return confirm_sequence (location, seq, &result, 1, compare);
}

bool
verify_call (gcall *call, function *callee, gimple_seq seq, tree value)
{
  auto compare = [&] (executor &machine) -> trial_outcome {
    unsigned n = 0;
    for (tree parameter = DECL_ARGUMENTS (callee->decl); parameter;
         parameter = DECL_CHAIN (parameter), n++)
      if (tree name = is_gimple_reg (parameter)
                          ? ssa_default_def (callee, parameter)
                          : NULL_TREE)
        machine.define (name, machine.value (gimple_call_arg (call, n)));
    machine.execute_sequence (seq);
    edge exit = machine.run (
        NULL, single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (callee)));
    if (!exit)
      return TRIAL_DOUBTFUL;
    for (tree object : machine.memory.written)
      if (!object || !auto_var_in_fn_p (object, callee->decl))
        return TRIAL_DIFFERS;
    gimple *end = gsi_stmt (gsi_last_nondebug_bb (exit->src));
    return judge (machine.value (gimple_return_retval (as_a<greturn *> (end))),
                  machine.value (value));
  };
  new_value result = { gimple_call_lhs (call), value };
  return confirm_sequence (gimple_location (call), seq, &result, 1, compare);
}

bool
verify_load (gimple *load, const vec<class loop *> &known, gimple_seq seq,
             tree value)
{
  new_value result = { gimple_get_lhs (load), value };
  auto_vec<edge> route;
  auto compare = [&] (executor &machine) -> trial_outcome {
    approach (machine, gimple_bb (load), known, route);
    machine.execute_sequence (bb_seq (gimple_bb (load)), load);
    machine.execute_sequence (seq);
    datum after = machine.value (value);
    machine.execute (load);
    return judge (machine.value (result.name), after);
  };
  return confirm_sequence (gimple_location (load), seq, &result, 1, compare);
}

bool
verify_loop (location_t location, edge entry, edge exit,
             const vec<class loop *> &known, gimple_seq seq,
             const vec<new_value> &results)
{
  auto_vec<edge> route;
  /* The objects that the loop stored to in any trial.  */
  auto_vec<tree> written;
  auto compare = [&] (executor &machine) -> trial_outcome {
    approach (machine, entry->src, known, route);
    machine.execute_sequence (bb_seq (entry->src));
    machine.execute_sequence (seq);
    auto_vec<datum> after;
    for (const new_value &result : results)
      after.safe_push (machine.value (result.value));
    machine.memory.written.truncate (0);
    if (machine.run (entry->dest->loop_father, entry) != exit)
      return TRIAL_DIFFERS;
    for (tree object : machine.memory.written)
      if (!object || !auto_var_in_fn_p (object, cfun->decl))
        return TRIAL_DIFFERS;
      else if (!written.contains (object))
        written.safe_push (object);

    trial_outcome outcome = TRIAL_AGREES;
    for (unsigned n = 0; n < results.length () && outcome == TRIAL_AGREES; n++)
      outcome = judge (machine.value (results[n].name), after[n]);
    return outcome;
  };
  if (!confirm_sequence (location, seq, results.address (), results.length (),
                         compare))
    return false;
  for (tree object : written)
    if (is_read_after (object, exit))
      return refute (location,
                     xasprintf ("drops stores to `%s`, which is read",
                                DECL_NAME (object)
                                    ? IDENTIFIER_POINTER (DECL_NAME (object))
                                    : "a temporary"));
  return true;
}

} // namespace bitperm
