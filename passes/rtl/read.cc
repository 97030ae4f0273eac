/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reading a basic block into a graph.

   An insn becomes a statement if it sets one register from an expression that
   bp_expr can say, and has no other effect.  Whatever any other insn reads
   escapes.  Hard registers are never values, so that no rewrite lengthens
   their lives.  */

#include "rtl/rtl-passes.h"

namespace bitperm
{

namespace
{

/* What a pseudo register holds at the reader's position.  */
struct holding
{
  /* Null until the register is read or a statement sets it.  */
  bp_value *value;
  /* Its last definition in the block, if any.  */
  rtx_insn *definition;
  unsigned position;
};

struct argument_slot
{
  HOST_WIDE_INT offset;
  bp_value *value;
};

class reader : expr_maker
{
public:
  explicit reader (block_graph *block)
      : expr_maker{ &block->graph.arena }, block (block), graph (&block->graph)
  {
  }
  void read_insn (rtx_insn *insn);
  void note_debug_reads (rtx_insn *insn);
  void finish ();

private:
  bp_value *record (bp_value *value, rtx place, rtx_insn *insn = NULL);
  bp_value *value_in (rtx reg);
  bp_value *value_in_slot (HOST_WIDE_INT offset);
  void escape (rtx x, bool whole);
  const bp_expr *part (const bp_expr *expr, unsigned position, unsigned width);
  const bp_expr *read_memory (rtx x);
  const bp_expr *read_subreg (rtx x);
  const bp_expr *read (rtx x, unsigned width);
  const bp_expr *read_set (rtx set);
  void read_foreign (rtx_insn *insn);
  void note_writes (rtx_insn *insn);

