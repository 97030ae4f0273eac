/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Strategies of two steps: first bring the bytes somewhere useful, the stage
   t, and then solve the goal from there.  A stage leaves free all it can.  */

#include "vector/shuffle-search.h"

static bool
is_same (const bp_byte_map *a, const bp_byte_map *b)
{
  for (unsigned at = 0; at < a->size; at++)
    if (a->byte[at] != b->byte[at] && (a->byte[at] >= 0 || b->byte[at] >= 0))
      return false;
  return true;
}

static void
try_stage (bp_task *task, const bp_byte_map *stage, unsigned grain)
{
  if (is_same (stage, task->goal))
    return;
  bp_solution first
      = bp_solve_part (task, stage, BP_SHUFFLE_COST, BP_EFFORT_NORMAL);
  if (first.reg == BP_NO_REG || !first.cost)
    return;
  bp_byte_map rest = *task->goal;
  bp_bytes_rebase (&rest, first.reg, stage, grain);
  bp_solution second
      = bp_solve_part (task, &rest, first.cost, BP_EFFORT_NORMAL);
  bp_propose (task, second.reg, first.cost + second.cost);
}

/* Require of STAGE, at AT, the whole cell of SIZE bytes around BYTE.  */
static void
put_cell (bp_byte_map *stage, unsigned at, int byte, unsigned size)
{
  for (unsigned i = 0; i < size; i++)
    stage->byte[at + i] = (byte & -(int)size) + (int)i;
}

/* Find or make room for BYTE's cell among the GROUP bytes of STAGE at FIRST,
   near the place PREFERRED within them.  */
static bool
place_cell (bp_byte_map *stage, unsigned first, unsigned group,
            unsigned preferred, int byte, unsigned size)
{
  for (unsigned at = first; at < first + group; at += size)
    if (stage->byte[at] == (byte & -(int)size))
      return true;
  for (unsigned distance = 0; distance < group; distance += size)
    {
      unsigned at = first + ((preferred % group & -size) ^ distance);
      if (stage->byte[at] == BP_BYTE_ANY)
        {
          put_cell (stage, at, byte, size);
          return true;
        }
    }
  return false;
}

/* Shuffle within each cell, so that the cells can then move whole.  A cell of
   one byte leaves every byte at its own index.  */
static void
align (bp_task *task, unsigned cell, unsigned grain)
{
  bp_byte_map stage;
  bp_bytes_fill (&stage, task->goal->size, BP_BYTE_ANY);
  for (unsigned at = 0; at < stage.size; at++)
    {
      int byte = task->goal->byte[at];
      if (byte >= 0
          && !bp_bytes_require (
              &stage, (bp_byte_index (byte) & -cell) + at % cell, byte))
        return;
    }
  try_stage (task, &stage, grain);
}

/* [b1 a0 b3 a2] -> t = [a0 b1 a2 b3], then [t1 t0 t3 t2]  */
void
bp_try_blend_first (bp_task *task)
{
  if (task->n_sources > 1)
    align (task, 1, task->grain);
}

/* Put the first source's 32-bit cells in the lower half of each segment, and
   the other's in the upper, as shufps can.  Only the bytes WANTED are
   staged.  */
static void
sort_cells (bp_task *task, uint64_t wanted, bp_reg lower)
{
  bp_byte_map stage;
  bp_bytes_fill (&stage, task->goal->size, BP_BYTE_ANY);
  for (unsigned at = 0; at < stage.size; at++)
    {
      int byte = task->goal->byte[at];
      if (byte >= 0 && wanted >> at & 1
          && !place_cell (&stage,
                          (at & ~15U) + (bp_byte_reg (byte) == lower ? 0 : 8),
                          8, bp_byte_index (byte), byte, 4))
        return;
    }
  try_stage (task, &stage, 4);
}

