/* The body of a loop must not be read again with the values of its last turn,
   as it was when another loop followed.  */
/* { dg-do run } */

#include "cases.h"

__attribute__ ((noipa)) static uint64_t
digest (const uint8_t *bytes, uint64_t word)
{
  for (int i = 0; i < 4; i++)
    word = word * 257 + bytes[i];
  return word;
}

#define THEN_REVERSE(X)                                                       \
  uint32_t reversed = 0;                                                      \
  for (int i = 0; i < 32; i++)                                                \
  reversed |= (uint32_t)((X) >> i & 1) << (31 - i)

CASE (uint64_t, inner_loop)
{
  uint8_t planes[4];
  for (int plane = 0; plane < 4; plane++)
    {
      unsigned bits = 0;
      for (int pixel = 0; pixel < 8; pixel++)
        bits |= (a >> (4 * pixel + plane) & 1) << pixel;
      planes[plane] = bits;
    }
  THEN_REVERSE (b);
  return digest (planes, reversed);
}

CASE (uint32_t, load_in_loop)
{
  uint8_t picked[4];
  union
  {
    uint32_t word;
    uint8_t byte[4];
  } view;
  for (int i = 0; i < 4; i++)
    {
      view.word = a >> 5 * i;
      picked[i] = view.byte[i & 1];
    }
  THEN_REVERSE (b);
  return digest (picked, reversed);
}

CASE (uint64_t, both_go)
{
  uint64_t word = 0;
  for (int i = 0; i < 4; i++)
    {
      uint8_t byte = 0;
      for (int bit = 0; bit < 8; bit++)
        byte = byte << 1 | (a >> (8 * i + bit) & 1);
      word = word << 8 | byte;
    }
  THEN_REVERSE (b);
  return word * 3 + reversed;
}
/* { dg-final { is-branchless both_go { target x86 powerpc for-speed } } } */

/* The nest runs to its end but must stay, so its inner loop is tried alone. */
CASE (uint32_t, nest_stays)
{
  uint32_t folded = 0;
  for (int i = 0; i < 4; i++)
    {
      uint32_t bits = 0;
      for (int bit = 0; bit < 8; bit++)
        bits = bits << 1 | (a >> (4 * bit + i) & 1);
      folded ^= bits << i;
    }
  THEN_REVERSE (folded);
  return reversed;
}
