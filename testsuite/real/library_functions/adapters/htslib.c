/* HTSlib: bases to and from four bits each.  As in its own build, the table
   for packing is in another file.

   package:   htslib
   needs:     zlib1g-dev libhtscodecs-dev
   configure: echo '#define HTS_VERSION_TEXT ""' > version.h &&
              printf '#define HTS_%s ""\n' CC CPPFLAGS CFLAGS LDFLAGS LIBS >
              config_vars.h &&
              printf '#define %s\n' '_XOPEN_SOURCE 600'
              'HAVE_EXTERNAL_LIBHTSCODECS 1' > config.h
   flags:     -I$SRC -idirafter /usr/include
   support:   hts.c
*/

#include "sam.c"

#include "adapter.h"

FUNCTION (nibble2base, 1, BYTES, CALL (nibble2base) (in, ANY (out), n));

/* A record for an unmapped read, built in `out`.  */
FUNCTION (bam_set1, 1, BASES, {
  bam1_t record = { .data = out, .m_data = 2 * n + 8 };
  result = CALL (bam_set1) (&record, 0, NULL, BAM_FUNMAP, -1, -1, 0, 0, NULL,
                            -1, -1, 0, n, ANY (in), NULL, 0);
});
