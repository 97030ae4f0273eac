/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The one price of old GIMPLE: what GCC would make of each statement by
   itself.  A scalar is priced as in a region, and a vector by its row or by a
   trial expansion.  */

#include "gimple/gimple-passes.h"

extern "C"
{
#include "kernel/kernel.h"
}

namespace bitperm
{
namespace
{

/* It looks no further than the operands.  */
struct shallow_reader final : translator
{
  using translator::translator;
  const bp_expr *
  name (tree name) final
  {
    return bp_expr_value (arena, width_of_lane (TREE_TYPE (name)), 0);
  }
};

const bp_price simple = { 1, 1, 3, BP_UNTIED, BP_SIMPLE },
               one_vector = { 1, 1, 4, BP_UNTIED, BP_VECTOR };

unsigned
bits_of (const_tree type)
{
  return VECTOR_MODE_P (TYPE_MODE (type)) ? 8 * int_size_in_bytes (type) : 0;
}

bp_price
price_of_scalar (const bp_machine *words, gimple *stmt)
{
  bp_arena arena = {};
  shallow_reader reader (&arena);
  const bp_expr *expr = reader.translate (stmt);
  bp_price price
      = expr ? bp_estimate_price (words, expr)
        : gimple_assign_cast_p (stmt) || gimple_assign_single_p (stmt)
            ? bp_price ()
            : simple;
  bp_release (&arena);
  return price;
}

bp_price
price_of_vector (const bp_machine *vectors, gassign *stmt)
{
  tree type = TREE_TYPE (gimple_assign_lhs (stmt)),
       a = gimple_assign_rhs1 (stmt), b = gimple_assign_rhs2 (stmt);
  tree_code code = gimple_assign_rhs_code (stmt);
  unsigned width = bits_of (type), lanes = count_lanes (type);
  if (gimple_assign_cast_p (stmt) || code == SSA_NAME)
    return bp_price_plain (vectors, BP_RENAMING);
  if (!width || !vectors->word_bits)
    return VECTOR_BOOLEAN_TYPE_P (type) ? one_vector
                                        : bp_price_scalarised (lanes);
  switch (code)
    {
    case VEC_PACK_TRUNC_EXPR:
      return bp_price_packing (vectors, width);
    case VEC_UNPACK_LO_EXPR:
    case VEC_UNPACK_HI_EXPR:
    case VEC_COND_EXPR:
      return bp_price_plain (vectors, BP_SPREADING);
    case BIT_INSERT_EXPR:
      return bp_price_plain (vectors, BP_INSERTION);
    case CONSTRUCTOR:
      return bp_price_construction (
          uniform_vector_p (a) ? 1 : CONSTRUCTOR_NELTS (a));
    case VEC_PERM_EXPR:
      return TREE_CODE (gimple_assign_rhs3 (stmt)) == VECTOR_CST
                     && types_compatible_p (type, TREE_TYPE (a))
                 ? price_of_expansion (vectors, stmt)
                 : one_vector;
    default:
      break;
    }
  bp_op op = op_of (code, type);
  if (!b || !VECTOR_INTEGER_TYPE_P (type) || op == BP_OP_COUNT
      || op == BP_QUOTIENT)
    return one_vector;
  if (bp_op_is (op, BP_SHIFTS | BP_ROTATES) && VECTOR_TYPE_P (TREE_TYPE (b)))
    return uniform_integer_cst_p (b)
               ? bp_price_plain (vectors, BP_UNIFORM_SHIFT)
               : bp_price_shift_by_lane (vectors, width, width / lanes);
  return VECTOR_TYPE_P (TREE_TYPE (b)) || TREE_CODE (b) == INTEGER_CST
             ? price_of_expansion (vectors, stmt)
             : one_vector;
}

/* PART is a BIT_FIELD_REF of a vector, which STMT takes.  */
bp_price
price_of_part (const bp_machine *vectors, gassign *stmt, tree part)
{
  unsigned width = bits_of (TREE_TYPE (TREE_OPERAND (part, 0))),
           bits = tree_to_uhwi (TREE_OPERAND (part, 1)),
           at = tree_to_uhwi (TREE_OPERAND (part, 2));
  use_operand_p use;
  gimple *user;
  /* A store may take any lane straight from its vector.  */
  if (width && single_imm_use (gimple_assign_lhs (stmt), &use, &user)
      && gimple_store_p (user) && bits <= 64
      && bp_find_store (vectors, 128, bits, 1))
    return bp_price_plain (vectors, BP_RENAMING);
  at = BYTES_BIG_ENDIAN && width ? width - bits - at : at;
  return bp_price_plain (
      vectors, at || INTEGRAL_TYPE_P (TREE_TYPE (gimple_assign_lhs (stmt)))
                   ? BP_EXTRACTION
                   : BP_RENAMING);
}

} // namespace

bp_price
price_of_access (bp_class kind, unsigned bits, bool is_field)
{
  /* A bit-field is shifted and masked.  To be stored, it is also merged with
     what is there.  */
  unsigned char moves = MIN (CEIL (bits, MAX (8U * MOVE_MAX, 128U)), 128U),
                ops = moves
                      + (!is_field          ? 0
                         : kind == BP_STORE ? 4
                                            : 1);
  return { ops, moves, 4, BP_UNTIED, kind };
}

bp_price
price_of (const bp_machine *words, const bp_machine *vectors, gimple *stmt)
{
  tree result = gimple_get_lhs (stmt),
       type = result ? TREE_TYPE (result) : void_type_node;
  gassign *assignment = dyn_cast<gassign *> (stmt);
  bool is_vector = VECTOR_TYPE_P (type);
  if (gimple_clobber_p (stmt)
      || !(assignment || is_gimple_call (stmt) || is_a<gcond *> (stmt)))
    return {};
  /* The only builtins that load vectors are gathers, which load each lane by
     itself.  */
  if (!assignment && is_vector && gimple_vuse (stmt)
      && !gimple_call_internal_p (stmt))
    {
      unsigned char lanes = count_lanes (type);
      return { (unsigned char)(lanes + 1), lanes, 6, BP_UNTIED, BP_LOAD };
    }
  if (!assignment)
    return is_vector ? one_vector : price_of_scalar (words, stmt);
  tree x = gimple_assign_rhs1 (stmt);
  if (gimple_vuse (stmt))
    {
      bp_class kind = gimple_vdef (stmt) ? BP_STORE : BP_LOAD;
      tree place = gimple_vdef (stmt) ? result : x;
      return bits_of (type) > 64
                 ? bp_price_access (vectors, kind, bits_of (type),
                                    bits_of (type), 0)
                 : price_of_access (kind,
                                    8 * MAX (int_size_in_bytes (type), 1),
                                    is_bit_field (place));
    }
  if (TREE_CODE (x) == BIT_FIELD_REF
      && VECTOR_TYPE_P (TREE_TYPE (TREE_OPERAND (x, 0))))
    return price_of_part (vectors, assignment, x);
  return is_vector ? price_of_vector (vectors, assignment)
                   : price_of_scalar (words, stmt);
}

bool
is_bit_field (tree reference)
{
  return TREE_CODE (reference) == COMPONENT_REF
         && DECL_BIT_FIELD (TREE_OPERAND (reference, 1));
}

} // namespace bitperm
