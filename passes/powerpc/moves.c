/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The PowerPC moves of the beam search.

   Most of the work is done by inserts into the accumulator, acc, each as wide
   as the free bits allow.  A turn, which rotates and masks acc, may come
   anywhere, to clear zeros late or to let a source serve as it is.  A piece of
   many runs is masked and ORed in.  One line, written as in beam.h:

     { 0, a1, b0,  0 }   try_turn     rlwinm: acc = rotl (acc, 8) & 0xffff00
     { .,  ., a1, b0 }   try_insert   rlwimi: b replaces all but byte 1
     { .,  ., a1,  . }   try_term     acc = a

   At 64 bits a source may also take a word rotate, which sees the low word in
   both halves, and needs no rotate beforehand as rldimi usually does.  */

#include "powerpc/insns.h"
#include "scalar/beam.h"

enum
{
  OP = BP_OP_COST,
  /* The values of bp_move's variant.  */
  WHOLE = 0,
  WORD = 1,
  /* Past this many pieces, moves for each pair of pieces, or of a piece and a
     gap, are not tried, to save compile time.  At half, the scorecard's POWER8
     words take 0.4% more instructions; at double, they are the same.  */
  MANY_PIECES = 10
};

static const uint64_t low_word = UINT32_MAX;

/* One rotation of one source, and what it can do for a layout.  */
typedef struct
{
  bp_piece piece;
  unsigned variant;
  /* The bits at which it is right or harmless.  */
  uint64_t allowed;
} stroke;

static stroke
whole_stroke (const bp_beam *beam, const bp_layout *layout,
              const bp_piece *piece)
{
  uint64_t zeros = bp_known_zeros (beam->builder, piece->source)
                   & bp_ones (layout->width);
  uint64_t clean = bp_rotl (zeros, piece->rotation, layout->width);
  return (stroke){ *piece, WHOLE,
                   piece->bits | bp_layout_free (layout)
                       | (layout->zeros & clean) };
}

static uint64_t
from_low_word (const bp_piece *piece)
{
  return piece->bits & bp_rotl (low_word, piece->rotation, 64);
}

/* The word rotate for piece N, unless it has none or an earlier piece shares
   it.  */
static bool
word_stroke (const bp_beam *beam, const bp_layout *layout, unsigned n,
             stroke *result)
{
  bp_piece piece = layout->piece[n];
  if (layout->width != 64 || !(piece.bits = from_low_word (&piece)))
    return false;
  piece.rotation &= 31;
  for (unsigned k = 0; k < layout->n_pieces; k++)
    {
      const bp_piece *other = &layout->piece[k];
      if (other->source != piece.source
          || (other->rotation & 31) != piece.rotation)
        continue;
      if (k < n && from_low_word (other))
        return false;
      piece.bits |= from_low_word (other);
    }
  uint64_t zeros = bp_known_zeros (beam->builder, piece.source) & low_word;
  uint64_t clean = bp_rotl (zeros << 32 | zeros, piece.rotation, 64);
  *result = (stroke){
    piece, WORD, piece.bits | bp_layout_free (layout) | (layout->zeros & clean)
  };
  return true;
}

/* The part of RUN from bit START to its end; 0 if START is outside it.  */
static uint64_t
run_from (uint64_t run, unsigned start)
{
  uint64_t turned = bp_rotr (run, start, 64);
  return bp_rotl (turned & ~(turned + 1), start, 64);
}

/* The part of RUN that ends at the top of a WIDTH-bit word.  */
static uint64_t
run_to_top (uint64_t run, unsigned width)
{
  return bp_ones (width) & ~bp_ones (bp_length (~run & bp_ones (width)));
}

/* A mask that one rotate-and-mask of S can have and that leaves just its
   piece, or 0.  */
