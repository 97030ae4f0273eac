/* Blocks of memory, as C++ spells them.  */

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <cstdio>

using eight = std::array<uint8_t, 8>;
using sixteen = std::array<uint8_t, 16>;

#define CALLED extern "C" __attribute__ ((noinline))

CALLED uint64_t
reversed_bytes (uint64_t word)
{
  eight bytes = std::bit_cast<eight> (word);
  std::reverse (bytes.begin (), bytes.end ());
  return std::bit_cast<uint64_t> (bytes);
}

CALLED uint32_t
reversed_bits (uint32_t word)
{
  std::bitset<32> from (word), to;
  for (int i = 0; i < 32; i++)
    to[i] = from[31 - i];
  return to.to_ulong ();
}

CALLED void
scatter (sixteen &bytes)
{
  static constexpr sixteen order{ 5, 0,  11, 14, 2,  9, 7,  12,
                                  1, 15, 4,  8,  13, 3, 10, 6 };
  sixteen moved;
  int i = 0;
  for (uint8_t from : order)
    moved[i++] = bytes[from];
  bytes = moved;
}

CALLED void
unzip (uint64_t word, uint32_t &__restrict even, uint32_t &__restrict odd)
{
  even = odd = 0;
  for (int i = 0; i < 32; i++)
    {
      even |= (word >> 2 * i & 1) << i;
      odd |= (word >> (2 * i + 1) & 1) << i;
    }
}

int
main ()
{
  for (uint64_t word = 1, n = 0; n < 20;
       n++, word = word * 0x9e3779b97f4a7c15 + 1)
    {
      auto bytes = std::bit_cast<sixteen> (std::array{ word, ~word * 3 });
      uint32_t even, odd;
      scatter (bytes);
      unzip (word, even, odd);
      for (uint8_t byte : bytes)
        std::printf ("%02x", byte);
      std::printf (" %llx %x %x %x\n",
                   (unsigned long long)reversed_bytes (word),
                   reversed_bits (word), even, odd);
    }
}
