/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where wipes go.  A dirty place that has died is wiped before the next call,
   at the end of its block, or on the edge where it dies, so a path that left
   it clean pays nothing.  A cycle without a call is *quiet*: nothing outside
   can look while it runs, and it is wiped only on the ways out.  */

#include "rtl/wipe.h"
#include "glue/recurrences.h"
#include "rtl/rtl-passes.h"

namespace bitperm
{
namespace
{

/* A site in a block, and the places that are live there.  */
struct stop
{
  wipe_site site;
  bitmap live;
};

struct block_notes
{
  /* On entry.  */
  bitmap dirty;
  /* Its stops are those from this index downwards.  */
  int first_stop;
  /* It has been walked since DIRTY last grew.  */
  bool is_settled;
  /* The cycle with no call that it is in, which is wiped only on its ways out;
     or 0.  */
  unsigned quiet_cycle;
};

/* Each way out has a copy of the wipe.  With 1,500, GCC took four times as
   long.  */
const unsigned max_ways_out = 64;

class wiper
{
public:
  explicit wiper (const places &what);
  ~wiper () { bitmap_obstack_release (&bitmaps); }
  bool walk (basic_block bb, bool emits);
  void commit ();

private:
  void number_cycles (const recurrences &quiet_cycles);
  unsigned
  quiet_cycle_of (basic_block bb) const
  {
    return notes[bb->index].quiet_cycle;
  }
  void find_stops (basic_block bb);
  bool wipes_on (edge way) const;
  void emit (const wipe_site &site, const_bitmap dirty, const_bitmap live);

