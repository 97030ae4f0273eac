/* The low bits of the count are tried one value at a time.  The rest stay
   unknown, which is enough where the code masks them off.  Otherwise the code
   must be poison whenever any of them is set.  */

#include "rotate/funnel.h"

#include "core/map/word.h"
#include "rotate/poison.h"
#include "scalar/portable.h"

#include <stdio.h>

enum
{
  MAX_SAMPLES = 256,
  GUARD_OPS = 2,
  /* A longer recipe is no shorter than GCC's branches with their guard.  */
  MAX_UNGUARDED_OPS = 18
};

typedef struct
{
  const bp_funnel_query *query;
  /* Counts below this are tried.  */
  unsigned limit;
  /* No larger count is defined.  */
  bool is_bounded;
  /* The count being tried.  */
  unsigned count;
  /* For each count, the result, or null if it is undefined.  */
  bp_map *sample[MAX_SAMPLES];
  /* A guess at the amount by which each is shifted.  */
  unsigned amount[MAX_SAMPLES];
  /* The operands of the hypothesis in hand.  */
  bp_map operand[2];
} study;

static void
count_map (const study *s, bp_map *map)
{
  bp_map_source (map, s->query->count_width, s->query->count);
  for (unsigned i = 0; i < map->width; i++)
    if (s->is_bounded || i < bp_lowest (s->limit))
      map->bit[i] = i < 32 && s->count >> i & 1;
}

static void
lookup_plain (const void *context, unsigned value, bp_map *map)
{
  (void)context;
  bp_map_source (map, 128, value);
}

static void
lookup_query (const void *context, unsigned value, bp_map *map)
{
  const study *s = context;
  if (value == s->query->count)
    count_map (s, map);
  else
    lookup_plain (context, value, map);
}

static void
amount_map (const study *s, bp_map *map)
{
  if (s->query->amount)
    bp_evaluate (s->query->amount, &(bp_scope){ lookup_query, s }, map);
  else
    count_map (s, map);
}

static void
lookup_recipe (const void *context, unsigned value, bp_map *map)
{
  const study *s = context;
  if (value == BP_FUNNEL_COUNT)
    amount_map (s, map);
  else
    *map = s->operand[value];
}

bool
bp_only_moves_bits (const bp_expr *expr)
{
  bp_map map;
  bp_forget_sums ();
  bp_evaluate (expr, &(bp_scope){ lookup_plain }, &map);
  return bp_map_only_moves (&map);
}

unsigned
bp_constant_rotate (const bp_expr *expr, unsigned value,
                    bp_description *description)
{
  bp_map map;
  bp_forget_sums ();
  bp_evaluate (expr, &(bp_scope){ lookup_plain }, &map);
  unsigned count = 1;
  while (count < map.width && map.bit[count] != bp_atom (value, 0))
    count++;
  for (unsigned i = 0; i < map.width; i++)
    if (map.bit[(i + count) % map.width] != bp_atom (value, i))
      return 0;
  description->kind = BP_KIND_ROTATE;
  snprintf (description->text, sizeof description->text,
            "%u-bit rotate left by %u", map.width, count);
  return count < map.width ? count : 0;
}

bool
bp_is_merged_half (unsigned width, uint64_t shift, uint64_t factor,
                   uint64_t merged, bool multiplies)
{
  /* A product may wrap, but a divisor may not.  */
  return shift && shift < width
         && merged == (factor << (width - shift) & bp_ones (width))
         && (multiplies || bp_length (factor) <= shift);
}

/* All the counts whose highest set bit is TOP.  */
typedef struct
{
  const bp_funnel_query *query;
  unsigned top;
} count_class;

static void
lookup_class (const void *context, unsigned value, bp_map *map)
{
  const count_class *counts = context;
  lookup_plain (context, value, map);
  for (unsigned i = counts->top;
       value == counts->query->count && i < map->width; i++)
    map->bit[i] = i == counts->top;
}

/* Whether QUERY is undefined for every count from LIMIT up, and so for every
   negative one.  */
static bool
is_bounded (const bp_funnel_query *query, unsigned limit)
{
  count_class counts = { query, query->count_width };
  while (counts.top-- > bp_lowest (limit))
    {
      bp_forget_sums ();
      if (!bp_is_poison (query, &(bp_scope){ lookup_class, &counts }))
        return false;
    }
  return true;
}

/* Try every STRIDEth count from FIRST up to END.  */
static bool
take_samples (study *s, unsigned first, unsigned stride, unsigned end,
              bp_arena *arena)
{
  bp_map map;
  bp_scope scope = { lookup_query, s };
  for (s->count = first; s->count < end; s->count += stride)
    {
      s->sample[s->count] = NULL;
      if (s->query->skips_zero
          && !(s->count & (bp_min (s->query->expr->width, s->limit / 2) - 1)))
        continue;
      bp_forget_sums ();
      bp_evaluate (s->query->expr, &scope, &map);
      if (!bp_map_only_moves (&map))
        {
          if (bp_is_poison (s->query, &scope))
            continue;
          return false;
        }
      s->sample[s->count] = BP_NEW (arena, bp_map, 1);
      *s->sample[s->count] = map;
      amount_map (s, &map);
      s->amount[s->count] = (unsigned)bp_map_find_word (&map, BP_ONE);
    }
  return true;
}

