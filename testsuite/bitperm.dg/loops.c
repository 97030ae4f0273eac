/* The ways to spell a permutation: loops, branches, calls and memory.  */
/* { dg-do run } */

#include "cases.h"
#include <string.h>

static const uint8_t table[16]
    = { 7, 12, 1, 9, 14, 3, 0, 10, 5, 15, 2, 8, 13, 6, 11, 4 };
uint8_t writable[16]
    = { 7, 12, 1, 9, 14, 3, 0, 10, 5, 15, 2, 8, 13, 6, 11, 4 };

#define BY_TABLE(TABLE)                                                       \
  uint32_t result = 0;                                                        \
  for (int i = 0; i < 16; i++)                                                \
    result = result << 1 | (a >> (TABLE)[i] & 1);                             \
  return result;

CASE (uint32_t, by_table){ BY_TABLE (table) }
/* { dg-final { is-branchless by_table } } */
/* { dg-final { scan-function-not by_table {table} } } */

CASE (uint32_t, table_may_change)
{
  BY_TABLE (writable)
}
/* { dg-final { scan-function table_may_change {writable|\.L} } } */

__attribute__ ((no_bitperm)) CASE (uint32_t, exempt){ BY_TABLE (table) }
/* { dg-final { keeps-loop exempt } } */

CASE (uint32_t, reversed_in_stages)
{
  uint32_t x = a, mask = ~0U;
  for (int shift = 16; shift; shift >>= 1)
    {
      mask ^= mask << shift;
      x = (x >> shift & mask) | (x << shift & ~mask);
    }
  return x;
}
/* { dg-final { is-branchless reversed_in_stages } } */

#define SPREAD_IN_STAGES(X)                                                   \
  uint32_t x = (X);                                                           \
  for (int shift = 8; shift; shift /= 2)                                      \
    x = (x | x << shift) & ~0U / ((1U << shift) + 1);                         \
  return x;

CASE (uint32_t, spread_in_stages){ SPREAD_IN_STAGES (a & 0xffff) }
/* { dg-final { is-branchless spread_in_stages } } */

CASE (uint32_t, stages_collide){ SPREAD_IN_STAGES (a) }

CASE (uint32_t, local_table)
{
  int order[16] = { 7, 12, 1, 9, 14, 3, 0, 10, 5, 15, 2, 8, 13, 6, 11, 4 };
  BY_TABLE (order)
}
/* { dg-final { is-branchless local_table } } */

CASE (uint32_t, shifted_out)
{
  uint32_t result = 0;
  for (uint32_t bit = 1; bit; bit <<= 1, a >>= 1)
    result = result * 2 + (a & 1);
  return result;
}
/* { dg-final { is-branchless shifted_out } } */

CASE (uint32_t, ends_early)
{
  uint32_t result = 0;
  for (; a; a >>= 1)
    result = result << 1 | (a & 1);
  return result;
}
/* { dg-final { keeps-loop ends_early } } */

CASE (uint64_t, nested)
{
  uint64_t result = 0;
  for (int row = 0; row < 8; row++)
    for (int column = 0; column < 8; column++)
      if (a & 1ULL << (8 * row + column))
        result |= 1ULL << (8 * column + 7 - row);
  return result;
}
/* { dg-final { is-branchless nested } } */

CASE (uint32_t, bits_collide)
{
  uint32_t result = 0;
  for (int i = 0; i < 32; i++)
    result |= (a >> i & 1) << i / 2;
  return result;
}
/* { dg-final { keeps-loop bits_collide { target sse2 i686 powerpc } } } */

CASE (uint32_t, many_steps)
{
  for (int i = 0; i < 512; i++)
    a = (a << 3 | a >> 29) ^ 1U << i % 32;
  return a;
}
/* { dg-final { is-branchless many_steps } } */

CASE (uint32_t, too_many_steps)
{
  for (int i = 0; i < 50000; i++)
    a = a << 3 | a >> 29;
  return a;
}
/* { dg-final { keeps-loop too_many_steps } } */

CASE (uint32_t, two_results)
{
  uint32_t even = 0, odd = 0;
  for (int i = 0; i < 16; i++)
    {
      even |= (a >> 2 * i & 1) << i;
      odd |= (a >> (2 * i + 1) & 1) << i;
    }
  return even * b + odd;
}
/* { dg-final { is-branchless two_results } } */

CASE (uint32_t, flags)
{
  uint32_t result = a & 0x40 ? 0x100 : 0;
  if (a & 2)
    result |= 0x10;
  if (!(a & 4))
    result |= 0x20;
  if ((int32_t)b < 0)
    result += 0x40;
  return result | !!(a & 0x1000);
}
/* { dg-final { is-branchless flags } } */

