/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The strategy for elements that double in size.

     [f (m0) g (m0) f (m1) g (m1)]  ->  the low halves, zipped, of
     [f (m0) f (m1) f (m2) f (m3)] and [g (m0) g (m1) g (m2) g (m3)]

   Those take no more work for a whole register of elements, and their high
   halves make the next tile.  */

#include "kernel/search.h"

/* Whether each pair of cells of GOAL, of GRAIN bytes, reads only the next cell
   of one window.  FIRST receives the first byte of those.  */
static bool
doubles_cells (const bp_search *search, const bp_map *goal, unsigned grain,
               bp_term *first)
{
  bool is_found = false;
  for (unsigned i = 0; i < goal->width; i++)
    {
      const bp_term *own = bp_term_of (search->terms, goal->bit[i]);
      if (!bp_is_atom (goal->bit[i]))
        continue;
      int start = own->position - (int)(i / (16 * grain) * grain);
      if (own->kind != BP_TERM_BYTE
          || (is_found && own->number != first->number))
        return false;
      if (!is_found || start < first->position)
        *first = (bp_term){ BP_TERM_BYTE, own->number, start, .width = 8 };
      is_found = true;
    }
  for (unsigned i = 0; i < goal->width; i++)
    if (bp_is_atom (goal->bit[i])
        && bp_term_of (search->terms, goal->bit[i])->position
               >= first->position + (int)((i / (16 * grain) + 1) * grain))
      return false;
  return is_found;
}

/* Where a zip within segments wants byte AT of the elements for the first
   tile, or with IS_HIGH for the second.  */
static unsigned
place_of (unsigned at, bool is_high)
{
  return at / 8 * 16 + 8 * is_high + at % 8;
}

/* The elements for two tiles of WIDTH bits, from the byte FIRST.  */
static bp_node *
meet_elements (bp_search *search, bp_term first, unsigned width)
{
  bp_map goal = { width };
  for (unsigned at = 0, half = width / 16; at < 2 * half; at++)
    {
      bp_term byte = first;
      byte.position += (int)at;
      unsigned term = bp_intern (search->terms, &byte);
      if (!term)
        return NULL;
      bp_take_byte (&goal, place_of (at < half ? at : at - half, at >= half),
                    bp_atom (term, 0));
    }
  return search->meet (search, &goal);
}

bp_node *
bp_by_spreading (bp_search *search, const bp_map *goal)
{
  bp_term first = { BP_TERM_BYTE };
  unsigned grain = 1, half = goal->width / 16;
  while (grain <= 4 && !doubles_cells (search, goal, grain, &first))
    grain *= 2;
  search->could_share |= grain <= 4;
  if (grain > 4 || !search->shares || !half)
    return NULL;
  int start = first.position;
  bool is_high
      = (start - search->pool->effects->window[first.number].reach.first
         + (int)half / 2)
        / (int)half % 2;
  first.position -= is_high ? (int)half : 0;
  bp_node *elements = meet_elements (search, first, goal->width);
  if (!elements)
    return NULL;

  bp_map sides[2] = { { goal->width }, { goal->width } }, zipped = *goal;
  unsigned cell = 8 * grain, place[BP_KERNEL_BITS];
  for (unsigned i = 0; i < goal->width; i++)
    for (unsigned high = 0; high < 2; high++)
      {
        unsigned at = i / (2 * cell) * cell + i % cell,
                 to = 8 * place_of (at / 8, high) + at % 8;
        bp_bit bit = goal->bit[i];
        if (bp_is_atom (bit))
          {
            int from = bp_term_of (search->terms, bit)->position - start;
            bit = bp_atom (elements->term, 8 * place_of ((unsigned)from, high)
                                               + bp_atom_index (bit))
                  | bp_is_inverted (bit);
          }
        sides[i / cell % 2].bit[to] = bit;
        if (high == is_high)
          place[i] = to;
      }
  bp_node *nodes[2];
  for (unsigned side = 0; side < 2; side++)
    if (!(nodes[side] = search->meet (search, &sides[side])))
      return NULL;
  for (unsigned i = 0; i < goal->width; i++)
    zipped.bit[i] = bp_atom (nodes[i / cell % 2]->term, place[i]);
  return bp_plan_node (search, BP_NODE_VECTOR_PLAN, &zipped);
}