  block_graph *block;
  bp_graph *graph;
  unsigned position = 0, last_call = 0;
  hash_map<int_hash<unsigned, 0>, holding> holdings;
  auto_vec<argument_slot> slots;
};

/* The width of MODE if the graph can hold it, else 0.  */
unsigned
width_of (machine_mode mode)
{
  scalar_int_mode scalar;
  if (!is_int_mode (mode, &scalar))
    return 0;
  unsigned width = GET_MODE_PRECISION (scalar);
  return width >= 8 && width <= 2U * BITS_PER_WORD
                 && int_mode_for_size (width, 0) == scalar
             ? width
             : 0;
}

unsigned
width_of (const_rtx x)
{
  return width_of (GET_MODE (x));
}

bool
is_pseudo (const_rtx x)
{
  return REG_P (x) && !HARD_REGISTER_P (x) && width_of (x);
}

bool
is_extraction (const_rtx x)
{
  return GET_CODE (x) == ZERO_EXTRACT || GET_CODE (x) == SIGN_EXTRACT;
}

/* Whether operand N of X has the width of X, which a constant then takes.  */
bool
shares_width (const_rtx x, int n)
{
  bp_op op = op_of (x);
  if (op == BP_ZEXT || op == BP_SEXT || is_extraction (x))
    return false;
  return n == 0 || !bp_op_is (op, BP_SHIFTS | BP_ROTATES);
}

/* If MEM is one or two words of the incoming arguments, or part of one, store
   its OFFSET among them.  */
bool
is_argument_slot (rtx mem, HOST_WIDE_INT *offset)
{
  poly_int64 displacement;
  if (!reads_argument_slots
      || strip_offset (XEXP (mem, 0), &displacement) != arg_pointer_rtx)
    return false;
  *offset = displacement.to_constant ();
  return *offset >= 0
         && *offset % MIN (width_of (mem) / 8, (unsigned)UNITS_PER_WORD) == 0;
}

/* IS_OPERAND says that X is an operand of arithmetic.  Elsewhere, memory makes
   the insn a load, which a plan could not improve.  */
bool
is_readable (rtx x, bool is_operand)
{
  HOST_WIDE_INT offset;
  if (!width_of (x))
    return false;
  if (MEM_P (x))
    return !side_effects_p (x) && !cfun->can_throw_non_call_exceptions
           && (is_operand || is_argument_slot (x, &offset));
  if (SUBREG_P (x) || GET_CODE (x) == TRUNCATE)
    return !MEM_P (XEXP (x, 0)) && is_readable (XEXP (x, 0), false);
  if (op_of (x) == BP_OP_COUNT || (is_extraction (x) && BITS_BIG_ENDIAN))
    return is_pseudo (x);
  for (int n = 0; n < GET_RTX_LENGTH (GET_CODE (x)); n++)
    {
      rtx operand = XEXP (x, n);
      if (CONST_SCALAR_INT_P (operand)
              ? !shares_width (x, n) && (n == 0 || !CONST_INT_P (operand))
              : !is_readable (operand, BINARY_P (x))
                    || (shares_width (x, n)
                        && GET_MODE (operand) != GET_MODE (x)))
        return false;
    }
  return true;
}

/* The register of which DEST is all or part.  */
rtx
register_of (rtx dest)
{
  while (SUBREG_P (dest) || GET_CODE (dest) == STRICT_LOW_PART
         || GET_CODE (dest) == ZERO_EXTRACT)
    dest = XEXP (dest, 0);
  return dest;
}

bool
is_writable (rtx dest)
{
  if (REG_P (dest))
    return width_of (dest)
           && (!HARD_REGISTER_P (dest)
               || (!fixed_regs[REGNO (dest)] && !global_regs[REGNO (dest)]));
  if (GET_CODE (dest) == ZERO_EXTRACT)
    return !BITS_BIG_ENDIAN && is_pseudo (XEXP (dest, 0))
           && CONST_INT_P (XEXP (dest, 1)) && CONST_INT_P (XEXP (dest, 2))
           && IN_RANGE (INTVAL (XEXP (dest, 1)), 1, BITS_PER_WORD - 1);
  if (GET_CODE (dest) == STRICT_LOW_PART)
    dest = XEXP (dest, 0);
  return SUBREG_P (dest) && width_of (dest) && is_pseudo (SUBREG_REG (dest));
}

/* The one SET of INSN, if all else that it does is clobber registers.  */
rtx
sole_set (const rtx_insn *insn)
{
  rtx pattern = PATTERN (insn);
  if (GET_CODE (pattern) == PARALLEL)
    {
      for (int n = 1; n < XVECLEN (pattern, 0); n++)
        if (GET_CODE (XVECEXP (pattern, 0, n)) != CLOBBER
            || MEM_P (XEXP (XVECEXP (pattern, 0, n), 0)))
          return NULL_RTX;
      pattern = XVECEXP (pattern, 0, 0);
    }
  return GET_CODE (pattern) == SET ? pattern : NULL_RTX;
}

/* The pseudo that SET copies to one hard register, or null.  A copy to a pair
   is a statement instead, so that a plan can fill the halves directly.  */
rtx
pseudo_copied_out (rtx set)
{
  if (!set || !REG_P (SET_DEST (set)) || !HARD_REGISTER_P (SET_DEST (set))
      || REG_NREGS (SET_DEST (set)) > 1)
    return NULL_RTX;
  rtx source = SUBREG_P (SET_SRC (set)) && subreg_lowpart_p (SET_SRC (set))
                   ? SUBREG_REG (SET_SRC (set))
                   : SET_SRC (set);
  return is_pseudo (source) ? source : NULL_RTX;
}

bool
is_statement (const rtx_insn *insn, rtx set)
{
  if (!set || !NONJUMP_INSN_P (insn) || RTX_FRAME_RELATED_P (insn)
      || pseudo_copied_out (set) || !is_writable (SET_DEST (set)))
    return false;
  return (CONST_SCALAR_INT_P (SET_SRC (set))
          || is_readable (SET_SRC (set), false))
         && !(INSN_HAS_LOCATION (insn) && is_exempt_scope (insn_scope (insn)));
}

bp_value *
reader::record (bp_value *value, rtx place, rtx_insn *insn)
{
  block->origins.push_back ({ place, insn });
  return value;
}

bp_value *
reader::value_in (rtx reg)
{
  holding &held = holdings.get_or_insert (REGNO (reg));
  bp_value *earlier = held.value;
  if (earlier && earlier->position >= last_call)
    return earlier;

  /* No region spans a call: it would keep its sources in saved registers.  */
  held.value = record (bp_graph_add_input (graph, width_of (reg),
                                           MAX (held.position, last_call)),
                       reg);
  block->origins.back ().setter = held.definition;
  learn_about_input (held.value, reg, held.definition);
  if (options.verify && held.value->width <= 64)
    block->facts.registers.safe_push (
        { REGNO (reg), held.definition,
          bp_mask_word (&held.value->known_zeros, 0, 64),
          bp_mask_word (&held.value->known_ones, 0, 64) });
  if (held.position < last_call)
    held.value->arrives_in = BP_NO_HARD_REG;
  if (earlier)
    bp_value_escape (earlier, BP_AFTER_GRAPH, 0, BP_MAX_WIDTH);
  return held.value;
}

bp_value *
reader::value_in_slot (HOST_WIDE_INT offset)
{
  for (const argument_slot &slot : slots)
    if (slot.offset == offset)
      return slot.value;
  rtx mem = gen_rtx_MEM (word_mode,
                         plus_constant (Pmode, arg_pointer_rtx, offset));
  bp_value *value
      = record (bp_graph_add_input (graph, BITS_PER_WORD, position), mem);
  value->storage = BP_IN_ARGUMENT_SLOT;
  slots.safe_push ({ offset, value });
  return value;
}

/* X, a register or a subreg of one, is read by an insn that stays.  */
void
reader::escape (rtx x, bool whole)
{
  rtx reg = SUBREG_P (x) ? SUBREG_REG (x) : x;
  holding *held = is_pseudo (reg) ? holdings.get (REGNO (reg)) : NULL;
  if (!held || !held->value)
    return;
  if (whole || !SUBREG_P (x) || SUBREG_PROMOTED_VAR_P (x) || !width_of (x))
    bp_value_escape (held->value, position, 0, BP_MAX_WIDTH);
  else
    bp_value_escape (held->value, position, subreg_lsb (x).to_constant (),
                     width_of (x));
}

const bp_expr *
reader::part (const bp_expr *expr, unsigned position, unsigned width)
{
  if (!position && width == expr->width)
    return expr;
  return make (BP_PART, width, expr, literal (position));
}

const bp_expr *
reader::read_memory (rtx x)
{
  HOST_WIDE_INT offset;
  unsigned width = width_of (x), word = BITS_PER_WORD;
  if (is_argument_slot (x, &offset))
    {
      const bp_expr *low = bp_expr_value (
          arena, word,
          value_in_slot (ROUND_DOWN (offset, UNITS_PER_WORD))->id);
      if (width <= word)
        return part (low, offset % UNITS_PER_WORD * 8, width);
      const bp_expr *high = bp_expr_value (
          arena, word, value_in_slot (offset + UNITS_PER_WORD)->id);
      return make (BP_CONCAT, width, low, high);
    }
  subrtx_var_iterator::array_type array;
  FOR_EACH_SUBRTX_VAR (iter, array, XEXP (x, 0), NONCONST)
    escape (*iter, true);
  bp_value *value = record (bp_graph_add_input (graph, width, position), x);
  value->storage = BP_IN_MEMORY;
  return bp_expr_value (arena, width, value->id);
}

const bp_expr *
reader::read_subreg (rtx x)
{
  const bp_expr *inner = read (XEXP (x, 0), 0);
  if (!SUBREG_P (x))
    return part (inner, 0, width_of (x));
  /* Later passes may count on the bits that such a subreg leaves out.  */
  if (SUBREG_PROMOTED_VAR_P (x) && inner->op == BP_VALUE)
    bp_mask_fill (&graph->value[inner->value]->demanded, inner->width);
  return part (inner, subreg_lsb (x).to_constant (), width_of (x));
}

/* WIDTH is for a constant, which has none of its own.  */
const bp_expr *
reader::read (rtx x, unsigned width)
{
  if (CONST_SCALAR_INT_P (x))
    {
      bp_mask mask = CONST_INT_P (x) && width <= 64
                         ? bp_mask_of (UINTVAL (x))
                         : mask_of_number (rtx_mode_t (x, TImode));
      return bp_expr_constant (arena, width, &mask);
    }
  if (REG_P (x))
    return bp_expr_value (arena, width_of (x), value_in (x)->id);
  if (MEM_P (x))
    return read_memory (x);
  if (op_of (x) == BP_OP_COUNT)
    return read_subreg (x);
  const bp_expr *operand[BP_MAX_OPERANDS] = {};
  for (int n = 0; n < GET_RTX_LENGTH (GET_CODE (x)); n++)
    operand[n] = read (XEXP (x, n), shares_width (x, n) ? width_of (x) : 64);
  return make (op_of (x), width_of (x), operand[0], operand[1], operand[2]);
}

/* The new contents of the whole register that SET writes.  */
const bp_expr *
reader::read_set (rtx set)
{
  rtx dest = SET_DEST (set), reg = register_of (dest);
  bool is_strict = GET_CODE (dest) == STRICT_LOW_PART,
       is_field = GET_CODE (dest) == ZERO_EXTRACT;
  if (is_strict)
    dest = XEXP (dest, 0);
  unsigned width = is_field ? INTVAL (XEXP (dest, 1)) : width_of (dest);
  const bp_expr *source = part (read (SET_SRC (set), width), 0, width);
  if (!is_strict && !is_field && !read_modify_subreg_p (dest))
    return part (source, 0, width_of (reg));

  /* A plain subreg leaves garbage in the rest of its word.  */
  if (!is_strict && !is_field)
    source = part (source, 0, MAX (width, (unsigned)BITS_PER_WORD));
  unsigned at
      = is_field ? INTVAL (XEXP (dest, 2)) : subreg_lsb (dest).to_constant ();
  return make (BP_INSERT, width_of (reg), read (reg, 0), source, literal (at));
}

void
reader::read_foreign (rtx_insn *insn)
{
  df_ref use;
  FOR_EACH_INSN_USE (use, insn)
    escape (DF_REF_REG (use), DF_REF_FLAGS_IS_SET (use, DF_REF_READ_WRITE));
  rtx set = sole_set (insn), copied = pseudo_copied_out (set);
  holding *held = copied ? holdings.get (REGNO (copied)) : NULL;
  if (held && held->value && held->value->width <= BITS_PER_WORD)
    held->value->leaves_in = REGNO (SET_DEST (set));
}

void
reader::note_writes (rtx_insn *insn)
{
  df_ref def;
  FOR_EACH_INSN_DEF (def, insn)
    if (!HARD_REGISTER_NUM_P (DF_REF_REGNO (def)))
      {
        holding &held = holdings.get_or_insert (DF_REF_REGNO (def));
        if (held.value)
          held.value->overwritten_at = position;
        held = { NULL, insn, position };
      }
  if (CALL_P (insn))
    last_call = position;

  while (!slots.is_empty () && writes_memory (insn))
    slots.pop ().value->overwritten_at = position;
}

void
reader::read_insn (rtx_insn *insn)
{
  position++;
  rtx set = sole_set (insn);
  if (!is_statement (insn, set))
    {
      read_foreign (insn);
      note_writes (insn);
      return;
    }
  rtx reg = register_of (SET_DEST (set));
  bp_value *value = record (
      bp_graph_add_statement (graph, read_set (set), position), reg, insn);
  note_writes (insn);
  if (HARD_REGISTER_P (reg))
    {
      value->leaves_in = REGNO (reg);
      bp_value_escape (value, BP_AFTER_GRAPH, 0, BP_MAX_WIDTH);
    }
  else
    holdings.get (REGNO (reg))->value = value;
}

void
reader::note_debug_reads (rtx_insn *insn)
{
  df_ref use;
  FOR_EACH_INSN_USE (use, insn)
    {
      holding *held = HARD_REGISTER_NUM_P (DF_REF_REGNO (use))
                          ? NULL
                          : holdings.get (DF_REF_REGNO (use));
      if (held && held->value)
        block->origin_of (held->value).debug_readers.push_back (insn);
    }
}

void
reader::finish ()
{
  for (auto entry : holdings)
    if (entry.second.value
        && bitmap_bit_p (DF_LR_OUT (block->block), (int)entry.first))
      bp_value_escape (entry.second.value, BP_AFTER_GRAPH, 0, BP_MAX_WIDTH);
}

} // namespace

bool
read_block (block_graph *block)
{
  reader reading (block);
  rtx_insn *insn;
  FOR_BB_INSNS (block->block, insn)
    if (block->graph.n_values > BP_MAX_VALUES)
      return false;
    else if (NONDEBUG_INSN_P (insn))
      reading.read_insn (insn);
    else if (DEBUG_BIND_INSN_P (insn))
      reading.note_debug_reads (insn);
  reading.finish ();
  return true;
}

} // namespace bitperm
