/* Forms that only PowerPC has.  */
/* { dg-do run { target powerpc } } */

#include "cases.h"

/* GCC 12.2 prints this insert as rldimi.  */
CASE (uint32_t, wrap_insert)
{
  return ((a << 24 | a >> 8) & 0xff0000ff) | (b & 0x00ffff00);
}

/* It is repaired even where nothing else is touched.  */
#if __has_attribute(no_bitperm)
__attribute__ ((no_bitperm))
uint32_t exempt_wrap_insert (uint32_t, uint32_t, uint32_t);
#endif
CASE (uint32_t, exempt_wrap_insert)
{
  return ((a << 24 | a >> 8) & 0xff0000ff) | (b & 0x00ffff00);
}
/* { dg-final { scan-function-not exempt_wrap_insert {rldimi [0-9]+,[0-9]+,24} } } */

CASE (uint64_t, both_halves)
{
  uint64_t word = (uint32_t)a << 5 | (uint32_t)a >> 27;
  return word << 32 | word;
}
/* { dg-final { scan-function both_halves {^rlwinm 3,3,5,1,0$} { target ppc64 } } } */

/* A word rotate whose mask wraps would fill the upper half.  */
CASE (uint64_t, wrap_mask_extended)
{
  return ((uint32_t)a << 12 | (uint32_t)a >> 20) & 0xff0000ff;
}

CASE (uint64_t, extended_word_insert)
{
  uint32_t turned = (uint32_t)b << 9 | (uint32_t)b >> 23;
  return (a & ~(uint64_t)0xffff0) | (turned & 0xffff0);
}
/* { dg-final { at-most extended_word_insert 1 } } */

/* One mask clears all the gaps at the end.  */
CASE (uint32_t, late_mask)
{
  return (a & 0x1111) | (b << 8 & 0x8000) | (c >> 3 & 0x0400);
}
/* { dg-final { scan-function late_mask {andi\.} } } */
/* { dg-final { at-most late_mask 3 } } */

CASE (uint64_t, and_part) { return (a >> 1 & 0x5555) | (b << 3 & 0xaaaa); }
/* { dg-final { at-most and_part 5 { target ppc64 } } } */

CASE (uint64_t, gathered)
{
  return (a >> 2 & 3) | (a >> 7 & 0xc) | (a >> 11 & 0x30) | (a >> 14 & 0xc0)
         | (a >> 17 & 0x300) | (a >> 20 & 0xc00);
}
/* { dg-final { scan-function gathered {pextd} { target power10 } } } */
