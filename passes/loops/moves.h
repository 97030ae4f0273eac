/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The maps of what a trace has computed, whose atoms number SSA names, or
   loads.  */

#ifndef BITPERM_LOOPS_MOVES_H
#define BITPERM_LOOPS_MOVES_H

#include "trace/objects.h"

namespace bitperm
{

/* A load that can be made before the traced loop that holds it.  */
struct outer_load
{
  const tracer *trace;
  traced *value;
};

class move_reader : public source_finder
{
public:
  /* Store in MAP the bits of X, which may be null.  Fails unless each is a
     constant, or a bit of an integer that TRACE was given or has loaded.  */
  bool read (tracer &trace, traced *x, bp_map *map);
  unsigned source_width (unsigned number) final;

  /* The atoms of load N have the source FIRST_LOAD + N.  Its trace has to last
     until it is written.  */
  const unsigned first_load = num_ssa_names;
  auto_vec<outer_load> loads;
  /* Those that were traced outside any loop, and so are no sources.  */
  hash_set<gimple *> lone_loads;

private:
  unsigned number_of (tracer &trace, traced *x);

  hash_map<traced *, unsigned> numbers;
};

/* Whether TRACE has been right so far with no guard to see to it.  */
bool needs_no_guard (const tracer &trace);

} // namespace bitperm

#endif
