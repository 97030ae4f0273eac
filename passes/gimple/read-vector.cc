/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reading vector statements.

   GIMPLE numbers elements and bits in the order of memory.  Maps number them
   by significance, which on a big-endian target is the reverse.  */

#include "gimple/read-vector.h"

namespace bitperm
{

/* The significance of the SIZE units at POSITION among TOTAL.  */
static unsigned
significance (unsigned position, unsigned size, unsigned total)
{
  return BYTES_BIG_ENDIAN ? total - position - size : position;
}

static unsigned
lane_of (const_tree x)
{
  return tree_to_uhwi (TYPE_SIZE (TREE_TYPE (TREE_TYPE (x))));
}

/* Whether X is a comparison's result with one bit for each lane.  */
static bool
is_predicate (const_tree x)
{
  const_tree type = TREE_TYPE (x);
  return TREE_CODE (x) == SSA_NAME && VECTOR_BOOLEAN_TYPE_P (type)
         && SCALAR_INT_MODE_P (TYPE_MODE (type))
         && known_eq (TYPE_VECTOR_SUBPARTS (type),
                      GET_MODE_BITSIZE (TYPE_MODE (type)));
}

/* The width of X if it is a vector that fits a register, else 0.  */
unsigned
vector_reader::vector_width (const_tree x) const
{
  const_tree type = TREE_TYPE (x);
  if (!VECTOR_TYPE_P (type) || !VECTOR_MODE_P (TYPE_MODE (type))
      || !tree_fits_uhwi_p (TYPE_SIZE (type)))
    return 0;
  unsigned bits = tree_to_uhwi (TYPE_SIZE (type));
  return IN_RANGE (bits, 128, machine->word_bits) ? bits : 0;
}

/* The same, but also for what can be a part of a vector.  */
unsigned
vector_reader::width (const_tree x) const
{
  const_tree type = TREE_TYPE (x);
  if (vector_width (x))
    return vector_width (x);
  if (!(VECTOR_TYPE_P (type) && tree_fits_uhwi_p (TYPE_SIZE (type)))
      && !SCALAR_FLOAT_TYPE_P (type)
      && !(INTEGRAL_TYPE_P (type) && type_has_mode_precision_p (type)))
    return 0;
  unsigned bits = tree_to_uhwi (TYPE_SIZE (type));
  return IN_RANGE (bits, 8, 64) ? bits : 0;
}

bool
vector_reader::is_operand (const_tree x) const
{
  return (TREE_CODE (x) == SSA_NAME ? !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (x)
                                    : CONSTANT_CLASS_P (x))
         && width (x);
}

static bp_mask
mask_of_constant (const_tree constant, unsigned width)
{
  unsigned char bytes[BP_MAX_WIDTH / 8] = {};
  native_encode_expr (constant, bytes, (int)width / 8);
  bp_mask mask = {};
  for (unsigned n = 0; n < width / 8; n++)
    bp_mask_add (&mask, 8 * significance (n, 1, width / 8), bytes[n]);
  return mask;
}

const bp_expr *
vector_reader::operand (tree x)
{
  if (TREE_CODE (x) != SSA_NAME)
    {
      bp_mask mask = mask_of_constant (x, width (x));
      return bp_expr_constant (arena, width (x), &mask);
    }
  bp_value *&value = values.get_or_insert (x);
  if (!value)
    {
      value = bp_graph_add_input (&graph, width (x), 0);
      names.safe_push (x);
    }
  return bp_expr_value (arena, value->width, value->id);
}

bp_value *
vector_reader::add_statement (const bp_expr *expr, bp_plain_statement kind)
{
  bp_value *value = bp_graph_add_statement (&graph, expr, position);
  value->price = plain (kind);
  value->is_priced = value->is_internal = true;
  names.safe_push (NULL_TREE);
  return value;
}

const bp_expr *
vector_reader::insert (const bp_expr *vector, tree element, unsigned position)
{
  const bp_expr *at
      = literal (significance (position, width (element), vector->width));
  return make (BP_INSERT, vector->width, vector, operand (element), at);
}

/* The elements of INDICES index the COUNT lanes of A and then those of B.  */
const bp_expr *
vector_reader::permute (tree a, tree b, tree indices, unsigned lane,
                        unsigned count)
{
  short *selector;
  const bp_expr *first = operand (a);
  const bp_expr *expr = bp_expr_permute (arena, BP_PERMUTE, lane * count, lane,
                                         first, operand (b), &selector);
  for (unsigned n = 0; n < count; n++)
    {
      unsigned index = (unsigned)TREE_INT_CST_LOW (VECTOR_CST_ELT (indices, n))
                       % (2 * count);
      selector[significance (n, 1, count)]
          = (short)(index - index % count
                    + significance (index % count, 1, count));
    }
  return expr;
}

/* Whether CONSTRUCTOR is a load that widens or repeats, or an insert of a
   loaded half.  GCC's instruction for it reads memory, and needs no
   shuffle.  */
static bool
only_loads (tree constructor)
{
  tree first = NULL_TREE, element;
  bool is_loaded = false;
  unsigned n;
  FOR_EACH_CONSTRUCTOR_VALUE (CONSTRUCTOR_ELTS (constructor), n, element)
    if (!initializer_zerop (element))
      {
        first = first ? first : element;
        if (int_size_in_bytes (TREE_TYPE (element)) < 16 && element != first)
          return false;
        is_loaded = TREE_CODE (element) == SSA_NAME
                    && gimple_vuse (SSA_NAME_DEF_STMT (element));
      }
  return is_loaded && int_size_in_bytes (TREE_TYPE (first)) >= 4;
}

/* One insert for each element, so that no statement has many operands.  */
const bp_expr *
vector_reader::read_constructor (tree constructor)
{
  unsigned n, at = 0;
  tree element;
  FOR_EACH_CONSTRUCTOR_VALUE (CONSTRUCTOR_ELTS (constructor), n, element)
    /* No plan starts from a narrow vector, so the whole is a source.  */
    if (!is_operand (element)
        || (TREE_CODE (element) == SSA_NAME
            && VECTOR_TYPE_P (TREE_TYPE (element)) && !vector_width (element)
            && !(values.get (element) && (*values.get (element))->expr)))
      return NULL;
  if (only_loads (constructor))
    return NULL;
  const bp_expr *vector = bp_expr_word (arena, width (constructor), 0);
  price = plain (BP_CONSTRUCTION);
  FOR_EACH_CONSTRUCTOR_VALUE (CONSTRUCTOR_ELTS (constructor), n, element)
    {
      if (!initializer_zerop (element))
        vector = bp_expr_value (
            arena, vector->width,
            add_statement (insert (vector, element, at), !n ? BP_RENAMING
                                                         : width (element) == 8
                                                             ? BP_INSERTION
                                                             : BP_NEXT_ELEMENT)
                ->id);
      else
        price = plain (BP_CONSTRUCTION_WITH_ZEROS);
      at += width (element);
    }
  return vector;
}

const bp_expr *
vector_reader::read_arithmetic (gassign *stmt)
{
  tree a = gimple_assign_rhs1 (stmt), b = gimple_assign_rhs2 (stmt);
  if (!is_operand (a) || !vector_width (a)
      || !VECTOR_INTEGER_TYPE_P (TREE_TYPE (a)) || lane_of (a) > 128)
    return NULL;
  bp_op op = op_of (gimple_assign_rhs_code (stmt), TREE_TYPE (a));
  if (op == BP_OP_COUNT || !b || !is_operand (b)
      || (width (b) != width (a) && TREE_CODE (b) != INTEGER_CST))
    return NULL;
  const bp_expr *first = operand (a);
  if (width (b) == width (a))
    return bp_expr_lanewise (arena, op, lane_of (a), first, operand (b));
  bp_mask counts = bp_mask_splat (MIN (TREE_INT_CST_LOW (b), 255), lane_of (a),
                                  width (a));
  return bp_expr_lanewise (arena, op, lane_of (a), first,
                           bp_expr_constant (arena, width (a), &counts));
}

/* Whether STMT puts together two scalars that come from vectors.  */
bool
vector_reader::joins_lanes (const gimple *stmt)
{
  if (!is_join (stmt))
    return false;
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  return INTEGRAL_TYPE_P (type) && !TYPE_OVERFLOW_TRAPS (type)
         && TYPE_PRECISION (type) <= BITS_PER_WORD
         && values.get (gimple_assign_rhs1 (stmt))
         && values.get (gimple_assign_rhs2 (stmt));
}

/* Whether each lane of X, of LANE bits, is all ones or all zeros.  */
static bool
is_lane_mask (tree x, unsigned lane)
{
  gassign *stmt = assignment_of (x);
  if (rhs_code_of (stmt) == VIEW_CONVERT_EXPR)
    return is_lane_mask (TREE_OPERAND (gimple_assign_rhs1 (stmt), 0), lane);
  return rhs_code_of (stmt) == VEC_COND_EXPR && lane_of (x) == lane
         && integer_all_onesp (gimple_assign_rhs2 (stmt))
         && integer_zerop (gimple_assign_rhs3 (stmt));
}

/* What is done to a lane on its way through a scalar: a change of width, or a
   shift or mask by a constant.  */
const bp_expr *
vector_reader::read_scalar (gassign *stmt)
{
  tree result = gimple_assign_lhs (stmt), a = gimple_assign_rhs1 (stmt),
       b = gimple_assign_rhs2 (stmt);
  if (!INTEGRAL_TYPE_P (TREE_TYPE (result))
      || !INTEGRAL_TYPE_P (TREE_TYPE (a)))
    return NULL;
  if (gimple_assign_cast_p (stmt))
    return width (result) < width (a)
               ? make (BP_PART, width (result), operand (a), literal (0))
               : make (TYPE_UNSIGNED (TREE_TYPE (a)) ? BP_ZEXT : BP_SEXT,
                       width (result), operand (a));
  bp_op op = op_of (gimple_assign_rhs_code (stmt), TREE_TYPE (a));
  if (!b || (TREE_CODE (b) != INTEGER_CST && !joins_lanes (stmt))
      || !is_operand (b)
      || !(joins_lanes (stmt)
           || bp_op_is (op, BP_SHIFTS | BP_ROTATES | BP_MOVES_BITS)))
    return NULL;
  return make (op, width (a), operand (a), operand (b));
}

const bp_expr *
vector_reader::read_assignment (gassign *stmt)
{
  tree result = gimple_assign_lhs (stmt), a = gimple_assign_rhs1 (stmt);
  tree b = gimple_assign_rhs2 (stmt), c = gimple_assign_rhs3 (stmt);
  tree_code code = gimple_assign_rhs_code (stmt);
  tree inner = code == VIEW_CONVERT_EXPR || code == BIT_FIELD_REF
                   ? TREE_OPERAND (a, 0)
                   : a;
  bool continues
      = is_operand (inner) && (vector_width (inner) || values.get (inner));
  switch (code)
    {
    case VIEW_CONVERT_EXPR:
    case SSA_NAME:
    CASE_CONVERT:
      if (continues && code != VIEW_CONVERT_EXPR
          && width (inner) != width (result))
        return read_scalar (stmt);
      return continues && width (inner) == width (result)
                     && (code == VIEW_CONVERT_EXPR
                         || !FLOAT_TYPE_P (TREE_TYPE (result)))
                 ? operand (inner)
                 : NULL;
    case BIT_FIELD_REF:
      {
        if (!continues || tree_to_uhwi (TREE_OPERAND (a, 1)) != width (result))
          return NULL;
        unsigned at = significance (tree_to_uhwi (TREE_OPERAND (a, 2)),
                                    width (result), width (inner));
        const bp_expr *part
            = make (BP_PART, width (result), operand (inner), literal (at));
        /* Its sign is the bit that is easiest to collect.  */
        return at % part->width == 0 && INTEGRAL_TYPE_P (TREE_TYPE (result))
                       && is_lane_mask (inner, part->width)
                   ? make (BP_SAR, part->width, part,
                           literal (part->width - 1))
                   : part;
      }
    case BIT_INSERT_EXPR:
      return continues && is_operand (b)
                 ? insert (operand (a), b, tree_to_uhwi (c))
                 : NULL;
    case VEC_COND_EXPR:
      if (!is_predicate (a) || !vector_width (result) || !integer_all_onesp (b)
          || !integer_zerop (c))
        return NULL;
      return bp_expr_lanewise (
          arena, BP_SPREAD, lane_of (result),
          bp_expr_value (arena, width (result), operand (a)->value), NULL);
    case CONSTRUCTOR:
      return vector_width (result) && !TREE_CLOBBER_P (a)
                 ? read_constructor (a)
                 : NULL;
    case VEC_PERM_EXPR:
      if (!continues || !is_operand (b) || TREE_CODE (c) != VECTOR_CST
          || width (a) != vector_width (result))
        return NULL;
      return permute (a, b, c, lane_of (a), width (a) / lane_of (a));
    default:
      return vector_width (result) ? read_arithmetic (stmt)
             : continues           ? read_scalar (stmt)
                                   : NULL;
    }
}

/* A builtin that is a row of the table.  */
const bp_expr *
vector_reader::read_builtin (gcall *call, const char *name)
{
  bp_step step;
  if (!bp_find_builtin (machine->target, name, width (gimple_call_lhs (call)),
                        &step))
    return NULL;
  unsigned count = strcspn (step.insn->operands, "z"),
           given = gimple_call_num_args (call);
  if (given != count
      && (given != count + 2
          || !integer_all_onesp (gimple_call_arg (call, given - 1))))
    return NULL;

  bp_mask constant;
  for (unsigned n = 0; n < count; n++)
    {
      tree argument = gimple_call_arg (call, n);
      char letter = step.insn->operands[n];
      if (!is_operand (argument)
          || (letter == 'c' && TREE_CODE (argument) != VECTOR_CST)
          || (letter == 'i' && !tree_fits_uhwi_p (argument)))
        return NULL;
      if (letter == 'c')
        step.constant
            = &(constant = mask_of_constant (argument, width (argument)));
      else if (letter == 'i')
        step.i = tree_to_uhwi (argument);
      else
        {
          const bp_expr *input = operand (argument);
          step.input[letter - 'a']
              = (bp_reg)(input->op == BP_VALUE
                             ? input->value
                             : add_statement (input, BP_CONSTANT_LOAD)->id);
        }
    }
  if (!bp_step_is_valid (machine, &step))
    return NULL;
  /* A full mask takes nothing from these, but the call still names them.  */
  for (unsigned n = count; n < given; n++)
    if (bp_value **unused = values.get (gimple_call_arg (call, n)))
      bp_value_escape (*unused, position, 0, 0);
  price = bp_step_price (machine, &step);
  return bp_step_expr (&step, arena);
}

const bp_expr *
vector_reader::read_call (gcall *call)
{
  if (op_of_call (call) == BP_BSWAP && values.get (gimple_call_arg (call, 0))
      && width (gimple_call_arg (call, 0)) == width (gimple_call_lhs (call)))
    return make (BP_BSWAP, width (gimple_call_lhs (call)),
                 operand (gimple_call_arg (call, 0)));
  if (!gimple_call_builtin_p (call, BUILT_IN_MD)
      || !vector_width (gimple_call_lhs (call)))
    return NULL;
  const char *name
      = IDENTIFIER_POINTER (DECL_NAME (gimple_call_fndecl (call)));
  if (!bp_lists_builtin (machine->target, machine->target->byte_permutes,
                         name))
    return read_builtin (call, name);
  tree a = gimple_call_arg (call, 0), b = gimple_call_arg (call, 1),
       indices = gimple_call_arg (call, 2);
  if (!is_operand (a) || !is_operand (b) || TREE_CODE (indices) != VECTOR_CST)
    return NULL;
  price = plain (BP_BYTE_PERMUTATION);
  return permute (a, b, indices, 8, 16);
}

bool
vector_reader::read_statement (gimple *stmt)
{
  tree result = gimple_get_lhs (stmt);
  if (!result || TREE_CODE (result) != SSA_NAME || !is_operand (result)
      || gimple_vuse (stmt) || stmt_could_throw_p (cfun, stmt))
    return false;
  if ((!vector_width (result) && values.is_empty ()
       && rhs_code_of (stmt) != BIT_FIELD_REF)
      || is_exempt_scope (gimple_block (stmt)))
    return false;
  price = {};
  const bp_expr *expr = is_gimple_call (stmt)
                            ? read_call (as_a<gcall *> (stmt))
                            : read_assignment (as_a<gassign *> (stmt));
  if (!expr)
    return false;
  bp_value *value = add_statement (expr, BP_RENAMING);
  value->price = price;
  value->is_priced = price.ops || price.tie != BP_UNTIED;
  value->is_internal = !vector_width (result) && !joins_lanes (stmt);
  value->is_float = FLOAT_TYPE_P (TREE_TYPE (result));
  /* GCC's knowledge of a scalar covers every bit.  */
  if (joins_lanes (stmt))
    bp_mask_fill (&value->demanded, value->width);
  names[value->id] = result;
  values.put (result, value);
  return true;
}

void
vector_reader::read_foreign (gimple *stmt)
{
  tree name;
  ssa_op_iter iterator;
  FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_USE)
    if (bp_value **value = values.get (name))
      bp_value_escape (*value, position, 0, BP_MAX_WIDTH);
}

