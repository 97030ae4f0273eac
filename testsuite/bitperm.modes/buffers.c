/* What must hold of code over memory, in ways that a hash of its results
   cannot show.  The first argument names the check.  */

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#ifdef WITH_VALGRIND
#include <valgrind/memcheck.h>
#endif

enum
{
  COUNT = 1000
};

/* It leaves every fourth byte alone.  */
__attribute__ ((noipa)) void
pad (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    for (int c = 0; c < 3; c++)
      out[4 * i + c] = in[3 * i + 2 - c];
}

__attribute__ ((noipa)) void
split (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      out[2 * i] = in[i] >> 4;
      out[2 * i + 1] = in[i] & 15;
    }
}

/* The counter is only data, so no guard may test whether it wraps.  */
__attribute__ ((noipa)) void
number (uint8_t *out, const uint8_t *in, size_t n, uint8_t counter)
{
  for (size_t i = 0; i < n; i++, counter++)
    {
      uint16_t both = counter << 8 | in[i];
      memcpy (out + 2 * i, &both, sizeof both);
    }
}

/* Only the low byte of START reaches an address.  */
__attribute__ ((noipa)) void
unpack_ring (uint8_t *out, const uint8_t *ring, size_t n, unsigned start)
{
  for (size_t i = 0; i < n; i++)
    out[i] = ring[(uint8_t)((8 * start + (unsigned)i) >> 3)] >> (i & 7) & 1;
}

static uint8_t padded[4 * COUNT], packed[3 * COUNT];
static int is_over;

static void *
keep_padding (void *unused)
{
  while (!__atomic_load_n (&is_over, __ATOMIC_ACQUIRE))
    pad (padded, packed, COUNT);
  return unused;
}

/* A byte that the other thread stored back would lose a count.  */
static int
count_between (void)
{
  pthread_t other;
  pthread_create (&other, NULL, keep_padding, NULL);
  volatile uint8_t *gaps = padded + 3;
  int lost = 0;
  for (int round = 0; round < 3000; round++)
    for (int i = 0; i < COUNT; i++)
      lost |= gaps[4 * i]++ != (uint8_t)round;
  __atomic_store_n (&is_over, 1, __ATOMIC_RELEASE);
  pthread_join (other, NULL);
  return lost;
}

/* Each buffer is just as long as it must be, less SHORTFALL.  */
static int
run_tightly (size_t shortfall)
{
  for (size_t n = 100; n < 240; n += 7)
    {
      uint8_t *in = calloc (3 * n - shortfall, 1), *out = malloc (6 * n);
#ifdef WITH_VALGRIND
      VALGRIND_MAKE_MEM_UNDEFINED (in, 3 * n - shortfall);
#endif
      pad (out, in, n);
      split (out, in, 3 * n);
      number (out, in, n, in[0]);
      unpack_ring (out, in, n, 5 | in[0] << 8);
      free (in);
      free (out);
    }
  return 0;
}

int
main (int argc, char **argv)
{
  return argc != 2 ? 2
         : !strcmp (argv[1], "threads")
             ? count_between ()
             : run_tightly (!strcmp (argv[1], "overrun"));
}
