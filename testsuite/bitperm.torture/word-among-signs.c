/* Bits of a product, which has no vector form, are gathered with the signs of
   bytes.  A word is no input for a shuffle.  */
/* { dg-do run } */

#include "show.h"

ALONE void
gather (u8 *out, const u8 *in, const uint32_t *factors)
{
  uint32_t product = factors[0] * factors[1], bits = 0;
  for (int i = 0; i < 4; i++)
    bits |= (product >> (8 * i + 7) & 1) << i;
  for (int i = 4; i < 16; i++)
    bits |= (uint32_t)(in[i] >> 7) << i;
  memcpy (out, &(uint16_t){ bits }, 2);
}

int
main (void)
{
  SHOW (gather (output, input, (uint32_t[]){ 0x9e3779b9, 77 }));
}
