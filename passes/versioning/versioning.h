/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Giving code a faster version, behind guards: what the files share.  */

#ifndef BITPERM_VERSIONING_VERSIONING_H
#define BITPERM_VERSIONING_VERSIONING_H

#include "trace/objects.h"

namespace bitperm
{

/* What the current function's kernels for one of cpu_levels are planned
   for.  */
struct level_machines
{
  explicit level_machines (unsigned level);

  unsigned level, vector_bits;
  bp_machine words, vectors;
  bool keeps_conventions;
};

/* The state of a pass that adds fast paths to the current function.  */
struct versioner
{
  /* Brings the SSA form and the loops up to date.  */
  ~versioner ();
  /* Those that may be added, from the lowest up.  */
  const std::vector<level_machines> &levels ();

  trace_cache cache;
  /* The widest vectors to use, or 0.  */
  unsigned vector_bits = 0;
  /* The blocks of rewrites, both the new and the old that they bypass; and
     those that are left to the vectoriser.  */
  hash_set<basic_block> settled;
  bool has_changed_flow = false;
  /* Its fast paths call kernels for later CPUs (dispatch.h).  */
  bool dispatches = false;

private:
  std::vector<level_machines> known_levels;
};

/* versioner.cc */
/* The widest of VECTORS that a kernel may use, or 0.  */
unsigned kernel_bits (const bp_machine &vectors);
/* The set of the levels that the user and the function's flags allow.  */
unsigned allowed_levels ();
bool may_version (function *fn);
void note_fast_path ();
bool has_fast_path (function *fn);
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
/* Whether LOOP is in a copy that only does the turns that a variant leaves. */
bool is_in_variant_tail (class loop *loop);

/* distribution.cc.  They enclose GCC's pass.  */
void pause_distribution (function *fn);
void resume_distribution (function *fn);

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

/* fences.cc */

/* A statement that keeps GCC from analysing the dependences of any loop that
   holds it, until remove_fences is called.  */
gimple *build_fence ();
void remove_fences (function *fn);

/* lives.cc */

void mention_live_variables (function *fn);

/* warnings.cc */

/* The KERNEL at that location goes round the blocks OLD.  */
void note_sources_of_warnings (location_t kernel, const vec<basic_block> &old);
void silence_warnings (function *fn);

/* stalls.cc */

bp_escape escape_of_stores (const tracer &trace);
/* Whether it stores to a variable that is a vector.  */
bool stores_to_vector (const tracer &trace);
/* Whether narrow stores may come shortly before FIRST, from outside OWN, to
   memory that TRACE reads.  */
bp_stall find_stall (const tracer &trace, statement_set &own, gimple *first);

} // namespace bitperm

#endif
