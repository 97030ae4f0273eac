/* driver check|time GCC.so OURS.so CLANG.so OWN.so NAME...

   Prints a line for each function named, with a word for each build, or `-`
   where the build or function is missing.

     check  `ok`, or how the build first differs from GCC's
     time   nanoseconds for a call  */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "adapter.h"

enum
{
  GCC,
  OURS,
  CLANG,
  OWN_SIMD,
  BUILDS
};
enum
{
  PAGE = 4096,
  SIZE = 8 * PAGE,
  TIMED = 1920,
  TRIALS = 40,
  TRIAL_NANOSECONDS = 15000,
  PATIENCE_SECONDS = 5
};

/* Both buffers lie between pages that may not be touched.  */
static uint8_t *input, *output;
static _Alignas(4) uint8_t first_input[SIZE], first_output[SIZE];

/* Half a page apart, so that loads do not wait for stores to like
   addresses.  */
#define TIMED_IN (input + PAGE)
#define TIMED_OUT (output + PAGE + PAGE / 2 + 320)

static uint8_t *
guarded (void)
{
  uint8_t *pages
      = mmap (NULL, 3 * SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED
      || mprotect (pages + SIZE, SIZE, PROT_READ | PROT_WRITE))
    {
      perror ("driver");
      exit (1);
    }
  return pages + SIZE;
}

static uint64_t state;

static uint32_t
next (void)
{
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state >> 32;
}

static void
fill (uint8_t *buffer, enum data data)
{
  for (int i = 0; i < SIZE; i++)
    {
      uint32_t r = next ();
      if (data == HEX_DIGITS)
        buffer[i] = "0123456789abcdefABCDEF"[r % 22];
      else if (data == BASES)
        buffer[i] = r % 64 ? "ACGT"[r >> 30] : 'N';
      else
        buffer[i] = data == TEN_BIT_WORDS && i % 2 ? r & 3 : r;
    }
  for (int i = 0; data == FLOATS && i < SIZE; i += sizeof (float))
    memcpy (buffer + i, &(float){ (int32_t)next () / 2147483648.f * 0.999f },
            sizeof (float));
}

static void
restore (void)
{
  memcpy (input, first_input, SIZE);
  memcpy (output, first_output, SIZE);
}

typedef struct
{
  uint8_t *out, *in;
  long n;
} call;

static sigjmp_buf after_fault;
static void
on_fault (int signal)
{
  siglongjmp (after_fault, 1);
}
static uint64_t result;

static int
survives (const adapted *f, call c)
{
  if (sigsetjmp (after_fault, 1))
    return 0;
  result = f->run (c.out, c.in, c.n);
  return 1;
}

/* The call for N items in which each buffer ends at the last byte that F
   touches.  */
static call
hard_against_the_end (const adapted *f, long n)
{
  call c = { output, input, n };
  for (int side = 0; side < 2; side++)
    {
      uint8_t **start = side ? &c.in : &c.out;
      for (int leap = SIZE / 2; leap; leap /= 2)
        {
          *start += leap;
          restore ();
          if (!survives (f, c))
            *start -= leap;
        }
    }
  return c;
}

static char verdicts[BUILDS][40];

/* Compares BUILD with GCC's.  The library's own SIMD may write past the end,
   so there only the bytes that GCC's build changes are compared.  */
static void
compare (const adapted *const f[], int build, call c)
{
  static uint8_t expected_input[SIZE], expected_output[SIZE];
  if (!f[build] || *verdicts[build] || *verdicts[GCC])
    return;
  alarm (PATIENCE_SECONDS);
  restore ();
  if (!survives (f[GCC], c))
    {
      sprintf (verdicts[GCC], "fault,n=%ld", c.n);
      return;
    }
  uint64_t expected = result;
  memcpy (expected_input, input, SIZE);
  memcpy (expected_output, output, SIZE);
  restore ();
  const char *flaw = !survives (f[build], c) ? "fault"
                     : result != expected    ? "result"
                                             : NULL;
  for (int i = 0; build == OWN_SIMD && i < SIZE; i++)
    if (f[build]->rounds_differently || expected_output[i] == first_output[i])
      output[i] = expected_output[i];
  if (!flaw
      && (memcmp (output, expected_output, SIZE)
          || memcmp (input, expected_input, SIZE)))
    flaw = "bytes";
  if (flaw)
    sprintf (verdicts[build], "%s,n=%ld", flaw, c.n);
}

