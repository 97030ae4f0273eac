/* c-blosc: transposing the bytes or the bits of an array's elements.

   package: c-blosc
   flags:   -I$SRC/blosc
   own:     blosc/shuffle-avx2.c blosc/bitshuffle-sse2.c
            blosc/bitshuffle-avx2.c
*/

#include "adapter.h"

#include "bitshuffle-generic.c"
#include "shuffle-generic.c"
#ifdef OWN
#include "bitshuffle-avx2.h"
#include "shuffle-avx2.h"
#endif

#define SHUFFLE(f, size)                                                      \
  FUNCTION (f##size, 8, BYTES,                                                \
            EITHER (blosc_internal_##f##_generic,                             \
                    blosc_internal_##f##_avx2) (size, size * n, in, out))
SHUFFLE (shuffle, 2);
SHUFFLE (shuffle, 4);
SHUFFLE (shuffle, 8);
SHUFFLE (unshuffle, 2);
SHUFFLE (unshuffle, 4);
SHUFFLE (unshuffle, 8);

static _Alignas(64) uint8_t spare[1 << 14];
#define BITS(name, f)                                                         \
  FUNCTION (name, 8, BYTES,                                                   \
            result = EITHER (f##_scal, f##_avx2) (in, out, n, 4, spare))
BITS (bitshuffle4, blosc_internal_bshuf_trans_bit_elem);
BITS (bitunshuffle4, blosc_internal_bshuf_untrans_bit_elem);
