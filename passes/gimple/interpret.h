/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Running GIMPLE on maps.

   Counters, addresses and table entries must be constants, so that control
   flow is known.  Any other integer is a map, whose atoms number SSA names
   from outside, or loads.

   What a name holds inside a loop is true of one turn only, so it dies with
   the run.  Only the last values of the names that are read afterwards are
   kept, and the loop's blocks are never read again.  */

#ifndef BITPERM_GIMPLE_INTERPRET_H
#define BITPERM_GIMPLE_INTERPRET_H

#include "gimple/locals.h"

namespace bitperm
{

/* A load from memory that the run does not change.  */
struct outer_load
{
  tree reference;
  gimple *stmt;
  /* The loop before which it can be made.  */
  class loop *loop;
};

class interpreter final : public translator
{
public:
  /* BUDGET is the number of statements that may yet be run.  */
  interpreter (function *fn, unsigned *budget);
  ~interpreter () override { bp_release (&own_arena); }

  /* Run LOOP from ENTRY and return the edge that leaves it.  A null LOOP is
     the whole function.  If that fails, it is as if it had not begun.  */
  edge run (class loop *loop, edge entry);
  /* Forget the last run.  */
  void undo ();
  /* Whether BB is in a loop that was run to its end.  */
  bool has_run (basic_block bb);

  /* Follow what STMT, outside any run, does to local memory.  Returns whether
     it was understood.  */
  bool observe (gimple *stmt);

  /* Make NAME stand for ARGUMENT, which belongs to another function.  */
  void bind (tree name, tree argument);

  /* The value of X if that is a constant, else null.  */
  tree constant (tree x);
  void map_of (tree x, bp_map *map);

  local_memory memory;
  /* The atoms of load N have the source FIRST_LOAD + N.  */
  const unsigned first_load;
  auto_vec<outer_load> loads;
  /* What the last run took, and what stopped it, if anything.  */
  unsigned ops = 0;
  bp_reason refusal = BP_ACCEPTED;

private:
  struct cell
  {
    unsigned width;
    bp_bit *bits;
    /* A constant, or an address at a constant offset from outside.  */
    tree known;
  };
  /* By the version of an SSA name.  */
  typedef hash_map<int_hash<unsigned, 0, UINT_MAX>, cell> cell_map;

  struct run_state
  {
    class loop *loop;
    cell_map cells;
    hash_map<gimple *, const bp_expr *> exprs;
    unsigned steps = 0;
    bool is_speculating = false, has_moved_bits = false;
  };

  const bp_expr *name (tree name) final;
  static void lookup (const void *context, unsigned version, bp_map *map);
  static tree substitute (tree x, void *context);
  void evaluate (const bp_expr *expr, bp_map *map);
  void learn (tree name);
  tree known (tree x);
  cell *find (unsigned version);
  cell &define (tree name);
  const bp_expr *expr_of (gimple *stmt);
  void keep_results ();
  void set (tree name, const bp_map *map);
  void set (tree name, tree known);

  bool require (bool holds, bp_reason otherwise);
  bool load (gassign *stmt);
  bool load_outer (gassign *stmt, tree reference);
  bool store (gassign *stmt);
  bool fold (gimple *stmt);
  bool execute (gimple *stmt);
  bool execute_block (basic_block bb);
  bool enter (edge taken, edge otherwise, bp_bit condition);
  bool is_inside (basic_block bb) const;
  edge speculate (edge arm);
  edge advance (basic_block bb);

  function *fn;
  unsigned *budget;
  bp_arena own_arena = {};
  /* What holds outside any run.  */
  cell_map cells;
  /* Null between runs.  */
  run_state *running = NULL;
  hash_set<class loop *> finished;
  /* What the last run added, for undo.  */
  class loop *last_loop = NULL;
  auto_vec<unsigned> results;
  unsigned old_loads = 0;
  /* How many definitions from outside are being looked through.  */
  unsigned depth = 0;
};

} // namespace bitperm

#endif
