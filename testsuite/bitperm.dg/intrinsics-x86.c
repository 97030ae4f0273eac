/* Chains of intrinsics with constant controls.  */
/* { dg-do run { target sse4 bmi2 } } */

#include "vectors.h"

#include <immintrin.h>

CASE (__m128i, merged)
{
  __m128i x = _mm_slli_si128 (_mm_shuffle_epi32 (a, 0x1b), 3);
  return _mm_unpacklo_epi8 (_mm_shufflelo_epi16 (x, 0x93),
                            _mm_setzero_si128 ());
}
/* { dg-final { scan-function merged {^v?pshufb [^;]*$} } } */

CASE (__m128i, cheaper_than_pshufb)
{
  return _mm_shuffle_epi8 (
      _mm_alignr_epi8 (b, a, 4),
      _mm_setr_epi8 (8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3));
}
/* { dg-final { scan-function cheaper_than_pshufb {^v?pshufd [^;]*$} } } */

CASE (__m128i, blend_of_extension)
{
  return _mm_blend_epi16 (_mm_cvtepu8_epi32 (a), b, 0xff);
}
/* { dg-final { at-most blend_of_extension 1 } } */

/* A pack saturates unless the high bytes are zero.  */
CASE (__m128i, saturating)
{
  return _mm_shuffle_epi32 (_mm_packus_epi16 (a, b), 0x4e);
}
/* { dg-final { scan-function saturating {packuswb} } } */

#ifdef __SSE4A__
CASE_TO (uint64_t, u8x16, low_field)
{
  u8x16 x = __builtin_shuffle (
      a, b, (u8x16){ 0, 1, 16, 17, 18, 5, 6, 7, 0, 0, 0, 0, 0, 0, 0, 0 });
  return ((u64x2)x)[0];
}
#endif
/* { dg-final { no-longer-than-stock low_field { target znver2 } } } */
