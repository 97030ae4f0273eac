/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The values that loops carry.  The nodes are the insns, each register as it
   passes from one block to another, and each loop's memory at fixed
   addresses.  */

#include "glue/recurrences.h"
#include "rtl/rtl-passes.h"

namespace bitperm
{

static recurrences found;
/* The nodes of registers follow those of the insns, and precede memory's.  */
static unsigned first_register, first_memory;

/* Whether X has memory whose address does not change in LOOP.  */
static bool
has_fixed_memory (const_rtx x, class loop *loop)
{
  subrtx_iterator::array_type array, parts;
  FOR_EACH_SUBRTX (iter, array, x, NONCONST)
    if (MEM_P (*iter) && !MEM_READONLY_P (*iter))
      {
        FOR_EACH_SUBRTX (part, parts, XEXP (*iter, 0), NONCONST)
          for (df_ref def = REG_P (*part) && !HARD_REGISTER_P (*part)
                                ? DF_REG_DEF_CHAIN (REGNO (*part))
                                : NULL;
               def; def = DF_REF_NEXT_REG (def))
            if (flow_bb_inside_loop_p (loop, DF_REF_BB (def)))
              return false;
        return true;
      }
  return false;
}

static void
add_memory (rtx_insn *insn, class loop *loop)
{
  rtx set = single_set (insn);
  unsigned memory = first_memory + loop->num;
  if (CALL_P (insn) || (set && has_fixed_memory (SET_SRC (set), loop)))
    found.feeds (memory, INSN_UID (insn));
  if (CALL_P (insn) || (set && has_fixed_memory (SET_DEST (set), loop)))
    found.feeds (INSN_UID (insn), memory);
}

static void
add_block (basic_block bb)
{
  hash_map<int_hash<unsigned, UINT_MAX>, unsigned> setters;
  rtx_insn *insn;
  df_ref ref;
  FOR_BB_INSNS (bb, insn)
    if (NONDEBUG_INSN_P (insn))
      {
        FOR_EACH_INSN_USE (ref, insn)
          {
            const unsigned *setter = setters.get (DF_REF_REGNO (ref));
            found.feeds (setter ? *setter
                                : first_register + DF_REF_REGNO (ref),
                         INSN_UID (insn));
          }
        FOR_EACH_INSN_DEF (ref, insn)
          setters.put (DF_REF_REGNO (ref), INSN_UID (insn));
        add_memory (insn, bb->loop_father);
      }
  for (auto entry : setters)
    if (!HARD_REGISTER_NUM_P (entry.first)
        && bitmap_bit_p (DF_LR_OUT (bb), (int)entry.first))
      found.feeds (entry.second, first_register + entry.first);
}

static void
find_recurrences ()
{
  first_register = get_max_uid ();
  first_memory = first_register + max_reg_num ();
  found.begin (first_memory + number_of_loops (cfun));
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (is_in_loop (bb))
      add_block (bb);
  found.finish ();
}

void
place_in_loop (block_graph *block)
{
  if (!is_in_loop (block->block))
    return;
  if (found.is_stale ())
    find_recurrences ();
  for (unsigned id = 0; id < block->graph.n_values; id++)
    {
      bp_value *value = block->graph.value[id];
      const origin &from = block->origin_of (value);
      const rtx_insn *setter = from.insn ? from.insn : from.setter;
      value->is_in_loop = true;
      value->is_in_quiet_loop = is_in_quiet_loop (block->block);
      if (setter)
        value->recurrence = (unsigned)INSN_UID (setter) < first_register
                                ? found.of (INSN_UID (setter))
                                : 0;
      else if (MEM_P (from.place))
        value->recurrence
            = has_fixed_memory (from.place, block->block->loop_father)
                  ? found.of (first_memory + block->block->loop_father->num)
                  : 0;
      else if (first_register + REGNO (from.place) < first_memory)
        value->recurrence = found.of (first_register + REGNO (from.place));
    }
}

} // namespace bitperm
