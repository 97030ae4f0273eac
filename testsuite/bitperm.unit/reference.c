#include "reference.h"

#include "unit.h"

#include <stdlib.h>

void
random_number (mpz_t result, unsigned width)
{
  uint64_t words[BP_MAX_WIDTH / 64];
  unsigned count = (width + 63) / 64;
  for (unsigned n = 0; n < count; n++)
    words[n] = random_word ();
  mpz_import (result, count, -1, sizeof *words, 0, 0, words);
  mpz_fdiv_r_2exp (result, result, width);
}

static void
extract (mpz_t result, const mpz_t x, unsigned at, unsigned size)
{
  mpz_fdiv_q_2exp (result, x, at);
  mpz_fdiv_r_2exp (result, result, size);
}

/* Add X, cut to SIZE bits, to RESULT at AT.  X is lost.  */
static void
deposit (mpz_t result, mpz_t x, unsigned at, unsigned size)
{
  mpz_fdiv_r_2exp (x, x, size);
  mpz_mul_2exp (x, x, at);
  mpz_add (result, result, x);
}

static void
deposit_bit (mpz_t result, unsigned at, bool bit)
{
  if (bit)
    mpz_setbit (result, at);
}

static unsigned
byte_of (const mpz_t x, unsigned n)
{
  unsigned size = sizeof (mp_limb_t);
  return mpz_getlimbn (x, n / size) >> n % size * 8 & 255;
}

/* X as a count, where all large ones are alike.  */
static unsigned
count_of (const mpz_t x)
{
  return mpz_cmp_ui (x, 9999) < 0 ? (unsigned)mpz_get_ui (x) : 9999;
}

/* Take the WIDTH bits of X as two's complement.  */
static void
make_signed (mpz_t x, unsigned width)
{
  if (mpz_tstbit (x, width - 1))
    mpz_cdiv_r_2exp (x, x, width);
}

/* Shift HIGH and LOW as one number, and keep the half that they move to.  */
static void
funnel (mpz_t result, const mpz_t high, const mpz_t low, unsigned width,
        unsigned count, bool left)
{
  mpz_mul_2exp (result, high, width);
  mpz_add (result, result, low);
  mpz_fdiv_q_2exp (result, result, left ? width - count : count);
}

/* The operands of one operation, which it may change.  */
typedef struct
{
  mpz_t x, y, z;
  unsigned width[BP_MAX_OPERANDS];
} operands;

/* Each of these sets R, which is zero, and may leave bits above the width.
   They return false if all of it is undefined.  */

static bool
shift (mpz_t r, bp_op op, unsigned width, operands *in)
{
  unsigned count = count_of (in->y);
  if (count >= width)
    return false;
  if (op == BP_SAR)
    make_signed (in->x, width);
  if (op == BP_SHL)
    mpz_mul_2exp (r, in->x, count);
  else if (op == BP_SHR || op == BP_SAR)
    mpz_fdiv_q_2exp (r, in->x, count);
  else
    funnel (r, in->x, in->x, width, count, op == BP_ROL);
  return true;
}

static bool
arithmetic (mpz_t r, bp_op op, unsigned width, operands *in)
{
  static void (*const binary[]) (mpz_ptr, mpz_srcptr, mpz_srcptr)
      = { [BP_AND] = mpz_and,      [BP_IOR] = mpz_ior,   [BP_XOR] = mpz_xor,
          [BP_PLUS] = mpz_add,     [BP_MINUS] = mpz_sub, [BP_MULT] = mpz_mul,
          [BP_MULT_HIGH] = mpz_mul };
  if (op <= BP_ROR)
    return shift (r, op, width, in);
  if (op == BP_NOT)
    mpz_com (r, in->x);
  else if (op == BP_NEG)
    mpz_neg (r, in->x);
  else
    binary[op](r, in->x, in->y);
  if (op == BP_MULT_HIGH)
    mpz_fdiv_q_2exp (r, r, width);
  return true;
}

static bool
lanewise (mpz_t r, const bp_expr *expr, operands *in)
{
  operands lane;
  mpz_inits (lane.x, lane.y, lane.z, NULL);
  for (unsigned at = 0; at < expr->width; at += expr->lane)
    {
      extract (lane.x, in->x, at, expr->lane);
      extract (lane.y, in->y, at, expr->lane);
      if (!arithmetic (lane.z, expr->op, expr->lane, &lane))
        random_number (lane.z, expr->lane);
      deposit (r, lane.z, at, expr->lane);
    }
  mpz_clears (lane.x, lane.y, lane.z, NULL);
  return true;
}

