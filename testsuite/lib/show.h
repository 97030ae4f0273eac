/* Tests that call their functions with chosen arguments, and print what they
   leave in memory.  */

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef uint8_t u8;

#define ALONE __attribute__ ((noipa))
#define FOUR(X, n) X (n) X (n + 1) X (n + 2) X (n + 3)
#define SIXTEEN(X) FOUR (X, 0) FOUR (X, 4) FOUR (X, 8) FOUR (X, 12)

static u8 input[1024], output[1024];

/* No two of 256 bytes in a row are equal, nor two that are 256 apart.  */
__attribute__ ((noipa, optimize ("O0"))) static void
refill (void)
{
  for (unsigned i = 0; i < sizeof input; i++)
    {
      input[i] = i * 37 + i / 256 * 11 + 1;
      output[i] = 0xee;
    }
}

__attribute__ ((noipa, optimize ("O0"))) static void
show (const char *name, const void *bytes, size_t size)
{
  uint32_t hash = 0;
  for (size_t i = 0; i < size; i++)
    hash = hash * 31 + ((const u8 *)bytes)[i];
  printf ("%s %08x\n", name, (unsigned)hash);
}

#define SHOW(call) (refill (), (call), show (#call, output, sizeof output))
