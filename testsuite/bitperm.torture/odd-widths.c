/* Integers whose width is no power of two have no rotate.  */
/* { dg-do run } */

#include "cases.h"

/* Arithmetic on such a bit-field keeps its width.  */
#define BIT_FIELD(WIDTH)                                                      \
  struct                                                                      \
  {                                                                           \
    unsigned long long v : WIDTH;                                             \
  }
#define BIT_INT(WIDTH)                                                        \
  struct                                                                      \
  {                                                                           \
    unsigned _BitInt(WIDTH) v;                                                \
  }

#define ROTATES(KIND, WIDTH)                                                  \
  CASE (uint64_t, apart_##KIND##WIDTH)                                        \
  {                                                                           \
    KIND (WIDTH) x = { a }, y = { b };                                        \
    return x.v << 8 ^ y.v ^ x.v >> (WIDTH - 8);                               \
  }                                                                           \
  CASE (uint64_t, variable_##KIND##WIDTH)                                     \
  {                                                                           \
    KIND (WIDTH) x = { a }, y = { b };                                        \
    unsigned n = c % WIDTH;                                                   \
    return n ? x.v << n | y.v >> (WIDTH - n) : x.v;                           \
  }                                                                           \
  CASE (uint64_t, product_##KIND##WIDTH)                                      \
  {                                                                           \
    KIND (WIDTH) x = { a }, nine = { 9 }, merged = { 9 << 7 };                \
    return x.v * merged.v | x.v * nine.v >> (WIDTH - 7);                      \
  }                                                                           \
  CASE (uint64_t, reversed_##KIND##WIDTH)                                     \
  {                                                                           \
    KIND (WIDTH) x = { a }, result = { 0 };                                   \
    for (int i = 0; i < WIDTH; i++)                                           \
      result.v = result.v << 1 | (x.v >> i & 1);                              \
    return result.v ^ result.v >> (WIDTH / 2);                                \
  }

ROTATES (BIT_FIELD, 33)
ROTATES (BIT_FIELD, 40)
ROTATES (BIT_FIELD, 56)

#ifdef __BITINT_MAXWIDTH__
ROTATES (BIT_INT, 24)
ROTATES (BIT_INT, 32)
ROTATES (BIT_INT, 40)
ROTATES (BIT_INT, 96)
ROTATES (BIT_INT, 128)
ROTATES (BIT_INT, 200)
#endif
