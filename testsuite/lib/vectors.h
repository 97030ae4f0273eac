/* Vector types for the tests.  */

#include "cases.h"

#define VECTOR(NAME, TYPE, COUNT)                                             \
  typedef TYPE NAME __attribute__ ((vector_size (sizeof (TYPE) * (COUNT))))

VECTOR (u8x16, uint8_t, 16);
VECTOR (u16x8, uint16_t, 8);
VECTOR (u32x4, uint32_t, 4);
VECTOR (i32x4, int32_t, 4);
VECTOR (u64x2, uint64_t, 2);
VECTOR (f32x4, float, 4);
VECTOR (f64x2, double, 2);
VECTOR (u8x32, uint8_t, 32);
VECTOR (u16x16, uint16_t, 16);
VECTOR (u32x8, uint32_t, 8);
VECTOR (u64x4, uint64_t, 4);
VECTOR (u8x64, uint8_t, 64);
VECTOR (u16x32, uint16_t, 32);
VECTOR (u32x16, uint32_t, 16);
VECTOR (i32x16, int32_t, 16);
VECTOR (u64x8, uint64_t, 8);

/* A case that shuffles a with b, or with zeros.  */
#define SHUFFLE(TYPE, NAME, ...)                                              \
  CASE (TYPE, NAME) { return __builtin_shuffle (a, b, (TYPE){ __VA_ARGS__ }); }
#define ZEROING(TYPE, NAME, ...)                                              \
  CASE (TYPE, NAME)                                                           \
  {                                                                           \
    return __builtin_shuffle (a, (TYPE){ 0 }, (TYPE){ __VA_ARGS__ });         \
  }
