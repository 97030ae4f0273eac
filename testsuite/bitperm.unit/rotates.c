/* The choice of a rotate's count, and the pairing of a chain's terms.  Each
   value of a graph also has a number, computed in plain C, against which the
   replacement is run.  */

#include "unit.h"

#include "rotate/chain.h"

static bp_graph graph;
static bp_funnel_site site;
static bp_funnel funnel;
static unsigned width;
static uint64_t number[64];

static void
begin (void)
{
  bp_graph_clear (&graph);
  graph.is_early = true;
  site = (bp_funnel_site){ &graph, full_machine (64) };
  width = 32U << random_below (2);
}

static bp_value *
with_number (bp_value *value, uint64_t word)
{
  number[value->id] = word & bp_ones (width);
  return value;
}

static bp_value *
input (uint64_t word)
{
  return with_number (bp_graph_add_input (&graph, width, 0), word);
}

static uint64_t
compute (bp_op op, uint64_t a, uint64_t b)
{
  switch (op)
    {
    case BP_SHL:
      return b < width ? a << b : 0;
    case BP_SHR:
      return b < width ? a >> b : 0;
    case BP_AND:
      return a & b;
    case BP_IOR:
      return a | b;
    case BP_XOR:
      return a ^ b;
    case BP_PLUS:
      return a + b;
    case BP_MINUS:
      return a - b;
    case BP_MULT:
      return a * b;
    default:
      return b ? a / b : 0;
    }
}

/* A statement.  CONSTANT stands for whichever of A and B is null.  */
static bp_value *
apply (bp_op op, const bp_value *a, const bp_value *b, uint64_t constant)
{
  bp_arena *arena = &graph.arena;
  constant &= bp_ones (width);
  const bp_expr *word = bp_expr_word (arena, width, constant);
  const bp_expr *expr = bp_expr_new (
      arena, op, width, a ? bp_expr_value (arena, width, a->id) : word,
      b ? bp_expr_value (arena, width, b->id) : word, NULL);
  return with_number (bp_graph_link_statement (&graph, expr, graph.n_values),
                      compute (op, a ? number[a->id] : constant,
                               b ? number[b->id] : constant));
}

static void
escape (bp_value *value)
{
  bp_value_escape (value, BP_AFTER_GRAPH, 0, width);
}

static void
lookup (const void *context, unsigned id, bp_map *map)
{
  (void)context;
  bp_mask value = bp_mask_of (number[id]);
  bp_map_constant (map, width, &value);
}

static bool
funnel_gives (uint64_t expected)
{
  bp_map map, sources[3];
  bp_mask value = bp_mask_of (expected);
  bp_region *region = &funnel.rewrite.region;
  bp_map_constant (&region->problem.goal[0], width, &value);
  if (funnel.expr)
    {
      bp_evaluate (funnel.expr, &(bp_scope){ lookup }, &map);
      return bp_map_meets (&map, &region->problem.goal[0]);
    }
  for (unsigned n = 0; n < region->problem.n_sources; n++)
    lookup (NULL, region->source[n].value->id, &sources[n]);
  return !funnel.is_inverted && !funnel.is_masked
         && bp_plan_meets (&funnel.rewrite.plan, &region->problem, sources);
}

static bp_op
random_join (void)
{
  static const bp_op joins[] = { BP_IOR, BP_XOR, BP_PLUS };
  return joins[random_below (BP_COUNT (joins))];
}

/* x << up | y >> down */
static bp_value *
join_shifts (bp_op op, const bp_value *x, const bp_value *up,
             const bp_value *y, const bp_value *down)
{
  bp_value *high = apply (BP_SHL, x, up, 0);
  return apply (op, high, apply (BP_SHR, y, down, 0), 0);
}

static bp_reason
plan (bp_value *root)
{
  return bp_plan_funnel (&site, &root, 1, &funnel);
}

static bool
is_planned (bp_value *root, const bp_value *count)
{
  return !plan (root) && funnel.count == count
         && funnel_gives (number[root->id]);
}

