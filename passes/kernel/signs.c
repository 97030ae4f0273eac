/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A word that takes one bit from each of many bytes or comparisons.  */

#include "core/map/bit-table.h"
#include "kernel/search.h"
#include "vector/vector.h"

enum
{
  /* With fewer different sources, the planners for words do as well.  */
  MIN_SOURCES = 8
};

static const bp_insn *
find_row_to_scalar (const bp_machine *vectors, unsigned word_bits)
{
  const bp_target *target = vectors->target;
  for (const bp_insn *row = target->insns;
       row < target->insns + target->n_insns; row++)
    if (row->flags & BP_TO_SCALAR && row->take && row->lane == 64
        && word_bits == 64 && bp_has (vectors, row->features))
      return row;
  return NULL;
}

/* A word whose low bits are the COUNT BITS, each by way of a byte.  */
static bp_node *
collect (bp_search *search, const bp_bit *bits, unsigned count)
{
  const bp_machine *vectors = search->pool->vectors;
  bp_step step = { .width = bp_max (8 * count, 128) };
  const bp_insn *signs = bp_find_formula (vectors, BP_SIGNS, 8, step);
  bp_map bytes;
  bp_mask indices = { { 0 } };
  bp_map_fill (&bytes, step.width, BP_ANY);
  for (unsigned n = 0; n < count; n++)
    {
      /* An index can name any bit, so there a byte need not be shifted.  */
      bool stays
          = !signs && bp_comes_from (search->terms, bits[n], BP_TERM_BYTE);
      unsigned at = 8 * n + (stays ? bp_atom_index (bits[n]) : 7);
      bytes.bit[at] = bp_is_atom (bits[n]) ? bits[n] : BP_ANY;
      bp_mask_add (&indices, 8 * n, 127 - at % 128);
    }
  if (signs)
    return bp_step_node (search, signs, search->meet (search, &bytes), NULL,
                         NULL);
  const bp_insn *gather
      = bp_find_formula (vectors, BP_GATHERED_FROM_TOP, 8, step);
  return gather ? bp_step_node (
             search,
             find_row_to_scalar (vectors, search->pool->words->word_bits),
             bp_step_node (search, gather, search->meet (search, &bytes), NULL,
                           &indices),
             NULL, NULL)
                : NULL;
}

static unsigned
count_sources (const bp_map *goal)
{
  unsigned count = 0;
  for (unsigned i = 0; i < goal->width; i++)
    {
      unsigned before = 0;
      while (bp_atom_source (goal->bit[before])
             != bp_atom_source (goal->bit[i]))
        before++;
      count += bp_is_atom (goal->bit[i]) && before == i;
    }
  return count;
}

/* { ..., m1[0], m0[0] }  ->  pmovmskb ([m0 m1 ...] << 7) */
bp_node *
bp_by_signs (bp_search *search, const bp_map *goal)
{
  unsigned sources = search->pool->vectors ? count_sources (goal) : 0;
  if (sources < MIN_SOURCES
      || 2 * bp_count_runs (goal) < sources + MIN_SOURCES)
    return NULL;
  unsigned count = bp_min (goal->width, search->vector_bits / 8);
  bp_map rest = *goal;
  for (unsigned first = 0; first < goal->width; first += count)
    {
      bp_node *word = NULL;
      for (unsigned i = first; i < first + count; i++)
        if (bp_is_atom (goal->bit[i]))
          {
            if (!word && !(word = collect (search, goal->bit + first, count)))
              return NULL;
            rest.bit[i] = bp_atom (word->term, i - first);
          }
        else if (word && word->bits[i - first] == goal->bit[i])
          rest.bit[i] = bp_atom (word->term, i - first);
    }
  search->has_gathered = true;
  return bp_plan_node (search, BP_NODE_WORD_PLAN, &rest);
}
