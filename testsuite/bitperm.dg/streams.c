/* Loops over buffers that get a fast loop in front, and those that must not.
 */
/* { dg-do run } */

#include "kernels.h"

KERNEL (swap_channels, u8, 4 * n, u8, 3 * n)
{
  for (long i = 0; i < n; i++, in += 3, out += 4)
    {
      out[0] = in[2];
      out[1] = in[1];
      out[2] = in[0];
      out[3] = 255;
    }
  return 0;
}
/* { dg-final { is-widened swap_channels vector {pshufb|perm} { target sse4 bmi2 power8 power9 power10 } } } */
/* { dg-final { scan-function swap_channels {pshufb|vperm|xxperm} { target sse4 bmi2 power8 power9 power10 } } } */

/* Each load repeats or inserts its bytes, with no shuffle to do that.  */
KERNEL (zip_halves, u8, 2 * n, u8, 2 * n)
{
  for (long i = 0; i < n; i++)
    {
      out[2 * i] = in[i];
      out[2 * i + 1] = in[n + i];
    }
  return 0;
}
/* { dg-final { scan-function zip_halves {vbroadcasti128} { target avx2 } } } */
/* { dg-final { scan-function-not zip_halves {vperm2i128} { target avx2 } } } */
/* { dg-final { scan-function swap_channels {vinserti128 \$0x1, -?[0-9]*\(} { target avx2 } } } */

KERNEL (drop_channel, u8, 3 * n, u8, n ? 4 * n - 1 : 0)
{
  for (int i = 0; i < n; i++)
    for (int c = 0; c < 3; c++)
      out[3 * i + c] = in[4 * i + c];
  return 0;
}
/* { dg-final { is-widened drop_channel vector {pshufb|perm} { target sse4 bmi2 power8 power9 power10 } } } */

KERNEL (mirror, u16, n, u16, n)
{
  for (long i = n; i--;)
    out[i] = in[n - 1 - i];
  return 0;
}
/* { dg-final { is-widened mirror vector {pshuf|perm} { target x86_64 power8 power9 power10 } } } */

KERNEL (swap_in_place, u32, n, u8, 0)
{
  for (u32 *end = out + n; out != end; out++)
    *out = *out << 24 | *out >> 8;
  return 0;
}
/* { dg-final { is-widened swap_in_place vector {pslld|pshufb|vpshldd|vpro|vrlw|xxperm} { target x86_64 power8 power9 power10 before-15 } } } */
/* Later releases vectorise it themselves, and that may be as good.  */
/* { dg-final { scan-function swap_in_place {pslld|pshufb|vpshldd|vpro|vrlw|xxperm} { target x86_64 power8 power9 power10 since-15 } } } */

KERNEL (unpack12, u16, 2 * n, u8, 3 * n)
{
  for (unsigned i = 0; i < n; i++)
    {
      out[2 * i] = (in[3 * i] | in[3 * i + 1] << 8) & 0xfff;
      out[2 * i + 1] = in[3 * i + 1] >> 4 | in[3 * i + 2] << 4;
    }
  return 0;
}
/* { dg-final { is-widened unpack12 vector {pshufb|perm} { target sse4 bmi2 power8 power9 power10 } } } */

/* The pattern repeats after eight turns, and the tail needs what is pending.
 */
KERNEL (write_bits, u8, 11 * n / 8, u16, n)
{
  uint32_t pending = 0;
  int held = 0;
  for (long i = 0; i < n; i++)
    {
      pending |= (in[i] & 0x7ff) << held;
      for (held += 11; held >= 8; held -= 8, pending >>= 8)
        *out++ = pending;
    }
  return pending;
}
/* { dg-final { is-widened write_bits 64 {pmaddwd|pextd|rldi} { target sse4 bmi2 power8 power9 power10 } } } */

KERNEL (bits_to_bytes, u8, n, u8, (n + 7) / 8)
{
  for (size_t i = 0; i < (size_t)n; i++)
    out[i] = in[i / 8] >> i % 8 & 1;
  return 0;
}
/* { dg-final { is-widened bits_to_bytes vector {pcmpeqb|multishift|vgbbd|vcmpequb} { target x86_64 power8 power9 power10 } } } */
/* { dg-final { is-widened bits_to_bytes 64 mulld { target power7 } } } */

KERNEL (reloaded_byte, u8, n, u8, (n + 7) / 8)
{
  u8 byte = 0, mask = 0;
  for (long i = 0; i < n; i++, mask >>= 1)
    {
      if (!mask)
        byte = *in++, mask = 128;
      out[i] = byte & mask ? k : 0;
    }
  return mask;
}
/* { dg-final { is-widened reloaded_byte vector {pcmpeqb|vcmpequb} { target x86_64 power8 power9 power10 } } } */

