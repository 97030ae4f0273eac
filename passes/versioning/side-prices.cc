/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The price of blocks that GCC has optimised: their statements, and the
   copies, spills and stalls that those bring on each other.  */

#include "glue/plan-table.h"
#include "versioning/sides.h"

namespace bitperm
{
namespace
{

/* A load waits only for the stores that are still queued.  */
const unsigned max_stores_back = 16;

bool
makes_vector (gimple *stmt)
{
  tree result = gimple_get_lhs (stmt);
  return result && VECTOR_MODE_P (TYPE_MODE (TREE_TYPE (result)));
}

bool
resizes_lanes (const side &code)
{
  for (const auto &each : code.blocks)
    for (gimple *stmt = bb_seq (each.first); stmt; stmt = stmt->next)
      if (each.second > 0 && is_gimple_assign (stmt)
          && (gimple_assign_rhs_code (stmt) == VEC_PACK_TRUNC_EXPR
              || gimple_assign_rhs_code (stmt) == VEC_UNPACK_LO_EXPR))
        return true;
  return false;
}

/* In a loop, the steps that make its constants are hoisted.  */
void
charge_plan (const bp_machine *words, gimple *call, bp_cost *cost)
{
  const stored_plan &plan = plan_of (gimple_call_fndecl (call));
  bp_machine machine = plan.machine;
  machine.vectors = &plan.vectors;
  std::vector<bool> varies (gimple_call_num_args (call), true);
  for (const bp_step *step = plan.steps; step < plan.steps + plan.n_steps;
       step++)
    {
      varies.push_back (std::any_of (
          step->input, step->input + BP_STEP_INPUTS,
          [&] (bp_reg reg) { return reg != BP_NO_REG && varies[reg]; }));
      if (varies.back () || !words->place.hoists_constants)
        bp_charge_price (words, cost, bp_step_price (&machine, step));
    }
}

/* Returns which operand STMT overwrites.  */
bp_tie
charge (const bp_machine *words, gimple *stmt, bp_cost *cost)
{
  bool copies = gimple_call_builtin_p (stmt, BUILT_IN_MEMCPY)
                || gimple_call_builtin_p (stmt, BUILT_IN_MEMMOVE);
  bp_price price = {};
  if (is_gimple_call (stmt) && is_plan_builtin (gimple_call_fndecl (stmt)))
    charge_plan (words, stmt, cost);
  else if ((copies || gimple_call_builtin_p (stmt, BUILT_IN_MEMSET))
           && tree_fits_uhwi_p (gimple_call_arg (stmt, 2)))
    {
      unsigned bits
          = 8 * MIN (tree_to_uhwi (gimple_call_arg (stmt, 2)), 1U << 16);
      price = price_of_access (BP_STORE, bits, false);
      if (copies)
        bp_charge_price (words, cost, price_of_access (BP_LOAD, bits, false));
    }
  else
    price = price_of (words, words->vectors, stmt);
  bp_charge_price (words, cost, price);
  return price.tie;
}

/* Whether LOAD takes only a part of its bytes from a recent store.  */
bool
stalls (gimple *load)
{
  HOST_WIDE_INT offset, size, at, stored;
  bool is_reversed;
  tree base = get_ref_base_and_extent_hwi (gimple_assign_rhs1 (load), &offset,
                                           &size, &is_reversed);
  gimple *stmt = load;
  for (unsigned n = 0; base && n < max_stores_back; n++)
    {
      stmt = SSA_NAME_DEF_STMT (gimple_vuse (stmt));
      if (!is_gimple_assign (stmt) || gimple_clobber_p (stmt))
        break;
      tree other = get_ref_base_and_extent_hwi (gimple_assign_lhs (stmt), &at,
                                                &stored, &is_reversed);
      if (other && operand_equal_p (base, other, 0) && at < offset + size
          && offset < at + stored)
        return at > offset || at + stored < offset + size;
    }
  return false;
}

/* Whether STMT overwrites an operand that is LIVE after it.  */
bool
needs_copy (gimple *stmt, bp_tie tie, hash_set<tree> &live)
{
  auto is_needed = [&] (tree x) { return x && live.contains (x); };
  bool first = is_needed (gimple_assign_rhs1 (stmt)),
       second = is_needed (gimple_assign_rhs2 (stmt));
  return tie == BP_TIED_EITHER   ? first && second
         : tie == BP_TIED_SECOND ? second
                                 : tie == BP_TIED_FIRST && first;
}

/* The word of bit-fields that STMT stores one of, or null.  */
tree
word_stored_by (gimple *stmt)
{
  tree place = gimple_store_p (stmt) ? gimple_get_lhs (stmt) : NULL_TREE;
  return place && is_bit_field (place)
             ? DECL_BIT_FIELD_REPRESENTATIVE (TREE_OPERAND (place, 1))
             : NULL_TREE;
}

/* Goes backwards, to know which vectors are live.  */
bp_weighted_cost
price_block (const bp_machine *words, basic_block bb, const_bitmap needed)
{
  bp_weighted_cost all = {};
  hash_set<tree> live;
  tree next_word = NULL_TREE;
  std::vector<gimple *> statements = statements_of (bb);
  std::reverse (statements.begin (), statements.end ());
  for (gimple *stmt : statements)
    {
      if (defined_by (stmt) && !gimple_vdef (stmt)
          && !bitmap_bit_p (needed, (int)SSA_NAME_VERSION (defined_by (stmt))))
        continue;
      /* GCC will merge it with the next, for a shift.  */
      if (word_stored_by (stmt) && word_stored_by (stmt) == next_word)
        {
          bp_add_simple (words, &all.cost, 1, 0);
          continue;
        }
      if (gimple_vdef (stmt))
        next_word = word_stored_by (stmt);
      unsigned before = all.cost.ops;
      bp_tie tie = charge (words, stmt, &all.cost);
      if (!makes_vector (stmt))
        all.loose_ops
            += is_gimple_assign (stmt)
                   ? all.cost.ops - before - (gimple_vuse (stmt) != NULL_TREE)
                   : 0;
      else if (gimple_assign_load_p (stmt) && stalls (stmt))
        bp_charge_stall (words, &all.cost);
      else if (is_gimple_assign (stmt) && needs_copy (stmt, tie, live))
        bp_charge_price (words, &all.cost, { 1, 1, 3, BP_UNTIED, BP_COPY });
      if (makes_vector (stmt) && defined_by (stmt))
        {
          if (live.elements () > words->vectors->scratch_registers
              && all.cost.ops > before && !gimple_vuse (stmt))
            for (bp_class kind : { BP_STORE, BP_LOAD })
              bp_charge_price (words, &all.cost,
                               price_of_access (kind, 128, false));
          live.remove (defined_by (stmt));
        }
      tree name;
      ssa_op_iter iterator;
      FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_USE)
        if (VECTOR_TYPE_P (TREE_TYPE (name)))
          live.add (name);
    }
  return all;
}

} // namespace

