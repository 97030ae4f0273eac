/* What an adapter uses.  An adapter includes a library's files, and copies
   nothing from them; adapters/zlib.c is the smallest.

   It starts with a comment that holds lines of `key: value`.  A value goes on
   over lines that are indented further, and $SRC stands for the source.

     package    Debian's source package; the only key required
     needs      Debian's packages that must be installed
     configure  a shell command, run once in an empty folder that is then on
                the include path
     flags      for every C file
     parts      how many times to compile the adapter, with PART = 1, 2 ...,
                to keep the library's files apart; no part may call another
     support    files of the library that are linked but not measured
     own        further .c and .asm files, for the build of the library's own
                SIMD, in which OWN is defined
     nasm       flags for the .asm files  */

#include <stdint.h>

/* What both buffers hold before a call.  */
enum data
{
  BYTES,
  FLOATS,
  TEN_BIT_WORDS,
  HEX_DIGITS,
  BASES
};

typedef struct
{
  uint64_t (*run) (uint8_t *out, uint8_t *in, long n);
  int step;
  enum data data;
  /* If so, the bytes of the library's own SIMD are not compared.  */
  int rounds_differently;
} adapted;

/* The statements call the library for `n` items, a multiple of STEP, from `in`
   to `out` or within `out`, and may set `result`.  The driver finds out how
   much of each buffer they touch.  */
#define FUNCTION(name, step, data, ...)                                       \
  ADAPT (name, step, data, 0, __VA_ARGS__)
#define INEXACT(name, step, data, ...) ADAPT (name, step, data, 1, __VA_ARGS__)
#define ADAPT(name, step, data, inexact, ...)                                 \
  static uint64_t adapted_##name (uint8_t *out, uint8_t *in, long n)          \
  {                                                                           \
    uint64_t result = 0;                                                      \
    __VA_ARGS__;                                                              \
    return result;                                                            \
  }                                                                           \
  const adapted about_##name = { adapted_##name, step, data, inexact }

/* F, neither inlined nor specialised for these arguments.  Name the function
   itself and not a pointer that the library sets: the search for identical
   code follows names.  */
#define CALL(f)                                                               \
  ({                                                                          \
    __typeof__ (&f) volatile hidden = &f;                                     \
    hidden;                                                                   \
  })

/* The plain function or its SIMD twin.  ASM also declares the twin, with the
   same type.  */
#ifdef OWN
#define EITHER(plain, own) CALL (own)
#define ASM(plain, own)                                                       \
  ({                                                                          \
    extern __typeof__ (plain) own;                                            \
    CALL (own);                                                               \
  })
#else
#define EITHER(plain, own) CALL (plain)
#define ASM(plain, own) CALL (plain)
#endif

#define ANY(pointer) ((void *)(pointer))
