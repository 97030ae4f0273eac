/* The shuffle strategies at 256 bits.  */
/* { dg-do run { target bmi2 } } */

#include "vectors.h"

/* clang-format off */

ZEROING (u64x4, block_and_zeros, 4, 4, 0, 1)
/* { dg-final { at-most block_and_zeros 1 { target bmi2 } } } */

SHUFFLE (u64x4, blocks, 2, 3, 4, 5)
/* { dg-final { at-most blocks 1 { target bmi2 } } } */

SHUFFLE (u32x8, quadwords, 6, 7, 0, 1, 0, 1, 2, 3)
/* { dg-final { scan-function quadwords {^v?permq [^;]*$} { target bmi2 } } } */

SHUFFLE (u8x32, broadcast, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1)
/* { dg-final { scan-function broadcast {^v?pbroadcastw [^;]*$} { target bmi2 } } } */

ZEROING (u16x16, extend_high, 8, 16, 9, 16, 10, 16, 11, 16, 12, 16, 13, 16, 14, 16, 15, 16)
/* { dg-final { at-most extend_high 2 { target avx2 znver2 skylake } } } */
/* { dg-final { no-longer-than-stock extend_high } } */

SHUFFLE (u8x32, gather_then_shuffle, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
/* { dg-final { at-most gather_then_shuffle 2 { target bmi2 } } } */

SHUFFLE (u8x32, across_blocks, 3, 10, 17, 24, 31, 6, 13, 20, 27, 2, 9, 16, 23, 30, 5, 12, 19, 26, 1, 8, 15, 22, 29, 4, 11, 18, 25, 0, 7, 14, 21, 28)
/* { dg-final { at-most across_blocks 4 { target bmi2 } } } */
/* { dg-final { scan-function across_blocks {vpermb} { target icelake } } } */

ZEROING (u8x32, truncate, 0, 4, 8, 12, 16, 20, 24, 28, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32)
/* { dg-final { scan-function truncate {^v?pmovdb [^;]*$} { target avx512 icelake } } } */

SHUFFLE (u32x8, align_across, 3, 4, 5, 6, 7, 8, 9, 10)
/* { dg-final { scan-function align_across {^v?alignd [^;]*$} { target avx512 icelake } } } */
/* { dg-final { at-most align_across 2 { target avx2 skylake } } } */

/* Only the low half of the first shuffle is read, and insertps makes that.  */
__attribute__ ((optimize ("Os"))) CASE (u32x8, float_half)
{
  u32x8 zeroed = __builtin_shuffle (a, (u32x8){ 0 }, (u32x8){ 0, 9, 2, 3, 12, 13, 6, 7 });
  return __builtin_shuffle (zeroed, b, (u32x8){ 10, 11, 12, 13, 14, 15, 0, 1 });
}

VECTOR (f32x8, float, 8);
/* GCC 16 would match this to a pattern that reads only memory.  */
CASE (f32x8, doubled_floats) { return __builtin_shuffle (a, (f32x8){ 0 }, (u32x8){ 4, 5, 4, 5, 12, 13, 14, 15 }); }
/* { dg-final { at-most doubled_floats 2 { target avx2 znver2 skylake } } } */
/* { dg-final { no-longer-than-stock doubled_floats } } */
