/* Forms that only x86 has.  */
/* { dg-do run { target x86 } } */

#include "cases.h"

CASE (uint64_t, double_shift) { return a << 13 | b >> 51; }
/* { dg-final { scan-function double_shift {sh[lr]d} { target skylake } } } */
/* { dg-final { scan-function-not double_shift {sh[lr]d} { target sse2 before-13 } } } */
/* { dg-final { scan-function-not double_shift {sh[lr]d} { target znver2 before-13 } } } */
/* { dg-final { same-as-stock double_shift { target znver2 since-13 } } } */

CASE (uint64_t, low_byte) { return (a & ~(uint64_t)0xff) | (b >> 56); }
CASE (uint32_t, low_half) { return (a << 5 & 0xffff0000) | (b >> 3 & 0xffff); }
/* { dg-final { scan-function low_half {movw} { target skylake icelake } } } */

CASE (uint64_t, gathered)
{
  return (a >> 2 & 3) | (a >> 7 & 0xc) | (a >> 11 & 0x30) | (a >> 34 & 0xc0);
}
/* { dg-final { scan-function gathered {pext} { target pext } } } */
/* { dg-final { at-most gathered 2 { target pext } } } */
/* { dg-final { scan-function-not gathered {pext} { target avx2 znver2 } } } */

CASE (uint64_t, scattered)
{
  return (a & 7) << 3 | (a & 0x38) << 9 | (a & 0x1c0) << 20
         | (a & 0xe00) << 40;
}
/* { dg-final { scan-function scattered {pdep} { target pext } } } */
/* { dg-final { scan-function-not scattered {pdep} { target avx2 znver2 } } } */

/* The fields change order, so one pext will not do.  */
CASE (uint64_t, out_of_order)
{
  return (a >> 9 & 3) | (a >> 1 & 0xc) | (a >> 31 & 0x30) | (a >> 14 & 0xc0);
}

CASE (uint64_t, wide_field) { return a >> 7 & 0xfffffffffff; }
/* { dg-final { scan-function-not wide_field {bextr} { target avx2 skylake } } } */

CASE (uint32_t, rotate_for_a_shift)
{
  return (a >> 9 & 0xff0) | (b << 7 & 0xff000);
}
/* { dg-final { at-most rotate_for_a_shift 5 { target bmi2 } } } */

CASE (uint64_t, in_a_loop)
{
  for (unsigned n = (c & 7) + 1; n; n--)
    a += (a >> 2 & 3) | (a >> 7 & 0xc) | (a >> 11 & 0x30) | (a >> 34 & 0xc0);
  return a;
}
/* The mask is loaded before the loop's label.  */
/* { dg-final { scan-assembler {movabsq[^:]*:\s+pext} { target pext } } } */
