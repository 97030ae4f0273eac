/* Prints a hash of what each generated function returns and stores.  */

#include <stdint.h>
#include <stdio.h>

typedef uint64_t function (uint64_t, uint64_t, uint64_t, uint64_t *);
extern function *const functions[];

volatile uint32_t shared;

uint64_t
opaque (uint64_t x, uint64_t *memory)
{
  return memory[1] ^= x >> 3;
}

static uint64_t state;

/* Mostly random, but also zeros and ones, which make counts 0 and guards
   fail.  */
static uint64_t
draw (void)
{
  state = state * 6364136223846793005 + 1442695040888963407;
  uint64_t word = (state ^ state >> 29) * 0xbf58476d1ce4e5b9;
  return state >> 61 ? word ^ word >> 32 : -(state >> 60 & 1);
}

int
main (void)
{
  for (function *const *f = functions; *f; f++)
    {
      uint64_t hash = 0;
      state = shared = 1;
      for (int run = 0; run < 24; run++)
        {
          _Alignas(64) uint64_t memory[64];
          for (int n = 0; n < 64; n++)
            memory[n] = draw ();
          uint64_t a = draw (), b = draw (), c = draw ();
          hash = 31 * hash + (*f) (a, b, c, memory);
          hash += shared;
          for (int n = 0; n < 64; n++)
            hash = (hash ^ hash >> 31) * 33 + memory[n];
        }
      printf ("%llx\n", (unsigned long long)hash);
    }
}