static uint64_t
single_mask (const stroke *s, unsigned width)
{
  uint64_t bits = s->piece.bits,
           run = bp_run_at (s->allowed, bp_lowest (bits), width);
  if (bits & ~run)
    return 0;
  if (width == 32 || (run == UINT64_MAX && s->variant == WHOLE))
    return run;
  if (s->variant == WORD)
    {
      uint64_t span = bp_span (bits);
      return span <= low_word && !(span & ~run) ? span
             : ppc_is_word_mask (run)           ? run
                                                : 0;
    }
  uint64_t choices[] = { run_from (run, 0), run_to_top (run, 64),
                         run_from (run, s->piece.rotation) };
  for (unsigned n = 0; n < BP_COUNT (choices); n++)
    if (!(bits & ~choices[n]))
      return choices[n];
  return 0;
}

static bp_reg
rotate_and_mask (bp_beam *beam, const bp_move *move, bp_reg x)
{
  if (move->variant == WORD)
    return ppc_rotate_word_and_mask (beam->builder, x, move->piece.rotation,
                                     move->mask);
  return ppc_rotate_and_mask (beam->builder, beam->width, x,
                              move->piece.rotation, move->mask);
}

static unsigned
constant_cost (const bp_beam *beam, uint64_t value)
{
  if (beam->machine->place.hoists_constants)
    return OP / 4;
  return OP * ppc_constant_ops (beam->machine, beam->width, value);
}

/* The cheapest mask that keeps KEEP and may keep the rest of ALLOWED.  */
static uint64_t
cheapest_mask (const bp_beam *beam, uint64_t keep, uint64_t allowed,
               unsigned *cost)
{
  *cost = OP + beam->cycle;
  if (keep <= 0xffff || !(keep & ~UINT64_C (0xffff0000)))
    return keep;
  uint64_t halves = 0;
  for (unsigned at = 0; at < beam->width; at += 16)
    if (keep >> at & 0xffff)
      halves |= UINT64_C (0xffff) << at;
  uint64_t choices[]
      = { keep, allowed, allowed & halves, keep | (allowed & ~bp_ones (15)) };
  uint64_t best = keep;
  for (unsigned n = 1; n < BP_COUNT (choices); n++)
    if (constant_cost (beam, choices[n]) < constant_cost (beam, best))
      best = choices[n];
  *cost = OP + constant_cost (beam, best);
  return best;
}

static bp_reg
build_and (bp_beam *beam, const bp_move *move, bp_reg x)
{
  return ppc_apply (beam->builder, BP_AND, beam->width, x, move->mask);
}

/* A term is a stroke alone, with zeros around it, and is ORed into any
   accumulator.  COUNT says whether its mask takes an AND of its own.  */
static bp_reg
build_term (bp_beam *beam, const bp_move *move, bp_reg accumulator)
{
  bp_reg x = move->piece.source;
  unsigned width = move->variant == WORD ? 32 : beam->width;
  if (move->count)
    x = build_and (beam, move,
                   ppc_rotate (beam->builder, width, x, move->piece.rotation));
  else
    x = rotate_and_mask (beam, move, x);
  return accumulator == BP_NO_REG
             ? x
             : bp_combine (beam->builder, BP_IOR, beam->width, accumulator, x);
}

/* Fails only for a word rotate that must reach the upper half.  */
static bool
find_term (const bp_beam *beam, const stroke *s, bp_move *move)
{
  *move = (bp_move){ .build = build_term,
                     .reads = bp_reg_flag (s->piece.source),
                     .piece = s->piece,
                     .mask = single_mask (s, beam->width),
                     .variant = s->variant };
  if (move->mask)
    {
      bool as_it_is
          = move->mask == bp_ones (beam->width) && !s->piece.rotation;
      move->cost = as_it_is ? 0 : OP;
      return true;
    }
  if (s->variant == WORD && s->piece.bits > low_word)
    return false;
  move->count = 1;
  move->mask = cheapest_mask (
      beam, s->piece.bits,
      s->variant == WORD ? s->allowed & low_word : s->allowed, &move->cost);
  move->cost += s->piece.rotation ? OP : 0;
  return true;
}

