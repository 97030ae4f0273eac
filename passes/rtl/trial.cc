/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Pricing a vector statement by letting GCC expand it.  */

#include "rtl/rtl-passes.h"

namespace bitperm
{

trial::trial ()
    : used_constant_pool (crtl->uses_const_pool),
      used_pic_table (crtl->uses_pic_offset_table)
{
  start_sequence ();
}

trial::~trial ()
{
  end_sequence ();
  crtl->uses_const_pool = used_constant_pool;
  crtl->uses_pic_offset_table = used_pic_table;
}

/* Registers that stand for a statement's first two operands.  */
struct stand_ins
{
  rtx a, b;
};

static rtx
stand_in (tree operand)
{
  if (TREE_CODE (operand) == SSA_NAME)
    return gen_reg_rtx (TYPE_MODE (TREE_TYPE (operand)));
  rtx constant = expand_normal (operand);
  return VECTOR_TYPE_P (TREE_TYPE (operand))
             ? force_reg (TYPE_MODE (TREE_TYPE (operand)), constant)
             : constant;
}

/* Returns null if GCC would take the vector apart.  */
static rtx
expand_statement (gassign *stmt, machine_mode mode, stand_ins inputs)
{
  tree_code code = gimple_assign_rhs_code (stmt);
  tree factor = code == MULT_EXPR
                    ? uniform_integer_cst_p (gimple_assign_rhs2 (stmt))
                    : NULL_TREE;
  if (factor && integer_pow2p (factor))
    {
      code = LSHIFT_EXPR;
      inputs.b = GEN_INT (tree_log2 (factor));
      delete_insns_since (NULL);
    }
  tree selector = gimple_assign_rhs3 (stmt);
  vec_perm_builder indices;
  if (code == VEC_PERM_EXPR)
    return tree_to_vec_perm_builder (&indices, selector)
               ? expand_vec_perm_const (mode, inputs.a, inputs.b, indices,
                                        TYPE_MODE (TREE_TYPE (selector)),
                                        NULL_RTX)
               : NULL_RTX;
  rtx_insn *last = get_last_insn ();
  rtx result = expand_simple_binop (
      mode, code_of (op_of (code, TREE_TYPE (gimple_assign_lhs (stmt)))),
      inputs.a, inputs.b, NULL_RTX, true, OPTAB_DIRECT);
  if (!result || code != LSHIFT_EXPR || !CONST_INT_P (inputs.b))
    return result;
  /* GCC may prefer a run of additions to this shift.  */
  delete_insns_since (last);
  return expand_shift (code, mode, inputs.a, INTVAL (inputs.b), NULL_RTX,
                       true);
}

static rtx
strip_subreg (rtx x)
{
  return SUBREG_P (x) ? SUBREG_REG (x) : x;
}

/* The input whose register RESULT has, by way of copies and tied operands.  */
static bp_tie
trace_tie (rtx result, stand_ins inputs)
{
  for (rtx_insn *insn = get_last_insn (); insn; insn = PREV_INSN (insn))
    {
      rtx set = NONJUMP_INSN_P (insn) ? single_set (insn) : NULL_RTX;
      if (!set || strip_subreg (SET_DEST (set)) != strip_subreg (result))
        continue;
      int tied = register_operand (SET_SRC (set), VOIDmode)
                     ? -1
                     : tied_operand (insn);
      if (!tied || (tied > 0 && recog_data.constraints[tied][0] == '%'))
        return tied ? BP_TIED_EITHER : BP_UNTIED;
      result = tied < 0 ? SET_SRC (set) : recog_data.operand[tied];
    }
  result = strip_subreg (result);
  return result == inputs.a   ? BP_TIED_FIRST
         : result == inputs.b ? BP_TIED_SECOND
                              : BP_UNTIED;
}

/* Whether some later insn could read from memory what INSN loads.  */
static bool
is_foldable_load (rtx_insn *insn, rtx set)
{
  for (rtx_insn *user = NEXT_INSN (insn); user; user = NEXT_INSN (user))
    if (NONJUMP_INSN_P (user) && recog_memoized (user) >= 0
        && reg_mentioned_p (SET_DEST (set), PATTERN (user)))
      {
        extract_insn (user);
        for (int n = 1; n < recog_data.n_operands; n++)
          if (reg_mentioned_p (SET_DEST (set), recog_data.operand[n])
              && strchr (recog_data.constraints[n], 'm'))
            return true;
        return false;
      }
  return false;
}

/* Loads and the like, which depend on no input.  */
static bool
is_invariant (rtx source, bitmap invariants)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, source, NONCONST)
    if (REG_P (*iter) && !HARD_REGISTER_P (*iter)
        && !bitmap_bit_p (invariants, REGNO (*iter)))
      return false;
  return true;
}

