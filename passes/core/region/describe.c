/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/region/describe.h"

#include "core/map/bit-table.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

bp_description
bp_describe_as (bp_kind kind, const char *format, ...)
{
  bp_description description = { kind };
  va_list arguments;
  va_start (arguments, format);
  vsnprintf (description.text, sizeof description.text, format, arguments);
  va_end (arguments);
  return description;
}

/* The bits of GOAL from AT up that continue one field of a source.  */
static unsigned
field_length (const bp_map *goal, unsigned at)
{
  bp_bit first = goal->bit[at];
  unsigned length = 0;
  while (bp_is_atom (first) && at + length < goal->width
         && goal->bit[at + length] == first + length * BP_NEXT_ATOM)
    length++;
  return length;
}

/* The width of GOAL less any zeros and unread bits at the top.  */
static unsigned
used_width (const bp_map *goal)
{
  unsigned width = goal->width;
  while (
      width
      && (goal->bit[width - 1] == BP_ZERO || goal->bit[width - 1] == BP_ANY))
    width--;
  return width;
}

/* The count by which GOAL is a funnel shift left at WIDTH bits, or 0.  */
static unsigned
funnel_count (const bp_map *goal, unsigned width)
{
  unsigned count = field_length (goal, 0);
  bool whole_word = width >= 8 && !(width & (width - 1));
  if (!whole_word || !count || count >= width
      || count + field_length (goal, count) != width)
    return 0;
  bool meet = bp_atom_index (goal->bit[count - 1]) == width - 1
              && bp_atom_index (goal->bit[count]) == 0;
  return meet && !bp_is_inverted (goal->bit[0] | goal->bit[count]) ? count : 0;
}

static const char *
plural (unsigned count)
{
  return count == 1 ? "" : "s";
}

/* The widest lanes that GOAL moves whole, or 1.  */
static unsigned
widest_lane (const bp_map *goal)
{
  unsigned lane = 128;
  for (unsigned at = 0; at < goal->width;
       at += bp_max (field_length (goal, at), 1))
    if (bp_is_atom (goal->bit[at]))
      lane |= at | bp_atom_index (goal->bit[at]) | field_length (goal, at);
  return lane & -lane;
}

static bp_description
describe_vector (const bp_problem *problem)
{
  const bp_map *goal = &problem->goal[0];
  unsigned lane = widest_lane (goal);
  if (lane < 8)
    return bp_describe_as (BP_KIND_BITS,
                           "bits moved within the lanes of a %u-bit vector",
                           goal->width);
  return bp_describe_as (BP_KIND_SHUFFLE,
                         "shuffle of %u lanes of %u bits from %u vector%s",
                         goal->width / lane, lane, problem->n_sources,
                         plural (problem->n_sources));
}

/* Whether each bit of TABLE comes from its own position XOR FLIP.  */
static bool
is_flip (const bp_bit_table *table, unsigned width, unsigned flip)
{
  for (unsigned i = 0; i < width; i++)
    if (table->from[i] != (flip == width - 1 ? flip - i : i ^ flip))
      return false;
  return true;
}

static bool
is_ordered (const bp_bit_table *table)
{
  uint64_t origin = table->origin;
  for (uint64_t left = table->filled; left;
       left &= left - 1, origin &= origin - 1)
    if (table->from[bp_lowest (left)] != bp_lowest (origin))
      return false;
  return true;
}

static bp_description
describe_table (const bp_bit_table *table)
{
  unsigned count = bp_popcount (table->filled);
  bool is_packed = table->filled == bp_ones (count),
       is_whole = is_packed && table->origin == table->filled;
  if (is_whole && is_flip (table, count, count - 1))
    return bp_describe_as (BP_KIND_BITS, "reversal of %u bits", count);
  if (is_whole && is_flip (table, count, count - 8))
    return bp_describe_as (BP_KIND_BITS, "swap of %u bytes", count / 8);
  if (is_ordered (table) && is_packed)
    return bp_describe_as (BP_KIND_BITS, "gather of mask %#" PRIx64,
                           table->origin);
  if (is_ordered (table) && table->origin == bp_ones (count))
    return bp_describe_as (BP_KIND_BITS, "spread to mask %#" PRIx64,
                           table->filled);
  return bp_describe_as (BP_KIND_BITS, "%s of %u bits",
                         is_whole ? "permutation" : "selection", count);
}

/* Whether the bits of N_SOURCES take turns in the first WIDTH of GOAL.  */
static bool
interleaves (const bp_map *goal, unsigned width, unsigned n_sources)
{
  for (unsigned i = n_sources; i < width; i++)
    if (!bp_is_atom (goal->bit[i])
        || goal->bit[i] != goal->bit[i - n_sources] + BP_NEXT_ATOM)
      return false;
  return n_sources > 1 && width >= 4 * n_sources;
}

bp_description
bp_describe (const bp_problem *problem)
{
  if (problem->goal[0].width > 64)
    return describe_vector (problem);
  if (problem->source[0].width > 64)
    return bp_describe_as (BP_KIND_BITS,
                           "mask of %u bits from the lanes of %u vector%s",
                           used_width (&problem->goal[0]), problem->n_sources,
                           plural (problem->n_sources));
  unsigned width = used_width (&problem->goal[0]);
  unsigned count
      = problem->n_goals == 1 ? funnel_count (&problem->goal[0], width) : 0;
  bool rotates = problem->n_sources == 1;
  if (count)
    return bp_describe_as (rotates ? BP_KIND_ROTATE : BP_KIND_FUNNEL,
                           "%u-bit %s left by %u", width,
                           rotates ? "rotate" : "funnel shift", count);
  bp_bit_table table;
  if (problem->n_goals == 1 && bp_bit_table_of (&table, &problem->goal[0]))
    return describe_table (&table);

  if (interleaves (&problem->goal[0], width, problem->n_sources))
    return bp_describe_as (BP_KIND_BITS,
                           "interleaving of the bits of %u words",
                           problem->n_sources);

  unsigned fields = 0;
  for (unsigned n = 0; n < problem->n_goals; n++)
    fields += bp_count_runs (&problem->goal[n]);
  return bp_describe_as (BP_KIND_BITS,
                         "%u bit field%s moved from %u word%s to %u", fields,
                         plural (fields), problem->n_sources,
                         plural (problem->n_sources), problem->n_goals);
}

bp_description
bp_describe_map (const bp_map *map)
{
  bp_problem problem = { .machine = &(bp_machine){ .word_bits = 64 } };
  for (unsigned n = 0; n < map->width; n += 64)
    if (!bp_problem_add_goal (&problem, map->bit + n,
                              bp_min (64, map->width - n)))
      return (bp_description){ BP_KIND_BITS, "bit permutation" };
  return bp_describe (&problem);
}