static bp_reg
build_insert (bp_beam *beam, const bp_move *move, bp_reg accumulator)
{
  bp_reg x
      = move->piece.source == BP_NO_REG ? accumulator : move->piece.source;
  if (move->variant == WORD)
    return ppc_insert_word (beam->builder, accumulator, x,
                            move->piece.rotation, move->mask);
  return ppc_insert (beam->builder, beam->width, accumulator, x,
                     move->piece.rotation, move->mask);
}

/* Whether starting the accumulator with BASE forces a copy.  */
static bool
forces_copy (const bp_beam *beam, const bp_state *state, const bp_move *base)
{
  return !base->cost && state->next.build == build_insert
         && (!bp_reg_facts (beam->builder, base->piece.source).dies
             || state->read_later & base->reads);
}

/* nothing -> rotl (source, n) & mask if that is all, or else acc -> acc |
   it  */
static void
try_term (bp_beam *beam, const bp_state *state, const stroke *s)
{
  bp_move move;
  if (!find_term (beam, s, &move))
    return;
  if (s->piece.bits == state->layout.filled)
    {
      move.cost += (move.cost ? beam->cycle : 0)
                   + (forces_copy (beam, state, &move) ? OP : 0);
      bp_beam_finish (beam, &move);
      return;
    }
  move.cost += OP + beam->cycle;
  bp_layout before;
  bp_layout_clear (&before, &state->layout, s->piece.bits);
  bp_beam_continue (beam, &move, &before);
}

/* acc -> acc & ~MASK | rotl (source, n) & MASK, in OPS instructions.  */
static void
try_insert (bp_beam *beam, const stroke *s, uint64_t mask, unsigned ops)
{
  if (!(mask & s->piece.bits))
    return;
  bp_move move = { .build = build_insert,
                   .cost = ops * OP + beam->cycle,
                   .reads = bp_reg_flag (s->piece.source),
                   .piece = s->piece,
                   .mask = mask,
                   .variant = s->variant };
  bp_beam_keep (beam, &move, ~mask, 0);
}

/* Insert what one mask can of RUN.  rldimi's mask must start at the bit to
   which it rotates; any other takes a rotate first.  */
static void
try_inserts_in_run (bp_beam *beam, const bp_state *state, const stroke *s,
                    uint64_t run)
{
  if (beam->width == 32 || (s->variant == WORD && ppc_is_word_mask (run)))
    try_insert (beam, s, run, 1);
  else if (s->variant == WORD)
    {
      uint64_t top = run_to_top (run, 32), rest = run & low_word & ~top;
      try_insert (beam, s, top, 1);
      try_insert (beam, s, rest, 1);
    }
  else
    {
      uint64_t aligned = run_from (run, s->piece.rotation);
      try_insert (beam, s, aligned, 1);
      if (run & ~aligned & bp_layout_cared (&state->layout))
        try_insert (beam, s, run, 2);
    }
}

/* acc -> acc & ~mask | rotl (acc, n) & mask, where acc holds BITS of S rotated
   as OTHER is.  The source can then be overwritten early.  */
static void
try_self_insert (bp_beam *beam, const bp_state *state, const stroke *s,
                 uint64_t bits, const bp_piece *other)
{
  unsigned width = beam->width, turn = s->variant == WORD ? 32 : width;
  unsigned count = (s->piece.rotation - other->rotation) & (turn - 1);
  uint64_t mask = bp_run_at (s->piece.bits | bp_layout_free (&state->layout),
                             bp_lowest (bits), width);
  uint64_t held = bp_rotr (bits, count, turn);
  if (s->variant == WORD)
    mask = bp_span (bits) & mask;
  else if (width == 64)
    mask = run_from (mask, count);
  if (bits & ~mask
      || held & bp_layout_cared (&state->layout) & ~(mask | other->bits))
    return;
  if (s->variant == WORD
      && (mask > low_word || mask != bp_span (mask)
          || bp_rotr (held, other->rotation, 64) > low_word))
    return;
  bp_move move = { .build = build_insert,
                   .cost = OP + beam->cycle,
                   .piece = { 0, BP_NO_REG, count },
                   .mask = mask,
                   .variant = s->variant };
  bp_layout before;
  bp_layout_select (&before, &state->layout, ~mask, 0);
  bp_layout_add (&before, other->source, other->rotation, held);
  bp_beam_continue (beam, &move, &before);
}