static bool
is_used_beyond (tree name, basic_block block)
{
  use_operand_p use;
  imm_use_iterator iterator;
  FOR_EACH_IMM_USE_FAST (use, iterator, name)
    if (!is_gimple_debug (USE_STMT (use))
        && (gimple_bb (USE_STMT (use)) != block
            || is_a<gphi *> (USE_STMT (use))))
      return true;
  /* In a loop, the next round needs it too.  */
  return gimple_bb (SSA_NAME_DEF_STMT (name)) != block
         && bb_loop_depth (block);
}

bool
vector_reader::read (basic_block block)
{
  for (gimple_stmt_iterator gsi = gsi_start_nondebug_bb (block);
       !gsi_end_p (gsi); gsi_next_nondebug (&gsi))
    {
      position++;
      if (graph.n_values > BP_MAX_VALUES)
        return false;
      if (!read_statement (gsi_stmt (gsi)) && !values.is_empty ())
        read_foreign (gsi_stmt (gsi));
    }
  for (unsigned id = 0; id < graph.n_values; id++)
    if (names[id] && is_used_beyond (names[id], block))
      bp_value_escape (graph.value[id], BP_AFTER_GRAPH, 0, BP_MAX_WIDTH);
  return graph.n_values;
}

} // namespace bitperm
