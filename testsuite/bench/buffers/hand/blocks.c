/* Permutations of a block of fixed size, by hand.  */

#include "hand.h"

/* The three runs of four between the diagonal's elements: three blends, three
   shuffles.  */
CALLED void
transpose4 (float *m)
{
  __m128 a = _mm_loadu_ps (m + 1), b = _mm_loadu_ps (m + 6),
         c = _mm_loadu_ps (m + 11);
  __m128 ab = _mm_blend_ps (a, b, 5), bc = _mm_blend_ps (b, c, 5),
         ca = _mm_blend_ps (c, a, 5);
  _mm_storeu_ps (m + 1, _mm_shuffle_ps (ab, ca, 0x1b));
  _mm_storeu_ps (m + 6, _mm_shuffle_ps (bc, ab, 0x1b));
  _mm_storeu_ps (m + 11, _mm_shuffle_ps (ca, bc, 0x1b));
}

void
k_transpose4_float (float *out, const float *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    transpose4 (out + 16 * i);
}

/* Rows y and y + 4 share a vector; two rounds of unpacks and a vpermq.  */
CALLED void
transpose8 (int16_t *to, const int16_t *from, ptrdiff_t stride)
{
  const int16_t *lower = from + 4 * stride;
  pair p = zip16 (load_lanes (from, lower),
                  load_lanes (from + stride, lower + stride));
  pair q = zip16 (load_lanes (from + 2 * stride, lower + 2 * stride),
                  load_lanes (from + 3 * stride, lower + 3 * stride));
  pair left = zip32 (p.a, q.a), right = zip32 (p.b, q.b);
  store_pair (to, (pair){ order64 (left.a), order64 (left.b) });
  store_pair (to + 32, (pair){ order64 (right.a), order64 (right.b) });
}

void
k_transpose8_strided (int16_t *out, const int16_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    transpose8 (out + 64 * i, in + 8 * i, 8 * n);
}

/* Transpose the 4 by 4 words of each lane, and store the rows STRIDE bytes
   apart.  */
INLINE void
store_transposed (void *to, size_t stride, vec a, vec b, vec c, vec d)
{
  pair p = zip32 (a, b), q = zip32 (c, d), left = zip64 (p.a, q.a),
       right = zip64 (p.b, q.b);
  store (to, left.a);
  store ((char *)to + stride, left.b);
  store ((char *)to + 2 * stride, right.a);
  store ((char *)to + 3 * stride, right.b);
}

/* The loads cross the lanes; two rounds of unpacks do the rest.  */
CALLED void
transpose8_words (uint32_t to[restrict 8][8],
                  const uint32_t from[restrict 8][8])
{
  UNROLLED for (int x = 0; x < 8; x += 4)
      store_transposed (to[x], 32, load_lanes (from[0] + x, from[4] + x),
                        load_lanes (from[1] + x, from[5] + x),
                        load_lanes (from[2] + x, from[6] + x),
                        load_lanes (from[3] + x, from[7] + x));
}

void
k_transpose8_words (uint32_t *restrict out, const uint32_t *restrict in,
                    size_t n)
{
  for (size_t i = 0; i < n; i++)
    transpose8_words ((uint32_t (*)[8]) (out + 64 * i),
                      (const uint32_t (*)[8]) (in + 64 * i));
}

/* Four bytes, each with one column of an 8 by 8 bit matrix.  */
INLINE uint32_t
columns (const uint8_t *rows, int a, int b, int c, int d)
{
  return signs (_mm256_sllv_epi64 (each64 (get (rows, 8)),
                                   _mm256_setr_epi64x (a, b, c, d)));
}

INLINE pair
transpose_bits (vec a, vec b)
{
  pair p = zip8 (a, b);
  p = zip8 (p.a, p.b);
  UNROLLED for (int bits = 4; bits; bits /= 2)
  {
    p = exchange (p.a, p.b, bits);
    p = zip8 (p.b, p.a);
  }
  return p;
}

/* Eight matrices in two vectors: unpacks alternate with bit exchanges between
   the vectors.  */
void
k_transpose_bits8 (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 8,
         store_pair (out + 8 * i, transpose_bits (load (in + 8 * i),
                                                  load (in + 8 * i + 32))),
         (put (out + 8 * i, 4, columns (in + 8 * i, 0, 1, 2, 3)),
          put (out + 8 * i + 4, 4, columns (in + 8 * i, 4, 5, 6, 7))));
}

/* Two planes from each vpmovmskb.  */
CALLED void
slice (uint16_t *plane, const uint8_t *bytes)
{
  vec v = _mm256_sllv_epi64 (load_twice (bytes),
                             _mm256_setr_epi64x (1, 1, 0, 0));
  UNROLLED for (int bit = 0; bit < 8; bit += 2)
      put (plane + bit, 4, signs (_mm256_slli_epi64 (v, 6 - bit)));
}