/* The bits that some sample can set.  */
static bp_mask
live_bits (const study *s)
{
  bp_mask live = { { 0 } };
  for (unsigned n = 0; n < s->limit; n++)
    for (unsigned i = 0; s->sample[n] && i < s->sample[n]->width; i++)
      if (s->sample[n]->bit[i] != BP_ZERO)
        bp_mask_set (&live, i);
  return live;
}

/* If the samples' bits are inverted, put them right and return true.  */
static bool
undo_inversion (const study *s, const bp_mask *live)
{
  bool is_inverted = s->sample[1] && bp_mask_test (live, 0)
                     && bp_is_inverted (s->sample[1]->bit[0]);
  for (unsigned n = 0; n < s->limit && is_inverted; n++)
    for (unsigned i = 0; s->sample[n] && i < s->sample[n]->width; i++)
      if (bp_mask_test (live, i))
        s->sample[n]->bit[i] = bp_not (s->sample[n]->bit[i]);
  return is_inverted;
}

/* Work out what the operands must be for a funnel shift at WIDTH.  */
static bool
infer_operands (study *s, const bp_mask *live, unsigned width, bool left)
{
  bp_map_fill (&s->operand[BP_FUNNEL_HIGH], width, BP_ANY);
  bp_map_fill (&s->operand[BP_FUNNEL_LOW], width, BP_ANY);
  for (unsigned n = 0; n < s->limit; n++)
    for (unsigned i = 0; s->sample[n] && i < s->sample[n]->width; i++)
      {
        if (!bp_mask_test (live, i))
          continue;
        unsigned from = left ? width + i - s->amount[n] % width
                             : i + s->amount[n] % width;
        bp_bit *bit
            = &s->operand[from < width ? BP_FUNNEL_LOW : BP_FUNNEL_HIGH]
                   .bit[from % width];
        if (i >= width || !bp_is_atom (s->sample[n]->bit[i])
            || (*bit != BP_ANY && *bit != s->sample[n]->bit[i]))
          return false;
        *bit = s->sample[n]->bit[i];
      }
  return true;
}

/* Find the part that is the operand WHICH, and make its map the operand.  */
static bool
find_part (study *s, unsigned which, unsigned *found)
{
  bp_map *wanted = &s->operand[which], map;
  for (*found = 0; *found < s->query->n_parts; ++*found)
    {
      bp_evaluate (s->query->part[*found], &(bp_scope){ lookup_plain }, &map);
      if (map.width >= wanted->width && bp_map_meets (&map, wanted))
        {
          bp_map_slice (&map, 0, wanted->width, BP_OPAQUE);
          *wanted = map;
          return true;
        }
    }
  return false;
}

/* The checker.  */
static bool
meets_samples (study *s, const bp_expr *expr, const bp_mask *live)
{
  for (s->count = 0; s->count < s->limit; s->count++)
    {
      const bp_map *sample = s->sample[s->count];
      if (!sample)
        continue;
      bp_map map;
      bp_forget_sums ();
      bp_evaluate (expr, &(bp_scope){ lookup_recipe, s }, &map);
      for (unsigned i = 0; i < sample->width; i++)
        if (bp_mask_test (live, i)
            && (i >= map.width || map.bit[i] != sample->bit[i]))
          return false;
    }
  return true;
}

static void
try_recipes (study *s, const bp_machine *machine, const bp_recipe *recipes,
             unsigned count, bool left, bp_arena *arena, bp_funnel *funnel)
{
  unsigned width = s->operand[0].width;
  bool is_one_bit = bp_mask_count (&funnel->mask) == 1;
  for (const bp_recipe *recipe = recipes; recipe < recipes + count; recipe++)
    {
      if (!bp_has_width (recipe->widths, width)
          || (is_one_bit && !(recipe->widths & BP_ONE_BIT))
          || recipe->is_left != left || !bp_has (machine, recipe->features)
          || (recipe->word_bits ? recipe->word_bits != machine->word_bits
                                : width > machine->word_bits)
          || (funnel->expr && recipe->ops >= funnel->ops))
        continue;
      bp_insn row = { .formula = recipe->formula };
      bp_step step = {
        &row, width, false, { BP_FUNNEL_HIGH, BP_FUNNEL_LOW }, width - 1
      };
      const bp_expr *expr = bp_step_expr (&step, arena);
      if (meets_samples (s, expr, &funnel->mask))
        {
          funnel->expr = expr;
          funnel->ops = recipe->ops;
        }
    }
}

