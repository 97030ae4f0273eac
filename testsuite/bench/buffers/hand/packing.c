/* Fields of a few bits, packed into bytes and unpacked again, by hand.  */

#include "hand.h"

INLINE vec
join12 (const uint16_t *p)
{
  return shuffle (
      _mm256_madd_epi16 (load (p) & each16 (0xfff), each32 (4096 << 16 | 1)),
      LANES (0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1));
}

/* pmaddwd joins two fields, and pshufb closes the gaps.  */
CALLED void
encode12 (uint8_t *bytes, const uint16_t *coefficient)
{
  UNROLLED for (int i = 0; i < 4; i++, coefficient += 64)
      store96 (bytes + 96 * i, join12 (coefficient), join12 (coefficient + 16),
               join12 (coefficient + 32), join12 (coefficient + 48));
}

void
k_poly_encode12 (uint8_t *out, const uint16_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    encode12 (out + 384 * i, in + 256 * i);
}

/* pshufb; a multiply takes each field to the top of its word, and a shift to
   the bottom.  */
CALLED void
decode12 (int16_t *coefficient, const uint8_t *bytes)
{
#pragma GCC unroll 16
  for (int i = 0; i < 16; i++)
    {
      vec v = shuffle24 (bytes + 24 * i, LANES (0, 1, 1, 2, 3, 4, 4, 5, 6, 7,
                                                7, 8, 9, 10, 10, 11));
      store (coefficient + 16 * i,
             _mm256_srli_epi16 (_mm256_mullo_epi16 (v, each32 (1 << 16 | 16)),
                                4));
    }
}

void
k_poly_decode12 (int16_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    decode12 (out + 256 * i, in + 384 * i);
}

/* Four fields of WIDTH bits from bit LOW of the low lane, and four from bit
   HIGH of the high lane.  */
INLINE vec
fields (vec v, int width, int low, int high)
{
  vec32 at = (vec32){ 0, 1, 2, 3, 0, 1, 2, 3 } * width
             + (vec32){ low, low, low, low, high, high, high, high };
  return _mm256_srlv_epi32 (
             shuffle (v, (vec)((at >> 3) * 0x01010101 + 0x03020100)),
             (vec)(at & 7))
         & each32 ((1 << width) - 1);
}

INLINE vec
centred18 (vec v)
{
  return _mm256_sub_epi32 (each32 (1 << 17), fields (v, 18, 0, 56));
}

/* pshufb, variable shift, mask and subtract.  */
void
k_unpack18_centred (int32_t *out, const uint8_t *in, size_t n)
{
  SWEEP (
      n, 2,
      store (out + 4 * i, centred18 (load_lanes (in + 9 * i, in + 9 * i + 2))),
      store16 (out, _mm256_castsi256_si128 (centred18 (
                        _mm256_setr_epi64x (get (in, 8), in[8], 0, 0)))));
}

INLINE vec
join10 (vec v)
{
  v = _mm256_madd_epi16 (
      _mm256_srli_epi16 (_mm256_add_epi16 (v, each16 (32)), 6),
      each32 (1024 << 16 | 1));
  v = _mm256_srli_epi64 (_mm256_sllv_epi32 (v, each64 (12)), 12);
  return shuffle (
      v, LANES (0, 1, 2, 3, 4, 8, 9, 10, 11, 12, -1, -1, -1, -1, -1, -1));
}

/* pmaddwd joins two fields, two shifts join four; pshufb and overlapping
   stores.  */
void
k_pack10_rounded (uint8_t *out, const uint16_t *in, size_t n)
{
  STREAM (
      n, 4, 6,
      store_lanes (out + 5 * i, out + 5 * i + 10, join10 (load (in + 4 * i))),
      put (out + 5 * i, 5, join10 (each64 (get (in + 4 * i, 8)))[0]));
}

/* pshufb, variable shift and mask, from two broadcast loads.  */
CALLED void
unpack5 (uint32_t *restrict out, const uint32_t *restrict in)
{
  vec first = load_twice (in), last = load_twice (in + 1);
  store_pair (out,
              (pair){ fields (first, 5, 0, 20), fields (first, 5, 40, 60) });
  store_pair (out + 16,
              (pair){ fields (first, 5, 80, 100), fields (last, 5, 88, 108) });
}

