/* Fields of a few bits, packed into bytes and unpacked again.  */

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static __attribute__ ((noinline)) void
encode12 (uint8_t *bytes, const uint16_t *coefficient)
{
  for (int i = 0; i < 128; i++)
    {
      uint16_t even = coefficient[2 * i] & 0xfff,
               odd = coefficient[2 * i + 1] & 0xfff;
      bytes[3 * i] = even;
      bytes[3 * i + 1] = even >> 8 | odd << 4;
      bytes[3 * i + 2] = odd >> 4;
    }
}

/* 512 * n -> 384 * n: lattice cryptography, polynomials of 256 coefficients of
   12 bits */
void
k_poly_encode12 (uint8_t *out, const uint16_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    encode12 (out + 384 * i, in + 256 * i);
}

static __attribute__ ((noinline)) void
decode12 (int16_t *coefficient, const uint8_t *bytes)
{
  for (unsigned i = 0; i < 128; i++)
    {
      coefficient[2 * i]
          = (bytes[3 * i] | (uint16_t)bytes[3 * i + 1] << 8) & 0xfff;
      coefficient[2 * i + 1]
          = (bytes[3 * i + 1] >> 4 | (uint16_t)bytes[3 * i + 2] << 4) & 0xfff;
    }
}

/* 384 * n -> 512 * n: the way back */
void
k_poly_decode12 (int16_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    decode12 (out + 256 * i, in + 384 * i);
}

/* 9 * n -> 16 * n: 18-bit fields, built up in the output, with arithmetic
   after the unpacking */
void
k_unpack18_centred (int32_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++, in += 9, out += 4)
    {
      for (int k = 0; k < 4; k++)
        {
          out[k] = in[2 * k] >> 2 * k;
          out[k] |= (uint32_t)in[2 * k + 1] << (8 - 2 * k);
          out[k] |= (uint32_t)in[2 * k + 2] << (16 - 2 * k);
          out[k] &= 0x3ffff;
        }
      for (int k = 0; k < 4; k++)
        out[k] = (1 << 17) - out[k];
    }
}

/* 8 * n -> 5 * n: 10-bit fields, with arithmetic before the packing */
void
k_pack10_rounded (uint8_t *out, const uint16_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      uint16_t t[4];
      for (int k = 0; k < 4; k++)
        t[k] = (uint16_t)(in[4 * i + k] + 32) >> 6;
      out[0] = t[0];
      out[1] = t[0] >> 8 | t[1] << 2;
      out[2] = t[1] >> 6 | t[2] << 4;
      out[3] = t[2] >> 4 | t[3] << 6;
      out[4] = t[3] >> 2;
      out += 5;
    }
}

#define FIELD(w, i)                                                           \
  (i * w % 32 + w <= 32 ? in[i * w / 32] >> i * w % 32                        \
                        : in[i * w / 32] >> i * w % 32                        \
                              | in[i * w / 32 + 1] << (32 - i * w % 32) % 32) \
      & ((1u << w) - 1)
#define FOUR(w, a, b, c, d)                                                   \
  out[a] = FIELD (w, a);                                                      \
  out[b] = FIELD (w, b);                                                      \
  out[c] = FIELD (w, c);                                                      \
  out[d] = FIELD (w, d)
#define UNPACK(w)                                                             \
  FOUR (w, 0, 1, 2, 3);                                                       \
  FOUR (w, 4, 5, 6, 7);                                                       \
  FOUR (w, 8, 9, 10, 11);                                                     \
  FOUR (w, 12, 13, 14, 15);                                                   \
  FOUR (w, 16, 17, 18, 19);                                                   \
  FOUR (w, 20, 21, 22, 23);                                                   \
  FOUR (w, 24, 25, 26, 27);                                                   \
  FOUR (w, 28, 29, 30, 31)

static __attribute__ ((noinline)) void
unpack5 (uint32_t *restrict out, const uint32_t *restrict in)
{
  UNPACK (5);
}
static __attribute__ ((noinline)) void
unpack19 (uint32_t *out, const uint32_t *in)
{
  UNPACK (19);
}

/* 20 * n -> 128 * n: a column store's generated unpacker, 32 fields of 5
   bits */
void
k_column_unpack5 (uint32_t *restrict out, const uint32_t *restrict in,
                  size_t n)
{
  for (size_t i = 0; i < n; i++)
    unpack5 (out + 32 * i, in + 5 * i);
}

