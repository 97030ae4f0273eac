/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Permutations of words that cannot wait for the RTL pass: those spelled with
   branches or with very many statements, which GCC would go on to mangle, and
   those that are best done in the vector registers.

   It runs before the vectoriser, where it keeps loops over memory fit for
   that, and again after it.  What it replaces is left for GCC to delete.  */

#include "gimple/read-graph.h"

namespace bitperm
{
namespace
{

struct word_pass
{
  graph_reader reader;
  bool may_vectorise;
};

/* Whether GCC may yet move a loop to a new function.  That would lack this
   one's target attribute, so the target's own instructions have to wait.  */
bool
may_be_outlined ()
{
  return flag_tree_parallelize_loops > 1;
}

/* Whether STMT, the root of REGION, steps a loop's own state at a branch that
   chooses other values too.  The CPU foresees such a branch.  With one choice
   less, GCC would compute the others in every turn.  */
bool
steps_state (gimple *stmt, const bp_region *region)
{
  return is_a<gphi *> (stmt) && bp_is_carried (region)
         && region->problem.n_sources == 1
         && !gimple_seq_singleton_p (phi_nodes (gimple_bb (stmt)));
}

bool
commit (void *context, const bp_rewrite *rewrite)
{
  const word_pass *pass = static_cast<word_pass *> (context);
  const vec<tree> &names = pass->reader.names;
  const bp_region *region = &rewrite->region;
  tree root = names[region->result[0]->id];
  gimple *stmt = SSA_NAME_DEF_STMT (root);
  draft change (location_of_definition (root));
  for (unsigned n = 0; n < region->problem.n_sources; n++)
    if (!is_available_at (names[region->source[n].value->id], stmt))
      return change.refuse (BP_UNAVAILABLE);
  if (has_zero_uses (root) || !change.allows (rewrite->description.kind))
    return false;
  if (steps_state (stmt, region))
    return change.refuse (BP_NOT_FASTER);

  class loop *loop = gimple_bb (stmt)->loop_father;
  unsigned lanes = pass->may_vectorise && !bp_is_carried (region)
                       ? lanes_in (loop, region->result[0]->width)
                       : 1;
  /* A rewrite would have the loop fenced off from the vectoriser.  */
  if (lanes > 1 && options.avoids_vectors)
    return change.refuse (BP_VECTORISES_BETTER);
  rewrite = lanes > 1
                ? bp_choose_for_loop (rewrite, count_statements (loop), lanes)
                : rewrite;
  if (!rewrite)
    return change.refuse (BP_VECTORISES_BETTER);
  if (pass->may_vectorise && may_be_outlined ()
      && !bp_is_portable (rewrite->region.problem.machine))
    return change.refuse (BP_CAN_WAIT);
  change.describe (describe_rewrite (rewrite));
  return change.commit (
      root, build_rewrite (&change.seq, TREE_TYPE (root), rewrite, names));
}

void
remark (void *context, const bp_value *root, const bp_remark *what)
{
  note_remark (location_of_definition (
                   static_cast<word_pass *> (context)->reader.names[root->id]),
               what);
}

/* Most functions have neither a test of one bit, nor many shifts.  */
bool
looks_promising (function *fn)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    {
      unsigned shifts = 0;
      for (gimple *stmt : statements_of (bb))
        {
          tree_code code = rhs_code_of (stmt);
          tree constant = get_gimple_rhs_class (code) == GIMPLE_BINARY_RHS
                              ? gimple_assign_rhs2 (stmt)
                              : NULL_TREE;
          if (code == COND_EXPR || bp_op_is (op_of_call (stmt), BP_BY_A_MASK)
              || (constant && code == BIT_IOR_EXPR
                  && TREE_CODE (constant) == INTEGER_CST
                  && single_pred_p (bb)))
            return true;
          if (code == BIT_AND_EXPR && integer_pow2p (constant)
              && EDGE_COUNT (bb->succs) == 2)
            return true;
          shifts += constant && TREE_CODE (constant) == INTEGER_CST
                    && (code == LSHIFT_EXPR || code == RSHIFT_EXPR
                        || code == MULT_EXPR);
        }
      if (shifts >= 4)
        return true;
    }
  return false;
}

void
rewrite (function *fn, bool may_vectorise)
{
  if (!loops_for_fn (fn) || !looks_promising (fn))
    return;
  bp_machine machine = current_machine (), vectors = current_vector_machine ();
  if (!options.avoids_vectors)
    bp_lend_vectors (&machine, &vectors);
  /* It is too soon to know, so allow for the loop's pointers and count.  */
  machine.place.free_registers = machine.scratch_registers - 2;
  word_pass pass;
  pass.may_vectorise = may_vectorise;
  pass.reader.read_function (fn);
  bp_host host = { &pass, commit, remark, dump_file, wants_misses () };
  bp_rewrite_graph (&pass.reader.graph, &machine, &host);
}

} // namespace

void
rewrite_early_words (function *fn)
{
  rewrite (fn, true);
}

void
rewrite_words (function *fn)
{
  rewrite (fn, false);
}

} // namespace bitperm
