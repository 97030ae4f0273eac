/* Fields packed into a word.  */
/* { dg-do run } */

#include "cases.h"

CASE (uint32_t, pack_three)
{
  return (a & 0xff) << 24 | (b >> 3 & 0xfff) << 12 | c >> 20;
}
/* { dg-final { at-most pack_three 3 { target powerpc } } } */

/* The middle field is painted over one insert of both outer ones.  */
CASE (uint32_t, overpaint)
{
  return (a & 0xf000000f) | (b << 2 & 0x0ff00ff0) | (c >> 5 & 0x000ff000);
}
/* { dg-final { at-most overpaint 2 { target powerpc } } } */

CASE (uint32_t, wrapping_mask)
{
  return (a << 7 & 0xf0000000) | (a >> 25 & 0x3f);
}
/* { dg-final { at-most wrapping_mask 1 { target ppc32 } } } */
/* { dg-final { at-most wrapping_mask 2 { target ppc64 bmi2 } } } */

CASE (uint32_t, joined_by_plus_and_xor)
{
  return ((a >> 4 & 0xff) + (a << 9 & 0xf0000)) ^ (a & 0x3c) * 0x400000;
}
/* { dg-final { scan-function-not joined_by_plus_and_xor {add|xor} { target powerpc } } } */

/* The fields overlap in one bit, so the addition can carry.  */
CASE (uint32_t, plus_that_carries) { return (a & 0x1ff) + (b << 8); }
/* { dg-final { same-as-stock plus_that_carries } } */

CASE (uint32_t, or_that_overlaps) { return a >> 3 | b << 28; }
/* { dg-final { same-as-stock or_that_overlaps } } */

CASE (uint64_t, wide_fields)
{
  return (a >> 40 & 0xfffff) | (b & 0xffffff) << 20 | (c & 0xfffff) << 44;
}
/* { dg-final { at-most wide_fields 3 { target ppc64 } } } */
/* { dg-final { shorter-than-stock wide_fields } } */

CASE (uint64_t, wide_sum)
{
  return (a >> 3 & 0xff000000000) + (b << 7 & 0xfff80) + (c & 0xf0000000);
}
/* { dg-final { scan-function-not wide_sum {addc|adc} } } */

CASE (uint64_t, wide_sum_that_carries)
{
  return (a & 0xffffffffff) + (b & 0xff80000000);
}
/* { dg-final { scan-function wide_sum_that_carries {addc|adc} { target ilp32 } } } */

CASE (uint32_t, ones_and_inversions)
{
  return (~a >> 8 & 0xff) | 0x300 | (a & 0xf) << 12
         | (~a >> 4 & 0xf) << 10 << 6;
}
/* { dg-final { shorter-than-stock ones_and_inversions { target powerpc } } } */

/* The immediate of a RISC-V branch.  */
CASE_TO (int32_t, uint32_t, sign_copies)
{
  return ((int32_t)a >> 31 & ~0xfff) | (a << 4 & 0x800) | (a >> 20 & 0x7e0)
         | (a >> 7 & 0x1e);
}
/* { dg-final { shorter-than-stock sign_copies { target powerpc } } } */

CASE (uint32_t, swapped_and_masked)
{
  return a << 24 | (a << 8 & 0xff0000) | (a >> 8 & 0xf700) | (a >> 24 & 0x7f);
}
/* { dg-final { scan-function swapped_and_masked {bswap|br[wd]} { target x86 power10 } } } */

/* The middle value cancels, leaving a plain exchange of two fields.  */
CASE (uint32_t, delta_swap)
{
  uint32_t t = (a ^ a >> 16) & 0xffff;
  return a ^ t ^ t << 16;
}
/* { dg-final { at-most delta_swap 1 { target powerpc bmi2 } } } */

/* Here the mask meets its own shifted copy, and nothing cancels.  */
CASE (uint32_t, delta_overlap)
{
  uint32_t t = (a ^ a >> 4) & 0x00f801f0;
  return a ^ t ^ t << 4;
}
/* { dg-final { same-as-stock delta_overlap } } */

CASE_TO (uint32_t, uint8_t, narrow_arguments)
{
  return a | b << 8 | c << 16 | (uint32_t)(a >> 4) << 24;
}
/* { dg-final { at-most narrow_arguments 3 { target powerpc } } } */
