/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Planners for goals that do the same to every lane.  */

#include "scalar/layout.h"
#include "vector/byte-map.h"
#include "vector/vector.h"

/* What every lane of LANE bits does, if they agree.  */
static bool
common_lane (bp_map *common, const bp_map *goal, unsigned lane)
{
  bp_map_fill (common, lane, BP_ANY);
  for (unsigned i = 0; i < goal->width; i++)
    {
      bp_bit bit = goal->bit[i];
      if (bp_is_atom (bit) && (bp_atom_index (bit) ^ i) >= lane)
        return false;
      if (bp_is_atom (bit))
        bit = bp_atom (bp_atom_source (bit), bp_atom_index (bit) % lane)
              | bp_is_inverted (bit);
      if (common->bit[i % lane] == BP_ANY)
        common->bit[i % lane] = bit;
      if (bit != BP_ANY && common->bit[i % lane] != bit)
        return false;
    }
  return true;
}

/* The row with FORMULA, for immediates I and J.  */
static bp_reg
add (const bp_lane_goal *b, const char *formula, unsigned lane, bp_reg x,
     bp_reg y, uint64_t i, uint64_t j)
{
  bp_step step = { .width = b->width, .input = { x, y }, .i = i, .j = j };
  return bp_add_by_formula (b->builder, formula, lane, step);
}

static bp_reg
mask (const bp_lane_goal *b, bp_reg x, uint64_t keep)
{
  bp_mask constant = bp_mask_splat (keep, b->lane, b->width);
  return bp_add_vector (b, BP_AND_CONSTANT, 0, x, BP_NO_REG, &constant);
}

/* A register whose lanes hold a piece, and may hold more under DIRTY.  */
typedef struct
{
  bp_reg reg;
  uint64_t dirty;
} term;

/* Where there is no shift of the lane's width, a wider one lets bits in.  */
static term
shift (const bp_lane_goal *b, bp_reg x, bool left, unsigned count)
{
  uint64_t all = bp_ones (b->lane);
  term t = { BP_NO_REG, left ? all << count & all : all >> count };
  if (left && count == 1)
    t.reg = add (b, BP_DOUBLE, b->lane, x, BP_NO_REG, 0, 0);
  for (unsigned lane = b->lane; t.reg == BP_NO_REG && lane <= 64; lane *= 2)
    {
      t.reg = add (b, left ? BP_SHIFT_LEFT : BP_SHIFT_RIGHT, lane, x,
                   BP_NO_REG, count, 0);
      t.dirty = lane == b->lane ? t.dirty : all;
    }
  return t;
}

static term
move_piece (const bp_lane_goal *b, const bp_piece *piece)
{
  uint64_t wrapped = piece->bits & bp_ones (piece->rotation);
  if (!piece->rotation)
    return (term){ piece->source, bp_ones (b->lane) };
  if (wrapped && wrapped != piece->bits)
    return (term){ add (b, BP_ROTATE, b->lane, piece->source, BP_NO_REG,
                        piece->rotation, 0),
                   bp_ones (b->lane) };
  return shift (b, piece->source, !wrapped,
                wrapped ? b->lane - piece->rotation : piece->rotation);
}

/* The pieces of LAYOUT, with those that wrap cut in two unless they can be
   rotated.  Unmoved ones come first.  */
static unsigned
list_pieces (const bp_lane_goal *b, const bp_layout *layout, bp_piece *pieces)
{
  unsigned count = 0;
  for (unsigned n = 0; n < 2 * layout->n_pieces; n++)
    {
      bp_piece piece = layout->piece[n % layout->n_pieces];
      if (!piece.rotation != (n < layout->n_pieces))
        continue;
      if (move_piece (b, &piece).reg == BP_NO_REG)
        {
          pieces[count] = piece;
          pieces[count++].bits &= bp_ones (piece.rotation);
          piece.bits &= ~bp_ones (piece.rotation);
        }
      pieces[count++] = piece;
    }
  return count;
}

