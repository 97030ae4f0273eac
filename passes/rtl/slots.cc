/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finding the slots through which vectors pass, and all that may read them.

   A slot is a spill, or a temporary in which GCC builds a vector or takes one
   apart.  No pointer of the program reaches either, so it is known when they
   are dead.  The exception is a temporary whose address escapes, as when a
   vector is passed by reference; that lives as long as anything may read it.
 */

#include "rtl/wipe.h"

namespace bitperm
{

/* Whether MEM is known to be a constant, or an object of the program's.  */
static bool
is_no_slot (const_rtx mem)
{
  /* An atomic access names no object.  */
  if (MEM_ALIAS_SET (mem) == ALIAS_SET_MEMORY_BARRIER)
    return true;
  tree base = MEM_EXPR (mem) && !is_spill (mem)
                  ? get_base_address (MEM_EXPR (mem))
                  : NULL_TREE;
  if (!base)
    return MEM_READONLY_P (mem);
  return DECL_P (base) ? !is_gimple_reg (base)
                             && !(VAR_P (base) && DECL_HARD_REGISTER (base))
                       : TREE_CODE (base) == MEM_REF
                             || TREE_CODE (base) == TARGET_MEM_REF;
}

bool
works_on_vectors (const rtx_insn *insn)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, PATTERN (insn), NONCONST)
    if (REG_P (*iter) && is_vector_register (REGNO (*iter))
        && !SCALAR_FLOAT_MODE_P (GET_MODE (*iter)))
      return true;
  return false;
}

/* The bytes of the frame that MEM is, or none if they are not known.  */
static extent
locate (const_rtx mem, const frame_state &state)
{
  HOST_WIDE_INT first, size = GET_MODE_SIZE (GET_MODE (mem)).to_constant ();
  rtx address = XEXP (mem, 0);
  /* AltiVec ignores the low bits, which are zero in an aligned slot.  */
  if (GET_CODE (address) == AND && XEXP (address, 1) == GEN_INT (-size)
      && MEM_ALIGN (mem) >= size * BITS_PER_UNIT)
    address = XEXP (address, 0);
  bool is_found = state.is_in_frame (address, &first);
  if (is_spill (mem) && MEM_OFFSET_KNOWN_P (mem))
    {
      BP_ASSUME (!is_found || known_eq (MEM_OFFSET (mem), first));
      first = MEM_OFFSET (mem).to_constant ();
      is_found = true;
    }
  return is_found ? extent{ first, first + size } : extent{};
}

void
slot_survey::find_temporaries ()
{
  for (rtx slot : stack_slot_list)
    {
      if (!MEM_P (slot) || !VECTOR_MODE_P (GET_MODE (slot)) || MEM_EXPR (slot))
        continue;
      poly_int64 first;
      rtx base = strip_offset (XEXP (slot, 0), &first);
      if (base == virtual_stack_vars_rtx)
        first += targetm.starting_frame_offset ();
      else if (base != frame_pointer_rtx)
        continue;
      temporaries.safe_push (
          { { first.to_constant (),
              (first + GET_MODE_SIZE (GET_MODE (slot))).to_constant () },
            GET_MODE_UNIT_SIZE (GET_MODE (slot)),
            false });
    }
}

/* PowerPC gives a vector's mode to a temporary that has room for one lane, and
   another object may follow it.  Only an access to the whole shows its
   size.  */
void
slot_survey::trim_temporaries ()
{
  auto_vec<std::pair<HOST_WIDE_INT, HOST_WIDE_INT>> seen;
  for (const slot_access &each : accesses)
    if (each.is_plain)
      seen.safe_push ({ each.bytes.first, each.bytes.end });
  std::sort (seen.begin (), seen.end ());
  for (temporary &each : temporaries)
    if (!std::binary_search (
            seen.begin (), seen.end (),
            std::make_pair (each.bytes.first, each.bytes.end)))
      each.bytes.end = each.bytes.first + each.lane_size;
}

void
slot_survey::note_escape (HOST_WIDE_INT offset)
{
  for (temporary &each : temporaries)
    each.escapes |= offset >= each.bytes.first && offset < each.bytes.end;
}

/* Note the addresses that INSN puts to a use which STATE does not follow.  */
void
slot_survey::find_escapes (rtx_insn *insn, const frame_state &state)
{
  rtx set = CALL_P (insn) ? NULL_RTX : single_set (insn);
  HOST_WIDE_INT offset;
  if (set && REG_P (SET_DEST (set))
      && state.is_in_frame (SET_SRC (set), &offset))
    return;
  df_ref use;
  FOR_EACH_INSN_USE (use, insn)
    if (!DF_REF_REG_MEM_P (use)
        && !(CALL_P (insn) && DF_REF_REGNO (use) == STACK_POINTER_REGNUM)
        && state.holds_address (DF_REF_REGNO (use), &offset))
      {
        note_escape (offset);
        /* Once it is reloaded, any other may be made from it.  */
        all_escape
            |= set && MEM_P (SET_DEST (set)) && is_spill (SET_DEST (set));
      }
}

