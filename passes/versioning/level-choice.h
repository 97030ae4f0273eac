/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which variants of a kernel stay, and from what count they are called.

   That is a deferred choice too, and the last to be made: a variant has to
   beat whatever the function would run without it, be that GCC's code or a
   fast path of ours.  */

#ifndef BITPERM_VERSIONING_LEVEL_CHOICE_H
#define BITPERM_VERSIONING_LEVEL_CHOICE_H

#include "versioning/markers.h"
#include "versioning/sides.h"

namespace bitperm
{

/* A call that is made if the CPU has its level.  */
struct level_offer
{
  /* It holds if its first operand is above 0.  */
  gcond *test;
  /* One run of the kernel.  */
  bp_cost cost;
  note change;
  marker bound;
};

struct dispatch_site
{
  location_t location;
  /* From the lowest level up.  */
  std::vector<level_offer> offers;
  /* The runs of a kernel that do the old code's work, or 0 if that is a loop
     whose count is not known.  Each does TURNS_AT_ONCE of that loop's.  */
  double runs;
  unsigned turns_at_once;
  /* For a stream: its loop's number, and the test that its count is above a
     constant, and so fills a turn.  */
  int stream;
  gcond *count_test;
  /* The old code for one such turn, if that is what does the last.  */
  bp_cost tail;
};

/* HEAD is the test in front of the site's guards.  */
void defer_levels (gcond *head, const dispatch_site &site);
bool has_level_choices ();
/* A fast path that stays does the loop numbered STREAM, at COST.  */
void note_rival (int stream, const bp_weighted_cost &cost);
/* All other choices have been settled.  */
void choose_levels (const marker_calls &calls, const side_reader &reader,
                    const_bitmap needed);

} // namespace bitperm

#endif
