/* What generated kernels use, and GCC must not see into.  */

#include <fenv.h>
#include <stdint.h>
#include <stdio.h>

/* A ring for subscripts of 16 bits, with other bytes on both sides of it.  */
uint8_t pool[3 << 16];

static uint64_t
mix (uint64_t x)
{
  x = (x ^ x >> 29) * 0x9e3779b97f4a7c15;
  return (x ^ x >> 32) * 0xd1342543de82ef95 >> 3;
}

__attribute__ ((constructor)) static void
fill_pool (void)
{
  for (unsigned at = 0; at < sizeof pool; at++)
    pool[at] = mix (at) >> 20;
}

/* A number that is small, random, or close to a power of two.  */
uint64_t
edge (long n, unsigned k, unsigned salt)
{
  static const int powers[]
      = { 4, 7, 8, 8, 15, 16, 16, 29, 30, 31, 31, 31, 32, 32, 62, 63 };
  uint64_t x = mix ((uint64_t)n << 16 | k << 8 | salt),
           near = x >> 8 & (x >> 16 & 1 ? 3 : 31);
  if (x % 8 < 2)
    return x % 8 ? near : mix (x) * 9;
  uint64_t power = (uint64_t)1 << powers[x >> 20 & 15];
  return x >> 30 & 1 ? power + near : power - near;
}

uint64_t
checksum (const void *bytes, long size)
{
  uint64_t sum = 0;
  for (long at = 0; at < size; at++)
    sum = sum * 33 + ((const uint8_t *)bytes)[at];
  return sum;
}

void
clear_flags (void)
{
  feclearexcept (FE_ALL_EXCEPT);
}

/* One capital letter, or @ for none, which trial.py tells from the hash.  */
void
print_flags (void)
{
  static const int flags[]
      = { FE_INVALID, FE_OVERFLOW, FE_UNDERFLOW, FE_DIVBYZERO };
  int letter = '@';
  for (int n = 0; n < 4; n++)
    letter |= !!fetestexcept (flags[n]) << n;
  putchar (letter);
}
