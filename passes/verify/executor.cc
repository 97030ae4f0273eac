/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "verify/executor.h"
#include "glue/satellite.h"
#include "glue/target-hooks.h"

#include "glue/plan-table.h"

namespace bitperm
{

/* Definitions that are followed in a row, which is bounded by the stack.  */
static const unsigned max_depth = 2 * BP_MAX_REGION;

/* It is neither restrict, nor known to point to certain variables.  */
static bool
may_point_anywhere (tree pointer)
{
  const ptr_info_def *info = SSA_NAME_PTR_INFO (pointer);
  return !info || info->pt.anything || info->pt.nonlocal;
}

/* Whether GCC knows that NAME cannot be CONSTANT.  That may rest on branches
   that the trial has ignored, or on a call for which it has drawn an input. */
static bool
belies (tree name, tree constant)
{
  if (POINTER_TYPE_P (TREE_TYPE (name)))
    return !may_point_anywhere (name)
           && input_source::is_shared (TREE_INT_CST_LOW (constant));
  return INTEGRAL_TYPE_P (TREE_TYPE (name))
         && wi::bit_and_not (wi::to_wide (constant), get_nonzero_bits (name))
                != 0;
}

datum
executor::input (tree name)
{
  tree type = bits_type (TREE_TYPE (name));
  if (!type)
    return {};
  auto_vec<wide_int, max_lanes> lanes;
  for (unsigned n = 0; n < count_lanes (type); n++)
    {
      wide_int bits
          = inputs.is_for_buffers && POINTER_TYPE_P (TREE_TYPE (name))
                ? inputs.draw_address ((uintptr_t)name,
                                       may_point_anywhere (name))
                : inputs.draw ((uintptr_t)name, n, element_precision (type));
      if (INTEGRAL_TYPE_P (TREE_TYPE (name)))
        bits &= get_nonzero_bits (name);
      else if (VECTOR_BOOLEAN_TYPE_P (type))
        bits = -(bits & 1);
      lanes.quick_push (bits);
    }
  for (unsigned n = 0; inputs.description && n < lanes.length (); n++)
    {
      char *text = print_generic_expr_to_str (name),
           *indexed = xasprintf ("%s[%u]", text, n);
      inputs.describe (VECTOR_TYPE_P (type) ? indexed : text, lanes[n]);
      free (text);
      free (indexed);
    }
  return { build_lanes (type, lanes), 0 };
}

void
executor::define (tree name, datum value)
{
  if (is_deep && value.constant)
    {
      /* It was undefined before the code in question began.  */
      if (value.undefined && cut.contains (name))
        value = {};
      is_doubtful |= !value.constant
                     || (!value.undefined && belies (name, value.constant));
    }
  values.put (name, value.constant ? value : input (name));
}

datum
executor::demand (tree name)
{
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  if (SSA_NAME_IS_DEFAULT_DEF (name) || (!is_deep && cut.contains (name)))
    return {};
  is_doubtful |= depth == max_depth;
  if (depth == max_depth)
    return {};
  depth++;
  datum result
      = is_a<gphi *> (stmt) ? join (as_a<gphi *> (stmt)) : compute (stmt);
  depth--;
  return result;
}

datum
executor::value (tree x)
{
  tree_code code = TREE_CODE (x);
  if (code == SSA_NAME)
    {
      if (!values.get (x))
        define (x, demand (x));
      return *values.get (x);
    }
  if (CONSTANT_CLASS_P (x))
    return datum_of_constant (x);
  if (code == CONSTRUCTOR)
    return construct (x);
  bit_range range;
  if (code == ADDR_EXPR)
    return { locate (TREE_OPERAND (x, 0), &range)
                 ? build_int_cstu (bits_type (TREE_TYPE (x)), range.address)
                 : NULL_TREE,
             0 };
  if (code == NON_LVALUE_EXPR)
    return value (TREE_OPERAND (x, 0));
  if (UNARY_CLASS_P (x) || BINARY_CLASS_P (x) || COMPARISON_CLASS_P (x)
      || code == VIEW_CONVERT_EXPR || code == BIT_FIELD_REF)
    return apply (code, TREE_TYPE (x), &TREE_OPERAND (x, 0),
                  TREE_OPERAND_LENGTH (x));
  return {};
}

datum
executor::apply (tree_code code, tree type, const tree *operands,
                 unsigned n_operands)
{
  bool only_moves = code == VIEW_CONVERT_EXPR || code == BIT_FIELD_REF
                    || code == BIT_INSERT_EXPR || code == VEC_PERM_EXPR
                    || code == COND_EXPR || code == VEC_COND_EXPR;
  if (!bits_type (type))
    return {};
  if (!only_moves
      && (FLOAT_TYPE_P (type) || FLOAT_TYPE_P (TREE_TYPE (operands[0]))))
    return inputs.is_for_buffers
               ? apply_to_floats (code, type, operands, n_operands)
               : datum ();
  datum x[3];
  for (unsigned n = 0; n < n_operands; n++)
    if (!(x[n] = value (operands[n])).constant)
      return {};

  if (tree constant = TREE_CODE_CLASS (code) == tcc_comparison
                          ? uniform_integer_cst_p (operands[1])
                          : NULL_TREE)
    inputs.add_edges (wi::to_offset (constant));
  if (takes_count (code) && !CONSTANT_CLASS_P (operands[1]))
    inputs.add_count_edges (element_precision (type));
  datum result = fold_data (code, bits_type (type), x, n_operands);
  /* Addresses rest on signed arithmetic not wrapping.  */
  is_doubtful |= !result.constant
                 || (inputs.is_for_buffers && result.has_wrapped
                     && !CONVERT_EXPR_CODE_P (code))
                 || breaks_promise (code, x, result);
  return result;
}

/* Whether CODE of X, which gives RESULT, is an exact division that leaves a
   remainder, or takes a pointer out of its object.  */
bool
executor::breaks_promise (tree_code code, const datum *x, datum result) const
{
  if (code == EXACT_DIV_EXPR && TREE_CODE (result.constant) == INTEGER_CST)
    return wi::to_widest (result.constant) * wi::to_widest (x[1].constant)
           != wi::to_widest (x[0].constant);
  if (code != POINTER_PLUS_EXPR)
    return false;
  tree object = memory.object_at ({ TREE_INT_CST_LOW (x[0].constant), 0, 8 });
  uint64_t reached = TREE_INT_CST_LOW (result.constant);
  return object && memory.object_at ({ reached, 0, 8 }) != object
         && memory.object_at ({ reached - 1, 0, 8 }) != object;
}

datum
executor::apply_to_floats (tree_code code, tree type, const tree *operands,
                           unsigned n_operands)
{
  tree x[2] = {};
  for (unsigned n = 0; n < MIN (n_operands, 2U); n++)
    if (tree bits = value (operands[n]).constant)
      x[n] = fold_unary (VIEW_CONVERT_EXPR, TREE_TYPE (operands[n]), bits);
  /* Random numbers overflow, which GCC would leave for the program to find. */
  int traps = flag_trapping_math;
  flag_trapping_math = 0;
  tree result = !x[0] || !x[n_operands > 1] || n_operands > 2 ? NULL_TREE
                : n_operands == 1 ? const_unop (code, type, x[0])
                                  : const_binop (code, type, x[0], x[1]);
  flag_trapping_math = traps;
  is_doubtful |= !result;
  return !result ? datum ()
                 : datum_of_constant (TREE_OVERFLOW_P (result)
                                          ? drop_tree_overflow (result)
                                          : result);
}

datum
executor::construct (tree constructor)
{
  tree type = bits_type (TREE_TYPE (constructor)), element;
  if (!type || !VECTOR_TYPE_P (type))
    return {};
  vec<constructor_elt, va_gc> *elements = NULL;
  uint64_t undefined = 0;
  unsigned n;
  FOR_EACH_CONSTRUCTOR_VALUE (CONSTRUCTOR_ELTS (constructor), n, element)
    {
      datum part = value (element);
      if (!part.constant)
        return {};
      undefined |= part.undefined << n * count_lanes (TREE_TYPE (element));
      CONSTRUCTOR_APPEND_ELT (elements, NULL_TREE, part.constant);
    }
  return { build_vector_from_ctor (type, elements), undefined };
}

static datum
move_by_mask (bool gathers, datum x, datum mask)
{
  if (!x.constant || !mask.constant)
    return {};
  uint64_t result = 0, source = TREE_INT_CST_LOW (x.constant);
  for (unsigned i = 0, next = 0; i < 64; i++)
    if (TREE_INT_CST_LOW (mask.constant) >> i & 1)
      {
        result
            |= gathers ? (source >> i & 1) << next : (source >> next & 1) << i;
        next++;
      }
  return { build_int_cstu (TREE_TYPE (x.constant), result),
           x.undefined | mask.undefined };
}

datum
executor::call (gcall *stmt)
{
  tree type = bits_type (TREE_TYPE (gimple_call_lhs (stmt)));
  if (is_plan_builtin (gimple_call_fndecl (stmt)))
    {
      auto_vec<bp_map> maps;
      maps.safe_grow (gimple_call_num_args (stmt));
      for (unsigned n = 0; n < maps.length (); n++)
        map_of_datum (value (gimple_call_arg (stmt, n)), &maps[n]);
      bp_map result;
      evaluate_plan_builtin (stmt, maps, &result);
      return { constant_of_map (type, &result, inputs.noise (0)), 0 };
    }
  if (bp_op_is (op_of_call (stmt), BP_BY_A_MASK))
    return move_by_mask (op_of_call (stmt) == BP_GATHER,
                         value (gimple_call_arg (stmt, 0)),
                         value (gimple_call_arg (stmt, 1)));
  /* The rewrite may have seen through an intrinsic that GCC cannot fold.  */
  is_doubtful |= gimple_call_builtin_p (stmt, BUILT_IN_MD);
  if (!gimple_call_builtin_p (stmt, BUILT_IN_NORMAL)
      || gimple_call_num_args (stmt) != 1
      || !INTEGRAL_TYPE_P (TREE_TYPE (gimple_call_lhs (stmt)))
      || !INTEGRAL_TYPE_P (TREE_TYPE (gimple_call_arg (stmt, 0))))
    return {};
  datum argument = value (gimple_call_arg (stmt, 0));
  return { type && argument.constant ? fold_const_call (
               gimple_call_combined_fn (stmt), type, argument.constant)
                                     : NULL_TREE,
           argument.undefined };
}

datum
executor::compute (gimple *stmt)
{
  inputs.work++;
  tree result = gimple_get_lhs (stmt);
  bool is_plan
      = is_gimple_call (stmt) && is_plan_builtin (gimple_call_fndecl (stmt));
  if (!result || (gimple_vuse (stmt) && !is_plan))
    return {};
  if (is_gimple_call (stmt))
    return call (as_a<gcall *> (stmt));
  if (gimple_assign_single_p (stmt))
    return value (gimple_assign_rhs1 (stmt));
  return apply (gimple_assign_rhs_code (stmt), TREE_TYPE (result),
                gimple_assign_rhs1_ptr (stmt), gimple_num_ops (stmt) - 1);
}

/* The edge by which BB is left, or null.  */
edge
executor::branch (basic_block bb)
{
  gcond *test = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (bb)));
  is_lost = false;
  if (!test)
    return single_succ_p (bb) ? single_succ_edge (bb) : NULL;
  tree operands[] = { gimple_cond_lhs (test), gimple_cond_rhs (test) };
  datum outcome
      = apply (gimple_cond_code (test), boolean_type_node, operands, 2);
  is_lost = outcome.undefined;
  if (!outcome.constant || is_lost)
    return NULL;
  edge taken, otherwise;
  extract_true_false_edges_from_block (bb, &taken, &otherwise);
  return integer_zerop (outcome.constant) ? otherwise : taken;
}

