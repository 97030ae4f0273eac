/* Tests of code over two buffers.  A file starts each kernel with KERNEL, and
   ends with a list of them all.  The fuzzer's driver runs each at many
   lengths, against pages that may not be touched, and with its buffers
   overlapping.  */

#include "../fuzz/kernel-driver.c"

#include <stddef.h>

typedef uint8_t u8;
typedef uint16_t __attribute__ ((may_alias)) u16;
typedef uint32_t __attribute__ ((may_alias)) u32;
typedef uint64_t __attribute__ ((may_alias)) u64;

/* It touches the first WRITES elements of out, and the first READS of in.  */
#define KERNEL(name, out_type, writes, in_type, reads)                        \
  static void name##_size (long n, unsigned k, extent *out, extent *in)       \
  {                                                                           \
    *out = (extent){ 0, (writes) * sizeof (out_type) };                       \
    *in = (extent){ 0, (reads) * sizeof (in_type) };                          \
  }                                                                           \
  enum                                                                        \
  {                                                                           \
    name##_alignment = sizeof (out_type) > sizeof (in_type)                   \
                           ? sizeof (out_type)                                \
                           : sizeof (in_type)                                 \
  };                                                                          \
  __attribute__ ((noipa)) uint64_t name (out_type *out, const in_type *in,    \
                                         long n, unsigned k)

#define ENTRY(name, longest)                                                  \
  {                                                                           \
    (uint64_t (*) (void *, const void *, long, unsigned)) name, name##_size,  \
        name##_alignment, 1, longest                                          \
  }
#define STREAM(name) ENTRY (name, 600)
#define BLOCK(name) ENTRY (name, 60)
