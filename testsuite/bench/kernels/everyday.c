#include <stdint.h>
#include <string.h>

/* Bit manipulation as ciphers, codecs, emulators and databases spell it.
   Defined for all arguments; same results on every endianness. */

#define FIELD(v, lo, n) (((v) >> (lo)) & ((1u << (n)) - 1u))
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define ORDER4(a, b, c, d)                                                    \
  d;                                                                          \
  c;                                                                          \
  b;                                                                          \
  a
#define ORDER6(a, b, c, d, e, f)                                              \
  f;                                                                          \
  e;                                                                          \
  d;                                                                          \
  c;                                                                          \
  b;                                                                          \
  a
#else
#define ORDER4(a, b, c, d)                                                    \
  a;                                                                          \
  b;                                                                          \
  c;                                                                          \
  d
#define ORDER6(a, b, c, d, e, f)                                              \
  a;                                                                          \
  b;                                                                          \
  c;                                                                          \
  d;                                                                          \
  e;                                                                          \
  f
#endif

static inline uint32_t
ror32 (uint32_t v, unsigned n)
{
  return (v >> (n & 31)) | (v << (-n & 31));
}
static inline uint64_t
exch64 (uint64_t v, uint64_t m, int d)
{
  uint64_t t = (v ^ (v >> d)) & m;
  return v ^ t ^ (t << d);
}
static inline uint32_t
exch32 (uint32_t v, uint32_t m, int d)
{
  uint32_t t = (v ^ (v >> d)) & m;
  return v ^ t ^ (t << d);
}

/* ---- rotates ---- */

/* rotate: 32-bit left, both counts masked (control: should already be optimal)
 */
uint32_t
k_rol32_masked (uint32_t x, uint32_t n)
{
  return (x << (n & 31)) | (x >> (-n & 31));
}

/* rotate: 64-bit right, early return at zero, halves joined with plus */
uint64_t
k_ror64_guard_plus (uint64_t x, uint32_t n)
{
  n &= 63;
  if (n == 0)
    return x;
  return (x >> n) + (x << (64 - n));
}

/* rotate: 8-bit left relying on integer promotion, count modulo 8 */
uint8_t
k_rol8_promoted (uint8_t x, uint32_t n)
{
  n %= 8;
  return (uint8_t)((x << n) | (x >> (8 - n)));
}

/* rotate: 32-bit right by doubling the word inside 64 bits */
uint32_t
k_ror32_doubled (uint32_t x, uint32_t n)
{
  uint64_t both = ((uint64_t)x << 32) | x;
  return (uint32_t)(both >> (n & 31));
}

/* rotate: signed word, sign copies masked away as in code ported from Java */
int32_t
k_rol32_signed_fixup (int32_t x)
{
  return (int32_t)((uint32_t)x << 7) | ((x >> 25) & 0x7f);
}

/* rotate: 32-bit left with the right shift split in two to dodge a count of 32
 */
uint32_t
k_rol32_two_step (uint32_t x, uint8_t n)
{
  n &= 31;
  return (x << n) | (x >> 1 >> (31 - n));
}

/* rotate: SHA-256 small sigma 0 with all five shifts xored in one flat list */
uint32_t
k_sha256_sigma0_flat (uint32_t x)
{
  return (x >> 3) ^ (x >> 7) ^ (x >> 18) ^ (x << 14) ^ (x << 25);
}

/* ---- funnel shifts ---- */

/* funnel: 32-bit double shift left with an early return at zero */
uint32_t
k_fshl32_guard (uint32_t hi, uint32_t lo, uint32_t n)
{
  n &= 31;
  if (!n)
    return hi;
  return (hi << n) | (lo >> (32 - n));
}

/* funnel: bignum limb shift right, branch-free with a pre-shift by one */
uint64_t
k_limb_shr_two_step (uint64_t lo, uint64_t hi, uint32_t n)
{
  n &= 63;
  return (lo >> n) | ((hi << 1) << (63 - n));
}

/* funnel: pull a radix-2^51 limb out of two words */
uint64_t
k_radix51_limb (uint64_t w0, uint64_t w1)
{
  return ((w0 >> 51) + (w1 << 13)) & 0x7ffffffffffffull;
}

