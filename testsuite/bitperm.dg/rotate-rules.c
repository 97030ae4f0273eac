/* The ways in which other compilers match a rotate or funnel shift, each
   beside a near miss.  */
/* { dg-do run } */

#include "cases.h"

/* Operands truncated from a wider type.  */
CASE_TO (uint32_t, uint64_t, truncated)
{
  return (uint32_t)(a << 7) | (uint32_t)((uint32_t)a * 1ULL >> 25);
}
/* { dg-final { is-rotate truncated } } */
CASE_TO (uint32_t, uint64_t, truncated_late) { return a << 7 | a >> 25; }
/* { dg-final { is-not-rotate truncated_late { target lp64 } } } */

/* Constants that sum to the width, joined in any way.  */
CASE (uint32_t, constants) { return a * 512 + a / (1U << 23); }
/* { dg-final { is-rotate constants } } */
CASE (uint32_t, constants_short) { return a * 512 + a / (1U << 22); }
/* { dg-final { is-not-rotate constants_short } } */

/* A mask on each half.  */
CASE (uint32_t, masked_halves)
{
  return (a << 8 & 0xfff00) | (a >> 24 & 0xf0);
}
/* { dg-final { at-most masked_halves 1 { target ppc32 } } } */
/* { dg-final { shorter-than-stock masked_halves { target x86 } } } */
CASE (uint32_t, masked_overlap) { return (a << 4 & 0xfff00) | a >> 20; }
/* { dg-final { is-not-rotate masked_overlap { target sse2 i686 } } } */

/* The operand hidden in an OR.  */
CASE (uint32_t, hidden) { return a << 5 | b << 5 | a >> 27; }
/* { dg-final { is-rotate hidden { target x86 powerpc before-13 } } } */
/* { dg-final { scan-function hidden {\m(ro[lr]|sh[lr]d)} { target x86 since-13 } } } */
CASE (uint32_t, hidden_elsewhere) { return a << 5 | b << 5 | c >> 27; }
/* { dg-final { is-not-rotate hidden_elsewhere { target x86 } } } */

/* A shift that was merged with an earlier one, or with a multiply.  */
CASE (uint32_t, merged_shift) { return a << 10 | a << 3 >> 25; }
/* { dg-final { at-most merged_shift 3 { target x86 } } } */
/* { dg-final { at-most merged_shift 2 { target ppc32 } } } */
CASE (uint32_t, merged_too_little) { return a << 6 | a << 3 >> 25; }
/* { dg-final { is-not-rotate merged_too_little } } */

CASE (uint32_t, merged_product) { return a * (9U << 7) | a * 9 >> 25; }
/* { dg-final { is-rotate merged_product } } */
CASE (uint32_t, other_product) { return a * (11U << 7) | a * 9 >> 25; }
/* { dg-final { is-not-rotate other_product } } */

CASE (uint32_t, merged_quotient) { return a / (3U << 7) | a / 3 << 25; }
/* { dg-final { is-rotate merged_quotient { target x86 } } } */
CASE (uint32_t, other_quotient) { return a / (5U << 7) | a / 3 << 25; }
/* { dg-final { is-not-rotate other_quotient } } */

CASE (uint32_t, doubled) { return (a + a) | (a >= 0x80000000); }
/* { dg-final { is-rotate doubled } } */
CASE (uint32_t, doubled_wrong_bit) { return (a + a) | (a >= 0x40000000); }
/* { dg-final { is-not-rotate doubled_wrong_bit } } */

/* Counts that sum to the width exactly, with an offset.  */
CASE (uint32_t, offset_counts)
{
  unsigned n = c & 15;
  return a << (n + 3) | a >> (29 - n);
}
/* { dg-final { is-rotate offset_counts } } */
CASE (uint32_t, offset_counts_short)
{
  unsigned n = c & 15;
  return a << (n + 3) | a >> (28 - n);
}
/* { dg-final { same-as-stock offset_counts_short } } */

