/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Like the beam search, this works backwards: each candidate for the last
   instruction leaves a simpler request.  */

#include "x86/term.h"

#include "x86/insns.h"

#include <limits.h>

/* To break ties, slow or long instructions cost a little more than this, and a
   copy a little less.  */
enum
{
  OP = BP_OP_COST
};

static const uint64_t low_word = UINT32_MAX;

typedef struct
{
  const bp_beam *beam;
  unsigned width;
  uint64_t source_zeros;
  /* What it costs to overwrite the source.  */
  unsigned copy_cost;
  x86_term partial, best;
} solver;

/* Bits of the source, rotated into place, and bits that must be zero.  */
typedef struct
{
  uint64_t bits, zeros;
  unsigned rotation;
} need;

unsigned
x86_constant_cost (const bp_beam *beam)
{
  return beam->machine->place.hoists_constants ? OP / 2 : OP;
}

static bool
is_extension (uint64_t mask, unsigned width)
{
  return mask == 0xff || mask == 0xffff || (mask == low_word && width == 64);
}

uint64_t
x86_choose_mask (const bp_beam *beam, uint64_t keep, uint64_t clear,
                 unsigned *cost)
{
  *cost = OP;
  for (unsigned bits = 8; bits < beam->width; bits *= 2)
    if (keep <= bp_ones (bits) && !(clear & bp_ones (bits)))
      return bp_ones (bits);
  uint64_t widest = ~clear & bp_ones (beam->width);
  if (bp_fits_signed (widest, 8, beam->width))
    return widest;
  if (keep <= low_word)
    return keep;
  if (bp_fits_signed (widest, 32, 64))
    return widest;
  *cost += x86_constant_cost (beam);
  return keep;
}

static bool
overwrites (const solver *s, const struct x86_term_op *op)
{
  bool hoists = s->beam->machine->place.hoists_constants;
  switch (op->op)
    {
    case BP_AND:
      /* A constant in a register can be overwritten instead.  */
      return !is_extension (op->operand, s->width)
             && (hoists || op->operand <= low_word
                 || bp_fits_signed (op->operand, 32, 64));
    case BP_ROL:
      return !bp_has (s->beam->machine, BP_X86_RORX);
    case BP_SHL:
      return op->operand > 3 || s->beam->machine->place.for_size;
    default:
      return op->op == BP_SHR || op->op == BP_PART;
    }
}

static void solve (solver *s, need n);

static void
try_op (solver *s, bp_op op, unsigned width, uint64_t operand, unsigned cost,
        need before)
{
  if (s->partial.cost + cost >= s->best.cost)
    return;
  before.rotation &= s->width - 1;
  s->partial.op[s->partial.n_ops++]
      = (struct x86_term_op){ operand, op, width };
  s->partial.cost += cost;
  solve (s, before);
  s->partial.cost -= cost;
  s->partial.n_ops--;
}

static void
try_shift_left (solver *s, need n, unsigned width, unsigned count)
{
  if (count && count < 64 && count <= bp_lowest (n.bits))
    try_op (s, BP_SHL, width, count, OP,
            (need){ n.bits >> count, (n.zeros & bp_ones (width)) >> count,
                    n.rotation - count });
}

static void
try_shift_right (solver *s, need n, unsigned width, unsigned count)
{
  if (count && count < 64 && count + bp_length (n.bits) <= width)
    try_op (s, BP_SHR, width, count, OP,
            (need){ n.bits << count, n.zeros << count & bp_ones (width),
                    n.rotation + count });
}

static void
try_rotate (solver *s, need n, unsigned width, unsigned count)
{
  count &= width - 1;
  uint64_t wrapped = n.bits & bp_ones (count);
  /* Seen at 64 bits, a 32-bit rotate moves the bits that wrap by another
     distance than the rest, and a term has only one.  */
  if (!count || (width < s->width && wrapped && wrapped != n.bits))
    return;
  unsigned distance = wrapped && width < s->width ? count - width : count;
  try_op (s, BP_ROL, width, count, OP + 1,
          (need){ bp_rotr (n.bits, count, width),
                  bp_rotr (n.zeros & bp_ones (width), count, width),
                  n.rotation - distance });
}

/* Shifts and rotates that bring the bits into place, or, unless nothing can
   run before them (IS_FIRST), shifts that clear all they can.  */
static void
try_moves (solver *s, need n, unsigned width, bool is_first)
{
  unsigned right = (s->width - n.rotation) & (s->width - 1);
  unsigned low = bp_lowest (n.bits), high = width - bp_length (n.bits);
  try_shift_left (s, n, width, n.rotation);
  try_shift_right (s, n, width, right);
  try_rotate (s, n, width, n.rotation);
  if (is_first)
    return;
  if (low != n.rotation)
    try_shift_left (s, n, width, low);
  if (high != right)
    try_shift_right (s, n, width, high);
}

