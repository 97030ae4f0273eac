/* GCC moves this loop to a function that lacks the target attribute.  */
/* { dg-do compile { target x86_64 ppc64 } } */
/* { dg-options "-fno-tree-vectorize -ftree-parallelize-loops=2" } */

unsigned out[100000], in[100000];

#ifdef __x86_64__
__attribute__ ((target ("avx2")))
#else
__attribute__ ((target ("cpu=power10")))
#endif
void
scatter_all (void)
{
  for (int n = 0; n < 100000; n++)
    {
      unsigned x = in[n], result = 0;
      for (int i = 0; i < 32; i++)
        result = result << 1 | (x >> (i * i / 2 + 5 * i) % 32 & 1);
      out[n] = result;
    }
}
