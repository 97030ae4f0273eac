/* Prints a hash of what each generated function returns and stores.  */

#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct
{
  uint64_t (*run) (uint64_t a, uint64_t b, uint64_t c, uint64_t *memory);
  int has_counts;
} function;

extern const function functions[];

enum
{
  N_WORDS = 64,
  RANDOM_RUNS = 24,
  /* Past any guard on the count of a 128-bit shift.  */
  NEAR = 136,
  NEAR_COUNTS = 2 * NEAR + 1,
  N_COUNTS = NEAR_COUNTS + 8 * 6,
  N_RUNS = RANDOM_RUNS + N_COUNTS
};

/* function.py has the same layout.  */
typedef struct
{
  _Alignas(64) uint64_t words[N_WORDS];
  uint64_t counts64[32];
  uint32_t counts32[32];
  uint16_t counts16[32];
  uint8_t counts8[64];
  uint64_t a, b, c;
} input;

volatile uint32_t shared;

uint64_t
opaque (uint64_t x, uint64_t *memory)
{
  return memory[1] ^= x >> 3;
}

uint64_t
digest (const void *bytes, int size)
{
  uint64_t hash = 0;
  for (int n = 0; n < size; n++)
    hash = 257 * hash + ((const uint8_t *)bytes)[n];
  return hash;
}

/* Mostly random, but also zeros and ones, which make counts 0 and guards
   fail.  */
static uint64_t
draw (void)
{
  static uint64_t state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  uint64_t word = (state ^ state >> 29) * 0xbf58476d1ce4e5b9;
  return state >> 61 ? word ^ word >> 32 : -(state >> 60 & 1);
}

/* Every count near zero, then those at which a type ends, or which look small
   once they are truncated.  */
static uint64_t
count (unsigned n)
{
  static const int powers[] = { 8, 9, 15, 16, 30, 31, 32, 63 },
                   offsets[] = { -5, -2, -1, 0, 1, 5 };
  n %= N_COUNTS;
  if (n < NEAR_COUNTS)
    return (uint64_t)n - NEAR;
  n -= NEAR_COUNTS;
  return (UINT64_C (1) << powers[n / 6]) + offsets[n % 6];
}

/* After the random runs, c and each lane of the counts take every count.  */
static void
prepare (input *in, unsigned run)
{
  for (unsigned n = 0; n < N_WORDS; n++)
    in->words[n] = draw ();
  for (unsigned n = 0; n < 64; n++)
    in->counts8[n] = in->counts16[n % 32] = in->counts32[n % 32]
        = in->counts64[n % 32] = count (run + 37 * n);
  in->a = draw ();
  in->b = draw ();
  in->c = run < RANDOM_RUNS ? draw () : count (run);
}

int
main (void)
{
  static input inputs[N_RUNS], in;
  for (unsigned run = 0; run < N_RUNS; run++)
    prepare (&inputs[run], run);
  for (const function *f = functions; f->run; f++)
    {
      uint64_t hash = 0;
      shared = 1;
      for (int run = 0; run < (f->has_counts ? N_RUNS : RANDOM_RUNS); run++)
        {
          memcpy (&in, &inputs[run], sizeof in);
          hash = 31 * hash + f->run (in.a, in.b, in.c, (uint64_t *)&in);
          hash += shared;
          for (int n = 0; n < N_WORDS; n++)
            hash = (hash ^ hash >> 31) * 33 + in.words[n];
        }
      printf ("%llx\n", (unsigned long long)hash);
    }
}
