/* Streams in 512 bits, and last turns that are cut short by length.  */
/* { dg-do run } */

#include "kernels.h"

#ifdef __AVX512F__
#pragma GCC target("prefer-vector-width=512")
#endif

KERNEL (swap_channels, u8, 4 * n, u8, 3 * n)
{
  for (long i = 0; i < n; i++)
    {
      out[4 * i] = in[3 * i + 2];
      out[4 * i + 1] = in[3 * i + 1];
      out[4 * i + 2] = in[3 * i];
      out[4 * i + 3] = 255;
    }
  return 0;
}
/* { dg-final { scan-function swap_channels {bzhi[^;]*; kmovq[^;]*; vmovdqu8} { target avx512 icelake } } } */

/* No turn can be made twice.  */
KERNEL (reverse_in_place, u8, n, u8, 0)
{
  for (long i = 0; i < n; i++)
    {
      u8 x = out[i];
      x = x >> 4 | x << 4;
      x = (x >> 2 & 0x33) | (x & 0x33) << 2;
      out[i] = (x >> 1 & 0x55) | (x & 0x55) << 1;
    }
  return 0;
}
/* { dg-final { scan-function reverse_in_place {bzhi} { target icelake } } } */
/* { dg-final { scan-function reverse_in_place {lxvl.*stxvl} { target power9 power10 } } } */
/* { dg-final { scan-function-not reverse_in_place {xvl|bzhi} { target power7 power8 avx2 } } } */

/* The last element ends before the period's step does.  */
KERNEL (first_of_three, u8, n, u8, n ? 3 * n - 2 : 0)
{
  for (long i = 0; i < n; i++)
    out[i] = in[3 * i];
  return 0;
}
/* { dg-final { scan-function first_of_three {vperm\w*b [^;]*%zmm} { target icelake } } } */
/* { dg-final { scan-function-not first_of_three {%zmm} { target avx512 } } } */

/* Its stores are words.  */
KERNEL (top_bits, u8, n, u8, 8 * n)
{
  for (long i = 0; i < n; i++)
    {
      u8 bits = 0;
      for (int j = 0; j < 8; j++)
        bits |= (in[8 * i + j] >> 7) << j;
      out[i] = bits;
    }
  return 0;
}

/* The planes touch, so only exact ranges are apart.  */
KERNEL (split_planes, u8, 2 * n, u8, 2 * n)
{
  for (long i = 0; i < n; i++)
    {
      out[i] = in[2 * i];
      out[n + i] = in[2 * i + 1];
    }
  return 0;
}
/* { dg-final { scan-function split_planes {bzhi} { target icelake } } } */

/* Each period reads a byte of the next one's.  */
KERNEL (straddling, u8, n, u8, n ? n + 1 : 0)
{
  for (long i = 0; i < n; i++)
    out[i] = in[i] >> 3 | in[i + 1] << 5;
  return 0;
}
/* { dg-final { scan-function-not straddling {xvl|bzhi} } } */

KERNEL (backwards, u8, n, u8, n)
{
  for (long i = 0; i < n; i++)
    out[i] = in[n - 1 - i];
  return 0;
}
/* { dg-final { scan-function-not backwards {xvl|bzhi} } } */

/* Its lanes of zeros would be multiplied by an infinity.  */
KERNEL (scaled, u32, n, u8, 3 * n)
{
  float scale = k & 1 ? __builtin_inff () : 0.5f;
  for (long i = 0; i < n; i++)
    {
      float x
          = (in[3 * i] << 16 | in[3 * i + 1] << 8 | in[3 * i + 2] | 1) * scale;
      __builtin_memcpy (out + i, &x, 4);
    }
  return 0;
}
/* { dg-final { scan-function-not scaled {xvl|bzhi} } } */

KERNEL (transpose_bytes, u8, 64, u8, 64)
{
  u8 copy[64];
  __builtin_memcpy (copy, in, 64);
  for (int i = 0; i < 64; i++)
    out[i] = copy[i % 8 * 8 + i / 8];
  return 0;
}
/* { dg-final { scan-function transpose_bytes {vpermb [^;]*%zmm} { target icelake } } } */

const kernel functions[]
    = { STREAM (swap_channels),  STREAM (reverse_in_place),
        STREAM (first_of_three), STREAM (top_bits),
        STREAM (split_planes),   STREAM (straddling),
        STREAM (backwards),      STREAM (scaled),
        BLOCK (transpose_bytes), { 0 } };
