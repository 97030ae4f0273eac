/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The x86 moves of the beam search.

   x86 has no insert, so the basic move ORs a masked term into the accumulator,
   acc.  Most others save masks.  One line of moves, written as in beam.h:

     { a0, b0,  0,  0 }   try_shifts   acc <<= 16, which makes zeros for free
     {  .,  ., a0, b0 }   try_or       acc |= b & 0xff
     {  .,  ., a0,  0 }   try_base     acc = a << 8

   A move's piece and mask are its term's bits and zeros.  */

#include "x86/insns.h"
#include "x86/term.h"

#include <string.h>

enum
{
  OP = BP_OP_COST,
  /* More flags in bp_move's variant.  This one works at 32 bits on a 64-bit
     layout.  */
  NARROW = 2,
  /* The term is the first operand, and the accumulator the second.  */
  TERM_FIRST = 4,
  /* Past this many pieces, each is only ORed in, to save compile time.  At
     half, the scorecard's x86-64 words take 0.1% more instructions; at double,
     they are the same.  */
  MANY_PIECES = 12
};

static const uint64_t low_word = UINT32_MAX;
static const x86_opcode no_opcode = X86_INSN_COUNT;

static unsigned
width_of (const bp_beam *beam, const bp_move *move)
{
  return move->variant & NARROW ? 32 : beam->width;
}

static bp_reg
widen (bp_beam *beam, const bp_move *move, bp_reg x)
{
  return move->variant & NARROW ? x86_extend (beam->builder, x) : x;
}

/* The move's operation is an x86_opcode, and its count the immediate.  */
static bp_reg
build_binary (bp_beam *beam, const bp_move *move, bp_reg accumulator)
{
  bp_reg operands[] = { accumulator, x86_build_term (beam, move, BP_NO_REG) };
  bool swaps = move->variant & TERM_FIRST;
  return widen (beam, move,
                x86_binary (beam->builder, (x86_opcode)move->operation,
                            width_of (beam, move), operands[swaps],
                            operands[!swaps], move->count));
}

/* A move that joins the term of PIECE and ZEROS to the accumulator by OPCODE,
   or, if that is NO_OPCODE, starts the accumulator.  */
static bp_move
term_move (const bp_beam *beam, const bp_state *state, x86_opcode opcode,
           bp_piece piece, uint64_t zeros)
{
  uint32_t flag = bp_reg_flag (piece.source);
  bool owns = !((state->next.reads | state->read_later) & flag)
              && bp_reg_facts (beam->builder, piece.source).dies;
  piece.rotation &= beam->width - 1;
  bp_move move
      = { .build = opcode == no_opcode ? x86_build_term : build_binary,
          .operation = opcode,
          .reads = flag,
          .piece = piece,
          .mask = zeros,
          .variant = owns ? X86_OWNS_SOURCE : 0 };
  move.cost = x86_find_term (beam, &move)->cost;
  return move;
}

/* acc -> acc | term  */
static void
try_or (bp_beam *beam, const bp_state *state, bp_piece piece)
{
  const bp_layout *layout = &state->layout;
  /* The bits that an OR at the narrowest possible width sees.  */
  uint64_t visible = layout->filled <= low_word ? low_word : UINT64_MAX;
  bp_move move = term_move (beam, state, X86_OR, piece,
                            bp_layout_cared (layout) & visible & ~piece.bits);
  move.cost += OP + beam->cycle / 2;
  move.variant |= layout->width == 64 && visible == low_word ? NARROW : 0;
  bp_layout before;
  bp_layout_select (&before, layout, visible & ~piece.bits, 0);
  before.zeros |= piece.bits;
  bp_beam_continue (beam, &move, &before);
}

/* acc -> acc + (term << n) or term + (acc << n), for n from 1 to 3.  Garbage
   could carry, so none may lie below a bit that matters.  */
