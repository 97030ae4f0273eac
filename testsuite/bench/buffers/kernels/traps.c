/* Near misses.  The plugin may speed these up, but most tempt it to be wrong
   or slower.  */

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* 4 * n - (n > 0) -> 3 * n: the last pixel's fourth byte is not there to be
   read */
void
k_trap_short_input (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    for (int channel = 0; channel < 3; channel++)
      out[3 * i + channel] = in[4 * i + 2 - channel];
}

/* 3 * n -> 4 * n - (n > 0): every fourth byte belongs to someone else */
void
k_trap_gap_in_output (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    for (int channel = 0; channel < 3; channel++)
      out[4 * i + channel] = in[3 * i + 2 - channel];
}

/* 0 -> 3 * n + 5: each turn reads what the last but one wrote */
void
k_trap_feeds_itself (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++, out += 3)
    {
      out[5] = out[1];
      out[6] = out[0] >> 4 | out[2] << 4;
      out[7] = out[2];
    }
}

/* 3 * n -> 4 * n: stops at the first zero */
void
k_trap_early_exit (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n && (in[0] || in[1]); i++, in += 3, out += 4)
    {
      out[0] = in[2];
      out[1] = in[1];
      out[2] = in[0];
      out[3] = 0;
    }
}

/* n -> 8 * n: clear bits leave their bytes unwritten */
void
k_trap_stores_if_set (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < 8 * n; i++)
    if (in[i / 8] >> i % 8 & 1)
      out[i] = 7;
}

/* 8 * n -> n: the bytes are not known to be 0 or 1 */
void
k_trap_unmasked_flags (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      uint8_t packed = 0;
      for (int bit = 0; bit < 8; bit++)
        packed |= in[8 * i + bit] << bit;
      out[i] = packed;
    }
}

static const uint8_t nearly_reversed[16]
    = { 0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 7, 11, 15 };

/* n -> n: two entries of the table are swapped */
void
k_trap_table_almost (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = nearly_reversed[in[i] & 15] << 4 | nearly_reversed[in[i] >> 4];
}

static __attribute__ ((noinline)) void
turn_rows (uint8_t *s)
{
  for (int row = 1; row < 4; row++)
    for (int turn = 0; turn < row; turn++)
      {
        uint8_t first = s[row];
        for (int column = 0; column < 3; column++)
          s[4 * column + row] = s[4 * column + 4 + row];
        s[12 + row] = first;
      }
}

/* 16 * n -> 16: bytes stored one by one just before they are permuted, so a
   wide load would stall */
void
k_trap_fresh_bytes (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++, in += 16)
    {
      for (int at = 0; at < 16; at++)
        out[at] = in[at] ^ nearly_reversed[out[at] & 15];
      turn_rows (out);
    }
}

/* 0 -> 4 * n: each result is the next input, so latency is all that counts */
void
k_trap_dependent_chain (uint32_t *out, const uint32_t *in, size_t n)
{
  uint32_t x = n;
  for (size_t i = 0; i < n; i++)
    {
      x = (x & 0x00ff00f0) << 4 | (x >> 4 & 0x00ff00f0) | (x & 0xf000000f)
          | (x >> 20 & 0x0f00) << 4;
      out[i] = x += i;
    }
}

/* 8 * n -> 8 * n: a hash of each word, which GCC vectorises well by itself at
   -O3 */
void
k_trap_already_vector (uint32_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < 2 * n; i++)
    {
      uint32_t x = in[i] * 0x9e3779b1u;
      x = (x << 13 | x >> 19) + (x >> 8 & 0xff00) + (x << 8 & 0xff0000);
      out[i] = x ^ x >> 15;
    }
}
