/* Vector code that is cleaned up after it has been rewritten.  */

#include "vectors.h"

#if defined __SSE2__ || defined __ALTIVEC__
SHUFFLE (u16x8, shuffled, 1, 0, 3, 2, 12, 13, 9, 8)
#endif

static uint32_t words[64];

CASE (uint32_t, each_word)
{
  words[b % 64] = a;
#pragma GCC unroll 1
  for (int n = 0; n < 64; n++)
    {
      uint32_t result = 0;
      for (int i = 0; i < 32; i++)
        result |= (words[n] >> i & 1) << (i ^ 5);
      words[n] = result + 0x1234567;
    }
  return words[c % 64];
}
