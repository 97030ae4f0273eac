/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/plan/memo.h"

#include "core/map/word.h"

#include <string.h>

enum
{
  /* Past this many steps, which take some 4 MiB, everything is forgotten.  */
  MAX_KEPT_STEPS = 32768
};

typedef struct
{
  bp_step step;
  bp_reg reuses;
  bool is_hoisted;
} kept_step;

typedef struct entry
{
  uint64_t hash;
  struct entry *next;
  bool is_solved;
  unsigned n_steps;
  kept_step *steps;
  bp_reg result[BP_MAX_GOALS];
  unsigned steps_before[BP_MAX_GOALS];
  bp_cost cost;
} entry;

static struct
{
  bp_arena arena;
  unsigned n_steps;
  entry *bucket[1024];
} memo;

static uint64_t
mix (uint64_t hash, const uint64_t *words, size_t count)
{
  for (size_t n = 0; n < count; n++)
    {
      hash = (hash + words[n]) * UINT64_C (0x9e3779b97f4a7c15);
      hash ^= hash >> 29;
    }
  return hash;
}

#define MIX(hash, ...)                                                        \
  mix (hash, (uint64_t[]){ __VA_ARGS__ },                                     \
       BP_COUNT (((uint64_t[]){ __VA_ARGS__ })))

static uint64_t
hash_machine (uint64_t hash, const bp_machine *m)
{
  const bp_place *place = &m->place;
  hash = MIX (hash, (uintptr_t)m->target, (uintptr_t)m->tuning, m->word_bits,
              m->features, m->scratch_registers, m->shifts_need_copy,
              m->omits_v, m->preferred_bits, m->pool_ops,
              place->hoists_constants, place->free_registers, place->for_size,
              place->for_floats, place->is_borrowed, place->is_hurried,
              place->pays_for_clears, place->lanes, place->lane);
  hash = mix (hash, place->hoisted, place->n_hoisted);
  return m->vectors ? hash_machine (hash, m->vectors) : hash;
}

uint64_t
bp_hash_problem (const bp_problem *problem)
{
  uint64_t hash
      = MIX (hash_machine (bp_count_withdrawn (), problem->machine),
             problem->is_carried, problem->favours_latency, problem->is_brief,
             problem->allows_any_order, problem->n_sources);
  for (unsigned n = 0;
       problem->to_beat && n < problem->machine->tuning->n_cpus; n++)
    {
      const bp_time *time = &problem->to_beat->on[n];
      hash = MIX (hash, problem->to_beat->ops, problem->to_beat->bytes,
                  time->latency, time->span);
      for (unsigned unit = 0; unit < BP_UNIT_COUNT; unit++)
        hash = MIX (hash, time->busy[unit]);
    }
  for (const bp_source *source = problem->source;
       source < problem->source + problem->n_sources; source++)
    hash = MIX (hash, source->width, source->known_zeros, source->storage,
                (unsigned)source->hard_reg, source->dies, source->first_goal,
                source->is_ahead);
  for (unsigned n = 0; n < problem->n_goals; n++)
    {
      hash
          = MIX (hash, problem->goal[n].width, (unsigned)problem->hard_reg[n]);
      for (unsigned i = 0; i < problem->goal[n].width; i++)
        hash = MIX (hash, problem->goal[n].bit[i]);
    }
  return hash;
}

bool
bp_recall (uint64_t hash, bool *is_solved, bp_plan *plan)
{
  const entry *known = memo.bucket[hash % BP_COUNT (memo.bucket)];
  while (known && known->hash != hash)
    known = known->next;
  if (!known)
    return false;
  *is_solved = known->is_solved;
  plan->n_steps = known->n_steps;
  for (unsigned n = 0; n < known->n_steps; n++)
    {
      plan->step[n] = known->steps[n].step;
      plan->reuses[n] = known->steps[n].reuses;
      plan->is_hoisted[n] = known->steps[n].is_hoisted;
    }
  memcpy (plan->result, known->result, sizeof plan->result);
  memcpy (plan->steps_before, known->steps_before, sizeof plan->steps_before);
  plan->cost = known->cost;
  return true;
}

void
bp_remember (uint64_t hash, const bp_plan *plan)
{
  if (memo.n_steps > MAX_KEPT_STEPS)
    {
      bp_release (&memo.arena);
      memset (&memo, 0, sizeof memo);
    }
  entry **bucket = &memo.bucket[hash % BP_COUNT (memo.bucket)],
        *kept = BP_NEW (&memo.arena, entry, 1);
  *kept = (entry){ hash, *bucket, plan != NULL };
  *bucket = kept;
  /* The entry itself is as large as two.  */
  memo.n_steps += 2;
  if (!plan)
    return;
  memo.n_steps += kept->n_steps = plan->n_steps;
  kept->steps = BP_NEW (&memo.arena, kept_step, plan->n_steps);
  for (unsigned n = 0; n < plan->n_steps; n++)
    {
      kept->steps[n]
          = (kept_step){ plan->step[n], plan->reuses[n], plan->is_hoisted[n] };
      if (plan->step[n].constant)
        kept->steps[n].step.constant
            = memcpy (BP_NEW (&memo.arena, bp_mask, 1), plan->step[n].constant,
                      sizeof (bp_mask));
    }
  memcpy (kept->result, plan->result, sizeof plan->result);
  memcpy (kept->steps_before, plan->steps_before, sizeof plan->steps_before);
  kept->cost = plan->cost;
}
