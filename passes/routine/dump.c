/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A routine as text: a line for each act.  */

#include "core/plan/dump.h"
#include "routine/routine.h"

static void
dump_node (FILE *file, const bp_node *node)
{
  static const char *const kinds[]
      = { "constant",  "load", "scalar", "splat",     "join",
          "operation", "step", "plan",   "lane plan", "word plan" };
  static const char *const ops[] = {
#define BP_OP(name, ...) #name,
#include "core/expr/ops.def"
#undef BP_OP
  };
  fprintf (file, "  n%u:%u = %s", node->id, node->width,
           node->kind == BP_NODE_OPERATION ? ops[node->how.op]
           : node->kind == BP_NODE_STEP    ? node->step.insn->syntax
                                           : kinds[node->kind]);
  if (node->lane)
    fprintf (file, ":%u", node->lane);
  if (node->kind == BP_NODE_LOAD)
    fprintf (file, " w%u[%d:%d]", node->number, node->range.first,
             node->range.end);
  for (unsigned n = 0; n < node->n_inputs; n++)
    fprintf (file, " n%u", node->input[n]->id);
  for (unsigned n = 0; n < node->n_steps; n++)
    fprintf (file, "; %s", node->steps[n].insn->syntax);
  fputs (node->varies ? "\n" : " (before the loop)\n", file);
}

void
bp_dump_routine (FILE *file, const bp_pool *pool, const bp_routine *routine)
{
  fputs ("routine", file);
  bp_dump_cost (file, pool->words, &routine->cost);
  for (const bp_act *act = routine->act; act < routine->act + routine->n_acts;
       act++)
    if (bp_is_store (act))
      fprintf (file, "  w%u[%d:%d] = n%u from byte %u%s\n", act->window,
               act->range.first, act->range.end, act->node->id, act->offset,
               act->gaps ? ", masked" : "");
    else
      dump_node (file, act->node);
}
