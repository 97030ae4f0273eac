/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The recipes suit any machine: one that needs an instruction which the
   machine lacks gives BP_NO_REG.  The examples shift the operands h and l of w
   bits left by n.  Shifting right is the mirror image.  */

#include "rotate/recipes.h"

#include "scalar/portable.h"
#include "scalar/scalar.h"

/* In place of an input that the operation does not have.  */
enum
{
  UNUSED = -2
};

/* The row for OP, on as many of A, B and N as it takes, and on J.  */
static bp_reg
add (const bp_funnel_operands *t, bp_op op, unsigned width, bp_reg a, bp_reg b,
     bp_reg n, uint64_t j)
{
  bp_step step = { NULL, width, false, { a, b, n }, width - 1, j }, in_lanes;
  if (bp_step_reads (&step, BP_NO_REG)
      || !bp_find_count_row (t->machine, op, &step))
    return BP_NO_REG;
  /* GIMPLE has no wrapping shifts, and may assume that a count is in range. */
  if (bp_is_portable (t->machine)
      && (bp_op_is (op, BP_WRAPS | BP_FUNNELS)
              ? !bp_find_lane_step (t->machine, op, &in_lanes)
              : bp_op_is (op, BP_SHIFTS | BP_ROTATES) && !t->masks))
    return BP_NO_REG;
  /* Scalars are portable only to be vectorised, which narrow shifts are
     not.  */
  if (bp_is_portable (t->machine) && !t->machine->place.lanes
      && bp_op_is (op, BP_SHIFTS) && width < 32)
    return BP_NO_REG;
  for (unsigned i = 0; i < BP_STEP_INPUTS; i++)
    step.input[i] = step.input[i] == UNUSED ? BP_NO_REG : step.input[i];
  return bp_add_step (t->builder, &step);
}

static bp_reg
binary (const bp_funnel_operands *t, bp_op op, unsigned width, bp_reg a,
        bp_reg b)
{
  return bp_op_is (op, BP_MOVES_BITS)
             ? bp_combine (t->builder, op, width, a, b)
             : add (t, op, width, a, b, UNUSED, 0);
}

static bp_reg
apply (const bp_funnel_operands *t, bp_op op, unsigned width, bp_reg x,
       uint64_t operand)
{
  return x == BP_NO_REG ? x : bp_apply (t->builder, op, width, x, operand);
}

static unsigned
count_width (const bp_funnel_operands *t)
{
  return t->machine->place.lanes ? t->width : 32;
}

static bp_reg
within (const bp_funnel_operands *t, bp_reg count)
{
  return t->masks ? apply (t, BP_AND, count_width (t), count, t->width - 1)
                  : count;
}

static bp_reg
count (const bp_funnel_operands *t)
{
  return within (t, t->count);
}

static bp_reg
negated_count (const bp_funnel_operands *t)
{
  return within (t, binary (t, BP_NEG, count_width (t), t->count, UNUSED));
}

/* The operand that a count of zero gives, or else the one that fills in.  */
static bp_reg
operand (const bp_funnel_operands *t, bool is_own)
{
  return t->word[t->left == is_own];
}

/* rotl (h, n) */
static bp_reg
rotate (const bp_funnel_operands *t)
{
  return binary (t, t->left ? BP_ROTL : BP_ROTR, t->width, operand (t, true),
                 t->count);
}

/* rotr (h, -n) */
static bp_reg
rotate_back (const bp_funnel_operands *t)
{
  return binary (t, t->left ? BP_ROTR : BP_ROTL, t->width, operand (t, true),
                 negated_count (t));
}

/* shld (h, l, n) */
static bp_reg
funnel (const bp_funnel_operands *t)
{
  return add (t, t->left ? BP_FSHL : BP_FSHR, t->width, operand (t, true),
              operand (t, false), count (t), 0);
}

/* h << n */
static bp_reg
shift (const bp_funnel_operands *t)
{
  return binary (t, t->left ? BP_SHL : BP_SHR, t->width, operand (t, true),
                 count (t));
}

/* l >> n & 1 */
static bp_reg
test_bit (const bp_funnel_operands *t)
{
  return binary (t, BP_TEST_BIT, t->width, operand (t, true), t->count);
}

/* A | B, which have no bit in common.  A sum can go to a third register.  */
static bp_reg
merge (const bp_funnel_operands *t, bp_reg a, bp_reg b)
{
  bp_reg sum = t->word[0] == t->word[1] || bp_is_portable (t->machine)
                   ? BP_NO_REG
                   : binary (t, BP_PLUS, t->width, a, b);
  return sum != BP_NO_REG ? sum : binary (t, BP_IOR, t->width, a, b);
}

