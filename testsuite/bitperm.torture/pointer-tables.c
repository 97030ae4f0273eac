/* Constant objects that hold a pointer, read other than member by member.  */
/* { dg-do run } */

#include "show.h"

static const struct
{
  const char *name;
  unsigned word[3];
} sparse = { "sparse", { [1] = 0x01020304 } };

ALONE uint64_t
across_elements (uint64_t r)
{
  /* Unrolled, it is misread by GCC itself.  */
#pragma GCC unroll 1
  for (int i = 0; i < 9; i++)
    {
      uint32_t k;
      memcpy (&k, (const char *)sparse.word + i, sizeof k);
      r = (r << 9 | r >> 55) ^ k;
    }
  return r;
}

static const struct
{
  const char *name;
  u8 byte[4];
} packed = { "packed", { 0x1b, 0xe4, 0x72, 0x8d } };

struct __attribute__ ((may_alias)) fields
{
  u8 first : 3, rest : 5;
};

ALONE unsigned
by_bit_fields (unsigned x)
{
  const struct fields *each = (const void *)packed.byte;
  unsigned r = 0;
  for (int i = 0; i < 4; i++)
    r = r << 4 | (x >> each[i].first & 15);
  return r;
}

int
main (void)
{
  printf ("%llx %x\n", (unsigned long long)across_elements (0),
          by_bit_fields (0x12345678));
}
