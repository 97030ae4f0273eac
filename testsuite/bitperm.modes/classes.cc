/* A constructor that moves bits also sets the class of its object.  */

#include <cstdint>
#include <cstdio>
#include <new>

struct shape
{
  __attribute__ ((noipa)) shape () {}
  virtual int
  kind () const
  {
    return 1;
  }
};

#define NIBBLE(n) uint8_t (word >> 4 * (n)&15)

struct polygon final : shape
{
  uint8_t corners[8];
  explicit polygon (uint64_t word)
      : corners{ NIBBLE (0), NIBBLE (1), NIBBLE (2), NIBBLE (3),
                 NIBBLE (4), NIBBLE (5), NIBBLE (6), NIBBLE (7) }
  {
  }
  int
  kind () const override
  {
    return 2;
  }
};

/* It is too large to be inlined early.  */
static shape *
create (void *place, uint64_t word)
{
  std::puts ("one");
  std::puts ("two");
  std::puts ("three");
  return new (place) polygon (word);
}

__attribute__ ((noipa)) int
create_and_ask (void *place, uint64_t word)
{
  return create (place, word)->kind ();
}

int
main ()
{
  alignas (polygon) static char place[sizeof (polygon)];
  std::printf ("%d\n", create_and_ask (place, 0x12345678));
}
