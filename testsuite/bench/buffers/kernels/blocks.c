/* Permutations of a block of fixed size: transposes, scans and cipher
   layers.  */

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define BLOCK static __attribute__ ((noinline)) void

BLOCK
transpose4 (float *m)
{
  for (int i = 0; i < 4; i++)
    for (int j = i + 1; j < 4; j++)
      {
        float t = m[4 * i + j];
        m[4 * i + j] = m[4 * j + i];
        m[4 * j + i] = t;
      }
}

/* 0 -> 64 * n: 4 by 4 floats, in place */
void
k_transpose4_float (float *out, const float *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    transpose4 (out + 16 * i);
}

BLOCK
transpose8 (int16_t *to, const int16_t *from, ptrdiff_t stride)
{
  for (int y = 0; y < 8; y++)
    for (int x = 0; x < 8; x++)
      to[8 * x + y] = from[y * stride + x];
}

/* 128 * n -> 128 * n: 8 by 8 coefficients, from rows a variable distance
   apart */
void
k_transpose8_strided (int16_t *out, const int16_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    transpose8 (out + 64 * i, in + 8 * i, 8 * n);
}

BLOCK
transpose8_words (uint32_t to[restrict 8][8],
                  const uint32_t from[restrict 8][8])
{
  for (int i = 0; i < 8; i++)
    for (int j = 0; j < 8; j++)
      to[j][i] = from[i][j];
}

/* 256 * n -> 256 * n: 8 by 8 words, as eight hashes side by side need */
void
k_transpose8_words (uint32_t *restrict out, const uint32_t *restrict in,
                    size_t n)
{
  for (size_t i = 0; i < n; i++)
    transpose8_words ((uint32_t (*)[8]) (out + 64 * i),
                      (const uint32_t (*)[8]) (in + 64 * i));
}

/* 8 * n -> 8 * n: 8 by 8 bits, as a display that is mounted sideways needs */
void
k_transpose_bits8 (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++, in += 8, out += 8)
    for (int column = 0; column < 8; column++)
      {
        uint8_t bits = 0;
        for (int row = 0; row < 8; row++)
          if (in[row] & 0x80 >> column)
            bits |= 1 << row;
        out[column] = bits;
      }
}

BLOCK
slice (uint16_t *plane, const uint8_t *bytes)
{
  memset (plane, 0, 16);
  for (int i = 0; i < 16; i++)
    for (int bit = 0; bit < 8; bit++)
      plane[bit] |= (bytes[i] >> bit & 1) << i;
}

/* 16 * n -> 16 * n: a cipher's block, cut into bit slices */
void
k_bitslice16 (uint16_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    slice (out + 8 * i, in + 16 * i);
}

/* 4 * n -> 4 * n: a compressor's filter, each byte of the words to a plane of
   its own */
void
k_byte_planes (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    for (size_t byte = 0; byte < 4; byte++)
      out[byte * n + i] = in[4 * i + byte];
}

static const uint8_t zigzag[16]
    = { 0, 1, 4, 8, 5, 2, 3, 6, 9, 12, 13, 10, 7, 11, 14, 15 };

BLOCK
unscan (int16_t *block, const int16_t *scanned)
{
  for (int i = 0; i < 16; i++)
    block[zigzag[i]] = scanned[i];
}

/* 32 * n -> 32 * n: a video codec's inverse scan */
void
k_zigzag16 (int16_t *out, const int16_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    unscan (out + 16 * i, in + 16 * i);
}

BLOCK
shift_rows (uint8_t *state)
{
  uint8_t moved[16];
  for (int i = 0; i < 16; i++)
    moved[i] = state[(i + 4 * (i % 4)) % 16];
  memcpy (state, moved, 16);
}

/* 0 -> 16 * n: AES's ShiftRows, through a copy */
void
k_shift_rows_copy (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    shift_rows (out + 16 * i);
}

BLOCK
unshift_rows (uint8_t s[4][4])
{
  uint8_t t;
  t = s[3][1], s[3][1] = s[2][1], s[2][1] = s[1][1], s[1][1] = s[0][1],
  s[0][1] = t;
  t = s[0][2], s[0][2] = s[2][2], s[2][2] = t;
  t = s[1][2], s[1][2] = s[3][2], s[3][2] = t;
  t = s[0][3], s[0][3] = s[1][3], s[1][3] = s[2][3], s[2][3] = s[3][3],
  s[3][3] = t;
}

/* 0 -> 16 * n: its inverse, in place; four of the bytes are not written */
void
k_unshift_rows (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    unshift_rows ((uint8_t (*)[4]) (out + 16 * i));
}

static const uint8_t layer[64]
    = { 57, 49, 41, 33, 25, 17, 9,  1, 59, 51, 43, 35, 27, 19, 11, 3,
        61, 53, 45, 37, 29, 21, 13, 5, 63, 55, 47, 39, 31, 23, 15, 7,
        56, 48, 40, 32, 24, 16, 8,  0, 58, 50, 42, 34, 26, 18, 10, 2,
        60, 52, 44, 36, 28, 20, 12, 4, 62, 54, 46, 38, 30, 22, 14, 6 };

BLOCK
permute_bits (uint8_t *to, const uint8_t *from, const uint8_t *table,
              int count)
{
  for (int i = 0; i < count; i++)
    {
      if (from[table[i] / 8] & 0x80 >> table[i] % 8)
        to[i / 8] |= 0x80 >> i % 8;
      else
        to[i / 8] &= ~(0x80 >> i % 8);
    }
}

/* 8 * n -> 8 * n: DES's first permutation, between byte strings, by a general
   helper */
void
k_permute_string (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    permute_bits (out + 8 * i, in + 8 * i, layer, 64);
}

BLOCK
reverse_string (uint8_t *bytes)
{
  for (uint8_t *low = bytes, *high = bytes + 31; low < high; low++, high--)
    {
      uint8_t t = *low;
      *low = *high;
      *high = t;
    }
}

/* 0 -> 32 * n: a 256-bit number's byte order, in place */
void
k_reverse32 (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    reverse_string (out + 32 * i);
}

BLOCK
write_digest (uint8_t *digest, const uint32_t *word)
{
  for (int byte = 0; byte < 4; byte++)
    for (int i = 0; i < 8; i++)
      digest[4 * i + byte] = word[i] >> (24 - 8 * byte);
}

/* 32 * n -> 32 * n: a hash's state, written high byte first */
void
k_digest_bytes (uint8_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    write_digest (out + 32 * i, in + 8 * i);
}
