/* The shuffle strategies at 128 bits.  */
/* { dg-do run { target x86_64 ppc64 } } */

#include "vectors.h"

/* clang-format off */

ZEROING (u16x8, bit_mask, 0, 8, 2, 3, 8, 5, 8, 7)
/* { dg-final { scan-function bit_mask {^v?pandd? [^;]*$} { target x86_64 } } } */

SHUFFLE (u16x8, blend, 0, 9, 2, 11, 12, 5, 6, 15)
/* { dg-final { scan-function blend {^v?pblendw [^;]*$} { target avx2 skylake } } } */
/* Later releases put the operands of a blend back in their own order.  */
/* { dg-final { scan-function blend {^pblendw [^;]*$} { target sse4 before-14 } } } */
/* { dg-final { at-most blend 3 { target sse2 before-15 } } } */
/* { dg-final { no-longer-than-stock blend } } */

SHUFFLE (u8x16, byte_blend, 16, 1, 2, 19, 4, 5, 22, 7, 8, 25, 10, 11, 28, 13, 14, 31)
/* { dg-final { scan-function byte_blend {\mvpternlogd } { target avx512 icelake } } } */
/* { dg-final { scan-function byte_blend {xxsel|vsel|perm} { target ppc64 } } } */

ZEROING (u8x16, lane_shift, 1, 2, 3, 16, 5, 6, 7, 16, 9, 10, 11, 16, 13, 14, 15, 16)
/* { dg-final { scan-function lane_shift {^v?(psrld|pshufb) [^;]*$} { target x86_64 } } } */
/* { dg-final { scan-function lane_shift {vs[lr]w} { target power7 } } } */

ZEROING (u8x16, byte_shift, 16, 16, 16, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)
/* { dg-final { scan-function byte_shift {^v?pslldq [^;]*$} { target x86_64 } } } */
/* { dg-final { scan-function byte_shift {vsldoi} { target power8 } } } */

ZEROING (u8x16, two_byte_shifts, 5, 6, 7, 8, 9, 10, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16)
/* { dg-final { at-most two_byte_shifts 2 { target sse2 } } } */
/* { dg-final { at-most two_byte_shifts 1 { target sse4 } } } */

ZEROING (u8x16, zero_extend, 0, 16, 16, 16, 1, 16, 16, 16, 2, 16, 16, 16, 3, 16, 16, 16)
/* { dg-final { scan-function zero_extend {^v?pmovzxbd [^;]*$} { target sse4 avx2 skylake } } } */
/* { dg-final { at-most zero_extend 3 { target sse2 } } } */

ZEROING (u8x16, truncate, 0, 2, 4, 6, 8, 10, 12, 14, 16, 16, 16, 16, 16, 16, 16, 16)
/* { dg-final { scan-function truncate {packuswb} { target sse2 } } } */
/* { dg-final { scan-function truncate {vpkuhum} { target power8 power9 power10 } } } */

SHUFFLE (u8x16, align, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20)
/* { dg-final { scan-function align {^v?palignr [^;]*$} { target avx2 skylake } } } */
/* { dg-final { at-most align 3 { target sse2 } } } */
/* { dg-final { scan-function align {^v?vsldoi [^;]*$} { target ppc64 } } } */

SHUFFLE (u8x16, byte_rotate, 1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12)
/* { dg-final { scan-function byte_rotate {^v?(pro[lr]d|pshldd) [^;]*$} { target avx512 icelake } } } */
/* { dg-final { at-most byte_rotate 4 { target sse2 } } } */
/* { dg-final { scan-function byte_rotate {vrlw} { target power8 } } } */

SHUFFLE (u16x8, words_by_halves, 3, 1, 2, 0, 5, 7, 4, 4)
/* { dg-final { scan-function words_by_halves {pshuflw.*pshufhw|pshufhw.*pshuflw} { target sse2 } } } */
/* { dg-final { at-most words_by_halves 2 { target sse2 } } } */

SHUFFLE (u16x8, words_gathered, 6, 7, 1, 0, 2, 5, 4, 3)
/* { dg-final { at-most words_gathered 3 { target sse2 } } } */
/* { dg-final { scan-function words_gathered {^v?pshufb [^;]*$} { target sse4 } } } */

SHUFFLE (u16x8, words_paired, 7, 0, 5, 2, 1, 6, 3, 4)
/* { dg-final { at-most words_paired 6 { target sse2 } } } */

SHUFFLE (u16x8, words_rebalanced, 0, 1, 2, 7, 3, 4, 6, 5)
/* { dg-final { at-most words_rebalanced 6 { target sse2 } } } */

SHUFFLE (u8x16, any_bytes, 9, 2, 15, 4, 4, 11, 0, 7, 13, 1, 6, 10, 3, 14, 8, 5)
/* { dg-final { at-most any_bytes 34 { target sse2 } } } */
/* { dg-final { scan-function any_bytes {^v?pshufb [^;]*$} { target sse4 } } } */

SHUFFLE (u8x16, two_pshufb, 9, 25, 15, 4, 20, 11, 0, 23, 29, 1, 6, 10, 3, 30, 8, 5)
/* { dg-final { at-most two_pshufb 3 { target sse4 avx2 skylake } } } */
/* { dg-final { scan-function two_pshufb {vpermt2b|vpermi2b} { target icelake since-12 } } } */
/* { dg-final { scan-function two_pshufb {perm} { target ppc64 } } } */

