/* What the whole programs share.  Each checks its known answers, and then
   prints a line for each task: its name, its result, and its best time.  */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define COUNT(array) (sizeof (array) / sizeof (array)[0])

static inline uint64_t
random_word (void)
{
  static uint64_t state = 0x9e3779b97f4a7c15;
  state ^= state << 13;
  state ^= state >> 7;
  return state ^= state << 17;
}

static inline void
expect (const char *what, uint64_t found, uint64_t wanted)
{
  if (found == wanted)
    return;
  fprintf (stderr, "%s is %#llx, not %#llx\n", what, (unsigned long long)found,
           (unsigned long long)wanted);
  exit (1);
}

static inline void
measure (const char *name, uint64_t (*volatile task) (void))
{
  uint64_t result = 0;
  double best = 1e18;
  for (int trial = 0; trial < 15; trial++)
    {
      struct timespec start, end;
      clock_gettime (CLOCK_MONOTONIC, &start);
      result = task ();
      clock_gettime (CLOCK_MONOTONIC, &end);
      double took = 1e9 * (double)(end.tv_sec - start.tv_sec)
                    + (double)(end.tv_nsec - start.tv_nsec);
      best = took < best ? took : best;
    }
  printf ("%s %llx %.0f\n", name, (unsigned long long)result, best);
}
