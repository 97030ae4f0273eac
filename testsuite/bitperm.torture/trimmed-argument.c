/* The register that passes one byte may also hold the address to call.  */
/* { dg-do run { target lp64 } } */

#include "show.h"

struct tag
{
  u8 low;
};
typedef void handler (struct tag);

ALONE void
call_through (u8 *restrict out, const u8 *restrict in, long n, const u8 *bytes)
{
  for (long i = 0; i < n; i++)
    for (int j = 0; j < 3; j++)
      out[3 * i + j] = in[4 * i + 2 - j];
#define BYTE(n) (uint64_t) bytes[n] << (56 - 8 * (n)) |
  uint64_t address = FOUR (BYTE, 0) FOUR (BYTE, 4) 0;
  (*(handler **)address) ((struct tag){ address });
}

static handler *slot;

static void
check (struct tag tag)
{
  printf ("%d\n", tag.low == (u8)(uintptr_t)&slot);
}

int
main (void)
{
  u8 bytes[8];
  slot = check;
  for (int i = 0; i < 8; i++)
    bytes[i] = (uint64_t)(uintptr_t)&slot >> (56 - 8 * i);
  call_through (output, input, 0, bytes);
}
