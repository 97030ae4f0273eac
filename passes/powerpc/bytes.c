/* SPDX-License-Identifier: GPL-3.0-or-later */
/* bpermd picks any eight bits of a register, given a byte for each index.  */

#include "powerpc/insns.h"

/* Scattered bits of x -> bytes { ..., bpermd (i1, x), bpermd (i0, x) }  */
void
ppc_plan_bytes (bp_builder *builder, const bp_map *goal)
{
  bp_bit_table table;
  if (!bp_scattered_table_of (&table, goal))
    return;
  bp_reg bytes[8];
  for (unsigned n = 0; n < 8; n++)
    {
      /* Bits are numbered from the top, and any number past 63 gives zero.  */
      uint64_t indices = 0;
      for (unsigned i = 8 * n + 8; i-- > 8 * n;)
        indices = indices << 8
                  | (table.filled >> i & 1 ? 63U - table.from[i] : 255);
      bp_reg control
          = ppc_apply (builder, BP_CONSTANT, 64, BP_NO_REG, indices);
      bytes[n] = bp_add_binary (builder, &ppc_insns[PPC_BPERMD], 64, control,
                                table.source, 0, 0);
    }
  bp_offer_parts (builder, goal, bytes, 8);
}
