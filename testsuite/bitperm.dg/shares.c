/* Only the sum of the shares is an address.  No guard may show whether they
   carry.  */
/* { dg-do run } */

#include "show.h"

#define REVERSED(n) out[n] = from[15 - (n)] >> (n) % 2;

ALONE void
by_shares (u8 *restrict out, const u8 *restrict in,
           const unsigned *restrict shares)
{
  const u8 *from = in + (shares[0] + shares[1]);
  SIXTEEN (REVERSED)
}
/* { dg-final { scan-function by_shares {pshufb.*pxor} { target bmi2 } } } */
/* { dg-final { is-branchless by_shares } } */

int
main (void)
{
  SHOW (by_shares (output, input, (unsigned[]){ 0xfffffff0, 0x15 }));
}
