/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choosing the count of a rotate or funnel shift, and whether to rewrite
   it.  */

#ifndef BITPERM_ROTATE_COUNT_H
#define BITPERM_ROTATE_COUNT_H

#include "rotate/funnel.h"

/* In the graph, a value is internal if the plan could not read it.  */
typedef struct
{
  bp_graph *graph;
  bp_machine words, vectors;
  /* Only widen narrow operands, so that the vectoriser can take them.  */
  bool widens;
  /* See bp_funnel_query.  The first plan is then accepted.  */
  bool skips_zero;
  FILE *dump;
} bp_funnel_site;

/* TOP lists the result, and then any values that die with it though the graph
   shows other users.  */
bp_reason bp_plan_funnel (const bp_funnel_site *site, bp_value *const *top,
                          unsigned n_top, bp_funnel *funnel);

#endif
