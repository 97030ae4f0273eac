/* Lookup tables that only move bits, by hand.  */

#include "hand.h"

INLINE vec
by_nibbles (vec v, vec low, vec high)
{
  return shuffle (low, low_nibbles (v)) | shuffle (high, high_nibbles (v));
}
INLINE vec
reversed (vec v)
{
  return by_nibbles (v, LANES (NIBBLES (128, 64, 32, 16)),
                     LANES (NIBBLES (8, 4, 2, 1)));
}

/* A pshufb for each nibble.  */
void
k_reverse_each_byte (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 32, store (out + i, reversed (load (in + i))),
         out[i] = reverse_byte (in[i]));
}

/* A pshufb for each nibble; the last vector, which may overlap, is read
   first.  */
void
k_reverse_by_nibbles (uint8_t *out, const uint8_t *in, size_t n)
{
  if (n < 32)
    {
      for (size_t i = 0; i < n; i++)
        out[i] = reverse_byte (out[i]);
      return;
    }
  vec last = load (out + n - 32);
  UNROLLED for (size_t i = 0; i < n - 32; i += 32)
      store (out + i, reversed (load (out + i)));
  store (out + n - 32, reversed (last));
}

/* bswap, and a pshufb for each nibble.  */
CALLED uint64_t
reverse64 (uint64_t x)
{
  __m128i v = _mm_cvtsi64_si128 (__builtin_bswap64 (x)),
          mask = _mm_set_epi64x (0, 15 * ONES);
  return _mm_cvtsi128_si64 (
      _mm_shuffle_epi8 (_mm_setr_epi8 (NIBBLES (128, 64, 32, 16)), v & mask)
      | _mm_shuffle_epi8 (_mm_setr_epi8 (NIBBLES (8, 4, 2, 1)),
                          _mm_srli_epi16 (v, 4) & mask));
}

void
k_reverse_word (uint64_t *out, const uint64_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = reverse64 (in[i]);
}

INLINE pair
morton2 (vec a, vec b)
{
  vec apart = LANES (0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15);
  vec even = LANES (NIBBLES (1, 4, 16, 64)),
      odd = LANES (NIBBLES (2, 8, 32, 128));
  pair xy = zip64 (shuffle (a, apart), shuffle (b, apart));
  return zip8 (shuffle (even, low_nibbles (xy.a))
                   | shuffle (odd, low_nibbles (xy.b)),
               shuffle (even, high_nibbles (xy.a))
                   | shuffle (odd, high_nibbles (xy.b)));
}

/* Part x from y, spread each nibble with pshufb, and unpack.  */
void
k_morton2_encode (uint32_t *out, const uint16_t *in, size_t n)
{
  SWEEP (n, 16,
         store_pair (out + i,
                     morton2 (load (in + 2 * i), load (in + 2 * i + 16))),
         out[i] = _pdep_u32 (in[2 * i], 0x55555555)
                  | _pdep_u32 (in[2 * i + 1], 0xaaaaaaaa));
}

/* Three pdep.  */
CALLED uint64_t
morton3 (uint32_t x, uint32_t y, uint32_t z)
{
  return _pdep_u64 (x, 0x9249249249249249) | _pdep_u64 (y, 0x2492492492492492)
         | _pdep_u64 (z, 0x4924924924924924);
}

void
k_morton3_encode (uint64_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = morton3 (in[3 * i], in[3 * i + 1], in[3 * i + 2]);
}

INLINE vec
even_bits (const uint32_t *p)
{
  vec a = _mm256_maddubs_epi16 (load (p) & each8 (0x55), each16 (2 << 8 | 1));
  vec b = _mm256_maddubs_epi16 (load (p + 8) & each8 (0x55),
                                each16 (2 << 8 | 1));
  return by_nibbles (order64 (_mm256_packus_epi16 (a, b)),
                     LANES (NIBBLES (1, 16, 2, 32)),
                     LANES (NIBBLES (4, 64, 8, 128)));
}

/* pmaddubsw interleaves the even bits of two bytes, and a pshufb for each
   nibble sorts them.  */
void
k_even_bits (uint16_t *out, const uint32_t *in, size_t n)
{
  SWEEP (n, 16, store (out + i, even_bits (in + i)),
         out[i] = _pext_u32 (in[i], 0x55555555));
}

INLINE pair
chunky (vec a, vec b)
{
  vec by_plane = LANES (0, 4, 8, 12, 2, 6, 10, 14, 1, 5, 9, 13, 3, 7, 11, 15);
  pair p = zip32 (shuffle (a, by_plane), shuffle (b, by_plane));
  p = exchange (p.a, p.b, 1);
  p = exchange (p.b, p.a, 4);
  p = zip8 (p.b, p.a);
  p = exchange (p.a, p.b, 2);
  return zip8 (p.b, p.a);
}

INLINE uint32_t
chunky_one (const uint8_t *planes)
{
  uint32_t pixels = 0;
  UNROLLED for (int plane = 0; plane < 4; plane++) pixels
      |= _pdep_u32 (reverse_byte (planes[plane]), 0x11111111u << plane);
  return pixels;
}

/* Sixteen words in two vectors: unpacks, and three bit exchanges between the
   vectors.  */
void
k_planes_to_nibbles (uint32_t *out, const uint8_t *in, size_t n)
{
  SWEEP (
      n, 16,
      store_pair (out + i, chunky (load (in + 4 * i), load (in + 4 * i + 32))),
      out[i] = chunky_one (in + 4 * i));
}

INLINE pair
doubled (vec v)
{
  vec table = LANES (NIBBLES (3, 12, 48, 192));
  return zip8 (shuffle (table, high_nibbles (v)),
               shuffle (table, low_nibbles (v)));
}

/* A pshufb for each nibble, and unpack.  */
void
k_double_width (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (
      n, 32, store_pair (out + 2 * i, doubled (order64 (load (in + i)))),
      put (out + 2 * i, 2, __builtin_bswap16 (_pdep_u32 (in[i], 0x5555) * 3)));
}

/* Broadcast, pshufb, mask, and a minimum with 1.  */
void
k_test_by_masks (uint8_t *out, const uint8_t *in, size_t n)
{
  expand_bits (out, in, n / 8);
  for (size_t i = n & -8; i < n; i++)
    out[i] = in[n / 8] >> (7 - i % 8) & 1;
}

INLINE void
digits32 (uint8_t *out, const uint8_t *in)
{
  vec v = order64 (load (in)), digits = load_twice ("0123456789abcdef");
  store_pair (out, zip8 (shuffle (digits, high_nibbles (v)),
                         shuffle (digits, low_nibbles (v))));
}

/* Two lookups in a register.  */
void
k_hex_digits (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 32, digits32 (out + 2 * i, in + i),
         put (out + 2 * i, 2,
              "0123456789abcdef"[in[i] >> 4]
                  | "0123456789abcdef"[in[i] & 15] << 8));
}

/* pdep spreads the choices, which then steer pshufb.  */
CALLED void
shade_block (uint8_t *pixel, const uint8_t *block)
{
  uint64_t choices = get (block + 6, 8) >> 16;
  __m128i control = _mm_set_epi64x (_pdep_u64 (choices >> 24, 7 * ONES),
                                    _pdep_u64 (choices, 7 * ONES));
  store16 (pixel,
           _mm_shuffle_epi8 (_mm_cvtsi64_si128 (get (block, 8)), control));
}

void
k_block_palette (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    shade_block (out + 16 * i, in + 14 * i);
}
