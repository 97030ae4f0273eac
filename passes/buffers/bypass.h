/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A routine, and the path that takes it round the old code.

     entry -> head -> guard -> ... -> guard -> routine -> join
                |       |               |                  ^
                +-------+--> fallback <-+--> old code -----+

   The head's test is a constant.  Until the rewrite is verified, it can still
   be made false, and GCC then deletes the whole path.  */

#ifndef BITPERM_BUFFERS_BYPASS_H
#define BITPERM_BUFFERS_BYPASS_H

#include "buffers/buffers.h"
#include "buffers/writers.h"
#include "verify/verify.h"

namespace bitperm
{

/* The guards and the routine for a trace.  */
struct routine_plan
{
  /* It is for vectors of WIDTH bits, or for words if that is 0.  */
  routine_plan (tracer &trace, unsigned width, bool is_stream,
                bool is_in_loop);
  /* Plan and judge, once the oracle has been consulted.  */
  bp_reason find (bp_setting setting);

  tracer &trace;
  const unsigned width;
  bp_machine words, vectors, borrowed;
  bp_guards guards;
  bp_pool pool = {};
  bp_routine routine;
};

class bypass
{
public:
  bypass (memory_pass &pass, const routine_plan &plan, edge entry,
          location_t location);

  /* End the current block with a test, and go on in a new one if it holds.
     Otherwise it goes to ELSEWHERE.  */
  void branch (tree_code code, tree a, tree b, basic_block elsewhere,
               profile_probability holds);
  void guard (tree_code code, tree a, tree b);
  /* The tests of ranges and overlaps.  LAST is the last turn's T.  */
  void add_guards (tree last);
  /* Put the front of the forms, and then SEQ, in the current block.  */
  void flush (gimple_seq seq = NULL);
  /* Go on in a new block, and return that.  */
  basic_block advance ();
  /* Write the routine to SEQ.  */
  void write (gimple_seq *seq);
  /* Lead the path to END, which has no PHI yet.  */
  void rejoin (basic_block end);
  /* Give the join a PHI of OLD_VALUE and NEW_VALUE.  */
  tree merge (tree old_value, tree new_value);
  /* Keep the path if it verifies, and report it as WHAT.  Both ways end at
     EXIT, and must agree on NAMES.  Frees WHAT.  */
  bool commit (basic_block body, edge exit, const vec<tree> &names,
               char *what);

  form_writer forms;
  basic_block current, fallback;
  /* For join_results.  */
  auto_vec<tree> results;

private:
  basic_block new_block (profile_count count);

  memory_pass &pass;
  const routine_plan &plan;
  const location_t location;
  basic_block head;
  edge joining = NULL;
  bool is_written = false;
};

} // namespace bitperm

#endif