bool
has_vectors (basic_block bb)
{
  for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
    if (makes_vector (stmt))
      return true;
  return false;
}

void
find_needed_names (bitmap needed)
{
  auto_vec<gimple *> waiting;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (gimple *stmt : statements_of (bb))
      if (!defined_by (stmt) || gimple_vdef (stmt)
          || gimple_has_side_effects (stmt))
        waiting.safe_push (stmt);
  use_operand_p use;
  ssa_op_iter iterator;
  while (!waiting.is_empty ())
    {
      gimple *stmt = waiting.pop ();
      FOR_EACH_PHI_OR_STMT_USE (use, stmt, iterator, SSA_OP_USE)
        {
          tree x = USE_FROM_PTR (use);
          if (TREE_CODE (x) == SSA_NAME
              && bitmap_set_bit (needed, (int)SSA_NAME_VERSION (x)))
            waiting.safe_push (SSA_NAME_DEF_STMT (x));
        }
    }
}

void
price_side (side &code, const_bitmap needed)
{
  bp_machine words = current_machine (), vectors = current_vector_machine ();
  words.vectors = &vectors;
  vectors.place.keeps_lanes = !resizes_lanes (code);
  for (const auto &each : code.blocks)
    {
      if (each.second == 0)
        continue;
      words.place.hoists_constants = vectors.place.hoists_constants
          = loop_outer (each.first->loop_father);
      bp_weighted_cost own = price_block (&words, each.first, needed);
      own.runs = each.second;
      code.has_vectors |= has_vectors (each.first);
      if (dump_file && own.cost.ops)
        fprintf (dump_file, "  bb %d: %u ops, %g runs\n", each.first->index,
                 own.cost.ops, own.runs);
      code.costs.push_back (own);
    }
}

} // namespace bitperm
