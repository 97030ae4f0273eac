/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The halves of a rotate or funnel shift that lie apart in a longer chain of
   ORs, XORs or additions:

     x >> 7 ^ x >> 3 ^ x << 25   ->   rotl (x, 25) ^ x >> 3  */

#ifndef BITPERM_ROTATE_CHAIN_H
#define BITPERM_ROTATE_CHAIN_H

#include "rotate/count.h"

enum
{
  /* Every two terms are tried.  At half or double, the scorecard's x86-64
     rotates, funnels and words are the same.  */
  BP_MAX_CHAIN = 16
};

typedef struct
{
  bp_op op;
  /* A term that is null is not to be paired.  */
  unsigned n_terms;
  bp_value *term[BP_MAX_CHAIN];
  /* How many pairs have been tried, and the terms of the last.  */
  unsigned tried, first, second;
} bp_chain;

/* Find the next pair of CHAIN that is better as FUNNEL.  */
bool bp_next_pair (const bp_funnel_site *site, bp_chain *chain,
                   bp_funnel *funnel);

#endif
