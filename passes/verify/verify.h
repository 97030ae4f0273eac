/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The second opinion, under the argument verify.

   The checker proves that a plan computes a map, and takes the map on trust.
   These functions run the old code and the new on concrete values instead.
   The old code goes through GCC's constant folders, and none of our readers or
   evaluator.  So does the new, but for instructions that GCC cannot fold.

   Each warns and returns false if the two differ.  Without the argument, each
   returns true at once.  */

#ifndef BITPERM_VERIFY_VERIFY_H
#define BITPERM_VERIFY_VERIFY_H

#include "glue/glue.h"

namespace bitperm
{

/* The SSA name NAME is to become VALUE.  */
struct new_value
{
  tree name, value;
};

/* gimple.cc.  SEQ computes the new values, and is in no block yet.  */
bool verify_definition (location_t location, gimple_seq seq, new_value result);
bool verify_call (gcall *call, function *callee, gimple_seq seq, tree value);
/* KNOWN are the loops whose results the rewrite may rely on.  */
bool verify_load (gimple *load, const vec<class loop *> &known, gimple_seq seq,
                  tree value);
/* SEQ is to go before ENTRY, and to lead straight to EXIT.  */
bool verify_loop (location_t location, edge entry, edge exit,
                  const vec<class loop *> &known, gimple_seq seq,
                  const vec<new_value> &results);

/* A path that is already in the function, beside the code that it avoids.  */
struct fast_path_shape
{
  /* The old code's way out of the block at which they part.  */
  edge fallback;
  /* The block that does the new path's work.  */
  basic_block body;
  /* Both have ended here, and must agree on NAMES.  */
  edge exit;
  const vec<tree> &names;
  /* The new path's loads of counts and pointers.  */
  const vec<gimple *> &loads;
  /* Variables that nothing reads afterwards.  */
  const vec<tree> &scratch;
  /* If not null, the name that loads the CPU's levels, and what it finds.  */
  tree levels, levels_found;
};

/* fast-path.cc */
bool verify_fast_path (location_t location, const fast_path_shape &shape);

/* Insns that are to go before an existing one, or before the block.  */
struct insertion
{
  rtx_insn *insns, *before;
};

struct block_change
{
  basic_block block;
  auto_vec<insertion, 8> insertions;
  auto_vec<rtx_insn *, 32> removed;
};

/* What GCC says of a register after DEFINITION or, if that is null, on entry
   to the block.  */
struct register_fact
{
  unsigned regno;
  rtx_insn *definition;
  uint64_t zeros, ones;
};

/* What cannot be seen by running a block's insns.  */
struct block_facts
{
  auto_vec<register_fact> registers;
  /* The steps that we have emitted, by their last insns.  */
  hash_map<rtx_insn *, bp_step> steps;
};

/* rtl.cc */
bool writes_memory (rtx_insn *insn);
bool verify_change (location_t location, const block_change &change,
                    block_facts &facts);
/* The same for PATTERNS in the place of INSN.  */
bool verify_replacement (rtx_insn *insn, std::initializer_list<rtx> patterns,
                         block_facts &facts);

/* trials.cc */
void report_verified (void *, void *);

} // namespace bitperm

#endif