/* funnel: MSB-first bit reader window through a 64-bit concatenation */
uint32_t
k_bitreader_window (uint32_t cur, uint32_t next, uint32_t used)
{
  uint64_t pair = (uint64_t)cur << 32 | next;
  return (uint32_t)((pair << (used & 31)) >> 32);
}

/* funnel: realign two words at a byte offset, as an unaligned copy loop does
 */
uint64_t
k_realign_bytes (uint64_t a, uint64_t b, uint32_t off)
{
  unsigned s = (off & 7) * 8;
  return s ? (a >> s) | (b << (64 - s)) : a;
}

/* ---- reversals and byte order ---- */

/* reverse: 32 bits by the five-stage mask ladder */
uint32_t
k_rev32_ladder (uint32_t x)
{
  x = (x & 0x55555555u) << 1 | (x >> 1 & 0x55555555u);
  x = (x & 0x33333333u) << 2 | (x >> 2 & 0x33333333u);
  x = (x & 0x0f0f0f0fu) << 4 | (x >> 4 & 0x0f0f0f0fu);
  x = (x & 0x00ff00ffu) << 8 | (x >> 8 & 0x00ff00ffu);
  return x << 16 | x >> 16;
}

/* reverse: 64 bits, one per loop trip, as in a CRC reflect helper */
uint64_t
k_rev64_loop (uint64_t x)
{
  uint64_t r = 0;
  for (int i = 0; i < 64; i++)
    {
      r = (r << 1) | (x & 1);
      x >>= 1;
    }
  return r;
}

/* reverse: one byte by a chain of ifs */
uint8_t
k_rev8_ifs (uint8_t x)
{
  uint8_t r = 0;
  if (x & 0x01)
    r |= 0x80;
  if (x & 0x02)
    r |= 0x40;
  if (x & 0x04)
    r |= 0x20;
  if (x & 0x08)
    r |= 0x10;
  if (x & 0x10)
    r |= 0x08;
  if (x & 0x20)
    r |= 0x04;
  if (x & 0x40)
    r |= 0x02;
  if (x & 0x80)
    r |= 0x01;
  return r;
}

/* reverse: Huffman code of 1 to 16 bits, 16-bit ladder then a variable shift
 */
uint32_t
k_huff_reverse (uint32_t code, uint32_t len)
{
  code = ((code & 0xaaaa) >> 1) + ((code & 0x5555) << 1);
  code = ((code & 0xcccc) >> 2) + ((code & 0x3333) << 2);
  code = ((code & 0xf0f0) >> 4) + ((code & 0x0f0f) << 4);
  code = ((code & 0xff00) >> 8) + ((code & 0x00ff) << 8);
  return code >> (-len & 15);
}

/* bswap: 64 bits through a union and a loop */
uint64_t
k_bswap64_union_loop (uint64_t x)
{
  union
  {
    uint64_t w;
    uint8_t b[8];
  } in, out;
  in.w = x;
  for (int i = 0; i < 8; i++)
    out.b[i] = in.b[7 - i];
  return out.w;
}

/* bswap: swap the bytes inside each 16-bit half, byte by byte */
uint32_t
k_swap_bytes_in_halves (uint32_t x)
{
  uint32_t a = x & 255, b = x >> 8 & 255, c = x >> 16 & 255, d = x >> 24;
  return c << 24 | d << 16 | a << 8 | b;
}

/* ---- ciphers ---- */

static const uint8_t des_p_from[32]
    = { 16, 7, 20, 21, 29, 12, 28, 17, 1,  15, 23, 26, 5,  18, 31, 10,
        2,  8, 24, 14, 32, 27, 3,  9,  19, 13, 30, 6,  22, 11, 4,  25 };

/* crypto: DES P permutation driven by the standard's 1-based table */
uint32_t
k_des_p_table (uint32_t x)
{
  uint32_t r = 0;
  for (int i = 0; i < 32; i++)
    r = (r << 1) | ((x >> (32 - des_p_from[i])) & 1);
  return r;
}

