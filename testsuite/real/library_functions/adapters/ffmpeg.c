/* FFmpeg: libswscale's pixel conversions and libavcodec's packing.  FFmpeg's
   own build would add -fno-tree-vectorize.

   package:   ffmpeg
   needs:     make nasm
   configure: $SRC/configure --disable-everything --disable-autodetect
              --disable-doc --enable-pic --enable-gpl
   flags:     -I$SRC -DHAVE_AV_CONFIG_H -DPIC -D_ISOC99_SOURCE
              -D_XOPEN_SOURCE=600 -fno-math-errno -fno-signed-zeros
   parts:     3
   own:       libswscale/x86/rgb_2_rgb.asm libswscale/x86/input.asm
              libswscale/x86/swscale.c libavcodec/x86/v210.asm
              libavcodec/x86/v210enc.asm libavcodec/x86/bswapdsp.asm
              libavcodec/x86/lossless_videodsp.asm libavcodec/x86/constants.c
   nasm:      -DPIC -I$SRC/ -Pconfig.asm
*/

#include "adapter.h"

#if PART == 1
#include "libswscale/rgb2rgb.c"
#ifdef OWN
#include "libswscale/x86/rgb2rgb.c"
#endif

#define PACKED(f, bytes)                                                      \
  FUNCTION (f, 1, BYTES, EITHER (f##_c, f##_mmxext) (in, out, bytes * n))
PACKED (rgb24tobgr32, 3);
PACKED (rgb32tobgr24, 4);
PACKED (rgb32to16, 4);
PACKED (rgb24to16, 3);
PACKED (rgb16tobgr24, 2);
PACKED (rgb16to32, 2);
PACKED (rgb15to16, 2);
PACKED (rgb24tobgr24, 3);

#define SHUFFLE(f)                                                            \
  FUNCTION (f, 1, BYTES, EITHER (f##_c, ff_##f##_avx2) (in, out, 4 * n))
SHUFFLE (shuffle_bytes_2103);
SHUFFLE (shuffle_bytes_3210);
SHUFFLE (shuffle_bytes_1230);

FUNCTION (yuv422ptoyuy2, 2, BYTES,
          EITHER (yuv422ptoyuy2_c, yuv422ptoyuy2_mmxext) (in, in + n,
                                                          in + 2 * n, out, n,
                                                          1, n, n, 2 * n));
FUNCTION (yuyvtoyuv422, 2, BYTES,
          EITHER (yuyvtoyuv422_c, yuyvtoyuv422_mmxext) (out, out + n,
                                                        out + 2 * n, in, n, 1,
                                                        n, n, 2 * n));
FUNCTION (uyvytoyuv422, 2, BYTES,
          EITHER (uyvytoyuv422_c, ff_uyvytoyuv422_avx) (out, out + n,
                                                        out + 2 * n, in, n, 1,
                                                        n, n, 2 * n));
INEXACT (yuyvtoyuv420, 2, BYTES,
         EITHER (yuyvtoyuv420_c, yuyvtoyuv420_mmxext) (out, out + 2 * n,
                                                       out + 3 * n, in, n, 2,
                                                       n, n, 2 * n));
FUNCTION (interleaveBytes, 1, BYTES,
          EITHER (interleaveBytes_c, interleaveBytes_sse2) (in, in + n, out, n,
                                                            1, n, n, 2 * n));
FUNCTION (deinterleaveBytes, 1, BYTES,
          EITHER (deinterleaveBytes_c, deinterleaveBytes_avx) (in, out,
                                                               out + n, n, 1,
                                                               2 * n, n, n));
#ifndef OWN
FUNCTION (rgb48tobgr48_bswap, 1, BYTES,
          CALL (rgb48tobgr48_bswap) (in, out, 6 * n));
FUNCTION (rgb64to48_nobswap, 1, BYTES,
          CALL (rgb64to48_nobswap) (in, out, 8 * n));
#endif

#elif PART == 2
#include "libswscale/input.c"

/* The assembly reads its coefficients from further on in this table, in
   another layout, so its bytes differ.  */
static uint32_t weights[256]
    = { 8414, 16519, 3208, -4865, -9528, 14392, 14392, -12061, -2332 };
#define LUMA(f) f (out, in, in, in, n, weights)
#define CHROMA(f) f (out, out + 2 * n, in, in, in, n, weights)
FUNCTION (yuy2ToY, 1, BYTES, LUMA (ASM (yuy2ToY_c, ff_yuyvToY_sse2)));
FUNCTION (yuy2ToUV, 1, BYTES, CHROMA (ASM (yuy2ToUV_c, ff_yuyvToUV_avx)));
FUNCTION (nv12ToUV, 1, BYTES, CHROMA (ASM (nv12ToUV_c, ff_nv12ToUV_avx)));
INEXACT (rgb24ToY, 1, BYTES, LUMA (ASM (rgb24ToY_c, ff_rgb24ToY_avx)));
INEXACT (rgb24ToUV, 1, BYTES, CHROMA (ASM (rgb24ToUV_c, ff_rgb24ToUV_avx)));
#ifndef OWN
FUNCTION (p010LEToY, 1, BYTES, LUMA (CALL (p010LEToY_c)));
FUNCTION (p010LEToUV, 1, BYTES, CHROMA (CALL (p010LEToUV_c)));
FUNCTION (bswap16Y, 1, BYTES, LUMA (CALL (bswap16Y_c)));
FUNCTION (rgbaToA, 1, BYTES, LUMA (CALL (rgbaToA_c)));
FUNCTION (monowhite2Y, 1, BYTES, LUMA (CALL (monowhite2Y_c)));
FUNCTION (y210le_UV, 1, BYTES, CHROMA (CALL (y210le_UV_c)));
#endif

#else
#include "libavcodec/bswapdsp.c"
#include "libavcodec/lossless_videodsp.c"
#include "libavcodec/v210dec_init.h"
#include "libavcodec/v210enc_init.h"

FUNCTION (v210_unpack, 6, BYTES,
          ASM (v210_planar_unpack_c, ff_v210_planar_unpack_unaligned_avx2) (
              ANY (in), ANY (out), ANY (out + 2 * n + 64),
              ANY (out + 3 * n + 128), n));
FUNCTION (v210_pack_8, 12, BYTES,
          ASM (v210_planar_pack_8_c,
               ff_v210_planar_pack_8_avx2) (in, in + n, in + 2 * n, out, n));
FUNCTION (v210_pack_10, 6, TEN_BIT_WORDS,
          ASM (v210_planar_pack_10_c,
               ff_v210_planar_pack_10_avx2) (ANY (in), ANY (in + 2 * n),
                                             ANY (in + 4 * n), out, n));
FUNCTION (bswap_buf, 1, BYTES,
          ASM (bswap_buf, ff_bswap32_buf_avx2) (ANY (out), ANY (in), n));
FUNCTION (add_left_pred, 1, BYTES,
          result
          = (uint8_t)ASM (add_left_pred_c,
                          ff_add_left_pred_unaligned_avx2) (out, in, n, 3));
FUNCTION (add_bytes, 1, BYTES,
          ASM (add_bytes_c, ff_add_bytes_avx2) (out, in, n));
#ifndef OWN
FUNCTION (bswap16_buf, 1, BYTES, CALL (bswap16_buf) (ANY (out), ANY (in), n));
#endif
#endif
