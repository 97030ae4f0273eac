/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The checker of routines.  It trusts the bits of nodes, and nothing that a
   planner says.  The code that a transfer stands for has no call, asm,
   volatile or atomic access, or statement that may throw, so within it the
   order of accesses matters only where they may touch the same byte.  */

#include "routine/routine.h"

#include <string.h>

static bool
intersect (bp_range a, bp_range b)
{
  return a.first < b.end && b.first < a.end;
}

bool
bp_may_disturb (const bp_transfer *transfer, const bp_act *store,
                const bp_node *load)
{
  bp_relation relation = store->window == load->number
                             ? BP_TWINS
                             : transfer->relation[store->window][load->number];
  return relation == BP_TWINS ? intersect (store->range, load->range)
                              : relation != BP_APART;
}

/* Whether the code relies on an order that no routine keeps.  */
static bool
has_unguarded_pair (const bp_transfer *transfer)
{
  for (unsigned i = 0; i < transfer->n_windows; i++)
    for (unsigned j = 0; j < transfer->n_windows; j++)
      if (i != j && bp_has_stores (&transfer->window[i])
          && (transfer->window[j].times.first_write
                  ? transfer->relation[i][j] != BP_APART
                  : transfer->relation[i][j] == BP_MAY_OVERLAP))
        return true;
  return false;
}

static bp_breach
check_load (const bp_transfer *transfer, const bp_routine *routine,
            const bp_act *act)
{
  const bp_node *load = act->node;
  bp_range sure = transfer->window[load->number].sure;
  if (load->range.first < sure.first || load->range.end > sure.end)
    return BP_STRAY_LOAD;
  for (const bp_act *before = routine->act; before < act; before++)
    if (bp_is_store (before) && bp_may_disturb (transfer, before, load))
      return BP_WRONG_ORDER;
  return BP_NO_BREACH;
}

/* Whether ROUTINE leaves at POSITION in window NUMBER what the code does.  An
   earlier store may spill anything there.  */
static bool
ends_right (const bp_transfer *transfer, const bp_routine *routine,
            unsigned number, int position)
{
  for (const bp_act *act = routine->act + routine->n_acts;
       act-- > routine->act;)
    if (act->window == number && bp_stores_at (act, position))
      {
        size_t byte = act->offset + (unsigned)(position - act->range.first);
        return 8 * byte < act->node->width
               && !memcmp (
                   act->node->bits + 8 * byte,
                   bp_byte_at (&transfer->window[number], position)->bit,
                   8 * sizeof (bp_bit));
      }
  return false;
}

bp_breach
bp_check_routine (const bp_transfer *transfer, const bp_routine *routine)
{
  if (has_unguarded_pair (transfer))
    return BP_WRONG_ORDER;
  for (const bp_act *act = routine->act; act < routine->act + routine->n_acts;
       act++)
    {
      for (int at = act->range.first; at < act->range.end; at++)
        if (bp_stores_at (act, at)
            && !bp_is_stored (&transfer->window[act->window], at))
          return BP_STRAY_STORE;
      bp_breach breach = !bp_is_store (act) && act->node->kind == BP_NODE_LOAD
                             ? check_load (transfer, routine, act)
                             : BP_NO_BREACH;
      if (breach)
        return breach;
    }
  for (unsigned n = 0; n < transfer->n_windows; n++)
    for (int at = transfer->window[n].reach.first;
         at < transfer->window[n].reach.end; at++)
      if (bp_is_stored (&transfer->window[n], at)
          && !ends_right (transfer, routine, n, at))
        return BP_WRONG_VALUE;
  for (unsigned n = 0; n < transfer->n_results; n++)
    if (routine->result[n]->width < transfer->result[n].width
        || memcmp (routine->result[n]->bits, transfer->result[n].bit,
                   transfer->result[n].width * sizeof (bp_bit))
               != 0)
      return BP_WRONG_VALUE;
  return BP_NO_BREACH;
}
