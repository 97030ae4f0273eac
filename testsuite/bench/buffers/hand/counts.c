/* Loops over bits whose count is known only when they run, by hand.  */

#include "hand.h"

/* Two table lookups and a shift; LENGTH is at most 16.  */
INLINE unsigned
reverse_short (unsigned code, int length)
{
  return (reverse_byte (code) << 8 | reverse_byte (code >> 8))
         >> (16 - length);
}

CALLED unsigned
reverse_low (unsigned code, int length)
{
  return reverse_short (code, length);
}

void
k_reverse_codes (uint16_t *out, const uint16_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = reverse_low (in[2 * i], 1 + in[2 * i + 1] % 15);
}

INLINE void
indices32 (uint32_t *out, unsigned first, int bits)
{
  vec32 low = { 0, 16, 8, 24, 4, 20, 12, 28 };
  UNROLLED for (int k = 0; k < 4; k++)
      store (out + 8 * k,
             _mm256_sllv_epi32 ((vec)(low + (int)(reverse_byte (k) >> 6)),
                                each32 (bits - 5))
                 | each32 (first));
}

/* One scalar reversal in 32, ORed with the reversals of 0 to 31.  */
void
k_reverse_indices (uint32_t *out, const uint32_t *in, size_t n)
{
  int bits = 10 + n % 4;
  STREAM (n, 32, 32,
          indices32 (out + i, reverse_short (i >> 5, bits - 5), bits),
          out[i] = reverse_short (i, bits));
}

/* One rotate.  */
CALLED uint32_t
rotate (uint32_t x, unsigned count)
{
  return x << (count & 31) | x >> (-count & 31);
}

void
k_rotate_by_steps (uint32_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = rotate (in[2 * i], in[2 * i + 1] & 255);
}

/* A multiply repeats the 17 bits three times, for one shift; CARRY is 0 or 1,
   and COUNT at most 34.  */
CALLED unsigned
rotate_through_carry (uint16_t x, unsigned carry, unsigned count)
{
  return (x | carry << 16) * (1 | 1ull << 17 | 1ull << 34) >> count & 0x1ffff;
}

void
k_rotate_with_carry (uint32_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = rotate_through_carry (in[i], in[i] >> 16 & 1, in[i] >> 17 & 31);
}

/* Two loads a limb apart, and two shifts.  */
void
k_limbs_shift_left (uint64_t *out, const uint64_t *in, size_t n)
{
  unsigned count = 1 + n % 63;
  vec left = each64 (count), right = each64 (64 - count);
  if (!n)
    return;
  STREAM (n - 1, 4, 4,
          store (out + i + 1, _mm256_sllv_epi64 (load (in + i + 1), left)
                                  | _mm256_srlv_epi64 (load (in + i), right)),
          out[i + 1] = in[i + 1] << count | in[i] >> (64 - count));
  out[0] = in[0] << count;
}

/* Two loads a byte apart, two shifts and two masks.  */
void
k_bits_realign (uint8_t *out, const uint8_t *in, size_t n)
{
  int offset = 1 + n % 7;
  vec left = each32 (offset), right = each32 (8 - offset),
      high = each8 (255 << offset), low = each8 (255 >> (8 - offset));
  SWEEP (n, 32,
         store (out + i,
                (_mm256_sllv_epi32 (load (in + i), left) & high)
                    | (_mm256_srlv_epi32 (load (in + i + 1), right) & low)),
         out[i] = in[i] << offset | in[i + 1] >> (8 - offset));
}
