/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The checker of kernels.  It trusts the bits of nodes, and nothing that a
   planner says.  The code that was traced has no call, asm,
   volatile or atomic access, or statement that may throw, so within it the
   order of accesses matters only where they may touch the same byte.  */

#include "kernel/kernel.h"

#include <string.h>

static bool
intersect (bp_range a, bp_range b)
{
  return a.first < b.end && b.first < a.end;
}

bool
bp_may_disturb (const bp_effects *effects, const bp_operation *store,
                const bp_node *load)
{
  bp_relation relation = store->window == load->number
                             ? BP_TWINS
                             : effects->relation[store->window][load->number];
  return relation == BP_TWINS ? intersect (store->range, load->range)
                              : relation != BP_APART;
}

/* Whether the code relies on an order that no kernel keeps.  */
static bool
has_unguarded_pair (const bp_effects *effects)
{
  for (unsigned i = 0; i < effects->n_windows; i++)
    for (unsigned j = 0; j < effects->n_windows; j++)
      if (i != j && bp_has_stores (&effects->window[i])
          && (effects->window[j].times.first_write
                  ? effects->relation[i][j] != BP_APART
                  : effects->relation[i][j] == BP_MAY_OVERLAP))
        return true;
  return false;
}

static bp_breach
check_load (const bp_effects *effects, const bp_kernel *kernel,
            const bp_operation *operation)
{
  const bp_node *load = operation->node;
  bp_range sure = effects->window[load->number].sure;
  if (load->range.first < sure.first || load->range.end > sure.end)
    return BP_STRAY_LOAD;
  for (const bp_operation *before = kernel->operation; before < operation;
       before++)
    if (bp_is_store (before) && bp_may_disturb (effects, before, load))
      return BP_WRONG_ORDER;
  return BP_NO_BREACH;
}

/* Whether KERNEL leaves at POSITION in window NUMBER what the code does.  An
   earlier store may spill anything there.  */
static bool
ends_right (const bp_effects *effects, const bp_kernel *kernel,
            unsigned number, int position)
{
  for (const bp_operation *operation
       = kernel->operation + kernel->n_operations;
       operation-- > kernel->operation;)
    if (operation->window == number && bp_stores_at (operation, position))
      {
        size_t byte = operation->offset
                      + (unsigned)(position - operation->range.first);
        return 8 * byte < operation->node->width
               && !memcmp (
                   operation->node->bits + 8 * byte,
                   bp_byte_at (&effects->window[number], position)->bit,
                   8 * sizeof (bp_bit));
      }
  return false;
}

bp_breach
bp_check_kernel (const bp_effects *effects, const bp_kernel *kernel)
{
  if (has_unguarded_pair (effects))
    return BP_WRONG_ORDER;
  for (const bp_operation *operation = kernel->operation;
       operation < kernel->operation + kernel->n_operations; operation++)
    {
      /* Its bits are those of a goal that no plan is yet proved to meet.  */
      if (operation->node->is_estimate)
        return BP_WRONG_VALUE;
      for (int at = operation->range.first; at < operation->range.end; at++)
        if (bp_stores_at (operation, at)
            && !bp_is_stored (&effects->window[operation->window], at))
          return BP_STRAY_STORE;
      bp_breach breach
          = !bp_is_store (operation) && operation->node->kind == BP_NODE_LOAD
                ? check_load (effects, kernel, operation)
                : BP_NO_BREACH;
      if (breach)
        return breach;
    }
  for (unsigned n = 0; n < effects->n_windows; n++)
    for (int at = effects->window[n].reach.first;
         at < effects->window[n].reach.end; at++)
      if (bp_is_stored (&effects->window[n], at)
          && !ends_right (effects, kernel, n, at))
        return BP_WRONG_VALUE;
  for (unsigned n = 0; n < effects->n_results; n++)
    if (kernel->result[n]->width < effects->result[n].width
        || memcmp (kernel->result[n]->bits, effects->result[n].bit,
                   effects->result[n].width * sizeof (bp_bit))
               != 0)
      return BP_WRONG_VALUE;
  return BP_NO_BREACH;
}

void
bp_detach_kernel (const bp_pool *pool, bp_kernel *kernel)
{
  kernel->words = pool->words;
  kernel->vectors = pool->vectors;
  kernel->n_nodes = pool->n_nodes;
  kernel->n_results = pool->effects->n_results;
  for (bp_operation *each = kernel->operation;
       each < kernel->operation + kernel->n_operations; each++)
    {
      if (!bp_is_store (each) && each->node->kind != BP_NODE_LOAD)
        continue;
      const bp_window *window
          = &pool->effects->window[bp_is_store (each) ? each->window
                                                      : each->node->number];
      bp_range range = bp_is_store (each) ? each->range : each->node->range;
      for (int at = range.first; at < range.end; at++)
        each->covers_others
            |= !bp_byte_at (window, at) || !bp_byte_at (window, at)->is_sure;
    }
}
