/* Shifts, bit tests and sign fills through a change of width, each beside a
   near miss.  */
/* { dg-do run } */

#include "cases.h"

CASE_TO (uint8_t, uint32_t, shift_of_truncated) { return (uint16_t)a >> 5; }
/* { dg-final { at-most shift_of_truncated 2 } } */
CASE_TO (uint8_t, uint32_t, shift_past_truncated) { return (uint16_t)a >> 11; }
/* { dg-final { scan-function shift_past_truncated {shrw|and|movz|rlwinm|rldicl|bextr|pext} } } */

CASE_TO (int8_t, int8_t, shift_of_extended)
{
  return (uint32_t)(int32_t)a >> 3;
}
/* { dg-final { at-most shift_of_extended 3 } } */
CASE_TO (int8_t, int8_t, shift_past_extended)
{
  return (uint32_t)(int32_t)a >> 27;
}
/* { dg-final { scan-function shift_past_extended {shr|srwi|srdi|rlwinm|rldicl} } } */

CASE (int32_t, negative) { return a < 0; }
/* { dg-final { at-most negative 2 } } */
CASE (int32_t, below_one) { return a < 1; }
/* { dg-final { same-as-stock below_one } } */

CASE (uint32_t, bit_set) { return (a & 0x400) != 0; }
/* { dg-final { at-most bit_set 1 { target powerpc } } } */
/* { dg-final { scan-function-not bit_set {set|cmov} } } */
CASE (uint32_t, either_bit_set) { return (a & 0x410) != 0; }
/* { dg-final { same-as-stock either_bit_set } } */

CASE (uint32_t, nth_bit_set) { return (a & 1U << (b & 31)) != 0; }
/* { dg-final { shorter-than-stock nth_bit_set { target sse2 before-14 } } } */
/* Later releases turn these two back into bt.  */
/* { dg-final { at-most nth_bit_set 2 { target bmi2 ppc32 before-14 } } } */
/* { dg-final { at-most nth_bit_set 3 { target bmi2 } } } */
CASE (uint32_t, nth_bit_clear) { return (a & 1U << (b & 31)) == 0; }
/* { dg-final { at-most nth_bit_clear 4 { target x86_64 since-12 before-13 } } } */
/* { dg-final { shorter-than-stock nth_bit_clear { target x86_64 } } } */
CASE (uint32_t, nth_pair_set) { return (a & 3U << (b & 31)) != 0; }
/* { dg-final { same-as-stock nth_pair_set } } */

CASE (uint32_t, extended_field) { return ((a & 0x7ff) ^ 0x400) - 0x400; }
/* { dg-final { scan-function extended_field {sar|sra} } } */
CASE (uint32_t, biased_field) { return ((a & 0x7ff) ^ 0x400) - 0x200; }
/* { dg-final { same-as-stock biased_field } } */

CASE (uint64_t, wide_copy) { return a >> 40 & 1 ? b | 64 : b & ~64ULL; }
/* { dg-final { is-branchless wide_copy { target powerpc } } } */
/* On x86, a conditional move has the shorter path.  */
/* { dg-final { no-longer-than-stock wide_copy } } */
CASE (uint64_t, wide_fill) { return a & 0x200 ? a | ~0x3ffULL : a & 0x3ff; }
/* { dg-final { is-branchless wide_fill } } */

/* A bit test that decides a branch.  */
CASE (uint32_t, branch_on_nth_bit)
{
  return a >> (b & 31) & 1 ? c * c : c / 7;
}

CASE (uint32_t, rotate_cut_short)
{
  uint64_t wide = (uint64_t)b << 32 | a;
  __asm__("" : "+r"(wide));
  return (uint32_t)(wide << (c & 63)) | (uint32_t)(wide >> (-c & 63));
}
/* { dg-final { is-rotate rotate_cut_short { target x86_64 } } } */