static void
try_lea (bp_beam *beam, const bp_state *state, bp_piece piece)
{
  const bp_layout *layout = &state->layout;
  uint64_t exact = bp_ones (bp_length (bp_layout_cared (layout))),
           others = layout->filled & ~piece.bits;
  bool scales_term = piece.bits > 1 && bp_lowest (piece.bits) <= 3;
  unsigned count = bp_lowest (scales_term ? piece.bits : others);
  if (count < 1 || count > 3)
    return;
  unsigned down = scales_term ? count : 0;
  bp_piece term = { piece.bits >> down, piece.source, piece.rotation - down };
  bp_move move
      = term_move (beam, state, X86_LEA, term, (exact & ~piece.bits) >> down);
  move.cost += OP + 2 * beam->cycle;
  move.variant |= scales_term ? 0 : TERM_FIRST;
  move.count = count;
  bp_layout before;
  bp_layout_select (&before, layout, others, count - down);
  before.zeros = (exact & ~others) >> (count - down);
  bp_beam_continue (beam, &move, &before);
}

/* acc -> acc & ~0xff | term & 0xff, by movb; or 16 BITS by movw.  */
static void
try_low_insert (bp_beam *beam, const bp_state *state, bp_piece piece,
                unsigned bits)
{
  const bp_layout *layout = &state->layout;
  uint64_t low = bp_ones (bits);
  piece.bits &= low;
  if (!piece.bits || (layout->filled & low) != piece.bits
      || !bp_has (beam->machine, BP_X86_PARTIAL_WRITES))
    return;
  bp_move move = term_move (beam, state, bits == 8 ? X86_MOVB : X86_MOVW,
                            piece, layout->zeros & low);
  move.cost += OP + beam->cycle;
  bp_beam_keep (beam, &move, ~low, 0);
}

/* acc -> acc << COUNT | term >> (width - COUNT), by shld.  AT_TOP, it is the
   mirror image, by shrd.  */
static void
try_double_shift (bp_beam *beam, const bp_state *state, bp_piece piece,
                  unsigned count, bool at_top)
{
  const bp_layout *layout = &state->layout;
  unsigned width = layout->width, right = at_top ? width - count : count;
  uint64_t field
      = at_top ? bp_rotr (bp_ones (count), count, width) : bp_ones (count);
  if (!(piece.bits & field))
    return;
  bp_piece term = { bp_rotr (piece.bits & field, right, width), piece.source,
                    piece.rotation - right };
  bp_move move = term_move (beam, state, at_top ? X86_SHRD : X86_SHLD, term,
                            bp_rotr (layout->zeros & field, right, width));
  move.cost += OP + 3 * beam->cycle;
  move.count = count;
  bp_beam_keep (beam, &move, ~field, right);
}

/* Shift in all that there is room for, or just the piece.  */
static void
try_double_shifts (bp_beam *beam, const bp_state *state, bp_piece piece)
{
  unsigned width = beam->width;
  uint64_t others = state->layout.filled & ~piece.bits;
  unsigned below = bp_lowest (others), above = width - bp_length (others);
  unsigned tight_below = bp_length (piece.bits & bp_ones (below));
  unsigned tight_above
      = width
        - bp_min (width, bp_lowest (piece.bits & ~bp_ones (width - above)));
  try_double_shift (beam, state, piece, below, false);
  try_double_shift (beam, state, piece, above, true);
  if (tight_below != below)
    try_double_shift (beam, state, piece, tight_below, false);
  if (tight_above != above)
    try_double_shift (beam, state, piece, tight_above, true);
}

/* Here the mask is what the accumulator keeps.  */
static bp_reg
build_merge (bp_beam *beam, const bp_move *move, bp_reg accumulator)
{
  bp_move whole = *move;
  whole.mask = 0;
  bp_reg term = x86_build_term (beam, &whole, BP_NO_REG);
  bp_reg differences
      = x86_binary (beam->builder, X86_XOR, beam->width, accumulator, term, 0);
  bp_reg kept = x86_apply (beam->builder, BP_AND, beam->width, differences,
                           move->mask);
  return x86_binary (beam->builder, X86_XOR, beam->width, kept, term, 0);
}

