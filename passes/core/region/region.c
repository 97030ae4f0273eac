/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finding the statements of a region.

   Grow it from its results, and evaluate it.  If a demanded bit turns out
   opaque or a sum, cut at the statement that first made it so, which becomes a
   source, and grow again.  Sums that cancel and opaque bits that are masked
   off never reach a result, so they cut nothing.  */

#include "core/region/region.h"

#include <string.h>

enum
{
  MAX_CUTTING_ROUNDS = 8,
  /* Reading further back only lengthens live ranges.  */
  MAX_SHARED_LEVELS = 2,
  /* A statement that has been evaluated this often joins only small regions,
     which keeps the work on a long chain linear.  */
  MAX_EVALUATIONS = 24,
  SMALL_REGION = 16
};

typedef struct
{
  bp_graph *graph;
  bp_region *region;
  bp_arena arena;
  unsigned n_members;
  bp_value *member[BP_MAX_REGION];
  /* The greatest sum in the maps of each member and those before it.  Sums are
     numbered as they first appear.  */
  bp_bit last_sum[BP_MAX_REGION];
} grower;

static bp_marks *
marks (const grower *g, bp_value *value)
{
  return bp_marks_of (g->graph, value);
}

/* Whether VALUE can join a region of SIZE members.  */
static bool
can_join (const void *context, bp_value *value, unsigned size)
{
  const grower *g = context;
  const bp_marks *m = marks (g, value);
  unsigned limit
      = m->evaluations < MAX_EVALUATIONS ? BP_MAX_REGION : SMALL_REGION;
  return value->is_transparent && !m->is_member
         && m->cut_in != g->graph->regions && size < limit;
}

static void
grow_own (grower *g)
{
  memcpy (g->member, g->region->result, sizeof g->region->result);
  g->n_members
      = bp_find_dying (g->graph, g->member, g->region->n_results, can_join, g);
}

/* Seeing through a statement that stays would repeat its loads.  */
static bool
reads_memory (const bp_value *value)
{
  for (unsigned i = 0; i < value->n_operands; i++)
    if (value->operand[i]->storage != BP_IN_REGISTER)
      return true;
  return false;
}

static bool
grow_through (grower *g)
{
  unsigned own = g->n_members, n = 0;
  for (unsigned level = 0; level < MAX_SHARED_LEVELS; level++)
    for (unsigned end = g->n_members; n < end; n++)
      for (unsigned i = 0; i < g->member[n]->n_operands; i++)
        {
          bp_value *operand = g->member[n]->operand[i];
          if (can_join (g, operand, g->n_members) && operand->n_operands
              && !reads_memory (operand))
            marks (g, g->member[g->n_members++] = operand)->is_member = true;
        }
  return g->n_members > own;
}

static bp_value *
sole_user (const bp_value *value)
{
  if (value->escapes_at || value->n_users != 1)
    return NULL;
  const bp_use *use = value->uses;
  while (!use->user->expr)
    use = use->earlier;
  return use->user;
}

/* The last value of the chain of bit moves that starts at VALUE.  */
static bp_value *
climb (bp_value *value)
{
  for (unsigned steps = 0; steps < BP_MAX_REGION; steps++)
    {
      bp_value *user = sole_user (value);
      if (!user || !user->is_transparent || user->has_opaque_bits)
        break;
      value = user;
    }
  return value;
}

static bool
add_result (bp_region *region, bp_value *value)
{
  for (unsigned n = 0; n < region->n_results; n++)
    if (region->result[n] == value)
      return false;
  if (region->n_results == BP_MAX_GOALS || value->is_internal)
    return false;
  region->result[region->n_results++] = value;
  return true;
}

/* Make results of the chains that keep SHARED from dying.  */
static bool
add_partners_at (grower *g, bp_value *shared)
{
  if (!can_join (g, shared, g->n_members) || shared->escapes_at
      || !shared->n_operands
      || shared->n_users >= marks (g, shared)->dying_users + BP_MAX_GOALS)
    return false;
  for (const bp_use *use = shared->uses; use; use = use->earlier)
    if (use->user->expr
        && (!use->user->is_transparent || use->user->has_opaque_bits))
      return false;
  bool added = false;
  for (const bp_use *use = shared->uses; use; use = use->earlier)
    if (use->user->expr && !marks (g, use->user)->is_member)
      added |= add_result (g->region, climb (use->user));
  return added;
}

static bool
add_partners (grower *g)
{
  grow_own (g);
  for (unsigned n = 0; n < g->n_members; n++)
    for (unsigned i = 0; i < g->member[n]->n_operands; i++)
      if (add_partners_at (g, g->member[n]->operand[i]))
        return true;
  return false;
}

