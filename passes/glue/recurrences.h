/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which values feed one another round a loop.  */

#ifndef BITPERM_GLUE_RECURRENCES_H
#define BITPERM_GLUE_RECURRENCES_H

#include "glue/glue.h"

namespace bitperm
{

/* The cycles of a graph of dependences, whose nodes the caller numbers.  */
class recurrences
{
public:
  /* Whether they have to be found anew, for a new pass or function.  */
  bool is_stale () const;
  void begin (unsigned n_nodes);
  void feeds (unsigned from, unsigned to);
  void finish ();
  /* As for bp_value.  */
  unsigned
  of (unsigned node) const
  {
    return node < numbers.length () ? numbers[node] : 0;
  }

private:
  struct graph *dependences = NULL;
  auto_vec<unsigned> numbers;
  const opt_pass *pass = NULL;
  int function_number = -1;
};

} // namespace bitperm

#endif
