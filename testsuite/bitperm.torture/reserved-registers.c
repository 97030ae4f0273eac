/* No instruction is used whose register the user has taken.  From release 15,
   GCC crashes on this by itself.  */
/* { dg-do compile { target x86 powerpc before-15 } } */
/* { dg-options "-march=haswell -ffixed-ecx" { target x86 } } */
/* { dg-options "-ffixed-cr0" { target powerpc } } */

#include <stdint.h>

/* The count of shld is in %cl.  */
unsigned long
funnel (unsigned long a, unsigned long b, int n)
{
  return n ? a << n | b >> (8 * sizeof a - n) : a;
}
/* { dg-final { scan-function-not funnel {%cl} } } */

uint16_t
narrow_funnel (uint16_t a, uint16_t b, int n)
{
  return ((uint32_t)a << 16 | b) >> (n & 15);
}
/* { dg-final { scan-function-not narrow_funnel {%cl} } } */

/* andi. sets cr0.  */
uint32_t
late_mask (uint32_t a, uint32_t b, uint32_t c)
{
  return (a & 0x1) | (b << 8 & 0x8000) | (c >> 3 & 0x0400) | (a >> 9 & 0x10);
}
/* { dg-final { scan-function-not late_mask {andi\.} } } */
