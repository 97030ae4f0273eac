/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "scalar/beam.h"
#include "core/util/budget.h"

#include <limits.h>
#include <stddef.h>
#include <string.h>

enum
{
  /* These trade compile time for better plans.  The figures are for the
     scorecard's x86-64 words.  First, the most states that survive each level:
     0.9% more instructions at half, and 0.2% fewer at double.  */
  MAX_BEAM = 12,
  /* N runs take about N levels of N moves a state, so the beam narrows to WORK
     / N^2: it is full at 8 runs, and a single state from 21.  Half takes 0.45%
     more instructions, and double no fewer.  */
  WORK = 800,
  FINALISTS = 8,
  /* Costs here are rough, so the builder prices up to FINALISTS lines that are
     within this much of the best.  Half or double of either moves the total by
     one instruction in 2466.  */
  SLACK = BP_OP_COST
};

/* Moves in order of execution.  */
typedef struct bp_line
{
  bp_move move;
  const struct bp_line *rest;
} bp_line;

typedef struct
{
  unsigned rank;
  uint64_t hash;
  bp_line line;
  bp_state state;
} entry;

typedef struct
{
  unsigned count;
  /* Once full, a newcomer replaces this one if it ranks better.  */
  unsigned worst;
  entry entry[MAX_BEAM];
} frontier;

typedef struct
{
  bp_beam beam;
  const bp_strategy *strategy;
  bp_arena arena;
  unsigned beam_width;
  const bp_state *current;
  frontier *next;
  unsigned n_finalists;
  struct
  {
    unsigned cost;
    bp_line line;
  } finalist[FINALISTS];
} searcher;

static unsigned
cost_bound (const searcher *s)
{
  return s->n_finalists ? s->finalist[0].cost + SLACK : UINT_MAX;
}

/* The entry that a state of RANK and HASH should take, or null.  */
static entry *
claim_entry (searcher *s, unsigned rank, uint64_t hash)
{
  frontier *next = s->next;
  for (unsigned n = 0; n < next->count; n++)
    if (next->entry[n].hash == hash)
      return rank < next->entry[n].rank ? &next->entry[n] : NULL;
  return &next->entry[next->count < s->beam_width ? next->count++
                                                  : next->worst];
}

void
bp_beam_continue (bp_beam *beam, const bp_move *move, const bp_layout *before)
{
  bp_spend (BP_WORK_BEAM_MOVE, 1 + before->n_pieces);
  searcher *s = (searcher *)beam;
  const bp_state *after = s->current;
  frontier *next = s->next;
  unsigned cost = after->cost + move->cost;
  if (!before->n_pieces
      || cost + (before->n_pieces - 1) * BP_OP_COST > cost_bound (s))
    return;
  unsigned rank = cost + s->strategy->estimate (beam, before);
  if (next->count == s->beam_width && rank >= next->entry[next->worst].rank)
    return;
  uint64_t hash = bp_layout_hash (before);
  entry *taken = claim_entry (s, rank, hash);
  if (!taken)
    return;

  taken->rank = rank;
  taken->hash = hash;
  taken->line = (bp_line){ *move, after->line };
  taken->state.cost = cost;
  taken->state.next = *move;
  taken->state.read_later = after->read_later | after->next.reads;
  memcpy (&taken->state.layout, before,
          offsetof (bp_layout, piece) + before->n_pieces * sizeof (bp_piece));
  for (unsigned n = next->worst = 0; n < next->count; n++)
    if (next->entry[n].rank > next->entry[next->worst].rank)
      next->worst = n;
}

void
bp_beam_finish (bp_beam *beam, const bp_move *move)
{
  searcher *s = (searcher *)beam;
  unsigned cost = s->current->cost + move->cost, at = s->n_finalists;
  for (; at && s->finalist[at - 1].cost > cost; at--)
    if (at < FINALISTS)
      s->finalist[at] = s->finalist[at - 1];
  if (at == FINALISTS)
    return;
  s->finalist[at].cost = cost;
  s->finalist[at].line = (bp_line){ *move, s->current->line };
  s->n_finalists = bp_min (s->n_finalists + 1, FINALISTS);
}

void
bp_beam_keep (bp_beam *beam, const bp_move *move, uint64_t keep,
              unsigned right)
{
  bp_layout before;
  bp_layout_select (&before, &((searcher *)beam)->current->layout, keep,
                    right);
  bp_beam_continue (beam, move, &before);
}

