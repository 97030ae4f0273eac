/* Scalar code whose rewrites use vector registers, in each setting that makes
   it hard to wipe them.  */

#include "residue.h"
#include <setjmp.h>

#define INLINE static inline __attribute__ ((always_inline))

typedef uint32_t words __attribute__ ((vector_size (16)));

static volatile double fraction = 1.5;
static volatile words lanes = { 1, 2, 3, 4 };
static volatile int yes = 1;

INLINE void
reverse (uint8_t *restrict to, const uint8_t *restrict from, size_t n)
{
  for (size_t i = 0; i < n; i++)
    to[i] = from[n - 1 - i];
}

/* It needs more vector registers than x86 has.  */
INLINE void
transpose (uint8_t *restrict to, const uint8_t *restrict from)
{
  for (int i = 0; i < 16; i++)
    for (int j = 0; j < 16; j++)
      to[16 * i + j] = from[16 * j + i];
}

INLINE uint64_t
mirror (uint64_t x)
{
  uint64_t r = 0;
  for (int i = 0; i < 64; i++)
    r |= (x >> i & 1) << (63 - i);
  return r;
}

INLINE uint64_t
scramble (uint64_t x)
{
  uint64_t r = 0;
  for (int i = 0; i < 64; i++)
    r |= (x >> (i * i * 2 + i * 11 + 5) % 64 & 1) << i;
  return r;
}

INLINE uint64_t
word_at (const uint8_t *bytes)
{
  uint64_t x;
  __builtin_memcpy (&x, bytes, sizeof x);
  return x;
}

SECRET (before_return) { reverse (out, key, n); }

SECRET (before_call)
{
  uint8_t w[64];
  reverse (w, key, n);
  USE (w);
}

SECRET (spilled)
{
  uint8_t w[256];
  transpose (w, key);
  USE (w);
}

SECRET (spilled_in_leaf) { transpose (out, key); }

SECRET (limbs)
{
  uint64_t w[8];
  for (int i = 0; i < 8; i++)
    {
      uint64_t x = 0;
      for (int j = 0; j < 8; j++)
        x = x << 8 | key[8 * i + j];
      w[i] = x;
    }
  USE (w);
}

SECRET (mirrored_word) { *(uint64_t *)out = mirror (word_at (key)); }

SECRET (swapped_word)
{
  uint64_t x = word_at (key) + n, r = 0;
  for (int i = 0; i < 64; i++)
    r |= (x >> i & 1) << (i ^ 56);
  *(uint64_t *)out = r + n;
}

SECRET (scrambled_word) { *(uint64_t *)out = scramble (word_at (key)); }

SECRET (words_in_loop)
{
  for (size_t i = 0; i < n; i++)
    ((uint64_t *)out)[i] = scramble (word_at (key + 8 * i));
}

/* The rewrite is in words, which GCC can then vectorise.  */
SECRET (vectorised_later)
{
  for (size_t i = 0; i < 64; i++)
    {
      uint32_t x = ((const uint32_t *)key)[i], r = 0;
      for (int j = 0; j < 32; j++)
        r |= (x >> j & 1) << (j ^ 1);
      ((uint32_t *)out)[i] = r * 5 + 1;
    }
}

SECRET (calls_in_loop)
{
  for (size_t i = 0; i < n / 16; i++)
    {
      reverse (out + 64 * i, key + 64 * i, n);
      look ();
    }
}

SECRET (rare_call_in_loop)
{
  for (size_t i = 0; i < n / 16; i++)
    {
      transpose (out + 256 * i, key + 256 * i);
      if (i == (size_t)yes)
        look ();
    }
}

SECRET (sibling_call)
{
  transpose (out, key);
  look ();
}

/* Each access after the call has no object that GCC knows, but reads no slot.
 */
SECRET (before_unknown_accesses)
{
  static int counter;
  void (*volatile indirect) (void) = look;
  transpose (out, key);
  look ();
  __asm__ volatile("" ::: "memory");
  __atomic_fetch_add (&counter, 1, __ATOMIC_SEQ_CST);
  __builtin_memset (out + 300, 0, 600);
  indirect ();
  struct
  {
    unsigned field : 3, rest : 29;
  } fields[8];
  erase (fields, sizeof fields);
  out[299] = fields[yes].rest;
  uint8_t w[n];
  erase (w, n);
}

struct eight
{
  uint8_t bytes[8];
};

