/* Each way to permute a whole word.  */
/* { dg-do run } */

#include "cases.h"

/* Bit I of the result is bit FROM of a.  */
#define PERMUTE(TYPE, NAME, COUNT, FROM)                                      \
  CASE (TYPE, NAME)                                                           \
  {                                                                           \
    TYPE result = 0;                                                          \
    for (unsigned i = 0; i < COUNT; i++)                                      \
      result |= (a >> (FROM)&1) << i;                                         \
    return result;                                                            \
  }

static const uint8_t scrambled[64]
    = { 26, 23, 18, 6,  44, 14, 11, 10, 25, 42, 17, 38, 34, 60, 0,  45,
        37, 41, 54, 19, 4,  52, 39, 1,  16, 48, 30, 3,  36, 47, 28, 57,
        46, 8,  59, 32, 63, 20, 5,  2,  61, 7,  50, 13, 29, 55, 21, 9,
        62, 12, 33, 53, 24, 43, 15, 58, 31, 49, 22, 40, 56, 27, 51, 35 };

PERMUTE (uint64_t, any_64, 64, scrambled[i])
/* With the clears that vectors need, products are about as fast.  */
/* { dg-final { scan-function any_64 {pmovmskb|imul} { target sse2 } } } */
/* { dg-final { scan-function any_64 {pshufb.*pmovmskb} { target sse4 avx2 skylake } } } */
/* { dg-final { scan-function any_64 {vptestmb} { target avx512 } } } */
/* { dg-final { scan-function any_64 {vpshufbitqmb} { target icelake } } } */
/* { dg-final { scan-function-not any_64 {zmm} { target icelake } } } */
/* { dg-final { scan-function any_64 {bpermd} { target power7 } } } */
/* { dg-final { scan-function any_64 {vbpermq} { target power8 power9 } } } */
/* { dg-final { at-most any_64 16 { target bmi2 since-12 } } } */
/* GCC 11 sets up a frame in any function that has 256-bit vectors.  */
/* { dg-final { at-most any_64 19 { target bmi2 before-12 } } } */
/* { dg-final { at-most any_64 18 { target power10 } } } */
/* { dg-final { is-branchless any_64 } } */

PERMUTE (uint32_t, any_32, 32, i * 13 % 32 ^ i / 8)
/* { dg-final { at-most any_32 8 { target bmi2 since-12 } } } */
/* { dg-final { scan-function any_32 {pmovmskb|vptestmb|vpshufbitqmb} { target bmi2 } } } */
/* { dg-final { scan-function any_32 {imul} { target i686 } } } */

PERMUTE (uint64_t, any_8, 8, scrambled[i])
/* { dg-final { scan-function any_8 {bperm} { target ppc64 } } } */

/* A bit of the index goes to each other place.  */
PERMUTE (uint64_t, transpose, 64, i % 8 * 8 + i / 8)
/* { dg-final { scan-function transpose {gf2p8affineqb} { target icelake } } } */
/* { dg-final { scan-function transpose {vgbbd} { target power8 power9 } } } */

PERMUTE (uint32_t, reverse, 32, 31 - i)
/* { dg-final { scan-function reverse {bswap} { target i686 } } } */
/* { dg-final { at-most reverse 22 { target x86 power8 power9 power10 } } } */

PERMUTE (uint64_t, within_bytes, 64, i / 8 * 8 + i * 3 % 8)
/* { dg-final { scan-function within_bytes {gf2p8affineqb|pdep} { target icelake } } } */

PERMUTE (uint64_t, unzip, 64, i % 32 * 2 + i / 32)
/* { dg-final { scan-function unzip {pmullw.*packsswb.*pmovmskb} { target sse2 } } } */
/* { dg-final { scan-function unzip {pext} { target skylake } } } */
/* { dg-final { scan-function unzip {cfuged} { target power10 } } } */
/* { dg-final { scan-function-not unzip {pext} { target avx2 znver2 } } } */

PERMUTE (uint32_t, thirds, 10, 3 * i)
/* { dg-final { at-most thirds 2 { target pext power10 } } } */
/* { dg-final { at-most thirds 16 } } */

/* Bits are repeated, as in the expansion of DES.  */
PERMUTE (uint64_t, expansion, 48, (i / 6 * 4 + i % 6 + 31) % 32)
/* { dg-final { is-branchless expansion } } */

CASE (uint64_t, fields_to_bytes)
{
  uint64_t result = 0;
  for (int i = 0; i < 8; i++)
    result |= (a >> (i * 23 % 56) & 255) << 8 * i;
  return result;
}
/* { dg-final { scan-function fields_to_bytes {vpmultishiftqb} { target icelake } } } */

CASE (uint32_t, interleave)
{
  uint32_t result = 0;
  for (int i = 0; i < 16; i++)
    result |= (a >> i & 1) << 2 * i | (~b >> i & 1) << (2 * i + 1);
  return result;
}
/* { dg-final { scan-function interleave {pdep} { target skylake } } } */
/* { dg-final { at-most interleave 34 } } */

#ifdef __SIZEOF_INT128__
PERMUTE (unsigned __int128, widest, 128, i * 37 % 128)
#endif
/* { dg-final { is-branchless widest { target lp64 } } } */

/* Four exchanges that no order of the index bits describes.  */
#define EXCHANGE(X, BY, MASK) (c = (X ^ X >> BY) & MASK, X ^= c ^ c << BY)
CASE (uint32_t, tuned_by_hand)
{
  EXCHANGE (a, 1, 0x41145041);
  EXCHANGE (a, 4, 0x0a06090c);
  EXCHANGE (a, 2, 0x12321123);
  EXCHANGE (a, 8, 0x00b5006c);
  return a;
}
/* { dg-final { at-most tuned_by_hand 33 } } */

#ifdef __x86_64__
__attribute__ ((target ("general-regs-only")))
#endif
PERMUTE (uint64_t, without_vectors, 64, scrambled[i])
    /* { dg-final { scan-function-not without_vectors {mm[0-9]} } } */