KERNEL (compare_to_bits, u8, n, u8, 8 * n)
{
  for (long i = 0; i < n; i++)
    {
      unsigned bits = 0;
      for (int b = 0; b < 8; b++)
        bits |= (in[8 * i + b] > (u8)k) << b;
      out[i] = bits;
    }
  return 0;
}
/* { dg-final { scan-function compare_to_bits {pmovmskb|vbpermq} { target x86_64 power8 power9 power10 } } } */

KERNEL (shift_limbs, u32, n, u32, n)
{
  uint32_t carry = k;
  for (long i = 0; i < n; i++)
    {
      uint32_t limb = in[i];
      out[i] = limb << (1 + k % 31) | carry;
      carry = limb >> (31 - k % 31);
    }
  return carry;
}
/* { dg-final { is-widened shift_limbs vector {pslld|vpshldd} { target x86_64 } } } */

KERNEL (realign, u8, n, u8, n + !!n)
{
  for (long i = 0; i < n; i++)
    out[i] = in[i] << (1 + k % 7) | in[i + 1] >> (7 - k % 7);
  return 0;
}
/* { dg-final { is-widened realign vector {psllw|vslb} { target x86_64 power8 power9 power10 } } } */

KERNEL (hex_digits, u8, 2 * n, u8, n)
{
  for (long i = 0; i < n; i++)
    {
      *out++ = "0123456789abcdef"[in[i] >> 4];
      *out++ = "0123456789abcdef"[in[i] & 15];
    }
  return 0;
}
/* { dg-final { scan-function hex_digits {pshufb|vperm|xxperm} { target sse4 bmi2 power8 power9 power10 } } } */

/* One register of elements fills two, with no load that widens them.  */
KERNEL (widen_colours, u8, 4 * n, u16, n)
{
  for (long i = 0; i < n; i++)
    {
      out[4 * i] = in[i] << 3;
      out[4 * i + 1] = (in[i] >> 5) << 2;
      out[4 * i + 2] = (in[i] >> 11) << 3;
      out[4 * i + 3] = 255;
    }
  return 0;
}
/* { dg-final { scan-function widen_colours {punpckhwd} { target avx2 skylake } } } */

/* Each nibble's lookup has no other to be joined with.  */
KERNEL (double_bits, u16, n, u8, n)
{
  for (long i = 0; i < n; i++)
    {
      unsigned wide = 0;
      for (int b = 0; b < 8; b++)
        wide |= (in[i] >> b & 1) * 3 << 2 * b;
      out[i] = wide;
    }
  return 0;
}
/* { dg-final { scan-function double_bits {punpckhbw} { target bmi2 } } } */
/* { dg-final { scan-function-not double_bits {vpor} { target bmi2 } } } */

/* Half of each pair is from the next element, and the last digit alone has its
   top bit set.  */
KERNEL (straddling_digits, u8, 2 * n, u8, n + 1)
{
  for (long i = 0; i < n; i++)
    {
      out[2 * i] = "0123456789abcde\377"[in[i] & 15];
      out[2 * i + 1] = "0123456789abcde\377"[in[i + 1] >> 4];
    }
  return 0;
}

/* The index wraps, so past 256 turns only the old loop is right.  */
KERNEL (wrapping_index, u8, n, u8, n < 256 ? n : 256)
{
  u8 at = 0;
  for (long i = 0; i < n; i++)
    out[i] = in[at++] >> 1;
  return 0;
}
/* { dg-final { is-widened wrapping_index vector {psrlw|gf2p8|vsrb} { target x86_64 power8 power9 power10 } } } */

KERNEL (leaves_early, u8, n, u8, n)
{
  for (long i = 0; i < n && in[i] != 255; i++)
    out[i] = in[i] >> 1;
  return 0;
}
/* { dg-final { is-not-widened leaves_early } } */

KERNEL (stores_sometimes, u8, n, u8, n)
{
  for (long i = 0; i < n; i++)
    if (in[i] & 1)
      out[i] = in[i] >> 1;
  return 0;
}
/* { dg-final { is-not-widened stores_sometimes } } */

KERNEL (feeds_itself, u8, n + 40, u8, n)
{
  for (long i = 0; i < n; i++)
    out[i + 40] = out[i] >> 1 ^ in[i];
  return 0;
}
/* { dg-final { is-not-widened feeds_itself } } */

KERNEL (is_volatile, u8, n, u8, n)
{
  for (long i = 0; i < n; i++)
    ((volatile u8 *)out)[i] = in[i] >> 1;
  return 0;
}
/* { dg-final { is-not-widened is_volatile } } */