static bool
crosses_blocks (rtx source)
{
  unsigned block = 128 / GET_MODE_UNIT_BITSIZE (GET_MODE (source)),
           lanes = GET_MODE_NUNITS (GET_MODE (source)).to_constant ();
  if (lanes <= block || GET_CODE (source) != VEC_SELECT)
    return lanes > block;
  for (unsigned n = 0; n < lanes; n++)
    {
      rtx from = XVECEXP (XEXP (source, 1), 0, n);
      if (!CONST_INT_P (from) || UINTVAL (from) % lanes / block != n / block)
        return true;
    }
  return false;
}

/* As far as the shape of a pattern shows it.  */
static bp_class
class_of (rtx_insn *insn, rtx source)
{
  switch (GET_CODE (source))
    {
    case ASHIFT:
    case LSHIFTRT:
    case ASHIFTRT:
    case ROTATE:
    case ROTATERT:
      return BP_VECTOR_SHIFT;
    case MULT:
      return BP_VECTOR_MULTIPLY;
    case UNSPEC:
      if (known_le (GET_MODE_BITSIZE (GET_MODE (source)), 128)
          || shuffles_within_segments (insn))
        return BP_BYTE_SHUFFLE;
      return GET_MODE_UNIT_SIZE (GET_MODE (source)) == 2
                     || XVECLEN (source, 0)
                                + (GET_MODE_UNIT_SIZE (GET_MODE (source)) == 1)
                            > 3
                 ? BP_NARROWING
                 : BP_WIDE_SHUFFLE;
    case VEC_SELECT:
    case VEC_CONCAT:
    case VEC_DUPLICATE:
      return crosses_blocks (source) ? BP_SEGMENT_SHUFFLE : BP_SHUFFLE;
    default:
      return BP_VECTOR;
    }
}

static void
list_insns (bp_expansion *expansion)
{
  auto_bitmap invariants;
  for (rtx_insn *insn = get_insns ();
       insn && expansion->n_insns < ARRAY_SIZE (expansion->insn);
       insn = NEXT_INSN (insn))
    {
      rtx set = NONJUMP_INSN_P (insn) ? single_set (insn) : NULL_RTX;
      if (!set)
        continue;
      rtx source = SET_SRC (set);
      bool is_constant
          = REG_P (SET_DEST (set)) && is_invariant (source, invariants),
          is_load = is_constant && MEM_P (source);
      if (is_constant)
        bitmap_set_bit (invariants, REGNO (SET_DEST (set)));
      if (!register_operand (source, VOIDmode))
        expansion->insn[expansion->n_insns++] = {
          is_constant,
          is_load ? GET_MODE_SIZE (GET_MODE (source)).to_constant () : 0U,
          is_load && is_foldable_load (insn, set), class_of (insn, source)
        };
    }
}

/* GCC makes a short left shift by adding, and shares the steps with others. */
static bool
shares_additions (gassign *stmt)
{
  auto doubles = [] (const gimple *user) {
    return is_gimple_assign (user)
           && (gimple_assign_rhs_code (user) == LSHIFT_EXPR
               || gimple_assign_rhs_code (user) == MULT_EXPR);
  };
  tree x = gimple_assign_rhs1 (stmt);
  use_operand_p use;
  imm_use_iterator iterator;
  if (doubles (stmt) && TREE_CODE (x) == SSA_NAME
      && uniform_integer_cst_p (gimple_assign_rhs2 (stmt)))
    FOR_EACH_IMM_USE_FAST (use, iterator, x)
      if (USE_STMT (use) != stmt && doubles (USE_STMT (use)))
        return true;
  return false;
}

bp_price
price_of_expansion (const bp_machine *machine, gassign *stmt)
{
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  tree a = gimple_assign_rhs1 (stmt), b = gimple_assign_rhs2 (stmt);
  /* Before inlining, GCC is not ready to emit anything.  */
  if (shares_additions (stmt) || !crtl->emit.regno_pointer_align_length)
    return bp_price_plain (machine, BP_UNIFORM_SHIFT);
  trial dry_run;
  stand_ins inputs = { stand_in (a) };
  inputs.b = a == b ? inputs.a : stand_in (b);
  rtx result = expand_statement (stmt, TYPE_MODE (type), inputs);
  if (!result)
    return bp_price_scalarised (count_lanes (type));
  bp_expansion expansion = {};
  list_insns (&expansion);
  expansion.is_uniform = uniform_integer_cst_p (b);
  expansion.tie = trace_tie (result, inputs);
  return bp_price_expansion (machine, &expansion);
}

} // namespace bitperm
