/* SDL 2: blitters, audio conversions and YUV, with the minimal configuration
   that SDL ships.

   package: libsdl2
   flags:   -I$SRC/include -I$SRC/src -DSTDC_HEADERS -DHAVE_STDIO_H
            -fno-strict-aliasing
   parts:   2
   support: src/video/SDL_pixels.c src/stdlib/SDL_stdlib.c
*/

#include "adapter.h"

#ifndef OWN
#define SDL_DISABLE_IMMINTRIN_H
#endif

#if PART == 1 && !defined OWN
#include "video/SDL_blit_0.c"
#include "video/SDL_blit_N.c"
#include "video/SDL_pixels_c.h"

#define BLIT(name, f, from, to)                                               \
  static SDL_PixelFormat name##_from, name##_to;                              \
  __attribute__ ((constructor)) static void name##_formats (void)             \
  {                                                                           \
    SDL_InitFormat (&name##_from, SDL_PIXELFORMAT_##from);                    \
    SDL_InitFormat (&name##_to, SDL_PIXELFORMAT_##to);                        \
  }                                                                           \
  FUNCTION (name, 1, BYTES,                                                   \
            CALL (f) (&(SDL_BlitInfo){ .src = in,                             \
                                       .src_w = n,                            \
                                       .src_h = 1,                            \
                                       .src_fmt = &name##_from,               \
                                       .dst = out,                            \
                                       .dst_w = n,                            \
                                       .dst_h = 1,                            \
                                       .dst_fmt = &name##_to,                 \
                                       .table = in,                           \
                                       .colorkey = 0x123456,                  \
                                       .a = 255 }))
BLIT (RGB888_RGB565, Blit_RGB888_RGB565, RGB888, RGB565);
BLIT (RGB565_ARGB8888, Blit_RGB565_ARGB8888, RGB565, ARGB8888);
BLIT (MaskAlpha_4to4, Blit4to4MaskAlpha, RGB888, ARGB8888);
BLIT (same_rgb_24to32, Blit_3or4_to_3or4__same_rgb, BGR24, ARGB8888);
BLIT (inversed_24to32, Blit_3or4_to_3or4__inversed_rgb, RGB24, ARGB8888);
BLIT (inversed_32to32, Blit_3or4_to_3or4__inversed_rgb, ABGR8888, ARGB8888);
BLIT (inversed_32to24, Blit_3or4_to_3or4__inversed_rgb, RGB888, RGB24);
BLIT (NtoNCopyAlpha, BlitNtoNCopyAlpha, RGBA8888, ARGB8888);
BLIT (NtoNKey, BlitNtoNKey, RGB888, RGB888);
BLIT (Bto4, BlitBto4, RGB888, RGB888);

#elif PART == 2
#ifndef OWN /* SDL leaves out its plain conversions where it sees these */
#undef __MMX__
#undef __SSE__
#undef __SSE2__
#undef __SSE3__
#endif
#include "audio/SDL_audiocvt.c"
#include "audio/SDL_audiotypecvt.c"
#include "video/yuv2rgb/yuv_rgb.c"

static SDL_AudioCVT audio;
#define CONVERT(f, format)                                                    \
  audio.buf = out, audio.len_cvt = n * SDL_AUDIO_BITSIZE (format) / 8,        \
  audio.filter_index = 0;                                                     \
  f (&audio, format)
FUNCTION (S16_to_F32, 2, BYTES,
          CONVERT (EITHER (SDL_Convert_S16_to_F32_Scalar,
                           SDL_Convert_S16_to_F32_SSE2),
                   AUDIO_S16));
/* Without the copy, the next call would meet no floats.  */
INEXACT (F32_to_S16, 2, FLOATS, {
  __builtin_memcpy (out, in, 4 * n);
  CONVERT (EITHER (SDL_Convert_F32_to_S16_Scalar, SDL_Convert_F32_to_S16_SSE2),
           AUDIO_F32);
});
FUNCTION (MonoToStereo, 2, FLOATS,
          CONVERT (EITHER (SDL_ConvertMonoToStereo,
                           SDL_ConvertMonoToStereo_SSE),
                   AUDIO_F32));
INEXACT (yuv420_argb, 2, BYTES,
         EITHER (yuv420_argb_std, yuv420_argb_sseu) (n, 2, in, in + 2 * n,
                                                     in + 3 * n, n, n / 2, out,
                                                     4 * n, YCBCR_601));
#ifndef OWN
FUNCTION (Byteswap16, 2, BYTES,
          CONVERT (CALL (SDL_Convert_Byteswap), AUDIO_S16));
#endif
#endif