KERNEL (is_atomic, u8, n, u8, n)
{
  for (long i = 0; i < n; i++)
    out[i] = __atomic_load_n (in + i, __ATOMIC_RELAXED) >> 1;
  return 0;
}
/* { dg-final { is-not-widened is_atomic } } */

KERNEL (only_copies, u8, n, u8, n)
{
  for (long i = 0; i < n; i++)
    out[i] = in[i] + 1;
  return 0;
}
/* { dg-final { is-not-widened only_copies } } */

/* GCC makes a table of it.  */
KERNEL (by_switch, u8, n, u8, n)
{
  for (long i = 0; i < n; i++)
    {
      u8 digit;
      switch (in[i] & 7)
        {
        case 0:
          digit = 0x3f;
          break;
        case 1:
          digit = 0x06;
          break;
        case 2:
          digit = 0x5b;
          break;
        case 3:
          digit = 0x4f;
          break;
        case 4:
          digit = 0x66;
          break;
        case 5:
          digit = 0x6d;
          break;
        case 6:
          digit = 0x7d;
          break;
        default:
          digit = 0x07;
        }
      out[i] = digit;
    }
  return 0;
}
/* { dg-final { is-widened by_switch vector {pshufb|perm} { target sse4 avx2 skylake icelake power8 power9 power10 } } } */

/* Only a masked store can leave out the other three bytes.  */
KERNEL (alpha_only, u8, 4 * n, u8, n)
{
  for (long i = 0; i < n; i++)
    out[4 * i + 3] = in[i];
  return 0;
}
/* { dg-final { scan-function alpha_only {vmovdqu8 [^;]*%k} { target avx512 icelake } } } */
/* { dg-final { is-not-widened alpha_only { target sse2 sse4 avx2 powerpc } } } */

KERNEL (shrink_in_place, u8, 4 * n, u8, 0)
{
  const u8 *from = out;
  for (long i = 0; i < n; i++, from += 4, out += 3)
    out[0] = from[0], out[1] = from[1], out[2] = from[2];
  return 0;
}
/* { dg-final { is-widened shrink_in_place vector {pshufb|perm} { target sse4 bmi2 power8 power9 power10 } } } */

KERNEL (grow_in_place, u8, 2 * n, u8, 0)
{
  for (long i = n; i--;)
    {
      u8 pair = out[i];
      out[2 * i + 1] = pair & 15;
      out[2 * i] = pair >> 4;
    }
  return 0;
}
/* { dg-final { is-widened grow_in_place vector {punpcklbw|pshufb|vmrg} { target x86_64 power8 power9 power10 } } } */

/* Going up, it reads what it has just stored.  */
KERNEL (grow_over_itself, u8, 2 * n, u8, 0)
{
  for (long i = 0; i < n; i++)
    {
      u8 pair = out[i];
      out[2 * i + 1] = pair & 15;
      out[2 * i] = pair >> 4;
    }
  return 0;
}
/* { dg-final { is-not-widened grow_over_itself } } */

KERNEL (through_union, u8, 2 * n, u16, n)
{
  for (long i = 0; i < n; i++)
    {
      union
      {
        u16 word;
        struct
        {
          u16 first : 1, low : 7, high : 7, last : 1;
        };
      } pixel = { in[i] };
      out[2 * i] = pixel.first ? 255 : pixel.low;
      out[2 * i + 1] = pixel.last ? 255 : 0;
    }
  return 0;
}
/* { dg-final { is-widened through_union vector {pcmpeqb|vcmpequb} { target sse4 bmi2 power8 power9 power10 } } } */

const kernel functions[] = { STREAM (swap_channels),
                             STREAM (drop_channel),
                             STREAM (mirror),
                             STREAM (swap_in_place),
                             STREAM (unpack12),
                             STREAM (write_bits),
                             STREAM (bits_to_bytes),
                             STREAM (reloaded_byte),
                             STREAM (compare_to_bits),
                             STREAM (shift_limbs),
                             STREAM (realign),
                             STREAM (hex_digits),
                             STREAM (wrapping_index),
                             STREAM (leaves_early),
                             STREAM (stores_sometimes),
                             STREAM (feeds_itself),
                             STREAM (is_volatile),
                             STREAM (is_atomic),
                             STREAM (only_copies),
                             STREAM (by_switch),
                             STREAM (alpha_only),
                             STREAM (shrink_in_place),
                             STREAM (grow_in_place),
                             STREAM (grow_over_itself),
                             STREAM (through_union),
                             STREAM (zip_halves),
                             STREAM (widen_colours),
                             STREAM (double_bits),
                             STREAM (straddling_digits),
                             { 0 } };
