/* Between the lanes of a vector and the bits of a word.  */
/* { dg-do run { target x86_64 ppc64 } } */

#include "vectors.h"

VECTOR (i8x16, int8_t, 16);

CASE_TO (unsigned, u32x4, signs)
{
  return a[0] >> 31 | a[1] >> 31 << 1 | a[2] >> 31 << 2 | a[3] >> 31 << 3;
}
/* { dg-final { scan-function signs {movmskps|vbpermq} { target x86_64 power8 power9 power10 } } } */

CASE_TO (unsigned, i32x4, comparisons)
{
  i32x4 hit = a > b;
  return (hit[0] & 1) | (hit[1] & 2) | (hit[2] & 4) | (hit[3] & 8);
}
/* { dg-final { scan-function comparisons {movmskps|vbpermq} { target sse2 sse4 avx2 skylake power8 power9 power10 before-14 } } } */

/* Its lanes are not all ones or all zeros, so their signs say nothing.  */
CASE_TO (unsigned, i32x4, selections)
{
  i32x4 hit = (a > b) & c;
  return (hit[0] & 1) | (hit[1] & 2) | (hit[2] & 4) | (hit[3] & 8);
}

CASE_TO (unsigned, u32x4, carrying)
{
  return (a[0] >> 31) + (a[1] >> 30) + (a[2] >> 31 << 2) + (a[3] >> 31 << 2);
}
/* { dg-final { scan-function-not carrying {movmskps|vbpermq} } } */

CASE_TO (u8x16, uint16_t, to_lanes)
{
  u8x16 lanes;
  for (int i = 0; i < 16; i++)
    lanes[i] = a >> i & 1;
  return lanes;
}
/* { dg-final { scan-function-not to_lanes {rsp} { target sse4 avx2 skylake icelake } } } */
/* { dg-final { at-most to_lanes 12 { target sse4 avx2 skylake icelake } } } */

CASE (i8x16, signed_bytes) { return a >> 3; }
/* { dg-final { no-longer-than-stock signed_bytes } } */
/* { dg-final { scan-function-not signed_bytes {pack|pmovsx} { target avx2 skylake } } } */
