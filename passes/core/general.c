/* Planners that suit any target.  Each peels one operation off its goal and
   leaves the rest to the contest.  */

#include "core/contest.h"
#include "core/layout.h"
#include "core/picks.h"

bp_reg
bp_apply (bp_contest *contest, bp_op op, unsigned width, bp_reg x,
          uint64_t operand)
{
  return bp_contest_machine (contest)->target->apply (contest, op, width, x,
                                                      operand);
}

bp_reg
bp_combine (bp_contest *contest, bp_op op, unsigned width, bp_reg a, bp_reg b)
{
  return bp_contest_machine (contest)->target->combine (contest, op, width, a,
                                                        b);
}

bp_reg
bp_move_in_order (bp_contest *contest, unsigned width, bp_reg x,
                  uint64_t origin, uint64_t bits)
{
  bool gathers = origin != bp_span (origin), scatters = bits != bp_span (bits);
  if (gathers || !scatters)
    x = bp_apply (contest, BP_GATHER, width, x, origin);
  else if (!(origin & 1))
    x = bp_apply (contest, BP_SHR, width, x, bp_lowest (origin));
  if (scatters)
    return bp_apply (contest, BP_SCATTER, width, x, bits);
  return bits & 1 ? x : bp_apply (contest, BP_SHL, width, x, bp_lowest (bits));
}

/* Copy GOAL to the width at which registers will hold it.  */
static unsigned
widen (const bp_contest *contest, bp_map *copy, const bp_map *goal)
{
  *copy = *goal;
  bp_map_slice (
      copy, 0, bp_usable_width (contest, bp_goal_width (goal, false)), BP_ANY);
  return copy->width;
}

/* The first bit of GOAL that is one or an inverted atom, or its width.  */
static unsigned
first_inversion (const bp_map *goal)
{
  unsigned at = 0;
  while (at < goal->width && !bp_is_inverted (goal->bit[at]))
    at++;
  return at;
}

static bool
has_atoms (const bp_map *goal)
{
  for (unsigned i = 0; i < goal->width; i++)
    if (bp_is_atom (goal->bit[i]))
      return true;
  return false;
}

static void
plan_constant (bp_contest *contest, const bp_map *goal)
{
  if (!has_atoms (goal))
    bp_offer (contest,
              bp_apply (contest, BP_CONSTANT, bp_goal_width (goal, false),
                        BP_NO_REG, bp_map_find_word (goal, BP_ONE)));
}

/* Ones and inverted bits come last, from an OR or XOR with a constant.  */
static void
plan_inversions (bp_contest *contest, const bp_map *goal)
{
  if (first_inversion (goal) == goal->width || !has_atoms (goal))
    return;
  bp_map plain;
  unsigned width = widen (contest, &plain, goal);
  uint64_t ones = bp_map_find_word (&plain, BP_ONE), flips = 0;
  for (unsigned i = 0; i < width; i++)
    if (bp_is_inverted (plain.bit[i]))
      {
        plain.bit[i] = bp_not (plain.bit[i]);
        flips |= UINT64_C (1) << i;
      }

  uint64_t free_bits = bp_map_find_word (&plain, BP_ANY);
  if (flips == ones)
    {
      bp_mask overwritten = bp_mask_of (ones);
      bp_map_put (&plain, &overwritten, BP_ANY);
    }
  bp_op op = flips == ones ? BP_IOR : BP_XOR;
  bp_reg rest = bp_solve (contest, &plain);
  bp_offer (contest, bp_apply (contest, op, width, rest, flips));
  if (free_bits)
    bp_offer (contest, bp_apply (contest, op, width, rest, flips | free_bits));
}

/* Sign copies fill GOAL above SIGN: compute what is below, then extend it.  */
static void
extend_last (bp_contest *contest, const bp_map *goal, unsigned sign)
{
  unsigned width = goal->width, count = width - 1 - sign;
  bp_map rest = *goal;
  if (sign == 7 || sign == 15 || sign == 31)
    {
      rest.width = sign + 1;
      bp_offer (contest, bp_apply (contest, BP_SEXT, width,
                                   bp_solve (contest, &rest), sign + 1));
    }
  rest.width = width;
  for (unsigned i = 0; i < width; i++)
    rest.bit[i] = i < count ? BP_ANY : goal->bit[i - count];
  bp_offer (contest, bp_apply (contest, BP_SAR, width,
                               bp_solve (contest, &rest), count));
}

