/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The count of a shift is often made from another value, and so on:

     t = n & 31;  u = (int) t;  x << u | x >> (-n & 31)

   Here u, t and n are candidates.  For each, the statements between it and the
   result are joined into one expression for funnel.c.  */

#include "rotate/count.h"

#include "rotate/recipes.h"
#include "vector/estimates.h"

#include <string.h>

/* These bound the time.  With all at half or double, the scorecard's x86-64
   rotates and funnels are the same.  */
enum
{
  MAX_CANDIDATES = 6,
  /* Values in one expression, counting each use.  */
  MAX_TREE = 48,
  MAX_VISITS = 4 * MAX_TREE
};

typedef struct
{
  bp_graph *graph;
  /* The expression stops here, unless it is null.  */
  bp_value *count;
  unsigned size, visits, count_uses;
  /* The count of the first variable shift.  */
  bp_value *first_count;
  /* The statements, each after its operands; and what does not read COUNT.  */
  unsigned n_nodes, n_parts;
  bp_value *node[MAX_VISITS], *part[MAX_VISITS];
  const bp_expr *node_expr[MAX_VISITS], *part_expr[MAX_VISITS];
} tree;

/* The count, if VALUE shifts or rotates by one that is not constant.  */
static bp_value *
variable_count (const bp_graph *graph, const bp_value *value)
{
  const bp_expr *expr = value->expr;
  /* The translator makes an extract of a rotate that the machine lacks.  */
  if (expr && expr->op == BP_ZEXTRACT)
    expr = expr->operand[0]->operand[0];
  return expr && bp_op_is (expr->op, BP_SHIFTS | BP_WRAPS)
                 && expr->operand[1]->op == BP_VALUE
             ? graph->value[expr->operand[1]->value]
             : NULL;
}

/* EXPR, a part of USER, with OPERANDS in place of the values that it reads. */
static const bp_expr *
substitute (tree *t, const bp_value *user, const bp_expr *expr,
            const bp_expr **operands)
{
  if (expr->op == BP_VALUE)
    {
      unsigned n = 0;
      while (n + 1 < user->n_operands && user->operand[n]->id != expr->value)
        n++;
      return BP_ASSUME (user->operand[n]->id == expr->value) ? operands[n]
                                                             : expr;
    }
  bp_expr *copy = BP_NEW (&t->graph->arena, bp_expr, 1);
  *copy = *expr;
  for (unsigned n = 0; n < BP_MAX_OPERANDS && expr->operand[n]; n++)
    copy->operand[n] = substitute (t, user, expr->operand[n], operands);
  return copy;
}

static bool
only_moves_bits (const bp_expr *expr)
{
  bp_map map;
  bp_evaluate (expr, NULL, &map);
  return bp_map_only_moves (&map);
}

static const bp_expr *
expand (tree *t, bp_value *value)
{
  const bp_expr *leaf
      = bp_expr_value (&t->graph->arena, value->width, value->id),
      *whole = NULL;
  t->count_uses += value == t->count;
  if (value == t->count)
    return leaf;
  t->size++;
  t->visits++;
  if (t->size > MAX_TREE || t->visits > MAX_VISITS)
    return leaf;

  unsigned uses = t->count_uses, size = t->size, n_nodes = t->n_nodes,
           n_parts = t->n_parts;
  const bp_expr *operands[BP_ACTION_INPUTS] = { NULL };
  t->first_count
      = t->first_count ? t->first_count : variable_count (t->graph, value);
  for (unsigned n = 0; n < value->n_operands; n++)
    {
      unsigned before = t->size;
      operands[n] = expand (t, value->operand[n]);
      /* The evaluator walks t twice in t * t.  */
      if (t->size <= MAX_TREE)
        t->size = before
                  + (t->size - before)
                        * bp_count_reads (value->expr, value->operand[n]->id);
    }
  if (value->expr)
    whole = substitute (t, value, value->expr, operands);

  /* However a value that is no mere move of bits came about, it is a leaf.  */
  bool is_part = uses == t->count_uses;
  if (!whole || (is_part && (t->size > MAX_TREE || !only_moves_bits (whole))))
    {
      whole = leaf;
      t->size = size;
      t->n_nodes = n_nodes;
      t->n_parts = n_parts;
    }
  else
    {
      t->node[t->n_nodes] = value;
      t->node_expr[t->n_nodes++] = whole;
    }
  if (is_part && !value->is_internal)
    {
      t->part[t->n_parts] = value;
      t->part_expr[t->n_parts++] = whole;
    }
  return whole;
}

static bp_price
price (void *context, const bp_machine *machine, const bp_value *value)
{
  const bp_funnel_site *site = context;
  const bp_value *count = variable_count (site->graph, value);
  /* A narrow argument arrives with garbage above it, which a plan may
     ignore.  */
  if (!value->lanes && value->expr->op == BP_ZEXT
      && value->operand[0]->is_argument && machine->target->has_two_operands)
    return (bp_price){ 1, 1, 3 };
  if (!value->lanes)
    return bp_estimate_price (machine, value->expr);
  if (count && bp_op_is (value->expr->op, BP_SHIFTS))
    return bp_price_variable_shift (&site->vectors, value->lanes, value->width,
                                    !count->lanes);
  return value->expr->op == BP_PART ? (bp_price){ 0 } : (bp_price){ 1, 1, 4 };
}

/* A plan's sources stay.  */
static bool
may_die (const void *context, bp_value *value, unsigned count)
{
  const bp_region *region = context;
  for (unsigned n = 0; n < region->problem.n_sources; n++)
    if (region->source[n].value == value)
      return false;
  return value->expr && count < BP_MAX_REGION;
}