/* PowerPC sets the lane through a temporary of one byte.  With the stack
   protector, KEPT lies just above that.  */
APART static int
sets_lane (uint8_t *restrict out, const uint8_t *restrict key,
           struct eight kept, uint8_t lane, int at)
{
  static uint8_t all __attribute__ ((vector_size (16)));
  transpose (out, key);
  __typeof__ (all) changed = all;
  changed[3] = lane;
  all = changed + changed;
  look ();
  return kept.bytes[at];
}

SECRET (beside_short_temporary)
{
  out[300] = sets_lane (out, key, (struct eight){ { 1, 2, 3, 4, 5, 6, 7, 8 } },
                        3, yes);
}

#ifdef __powerpc__
APART static void
fill_range (volatile uint8_t *start, volatile uint8_t *end)
{
  while (start < end)
    *start++ = 1;
}

/* On POWER7, the temporary that spreads MASK starts where W ends.  */
SECRET (past_an_array)
{
  uint8_t w[64];
  fill_range (w, w + 64);
  const uint32_t *in = (const uint32_t *)key, mask = in[70];
  for (size_t i = 0; i < n; i++)
    ((uint32_t *)out)[i] = __builtin_bswap32 (in[i]) ^ mask;
}

#define FOUR(X, n) X (n##0) X (n##1) X (n##2) X (n##3)
#define EACH_WORD(X) FOUR (X, 1) FOUR (X, 2) FOUR (X, 3) FOUR (X, 4)
#define LOAD(n) unsigned long held##n = state[n];
#define STORE(n) state[n] = held##n;

/* No register is free when that temporary dies.  */
SECRET (all_registers_busy)
{
  static volatile unsigned long state[44];
  EACH_WORD (LOAD)
  const uint32_t *in = (const uint32_t *)key, mask = in[70] * 3;
  for (size_t i = 0; i < 64; i++)
    ((uint32_t *)out)[i] = __builtin_bswap32 (in[i]) ^ mask;
  EACH_WORD (STORE)
}

struct sixteen
{
  uint8_t bytes[16];
};

/* It arrives in two general registers.  */
APART void
shuffles_argument (uint8_t *restrict out, struct sixteen block)
{
  for (int i = 0; i < 16; i++)
    out[i] = block.bytes[i * 7 % 16];
}

SECRET (passed_in_words)
{
  struct sixteen block;
  __builtin_memcpy (&block, key, sizeof block);
  shuffles_argument (out, block);
}
#endif

SECRET (shrink_wrapped)
{
  if (!yes)
    return;
  uint8_t w[256];
  transpose (w, key);
  USE (w);
}

SECRET (variable_frame)
{
  uint8_t w[4 * n];
  transpose (w, key);
  USE (w);
}

SECRET (realigned_frame)
{
  uint8_t w[256] __attribute__ ((aligned (128)));
  transpose (w, key);
  USE (w);
}

SECRET (large_frame)
{
  uint8_t w[70000];
  transpose (w, key);
  look ();
  absorb (w, 256);
  erase (w, 256);
}

static void
erase_block (uint8_t (*block)[256])
{
  USE (*block);
}

/* With -fexceptions, the call has an edge to the clean-up.  */
SECRET (cleaned_up)
{
  uint8_t w[256] __attribute__ ((cleanup (erase_block)));
  void (*volatile may_throw) (void) = look;
  transpose (w, key);
  may_throw ();
}

static jmp_buf landing;

APART static void
leap (void)
{
  look ();
  longjmp (landing, 1);
}

SECRET (long_jump)
{
  words kept = lanes;
  if (!setjmp (landing))
    {
      transpose (out, key);
      leap ();
    }
  *(words *)(out + 256) = kept;
}

SECRET (live_values)
{
  double a = fraction;
  words b = lanes;
  transpose (out, key);
  look ();
  reverse (out + 256, key, n);
  *(double *)(out + 512) = a;
  *(words *)(out + 528) = b;
}

/* With -fipa-ra, its caller keeps values in the registers that it spares.  GCC
   cannot vectorise it, so any vectors are ours.  */
__attribute__ ((noinline)) static void
known_callee (uint8_t *restrict out, const uint8_t *restrict key, size_t n)
{
  for (size_t i = 0; i < n; i++)
    out[i] = key[i ^ 7];
}

SECRET (known_registers)
{
  double a = fraction, b = fraction * 3;
  known_callee (out, key, n);
  *(double *)(out + 512) = a / b;
}

