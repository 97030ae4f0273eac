/* Lookup tables that only move bits, or that fit in a register.  */

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define TIMES4(f, i) f (i), f (i + 1), f (i + 2), f (i + 3)
#define TIMES16(f, i)                                                         \
  TIMES4 (f, i), TIMES4 (f, i + 4), TIMES4 (f, i + 8), TIMES4 (f, i + 12)
#define TIMES64(f, i)                                                         \
  TIMES16 (f, i), TIMES16 (f, i + 16), TIMES16 (f, i + 32), TIMES16 (f, i + 48)
#define TIMES256(f)                                                           \
  TIMES64 (f, 0), TIMES64 (f, 64), TIMES64 (f, 128), TIMES64 (f, 192)
#define MOVE(i, from, to) ((uint64_t)((i) >> from & 1) << (to))
#define EACH_BIT(i, first, step)                                              \
  (MOVE (i, 0, first) | MOVE (i, 1, first + step)                             \
   | MOVE (i, 2, first + 2 * step) | MOVE (i, 3, first + 3 * step)            \
   | MOVE (i, 4, first + 4 * step) | MOVE (i, 5, first + 5 * step)            \
   | MOVE (i, 6, first + 6 * step) | MOVE (i, 7, first + 7 * step))

#define REVERSED(i) EACH_BIT (i, 7, -1)
#define BY_TWO(i) EACH_BIT (i, 0, 2)
#define BY_THREE(i) EACH_BIT (i, 0, 3)
#define TO_NIBBLES(i) EACH_BIT (i, 28, -4)
#define DOUBLED(i) (BY_TWO (i) * 3)
#define EVEN_BITS(i)                                                          \
  (MOVE (i, 0, 0) | MOVE (i, 2, 1) | MOVE (i, 4, 2) | MOVE (i, 6, 3))

static const uint8_t reversed[256] = { TIMES256 (REVERSED) };
static const uint8_t reversed4[16]
    = { 0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15 };
static const uint16_t by_two[256] = { TIMES256 (BY_TWO) };
static const uint32_t by_three[256] = { TIMES256 (BY_THREE) };
static const uint32_t to_nibbles[256] = { TIMES256 (TO_NIBBLES) };
static const uint16_t doubled[256] = { TIMES256 (DOUBLED) };
static const uint8_t even_bits[256] = { TIMES256 (EVEN_BITS) };
static const uint8_t bit_mask[8] = { 128, 64, 32, 16, 8, 4, 2, 1 };

/* n -> n: a fax's fill order */
void
k_reverse_each_byte (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = reversed[in[i]];
}

/* 0 -> n: the same in place, by nibbles */
void
k_reverse_by_nibbles (uint8_t *out, const uint8_t *in, size_t n)
{
  for (; n; n--, out++)
    *out = reversed4[*out & 15] << 4 | reversed4[*out >> 4];
}

static __attribute__ ((noinline)) uint64_t
reverse64 (uint64_t x)
{
  uint64_t r = 0;
  for (int byte = 0; byte < 8; byte++, x >>= 8)
    r = r << 8 | reversed[x & 255];
  return r;
}

/* 8 * n -> 8 * n: a word reversed, one call each */
void
k_reverse_word (uint64_t *out, const uint64_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = reverse64 (in[i]);
}

/* 4 * n -> 4 * n: Morton codes in two dimensions */
void
k_morton2_encode (uint32_t *out, const uint16_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      unsigned x = in[2 * i], y = in[2 * i + 1];
      out[i] = (uint32_t)by_two[y >> 8] << 17 | (uint32_t)by_two[x >> 8] << 16
               | by_two[y & 255] << 1 | by_two[x & 255];
    }
}

static __attribute__ ((noinline)) uint64_t
morton3 (uint32_t x, uint32_t y, uint32_t z)
{
  uint64_t code = 0;
  for (int shift = 16; shift >= 0; shift -= 8)
    code = code << 24 | by_three[z >> shift & 255] << 2
           | by_three[y >> shift & 255] << 1 | by_three[x >> shift & 255];
  return code;
}

/* 12 * n -> 8 * n: in three, one call each */
void
k_morton3_encode (uint64_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = morton3 (in[3 * i], in[3 * i + 1], in[3 * i + 2]);
}

/* 4 * n -> 2 * n: every other bit, as a disk's MFM code is read */
void
k_even_bits (uint16_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      uint32_t x = in[i];
      out[i] = even_bits[x & 255] | even_bits[x >> 8 & 255] << 4
               | even_bits[x >> 16 & 255] << 8 | even_bits[x >> 24] << 12;
    }
}

/* 4 * n -> 4 * n: four bit planes to eight pixels */
void
k_planes_to_nibbles (uint32_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++, in += 4)
    out[i] = to_nibbles[in[0]] + 2 * to_nibbles[in[1]] + 4 * to_nibbles[in[2]]
             + 8 * to_nibbles[in[3]];
}

/* n -> 2 * n: a bitmap, twice as wide */
void
k_double_width (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      uint16_t wide = doubled[in[i]];
      out[2 * i] = wide >> 8;
      out[2 * i + 1] = wide;
    }
}

/* (n + 7) / 8 -> n: bits tested through a table of masks */
void
k_test_by_masks (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = (in[i / 8] & bit_mask[i % 8]) != 0;
}

/* n -> 2 * n: hexadecimal; sixteen bytes of any values are one shuffle */
void
k_hex_digits (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      *out++ = "0123456789abcdef"[in[i] >> 4];
      *out++ = "0123456789abcdef"[in[i] & 15];
    }
}

static __attribute__ ((noinline)) void
shade_block (uint8_t *pixel, const uint8_t *block)
{
  uint8_t shade[8];
  uint64_t choices = 0;
  memcpy (shade, block, 8);
  for (int i = 0; i < 6; i++)
    choices |= (uint64_t)block[8 + i] << 8 * i;
  for (int i = 0; i < 16; i++, choices >>= 3)
    pixel[i] = shade[choices & 7];
}

/* 14 * n -> 16 * n: a texture's block, which has eight shades and three bits
   for each pixel */
void
k_block_palette (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    shade_block (out + 16 * i, in + 14 * i);
}
