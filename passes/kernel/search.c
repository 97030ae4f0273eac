/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which strategies are tried on a goal.  */

#include "kernel/search.h"
#include "core/util/budget.h"

enum
{
  /* These bound the time for one way of tiling.  At half or double, no AVX2
     kernel's cycles change.  */
  MAX_WORK = 3000,
  MAX_DEPTH = 24
};

static uint64_t
mix (uint64_t hash, uint64_t word)
{
  hash = (hash + word) * UINT64_C (0x9e3779b97f4a7c15);
  return hash ^ hash >> 29;
}

/* A hash that is the same for the goals of one tile and of the next, which
   differ only in where their bytes lie and in the numbers of their terms. */
static uint64_t
shape_of (const bp_search *search, const bp_map *goal)
{
  uint64_t hash
      = goal->width
        + 512 * (search->keeps_segments + 2U * search->keeps_sources);
  const bp_term *last = NULL;
  for (unsigned i = 0; i < goal->width; i++)
    {
      bp_bit bit = goal->bit[i];
      const bp_term *own
          = bp_is_atom (bit) ? bp_term_of (search->terms, bit) : last;
      if (own != last)
        hash = mix (hash, own->kind + 8 * own->depth
                              + 64 * (own->width + 512 * (uint64_t)own->op));
      if (own != last && last && own->kind == BP_TERM_BYTE)
        hash = mix (hash, (unsigned)(own->position - last->position) * 64
                              + own->number - last->number);
      hash = 31 * hash + bit % (1U << BP_SOURCE_SHIFT) + bp_is_atom (bit);
      last = own;
    }
  return mix (hash, 0);
}

static bp_node *
try_strategy (bp_search *search, const bp_map *goal, bp_strategy *strategy)
{
  bp_node *node = strategy (search, goal);
  return node && bp_node_meets (search, node, goal) ? node : NULL;
}

static bp_node *
cheapest_of (bp_search *search, const bp_map *goal,
             bp_strategy *const *strategies)
{
  if (!strategies[1])
    return try_strategy (search, goal, *strategies);
  uint64_t shape = shape_of (search, goal);
  unsigned slot = shape % BP_COUNT (search->precedent);
  bp_node *best
      = search->precedent[slot].shape == shape
            ? try_strategy (search, goal, search->precedent[slot].strategy)
            : NULL;
  if (best)
    return best;
  for (; *strategies; strategies++)
    {
      bp_node *node = try_strategy (search, goal, *strategies);
      if (node && bp_cheaper_node (search, best, node) != best)
        {
          best = node;
          search->precedent[slot].shape = shape;
          search->precedent[slot].strategy = *strategies;
        }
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
  if (bp_goal_has (search, goal, BP_TERM_GATE))
    return STRATEGIES (bp_by_gates);
  if (bp_goal_has (search, goal, BP_TERM_ARITHMETIC))
    {
      bp_node *gathered = STRATEGIES (bp_by_signs);
      return gathered ? gathered : STRATEGIES (bp_by_arithmetic);
    }
  return STRATEGIES (bp_by_signs, bp_by_loads);
}

static bp_node *
meet_fields (bp_search *search, const bp_map *goal)
{
  bp_node *spread = STRATEGIES (bp_by_spreading);
  return spread ? spread
                : STRATEGIES (bp_by_dealing, bp_by_narrowing, bp_by_sign_shift,
                              bp_by_bit_tests, bp_by_layers, bp_by_common_lane,
                              bp_by_pair_sums, bp_by_shifting_first);
}

static bp_node *
meet_in_vector (bp_search *search, const bp_map *goal)
{
  bp_node *packed = bp_moves_bytes (goal) || bp_wants_only_signs (goal)
                        ? NULL
                        : STRATEGIES (bp_by_unpacking);
  if (packed)
    return packed;
  if (bp_goal_has (search, goal, BP_TERM_GATE))
    return STRATEGIES (bp_by_gates);
  if (bp_goal_has (search, goal, BP_TERM_ARITHMETIC))
    return STRATEGIES (bp_by_dealing, bp_by_narrowing, bp_by_arithmetic);
  if (inverts (goal))
    return STRATEGIES (bp_by_inversion);
  if (!bp_moves_bytes (goal))
    return meet_fields (search, goal);
  if (bp_goal_has (search, goal, BP_TERM_BYTE)
      || bp_goal_has (search, goal, BP_TERM_SCALAR))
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
  bp_spend (BP_WORK_TILE_GOAL, 1 + goal->width / 64);
  uint64_t hash = goal->width;
  bool is_constant = true;
  for (unsigned i = 0; i < goal->width; i += 2)
    {
      hash = mix (hash, (uint64_t)goal->bit[i] << 32 | goal->bit[i + 1]);
      is_constant
          &= !bp_is_atom (goal->bit[i]) && !bp_is_atom (goal->bit[i + 1]);
    }
  if (is_constant)
    return meet_by_constant (search, goal);
  unsigned slot = hash % BP_COUNT (search->memo);
  bp_node *node = search->memo[slot].node;
  if (search->memo[slot].hash == hash)
    return node && bp_node_meets (search, node, goal)
               ? bp_unless_too_long (search, node)
               : NULL;
  if (search->work++ > MAX_WORK || search->depth == MAX_DEPTH
      || !bp_has_budget ())
    return NULL;
  /* While it is being met, a goal is no part of itself.  */
  search->memo[slot].hash = hash;
  search->memo[slot].node = NULL;
  search->depth++;
  node = goal->width > 64 ? meet_in_vector (search, goal)
                          : meet_in_word (search, goal);
  search->depth--;
  search->memo[slot].hash = hash;
  search->memo[slot].node = node;
  return bp_unless_too_long (search, node);
}
