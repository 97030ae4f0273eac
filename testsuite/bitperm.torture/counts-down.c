/* On PowerPC, GCC 12 miscounts a finite loop whose bound is within a step of
   wrapping.  It often escapes where our rewrites would not.  */
/* { dg-do run } */

#include "show.h"

/* TURNS gives the loop a bound, with which RTL miscounts it.  */
ALONE unsigned long
counts_down (u8 *out, const u8 *in, unsigned long i, unsigned long n,
             unsigned at)
{
  for (long turns = 0; i >= n; i -= 4, at++, turns++)
    {
      u8 first = in[2 * at], second = in[2 * at + 1];
      out[2 * at] = second >> 3;
      out[2 * at + 1] = first;
    }
  return i;
}

/* Here the size of the array gives the bound.  */
ALONE unsigned
fills_array (const u8 *in, unsigned i, unsigned n)
{
  for (unsigned at = 0; i >= n; i -= 4, at++)
    {
      u8 first = in[2 * at], second = in[2 * at + 1];
      output[2 * at] = second;
      output[2 * at + 1] = first;
    }
  return i;
}

/* The outer loop can use the count register once the inner is a rotate.  */
ALONE unsigned long
surrounds (unsigned long i, unsigned long n)
{
  unsigned sum = 1;
  for (unsigned at = 0; i >= n; i -= 4, at++)
    {
      unsigned x = input[at];
      for (unsigned k = 0; k < (at & 7); k++)
        x = x << 1 | x >> 31;
      output[at] = sum = sum * sum + x;
    }
  return i;
}

ALONE long
is_signed (const u8 *in, unsigned long i, long n)
{
  for (unsigned at = 0; (long)i >= n; i -= 4, at++)
    {
      u8 first = in[2 * at], second = in[2 * at + 1];
      output[2 * at] = second >> 3;
      output[2 * at + 1] = first;
    }
  return i;
}

ALONE unsigned long
counts_up (unsigned long i, unsigned long n)
{
  for (unsigned at = 0; i <= n; i += 8, at++)
    output[at] = input[at] >> 3;
  return i;
}

/* GCC takes this loop to be finite because the function is const.  */
ALONE __attribute__ ((const)) unsigned
is_const (unsigned long i, unsigned long n)
{
  unsigned sum = 1;
  for (; i >= n; i -= 4)
    sum = sum * sum + i;
  return sum;
}

int
main (void)
{
  SHOW (counts_down (output, input, 8, 1, 0));
  SHOW (counts_down (output, input, 408, 1, 0));
  SHOW (fills_array (input, 20, 1));
  SHOW (fills_array (input, 228, 1));
  SHOW (surrounds (408, 1));
  SHOW (is_signed (input, -1UL / 2 + 9, -__LONG_MAX__));
  SHOW (counts_up (-1UL - 80, -2UL));
  SHOW (is_const (408, 1));
}