static void
try_masks (solver *s, need n)
{
  unsigned cost;
  uint64_t mask = x86_choose_mask (s->beam, n.bits, n.zeros, &cost);
  try_op (s, BP_AND, s->width, mask, cost, (need){ n.bits, 0, n.rotation });
  for (unsigned bits = 8; bits < s->width; bits *= 2)
    if (n.bits <= bp_ones (bits) && n.zeros >> bits && mask != bp_ones (bits))
      try_op (s, BP_AND, s->width, bp_ones (bits), OP,
              (need){ n.bits, n.zeros & bp_ones (bits), n.rotation });
}

/* Instructions that move and mask at once.  */
static void
try_extracts (solver *s, need n)
{
  uint64_t origin = bp_rotr (n.bits, n.rotation, s->width),
           span = bp_span (n.bits);
  const need nothing_more = { origin, 0, 0 };
  if (n.bits <= 0xff && n.rotation == s->width - 8)
    try_op (s, BP_PART, s->width, 8, OP + 1,
            (need){ origin, (n.zeros & 0xff) << 8, 0 });
  bool wraps = span & bp_ones (n.rotation) && span >> n.rotation;
  /* A field at the top takes only a shift, which needs no constant.  */
  if (span & n.zeros || wraps
      || (span & 1 && bp_span (origin) >> (s->width - 1)))
    return;
  unsigned cost = OP + x86_constant_cost (s->beam);
  const bp_machine *machine = s->beam->machine;
  if (span & 1 && x86_has (machine, X86_BEXTR))
    try_op (s, BP_ZEXTRACT, s->width, bp_span (origin), cost + 1,
            nothing_more);
  else if ((span & 1 || origin & 1) && x86_has (machine, X86_PEXT)
           && x86_has (machine, X86_PDEP))
    try_op (s, span & 1 ? BP_GATHER : BP_SCATTER, s->width,
            span & 1 ? bp_span (origin) : span, cost + 3, nothing_more);
}

static void
solve (solver *s, need n)
{
  x86_term *partial = &s->partial;
  if (!n.rotation && !(n.zeros & ~s->source_zeros))
    {
      bool copies
          = partial->n_ops && overwrites (s, &partial->op[partial->n_ops - 1]);
      unsigned cost = partial->cost + (copies ? s->copy_cost : 0);
      if (cost < s->best.cost)
        {
          s->best = *partial;
          s->best.cost = cost;
        }
      return;
    }
  if (partial->n_ops == X86_TERM_OPS || partial->cost + OP >= s->best.cost)
    return;
  bool is_first = partial->n_ops + 1 == X86_TERM_OPS
                  || partial->cost + 2 * OP >= s->best.cost;
  if (n.zeros && (!is_first || !n.rotation))
    try_masks (s, n);
  if (s->width == 64 && n.bits <= low_word)
    try_moves (s, n, 32, is_first);
  try_moves (s, n, s->width, is_first);
  try_extracts (s, n);
}

static bool
same_term (const bp_move *a, const bp_move *b)
{
  return a->piece.bits == b->piece.bits && a->piece.source == b->piece.source
         && a->piece.rotation == b->piece.rotation && a->mask == b->mask
         && !((a->variant ^ b->variant) & X86_OWNS_SOURCE);
}

const x86_term *
x86_find_term (const bp_beam *beam, const bp_move *move)
{
  x86_beam_data *data = beam->data;
  const bp_piece *piece = &move->piece;
  bool owns_source = move->variant & X86_OWNS_SOURCE;
  uint64_t key = piece->bits + 3 * move->mask + 2 * (uint64_t)piece->rotation
                 + owns_source;
  unsigned slot
      = (unsigned)((key ^ key >> 31) * UINT64_C (0x9e3779b97f4a7c15) >> 40)
        % X86_TERM_CACHE;
  if (data->filled[slot] && same_term (&data->cache[slot].move, move))
    return &data->cache[slot].term;

  solver s = { .beam = beam,
               .width = beam->width,
               .source_zeros = bp_known_zeros (beam->builder, piece->source),
               .copy_cost = owns_source ? 0 : OP - 1,
               .best = { .cost = UINT_MAX } };
  solve (&s, (need){ piece->bits, move->mask, piece->rotation });
  data->filled[slot] = true;
  data->cache[slot].move = *move;
  data->cache[slot].term = s.best;
  return &data->cache[slot].term;
}

bp_reg
x86_build_term (bp_beam *beam, const bp_move *move, bp_reg accumulator)
{
  (void)accumulator;
  const x86_term *term = x86_find_term (beam, move);
  bp_reg x = move->piece.source;
  for (unsigned n = term->n_ops; n--;)
    {
      const struct x86_term_op *op = &term->op[n];
      x = op->op == BP_PART
              ? x86_unary (beam->builder, X86_MOVZB_HIGH, op->width, x, 0, 0)
              : x86_apply (beam->builder, op->op, op->width, x, op->operand);
      if (op->width < beam->width)
        x = x86_extend (beam->builder, x);
    }
  return x;
}