SHUFFLE (u32x4, sorted_by_source, 1, 7, 4, 2)
/* { dg-final { at-most sorted_by_source 2 { target sse2 } } } */

SHUFFLE (u32x4, blend_then_shuffle, 5, 0, 3, 2)
/* { dg-final { at-most blend_then_shuffle 2 { target avx2 skylake } } } */
/* { dg-final { at-most blend_then_shuffle 2 { target sse4 before-13 } } } */

ZEROING (u64x2, low_quadword, 0, 2)
/* { dg-final { scan-function low_quadword {^v?movq [^;]*$} { target x86_64 } } } */
/* { dg-final { at-most low_quadword 2 { target ppc64 } } } */

SHUFFLE (u64x2, swap_and_pick, 1, 2)
/* { dg-final { scan-function swap_and_pick {^v?xxpermdi [^;]*$} { target ppc64 } } } */
/* { dg-final { at-most swap_and_pick 1 { target x86_64 } } } */

SHUFFLE (u8x16, reverse_words, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12)
/* { dg-final { scan-function reverse_words {^v?xxbrw [^;]*$} { target power9 power10 } } } */

SHUFFLE (u8x16, insert_byte, 0, 1, 2, 24, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
/* { dg-final { scan-function insert_byte {^v?vinsertb [^;]*$} { target power9 power10 } } } */

ZEROING (u8x16, extract_word, 16, 16, 16, 16, 16, 16, 16, 16, 3, 4, 5, 6, 16, 16, 16, 16)
/* { dg-final { scan-function extract_word {^v?vextractuw [^;]*$} { target power9 power10 } } } */

SHUFFLE (u32x4, rotate_words, 1, 2, 3, 0)
/* { dg-final { at-most rotate_words 1 { target x86_64 ppc64 } } } */

/* On PowerPC, -O0 quiets a NaN as it extracts it.  */
#ifdef __x86_64__
CASE (f32x4, insert_float) { return (f32x4){ a[0], b[3], 0, a[3] }; }
#endif
/* { dg-final { scan-function insert_float {^v?insertps [^;]*$} { target sse4 avx2 } } } */

CASE (f64x2, zero_and_double) { return (f64x2){ 0, a[0] }; }
/* { dg-final { at-most zero_and_double 1 { target x86_64 } } } */

CASE (u16x8, built_from_lanes) { return (u16x8){ a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3] }; }
/* { dg-final { scan-function built_from_lanes {^(v?punpcklwd|vmrg[lh]h) [^;]*$} } } */

CASE (u16x8, splat) { return (u16x8){ a[2], a[2], a[2], a[2], a[2], a[2], a[2], a[2] }; }
/* { dg-final { scan-function splat {^vsplth [^;]*$} { target ppc64 } } } */

/* Two shuffles, of different types, that undo each other.  */
CASE (u32x4, chain)
{
  u16x8 words = __builtin_shuffle ((u16x8) a, (u16x8){ 6, 7, 0, 1, 2, 3, 4, 5 });
  return __builtin_shuffle ((u32x4) words, b, (u32x4){ 1, 2, 3, 0 });
}
/* { dg-final { at-most chain 0 } } */

/* Only the low half is read, and that is a shift.  */
CASE_TO (uint64_t, u8x16, unread_lanes)
{
  u8x16 x = __builtin_shuffle (a, b, (u8x16){ 1, 2, 3, 4, 5, 6, 7, 8, 31, 0, 17, 9, 9, 22, 4, 30 });
  return ((u64x2) x)[0];
}
/* { dg-final { at-most unread_lanes 2 { target x86_64 } } } */

/* Near misses: the control is not constant; arithmetic comes between.  */
CASE (u32x4, variable_control) { return __builtin_shuffle (a, b); }
/* { dg-final { same-as-stock variable_control } } */

CASE (u32x4, sum_between)
{
  return __builtin_shuffle (__builtin_shuffle (a, (u32x4){ 0, 0, 1, 1 }) + b, (u32x4){ 2, 2, 3, 3 });
}
/* { dg-final { same-as-stock sum_between } } */

#if defined __x86_64__ && __GNUC__ >= 12
VECTOR (f16x8, _Float16, 8);
CASE (f16x8, half_floats) { return __builtin_shuffle (a, (f16x8){ 0 }, (u16x8){ 1, 8, 3, 8, 5, 8, 7, 8 }); }
#endif
/* { dg-final { scan-function half_floats {^v?(psrld|pshufb) [^;]*$} { target x86_64 since-12 } } } */

CASE (u32x4, through_scalars)
{
  return (u32x4){ __builtin_bswap32 (a[3]), (uint16_t)a[0], a[1] >> 8, a[2] & 0xff00 };
}
/* { dg-final { at-most through_scalars 2 { target sse4 bmi2 } } } */

CASE (u32x4, added_in_scalars)
{
  return (u32x4){ a[3] + 1, a[0] + a[1], a[1] * 3, a[2] };
}
/* { dg-final { no-longer-than-stock added_in_scalars } } */

