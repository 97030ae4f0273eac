/* A word cannot go through vector registers that are all reserved.  */
/* { dg-do compile { target x86_64 } } */
/* { dg-options "-march=x86-64-v3 -ffixed-xmm0 -ffixed-xmm1 -ffixed-xmm2 -ffixed-xmm3 -ffixed-xmm4 -ffixed-xmm5 -ffixed-xmm6 -ffixed-xmm7 -ffixed-xmm8 -ffixed-xmm9 -ffixed-xmm10 -ffixed-xmm11 -ffixed-xmm12 -ffixed-xmm13 -ffixed-xmm14 -ffixed-xmm15 -fno-tree-vectorize" } */

unsigned
scatter (unsigned x)
{
  unsigned result = 0;
  for (int i = 0; i < 32; i++)
    result = result << 1 | (x >> (i * i / 2 + 5 * i) % 32 & 1);
  return result;
}
/* { dg-final { scan-function-not scatter {mm} } } */
