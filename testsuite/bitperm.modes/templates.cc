/* Templates, lambdas, and exceptions that pass through rewritten code.  */

#include <array>
#include <cstdint>
#include <cstdio>
#include <stdexcept>

template <typename word, std::size_t count>
word
permute (word x, const std::array<std::uint8_t, count> &order)
{
  word result = 0;
  for (std::uint8_t from : order)
    result = word (result << 1 | (x >> from & 1));
  return result;
}

static constexpr std::array<std::uint8_t, 12> order
    = { 7, 1, 9, 3, 0, 10, 5, 2, 8, 6, 11, 4 };

__attribute__ ((noinline)) static unsigned
checked (unsigned x)
{
  if (x % 5 == 0)
    throw std::out_of_range ("five");
  return x;
}

int
main ()
{
  auto turn = [] (unsigned x, unsigned n) {
    return n & 31 ? x << (n & 31) | x >> (32 - (n & 31)) : x;
  };
  unsigned hash = 1;
  for (unsigned n = 0; n < 200; n++)
    try
      {
        hash = turn (hash, n) + permute (hash, order);
        hash += permute<std::uint16_t> (std::uint16_t (checked (hash)), order);
      }
    catch (const std::out_of_range &)
      {
        hash += permute (~hash, order) + 1;
      }
  std::printf ("%x\n", hash);
}
