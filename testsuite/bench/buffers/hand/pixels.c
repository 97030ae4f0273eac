/* Pixel formats, by hand.  */

#include "hand.h"

/* pshufb, and an OR for the alpha.  */
void
k_rgb_to_bgra (uint8_t *out, const uint8_t *in, size_t n)
{
  vec control = LANES (2, 1, 0, 0, 5, 4, 3, 0, 8, 7, 6, 0, 11, 10, 9, 0);
  SWEEP (n, 8,
         store (out + 4 * i,
                shuffle24 (in + 3 * i, control) | each32 (0xff000000)),
         put (out + 4 * i, 4, get24_big (in + 3 * i) | 0xff000000));
}

INLINE vec
rgb (const uint32_t *p)
{
  return shuffle (load (p), LANES (2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, -1,
                                   -1, -1, -1));
}

/* pshufb within lanes, then vpermd and blends for whole stores.  */
void
k_xrgb_to_rgb (uint8_t *out, const uint32_t *in, size_t n)
{
  int width = n;
  SWEEP (width > 0 ? width : 0, 32,
         store96 (out + 3 * i, rgb (in + i), rgb (in + i + 8),
                  rgb (in + i + 16), rgb (in + i + 24)),
         put24_big (out + 3 * i, in[i]));
}

/* Green is not written: pshufb pairs each blue with the next red, for one
   16-bit store a pixel.  */
void
k_swap_red_blue (uint8_t *out, const uint8_t *in, size_t n)
{
  size_t i = 0;
  if (n >= 10)
    {
      __m128i old = load16 (out);
      out[0] = out[2];
      UNROLLED for (; i <= n - 10; i += 4)
      {
        uint64_t pairs = _mm_cvtsi128_si64 (
            _mm_shuffle_epi8 (old, _mm_setr_epi8 (0, 5, 3, 8, 6, 11, 9, 14, 0,
                                                  0, 0, 0, 0, 0, 0, 0)));
        old = load16 (out + 3 * i + 12);
        UNROLLED for (int k = 0; k < 4; k++, pairs >>= 16)
            put (out + 3 * (i + k) + 2, 2, pairs);
      }
      out[3 * i++ + 2] = _mm_cvtsi128_si32 (old);
    }
  for (; i < n; i++)
    {
      uint8_t red = out[3 * i];
      out[3 * i] = out[3 * i + 2];
      out[3 * i + 2] = red;
    }
}

#define PLACES                                                                \
  ((vec8)LANES (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))

/* 32 pixels: the first 16 in the three low lanes, the rest in the high
   lanes.  */
INLINE void
load_pixels (vec v[3], const uint8_t *p)
{
  vec a = load (p), b = load (p + 32), c = load (p + 64);
  v[0] = _mm256_blend_epi32 (a, b, 0xf0);
  v[1] = _mm256_permute2x128_si256 (a, c, 0x21);
  v[2] = _mm256_blend_epi32 (b, c, 0xf0);
}

/* What vector FROM gives to vector TO, when 16 pixels are mirrored.  */
INLINE vec
mirrored (const vec v[3], int8_t to, int8_t from)
{
  vec8 at = PLACES + (int8_t)(16 * to), source = 45 - at + at % 3 * 2;
  return shuffle (v[from], (vec)((source & 15) | (source >> 4 != from)));
}

INLINE void
mirror32 (uint8_t *out, const uint8_t *in)
{
  vec v[3];
  load_pixels (v, in);
  vec a = mirrored (v, 0, 2) | mirrored (v, 0, 1),
      c = mirrored (v, 2, 1) | mirrored (v, 2, 0);
  vec b = mirrored (v, 1, 2) | mirrored (v, 1, 1) | mirrored (v, 1, 0);
  store (out, _mm256_permute2x128_si256 (a, b, 0x31));
  store (out + 32, _mm256_permute2x128_si256 (c, a, 0x21));
  store (out + 64, _mm256_permute2x128_si256 (b, c, 0x20));
}

/* Seven pshufb mirror 16 pixels in each lane; then the lanes change places. */
void
k_mirror_rgb (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 32, mirror32 (out + 3 * i, in + 3 * (n - 32 - i)),
         memcpy (out + 3 * i, in + 3 * (n - 1 - i), 3));
}

INLINE void
planes32 (uint8_t *out, size_t stride, const uint8_t *in)
{
  vec v[3];
  load_pixels (v, in);
  UNROLLED for (int8_t channel = 0; channel < 3; channel++)
  {
    vec plane
        = _mm256_blendv_epi8 (v[0], v[1], (vec)((PLACES + 16) % 3 == channel));
    plane = _mm256_blendv_epi8 (plane, v[2],
                                (vec)((PLACES + 32) % 3 == channel));
    store (out + channel * stride,
           shuffle (plane, (vec)((PLACES * 3 + channel) & 15)));
  }
}

/* A channel's bytes have different places in three lanes: two blends and a
   pshufb for each plane.  */
void
k_rgb_to_planes (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 32, planes32 (out + i, n, in + 3 * i),
         (out[i] = in[3 * i], out[n + i] = in[3 * i + 1],
          out[2 * n + i] = in[3 * i + 2]));
}

INLINE pair
widen565 (vec v)
{
  vec blue = _mm256_mulhi_epu16 (_mm256_slli_epi16 (v, 11), each16 (33 << 3));
  vec green = _mm256_mulhi_epu16 (v & each16 (0x07e0), each16 (65 << 7));
  vec red = _mm256_mulhi_epu16 (v & each16 (0xf800), each16 (33 << 3));
  return zip8 (blue | _mm256_slli_epi16 (red, 8), green | each16 (0xff00));
}