static bp_reg
join_by_or (const bp_lane_goal *b, const bp_layout *layout,
            const bp_piece *pieces, unsigned count)
{
  bp_reg result = BP_NO_REG;
  for (unsigned n = 0; n < count; n++)
    {
      term t = move_piece (b, &pieces[n]);
      if (t.dirty & bp_layout_cared (layout) & ~pieces[n].bits)
        t.reg = mask (b, t.reg, pieces[n].bits);
      result = n ? add (b, BP_OR, 0, result, t.reg, 0, 0) : t.reg;
    }
  return result;
}

/* With INSERTS, one instruction rotates each later piece and inserts it.  */
static bp_reg
join_by_select (const bp_lane_goal *b, const bp_layout *layout,
                const bp_piece *pieces, unsigned count, bool inserts)
{
  bp_reg result = move_piece (b, &pieces[0]).reg;
  for (unsigned n = 1; n < count; n++)
    {
      const bp_piece *piece = &pieces[n];
      bp_mask constant = bp_mask_splat (piece->bits, b->lane, b->width);
      bp_reg moved = inserts ? piece->source : move_piece (b, piece).reg;
      result = inserts
                   ? add (b, BP_ROTATE_AND_INSERT, b->lane, result, moved,
                          piece->rotation, piece->bits)
                   : bp_add_vector (b, BP_BLEND, 0, result, moved, &constant);
    }
  return layout->zeros ? mask (b, result, layout->filled) : result;
}

/* One instruction for all of a layout.  */
static void
offer_single (const bp_lane_goal *b, const bp_layout *layout)
{
  const bp_piece *high = &layout->piece[layout->n_pieces - 1],
                 *low = &layout->piece[0];
  uint64_t wrapped = bp_ones (high->rotation);
  if (layout->n_pieces == 1)
    bp_offer (b->builder, add (b, BP_ROTATE_AND_MASK, b->lane, low->source,
                               BP_NO_REG, low->rotation, low->bits));
  if (!layout->zeros
      && (layout->n_pieces == 1
          || (layout->n_pieces == 2 && low->rotation == high->rotation
              && !(low->bits & ~wrapped) && !(high->bits & wrapped))))
    bp_offer (b->builder, add (b, BP_FUNNEL, b->lane, high->source,
                               low->source, high->rotation, 0));
}

/* { a[3:0], b[7:4] } in every byte -> a << 4 | b >> 4; likewise any lane.  */
void
bp_plan_lane_shifts (bp_builder *builder, const bp_map *goal)
{
  bp_lane_goal b = { builder, goal, bp_vector_width (builder, goal), 8 };
  bp_map common;
  bp_layout layout;
  while (b.lane <= 64 && !common_lane (&common, goal, b.lane))
    b.lane *= 2;
  if (!b.width || b.lane > 64 || !bp_layout_of (&layout, &common, b.lane)
      || !layout.n_pieces)
    return;
  bp_piece pieces[128] = { { 0 } };
  unsigned count = list_pieces (&b, &layout, pieces);
  offer_single (&b, &layout);
  bp_offer (builder, join_by_or (&b, &layout, pieces, count));
  bp_offer (builder, join_by_select (&b, &layout, pieces, count, false));
  bp_offer (builder, join_by_select (&b, &layout, pieces, count, true));
  /* A select may overwrite the first piece, so swapping may save a copy.  */
  if (count == 2)
    bp_offer (builder,
              join_by_select (&b, &layout,
                              (bp_piece[]){ pieces[1], pieces[0] }, 2, false));
}

