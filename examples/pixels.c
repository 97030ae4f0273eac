/* A loop over a buffer.  With -DTIMED, this is a program that times it.  */

#include <stddef.h>
#include <stdint.h>

__attribute__ ((noinline)) void
rgb_to_bgra (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++, in += 3, out += 4)
    out[0] = in[2], out[1] = in[1], out[2] = in[0], out[3] = 255;
}

#ifdef TIMED
#include <stdio.h>
#include <time.h>

uint8_t rgb[3 * 1920], bgra[4 * 1920];
volatile size_t width = 1920;

int
main (void)
{
  const int rows = 100000;
  clock_t start = clock ();
  for (int row = 0; row < rows; row++)
    rgb_to_bgra (bgra, rgb, width);
  printf ("%.0f ns", 1e9 * (double)(clock () - start) / CLOCKS_PER_SEC / rows);
}
#endif