static bool
hardware_shift (mpz_t r, bp_op op, unsigned width, operands *in)
{
  unsigned turn = mpz_fdiv_ui (in->y, width),
           out = mpz_fdiv_ui (in->y, 2UL * width),
           count = mpz_fdiv_ui (in->z, width < 32 ? 32 : width);
  if (op == BP_TEST_BIT)
    mpz_set_ui (r, mpz_tstbit (in->x, turn));
  else if (op == BP_ROTL || op == BP_ROTR)
    funnel (r, in->x, in->x, width, turn, op == BP_ROTL);
  else if (op == BP_SHL_WIDE)
    mpz_mul_2exp (r, in->x, out);
  else if (op == BP_SHR_WIDE)
    mpz_fdiv_q_2exp (r, in->x, out);
  else if (count > width)
    return false;
  else if (op == BP_FSHL)
    funnel (r, in->x, in->y, width, count, true);
  else
    funnel (r, in->y, in->x, width, count, false);
  return true;
}

/* The operations that cut and join.  */
static bool
splice (mpz_t r, const bp_expr *expr, operands *in)
{
  unsigned own = in->width[0], second = count_of (in->y),
           position = count_of (in->z);
  switch (expr->op)
    {
    case BP_PART:
      random_number (r, expr->width);
      mpz_mul_2exp (r, r, own);
      mpz_add (r, r, in->x);
      mpz_fdiv_q_2exp (r, r, second);
      return second < own;
    case BP_CONCAT:
      mpz_mul_2exp (r, in->y, own);
      mpz_add (r, r, in->x);
      return true;
    case BP_INSERT:
      extract (r, in->x, position, in->width[1]);
      mpz_sub (r, in->y, r);
      mpz_mul_2exp (r, r, position);
      mpz_add (r, r, in->x);
      return position + in->width[1] <= own;
    default:
      extract (r, in->x, position, second);
      if (second && expr->op == BP_SEXTRACT)
        make_signed (r, second);
      return second && position + second <= own;
    }
}

static bool
select_bits (mpz_t r, bp_op op, unsigned width, operands *in)
{
  unsigned chosen = 0, others = mpz_popcount (in->y);
  for (unsigned i = 0; i < width; i++)
    if (!mpz_tstbit (in->y, i))
      deposit_bit (r, others++, op == BP_PARTITION && mpz_tstbit (in->x, i));
    else if (op == BP_SCATTER)
      deposit_bit (r, i, mpz_tstbit (in->x, chosen++));
    else
      deposit_bit (r, chosen++, mpz_tstbit (in->x, i));
  return true;
}

static bool
permute (mpz_t r, const bp_expr *expr, operands *in)
{
  unsigned lane = expr->lane;
  mpz_ptr both = in->x, picked = in->y, spare = in->z;
  deposit (both, in->y, in->width[0], in->width[1]);
  for (unsigned n = 0; n < expr->width / lane; n++)
    {
      int pick = expr->selector[n];
      if (pick == BP_LANE_ZERO)
        continue;
      /* A pack reads a double lane, and saturates it if it does not fit.  */
      extract (picked, both, (unsigned)abs (pick) * lane,
               expr->op == BP_PACK ? 2 * lane : lane);
      if (pick == BP_LANE_GARBAGE || mpz_sizeinbase (picked, 2) > lane)
        random_number (picked, lane);
      random_number (spare, expr->op == BP_PACK_SIGNS ? lane - 1 : 0);
      mpz_xor (picked, picked, spare);
      deposit (r, picked, n * lane, lane);
    }
  return true;
}

