/* Stock GCC keeps these in words at -O2.  It could vectorise what they become
   with vectors=off.  */

#include <stddef.h>
#include <stdint.h>

void
load_bignum (uint8_t *restrict w, const uint8_t *restrict key, size_t n)
{
  for (size_t i = 0; i < n; i++)
    w[i] = key[n - 1 - i];
}

void
load_limbs (uint64_t *restrict w, const uint8_t *restrict key)
{
  for (int i = 0; i < 8; i++)
    {
      uint64_t x = 0;
      for (int j = 0; j < 8; j++)
        x = x << 8 | key[8 * i + j];
      w[i] = x;
    }
}

static uint64_t
permute (uint64_t x, int flips)
{
  uint64_t r = 0;
  for (int i = 0; i < 64; i++)
    r |= (x >> i & 1) << (i ^ flips);
  return r;
}

void
in_loop (uint64_t *restrict w, const uint64_t *restrict key)
{
  for (int i = 0; i < 64; i++)
    w[i] = permute (key[i], 1);
}

void
side_by_side (uint64_t *restrict w, const uint64_t *restrict key)
{
  w[0] = permute (key[0], 3);
  w[1] = permute (key[1], 3);
}

/* GCC's own byte swap goes through a vector register on POWER9.  */
uint64_t
swapped (uint64_t x)
{
  return permute (x + 1, 56) + 1;
}

uint64_t
mirrored (uint64_t x)
{
  return permute (x, 63);
}

/* GCC leaves nothing in each arm but byte swaps, which have no location.  */
void
two_arms (uint8_t *restrict w, const uint8_t *restrict key, int which)
{
  if (which)
    for (int i = 0; i < 16; i++)
      w[i] = key[15 - i];
  else
    for (int i = 0; i < 16; i++)
      w[i] = key[i ^ 7];
}

/* Here it also moves the stores out of the arms.  */
void
sunk_stores (uint8_t *restrict w, const uint8_t *restrict key, int which)
{
  if (which)
    for (int i = 0; i < 16; i++)
      w[i] = key[15 - i];
  else
    for (int i = 0; i < 16; i++)
      w[i] = key[31 - i];
}

#ifdef __x86_64__
/* Code of the program's takes a byte from a word that had to be spilled.  */
void
reloaded_byte (uint8_t *restrict w, const uint8_t *restrict key)
{
  extern uint8_t third;
  for (int i = 0; i < 16; i++)
    w[i] = key[15 - i];
  __asm__ volatile(""
                   :
                   :
                   : "rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "r8",
                     "r9", "r10", "r11", "r12", "r13", "r14", "r15");
  third = w[2];
}
#endif

/* POWER9 swaps the key's words in vector registers.  */
void
through_vector (uint8_t *restrict w, uint8_t *restrict copy,
                const uint8_t *restrict key, const uint8_t *restrict pad)
{
  for (size_t i = 0; i < 16; i++)
    {
      copy[15 - i] = key[15 - i];
      w[i] = key[15 - i] ^ pad[i];
    }
}

/* Both arms start with the same loads.  */
void
like_other_arm (uint8_t *restrict w, const uint8_t *restrict key, int which)
{
  extern volatile int arm;
  if (which)
    {
      arm = 1;
#pragma GCC unroll 2
      for (int i = 0; i < 16; i += 8)
        {
          uint64_t word;
          __builtin_memcpy (&word, key + 8 - i, 8);
          word = __builtin_bswap64 (word);
          __builtin_memcpy (w + i, &word, 8);
        }
    }
  else
    {
      arm = 2;
      for (int i = 0; i < 16; i++)
        w[i] = key[15 - i];
    }
}

/* x86-64 pushes the seventh argument from the whole of a register.  */
void
pushed_half (uint8_t *restrict w, const uint8_t *restrict key)
{
  extern void seventh (long, long, long, long, long, long, uint32_t);
  uint32_t half;
  for (int i = 0; i < 16; i++)
    w[i] = key[15 - i];
  __builtin_memcpy (&half, w + 8, 4);
  seventh (1, 2, 3, 4, 5, 6, half);
}

/* The test has loaded the words before the kernel would.  */
void
checked_first (uint8_t *restrict w, const uint8_t *restrict key)
{
  uint64_t low, high;
  __builtin_memcpy (&low, key, 8);
  __builtin_memcpy (&high, key + 8, 8);
  if (low | high)
    for (int i = 0; i < 16; i++)
      w[i] = key[15 - i];
}

