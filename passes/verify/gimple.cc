/* The experiments for each kind of rewrite in GIMPLE.  */

#include "verify/executor.h"

namespace bitperm
{
namespace
{

class gimple_experiment : public experiment
{
public:
  explicit gimple_experiment (gimple_seq seq) : seq (seq) {}
  trial_outcome run (input_source &inputs, bool is_deep) final;
  /* Note the names from outside that the sequence and RESULT read.  */
  void cut_at_operands (tree result);

  concrete_memory memory;

protected:
  virtual trial_outcome compare (executor &machine, bool is_deep) = 0;
  void execute_sequence (executor &machine) const;

private:
  gimple_seq seq;
  hash_set<tree> cut;
};

tree
collect_name (tree *x, int *, void *names)
{
  gimple *stmt = TREE_CODE (*x) == SSA_NAME ? SSA_NAME_DEF_STMT (*x) : NULL;
  if (stmt && (gimple_bb (stmt) || gimple_nop_p (stmt)))
    static_cast<hash_set<tree> *> (names)->add (*x);
  return NULL_TREE;
}

void
gimple_experiment::cut_at_operands (tree result)
{
  for (gimple_stmt_iterator gsi = gsi_start (seq); !gsi_end_p (gsi);
       gsi_next (&gsi))
    for (unsigned n = 1; n < gimple_num_ops (gsi_stmt (gsi)); n++)
      walk_tree (gimple_op_ptr (gsi_stmt (gsi), n), collect_name, &cut, NULL);
  walk_tree (&result, collect_name, &cut, NULL);
}

void
gimple_experiment::execute_sequence (executor &machine) const
{
  for (gimple *stmt = seq; stmt; stmt = stmt->next)
    machine.execute (stmt);
}

trial_outcome
gimple_experiment::run (input_source &inputs, bool is_deep)
{
  executor machine (inputs, memory, cut, is_deep);
  trial_outcome outcome = compare (machine, is_deep);
  return outcome == TRIAL_DIFFERS && machine.is_doubtful ? TRIAL_DOUBTFUL
                                                         : outcome;
}

trial_outcome
judge (datum before, datum after)
{
  if (!before.constant || !after.constant)
    return TRIAL_DOUBTFUL;
  if (!(~before.undefined
        & bp_ones (count_lanes (TREE_TYPE (before.constant)))))
    return TRIAL_UNDEFINED;
  return refines (after, before) ? TRIAL_AGREES : TRIAL_DIFFERS;
}

class definition_experiment final : public gimple_experiment
{
public:
  definition_experiment (gimple_seq seq, new_value result)
      : gimple_experiment (seq), result (result)
  {
  }

private:
  trial_outcome
  compare (executor &machine, bool) final
  {
    datum before = machine.value (result.name);
    execute_sequence (machine);
    datum after = machine.value (result.value);
    trial_outcome outcome = judge (before, after);
    return outcome == TRIAL_DIFFERS && VECTOR_TYPE_P (TREE_TYPE (result.name))
               ? compare_users (machine, before, after)
               : outcome;
  }

  /* A vector may change in the bits that nothing reads.  */
  trial_outcome
  compare_users (executor &machine, datum before, datum after) const
  {
    use_operand_p use;
    imm_use_iterator iterator;
    FOR_EACH_IMM_USE_FAST (use, iterator, result.name)
      {
        gimple *user = USE_STMT (use);
        if (is_gimple_debug (user))
          continue;
        if (is_a<gphi *> (user))
          return TRIAL_DIFFERS;
        machine.define (result.name, before);
        datum old_use = machine.compute (user);
        machine.define (result.name, after);
        datum new_use = machine.compute (user);
        if (!old_use.constant || judge (old_use, new_use) == TRIAL_DIFFERS)
          return TRIAL_DIFFERS;
      }
    return TRIAL_AGREES;
  }

  new_value result;
};

class call_experiment final : public gimple_experiment
{
public:
  call_experiment (gcall *call, function *callee, gimple_seq seq, tree result)
      : gimple_experiment (seq), call (call), callee (callee), result (result)
  {
  }

private:
  trial_outcome
  compare (executor &machine, bool) final
  {
    unsigned n = 0;
    for (tree parameter = DECL_ARGUMENTS (callee->decl); parameter;
         parameter = DECL_CHAIN (parameter), n++)
      if (tree name = is_gimple_reg (parameter)
                          ? ssa_default_def (callee, parameter)
                          : NULL_TREE)
        machine.define (name, machine.value (gimple_call_arg (call, n)));
    execute_sequence (machine);
    edge exit = machine.run (
        NULL, single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (callee)));
    if (!exit)
      return TRIAL_DOUBTFUL;
    for (tree object : machine.memory.written)
      if (!object || !auto_var_in_fn_p (object, callee->decl))
        return TRIAL_DIFFERS;
    greturn *end
        = as_a<greturn *> (gsi_stmt (gsi_last_nondebug_bb (exit->src)));
    return judge (machine.value (gimple_return_retval (end)),
                  machine.value (result));
  }

