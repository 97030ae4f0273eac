/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "scalar/layout.h"

void
bp_layout_add (bp_layout *layout, bp_reg source, unsigned rotation,
               uint64_t bits)
{
  if (!bits)
    return;
  rotation &= layout->width - 1;
  layout->filled |= bits;
  for (unsigned n = layout->n_pieces; n--;)
    if (layout->piece[n].source == source
        && layout->piece[n].rotation == rotation)
      {
        layout->piece[n].bits |= bits;
        return;
      }
  layout->piece[layout->n_pieces++] = (bp_piece){ bits, source, rotation };
}

bool
bp_layout_of (bp_layout *layout, const bp_map *goal, unsigned width)
{
  layout->width = width;
  layout->n_pieces = 0;
  layout->zeros = layout->filled = 0;
  for (unsigned i = 0; i < bp_min (goal->width, width); i++)
    {
      bp_bit bit = goal->bit[i];
      if (bit == BP_ZERO)
        layout->zeros |= UINT64_C (1) << i;
      else if (bp_is_atom (bit) && !bp_is_inverted (bit)
               && bp_atom_index (bit) < width)
        bp_layout_add (layout, (bp_reg)bp_atom_source (bit),
                       i - bp_atom_index (bit), UINT64_C (1) << i);
      else if (bit != BP_ANY)
        return false;
    }
  return bp_map_first_sign_bit (goal) == goal->width;
}

void
bp_layout_select (bp_layout *to, const bp_layout *from, uint64_t keep,
                  unsigned right)
{
  unsigned width = from->width, count = 0;
  for (unsigned n = 0; n < from->n_pieces; n++)
    {
      bp_piece piece = from->piece[n];
      if (piece.bits & keep)
        to->piece[count++]
            = (bp_piece){ bp_rotr (piece.bits & keep, right, width),
                          piece.source,
                          (piece.rotation - right) & (width - 1) };
    }
  to->width = width;
  to->n_pieces = count;
  to->zeros = bp_rotr (from->zeros & keep, right, width);
  to->filled = bp_rotr (from->filled & keep, right, width);
}

void
bp_layout_clear (bp_layout *to, const bp_layout *from, uint64_t bits)
{
  bp_layout_select (to, from, ~bits, 0);
  to->zeros |= bits;
}

/* A field of the result, and where it is in its source.  Neither wraps.  */
typedef struct
{
  uint64_t bits, origin;
} field;

/* List the fields that come from SOURCE, lowest first.  */
static unsigned
list_fields (const bp_layout *layout, bp_reg source, field *fields)
{
  unsigned count = 0;
  for (unsigned n = 0; n < layout->n_pieces; n++)
    {
      const bp_piece *piece = &layout->piece[n];
      for (uint64_t left = piece->source == source ? piece->bits : 0; left;)
        {
          uint64_t wrapped = left & bp_ones (piece->rotation);
          uint64_t side = wrapped ? wrapped : left;
          uint64_t bits = side & ~(side + (side & -side));
          unsigned at = count++;
          for (; at && fields[at - 1].bits > bits; at--)
            fields[at] = fields[at - 1];
          fields[at] = (field){ bits, bp_rotr (bits, piece->rotation,
                                               layout->width) };
          left &= ~bits;
        }
    }
  return count;
}

uint64_t
bp_layout_ordered_bits (const bp_layout *layout, bp_reg source,
                        uint64_t *origin, unsigned *runs)
{
  /* The longest ordered chain that ends with each field.  */
  field fields[64], chain[64], best = { 0, 0 };
  unsigned length[64], count = list_fields (layout, source, fields);
  *runs = 0;
  for (unsigned n = 0; n < count; n++)
    {
      chain[n] = fields[n];
      length[n] = 1;
      for (unsigned k = 0; k < n; k++)
        if (length[k] >= length[n]
            && bp_length (fields[k].origin) <= bp_lowest (fields[n].origin))
          {
            chain[n] = (field){ chain[k].bits | fields[n].bits,
                                chain[k].origin | fields[n].origin };
            length[n] = length[k] + 1;
          }
      if (length[n] > *runs)
        {
          best = chain[n];
          *runs = length[n];
        }
    }
  *origin = best.origin;
  return best.bits;
}

unsigned
bp_layout_runs (const bp_layout *layout)
{
  uint64_t starts = 0;
  for (unsigned n = 0; n < layout->n_pieces; n++)
    starts |= bp_run_starts (layout->piece[n].bits, layout->width);
  return bp_max (bp_popcount (starts), layout->n_pieces);
}

static uint64_t
mix (uint64_t x)
{
  x *= UINT64_C (0x9e3779b97f4a7c15);
  return x ^ x >> 29;
}

/* The order of the pieces does not matter.  */
uint64_t
bp_layout_hash (const bp_layout *layout)
{
  uint64_t hash = mix (layout->zeros);
  for (unsigned n = 0; n < layout->n_pieces; n++)
    {
      const bp_piece *piece = &layout->piece[n];
      hash += mix (mix (piece->bits) + 64 * (uint64_t)piece->source
                   + piece->rotation);
    }
  return hash;
}
