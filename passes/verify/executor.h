/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Running GIMPLE on concrete values, for one trial.

   Statements can be run in order.  A name that has no value yet is computed
   from its definition, and where that cannot be done, it is an input.  */

#ifndef BITPERM_VERIFY_EXECUTOR_H
#define BITPERM_VERIFY_EXECUTOR_H

#include "verify/datum.h"
#include "verify/memory.h"

namespace bitperm
{

class executor
{
public:
  /* Unless IS_DEEP, the names in CUT are inputs too.  */
  executor (input_source &inputs, concrete_memory &memory, hash_set<tree> &cut,
            bool is_deep)
      : memory (memory), is_deep (is_deep), inputs (inputs), cut (cut)
  {
    memory.start_trial (&inputs);
  }

  datum value (tree x);
  void define (tree name, datum value);
  /* What STMT would assign, without reading memory.  */
  datum compute (gimple *stmt);

  void execute (gimple *stmt);
  /* Run the statements of SEQ that come before END, which may be null.  */
  void execute_sequence (gimple_seq seq, const gimple *end = NULL);
  /* Run the block that WAY enters, and return the edge that leaves it, or
     null.  */
  edge step (edge way);
  /* Follow the branches from ENTRY until they leave LOOP, and return that
     edge, or null if they do not.  A null LOOP is the whole function.  */
  edge run (class loop *loop, edge entry);

  /* If not null, these loads find an input in memory, in place of random
     bytes.  */
  const vec<gimple *> *controls = NULL;
  /* If not null, this name gets this value, whatever its statement does.  */
  tree given = NULL_TREE, given_value = NULL_TREE;
  /* A satellite's loop is not followed for more turns.  */
  unsigned most_turns = UINT_MAX;
  /* A difference may be the fault of this trial.  */
  bool is_doubtful = false;
  concrete_memory &memory;
  const bool is_deep;

private:
  datum input (tree name);
  datum demand (tree name);
  datum apply (tree_code code, tree type, const tree *operands,
               unsigned n_operands);
  bool breaks_promise (tree_code code, const datum *x, datum result) const;
  datum apply_to_floats (tree_code code, tree type, const tree *operands,
                         unsigned n_operands);
  datum construct (tree constructor);
  datum call (gcall *stmt);
  void enter_satellite (gcall *stmt);
  datum join (gphi *phi);
  edge branch (basic_block bb);
  bool locate (tree reference, bit_range *range);
  datum load (tree reference);
  bool copy (bit_range to, bit_range from);
  bool copy (gcall *call);
  bool store (gassign *stmt);
  bool store_masked (gcall *call);
  bool move_by_length (gasm *stmt);

  input_source &inputs;
  hash_set<tree> &cut;
  hash_map<tree, datum> values;
  unsigned depth = 0;
  /* The last branch depended on an undefined value.  */
  bool is_lost = false;
  /* A satellite has not returned.  */
  bool is_stuck = false;
};

} // namespace bitperm

#endif
