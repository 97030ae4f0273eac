/* Loops that only move bits, and whose count is known only when they run.  */
/* { dg-do run } */

#include "cases.h"

CASE (uint32_t, low_bits_reversed)
{
  uint32_t reversed = 0;
  for (int n = b & 15; n > 0; n--, a >>= 1)
    reversed = reversed << 1 | (a & 1);
  return reversed;
}
/* { dg-final { is-branchless low_bits_reversed } } */

CASE (uint32_t, reversed_by_index)
{
  uint32_t reversed = 0;
  int bits = 9 + (b & 7);
  for (int i = 0; i < bits; i++)
    if (a >> i & 1)
      reversed |= 1U << (bits - 1 - i);
  return reversed;
}
/* { dg-final { is-branchless reversed_by_index } } */

/* Counts of zero, below it and past the width take the loop.  */
CASE (uint64_t, any_count_reversed)
{
  for (int n = (int)(b % 80) - 5; n > 0; n--, a >>= 1)
    c = c << 1 | (a & 1);
  return c ^ a;
}
/* { dg-final { keeps-loop any_count_reversed } } */
/* { dg-final { scan-function any_count_reversed {bswap|pshufb} { target x86_64 } } } */

CASE (uint32_t, rotated_by_steps)
{
  for (unsigned n = b & 1023; n; n--)
    a = a << 3 | a >> 29;
  return a;
}
/* { dg-final { is-branchless rotated_by_steps } } */

CASE (uint32_t, twelve_bits_rotated)
{
  a &= 0xfff;
  for (unsigned i = 0; i < (b & 15); i++)
    a = (a >> 1 | a << 11) & 0xfff;
  return a;
}
/* { dg-final { is-branchless twelve_bits_rotated } } */

CASE (uint32_t, shifted_by_steps)
{
  int32_t x = a;
  for (unsigned i = 0; i < (b & 31); i++)
    x >>= 1;
  return x;
}
/* { dg-final { is-branchless shifted_by_steps { target lp64 } } } */

CASE (uint32_t, through_carry)
{
  uint16_t x = a;
  unsigned carry = c & 1;
  for (unsigned i = 0; i < (b & 31); i++)
    {
      unsigned out = x >> 15;
      x = x << 1 | carry;
      carry = out;
    }
  return x | carry << 16;
}
/* { dg-final { is-branchless through_carry { target lp64 } } } */

/* One bit feeds back.  */
CASE (uint32_t, shift_register)
{
  for (unsigned i = 0; i < (b & 31); i++)
    a = a << 1 | ((a >> 31 ^ a >> 21) & 1);
  return a;
}
/* { dg-final { keeps-loop shift_register } } */

/* The halves move at different rates.  */
CASE (uint32_t, two_rates)
{
  for (unsigned i = 0; i < (b & 7); i++)
    a = (a << 1 & 0xffff) | (a >> 2 & 0x3fff0000);
  return a;
}
/* { dg-final { keeps-loop two_rates } } */