void
k_column_unpack5 (uint32_t *restrict out, const uint32_t *restrict in,
                  size_t n)
{
  for (size_t i = 0; i < n; i++)
    unpack5 (out + 32 * i, in + 5 * i);
}

/* pshufb, variable shift and mask, for each 19 bytes.  */
CALLED void
unpack19 (uint32_t *out, const uint32_t *in)
{
  const uint8_t *p = (const uint8_t *)in;
  UNROLLED for (int i = 0; i < 4; i++, p += 19)
      store (out + 8 * i, fields (load_lanes (p, p + 3), 19, 0, 52));
}

void
k_column_unpack19 (uint32_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    unpack19 (out + 32 * i, in + 19 * i);
}

/* Sixteen fields, as 11 bytes in each lane.  */
INLINE vec
join11 (const uint32_t *p)
{
  vec v = order64 (_mm256_packus_epi32 (load (p) & each32 (0x7ff),
                                        load (p + 8) & each32 (0x7ff)));
  v = _mm256_madd_epi16 (v, each32 (2048 << 16 | 1));
  v = _mm256_srlv_epi64 (_mm256_sllv_epi32 (v, each64 (10)),
                         _mm256_setr_epi64x (10, 6, 10, 6));
  return shuffle (v, LANES (0, 1, 2, 3, 4, 5, 9, 10, 11, 12, 13, -1, -1, -1,
                            -1, -1))
         | shuffle (v, LANES (-1, -1, -1, -1, -1, 8, -1, -1, -1, -1, -1, -1,
                              -1, -1, -1, -1));
}

/* pmaddwd joins two fields, two shifts four, two pshufb eight; overlapping
   stores, the last through a copy.  */
void
k_writer_pack11 (uint8_t *out, const uint32_t *in, size_t n)
{
  if (!n)
    return;
  UNROLLED for (size_t i = 1; i < 2 * n; i++, in += 16, out += 22)
      store_lanes (out, out + 11, join11 (in));
  uint8_t last[32];
  store (last, join11 (in));
  memcpy (out, last, 16);
  memcpy (out + 11, last + 16, 11);
}

INLINE vec
split3 (const uint8_t *p)
{
  vec v = shuffle (load_twice (p),
                   _mm256_setr_epi8 (1, 0, 1, 0, 2, 1, 3, 2, 4, 3, 4, 3, 5, 4,
                                     6, 5, 7, 6, 7, 6, 8, 7, 9, 8, 10, 9, 10,
                                     9, 11, 10, 12, 11));
  v = _mm256_mullo_epi16 (v, each64 (0x0004001000400001)) & each16 (0xfc00);
  return _mm256_mulhi_epu16 (v, each16 (1 << 14 | 1 << 3)) & each8 (7);
}

/* pshufb; one multiply takes two fields to the top of each word, and another
   to a byte each.  */
void
k_bitwise_unpack3 (uint8_t *out, const uint8_t *in, size_t n)
{
  STREAM (
      n, 4, 6, store (out + 8 * i, split3 (in + 3 * i)),
      put (out + 8 * i, 8,
           __builtin_bswap64 (_pdep_u64 (get24_big (in + 3 * i), 7 * ONES))));
}

INLINE vec
raw10 (const uint8_t *p)
{
  vec v = shuffle (load_lanes (p, p + 4),
                   _mm256_setr_epi8 (4, 0, 4, 1, 4, 2, 4, 3, 9, 5, 9, 6, 9, 7,
                                     9, 8, 10, 6, 10, 7, 10, 8, 10, 9, 15, 11,
                                     15, 12, 15, 13, 15, 14));
  return _mm256_srli_epi16 (
      _mm256_blendv_epi8 (v,
                          _mm256_mullo_epi16 (v, each64 (0x0001000400100040)),
                          each16 (0xff)),
      6);
}

/* pshufb puts the fifth byte under each pixel, and a multiply raises the right
   two bits to meet it.  */
void
k_raw10_unpack (uint16_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 4, store (out + 4 * i, raw10 (in + 5 * i)),
         put (out + 4 * i, 8,
              _pdep_u64 (get (in + 5 * i, 4), 0x03fc03fc03fc03fc)
                  | _pdep_u64 (in[5 * i + 4], 0x0003000300030003)));
}

