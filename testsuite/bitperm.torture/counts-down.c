/* The old loop may not keep a bound that the vectoriser would have dropped. At
   -O1 and -Os none is dropped, and GCC 12 gets this wrong on PowerPC by
   itself.  */
/* { dg-do run { target x86 powerpc for-speed above-O1 } } */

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

int
main (void)
{
  SHOW (counts_down (output, input, 8, 1, 0));
  SHOW (counts_down (output, input, 408, 1, 0));
  SHOW (fills_array (input, 20, 1));
  SHOW (fills_array (input, 228, 1));
}
