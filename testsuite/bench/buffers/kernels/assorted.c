/* The same kinds of loop as in the other families, in other spellings.  */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline uint32_t
get_be32 (const uint8_t *p)
{
  return (uint32_t)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3];
}

/* 4 * n -> 4 * n: big-endian words, through a helper and an int count */
void
k_load_words (uint32_t *out, const uint8_t *in, size_t n)
{
  int left = n;
  while (left-- > 0)
    {
      *out++ = get_be32 (in);
      in += 4;
    }
}

/* 4 * n -> 4 * n: stereo samples to two channels */
void
k_split_stereo (int16_t *out, const int16_t *in, size_t n)
{
  int16_t *channel[2] = { out, out + n };
  for (size_t i = 0; i < n; i++)
    for (int c = 0; c < 2; c++)
      channel[c][i] = *in++;
}

/* 4 * n -> 3 * n: 32-bit audio cut to 24 bits, by memcpy */
void
k_cut_samples (uint8_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i != n; ++i)
    {
      uint32_t sample = in[i] >> 8;
      uint8_t bytes[3] = { sample, sample >> 8, sample >> 16 };
      memcpy (out + 3 * i, bytes, 3);
    }
}

/* 2 * n -> 4 * n: 1-5-5-5 pixels, through bit-fields */
void
k_fields_1555 (uint8_t *out, const uint16_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      union
      {
        uint16_t word;
        struct
        {
          uint16_t b : 5, g : 5, r : 5, a : 1;
        } f;
      } p = { in[i] };
      out[4 * i] = p.f.r << 3;
      out[4 * i + 1] = p.f.g << 3;
      out[4 * i + 2] = p.f.b << 3;
      out[4 * i + 3] = p.f.a ? 255 : 0;
    }
}

/* 2 * n -> 4 * n: 4-4-4-4 pixels, scaled by a product */
void
k_scale_4444 (uint8_t *out, const uint16_t *in, size_t n)
{
  for (const uint16_t *end = in + n; in < end; in++)
    for (int shift = 12; shift >= 0; shift -= 4)
      *out++ = (*in >> shift & 15) * 17;
}

/* n -> 2 * n: packed decimal to text, by division */
void
k_bcd_to_text (uint8_t *out, const uint8_t *in, size_t n)
{
  for (unsigned i = 0; i < n; i++)
    {
      *out++ = '0' + in[i] / 16;
      *out++ = '0' + in[i] % 16;
    }
}

static inline int
digit_value (int c)
{
  return c <= '9' ? c - '0' : (c | 32) - 'a' + 10;
}

/* 2 * n -> n: hexadecimal text to bytes, unchecked */
void
k_from_hex (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = (digit_value (in[2 * i]) & 15) << 4
             | (digit_value (in[2 * i + 1]) & 15);
}

/* 8 * n -> 7 * n: a text message's septets */
void
k_pack_septets (uint8_t *out, const uint8_t *in, size_t n)
{
  for (; n > 0; n--, in += 8, out += 7)
    for (int j = 0; j < 7; j++)
      out[j] = (in[j] & 0x7f) >> j | in[j + 1] << (7 - j);
}

/* 5 * n -> 8 * n: base32, through a 64-bit accumulator and its alphabet */
void
k_base32 (uint8_t *out, const uint8_t *in, size_t n)
{
  while (n--)
    {
      uint64_t group = 0;
      for (int j = 0; j < 5; j++)
        group = group * 256 + *in++;
      for (int j = 7; j >= 0; j--, group >>= 5)
        out[j] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[group & 31];
      out += 8;
    }
}

/* n -> 8 * n: bits to text, by a walking mask */
void
k_binary_text (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    for (uint8_t mask = 0x80; mask != 0; mask >>= 1)
      if (in[i] & mask)
        *out++ = '1';
      else
        *out++ = '0';
}

/* 8 * n -> n: flags to bits, set and cleared in the output */
void
k_set_and_clear (uint8_t *restrict out, const uint8_t *restrict in, size_t n)
{
  for (size_t i = 0; i < 8 * n; i++)
    if (in[i])
      out[i >> 3] |= 1 << (i & 7);
    else
      out[i >> 3] &= ~(1 << (i & 7));
}

