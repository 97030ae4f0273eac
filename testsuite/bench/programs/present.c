/* PRESENT with an 80-bit key, as its designers state it.  */

#include "bench.h"

static const uint8_t box[16]
    = { 12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2 };
static uint64_t round_keys[32];

/* The key is HIGH above the 16 bits of LOW.  */
static void
set_key (uint64_t high, uint64_t low)
{
  for (uint64_t round = 1; round <= 32; round++)
    {
      round_keys[round - 1] = high;
      uint64_t turned = high << 61 | low << 45 | high >> 19;
      low = (high >> 3 & 0xffff) ^ (round & 1) << 15;
      high = ((uint64_t)box[turned >> 60] << 60 | (turned << 4 >> 4))
             ^ round >> 1;
    }
}

static uint64_t
substitute (uint64_t state)
{
  uint64_t output = 0;
  for (int at = 0; at < 64; at += 4)
    output |= (uint64_t)box[state >> at & 15] << at;
  return output;
}

static uint64_t
permute (uint64_t state)
{
  uint64_t output = 0;
  for (int i = 0; i < 64; i++)
    output |= (state >> i & 1) << (i == 63 ? 63 : 16 * i % 63);
  return output;
}

static uint64_t
encrypt (uint64_t state)
{
  for (int round = 0; round < 31; round++)
    state = permute (substitute (state ^ round_keys[round]));
  return state ^ round_keys[31];
}

static uint64_t
encrypt_blocks (void)
{
  uint64_t sum = 0;
  for (uint64_t counter = 0; counter < 2000; counter++)
    sum += encrypt (counter);
  return sum;
}

int
main (void)
{
  set_key (0, 0);
  expect ("zeros under a key of zeros", encrypt (0), 0x5579c1387b228445);
  set_key (UINT64_MAX, 0xffff);
  expect ("zeros under a key of ones", encrypt (0), 0xe72c46c0f5945049);
  expect ("ones under a key of ones", encrypt (UINT64_MAX),
          0x3333dcd3213210d2);
  measure ("PRESENT", encrypt_blocks);
}
