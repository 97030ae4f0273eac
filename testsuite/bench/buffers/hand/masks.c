/* Between one bit for each element and one element for each bit, by hand.  */

#include "hand.h"

/* Broadcast, pshufb, mask, and a minimum with 1.  */
void
k_bits_to_bytes (uint8_t *out, const uint8_t *in, size_t n)
{
  expand_bits (out, in, n);
}

/* Broadcast, pshufb, mask and compare.  */
void
k_bitmap_to_mask (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n / 8, 4,
         store (out + 8 * i,
                _mm256_cmpeq_epi8 (spread (in + i) & LOW_FIRST, LOW_FIRST)),
         put (out + 8 * i, 8, _pdep_u64 (in[i], ONES) * 255));
  for (size_t i = n & -8; i < n; i++)
    out[i] = -(in[n / 8] >> i % 8 & 1);
}

INLINE vec
glyph (vec rows, int byte)
{
  vec set = _mm256_sllv_epi32 (
      rows, (vec)((vec32){ 24, 25, 26, 27, 28, 29, 30, 31 } - 8 * byte));
  return (vec)_mm256_blendv_ps ((__m256)each32 (0xff102040),
                                (__m256)each32 (0xffe0e0e0), (__m256)set);
}

INLINE void
glyph4 (uint32_t *out, vec rows)
{
  UNROLLED for (int byte = 0; byte < 4; byte++)
      store (out + 8 * byte, glyph (rows, byte));
}

/* A variable shift takes each bit to a sign, which selects the colour.  */
void
k_glyph_row (uint32_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 4, glyph4 (out + 8 * i, each32 (get (in + i, 4))),
         store (out + 8 * i, glyph (each32 (in[i]), 0)));
}

INLINE vec
coefficients (vec bytes, int first)
{
  vec bit = _mm256_setr_epi16 (1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32,
                               64, 128);
  vec which = _mm256_setr_epi64x (first * ONES, first * ONES,
                                  (first + 1) * ONES, (first + 1) * ONES);
  return _mm256_sign_epi16 (each16 (1665), shuffle (bytes, which) & bit);
}

/* Broadcast, pshufb, mask; psignw keeps or clears the constant.  */
void
k_bits_to_coefficients (int16_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 4,
         store_pair (out + 8 * i,
                     (pair){ coefficients (each32 (get (in + i, 4)), 0),
                             coefficients (each32 (get (in + i, 4)), 2) }),
         store16 (out + 8 * i,
                  _mm256_castsi256_si128 (coefficients (each32 (in[i]), 0))));
}

INLINE uint32_t
signs_high_first (vec v)
{
  return signs (shuffle (
      v, LANES (7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8)));
}

/* Shift to the sign, reverse each eight bytes, vpmovmskb.  */
void
k_bytes_to_bits (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 4,
         put (out + i, 4,
              signs_high_first (_mm256_slli_epi16 (load (in + 8 * i), 7))),
         out[i] = _pext_u64 (__builtin_bswap64 (get (in + 8 * i, 8)), ONES));
}

/* A saturating add sets the sign of all but zero; vpmovmskb.  */
void
k_nonzero_to_bits (uint64_t *out, const uint8_t *in, size_t n)
{
  UNROLLED for (size_t i = 0; i < 2 * n; i++)
      put ((char *)out + 4 * i, 4,
           signs (_mm256_adds_epu8 (load (in + 32 * i), each8 (127))));
}

/* Compare and pmovmskb.  */
CALLED unsigned
match (const uint8_t *tags, uint8_t wanted)
{
  return _mm_movemask_epi8 (
      _mm_cmpeq_epi8 (load16 (tags), _mm_set1_epi8 (wanted)));
}

void
k_match_tags (uint16_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = match (in + 16 * i, i % 2);
}

INLINE uint32_t
word_signs (vec a, vec b, vec c, vec d)
{
  return signs (order32 (_mm256_packs_epi16 (_mm256_packs_epi32 (a, b),
                                             _mm256_packs_epi32 (c, d))));
}

/* Four compares, packed to bytes for one vpmovmskb.  */
void
k_less_to_bits (uint32_t *out, const int32_t *in, size_t n)
{
  vec limit = each32 (n * 1000003);
  UNROLLED for (size_t i = 0; i < n; i++, in += 32) out[i]
      = word_signs (_mm256_cmpgt_epi32 (limit, load (in)),
                    _mm256_cmpgt_epi32 (limit, load (in + 8)),
                    _mm256_cmpgt_epi32 (limit, load (in + 16)),
                    _mm256_cmpgt_epi32 (limit, load (in + 24)));
}

INLINE uint32_t
above100 (vec v)
{
  return signs_high_first (_mm256_adds_epu8 (v, each8 (127 - 100)));
}

/* A saturating add sets the sign; reverse each eight bytes, vpmovmskb.  */
void
k_threshold_row (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n / 8, 4, put (out + i, 4, above100 (load (in + 8 * i))),
         out[i] = above100 (each64 (get (in + 8 * i, 8))));
  if (n % 8)
    {
      unsigned last = 0;
      for (size_t x = n & -8; x < n; x++)
        last = 2 * last + (in[x] > 100);
      out[n / 8] = last << (8 - n % 8);
    }
}

/* Saturating packs keep the signs, for one vpmovmskb in 32 floats.  */
void
k_signs_to_bits (uint8_t *out, const float *in, size_t n)
{
  SWEEP (n, 4,
         put (out + i, 4,
              word_signs (load (in + 8 * i), load (in + 8 * i + 8),
                          load (in + 8 * i + 16), load (in + 8 * i + 24))),
         out[i] = _mm256_movemask_ps (_mm256_loadu_ps (in + 8 * i)));
}

/* A broadcast, pshufb, a mask and a comparison.  */
void
k_mono_row (uint8_t *out, const uint8_t *in, size_t n)
{
  STREAM (n, 32, 32,
          store (out + i, _mm256_cmpeq_epi8 (spread (in + i / 8) & HIGH_FIRST,
                                             HIGH_FIRST)),
          out[i] = -(in[i / 8] >> (7 - i % 8) & 1));
}
