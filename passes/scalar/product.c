/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Mask, multiply, mask.  One multiply moves bits up by several distances, as
   long as no stray copy or carry lands on a bit that is wanted.

   To move bits down, the lower half of the result is made at the top of the
   word, and the upper half of the source is also read from the bottom.  To
   gather bit 8n of x into bit n, move it up by 56 - 7n, to 56 + n:

     (x & 0x0101010101010101) * 0x0102040810204080 >> 56  */

#include "scalar/scalar.h"

enum
{
  /* A product is grown greedily from this many starting bits.  The scorecard's
     x86-64 words take 0.45% fewer instructions at half, and 0.1% at double,
     all from at most 4 of the 168.  */
  ATTEMPTS = 6
};

typedef struct
{
  /* The source is first shifted down by DROP.  */
  unsigned drop;
  uint64_t mask, factor, wanted;
} product;

/* The bits of a result, LIFT places above where they belong.  */
typedef struct
{
  const bp_bit_table *table;
  unsigned width, lift;
} frame;

/* Add the copies up as the checker will, with each bit as if it were set.  */
static bool
is_clean (const product *p)
{
  uint64_t possible = 0, spoiled = 0;
  for (uint64_t left = p->factor; left; left &= left - 1)
    {
      uint64_t copy = p->mask << bp_lowest (left);
      uint64_t carries = (possible + copy) ^ possible ^ copy;
      spoiled |= carries | (possible & copy);
      possible |= copy | carries;
    }
  return !(spoiled & p->wanted);
}

static void
try_bit (const frame *f, product *p, unsigned at)
{
  unsigned from = f->table->from[at - f->lift] - p->drop;
  if (from > at)
    return;
  product wider = { p->drop, p->mask | UINT64_C (1) << from,
                    p->factor | UINT64_C (1) << (at - from),
                    p->wanted | UINT64_C (1) << at };
  if (is_clean (&wider))
    *p = wider;
}

/* The product that places most of the bits LEFT.  */
static product
best_product (const frame *f, uint64_t left)
{
  product best = { 0 };
  for (unsigned attempt = 0; attempt < 2 * ATTEMPTS; attempt++)
    {
      product p = { attempt % 2 * f->width / 2 };
      unsigned start
          = bp_lowest (left)
            + attempt / 2 * (bp_length (left) - bp_lowest (left)) / ATTEMPTS;
      for (uint64_t turned = bp_rotr (left, start, 64); turned;
           turned &= turned - 1)
        try_bit (f, &p, (bp_lowest (turned) + start) % 64);
      if (bp_popcount (p.wanted) > bp_popcount (best.wanted))
        best = p;
    }
  return best;
}

/* IS_ALONE says that the shift to come is all the mask that it needs.  */
static bp_reg
build_product (bp_builder *builder, const frame *f, const product *p,
               bool is_alone)
{
  bp_reg x = bp_apply (builder, BP_SHR, f->width, f->table->source, p->drop);
  x = bp_apply (builder, BP_AND, f->width, x, p->mask);
  if (bp_popcount (p->factor) == 1)
    return bp_apply (builder, BP_SHL, f->width, x, bp_lowest (p->factor));
  x = bp_apply (builder, BP_MULT, f->width, x, p->factor);
  return is_alone ? x : bp_apply (builder, BP_AND, f->width, x, p->wanted);
}

static bp_reg
build_frame (bp_builder *builder, const frame *f, uint64_t bits)
{
  bp_reg sum = BP_NO_REG;
  for (uint64_t left = bits << f->lift; left;)
    {
      product p = best_product (f, left);
      bp_reg x = build_product (
          builder, f, &p,
          p.wanted == (bp_ones (f->width) & ~bp_ones (f->lift)));
      sum = left == bits << f->lift
                ? x
                : bp_combine (builder, BP_IOR, f->width, sum, x);
      left &= ~p.wanted;
    }
  return bp_apply (builder, BP_SHR, f->width, sum, f->lift);
}

static bp_reg
build_products (bp_builder *builder, const bp_bit_table *table, unsigned width)
{
  uint64_t low = table->filled & bp_ones (width / 2), falling = 0;
  for (uint64_t left = low; left; left &= left - 1)
    falling |= table->from[bp_lowest (left)] > bp_lowest (left);
  low = falling ? low : 0;
  frame lower = { table, width, width - bp_length (low) },
        upper = { table, width, 0 };
  if (!low || low == table->filled)
    return build_frame (builder, low ? &lower : &upper, table->filled);
  bp_reg first = build_frame (builder, &lower, low);
  return bp_combine (builder, BP_IOR, width, first,
                     build_frame (builder, &upper, table->filled & ~low));
}

/* Scattered bits of x -> (x & m1) * f1 & w1 | (x & m2) * f2 & w2 | ...  */
void
bp_plan_products (bp_builder *builder, const bp_map *goal)
{
  bp_bit_table table;
  if (!bp_scattered_table_of (&table, goal)
      || bp_apply (builder, BP_MULT, 32, table.source, 3) == BP_NO_REG)
    return;
  bp_offer_widened (builder, &table,
                    build_products (builder, &table, table.width));
  if (table.width < bp_builder_machine (builder)->word_bits)
    bp_offer (builder, build_products (builder, &table, 64));
}