#define PICK(x, from, to) ((uint32_t)(((x) >> (64 - (from))) & 1) << (to))
#define PICK8(x, f, t)                                                        \
  (PICK (x, f, t + 7) | PICK (x, f - 8, t + 6) | PICK (x, f - 16, t + 5)      \
   | PICK (x, f - 24, t + 4) | PICK (x, f - 32, t + 3)                        \
   | PICK (x, f - 40, t + 2) | PICK (x, f - 48, t + 1) | PICK (x, f - 56, t))

/* crypto: left half of the DES initial permutation, one macro term per bit */
uint32_t
k_des_ip_left_terms (uint64_t x)
{
  return PICK8 (x, 58, 24) | PICK8 (x, 60, 16) | PICK8 (x, 62, 8)
         | PICK8 (x, 64, 0);
}

#define CROSS(a, b, d, m)                                                     \
  do                                                                          \
    {                                                                         \
      uint32_t t_ = (((a) >> (d)) ^ (b)) & (m);                               \
      (b) ^= t_;                                                              \
      (a) ^= t_ << (d);                                                       \
    }                                                                         \
  while (0)

/* crypto: DES initial permutation by five two-word delta swaps (hand-tuned
 * form) */
uint64_t
k_des_ip_swaps (uint32_t l, uint32_t r)
{
  CROSS (l, r, 4, 0x0f0f0f0fu);
  CROSS (l, r, 16, 0x0000ffffu);
  CROSS (r, l, 2, 0x33333333u);
  CROSS (r, l, 8, 0x00ff00ffu);
  CROSS (l, r, 1, 0x55555555u);
  return (uint64_t)l << 32 | r;
}

/* crypto: PRESENT bit layer, destination computed as 16*i mod 63 */
uint64_t
k_present_layer_loop (uint64_t s)
{
  uint64_t r = s & (1ull << 63);
  for (int i = 0; i < 63; i++)
    r |= ((s >> i) & 1) << (i * 16 % 63);
  return r;
}

/* crypto: Keccak lane to even/odd bit-interleaved form with 32-bit delta swaps
 */
uint64_t
k_keccak_interleave (uint64_t lane)
{
  uint32_t a = (uint32_t)lane, b = (uint32_t)(lane >> 32);
  a = exch32 (exch32 (exch32 (exch32 (a, 0x22222222, 1), 0x0c0c0c0c, 2),
                      0x00f000f0, 4),
              0x0000ff00, 8);
  b = exch32 (exch32 (exch32 (exch32 (b, 0x22222222, 1), 0x0c0c0c0c, 2),
                      0x00f000f0, 4),
              0x0000ff00, 8);
  uint32_t even = (a & 0xffff) | (b << 16),
           odd = (a >> 16) | (b & 0xffff0000u);
  return (uint64_t)odd << 32 | even;
}

/* crypto: bitsliced AES ShiftRows on a 64-bit slice, row k rotated by 4k bits
 */
uint64_t
k_aes_slice_shiftrows64 (uint64_t s)
{
  uint64_t r = s & 0xffff;
  r |= (s >> 4) & 0x0fff0000ull;
  r |= (s << 12) & 0xf0000000ull;
  r |= (s >> 8) & 0x00ff00000000ull;
  r |= (s << 8) & 0xff0000000000ull;
  r |= (s >> 12) & 0x000f000000000000ull;
  r |= (s << 4) & 0xfff0000000000000ull;
  return r;
}

/* crypto: zip the bytes of two words before bitslicing */
uint64_t
k_zip_bytes (uint32_t a, uint32_t b)
{
  uint64_t p = a, q = b;
  p = (p | p << 16) & 0x0000ffff0000ffffull;
  q = (q | q << 16) & 0x0000ffff0000ffffull;
  p = (p | p << 8) & 0x00ff00ff00ff00ffull;
  q = (q | q << 8) & 0x00ff00ff00ff00ffull;
  return p | q << 8;
}

/* crypto: AES S-box affine step, xor of four byte rotations and a constant */
uint8_t
k_aes_affine (uint8_t x)
{
  uint8_t r = x;
  for (int i = 1; i <= 4; i++)
    r ^= (uint8_t)(x << i | x >> (8 - i));
  return r ^ 0x63;
}

