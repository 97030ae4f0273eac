/* Valid code that breaks what the rewrites of memory might assume.  */
/* { dg-do run } */

#include "kernels.h"

/* The local array is named only in the loop, but a pointer to it gets out.  */
KERNEL (pointer_outlives, u8, n, u8, n)
{
  u8 own[4], *last;
  for (long i = 0; last = &own[k & 3], i < n; i++)
    {
      *last = in[i];
      out[i] = *last >> 1 | *last << 7;
    }
  return n ? *last : 0;
}

/* The first value that is asked about is a constant.  */
KERNEL (constant_first, u32, n, u8, n)
{
  float scale = (float)k;
  for (long i = 0; i < n; i++)
    {
      float offset = 1.0F - scale;
      uint32_t bits;
      memcpy (&bits, &offset, 4);
      out[i] = bits >> 8 | (uint32_t)in[i] << 24;
    }
  return 0;
}

/* The stores may reach the count.  */
KERNEL (count_in_buffer, u8, 256, u8, 257)
{
  for (int i = 0; i < in[256]; i++)
    out[i] = in[i] >> 1;
  return 0;
}

/* The loop stores to the pointer through which it reads.  */
KERNEL (pointer_in_buffer, u8, 0, u8, 96)
{
  struct
  {
    u8 bytes[64];
    const u8 *from;
  } state = { { 0 }, in }, *s = &state;
  const u8 *other = in + 8;
  u8 image[sizeof other];
  memcpy (image, &other, sizeof other);
  __asm__("" : "+r"(s) : : "memory");
  u8 *to = k & 1 ? (u8 *)&s->from : s->bytes;
  memcpy (to, image, sizeof image);
  for (int i = 0; i < 32; i++)
    s->bytes[16 + i] = s->from[31 - i];
  return s->bytes[16] + 256 * s->bytes[40];
}

/* Only one arm reads the second half, which may not exist.  */
KERNEL (reads_sometimes, u8, 16, u8, k & 1 ? 32 : 16)
{
  for (int i = 0; i < 16; i++)
    out[i] = k & 1 ? in[31 - i] : in[15 - i] >> 1;
  return 0;
}

/* The index passes zero, where a quotient no longer rounds down.  */
KERNEL (negative_index, u8, n, u8, n / 8 + 9)
{
  for (long i = -64; i < n - 64; i++)
    out[i + 64] = in[i / 8 + 8] >> (i & 7) & 1;
  return 0;
}

/* The narrow index wraps in the middle of the buffer.  */
KERNEL (index_wraps, u8, n, u8, 256)
{
  u8 at = k;
  for (long i = 0; i < n; i++)
    out[i] = in[at++] >> 4;
  return at;
}

/* Each turn stores past what the next one will.  */
KERNEL (overlapping_stores, u8, n ? 3 * n + 1 : 0, u8, 4 * n)
{
  for (long i = 0; i < n; i++)
    for (int c = 0; c < 4; c++)
      out[3 * i + c] = in[4 * i + 3 - c];
  return 0;
}

/* On a 32-bit target, the product is wider than any word.  */
KERNEL (wide_product, u8, 6, u8, 2)
{
  uint64_t x = (in[0] | in[1] << 8) * 0x9e3779b97f4a7c15 + k;
  for (int i = 0; i < 6; i++)
    out[i] = x >> 8 * i;
  return x;
}

const kernel functions[]
    = { BLOCK (wide_product),        STREAM (pointer_outlives),
        STREAM (constant_first),     BLOCK (count_in_buffer),
        BLOCK (pointer_in_buffer),   BLOCK (reads_sometimes),
        STREAM (negative_index),     STREAM (index_wraps),
        STREAM (overlapping_stores), { 0 } };