/* h << n | l >> -n, which is wrong at 0 unless h is l */
static bp_reg
two_shifts (const bp_funnel_operands *t)
{
  bp_reg near = shift (t);
  return merge (t, near,
                binary (t, t->left ? BP_SHR : BP_SHL, t->width,
                        operand (t, false), negated_count (t)));
}

/* h << n | l >> 1 >> (w - 1 - n) */
static bp_reg
three_shifts (const bp_funnel_operands *t)
{
  bp_op back = t->left ? BP_SHR : BP_SHL;
  bp_reg near = shift (t), rest = apply (t, BP_XOR, count_width (t), count (t),
                                         t->masks ? t->width - 1 : UINT32_MAX);
  bp_reg far = apply (t, back, t->width, operand (t, false), 1);
  return merge (t, near, binary (t, back, t->width, far, rest));
}

/* X shifted as T is, or else back, by a count that gives 0 from WIDTH up.  */
static bp_reg
wide_shift (const bp_funnel_operands *t, bool is_forth, unsigned width,
            bp_reg x, bp_reg by)
{
  return binary (t, t->left == is_forth ? BP_SHL_WIDE : BP_SHR_WIDE, width, x,
                 by);
}

/* slw (h, n) | srw (l, w - n) */
static bp_reg
wide_shifts (const bp_funnel_operands *t)
{
  bp_reg near = wide_shift (t, true, t->width, operand (t, true), count (t));
  bp_reg rest = add (t, BP_MINUS, 32, count (t), UNUSED, UNUSED, t->width);
  return binary (t, BP_IOR, t->width, near,
                 wide_shift (t, false, t->width, operand (t, false), rest));
}

/* A word of WIDTH bits with h at HIGH and l at LOW, if the machine has one. */
static bp_reg
join (const bp_funnel_operands *t, unsigned width, unsigned high, unsigned low)
{
  if (width > bp_min (t->machine->word_bits, 64)
      || (bp_is_portable (t->machine) && t->width > 16))
    return BP_NO_REG;
  if (t->machine->place.lanes)
    return binary (t, BP_CONCAT, width, t->word[0], t->word[1]);
  if (bp_is_portable (t->machine))
    {
      bp_reg upper = apply (t, BP_SHL, width, t->word[1], high),
             lower = apply (t, BP_AND, width, t->word[0], bp_ones (t->width));
      return binary (t, BP_IOR, width, upper,
                     apply (t, BP_SHL, width, lower, low));
    }
  bp_map goal;
  bp_map_fill (&goal, width, BP_ANY);
  for (unsigned i = 0; i < t->width; i++)
    {
      goal.bit[low + i] = bp_atom ((unsigned)t->word[0], i);
      goal.bit[high + i] = bp_atom ((unsigned)t->word[1], i);
    }
  return bp_solve (t->builder, &goal);
}

/* The w bits of the joined value X from AT up.  */
static bp_reg
extract (const bp_funnel_operands *t, unsigned width, bp_reg x, unsigned at)
{
  return t->machine->place.lanes
             ? add (t, BP_PART, width, x, UNUSED, UNUSED, at)
             : apply (t, BP_SHR, width, x, at);
}

/* (h << w | l) << n >> w */
static bp_reg
joined (const bp_funnel_operands *t)
{
  bool in_lanes = t->machine->place.lanes;
  unsigned width = in_lanes ? 2 * t->width : bp_max (2 * t->width, 32);
  /* At the top of 32 bits, the vectoriser cannot narrow them again to lanes
     that have no shift by a vector.  */
  unsigned low = bp_is_portable (t->machine) ? width - 2 * t->width : 0;
  bp_reg both = join (t, width, low + t->width, low),
         by = in_lanes ? binary (t, BP_ZEXT, width, count (t), UNUSED)
                       : count (t);
  return extract (t, width,
                  binary (t, t->left ? BP_SHL : BP_SHR, width, both, by),
                  low + t->left * t->width);
}

/* rotl (l << (32 - w) | h, n), so that l comes in below h */
static bp_reg
around (const bp_funnel_operands *t)
{
  unsigned width = bp_max (2 * t->width, 32);
  if (!t->left || bp_is_portable (t->machine))
    return BP_NO_REG;
  bp_reg both = join (t, width, 0, width - t->width);
  return binary (t, BP_ROTL, width, both, count (t));
}

/* Each bit of the count, moved to the sign, selects whether to take one more
   step:  x = n & 4 ? x << 4 : x;  x = n & 2 ? x << 2 : x;  ...  */