volatile int counter;
CASE (uint32_t, arm_has_effect)
{
  uint32_t result = 0;
  if (a & 2)
    result |= 0x10, counter++;
  return result;
}
/* { dg-final { same-as-stock arm_has_effect } } */

static uint32_t
permute (uint32_t x, const uint8_t *order, int count)
{
  uint32_t result = 0;
  while (count--)
    result = result << 1 | (x >> *order++ & 1);
  return result;
}

CASE (uint32_t, calls)
{
  return permute (a, table, 16) * permute (b, table + 2, 13)
         + permute (c, table + 1, 12);
}
/* { dg-final { is-branchless calls } } */
/* { dg-final { scan-function-not calls {permute} } } */

CASE (uint32_t, calls_blindly)
{
  return permute (a, writable, 16) + permute (b, table, c & 15);
}

CASE (uint32_t, array_of_bits)
{
  uint8_t in[32], out[16];
  uint32_t result = 0;
  for (int i = 0; i < 32; i++)
    in[i] = a >> i & 1;
  for (int i = 0; i < 16; i++)
    out[i] = in[2 * table[i]];
  for (int i = 0; i < 16; i++)
    result |= (uint32_t)out[i] << i;
  return result;
}
/* { dg-final { is-branchless array_of_bits } } */

/* The array has another reader, so it must still be filled.  */
CASE (uint32_t, array_is_read)
{
  uint8_t in[32];
  uint32_t result = 0;
  for (int i = 0; i < 32; i++)
    in[i] = a >> i & 1;
  for (int i = 0; i < 16; i++)
    result |= (uint32_t)in[table[i]] << i;
  return result + in[b & 31];
}

__attribute__ ((noipa)) static void
spoil (uint8_t *bytes)
{
  bytes[3] ^= 1;
}

CASE (uint32_t, array_escapes)
{
  uint8_t in[32];
  uint32_t result = 0;
  for (int i = 0; i < 32; i++)
    in[i] = a >> i & 1;
  spoil (in);
  for (int i = 0; i < 16; i++)
    result |= (uint32_t)in[table[i]] << i;
  return result;
}

CASE (uint64_t, through_memcpy)
{
  uint8_t in[8], out[8];
  memcpy (in, &a, 8);
  for (int i = 0; i < 8; i++)
    out[i] = in[(i + 3) % 8];
  memcpy (&a, out, 8);
  return a;
}
/* { dg-final { at-most through_memcpy 1 { target bmi2 ppc64 } } } */

__attribute__ ((noipa)) uint32_t
from_bytes (const uint8_t *key)
{
  uint32_t result = 0;
  for (int i = 0; i < 16; i++)
    result = result << 1 | (key[table[i] / 8] >> table[i] % 8 & 1);
  return result;
}
/* { dg-final { is-branchless from_bytes } } */
CASE (uint32_t, of_bytes) { return from_bytes ((const uint8_t *)&a); }

typedef struct
{
  uint32_t x[64];
} block;

CASE (block, streamed)
{
  for (int n = 0; n < 64; n++)
    {

      uint32_t result = 0;
      for (int i = 0; i < 32; i++)
        result |= (b.x[n] >> (i ^ 3) & 1) << i;
      a.x[n] = result;
    }
  return a;
}
/* { dg-final { scan-function streamed {psrl|pshufb|gf2p8|vsr|vrl|vperm} { target x86_64 ppc64 } } } */

/* The vectoriser compares the two plans, and GCC 16 checks their hashes.  */
CASE (uint64_t, two_plans)
{
  uint64_t result = 0;
  for (int i = 0; i < 64; i++)
    result = result << 1 | (c >> (i * 27 % 64 ^ i / 8) & 1);
  a = a & 0x8000000000 ? a | ~0xffffffffffULL : a & 0xffffffffff;
  return result + (result ^ a ^ b);
}
/* { dg-final { is-branchless two_plans } } */

/* As in SHA-1, whose words would only be spilled again.  */
CASE (block, swapped_schedule)
{
  uint32_t words[16];
  for (int i = 0; i < 16; i++)
    words[i] = __builtin_bswap32 (((uint32_t *)&b)[i]);
  ((uint32_t *)&a)[0] = words[3] + words[5] * words[11];
  return a;
}
/* { dg-final { no-longer-than-stock swapped_schedule { target skylake i686 } } } */
/* { dg-final { is-branchless swapped_schedule { target sse2 } } } */

/* GCC 14 builds one of these masks in a mode other than that of its note.  */
CASE (block, many_masks)
{
  for (int i = 0; i < 32; i++)
    {
      uint32_t x = (int8_t)a.x[i] & 0xe9004e;
      x = (x | x << 8) & 0x9d90207a;
      uint32_t swapped = (x ^ x >> 1) & 0x55555555;
      a.x[i] = x ^ swapped ^ swapped << 1;
    }
  return a;
}
