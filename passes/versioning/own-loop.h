/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A stream's fast loop, in the function of the old one.  */

#ifndef BITPERM_VERSIONING_OWN_LOOP_H
#define BITPERM_VERSIONING_OWN_LOOP_H

#include "versioning/fast-path.h"

namespace bitperm
{

/* The fast loop's turns, the last period at which one may start, the period at
   which it ends, and all the whole periods that there are.  All are sizetypes.
 */
struct extent
{
  tree turns, last, end, all;
};

class own_loop final : public fast_loop
{
public:
  own_loop (fast_path &path, const loop_shape &shape, const induction &proof,
            const kernel_plan &plan)
      : fast_loop (path, shape), path (path), proof (proof), plan (plan)
  {
  }
  /* For a shape with a least cut.  Make the turns of REACH, which may be none,
     and then one for the periods that are left, if that pays.  Its end moves
     to where that stops.  Returns the block of a whole turn.  */
  basic_block write_and_cut (extent &reach);

private:
  void write_turn (tree period, vec<tree> &carried, gimple_seq *seq) final;
  void join (tree result, std::pair<basic_block, tree> other, tree own,
             basic_block to);

  fast_path &path;
  const induction &proof;
  const kernel_plan &plan;
};

} // namespace bitperm

#endif
