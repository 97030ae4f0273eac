/* XZ Utils: CRC-32 and CRC-64 by slices.  As in its own build, the tables are
   in files of their own.

   package: xz-utils
   flags:   -I$SRC/src/common -I$SRC/src/liblzma/api -I$SRC/src/liblzma/common
            -I$SRC/src/liblzma/check -DHAVE_STDBOOL_H -DHAVE_STDINT_H
            -DHAVE_INTTYPES_H -DHAVE_LIMITS_H -DHAVE_STRING_H
            -DHAVE___BUILTIN_ASSUME_ALIGNED -DTUKLIB_FAST_UNALIGNED_ACCESS
   parts:   2
   support: src/liblzma/check/crc32_table.c src/liblzma/check/crc64_table.c
*/

#include "adapter.h"

#if PART == 1 && !defined OWN
#include "crc32_fast.c"

FUNCTION (crc32, 1, BYTES, result = CALL (lzma_crc32) (in, n, n));

#elif PART == 2
#ifdef OWN
#define HAVE_USABLE_CLMUL 1
#endif
#include "crc64_fast.c"

FUNCTION (crc64, 1, BYTES, result = CALL (lzma_crc64) (in, n, n));
#endif
