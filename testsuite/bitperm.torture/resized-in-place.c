/* Loops that change the size of elements in place.  The output is tried at
   distances on both sides of the one at which it would overtake the input.  */
/* { dg-do run } */

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define LOOP(NAME)                                                            \
  __attribute__ ((noipa)) void NAME (uint8_t *in, long n, int distance)

LOOP (with_carry)
{
  uint8_t *out = in + distance, carry = 7;
  for (long i = 0; i < n; i++)
    {
      uint8_t first = in[2 * i], second = in[2 * i + 1];
      out[i] = first >> 4 | carry << 4;
      carry = second;
    }
}

LOOP (reads_after_store)
{
  uint8_t *out = in + distance;
  for (long i = 0; i < n; i++)
    {
      out[2 * i] = in[3 * i + 2];
      out[2 * i + 1] = in[3 * i] >> 1;
    }
}

LOOP (two_outputs)
{
  uint8_t *even = in + distance, *odd = even + n / 2;
  for (long i = 0; i < n; i++)
    {
      even[i] = in[2 * i];
      odd[i] = in[2 * i + 1] >> 1;
    }
}

LOOP (downwards)
{
  uint8_t *from = in + n, *to = in + 3 * n + distance;
  while (n--)
    {
      *--to = *--from >> 4;
      *--to = *from & 15;
      *--to = *from;
    }
}

LOOP (by_memmove)
{
  uint8_t *out = in + distance;
  for (long i = 0; i < n; i++)
    memmove (out + 3 * i, in + 4 * i, 3);
}

int
main (void)
{
  void (*const loops[]) (uint8_t *, long, int)
      = { with_carry, reads_after_store, two_outputs, downwards, by_memmove };
  uint8_t bytes[700];
  uint32_t seed = 1;
  for (size_t each = 0; each < sizeof loops / sizeof *loops; each++)
    {
      uint32_t hash = 0;
      for (int n = 0; n < 140; n += 16)
        for (int distance = -68;
             distance<70; distance += distance> - 5 && distance < 4 ? 1 : 16)
          {
            for (size_t i = 0; i < sizeof bytes; i++)
              bytes[i] = (seed = seed * 1103515245 + 12345) >> 16;
            loops[each](bytes + 100, n, distance);
            for (size_t i = 0; i < sizeof bytes; i++)
              hash = hash * 31 + bytes[i];
          }
      printf ("%x\n", hash);
    }
}
