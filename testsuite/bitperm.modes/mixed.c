/* A little of everything that the plugin rewrites.  */

#include "cases.h"

static const uint8_t table[32]
    = { 15, 6, 19, 20, 28, 11, 27, 16, 0,  14, 22, 25, 4,  17, 30, 9,
        1,  7, 23, 13, 31, 26, 2,  8,  18, 12, 29, 5,  21, 10, 3,  24 };

CASE (uint32_t, by_table)
{
  uint32_t result = 0;
  for (int i = 0; i < 32; i++)
    result = result << 1 | (a >> table[i] & 1);
  return result + b + c;
}

CASE (uint32_t, flags)
{
  uint32_t result = 0;
  if (a & 2)
    result |= 0x10;
  if (b & 8)
    result |= 0x20;
  return c & 1 ? result | 1 : result;
}

CASE (uint64_t, fields)
{
  uint64_t low = a >> 3 & 0xf0, middle = a << 9 & 0xf000;
  return (low | middle | (a >> 3 & 0xf000000) | b << 61) ^ c;
}

CASE (uint16_t, narrow_funnel) { return ((uint32_t)a << 16 | b) >> (c & 15); }

CASE (uint64_t, guarded)
{
  c &= 63;
  return c ? a << c | b >> (64 - c) : a;
}

CASE (uint32_t, nth_bit) { return ((a & 1U << (b & 31)) != 0) + c; }

#if (defined __SSE2__ || defined __ALTIVEC__) && !defined SCALARS_ONLY
typedef uint8_t bytes __attribute__ ((vector_size (16)));

CASE (bytes, shuffle)
{
  const bytes order = { 1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12 };
  bytes turned = __builtin_shuffle (a, order);
  return (turned << 3 | turned >> 5) + b + c;
}
#endif

#ifdef CLONES
__attribute__ ((target_clones ("default", "avx2"))) uint32_t
cloned (uint32_t x)
{
  uint32_t result = 0;
  for (int i = 0; i < 32; i++)
    result |= (x >> table[i] & 1) << i;
  return result;
}
CASE (uint32_t, call_clone) { return cloned (a) + b + c; }
#endif

#ifdef TARGET
__attribute__ ((target (TARGET))) uint64_t
targeted (uint64_t x)
{
  uint64_t result = 0;
  for (int i = 0; i < 32; i++)
    result |= (x >> 2 * i & 1) << i;
  return result;
}
#endif