/* FUNNEL starts as BLANK, so nothing is left of an earlier hypothesis.  */
static bool
try_hypothesis (study *s, const bp_machine *machine, unsigned width, bool left,
                bp_arena *arena, const bp_funnel *blank, bp_funnel *funnel)
{
  *funnel = *blank;
  if (!infer_operands (s, &funnel->mask, width, left)
      || !find_part (s, BP_FUNNEL_HIGH, &funnel->high)
      || !find_part (s, BP_FUNNEL_LOW, &funnel->low))
    return false;
  try_recipes (s, machine, machine->target->recipes,
               machine->target->n_recipes, left, arena, funnel);
  if (!s->query->lanes && !bp_is_portable (machine))
    try_recipes (s, machine, bp_general_recipes, bp_n_general_recipes, left,
                 arena, funnel);
  funnel->is_masked
      = bp_mask_count (&funnel->mask) != bp_min (width, s->query->expr->width);
  funnel->ops
      += funnel->is_inverted + funnel->is_masked + 2U * s->query->is_uniform;
  funnel->description.kind
      = funnel->high == funnel->low ? BP_KIND_ROTATE : BP_KIND_FUNNEL;
  snprintf (funnel->description.text, sizeof funnel->description.text,
            "%u-bit %s %s", width,
            funnel->high == funnel->low ? "rotate" : "funnel shift",
            left ? "left" : "right");
  /* Among very few counts, skipping a long recipe for one of them pays.  */
  uint64_t guarded = s->query->guarded_bits & (width - 1);
  return funnel->expr
         && (!guarded
             || funnel->ops <= bp_min (GUARD_OPS << bp_popcount (guarded),
                                       MAX_UNGUARDED_OPS));
}

/* The width of EXPR, or of what it compares.  */
static unsigned
widest (const bp_expr *expr)
{
  bool passes_on
      = expr->op == BP_DIFFERS || expr->op == BP_XOR || expr->op == BP_ZEXT;
  return passes_on ? bp_max (expr->width, widest (expr->operand[0]))
                   : expr->width;
}

/* Two counts are enough to turn away a plain shift, or a mask.  */
static bool
is_plausible (study *s, bp_arena *arena)
{
  if (!take_samples (s, 1, 2, 4, arena))
    return false;
  bp_mask live = live_bits (s);
  undo_inversion (s, &live);
  for (unsigned width = 8; 2 * width <= s->limit; width *= 2)
    if (infer_operands (s, &live, width, true)
        || infer_operands (s, &live, width, false))
      return true;
  return false;
}

bool
bp_find_funnel (const bp_machine *machine, const bp_funnel_query *query,
                bp_arena *arena, bp_funnel *funnel)
{
  /* Twice the width, rounded up to a whole number of the count's bits.  */
  study s
      = { query,
          .limit = 2U << bp_length (bp_max (widest (query->expr), 32) - 1) };
  unsigned vector_width = query->lanes * query->expr->width;
  if (query->lanes
      && (vector_width < 128 || vector_width > machine->word_bits))
    return false;
  if (s.limit > MAX_SAMPLES || query->count_width < bp_lowest (s.limit))
    return false;
  /* The quick test needs only small counts, and goes before the proof.  */
  s.is_bounded = true;
  if (!is_plausible (&s, arena))
    return false;
  s.is_bounded = is_bounded (query, s.limit);
  if (!take_samples (&s, 0, 1, s.limit, arena))
    return false;
  bp_funnel blank = { .mask = live_bits (&s) };
  if (!bp_mask_count (&blank.mask))
    return false;
  blank.is_inverted = undo_inversion (&s, &blank.mask);
  for (unsigned width = 8;
       width <= 2 * machine->word_bits && 2 * width <= s.limit; width *= 2)
    if ((!query->lanes || width == query->expr->width)
        && (try_hypothesis (&s, machine, width, true, arena, &blank, funnel)
            || try_hypothesis (&s, machine, width, false, arena, &blank,
                               funnel)))
      return true;
  return false;
}

#define LEFT true
#define RIGHT false
/* The operands side by side in a word, and the count within the width.  */
#define JOINED "(ior:32 (shl a w) (zext b:w))"
#define MASKED "(and n i)"

/* clang-format off */
const bp_recipe bp_general_recipes[] = {
  { "(part (shl:32 " JOINED " n) w)", 8 + 16, LEFT, 4 },
  { "(part (shl:32 " JOINED " " MASKED ") w)", 8 + 16, LEFT, 5 },
  { "(part (shr:32 " JOINED " n) 0)", 8 + 16, RIGHT, 3 },
  { "(part (shr:32 " JOINED " " MASKED ") 0)", 8 + 16, RIGHT, 4 },
  { "(ior (shl a " MASKED ") (shr (shr b 1) (and (not n) i)))", 32 + 64, LEFT, 6 },
  { "(ior (shr b " MASKED ") (shl (plus a a) (and (not n) i)))", 32 + 64, RIGHT, 6 },
};
/* clang-format on */

const unsigned bp_n_general_recipes = BP_COUNT (bp_general_recipes);

bool
bp_is_funnel_better (const bp_machine *machine, const bp_funnel *funnel,
                     bp_funnel_code old)
{
  /* A doubled word that is shifted once is as wide as it needs to be.  */
  return bp_is_portable (machine) ? old.variable_shifts != 1
                                  : funnel->ops < old.ops;
}