/* The same for those that are in a register on WAY, and not known beyond.  */
void
slot_survey::find_escapes (edge way, const frame_state &before,
                           const frame_state &after)
{
  unsigned regno;
  bitmap_iterator iterator;
  HOST_WIDE_INT offset, unused;
  EXECUTE_IF_SET_IN_BITMAP (DF_LR_IN (way->dest), 0, regno, iterator)
    if (HARD_REGISTER_NUM_P (regno) && before.holds_address (regno, &offset)
        && !after.holds_address (regno, &unused))
      note_escape (offset);
}

/* Whether INSN does nothing to MEM but write it.  */
static bool
only_writes (const rtx_insn *insn, const_rtx mem)
{
  rtx pattern = PATTERN (insn);
  bool is_parallel = GET_CODE (pattern) == PARALLEL;
  for (int n = 0; n < (is_parallel ? XVECLEN (pattern, 0) : 1); n++)
    {
      rtx part = is_parallel ? XVECEXP (pattern, 0, n) : pattern;
      bool is_set = GET_CODE (part) == SET;
      /* An operand that is both read and written may be one rtx.  */
      if ((is_set || GET_CODE (part) == CLOBBER) && XEXP (part, 0) == mem
              ? is_set && reg_mentioned_p (mem, SET_SRC (part))
              : reg_mentioned_p (mem, part))
        return false;
    }
  return true;
}

void
slot_survey::add_accesses (rtx_insn *insn, const frame_state &state)
{
  rtx set = single_set (insn), dest = set ? SET_DEST (set) : NULL_RTX,
      call = CALL_P (insn) ? get_call_rtx_from (insn) : NULL_RTX;
  bool has_data = is_in_word_kernel (insn)
                  || (is_exposed (cfun) && works_on_vectors (insn));
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, PATTERN (insn), NONCONST)
    {
      const_rtx x = *iter;
      if (!MEM_P (x) || (call && x == XEXP (call, 0)))
        continue;
      bool is_read = !only_writes (insn, x);
      extent bytes = locate (x, state);
      if (bytes.first != bytes.end)
        accesses.safe_push ({ bytes, x == dest && !is_read,
                              is_spill (x) && has_data, set != NULL_RTX });
      else if (is_read && is_spill (x))
        has_lost_spill = true;
      else if (is_read && !is_no_slot (x)
               && state.may_be_derived (XEXP (x, 0)))
        accesses.safe_push ({});
    }
}

void
slot_survey::find_live_registers (basic_block bb)
{
  auto_bitmap live;
  bitmap_copy (live, DF_LR_OUT (bb));
  df_simulate_initialize_backwards (bb, live);
  rtx_insn *insn;
  FOR_BB_INSNS_REVERSE (bb, insn)
    {
      REG_SET_TO_HARD_REG_SET (notes[INSN_UID (insn)].live, live);
      df_simulate_one_insn_backwards (bb, insn, live);
    }
}

bool
slot_survey::read ()
{
  if (is_exposed (cfun))
    find_temporaries ();
  auto_vec<frame_state> states;
  frame_state::find_all (states);
  notes.safe_grow_cleared (get_max_uid ());
  unsigned base = REGNO (frame_base ());
  basic_block bb;
  rtx_insn *insn;
  FOR_EACH_BB_FN (bb, cfun)
    {
      find_live_registers (bb);
      frame_state state = states[bb->index];
      FOR_BB_INSNS (bb, insn)
        {
          insn_notes &own = notes[INSN_UID (insn)];
          own.first_access = accesses.length ();
          if (NONDEBUG_INSN_P (insn))
            {
              add_accesses (insn, state);
              find_escapes (insn, state);
              state.step_forward (insn);
            }
          own.n_accesses = accesses.length () - own.first_access;
          own.has_base = state.holds_address (base, &own.base);
          /* Without it, an escape would go unseen.  */
          all_escape |= !own.has_base;
        }
      for (edge way : bb->succs)
        find_escapes (way, state, states[way->dest->index]);
    }

  trim_temporaries ();
  for (temporary &each : temporaries)
    each.escapes |= all_escape;
  bool any = false;
  for (slot_access &access : accesses)
    {
      for (const temporary &each : temporaries)
        access.leaves_data |= access.bytes.first < access.bytes.end
                              && each.bytes.first <= access.bytes.first
                              && access.bytes.end <= each.bytes.end;
      any |= access.leaves_data;
    }
  return any && !has_lost_spill && !has_broken_assumption ();
}

} // namespace bitperm