static void
try_stroke (bp_beam *beam, const bp_state *state, const stroke *s)
{
  const bp_layout *layout = &state->layout;
  try_term (beam, state, s);
  for (uint64_t left = s->piece.bits; left;)
    {
      uint64_t run = bp_run_at (s->allowed, bp_lowest (left), layout->width);
      try_inserts_in_run (beam, state, s, run);
      for (unsigned n = 0;
           n < layout->n_pieces && layout->n_pieces <= MANY_PIECES; n++)
        if (layout->piece[n].source == s->piece.source
            && !(layout->piece[n].bits & s->piece.bits))
          try_self_insert (beam, state, s, left & run, &layout->piece[n]);
      left &= ~run;
    }
}

/* What a word rotate by COUNT needs, to give the low word of AFTER.  */
static void
unrotate_word (bp_layout *before, const bp_layout *after, unsigned count)
{
  bp_layout_select (before, after, 0, 0);
  before->zeros = bp_rotr (after->zeros, count, 32);
  for (unsigned n = 0; n < after->n_pieces; n++)
    {
      const bp_piece *piece = &after->piece[n];
      bp_layout_add (before, piece->source, piece->rotation - count,
                     piece->bits >> count);
      bp_layout_add (before, piece->source, piece->rotation - count + 32,
                     (piece->bits & bp_ones (count)) << (32 - count));
    }
}

/* acc -> rotl (acc, COUNT) & MASK  */
static void
try_turn (bp_beam *beam, const bp_state *state, unsigned count, uint64_t mask,
          unsigned variant)
{
  const bp_layout *layout = &state->layout;
  /* With nothing to clear, a turn is tried only as the last instruction:
     unlike an insert, it can put the result in another register.  */
  bool clears = layout->zeros & ~mask;
  if (layout->filled & ~mask || (!clears && (!count || state->line)))
    return;
  bp_move move = { .build = rotate_and_mask,
                   .cost = OP + beam->cycle,
                   .piece = { .rotation = count },
                   .mask = mask,
                   .variant = variant };
  bp_layout masked, before;
  bp_layout_select (&masked, layout, mask, variant == WORD ? 0 : count);
  if (variant == WORD)
    unrotate_word (&before, &masked, count);
  bp_beam_continue (beam, &move, variant == WORD ? &before : &masked);
}

/* Rotate by COUNT and clear what one mask can of the run GAP.  */
static void
try_turns_at_gap (bp_beam *beam, const bp_state *state, unsigned count,
                  uint64_t gap)
{
  if (beam->width == 32)
    {
      try_turn (beam, state, count, ~gap & low_word, WHOLE);
      return;
    }
  if (gap & 1)
    try_turn (beam, state, count, ~run_from (gap, 0), WHOLE);
  if (gap >> 63)
    try_turn (beam, state, count, ~run_to_top (gap, 64), WHOLE);
  if (count && gap >> (count - 1) & 1)
    try_turn (beam, state, count, ~gap | run_from (gap, count), WHOLE);
}

static void
try_turns_by (bp_beam *beam, const bp_state *state, unsigned count)
{
  const bp_layout *layout = &state->layout;
  uint64_t empty = ~layout->filled & bp_ones (layout->width);
  if (!layout->zeros)
    try_turn (beam, state, count, bp_ones (layout->width), WHOLE);
  if (layout->width == 64 && layout->filled <= low_word)
    try_turn (beam, state, count & 31, bp_span (layout->filled), WORD);
  for (uint64_t left = layout->zeros; left;)
    {
      uint64_t gap = bp_run_at (empty, bp_lowest (left), layout->width);
      try_turns_at_gap (beam, state, count, gap);
      /* rldic can clear any gap, if it rotates to the end of it.  */
      if (layout->width == 64 && !count)
        try_turn (beam, state, bp_lowest (bp_run_starts (~gap, 64)), ~gap,
                  WHOLE);
      left &= ~gap;
    }
}

