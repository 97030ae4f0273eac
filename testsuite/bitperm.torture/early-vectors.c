/* A loop of shuffles is priced before inlining, where a call passes it a
   constant.  */
/* { dg-do run } */

#include "show.h"

typedef unsigned short quad __attribute__ ((vector_size (8)));

static unsigned
pick (quad *out, const quad *in, unsigned first)
{
  unsigned short i = 0, count = 32;
  do
    out[i]
        = __builtin_shuffle (in[2 * i], in[2 * i + 1], (quad){ 4, 7, 5, 0 });
  while (i++, --count);
  return first + i;
}

int
main (void)
{
  static quad in[64] = { { 1, 2, 3, 4 }, { 5, 6, 7, 8 } }, out[32];
  unsigned turns = pick (out, in, 32);
  printf ("%u %d %d\n", turns, out[0][0], out[0][3]);
}