/* If an arm can lead elsewhere, it is taken to lead to PHI.  */
datum
executor::join (gphi *phi)
{
  basic_block end = gimple_bb (phi);
  if (!dom_info_available_p (CDI_DOMINATORS) || bb_loop_header_p (end)
      || gimple_phi_num_args (phi) != 2)
    return {};
  edge way = branch (get_immediate_dominator (CDI_DOMINATORS, end));
  if (!way && is_lost)
    return { input (gimple_phi_result (phi)).constant, UINT64_MAX };
  if (way && way->dest != end)
    way = find_edge (way->dest, end);
  return way ? value (PHI_ARG_DEF_FROM_EDGE (phi, way)) : datum ();
}

bool
executor::locate (tree reference, bit_range *range)
{
  poly_int64 size, position;
  tree offset;
  machine_mode mode;
  int is_unsigned, is_reversed = 0, is_volatile = 0;
  tree base = get_inner_reference (reference, &size, &position, &offset, &mode,
                                   &is_unsigned, &is_reversed, &is_volatile);
  bool is_indirect = TREE_CODE (base) == MEM_REF;
  if (is_reversed
      || !(is_indirect || DECL_P (base) || TREE_CODE (base) == STRING_CST))
    return false;
  uint64_t address = is_indirect ? 0 : memory.address_of (base);
  for (tree term : { offset, is_indirect ? TREE_OPERAND (base, 0) : NULL_TREE,
                     is_indirect ? TREE_OPERAND (base, 1) : NULL_TREE })
    if (term)
      {
        datum known = value (term);
        if (!known.constant || known.undefined)
          return false;
        address += TREE_INT_CST_LOW (known.constant);
      }
  HOST_WIDE_INT bits = position.to_constant ();
  *range = { (address + (bits >> 3)) & bp_ones (POINTER_SIZE),
             (unsigned)(bits & 7), (uint64_t)size.to_constant () };
  /* An index out of bounds is undefined.  */
  is_doubtful |= !is_indirect && memory.object_at (*range) != base
                 && range->address != memory.address_of (base);
  return true;
}

