/* The builtins that gather and scatter bits under a constant mask.  */
/* { dg-do run { target bmi2 power10 } } */

#include "cases.h"

#ifdef __BMI2__
#define GATHER __builtin_ia32_pext_di
#define SCATTER __builtin_ia32_pdep_di
#else
#define GATHER __builtin_pextd
#define SCATTER __builtin_pdepd
#endif

/* Where pext may be slow, a shift and a mask do it.  */
CASE (uint64_t, one_field) { return GATHER (a, 0xff0000); }
/* { dg-final { scan-function-not one_field pext { target avx2 znver2 } } } */

CASE (uint64_t, there_and_back)
{
  return SCATTER (GATHER (a, 0x11111111), 0x11111111);
}
/* { dg-final { scan-function-not there_and_back {pext|pdep} } } */

CASE (uint64_t, back_elsewhere)
{
  return SCATTER (GATHER (a, 0x8421084210842109), 0x1111111111111111);
}
/* { dg-final { same-as-stock back_elsewhere { target pext power10 } } } */

CASE (uint64_t, variable_mask) { return SCATTER (GATHER (a, b), b); }
/* { dg-final { same-as-stock variable_mask } } */
