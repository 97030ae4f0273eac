/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Building the graph, and with it the known and demanded bits.

   Known bits flow forwards through any number of statements.  Demanded bits
   look one statement ahead and no further, so changing a bit that is not
   demanded changes no other value, and nothing that GCC or this graph has
   concluded about other values goes stale.  */

#include "core/region/graph.h"

#include <stdlib.h>
#include <string.h>

void
bp_graph_clear (bp_graph *graph)
{
  bp_release (&graph->arena);
  *graph = (bp_graph){ 0 };
}

bp_value *
bp_graph_add_input (bp_graph *graph, unsigned width, unsigned position)
{
  BP_ASSUME (width > 0 && width <= BP_MAX_WIDTH);
  if (graph->n_values == graph->capacity)
    {
      graph->capacity = 2 * graph->capacity + 64;
      bp_value **larger = BP_NEW (&graph->arena, bp_value *, graph->capacity);
      if (graph->n_values)
        memcpy (larger, graph->value, graph->n_values * sizeof (bp_value *));
      graph->value = larger;
    }
  bp_value *value = BP_NEW (&graph->arena, bp_value, 1);
  value->id = graph->n_values;
  value->width = width;
  value->position = position;
  value->overwritten_at = BP_AFTER_GRAPH;
  value->arrives_in = value->leaves_in = BP_NO_HARD_REG;
  return graph->value[graph->n_values++] = value;
}

void
bp_value_escape (bp_value *value, unsigned position, unsigned offset,
                 unsigned width)
{
  value->escapes_at = bp_max (value->escapes_at, position);
  for (unsigned i = offset; i < bp_min (offset + width, value->width); i++)
    bp_mask_set (&value->demanded, i);
}

void
bp_value_retire (bp_value *value)
{
  for (unsigned n = 0; n < value->n_operands; n++)
    value->operand[n]->n_users--;
  value->n_operands = 0;
  value->expr = NULL;
  value->is_transparent = false;
}

void
bp_value_map (const bp_value *value, bp_map *map)
{
  bp_map_source (map, value->width, value->id);
  bp_map_put (map, &value->known_zeros, BP_ZERO);
  bp_map_put (map, &value->known_ones, BP_ONE);
}

static void
lookup_known (const void *context, unsigned id, bp_map *map)
{
  const bp_graph *graph = context;
  bp_value_map (graph->value[id], map);
}

/* Known bits cannot excuse a demand: in x & y with both known zero, one of the
   two must stay so.  */
static void
lookup_plain (const void *context, unsigned id, bp_map *map)
{
  const bp_graph *graph = context;
  bp_map_source (map, graph->value[id]->width, id);
}

/* Mark what EXPR reads of each value.  */
static void
demand (bp_graph *graph, const bp_expr *expr)
{
  if (expr->op == BP_CONSTANT)
    return;
  if (expr->op == BP_VALUE)
    {
      bp_value *value = graph->value[expr->value];
      bp_mask_fill (&value->demanded, bp_min (expr->width, value->width));
      return;
    }
  bp_map map;
  bp_evaluate (expr, &(bp_scope){ lookup_plain, graph }, &map);
  for (unsigned i = 0; i < map.width; i++)
    if (bp_is_atom (map.bit[i]))
      bp_mask_set (&graph->value[bp_atom_source (map.bit[i])]->demanded,
                   bp_atom_index (map.bit[i]));
    else if (!bp_is_constant (map.bit[i]))
      {
        for (unsigned n = 0; n < BP_MAX_OPERANDS && expr->operand[n]; n++)
          demand (graph, expr->operand[n]);
        return;
      }
}

static void
add_operand (bp_graph *graph, bp_value *user, bp_value *operand)
{
  if (operand->uses && operand->uses->user == user)
    return;
  if (user->n_operands == BP_ACTION_INPUTS)
    {
      bp_value_escape (operand, user->position, 0, operand->width);
      user->is_transparent = false;
      return;
    }
  bp_use *use = BP_NEW (&graph->arena, bp_use, 1);
  *use = (bp_use){ user, operand->uses };
  operand->uses = use;
  operand->n_users++;
  user->operand[user->n_operands++] = operand;
}

