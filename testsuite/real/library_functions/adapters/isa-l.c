/* ISA-L: CRCs a byte at a time, and multiplication in GF(256), against its own
   assembly.

   package: libisal
   needs:   nasm
   flags:   -I$SRC -I$SRC/include
   parts:   3
   own:     crc/crc16_t10dif_02.asm crc/crc16_t10dif_copy_by4_02.asm
            crc/crc32_iscsi_01.asm crc/crc32_ieee_02.asm
            crc/crc32_gzip_refl_by8_02.asm crc/crc64_ecma_refl_by8.asm
            crc/crc64_ecma_norm_by8.asm crc/crc64_iso_refl_by8.asm
            crc/crc64_iso_norm_by8.asm crc/crc64_jones_refl_by8.asm
            crc/crc64_jones_norm_by8.asm erasure_code/gf_vect_mul_avx.asm
            erasure_code/gf_vect_mad_avx2.asm
   nasm:    -I$SRC/include/
*/

#include "adapter.h"

#define CRC(f, own)                                                           \
  FUNCTION (f, 1, BYTES, result = ASM (f##_base, f##_##own) (n, in, n))

#if PART == 1
#include "crc/crc_base.c"

CRC (crc16_t10dif, 02);
CRC (crc32_ieee, 02);
CRC (crc32_gzip_refl, by8_02);
FUNCTION (crc16_t10dif_copy, 1, BYTES,
          result = ASM (crc16_t10dif_copy_base,
                        crc16_t10dif_copy_by4_02) (n, out, in, n));
FUNCTION (crc32_iscsi, 1, BYTES,
          result = ASM (crc32_iscsi_base, crc32_iscsi_01) (in, n, n));

#elif PART == 2
#include "crc/crc64_base.c"

CRC (crc64_ecma_refl, by8);
CRC (crc64_ecma_norm, by8);
CRC (crc64_iso_refl, by8);
CRC (crc64_iso_norm, by8);
CRC (crc64_jones_refl, by8);
CRC (crc64_jones_norm, by8);

#else
#include "erasure_code/ec_base.c"

static unsigned char factors[256][32];
__attribute__ ((constructor)) static void
set_factors (void)
{
  for (int c = 0; c < 256; c++)
    gf_vect_mul_init (c, factors[c]);
}

FUNCTION (gf_vect_mul, 1, BYTES,
          EITHER (gf_vect_mul_base, gf_vect_mul_avx) (n, factors[n % 251], in,
                                                      out));
FUNCTION (gf_vect_mad, 1, BYTES,
          EITHER (gf_vect_mad_base,
                  gf_vect_mad_avx2) (n, 1, 0, factors[n % 251], in, out));
#endif