INLINE uint32_t
widen565_one (uint32_t x)
{
  x = _pdep_u32 (x, 0xf8fcf8);
  return x | (x >> 5 & 0x070007) | (x >> 6 & 0x0300) | 0xff000000;
}

/* pmulhuw moves a field and repeats its high bits at once.  */
void
k_565_to_bgra (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 16,
         store_pair (out + 4 * i, widen565 (order64 (load (in + 2 * i)))),
         put (out + 4 * i, 4, widen565_one (get (in + 2 * i, 2))));
}

INLINE vec
narrow565 (const uint8_t *p)
{
  pair v = zip64 (
      shuffle (load_lanes (p, p + 24),
               LANES (2, 1, 5, 4, 8, 7, 11, 10, -1, 0, -1, 3, -1, 6, -1, 9)),
      shuffle (
          load_lanes (p + 8, p + 32),
          LANES (6, 5, 9, 8, 12, 11, 15, 14, -1, 4, -1, 7, -1, 10, -1, 13)));
  return _mm256_srli_epi16 (_mm256_maddubs_epi16 (v.a & each16 (0xfcf8),
                                                  each16 (64 << 8 | 1)),
                            3)
         | (v.b & each16 (0xf800));
}

/* Shuffles part red from blue and green, which pmaddubsw joins.  */
void
k_rgb_to_565 (uint16_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 16, store (out + i, narrow565 (in + 3 * i)),
         out[i] = _pext_u32 (get24_big (in + 3 * i), 0xf8fcf8));
}

INLINE void
triple32 (uint8_t *out, const uint8_t *in)
{
  vec8 at = { 0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
              16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31 };
  UNROLLED for (int k = 0; k < 3; k++)
      store (out + 32 * k, shuffle (load_twice (in + 8 * k),
                                    (vec)((at + (int8_t)(8 * k)) / 3)));
}

/* A broadcast load and a pshufb for each store.  */
void
k_grey_to_rgb (uint8_t *restrict out, const uint8_t *restrict in, size_t n)
{
  SWEEP (n, 32, triple32 (out + 3 * i, in + i),
         out[3 * i] = out[3 * i + 1] = out[3 * i + 2] = in[i]);
}

/* Mask and pack.  */
void
k_yuyv_luma (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (2 * n, 32,
         store (out + i, order64 (_mm256_packus_epi16 (
                             load (in + 2 * i) & each16 (255),
                             load (in + 2 * i + 32) & each16 (255)))),
         out[i] = in[2 * i]);
}

INLINE pair
two_greys (vec nibbles)
{
  return zip8 (shuffle (LANES (NIBBLES (0, 0, 0x55, 0xaa)), nibbles),
               shuffle (LANES (NIBBLES (0x55, 0xaa, 0, 0)), nibbles));
}

INLINE void
grey32 (uint8_t *out, const uint8_t *in)
{
  vec v = _mm256_permutevar8x32_epi32 (
      load (in), _mm256_setr_epi32 (0, 2, 4, 6, 1, 3, 5, 7));
  pair nibbles = zip8 (high_nibbles (v), low_nibbles (v));
  store_pair (out, two_greys (nibbles.a));
  store_pair (out + 64, two_greys (nibbles.b));
}

/* Unpack to nibbles, look up both pixels of each, and unpack again.  */
void
k_grey2_expand (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 32, grey32 (out + 4 * i, in + i),
         put (out + 4 * i, 4,
              __builtin_bswap32 (_pdep_u32 (in[i], 0x03030303) * 0x55)));
}

/* Each plane is spread and masked; pminub makes a 1 of a set bit, and psignb a
   2.  */
void
k_tile_decode (uint8_t *out, const uint8_t *in, size_t n)
{
  UNROLLED for (size_t i = 0; i < n; i++, in += 16)
      UNROLLED for (int y = 0; y < 8; y += 4, out += 32) store (
          out, _mm256_min_epu8 (spread (in + y) & HIGH_FIRST, each8 (1))
                   | _mm256_sign_epi8 (each64 (0x02020202020202fe),
                                       spread (in + y + 8) & HIGH_FIRST));
}

INLINE vec
luma (vec v)
{
  v = shuffle (
      v, LANES (1, 2, 4, 5, 6, 7, 9, 10, 12, 13, 14, 15, -1, -1, -1, -1));
  return _mm256_srli_epi16 (
      _mm256_mullo_epi16 (v, _mm256_setr_epi16 (16, 64, 4, 16, 64, 4, 0, 0, 16,
                                                64, 4, 16, 64, 4, 0, 0)),
      6);
}

INLINE void
put96 (void *p, vec v)
{
  put (p, 8, v[0]), put ((char *)p + 8, 4, v[1]);
}

/* pshufb; a multiply takes each sample to the top of its word, and a shift to
   the bottom.  */
void
k_v210_luma (uint16_t *out, const uint32_t *in, size_t n)
{
  SWEEP (n, 8,
         store96 (out + 6 * i, luma (load (in + 4 * i)),
                  luma (load (in + 4 * i + 8)), luma (load (in + 4 * i + 16)),
                  luma (load (in + 4 * i + 24))),
         put96 (out + 6 * i, luma (load_twice (in + 4 * i))));
}