/* crypto: one ChaCha quarter round folded to 64 bits (control) */
uint64_t
k_chacha_quarter (uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
  a += b;
  d = ror32 (d ^ a, 16);
  c += d;
  b = ror32 (b ^ c, 20);
  a += b;
  d = ror32 (d ^ a, 24);
  c += d;
  b = ror32 (b ^ c, 25);
  return (uint64_t)(a + c) << 32 | (b + d);
}

/* ---- Morton codes and tiling ---- */

static inline uint64_t
spread2 (uint64_t v)
{
  v = (v | v << 16) & 0x0000ffff0000ffffull;
  v = (v | v << 8) & 0x00ff00ff00ff00ffull;
  v = (v | v << 4) & 0x0f0f0f0f0f0f0f0full;
  v = (v | v << 2) & 0x3333333333333333ull;
  return (v | v << 1) & 0x5555555555555555ull;
}

/* morton: 2-D encode of two 32-bit coordinates with the or-and ladder */
uint64_t
k_morton2_encode64 (uint32_t x, uint32_t y)
{
  return spread2 (x) | spread2 (y) << 1;
}

/* morton: one 21-bit coordinate out of a 3-D code with the xor-and ladder */
uint32_t
k_morton3_decode64 (uint64_t m)
{
  m &= 0x1249249249249249ull;
  m = (m ^ m >> 2) & 0x10c30c30c30c30c3ull;
  m = (m ^ m >> 4) & 0x100f00f00f00f00full;
  m = (m ^ m >> 8) & 0x001f0000ff0000ffull;
  m = (m ^ m >> 16) & 0x001f00000000ffffull;
  return (uint32_t)((m ^ m >> 32) & 0x1fffff);
}

/* morton: 3-D encode of 10-bit coordinates by a loop */
uint32_t
k_morton3_encode_loop (uint32_t x, uint32_t y, uint32_t z)
{
  uint32_t m = 0;
  for (unsigned i = 0; i < 10; i++)
    m |= (x & 1u << i) << 2 * i | (y & 1u << i) << (2 * i + 1)
         | (z & 1u << i) << (2 * i + 2);
  return m;
}

/* morton: byte offset in a 64x8 GPU tile written with divide, modulo and
 * multiply */
uint32_t
k_tile_offset_divmod (uint32_t x, uint32_t y)
{
  return (x % 64) / 32 * 256 + (y % 8) / 2 * 64 + (x % 32) / 16 * 32
         + (y % 2) * 16 + x % 16;
}

/* ---- instruction formats ---- */

/* isa: RISC-V B-type offset decode, sign from an arithmetic shift */
int32_t
k_rv_branch_decode (uint32_t w)
{
  return (int32_t)(((uint32_t)((int32_t)w >> 19) & 0xfffff000u)
                   | (w << 4 & 0x800) | (w >> 20 & 0x7e0) | (w >> 7 & 0x1e));
}

/* isa: patch a RISC-V JAL offset into an instruction, as a linker does */
uint32_t
k_rv_jal_patch (uint32_t w, uint32_t off)
{
  w &= 0xfff;
  w |= FIELD (off, 20, 1) << 31;
  w |= FIELD (off, 1, 10) << 21;
  w |= FIELD (off, 11, 1) << 20;
  w |= FIELD (off, 12, 8) << 12;
  return w;
}

/* isa: RISC-V compressed jump offset decode, sign by xor and subtract */
int32_t
k_rvc_jump_decode (uint16_t h)
{
  uint32_t v = FIELD (h, 12, 1) << 11 | FIELD (h, 11, 1) << 4
               | FIELD (h, 9, 2) << 8 | FIELD (h, 8, 1) << 10
               | FIELD (h, 7, 1) << 6 | FIELD (h, 6, 1) << 7
               | FIELD (h, 3, 3) << 1 | FIELD (h, 2, 1) << 5;
  return (int32_t)(v ^ 0x800) - 0x800;
}

/* isa: AArch64 ADRP immediate patch, clear then set */
uint32_t
k_a64_adrp_patch (uint32_t w, uint64_t delta)
{
  uint32_t page = (uint32_t)(delta >> 12);
  w &= ~(3u << 29 | 0x7ffffu << 5);
  return w | (page & 3) << 29 | (page >> 2 & 0x7ffff) << 5;
}

