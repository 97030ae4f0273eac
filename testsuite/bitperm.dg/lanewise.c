/* The same move of bits in every lane.  */
/* { dg-do run { target x86_64 ppc64 } } */

#include "vectors.h"

CASE (u32x4, swapped_bytes)
{
  return a >> 24 | (a >> 8 & 0xff00) | (a & 0xff00) << 8 | a << 24;
}
/* { dg-final { at-most swapped_bytes 1 { target sse4 bmi2 power9 power10 } } } */

CASE (u8x16, reversed_bits)
{
  a = a >> 4 | a << 4;
  a = (a >> 2 & 0x33) | (a & 0x33) << 2;
  return (a >> 1 & 0x55) | (a & 0x55) << 1;
}
/* { dg-final { scan-function reversed_bits {^vgf2p8affineqb [^;]*$} { target icelake } } } */
/* { dg-final { scan-function reversed_bits {pshufb.*pshufb} { target sse4 avx2 } } } */
/* { dg-final { shorter-than-stock reversed_bits } } */

CASE (u32x4, inserted) { return (a & ~0x3800U) | (b << 11 & 0x3800); }
/* { dg-final { scan-function inserted {vrlwmi} { target power9 power10 } } } */
/* { dg-final { at-most inserted 2 { target avx512 icelake } } } */

/* QEMU 7.2 gets vrldmi wrong on some hosts.  */
CASE (u64x2, inserted_wide) { return (a & ~0x3800UL) | (b << 11 & 0x3800); }
/* { dg-final { scan-function-not inserted_wide {vrldmi} } } */
/* { dg-final { no-longer-than-stock inserted_wide } } */

/* The fields overlap.  */
CASE (u16x8, overlapping) { return a >> 3 | b << 5; }
/* { dg-final { same-as-stock overlapping } } */
