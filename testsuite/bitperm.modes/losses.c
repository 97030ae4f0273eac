/* Kinds of code on which a shorter sequence is slower.  */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint32_t words __attribute__ ((vector_size (16)));

uint32_t
mixed_fields (uint32_t x, int rounds)
{
  while (rounds--)
    x = (x << 12 | (x ^ rounds) >> 20) + 7;
  return x;
}

uint64_t
gather_bits (const uint64_t *in, size_t n, unsigned by)
{
  uint64_t sum = 3;
  for (size_t i = 0; i < n; i++)
    sum = sum << by | in[i] >> (64 - by);
  return sum;
}

uint64_t
count_set (const uint64_t *in, size_t n)
{
  uint64_t sum = 0;
  for (size_t i = 0; i < n; i++)
    sum += in[i / 64] >> i % 64 & 1;
  return sum;
}

uint64_t
plain_shifts (uint64_t x, unsigned n)
{
  while (n--)
    x += (x >> 1 & x >> 2) ^ (x >> 3 | x);
  return x;
}

uint64_t
swapped_quarters (uint64_t x, const uint64_t *key, unsigned n)
{
  while (n--)
    {
      uint16_t a = __builtin_bswap16 (x), b = __builtin_bswap16 (x >> 16),
               c = __builtin_bswap16 (x >> 32),
               d = __builtin_bswap16 (x >> 48);
      x = (uint64_t)(uint16_t)(a + d) << 48 ^ b * *key++ ^ c * (x >> 5)
          ^ (a + b + c + d);
    }
  return x;
}

/* A mirror whose shifts are spelled as products.  */
uint64_t
mirror_chain (const uint64_t *in, size_t n)
{
  uint64_t x = 0;
  while (n--)
    {
      x ^= *in++;
      x = (x >> 1 & 0x5555555555555555) + 2 * (x & 0x5555555555555555);
      x = (x >> 2 & 0x3333333333333333) + 4 * (x & 0x3333333333333333);
      x = (x >> 4 & 0x0f0f0f0f0f0f0f0f) + 16 * (x & 0x0f0f0f0f0f0f0f0f);
    }
  return x;
}

uint32_t
scatter (uint32_t x)
{
  uint32_t r = 0;
  for (int i = 0; i < 32; i++)
    r |= (x >> (i * i * 6 + i * 7 + 3) % 32 & 1) << i;
  return r;
}

words
turn_bytes (words x)
{
  return x << 8 | x >> 24;
}

words
many_turns (words a, words b)
{
#pragma GCC unroll 12
  for (int i = 0; i < 12; i++)
    a += b, b ^= a, b = b << 16 | b >> 16;
  return b;
}

/* Sixteen words that are better read from memory than kept in registers.  */
uint32_t
schedule (const uint8_t *in, uint32_t a, uint32_t b)
{
  uint32_t w[16];
  for (int i = 0; i < 16; i++, in += 4)
    w[i] = in[0] | in[1] << 8 | in[2] << 16 | (uint32_t)in[3] << 24;
#define STEP(i) a += b + w[(i) % 16], b = (b << 7 | b >> 25) ^ a;
#define ROUND(k)                                                              \
  STEP (k)                                                                    \
  STEP (2 * k)                                                                \
  STEP (3 * k + 1) STEP (5 * k + 2) STEP (7 * k + 3) STEP (9 * k + 4)
  ROUND (1)
  ROUND (2)
  ROUND (3) ROUND (4) ROUND (5) ROUND (6) ROUND (7) ROUND (8) return a ^ b;
}

/* The vectoriser computes in bytes, and only then widens.  */
void
five_bits (float *restrict out, const uint8_t *restrict low,
           const uint8_t *restrict high)
{
  for (uint8_t bit = 1, plane = 0; plane < 8; plane++, bit <<= 1)
    for (int i = 0; i < 32; i++)
      *out++ = (*low++ & 15) + (high[i] & bit ? 16 : 0);
}

/* It does this well, and the next badly.  */
void
affine (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      uint8_t x = in[i];
      out[i] = x ^ (x << 1 | x >> 7) ^ (x << 2 | x >> 6) ^ (x << 3 | x >> 5);
    }
}

