/* Finding what a function leaves of a key.

   Each SECRET runs twice on a stack of its own, with two keys.  Whatever then
   differs, on that stack or in the vector registers at a call or the return,
   came from the key.  The program prints a line for each:

       name  hash-of-results  bytes-in-registers  bytes-on-stack  */

#include <stdint.h>
#include <stdio.h>
#include <ucontext.h>

#define APART __attribute__ ((noipa))
#define EIGHT "0,1,2,3,4,5,6,7"
#define SIXTEEN EIGHT ",8,9,10,11,12,13,14,15"
#define THIRTY_TWO SIXTEEN ",16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31"
#define EACH(list, text) ".irp n," list "\n" text "\n.endr\n"

#if defined __AVX512BW__
#define SAVE                                                                  \
  EACH (THIRTY_TWO, "vmovups %%zmm\\n,64*\\n(%0)")                            \
  EACH (EIGHT, "kmovq %%k\\n,2048+8*\\n(%0)")
#define CLEAR                                                                 \
  EACH (THIRTY_TWO, "vpxord %%zmm\\n,%%zmm\\n,%%zmm\\n")                      \
  EACH (EIGHT, "kxorw %%k\\n,%%k\\n,%%k\\n")
#elif defined __AVX__
#define SAVE EACH (SIXTEEN, "vmovups %%ymm\\n,32*\\n(%0)")
#define CLEAR "vzeroall"
#elif defined __x86_64__
#define SAVE EACH (SIXTEEN, "movups %%xmm\\n,16*\\n(%0)")
#define CLEAR EACH (SIXTEEN, "xorps %%xmm\\n,%%xmm\\n")
#elif defined __SSE2__
#define SAVE EACH (EIGHT, "movups %%xmm\\n,16*\\n(%0)")
#define CLEAR EACH (EIGHT, "xorps %%xmm\\n,%%xmm\\n")
#elif defined __VSX__
#define SAVE                                                                  \
  EACH (THIRTY_TWO, "stxvd2x \\n,0,%0; addi %0,%0,16\n"                       \
                    "stxvd2x 32+\\n,0,%0; addi %0,%0,16")
#define CLEAR                                                                 \
  EACH (THIRTY_TWO, "xxlxor \\n,\\n,\\n; xxlxor 32+\\n,32+\\n,32+\\n")
#else
#define SAVE ""
#define CLEAR ""
#endif

enum
{
  MOST_LOOKS = 8
};

static struct residue
{
  uint8_t registers[MOST_LOOKS][2112], stack[1 << 17];
} now __attribute__ ((aligned (64))), first;

static uint8_t key[1024] __attribute__ ((aligned (64))),
    out[1024] __attribute__ ((aligned (64)));
static unsigned n_looks;
static uint32_t hash;

/* The harness goes byte by byte, and so keeps out of vector registers.  */
APART static void
erase (volatile void *bytes, size_t size)
{
  while (size--)
    ((volatile uint8_t *)bytes)[size] = 0;
}

APART static void
look (void)
{
  uint8_t *to = now.registers[n_looks++ % MOST_LOOKS];
  __asm__ volatile(SAVE : "+b"(to) : : "memory");
}

APART static void
absorb (const volatile void *bytes, size_t size)
{
  while (size--)
    hash = hash * 31 + ((const volatile uint8_t *)bytes)[size];
}

/* What a careful program does with a local copy of its key.  */
#define USE(object)                                                           \
  (look (), absorb (&(object), sizeof (object)),                              \
   erase (&(object), sizeof (object)))

APART static unsigned
count_differences (const volatile void *a, const volatile void *b, size_t size)
{
  unsigned count = 0;
  while (size--)
    count += ((const volatile uint8_t *)a)[size]
             != ((const volatile uint8_t *)b)[size];
  return count;
}

typedef void secret (uint8_t *restrict out, const uint8_t *restrict key,
                     size_t n);
static secret *current;

APART static void
run (void)
{
  /* Returning from here restores every register that must be kept.  */
  __asm__ volatile(CLEAR : : : "memory");
  current (out, key, 64);
  look ();
  __asm__ volatile("" : : : "memory");
}

APART static void
examine (const char *name, secret *function)
{
  static ucontext_t outer, inner;
  static volatile unsigned turn, n;
  current = function;
  hash = 0;
  getcontext (&inner);
  /* The first turn may do what is done only once, such as to probe the CPU. */
  for (turn = 0; turn < 3; turn++)
    {
      for (n = 0; n < sizeof now; n++)
        ((uint8_t *)&first)[n] = ((uint8_t *)&now)[n];
      for (n = 0; n < sizeof key; n++)
        key[n]
            = (uint8_t)((n * n * 2654435761U + n * 40503) >> 13 ^ -(turn % 2));
      erase (&now, sizeof now);
      erase (out, sizeof out);
      n_looks = 0;
      inner.uc_stack.ss_sp = now.stack;
      inner.uc_stack.ss_size = sizeof now.stack;
      inner.uc_link = &outer;
      makecontext (&inner, run, 0);
      swapcontext (&outer, &inner);
      absorb (out, sizeof out);
    }
  printf (
      "%s %x %u %u\n", name, (unsigned)hash,
      count_differences (first.registers, now.registers, sizeof now.registers),
      count_differences (first.stack, now.stack, sizeof now.stack));
}

#define SECRET(name)                                                          \
  secret name;                                                                \
  __attribute__ ((constructor)) static void examine_##name (void)             \
  {                                                                           \
    examine (#name, name);                                                    \
  }                                                                           \
  APART void name (uint8_t *restrict out, const uint8_t *restrict key,        \
                   size_t n)

int
main (void)
{
  return 0;
}
