/* Decoding RV32I, and the compressed jumps and branches.  */

#include "bench.h"

typedef struct
{
  uint8_t opcode, rd, rs1, rs2;
  int32_t immediate;
} instruction;

enum
{
  WORDS = 4096
};

static uint32_t program[WORDS];
static instruction decoded[WORDS];

/* Bits HIGH down to LOW of WORD, put at bit TO.  */
static uint32_t
field (uint32_t word, int high, int low, int to)
{
  return (word >> low & ((1U << (high - low + 1)) - 1)) << to;
}

static int32_t
extend (uint32_t value, int width)
{
  return (int32_t)(value << (32 - width)) >> (32 - width);
}

static int32_t
compressed_immediate (uint32_t w)
{
  if (field (w, 15, 14, 0) == 3)
    return extend (field (w, 12, 12, 8) | field (w, 11, 10, 3)
                       | field (w, 6, 5, 6) | field (w, 4, 3, 1)
                       | field (w, 2, 2, 5),
                   9);
  return extend (field (w, 12, 12, 11) | field (w, 11, 11, 4)
                     | field (w, 10, 9, 8) | field (w, 8, 8, 10)
                     | field (w, 7, 7, 6) | field (w, 6, 6, 7)
                     | field (w, 5, 3, 1) | field (w, 2, 2, 5),
                 12);
}

static int32_t
immediate (uint32_t w)
{
  switch (w & 0x7f)
    {
    case 0x23:
      return extend (field (w, 31, 25, 5) | field (w, 11, 7, 0), 12);
    case 0x63:
      return extend (field (w, 31, 31, 12) | field (w, 30, 25, 5)
                         | field (w, 11, 8, 1) | field (w, 7, 7, 11),
                     13);
    case 0x6f:
      return extend (field (w, 31, 31, 20) | field (w, 30, 21, 1)
                         | field (w, 20, 20, 11) | field (w, 19, 12, 12),
                     21);
    case 0x17:
    case 0x37:
      return (int32_t)field (w, 31, 12, 12);
    default:
      return (w & 3) == 3 ? extend (field (w, 31, 20, 0), 12)
                          : compressed_immediate (w);
    }
}

static uint64_t
decode_all (void)
{
  uint64_t sum = 0;
  for (int pass = 0; pass < 50; pass++)
    for (int n = 0; n < WORDS; n++)
      {
        uint32_t w = program[n];
        decoded[n] = (instruction){ w & 0x7f, field (w, 11, 7, 0),
                                    field (w, 19, 15, 0), field (w, 24, 20, 0),
                                    immediate (w) };
        sum += (uint32_t)decoded[n].immediate + decoded[WORDS - 1 - n].rd;
      }
  return sum;
}

int
main (void)
{
  expect ("sw ra,12(sp)", immediate (0x00112623), 12);
  expect ("beq zero,zero,-4", -immediate (0xfe000ee3), 4);
  expect ("jal zero,-8", -immediate (0xff9ff06f), 8);
  expect ("c.j -2", -immediate (0xbffd), 2);
  static const uint8_t opcodes[]
      = { 0x13, 0x23, 0x63, 0x01, 0x6f, 0x37, 0x63, 0x01 };
  for (int n = 0; n < WORDS; n++)
    program[n]
        = (uint32_t)random_word () >> 7 << 7 | opcodes[n % COUNT (opcodes)];
  measure ("RISC-V-decoder", decode_all);
}