/* x << (n & 31) | y >> (-n & 31) */
static bp_value *
masked (const bp_value *x, const bp_value *y, const bp_value *n)
{
  bp_value *up = apply (BP_AND, n, NULL, width - 1),
           *down
           = apply (BP_AND, apply (BP_MINUS, NULL, n, 0), NULL, width - 1);
  return join_shifts (BP_IOR, x, up, y, down);
}

/* x << t | y >> (TOTAL - t) */
static bp_value *
unmasked (const bp_value *x, const bp_value *y, const bp_value *t,
          unsigned total)
{
  return join_shifts (random_join (), x, t, y,
                      apply (BP_MINUS, NULL, t, total));
}

static bool
takes_furthest_count (bp_value *x, bp_value *n)
{
  return is_planned (
             unmasked (x, x, apply (BP_AND, n, NULL, width - 1), width), n)
         && funnel.rewrite.description.kind == BP_KIND_ROTATE
         && funnel.rewrite.region.n_dying == 5;
}

static bool
takes_readable_count (bp_value *x, bp_value *n)
{
  bp_value *t = apply (BP_AND, n, NULL, width - 1);
  n->is_internal = true;
  return is_planned (unmasked (x, x, t, width), t);
}

/* t = n & 7;  x << (t + k) | x >> (32 - k - t) */
static bool
takes_offset_count (bp_value *x, bp_value *n)
{
  unsigned offset = 1 + random_below (width - 8);
  bp_value *t = apply (BP_AND, n, NULL, 7),
           *up = apply (BP_PLUS, t, NULL, offset);
  return is_planned (join_shifts (BP_IOR, x, up, x,
                                  apply (BP_MINUS, NULL, t, width - offset)),
                     up);
}

static bool
refuses_wrong_total (bp_value *x, bp_value *n)
{
  return plan (unmasked (x, x, n, width - 1 + 2 * random_below (2)))
         == BP_NOT_A_FUNNEL;
}

static bool
refuses_unreadable_operand (bp_value *x, bp_value *n)
{
  x->is_internal = true;
  return plan (masked (x, x, n)) == BP_NOT_A_FUNNEL;
}

static bool
needs_count_zero (bp_value *x, bp_value *n)
{
  bp_value *y = input (random_word ()), *root = masked (x, y, n);
  bp_reason strictly = plan (root);
  site.skips_zero = true;
  return strictly == BP_NOT_A_FUNNEL && is_planned (root, n)
         && funnel.high == x && funnel.low == y;
}

static bool
needs_own_poison (bp_value *x, bp_value *n)
{
  bp_value *root = unmasked (x, x, n, width);
  escape (root->operand[1]);
  return plan (root) == BP_NOT_A_FUNNEL;
}

static bool
refuses_if_nothing_dies (bp_value *x, bp_value *n)
{
  bp_value *root = masked (x, x, n);
  if (!is_planned (root, n))
    return false;
  escape (root->operand[0]);
  escape (root->operand[1]);
  bp_reason reason = plan (root);
  return reason && reason != BP_NOT_A_FUNNEL;
}

void
test_counts (unsigned count)
{
  static const struct
  {
    bool (*passes) (bp_value *x, bp_value *n);
    const char *name;
  } cases[] = {
    { takes_furthest_count, "the furthest count is taken, and its mask dies" },
    { takes_readable_count, "but not one that the plan cannot read" },
    { takes_offset_count, "a count with an offset" },
    { refuses_wrong_total, "counts that miss the width by one" },
    { refuses_unreadable_operand, "an operand that the plan cannot read" },
    { needs_count_zero, "a funnel that is wrong at zero is only a near miss" },
    { needs_own_poison, "a shift that other code reads is not poison" },
    { refuses_if_nothing_dies, "a rotate whose shifts stay does not pay" },
  };
  for (unsigned n = 0; n < BP_COUNT (cases); n++)
    {
      bool right = true;
      for (unsigned turn = 0; turn < count; turn++)
        {
          begin ();
          bp_value *x = input (random_word ());
          right &= cases[n].passes (x, input (1 + random_below (width - 1)));
        }
      report (right, cases[n].name);
    }
  bp_graph_clear (&graph);
}

