/* On AVX-512, combine joins the mask and OR, and GCC 12.2 crashed on that.  */
/* { dg-do run { target x86_64 ppc64 } } */
/* { dg-options "-O1" } */

#include "vectors.h"

CASE (u16x8, mask_and_merge) { return ((a + c) >> 15 & 0x33) | (b & 0xcc); }
/* { dg-final { no-longer-than-stock mask_and_merge { target bmi2 ppc64 } } } */
/* { dg-final { scan-function-not mask_and_merge {pand.*pand} { target sse2 sse4 } } } */