static bp_reg
ladder (const bp_funnel_operands *t)
{
  bool rotates = t->word[0] == t->word[1];
  unsigned width = t->width << !rotates;
  if (!t->machine->place.lanes || t->width > 16)
    return BP_NO_REG;
  bp_reg x = rotates ? t->word[0] : join (t, width, t->width, 0);
  bp_reg sign
      = rotates ? t->count : binary (t, BP_CONCAT, width, t->count, t->count);
  sign = apply (t, BP_SHL, width, sign, width - bp_lowest (t->width));
  for (unsigned by = t->width / 2; by; by /= 2)
    {
      bp_reg moved = apply (t, t->left ? BP_SHL : BP_SHR, width, x, by);
      if (rotates)
        moved = binary (
            t, BP_IOR, width, moved,
            apply (t, t->left ? BP_SHR : BP_SHL, width, x, width - by));
      x = add (t, BP_SELECT, width, moved, x, sign, 0);
      sign = binary (t, BP_PLUS, width, sign, sign);
    }
  return rotates ? x : extract (t, width, x, t->left * t->width);
}

/* rol (h, n), which GCC does one lane at a time */
static bp_reg
scalarised (const bp_funnel_operands *t)
{
  return t->machine->place.lanes
             ? binary (t, t->left ? BP_ROL : BP_ROR, t->width,
                       operand (t, true), count (t))
             : BP_NO_REG;
}

/* The first of equals wins.  PowerPC's rotate takes in the mask that follows,
   where its shift does not.  */
const bp_recipe bp_recipes[] = {
  { "rotate", rotate },         { "rotate back", rotate_back, true },
  { "shift", shift, true },     { "bit test", test_bit, true },
  { "funnel", funnel },         { "around", around },
  { "joined", joined },         { "wide shifts", wide_shifts },
  { "two shifts", two_shifts }, { "three shifts", three_shifts },
  { "ladder", ladder },         { "scalarised", scalarised },
  { "four shifts", NULL },      { NULL },
};

/* Word N of the operands, once they have moved a whole word if the count has
   that bit: by a conditional move, or as y ^ ((x ^ y) & mask).  */
static bp_reg
select_word (const bp_funnel_operands *t, unsigned n)
{
  unsigned word = t->width / 2;
  bp_reg x = t->word[t->left ? n - 1 : n + 1], y = t->word[n];
  bp_reg moved = add (t, BP_SELECT, word, x, y,
                      apply (t, BP_AND, 32, t->count, word), 0);
  if (moved != BP_NO_REG)
    return moved;
  bp_reg mask
      = apply (t, BP_SAR, word,
               apply (t, BP_SHL, word, t->count, word - 1 - bp_lowest (word)),
               word - 1);
  bp_reg differences = binary (t, BP_XOR, word, x < y ? x : y, x < y ? y : x);
  return binary (t, BP_XOR, word, y,
                 binary (t, BP_AND, word, differences, mask));
}

/* For words of w bits, four shifts of which at least two give zero:
     slw (near, n) | srw (middle, w - n) | slw (middle, n ^ w) | srw (far, -n)
   The last count also gets the bit w when n is 0.  */
static bp_reg
four_shifts (const bp_funnel_operands *t, unsigned which)
{
  unsigned word = t->width / 2, top = bp_lowest (word);
  const bp_reg *x = t->word + which;
  bp_reg rest = add (t, BP_MINUS, 32, t->count, UNUSED, UNUSED, word),
         both = binary (t, BP_AND, 32, t->count, rest);
  if (both == BP_NO_REG)
    return both;
  bp_map far;
  bp_map_fill (&far, 32, BP_ANY);
  for (unsigned i = 0; i <= top; i++)
    far.bit[i] = bp_atom (
        (unsigned)(i < top ? rest : apply (t, BP_XOR, 32, both, UINT32_MAX)),
        i);
  bp_reg shifted[4];
  shifted[0] = wide_shift (t, true, word, x[t->left ? 2 : 0], t->count);
  shifted[1] = wide_shift (t, false, word, x[1], rest);
  shifted[2] = wide_shift (t, true, word, x[1],
                           apply (t, BP_XOR, 32, t->count, word));
  shifted[3] = wide_shift (t, false, word, x[t->left ? 0 : 2],
                           bp_solve (t->builder, &far));
  bp_reg first = binary (t, BP_IOR, word, shifted[0], shifted[1]);
  return binary (t, BP_IOR, word, first,
                 binary (t, BP_IOR, word, shifted[2], shifted[3]));
}

bp_reg
bp_funnel_double_word (const bp_funnel_operands *turn, const bp_recipe *recipe,
                       unsigned which)
{
  if (!recipe->add)
    return four_shifts (turn, which);
  bp_funnel_operands each = *turn;
  each.width /= 2;
  for (unsigned n = 0; n < 2; n++)
    each.word[n] = select_word (turn, which + turn->left + n);
  return each.word[0] == BP_NO_REG || each.word[1] == BP_NO_REG
             ? BP_NO_REG
             : recipe->add (&each);
}
