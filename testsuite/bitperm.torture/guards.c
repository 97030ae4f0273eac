/* Each assumption has a guard.  No guard wraps, or reads what the source has
   not yet made safe to read.  */
/* { dg-do run } */

#include "show.h"

#include <stdlib.h>

/* The bit is constant in one turn, unless the product wraps.  */
ALONE unsigned
wrapping_product (unsigned k, unsigned n)
{
  unsigned bits = 0;
  for (unsigned i = 0; i < n; i++)
    bits = bits << 1 | (k * i >> 2 == k);
  return bits;
}

/* No range of the counter lets the first value be a sum.  */
ALONE void
beside_empty_range (u8 *out, const u8 *ring, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      int8_t parity = (int8_t)(i * 128) >> 7;
      out[2 * i] = ring[(u8)(70 - i)];
      out[2 * i + 1] = parity;
    }
}

/* The shift brings down the bits that show whether the byte has wrapped.  */
ALONE void
shifted_difference (u8 *restrict out, const u8 *restrict in, size_t n,
                    u8 start)
{
  for (size_t i = 0; i < n; i++)
    {
      u8 position = start + 4 * i;
      out[2 * i] = in[i];
      out[2 * i + 1] = (position - start) >> 2;
    }
}

/* Its address is never taken, so only the bound needs a guard.  */
static u8 wire[4096];

/* It decodes its own bound, which starts as any number.  */
ALONE void
overwrites_bound (u8 *out, const size_t *bound)
{
  for (size_t i = 0; i < *bound; i++)
    out[i] = wire[i] >> 4 | wire[i + 1] << 4;
}

static void
try_bound (size_t first)
{
  static size_t message[32];
  /* The length 48, in either byte order, without a 0 on the way to it.  */
  u8 bytes[sizeof first];
  memcpy (bytes, &(size_t){ 48 }, sizeof bytes);
  wire[0] = 0;
  for (size_t i = 0; i < sizeof bytes; i++)
    wire[i] |= bytes[i] << 4, wire[i + 1] = bytes[i] >> 4;
  message[0] = first;
  overwrites_bound ((u8 *)message, message);
  show ("bound", message, sizeof message);
}

/* Its first store makes the pointer to its bound valid.  */
ALONE void
overwrites_pointer (const size_t **bound, size_t *out, const u8 *in,
                    size_t address)
{
  size_t i = 0;
  do
    {
      size_t before = (size_t)*bound;
      memcpy (out + 2 * i, &address, sizeof address);
      out[2 * i + 1] = before >> 8 | (size_t)in[i] << (8 * sizeof i - 8);
    }
  while (++i < **bound);
}

/* A guard on the entry must not load it by a subscript that has yet to pass
   its own.  */
ALONE void
chained_subscripts (u8 *out, const u8 *in, const unsigned *last,
                    const unsigned *entries, size_t stride)
{
  size_t next = *last + 1;
  const u8 *from = in + (size_t)(entries[next * stride] + 1);
  for (int i = 0; i < 32; i++)
    out[i] = from[31 - i];
  out[32] = in[next];
}

/* Under -fwrapv-pointer, p + 8 may be below p.  */
__attribute__ ((noipa, optimize ("wrapv-pointer"))) void
wrapping_pointer (u8 *out, const u8 *in, const char *p, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      out[2 * i] = in[i];
      out[2 * i + 1] = p + i + 800 > p + i;
    }
}

#define ROW(A, B) in[(A)*s + (B)*t + i]

/* No row is at a corner of the strides' factors, and those are far away.  */
ALONE void
rows_in_diamond (u8 *out, const u8 *in, size_t s, size_t t, size_t n)
{
  for (size_t i = 0; i < n; i++, out += 8)
    {
      out[0] = 0, out[1] = ROW (1, 3), out[2] = ROW (2, 2);
      out[3] = ROW (2, 4), out[4] = ROW (3, 3), out[5] = ROW (2, 6);
      out[6] = (ROW (4, 2) & 15) | (ROW (4, 4) & 240), out[7] = ROW (5, 3);
    }
}

int
main (void)
{
  for (unsigned n = 3; n < 12; n += 2)
    printf ("%x %x\n", wrapping_product (9, n),
            wrapping_product (0x40000009, n));
  SHOW (beside_empty_range (output, input + 512, 200));
  SHOW (shifted_difference (output, input, 300, 5));
  try_bound (SIZE_MAX);
  try_bound (SIZE_MAX - 3);

  static const size_t turns = 50;
  size_t *words = malloc (2 * turns * sizeof *words);
  *(const size_t **)words = NULL;
  overwrites_pointer ((const size_t **)words, words, input, (size_t)&turns);
  printf ("%d\n", words[2 * turns - 2] == (size_t)&turns);
  free (words);

  SHOW (chained_subscripts (output, input, &(unsigned){ -1 }, &(unsigned){ 7 },
                            4));
  const size_t half = SIZE_MAX / 2 + 1;
  SHOW ((memcpy (output, input, sizeof input),
         rows_in_diamond (output + 218, output, half + 100, half + 10, 100)));
  SHOW (wrapping_pointer (output, input, (const char *)-500, 100));
}
