/* Code around a region: shared values, reassignment, memory, calls, loops.  */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug" } */

#include "cases.h"

#define PACK(x, y)                                                            \
  (((x) >> 3 & 0xf0) | ((x) << 9 & 0xf000) | ((y) >> 7 & 0xf00)               \
   | ((y) >> 1 & 0xf))

uint32_t sink;
volatile uint32_t port;
uint32_t words[64];

__attribute__ ((noipa)) static uint32_t
opaque (uint32_t x)
{
  return x * 3;
}

CASE (uint32_t, middle_value_stays)
{
  uint32_t middle = a >> 3 & 0xf0;
  sink = middle;
  return (PACK (a, b) ^ 1) + sink;
}
/* { dg-final { shorter-than-stock middle_value_stays { target powerpc } } } */

CASE (uint32_t, sum_is_a_source) { return PACK (a + b, a ^ c); }
/* { dg-final { at-most sum_is_a_source 7 { target powerpc } } } */

CASE (uint32_t, reassigned)
{
  for (unsigned n = c & 3; n; n--)
    {
      uint32_t old = a;
      a = PACK (a, b);
      b = PACK (b, old) | old << 16;
    }
  return a ^ b;
}

CASE (uint32_t, volatile_reads)
{
  port = a;
  uint32_t high = port << 8;
  port = b;
  return high | port >> 24;
}

CASE (uint32_t, store_between)
{
  words[1] = a;
  uint32_t first = (c & 0xff00) | (words[b & 1] & 0xff);
  words[c & 1] = b;
  return first | (words[b & 1] & 0xf) << 20 | (c >> 9 & 0xf0000);
}

CASE (uint32_t, across_a_call)
{
  uint32_t before = PACK (a, b);
  return before | PACK (opaque (c), a) << 16;
}

/* Only the low byte is demanded.  */
CASE_TO (uint8_t, uint32_t, stored_byte)
{
  *(volatile uint8_t *)&port = PACK (a, b);
  return *(volatile uint8_t *)&port;
}

CASE (uint32_t, flags_stay_live) { return a < b ? PACK (a, c) : PACK (c, b); }

CASE (uint64_t, two_results)
{
  uint32_t x = a, y = b, t = (x >> 16 ^ y) & 0xffff;
  y ^= t;
  x ^= t << 16;
  return (uint64_t)x * y;
}
/* { dg-final { scan-function-not two_results {xor} { target powerpc } } } */

CASE (uint64_t, in_a_loop)
{
  for (unsigned n = (c & 7) + 1; n; n--)
    a += (a >> 2 & 3) | (a >> 7 & 0xc) | (a >> 11 & 0x30) | (a >> 34 & 0xc0);
  return a;
}

__attribute__ ((noipa)) static uint64_t
consume (uint64_t x)
{
  return x;
}

/* Both results are bound for one register: as an argument, and to return.  */
CASE (uint64_t, same_home)
{
  uint64_t merged = (b & 0xfe00000000000000) | (a & 0x01fffe0000000000)
                    | (b & 0xfffff) << 21 | (b >> 36 & 0x1fffff);
  consume ((int8_t)merged);
  return merged;
}

/* The second result's addition must not join the first, which its operand
 * needs.  */
CASE (uint64_t, operand_comes_late)
{
  uint32_t high = 0, x = c;
  for (int i = 0; i < 32; i++, x >>= 2)
    high = high * 2 + (x & 1);
  uint32_t low = __builtin_bswap32 (high) & 0xf0f0f0f;
  low = (low | low << 4) & 0x9792bf8e;
  return low + 3 * (uint64_t)high + 3 * (uint64_t)low + (c ^ a ^ b);
}
