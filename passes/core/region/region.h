/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A region is a set of statements that one plan could replace.  */

#ifndef BITPERM_REGION_REGION_H
#define BITPERM_REGION_REGION_H

#include "core/region/graph.h"

enum
{
  BP_MAX_REGION = BP_MAX_ACTIONS
};

/* How far a region reaches from its root.  */
typedef enum
{
  /* To the statements that only it uses.  */
  BP_REACH_OWN,
  /* Also through shared statements, which then stay.  */
  BP_REACH_THROUGH,
  /* Also to the other results that share its statements.  */
  BP_REACH_PARTNERS
} bp_reach;

/* The part of a value that fits one register.  */
typedef struct
{
  bp_value *value;
  unsigned offset, width;
} bp_slice;

typedef struct
{
  /* The results and all that dies with them, in order of execution.  */
  unsigned n_dying;
  bp_value *dying[BP_MAX_REGION];
  bool is_too_large;
  unsigned n_results;
  bp_value *result[BP_MAX_GOALS];
  /* What the dying statements cost.  */
  bp_cost cost;

  /* Spills and copies that any plan will cause around it.  */
  unsigned extra_ops;
  bp_problem problem;
  /* What the problem's sources and goals stand for.  */
  bp_slice source[BP_MAX_SOURCES];
  bp_slice goal[BP_MAX_GOALS];
} bp_region;

/* Form the REGION of ROOT.  Fails if its results do more than move bits, or if
   REACH finds no more than BP_REACH_OWN would.  */
bool bp_region_form (bp_region *region, bp_graph *graph,
                     const bp_machine *machine, bp_value *root,
                     bp_reach reach);

/* Fill in the problem and the cost of a REGION whose statements are settled,
   and marked with their maps.  Fails if it has too many sources or goals.  */
bool bp_region_to_problem (bp_region *region, const bp_graph *graph,
                           const bp_machine *machine);

/* What the dying statements of REGION cost, in GIMPLE or in RTL.  */
bp_cost bp_price_region (const bp_region *region, const bp_graph *graph,
                         const bp_machine *machine);

/* Whether nothing waits for the paths from SOURCE to the results of REGION. */
bool bp_is_ahead (const bp_region *region, const bp_value *source);
/* Whether a loop carries one of its results to the next turn.  */
bool bp_is_carried (const bp_region *region);
/* Whether one of its statements has an operation of one of CLASSES.  */
bool bp_region_has (const bp_region *region, unsigned classes);

/* Whether VALUE is overwritten before REGION is done with it.  */
static inline bool
bp_region_must_save (const bp_region *region, const bp_value *value)
{
  return value->overwritten_at
         < region->result[region->n_results - 1]->position;
}

#endif
