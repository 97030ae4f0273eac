/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hoisting constants out of loops, which no pass after combine would do.  */

#include "rtl/rtl-passes.h"

namespace bitperm
{

struct hoisted_constant
{
  basic_block preheader;
  unsigned width;
  uint64_t value;
  rtx reg;
};

static bool owns_loops;
/* By number, the loops that make calls.  A constant would need a saved
   register there.  */
static bitmap calling_loops;
/* Those of the last preheader that was used.  */
static vec<hoisted_constant> hoisted;
static vec<uint64_t> hoisted_values;

bool
is_any_call (const rtx_insn *insn)
{
  rtx first = NONJUMP_INSN_P (insn) && GET_CODE (PATTERN (insn)) == PARALLEL
                  ? XVECEXP (PATTERN (insn), 0, 0)
                  : NULL_RTX;
  if (!first || GET_CODE (first) != SET)
    return CALL_P (insn);
  rtx source = SET_SRC (first);
  return GET_CODE (source) == UNSPEC && contains_symbol_ref_p (source)
         && reg_mentioned_p (stack_pointer_rtx, source);
}

bool
makes_call (basic_block bb)
{
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    if (is_any_call (insn))
      return true;
  return false;
}

void
find_loops ()
{
  owns_loops = !current_loops && !optimize_function_for_size_p (cfun)
               && mark_dfs_back_edges ();
  if (!owns_loops)
    return;
  loop_optimizer_init (AVOID_CFG_MODIFICATIONS);
  calculate_dominance_info (CDI_DOMINATORS);
  calling_loops = BITMAP_ALLOC (NULL);
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (makes_call (bb))
      for (class loop *loop = bb->loop_father;
           loop && bitmap_set_bit (calling_loops, loop->num);)
        loop = loop_outer (loop);
}

void
forget_loops ()
{
  if (!owns_loops)
    return;
  hoisted.release ();
  hoisted_values.release ();
  BITMAP_FREE (calling_loops);
  free_dominance_info (CDI_DOMINATORS);
  loop_optimizer_finalize ();
}

static bool
has_complex_exit (basic_block bb)
{
  for (edge exit : bb->succs)
    if (exit->flags & EDGE_COMPLEX)
      return true;
  return false;
}

bool
is_in_loop (basic_block block)
{
  return owns_loops && loop_outer (block->loop_father);
}

bool
is_in_quiet_loop (basic_block block)
{
  return is_in_loop (block)
         && !bitmap_bit_p (calling_loops, block->loop_father->num);
}

static basic_block
preheader_for (basic_block block)
{
  class loop *loop = block->loop_father;
  if (!is_in_quiet_loop (block))
    return NULL;
  basic_block before = get_immediate_dominator (CDI_DOMINATORS, loop->header);
  if (before == ENTRY_BLOCK_PTR_FOR_FN (cfun)
      || before->loop_father != loop_outer (loop) || has_complex_exit (before))
    return NULL;
  /* A rare path through the loop is not worth a register throughout.  */
  return block->count < before->count ? NULL : before;
}

/* Whether the pseudo REGNO needs a general register.  A constant is not
   counted: GCC makes it again sooner than spill, and a plan may replace it. */
static bool
takes_register (unsigned regno)
{
  if (HARD_REGISTER_NUM_P (regno)
      || !SCALAR_INT_MODE_P (PSEUDO_REGNO_MODE (regno)))
    return false;
  df_ref def = DF_REG_DEF_COUNT (regno) == 1 ? DF_REG_DEF_CHAIN (regno) : NULL;
  rtx set = def && !DF_REF_IS_ARTIFICIAL (def) ? single_set (DF_REF_INSN (def))
                                               : NULL_RTX;
  return !set || !CONST_INT_P (SET_SRC (set));
}

static unsigned
count_free_registers (basic_block bb)
{
  auto_bitmap live;
  unsigned regno, most, available = 0;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (DF_LR_OUT (bb), 0, regno, iterator)
    if (takes_register (regno))
      bitmap_set_bit (live, (int)regno);
  unsigned count = most = bitmap_count_bits (live);
  rtx_insn *insn;
  df_ref ref;
  FOR_BB_INSNS_REVERSE (bb, insn)
    if (NONDEBUG_INSN_P (insn))
      {
        FOR_EACH_INSN_DEF (ref, insn)
          count -= bitmap_clear_bit (live, DF_REF_REGNO (ref));
        FOR_EACH_INSN_USE (ref, insn)
          count += takes_register (DF_REF_REGNO (ref))
                   && bitmap_set_bit (live, DF_REF_REGNO (ref));
        most = MAX (most, count);
      }
  for (regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    available += TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], regno)
                 && !fixed_regs[regno];
  return available - MIN (available, most);
}

void
find_room_for_constants (block_graph *block)
{
  bp_place *place = &block->machine.place;
  block->preheader = preheader_for (block->block);
  place->hoists_constants = block->preheader;
  if (!block->preheader)
    return;
  if (!hoisted.is_empty () && hoisted[0].preheader != block->preheader)
    {
      hoisted.truncate (0);
      hoisted_values.truncate (0);
    }
  unsigned room = count_free_registers (block->block);
  place->free_registers = room - MIN (room, hoisted.length ());
  place->n_hoisted = hoisted.length ();
  place->hoisted = hoisted_values.address ();
}

rtx
find_hoisted (const bp_step *step, basic_block preheader)
{
  for (const hoisted_constant &constant : hoisted)
    if (constant.preheader == preheader && constant.width == step->width
        && constant.value == step->j)
      return constant.reg;
  return NULL_RTX;
}

void
hoist (const bp_step *step, block_graph *block, rtx_insn *insns, rtx reg)
{
  basic_block preheader = block->preheader;
  bp_place *place = &block->machine.place;
  if (JUMP_P (BB_END (preheader)))
    emit_insn_before (insns, BB_END (preheader));
  else
    emit_insn_after (insns, BB_END (preheader));
  hoisted.safe_push ({ preheader, step->width, step->j, reg });
  hoisted_values.safe_push (step->j);
  place->free_registers -= place->free_registers > 0;
  place->n_hoisted++;
  place->hoisted = hoisted_values.address ();
}

} // namespace bitperm
