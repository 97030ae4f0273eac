/* libsodium: text encodings in constant time; and reference ciphers and a
   hash, which need only not get slower.  So those are not compared with its
   own SIMD.

   package: libsodium
   flags:   -I$SRC/src/libsodium -I$SRC/src/libsodium/include/sodium
            -fno-strict-aliasing -fno-strict-overflow -DCONFIGURED
            -DNATIVE_LITTLE_ENDIAN -DHAVE_TI_MODE -DHAVE_EXPLICIT_BZERO
   parts:   2
   support: src/libsodium/sodium/utils.c
*/

#include "adapter.h"

static const unsigned char key[32] = "any key will do for this purpose",
                           nonce[8] = "anynonce";

#if PART == 1
#include "crypto_stream/chacha20/ref/chacha20_ref.c"
#include "sodium/codecs.c"

FUNCTION (bin2hex, 1, BYTES,
          CALL (sodium_bin2hex) (ANY (out), 2 * n + 1, in, n));
FUNCTION (hex2bin, 1, HEX_DIGITS,
          result
          = CALL (sodium_hex2bin) (out, n, ANY (in), 2 * n, NULL, NULL, NULL));
FUNCTION (bin2base64, 1, BYTES,
          CALL (sodium_bin2base64) (ANY (out), (n + 2) / 3 * 4 + 1, in, n,
                                    sodium_base64_VARIANT_ORIGINAL));
FUNCTION (chacha20, 1, BYTES,
          CALL (stream_ref_xor_ic) (out, in, n, nonce, 0, key));

#else
#include "crypto_core/salsa/ref/core_salsa_ref.c"
#include "crypto_generichash/blake2b/ref/blake2b-compress-ref.c"
#include "crypto_stream/salsa20/ref/salsa20_ref.c"

FUNCTION (salsa20, 1, BYTES,
          CALL (stream_ref_xor_ic) (out, in, n, nonce, 0, key));
FUNCTION (blake2b_blocks, BLAKE2B_BLOCKBYTES, BYTES, {
  blake2b_state state = { .h = { 1, 2, 3, 4, 5, 6, 7, 8 }, .t = { n } };
  for (long i = 0; i < n; i += BLAKE2B_BLOCKBYTES)
    CALL (blake2b_compress_ref) (&state, in + i);
  memcpy (out, state.h, sizeof state.h);
});
#endif
