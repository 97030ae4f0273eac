/* Constant tables of bit-fields, which were misread on big-endian targets.  */
/* { dg-do run } */

#include "cases.h"

struct wire
{
  unsigned from : 12, to : 11, is_inverted : 1;
  int spare : 8;
};

#define WIRES                                                                 \
  {                                                                           \
    { 3, 0, 1, -1 }, { 9, 1, 0, 2 }, { 30, 2, 1, 3 }, { 6, 19, 0, -4 },       \
        { 17, 4, 0, 5 }, { 1, 25, 1, 6 }, { 21, 6, 0, 7 },                    \
    {                                                                         \
      12, 7, 1, 8                                                             \
    }                                                                         \
  }

static const struct wire wires[8] = WIRES;

#define BY_WIRES(TABLE)                                                       \
  uint32_t result = 0;                                                        \
  for (int i = 0; i < 8; i++)                                                 \
    result |= ((a >> (TABLE)[i].from & 1) ^ (TABLE)[i].is_inverted)           \
              << (TABLE)[i].to;                                               \
  return result;

CASE (uint32_t, local_table)
{
  struct wire own[8] = WIRES;
  BY_WIRES (own)
}
/* { dg-final { is-branchless local_table { target x86 powerpc for-speed } } } */

CASE (uint32_t, static_table){ BY_WIRES (wires) }
/* { dg-final { is-branchless static_table { target x86 powerpc for-speed } } } */

CASE (uint32_t, by_bytes)
{
  uint32_t result = 0;
  for (unsigned i = 0; i < sizeof wires; i++)
    result |= (a >> (((const uint8_t *)wires)[i] & 31) & 1) << i;
  return result;
}

/* An address has no bytes until the program is linked.  */
CASE (uint32_t, with_names)
{
  static const struct
  {
    const char *name;
    unsigned from : 7, to : 9, is_inverted : 1;
  } named[8]
      = { { "a", 3, 0 },  { "b", 9, 1, 1 }, { "c", 30, 2 }, { "d", 6, 19 },
          { "e", 17, 4 }, { "f", 1, 25 },   { "g", 21, 6 }, { "h", 12, 7 } };
  BY_WIRES (named)
}
