/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The low bits of the count are tried one value at a time.  The rest stay
   unknown, which is enough where the code masks them off.  Otherwise the code
   must be poison whenever any of them is set.  */

#include "rotate/funnel.h"

#include "core/plan/dump.h"
#include "rotate/recipes.h"

enum
{
  /* Of the widest double word.  */
  MAX_WIDTH = 128,
  MAX_SAMPLES = 2 * MAX_WIDTH
};

/* The numbers of the operands.  */
enum
{
  LOW,
  HIGH
};

typedef struct
{
  const bp_funnel_query *query;
  /* Counts below this are tried.  */
  unsigned limit;
  /* No larger count is defined.  */
  bool is_bounded;
  /* The count being tried is COUNT, above FREE_BITS bits that are unknown.  */
  unsigned count, free_bits;
  /* For each count, the result, or null if it is undefined.  */
  bp_map *sample[MAX_SAMPLES];
  /* A guess at the amount by which each is shifted.  */
  unsigned amount[MAX_SAMPLES];
  /* The operands of the hypothesis in hand.  */
  bp_map operand[2];
} study;

/* The width of the count, less the bits at its top that are known to be
   zero.  */
static unsigned
count_length (const bp_funnel_query *query)
{
  unsigned length = query->count->width;
  /* Fewer counts than 8 would fit too many guesses.  */
  while (length > 3 && bp_mask_test (&query->count->known_zeros, length - 1))
    length--;
  return length;
}

static void
lookup_query (const void *context, unsigned value, bp_map *map)
{
  const study *s = context;
  bool is_count = value == s->query->count->id;
  bp_map_source (map, is_count ? s->query->count->width : MAX_WIDTH, value);
  for (unsigned i = 0; is_count && s->free_bits + i < map->width; i++)
    if (s->is_bounded || i < bp_lowest (s->limit))
      map->bit[s->free_bits + i] = i < 32 && s->count >> i & 1;
}

static void
amount_map (const study *s, bp_map *map)
{
  if (s->query->amount)
    bp_evaluate (s->query->amount, &(bp_scope){ lookup_query, s }, map);
  else
    lookup_query (s, s->query->count->id, map);
}

/* Whether the query is undefined for every count from the limit up, and so for
   every negative one.  Counts with the same highest bit are tried together. */
static bool
is_bounded (const bp_funnel_query *query, unsigned limit)
{
  study s = { query, limit, .is_bounded = true, .count = 1,
              .free_bits = count_length (query) };
  while (s.free_bits-- > bp_lowest (limit))
    if (!bp_is_poison (query, &(bp_scope){ lookup_query, &s }))
      return false;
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
      if (bp_length (s->count) > count_length (s->query))
        continue;
      if (s->query->skips_zero
          && !(s->count & (bp_min (s->query->expr->width, s->limit / 2) - 1)))
        continue;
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
  bp_map_fill (&s->operand[HIGH], width, BP_ANY);
  bp_map_fill (&s->operand[LOW], width, BP_ANY);
  for (unsigned n = 0; n < s->limit; n++)
    for (unsigned i = 0; s->sample[n] && i < s->sample[n]->width; i++)
      {
        if (!bp_mask_test (live, i))
          continue;
        unsigned from = left ? width + i - s->amount[n] % width
                             : i + s->amount[n] % width;
        bp_bit *bit = &s->operand[from < width ? LOW : HIGH].bit[from % width];
        if (i >= width || !bp_is_atom (s->sample[n]->bit[i])
            || (*bit != BP_ANY && *bit != s->sample[n]->bit[i]))
          return false;
        *bit = s->sample[n]->bit[i];
      }
  return true;
}

/* Find the part that is the operand WHICH, and make its map the operand.  */
static bool
find_part (study *s, unsigned which, bp_value **found)
{
  bp_map *wanted = &s->operand[which], map;
  for (unsigned n = 0; n < s->query->n_parts; n++)
    {
      bp_evaluate (s->query->part[n], NULL, &map);
      if (map.width >= wanted->width && bp_map_meets (&map, wanted))
        {
          bp_map_slice (&map, 0, wanted->width, BP_OPAQUE);
          *wanted = map;
          *found = s->query->part_value[n];
          return true;
        }
    }
  return false;
}