/* Lane N of a vector of TYPE in RANGE.  A scalar has one.  */
static bit_range
lane_in (bit_range range, tree type, unsigned n)
{
  uint64_t size = range.size / count_lanes (type);
  return { range.address + n * size / 8, range.bit, size };
}

/* Whether each lane of TYPE in RANGE can be read and written as a number.  */
static bool
has_whole_lanes (bit_range range, tree type)
{
  return VECTOR_TYPE_P (type) ? !VECTOR_BOOLEAN_TYPE_P (type)
                              : IN_RANGE (range.size, 1, max_precision);
}

datum
executor::load (tree reference)
{
  tree type = bits_type (TREE_TYPE (reference));
  bit_range range;
  if (!type || TREE_THIS_VOLATILE (reference) || !locate (reference, &range)
      || !has_whole_lanes (range, type))
    return {};
  auto_vec<wide_int, max_lanes> lanes;
  wide_int bits;
  while (lanes.length () < count_lanes (type)
         && memory.read (lane_in (range, type, lanes.length ()), &bits))
    lanes.quick_push (
        wide_int::from (bits, element_precision (type), UNSIGNED));
  if (lanes.length () == count_lanes (type))
    return { build_lanes (type, lanes), 0 };
  tree symbol = memory.read_symbolic (range, TREE_TYPE (reference));
  return symbol ? value (symbol) : datum ();
}

