/* bpermd makes any one byte of a result.  */

#include "core/picks.h"
#include "powerpc/insns.h"

void
ppc_plan_bytes (bp_contest *contest, const bp_map *goal)
{
  bp_picks picks;
  if (!bp_picks_of (&picks, goal))
    return;
  bp_reg bytes[8];
  for (unsigned n = 0; n < 8; n++)
    {
      /* Bits are numbered from the top, and any number past 63 gives zero.  */
      uint64_t indices = 0;
      for (unsigned i = 8 * n + 8; i-- > 8 * n;)
        indices = indices << 8
                  | (picks.filled >> i & 1 ? 63U - picks.from[i] : 255);
      bp_reg control
          = ppc_apply (contest, BP_CONSTANT, 64, BP_NO_REG, indices);
      bytes[n] = ppc_binary (contest, PPC_BPERMD, PPC_BPERMD, 64, control,
                             picks.source, 0, 0);
    }
  bp_offer_parts (contest, goal, bytes, 8);
}
