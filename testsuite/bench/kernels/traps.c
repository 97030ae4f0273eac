#include <stdint.h>
#include <string.h>

/* Near misses: each resembles a rotate, funnel shift, bswap or permutation and
   is not one. Defined for all arguments.  Test with counts 0, 8, 16, 32, 64
   and with sign bits set. */

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define LOW_FIRST(a, b, c)                                                    \
  c;                                                                          \
  b;                                                                          \
  a
#else
#define LOW_FIRST(a, b, c)                                                    \
  a;                                                                          \
  b;                                                                          \
  c
#endif

/* not a rotate: the right shift is arithmetic (cf. GCC PR61306) */
int32_t
k_trap_rot_arith (int32_t x)
{
  return (int32_t)((uint32_t)x << 9) | (x >> 23);
}

/* not a rotate: xor gives 0 at count zero (cf. GCC PR57157 follow-up) */
uint32_t
k_trap_rot_xor_zero (uint32_t x, uint32_t n)
{
  return (x << (n & 31)) ^ (x >> (-n & 31));
}

/* not a byte rotate: the left count runs to 31 but the right one is masked by
 * 7 (cf. GCC PR106523) */
uint8_t
k_trap_rot8_wide_count (uint8_t x, uint32_t n)
{
  uint32_t w = x;
  n &= 31;
  return (uint8_t)(w << n | w >> (-n & 7));
}

/* not a rotate: 64-bit value, counts masked by 31 (cf. GCC PR108440) */
uint64_t
k_trap_rot64_mask31 (uint64_t x, uint32_t n)
{
  return x << (n & 31) | x >> (-n & 31);
}

/* not a rotate: only some wrapped bits survive and a constant is mixed in (cf.
 * LLVM 55201) */
uint32_t
k_trap_rot_partial_mask (uint32_t x)
{
  return (x | 5) << 11 | (x >> 21 & 0x13);
}

/* not a rotate compare: the shift does not divide the width (cf. LLVM 220542)
 */
uint32_t
k_trap_period_compare (uint32_t x)
{
  x = (x & 0x7f) * 0x10204081u ^ (x >> 31);
  return (x & 0x1ffffff) == x >> 7;
}

/* not a funnel shift: count zero gives hi|lo (cf. Stack Overflow 70657806, GCC
 * PR103431) */
uint64_t
k_trap_funnel_zero_or (uint64_t hi, uint64_t lo, uint32_t n)
{
  return hi << (n & 63) | lo >> (-n & 63);
}

/* not a funnel shift: the zero guard returns the other operand (cf. LLVM
 * 140058) */
uint32_t
k_trap_funnel_wrong_arm (uint32_t hi, uint32_t lo, uint32_t n)
{
  n &= 31;
  return n ? hi << n | lo >> (32 - n) : lo;
}

/* not a 32-bit funnel shift: the count reaches 63 (cf. GCC PR103431) */
uint32_t
k_trap_funnel_wide_count (uint32_t hi, uint32_t lo, uint32_t n)
{
  return (uint32_t)(((uint64_t)hi << 32 | lo) >> (n & 63));
}

/* not a bswap: one byte passes through a signed char (cf. GCC PR61306) */
uint32_t
k_trap_bswap_signed_byte (uint32_t x)
{
  int8_t second = (int8_t)(x >> 8);
  return x << 24 | (uint32_t)second << 16 | (x >> 8 & 0xff00) | x >> 24;
}

/* not a bswap: one byte is xored in twice and cancels (cf. GCC PR103376) */
uint32_t
k_trap_bswap_xor_cancel (uint32_t x)
{
  uint32_t low2 = x << 24 ^ (x << 8 & 0xff0000);
  uint32_t high3 = (x & 0xff00) << 8 ^ (x >> 8 & 0xff00) ^ x >> 24;
  return low2 ^ high3;
}

/* not a narrow copy: fields of different widths, one signed, laid out by
 * endianness (cf. GCC PR65215, PR67781) */
uint32_t
k_trap_bitfield_signed (uint64_t w)
{
  union
  {
    uint64_t w;
    struct
    {
      LOW_FIRST (int64_t a : 8, uint64_t b : 24, uint64_t c : 32);
    } f;
  } u;
  u.w = w;
  return (uint32_t)u.f.b << 8 | (uint32_t)(int32_t)u.f.a;
}

/* not a bswap of memory: a byte is overwritten between the reads (cf. GCC
 * PR61517) */
uint32_t
k_trap_store_between (uint32_t x, uint32_t i, uint8_t v)
{
  uint8_t m[4] = { (uint8_t)x, (uint8_t)(x >> 8), (uint8_t)(x >> 16),
                   (uint8_t)(x >> 24) };
  uint32_t r = (uint32_t)m[0] << 24 | (uint32_t)m[1] << 16;
  m[i & 3] = v;
  return r | (uint32_t)m[2] << 8 | m[3];
}

/* not a rotate: two separate volatile reads see different values */
uint32_t
k_trap_volatile_reread (uint32_t x, uint32_t y)
{
  volatile uint32_t port = x;
  uint32_t r = port << 8;
  port = y;
  return r | port >> 24;
}

/* wrap-around mask on a word rotate: the upper 32 result bits must stay zero
 * (cf. LLVM 68783, 179119) */
uint64_t
k_trap_wrap_mask_zext (uint64_t w)
{
  uint32_t x = (uint32_t)w;
  return (x << 12 | x >> 20) & 0xff0000ffu;
}

/* not a 64-bit reversal: the final exchange of halves is absent (cf. LDC 2557)
 */
uint64_t
k_trap_rev64_no_half_swap (uint64_t x)
{
  x = (x >> 1 & 0x5555555555555555ull) | (x & 0x5555555555555555ull) << 1;
  x = (x >> 2 & 0x3333333333333333ull) | (x & 0x3333333333333333ull) << 2;
  x = (x >> 4 & 0x0f0f0f0f0f0f0f0full) | (x & 0x0f0f0f0f0f0f0f0full) << 4;
  x = (x >> 8 & 0x00ff00ff00ff00ffull) | (x & 0x00ff00ff00ff00ffull) << 8;
  return (x >> 16 & 0x0000ffff0000ffffull) | (x & 0x0000ffff0000ffffull) << 16;
}

/* not a permutation: the delta-swap mask overlaps its own shifted copy (cf.
 * GCC PR103376) */
uint32_t
k_trap_delta_overlap (uint32_t x)
{
  uint32_t t = (x ^ x >> 4) & 0x00f801f0u;
  return x ^ t ^ t << 4;
}

/* not a bit move: one test covers two bits and one target is set twice */
uint32_t
k_trap_flags_multi (uint32_t f)
{
  uint32_t r = 0;
  if (f & 0x01)
    r |= 0x10;
  if (f & 0x06)
    r |= 0x20;
  if (f & 0x08)
    r |= 0x80;
  if (f & 0x10)
    r += 0x80;
  return r;
}

/* one wrap-around rlwimi, which GCC 12.2 for 64-bit PowerPC prints as rldimi:
 * 0x11223344, 0xaabbccdd must give 0x44bbcc33 */
uint32_t
k_trap_wrap_insert (uint32_t a, uint32_t b)
{
  return ((a << 24 | a >> 8) & 0xff0000ffu) | (b & 0x00ffff00u);
}