/* isa: Thumb-2 MOVW immediate decode, fields added together */
uint16_t
k_thumb_movw_decode (uint16_t first, uint16_t second)
{
  return (uint16_t)(((first & 0xf) << 12) + ((first & 0x400) << 1)
                    + ((second & 0x7000) >> 4) + (second & 0xff));
}

/* isa: x86 segment descriptor base address */
uint32_t
k_x86_desc_base (uint64_t d)
{
  return (uint32_t)((d >> 16 & 0xffffff) | (d >> 32 & 0xff000000u));
}

/* ---- pixels ---- */

/* pixel: XRGB8888 to RGB565 */
uint16_t
k_xrgb_to_565 (uint32_t p)
{
  uint8_t r = (uint8_t)(p >> 16), g = (uint8_t)(p >> 8), b = (uint8_t)p;
  return (uint16_t)((r >> 3) << 11 | (g >> 2) << 5 | b >> 3);
}

/* pixel: RGB565 to opaque ARGB8888 with top bits replicated */
uint32_t
k_565_to_argb (uint16_t p)
{
  uint32_t r = p >> 11, g = p >> 5 & 63, b = p & 31;
  r = r << 3 | r >> 2;
  g = g << 2 | g >> 4;
  b = b << 3 | b >> 2;
  return 0xff000000u | r << 16 | g << 8 | b;
}

/* pixel: exchange red and blue in 8888 */
uint32_t
k_swap_red_blue (uint32_t p)
{
  return (p & 0xff00ff00u) | (p >> 16 & 0xff) | (p & 0xff) << 16;
}

/* pixel: pack four channels as 2:10:10:10 */
uint32_t
k_pack_2101010 (uint32_t r, uint32_t g, uint32_t b, uint32_t a)
{
  return (a & 3) << 30 | (b & 1023) << 20 | (g & 1023) << 10 | (r & 1023);
}

/* pixel: two console bitplanes to eight one-byte pixels, leftmost pixel lowest
 */
uint64_t
k_planes_to_pixels (uint8_t p0, uint8_t p1)
{
  uint64_t row = 0;
  for (int x = 0; x < 8; x++)
    {
      unsigned c = (p0 >> (7 - x) & 1) | (p1 >> (7 - x) & 1) << 1;
      row |= (uint64_t)c << 8 * x;
    }
  return row;
}

/* ---- bitboards and bit matrices ---- */

/* board: mirror files, i.e. reverse the bits of every byte */
uint64_t
k_board_mirror (uint64_t b)
{
  b = (b >> 1 & 0x5555555555555555ull) + 2 * (b & 0x5555555555555555ull);
  b = (b >> 2 & 0x3333333333333333ull) + 4 * (b & 0x3333333333333333ull);
  return (b >> 4 & 0x0f0f0f0f0f0f0f0full) + 16 * (b & 0x0f0f0f0f0f0f0f0full);
}

/* board: 8x8 transpose by three delta swaps */
uint64_t
k_transpose8_swaps (uint64_t m)
{
  m = exch64 (m, 0x00aa00aa00aa00aaull, 7);
  m = exch64 (m, 0x0000cccc0000ccccull, 14);
  return exch64 (m, 0x00000000f0f0f0f0ull, 28);
}

/* board: gather the long diagonal into a byte with a loop and an if */
uint8_t
k_board_diagonal (uint64_t b)
{
  uint8_t r = 0;
  for (int i = 0; i < 8; i++)
    if (b & 1ull << 9 * i)
      r |= (uint8_t)(1 << i);
  return r;
}

/* ---- codecs and databases ---- */

/* codec: four-byte UTF-8 sequence to a code point */
uint32_t
k_utf8_decode4 (uint8_t a, uint8_t b, uint8_t c, uint8_t d)
{
  return (uint32_t)(a & 7) << 18 | (uint32_t)(b & 63) << 12
         | (uint32_t)(c & 63) << 6 | (d & 63);
}

/* codec: 24 bits to four base64 indices, first index in the low byte */
uint32_t
k_base64_split (uint32_t t)
{
  return (t >> 18 & 63) | (t >> 12 & 63) << 8 | (t >> 6 & 63) << 16
         | (t & 63) << 24;
}

