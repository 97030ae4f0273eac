/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The passes that remove or unroll loops over the bits of words.
   plugin/pipeline.cc says when each runs.  */

#ifndef BITPERM_LOOPS_LOOPS_H
#define BITPERM_LOOPS_LOOPS_H

#include "gimple/gimple-passes.h"

namespace bitperm
{

void rewrite_calls (function *fn);
void rewrite_loops (function *fn);
void find_closed_forms (function *fn);
void unroll_loops (function *fn);

} // namespace bitperm

#endif
