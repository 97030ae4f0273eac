/* A call whose result a rewrite cancels may still throw.  */
/* { dg-do compile } */
/* { dg-options "-fexceptions -fno-delete-dead-exceptions" } */

void done (int *);
unsigned pure (unsigned) __attribute__ ((pure));

unsigned
cancelled (unsigned x, unsigned n)
{
  int guard __attribute__ ((cleanup (done))) = 0;
  unsigned y
      = __builtin_bswap32 (__builtin_bswap32 (x & ~255U) | pure (n) << 24);
  return x << 24 ^ n ^ y >> 8;
}
/* GCC 11 itself deletes any such call whose result is unused.  */
/* { dg-final { scan-assembler pure { target x86 powerpc since-12 } } } */