/* a >> 3 in every signed byte  ->  ((a + 128) >> 3) - 16, without signs */
void
bp_plan_signed_bytes (bp_builder *builder, const bp_map *goal)
{
  bp_lane_goal b = { builder, goal, bp_vector_width (builder, goal), 8 };
  bp_map byte;
  if (!b.width || !common_lane (&byte, goal, 8) || !bp_is_atom (byte.bit[0])
      || bp_is_inverted (byte.bit[0]))
    return;
  unsigned source = bp_atom_source (byte.bit[0]),
           count = bp_atom_index (byte.bit[0]);
  for (unsigned i = 0; i < 8; i++)
    if (!count || byte.bit[i] != bp_atom (source, bp_min (i + count, 7)))
      return;
  bp_mask bias = bp_mask_splat (128, 8, b.width),
          back = bp_mask_splat (256 - (128 >> count), 8, b.width);
  bp_reg x = bp_add_vector (&b, BP_ADD_CONSTANT, 8, (bp_reg)source, BP_NO_REG,
                            &bias);
  x = mask (&b, shift (&b, x, false, count).reg, 255 >> count);
  bp_offer (builder,
            bp_add_vector (&b, BP_ADD_CONSTANT, 8, x, BP_NO_REG, &back));
}

/* Put in ALIGNED the lanes from which GOAL shifts bits down, and those from
   which it shifts them up.  Fails if a lane needs two of a kind, or if no bit
   leaves its lane.  */
static bool
align_lanes (const bp_map *goal, unsigned lane, bp_map aligned[2])
{
  bool crosses = false;
  for (unsigned i = 0; i < goal->width; i++)
    {
      bp_bit bit = goal->bit[i];
      unsigned from = bp_atom_index (bit), first = i - i % lane;
      if (!bp_is_atom (bit))
        continue;
      bp_bit *side = aligned[i % lane >= from % lane].bit + first;
      if (side[0] != BP_ANY && side[from % lane] != bit)
        return false;
      for (unsigned n = 0; n < lane; n++)
        side[n] = bp_atom (bp_atom_source (bit), from - from % lane + n);
      crosses |= (i ^ from) >= lane;
    }
  return crosses;
}

/* a << 3 at 128 bits -> t = [. a0], then [a0 << 3, a1 << 3 | t1 >> 61]  */
void
bp_plan_wide_shifts (bp_builder *builder, const bp_map *goal)
{
  bp_byte_map bytes;
  bp_lane_goal b = { builder, goal, bp_vector_width (builder, goal), 64 };
  if (b.width != goal->width || bp_builder_depth (builder)
      || bp_bytes_of (&bytes, goal, b.width / 8))
    return;
  b.lane = add (&b, BP_SHIFT_RIGHT, 64, 0, BP_NO_REG, 1, 0) == BP_NO_REG ? 32
                                                                         : 64;
  bp_map aligned[2], rest = *goal;
  bp_map_fill (&aligned[0], b.width, BP_ANY);
  aligned[1] = aligned[0];
  if (!align_lanes (goal, b.lane, aligned))
    return;
  bp_reg sides[]
      = { bp_solve (builder, &aligned[0]), bp_solve (builder, &aligned[1]) };
  if (sides[0] == BP_NO_REG || sides[1] == BP_NO_REG)
    return;
  for (unsigned i = 0; i < b.width; i++)
    {
      unsigned from = bp_atom_index (goal->bit[i]) % b.lane;
      if (bp_is_atom (goal->bit[i]))
        rest.bit[i] = bp_atom ((unsigned)sides[i % b.lane >= from],
                               i - i % b.lane + from)
                      | bp_is_inverted (goal->bit[i]);
    }
  bp_offer (builder, bp_solve (builder, &rest));
}

/* What BYTE makes of INPUT.  */
static uint64_t
image (const bp_map *byte, unsigned input)
{
  uint64_t output = 0;
  for (unsigned i = 0; i < 8; i++)
    if (bp_is_atom (byte->bit[i]))
      output |= (input >> bp_atom_index (byte->bit[i]) & 1) << i;
  return output;
}

/* Look up the low four bits of each byte of X, as bits OFFSET and up of BYTE's
   input.  The table is in a register, so the time does not depend on X.  */