/* x86 sets only the low byte of the result's register.  */
_Bool
narrow_result (uint8_t *restrict w, const uint8_t *restrict key, int n)
{
  for (int i = 0; i < 16; i++)
    w[i] = key[15 - i];
  return n == 5;
}

#pragma GCC diagnostic ignored "-Wreturn-type"
long
no_result (uint8_t *restrict w, const uint8_t *restrict key)
{
  for (int i = 0; i < 16; i++)
    w[i] = key[15 - i];
}

struct pair
{
  long a, b;
} no_pair (uint8_t *restrict w, const uint8_t *restrict key)
{
  for (int i = 0; i < 16; i++)
    w[i] = key[15 - i];
}

static float kept;

static __attribute__ ((noinline)) void
keep (float x)
{
  *(volatile float *)&kept = x;
}

/* The callee leaves its argument's register as it is.  */
void
float_to_sibling (uint8_t *restrict w, const uint8_t *restrict key)
{
  for (int i = 0; i < 16; i++)
    w[i] = key[i] << 4 | key[(i + 1) & 15] >> 4;
  float first;
  __builtin_memcpy (&first, w, 4);
  keep (first);
}

void take (uint8_t *, long, long);
void prepare (void);

/* GCC pads the arguments with a free register, and this dirties them all.  */
void
padded_call (uint8_t *restrict w, const uint8_t *restrict key)
{
  prepare ();
  for (int i = 0; i < 16; i++)
    w[i] = key[i] << 4 | key[i] >> 4;
  take (w, 1, 2);
  prepare ();
}

/* GCC takes each result from the kernel's word.  */
#define FORWARDED(name, type, at)                                             \
  type name (uint8_t *restrict w, const uint8_t *restrict key)                \
  {                                                                           \
    for (int i = 0; i < 16; i++)                                              \
      w[i] = key[15 - i];                                                     \
    type result;                                                              \
    __builtin_memcpy (&result, w + at, sizeof result);                        \
    return result;                                                            \
  }
FORWARDED (forwarded_byte, uint8_t, 2)
FORWARDED (forwarded_half, uint32_t, 0)

void
word_after_vector (uint8_t *restrict w, const uint8_t *restrict key)
{
  for (int i = 0; i < 24; i++)
    w[i] = key[i ^ 7];
}

/* Unrolled, this would be vectorised.  */
void
float_signs (uint8_t *restrict out, const float *restrict key, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      unsigned signs = 0;
      for (int j = 0; j < 8; j++)
        signs |= (key[8 * i + j] < 0.5f) << j;
      out[i] = signs;
    }
}

/* The kernels of the next two are in vectors, but words pass through.  */
void
pack_bits (uint8_t *restrict out, const uint8_t *restrict key)
{
  for (size_t i = 0; i < 64; i++)
    {
      unsigned bits = 0;
      for (int j = 0; j < 8; j++)
        bits |= (key[8 * i + j] & 1) << j;
      out[i] = bits;
    }
}

void
spread_bits (uint8_t *restrict out, const uint8_t *restrict key)
{
  for (int i = 0; i < 32; i++)
    out[i] = key[300 + i / 8] >> i % 8 & 1;
}

/* Each turn of the outer loop is a block of eight bytes.  */
void
small_blocks (uint8_t *restrict out, const uint8_t *restrict key,
              const uint8_t *order, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      const uint8_t *from = key + order[i];
      for (int j = 0; j < 8; j++)
        out[8 * i + j] = from[7 - j];
    }
}
FORWARDED (forwarded_short, uint16_t, 4)

__thread int uses;

void
before_tls (uint8_t *restrict w, const uint8_t *restrict key, size_t n)
{
  for (int i = 0; i < 16; i++)
    w[i] = key[i ^ 3] >> 1;
  __asm__ volatile("" ::: "memory");
  uses++;
  __asm__ volatile("" ::: "memory");
  for (int i = 0; i < 16; i++)
    w[16 + i] = key[16 + (i ^ 7)] >> 1;
}

#ifdef __SSE__
volatile long public_words[2];

float
float_after_tls (uint8_t *restrict w, const uint8_t *restrict key)
{
  for (int i = 0; i < 8; i++)
    for (int j = 0; j < 8; j++)
      w[8 * i + j] = key[8 * j + i];
  __asm__ volatile("" ::: "memory");
  float result = public_words[1];
  public_words[0] = result;
  uses++;
  return result;
}
#endif
