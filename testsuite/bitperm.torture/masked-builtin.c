/* The operand that a full mask ignores must outlive the call.  */
/* { dg-do run { target icelake } } */

#include "vectors.h"

VECTOR (i16x32, short, 32);

CASE (i16x32, passed_through)
{
  i16x32 turned = __builtin_shuffle (b, (i16x32){ 3, 2, 1 });
  i16x32 first
      = __builtin_ia32_permvarhi512_mask (a, (i16x32){ 7, 9, 30 }, turned, -1);
  return first * __builtin_shuffle (turned, (i16x32){ 2, 1, 0, 3 });
}
