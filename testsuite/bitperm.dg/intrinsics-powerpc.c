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

/* Had this become GCC 12's own merge, the wrong lanes would be extracted.  */
CASE_TO (uint32_t, u32x4, merge_then_extract)
{
  bytes turned = vec_sld ((bytes)a, (bytes)a, 8);
  u32x4 x = __builtin_shuffle ((u32x4)turned, b, (u32x4){ 2, 4, 3, 5 });
  return x[1] + 3 * x[2] + (x + c)[0];
}

CASE (bytes, variable_permute) { return vec_perm (a, b, c); }
/* { dg-final { same-as-stock variable_permute } } */
