/* Loops over bits whose count is known only when they run.  */

#include <stddef.h>
#include <stdint.h>

#define WORD static __attribute__ ((noinline))

WORD unsigned
reverse_low (unsigned code, int length)
{
  unsigned reversed = 0;
  while (length-- > 0)
    {
      reversed = reversed << 1 | (code & 1);
      code >>= 1;
    }
  return reversed;
}

/* 4 * n -> 2 * n: Huffman codes, reversed to their own lengths */
void
k_reverse_codes (uint16_t *out, const uint16_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = reverse_low (in[2 * i], 1 + in[2 * i + 1] % 15);
}

/* 0 -> 4 * n: an FFT's indices, reversed to one length */
void
k_reverse_indices (uint32_t *out, const uint32_t *in, size_t n)
{
  int bits = 10 + n % 4;
  for (size_t i = 0; i < n; i++)
    {
      uint32_t reversed = 0;
      for (int bit = 0; bit < bits; bit++)
        if (i >> bit & 1)
          reversed |= 1u << (bits - 1 - bit);
      out[i] = reversed;
    }
}

WORD uint32_t
rotate_slowly (uint32_t x, unsigned count)
{
  while (count--)
    x = x << 1 | x >> 31;
  return x;
}

/* 8 * n -> 4 * n: a rotate, one place at a time */
void
k_rotate_by_steps (uint32_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = rotate_slowly (in[2 * i], in[2 * i + 1] & 255);
}

WORD unsigned
rotate_through_carry (uint16_t x, unsigned carry, unsigned count)
{
  for (unsigned i = 0; i < count; i++)
    {
      unsigned out = x & 1;
      x = x >> 1 | carry << 15;
      carry = out;
    }
  return x | carry << 16;
}

/* 4 * n -> 4 * n: a rotate through the carry flag, as an emulator does it */
void
k_rotate_with_carry (uint32_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = rotate_through_carry (in[i], in[i] >> 16 & 1, in[i] >> 17 & 31);
}

/* 8 * n -> 8 * n: a long number, shifted left */
void
k_limbs_shift_left (uint64_t *out, const uint64_t *in, size_t n)
{
  unsigned count = 1 + n % 63;
  uint64_t carry = 0;
  for (size_t i = 0; i < n; i++)
    {
      uint64_t limb = in[i];
      out[i] = limb << count | carry;
      carry = limb >> (64 - count);
    }
}

/* n + 1 -> n: a bit string, copied from an odd offset */
void
k_bits_realign (uint8_t *out, const uint8_t *in, size_t n)
{
  int offset = 1 + n % 7;
  for (size_t i = 0; i < n; i++)
    out[i] = in[i] << offset | in[i + 1] >> (8 - offset);
}