typedef enum
{
  CONSTANT_HALVES,
  VARIABLE_HALVES,
  PRODUCT,
  QUOTIENT,
  PAIR_KINDS
} pair_kind;

typedef enum
{
  NO_FLAW,
  OFF_BY_ONE,
  SHIFT_ESCAPES,
  BASE_IS_INTERNAL,
  /* A divisor that wraps; otherwise, a second half from another value.  */
  UNRELATED,
  FLAWS
} flaw;

/* Store two terms that make a rotate but for WRONG, the shift first.  */
static void
make_pair (pair_kind kind, flaw wrong, bp_value **pair)
{
  unsigned by = 3 + random_below (width - 5),
           rest = width - by + (wrong == OFF_BY_ONE);
  bp_value *x = input (random_word ()), *base = x,
           *y = wrong == UNRELATED && kind != QUOTIENT ? input (1) : x;
  if (kind == CONSTANT_HALVES)
    {
      pair[0] = apply (BP_SHL, x, NULL, by);
      pair[1] = apply (BP_SHR, y, NULL, rest);
    }
  else if (kind == VARIABLE_HALVES)
    {
      bp_value *n = input (by), *m = wrong == UNRELATED ? input (by) : n;
      pair[0] = apply (BP_SHL, x, n, 0);
      pair[1] = apply (BP_SHR, x, apply (BP_MINUS, NULL, m, by + rest), 0);
    }
  else
    {
      bp_op op = kind == PRODUCT ? BP_MULT : BP_QUOTIENT;
      uint64_t factor
          = (random_word () & bp_ones (kind == PRODUCT ? width : by - 1)) | 3
            | (uint64_t)(wrong == UNRELATED) << by;
      base = apply (op, x, NULL, factor);
      pair[0] = apply (kind == PRODUCT ? BP_SHR : BP_SHL, base, NULL, by);
      pair[1] = apply (op, y, NULL, factor << rest);
    }
  base->is_internal = wrong == BASE_IS_INTERNAL;
  if (wrong == SHIFT_ESCAPES)
    escape (pair[0]);
}

/* Hide the pair anywhere among other terms, of which some are shifts.  */
static bool
pairs_rightly (pair_kind kind, flaw wrong)
{
  begin ();
  bp_chain chain = { random_join (), 3 + random_below (BP_MAX_CHAIN - 2) };
  unsigned first = random_below (chain.n_terms),
           second
           = (first + 1 + random_below (chain.n_terms - 1)) % chain.n_terms;
  bp_value *pair[2], *sum = input (0);
  make_pair (kind, wrong, pair);
  for (unsigned n = 0; n < chain.n_terms; n++)
    {
      if (n == first || n == second)
        chain.term[n] = pair[n == second];
      else if (random_below (4))
        chain.term[n]
            = apply (n % 2 ? BP_SHL : BP_SHR, input (n), NULL, width / 2);
      sum = apply (chain.op, sum, chain.term[n], 1);
    }
  if (wrong)
    return !bp_next_pair (&site, &chain, &funnel);
  return bp_next_pair (&site, &chain, &funnel) && chain.first == first
         && chain.second == second
         && funnel_gives (
             compute (chain.op, number[pair[0]->id], number[pair[1]->id]))
         && pair[0]->n_users == 1 && !bp_next_pair (&site, &chain, &funnel);
}

void
test_chains (unsigned count)
{
  static const char *const kinds[]
      = { "constant halves", "variable halves", "a product", "a quotient" },
      *const flaws[]
      = { "found", "off by one", "shared", "unreadable", "unrelated" };
  for (pair_kind kind = 0; kind < PAIR_KINDS; kind++)
    for (flaw wrong = 0; wrong < FLAWS; wrong++)
      {
        bool right = true;
        for (unsigned turn = 0; turn < count; turn++)
          right &= pairs_rightly (kind, wrong);
        char name[64];
        snprintf (name, sizeof name, "%s, %s", kinds[kind], flaws[wrong]);
        report (right, name);
      }
  bp_graph_clear (&graph);
}
