/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writing new blocks, one after another.  */

#ifndef BITPERM_VERSIONING_FLOW_WRITER_H
#define BITPERM_VERSIONING_FLOW_WRITER_H

#include "versioning/writers.h"

namespace bitperm
{

class flow_writer
{
public:
  /* Statements wait in FRONT for their block.  Each new block joins MADE.  */
  flow_writer (basic_block first, gimple_seq *front, location_t location,
               hash_set<basic_block> &made)
      : current (first), front (front), location (location), made (made)
  {
  }

  /* Put FRONT, and then SEQ, in the current block.  */
  void flush (gimple_seq seq = NULL);
  /* Go on in a new block, and return that.  */
  basic_block advance ();
  /* End the current block with a test, and go on in a new one if it holds.
     Otherwise it goes to ELSEWHERE.  */
  gcond *branch (tree_code code, tree a, tree b, basic_block elsewhere,
                 profile_probability holds);
  /* One with no edges.  */
  basic_block new_block (profile_count count);
  /* X, as a value that a test may bound.  */
  tree hide (tree x);

  /* It has no successor yet.  */
  basic_block current;
  gimple_seq *front;
  const location_t location;

protected:
  /* The statements that have passed through FRONT.  */
  unsigned n_ahead = 0;

private:
  hash_set<basic_block> &made;
};

/* Take COUNT new blocks from the budget.  */
void charge_blocks (unsigned count);

/* fast-loop.cc */

/* How a stream's kernel is repeated.  */
struct loop_shape
{
  /* In a turn.  */
  unsigned periods;
  /* For the profile.  */
  int expected_turns;
  /* As for a pragma.  */
  unsigned short unroll;
  /* It ends with a turn that overlaps the one before.  */
  bool repeats;
  /* If not 0, it ends with a turn that is cut short, when this many periods or
     more are left.  */
  unsigned least_cut;
};

class fast_loop
{
public:
  fast_loop (flow_writer &out, const loop_shape &shape)
      : out (out), shape (shape)
  {
  }
  /* Make TURNS turns, which is at least one.  If it repeats and they do not
     reach period END, make another from period LAST.  CARRIED has the values
     that each turn leaves for the next, before and after.  Returns the block
     of the turn.  With AHEAD, what does not vary goes to the end of that
     block.  */
  basic_block write (tree turns, tree last, tree end, vec<tree> &carried,
                     basic_block ahead = NULL);

protected:
  ~fast_loop () = default;
  flow_writer &out;
  const loop_shape shape;

private:
  /* Add to SEQ the turn that starts at PERIOD, and bring CARRIED up to
     date.  */
  virtual void write_turn (tree period, vec<tree> &carried, gimple_seq *seq)
      = 0;
  basic_block write_turns (tree first, tree turns, vec<tree> &carried,
                           basic_block ahead);
};

} // namespace bitperm

#endif
