/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether a turn can be cut short, to do the last periods of a stream.

   Its loads and stores are then by length, and end where those periods do.
   The bytes that are stored depend only on those that are loaded, since no
   period touches a byte of another's.  The other lanes compute with zeros.  */

#include "kernel/kernel.h"

enum
{
  /* In a turn, since a length has eight bits.  */
  MOST_BYTES = 256
};

bool
bp_has_own_bytes (const bp_effects *effects, unsigned periods)
{
  for (const bp_window *window = effects->window;
       window < effects->window + effects->n_windows; window++)
    {
      int64_t step = window->address.step;
      if (!step && !bp_has_stores (window))
        continue;
      /* The limit is the last byte that a period may touch, so each has to be
         sure to.  */
      if (step <= 0 || step > MOST_BYTES || step * periods > MOST_BYTES
          || window->sure.first != window->reach.first
          || window->sure.end != window->reach.end)
        return false;
      int64_t span
          = bp_limit_of_none (window, periods) + step - window->reach.first;
      if (span <= 0 || span > step)
        return false;
    }
  return true;
}

bool
bp_can_cut (const bp_effects *effects, const bp_kernel *kernel,
            unsigned periods)
{
  if (effects->is_big_endian || effects->n_results
      || !bp_has_own_bytes (effects, periods))
    return false;
  /* Zero times infinity would raise a flag.  */
  for (const bp_operation *each = kernel->operation;
       each < kernel->operation + kernel->n_operations; each++)
    if (each->gaps
        || (effects->has_flags && each->node->kind == BP_NODE_ARITHMETIC
            && (bp_op_is (each->node->op, BP_OF_FLOATS)
                || each->node->op == BP_FLOAT)))
      return false;
  return true;
}
