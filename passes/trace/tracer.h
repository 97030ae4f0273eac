/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Running GIMPLE over memory, to find its effects (effects/effects.h).

   Constants decide the branches that they can.  Where the data decides, both
   arms are run and their results are selected.  Nothing in the function is
   changed.  A run that fails leaves the tracer good only for its refusal.  */

#ifndef BITPERM_TRACE_TRACER_H
#define BITPERM_TRACE_TRACER_H

#include "glue/target-hooks.h"
#include "trace/locals.h"
#include "trace/tables.h"
#include "trace/values.h"

namespace bitperm
{

/* What all the traces of one function share.  */
struct trace_cache
{
  trace_cache () : tables (&arena) {}
  ~trace_cache () { bp_release (&arena); }

  /* The one price of STMT.  */
  bp_price price (gimple *stmt);

  /* Those for which the old code is compiled.  */
  const bp_machine words = current_machine (),
                   vectors = current_vector_machine ();
  hash_map<gimple *, bp_price> prices;
  bp_arena arena = {};
  table_images tables;
  local_uses locals;
  /* What fields.cc has found of each type.  */
  hash_map<tree, bool> split_types;
};

/* Whether a tracer might run STMT.  One that is not is a barrier: nothing
   moves across it.  */
bool is_traceable (gimple *stmt);

/* Add the statements and PHIs of BB to OWN.  Fails if it has a barrier.  */
bool add_traceable (basic_block bb, hash_set<gimple *> &own);
/* The SSA name that STMT sets, unless that is only a state of memory.  */
tree defined_by (gimple *stmt);
bool is_shift (const gimple *stmt);

enum trace_goal
{
  /* The code's effects on memory.  The caller sees that it is traceable.  */
  EFFECTS,
  /* Maps of the words that it computes.  The run fails as soon as it stores to
     anything but a small local variable, or carries a value from block to
     block that is no such map.  */
  MOVES
};

class tracer final : public translator
{
public:
  /* For a stream, EXIT leaves its loop, and is taken never to be followed.  */
  tracer (trace_cache &cache, trace_goal goal, edge exit = NULL);
  ~tracer () override { bp_release_terms (&effects.terms); }

  /* expressions.cc */
  /* Null if X cannot be traced.  */
  traced *value (tree x);

  /* statements.cc */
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
  /* Have the effects compute X, a word to each result.  */
  bool add_result (traced *x);
  /* Unless HOLDS, the run fails for this reason, or for one given earlier.  */
  bool
  require (bool holds, bp_reason otherwise)
  {
    if (!holds && !refusal)
      refusal = otherwise;
    return holds;
  }

  /* flow.cc */
  bool execute_block (basic_block bb);
  /* Leave BB, whose statements have run, and go on to the start of END.  */
  bool run (basic_block bb, basic_block end);
  /* The same from the edge WAY.  */
  bool run (edge way, basic_block end);
  /* Run LOOP, which may be the whole function, from ENTRY.  Returns the edge
     by which it leaves, or null.  */
  edge run_loop (class loop *loop, edge entry);

  bp_effects effects = {};
  value_table values;
  trace_cache &cache;
  /* For each window, the type that says what its accesses may alias.  */
  tree alias_type[BP_MAX_WINDOWS] = {};
  /* If a guard failed, the code might touch other bytes of that window.  */
  bool is_doubtful[BP_MAX_WINDOWS] = {};
  /* It might take another path, or leave its loop sooner.  */
  bool may_stray = false, may_stop = false;
  /* The operands of the test of EXIT, each time that it was reached.  */
  auto_vec<std::pair<traced *, traced *>> exit_tests;
  bp_old_code old = {};
  /* Once a kernel has been sought: what any needs to have tested, or why that
     cannot be.  */
  bool has_sought_guards = false;
  bp_guards guards;
  bp_reason unguardable = BP_ACCEPTED;
  /* All that has run, with the counters and addresses.  */
  unsigned n_statements = 0, n_ops = 0;
  bp_reason refusal = BP_ACCEPTED;

private:
  /* A block that is about to be entered, by N_EDGES that have been merged. WAY
     is one of them.  */
  struct arrival
  {
    basic_block bb;
    edge way;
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

  /* expressions.cc */
  const bp_expr *name (tree name) final;
  static void lookup (const void *context, unsigned version, bp_map *map);

  const bp_expr *expr_of (gimple *stmt);
  bool is_product (traced *x);
  bool operate_opaquely (tree_code code, tree type, traced *a, traced *b,
                         bp_map *map);
  void count_operation (gimple *stmt, tree_code code, bool computes);
  traced *operate (gimple *stmt, tree_code code, tree type, traced *a,
                   traced *b);
  traced *permute (gassign *stmt);
  traced *compute (gimple *stmt);
  traced *fold_call (gcall *call);
  bool only_moves (traced *x);
  traced *look_back (gimple *stmt);
  bool is_in_reach (gimple *stmt) const;
  traced *outside (tree name, unsigned depth);
  bool locate (tree reference, place *where);

  /* statements.cc */
  bool reads_doubtful (gimple *stmt);
  bool charge ();

  /* pointers.cc */
  bool add_index (table_index *index, int64_t *constant, traced *x,
                  int64_t scale);
  traced *offset_pointer (traced *pointer, traced *x, int64_t scale);
  traced *offset_pointer (traced *pointer, int64_t bytes);

  /* memory.cc */
  bool find_window (const place &where, int64_t offset, bp_access *access);
  bool read_at (const place &where, int64_t offset, bool is_sure,
                bp_bit *bits);
  bool look_up (const place &where, bp_bit *bits);
  void count_access (const place &where, bp_class kind);
  bool read (const place &where, bp_bit *bits);
  bool write (const place &where, const bp_bit *bits);
  void hoist (traced *x, const place &where);
  bool is_hoistable (const place &where, tree type, const bp_bit *bits);
  traced *load_constant (const place &where, tree type);
  traced *load (gimple *stmt);
  bool store (tree reference, tree source);
  bool copy (gcall *call);

  /* flow.cc */
  bool arrive (edge way, arrival *next);
  void enter (const arrival &next);
  bool run_arm (edge way, arrival *end);
  traced *merge (bp_bit condition, traced *x, traced *y);
  bool speculate (bp_bit condition, edge taken, edge otherwise, arrival *next);
  bool leave (basic_block bb, arrival *next);

  const trace_goal goal;
  edge exit;
  hash_map<tree, traced *> names;
  hash_map<gimple *, const bp_expr *> exprs;
  /* The invariant loads that the code makes even if a guard would fail.  */
  auto_vec<traced *> early_loads;
  /* The block that is running, or being entered.  */
  basic_block here = NULL;
  unsigned arm_depth = 0, back_depth = 0;
  /* The values that PHIs have taken.  */
  unsigned n_arrivals = 0;
  /* The statement that is being run has a doubtful operand.  */
  bool is_in_doubt = false;
};

} // namespace bitperm

#endif