static void
find_dying (bp_graph *graph, bp_value *const *top, unsigned n_top,
            bp_region *region)
{
  memcpy (region->dying, top, n_top * sizeof (bp_value *));
  region->n_dying
      = bp_find_dying (graph, region->dying, n_top, may_die, region);
  bp_sort_values (region->dying, region->n_dying);
  region->result[0] = top[0];
  region->n_results = 1;
}

static bp_reason
judge (const bp_funnel_site *site, const tree *t, bp_funnel *funnel)
{
  bp_region *region = &funnel->rewrite.region;
  bp_cost *after = &funnel->rewrite.plan.cost;
  const bp_value *root = region->result[0];
  t->graph->pricer.price = price;
  t->graph->pricer.context = (void *)site;
  bp_machine pricing = site->words;
  pricing.tuning = funnel->machine.tuning;
  region->cost = bp_price_region (region, t->graph, &pricing);
  /* A scalar count takes two instructions to reach every lane.  */
  unsigned extra = funnel->is_inverted + funnel->is_masked;
  bp_add_simple (&funnel->machine, after,
                 extra + 2U * (root->lanes && !funnel->count->lanes),
                 after->on[0].latency ? extra : 0);
  /* GCC cannot see that a narrow result need not be extended for the next
     turn.  */
  if (funnel->width < 32 && !root->lanes && bp_is_carried (region))
    bp_add_simple (&funnel->machine, after, 1, 1);
  unsigned shifts = 0;
  for (unsigned n = 0; n < t->n_nodes; n++)
    shifts += variable_count (t->graph, t->node[n])
              && bp_op_is (t->node[n]->expr->op, BP_SHIFTS);
  /* A doubled word that is shifted once is as wide as it needs to be.  */
  if (site->widens)
    return bp_judge (
        &funnel->machine,
        (bp_proposal){ .enables = shifts != 1 && !bp_is_carried (region) });
  uint64_t guarded = root->is_branch
                         ? ~bp_mask_word (&t->count->known_zeros, 0, 64)
                               & (funnel->width - 1)
                         : 0;
  return bp_judge (&funnel->machine,
                   (bp_proposal){ region->cost, *after, bp_is_carried (region),
                                  guarded ? 1U << bp_popcount (guarded) : 0 });
}

/* The plan's count is AMOUNT, which is COUNT or is made from it.  */
static bp_reason
try_count (const bp_funnel_site *site, bp_value *const *top, unsigned n_top,
           bp_value *count, bp_value *amount, bp_funnel *funnel)
{
  tree t = { site->graph, count };
  const bp_expr *expr = expand (&t, top[0]), *shared[MAX_VISITS];
  if (t.size > MAX_TREE || !t.count_uses || amount->is_internal)
    return BP_NOT_A_FUNNEL;
  bp_funnel_query query
      = { expr,   count,  t.n_parts, t.part_expr,      t.part,    0,
          shared, amount, NULL,      site->skips_zero, site->dump };
  bp_region *region = &funnel->rewrite.region;
  region->problem.n_sources = 0;
  find_dying (t.graph, top, n_top, region);
  for (unsigned n = 0; n < t.n_nodes; n++)
    {
      if (!bp_marks_of (t.graph, t.node[n])->dies)
        shared[query.n_shared++] = t.node_expr[n];
      query.amount = t.node[n] == amount ? t.node_expr[n] : query.amount;
    }
  if ((amount != count && !query.amount)
      || !bp_find_funnel (&query, &t.graph->arena, funnel))
    return BP_NOT_A_FUNNEL;
  find_dying (t.graph, top, n_top, region);
  return site->skips_zero ? BP_ACCEPTED : judge (site, &t, funnel);
}

bp_reason
bp_plan_funnel (const bp_funnel_site *site, bp_value *const *top,
                unsigned n_top, bp_funnel *funnel)
{
  unsigned lanes = top[0]->lanes, width = top[0]->width, n_counts = 0;
  if (lanes
      && (lanes * width < 128 || lanes * width > site->vectors.word_bits))
    return BP_NO_PLAN;
  funnel->expr = NULL;
  funnel->machine = lanes || site->widens
                        ? bp_lane_machine (&site->vectors, lanes, width)
                        : site->words;
  /* In GIMPLE it is too soon to say that either code will spill.  */
  funnel->machine.scratch_registers = BP_MAX_STEPS;

  tree survey = { site->graph };
  expand (&survey, top[0]);
  bp_value *counts[MAX_CANDIDATES];
  for (bp_value *x = survey.first_count; x && n_counts < MAX_CANDIDATES;
       x = x->n_operands == 1 ? x->operand[0] : NULL)
    counts[n_counts++] = x;
  /* As in x << (n + 3) | x >> (29 - n).  */
  bool is_offset
      = n_counts > 1
        && (counts[0]->expr->op == BP_PLUS || counts[0]->expr->op == BP_MINUS);
  /* The furthest goes first, since more dies with it.  */
  bp_reason worst = BP_NOT_A_FUNNEL;
  for (unsigned n = n_counts; n--;)
    for (unsigned offsets = 0; offsets <= (n && is_offset); offsets++)
      {
        bp_reason reason = try_count (site, top, n_top, counts[n],
                                      counts[offsets ? 0 : n], funnel);
        if (!reason)
          return reason;
        worst = reason == BP_NOT_A_FUNNEL ? worst : reason;
      }
  return worst;
}
