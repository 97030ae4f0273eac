/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rotates and funnel shifts by a variable count.

   Code with a variable count is a short list of maps, one for each value that
   the count can take.  If a plan has the same map for each of them, it can
   replace the code, however that was spelled:

     n ? x << n | y >> (32 - n) : x     n = 0: { x }
                                        n = 1: { x[30:0], y[31] } ...
                                        n > 31: undefined
     shld (x, y, n)  */

#ifndef BITPERM_ROTATE_FUNNEL_H
#define BITPERM_ROTATE_FUNNEL_H

#include "core/region/rewrite.h"

typedef struct
{
  const bp_expr *expr;
  /* The value on which its counts depend.  */
  bp_value *count;
  /* Its parts that do not depend on the count, innermost first, with their
     values.  */
  unsigned n_parts;
  const bp_expr *const *part;
  bp_value *const *part_value;
  /* Its terms that other code reads too.  */
  unsigned n_shared;
  const bp_expr *const *shared;
  /* The plan's count, and what function that is of COUNT, or null.  */
  bp_value *amount_value;
  const bp_expr *amount;
  /* To explain a near miss: pretend that an amount of zero is undefined.  */
  bool skips_zero;
  FILE *dump;
} bp_funnel_query;

/* The query is the plan, perhaps inverted, zero-extended and masked.  */
typedef struct
{
  bp_rewrite rewrite;
  bp_machine machine;
  /* If not null, it replaces the plan, and reads the graph's values.  */
  const bp_expr *expr;
  unsigned width;
  bp_value *high, *low, *count;
  bool is_inverted, is_masked;
  bp_mask mask;
} bp_funnel;

/* Find the cheapest plan for FUNNEL's machine that equals QUERY wherever that
   is defined.  Its shifts are C's: one by too large a count has no meaning. */
bool bp_find_funnel (const bp_funnel_query *query, bp_arena *arena,
                     bp_funnel *funnel);

/* poison.c.  Whether the expression of QUERY is undefined for every value of
   the bits that SCOPE leaves unknown.  */
bool bp_is_poison (const bp_funnel_query *query, const bp_scope *scope);

#endif
