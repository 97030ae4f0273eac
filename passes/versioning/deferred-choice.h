/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fast paths that have to compete with what GCC makes of the old code.

   Nobody can foretell that.  So both are kept, behind a test that GCC cannot
   decide, until its vectorisers have run:

       if (a marker)
         the fast path
       else
         the alternative: the old code, just as it was

   The two are then priced, and the call becomes a constant.  A block changes
   what GCC can do with the loop around it, so there the choice is between two
   copies of that whole *nest*.  */

#ifndef BITPERM_VERSIONING_DEFERRED_CHOICE_H
#define BITPERM_VERSIONING_DEFERRED_CHOICE_H

#include "versioning/versioning.h"

namespace bitperm
{

/* A fast path that is written, and not yet sure to stay.  */
struct contender
{
  location_t location;
  note change;
  bool wipes_words;
  /* One run of its kernel, and the runs that do the work of the old code.  */
  bp_weighted_cost cost;
  /* That is a loop whose count is not known.  */
  bool is_open;
  /* How much of its work the old code keeps.  */
  profile_probability old_share;
  /* The number of the loop that it is a stream for, or 0.  */
  int stream;
};

/* deferred-choice.cc */

/* Whether the current function has any that is still open.  */
bool has_choices ();
/* Whether GCC will run a pass that could make the old code the faster.  */
bool may_be_outdone ();
/* Make TEST that of a new choice, between ENTRANTS and its other side.  With
   IS_NEST, they are priced as GCC leaves them too.  */
void defer_choice (gcond *test, const std::vector<contender> &entrants,
                   bool is_nest);
/* Report WINNER, and see to what follows from its staying.  */
void confirm (const contender &winner);

/* alternatives.cc */

/* The loop for which a block in INNERMOST should compete, or null.  */
class loop *find_nest (class loop *innermost);
/* ENTRANT starts with the test that ends HEAD, and goes round OLD.  */
void enter_block (class loop *nest, const contender &entrant, basic_block head,
                  const vec<basic_block> &old);
/* ENTRANT is the unrolling of LOOP.  */
void enter_unrolling (class loop *nest, const contender &entrant,
                      class loop *loop);
/* The way from FALLBACK is to have LOOP to itself.  A fast loop that leaves it
   OLD_SHARE of its work leads there too, for now.  */
void keep_alternative (class loop *loop, basic_block fallback,
                       profile_probability old_share, bool is_for_variants);

} // namespace bitperm

#endif
