/* Code over memory for settings.exp, which chooses among the macros.  */

#include <stddef.h>
#include <stdint.h>

#ifndef ATTRIBUTE
#define ATTRIBUTE
#endif

__attribute__ ((noipa, ATTRIBUTE)) void
stream (uint8_t *out, const uint8_t *in, size_t n)
{
#ifdef NO_UNROLLING
#pragma GCC unroll 1
#endif
  for (size_t i = 0; i < n; i++)
    {
      out[4 * i] = in[3 * i + 2];
      out[4 * i + 1] = in[3 * i + 1];
      out[4 * i + 2] = in[3 * i];
      out[4 * i + 3] = 255;
    }
}

#define PAIR(n) out[n] = in[n + 1], out[n + 1] = in[n]

__attribute__ ((noipa, ATTRIBUTE)) void
block (uint16_t *restrict out, const uint16_t *restrict in)
{
  PAIR (0), PAIR (2), PAIR (4), PAIR (6);
  PAIR (8), PAIR (10), PAIR (12), PAIR (14);
}

__attribute__ ((noipa)) void
aligned_stream (uint32_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = (in[i] & 0xff00ff00) | (in[i] >> 16 & 255) | (in[i] & 255) << 16;
}

__attribute__ ((noipa)) void
stop_here (unsigned x)
{
  __asm__("" : : "r"(x));
}

/* In these two, VALUE is 0 before the loop and 0x8001 after it.  */
__attribute__ ((noipa)) unsigned
over_memory (const uint8_t *bytes)
{
  unsigned value = 0;
  for (int i = 0; i < 16; i++)
    value |= (unsigned)(bytes[i] == 9) << i;
  stop_here (value);
  return value;
}

__attribute__ ((noipa)) unsigned
in_registers (unsigned x)
{
  unsigned value = 0;
  for (int i = 0; i < 32; i++)
    value |= (x >> i & 1) << (31 - i);
  stop_here (value);
  return value;
}

static uint8_t input[3 << 16] = { 9, [15] = 9 }, output[4 << 16];

int
main (void)
{
  for (int i = 0; i < 50; i++)
    stream (output, input, 1 << 16);
  return over_memory (input) != in_registers (0x80010000);
}