/* [a0 b1 a2 b3] -> t = [a0 a2 b3 b1], then [t0 t3 t1 t2]  */
void
bp_try_sort_first (bp_task *task)
{
  static const uint64_t lower_halves = UINT64_C (0x00ff00ff00ff00ff);
  for (unsigned n = 0; n < 2 && task->n_sources == 2; n++)
    {
      sort_cells (task, UINT64_MAX, task->source[n]);
      if (task->grain == 4)
        {
          sort_cells (task, lower_halves, task->source[n]);
          sort_cells (task, ~lower_halves, task->source[n]);
        }
    }
}

/* Whether some byte of GOAL comes from another GROUP.  */
static bool
crosses (const bp_byte_map *goal, unsigned group)
{
  for (unsigned at = 0; at < goal->size; at++)
    if (goal->byte[at] >= 0 && (bp_byte_index (goal->byte[at]) ^ at) >= group)
      return true;
  return false;
}

/* Shuffles of coarse cells reach further than those of fine ones.  */
static const struct
{
  unsigned group, cell;
} reaches[] = { { 16, 16 }, { 16, 8 }, { 16, 4 }, { 16, 2 }, { 8, 4 } };

/* Only 16-bit lanes have shuffles within a quadword: pshuflw and pshufhw.  */
static bool
suits (const bp_task *task, unsigned reach)
{
  return reaches[reach].cell > task->grain
         && (reaches[reach].group > 8 || task->grain == 2);
}

/* With IN_PLACE, cells keep their offset in a group where they can.  */
static bool
gather (bp_byte_map *stage, const bp_byte_map *goal, unsigned group,
        unsigned cell, bool in_place)
{
  bp_bytes_fill (stage, goal->size, BP_BYTE_ANY);
  for (unsigned at = 0; at < goal->size; at++)
    {
      int byte = goal->byte[at];
      if (byte >= 0
          && !place_cell (stage, at & -group, group,
                          in_place ? bp_byte_index (byte) : at, byte, cell))
        return false;
    }
  return true;
}

/* [a5 a0 a4 a1 ...] -> t = [a4 a5 a0 a1 ...], then [t1 t2 t0 t3 ...]: bring to
   each group the coarse cells that it reads, then shuffle within it.  */
void
bp_try_gather_first (bp_task *task)
{
  for (unsigned n = 0; n < BP_COUNT (reaches); n++)
    {
      unsigned group = reaches[n].group, cell = reaches[n].cell;
      bp_byte_map stage;
      if (suits (task, n)
          && (task->n_sources > 1 || crosses (task->goal, group))
          && gather (&stage, task->goal, group, cell, group == 16))
        try_stage (task, &stage, task->grain);
    }
}

/* [a3 a2 a1 a0] -> t = [a1 a0 a3 a2], then [t2 t3 t0 t1]  */
void
bp_try_align_first (bp_task *task)
{
  for (unsigned cell = 2 * task->grain;
       cell <= 16 && cell < task->goal->size && task->n_sources == 1;
       cell *= 2)
    align (task, cell, cell);
}

/* Within each source group, pack together what each group of the goal reads,
   starting each such run on a new cell.  */
static bool
pair (bp_byte_map *stage, const bp_task *task, unsigned group, unsigned cell)
{
  const bp_byte_map *goal = task->goal;
  bp_bytes_fill (stage, goal->size, BP_BYTE_ANY);
  for (unsigned from = 0; from < goal->size; from += group)
    {
      unsigned next = from, run = from;
      for (unsigned at = 0; at < goal->size; at += task->grain)
        {
          if (at % group == 0)
            run = next = (next + cell - 1) & -cell;
          int byte = bp_bytes_cell (goal, at, task->grain);
          unsigned held = run;
          while (held < next && stage->byte[held] != byte)
            held++;
          if (byte < 0 || (bp_byte_index (byte) & -group) != from
              || held < next)
            continue;
          if (next == from + group)
            return false;
          put_cell (stage, next, byte, task->grain);
          next += task->grain;
        }
    }
  return true;
}

