/* Mask, multiply, mask.  One multiply moves bits up by several distances, as
   long as no stray copy or carry lands on a bit that is wanted.

   To move bits down, the lower half of the result is made at the top of the
   word, and the upper half of the source is also read from the bottom.  */

#include "core/picks.h"

enum
{
  /* Each product is the best of this many greedy attempts.  */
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
  const bp_picks *picks;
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
  unsigned from = f->picks->from[at - f->lift] - p->drop;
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
build_product (bp_contest *contest, const frame *f, const product *p,
               bool is_alone)
{
  bp_reg x = p->drop ? bp_apply (contest, BP_SHR, f->width, f->picks->source,
                                 p->drop)
                     : f->picks->source;
  x = bp_apply (contest, BP_AND, f->width, x, p->mask);
  if (bp_popcount (p->factor) == 1)
    return p->factor == 1 ? x
                          : bp_apply (contest, BP_SHL, f->width, x,
                                      bp_lowest (p->factor));
  x = bp_apply (contest, BP_MULT, f->width, x, p->factor);
  return is_alone ? x : bp_apply (contest, BP_AND, f->width, x, p->wanted);
}

static bp_reg
build_frame (bp_contest *contest, const frame *f, uint64_t bits)
{
  bp_reg sum = BP_NO_REG;
  for (uint64_t left = bits << f->lift; left;)
    {
      product p = best_product (f, left);
      bp_reg x = build_product (
          contest, f, &p,
          p.wanted == (bp_ones (f->width) & ~bp_ones (f->lift)));
      sum = left == bits << f->lift
                ? x
                : bp_combine (contest, BP_IOR, f->width, sum, x);
      left &= ~p.wanted;
    }
  return f->lift ? bp_apply (contest, BP_SHR, f->width, sum, f->lift) : sum;
}

static bp_reg
build_products (bp_contest *contest, const bp_picks *picks, unsigned width)
{
  uint64_t low = picks->filled & bp_ones (width / 2), falling = 0;
  for (uint64_t left = low; left; left &= left - 1)
    falling |= picks->from[bp_lowest (left)] > bp_lowest (left);
  low = falling ? low : 0;
  frame lower = { picks, width, width - bp_length (low) },
        upper = { picks, width, 0 };
  if (!low || low == picks->filled)
    return build_frame (contest, low ? &lower : &upper, picks->filled);
  bp_reg first = build_frame (contest, &lower, low);
  return bp_combine (contest, BP_IOR, width, first,
                     build_frame (contest, &upper, picks->filled & ~low));
}

void
bp_plan_products (bp_contest *contest, const bp_map *goal)
{
  bp_picks picks;
  if (!bp_picks_of (&picks, goal)
      || bp_apply (contest, BP_MULT, 32, picks.source, 3) == BP_NO_REG)
    return;
  bp_offer_picked (contest, &picks,
                   build_products (contest, &picks, picks.width));
  if (picks.width < bp_contest_machine (contest)->word_bits)
    bp_offer (contest, build_products (contest, &picks, 64));
}