static void
link_operands (bp_graph *graph, bp_value *user, const bp_expr *expr)
{
  if (expr->op == BP_VALUE)
    add_operand (graph, user, graph->value[expr->value]);
  for (unsigned n = 0; n < BP_MAX_OPERANDS && expr->operand[n]; n++)
    link_operands (graph, user, expr->operand[n]);
}

static void
learn (const bp_graph *graph, bp_value *value)
{
  bp_map map;
  bp_sums sums = { 0 };
  bp_evaluate (value->expr, &(bp_scope){ lookup_known, graph, &sums }, &map);
  bp_release (&sums.arena);
  value->known_zeros = bp_map_find (&map, BP_ZERO);
  value->known_ones = bp_map_find (&map, BP_ONE);

  /* Any addition has a clear bit or two below the first carry.  */
  unsigned opaque = 0, constant = 0;
  for (unsigned i = 0; i < map.width; i++)
    {
      opaque += map.bit[i] == BP_OPAQUE;
      constant += bp_is_constant (map.bit[i]);
    }
  value->has_opaque_bits = opaque;
  value->is_transparent &= !opaque
                           || (bp_op_is (value->expr->op, BP_CARRIES)
                                   ? 4 * opaque <= 3 * map.width
                                   : opaque + constant < map.width);
}

bp_value *
bp_graph_link_statement (bp_graph *graph, const bp_expr *expr,
                         unsigned position)
{
  bp_value *value = bp_graph_add_input (graph, expr->width, position);
  value->expr = expr;
  value->is_transparent = true;
  link_operands (graph, value, expr);
  return value;
}

bp_value *
bp_graph_add_statement (bp_graph *graph, const bp_expr *expr,
                        unsigned position)
{
  bp_value *value = bp_graph_link_statement (graph, expr, position);
  if (expr->op == BP_VALUE)
    value->arrives_in = graph->value[expr->value]->arrives_in;
  learn (graph, value);
  demand (graph, expr);
  value->weight
      = bp_op_is (expr->op, BP_SELECTS | BP_BY_A_MASK) ? BP_EARLY_WEIGHT : 1;
  for (unsigned n = 0; n < value->n_operands; n++)
    value->weight += value->operand[n]->weight;
  value->weight
      = value->is_transparent ? bp_min (value->weight, BP_EARLY_WEIGHT) : 0;
  return value;
}

bool
bp_is_disjoint_sum (const bp_graph *graph, const bp_value *value)
{
  if (value->expr->op != BP_PLUS)
    return false;
  bp_expr overlap = *value->expr;
  overlap.op = BP_AND;
  bp_map map, zero;
  bp_evaluate (&overlap, &(bp_scope){ lookup_known, graph }, &map);
  bp_map_fill (&zero, map.width, BP_ZERO);
  return bp_map_meets (&map, &zero);
}

bp_marks *
bp_marks_of (const bp_graph *graph, bp_value *value)
{
  bp_marks *m = &value->marks;
  if (m->growth != graph->growths)
    {
      m->growth = graph->growths;
      m->is_member = m->dies = false;
      m->dying_users = 0;
      m->in_trace = BP_NO_REG;
    }
  return m;
}

unsigned
bp_find_dying (bp_graph *graph, bp_value **list, unsigned count,
               bool (*may_die) (const void *, bp_value *, unsigned),
               const void *context)
{
  graph->growths++;
  for (unsigned n = 0; n < count; n++)
    {
      bp_marks *m = bp_marks_of (graph, list[n]);
      m->dies = m->is_member = true;
    }
  for (unsigned n = 0; n < count; n++)
    for (unsigned i = 0; i < list[n]->n_operands; i++)
      {
        bp_value *operand = list[n]->operand[i];
        bp_marks *m = bp_marks_of (graph, operand);
        m->dying_users++;
        if (m->dying_users == operand->n_users && !m->dies
            && !operand->escapes_at && may_die (context, operand, count))
          {
            m->dies = m->is_member = true;
            list[count++] = operand;
          }
      }
  return count;
}

static int
compare_values (const void *a, const void *b)
{
  return (int)(*(bp_value *const *)a)->id - (int)(*(bp_value *const *)b)->id;
}

void
bp_sort_values (bp_value **list, unsigned count)
{
  qsort (list, count, sizeof (bp_value *), compare_values);
}
