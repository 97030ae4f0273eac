/* Floats raise the flags that they do in stock GCC's code.  On PowerPC
   only the vector instructions signal on a quiet NaN.  */
/* { dg-do run } */

#include "show.h"

#include <fenv.h>

/* At -O3, stock GCC's own vectors signal there, and later releases' do on x86
   too.  */
#if (defined __powerpc__ || __GNUC__ > 12) && defined __OPTIMIZE__
#pragma GCC optimize("vect-cost-model=very-cheap")
#endif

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

/* The next turn overwrites the product, which has raised its flag by then.  */
ALONE void
overwritten (float *out, const float *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      out[2 * i] = in[3 * i + 1];
      out[2 * i + 1] = in[3 * i];
      out[2 * i + 2] = in[3 * i + 2] * 1e30f;
    }
}

/* Only a trace sees that these compare a value with itself, or multiply
   constants.  */
__attribute__ ((noipa)) unsigned
with_itself (const float *a)
{
  static const int partner[]
      = { 0, 1, 2, 3, 4, 5, 6, 7, 9, 8, 11, 10, 13, 12, 15, 14 };
  unsigned mask = 0;
#pragma GCC unroll 2
  for (int i = 0; i < 16; i++)
    mask |= (a[i] < a[partner[i]]) << i;
  return mask;
}

__attribute__ ((noipa)) void
of_constants (char *restrict out, const char *restrict in,
              float *restrict products)
{
  static const float weights[16] = { 1e-30f, 1, 2, 3, 4, 5, 6, 7, 8, 9 };
#pragma GCC unroll 2
  for (int i = 0; i < 16; i++)
    {
      out[i] = in[(i + 4 * (i % 4)) % 16];
      products[i] = weights[i] * 1e-30f;
    }
}

int
main (void)
{
  static float in[300] = { [8] = 1e30f }, out[201];
  overwritten (out, in, 100);
  printf ("overflow %d\n", fetestexcept (FE_OVERFLOW) != 0);
  /* With AVX2, and from GCC 16 on, GCC itself drops these flags.  */
#if defined __x86_64__ && !defined __AVX2__ && __GNUC__ < 16
  of_constants ((char[16]){ 0 }, (char[16]){ 0 }, out);
  printf ("underflow %d\n", fetestexcept (FE_UNDERFLOW) != 0);
  with_itself ((float[16]){ [3] = __builtin_nanf ("") });
  printf ("invalid %d\n", fetestexcept (FE_INVALID) != 0);
#endif
  for (int n = 0; n < 3; n++)
    {
      double element = n == 1 ? __builtin_nan ("") : 2,
             limit = n == 2 ? __builtin_nan ("") : 1;
      try_below (element, limit);
      try_above (element, limit);
      try_equal (element, limit);
    }
}