  gcall *call;
  function *callee;
  tree result;
};

/* A way from the start of the function to one block.  */
class route
{
public:
  route (basic_block end, const vec<class loop *> &known);
  /* Run all the blocks before the last.  */
  void follow (executor &machine) const;

private:
  auto_vec<edge> edges;
  basic_block end;
  const vec<class loop *> &known;
};

route::route (basic_block end, const vec<class loop *> &known)
    : end (end), known (known)
{
  hash_map<basic_block, edge> onward;
  auto_vec<basic_block> queue;
  onward.put (*queue.safe_push (end), NULL);
  edge way;
  edge_iterator iterator;
  for (unsigned n = 0; n < queue.length (); n++)
    FOR_EACH_EDGE (way, iterator, queue[n]->preds)
      if (!onward.get (way->src))
        onward.put (*queue.safe_push (way->src), way);
  for (way = *onward.get (ENTRY_BLOCK_PTR_FOR_FN (cfun)); way;
       way = *onward.get (way->dest))
    edges.safe_push (way);
}

/* Branches are forced, and nothing is known of memory where paths join.  Only
   the loops that the rewrite claims to know are really run.  */
void
route::follow (executor &machine) const
{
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
        machine.execute_block (way->dest);
    }
}

class load_experiment final : public gimple_experiment
{
public:
  load_experiment (gimple *load, const vec<class loop *> &known,
                   gimple_seq seq, tree result)
      : gimple_experiment (seq), load (load), way (gimple_bb (load), known),
        result (result)
  {
  }

private:
  trial_outcome
  compare (executor &machine, bool is_deep) final
  {
    if (is_deep)
      way.follow (machine);
    machine.execute_block (gimple_bb (load), load);
    execute_sequence (machine);
    datum after = machine.value (result);
    machine.execute (load);
    return judge (machine.value (gimple_get_lhs (load)), after);
  }

  gimple *load;
  route way;
  tree result;
};

class loop_experiment final : public gimple_experiment
{
public:
  loop_experiment (edge entry, edge exit, const vec<class loop *> &known,
                   gimple_seq seq, const vec<new_value> &results)
      : gimple_experiment (seq), entry (entry), exit (exit),
        way (entry->src, known), results (results)
  {
  }

  /* The objects that the loop stored to in any trial.  */
  auto_vec<tree> written;

private:
  trial_outcome
  compare (executor &machine, bool is_deep) final
  {
    if (is_deep)
      way.follow (machine);
    machine.execute_block (entry->src);
    execute_sequence (machine);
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
  }

  edge entry, exit;
  route way;
  const vec<new_value> &results;
};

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
      for (gimple_stmt_iterator gsi = gsi_start_bb (bb); !gsi_end_p (gsi);
           gsi_next (&gsi))
        if (gimple_vuse (gsi_stmt (gsi))
            && ref_maybe_used_by_stmt_p (gsi_stmt (gsi), object, false))
          return true;
      for (unsigned n = 0; n < EDGE_COUNT (bb->succs); n++)
        queue.safe_push (EDGE_SUCC (bb, n));
    }
  return false;
}

} // namespace

bool
verify_definition (location_t location, gimple_seq seq, new_value result)
{
  if (!options.verify)
    return true;
  definition_experiment test (seq, result);
  test.cut_at_operands (result.value);
  return confirm (test, location);
}

bool
verify_call (gcall *call, function *callee, gimple_seq seq, tree value)
{
  if (!options.verify)
    return true;
  call_experiment test (call, callee, seq, value);
  test.cut_at_operands (value);
  return confirm (test, gimple_location (call));
}

bool
verify_load (gimple *load, const vec<class loop *> &known, gimple_seq seq,
             tree value)
{
  if (!options.verify)
    return true;
  load_experiment test (load, known, seq, value);
  test.cut_at_operands (value);
  return confirm (test, gimple_location (load));
}

bool
verify_loop (location_t location, edge entry, edge exit,
             const vec<class loop *> &known, gimple_seq seq,
             const vec<new_value> &results)
{
  if (!options.verify)
    return true;
  loop_experiment test (entry, exit, known, seq, results);
  for (const new_value &result : results)
    test.cut_at_operands (result.value);
  if (!confirm (test, location))
    return false;
  for (tree object : test.written)
    if (is_read_after (object, exit))
      return refute (location,
                     xasprintf ("drops stores to `%s`, which is read",
                                DECL_NAME (object)
                                    ? IDENTIFIER_POINTER (DECL_NAME (object))
                                    : "a temporary"));
  return true;
}

} // namespace bitperm
