/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which bytes of the frame hold data that is to be wiped, and how they are
   zeroed.  slots.cc says what each insn does to them.  */

#include "rtl/wipe.h"

namespace bitperm
{
namespace
{

/* Offsets have either sign, and the bits of a bitmap have none.  */
const HOST_WIDE_INT bias = 1 << 30;

/* Each way out of a function may need a store for every slot, and GCC takes 25
   microseconds over each.  Past this many, only the return has them.  */
const unsigned max_stores = 10000;

void
add_bytes (bitmap set, extent bytes)
{
  bitmap_set_range (set, bias + bytes.first, bytes.end - bytes.first);
}

/* Numbered by their offsets, plus BIAS.  */
class frame_bytes final : public places
{
public:
  explicit frame_bytes (const slot_survey &survey);
  ~frame_bytes () final { bitmap_obstack_release (&bitmaps); }
  bool
  are_touched_by (rtx_insn *insn) const final
  {
    return survey.accesses_of (insn).size () || may_read_escaped (insn);
  }
  void step_forward (rtx_insn *insn, bitmap dirty) const final;
  void step_back (rtx_insn *insn, bitmap live) const final;
  const_bitmap
  live_in (basic_block bb) const final
  {
    return live_sets[bb->index];
  }
  void
  find_live_out (basic_block bb, bitmap live) const final
  {
    for (edge way : bb->succs)
      bitmap_ior_into (live, live_in (way->dest));
  }
  void emit_wipe (const wipe_site &site, const_bitmap dirty,
                  const_bitmap live) const final;

private:
  bool may_read_escaped (rtx_insn *insn) const;
  bool update_live_in (basic_block bb);

  const slot_survey &survey;
  bitmap_obstack bitmaps;
  /* Those that are ever dirty.  */
  bitmap all;
  bitmap temporaries, escaped;
  mutable unsigned n_stores = 0;
  auto_vec<bitmap> live_sets;
};

frame_bytes::frame_bytes (const slot_survey &survey) : survey (survey)
{
  bitmap_obstack_initialize (&bitmaps);
  all = BITMAP_ALLOC (&bitmaps);
  for (const slot_access &each : survey.accesses)
    if (each.leaves_data)
      add_bytes (all, each.bytes);
  escaped = BITMAP_ALLOC (&bitmaps);
  temporaries = BITMAP_ALLOC (&bitmaps);
  for (const slot_survey::temporary &each : survey.temporaries)
    add_bytes (each.escapes ? escaped : temporaries, each.bytes);
  while ((int)live_sets.length () < last_basic_block_for_fn (cfun))
    live_sets.safe_push (BITMAP_ALLOC (&bitmaps));
  auto_bitmap settled;
  basic_block bb;
  for (bool has_changed = true; has_changed;)
    {
      has_changed = false;
      FOR_EACH_BB_REVERSE_FN (bb, cfun)
        if (bitmap_set_bit (settled, bb->index) && update_live_in (bb))
          for (edge way : bb->preds)
            has_changed |= bitmap_clear_bit (settled, way->src->index);
    }
}

/* A sibling call runs when the frame is gone.  */
bool
frame_bytes::may_read_escaped (rtx_insn *insn) const
{
  return !bitmap_empty_p (escaped) && NONDEBUG_INSN_P (insn)
         && (CALL_P (insn) ? !SIBLING_CALL_P (insn)
                           : contains_mem_rtx_p (PATTERN (insn))
                                 || asm_noperands (PATTERN (insn)) >= 0);
}

/* Return whether more is live on entry to BB than was known.  */
bool
frame_bytes::update_live_in (basic_block bb)
{
  auto_bitmap live;
  find_live_out (bb, live);
  rtx_insn *insn;
  FOR_BB_INSNS_REVERSE (bb, insn)
    step_back (insn, live);
  return bitmap_ior_and_into (live_sets[bb->index], live, all);
}

void
frame_bytes::step_forward (rtx_insn *insn, bitmap dirty) const
{
  for (const slot_access &each : survey.accesses_of (insn))
    if (each.leaves_data)
      add_bytes (dirty, each.bytes);
}

void
frame_bytes::step_back (rtx_insn *insn, bitmap live) const
{
  for (const slot_access &each : survey.accesses_of (insn))
    if (each.overwrites)
      bitmap_clear_range (live, bias + each.bytes.first,
                          each.bytes.end - each.bytes.first);
  for (const slot_access &each : survey.accesses_of (insn))
    if (each.bytes.first == each.bytes.end)
      bitmap_ior_into (live, temporaries);
    else if (!each.overwrites)
      /* The program's own variables would only make the sets large.  */
      for (HOST_WIDE_INT at = each.bytes.first; at < each.bytes.end; at++)
        if (bitmap_bit_p (all, (int)(bias + at)))
          bitmap_set_bit (live, (int)(bias + at));
  if (may_read_escaped (insn))
    bitmap_ior_into (live, escaped);
}

/* Emits stores of zero at one site, with the registers that are free there. */
class slot_zeroer
{
public:
  explicit slot_zeroer (const HARD_REG_SET &live) : busy (live) {}
  bool store (machine_mode mode, HOST_WIDE_INT offset);

private:
  rtx take_register (machine_mode mode);
  rtx zero_for (machine_mode mode);

