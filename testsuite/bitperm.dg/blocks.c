/* Code that moves a fixed amount of memory.  */
/* { dg-do run } */

#include "kernels.h"

#define TWO(x) x, x + 128, x + 64, x + 192
#define FOUR(x) TWO (x), TWO (x + 32), TWO (x + 16), TWO (x + 48)
#define SIX(x) FOUR (x), FOUR (x + 8), FOUR (x + 4), FOUR (x + 12)
static const u8 reversed[] = { SIX (0), SIX (2), SIX (1), SIX (3) };
static const u8 sparse[256] = { 5, 1, [77] = 3, [200] = 9 };
static const u8 almost[]
    = { 0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 7, 15, 11 };

KERNEL (transpose, u32, 16, u32, 16)
{
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++)
      out[4 * j + i] = in[4 * i + j];
  return 0;
}
/* { dg-final { is-widened transpose 128 {punpck|vperm|vmrg} { target x86_64 power8 power9 power10 } } } */

KERNEL (transpose_rows, u8, 7 * (8 + k % 9) + 8, u8, 7 * (8 + k % 5) + 8)
{
  long from = 8 + k % 5, to = 8 + k % 9;
  for (int i = 0; i < 8; i++)
    for (int j = 0; j < 8; j++)
      out[to * j + i] = in[from * i + j];
  return 0;
}
/* { dg-final { is-widened transpose_rows 32 {sal|shld|pshufb|rldimi} { target x86_64 power8 power9 power10 } } } */

/* The local array is never stored.  */
KERNEL (shift_rows, u8, 16, u8, 0)
{
  u8 moved[16];
  for (int i = 0; i < 16; i++)
    moved[i] = out[(i + 4 * (i % 4)) % 16];
  memcpy (out, moved, 16);
  return 0;
}
/* { dg-final { is-widened shift_rows 128 {pshufb|perm} { target sse4 bmi2 power8 power9 power10 } } } */
/* { dg-final { at-most shift_rows 6 { target sse4 bmi2 } } } */

KERNEL (store_word, u8, 8, u8, 0)
{
  uint64_t word = (n + k) * 0x9e3779b97f4a7c15;
  for (int i = 0; i < 8; i++)
    out[i] = word >> (56 - 8 * i);
  return 0;
}
/* { dg-final { is-branchless store_word } } */

KERNEL (bools_to_mask, u8, 0, u8, 32)
{
  uint32_t mask = 0;
  for (int i = 0; i < 32; i++)
    mask |= (uint32_t)(in[i] != 0) << i;
  return mask;
}
/* { dg-final { scan-function bools_to_mask {pmovmskb|vbpermq} { target x86_64 power8 power9 power10 } } } */

KERNEL (built_in_place, u8, 8, u8, 8)
{
  memset (out, 0, 8);
  for (int i = 0; i < 64; i++)
    out[i / 8] |= (in[i % 8] >> i / 8 & 1) << i % 8;
  return 0;
}
/* { dg-final { is-widened built_in_place 32 {psllq|pmovmskb|gf2p8|vgbbd|bpermd|rlwi|rldi|s[ah]l} } } */

KERNEL (reversed_by_table, u8, 0, u8, 0)
{
  uint32_t x = (n + k) * 0x9e3779b9;
  return (uint64_t)reversed[x & 255] << 56
         | (uint64_t)reversed[x >> 8 & 255] << 48
         | (uint64_t)reversed[x >> 16 & 255] << 40
         | (uint64_t)reversed[x >> 24] << 32
         | (uint32_t)reversed[k & 255] << 24 | reversed[n & 255] << 16;
}
/* { dg-final { scan-function-not reversed_by_table {reversed} { target icelake } } } */

/* Two entries are swapped, so it is a shuffle and no map.  */
KERNEL (nearly_reversed, u8, 32, u8, 32)
{
  for (int i = 0; i < 32; i++)
    out[i] = almost[in[i] & 15];
  return 0;
}
/* { dg-final { scan-function nearly_reversed {pshufb|vperm|xxperm} { target sse4 bmi2 power8 power9 power10 } } } */

KERNEL (palette, u8, 16, u8, 8)
{
  u8 colour[4];
  memcpy (colour, in, 4);
  for (int i = 0; i < 16; i++)
    out[i] = colour[in[4 + i / 4] >> 2 * (i % 4) & 3];
  return 0;
}
/* { dg-final { is-widened palette 128 {pshufb|perm} { target sse4 bmi2 power8 power9 power10 } } } */

KERNEL (too_large_table, u8, 16, u8, 16)
{
  for (int i = 0; i < 16; i++)
    out[i] = sparse[in[i]];
  return 0;
}
/* { dg-final { keeps-loop too_large_table } } */

KERNEL (across_barrier, u8, 16, u8, 16)
{
  for (int i = 0; i < 16; i++)
    {
      out[i] = in[15 - i];
      __asm__ volatile("" : : : "memory");
    }
  return 0;
}
/* { dg-final { is-not-widened across_barrier } } */

KERNEL (with_boxes, u8, 0, u8, 128)
{
  uint64_t x = (n + k) * 0x9e3779b97f4a7c15;
  uint32_t sum = 0;
  for (int j = 0; j < 8; j++)
    sum = sum * 3 + in[(x >> (42 - 6 * j) & 63) + 64 * (k & 1)];
  return sum;
}
/* { dg-final { is-branchless with_boxes } } */

KERNEL (three_bytes, u8, 0, u8, 3) { return in[0] | in[1] << 8 | in[2] << 16; }
/* { dg-final { is-widened three_bytes 16 {movzw|lhz} { target x86_64 power8 power9 power10 before-16 } } } */

KERNEL (short_vector, u8, 8, u8, 8)
{
  typedef u8 eight __attribute__ ((vector_size (8), aligned (1)));
  *(eight *)out = __builtin_shuffle (*(const eight *)in,
                                     (eight){ 1, 0, 3, 2, 5, 4, 7, 6 });
  return 0;
}
/* { dg-final { no-longer-than-stock short_vector } } */

KERNEL (long_vector, u32, 16, u32, 16)
{
  typedef uint32_t sixteen
      __attribute__ ((vector_size (64), aligned (4), may_alias));
  *(sixteen *)out = __builtin_shuffle (
      *(const sixteen *)in,
      (sixteen){ 5, 6, 7, 4, 3, 2, 1, 0, 9, 8, 11, 10, 15, 15, 12, 13 });
  return 0;
}
/* { dg-final { shorter-than-stock long_vector { target sse2 power9 } } } */

const kernel functions[]
    = { BLOCK (three_bytes),     BLOCK (short_vector),
        BLOCK (long_vector),     BLOCK (transpose),
        BLOCK (transpose_rows),  BLOCK (shift_rows),
        BLOCK (store_word),      BLOCK (bools_to_mask),
        BLOCK (built_in_place),  BLOCK (reversed_by_table),
        BLOCK (nearly_reversed), BLOCK (palette),
        BLOCK (too_large_table), BLOCK (across_barrier),
        BLOCK (with_boxes),      { 0 } };
