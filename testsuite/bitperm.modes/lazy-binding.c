/* Erase a copy of a key with a function that is not yet bound, and fail if a
   word of either is still on the stack.  */

#define _GNU_SOURCE
#include <stdint.h>
#include <string.h>
#include <ucontext.h>

static uint8_t key[256], seen[512], stack[1 << 16];

__attribute__ ((noipa)) static void
use (uint8_t *to, const volatile uint8_t *bytes, size_t size)
{
  while (size--)
    to[size] = bytes[size];
}

__attribute__ ((noipa)) static void
reverse (const uint8_t *k, size_t n)
{
  uint8_t w[64];
  for (size_t i = 0; i < n; i++)
    w[i] = k[n - 1 - i];
  use (seen, w, sizeof w);
  explicit_bzero (w, sizeof w);
}

__attribute__ ((noipa)) static void
transpose (const uint8_t *k)
{
  uint8_t w[256];
  for (int i = 0; i < 16; i++)
    for (int j = 0; j < 16; j++)
      w[16 * i + j] = k[16 * j + i];
  use (seen + 256, w, sizeof w);
  explicit_bzero (w, sizeof w);
}

static void
run (void)
{
  reverse (key, 64);
  transpose (key);
}

static int
is_on_stack (const uint8_t *bytes, size_t size)
{
  for (size_t i = 0; i < size; i += 4)
    if (memmem (stack, sizeof stack, bytes + i, 4))
      return 1;
  return 0;
}

int
main (void)
{
  static ucontext_t outer, inner;
  uint32_t seed = 1;
  for (volatile size_t i = 0; i < sizeof key; i++)
    key[i] = (uint8_t)((seed = seed * 1664525 + 1013904223) >> 24);
  getcontext (&inner);
  inner.uc_stack.ss_sp = stack;
  inner.uc_stack.ss_size = sizeof stack;
  inner.uc_link = &outer;
  makecontext (&inner, run, 0);
  swapcontext (&outer, &inner);
  return is_on_stack (key, sizeof key) || is_on_stack (seen, 64)
         || is_on_stack (seen + 256, 256);
}