/* Run the checker for each count, from the largest, at which most recipes
   fail.  */
static bool
meets_samples (study *s, const bp_plan *plan, bp_funnel *funnel)
{
  bp_region *region = &funnel->rewrite.region;
  bp_problem *problem = &region->problem;
  /* Two double words and the count.  */
  bp_map sources[5];
  for (s->count = s->limit; s->count--;)
    {
      const bp_map *sample = s->sample[s->count];
      if (!sample)
        continue;
      for (unsigned n = 0; n < problem->n_sources; n++)
        {
          if (n + 1 == problem->n_sources)
            amount_map (s, &sources[n]);
          else
            sources[n] = s->operand[region->source[n].value == funnel->high];
          bp_map_slice (&sources[n], region->source[n].offset,
                        region->source[n].width, BP_OPAQUE);
        }
      for (unsigned i = 0, word = problem->goal[0].width; i < funnel->width;
           i++)
        problem->goal[i / word].bit[i % word]
            = bp_mask_test (&funnel->mask, i) ? sample->bit[i] : BP_ANY;
      if (!bp_plan_meets (plan, problem, sources))
        return false;
    }
  return true;
}

static bp_reg
add_source (bp_region *region, bp_value *value, unsigned offset,
            unsigned width)
{
  unsigned n = region->problem.n_sources++;
  region->source[n] = (bp_slice){ value, offset, width };
  region->problem.source[n]
      = (bp_source){ width, .hard_reg = BP_NO_HARD_REG, .dies = true,
                     .is_ahead = bp_is_ahead (region, value) };
  return (bp_reg)n;
}

/* The sources are the words of the operands, and then the count.  */
static bp_funnel_operands
state_problem (const study *s, bp_funnel *funnel, bool left)
{
  bp_region *region = &funnel->rewrite.region;
  unsigned word = bp_min (funnel->width, funnel->machine.word_bits),
           words = 1 + (funnel->width > word);
  region->problem = (bp_problem){ &funnel->machine, bp_is_carried (region),
                                  bp_is_carried (region), .n_goals = words };
  bp_funnel_operands turn = { NULL, &funnel->machine, funnel->width, left };
  for (unsigned n = 0; n < 2 * words; n++)
    {
      turn.word[n]
          = n >= words && funnel->high == funnel->low
                ? turn.word[n - words]
                : add_source (region, n < words ? funnel->low : funnel->high,
                              n % words * word, word);
      region->problem.goal[n % words].width = word;
      region->problem.hard_reg[n % words] = BP_NO_HARD_REG;
    }
  funnel->count = s->query->amount_value;
  turn.count = add_source (region, funnel->count, 0,
                           funnel->machine.place.lanes
                               ? funnel->count->width
                               : bp_min (funnel->count->width, 32));
  turn.builder = bp_open_builder (&region->problem, NULL);
  return turn;
}

/* Try each recipe, with the count as it is and then masked.  */
static bool
try_recipes (study *s, bp_funnel *funnel, bool left)
{
  static bp_plan plan;
  const bp_problem *problem = &funnel->rewrite.region.problem;
  bp_funnel_operands turn = state_problem (s, funnel, left);
  bool is_pair = problem->n_goals > 1,
       is_one_bit = bp_mask_count (&funnel->mask) == 1;
  if (is_one_bit && (left || funnel->machine.vectors))
    return false;
  unsigned best = UINT_MAX;
  for (const bp_recipe *recipe = bp_recipes; recipe->name; recipe++)
    for (unsigned masks = 0;
         masks < 2 && (!is_one_bit || recipe->suits_one_bit)
         && (is_pair || recipe->add);
         masks++)
      {
        turn.masks = masks;
        bp_reg results[2];
        results[0] = is_pair ? bp_funnel_double_word (&turn, recipe, 0)
                             : recipe->add (&turn);
        results[1]
            = is_pair ? bp_funnel_double_word (&turn, recipe, 1) : results[0];
        if (results[0] == BP_NO_REG || results[1] == BP_NO_REG
            || !bp_builder_schedule (turn.builder, results, &plan)
            || bp_plan_score (&plan, problem) >= best
            || !meets_samples (s, &plan, funnel))
          continue;
        best = bp_plan_score (&plan, problem);
        funnel->rewrite.plan = plan;
        if (!s->query->dump)
          continue;
        fprintf (s->query->dump, "  candidate from %s", recipe->name);
        bp_dump_plan (s->query->dump, &plan, problem);
      }
  return best != UINT_MAX;
}

