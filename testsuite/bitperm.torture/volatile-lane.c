/* GCC reads a lane of a volatile register by a volatile load from a temporary,
   which may not be wiped first.  */
/* { dg-do run { target x86_64 power8 power9 power10 } } */

#include "show.h"

typedef int words __attribute__ ((vector_size (16)));

#ifdef __powerpc__
#define REGISTER "v5"
#else
#define REGISTER "xmm5"
#endif

ALONE int
lane_of (u8 *restrict out, const u8 *restrict in, int n, words a, int i)
{
  for (int k = 0; k < n; k++)
    out[k] = in[n - 1 - k];
  register volatile words twice __asm__(REGISTER) = a + a;
  return twice[i];
}

int
main (void)
{
  printf ("%d\n", lane_of (output, input, 64, (words){ 1, 2, 3, 4 }, 2));
}
