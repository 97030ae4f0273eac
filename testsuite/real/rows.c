/* Prints the least time of each of libyuv's row functions that rows.inc lists,
   and a hash of what it leaves in its buffers.  */

#define _POSIX_C_SOURCE 200809L
#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum
{
  WIDTH = 1280,
  /* The odd part keeps the buffers in different sets of the cache.  */
  BYTES = 8 * WIDTH + 576,
  BUFFERS = 5,
  CALLS = 20,
  ROUNDS = 150
};

static _Alignas(64) uint8_t b[BUFFERS][BYTES];

static double
now (void)
{
  struct timespec time;
  clock_gettime (CLOCK_MONOTONIC, &time);
  return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

static void
measure (const char *name, void (*call) (void))
{
  uint32_t hash = 1;
  for (int at = 0; at < BUFFERS * BYTES; at++)
    b[at / BYTES][at % BYTES] = (hash = hash * 69069 + 1) >> 24;
  call ();
  for (int at = 0; at < BUFFERS * BYTES; at++)
    hash = 31 * hash + b[at / BYTES][at % BYTES];
  double least = 1e18;
  for (int round = 0; round < ROUNDS; round++)
    {
      double start = now ();
      for (int n = 0; n < CALLS; n++)
        call ();
      double time = now () - start;
      least = time < least ? time : least;
    }
  printf ("%s %x %.1f\n", name, hash, least / CALLS);
}

#define ROW(name, ...)                                                        \
  void name ();                                                               \
  static void call_##name (void) { name (__VA_ARGS__, WIDTH); }
#include "rows.inc"
#undef ROW

int
main (void)
{
#define ROW(name, ...) measure (#name, call_##name);
#include "rows.inc"
}