  const places &what;
  bitmap_obstack bitmaps;
  auto_vec<stop> stops;
  auto_vec<block_notes> notes;
  /* The wipes that wait to be inserted.  */
  auto_vec<std::pair<wipe_site, rtx_insn *>> pending;
};

wiper::wiper (const places &what) : what (what)
{
  bitmap_obstack_initialize (&bitmaps);
  notes.safe_grow_cleared (last_basic_block_for_fn (cfun));
  recurrences quiet_cycles;
  quiet_cycles.begin (notes.length ());
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (!makes_call (bb))
      for (edge way : bb->succs)
        quiet_cycles.feeds (bb->index, way->dest->index);
  quiet_cycles.finish ();
  number_cycles (quiet_cycles);
  FOR_ALL_BB_FN (bb, cfun)
    notes[bb->index].dirty = BITMAP_ALLOC (&bitmaps);
  FOR_EACH_BB_FN (bb, cfun)
    find_stops (bb);
}

/* Of a cycle with too many ways out, only its loops of one block count.  */
void
wiper::number_cycles (const recurrences &quiet_cycles)
{
  hash_map<int_hash<unsigned, 0>, unsigned> ways_out;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (unsigned cycle = quiet_cycles.of (bb->index))
      for (edge way : bb->succs)
        ways_out.get_or_insert (cycle)
            += quiet_cycles.of (way->dest->index) != cycle;
  FOR_EACH_BB_FN (bb, cfun)
    if (unsigned cycle = quiet_cycles.of (bb->index))
      notes[bb->index].quiet_cycle
          = ways_out.get_or_insert (cycle) <= max_ways_out ? cycle
            : find_edge (bb, bb) ? ~(unsigned)bb->index
                                 : 0;
}

/* Give BB a stop for each call, and one for its end.  Each comes as early as
   it can, which keeps it from between a comparison and its branch.  */
void
wiper::find_stops (basic_block bb)
{
  auto_bitmap live;
  what.find_live_out (bb, live);
  rtx_insn *insn, *end = BB_END (bb);
  rtx_insn *departure
      = returnjump_p (end) && single_succ_p (bb) ? end : nullptr;
  bool is_wanted = !quiet_cycle_of (bb);
  FOR_BB_INSNS_REVERSE (bb, insn)
    {
      bool is_real = NONDEBUG_INSN_P (insn);
      if (is_wanted && !control_flow_insn_p (insn)
          && (NOTE_INSN_BASIC_BLOCK_P (insn) || is_any_call (insn)
              || (is_real && what.are_touched_by (insn))))
        {
          stops.safe_push (
              { { bb, insn, NULL, departure }, BITMAP_ALLOC (&bitmaps) });
          bitmap_copy (stops.last ().live, live);
          is_wanted = false;
        }
      /* Nothing can follow the last insn, so its stop comes before it.  */
      if (is_real)
        what.step_back (insn, live);
      if (is_any_call (insn))
        {
          is_wanted = true;
          departure = CALL_P (insn) ? insn : nullptr;
        }
      /* x86 may pad a call's arguments by pushing a register that it has just
         clobbered.  */
      else if (!is_wanted && is_real && GET_CODE (PATTERN (insn)) == CLOBBER
               && !quiet_cycle_of (bb))
        {
          is_wanted = true;
          departure = nullptr;
        }
    }
  notes[bb->index].first_stop = (int)stops.length () - 1;
}

/* Whether a wipe may go on WAY.  If not, the next site does its work.  */
bool
wiper::wipes_on (edge way) const
{
  unsigned cycle = quiet_cycle_of (way->src);
  if (way->flags & (EDGE_COMPLEX | EDGE_CROSSING)
      || (cycle && cycle == quiet_cycle_of (way->dest)))
    return false;
  /* The end of a block with one successor has a stop of its own.  */
  if (single_succ_p (way->src))
    return false;
  /* So has a block that only WAY enters, and one wipe serves for both.  */
  if (way->dest->index != EXIT_BLOCK && single_pred_p (way->dest)
      && !quiet_cycle_of (way->dest))
    return false;
  /* No site follows an asm goto that falls out of the function.  */
  return any_condjump_p (BB_END (way->src))
         || (way->flags & EDGE_FALLTHRU && way->dest->index == EXIT_BLOCK);
}

void
wiper::emit (const wipe_site &site, const_bitmap dirty, const_bitmap live)
{
  start_sequence ();
  what.emit_wipe (site, dirty, live);
  if (get_insns ())
    pending.safe_push ({ site, get_insns () });
  end_sequence ();
}

/* Carry what is dirty through BB to its successors, and return whether any of
   them has gained.  With EMITS, also prepare its wipes.  */
bool
wiper::walk (basic_block bb, bool emits)
{
  if (notes[bb->index].is_settled && !emits)
    return false;
  notes[bb->index].is_settled = true;
  auto_bitmap dirty, onward;
  bitmap_copy (dirty, notes[bb->index].dirty);
  int next = notes[bb->index].first_stop;
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    {
      if (NONDEBUG_INSN_P (insn))
        what.step_forward (insn, dirty);
      if (next < 0 || stops[next].site.after != insn)
        continue;
      if (emits)
        emit (stops[next].site, dirty, stops[next].live);
      bitmap_and_into (dirty, stops[next--].live);
    }
  bool has_gained = false;
  for (edge way : bb->succs)
    {
      bitmap_copy (onward, dirty);
      if (wipes_on (way))
        {
          bool returns = way->dest == EXIT_BLOCK_PTR_FOR_FN (cfun)
                         && !(way->flags & EDGE_FALLTHRU);
          if (emits)
            emit ({ bb, NULL, way, returns ? BB_END (bb) : NULL }, dirty,
                  what.live_in (way->dest));
          bitmap_and_into (onward, what.live_in (way->dest));
        }
      if (bitmap_ior_into (notes[way->dest->index].dirty, onward))
        {
          notes[way->dest->index].is_settled = false;
          has_gained = true;
        }
    }
  return has_gained;
}

/* GCC cannot split the edge WAY of a conditional return.  Make that a branch
   to a new block, which has INSNS and then returns.  */
void
insert_on_return (rtx_insn *insns, edge way)
{
  rtx_jump_insn *branch = as_a<rtx_jump_insn *> (BB_END (way->src));
  basic_block before = way->src;
  while (find_fallthru_edge (before->succs))
    before = before->next_bb;
  rtx_code_label *label = gen_label_rtx ();
  emit_label_after (label, get_last_bb_insn (before));
  rtx_insn *end = emit_jump_insn_after (JUMP_LABEL (branch) == ret_rtx
                                            ? targetm.gen_return ()
                                            : targetm.gen_simple_return (),
                                        label);
  JUMP_LABEL (end) = JUMP_LABEL (branch);
  emit_barrier_after (end);
  basic_block bb = create_basic_block (label, end, before);
  BB_COPY_PARTITION (bb, way->src);
  bb->count = way->count ();
  emit_insn_before (insns, end);
  make_single_succ_edge (bb, way->dest, 0);
  redirect_edge_succ (way, bb);
  /* A target with conditional returns has the same branches to labels.  */
  bool is_redirected = redirect_jump (branch, label, 0);
  gcc_assert (is_redirected);
}

/* INSN, or the last of the debug insns that follow it.  Those may still name
   a place that is about to be wiped.  */
rtx_insn *
past_debug_insns (rtx_insn *insn)
{
  while (insn != BB_END (BLOCK_FOR_INSN (insn))
         && DEBUG_INSN_P (NEXT_INSN (insn)))
    insn = NEXT_INSN (insn);
  return insn;
}

/* Insert the wipes that are prepared.  */
void
wiper::commit ()
{
  for (const auto &each : pending)
    if (!each.first.way)
      emit_insn_after (each.second, past_debug_insns (each.first.after));
    else if (each.first.departure)
      insert_on_return (each.second, each.first.way);
    else
      insert_insn_on_edge (each.second, each.first.way);
  if (!pending.is_empty ())
    commit_edge_insertions ();
}

} // namespace

bool
is_in_word_kernel (const rtx_insn *insn)
{
  /* GCC drops the locations of loads that it makes byte swaps of, and of
     stores that it merges.  */
  return INSN_HAS_LOCATION (insn) ? word_kernels.has (INSN_LOCATION (insn))
                                  : !word_kernels.is_empty ();
}

void
insert_wipes (const places &what)
{
  wiper all (what);
  auto_vec<int> order;
  order.safe_grow (n_basic_blocks_for_fn (cfun));
  order.truncate (
      pre_and_rev_post_order_compute (NULL, order.address (), false));
  for (bool has_gained = true; has_gained;)
    {
      has_gained = false;
      for (int index : order)
        has_gained |= all.walk (BASIC_BLOCK_FOR_FN (cfun, index), false);
    }
  for (int index : order)
    all.walk (BASIC_BLOCK_FOR_FN (cfun, index), true);
  all.commit ();
}

bool
emit_if_valid (rtx dest, rtx source)
{
  rtx_insn *last = get_last_insn (),
           *insn = emit_insn (gen_rtx_SET (dest, source));
  bool is_valid = recog_memoized (insn) >= 0;
  if (is_valid)
    {
      extract_insn (insn);
      is_valid = constrain_operands (1, get_enabled_alternatives (insn));
    }
  if (!is_valid)
    delete_insns_since (last);
  return is_valid;
}

} // namespace bitperm