void
k_bitslice16 (uint16_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    slice (out + 8 * i, in + 16 * i);
}

INLINE vec
by_plane (const uint8_t *p)
{
  return shuffle (load_lanes (p, p + 64), LANES (0, 4, 8, 12, 1, 5, 9, 13, 2,
                                                 6, 10, 14, 3, 7, 11, 15));
}

/* A pshufb sorts four words' bytes by plane; then a 4 by 4 transpose.  */
void
k_byte_planes (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 32,
         store_transposed (
             out + i, n, by_plane (in + 4 * i), by_plane (in + 4 * i + 16),
             by_plane (in + 4 * i + 32), by_plane (in + 4 * i + 48)),
         (out[i] = in[4 * i], out[n + i] = in[4 * i + 1],
          out[2 * n + i] = in[4 * i + 2], out[3 * n + i] = in[4 * i + 3]));
}

/* A pshufb for each half; the one word that changes halves is blended in from
   an offset load.  */
CALLED void
unscan (int16_t *block, const int16_t *scanned)
{
  __m128i low = _mm_shuffle_epi8 (
      load16 (scanned),
      _mm_setr_epi8 (0, 1, 2, 3, 10, 11, 12, 13, 4, 5, 8, 9, 14, 15, 0, 0));
  __m128i high = _mm_shuffle_epi8 (
      load16 (scanned + 8),
      _mm_setr_epi8 (0, 0, 0, 1, 6, 7, 10, 11, 2, 3, 4, 5, 12, 13, 14, 15));
  low = _mm_blend_epi16 (low, load16 (scanned + 5), 0x80);
  high = _mm_blend_epi16 (high, load16 (scanned + 3), 0x01);
  store16 (block, low);
  store16 (block + 8, high);
}

void
k_zigzag16 (int16_t *out, const int16_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    unscan (out + 16 * i, in + 16 * i);
}

/* One pshufb.  */
CALLED void
shift_rows (uint8_t *state)
{
  store16 (state,
           _mm_shuffle_epi8 (load16 (state),
                             _mm_setr_epi8 (0, 5, 10, 15, 4, 9, 14, 3, 8, 13,
                                            2, 7, 12, 1, 6, 11)));
}

void
k_shift_rows_copy (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    shift_rows (out + 16 * i);
}

/* Row 0 is not written: a pshufb pairs rows 1 and 2 for 16-bit stores, and row
   3 moves by bytes.  */
CALLED void
unshift_rows (uint8_t s[4][4])
{
  __m128i rows = _mm_set_epi64x (get (s[2], 8), get ((uint8_t *)s + 1, 8));
  uint64_t pairs = _mm_cvtsi128_si64 (
      _mm_shuffle_epi8 (rows, _mm_setr_epi8 (13, 10, 0, 14, 4, 1, 9, 5, 0, 0,
                                             0, 0, 0, 0, 0, 0)));
  uint8_t last[4] = { s[1][3], s[2][3], s[3][3], s[0][3] };
  UNROLLED for (int column = 0; column < 4; column++, pairs >>= 16)
  {
    put (&s[column][1], 2, pairs);
    s[column][3] = last[column];
  }
}

void
k_unshift_rows (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    unshift_rows ((uint8_t (*)[4]) (out + 16 * i));
}

/* The table is a bit transpose, odd columns first: two variable shifts, two
   vpmovmskb.  */
CALLED void
permute_bits (uint8_t *restrict to, const uint8_t *restrict from)
{
  put (to, 4, columns (from, 1, 3, 5, 7));
  put (to + 4, 4, columns (from, 0, 2, 4, 6));
}

void
k_permute_string (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    permute_bits (out + 8 * i, in + 8 * i);
}

/* A pshufb for each half, and the halves change places.  */
CALLED void
reverse_string (uint8_t *bytes)
{
  __m128i backwards
      = _mm_setr_epi8 (15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
  __m128i low = load16 (bytes), high = load16 (bytes + 16);
  store16 (bytes, _mm_shuffle_epi8 (high, backwards));
  store16 (bytes + 16, _mm_shuffle_epi8 (low, backwards));
}

void
k_reverse32 (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    reverse_string (out + 32 * i);
}

/* One pshufb.  */
CALLED void
write_digest (uint8_t *digest, const uint32_t *word)
{
  store (digest, shuffle (load (word), LANES (3, 2, 1, 0, 7, 6, 5, 4, 11, 10,
                                              9, 8, 15, 14, 13, 12)));
}

void
k_digest_bytes (uint8_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    write_digest (out + 32 * i, in + 8 * i);
}
