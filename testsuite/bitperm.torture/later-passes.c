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

#define BARRIER __asm__ volatile("" : : : "memory")

/* It does so behind a restrict parameter too.  */
ALONE int
fills_restricted (struct pointers *restrict p, int n)
{
  int target = 0, *all[8];
  for (int i = 0; i < n; i++)
    all[i] = &target;
  BARRIER;
  p->a = all[1], p->b = all[3], p->c = all[0], p->d = all[2];
  p->e = all[5], p->f = all[7], p->g = all[4], p->h = all[6];
  BARRIER;
  target = 1;
  *p->c = 2;
  return target;
}

/* And it splits numbers at the padding that ends a member.  */
ALONE int
copies_past_padding (int n, int which)
{
  struct
  {
    struct
    {
      uintptr_t address;
      u8 tag;
    } head;
    uintptr_t rest[14];
  } one, other, *p = which ? &one : &other;
  int first = 0, second = 0;
  one.head.address = other.head.address = (uintptr_t)&first;
  one.head.tag = other.head.tag = 0;
  for (int i = 0; i < n; i++)
    one.rest[i] = other.rest[i] = (uintptr_t)&second;
  uintptr_t here[32], there[32], *out = n > 3 ? here : there;
  BARRIER;
#define ROW(n)                                                                \
  out[4 * (n)] = p->head.tag, out[4 * (n) + 1] = p->rest[0];                  \
  out[4 * (n) + 2] = p->head.address, out[4 * (n) + 3] = p->rest[1];
  FOUR (ROW, 0) FOUR (ROW, 4) __asm__ volatile("");
  second = 1;
  *(int *)out[which + 1] = 2;
  return second;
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

/* The same with the guard on a count, and with code after the loop.  */
ALONE size_t
after_counted (u8 *out, const u8 *in, u8 first)
{
  size_t i = first;
  do
    out[i + 90] = in[1], in += 2;
  while (i++ < 160);
  return (u8)(first + 90);
}

/* The arm that is not chosen is undefined, and the result is not.  */
ALONE int
selects_beside_undefined (u8 *restrict out, const u8 *restrict in,
                          const unsigned *restrict words)
{
  unsigned tag, flags = words[0], other = words[1];
  if (flags & 1)
    tag = other ^ flags;
  for (int i = 0; i < 32; i++)
    out[i] = in[i ^ 5];
  return flags & 1 ? tag : -1;
}

/* The same where the undefined value comes through memory.  */
struct tagged
{
  unsigned tag, flags;
};

ALONE unsigned
selects_beside_copied (u8 *restrict out, const u8 *restrict in,
                       struct tagged *restrict p,
                       const unsigned *restrict words, int divisor)
{
  struct tagged made;
  for (int i = 0; i < 2; i++)
    {
      made.flags = 100 / (i + divisor);
      p[i] = made;
    }
  unsigned tag = p->tag, flags = words[0], other = words[1],
           chosen = flags & 8 ? other : tag;
  for (int i = 0; i < 32; i++)
    out[i] = in[i ^ 5];
  return chosen;
}

/* { dg-final { scan-gimple-not {\(D\) \^} } } */

struct __attribute__ ((scalar_storage_order ("big-endian"))) big
{
  unsigned long word;
};

struct __attribute__ ((scalar_storage_order ("little-endian"))) little
{
  unsigned long word;
};

/* A word that is stored in place of the copy would lose its swap.  */
#define READS_IN_ORDER(ORDER)                                                 \
  ALONE unsigned long reads_##ORDER (const u8 *in)                            \
  {                                                                           \
    struct ORDER header;                                                      \
    u8 turned[sizeof header], paired[sizeof header];                          \
    for (unsigned i = 0; i < sizeof header; i++)                              \
      turned[i] = in[i] >> 4 | in[i] << 4;                                    \
    for (unsigned i = 0; i < sizeof header; i++)                              \
      paired[i] = turned[i ^ 1];                                              \
    memcpy (&header, paired, sizeof header);                                  \
    return header.word;                                                       \
  }

READS_IN_ORDER (big)
READS_IN_ORDER (little)

/* Each wide access overlaps the next turn's in part.  */
ALONE void
slides (uint32_t *words, unsigned n)
{
  for (unsigned j = 0; j < n; j++, words += 2)
    for (int i = 0; i < 8; i += 2)
      {
        uint32_t first = words[i];
        words[i] = words[i + 1];
        words[i + 1] = first;
      }
}

#define EXCHANGE(i)                                                           \
  {                                                                           \
    uint32_t first = words[2 * (i)];                                          \
    words[2 * (i)] = words[2 * (i) + 1];                                      \
    words[2 * (i) + 1] = first;                                               \
  }

/* With its two ways in, this is a loop only after GCC has threaded a jump.  */
ALONE void
slides_later (uint32_t *words, unsigned n, int skips)
{
  if (skips)
    {
      n = 6;
      goto middle;
    }
  do
    {
      FOUR (EXCHANGE, 0) FOUR (EXCHANGE, 4) middle : words += 2;
    }
  while (--n);
}

/* GCC 12 distributes this loop wrongly, unless it knows the bound.  */
ALONE void
few_turns (u8 *out, const u8 *in, unsigned k)
{
  for (unsigned j = 0; j < (k & 3); j++, out += 3, in += 2)
    for (int i = 0; i < 12; i++)
      if ((uint32_t)in[i] << (i & 3) & 1)
        out[i] = in[11 - i] == in[i * 3 % 12];
      else
        out[i] = in[(i ^ 3) % 12];
}

int
main (void)
{
  static struct sample samples[17];
  printf ("%x\n", covers_other_type (samples, &samples[13].level));
  printf ("%d %d %d\n", moves_pointers (0), moves_pointers (1),
          moves_pointers (2));
  printf ("%d %d\n", fills_restricted (&(struct pointers){ 0 }, 8),
          copies_past_padding (14, 0));
  printf ("%zu\n", after_counted (output, input, 210));
  printf ("%d\n",
          selects_beside_undefined (output, input, (unsigned[]){ 1, 77 }));
  printf ("%u\n",
          selects_beside_copied (output, input, (struct tagged[2]){ 0 },
                                 (unsigned[]){ 8, 77 }, 1));
  SHOW (printf ("%lx %lx\n", reads_big (input), reads_little (input)));
  for (unsigned at = 238; at < 260; at += 4)
    {
      SHOW (ring_backwards (output, input, at));
      SHOW (ring_swapped (output, input, at));
    }
  uint32_t words[32];
  memcpy (words, input, sizeof words);
  slides (words, 6);
  slides_later (words, 5, 0);
  show ("slides", words, sizeof words);
  SHOW (few_turns (output, input, 2));
}