/* 4 * n -> (n + 7) / 8: a validity bitmap, with a byte that is flushed */
void
k_flushed_bitmap (uint8_t *out, const uint32_t *in, size_t n)
{
  uint8_t byte = 0, mask = 1;
  for (size_t i = 0; i < n; i++)
    {
      if (in[i] != 0)
        byte |= mask;
      mask <<= 1;
      if (mask == 0)
        {
          *out++ = byte;
          byte = 0;
          mask = 1;
        }
    }
  if (mask != 1)
    *out = byte;
}

/* 4 * n -> 4 * n: UYVY to three planes */
void
k_uyvy_planes (uint8_t *out, const uint8_t *in, size_t n)
{
  uint8_t *y = out, *u = y + 2 * n, *v = u + n;
  for (ptrdiff_t x = 0; x < (ptrdiff_t)(2 * n); x += 2)
    {
      u[x >> 1] = in[2 * x];
      y[x] = in[2 * x + 1];
      v[x >> 1] = in[2 * x + 2];
      y[x + 1] = in[2 * x + 3];
    }
}

/* 0 -> 2 * n: a row reversed in place, from both ends */
void
k_reverse_both_ends (uint16_t *out, const uint16_t *in, size_t n)
{
  (void)in;
  if (n)
    for (uint16_t *low = out, *high = out + n - 1; low < high; low++, high--)
      {
        uint16_t kept = *low;
        *low = *high;
        *high = kept;
      }
}

/* 0 -> 4 * n: grey widened in place, from the end, as PNG decoders do */
void
k_widen_in_place (uint8_t *out, const uint8_t *in, size_t n)
{
  (void)in;
  const uint8_t *from = out + n;
  uint8_t *to = out + 4 * n;
  for (size_t i = 0; i < n; i++)
    {
      uint8_t grey = *--from;
      *--to = 255;
      *--to = grey;
      *--to = grey;
      *--to = grey;
    }
}

/* 3 * n -> 4 * n: a FAT's 12-bit entries, by the parity of the index */
void
k_fat12 (uint16_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < 2 * n; i++)
    {
      size_t at = i + i / 2;
      unsigned pair = in[at] | in[at + 1] << 8;
      out[i] = i & 1 ? pair >> 4 : pair & 0xfff;
    }
}

/* 6 * n -> 16 * n: 6-bit fields, by their position in bits */
void
k_by_bit_position (uint16_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0, at = 0; i < 8 * n; i++, at += 6)
    {
      unsigned value = in[at / 8] >> at % 8;
      if (at % 8 > 2)
        value |= in[at / 8 + 1] << (8 - at % 8);
      out[i] = value & 63;
    }
}

/* 5 * n -> 8 * n: a bit reader that refills when it runs short */
void
k_refilling_reader (uint16_t *out, const uint8_t *in, size_t n)
{
  uint32_t held = 0;
  int count = 0;
  for (size_t i = 0; i < 4 * n; i++)
    {
      while (count < 10)
        {
          held = held << 8 | *in++;
          count += 8;
        }
      count -= 10;
      out[i] = held >> count & 1023;
    }
}

/* 4 * n -> 2 * n: floats to bfloat16, by their bytes */
void
k_to_bfloat (uint16_t *out, const float *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      uint32_t bits;
      memcpy (&bits, &in[i], sizeof bits);
      out[i] = bits >> 16;
    }
}

/* 8 * n -> 8 * n: complex numbers, with their parts exchanged */
void
k_swap_parts (float *out, const float *in, size_t n)
{
  typedef struct
  {
    float re, im;
  } pair;
  const pair *from = (const pair *)in;
  pair *to = (pair *)out;
  for (size_t i = 0; i < n; i++)
    to[i] = (pair){ from[i].im, from[i].re };
}

/* 4 * n -> 4 * n: channels in an order that a table gives */
void
k_channel_map (uint8_t *out, const uint8_t *in, size_t n)
{
  static const int order[] = { 3, 0, 1, 2 };
  for (size_t i = 0; i < 4 * n; i++)
    out[i] = in[(i & ~(size_t)3) + order[i & 3]];
}

/* 2 * n -> 4 * n: Morton codes, by a loop over the rungs */
void
k_rungs (uint32_t *out, const uint16_t *in, size_t n)
{
  static const uint32_t masks[]
      = { 0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff };
  for (size_t i = 0; i < n; i++)
    {
      uint32_t x = in[i];
      for (int k = 3; k >= 0; k--)
        x = (x | x << (1 << k)) & masks[k];
      out[i] = x;
    }
}

