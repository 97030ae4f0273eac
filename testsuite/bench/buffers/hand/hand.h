/* Helpers for the hand-written AVX2 and BMI2 kernels.  */

#include <immintrin.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__ ((always_inline))
#define CALLED static __attribute__ ((noinline))
#define UNROLLED _Pragma ("GCC unroll 4")

typedef __m256i vec;
typedef int8_t vec8 __attribute__ ((vector_size (32)));
typedef int32_t vec32 __attribute__ ((vector_size (32)));
typedef struct
{
  vec a, b;
} pair;

/* WIDE does WIDTH items from item i, and its last turn overlaps the one
   before.  With fewer items than that, NARROW does each item i.  */
#define SWEEP(n, width, wide, narrow)                                         \
  do                                                                          \
    {                                                                         \
      size_t i = 0, count_ = (n);                                             \
      if (count_ < (width))                                                   \
        for (; i < count_; i++)                                               \
          narrow;                                                             \
      else                                                                    \
        {                                                                     \
          UNROLLED for (; i < count_ - (width); i += (width)) wide;           \
          i = count_ - (width);                                               \
          wide;                                                               \
        }                                                                     \
    }                                                                         \
  while (0)

/* WIDE does WIDTH items from item i, and may touch REACH items.  NARROW does
   each of the rest.  */
#define STREAM(n, width, reach, wide, narrow)                                 \
  do                                                                          \
    {                                                                         \
      size_t i = 0, count_ = (n);                                             \
      if (count_ >= (reach))                                                  \
        UNROLLED for (; i <= count_ - (reach); i += (width)) wide;            \
      for (; i < count_; i++)                                                 \
        narrow;                                                               \
    }                                                                         \
  while (0)

/* The low SIZE bytes of a word, from and to memory.  */
INLINE uint64_t
get (const void *p, size_t size)
{
  uint64_t x = 0;
  memcpy (&x, p, size);
  return x;
}
INLINE void
put (void *p, size_t size, uint64_t x)
{
  memcpy (p, &x, size);
}
INLINE uint32_t
get24 (const uint8_t *p)
{
  return get (p, 2) | p[2] << 16;
}
INLINE uint32_t
get24_big (const uint8_t *p)
{
  return __builtin_bswap16 (get (p, 2)) << 8 | p[2];
}
INLINE void
put24_big (uint8_t *p, uint32_t x)
{
  p[0] = x >> 16, p[1] = x >> 8, p[2] = x;
}

INLINE __m128i
load16 (const void *p)
{
  return _mm_loadu_si128 (p);
}
INLINE void
store16 (void *p, __m128i v)
{
  _mm_storeu_si128 (p, v);
}
INLINE vec
load (const void *p)
{
  return _mm256_loadu_si256 (p);
}
INLINE void
store (void *p, vec v)
{
  _mm256_storeu_si256 (p, v);
}
INLINE void
store_pair (void *p, pair v)
{
  store (p, v.a), store ((char *)p + 32, v.b);
}
INLINE vec
load_twice (const void *p)
{
  return _mm256_broadcastsi128_si256 (load16 (p));
}
INLINE vec
load_lanes (const void *low, const void *high)
{
  return _mm256_loadu2_m128i (high, low);
}
INLINE void
store_lanes (void *low, void *high, vec v)
{
  store16 (low, _mm256_castsi256_si128 (v));
  store16 (high, _mm256_extracti128_si256 (v, 1));
}

#define LANES(...) _mm256_setr_epi8 (__VA_ARGS__, __VA_ARGS__)
#define shuffle _mm256_shuffle_epi8
#define each8 _mm256_set1_epi8
#define each16 _mm256_set1_epi16
#define each32 _mm256_set1_epi32
#define each64 _mm256_set1_epi64x

INLINE uint32_t
signs (vec v)
{
  return _mm256_movemask_epi8 (v);
}

/* These undo the lane order of one round of packs (or prepare one of unpacks),
   and of two rounds of packs.  */
INLINE vec
order64 (vec v)
{
  return _mm256_permute4x64_epi64 (v, 0xd8);
}
INLINE vec
order32 (vec v)
{
  return _mm256_permutevar8x32_epi32 (
      v, _mm256_setr_epi32 (0, 4, 1, 5, 2, 6, 3, 7));
}