/* What byte N of y contributes.  */
static void
use_byte (mpz_t r, bp_op op, unsigned width, unsigned n, operands *in)
{
  unsigned index = byte_of (in->y, n), word = n / 8, byte = 0;
  if (op == BP_BIT_GATHER_FROM_TOP)
    deposit_bit (r, width - 64 + n,
                 index < width && mpz_tstbit (in->x, width - 1 - index));
  else if (op == BP_BIT_GATHER)
    deposit_bit (r, n, mpz_tstbit (in->x, 64 * word + index % 64));
  else if (op == BP_LOOKUP)
    byte = index > 127 ? 0 : byte_of (in->x, n - n % 16 + index % 16);
  else if (op == BP_FIELDS)
    byte = (byte_of (in->x, 8 * word + index / 8 % 8)
            | byte_of (in->x, 8 * word + (index / 8 + 1) % 8) << 8)
           >> index % 8;
  else
    for (unsigned row = 0; row < 8; row++)
      byte = 2 * byte
             + __builtin_parity (byte_of (in->x, n)
                                 & byte_of (in->y, 8 * word + row));
  mpz_set_ui (in->z, byte);
  deposit (r, in->z, 8 * n, 8);
}

static bool
operate (mpz_t r, const bp_expr *expr, operands *in)
{
  bp_op op = expr->op;
  unsigned width = expr->width, own = in->width[0];
  switch (op)
    {
    case BP_SHL ... BP_MULT_HIGH:
      return expr->lane ? lanewise (r, expr, in)
                        : arithmetic (r, op, width, in);
    case BP_BSWAP:
      for (unsigned n = 0; n < width / 8; n++)
        {
          mpz_mul_2exp (r, r, 8);
          mpz_add_ui (r, r, byte_of (in->x, n));
        }
      return true;
    case BP_ZEXT:
    case BP_SEXT:
      mpz_set (r, in->x);
      if (op == BP_SEXT)
        make_signed (r, own);
      return true;
    case BP_PART ... BP_CONCAT:
      return splice (r, expr, in);
    case BP_GATHER ... BP_PARTITION:
      return select_bits (r, op, width, in);
    case BP_DIFFERS:
      mpz_set_ui (r, mpz_cmp (in->x, in->y) != 0);
      return true;
    case BP_LESS:
      make_signed (in->x, own);
      make_signed (in->y, own);
      /* Fall through.  */
    case BP_BELOW:
      mpz_set_ui (r, mpz_cmp (in->x, in->y) < 0);
      return true;
    case BP_SELECT:
      mpz_set (r, mpz_odd_p (in->x) ? in->y : in->z);
      return true;
    case BP_ROTL ... BP_SHR_WIDE:
      return hardware_shift (r, op, width, in);
    case BP_PERMUTE ... BP_PACK_SIGNS:
      return permute (r, expr, in);
    case BP_OCCUPIED:
      for (unsigned n = 0; n < width / expr->lane; n++)
        {
          extract (in->z, in->x, n * expr->lane, expr->lane);
          deposit_bit (r, n, mpz_sgn (in->z));
        }
      return true;
    case BP_SPREAD:
      for (unsigned n = 0; n < width / expr->lane; n++)
        {
          mpz_set_si (in->z, -mpz_tstbit (in->x, n));
          deposit (r, in->z, n * expr->lane, expr->lane);
        }
      return true;
    case BP_BIT_GATHER_FROM_TOP:
    case BP_BIT_GATHER ... BP_AFFINE:
      for (unsigned n = 0; n < width / 8; n++)
        use_byte (r, op, width, n, in);
      return true;
    default:
      return false;
    }
}

void
compute (mpz_t result, const bp_expr *expr, const input_values *inputs)
{
  if (expr->op == BP_CONSTANT)
    mpz_import (result, BP_MASK_LIMBS, -1, sizeof (mp_limb_t), 0, 0,
                expr->constant->limb);
  else if (expr->op == BP_VALUE)
    {
      random_number (result, expr->width);
      mpz_mul_2exp (result, result, inputs->width);
      mpz_add (result, result, inputs->value[expr->value]);
    }
  else
    {
      operands in = {};
      mpz_ptr each[] = { in.x, in.y, in.z };
      mpz_inits (in.x, in.y, in.z, NULL);
      for (unsigned n = 0; n < BP_MAX_OPERANDS && expr->operand[n]; n++)
        {
          compute (each[n], expr->operand[n], inputs);
          in.width[n] = expr->operand[n]->width;
        }
      mpz_set_ui (result, 0);
      if (!operate (result, expr, &in))
        random_number (result, expr->width);
      mpz_clears (in.x, in.y, in.z, NULL);
    }
  mpz_fdiv_r_2exp (result, result, expr->width);
}