/* acc -> ((acc ^ term) & mask) ^ term, which inserts with one mask.  */
static void
try_merge (bp_beam *beam, const bp_state *state, bp_piece piece)
{
  const bp_layout *layout = &state->layout;
  /* The term is read twice and must cancel, but GCC may give undefined bits,
     which a narrow source or a step can have, a new value at each read.  */
  if (bp_reg_facts (beam->builder, piece.source).width < beam->width
      || bp_defining_step (beam->builder, piece.source))
    return;
  unsigned mask_cost;
  bp_move move = term_move (beam, state, X86_XOR, piece, 0);
  move.build = build_merge;
  move.mask = x86_choose_mask (beam, bp_layout_cared (layout) & ~piece.bits,
                               piece.bits, &mask_cost);
  move.cost += 2 * OP + mask_cost + 3 * beam->cycle;
  bp_beam_keep (beam, &move, ~piece.bits, 0);
}

static bp_reg
build_unary (bp_beam *beam, const bp_move *move, bp_reg accumulator)
{
  return widen (beam, move,
                x86_apply (beam->builder, (bp_op)move->operation,
                           width_of (beam, move), accumulator, move->mask));
}

/* acc -> op (acc, MOVE's mask), where op is MOVE's operation.  The bits KEEP
   survive, and come from RIGHT bits further right.  */
static void
try_unary (bp_beam *beam, const bp_state *state, bp_move move, uint64_t keep,
           unsigned right)
{
  if (state->layout.filled & ~keep)
    return;
  move.build = build_unary;
  move.cost += beam->cycle;
  bp_beam_keep (beam, &move, keep, right);
}

/* acc -> acc << n or acc >> n, where the layout ends in zeros.  */
static void
try_shifts (bp_beam *beam, const bp_state *state, unsigned width)
{
  const bp_layout *layout = &state->layout;
  unsigned low = bp_lowest (layout->filled),
           high = width - bp_length (layout->filled);
  bp_move move = { .cost = OP, .variant = width < layout->width ? NARROW : 0 };
  if (layout->zeros & bp_ones (low))
    {
      move.operation = BP_SHL;
      move.mask = low;
      try_unary (beam, state, move, bp_ones (width) & ~bp_ones (low), low);
    }
  if (high && layout->zeros >> (width - high))
    {
      move.operation = BP_SHR;
      move.mask = high;
      try_unary (beam, state, move, bp_ones (width - high),
                 layout->width - high);
    }
}

/* acc -> acc & mask  */
static void
try_and (bp_beam *beam, const bp_state *state)
{
  bp_move move = { .operation = BP_AND };
  move.mask = x86_choose_mask (beam, state->layout.filled, state->layout.zeros,
                               &move.cost);
  try_unary (beam, state, move, state->layout.filled, 0);
}

/* acc -> rotl (acc, COUNT), so that a piece needs no rotate of its own.  */
static void
try_rotate (bp_beam *beam, const bp_state *state, unsigned count)
{
  if (count && state->next.build != build_unary)
    try_unary (beam, state,
               (bp_move){ .cost = OP, .operation = BP_ROL, .mask = count },
               UINT64_MAX, count);
}

/* nothing -> term  */
static void
try_base (bp_beam *beam, const bp_state *state)
{
  bp_move move = term_move (beam, state, no_opcode, state->layout.piece[0],
                            state->layout.zeros);
  /* The source itself is the accumulator, so it must be copied if it is still
     needed.  An OR can overwrite its other operand instead.  */
  bool feeds_or
      = state->next.build == build_binary && state->next.operation == X86_OR;
  if (!move.cost && !(move.variant & X86_OWNS_SOURCE) && !feeds_or)
    move.cost = OP;
  bp_beam_finish (beam, &move);
}