/* 76 * n -> 128 * n: the same for 19 bits, without restrict */
void
k_column_unpack19 (uint32_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    unpack19 (out + 32 * i, in + 19 * i);
}

static inline void
pack_stream (uint8_t *out, const uint32_t *in, int count, int width)
{
  uint64_t pending = 0;
  int held = 0;
  for (int i = 0; i < count; i++)
    {
      pending |= (uint64_t)(in[i] & ((1u << width) - 1)) << held;
      for (held += width; held >= 8; held -= 8)
        {
          *out++ = pending;
          pending >>= 8;
        }
    }
}

/* 128 * n -> 44 * n: a general bit writer, called with a constant width */
void
k_writer_pack11 (uint8_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    pack_stream (out + 44 * i, in + 32 * i, 32, 11);
}

/* 3 * n -> 8 * n: 3-bit fields, high bit first, read a bit at a time as the
   standard has it */
void
k_bitwise_unpack3 (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++, in += 3)
    for (int field = 0; field < 8; field++)
      {
        unsigned value = 0;
        for (int at = 3 * field; at < 3 * field + 3; at++)
          value = value << 1 | (in[at / 8] >> (7 - at % 8) & 1);
        *out++ = value;
      }
}

/* 5 * n -> 8 * n: a camera's 10-bit pixels, whose low bits share a fifth
   byte */
void
k_raw10_unpack (uint16_t *out, const uint8_t *in, size_t n)
{
  while (n--)
    {
      for (int k = 0; k < 4; k++)
        out[k] = in[k] << 2 | (in[4] >> 2 * k & 3);
      in += 5;
      out += 4;
    }
}

/* 3 * n -> 4 * n: signed 24-bit audio samples */
void
k_pcm24_widen (int32_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = (int32_t)((uint32_t)in[3 * i] << 8 | (uint32_t)in[3 * i + 1] << 16
                       | (uint32_t)in[3 * i + 2] << 24)
             >> 8;
}

/* 3 * n -> 4 * n: base64's sextets */
void
k_sextets_split (uint8_t *out, const uint8_t *in, size_t n)
{
  for (const uint8_t *end = in + 3 * n; in < end; in += 3)
    {
      uint32_t group = in[0] << 16 | in[1] << 8 | in[2];
      *out++ = group >> 18;
      *out++ = group >> 12 & 63;
      *out++ = group >> 6 & 63;
      *out++ = group & 63;
    }
}

/* 4 * n -> 3 * n: the way back */
void
k_sextets_join (uint8_t *restrict out, const uint8_t *restrict in, size_t n)
{
  for (size_t i = 0, j = 0; i < 4 * n; i += 4, j += 3)
    {
      out[j] = in[i] << 2 | (in[i + 1] & 63) >> 4;
      out[j + 1] = in[i + 1] << 4 | (in[i + 2] & 63) >> 2;
      out[j + 2] = in[i + 2] << 6 | (in[i + 3] & 63);
    }
}

/* 20 * n -> 32 * n: quantised weights, 32 nibbles and a word of their fifth
   bits */
void
k_weights5_unpack (int8_t *restrict out, const uint8_t *restrict in, size_t n)
{
  for (size_t i = 0; i < n; i++, in += 20, out += 32)
    {
      uint32_t fifth;
      memcpy (&fifth, in, 4);
      for (int j = 0; j < 16; j++)
        {
          out[j] = ((in[4 + j] & 15) | (fifth >> j & 1) << 4) - 16;
          out[j + 16] = (in[4 + j] >> 4 | (fifth >> (j + 16) & 1) << 4) - 16;
        }
    }
}

/* n -> (n + 3) / 4: DNA, two bits a base; the count need not be a multiple of
   four */
void
k_bases_pack (uint8_t *out, const uint8_t *in, size_t n)
{
  memset (out, 0, (n + 3) / 4);
  for (size_t i = 0; i < n; i++)
    out[i / 4] |= (in[i] >> 1 & 3) << 2 * (i % 4);
}

/* (n + 7) / 8 * 8 -> n: a sponge's lanes, read out as bytes */
void
k_lanes_to_bytes (uint8_t *out, const uint64_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = in[i / 8] >> 8 * (i % 8);
}