/* Counts that do so modulo the width.  */
CASE (uint32_t, modular) { return a << c % 32 | a >> (96 - c) % 32; }
/* { dg-final { is-rotate modular } } */
CASE (uint32_t, modular_sum) { return (a << c % 32) + (a >> (96 - c) % 32); }
/* { dg-final { is-not-rotate modular_sum } } */

/* A funnel that is safe at zero.  */
CASE (uint32_t, safe_left)
{
  return a << (c & 31) | b >> 1 >> ((c & 31) ^ 31);
}
/* { dg-final { scan-function safe_left {\mro[lr]|sh[lr]d|s[ah]lq} { target sse2 } } } */
/* { dg-final { shorter-than-stock safe_left { target powerpc } } } */
CASE (uint32_t, unsafe_left) { return a << (c & 31) | b >> ((c & 31) ^ 31); }
/* { dg-final { scan-function-not unsafe_left {shld|rotl} } } */

/* Halves that lie apart.  */
CASE (uint32_t, sigma)
{
  return a >> 3 ^ a >> 7 ^ a >> 18 ^ a << 14 ^ a << 25;
}
/* { dg-final { scan-function sigma {(ro[lr]|rotl).*(ro[lr]|rotl)} } } */
CASE (uint32_t, sigma_mixed) { return (a >> 7 | b) ^ a << 25; }
/* { dg-final { same-as-stock sigma_mixed } } */

CASE (uint32_t, apart)
{
  unsigned n = c % 31 + 1;
  return (a << n) + b + c + (a >> (32 - n));
}
/* { dg-final { is-rotate apart } } */

/* Narrow values, which C promotes.  */
CASE (uint8_t, promoted) { return a << (c & 7) | a >> (8 - (c & 7)); }
/* { dg-final { scan-function promoted {rolb|rotlw|rlwnm} } } */
CASE_TO (uint8_t, uint32_t, dirty_above)
{
  return a << (c & 7) | a >> (-c & 7);
}
/* { dg-final { is-not-rotate dirty_above } } */

CASE (uint16_t, narrow_funnel) { return a << (c & 15) | b >> (16 - (c & 15)); }
/* { dg-final { scan-function narrow_funnel {rotlw|rlwnm} { target powerpc } } } */
CASE (uint16_t, count_too_wide)
{
  return a << (c & 31) | b >> (16 - (c & 15));
}
/* { dg-final { scan-function-not count_too_wide {shld|rotlw} } } */

static inline uint32_t
left (uint32_t x, unsigned n)
{
  return x << (n & 31) | x >> (-n & 31);
}
static inline uint32_t
right (uint32_t x, unsigned n)
{
  return x >> (n & 31) | x << (-n & 31);
}
CASE (uint32_t, in_a_row) { return left (left (a, b), c); }
/* { dg-final { scan-function-not in_a_row {\m(ro|rlwnm).*\m(ro|rlwnm)} } } */
CASE (uint32_t, undone) { return right (left (a, b), b); }
/* { dg-final { is-not-rotate undone } } */
CASE (uint32_t, half_undone) { return right (left (a, b), b & 15); }
/* { dg-final { is-rotate half_undone } } */
CASE (uint32_t, changed_between) { return right (left (a, b) + 1, b); }
/* { dg-final { scan-function changed_between {\m(ro|rlwnm).*\m(ro|rlwnm)} } } */

CASE (uint32_t, halves_joined)
{
  uint64_t wide = (uint64_t)a << (b & 31);
  return (uint32_t)(wide >> 32) + (uint32_t)wide;
}
/* { dg-final { is-rotate halves_joined } } */
CASE (uint32_t, halves_of_long_shift)
{
  uint64_t wide = (uint64_t)a << (b & 63);
  return (uint32_t)(wide >> 32) + (uint32_t)wide;
}
/* { dg-final { scan-function-not halves_of_long_shift {\m(rol|rlwnm|rotlw\M)} { target lp64 } } } */