/* If FROM has no size, TO is filled with the low byte of its address.  */
bool
executor::copy (bit_range to, bit_range from)
{
  if (to.size % 8 || to.size > 8UL * BP_MAX_WINDOW_BYTES
      || (from.size && from.size != to.size))
    return false;
  auto_vec<wide_int> bytes;
  for (unsigned n = 0; n < to.size / 8; n++)
    {
      bytes.safe_push (wi::uhwi (from.address & 0xff, 8));
      if (from.size
          && !memory.read ({ from.address + n, from.bit, 8 }, &bytes[n]))
        return false;
    }
  for (unsigned n = 0; n < to.size / 8; n++)
    if (!memory.write ({ to.address + n, to.bit, 8 }, bytes[n]))
      return false;
  return true;
}

/* CALL stores the bytes of a vector that its mask chooses.  */
bool
executor::store_masked (gcall *call)
{
  datum address = value (gimple_call_arg (call, 0)),
        bytes = value (gimple_call_arg (call, 3));
  tree mask = gimple_call_arg (call, 2);
  if (!address.constant || !bytes.constant || TREE_CODE (mask) != VECTOR_CST
      || element_precision (TREE_TYPE (bytes.constant)) != 8)
    return false;
  for (unsigned n = 0; n < count_lanes (TREE_TYPE (mask)); n++)
    if (!integer_zerop (VECTOR_CST_ELT (mask, n))
        && !memory.write ({ (TREE_INT_CST_LOW (address.constant) + n)
                                & bp_ones (POINTER_SIZE),
                            0, 8 },
                          wi::to_wide (VECTOR_CST_ELT (bytes.constant, n))))
      return false;
  return true;
}

