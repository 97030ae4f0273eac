/* AVX-512's instructions, but no 512-bit registers.  */
/* { dg-do compile { target icelake since-14 before-16 } } */
/* { dg-options "-mno-evex512 -w" } */

typedef unsigned long long lanes __attribute__ ((vector_size (64)));

void
rotate (lanes *v)
{
  v[0] = v[0] << v[1] | v[0] >> (64 - v[1]);
}

unsigned long long
scatter (unsigned long long x)
{
  unsigned long long result = 0;
  for (int i = 0; i < 64; i++)
    result = result << 1 | (x >> (i * i / 2 + 5 * i) % 64 & 1);
  return result;
}
/* { dg-final { scan-function-not rotate {zmm} } } */
/* { dg-final { scan-function-not scatter {zmm} } } */
