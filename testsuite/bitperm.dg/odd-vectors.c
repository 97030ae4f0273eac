/* Vectors that are narrower or wider than a register.  */
/* { dg-do run { target x86_64 ppc64 } } */
/* { dg-options "-O2 -ftree-vectorize -fvect-cost-model=very-cheap -Wno-psabi" } */

#include "vectors.h"

VECTOR (u8x4, uint8_t, 4);
VECTOR (u8x8, uint8_t, 8);
VECTOR (u16x4, uint16_t, 4);

SHUFFLE (u8x4, four_bytes, 3, 2, 1, 0)
/* { dg-final { at-most four_bytes 6 } } */
SHUFFLE (u8x8, eight_bytes, 1, 0, 3, 2, 5, 4, 7, 6)
/* { dg-final { at-most eight_bytes 11 } } */
SHUFFLE (u8x8, zipped_bytes, 0, 8, 1, 9, 2, 10, 3, 11)
/* { dg-final { no-longer-than-stock zipped_bytes } } */
SHUFFLE (u16x4, four_shorts, 1, 2, 3, 4)
/* { dg-final { at-most four_shorts 5 } } */

SHUFFLE (u32x8, each_half, 1, 2, 3, 0, 5, 6, 7, 4)
/* { dg-final { shorter-than-stock each_half { target sse2 power9 } } } */
SHUFFLE (u16x32, from_everywhere, 0, 9, 18, 27, 36, 45, 54, 63, 1, 1, 1, 1, 8,
         9, 10, 11, 31, 30, 29, 28, 27, 26, 25, 24, 32, 0, 33, 1, 34, 2, 35, 3)
/* { dg-final { shorter-than-stock from_everywhere { target sse4 avx2 power9 } } } */

CASE (u32x8, by_variable) { return __builtin_shuffle (a, b); }
/* { dg-final { same-as-stock by_variable } } */