APART static double
passes_double (uint8_t *restrict out, const uint8_t *restrict key, double x)
{
  transpose (out, key);
  return x * fraction;
}

APART static words
passes_vector (uint8_t *restrict out, const uint8_t *restrict key, words x)
{
  transpose (out, key);
  return x;
}

APART static void
takes_floats (float x, double y)
{
  look ();
  *(double *)(out + 768) = x + y;
}

/* The first half of a shuffled vector, in the register that holds both.  */
INLINE double
public_half (uint8_t *restrict out, const uint8_t *restrict key)
{
  union
  {
    uint8_t byte[16];
    double half[2];
  } *mixed = (void *)out;
  for (int i = 0; i < 16; i++)
    mixed->byte[i] = key[i * 7 % 16];
  return mixed->half[0];
}

APART static void
publish_half (uint8_t *key)
{
  for (int i = 0; i < 8; i++)
    ((volatile uint8_t *)key)[i * 7 % 16] = i;
}

APART static void
takes_double (double x)
{
  look ();
}

/* The stack is restored between the kernel and the call.  */
APART static void
passes_after_scope (uint8_t *restrict out, const uint8_t *restrict key,
                    size_t n)
{
  double half;
  {
    volatile uint8_t room[n];
    erase (room, n);
    half = public_half (out, key);
    room[0] = 1;
  }
  takes_double (half);
  yes = 1;
}

SECRET (after_scope)
{
  publish_half (key);
  passes_after_scope (out, key, n);
}

#ifdef __x86_64__
APART static void
takes_eight (double a, double b, double c, double d, double e, double f,
             double g, double h)
{
  look ();
}

/* Its callee takes arguments in registers that its own ABI preserves.  */
__attribute__ ((ms_abi)) APART static void
passes_to_other_abi (uint8_t *restrict out, const uint8_t *restrict key)
{
  takes_eight (0, 0, 0, 0, 0, 0, 0, public_half (out, key));
  yes = 1;
}

SECRET (between_abis)
{
  publish_half (key);
  passes_to_other_abi (out, key);
}
#endif

#ifdef __powerpc64__
/* Its real part is half of a shuffled vector, and it takes two registers.  */
APART static _Complex double
returns_complex (uint8_t *restrict out, const uint8_t *restrict key)
{
  union
  {
    uint8_t byte[16];
    double half[2];
  } mixed;
  for (int i = 0; i < 16; i++)
    mixed.byte[i] = key[i * 7 % 16];
  __builtin_memcpy (out, &mixed, 16);
  return __builtin_complex (mixed.half[1], 1.0);
}

SECRET (complex_result)
{
  /* The half that is returned is no secret.  */
  for (int i = 8; i < 16; i++)
    ((volatile uint8_t *)key)[i * 7 % 16] = i;
  returns_complex (out, key);
  look ();
}
#endif

/* The loop has no call, and its way out is the end of the function.  */
SECRET (falls_out)
{
again:
  transpose (out, key);
  __asm__ goto("" : : : "memory" : again);
}

SECRET (values_passed)
{
  double a = passes_double (out, key, fraction);
  look ();
  *(words *)(out + 528) = passes_vector (out + 256, key, lanes);
  reverse (out + 576, key, n);
  takes_floats ((float)n, a);
}

struct block
{
  uint8_t byte[16];
};

/* The kernel's load is then one of the whole structure.  */
APART static void
takes_block (uint8_t *restrict out, long a, long b, long c, long d, long e,
             struct block given)
{
  for (int i = 0; i < 16; i++)
    out[i] = given.byte[i * 7 % 16];
}

SECRET (block_by_value)
{
  struct block copy;
  for (int i = 0; i < 16; i++)
    ((volatile uint8_t *)copy.byte)[i] = key[i];
  takes_block (out, 1, 2, 3, 4, 5, copy);
  erase (&copy, sizeof copy);
}

#ifdef __x86_64__
/* It has to keep xmm6 to xmm15.  */
__attribute__ ((ms_abi)) APART static void
other_abi (uint8_t *restrict out, const uint8_t *restrict key)
{
  transpose (out, key);
}

SECRET (saved_registers)
{
  double a = fraction;
  words b = lanes;
  other_abi (out, key);
  *(double *)(out + 512) = a;
  *(words *)(out + 528) = b;
}
#endif
