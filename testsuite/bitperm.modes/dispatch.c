/* Kernels for later CPUs.  dispatch.exp runs this as each kind of CPU.  */

#include "kernels.h"

#define TO_BGRA                                                               \
  for (long i = 0; i < n; i++)                                                \
    {                                                                         \
      out[4 * i] = in[3 * i + 2];                                             \
      out[4 * i + 1] = in[3 * i + 1];                                         \
      out[4 * i + 2] = in[3 * i];                                             \
      out[4 * i + 3] = 255;                                                   \
    }                                                                         \
  return 0

KERNEL (to_bgra, u8, 4 * n, u8, 3 * n) { TO_BGRA; }

/* It shares that one's kernel.  */
KERNEL (to_bgra_again, u8, 4 * n, u8, 3 * n) { TO_BGRA; }

/* This differs from those only in a shuffle's constant.  */
KERNEL (to_rgba, u8, 4 * n, u8, 3 * n)
{
  for (long i = 0; i < n; i++)
    {
      for (int c = 0; c < 3; c++)
        out[4 * i + c] = in[3 * i + c];
      out[4 * i + 3] = 255;
    }
  return 0;
}

KERNEL (in_place, u32, n, u8, 0)
{
  for (long i = 0; i < n; i++)
    out[i] = __builtin_bswap32 (out[i]) >> 4;
  return 0;
}

KERNEL (backwards, u8, 3 * n, u8, 3 * n)
{
  for (long i = 0; i < n; i++)
    for (int c = 0; c < 3; c++)
      out[3 * i + c] = in[3 * (n - 1 - i) + c];
  return 0;
}

KERNEL (carried, u8, n, u8, 3 * n)
{
  u8 carry = k;
  for (long i = 0; i < n; i++)
    {
      u8 x = in[3 * i];
      out[i] = x << 3 | carry;
      carry = x >> 5;
    }
  return carry;
}

KERNEL (numbered, u32, n, u8, 3 * n)
{
  u8 counter = k;
  for (long i = 0; i < n; i++, counter++)
    out[i] = in[3 * i] << 16 | in[3 * i + 1] << 8 | in[3 * i + 2]
             | (uint32_t)counter << 24;
  return counter;
}

KERNEL (by_table, u8, 2 * n, u8, n)
{
  static const u8 digits[16] = "0123456789abcdef";
  for (long i = 0; i < n; i++)
    {
      u8 x = in[i];
      out[2 * i] = digits[x >> 4];
      out[2 * i + 1] = digits[x & 15];
    }
  return 0;
}

#define SAMPLE (float)(in[3 * i] << 16 | in[3 * i + 1] << 8 | in[3 * i + 2])

KERNEL (scaled, float, n, u8, 3 * n)
{
  for (long i = 0; i < n; i++)
    out[i] = SAMPLE * 0.1F;
  return 0;
}

/* GCC's dumps do not tell these two apart.  */
KERNEL (first_nan, float, n, u8, 3 * n)
{
  for (long i = 0; i < n; i++)
    out[i] = SAMPLE * __builtin_nanf ("1");
  return 0;
}

KERNEL (second_nan, float, n, u8, 3 * n)
{
  for (long i = 0; i < n; i++)
    out[i] = SAMPLE * __builtin_nanf ("2");
  return 0;
}

KERNEL (two_nans, float, n, float, 2 * n)
{
  for (long i = 0; i < n; i++)
    {
      u32 swapped = __builtin_bswap32 (((const u32 *)in)[2 * i]);
      float x;
      __builtin_memcpy (&x, &swapped, 4);
      out[i] = x * in[2 * i + 1];
    }
  return 0;
}

/* On the x87, a call would round the quotient.  */
KERNEL (beside_float, u8, n, u8, 3 * n)
{
  double quotient = 1.0 / k;
  for (long i = 0; i < n; i++)
    out[i] = in[3 * i];
  return quotient * k == 1;
}

/* A CPU with FMA would round this otherwise.  */
KERNEL (biased, float, n, u8, 3 * n)
{
  for (long i = 0; i < n; i++)
    out[i] = SAMPLE * 0.1F + 0.3F;
  return 0;
}

/* Only the variant touches the array, so GCC must see that the call does.  */
KERNEL (through_static, u8, 1, u8, 3 * n)
{
  static u8 plane[600];
  plane[k % 600] = 1;
  for (long i = 0; i < n; i++)
    plane[i] = in[3 * i + 1] >> 1;
  return plane[k % 600] + 256 * plane[0];
}

static __attribute__ ((noipa)) void
scan (u8 *restrict out, const u8 *restrict in)
{
  for (int i = 0; i < 96; i++)
    out[i] = in[i / 16 * 16 + (i * 7 + i / 16) % 16];
}

KERNEL (block, u8, 96 * n, u8, 96 * n)
{
  u8 copy[96];
  for (long i = 0; i < n; i++)
    {
      __builtin_memcpy (copy, in + 96 * i, sizeof copy);
      scan (out + 96 * i, copy);
    }
  return 0;
}

/* Too small to pay for a call.  */
KERNEL (small_block, u8, 8, u8, 8)
{
  u8 copy[8];
  __builtin_memcpy (copy, in, sizeof copy);
  for (int i = 0; i < 8; i++)
    out[i] = copy[i ^ 1];
  return 0;
}

const kernel functions[] = { STREAM (to_bgra),        STREAM (to_bgra_again),
                             STREAM (to_rgba),        STREAM (in_place),
                             STREAM (backwards),      STREAM (carried),
                             STREAM (numbered),       STREAM (by_table),
                             STREAM (scaled),         STREAM (biased),
                             STREAM (through_static), BLOCK (block),
                             BLOCK (small_block),     STREAM (first_nan),
                             STREAM (second_nan),     { 0 } };
