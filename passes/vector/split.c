/* Strategies that solve parts of the goal separately, and join them.  */

#include "vector/shuffle-search.h"
#include "vector/vector.h"

/* GOAL with REST in place of all but the bytes SELECTED.  */
static void
select_bytes (bp_byte_map *part, const bp_byte_map *goal, uint64_t selected,
              int rest)
{
  part->size = goal->size;
  for (unsigned at = 0; at < goal->size; at++)
    part->byte[at] = selected >> at & 1 || goal->byte[at] == BP_BYTE_ANY
                         ? goal->byte[at]
                         : rest;
}

static void
take_in_place (bp_byte_map *goal, uint64_t bytes, bp_reg reg)
{
  for (unsigned at = 0; at < goal->size; at++)
    if (bytes >> at & 1)
      goal->byte[at] = bp_byte_of (reg, at);
}

/* [a2 0 a0 0] -> [a2 . a0 .] & [-1 0 -1 0]  */
void
bp_try_mask_last (bp_task *task)
{
  if (!task->has_zeros)
    return;
  bp_byte_map unmasked, last = *task->goal;
  select_bytes (&unmasked, task->goal, task->filled, BP_BYTE_ANY);
  bp_solution first
      = bp_solve_part (task, &unmasked, BP_SHUFFLE_COST, BP_EFFORT_NORMAL);
  if (first.reg == BP_NO_REG)
    return;
  take_in_place (&last, task->filled, first.reg);
  bp_solution masked
      = bp_solve_part (task, &last, first.cost, BP_EFFORT_SINGLE);
  bp_propose (task, masked.reg, first.cost + masked.cost);
}

/* Solve the bytes CHOSEN and the others, with REST in place of each other.  */
static bool
solve_halves (const bp_task *task, uint64_t chosen, int rest,
              bp_solution *halves)
{
  bp_byte_map part;
  select_bytes (&part, task->goal, chosen, rest);
  halves[0] = bp_solve_part (task, &part, BP_SHUFFLE_COST, BP_EFFORT_NORMAL);
  if (halves[0].reg == BP_NO_REG)
    return false;
  select_bytes (&part, task->goal, ~chosen, rest);
  halves[1] = bp_solve_part (task, &part, BP_SHUFFLE_COST + halves[0].cost,
                             BP_EFFORT_NORMAL);
  return halves[1].reg != BP_NO_REG;
}

static void
join_by_or (bp_task *task, uint64_t chosen)
{
  bp_solution halves[2];
  if (!solve_halves (task, chosen, BP_BYTE_ZERO, halves))
    return;
  bp_step step = { .width = 8 * task->goal->size,
                   .input = { halves[0].reg, halves[1].reg } };
  bp_propose (task, bp_add_by_formula (task->builder, BP_OR, 0, step),
              halves[0].cost + halves[1].cost + BP_SHUFFLE_COST);
}

/* Whether one instruction can blend the bytes CHOSEN with the others.  */
static bool
can_blend (const bp_task *task, uint64_t chosen, bp_byte_map *blend)
{
  *blend = *task->goal;
  for (unsigned at = 0; at < blend->size; at++)
    if (blend->byte[at] != BP_BYTE_ANY)
      blend->byte[at] = bp_byte_of ((chosen >> at & 1) != 0, at);
  return bp_solve_part (task, blend, 0, BP_EFFORT_SINGLE).reg != BP_NO_REG;
}

static void
join_by_blend (bp_task *task, uint64_t chosen)
{
  bp_solution halves[2];
  bp_byte_map blend;
  if (!can_blend (task, chosen, &blend)
      || !solve_halves (task, chosen, BP_BYTE_ANY, halves))
    return;
  for (unsigned at = 0; at < blend.size; at++)
    if (blend.byte[at] >= 0)
      blend.byte[at] = bp_byte_of (halves[!(chosen >> at & 1)].reg, at);
  unsigned cost = halves[0].cost + halves[1].cost;
  bp_solution joined = bp_solve_part (task, &blend, cost, BP_EFFORT_SINGLE);
  bp_propose (task, joined.reg, cost + joined.cost);
}

/* Ways to sort the bytes of a goal.  BYTE goes to AT.  */
typedef unsigned classifier (int byte, unsigned at);

static unsigned
by_source (int byte, unsigned at)
{
  (void)at;
  return (unsigned)bp_byte_reg (byte);
}

static unsigned
by_block_crossed (int byte, unsigned at)
{
  return (bp_byte_index (byte) ^ at) / 16;
}

static unsigned
by_distance (int byte, unsigned at)
{
  return bp_byte_index (byte) - at;
}

static unsigned
by_side_in_word (int byte, unsigned at)
{
  (void)byte;
  return at % 2;
}

static unsigned
by_side_in_source_word (int byte, unsigned at)
{
  (void)at;
  return bp_byte_index (byte) % 2;
}

static unsigned
by_source_quadword (int byte, unsigned at)
{
  (void)at;
  return bp_byte_index (byte) / 8 % 2;
}

/* The bytes of the goal that are of the class of the first, unless that is all
   of them or there are more than MOST classes.  */
static uint64_t
first_class (const bp_task *task, classifier *classify, unsigned most)
{
  const bp_byte_map *goal = task->goal;
  uint64_t moved = task->filled, left = moved, first = 0;
  for (; left && most; most--)
    {
      unsigned class = classify (goal->byte[bp_lowest (left)],
                                 bp_lowest (left));
      for (uint64_t bytes = left; bytes; bytes &= bytes - 1)
        if (classify (goal->byte[bp_lowest (bytes)], bp_lowest (bytes))
            == class)
          left &= ~(bytes & -bytes);
      first = first ? first : moved & ~left;
    }
  return left || first == moved ? 0 : first;
}

static const struct
{
  classifier *classify;
  /* It is tried on goals of at most this grain and this many classes.  Each
     class is one more goal to solve; the limits are judgements.  */
  unsigned grain, classes;
} splits[] = {
  { by_source, 32, BP_MAX_BYTES },  { by_distance, 32, 3 },
  { by_block_crossed, 8, 2 },       { by_side_in_word, 1, 2 },
  { by_side_in_source_word, 1, 2 }, { by_source_quadword, 2, 2 },
};

/* [a1 b0] -> [a1 0] | [0 b0], or a blend of [a1 .] and [. b0].  */
void
bp_try_splits (bp_task *task)
{
  uint64_t previous = 0;
  /* Sources are parted before anything else is.  */
  for (unsigned n = 0; n < (task->n_sources > 1 ? 1 : BP_COUNT (splits)); n++)
    {
      uint64_t chosen
          = task->grain <= splits[n].grain
                ? first_class (task, splits[n].classify, splits[n].classes)
                : 0;
      if (!chosen || chosen == previous)
        continue;
      previous = chosen;
      join_by_or (task, chosen);
      join_by_blend (task, chosen);
      if (task->has_zeros)
        join_by_blend (task, task->filled & ~chosen);
    }
}
