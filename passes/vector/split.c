/* SPDX-License-Identifier: GPL-3.0-or-later */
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

/* Take from REG those of the BYTES that GOAL cares about.  */
static void
take_in_place (bp_byte_map *goal, uint64_t bytes, bp_reg reg)
{
  for (unsigned at = 0; at < goal->size; at++)
    if (bytes >> at & 1 && goal->byte[at] != BP_BYTE_ANY)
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

static void
join_by_blend (bp_task *task, uint64_t chosen)
{
  bp_solution halves[2];
  /* First see, with any two registers, that one instruction can blend.  */
  bp_byte_map blend = *task->goal;
  take_in_place (&blend, chosen, 1);
  take_in_place (&blend, ~chosen, 0);
  if (bp_solve_part (task, &blend, 0, BP_EFFORT_SINGLE).reg == BP_NO_REG
      || !solve_halves (task, chosen, BP_BYTE_ANY, halves))
    return;
  take_in_place (&blend, chosen, halves[0].reg);
  take_in_place (&blend, ~chosen, halves[1].reg);
  unsigned cost = halves[0].cost + halves[1].cost;
  bp_solution joined = bp_solve_part (task, &blend, cost, BP_EFFORT_SINGLE);
  bp_propose (task, joined.reg, cost + joined.cost);
}

/* A way to sort the bytes of a goal into classes: by some bits of the byte,
   as bp_byte_of gives it, and some bits of the place to which it goes.  */
typedef struct
{
  unsigned byte_bits, place_bits;
  /* The class is the difference of the two, and not their XOR.  */
  bool subtracts;
  /* It is tried on goals of at most this grain and this many classes.  Each
     class is one more goal to solve.  Half or double the grains moves the
     scorecard's SSE2 shuffles by under 1% of their instructions.  Half or
     double the classes saves 2%, but half adds 2% to the SSE2 kernels'
     cycles.  */
  unsigned grain, classes;
} split;

static const split splits[] = {
  { ~63U, 0, false, 32, BP_MAX_BYTES }, /* by source */
  { 63, 63, true, 32, 3 },              /* by distance moved */
  { 48, 48, false, 8, 2 },              /* by the segments crossed */
  { 0, 1, false, 1, 2 },                /* by side in the result's 16 bits */
  { 1, 0, false, 1, 2 },                /* by side in the source's 16 bits */
  { 8, 0, false, 2, 2 }, /* by the half of the source's segment */
};

static unsigned
classify (const split *by, const bp_byte_map *goal, unsigned at)
{
  unsigned byte = (unsigned)goal->byte[at] & by->byte_bits,
           place = at & by->place_bits;
  return by->subtracts ? byte - place : byte ^ place;
}

/* The bytes of the goal that are of the class of the first, unless that is all
   of them or the goal does not suit BY.  */
static uint64_t
first_class (const bp_task *task, const split *by)
{
  uint64_t moved = task->filled, left = moved, first = 0;
  for (unsigned n = 0; left && n < by->classes && task->grain <= by->grain;
       n++)
    {
      unsigned class = classify (by, task->goal, bp_lowest (left));
      for (uint64_t bytes = left; bytes; bytes &= bytes - 1)
        if (classify (by, task->goal, bp_lowest (bytes)) == class)
          left &= ~(bytes & -bytes);
      first = first ? first : moved & ~left;
    }
  return left || first == moved ? 0 : first;
}

/* [a1 b0] -> [a1 0] | [0 b0], or a blend of [a1 .] and [. b0].  */
void
bp_try_splits (bp_task *task)
{
  uint64_t previous = 0;
  /* Sources are parted before anything else is.  */
  for (unsigned n = 0; n < (task->n_sources > 1 ? 1 : BP_COUNT (splits)); n++)
    {
      uint64_t chosen = first_class (task, &splits[n]);
      if (!chosen || chosen == previous)
        continue;
      previous = chosen;
      join_by_or (task, chosen);
      join_by_blend (task, chosen);
      if (task->has_zeros)
        join_by_blend (task, task->filled & ~chosen);
    }
}
