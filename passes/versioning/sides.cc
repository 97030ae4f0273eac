/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "versioning/sides.h"

namespace bitperm
{
namespace
{

/* A vectorised loop has about thirty around it.  */
const unsigned max_blocks = 400;
/* GCC guesses no test of the program's to be as sure as a guard is.  */
const double guard_fails = 0.005;
/* An inner loop that GCC cannot count runs over the bits of a word.  */
const double uncounted_turns = 64;

struct loop_notes
{
  /* The most runs of its header before the vectoriser, or 0 if not known.  */
  double bound;
  /* It makes just that many.  */
  bool is_counted;
  /* The turns that it makes now for each that it made then.  It is 0 for a
     loop that is new, which is a tail or a fallback.  */
  double share;
};

/* By the numbers of the current function's loops.  */
vec<loop_notes> loops;

double
bound_of (class loop *loop)
{
  widest_int bound;
  return !get_max_loop_iterations (loop, &bound) ? 0
         : wi::fits_uhwi_p (bound)               ? (double)bound.to_uhwi () + 1
                                                 : (double)UINT64_MAX;
}

bool
is_new (class loop *loop)
{
  return (unsigned)loop->num >= loops.length () || loops[loop->num].share == 0;
}

/* The runs of LOOP's header, for each time that it is entered.  */
double
count_turns (class loop *loop, bool is_outermost, bool is_open)
{
  if (is_new (loop))
    return 1;
  const loop_notes &own = loops[loop->num];
  double turns = is_outermost && (is_open || !own.is_counted) ? nominal_turns
                 : own.is_counted                             ? own.bound
                 : own.bound > 0 ? MIN (own.bound, uncounted_turns)
                                 : uncounted_turns;
  return MAX (turns * own.share, 1.0);
}

double
probability_of (edge way)
{
  return way->probability.initialized_p ()
             ? (double)way->probability.to_reg_br_prob_base ()
                   / REG_BR_PROB_BASE
             : 0.5;
}

} // namespace

void
note_loop_bounds ()
{
  loops.truncate (0);
  loops.safe_grow_cleared (number_of_loops (cfun));
  for (unsigned n = 1; n < loops.length (); n++)
    if (class loop *loop = get_loop (cfun, n))
      {
        /* The vectoriser would tighten the bound first.  */
        estimate_numbers_of_iterations (loop);
        bool is_counted
            = TREE_CODE (number_of_latch_executions (loop)) == INTEGER_CST;
        loops[n] = { bound_of (loop), is_counted, 1 };
        loops[n].is_counted &= loops[n].bound != 0;
      }
}

void
note_loop_lanes ()
{
  for (unsigned n = 1; n < loops.length (); n++)
    if (class loop *loop = get_loop (cfun, n))
      if (loops[n].bound > 0 && bound_of (loop) > 0)
        loops[n].share = bound_of (loop) / loops[n].bound;
}

side_reader::side_reader ()
{
  calculate_dominance_info (CDI_POST_DOMINATORS);
  list_in_order (cfun, order);
  places.safe_grow_cleared (last_basic_block_for_fn (cfun));
  for (unsigned n = 0; n < order.length (); n++)
    {
      places[order[n]->index] = (int)n;
      if (has_vectors (order[n]))
        bitmap_set_bit (with_vectors, order[n]->index);
    }
}

side_reader::~side_reader ()
{
  free_dominance_info (CDI_POST_DOMINATORS);
  loops.release ();
}

side_reader::attraction
side_reader::find_attraction (edge way) const
{
  basic_block end = get_immediate_dominator (CDI_POST_DOMINATORS, way->src);
  class loop *around = way->src->loop_father;
  attraction found = NOTHING;
  auto_vec<basic_block, 16> blocks;
  hash_set<basic_block> seen;
  auto visit = [&] (basic_block bb) {
    if (bb != end && bb != around->header && bb->index != EXIT_BLOCK
        && flow_bb_inside_loop_p (around, bb) && !seen.add (bb))
      blocks.safe_push (bb);
  };
  visit (way->dest);
  for (unsigned n = 0; n < MIN (blocks.length (), max_blocks); n++)
    {
      bp_spend (BP_WORK_VISIT, 1);
      class loop *loop = blocks[n]->loop_father;
      if (!bitmap_bit_p (with_vectors, blocks[n]->index))
        found = MAX (found, loop != around ? A_LOOP : NOTHING);
      else if (loop != around && !is_new (loop))
        return A_LOOP_OF_VECTORS;
      else
        found = VECTORS;
      for (edge next : blocks[n]->succs)
        visit (next->dest);
    }
  return found;
}

/* How often WAY is taken for each run of its block, if that leaves no loop.
   The tests in front of a loop, or of its vectorised version, are taken to
   pass, whatever GCC has guessed of each.  */
double
side_reader::chance_of (edge way) const
{
  basic_block bb = way->src;
  if (single_succ_p (bb) || loop_exits_from_bb_p (bb->loop_father, bb))
    return 1;
  double chance = probability_of (way);
  if (EDGE_COUNT (bb->succs) != 2)
    return chance;
  if (chance < guard_fails || chance > 1 - guard_fails)
    return chance > guard_fails;
  attraction own = find_attraction (way),
             other
             = find_attraction (EDGE_SUCC (bb, way == EDGE_SUCC (bb, 0)));
  return own != other                              ? own > other
         : own && (chance < 0.25 || chance > 0.75) ? chance > 0.5
                                                   : chance;
}

bool
side_reader::read (edge start, bool is_open, side &found) const
{
  class loop *around = start->src->loop_father;
  basic_block end = get_immediate_dominator (CDI_POST_DOMINATORS, start->src);
  auto turns_of = [=] (class loop *loop) {
    return count_turns (loop, loop_outer (loop) == around, is_open);
  };
  /* By their places, so that all ways into a block are seen before it.  */
  auto_bitmap waiting;
  hash_map<basic_block, double> arrivals;
  auto take = [&] (edge way, double runs) {
    basic_block bb = way->dest;
    if (bb == end || bb->index == EXIT_BLOCK
        || places[bb->index] <= places[way->src->index]
        || !flow_bb_inside_loop_p (around, bb))
      return;
    for (class loop *left = way->src->loop_father;
         !flow_bb_inside_loop_p (left, bb); left = loop_outer (left))
      runs /= turns_of (left);
    arrivals.get_or_insert (bb) += runs;
    bitmap_set_bit (waiting, places[bb->index]);
  };
  take (start, 1);
  while (!bitmap_empty_p (waiting) && found.blocks.size () < max_blocks
         && bp_has_budget ())
    {
      basic_block bb = order[bitmap_first_set_bit (waiting)];
      bitmap_clear_bit (waiting, places[bb->index]);
      double runs = arrivals.get_or_insert (bb);
      if (bb == bb->loop_father->header)
        runs *= turns_of (bb->loop_father);
      found.blocks.push_back ({ bb, runs });
      bp_spend (BP_WORK_PRICE, statements_of (bb).size ());
      for (edge way : bb->succs)
        take (way, runs > 0 ? runs * chance_of (way) : 0);
    }
  return bitmap_empty_p (waiting) && bp_has_budget ();
}

} // namespace bitperm
