/* Code that GCC does as well or better, or that is too short to gain, beside
   the like that does gain.  */
/* { dg-do run } */

#include "show.h"

/* A nest: GCC keeps the state in registers from round to round.  */
ALONE void
rounds_in_words (uint64_t *restrict state, size_t n)
{
  for (size_t round = 0; round < n; round++)
    {
      uint64_t copy[8];
#pragma GCC unroll 8
      for (int i = 0; i < 8; i++)
        copy[i] = state[i] << (3 * i + 1) | state[i] >> (63 - 3 * i);
#pragma GCC unroll 8
      for (int i = 0; i < 8; i++)
        state[i] = copy[i] ^ copy[(i + 3) % 8];
      for (int i = 0; i < 8; i += 4)
        state[i] = state[i] * state[i + 1] + round;
    }
}
/* { dg-final { scan-function-not rounds_in_words {mm\d} { target sse4 bmi2 } } } */

/* A nest that gains, and whose results are used after it.  */
ALONE unsigned
scattered_rows (u8 *out, const u8 *in, const u8 *order, size_t n)
{
  unsigned sum = 0;
  for (size_t row = 0; row < n; row++)
    {
      const u8 *from = in + order[row];
      for (int i = 0; i < 16; i++)
        out[16 * row + i] = from[i * 5 % 16] >> i % 2;
      sum = 3 * sum + order[row];
      if (sum % 64 == 63)
        break;
    }
  return sum;
}
/* { dg-final { is-widened scattered_rows 128 {pshufb|perm} { target sse4 bmi2 power8 power9 power10 } } } */

/* GCC finds this shuffle, and leaves nothing to wipe.  */
ALONE void
reversed_row (u8 *restrict out, const u8 *restrict in)
{
  for (int i = 0; i < 16; i++)
    out[i] = in[15 - i];
}
/* { dg-final { no-longer-than-stock reversed_row { target sse4 bmi2 power9 power10 } } } */

#define RUNS(name, usual)                                                     \
  ALONE void name (u8 *out, const u8 *in, size_t n)                           \
  {                                                                           \
    for (size_t length; n; n -= length, in += 2 * length, out += 2 * length)  \
      {                                                                       \
        length = in[1] == 38 ? 100 : usual;                                   \
        length = length < n ? length : n;                                     \
        for (size_t i = 0; i < length; i++)                                   \
          {                                                                   \
            u8 low = in[2 * i], high = in[2 * i + 1];                         \
            out[2 * i] = high >> 1;                                           \
            out[2 * i + 1] = low;                                             \
          }                                                                   \
      }                                                                       \
  }
RUNS (short_runs, 1 + (in[0] & 3))
RUNS (long_runs, 1 + in[0])
/* { dg-final { is-not-widened short_runs } } */
/* { dg-final { is-widened long_runs 128 {psrl|pshufb|vsr|vrl|perm} { target sse4 bmi2 power8 power9 power10 } } } */

/* A word has nothing left after eight turns.  */
ALONE void
drained_word (u8 *out, uint64_t word, size_t n)
{
  for (size_t i = 0; i < n; i++, word >>= 8)
    out[i] = word;
}
/* { dg-final { is-not-widened drained_word } } */

/* The shift would be undefined after thirteen.  */
ALONE void
digits_of_word (u8 *out, uint64_t word, int held)
{
  while (held >= 5)
    {
      held -= 5;
      *out++ = word >> held & 31;
    }
}
/* { dg-final { is-not-widened digits_of_word } } */

/* Unrolled, this would be slower than GCC's vectors.  */
ALONE void
count_bits (u8 *out, const u8 *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      unsigned count = 0;
      for (int bit = 0; bit < 8; bit++)
        count += in[i] >> bit & 1;
      out[i] = count;
    }
}
/* { dg-final { no-longer-than-stock count_bits { target bmi2 } } } */

int
main (void)
{
  uint64_t state[8] = { 1, 2, 3, 4, 5, 6, 7, 8 };
  rounds_in_words (state, 20);
  show ("state", state, sizeof state);
  for (size_t n = 0; n < 40; n += 13)
    {
      SHOW (output[1000] = scattered_rows (output, input, input + 600, n));
      SHOW (output[1000] = scattered_rows (output + 3, output, input, n));
      SHOW (drained_word (output, 0x8877665544332211, n));
      SHOW (digits_of_word (output, 0x8877665544332211, n));
      SHOW (count_bits (output, input, n));
    }
  SHOW (reversed_row (output, input));
  SHOW (short_runs (output, input, 500));
  SHOW (long_runs (output, input, 500));
}
