/* no_bitperm.  */
/* { dg-do run } */

#include "cases.h"

#if __has_attribute(no_bitperm)
#define EXEMPT __attribute__ ((no_bitperm))
#else
#define EXEMPT
#endif

#define PACK(x)                                                               \
  (((x) >> 3 & 0xf0) | ((x) << 9 & 0xf000) | ((x) >> 3 & 0xf000000)           \
   | ((x) << 29 & 0xe0000000))

CASE (uint32_t, plain) { return PACK (a); }
/* { dg-final { shorter-than-stock plain } } */

EXEMPT uint32_t exempt (uint32_t, uint32_t, uint32_t);
CASE (uint32_t, exempt) { return PACK (a); }
/* { dg-final { same-as-stock exempt } } */

EXEMPT static inline uint32_t
inlined (uint32_t x)
{
  return PACK (x);
}

CASE (uint32_t, caller) { return inlined (a) * b; }
/* { dg-final { same-as-stock caller } } */