static void
lookup (const void *context, unsigned id, bp_map *map)
{
  const grower *g = context;
  bp_value *value = g->graph->value[id];
  if (marks (g, value)->is_member)
    {
      map->width = value->width;
      memcpy (map->bit, value->marks.bits, value->width * sizeof (bp_bit));
    }
  else
    bp_value_map (value, map);
}

/* An opaque bit becomes an atom of the statement itself.  So it can still
   cancel, and if it does not, it tells where to cut.  */
static void
evaluate (grower *g)
{
  bp_bit last_sum = 0;
  /* Afterwards, a sum is known only to be one.  */
  bp_sums sums = { 0 };
  bp_sort_values (g->member, g->n_members);
  for (unsigned n = 0; n < g->n_members; n++)
    {
      bp_value *value = g->member[n];
      bp_map map;
      bp_evaluate (value->expr, &(bp_scope){ lookup, g, &sums }, &map);
      bp_bit *bits = BP_NEW (&g->arena, bp_bit, value->width);
      for (unsigned i = 0; i < value->width; i++)
        {
          bits[i]
              = map.bit[i] == BP_OPAQUE ? bp_atom (value->id, i) : map.bit[i];
          if (bp_is_sum (bits[i]))
            last_sum = bp_max (last_sum, bits[i] | 1);
        }
      value->marks.bits = bits;
      value->marks.evaluations++;
      g->last_sum[n] = last_sum;
    }
  bp_release (&sums.arena);
}

/* The member that makes BIT unfit for a goal, or null.  */
static bp_value *
culprit (const grower *g, bp_bit bit)
{
  if (bp_is_sum (bit))
    {
      unsigned n = 0;
      while (g->last_sum[n] < bit)
        n++;
      return g->member[n];
    }
  bp_value *source
      = bp_is_atom (bit) ? g->graph->value[bp_atom_source (bit)] : NULL;
  return source && marks (g, source)->is_member ? source : NULL;
}

/* Mark where to cut, and return whether there is any such place.  */
static bool
cut (const grower *g)
{
  bool any = false;
  for (unsigned n = 0; n < g->region->n_results; n++)
    {
      const bp_value *result = g->region->result[n];
      for (unsigned i = 0; i < result->width; i++)
        {
          bp_value *value = bp_mask_test (&result->demanded, i)
                                ? culprit (g, result->marks.bits[i])
                                : NULL;
          if (value)
            {
              value->marks.cut_in = g->graph->regions;
              any = true;
            }
        }
    }
  return any;
}

static bool
results_are_uncut (const grower *g)
{
  for (unsigned n = 0; n < g->region->n_results; n++)
    if (g->region->result[n]->marks.cut_in == g->graph->regions)
      return false;
  return true;
}

/* After a region is planned in vain, only parts of half its size are tried. */
static bool
is_novel (const grower *g, const bp_value *root)
{
  return !root->marks.planned_within
         || 2 * g->n_members <= root->marks.planned_within;
}

static bool
settle (grower *g, const bp_value *root, bp_reach reach)
{
  for (unsigned round = 0; round < MAX_CUTTING_ROUNDS && results_are_uncut (g);
       round++)
    {
      grow_own (g);
      if (!is_novel (g, root)
          || (reach == BP_REACH_THROUGH && !grow_through (g)))
        return false;
      evaluate (g);
      if (!cut (g))
        return true;
    }
  return false;
}

bool
bp_region_form (bp_region *region, bp_graph *graph, const bp_machine *machine,
                bp_value *root, bp_reach reach)
{
  grower g;
  g.graph = graph;
  g.region = region;
  g.arena = (bp_arena){ 0 };
  graph->regions++;
  region->n_results = 0;
  region->is_too_large = false;
  add_result (region, root);
  if (reach == BP_REACH_PARTNERS)
    {
      while (add_partners (&g))
        continue;
      if (region->n_results == 1)
        return false;
      bp_sort_values (region->result, region->n_results);
    }

  bool formed = settle (&g, root, reach);
  region->n_dying = 0;
  region->is_too_large = formed && g.n_members == BP_MAX_REGION;
  for (unsigned n = 0; formed && n < g.n_members; n++)
    if (g.member[n]->marks.dies)
      region->dying[region->n_dying++] = g.member[n];
  formed = formed && bp_region_to_problem (region, graph, machine);
  bp_release (&g.arena);
  return formed;
}

bool
bp_region_has (const bp_region *region, unsigned classes)
{
  for (unsigned n = 0; n < region->n_dying; n++)
    if (bp_op_is (region->dying[n]->expr->op, classes))
      return true;
  return false;
}
