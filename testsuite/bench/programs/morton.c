/* Sorting points in space along a Z-order curve.  */

#include "bench.h"

typedef struct
{
  uint32_t x, y, z;
} point;

enum
{
  POINTS = 20000,
  BITS = 21
};

static point points[POINTS];
static uint64_t codes[POINTS];

static uint64_t
encode (point p)
{
  uint64_t code = 0;
  for (int i = 0; i < BITS; i++)
    code |= (uint64_t)(p.x >> i & 1) << 3 * i
            | (uint64_t)(p.y >> i & 1) << (3 * i + 1)
            | (uint64_t)(p.z >> i & 1) << (3 * i + 2);
  return code;
}

static point
decode (uint64_t code)
{
  point p = { 0, 0, 0 };
  for (int i = 0; i < BITS; i++)
    {
      p.x |= (uint32_t)(code >> 3 * i & 1) << i;
      p.y |= (uint32_t)(code >> (3 * i + 1) & 1) << i;
      p.z |= (uint32_t)(code >> (3 * i + 2) & 1) << i;
    }
  return p;
}

static uint64_t
encode_all (void)
{
  for (int n = 0; n < POINTS; n++)
    codes[n] = encode (points[n]);
  return codes[POINTS / 2];
}

static int
compare (const void *a, const void *b)
{
  uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
  return (left > right) - (left < right);
}

static uint64_t
sort_all (void)
{
  encode_all ();
  qsort (codes, POINTS, sizeof *codes, compare);
  uint64_t hash = 0;
  for (int n = 0; n < POINTS; n++)
    {
      point p = decode (codes[n]);
      hash = 31 * hash + p.x + 3ULL * p.y + 5ULL * p.z;
    }
  return hash;
}

int
main (void)
{
  expect ("the code of (5, 9, 1)", encode ((point){ 5, 9, 1 }), 1095);
  for (int n = 0; n < POINTS; n++)
    {
      points[n] = (point){ random_word () >> 43, random_word () >> 43,
                           random_word () >> 43 };
      expect ("a decoded y", decode (encode (points[n])).y, points[n].y);
    }
  measure ("Morton-encoding", encode_all);
  measure ("Morton-sort", sort_all);
}
