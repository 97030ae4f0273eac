/* Chains of AltiVec intrinsics with constant controls.  */
/* { dg-do run { target ppc64 } } */

#include "vectors.h"

#include <altivec.h>

typedef vector unsigned char bytes;

CASE (bytes, two_shifts)
{
  bytes x = vec_sld (a, a, 3);
  return vec_sld (x, x, 6);
}
/* { dg-final { at-most two_shifts 1 } } */

CASE (bytes, permute_is_a_merge)
{
  return vec_perm (
      a, b, (bytes){ 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23 });
}
/* { dg-final { scan-function permute_is_a_merge {^vmrg[lh]b [^;]*$} } } */

/* The lane must still be the right one when it is extracted afterwards.  */
CASE_TO (uint32_t, u32x4, merge_then_extract)
{
  u32x4 x = (u32x4)vec_perm (
      (bytes)a, (bytes)b,
      (bytes){ 0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23 });
  return x[1] + 3 * x[2];
}

CASE (bytes, variable_permute) { return vec_perm (a, b, c); }
/* { dg-final { same-as-stock variable_permute } } */