/* Fails unless STMT is one of the target's accesses by length.  */
bool
executor::move_by_length (gasm *stmt)
{
  bool stores = !strcmp (gimple_asm_string (stmt), access_by_length.store);
  if (!stores && strcmp (gimple_asm_string (stmt), access_by_length.load) != 0)
    return false;
  auto operand = [=] (unsigned n) {
    return TREE_VALUE (gimple_asm_input_op (stmt, n));
  };
  tree vector
      = stores ? operand (3) : TREE_VALUE (gimple_asm_output_op (stmt, 0)),
      length = value (operand (0)).constant,
      address = value (operand (1)).constant,
      stored = stores ? value (vector).constant : NULL_TREE;
  if (!length || !address || (stores && !stored))
    return false;
  auto_vec<wide_int, 8> lanes;
  for (unsigned n = 0; n < int_size_in_bytes (TREE_TYPE (vector)); n++)
    {
      if (n % 8 == 0)
        lanes.quick_push (stores
                              ? wi::to_wide (lane_of_constant (stored, n / 8))
                              : wi::zero (64));
      if (n >= TREE_INT_CST_LOW (length) % 256)
        continue;
      bit_range place
          = { (TREE_INT_CST_LOW (address) + n) & bp_ones (POINTER_SIZE), 0,
              8 };
      wide_int byte
          = wi::uhwi (lanes.last ().to_uhwi () >> n % 8 * 8 & 0xff, 8);
      if (!(stores ? memory.write (place, byte) : memory.read (place, &byte)))
        return false;
      lanes.last () |= byte.to_uhwi () << n % 8 * 8;
    }
  if (!stores)
    define (vector, { build_lanes (TREE_TYPE (vector), lanes), 0 });
  return true;
}

/* Fails unless CALL is to memcpy, memmove or memset.  */
bool
executor::copy (gcall *call)
{
  bool fills = gimple_call_builtin_p (call, BUILT_IN_MEMSET);
  if (!fills && !gimple_call_builtin_p (call, BUILT_IN_MEMCPY)
      && !gimple_call_builtin_p (call, BUILT_IN_MEMMOVE))
    return false;
  uint64_t x[3];
  for (unsigned n = 0; n < 3; n++)
    {
      datum argument = value (gimple_call_arg (call, n));
      if (!argument.constant || argument.undefined)
        return false;
      x[n] = TREE_INT_CST_LOW (argument.constant);
    }
  return x[2] <= BP_MAX_WINDOW_BYTES
         && copy ({ x[0], 0, 8 * x[2] }, { x[1], 0, fills ? 0 : 8 * x[2] });
}

bool
executor::store (gassign *stmt)
{
  tree source = gimple_assign_rhs1 (stmt);
  bit_range range, from = {};
  if (gimple_clobber_p (stmt) || !locate (gimple_assign_lhs (stmt), &range))
    return memory.is_flat && gimple_clobber_p (stmt);
  if (!is_gimple_reg_type (TREE_TYPE (source)))
    return (TREE_CODE (source) == CONSTRUCTOR || locate (source, &from))
           && copy (range, from);
  datum stored = value (source);
  is_doubtful |= stored.undefined != 0;
  tree type = stored.constant ? TREE_TYPE (stored.constant) : NULL_TREE;
  if (!type || !has_whole_lanes (range, type))
    return false;
  for (unsigned n = 0; n < count_lanes (type); n++)
    {
      bit_range own = lane_in (range, type, n);
      tree lane = lane_of_constant (stored.constant, n);
      if (!memory.write (own, wide_int::from (wi::to_wide (lane), own.size,
                                              TYPE_SIGN (TREE_TYPE (lane)))))
        return false;
    }
  return true;
}

