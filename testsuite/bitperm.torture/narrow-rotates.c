/* GCC 12 takes this for a 16-bit rotate, which it is not from 16 to 31.  Where
   GCC has no such rotate it turns that back into the shifts, and is right.  */
/* { dg-do run { target i686 powerpc } } */

#include "cases.h"

CASE (uint16_t, long_count)
{
  uint32_t x = (uint16_t)a;
  uint16_t n = b & 63;
  return n < 32 ? x >> n | x << (-n & 15) : x;
}
