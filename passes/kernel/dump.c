/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel as text: a line for each operation.  */

#include "core/plan/dump.h"
#include "kernel/kernel.h"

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
           node->kind == BP_NODE_ARITHMETIC ? ops[node->op]
           : node->kind == BP_NODE_STEP     ? node->step.insn->syntax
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
bp_dump_kernel (FILE *file, const bp_pool *pool, const bp_kernel *kernel)
{
  fputs ("kernel", file);
  bp_dump_cost (file, pool->words, &kernel->cost);
  for (const bp_operation *operation = kernel->operation;
       operation < kernel->operation + kernel->n_operations; operation++)
    if (bp_is_store (operation))
      fprintf (file, "  w%u[%d:%d] = n%u from byte %u%s\n", operation->window,
               operation->range.first, operation->range.end,
               operation->node->id, operation->offset,
               operation->gaps ? ", masked" : "");
    else
      dump_node (file, operation->node);
}
