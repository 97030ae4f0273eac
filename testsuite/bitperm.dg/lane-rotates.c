/* Rotates and funnel shifts of each lane.  */
/* { dg-do run { target x86_64 ppc64 } } */

#include "vectors.h"

#define ROTATE(X, N, WIDTH) ((X) << (N) | (X) >> (WIDTH - (N)))
#define TURN(X, N, TOP) ((X) << ((N)&TOP) | (X) >> (-(N)&TOP))

static const u8x16 by8 = { 1, 2, 3, 4, 5, 6, 7, 1, 3, 5, 7, 2, 4, 6, 1, 7 };
static const u16x8 by16 = { 1, 15, 3, 9, 5, 12, 7, 2 };
static const u32x4 by32 = { 7, 12, 17, 22 };

CASE (u8x16, each_byte) { return ROTATE (a, by8, 8); }
/* { dg-final { scan-function each_byte {pmulhuw|vpsrlvw|vrlb} } } */
/* { dg-final { at-most each_byte 9 { target x86 powerpc before-15 } } } */
/* { dg-final { at-most each_byte 10 } } */

CASE (u16x8, each_word) { return a << by16 | b >> (16 - by16); }
/* { dg-final { scan-function each_word {pmullw} { target sse2 skylake } } } */
/* { dg-final { scan-function each_word {vpshldvw} { target icelake } } } */

CASE (u32x4, each_dword) { return ROTATE (a, by32, 32); }
/* { dg-final { scan-function each_dword {vprolvd|vrlw} { target avx512 icelake ppc64 } } } */
/* { dg-final { shorter-than-stock each_dword { target sse2 sse4 } } } */

/* The counts of one lane do not meet.  */
CASE (u32x4, one_lane_off)
{
  return a << by32 | a >> (u32x4){ 25, 20, 15, 9 };
}
/* { dg-final { scan-function-not one_lane_off {vprol|vrlw} } } */

CASE (u32x4, variable_dwords) { return TURN (a, b, 31); }
/* { dg-final { at-most variable_dwords 1 { target avx512 icelake ppc64 } } } */
/* { dg-final { shorter-than-stock variable_dwords { target sse2 sse4 } } } */

CASE (u16x8, variable_words) { return TURN (a, b, 15); }
/* { dg-final { scan-function variable_words {vpsllvd} { target avx2 } } } */
/* { dg-final { at-most variable_words 1 { target icelake ppc64 } } } */
/* { dg-final { scan-function-not variable_words {pextr|pinsr} } } */

CASE (u8x16, variable_bytes) { return a >> (b & 7) | a << (-b & 7); }
/* { dg-final { scan-function-not variable_bytes {pextr|pinsr|movzb} } } */

CASE (u8x16, byte_funnel) { return a << (c & 7) | b >> 1 >> (~c & 7); }
/* { dg-final { scan-function-not byte_funnel {pextr|pinsr|movzb} } } */

CASE (u16x8, word_funnel) { return b >> (c & 15) | a << 1 << (~c & 15); }
/* { dg-final { scan-function-not word_funnel {pextr|pinsr} } } */

CASE (u64x2, quad_funnel) { return a << (c & 63) | b >> 1 >> (~c & 63); }
/* { dg-final { scan-function quad_funnel {vpshldvq} { target icelake } } } */

/* At count zero this is a | b.  */
CASE (u32x4, zero_gives_both) { return a << (c & 31) | b >> (-c & 31); }
/* { dg-final { scan-function-not zero_gives_both {vprol|vpshld|vrl} } } */

CASE (u32x4, one_count) { return TURN (a, b[0], 31); }
/* { dg-final { scan-function one_count {vprolvd|vrlw} { target avx512 icelake ppc64 } } } */

#ifdef _ARCH_PWR10
VECTOR (u128x1, unsigned __int128, 1);
CASE (u128x1, whole_vector) { return TURN (a, b, 127); }
#endif
/* { dg-final { scan-function whole_vector {vrlq} { target power10 } } } */

typedef struct
{
  uint32_t x[16];
} block;

CASE (block, vectorised)
{
  for (int i = 0; i < 16; i++)
    a.x[i] = TURN (b.x[i], c.x[i], 31);
  return a;
}
/* { dg-final { scan-function vectorised {vpsllvd|vprolvd|vrlw} { target bmi2 power8 power9 power10 } } } */

typedef struct
{
  uint16_t x[32];
} words;

/* Stock GCC cannot vectorise this for AVX2.  */
CASE (words, widened)
{
  for (int i = 0; i < 32; i++)
    a.x[i] = TURN (b.x[i], c.x[i], 15);
  return a;
}
/* { dg-final { scan-function widened {vpsllv} { target avx2 skylake } } } */
