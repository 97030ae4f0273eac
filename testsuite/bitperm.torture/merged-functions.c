/* GCC splits the body from each function of a pair, and merges the two.  What
   it knows of K in the first is false in the second.  */
/* { dg-do run } */
/* { dg-options "-fipa-icf" } */

#include "show.h"

#define PAIR(NAME, ...)                                                       \
  void NAME##_small (u8 *out, const u8 *in, size_t n, unsigned k)             \
  {                                                                           \
    if (k > 6)                                                                \
      return;                                                                 \
    __VA_ARGS__;                                                              \
    puts ("one"), puts ("two"), puts ("three"), puts ("four");                \
  }                                                                           \
  void NAME##_large (u8 *out, const u8 *in, size_t n, unsigned k)             \
  {                                                                           \
    if (k > 200)                                                              \
      return;                                                                 \
    __VA_ARGS__;                                                              \
    puts ("one"), puts ("two"), puts ("three"), puts ("four");                \
  }

static inline __attribute__ ((always_inline)) void
reverse (u8 *out, unsigned x)
{
  unsigned result = 0;
  for (int i = 0; i < 16; i++)
    result |= (x >> i & 1) << (15 - i);
  out[0] = result >> 8;
}

/* Its argument's range would come from the merged caller.  */
static __attribute__ ((noinline)) void
reverse_apart (u8 *out, unsigned x)
{
  reverse (out, x);
}

PAIR (
    stream, for (size_t i = 0; i < n; i++) {
      out[4 * i] = in[3 * i + 2];
      out[4 * i + 1] = in[3 * i + 1];
      out[4 * i + 2] = in[3 * i];
      out[4 * i + 3] = k + 1;
    })
PAIR (word, reverse (out, k + 1))
PAIR (call, reverse_apart (out, k + 1))

volatile unsigned three = 3, hundred = 100;

#define SHOW_PAIR(NAME)                                                       \
  SHOW (NAME##_small (output, input, hundred, three));                        \
  SHOW (NAME##_large (output, input, hundred, hundred))

int
main (void)
{
  SHOW_PAIR (stream);
  SHOW_PAIR (word);
  SHOW_PAIR (call);
}
