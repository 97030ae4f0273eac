/* Scanning a database column whose values are packed into five bits each.  */

#include "bench.h"

enum
{
  BITS = 5,
  GROUPS = 50000
};

/* Eight values to a word, and the same values in bytes.  */
static uint64_t packed[GROUPS];
static uint8_t values[GROUPS][8], matches[GROUPS];

static uint64_t
unpack (uint64_t group)
{
  uint64_t bytes = 0;
  for (int i = 0; i < 8; i++)
    bytes |= (group >> BITS * i & ((1 << BITS) - 1)) << 8 * i;
  return bytes;
}

static uint8_t
top_bits (uint64_t bytes)
{
  uint8_t bits = 0;
  for (int i = 0; i < 8; i++)
    if (bytes >> (8 * i + 7) & 1)
      bits |= 1 << i;
  return bits;
}

/* Mark the values that are at least 11.  */
static uint64_t
scan (void)
{
  uint64_t hash = 0;
  for (int n = 0; n < GROUPS; n++)
    {
      matches[n]
          = top_bits (unpack (packed[n]) + (128 - 11) * 0x0101010101010101);
      hash = 3 * hash + matches[n];
    }
  return hash;
}

int
main (void)
{
  for (int n = 0; n < GROUPS; n++)
    for (int i = 0; i < 8; i++)
      packed[n] |= (uint64_t)(values[n][i] = random_word () >> (64 - BITS))
                   << BITS * i;
  scan ();
  for (int n = 0; n < GROUPS; n++)
    for (int i = 0; i < 8; i++)
      expect ("a match", matches[n] >> i & 1, values[n][i] >= 11);
  measure ("column-scan", scan);
}
