/* GCC 12 takes this for an 8-bit rotate, which it is not from 8 up.  Its code
   for PowerPC is right all the same, unless it folds the rotate.  */
/* { dg-do run { target powerpc } } */

#include "show.h"

static inline u8
rotate (u8 x, unsigned n)
{
  return x << n | x >> (-n & 7);
}

ALONE void
whiten (u8 *restrict out, const u8 *restrict in)
{
  for (unsigned n = 0; n < 16; n++)
    out[n] = in[15 - n] ^ rotate (0xb5, n);
}

int
main (void)
{
  SHOW (whiten (output, input));
}
