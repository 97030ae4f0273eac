/* Rotates and funnel shifts by a variable count, and choices on one bit.  */
/* { dg-do run } */

#include "cases.h"

CASE (uint32_t, guarded_rotate)
{
  c &= 31;
  return c ? a << c | a >> (32 - c) : a;
}
/* { dg-final { scan-function-not guarded_rotate {\m(j[a-z]+|b[a-z]+|cmov[a-z]+|isel|and[a-z.]*) } } } */
/* { dg-final { at-most guarded_rotate 1 { target powerpc } } } */

CASE (uint32_t, early_return)
{
  c %= 32;
  if (c == 0)
    return a;
  return a << c | b >> (32 - c);
}
/* { dg-final { scan-function-not early_return {shld} { target sse2 skylake } } } */
/* { dg-final { scan-function-not early_return {\m(j[a-z]+|b[a-z]+) } } } */

/* The guard returns the other operand.  */
CASE (uint32_t, wrong_arm)
{
  c &= 31;
  return c ? a << c | b >> (32 - c) : b;
}
/* { dg-final { scan-function wrong_arm {\m(j[a-z]+|b[a-z]+|cmov[a-z]+|isel)\M} } } */

CASE (uint32_t, two_steps) { return b >> (c & 31) | a << 1 << (~c & 31); }
/* A double shift by cl is slow on all of these.  */
/* { dg-final { scan-function-not two_steps {shrd} { target sse2 skylake znver2 } } } */
/* { dg-final { shorter-than-stock two_steps { target sse2 } } } */

/* At count zero this is a | b, and the next is 0.  */
CASE (uint32_t, zero_gives_both) { return a << (c & 31) | b >> (-c & 31); }
/* { dg-final { same-as-stock zero_gives_both } } */

CASE (uint32_t, zero_cancels) { return a << (c & 31) ^ a >> (-c & 31); }
/* { dg-final { same-as-stock zero_cancels } } */

CASE (uint32_t, doubled_word) { return ((uint64_t)a << 32 | a) >> (c & 31); }
/* { dg-final { scan-function doubled_word {ror|rotlw} { target sse2 znver2 i686 powerpc } } } */

/* The count reaches into the upper word.  */
CASE (uint32_t, doubled_too_far)
{
  return ((uint64_t)a << 32 | a) >> (c & 63);
}
/* { dg-final { scan-function-not doubled_too_far {ror|rotlw} } } */

CASE (uint32_t, masked_rotate)
{
  return (a << (c & 31) | a >> (-c & 31)) & 0xff00;
}
/* { dg-final { scan-function masked_rotate {^rlwnm [^;]*$} { target ppc32 } } } */

CASE (uint16_t, narrow_funnel) { return ((uint32_t)a << 16 | b) >> (c & 15); }
/* { dg-final { no-longer-than-stock narrow_funnel } } */

CASE (uint64_t, wide_rotate) { return a << (c & 63) | a >> (-c & 63); }
/* { dg-final { scan-function-not wide_rotate {\m(j[a-z]+|b[a-z]+[-+]?) } } } */

#ifdef __SIZEOF_INT128__
CASE (unsigned __int128, widest_funnel)
{
  unsigned n = c & 127;
  return n ? a << n | b >> (128 - n) : a;
}
#endif
/* { dg-final { scan-function-not widest_funnel {\mj[a-z]+ } { target sse2 skylake } } } */

CASE (uint32_t, copy_bit) { return a & 0x4000 ? b | 8 : b & ~8U; }
/* { dg-final { at-most copy_bit 2 { target powerpc } } } */
/* { dg-final { scan-function-not copy_bit {\mj[a-z]+ } } } */

CASE (uint32_t, sign_fill) { return a & 0x20 ? a | ~0x3fU : a & 0x3f; }
/* { dg-final { scan-function sign_fill {sar|sra} } } */

/* The test covers two bits.  */
CASE (uint32_t, two_bits) { return a & 0x4100 ? b | 8 : b & ~8U; }
/* { dg-final { same-as-stock two_bits } } */
