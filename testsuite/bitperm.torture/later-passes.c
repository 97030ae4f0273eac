/* New code that is right by itself must not mislead GCC's later passes about
   types, pointers or ranges.  */
/* { dg-do run } */

#include "show.h"

struct sample
{
  int count;
  float level;
};

/* A wide load of the counts also covers the levels.  */
ALONE unsigned
covers_other_type (const struct sample *samples, float *level)
{
  unsigned owing = 0, raised = 0;
  *level = 2;
  for (int i = 0; i < 16; i++)
    owing |= (unsigned)(samples[i].count < 0) << i;
  owing = __builtin_popcount (owing);
  for (int i = 0; i < 16; i++)
    raised |= (unsigned)(samples[i + 1].level > 0) << i;
  return owing << 16 | raised;
}

struct pointers
{
  int *a, *b, *c, *d, *e, *f, *g, *h;
};

/* GCC follows the fields of a local structure one by one.  */
ALONE int
moves_pointers (int n)
{
  int a = 1, b = 2, c = 4, d = 8, e = 16, f = 32, g = 64, h = 128;
  struct pointers one = { &a, &b, &c, &d, &e, &f, &g, &h },
                  other = { &a, &b, &c, &d, &e, &f, &g, &h },
                  *p = n ? &one : &other;
  for (int i = 0; i < n; i++)
    {
      int *pa = p->a, *pb = p->b, *pc = p->c, *pd = p->d, *pe = p->e,
          *pf = p->f, *pg = p->g, *ph = p->h;
      p->a = pc, p->b = pd, p->c = pb, p->d = pa;
      p->e = ph, p->f = pg, p->g = pe, p->h = pf;
    }
  *one.a = 1000;
  *one.e = 2000;
  return a + b + c + d + e + f + g + h;
}

/* The fast path's subscripts do not wrap, and the old code's do.  */
#define BACKWARDS(n) out[n] = ring[(u8)(at + 15 - (n))];
#define SWAPPED(n) out[n] = ring[(u8)(at + ((n) ^ 1))];
#define RING(NAME, STEP)                                                      \
  ALONE void NAME (u8 *restrict out, const u8 *restrict ring, unsigned at)    \
  {                                                                           \
    SIXTEEN (STEP)                                                            \
  }

RING (ring_backwards, BACKWARDS)
RING (ring_swapped, SWAPPED)

int
main (void)
{
  static struct sample samples[17];
  printf ("%x\n", covers_other_type (samples, &samples[13].level));
  printf ("%d %d %d\n", moves_pointers (0), moves_pointers (1),
          moves_pointers (2));
  for (unsigned at = 238; at < 260; at += 4)
    {
      SHOW (ring_backwards (output, input, at));
      SHOW (ring_swapped (output, input, at));
    }
}
