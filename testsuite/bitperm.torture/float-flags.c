/* A comparison of floats raises the flags that stock GCC's does.  On PowerPC
   only the vector instructions signal on a quiet NaN.  */
/* { dg-do run } */

#include "show.h"

#include <fenv.h>

#define MASK(NAME, TYPE, RELATION)                                            \
  ALONE void NAME (u8 *out, const TYPE *in, size_t n, TYPE limit)             \
  {                                                                           \
    for (size_t i = 0; i < n; i++)                                            \
      {                                                                       \
        unsigned bits = 0;                                                    \
        for (int b = 0; b < 8; b++)                                           \
          bits = bits << 1 | (in[8 * i + b] RELATION limit);                  \
        out[i] = bits;                                                        \
      }                                                                       \
  }                                                                           \
  ALONE void try_##NAME (TYPE element, TYPE limit)                            \
  {                                                                           \
    static TYPE in[512] = { -3, 0, 1, 5 };                                    \
    in[9] = element;                                                          \
    feclearexcept (FE_ALL_EXCEPT);                                            \
    SHOW (NAME (output, in, 64, limit));                                      \
    printf ("invalid %d\n", fetestexcept (FE_INVALID) != 0);                  \
  }

MASK (below, float, <)
MASK (above, double, >)
MASK (equal, float, ==)

int
main (void)
{
  for (int n = 0; n < 3; n++)
    {
      double element = n == 1 ? __builtin_nan ("") : 2,
             limit = n == 2 ? __builtin_nan ("") : 1;
      try_below (element, limit);
      try_above (element, limit);
      try_equal (element, limit);
    }
}
