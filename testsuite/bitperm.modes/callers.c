/* Callers of kernels for later CPUs, in odd places.  It needs no library, and
   exits with 0 if each call gave the right pixels.  */

enum
{
  COUNT = 300
};

static inline __attribute__ ((always_inline)) void
convert (unsigned char *out, const unsigned char *in, unsigned long n)
{
  for (unsigned long i = 0; i < n; i++)
    {
      out[4 * i] = in[3 * i + 2];
      out[4 * i + 1] = in[3 * i + 1];
      out[4 * i + 2] = in[3 * i];
      out[4 * i + 3] = 255;
    }
}

#define CALLER(name, ...)                                                     \
  __attribute__ ((noipa, __VA_ARGS__)) void name (                            \
      unsigned char *out, const unsigned char *in, unsigned long n)           \
  {                                                                           \
    convert (out, in, n);                                                     \
  }

CALLER (plain)
CALLER (placed, section ("own_text"))
CALLER (unprotected, no_stack_protector)
CALLER (exempt, no_bitperm)
CALLER (retained, section ("kept_text"), used, retain)

#ifdef __x86_64__
__attribute__ ((target ("no-avx"))) void
banned (unsigned char *out, const unsigned char *in, unsigned long n)
{
  for (unsigned long i = 0; i < n; i++)
    out[i] = in[3 * i];
}

/* A call would overwrite its variable.  */
void
with_register (unsigned char *out, const unsigned char *in, unsigned long n)
{
  register long kept __asm__("r10") = 42;
  __asm__ volatile("" : "+r"(kept));
  convert (out, in, n);
  __asm__ volatile("" : : "r"(kept));
}
#endif

void *jump_buffer[5];

int
with_label (unsigned char *out, const unsigned char *in, unsigned long n)
{
  if (__builtin_setjmp (jump_buffer))
    return 1;
  convert (out, in, n);
  return 0;
}

#ifdef WITH_QUOTES
void quoted (unsigned char *, const unsigned char *,
             unsigned long) __asm__("\"a b\"");
CALLER (quoted)
#endif

#if defined __i386__ && defined _SOFT_FLOAT && !defined __SSE__
CALLER (keeper, no_caller_saved_registers)
#endif

static int n_wrong;

static __attribute__ ((noipa)) void
check (void)
{
  unsigned char in[3 * COUNT], out[4 * COUNT];
  for (volatile int i = 0; i < 3 * COUNT; i++)
    in[i] = i * 7;
  plain (out, in, COUNT);
  for (volatile int i = 0; i < 4 * COUNT; i++)
    if (out[i] != (i % 4 == 3 ? 255 : in[i / 4 * 3 + 2 - i % 4]))
      n_wrong++;
}

#ifdef WITHOUT_LIBRARY
__attribute__ ((force_align_arg_pointer)) void
begin (void)
{
  check ();
#ifdef __x86_64__
  __asm__ volatile("syscall" : : "a"(60), "D"(!!n_wrong));
#else
  __asm__ volatile("int $0x80" : : "a"(1), "b"(!!n_wrong));
#endif
}
#else
__attribute__ ((constructor (101))) static void
early (void)
{
  check ();
}

int
main (void)
{
  return !!n_wrong;
}
#endif