/* Whether the goal can be gathered from STAGE.  */
static bool
can_gather_from (const bp_task *task, const bp_byte_map *stage, unsigned group,
                 unsigned cell)
{
  bp_byte_map rest = *task->goal, gathered;
  bp_bytes_rebase (&rest, 0, stage, task->grain);
  return gather (&gathered, &rest, group, cell, true);
}

static bool
is_rebalanced (const bp_task *task)
{
  const bp_step *step = bp_defining_step (task->builder, task->source[0]);
  return step && step->insn->lane == 32
         && step->insn->control.side == BP_FROM_A;
}

/* When a quadword reads three 16-bit lanes of one quadword and one of the
   other, they cannot form two pairs until two 32-bit cells change sides.  */
static void
try_rebalancing (bp_task *task)
{
  for (unsigned other = 8; other < 16; other += 4)
    {
      bp_byte_map stage = { .size = task->goal->size };
      for (unsigned at = 0; at < stage.size; at++)
        stage.byte[at] = bp_byte_of (
            task->source[0],
            (at & 12) == 4 || (at & 12) == other ? at ^ 4 ^ other : at);
      try_stage (task, &stage, task->grain);
    }
}

/* [a0 a2 a4 a6 a1 a3 a5 a7] -> t = [a0 a2 a1 a3 a4 a6 a5 a7], whose pairs can
   then be gathered.  It is for a group that reads too many cells.  */
void
bp_try_pair_first (bp_task *task)
{
  for (unsigned n = 0; n < BP_COUNT (reaches) && task->n_sources == 1; n++)
    {
      unsigned group = reaches[n].group, cell = reaches[n].cell;
      bp_byte_map stage;
      if (!suits (task, n) || cell == group
          || gather (&stage, task->goal, group, cell, true))
        continue;
      if (pair (&stage, task, group, cell)
          && can_gather_from (task, &stage, group, cell))
        try_stage (task, &stage, task->grain);
      else if (group == 8 && !is_rebalanced (task))
        try_rebalancing (task);
    }
}

/* [a1 a0 a3 a2 a7 a6 a5 a4] -> t = [a1 a0 a3 a2 a4 a5 a6 a7] by pshuflw, then
   the upper half by pshufhw.  */
void
bp_try_halves_in_turn (bp_task *task)
{
  if (task->n_sources > 1 || task->grain != 2 || crosses (task->goal, 8))
    return;
  bp_byte_map stage = *task->goal;
  for (unsigned at = 0; at < stage.size; at++)
    if (at & 8)
      stage.byte[at] = bp_byte_of (task->source[0], at);
  try_stage (task, &stage, 2);
}

/* Bytes [a1 0 a0 0 ...] -> t = [a0 0 a1 0 ...], then [t2 t3 t0 t1 ...]  */
void
bp_try_widen_first (bp_task *task)
{
  if (task->n_sources > 1 || task->grain > 1 || !bp_is_widened (task->goal))
    return;
  bp_byte_map rest = *task->goal, stage = { .size = rest.size };
  unsigned cost = 0;
  for (unsigned half = 0; half < 16; half += 8)
    {
      if (!(task->needs[0] & UINT64_C (0x00ff00ff00ff00ff) << half))
        continue;
      for (unsigned at = 0; at < stage.size; at++)
        stage.byte[at] = at % 2
                             ? BP_BYTE_ZERO
                             : bp_byte_of (task->source[0],
                                           (at & ~15U) + half + at % 16 / 2);
      bp_solution words = bp_solve_part (task, &stage, cost + BP_SHUFFLE_COST,
                                         BP_EFFORT_SINGLE);
      if (words.reg == BP_NO_REG)
        return;
      cost += words.cost;
      bp_bytes_rebase (&rest, words.reg, &stage, 2);
    }
  bp_solution shuffled = bp_solve_part (task, &rest, cost, BP_EFFORT_NORMAL);
  bp_propose (task, shuffled.reg, cost + shuffled.cost);
}