/* 3 * n -> 9 * n: colours to an LED strip's pulses, three bits for each */
void
k_led_pulses (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < 3 * n; i++)
    {
      uint32_t pulses = 0;
      for (int bit = 7; bit >= 0; bit--)
        pulses = pulses << 3 | (in[i] >> bit & 1 ? 6 : 4);
      *out++ = pulses >> 16;
      *out++ = pulses >> 8;
      *out++ = pulses;
    }
}

/* 6 * n -> 3 * n: 16-bit big-endian samples to their high bytes, in a do loop
 */
void
k_strip_16 (uint8_t *out, const uint8_t *in, size_t n)
{
  size_t left = 3 * n;
  if (left)
    do
      {
        *out = *in;
        out += 1;
        in += 2;
      }
    while (--left);
}

/* 18 * n -> 32 * n: quantised weights, low nibbles first, less their bias */
void
k_nibble_halves (int8_t *out, const uint8_t *in, size_t n)
{
  typedef struct
  {
    uint8_t scale[2], nibbles[16];
  } group;
  const group *groups = (const group *)in;
  for (size_t i = 0; i < n; i++)
    for (int j = 0; j < 16; ++j)
      {
        const int low = (groups[i].nibbles[j] & 15) - 8,
                  high = (groups[i].nibbles[j] >> 4) - 8;
        out[i * 32 + j] = low;
        out[i * 32 + j + 16] = high;
      }
}

/* 16 * n -> 16 * n: a GUID's mixed byte order, by a helper that reverses */
void
k_guid (uint8_t *restrict out, const uint8_t *restrict in, size_t n)
{
  static const uint8_t sizes[] = { 4, 2, 2 };
  for (; n; n--, in += 16, out += 16)
    {
      memcpy (out, in, 16);
      uint8_t *field = out;
      for (size_t f = 0; f < sizeof sizes; field += sizes[f++])
        for (int a = 0, b = sizes[f] - 1; a < b; a++, b--)
          {
            field[a] ^= field[b];
            field[b] ^= field[a];
            field[a] ^= field[b];
          }
    }
}

/* 64 * n -> 64 * n: 8 by 8 bytes, turned a quarter, as arrays of arrays */
void
k_quarter_turn (uint8_t *restrict out, const uint8_t *restrict in, size_t n)
{
  const uint8_t (*from)[8][8] = (const uint8_t (*)[8][8])in;
  uint8_t (*to)[8][8] = (uint8_t (*)[8][8])out;
  for (size_t t = 0; t < n; t++)
    for (int y = 0; y < 8; y++)
      for (int x = 0; x < 8; x++)
        to[t][x][7 - y] = from[t][y][x];
}

/* 0 -> 128 * n: 32 by 32 bits, in place, by exchanges of halving size */
void
k_transpose32 (uint32_t *out, const uint32_t *in, size_t n)
{
  (void)in;
  for (; n; n--, out += 32)
    {
      uint32_t mask = 0xffff;
      for (int size = 16; size; size >>= 1, mask ^= mask << size)
        for (int k = 0; k < 32; k = (k + size + 1) & ~size)
          {
            uint32_t t = (out[k] >> size ^ out[k + size]) & mask;
            out[k] ^= t << size;
            out[k + size] ^= t;
          }
    }
}

/* (n + 1) / 2 -> n: 4-bit pixels, with a shift that toggles */
void
k_toggled_shift (uint8_t *out, const uint8_t *in, size_t n)
{
  int shift = 4;
  for (size_t i = 0; i < n; i++)
    {
      out[i] = *in >> shift & 15;
      if (shift == 0)
        in++;
      shift ^= 4;
    }
}

/* n -> n: a strand's reverse complement, by a switch on two bits */
void
k_complement (uint8_t *restrict out, const uint8_t *restrict in, size_t n)
{
  for (size_t i = n; i-- > 0;)
    switch (in[i] >> 1 & 3)
      {
      case 0:
        *out++ = 'T';
        break;
      case 1:
        *out++ = 'G';
        break;
      case 2:
        *out++ = 'A';
        break;
      default:
        *out++ = 'C';
      }
}
