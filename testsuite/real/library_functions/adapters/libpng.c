/* libpng: the transformations and filters of a row, all in place.

   package:   libpng1.6
   needs:     zlib1g-dev
   configure: cp $SRC/scripts/pnglibconf.h.prebuilt pnglibconf.h
   flags:     -I$SRC -idirafter /usr/include
*/

#include "adapter.h"

#ifdef OWN
#define PNG_INTEL_SSE
#include "intel/filter_sse2_intrinsics.c"
#else
#include "pngrtran.c"
#include "pngrutil.c"
#include "pngtrans.c"
#include "pngwtran.c"
#endif

#define ROW(name, type, depth, channels, ...)                                 \
  FUNCTION (name, 1, BYTES, {                                                 \
    png_row_info row = { n,                                                   \
                         (n * depth * channels + 7) / 8,                      \
                         PNG_COLOR_TYPE_##type,                               \
                         depth,                                               \
                         channels,                                            \
                         depth * channels };                                  \
    __VA_ARGS__;                                                              \
  })

ROW (filter_sub4, RGBA, 8, 4,
     EITHER (png_read_filter_row_sub,
             png_read_filter_row_sub4_sse2) (&row, out, in));
ROW (filter_paeth4, RGBA, 8, 4,
     EITHER (png_read_filter_row_paeth_multibyte_pixel,
             png_read_filter_row_paeth4_sse2) (&row, out, in));
#ifndef OWN
ROW (filter_up, RGBA, 8, 4, CALL (png_read_filter_row_up) (&row, out, in));
ROW (unpack1, GRAY, 1, 1, CALL (png_do_unpack) (&row, out));
ROW (unpack4, GRAY, 4, 1, CALL (png_do_unpack) (&row, out));
ROW (pack1, GRAY, 8, 1, CALL (png_do_pack) (&row, out, 1));
ROW (pack4, GRAY, 8, 1, CALL (png_do_pack) (&row, out, 4));
ROW (chop, RGB, 16, 3, CALL (png_do_chop) (&row, out));
ROW (scale_16_to_8, RGB, 16, 3, CALL (png_do_scale_16_to_8) (&row, out));
ROW (swap_alpha, RGBA, 8, 4, CALL (png_do_read_swap_alpha) (&row, out));
ROW (invert_alpha, RGBA, 8, 4, CALL (png_do_read_invert_alpha) (&row, out));
ROW (filler_rgb, RGB, 8, 3,
     CALL (png_do_read_filler) (&row, out, 255, PNG_FLAG_FILLER_AFTER));
ROW (gray_to_rgb, GRAY, 8, 1, CALL (png_do_gray_to_rgb) (&row, out));
ROW (ga_to_rgba, GA, 8, 2, CALL (png_do_gray_to_rgb) (&row, out));
ROW (expand_gray2, GRAY, 2, 1, CALL (png_do_expand) (&row, out, NULL));
ROW (expand_rgb_trns, RGB, 8, 3,
     CALL (png_do_expand) (&row, out, &(png_color_16){ 0, 1, 2, 3, 4 }));
ROW (expand_16, RGB, 8, 3, CALL (png_do_expand_16) (&row, out));
ROW (expand_palette, PALETTE, 8, 1, {
  static png_struct png;
  CALL (png_do_expand_palette) (&png, &row, out, ANY (in), NULL, 0);
});
ROW (swap16, RGB, 16, 3, CALL (png_do_swap) (&row, out));
ROW (packswap, GRAY, 1, 8, CALL (png_do_packswap) (&row, out));
ROW (strip_alpha, RGBA, 8, 4, CALL (png_do_strip_channel) (&row, out, 0));
ROW (bgr, RGB, 8, 3, CALL (png_do_bgr) (&row, out));
ROW (bgra, RGBA, 8, 4, CALL (png_do_bgr) (&row, out));
#endif