void
reverse_pixels (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++, in += 3, out += 4)
    out[0] = in[2], out[1] = in[1], out[2] = in[0], out[3] = 0;
}

void
narrow_funnel (uint8_t *restrict out, const uint32_t *restrict in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      unsigned by = in[i + 2] & 7;
      out[i] = (in[i] & 255) >> by ^ (in[i + 1] & 255) << (8 - by);
    }
}

void wipe (uint32_t *words);

void
spill_state (uint8_t *restrict out, const uint32_t *key, uint32_t x)
{
  uint32_t state[16];
  wipe (state);
  for (int i = 0; i < 16; i++)
    state[i] += x = x * x + key[i];
  for (int i = 0; i < 16; i++)
    for (int byte = 0; byte < 4; byte++)
      out[4 * i + byte] = state[i] >> 8 * byte;
  wipe (state);
}

void mix (uint8_t *state);

void
rounds (uint8_t *state, const uint8_t *key, int n)
{
  for (; n--; key += 16)
    {
      for (int i = 0; i < 16; i++)
        state[i] = key[i] ^ "0123456789abcdef"[state[i] & 15];
      mix (state);
    }
}

/* A shift by 2 may become a scaled lea, which is no slower for that.  */
uint32_t
half_rotates (uint32_t x, const uint32_t *key, int n)
{
  while (n--)
    {
      uint32_t t = (x + *key++) & 0xffff;
      x = t << 2 | t >> 14;
    }
  return x;
}

#define LOAD_WORD(N)                                                          \
  state[N] = in[4 * (N)] | in[4 * (N) + 1] << 8 | in[4 * (N) + 2] << 16       \
             | (uint32_t)in[4 * (N) + 3] << 24,                               \
  state[N] ^= key[N]

void
load_state (const uint8_t *in, const uint32_t *key)
{
  uint32_t state[4];
  LOAD_WORD (0), LOAD_WORD (1), LOAD_WORD (2), LOAD_WORD (3);
  wipe (state);
}

uint64_t
joined_words (uint64_t a, uint64_t b, unsigned n)
{
  n &= 63;
  return n ? a << n | b >> (64 - n) : a;
}

void
every_third (uint8_t *out, const uint8_t *in, int last)
{
  for (int i = 0; i <= last; i++)
    out[i] = in[3 * i];
}

/* GCC's vectors are the better, and the test of its pointers must not hide
   that.  */
void
widen_green (const unsigned *in, unsigned *out, int size)
{
  for (const unsigned *end = in + size; in < end; in++)
    *out++ = (*in & 0x7fff7fff) + (*in & 0x7fe07fe0);
}

/* GCC's vectors would wait for a test of overlap that never holds.  */
void
narrow_in_place (unsigned char *row, long n)
{
  for (unsigned char *from = row, *to = row; from < row + 2 * n; from += 2)
    *to++ = *from;
}

void keep (void *);

/* It never overflows, though a vectorised copy of it would seem to.  */
void
split_the_rest (const unsigned char *in, int first)
{
  unsigned char nibbles[32];
  for (int pass = 0; pass < first; pass++)
    for (unsigned i = first; i < 16; i++)
      {
        nibbles[2 * i] = in[i] >> 4;
        nibbles[2 * i + 1] = in[i] & 15;
      }
  keep (nibbles);
}

unsigned char kept[32];

/* N is from 32 to 128.  */
void
spread_the_first (unsigned char *out, const unsigned char *in, int n)
{
  unsigned char scaled[128];
  for (int i = 0; i < n; i++)
    scaled[i] = in[i] * 3;
  for (int j = 0; j < 8; j++)
    out[j] = scaled[0] >> j & 1;
  if (n == 77)
    keep (out);
  __builtin_memcpy (kept, scaled, sizeof kept);
}

/* Its branch alternates, which any CPU foresees.  */
void
alternate_nibbles (unsigned char *out, const unsigned char *in, unsigned n)
{
  unsigned shift = (1 - ((n + 1) & 1)) << 2;
  for (unsigned i = 0; i < n; i++)
    {
      *out-- = *in >> shift & 15;
      if (shift == 4)
        shift = 0, in--;
      else
        shift = 4;
    }
}