  HARD_REG_SET busy;
  rtx word = NULL_RTX, vector = NULL_RTX, index = NULL_RTX;
};

/* A free register of MODE that the prologue need not save, or null.  */
rtx
slot_zeroer::take_register (machine_mode mode)
{
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if ((VECTOR_MODE_P (mode)
             ? is_vector_register (regno) && mode_for_clearing (regno) == mode
             : TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], regno))
        && !fixed_regs[regno] && crtl->abi->clobbers_full_reg_p (regno)
        && !TEST_HARD_REG_BIT (busy, regno))
      {
        SET_HARD_REG_BIT (busy, regno);
        return gen_rtx_REG (mode, regno);
      }
  return NULL_RTX;
}

/* A register of MODE that holds zero, or null.  */
rtx
slot_zeroer::zero_for (machine_mode mode)
{
  rtx &zero = VECTOR_MODE_P (mode) ? vector : word;
  if (!zero)
    {
      zero = take_register (VECTOR_MODE_P (mode) ? mode : word_mode);
      if (zero && !emit_if_valid (zero, CONST0_RTX (GET_MODE (zero))))
        zero = NULL_RTX;
    }
  return zero ? gen_rtx_REG (mode, REGNO (zero)) : NULL_RTX;
}

/* Zero a piece of MODE at OFFSET from the frame's base, if that can be done.
   The store is volatile, or GCC would delete it.  */
bool
slot_zeroer::store (machine_mode mode, HOST_WIDE_INT offset)
{
  rtx address = plus_constant (Pmode, frame_base (), offset);
  if (!strict_memory_address_p (mode, address))
    {
      index = index ? index : take_register (Pmode);
      if (VECTOR_MODE_P (mode) || !index)
        return false;
      emit_move_insn (index, GEN_INT (offset));
      address = gen_rtx_PLUS (Pmode, frame_base (), index);
    }
  rtx piece = gen_rtx_MEM (mode, address);
  MEM_VOLATILE_P (piece) = MEM_NOTRAP_P (piece) = 1;
  set_mem_align (piece, BITS_PER_UNIT);
  if (!VECTOR_MODE_P (mode) && emit_if_valid (piece, const0_rtx))
    return true;
  rtx filler = zero_for (mode);
  /* With no register free, an address hides the data as well.  */
  if (!filler && !VECTOR_MODE_P (mode))
    filler = gen_rtx_REG (mode, STACK_POINTER_REGNUM);
  return filler && emit_if_valid (piece, filler);
}

void
frame_bytes::emit_wipe (const wipe_site &site, const_bitmap dirty,
                        const_bitmap live) const
{
  if (n_stores >= max_stores)
    {
      if (site.way || site.departure || !single_succ_p (site.block)
          || single_succ (site.block) != EXIT_BLOCK_PTR_FOR_FN (cfun))
        return;
      dirty = all;
    }
  auto_bitmap dead;
  HOST_WIDE_INT base;
  if (!bitmap_and_compl (dead, dirty, live)
      || !survey.find_base (site.way ? BB_END (site.block) : site.after,
                            &base))
    return;
  HARD_REG_SET busy;
  if (site.way)
    REG_SET_TO_HARD_REG_SET (busy, DF_LR_IN (site.way->dest));
  else
    busy = survey.live_after (site.after);
  slot_zeroer zeroer (busy);
  while (!bitmap_empty_p (dead))
    {
      int first = (int)bitmap_first_set_bit (dead), run = 1, size = 1;
      while (run < 16 && bitmap_bit_p (dead, first + run))
        run++;
      for (machine_mode mode : { E_V4SImode, (machine_mode)word_mode, E_SImode,
                                 E_HImode, E_QImode })
        {
          size = GET_MODE_SIZE (mode).to_constant ();
          if (size <= run && first % size == 0
              && zeroer.store (mode, first - bias - base))
            break;
        }
      bitmap_clear_range (dead, first, size);
      n_stores++;
    }
}

bool
is_suspect (rtx_insn *insn)
{
  if (INSN_HAS_LOCATION (insn))
    return suspects.has (INSN_LOCATION (insn));
  /* GCC's pass for byte swaps drops the locations of what it replaces.  */
  rtx set = single_set (insn);
  return set && GET_CODE (SET_SRC (set)) == BSWAP;
}

bool
has_vectorised_suspects ()
{
  if (!suspects.is_empty ())
    for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
      if (NONDEBUG_INSN_P (insn) && is_suspect (insn)
          && works_on_vectors (insn))
        return true;
  return false;
}

} // namespace

void
wipe_slots (function *fn)
{
  if (has_vectorised_suspects ())
    expose_function ();
  if (!is_exposed (fn) && word_kernels.is_empty ())
    return;
  /* The flow graph does not show where a longjmp lands.  */
  if (fn->calls_setjmp || fn->has_nonlocal_label
      || known_eq (get_frame_size (), 0)
      || maybe_gt (get_frame_size (), bias / 2))
    return;
  df_analyze ();
  slot_survey survey;
  if (survey.read ())
    insert_wipes (frame_bytes (survey));
}

} // namespace bitperm
