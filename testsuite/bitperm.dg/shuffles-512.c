/* The shuffle strategies at 512 bits.  */
/* { dg-do run { target avx512 icelake } } */

#include "vectors.h"

/* clang-format off */

SHUFFLE (u32x16, blocks, 12, 13, 14, 15, 0, 1, 2, 3, 20, 21, 22, 23, 24, 25, 26, 27)
/* { dg-final { scan-function blocks {^v?shufi(64x2|32x4) [^;]*$} { target avx512 icelake } } } */

ZEROING (u16x32, truncate, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32)
/* { dg-final { scan-function truncate {^v?pmovdw [^;]*$} { target avx512 icelake } } } */

ZEROING (u8x64, extend, 0, 64, 1, 64, 2, 64, 3, 64, 4, 64, 5, 64, 6, 64, 7, 64, 8, 64, 9, 64, 10, 64, 11, 64, 12, 64, 13, 64, 14, 64, 15, 64, 16, 64, 17, 64, 18, 64, 19, 64, 20, 64, 21, 64, 22, 64, 23, 64, 24, 64, 25, 64, 26, 64, 27, 64, 28, 64, 29, 64, 30, 64, 31, 64)
/* { dg-final { scan-function extend {^v?pmovzxbw [^;]*$} { target avx512 icelake } } } */

/* It needs no constant in memory, so it is the smallest.  */
__attribute__ ((optimize ("Os"))) u64x8 expand (u64x8, u64x8, u64x8);
ZEROING (u64x8, expand, 8, 0, 8, 1, 2, 8, 8, 3)
/* { dg-final { scan-function expand {vpexpandq} { target avx512 icelake } } } */

SHUFFLE (u8x64, any_bytes, 5, 28, 51, 10, 33, 56, 15, 38, 61, 20, 43, 2, 25, 48, 7, 30, 53, 12, 35, 58, 17, 40, 63, 22, 45, 4, 27, 50, 9, 32, 55, 14, 37, 60, 19, 42, 1, 24, 47, 6, 29, 52, 11, 34, 57, 16, 39, 62, 21, 44, 3, 26, 49, 8, 31, 54, 13, 36, 59, 18, 41, 0, 23, 46)
/* { dg-final { at-most any_bytes 8 { target avx512 } } } */
/* { dg-final { scan-function any_bytes {vpermb} { target icelake since-12 } } } */

CASE (i32x16, predicate)
{
  return a & __builtin_shuffle (a > b, (i32x16){ 0 }, (i32x16){ 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18 });
}
/* { dg-final { scan-function predicate {kshiftrw} } } */
/* { dg-final { scan-function-not predicate {vpmovm2|vpand} } } */
