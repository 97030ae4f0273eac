/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Deciding what to rewrite in a graph.  */

#ifndef BITPERM_REGION_REWRITE_H
#define BITPERM_REGION_REWRITE_H

#include "core/plan/plan.h"
#include "core/region/describe.h"
#include "core/region/profit.h"
#include "core/region/region.h"

/* A checked plan that is cheaper than its region.  */
typedef struct
{
  bp_region region;
  bp_plan plan;
  bp_description description;
} bp_rewrite;

/* A refusal, or else a suggestion in TEXT.  */
typedef struct
{
  bp_reason reason;
  char text[200];
} bp_remark;

/* Whether some other flag would make REGION much shorter than BEST_OPS.  */
bool bp_suggest_flags (const bp_region *region, unsigned best_ops,
                       bp_remark *remark);

/* The compiler's side.  */
typedef struct
{
  void *context;
  /* Carry out REWRITE, or refuse to and change nothing.  */
  bool (*commit) (void *context, const bp_rewrite *rewrite);
  void (*remark) (void *context, const bp_value *root,
                  const bp_remark *remark);
  FILE *dump;
  bool wants_suggestions;
} bp_host;

void bp_rewrite_graph (bp_graph *graph, const bp_machine *machine,
                       const bp_host *host);

#endif
