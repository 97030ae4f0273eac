#include "core/idiom.h"

#include "core/picks.h"

#include <inttypes.h>
#include <stdio.h>

/* The bits of GOAL from AT up that continue one field of a source.  */
static unsigned
field_length (const bp_map *goal, unsigned at)
{
  bp_bit first = goal->bit[at], stride = bp_atom (0, 1) - bp_atom (0, 0);
  unsigned length = 0;
  while (bp_is_atom (first) && at + length < goal->width
         && goal->bit[at + length] == first + length * stride)
    length++;
  return length;
}

static unsigned
count_fields (const bp_map *goal)
{
  unsigned fields = 0;
  for (unsigned at = 0; at < goal->width;
       at += bp_max (field_length (goal, at), 1))
    fields += bp_is_atom (goal->bit[at]);
  return fields;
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

static bp_idiom
recognise_vector (const bp_problem *problem)
{
  const bp_map *goal = &problem->goal[0];
  unsigned lane = widest_lane (goal);
  bp_idiom idiom = { .kind = lane < 8 ? BP_KIND_BITS : BP_KIND_SHUFFLE };
  if (lane < 8)
    snprintf (idiom.text, sizeof idiom.text,
              "bits moved within the lanes of a %u-bit vector", goal->width);
  else
    snprintf (idiom.text, sizeof idiom.text,
              "shuffle of %u lanes of %u bits from %u vector%s",
              goal->width / lane, lane, problem->n_sources,
              plural (problem->n_sources));
  return idiom;
}

/* Whether each bit of PICKS comes from its own position XOR FLIP.  */
static bool
is_flip (const bp_picks *picks, unsigned width, unsigned flip)
{
  for (unsigned i = 0; i < width; i++)
    if (picks->from[i] != (flip == width - 1 ? flip - i : i ^ flip))
      return false;
  return true;
}

static bool
is_ordered (const bp_picks *picks)
{
  uint64_t origin = picks->origin;
  for (uint64_t left = picks->filled; left;
       left &= left - 1, origin &= origin - 1)
    if (picks->from[bp_lowest (left)] != bp_lowest (origin))
      return false;
  return true;
}

static void
name_picks (bp_idiom *idiom, const bp_picks *picks)
{
  unsigned count = bp_popcount (picks->filled);
  bool is_packed = picks->filled == bp_ones (count),
       is_whole = is_packed && picks->origin == picks->filled;
  if (is_whole && is_flip (picks, count, count - 1))
    snprintf (idiom->text, sizeof idiom->text, "reversal of %u bits", count);
  else if (is_whole && is_flip (picks, count, count - 8))
    snprintf (idiom->text, sizeof idiom->text, "swap of %u bytes", count / 8);
  else if (is_ordered (picks) && is_packed)
    snprintf (idiom->text, sizeof idiom->text, "gather of mask %#" PRIx64,
              picks->origin);
  else if (is_ordered (picks) && picks->origin == bp_ones (count))
    snprintf (idiom->text, sizeof idiom->text, "spread to mask %#" PRIx64,
              picks->filled);
  else
    snprintf (idiom->text, sizeof idiom->text, "%s of %u bits",
              is_whole ? "permutation" : "selection", count);
}

bp_idiom
bp_recognise (const bp_problem *problem)
{
  if (problem->goal[0].width > 64)
    return recognise_vector (problem);
  bp_idiom idiom = { .kind = BP_KIND_BITS };
  unsigned width = used_width (&problem->goal[0]);
  unsigned count
      = problem->n_goals == 1 ? funnel_count (&problem->goal[0], width) : 0;
  if (count)
    {
      idiom.kind = problem->n_sources == 1 ? BP_KIND_ROTATE : BP_KIND_FUNNEL;
      snprintf (idiom.text, sizeof idiom.text, "%u-bit %s left by %u", width,
                idiom.kind == BP_KIND_ROTATE ? "rotate" : "funnel shift",
                count);
      return idiom;
    }
  bp_picks picks;
  if (problem->n_goals == 1 && bp_any_picks_of (&picks, &problem->goal[0]))
    {
      name_picks (&idiom, &picks);
      return idiom;
    }

  unsigned fields = 0;
  for (unsigned n = 0; n < problem->n_goals; n++)
    fields += count_fields (&problem->goal[n]);
  snprintf (idiom.text, sizeof idiom.text,
            "%u bit field%s moved from %u word%s to %u", fields,
            plural (fields), problem->n_sources, plural (problem->n_sources),
            problem->n_goals);
  return idiom;
}

bp_idiom
bp_recognise_map (const bp_map *map)
{
  bp_posed_map posed;
  bp_pose_map (&posed, &(bp_machine){ .word_bits = 64 }, map);
  return bp_recognise (&posed.problem);
}
