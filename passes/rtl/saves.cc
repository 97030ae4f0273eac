/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A call to a satellite is not to slow the paths that do not make it.

   The register allocator would keep what is live across it in registers that
   the prologue has to save, on every path.  So in a function with no other
   call, those values are stored just before it, and loaded after.  */

#include "glue/satellite.h"
#include "rtl/rtl-passes.h"

namespace bitperm
{

/* With more, the prologue has registers to save in any case.  */
static const unsigned most_saved = 12;

static bool
calls_satellite (rtx_insn *insn)
{
  rtx target = XEXP (XEXP (get_call_rtx_from (insn), 0), 0);
  return SYMBOL_REF_P (target) && is_satellite (SYMBOL_REF_DECL (target));
}

/* The pseudos for words that are live after CALL.  It sets none.  */
static void
find_live_words (rtx_insn *call, vec<rtx> &words)
{
  basic_block bb = BLOCK_FOR_INSN (call);
  auto_bitmap live;
  bitmap_copy (live, DF_LR_OUT (bb));
  df_simulate_initialize_backwards (bb, live);
  for (rtx_insn *insn = BB_END (bb); insn != call; insn = PREV_INSN (insn))
    df_simulate_one_insn_backwards (bb, insn, live);
  unsigned regno;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (live, FIRST_PSEUDO_REGISTER, regno, iterator)
    {
      rtx reg = regno_reg_rtx[regno];
      if (SCALAR_INT_MODE_P (GET_MODE (reg)) && reg != pic_offset_table_rtx
          && known_le (GET_MODE_SIZE (GET_MODE (reg)), UNITS_PER_WORD))
        words.safe_push (reg);
    }
}

/* An early store frees the register for an argument.  */
static void
save_around (rtx_insn *call, rtx reg, rtx slot)
{
  rtx_insn *place = call;
  while (!NOTE_INSN_BASIC_BLOCK_P (PREV_INSN (place))
         && !CALL_P (PREV_INSN (place)) && !reg_set_p (reg, PREV_INSN (place)))
    place = PREV_INSN (place);
  emit_insn_before_setloc (gen_move_insn (copy_rtx (slot), reg), place,
                           INSN_LOCATION (call));
  emit_insn_after_setloc (gen_move_insn (reg, copy_rtx (slot)), call,
                          INSN_LOCATION (call));
}

void
save_around_satellites (function *)
{
  auto_vec<rtx_insn *> calls;
  for (rtx_insn *insn = options.levels ? get_insns () : NULL; insn;
       insn = NEXT_INSN (insn))
    if (CALL_P (insn) && !SIBLING_CALL_P (insn))
      {
        if (!calls_satellite (insn))
          return;
        calls.safe_push (insn);
      }
  if (calls.is_empty ())
    return;
  df_analyze ();
  auto_vec<rtx, most_saved> slots;
  for (rtx_insn *call : calls)
    {
      auto_vec<rtx, most_saved> words;
      find_live_words (call, words);
      for (unsigned n = 0;
           words.length () <= most_saved && n < words.length (); n++)
        {
          if (n == slots.length ())
            slots.quick_push (
                assign_stack_local (word_mode, UNITS_PER_WORD, 0));
          save_around (call, words[n],
                       adjust_address (slots[n], GET_MODE (words[n]), 0));
        }
    }
}

} // namespace bitperm