/* The plugin's build at many lengths and placements; the others in the call
   that is timed.  */
static void
check (const adapted *const f[], long timed)
{
  int step = f[GCC]->step,
      faults[] = { SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGALRM };
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
    signal (faults[i], on_fault);
  memset (verdicts, 0, sizeof verdicts);
  for (int i = 1; i <= 100; i++)
    {
      long n = step
               * (i <= 70 && i * step <= TIMED ? i
                                               : 1 + next () % (TIMED / step));
      alarm (PATIENCE_SECONDS);
      compare (f, OURS, (call){ output, input, n });
      compare (f, OURS,
               (call){ output + 8 * (next () % 16), input + 8 * (next () % 16),
                       n });
      compare (f, OURS, hard_against_the_end (f[GCC], n));
    }
  for (int build = OURS; build < BUILDS; build++)
    compare (f, build, (call){ TIMED_OUT, TIMED_IN, timed });
  alarm (0);
  for (int build = 0; build < BUILDS; build++)
    printf ("%s ", !f[build]          ? "-"
                   : *verdicts[build] ? verdicts[build]
                                      : "ok");
}

static double
nanoseconds (const adapted *f, long n, int calls)
{
  struct timespec from, to;
  restore ();
  f->run (TIMED_OUT, TIMED_IN, n);
  clock_gettime (CLOCK_MONOTONIC, &from);
  for (int i = 0; i < calls; i++)
    f->run (TIMED_OUT, TIMED_IN, n);
  clock_gettime (CLOCK_MONOTONIC, &to);
  return ((to.tv_sec - from.tv_sec) * 1e9 + (to.tv_nsec - from.tv_nsec))
         / calls;
}

/* The best of many short trials, taking the builds in turn.  */
static void
time_builds (const adapted *const f[], long n)
{
  double best[BUILDS] = { 1e18, 1e18, 1e18, 1e18 };
  for (int trial = 0; trial < TRIALS; trial++)
    for (int build = 0; build < BUILDS; build++)
      {
        double took = f[build] ? nanoseconds (
                          f[build], n, 2 + TRIAL_NANOSECONDS / best[build])
                               : 1e18;
        if (took < best[build])
          best[build] = took;
      }
  for (int build = 0; build < BUILDS; build++)
    if (f[build])
      printf ("%.2f ", best[build]);
    else
      printf ("- ");
}

int
main (int argc, char **argv)
{
  void *builds[BUILDS] = { 0 };
  for (int build = 0; build < BUILDS; build++)
    if (strcmp (argv[2 + build], "-")
        && !(builds[build] = dlopen (argv[2 + build], RTLD_LAZY)))
      {
        fprintf (stderr, "%s\n", dlerror ());
        return 1;
      }
  input = guarded ();
  output = guarded ();
  for (char **name = argv + 2 + BUILDS; *name; name++)
    {
      char symbol[200];
      const adapted *f[BUILDS];
      snprintf (symbol, sizeof symbol, "about_%s", *name);
      for (int build = 0; build < BUILDS; build++)
        f[build] = builds[build] ? dlsym (builds[build], symbol) : NULL;
      if (!f[GCC] || !f[OURS])
        {
          fprintf (stderr, "a build lacks %s\n", *name);
          return 1;
        }
      state = 1;
      fill (first_input, f[GCC]->data);
      fill (first_output, f[GCC]->data);
      restore ();
      long n = TIMED - TIMED % f[GCC]->step;
      if (!strcmp (argv[1], "check"))
        check (f, n);
      else
        time_builds (f, n);
      puts ("");
    }
}
