/* Between one bit for each element and one element for each bit.  */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* n -> 8 * n: bits to bytes of 0 or 1, high bit first */
void
k_bits_to_bytes (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    for (int bit = 7; bit >= 0; bit--)
      *out++ = in[i] >> bit & 1;
}

/* (n + 7) / 8 -> n: a bitmap to bytes of 0 or 255; the count need not be a
   multiple of eight */
void
k_bitmap_to_mask (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = in[i >> 3] & 1 << (i & 7) ? 255 : 0;
}

/* n -> 32 * n: a glyph's row, in two colours */
void
k_glyph_row (uint32_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      uint8_t row = in[i];
      for (unsigned mask = 0x80; mask; mask >>= 1)
        *out++ = row & mask ? 0xffe0e0e0 : 0xff102040;
    }
}

/* n -> 16 * n: a message's bits to coefficients, without a branch */
void
k_bits_to_coefficients (int16_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    for (int j = 0; j < 8; j++)
      out[8 * i + j] = -(int16_t)(in[i] >> j & 1) & 1665;
}

/* 8 * n -> n: the low bit of each byte */
void
k_bytes_to_bits (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      uint8_t packed = 0;
      for (int bit = 0; bit < 8; bit++)
        packed = packed << 1 | (in[8 * i + bit] & 1);
      out[i] = packed;
    }
}

/* 64 * n -> 8 * n: a filter's bytes to a word */
void
k_nonzero_to_bits (uint64_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++, in += 64)
    {
      uint64_t word = 0;
      for (int bit = 0; bit < 64; bit++)
        word |= (uint64_t)(in[bit] != 0) << bit;
      out[i] = word;
    }
}

static __attribute__ ((noinline)) unsigned
match (const uint8_t *tags, uint8_t wanted)
{
  unsigned found = 0;
  for (int slot = 0; slot < 16; slot++)
    if (tags[slot] == wanted)
      found |= 1u << slot;
  return found;
}

/* 16 * n -> 2 * n: a hash table's probe of sixteen tags */
void
k_match_tags (uint16_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = match (in + 16 * i, i % 2);
}

/* 128 * n -> 4 * n: a column compared with a value */
void
k_less_to_bits (uint32_t *out, const int32_t *in, size_t n)
{
  int32_t limit = n * 1000003;
  for (size_t i = 0; i < n; i++)
    {
      uint32_t word = 0;
      for (int bit = 0; bit < 32; bit++)
        word |= (uint32_t)(in[32 * i + bit] < limit) << bit;
      out[i] = word;
    }
}

/* n -> (n + 7) / 8: a row thresholded to one bit a pixel */
void
k_threshold_row (uint8_t *out, const uint8_t *in, size_t n)
{
  memset (out, 0, (n + 7) / 8);
  for (size_t x = 0; x < n; x++)
    out[x / 8] |= (in[x] > 100) << (7 - x % 8);
}

/* 32 * n -> n: the signs of floats, as a binary embedding keeps them */
void
k_signs_to_bits (uint8_t *out, const float *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      unsigned signs = 0;
      for (int lane = 0; lane < 8; lane++)
        {
          uint32_t word;
          memcpy (&word, &in[8 * i + lane], 4);
          signs |= word >> 31 << lane;
        }
      out[i] = signs;
    }
}

/* (n + 7) / 8 -> n: a 1-bit image's row, from a byte that is reloaded for
   every eighth pixel */
void
k_mono_row (uint8_t *out, const uint8_t *in, size_t n)
{
  uint8_t rest = 0;
  for (size_t x = 0; x < n; x++)
    {
      if (x % 8 == 0)
        rest = *in++;
      *out++ = 255 * (rest >> 7);
      rest <<= 1;
    }
}
