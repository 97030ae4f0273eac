/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Putting a plan in the place of its region.

   All new insns are built and recognised before the block is touched, so a
   refusal leaves it as it was.  */

#include "rtl/rtl-passes.h"

namespace bitperm
{

static bool
is_live_after (rtx reg, rtx_insn *insn)
{
  basic_block bb = BLOCK_FOR_INSN (insn);
  while (insn != BB_END (bb))
    {
      insn = NEXT_INSN (insn);
      if (!NONDEBUG_INSN_P (insn))
        continue;
      if (df_find_use (insn, reg))
        return true;
      if (df_find_def (insn, reg))
        return false;
    }
  return bitmap_bit_p (DF_LR_OUT (bb), REGNO (reg));
}

bool
clobbers_live_register (const insertion &new_insns)
{
  unsigned known_dead = INVALID_REGNUM;
  for (rtx_insn *insn = new_insns.insns; insn; insn = NEXT_INSN (insn))
    for (int n = 1; GET_CODE (PATTERN (insn)) == PARALLEL
                    && n < XVECLEN (PATTERN (insn), 0);
         n++)
      {
        rtx reg = XEXP (XVECEXP (PATTERN (insn), 0, n), 0);
        if (!REG_P (reg) || !HARD_REGISTER_P (reg)
            || REGNO (reg) == known_dead)
          continue;
        if (is_live_after (reg, new_insns.before))
          return true;
        known_dead = REGNO (reg);
      }
  return false;
}

namespace
{

/* A constant that is to be made before the loop.  */
struct pending_hoist
{
  const bp_step *step;
  rtx_insn *insns;
  rtx reg;
};

class committer
{
public:
  committer (block_graph *block, const bp_rewrite *rewrite)
      : block (block), region (&rewrite->region), plan (&rewrite->plan)
  {
    change.block = block->block;
  }
  bool build ();
  bool verify (location_t location);
  void apply ();

private:
  void end_insertion (rtx_insn *before);
  rtx fetch_source (unsigned n);
  rtx spare_for (unsigned n);
  void own_sources (unsigned n);
  rtx hoisted_constant (const bp_step *step);
  rtx emit_in_place (unsigned n);
  bool emit_steps (unsigned end);
  void deliver (unsigned first_goal, unsigned end_goal);
  void keep_debug_values (const bp_value *value);

