/* Combine joins two steps of this plan into an insert that GCC printed with a
   count that the assembler refuses.  */
/* { dg-do run { target ppc64 } } */
/* { dg-options "-Os" } */

#include "cases.h"

CASE (uint64_t, long_insert)
{
  uint64_t low = (int16_t)c;
  uint64_t x = (c << 34 & 0x3fff000000000000) + (c << 3 & 0x18000000000)
               + ((c & 0x60000000000000) << 9)
               + (c / 0x10000000 % 0x80 * 0x800000) + (low >> 34 & 0x7fffff)
               + ((c & 0x3f800000) << 18) + ((low & 0x7fc00000000) >> 4);
  x = x & 0x80000000000000 ? x | ~0xffffffffffffffULL : x & 0xffffffffffffff;
  uint64_t swapped = (x ^ x >> 1) & 0x5555555555555555;
  x = __builtin_bswap64 (x ^ swapped ^ swapped << 1) & 0x3301301130310133;
  return (x | x << 2) & 0xf476d627271539c6;
}
