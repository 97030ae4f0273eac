/* Two arms compute the same, or nearly.  What is known or assumed in one does
   not hold after they meet.  */
/* { dg-do run } */

#include "show.h"

#define TAGGED(NAME, TEST, TAG)                                               \
  ALONE void NAME (u8 *out, const u8 *in, unsigned k, size_t n)               \
  {                                                                           \
    for (size_t i = 0; i < n; i++)                                            \
      {                                                                       \
        unsigned tag, part;                                                   \
        if (TEST)                                                             \
          tag = TAG, part = in[i] & 7;                                        \
        else                                                                  \
          tag = TAG, part = in[i] >> 3;                                       \
        out[2 * i] = part;                                                    \
        out[2 * i + 1] = tag;                                                 \
      }                                                                       \
  }

TAGGED (small_first, k < 29, k + 2)
TAGGED (small_second, k > 9, k * 3)

#define HEAD(n) out[n] = head >> (56 - 8 * (n));
#define TAIL(n) out[8 + n] = tail >> (56 - 8 * (n));
#define EXTENDED(NAME, ONE, OTHER)                                            \
  ALONE void NAME (u8 *out, uint64_t head, uint32_t x, int which)             \
  {                                                                           \
    FOUR (HEAD, 0) FOUR (HEAD, 4) int64_t tail = which ? ONE : OTHER;         \
    FOUR (TAIL, 0) FOUR (TAIL, 4)                                             \
  }

EXTENDED (signed_first, (int64_t)(int32_t)(x - 1), (int64_t)(x - 1))
EXTENDED (signed_second, (int64_t)(x - 3), (int64_t)(int32_t)(x - 3))

/* The count has few bits only where the loop's own test has passed.  */
ALONE unsigned
count_from_arm (unsigned x, unsigned n)
{
  unsigned reversed = 0;
  for (unsigned i = 0;; i++)
    {
      unsigned end;
      if (n < 7)
        end = n + 1, reversed = reversed << 1 | (x & 1);
      else
        end = n + 1, reversed = reversed << 1 | (~x & 1);
      x >>= 1;
      if (i + 1 >= end)
        return reversed;
    }
}

int
main (void)
{
  for (unsigned k = 4; k < 200; k += 70)
    {
      SHOW (small_first (output, input, k, 100));
      SHOW (small_second (output, input, k, 100));
    }
  for (int which = 0; which < 2; which++)
    {
      SHOW (signed_first (output, 5, 0x90000004, which));
      SHOW (signed_second (output, 5, 0x90000004, which));
    }
  for (unsigned n = 0; n < 40; n += 3)
    printf ("%x\n", count_from_arm (0x9e3779b9, n));
}
