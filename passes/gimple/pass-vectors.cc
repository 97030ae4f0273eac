/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The vector pass.

   It runs after the vectoriser, and before GCC takes apart the operations for
   which it has no instruction.  In RTL that damage cannot be undone, and some
   of GCC's patterns do not say what they do.  The old code is priced by trial
   expansion instead.  */

#include "gimple/read-vector.h"

namespace bitperm
{

static gimple *
statement_of (const vector_reader *reader, const bp_value *value)
{
  return reader->name_of (value) ? SSA_NAME_DEF_STMT (reader->name_of (value))
                                 : NULL;
}

static bp_price
price_statement (void *context, const bp_machine *machine,
                 const bp_value *value)
{
  if (bp_merges_into_user (machine, value))
    return bp_price_plain (machine, BP_RENAMING);
  bp_machine own = *machine;
  own.place.hoists_constants = (value->is_in_loop || value->shares_constant)
                               && !machine->place.for_size;
  bp_machine words = current_machine ();
  return price_of (
      &words, &own,
      statement_of (static_cast<vector_reader *> (context), value));
}

static bool
ends_by_spreading (const bp_plan *plan)
{
  const char *formula
      = plan->n_steps ? plan->step[plan->n_steps - 1].insn->formula : NULL;
  return formula && !strcmp (formula, BP_SPREAD_PREDICATE);
}

/* Add REWRITE's plan to SEQ, and return the new value of RESULT, or null.  */
static tree
build_statements (gimple_seq *seq, tree result, const bp_rewrite *rewrite,
                  const vec<tree> &sources)
{
  unsigned n_steps = rewrite->plan.n_steps;
  bool spreads = ends_by_spreading (&rewrite->plan);
  bool is_word = !VECTOR_TYPE_P (TREE_TYPE (result));
  gcall *call = build_plan_builtin (
      is_word ? word_type (BITS_PER_WORD)
              : TREE_TYPE (spreads ? sources[0] : result),
      rewrite->region.problem.machine, rewrite->plan.step,
      spreads ? rewrite->plan.step[n_steps - 1].input[0]
              : rewrite->plan.result[0],
      BP_NO_REG, sources);
  if (!call)
    return NULL_TREE;
  gimple_seq_add_stmt (seq, call);
  tree carried = gimple_call_lhs (call);
  if (!spreads)
    return is_word ? gimple_convert (seq, TREE_TYPE (result), carried)
                   : carried;
  unsigned lane = rewrite->plan.step[n_steps - 1].insn->lane;
  tree lanes = build_vector_type (word_type (lane),
                                  rewrite->region.result[0]->width / lane);
  /* A change of type would hide it from GCC's folds.  */
  if (VECTOR_INTEGER_TYPE_P (TREE_TYPE (result))
      && TYPE_MODE (TREE_TYPE (result)) == TYPE_MODE (lanes))
    lanes = TREE_TYPE (result);
  tree spread
      = append_assign (seq, lanes, VEC_COND_EXPR, carried,
                       build_all_ones_cst (lanes), build_zero_cst (lanes));
  return build1 (VIEW_CONVERT_EXPR, TREE_TYPE (result), spread);
}

static bool
commit (void *context, const bp_rewrite *rewrite)
{
  const vector_reader *reader = static_cast<vector_reader *> (context);
  const bp_region *region = &rewrite->region;
  const bp_value *root = region->result[0];
  tree name = reader->name_of (root);
  draft change (location_of_definition (name));
  auto_vec<tree> sources;
  for (unsigned n = 0; n < region->problem.n_sources; n++)
    if (!*sources.safe_push (reader->name_of (region->source[n].value)))
      return change.refuse (BP_UNAVAILABLE);
  if (!change.allows (rewrite->description.kind))
    return false;
  change.describe (describe_rewrite (rewrite));
  if (!change.commit (name,
                      build_statements (&change.seq, name, rewrite, sources)))
    return false;
  if (bp_mask_count (&root->demanded) < root->width)
    reset_debug_uses (SSA_NAME_DEF_STMT (name));
  for (unsigned n = region->n_dying - 1; n--;)
    if (gimple *stmt = statement_of (reader, region->dying[n]))
      {
        gimple_stmt_iterator gsi = gsi_for_stmt (stmt);
        gsi_remove (&gsi, true);
        release_defs (stmt);
      }
  return true;
}

static void
remark (void *context, const bp_value *root, const bp_remark *what)
{
  note_remark (gimple_location (statement_of (
                   static_cast<vector_reader *> (context), root)),
               what);
}

/* The constant vector that STMT needs, or its count of a shift, or null.  */
static tree
constant_of (const gimple *stmt)
{
  tree last = stmt && is_gimple_assign (stmt) && gimple_num_ops (stmt) > 2
                  ? gimple_op (stmt, gimple_num_ops (stmt) - 1)
                  : NULL_TREE;
  return last && CONSTANT_CLASS_P (last) ? last : NULL_TREE;
}

static void
describe_places (vector_reader *reader)
{
  hash_map<tree_operand_hash, unsigned> uses;
  for (unsigned id = 0; id < reader->graph.n_values; id++)
    if (tree constant
        = constant_of (statement_of (reader, reader->graph.value[id])))
      uses.get_or_insert (constant)++;
  for (unsigned id = reader->graph.n_values; id--;)
    {
      bp_value *value = reader->graph.value[id];
      tree constant = constant_of (statement_of (reader, value));
      /* With fewer uses, each pays a fair part of it.  */
      value->shares_constant = constant && *uses.get (constant) > 3;
      if (reader->name_of (value))
        place_in_loop (value, reader->name_of (value));
    }
}

static bool
is_constant_shuffle (const gimple *stmt)
{
  if (rhs_code_of (stmt) != VEC_PERM_EXPR)
    return false;
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  return TREE_CODE (gimple_assign_rhs3 (stmt)) == VECTOR_CST
         && !VECTOR_BOOLEAN_TYPE_P (type)
         && types_compatible_p (type, TREE_TYPE (gimple_assign_rhs1 (stmt)))
         && int_size_in_bytes (TREE_TYPE (type)) <= 8
         && !is_exempt_scope (gimple_block (stmt));
}

/* Bring the shuffles of BB to the size of a register, which has WIDTH bits. */
static void
resize_shuffles (basic_block bb, unsigned width)
{
  for (gimple *stmt : statements_of (bb))
    if (!is_constant_shuffle (stmt))
      continue;
    else if (int_size_in_bytes (TREE_TYPE (gimple_assign_lhs (stmt))) > 8)
      split_wide_shuffle (as_a<gassign *> (stmt), width);
    else
      recast_narrow_shuffle (as_a<gassign *> (stmt), width);
}

void
rewrite_vectors (function *fn)
{
  bp_machine machine = current_vector_machine ();
  machine.place.for_size = optimize_function_for_size_p (fn);
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    {
      machine.place.hoists_constants
          = !machine.place.for_size && bb_loop_depth (bb);
      resize_shuffles (bb, machine.word_bits);
      vector_reader reader (&machine);
      reader.graph.pricer = { price_statement, &reader };
      bp_host host = { &reader, commit, remark, dump_file, wants_misses () };
      if (!machine.word_bits || !reader.read (bb))
        continue;
      describe_places (&reader);
      bp_rewrite_graph (&reader.graph, &machine, &host);
    }
}

} // namespace bitperm
