/* What ./quickstart compiles by default.  */

#include <stdint.h>

/* A 24-bit colour as 5, 6 and 5 bits.  */
uint32_t
rgb565 (uint32_t rgb)
{
  return (rgb >> 8 & 0xf800) | (rgb >> 5 & 0x07e0) | (rgb >> 3 & 0x001f);
}

/* The offset of a RISC-V compressed jump.  */
uint32_t
jump_offset (uint32_t insn)
{
  return (insn >> 1 & 0xb40) | (insn >> 7 & 0x10) | (insn << 2 & 0x400)
         | (insn << 1 & 0x80) | (insn >> 2 & 0xe) | (insn << 3 & 0x20);
}

/* Three coordinates in one key.  */
uint64_t
pack_key (uint64_t x, uint64_t y, uint64_t z)
{
  return (x & 0xfffff) | (y & 0xffffff) << 20 | (z & 0xfffff) << 44;
}
