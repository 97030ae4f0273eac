/* libyuv: the row functions that take only buffers and a width.  Those that
   only move bits are compared with its assembly.  Its files are also valid C.

   package: libyuv
   flags:   -I$SRC -I$SRC/include
*/

#include "adapter.h"

#ifdef OWN
#include "source/row_gcc.cc"
#else
#include "source/row_common.cc"
#endif

/* Lists of planes.  The gaps keep them in different sets of the cache.  */
#define PLANE(buffer, k) (buffer + (k) * (n + 320))
#define IN_1 ANY (in)
#define IN_2 IN_1, PLANE (in, 1)
#define IN_3 IN_2, PLANE (in, 2)
#define IN_4 IN_3, PLANE (in, 3)
#define OUT_1 ANY (out)
#define OUT_2 OUT_1, PLANE (out, 1)
#define OUT_3 OUT_2, PLANE (out, 2)
#define OUT_4 OUT_3, PLANE (out, 3)

#define MOVER(f, isa, ...)                                                    \
  FUNCTION (f, 1, BYTES, EITHER (f##_C, f##_##isa) (__VA_ARGS__, n))
MOVER (MirrorRow, AVX2, IN_1, OUT_1);
MOVER (MirrorUVRow, AVX2, IN_1, OUT_1);
MOVER (ARGBMirrorRow, AVX2, IN_1, OUT_1);
MOVER (RGB24MirrorRow, SSSE3, IN_1, OUT_1);
MOVER (ARGBCopyAlphaRow, AVX2, IN_1, OUT_1);
MOVER (ARGBExtractAlphaRow, AVX2, IN_1, OUT_1);
MOVER (ARGBCopyYToAlphaRow, AVX2, IN_1, OUT_1);
MOVER (RGB24ToARGBRow, SSSE3, IN_1, OUT_1);
MOVER (RAWToARGBRow, SSSE3, IN_1, OUT_1);
MOVER (RAWToRGBARow, SSSE3, IN_1, OUT_1);
MOVER (RAWToRGB24Row, SSSE3, IN_1, OUT_1);
MOVER (RGB565ToARGBRow, SSE2, IN_1, OUT_1);
MOVER (ARGB1555ToARGBRow, SSE2, IN_1, OUT_1);
MOVER (ARGB4444ToARGBRow, SSE2, IN_1, OUT_1);
MOVER (ARGBToAR30Row, AVX2, IN_1, OUT_1);
MOVER (ABGRToAR30Row, AVX2, IN_1, OUT_1);
MOVER (ARGBToRGB24Row, AVX2, IN_1, OUT_1);
MOVER (ARGBToRAWRow, AVX2, IN_1, OUT_1);
MOVER (ARGBToRGB565Row, SSE2, IN_1, OUT_1);
MOVER (ARGBToARGB1555Row, SSE2, IN_1, OUT_1);
MOVER (ARGBToARGB4444Row, SSE2, IN_1, OUT_1);
MOVER (ARGBToAR64Row, AVX2, IN_1, OUT_1);
MOVER (ARGBToAB64Row, AVX2, IN_1, OUT_1);
MOVER (AR64ToARGBRow, AVX2, IN_1, OUT_1);
MOVER (AB64ToARGBRow, AVX2, IN_1, OUT_1);
MOVER (J400ToARGBRow, SSE2, IN_1, OUT_1);
MOVER (YUY2ToYRow, AVX2, IN_1, OUT_1);
MOVER (UYVYToYRow, AVX2, IN_1, OUT_1);
MOVER (SwapUVRow, AVX2, IN_1, OUT_1);
MOVER (MirrorSplitUVRow, SSSE3, IN_1, OUT_2);
MOVER (SplitUVRow, AVX2, IN_1, OUT_2);
MOVER (YUY2ToUV422Row, AVX2, IN_1, OUT_2);
MOVER (UYVYToUV422Row, AVX2, IN_1, OUT_2);
MOVER (SplitRGBRow, SSSE3, IN_1, OUT_3);
MOVER (SplitXRGBRow, AVX2, IN_1, OUT_3);
MOVER (SplitARGBRow, AVX2, IN_1, OUT_4);
MOVER (MergeUVRow, AVX2, IN_2, OUT_1);
MOVER (NV21ToYUV24Row, AVX2, IN_2, OUT_1);
MOVER (MergeRGBRow, SSSE3, IN_3, OUT_1);
MOVER (MergeXRGBRow, AVX2, IN_3, OUT_1);
MOVER (I422ToYUY2Row, AVX2, IN_3, OUT_1);
MOVER (I422ToUYVYRow, AVX2, IN_3, OUT_1);
MOVER (MergeARGBRow, AVX2, IN_4, OUT_1);

#ifndef OWN
static const uint8_t byte_order[] = { 2, 1, 0, 3 };
static const uint8_t word_order[] = { 4, 5, 2, 3, 0, 1, 6, 7 };

#define ROW(f, ...) FUNCTION (f, 1, BYTES, CALL (f##_C) (__VA_ARGS__, n))
ROW (ARGBToYRow, IN_1, OUT_1);
ROW (ARGBToYJRow, IN_1, OUT_1);
ROW (ABGRToYJRow, IN_1, OUT_1);
ROW (RGBAToYJRow, IN_1, OUT_1);
ROW (BGRAToYRow, IN_1, OUT_1);
ROW (ABGRToYRow, IN_1, OUT_1);
ROW (RGBAToYRow, IN_1, OUT_1);
ROW (RGB24ToYRow, IN_1, OUT_1);
ROW (RGB24ToYJRow, IN_1, OUT_1);
ROW (RAWToYRow, IN_1, OUT_1);
ROW (RAWToYJRow, IN_1, OUT_1);
ROW (RGB565ToYRow, IN_1, OUT_1);
ROW (ARGB1555ToYRow, IN_1, OUT_1);
ROW (ARGB4444ToYRow, IN_1, OUT_1);
ROW (AYUVToYRow, IN_1, OUT_1);
ROW (MirrorRow_16, IN_1, OUT_1);
ROW (AR30ToARGBRow, IN_1, OUT_1);
ROW (AR30ToABGRRow, IN_1, OUT_1);
ROW (AR30ToAB30Row, IN_1, OUT_1);
ROW (ARGBAttenuateRow, IN_1, OUT_1);
ROW (ARGBUnattenuateRow, IN_1, OUT_1);
ROW (ARGBGrayRow, IN_1, OUT_1);
ROW (GaussRow, IN_1, OUT_1);
ROW (ARGBToUV444Row, IN_1, OUT_2);
ROW (SobelYRow, IN_2, OUT_1);
ROW (SobelRow, IN_2, OUT_1);
ROW (SobelToPlaneRow, IN_2, OUT_1);
ROW (SobelXYRow, IN_2, OUT_1);
ROW (SobelXRow, IN_3, OUT_1);
ROW (BlendPlaneRow, IN_3, OUT_1);
ROW (ARGBBlendRow, in, in + 4 * n, out);
ROW (ARGBMultiplyRow, in, in + 4 * n, out);
ROW (ARGBAddRow, in, in + 4 * n, out);
ROW (ARGBSubtractRow, in, in + 4 * n, out);
ROW (ARGBSepiaRow, out);
ROW (ARGBColorTableRow, out, in);
ROW (RGBColorTableRow, out, in);
ROW (ARGBShuffleRow, in, out, byte_order);
ROW (AR64ShuffleRow, in, out, word_order);
#endif
