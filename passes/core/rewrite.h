/* Deciding what to rewrite in a graph.  */

#ifndef BITPERM_REWRITE_H
#define BITPERM_REWRITE_H

#include "core/idiom.h"
#include "core/plan.h"
#include "core/region.h"

/* A checked plan that is cheaper than its region.  */
typedef struct
{
  bp_region region;
  bp_plan plan;
  bp_idiom idiom;
} bp_rewrite;

/* The compiler's side.  */
typedef struct
{
  void *context;
  /* Carry out REWRITE, or refuse to and change nothing.  */
  bool (*commit) (void *context, const bp_rewrite *rewrite);
  /* The checker refused a plan for ROOT.  */
  void (*refuted) (void *context, const bp_value *root);
  FILE *dump;
} bp_host;

void bp_rewrite_graph (bp_graph *graph, const bp_machine *machine,
                       const bp_host *host);

#endif
