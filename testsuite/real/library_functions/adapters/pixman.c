/* pixman: scanlines to and from a8r8g8b8, and a few fast paths.

   package:   pixman
   configure: sed 's/@PIXMAN_VERSION_[A-Z]*@/0/g'
              $SRC/pixman/pixman-version.h.in > pixman-version.h
   flags:     -I$SRC/pixman -DPACKAGE=pixman -DTLS=__thread
              -fno-strict-aliasing
   parts:     2
   own:       pixman/pixman-implementation.c pixman/pixman-utils.c
*/

#include "adapter.h"

#define ITER(pixels, row)                                                     \
  &(pixman_iter_t) { .width = n, .buffer = ANY (pixels), .bits = row }
#define COMPOSITE(name, f, from, to)                                          \
  FUNCTION (name, 1, BYTES, {                                                 \
    static pixman_image_t source, target;                                     \
    source.bits.bits = ANY (in), source.bits.format = PIXMAN_##from;          \
    target.bits.bits = ANY (out), target.bits.format = PIXMAN_##to;           \
    CALL (f)                                                                  \
    (NULL, &(pixman_composite_info_t){ .src_image = &source,                  \
                                       .dest_image = &target,                 \
                                       .width = n,                            \
                                       .height = 1 });                        \
  })

#if defined OWN && PART == 1
#include "pixman-sse2.c"

__attribute__ ((constructor)) static void
set_masks (void)
{
  _pixman_implementation_create_sse2 (NULL);
}

FUNCTION (fetch_x8r8g8b8, 1, BYTES,
          CALL (sse2_fetch_x8r8g8b8) (ITER (out, in), NULL));
FUNCTION (fetch_r5g6b5, 1, BYTES,
          CALL (sse2_fetch_r5g6b5) (ITER (out, in), NULL));
FUNCTION (fetch_a8, 1, BYTES, CALL (sse2_fetch_a8) (ITER (out, in), NULL));
FUNCTION (fast_fetch_r5g6b5, 1, BYTES,
          CALL (sse2_fetch_r5g6b5) (ITER (out, in), NULL));
COMPOSITE (store_r5g6b5, sse2_composite_src_x888_0565, x8r8g8b8, r5g6b5);
COMPOSITE (fast_write_back_r5g6b5, sse2_composite_src_x888_0565, x8r8g8b8,
           r5g6b5);
COMPOSITE (src_x888_8888, sse2_composite_src_x888_8888, x8r8g8b8, a8r8g8b8);
COMPOSITE (over_8888_8888, sse2_composite_over_8888_8888, a8r8g8b8, a8r8g8b8);
COMPOSITE (add_8_8, sse2_composite_add_8_8, a8, a8);

#elif !defined OWN && PART == 1
#include "pixman-access.c"

static bits_image_t image;
#define FETCH(f)                                                              \
  FUNCTION (fetch_##f, 1, BYTES, {                                            \
    image.bits = ANY (in);                                                    \
    CALL (fetch_scanline_##f) (&image, 0, 0, n, ANY (out), 0);                \
  })
#define STORE(f)                                                              \
  FUNCTION (store_##f, 1, BYTES, {                                            \
    image.bits = ANY (out);                                                   \
    CALL (store_scanline_##f) (&image, 0, 0, n, ANY (in));                    \
  })
FETCH (a8b8g8r8);
FETCH (b8g8r8a8);
FETCH (x8r8g8b8);
FETCH (r8g8b8);
FETCH (r5g6b5);
FETCH (a1r5g5b5);
FETCH (a4r4g4b4);
FETCH (a8);
FETCH (a4);
FETCH (a1);
STORE (a8b8g8r8);
STORE (r8g8b8);
STORE (r5g6b5);
STORE (a8);
STORE (a4);
STORE (a1);

#elif !defined OWN
#include "pixman-fast-path.c"

FUNCTION (fast_fetch_r5g6b5, 1, BYTES,
          CALL (fast_fetch_r5g6b5) (ITER (out, in), NULL));
FUNCTION (fast_write_back_r5g6b5, 1, BYTES,
          CALL (fast_write_back_r5g6b5) (ITER (in, out)));
COMPOSITE (src_x888_8888, fast_composite_src_x888_8888, x8r8g8b8, a8r8g8b8);
COMPOSITE (over_8888_8888, fast_composite_over_8888_8888, a8r8g8b8, a8r8g8b8);
COMPOSITE (add_8_8, fast_composite_add_8_8, a8, a8);
#endif
