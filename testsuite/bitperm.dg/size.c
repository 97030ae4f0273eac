/* At -Os, bytes count.  */
/* { dg-do run } */
/* { dg-options "-Os" } */

#include "cases.h"

CASE (uint64_t, packed)
{
  return (a >> 40 & 0xfffff) | (b & 0xffffff) << 20 | (c & 0xfffff) << 44;
}
/* { dg-final { shorter-than-stock packed } } */
/* { dg-final { scan-function-not packed {rorx|movabs} } } */
