/* zlib: CRC-32, by its braided tables.

   package: zlib
   flags:   -I$SRC
*/

#include "adapter.h"

#include "crc32.c"

FUNCTION (crc32, 1, BYTES, result = CALL (crc32_z) (n, in, n));