/* Move the bits under the mask to those of the piece.  */
static bp_reg
build_ordered (bp_beam *beam, const bp_move *move, bp_reg accumulator)
{
  bp_builder *builder = beam->builder;
  unsigned width = beam->width;
  uint64_t origin = move->mask, bits = move->piece.bits;
  bool gathers = origin != bp_span (origin), scatters = bits != bp_span (bits);
  bp_reg x = move->piece.source;
  x = gathers || !scatters
          ? bp_apply (builder, BP_GATHER, width, x, origin)
          : bp_apply (builder, BP_SHR, width, x, bp_lowest (origin));
  x = scatters ? bp_apply (builder, BP_SCATTER, width, x, bits)
               : bp_apply (builder, BP_SHL, width, x, bp_lowest (bits));
  return accumulator == BP_NO_REG
             ? x
             : bp_combine (builder, BP_IOR, width, accumulator, x);
}

void
bp_beam_try_ordered (bp_beam *beam, unsigned n, bp_gathering how)
{
  const bp_layout *layout = &((searcher *)beam)->current->layout;
  bp_reg source = layout->piece[n].source;
  while (n--)
    if (layout->piece[n].source == source)
      return;
  unsigned runs;
  bp_move move = { .build = build_ordered,

                   .reads = bp_reg_flag (source),
                   .piece = { .source = source } };
  move.piece.bits = bp_layout_ordered_bits (layout, source, &move.mask, &runs);
  if (runs < how.min_runs)
    return;
  uint64_t masks[] = { move.mask, move.piece.bits };
  for (n = 0; n < BP_COUNT (masks); n++)
    if (masks[n] != bp_span (masks[n]))
      move.cost
          += how.cost + (how.mask_cost ? how.mask_cost (beam, masks[n]) : 0);
    else if (!(masks[n] & 1))
      move.cost += BP_OP_COST;
  if (move.piece.bits == layout->filled)
    {
      bp_beam_finish (beam, &move);
      return;
    }
  move.cost += how.or_cost;
  bp_layout before;
  bp_layout_clear (&before, layout, move.piece.bits);
  bp_beam_continue (beam, &move, &before);
}

static void
expand_frontier (searcher *s, frontier *current)
{
  for (unsigned n = 0; n < current->count; n++)
    {
      entry *survivor = &current->entry[n];
      if (survivor->state.cost > cost_bound (s))
        continue;
      bp_line *line = BP_NEW (&s->arena, bp_line, 1);
      *line = survivor->line;
      survivor->state.line = line;
      s->current = &survivor->state;
      s->strategy->expand (&s->beam, s->current);
    }
}

static void
offer_line (searcher *s, const bp_line *line)
{
  bp_reg accumulator = BP_NO_REG;
  for (; line; line = line->rest)
    if ((accumulator = line->move.build (&s->beam, &line->move, accumulator))
        == BP_NO_REG)
      return;
  if (s->strategy->offer)
    s->strategy->offer (&s->beam, accumulator);
  else
    bp_offer (s->beam.builder, accumulator);
}

static unsigned
cycle_cost (const bp_problem *problem)
{
  if (problem->machine->place.for_size)
    return 0;
  return problem->favours_latency
             ? BP_OP_COST
             : (BP_OP_COST - 1) / problem->machine->target->cycles_per_op;
}

void
bp_beam_run (bp_builder *builder, const bp_strategy *strategy,
             const bp_layout *goal, void *data)
{
  unsigned runs = bp_layout_runs (goal);
  if (!runs)
    return;
  frontier frontiers[2];
  searcher s
      = { .beam = { builder, bp_builder_machine (builder), goal->width,
                    cycle_cost (bp_builder_problem (builder)), data },
          .strategy = strategy,
          .beam_width = bp_max (
              1, bp_min (WORK / (runs * runs), bp_min (4 * runs, MAX_BEAM))),
          .next = &frontiers[0] };
  bp_state start = { .layout = *goal };
  frontiers[0].count = 0;
  s.current = &start;
  strategy->expand (&s.beam, &start);

  /* Each run takes one move to place, and at most one to make room for.  */
  for (unsigned level = 0; s.next->count && level < 2 * runs + 2; level++)
    {
      frontier *current = s.next;
      s.next = &frontiers[~level & 1];
      s.next->count = 0;
      expand_frontier (&s, current);
    }
  for (unsigned n = 0;
       n < s.n_finalists && s.finalist[n].cost <= cost_bound (&s); n++)
    offer_line (&s, &s.finalist[n].line);
  bp_release (&s.arena);
}