/* pshufb to the top of each word, and an arithmetic shift.  */
void
k_pcm24_widen (int32_t *out, const uint8_t *in, size_t n)
{
  vec to_top = LANES (0, 0, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9, 9, 10, 11);
  SWEEP (
      n, 8,
      store (out + i, _mm256_srai_epi32 (shuffle24 (in + 3 * i, to_top), 8)),
      out[i] = (int32_t)(get24 (in + 3 * i) << 8) >> 8);
}

INLINE vec
split6 (const uint8_t *p)
{
  vec v = shuffle24 (
      p, LANES (1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10));
  return _mm256_mulhi_epu16 (v & each32 (0x0fc0fc00), each32 (1024 << 16 | 64))
         | _mm256_mullo_epi16 (v & each32 (0x003f03f0),
                               each32 (256 << 16 | 16));
}

/* pshufb gives each word two sextets; one multiply lowers the first, and
   another raises the second.  */
void
k_sextets_split (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 8, store (out + 4 * i, split6 (in + 3 * i)),
         put (out + 4 * i, 4,
              __builtin_bswap32 (
                  _pdep_u32 (get24_big (in + 3 * i), 0x3f3f3f3f))));
}

INLINE vec
join6 (const uint8_t *p)
{
  vec v = _mm256_madd_epi16 (
      _mm256_maddubs_epi16 (load (p) & each8 (63), each16 (1 << 8 | 64)),
      each32 (1 << 16 | 4096));
  return shuffle (
      v, LANES (2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, -1, -1, -1, -1));
}

/* pmaddubsw and pmaddwd join the sextets, and pshufb closes the gaps.  */
void
k_sextets_join (uint8_t *restrict out, const uint8_t *restrict in, size_t n)
{
  SWEEP (n, 32,
         store96 (out + 3 * i, join6 (in + 4 * i), join6 (in + 4 * i + 32),
                  join6 (in + 4 * i + 64), join6 (in + 4 * i + 96)),
         put24_big (
             out + 3 * i,
             _pext_u32 (__builtin_bswap32 (get (in + 4 * i, 4)), 0x3f3f3f3f)));
}

/* A variable shift splits the nibbles between the lanes; a clear fifth bit
   sets the high nibble.  */
void
k_weights5_unpack (int8_t *restrict out, const uint8_t *restrict in, size_t n)
{
  UNROLLED for (size_t i = 0; i < n; i++, in += 20, out += 32)
  {
    vec nibbles = low_nibbles (_mm256_srlv_epi64 (
        load_twice (in + 4), _mm256_setr_epi64x (0, 0, 4, 4)));
    vec clear
        = _mm256_cmpeq_epi8 (spread (in) & LOW_FIRST, _mm256_setzero_si256 ());
    store (out, nibbles | _mm256_andnot_si256 (each8 (15), clear));
  }
}

INLINE vec
join2 (const uint8_t *p)
{
  vec a = _mm256_maddubs_epi16 (load (p) & each8 (6), each16 (4 << 8 | 1));
  vec b
      = _mm256_maddubs_epi16 (load (p + 32) & each8 (6), each16 (4 << 8 | 1));
  return _mm256_maddubs_epi16 (
      _mm256_srli_epi16 (_mm256_packus_epi16 (a, b), 1), each16 (16 << 8 | 1));
}

/* Two rounds of pmaddubsw and pack.  */
void
k_bases_pack (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n / 4, 32,
         store (out + i, order32 (_mm256_packus_epi16 (
                             join2 (in + 4 * i), join2 (in + 4 * i + 64)))),
         out[i] = _pext_u32 (get (in + 4 * i, 4), 0x06060606));
  if (n % 4)
    {
      unsigned last = 0;
      for (size_t i = n; i % 4; i--)
        last = last << 2 | (in[i - 1] >> 1 & 3);
      out[n / 4] = last;
    }
}

/* A copy.  */
void
k_lanes_to_bytes (uint8_t *out, const uint64_t *in, size_t n)
{
  SWEEP (n, 32, store (out + i, load ((const uint8_t *)in + i)),
         out[i] = ((const uint8_t *)in)[i]);
}