/* Whether no count brings in a bit of the other operand.  The test of one bit
   is worth a plan all the same.  */
static bool
is_plain_shift (const study *s, const bp_mask *live, bool left)
{
  const bp_map *other = &s->operand[left ? LOW : HIGH];
  bp_mask unread = bp_map_find (other, BP_ANY);
  return bp_mask_count (&unread) == other->width && bp_mask_count (live) > 1;
}

/* Sets all of FUNNEL that depends on WIDTH and LEFT.  */
static bool
try_hypothesis (study *s, unsigned width, bool left, bp_funnel *funnel)
{
  funnel->width = width;
  if (!infer_operands (s, &funnel->mask, width, left)
      || is_plain_shift (s, &funnel->mask, left)
      || !find_part (s, HIGH, &funnel->high)
      || !find_part (s, LOW, &funnel->low) || !try_recipes (s, funnel, left))
    return false;
  funnel->is_masked
      = bp_mask_count (&funnel->mask) != bp_min (width, s->query->expr->width);
  bool rotates = funnel->high == funnel->low;
  bp_kind kind = rotates ? BP_KIND_ROTATE : BP_KIND_FUNNEL;
  funnel->rewrite.description
      = bp_mask_count (&funnel->mask) == 1
            ? bp_describe_as (kind, "test of a bit, chosen")
            : bp_describe_as (kind, "%u-bit %s %s", width,
                              rotates ? "rotate" : "funnel shift",
                              left ? "left" : "right");
  return true;
}

/* The width of the widest shift by a variable within EXPR, or 0.  */
static unsigned
widest_shift (const bp_expr *expr)
{
  unsigned width = bp_op_is (expr->op, BP_SHIFTS | BP_WRAPS)
                           && expr->operand[1]->op != BP_CONSTANT
                       ? expr->width
                       : 0;
  for (unsigned n = 0; n < BP_MAX_OPERANDS && expr->operand[n]; n++)
    width = bp_max (width, widest_shift (expr->operand[n]));
  return width;
}

/* The width of EXPR, or of what it compares.  A rotate may be cut short.  */
static unsigned
widest (const bp_expr *expr)
{
  bool passes_on
      = expr->op == BP_DIFFERS || expr->op == BP_XOR || expr->op == BP_ZEXT;
  return bp_max (bp_max (expr->width, bp_min (widest_shift (expr), 64)),
                 passes_on ? widest (expr->operand[0]) : 0);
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
bp_find_funnel (const bp_funnel_query *query, bp_arena *arena,
                bp_funnel *funnel)
{
  const bp_machine *machine = &funnel->machine;
  /* Twice the width, rounded up to a whole number of the count's bits.  */
  study s
      = { query,
          .limit = 2U << bp_length (bp_max (widest (query->expr), 32) - 1) };
  if (s.limit > MAX_SAMPLES || query->count->width < bp_lowest (s.limit))
    return false;
  /* The quick test needs only small counts, and goes before the proof.  */
  s.is_bounded = true;
  if (!is_plausible (&s, arena))
    return false;
  s.is_bounded = is_bounded (query, s.limit);
  if (!take_samples (&s, 0, 1, s.limit, arena))
    return false;
  funnel->mask = live_bits (&s);
  if (!bp_mask_count (&funnel->mask))
    return false;
  funnel->is_inverted = undo_inversion (&s, &funnel->mask);
  for (unsigned width = 8;
       width <= 2 * machine->word_bits && 2 * width <= s.limit; width *= 2)
    if ((!machine->place.lanes || width == machine->place.lane)
        && (try_hypothesis (&s, width, true, funnel)
            || try_hypothesis (&s, width, false, funnel)))
      return true;
  return false;
}
