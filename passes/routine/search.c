/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which strategies are tried on a goal.  */

#include "routine/search.h"

enum
{
  /* These bound the time for one way of tiling, and are judgements.  */
  MAX_WORK = 3000,
  MAX_DEPTH = 24
};

static bp_node *
cheapest_of (bp_search *search, const bp_map *goal,
             bp_strategy *const *strategies)
{
  bp_node *best = NULL;
  for (; *strategies; strategies++)
    {
      bp_node *node = (*strategies) (search, goal);
      if (node && bp_node_meets (search, node, goal))
        best = bp_cheaper_node (search, best, node);
    }
  return best;
}

#define STRATEGIES(...)                                                       \
  cheapest_of (search, goal, (bp_strategy *const[]){ __VA_ARGS__, NULL })

static bool
inverts (const bp_map *goal)
{
  for (unsigned i = 0; i < goal->width; i++)
    if (bp_is_inverted (goal->bit[i]))
      return true;
  return false;
}

static bp_node *
meet_in_word (bp_search *search, const bp_map *goal)
{
  if (bp_goal_has (search, goal, BP_ORIGIN_GATE))
    return STRATEGIES (bp_by_gates);
  if (bp_goal_has (search, goal, BP_ORIGIN_OPERATION))
    {
      bp_node *gathered = STRATEGIES (bp_by_signs);
      return gathered ? gathered : STRATEGIES (bp_by_operations);
    }
  return STRATEGIES (bp_by_signs, bp_by_loads);
}

static bp_node *
meet_in_vector (bp_search *search, const bp_map *goal)
{
  bp_node *packed
      = bp_moves_bytes (goal) ? NULL : STRATEGIES (bp_by_unpacking);
  if (packed)
    return packed;
  if (bp_goal_has (search, goal, BP_ORIGIN_GATE))
    return STRATEGIES (bp_by_gates);
  if (bp_goal_has (search, goal, BP_ORIGIN_OPERATION))
    return STRATEGIES (bp_by_dealing, bp_by_narrowing, bp_by_operations);
  if (inverts (goal))
    return STRATEGIES (bp_by_inversion);
  if (!bp_moves_bytes (goal))
    return STRATEGIES (bp_by_dealing, bp_by_narrowing, bp_by_sign_shift,
                       bp_by_bit_tests, bp_by_terms, bp_by_common_lane,
                       bp_by_pair_sums, bp_by_shifting_first);
  if (bp_goal_has (search, goal, BP_ORIGIN_BYTE)
      || bp_goal_has (search, goal, BP_ORIGIN_SCALAR))
    return STRATEGIES (bp_by_loads, bp_by_dealing);
  bp_node *zipped = STRATEGIES (bp_by_zipping);
  return zipped ? zipped : STRATEGIES (bp_by_plan, bp_by_narrowing);
}

static bp_node *
meet_by_constant (bp_search *search, const bp_map *goal)
{
  bp_mask ones = bp_map_find (goal, BP_ONE);
  return bp_constant_node (search, goal->width, &ones);
}

bp_node *
bp_meet (bp_search *search, const bp_map *goal)
{
  uint64_t hash = goal->width;
  bool is_constant = true;
  for (unsigned i = 0; i < goal->width; i++)
    {
      hash = (hash + goal->bit[i]) * UINT64_C (0x9e3779b97f4a7c15);
      hash ^= hash >> 29;
      is_constant &= !bp_is_atom (goal->bit[i]);
    }
  if (is_constant)
    return meet_by_constant (search, goal);
  unsigned slot = hash % BP_COUNT (search->memo);
  bp_node *node = search->memo[slot].node;
  if (search->memo[slot].hash == hash)
    return node && bp_node_meets (search, node, goal) ? node : NULL;
  if (search->work++ > MAX_WORK || search->depth == MAX_DEPTH)
    return NULL;
  /* While it is being met, a goal is no part of itself.  */
  search->memo[slot].hash = hash;
  search->memo[slot].node = NULL;
  search->depth++;
  node = goal->width > 64 ? meet_in_vector (search, goal)
                          : meet_in_word (search, goal);
  search->depth--;
  search->memo[slot].hash = hash;
  return search->memo[slot].node = node;
}
