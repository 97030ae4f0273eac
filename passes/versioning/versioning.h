/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Giving code a faster version, behind guards: what the files share.  */

#ifndef BITPERM_VERSIONING_VERSIONING_H
#define BITPERM_VERSIONING_VERSIONING_H

#include "trace/objects.h"

namespace bitperm
{

/* The state of a pass that adds fast paths to the current function.  */
struct versioner
{
  /* Brings the SSA form and the loops up to date.  */
  ~versioner ();

  trace_cache cache;
  /* The widest vectors to use, or 0.  */
  unsigned vector_bits = 0;
  /* The blocks of rewrites, both the new and the old that they bypass; and
     those that are left to the vectoriser.  */
  hash_set<basic_block> settled;
  bool has_changed_flow = false;
};

/* versioner.cc */
bool may_version (function *fn);
/* The loops that a fast path goes round.  */
extern location_set fallback_loops;

/* streams.cc */
void rewrite_streams (versioner &pass);

/* blocks.cc */
void rewrite_blocks (versioner &pass);

/* hints.cc.  Say if LOOP stays only because a table's entries are not
   known.  */
void explain_table (class loop *loop);

/* alternatives.cc.  It needs the SSA form and the loops up to date.  */
void copy_alternatives ();

/* deferred-choice.cc.  The first two enclose the loop vectoriser.  */
void note_bounds (function *fn);
void note_lanes (function *fn);
void make_choices (function *fn);

/* pass-memory.cc */
void rewrite_memory (function *fn);

/* fields.cc */

/* Whether WINDOW may be in a structure whose pointers GCC follows one by
   one.  */
bool may_hold_tracked_fields (const tracer &trace, const bp_window &window);

/* fast-path.cc */
bool has_fast_path (function *fn);

/* fences.cc */

/* A statement that keeps GCC from analysing the dependences of any loop that
   holds it, until remove_fences is called.  */
gimple *build_fence ();
void remove_fences (function *fn);

/* lives.cc */

void mention_live_variables (function *fn);

/* stalls.cc */

bp_escape escape_of_stores (const tracer &trace);
/* Whether it stores to a variable that is a vector.  */
bool stores_to_vector (const tracer &trace);
/* Whether narrow stores may come shortly before FIRST, from outside OWN, to
   memory that TRACE reads.  */
bp_stall find_stall (const tracer &trace, statement_set &own, gimple *first);

} // namespace bitperm

#endif
