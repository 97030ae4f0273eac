/* Functions that bitperm brings no data into vector registers for.  */

#include <stddef.h>
#include <stdint.h>

typedef uint32_t words __attribute__ ((vector_size (16)));

void consume (void);

static inline __attribute__ ((always_inline)) uint32_t
swap_bytes (uint32_t x)
{
  uint32_t r = 0;
  for (int i = 0; i < 32; i++)
    r |= (x >> i & 1) << (i ^ 24);
  return r;
}

void
own_vectors (words *p)
{
  p[0] = p[1] + p[2];
  consume ();
}

/* Its loop is rewritten, and stays in words.  */
uint32_t
words_beside_vectors (words *p, uint32_t x)
{
  p[0] = p[1] + p[2];
  return swap_bytes (x);
}

void
vectorised_by_gcc (uint32_t *restrict a, const uint32_t *restrict b)
{
  for (size_t i = 0; i < 64; i++)
    a[i] += b[i];
}