/* acc -> acc & mask, for any mask.  */
static void
try_and (bp_beam *beam, const bp_state *state)
{
  const bp_layout *layout = &state->layout;
  bp_move move = { .build = build_and };
  move.mask
      = cheapest_mask (beam, layout->filled,
                       ~layout->zeros & bp_ones (layout->width), &move.cost);
  move.cost += beam->cycle;
  bp_beam_keep (beam, &move, layout->filled, 0);
}

static void
expand (bp_beam *beam, const bp_state *state)
{
  const bp_layout *layout = &state->layout;
  bool gathers = layout->width == 64 && bp_has (beam->machine, BP_PPC_POWER10);
  /* Fewer than three fields are left to inserts, which need no constants.  */
  bp_gathering gathering = { 3, OP + 4 * beam->cycle, constant_cost, OP };
  for (unsigned n = 0; n < layout->n_pieces; n++)
    {
      const bp_piece *piece = &layout->piece[n];
      stroke s = whole_stroke (beam, layout, piece);
      try_stroke (beam, state, &s);
      if (word_stroke (beam, layout, n, &s))
        try_stroke (beam, state, &s);
      if (piece->rotation && layout->n_pieces <= MANY_PIECES)
        try_turns_by (beam, state, piece->rotation);
      if (gathers)
        bp_beam_try_ordered (beam, n, gathering);
    }
  if (layout->zeros)
    {
      try_turns_by (beam, state, 0);
      try_and (beam, state);
    }
}

/* Whether one instruction can insert a run of PIECE.  */
static bool
inserts_directly (const bp_piece *piece, uint64_t allowed)
{
  return (piece->bits | bp_rotr (piece->bits, piece->rotation, 64)) <= low_word
         || run_from (allowed, piece->rotation) & piece->bits;
}

/* An insert for each piece but the first, and a part of one for each further
   run or gap of zeros.  Of the scorecard's 168 POWER8 words, half the
   fractions shortens 10 and lengthens 6, and double shortens 6 and lengthens
   15.  Half the caps shortens 4, and double changes none.  */
static unsigned
estimate (const bp_beam *beam, const bp_layout *layout)
{
  uint64_t free_bits = bp_layout_free (layout);
  unsigned total = 0, base_saving = 0;
  for (unsigned n = 0; n < layout->n_pieces; n++)
    {
      const bp_piece *piece = &layout->piece[n];
      uint64_t allowed = piece->bits | free_bits;
      bool direct = beam->width == 32 || inserts_directly (piece, allowed);
      unsigned each = direct ? OP + beam->cycle : 2 * OP + beam->cycle;
      /* Later runs may be painted together with the first.  */
      total += each
               + bp_min ((bp_runs_holding (allowed, piece->bits) - 1) * each
                             * 2 / 3,
                         5 * OP);
      base_saving
          = bp_max (base_saving, each - (piece->rotation ? OP : OP / 4));
    }
  unsigned gaps = bp_runs_holding (layout->zeros | free_bits, layout->zeros);
  return total - base_saving + bp_min (gaps * OP * 2 / 3, 4 * OP);
}

/* { a[31:8], b[15:8] } -> rlwimi a,b,24,24,31, or any other line of moves.  */
void
ppc_plan_inserts (bp_builder *builder, const bp_map *goal)
{
  static const bp_strategy strategy = { expand, estimate };
  bp_layout layout;
  if (bp_layout_of (&layout, goal, bp_goal_width (goal, false)))
    bp_beam_run (builder, &strategy, &layout, NULL);
}