/* codec: strip the continuation bits of an eight-byte varint, unrolled */
uint64_t
k_varint_squeeze (uint64_t w)
{
  uint64_t v = w & 0x7f;
  v |= (w >> 1) & (0x7full << 7);
  v |= (w >> 2) & (0x7full << 14);
  v |= (w >> 3) & (0x7full << 21);
  v |= (w >> 4) & (0x7full << 28);
  v |= (w >> 5) & (0x7full << 35);
  v |= (w >> 6) & (0x7full << 42);
  v |= (w >> 7) & (0x7full << 49);
  return v;
}

/* codec: unpack eight 3-bit column values to bytes with a loop */
uint64_t
k_unpack_3bit (uint32_t w)
{
  uint64_t r = 0;
  for (int i = 0; i < 8; i++, w >>= 3)
    r |= (uint64_t)(w & 7) << (8 * i);
  return r;
}

/* codec: densely packed decimal to BCD, all-small-digits and last-digit-large
 * cases */
uint16_t
k_dpd_to_bcd_common (uint16_t d)
{
  unsigned top = (d >> 7 & 7) << 8 | (d >> 4 & 7) << 4;
  return (uint16_t)(d & 8 ? top | 8 | (d & 1) : top | (d & 7));
}

/* ---- flags and bit-fields ---- */

/* flags: translate one flag word to another with ifs */
uint32_t
k_flags_ifs (uint32_t f)
{
  uint32_t r = 0;
  if (f & 0x0002)
    r |= 0x01;
  if (f & 0x0004)
    r |= 0x02;
  if (f & 0x0008)
    r |= 0x04;
  if (f & 0x0400)
    r |= 0x08;
  if (f & 0x0800)
    r |= 0x10;
  if (f & 0x0001)
    r |= 0x40;
  return r;
}

/* flags: x86 SF, ZF, CF, OF to an ARM NZCV word with ternaries */
uint32_t
k_eflags_to_nzcv (uint32_t e)
{
  return (e & 0x80 ? 1u << 31 : 0) | (e & 0x40 ? 1u << 30 : 0)
         | (e & 1 ? 1u << 29 : 0) | (e & 0x800 ? 1u << 28 : 0);
}

/* bitfield: copy fields between two layouts of a descriptor word */
uint32_t
k_bitfield_relayout (uint32_t w)
{
  union
  {
    uint32_t w;
    struct
    {
      ORDER6 (unsigned kind : 3, unsigned live : 1, unsigned dirty : 1,
              unsigned level : 4, unsigned slot : 11, unsigned tag : 12);
    } f;
  } a;
  union
  {
    uint32_t w;
    struct
    {
      ORDER6 (unsigned slot : 11, unsigned kind : 3, unsigned live : 1,
              unsigned dirty : 1, unsigned tag : 12, unsigned level : 4);
    } f;
  } b;
  a.w = w;
  b.w = 0;
  b.f.kind = a.f.kind;
  b.f.live = a.f.live;
  b.f.dirty = a.f.dirty;
  b.f.level = a.f.level;
  b.f.slot = a.f.slot;
  b.f.tag = a.f.tag;
  return b.w;
}

/* bitfield: overwrite two members of a 64-bit struct */
uint64_t
k_bitfield_update64 (uint64_t w, uint64_t frame, uint32_t key)
{
  struct
  {
    ORDER4 (uint64_t low : 12, uint64_t frame : 40, uint64_t key : 4,
            uint64_t high : 8);
  } e;
  memcpy (&e, &w, 8);
  e.frame = frame;
  e.key = key;
  memcpy (&w, &e, 8);
  return w;
}

/* bitfield: insert a 13-bit field with the xor-merge idiom */
uint64_t
k_insert_xor_merge (uint64_t w, uint64_t v)
{
  return w ^ ((w ^ (v << 21)) & (0x1fffull << 21));
}

/* bitfield: broadcast a byte by repeated doubling */
uint64_t
k_splat_byte (uint64_t v)
{
  v = v << 8 | (v & 0xff);
  v = v << 16 | (v & 0xffff);
  return v << 32 | (v & 0xffffffffu);
}