/* Make a source in which the field that ends at SIGN is in place and
   extended, and take from it every bit that it has right.  */
static void
extend_first (bp_contest *contest, const bp_map *goal, unsigned sign)
{
  unsigned width = goal->width, source = bp_atom_source (goal->bit[sign]);
  unsigned top = bp_atom_index (goal->bit[sign]);
  bp_reg extended = (bp_reg)source;
  if (top + 1 < width)
    extended = bp_apply (contest, BP_SHL, width, extended, width - 1 - top);
  extended = bp_apply (contest, BP_SAR, width, extended, width - 1 - sign);
  if (extended == BP_NO_REG)
    return;
  bp_map rest = *goal;
  for (unsigned i = sign > top ? sign - top : 0; i < width; i++)
    if (goal->bit[i] == bp_atom (source, i < sign ? top + i - sign : top))
      rest.bit[i] = bp_atom ((unsigned)extended, i);
  bp_offer (contest, bp_solve (contest, &rest));
}

static void
plan_sign_copies (bp_contest *contest, const bp_map *goal)
{
  if (bp_map_first_sign_bit (goal) == goal->width
      || first_inversion (goal) < goal->width)
    return;
  bp_map wide;
  unsigned width = widen (contest, &wide, goal),
           sign = bp_map_first_sign_bit (&wide), end = sign;
  while (end < width
         && (wide.bit[end] == wide.bit[sign] || wide.bit[end] == BP_ANY))
    end++;
  if (end == width)
    extend_last (contest, &wide, sign);
  else
    extend_first (contest, &wide, sign);
}

/* The number of pieces in GOAL, or 0 if it is no layout.  */
static unsigned
count_pieces (const bp_map *goal)
{
  bp_layout layout;
  return bp_layout_of (&layout, goal, goal->width) ? layout.n_pieces : 0;
}

static void
swap_last (bp_contest *contest, const bp_map *goal, unsigned pieces)
{
  bp_map rest = *goal;
  bp_map_swap_bytes (&rest);
  if (count_pieces (&rest) < pieces)
    bp_offer (contest, bp_apply (contest, BP_BSWAP, goal->width,
                                 bp_solve (contest, &rest), 0));
}

/* Take what GOAL reads of SOURCE from its byte swap at WIDTH bits.  */
static void
swap_first (bp_contest *contest, const bp_map *goal, unsigned pieces,
            bp_reg source, unsigned width)
{
  bp_reg swapped = bp_apply (contest, BP_BSWAP, width, source, 0);
  if (swapped == BP_NO_REG)
    return;
  bp_map rest = *goal;
  for (unsigned i = 0; i < goal->width; i++)
    if (bp_is_atom (goal->bit[i])
        && bp_atom_source (goal->bit[i]) == (unsigned)source
        && bp_atom_index (goal->bit[i]) < width)
      rest.bit[i] = bp_atom ((unsigned)swapped,
                             bp_atom_index (goal->bit[i]) ^ (width - 8));
  if (count_pieces (&rest) < pieces)
    bp_offer (contest, bp_solve (contest, &rest));
}

static void
plan_byte_swap (bp_contest *contest, const bp_map *goal)
{
  bp_map wide;
  unsigned width = widen (contest, &wide, goal), pieces = count_pieces (&wide);
  if (pieces < 2 || bp_contest_depth (contest) > 1)
    return;
  swap_last (contest, &wide, pieces);
  for (bp_reg source = 0;
       source < (bp_reg)bp_contest_problem (contest)->n_sources; source++)
    {
      bool is_narrow = bp_describe_reg (contest, source).width <= 32;
      swap_first (contest, &wide, pieces, source, is_narrow ? 32 : width);
    }
}

const bp_planner bp_general_planners[] = {
  { "constant", plan_constant },
  { "inversions", plan_inversions },
  { "sign copies", plan_sign_copies },
  { "byte swap", plan_byte_swap },
};

const unsigned bp_n_general_planners = BP_COUNT (bp_general_planners);

const bp_planner bp_word_planners[] = {
  { "index swaps", bp_plan_index_swaps },
  { "Benes network", bp_plan_benes },
  { "ladder", bp_plan_ladder },
  { "radix sort", bp_plan_sort },
  { "products", bp_plan_products },
  { "merge first", bp_plan_merge_first },
  { "by source", bp_plan_by_source },
};

const unsigned bp_n_word_planners = BP_COUNT (bp_word_planners);
