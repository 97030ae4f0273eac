/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The pass for code over memory: what its files share.  */

#ifndef BITPERM_BUFFERS_BUFFERS_H
#define BITPERM_BUFFERS_BUFFERS_H

#include "buffers/tracer.h"

namespace bitperm
{

struct memory_pass
{
  trace_context context;
  /* The widest vectors to use, or 0.  */
  unsigned vector_bits = 0;
  /* The blocks of rewrites, both the new and the old that they bypass; and
   * those that are left to the vectoriser.  */
  hash_set<basic_block> settled;
  bool has_changed_flow = false;
};

/* streams.cc */
void rewrite_streams (memory_pass &pass);

/* blocks.cc */
void rewrite_blocks (memory_pass &pass);

/* closed-forms.cc and unroll.cc.  LOOP has none within it.  */
void rewrite_counted (memory_pass &pass, class loop *loop);
void unroll_if_it_pays (class loop *loop);

/* hints.cc.  Say if LOOP stays only because a table's entries are not known.
 */
void explain_table (class loop *loop);

/* contest.cc.  The first needs the SSA form and the loops up to date.  */
void part_rivals ();
void survey_contests (function *fn);
void close_contests (function *fn);

/* pass-memory.cc */
void rewrite_memory (function *fn);

/* objects.cc */

/* Mark the windows of TRACE that GCC knows to be apart, and those that only
   the code OWN reads.  */
void consult_oracle (tracer &trace, statement_set &own);
/* POINTER is a symbol, and no variable's address.  */
bool may_point_into (const traced *pointer, tree object);
/* The variable that WINDOW is in, or null.  */
tree object_of (const tracer &trace, const bp_window &window);
/* The object, or else the pointer, from which REFERENCE is reached.  */
tree root_of (tree reference);

/* fields.cc */

/* Whether WINDOW may be in a structure whose pointers GCC follows one by one.
 */
bool may_hold_tracked_fields (const tracer &trace, const bp_window &window);

/* bypass.cc */
bool has_fast_path (function *fn);

/* fences.cc */

/* A statement that keeps GCC from analysing the dependences of any loop that
   holds it, until remove_fences is called.  */
gimple *build_fence ();
void remove_fences (function *fn);

/* lives.cc */

void mention_live_variables (function *fn);

/* stalls.cc */

bp_privacy privacy_of_stores (const tracer &trace);
/* Whether it stores to a variable that is a vector.  */
bool stores_to_vector (const tracer &trace);
/* Whether narrow stores may come shortly before FIRST, from outside OWN, to
   memory that TRACE reads.  */
bp_stall find_stall (const tracer &trace, statement_set &own, gimple *first);

} // namespace bitperm

#endif
