/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Running GIMPLE over memory, to find its transfer (memory/transfer.h).

   Constants decide the branches that they can.  Where the data decides, both
   arms are run and their results are selected.  Nothing in the function is
   changed.  A run that fails leaves the tracer good only for its refusal.  */

#ifndef BITPERM_BUFFERS_TRACER_H
#define BITPERM_BUFFERS_TRACER_H

#include "buffers/scratch.h"
#include "buffers/values.h"
#include "gimple/tables.h"

namespace bitperm
{

/* What all the traces of one function share.  */
struct trace_context
{
  trace_context () : tables (&arena) {}
  ~trace_context () { bp_release (&arena); }

  bp_arena arena = {};
  table_images tables;
  local_uses locals;
  /* What fields.cc has found of each type.  */
  hash_map<tree, bool> split_types;
};

/* An operation that the core knows only by its number; see bp_operator.  */
struct foreign_operation
{
  tree_code code;
  tree operand_type, result_type;
};

/* Whether a tracer might run STMT.  One that is not is a barrier: nothing
 * moves across it.  */
bool is_traceable (gimple *stmt);

/* Add the statements and PHIs of BB to OWN.  Fails if it has a barrier.  */
bool add_traceable (basic_block bb, hash_set<gimple *> &own);
/* The SSA name that STMT sets, unless that is only a state of memory.  */
tree defined_by (gimple *stmt);
bool is_shift (const gimple *stmt);

class tracer final : public translator
{
public:
  /* For a stream, EXIT leaves its loop, and is taken never to be followed.  */
  tracer (trace_context &context, edge exit);
  ~tracer () override { bp_release (arena); }

  /* trace-operands.cc */
  /* Null if X cannot be traced.  */
  traced *value (tree x);

  /* trace-values.cc */
  /* Null if no statement that has run set or read NAME.  */
  traced *
  find (tree name)
  {
    return names.get (name) ? *names.get (name) : NULL;
  }
  void
  define (tree name, traced *value)
  {
    names.put (name, value);
  }
  bool execute (gimple *stmt);
  /* Have the transfer compute X, a word to each result.  */
  bool add_result (traced *x);
  /* Unless HOLDS, the run fails for this reason, or for one given earlier.  */
  bool
  require (bool holds, bp_reason otherwise)
  {
    if (!holds && !refusal)
      refusal = otherwise;
    return holds;
  }

  /* trace-flow.cc */
  bool execute_block (basic_block bb);
  /* Leave BB, whose statements have run, and go on to the start of END.  */
  bool run (basic_block bb, basic_block end);
  /* The same from the edge WAY.  */
  bool run (edge way, basic_block end);

  bp_transfer transfer = {};
  value_table values;
  trace_context &context;
  /* For each window, the type that says what its accesses may alias.  */
  tree alias_type[BP_MAX_WINDOWS] = {};
  /* If a guard failed, the code might touch other bytes of that window.  */
  bool is_doubtful[BP_MAX_WINDOWS] = {};
  /* It might take another path, or leave its loop sooner.  */
  bool may_stray = false, may_stop = false;
  auto_vec<foreign_operation> foreign;
  /* The operands of the test of EXIT, each time that it was reached.  */
  auto_vec<std::pair<traced *, traced *>> exit_tests;
  bp_old_code old = {};
  unsigned n_statements = 0;
  bp_reason refusal = BP_ACCEPTED;

private:
  /* A block that is about to be entered, by N_EDGES that have been merged.  */
  struct arrival
  {
    basic_block bb;
    unsigned n_edges;
    auto_vec<traced *, 8> values;
  };
  /* SIZE bits, from BIT bits past POINTER.  */
  struct place
  {
    traced *pointer;
    unsigned bit, size;
    tree alias_type;
    /* If not 0, POINTER is a multiple of this.  */
    unsigned alignment;
  };

  /* trace-values.cc */
  const bp_expr *name (tree name) final;
  static void lookup (const void *context, unsigned version, bp_map *map);

  const bp_expr *expr_of (gimple *stmt);
  bool is_product (traced *x);
  bool operate_foreign (tree_code code, tree type, traced *a, traced *b,
                        bp_map *map);
  void count_operation (tree_code code, bool computes);
  traced *operate (gimple *stmt, tree_code code, tree type, traced *a,
                   traced *b);
  traced *permute (gassign *stmt);
  traced *compute (gimple *stmt);
  bool reads_doubtful (gimple *stmt);
  bool charge ();

  /* trace-operands.cc */
  traced *outside (tree name, unsigned depth);
  bool add_index (table_index *index, int64_t *constant, traced *x,
                  int64_t scale);
  traced *offset_pointer (traced *pointer, traced *x, int64_t scale);
  traced *offset_pointer (traced *pointer, int64_t bytes);
  bool locate (tree reference, place *where);

  /* trace-memory.cc */
  bool find_window (const place &where, int64_t offset, bp_access *access);
  bool read_at (const place &where, int64_t offset, bool is_sure,
                bp_bit *bits);
  bool look_up (const place &where, bp_bit *bits);
  void count_field (const place &where, bool stores);
  bool read (const place &where, bp_bit *bits);
  bool write (const place &where, const bp_bit *bits);
  void hoist (traced *x, const place &where);
  bool is_hoistable (const place &where, tree type, const bp_bit *bits);
  traced *load (tree reference);
  bool store (tree reference, tree source);
  bool copy (gcall *call);

  /* trace-flow.cc */
  bool arrive (edge way, arrival *next);
  void enter (const arrival &next);
  bool run_arm (edge way, arrival *end);
  traced *merge (bp_bit condition, traced *x, traced *y);
  bool speculate (bp_bit condition, edge taken, edge otherwise, arrival *next);
  bool leave (basic_block bb, arrival *next);

  edge exit;
  hash_map<tree, traced *> names;
  hash_map<gimple *, const bp_expr *> exprs;
  /* The invariant loads that the code makes even if a guard would fail.  */
  auto_vec<traced *> early_loads;
  unsigned arm_depth = 0;
  /* The values that PHIs have taken.  */
  unsigned n_arrivals = 0;
  /* The statement that is being run has a doubtful operand.  */
  bool is_in_doubt = false;
};

} // namespace bitperm

#endif
