/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "rotate/chain.h"

/* Looks through the statements above X, to a small DEPTH.  */
typedef struct
{
  const bp_graph *graph;
  const bp_value *x;
  unsigned depth;
} view;

static void
lookup (const void *context, unsigned id, bp_map *map)
{
  view deeper = *(const view *)context;
  const bp_value *value = deeper.graph->value[id];
  if (value == deeper.x || !value->expr || !deeper.depth)
    bp_map_source (map, value->width, id);
  else
    {
      deeper.depth--;
      bp_evaluate (value->expr, &(bp_scope){ lookup, &deeper }, map);
    }
}

/* If VALUE is OP of another value and a constant, store that and return the
   other.  */
static bp_value *
with_constant (const bp_value *value, bp_op op, uint64_t *constant)
{
  return value->expr && value->expr->op == op && value->n_operands == 1
                 && bp_expr_is_word (value->expr->operand[1], constant)
             ? value->operand[0]
             : NULL;
}

/* Make FUNNEL the rotate of X left by COUNT, in place of OPS operations.  */
static bool
offer_rotate (const bp_funnel_site *site, const bp_value *x, uint64_t count,
              unsigned ops, const char *how, bp_funnel *funnel)
{
  bp_arena *arena = &site->graph->arena;
  funnel->expr = bp_expr_new (arena, BP_ROL, x->width,
                              bp_expr_value (arena, x->width, x->id),
                              bp_expr_word (arena, 32, count), NULL);
  funnel->rewrite.description
      = bp_describe_as (BP_KIND_ROTATE, "%u-bit rotate left by %u, %s",
                        x->width, (unsigned)count, how);
  /* The vector pass plans two shifts once they are together.  */
  bp_proposal proposal
      = { bp_simple_cost (&site->words, ops, 2),
          bp_simple_cost (&site->words, 1, 1), .enables = x->lanes };
  return !x->is_internal
         && (x->lanes
             || bp_find_count_row (&site->words, BP_ROTL,
                                   &(bp_step){ .width = x->width }))
         && !bp_judge (&site->words, proposal);
}

/* x << 25, x >> 7 -> rotl (x, 25); and the same with a variable count.  */
static bool
join_halves (const bp_funnel_site *site, bp_op op, bp_value *high,
             bp_value *low, bp_funnel *funnel)
{
  bp_arena *arena = &site->graph->arena;
  unsigned width = high->width;
  const bp_expr *a = bp_expr_value (arena, width, high->id),
                *b = bp_expr_value (arena, width, low->id),
                *both = bp_expr_new (arena, op, width, a, b, NULL);
  uint64_t count;
  const bp_value *x = with_constant (high, BP_SHL, &count);
  if (!x)
    {
      bp_value *top[]
          = { bp_graph_link_statement (site->graph, both, 0), high, low };
      top[0]->lanes = high->lanes;
      top[0]->is_in_loop = high->is_in_loop;
      top[0]->recurrence = bp_max (high->recurrence, low->recurrence);
      bp_reason reason = bp_plan_funnel (site, top, 3, funnel);
      bp_value_retire (top[0]);
      return !reason;
    }
  bp_map map;
  bp_evaluate (both, &(bp_scope){ lookup, &(view){ site->graph, x, 4 } },
               &map);
  for (unsigned i = 0; i < width; i++)
    if (!count || count >= width
        || map.bit[(i + count) % width] != bp_atom (x->id, i))
      return false;
  if (!offer_rotate (site, x, count, 3, "whose halves lay apart", funnel))
    return false;
  if (x->lanes)
    funnel->expr = bp_expr_new (arena, BP_IOR, width, a, b, NULL);
  return true;
}

/* GCC folds a shift into the product or quotient below it, and hides a half:
     x * 9 >> 25, x * 1152 -> rotl (x * 9, 7)
     x / 3 << 28, x / 48   -> rotl (x / 3, 28)  */
static bool
join_merged (const bp_funnel_site *site, const bp_value *half,
             const bp_value *other, bool multiplies, bp_funnel *funnel)
{
  uint64_t shift, factor, merged;
  unsigned width = half->width;
  bp_op op = multiplies ? BP_MULT : BP_QUOTIENT;
  const bp_value *base
      = with_constant (half, multiplies ? BP_SHR : BP_SHL, &shift),
      *x = base ? with_constant (base, op, &factor) : NULL;
  /* A product may wrap, but a divisor may not.  */
  return x && x == with_constant (other, op, &merged) && !half->lanes
         && width <= 64 && shift && shift < width
         && merged == (factor << (width - shift) & bp_ones (width))
         && (multiplies || bp_length (factor) <= shift)
         && offer_rotate (site, base, multiplies ? width - shift : shift, 2,
                          "of a product or quotient", funnel);
}

static bool
is_lone_shift (const bp_value *value, bool left)
{
  return value && value->expr && value->n_users == 1 && !value->escapes_at
         && bp_op_is (value->expr->op, BP_SHIFTS)
         && bp_op_is (value->expr->op, BP_LEFTWARDS) == left;
}

bool
bp_next_pair (const bp_funnel_site *site, bp_chain *chain, bp_funnel *funnel)
{
  while (chain->tried < chain->n_terms * chain->n_terms)
    {
      chain->first = chain->tried / chain->n_terms;
      chain->second = chain->tried++ % chain->n_terms;
      bp_value *a = chain->term[chain->first], *b = chain->term[chain->second];
      bool left = is_lone_shift (a, true);
      if (!b || !(left || is_lone_shift (a, false)))
        continue;
      /* Two terms alone have been tried as a funnel already.  */
      if (left && is_lone_shift (b, false)
              ? chain->n_terms > 2
                    && join_halves (site, chain->op, a, b, funnel)
              : join_merged (site, a, b, !left, funnel))
        return true;
    }
  return false;
}