static bp_reg
look_up_nibble (const bp_lane_goal *b, const bp_map *byte, bp_reg x,
                unsigned offset)
{
  bp_mask table = { { 0 } }, reversed = { { 0 } };
  for (unsigned n = 0; n < b->width / 8; n++)
    {
      bp_mask_add (&table, 8 * n, image (byte, n % 16 << offset));
      bp_mask_add (&reversed, 8 * n, image (byte, ~n % 16 << offset));
    }
  bp_reg result
      = bp_add_vector (b, BP_REVERSED_TABLE, 0, x, BP_NO_REG, &reversed);
  return result != BP_NO_REG ? result
                             : bp_add_vector (b, BP_TABLE, 0, mask (b, x, 15),
                                              BP_NO_REG, &table);
}

/* f (x) in every byte -> a bit matrix times x, or lo[x & 15] | hi[x >> 4]  */
void
bp_plan_byte_function (bp_builder *builder, const bp_map *goal)
{
  bp_lane_goal b = { builder, goal, bp_vector_width (builder, goal), 8 };
  bp_map byte;
  bp_layout layout;
  if (!b.width || !common_lane (&byte, goal, 8)
      || !bp_layout_of (&layout, &byte, 8) || !layout.n_pieces)
    return;
  bp_reg source = layout.piece[0].source;
  for (unsigned n = 1; n < layout.n_pieces; n++)
    if (layout.piece[n].source != source)
      return;

  uint64_t matrix = 0;
  for (unsigned i = 0; i < 8; i++)
    if (bp_is_atom (byte.bit[i]))
      matrix |= UINT64_C (1) << (8 * (7 - i) + bp_atom_index (byte.bit[i]));
  bp_mask matrices = bp_mask_splat (matrix, 64, b.width);
  bp_offer (builder,
            bp_add_vector (&b, BP_MATRIX, 0, source, BP_NO_REG, &matrices));

  /* One field takes only a shift and a mask, on less busy units.  */
  if (layout.n_pieces == 1)
    return;
  bool has_low = image (&byte, 0x0f), has_high = image (&byte, 0xf0);
  bp_reg low = has_low ? look_up_nibble (&b, &byte, source, 0) : BP_NO_REG,
         high = has_high ? look_up_nibble (&b, &byte,
                                           shift (&b, source, false, 4).reg, 4)
                         : BP_NO_REG;
  bp_offer (builder, has_low && has_high ? add (&b, BP_OR, 0, low, high, 0, 0)
                     : has_low           ? low
                                         : high);
}

/* If each bit of GOAL comes from one source, at its own position XOR some
   constant, return that.  Otherwise 0.  */
static unsigned
common_flip (const bp_map *goal)
{
  bp_bit first = goal->bit[0];
  if (!bp_is_atom (first) || bp_is_inverted (first))
    return 0;
  for (unsigned i = 1; i < goal->width; i++)
    if (goal->bit[i]
        != bp_atom (bp_atom_source (first), bp_atom_index (first) ^ i))
      return 0;
  return bp_atom_index (first);
}

static void
flip (bp_map *map, unsigned source, unsigned distance)
{
  for (unsigned i = 0; i < map->width; i++)
    map->bit[i] = bp_atom (source, i ^ distance);
}

/* Bit i from bit i ^ 31 -> from i ^ 24, a shuffle, and then from i ^ 7.
   Within a byte the smallest groups go first: i ^ 7 -> i ^ 1, then i ^ 6.  */
void
bp_plan_reversal (bp_builder *builder, const bp_map *goal)
{
  unsigned distance = common_flip (goal);
  unsigned first = distance > 7 ? distance & ~7U : distance & -distance;
  if (first == distance)
    return;
  bp_map stage;
  stage.width = goal->width;
  flip (&stage, bp_atom_source (goal->bit[0]), first);
  bp_reg flipped = bp_solve (builder, &stage);
  if (flipped == BP_NO_REG)
    return;
  flip (&stage, (unsigned)flipped, distance ^ first);
  bp_offer (builder, bp_solve (builder, &stage));
}
