/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What GCC has made of the code on one side of a test, and what that costs. */

#ifndef BITPERM_VERSIONING_SIDES_H
#define BITPERM_VERSIONING_SIDES_H

#include "versioning/versioning.h"

namespace bitperm
{

/* A loop whose count is not known is priced for this many turns of the source,
   beside which its tests and tails are lost.  */
const unsigned nominal_turns = 1 << 16;

/* A fast loop's count and branch.  */
const unsigned stream_overhead = 2;

/* The vectoriser divides a loop's bound by the turns that it does at once.
   These come before it and after it, to see by how much.  */
void note_loop_bounds ();
void note_loop_lanes ();

struct side
{
  /* How often each runs, for one time through the test; 0 if it is unlikely
   * to.  */
  std::vector<std::pair<basic_block, double>> blocks;
  bool has_vectors = false;
  std::vector<bp_weighted_cost> costs;
};

/* The flow graph must not change while it lasts.  */
class side_reader
{
public:
  side_reader ();
  ~side_reader ();
  /* Read the paths from START to where they meet the other side's.
     With IS_OPEN, the outermost loops make NOMINAL_TURNS whatever GCC knows.
     Fails if there are too many blocks, or no budget to price them.  */
  bool read (edge start, bool is_open, side &found) const;

private:
  /* What an edge leads to, before it meets the other ways from its block.  */
  enum attraction
  {
    NOTHING,
    A_LOOP,
    VECTORS,
    /* Not a tail or a fallback of the vectoriser's, which may have some too.
     */
    A_LOOP_OF_VECTORS
  };
  attraction find_attraction (edge way) const;
  double chance_of (edge way) const;

  mutable auto_bitmap with_vectors;
  auto_vec<basic_block> order;
  /* Their places in that, by their indices.  */
  auto_vec<int> places;
};

/* side-prices.cc */

bool has_vectors (basic_block bb);
/* The vectoriser leaves the scalar statements for a later pass to delete.  Put
   the versions of the other SSA names in NEEDED.  */
void find_needed_names (bitmap needed);
/* Fill in the rest of CODE from its blocks.  */
void price_side (side &code, const_bitmap needed);

} // namespace bitperm

#endif
