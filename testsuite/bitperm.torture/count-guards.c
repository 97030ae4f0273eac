/* A guard may go only if every count that it keeps out is undefined.  */
/* { dg-do run } */

#include "cases.h"

/* COUNT takes the values from FIRST to LAST, and the function cannot know.  */
#define GUARDED(TYPE, NAME, COUNT, FIRST, LAST, ...)                          \
  __attribute__ ((noipa)) TYPE NAME (TYPE x, TYPE y, COUNT n)                 \
  {                                                                           \
    return __VA_ARGS__;                                                       \
  }                                                                           \
  __attribute__ ((noipa)) static TYPE all_##NAME (TYPE x, TYPE y)             \
  {                                                                           \
    TYPE hash = 0;                                                            \
    for (int n = FIRST; n <= LAST; n++)                                       \
      if (n)                                                                  \
        hash = 31 * hash + NAME (x, y, n);                                    \
    return hash;                                                              \
  }                                                                           \
  CASE (TYPE, case_##NAME) { return all_##NAME (a, b); }

GUARDED (uint32_t, either_way, int, -31, 31,
         n < 0 ? x >> -n | y << (32 + n) : x << n | y >> (32 - n))
GUARDED (uint32_t, not_negative, int, -70, 31,
         n < 0 ? 0 : x << n | y >> (32 - n))
GUARDED (uint32_t, narrow_count, int8_t, -128, 31,
         n < 0 ? y : x << n | x >> (32 - n))
GUARDED (uint64_t, far_limit, unsigned, 128, 300,
         n >= 128 ? 0 : x << n | x >> 1 >> (63 - n))
GUARDED (uint32_t, saturating, unsigned, -9, 300,
         n >= 32 ? 0 : x << n | y >> 1 >> (31 - n))
GUARDED (uint32_t, one_count, unsigned, 1000, 1000,
         n == 1000 ? y : x << n | y >> (32 - n))
GUARDED (uint32_t, masked, int, -70, 31,
         (x << n | y >> (32 - n)) & -(uint32_t)(n > 0))
GUARDED (uint32_t, filled, int, -70, 31,
         x << n | y >> (32 - n) | -(uint32_t)(n < 0))
/* GCC makes this g ^ ((g ^ x << n) & mask), where g is too far a shift.  */
GUARDED (uint32_t, merged, int, -31, 31,
         ((x >> -n | x << (32 + n)) & -(uint32_t)(n < 0))
             | (x << n & ~-(uint32_t)(n < 0)))
/* The counts from -2 up are in range.  */
GUARDED (uint32_t, offset, int, -2, 28, x << (n + 3) | y >> (29 - n))

/* All its bits are equal, so it was taken for a rotate of itself.  */
CASE (uint32_t, unrelated_count)
{
  int n = (int16_t)c % 8;
  uint8_t byte = n < 0 ? b : (uint8_t)b >> n | (uint8_t)c << (8 - n);
  return (int32_t)((uint32_t)byte << 31) >> 31 & 15;
}

/* With nothing to keep out, the guard is no obstacle.  */
GUARDED (uint32_t, unguarded, int, 1, 31, x << n | y >> (32 - n))
/* { dg-final { no-longer-than-stock unguarded { target icelake } } } */
GUARDED (uint32_t, only_zero, int, 0, 31, n ? x << n | y >> (32 - n) : x)
/* { dg-final { is-branchless only_zero } } */