static void
try_piece (bp_beam *beam, const bp_state *state, bp_piece piece)
{
  try_or (beam, state, piece);
  if (state->layout.n_pieces > MANY_PIECES)
    return;
  try_lea (beam, state, piece);
  try_low_insert (beam, state, piece, 8);
  try_low_insert (beam, state, piece, 16);
  try_merge (beam, state, piece);
  try_rotate (beam, state, piece.rotation);
  if (bp_has (beam->machine, BP_X86_FAST_SHLD)
      && x86_has (beam->machine, X86_SHLD)
      && x86_has (beam->machine, X86_SHRD))
    try_double_shifts (beam, state, piece);
}

static void
expand (bp_beam *beam, const bp_state *state)
{
  const bp_layout *layout = &state->layout;
  bp_gathering gathering = { 2, OP + beam->cycle + x86_constant_cost (beam),
                             NULL, OP + beam->cycle / 2 };
  for (unsigned n = 0; n < layout->n_pieces; n++)
    {
      if (layout->n_pieces == 1)
        try_base (beam, state);
      else
        try_piece (beam, state, layout->piece[n]);
      if (x86_has (beam->machine, X86_PEXT)
          && x86_has (beam->machine, X86_PDEP))
        bp_beam_try_ordered (beam, n, gathering);
    }
  if (layout->n_pieces == 1 || !layout->zeros)
    return;
  try_and (beam, state);
  try_shifts (beam, state, layout->width);
  if (layout->width == 64 && layout->filled <= low_word)
    try_shifts (beam, state, 32);
}

/* Each piece costs a shift, a mask and an OR, less what its place saves.  The
   fractions only rank states.  With all at half, the scorecard's x86-64 words
   take 0.5% more instructions; at double, 1% more.  */
static unsigned
estimate (const bp_beam *beam, const bp_layout *layout)
{
  bool rorx = bp_has (beam->machine, BP_X86_RORX);
  uint64_t cared = bp_layout_cared (layout);
  unsigned total = 0;
  for (unsigned n = 0; n < layout->n_pieces; n++)
    {
      const bp_piece *piece = &layout->piece[n];
      uint64_t others = cared & ~piece->bits;
      bool below = others & bp_ones (bp_length (piece->bits)),
           above = others >> bp_lowest (piece->bits);
      total += OP + (piece->rotation ? OP : OP / 2) + (rorx ? 0 : OP / 2);
      total += (below + above) * (beam->width == 64 ? OP * 2 / 3 : OP / 2);
    }
  return total - OP;
}

static void
offer_extended (bp_beam *beam, bp_reg result)
{
  const x86_beam_data *data = beam->data;
  bp_offer (beam->builder,
            data->extends ? x86_extend (beam->builder, result) : result);
}

static void
offer (bp_beam *beam, bp_reg result)
{
  /* The terms are disjoint, so an lea can add them, into a third register.
 It goes first, to win a tie.  */
  const bp_step *last
      = bp_defining_step (beam->builder, bp_balance (beam->builder, result));
  if (last && last->insn == &x86_insns[X86_OR] && last->width == beam->width
      && !last->extended && ((const x86_beam_data *)beam->data)->is_exact)
    offer_extended (beam, x86_binary (beam->builder, X86_ADD, beam->width,
                                      last->input[0], last->input[1], 0));
  offer_extended (beam, result);
}

/* { a[15:0], b[31:16] } -> a << 16 | b >> 16, or any other line of moves.  */
void
x86_plan_terms (bp_builder *builder, const bp_map *goal)
{
  static const bp_strategy strategy = { expand, estimate, offer };
  bp_layout layout;
  if (!bp_layout_of (&layout, goal, bp_goal_width (goal, true)))
    return;
  uint64_t cared = bp_layout_cared (&layout);
  x86_beam_data data;
  data.extends = layout.width < bp_goal_width (goal, false);
  data.is_exact = !(cared & (cared + 1));
  memset (data.filled, 0, sizeof data.filled);
  bp_beam_run (builder, &strategy, &layout, &data);
}