  block_graph *block;
  const bp_region *region;
  const bp_plan *plan;
  auto_vec<rtx, 32> regs;
  block_change change;
  auto_vec<pending_hoist> hoists;
  /* The sources that have been copied to registers of the plan's own.  */
  unsigned owned = 0;
};

void
committer::end_insertion (rtx_insn *before)
{
  change.insertions.safe_push ({ get_insns (), before });
  end_sequence ();
}

rtx
word_of (rtx x, bp_slice slice)
{
  if (slice.width == slice.value->width)
    return x;
  poly_uint64 byte = subreg_size_offset_from_lsb (
      UNITS_PER_WORD, slice.value->width / 8, slice.offset);
  return simplify_gen_subreg (word_mode, x, GET_MODE (x), byte);
}

const bp_value *
first_reader (const bp_value *value)
{
  const bp_value *first = NULL;
  for (const bp_use *use = value->uses; use; use = use->earlier)
    if (use->user->expr)
      first = use->user;
  return first;
}

rtx
committer::fetch_source (unsigned n)
{
  const bp_value *value = region->source[n].value;
  rtx place = word_of (block->origin_of (value).place, region->source[n]);
  if (value->storage != BP_IN_MEMORY && !bp_region_must_save (region, value))
    return place;
  start_sequence ();
  rtx copy = copy_to_reg (copy_rtx (place));
  /* A step that reads it may run as early as the first result that follows
     it.  */
  const bp_value *before = first_reader (value),
                 *due
                 = region->goal[region->problem.source[n].first_goal].value;
  end_insertion (block->origin_of (due->id < before->id ? due : before).insn);
  return copy;
}

/* Left to themselves, the scheduler and the register allocator often bring
   back copies that the plan avoids.  They cannot if its steps really overwrite
   the registers that they are meant to.  */
rtx
committer::spare_for (unsigned n)
{
  bp_reg reused = plan->reuses[n];
  if (reused == BP_NO_REG)
    return NULL_RTX;
  return (unsigned)reused >= region->problem.n_sources || owned >> reused & 1
             ? regs[reused]
             : NULL_RTX;
}

/* Copy the sources that step N is the first to read, if the plan will
   overwrite them.  */
void
committer::own_sources (unsigned n)
{
  const bp_reg *end = plan->reuses + plan->n_steps;
  for (bp_reg input : plan->step[n].input)
    if ((unsigned)input < region->problem.n_sources && !(owned >> input & 1)
        && std::find (plan->reuses, end, input) != end)
      {
        regs[input] = copy_to_reg (copy_rtx (regs[input]));
        owned |= 1U << input;
      }
}

rtx
committer::hoisted_constant (const bp_step *step)
{
  if (rtx reg = find_hoisted (step, block->preheader))
    {
      block->facts.registers.safe_push (
          { REGNO (reg), NULL, ~step->j, step->j });
      return reg;
    }
  start_sequence ();
  rtx reg = emit_step (&block->machine, step, NULL, NULL_RTX);
  hoists.safe_push ({ step, get_insns (), reg });
  end_insertion (NULL);
  return reg;
}

rtx
committer::emit_in_place (unsigned n)
{
  rtx result = emit_step (&block->machine, &plan->step[n], regs.address (),
                          spare_for (n));
  if (result && options.verify)
    block->facts.steps.put (get_last_insn (), plan->step[n]);
  return result;
}

bool
committer::emit_steps (unsigned end)
{
  for (unsigned n = regs.length () - region->problem.n_sources; n < end; n++)
    {
      const bp_step *step = &plan->step[n];
      own_sources (n);
      regs.safe_push (plan->is_hoisted[n] ? hoisted_constant (step)
                                          : emit_in_place (n));
      if (!regs.last ())
        return false;
    }
  return true;
}

/* Copy the goals from FIRST_GOAL up to END_GOAL, the words of one value, to
   its register.  */
void
committer::deliver (unsigned first_goal, unsigned end_goal)
{
  bp_slice first = region->goal[first_goal];
  rtx dest = block->origin_of (first.value).place;
  if (first.width == first.value->width)
    {
      emit_move_insn (
          dest, view_as (GET_MODE (dest), regs[plan->result[first_goal]]));
      return;
    }
  /* The words may come from the very register that they go to.  */
  rtx words[BP_MAX_GOALS];
  for (unsigned goal = first_goal; goal < end_goal; goal++)
    {
      words[goal] = view_as (word_mode, regs[plan->result[goal]]);
      if (reg_overlap_mentioned_p (dest, words[goal]))
        words[goal] = copy_to_reg (words[goal]);
    }
  if (!HARD_REGISTER_P (dest))
    emit_clobber (dest);
  for (unsigned goal = first_goal; goal < end_goal; goal++)
    emit_move_insn (word_of (dest, region->goal[goal]), words[goal]);
}

bool
committer::build ()
{
  for (unsigned n = 0; n < region->problem.n_sources; n++)
    regs.safe_push (fetch_source (n));
  for (unsigned goal = 0, end = 0; goal < region->problem.n_goals; goal = end)
    {
      const bp_value *result = region->goal[goal].value;
      while (end < region->problem.n_goals
             && region->goal[end].value == result)
        end++;
      start_sequence ();
      bool emitted = emit_steps (plan->steps_before[end - 1]);
      if (emitted)
        deliver (goal, end);
      end_insertion (block->origin_of (result).insn);
      if (!emitted || clobbers_live_register (change.insertions.last ())
          || !can_allocate (change.insertions.last ().insns))
        return false;
    }
  return true;
}

bool
committer::verify (location_t location)
{
  for (unsigned n = 0; n < region->n_dying; n++)
    change.removed.safe_push (block->origin_of (region->dying[n]).insn);
  return verify_change (location, change, block->facts);
}

/* Bind a debug temporary, before INSN, to what it sets REG to.  */
rtx_insn *
bind_debug_temporary (rtx_insn *insn, rtx reg, rtx *temporary)
{
  rtx set = single_set (insn), dest = set ? SET_DEST (set) : NULL_RTX;
  rtx value = gen_rtx_UNKNOWN_VAR_LOC ();
  if (dest == reg)
    value = copy_rtx (SET_SRC (set));
  else if (dest && SUBREG_P (dest) && !partial_subreg_p (dest))
    if (rtx folded = lowpart_subreg (GET_MODE (reg), copy_rtx (SET_SRC (set)),
                                     GET_MODE (dest)))
      value = folded;
  *temporary = make_debug_expr_from_rtl (reg);
  rtx location = gen_rtx_VAR_LOCATION (GET_MODE (reg),
                                       DEBUG_EXPR_TREE_DECL (*temporary),
                                       value, VAR_INIT_STATUS_INITIALIZED);
  return emit_debug_insn_before (location, insn);
}

/* Let the debug insns that read VALUE compute it for themselves.  */
void
committer::keep_debug_values (const bp_value *value)
{
  origin &from = block->origin_of (value);
  if (from.debug_readers.empty ())
    return;
  rtx temporary;
  rtx_insn *binding = bind_debug_temporary (from.insn, from.place, &temporary);
  for (rtx_insn *reader : from.debug_readers)
    {
      INSN_VAR_LOCATION_LOC (reader) = simplify_replace_rtx (
          INSN_VAR_LOCATION_LOC (reader), from.place, temporary);
      df_insn_rescan (reader);
    }
  for (unsigned n = 0; n < value->n_operands; n++)
    block->origin_of (value->operand[n]).debug_readers.push_back (binding);
}

bool
is_fully_delivered (const bp_region *region, const bp_value *value)
{
  for (unsigned n = 0; n < region->n_results; n++)
    if (region->result[n] == value)
      return bp_mask_count (&value->demanded) == value->width;
  return false;
}

void
committer::apply ()
{
  for (unsigned n = region->n_dying; n--;)
    {
      const bp_value *value = region->dying[n];
      if (is_fully_delivered (region, value))
        continue;
      keep_debug_values (value);
      remove_reg_equal_equiv_notes_for_regno (
          REGNO (block->origin_of (value).place));
    }
  for (const pending_hoist &each : hoists)
    {
      hoist (each.step, block, each.insns, each.reg);
      block->facts.registers.safe_push (
          { REGNO (each.reg), NULL, ~each.step->j, each.step->j });
    }
  for (const insertion &each : change.insertions)
    if (each.before)
      emit_insn_before_setloc (each.insns, each.before,
                               INSN_LOCATION (each.before));
  for (rtx_insn *insn : change.removed)
    delete_insn (insn);
}

} // namespace

bool
commit_rewrite (void *context, const bp_rewrite *rewrite)
{
  block_graph *block = static_cast<block_graph *> (context);
  committer builder (block, rewrite);
  const bp_value *last = rewrite->region.result[rewrite->region.n_results - 1];
  location_t location = INSN_LOCATION (block->origin_of (last).insn);
  bp_reason reason = !may_rewrite (rewrite->description.kind) ? BP_EXCLUDED
                     : !builder.build ()                      ? BP_CANNOT_EMIT
                     : !may_change ()                         ? BP_EXCLUDED
                     : !builder.verify (location)             ? BP_UNVERIFIED
                                                              : BP_ACCEPTED;
  if (reason)
    return refuse (location, "expression", reason);
  note_change (location, describe_rewrite (rewrite));
  builder.apply ();
  return true;
}

} // namespace bitperm
