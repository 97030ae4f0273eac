/* On little-endian PowerPC, GCC 12.2 reads the wrong lane from a merge.  */
/* { dg-do run { target ppc64 } } */

#include "vectors.h"
#include <altivec.h>

#define LANE_OF(TYPE, MERGE, LANE)                                            \
  CASE_TO (unsigned, TYPE, TYPE##_##MERGE##LANE)                              \
  {                                                                           \
    return vec_##MERGE (a, b)[LANE];                                          \
  }
#define LANES_OF(TYPE)                                                        \
  LANE_OF (TYPE, mergeh, 0)                                                   \
  LANE_OF (TYPE, mergeh, 3) LANE_OF (TYPE, mergel, 1) LANE_OF (TYPE, mergel, 2)

LANES_OF (u8x16)
LANES_OF (u16x8)
LANES_OF (u32x4)

CASE_TO (float, u32x4, of_floats)
{
  return vec_mergeh ((f32x4)(a >> 2), (f32x4)(b >> 2))[0];
}

CASE_TO (unsigned, i32x4, through_cast)
{
  return ((u32x4)__builtin_shuffle (a, b, (u32x4){ 0, 4, 1, 5 }))[0];
}

/* It is repaired even where nothing else is touched.  */
#if __has_attribute(no_bitperm)
__attribute__ ((no_bitperm)) unsigned exempt (u32x4, u32x4, u32x4);
#endif
CASE_TO (unsigned, u32x4, exempt) { return vec_mergeh (a, b)[0]; }

/* The repair leaves no trace on a merge that was right.  */
CASE (u32x4, whole) { return vec_mergeh (a, b) + c; }
/* { dg-final { same-as-stock whole } } */