/* Interleave within lanes.  */
INLINE pair
zip8 (vec a, vec b)
{
  return (pair){ _mm256_unpacklo_epi8 (a, b), _mm256_unpackhi_epi8 (a, b) };
}
INLINE pair
zip16 (vec a, vec b)
{
  return (pair){ _mm256_unpacklo_epi16 (a, b), _mm256_unpackhi_epi16 (a, b) };
}
INLINE pair
zip32 (vec a, vec b)
{
  return (pair){ _mm256_unpacklo_epi32 (a, b), _mm256_unpackhi_epi32 (a, b) };
}
INLINE pair
zip64 (vec a, vec b)
{
  return (pair){ _mm256_unpacklo_epi64 (a, b), _mm256_unpackhi_epi64 (a, b) };
}

/* Swap the upper group of A with the lower group of B, in every two groups of
   BITS (1, 2 or 4) bits.  */
INLINE pair
exchange (vec a, vec b, int bits)
{
  vec t = (_mm256_srli_epi16 (a, bits) ^ b) & each8 (255 / ((1 << bits) + 1));
  return (pair){
    a ^ (bits == 1 ? _mm256_add_epi8 (t, t) : _mm256_slli_epi16 (t, bits)),
    b ^ t
  };
}

/* Shuffle 24 bytes, 12 in each lane; the high lane is loaded 4 bytes early, so
   as to end with them.  */
INLINE vec
shuffle24 (const uint8_t *p, vec control)
{
  vec early
      = _mm256_setr_epi64x (0, 0, 0x0404040404040404, 0x0404040404040404);
  return shuffle (load_lanes (p, p + 8), _mm256_add_epi8 (control, early));
}

/* The low 12 bytes of each lane of four vectors, in three whole stores.  */
INLINE void
store96 (void *p, vec a, vec b, vec c, vec d)
{
  a = _mm256_permutevar8x32_epi32 (a,
                                   _mm256_setr_epi32 (0, 1, 2, 4, 5, 6, 0, 0));
  b = _mm256_permutevar8x32_epi32 (b,
                                   _mm256_setr_epi32 (2, 4, 5, 6, 0, 0, 0, 1));
  c = _mm256_permutevar8x32_epi32 (c,
                                   _mm256_setr_epi32 (5, 6, 0, 0, 0, 1, 2, 4));
  d = _mm256_permutevar8x32_epi32 (d,
                                   _mm256_setr_epi32 (0, 0, 0, 1, 2, 4, 5, 6));
  store (p, _mm256_blend_epi32 (a, b, 0xc0));
  store ((char *)p + 32, _mm256_blend_epi32 (b, c, 0xf0));
  store ((char *)p + 64, _mm256_blend_epi32 (c, d, 0xfc));
}

/* Masks of one bit for each of eight bytes.  */
#define LOW_FIRST each64 (0x8040201008040201)
#define HIGH_FIRST each64 (0x0102040810204080)
#define ONES 0x0101010101010101

/* Each of four bytes, eight times.  */
INLINE vec
spread (const void *p)
{
  return shuffle (each32 (get (p, 4)),
                  _mm256_setr_epi64x (0, ONES, 2 * ONES, 3 * ONES));
}

/* N bytes' bits to bytes of 0 or 1, high bit first.  */
INLINE void
expand_bits (uint8_t *out, const uint8_t *in, size_t n)
{
  SWEEP (n, 4,
         store (out + 8 * i,
                _mm256_min_epu8 (spread (in + i) & HIGH_FIRST, each8 (1))),
         put (out + 8 * i, 8, __builtin_bswap64 (_pdep_u64 (in[i], ONES))));
}

/* A table that takes the bits of a nibble to A, B, C and D.  */
#define NIBBLES(a, b, c, d)                                                   \
  0, a, b, a | b, c, a | c, b | c, a | b | c, d, a | d, b | d, a | b | d,     \
      c | d, a | c | d, b | c | d, a | b | c | d

INLINE vec
low_nibbles (vec v)
{
  return v & each8 (15);
}
INLINE vec
high_nibbles (vec v)
{
  return _mm256_srli_epi16 (v, 4) & each8 (15);
}

/* A byte with its bits reversed.  */
INLINE unsigned
reverse_byte (uint8_t x)
{
#define TWO_BITS(x) x, x + 128, x + 64, x + 192
#define FOUR_BITS(x)                                                          \
  TWO_BITS (x), TWO_BITS (x + 32), TWO_BITS (x + 16), TWO_BITS (x + 48)
#define SIX_BITS(x)                                                           \
  FOUR_BITS (x), FOUR_BITS (x + 8), FOUR_BITS (x + 4), FOUR_BITS (x + 12)
  static const uint8_t table[256]
      = { SIX_BITS (0), SIX_BITS (2), SIX_BITS (1), SIX_BITS (3) };
  return table[x];
}