void
executor::enter_satellite (gcall *stmt)
{
  function *callee = DECL_STRUCT_FUNCTION (gimple_call_fndecl (stmt));
  unsigned n = 0, turns = 0;
  for (tree each = DECL_ARGUMENTS (callee->decl); each;
       each = DECL_CHAIN (each))
    define (ssa_default_def (callee, each),
            value (gimple_call_arg (stmt, n++)));
  edge way = single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (callee));
  while (way && way->dest->index != EXIT_BLOCK)
    way = (turns += way->src == way->dest) < most_turns
                  && inputs.work <= BP_MAX_VERIFIED_STATEMENTS
              ? step (way)
              : NULL;
  is_stuck = !way;
  if (way && gimple_call_lhs (stmt))
    define (gimple_call_lhs (stmt),
            value (gimple_return_retval (
                as_a<greturn *> (gsi_stmt (gsi_last_bb (way->src))))));
}

void
executor::execute (gimple *stmt)
{
  tree result = gimple_get_lhs (stmt);
  bool sets_name = result && TREE_CODE (result) == SSA_NAME;
  if (sets_name && result == given)
    return define (result, datum_of_constant (given_value));
  if (is_gimple_call (stmt) && is_satellite (gimple_call_fndecl (stmt)))
    return enter_satellite (as_a<gcall *> (stmt));
  if (is_a<gasm *> (stmt) && move_by_length (as_a<gasm *> (stmt)))
    return;
  if (gimple_call_internal_p (stmt, IFN_MASK_STORE)
      && store_masked (as_a<gcall *> (stmt)))
    return;
  if (gimple_vdef (stmt) && is_gimple_call (stmt)
      && copy (as_a<gcall *> (stmt)))
    {
      if (sets_name)
        define (result, value (gimple_call_arg (stmt, 0)));
      return;
    }
  if (gimple_vdef (stmt)
      && (!gimple_assign_single_p (stmt) || sets_name
          || !store (as_a<gassign *> (stmt))))
    {
      memory.scramble (stmt);
      is_doubtful |= memory.is_flat;
    }
  bit_range range;
  if (controls && controls->contains (stmt)
      && locate (gimple_assign_rhs1 (stmt), &range))
    memory.preset (range, wi::to_wide (input (result).constant));
  datum computed = compute (stmt);
  if (sets_name && gimple_assign_load_p (stmt) && gimple_vuse (stmt))
    computed = load (gimple_assign_rhs1 (stmt));
  is_doubtful |= sets_name && memory.is_flat && !computed.constant;
  if (sets_name)
    define (result, computed);
}

void
executor::execute_sequence (gimple_seq seq, const gimple *end)
{
  for (gimple *stmt = seq; stmt && stmt != end; stmt = stmt->next)
    if (!is_gimple_debug (stmt))
      execute (stmt);
}

edge
executor::step (edge way)
{
  /* The PHIs of a block all happen at once.  */
  auto_vec<std::pair<tree, datum>, 8> arrivals;
  for (gphi_iterator gsi = gsi_start_nonvirtual_phis (way->dest);
       !gsi_end_p (gsi); gsi_next_nonvirtual_phi (&gsi))
    arrivals.safe_push ({ gimple_phi_result (gsi.phi ()),
                          value (PHI_ARG_DEF_FROM_EDGE (gsi.phi (), way)) });
  for (const auto &arrival : arrivals)
    define (arrival.first, arrival.second);
  execute_sequence (bb_seq (way->dest));
  inputs.work++;
  return is_stuck ? NULL : branch (way->dest);
}

edge
executor::run (class loop *loop, edge entry)
{
  unsigned long end = inputs.work + 2UL * BP_MAX_VERIFIED_STATEMENTS;
  edge way = entry;
  while (way && way->dest->index != EXIT_BLOCK
         && (!loop || flow_bb_inside_loop_p (loop, way->dest)))
    way = inputs.work < end ? step (way) : NULL;
  is_doubtful |= !way;
  return way;
}

} // namespace bitperm
