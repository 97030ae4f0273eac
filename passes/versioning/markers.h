/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A marker stands for a constant that is not yet chosen.  It is a call that
   GCC cannot see through, but may copy or delete.  */

#ifndef BITPERM_VERSIONING_MARKERS_H
#define BITPERM_VERSIONING_MARKERS_H

#include "glue/glue.h"

namespace bitperm
{

/* A number, since the garbage collector does not see where it is kept.  */
using marker = unsigned;

/* Make a new marker the condition of TEST, or else its second operand.  */
marker mark_condition (gcond *test);
marker mark_bound (gcond *test);

/* The markers that are left in a function.  */
class marker_calls
{
public:
  explicit marker_calls (function *fn);
  bool has (marker which) const;
  /* The edges that are taken if the condition WHICH is true, and if it is
     not, at one of its copies.  Fails if GCC has blurred them.  */
  bool find_sides (marker which, edge *holds, edge *fails) const;
  /* The graph stays as it is, but an edge that can no longer be taken has no
     probability.  */
  void settle_condition (marker which, bool holds) const;
  void settle_bound (marker which, uint64_t value) const;

private:
  using entry = std::pair<marker, gcall *>;
  const entry *first_of (marker which) const;

  /* In order of their markers.  */
  auto_vec<entry> calls;
};

} // namespace bitperm

#endif
