/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "gimple/interpret.h"

namespace bitperm
{

/* How far back to look for what is known of a name from outside.  */
static const unsigned max_depth = 8;

/* A loop that has computed only constants for this many turns is given up.  It
   is a judgement: a little over the turns that skip all of a 32-bit mask.  */
static const unsigned max_idle_steps = 34;

interpreter::interpreter (function *fn, unsigned *budget)
    : translator (&own_arena), memory (fn, &own_arena),
      first_load (num_ssa_names), fn (fn), budget (budget)
{
}

interpreter::cell *
interpreter::find (unsigned version)
{
  cell *inner = running ? running->cells.get (version) : NULL;
  return inner ? inner : cells.get (version);
}

void
interpreter::lookup (const void *context, unsigned version, bp_map *map)
{
  const cell *found
      = const_cast<interpreter *> (static_cast<const interpreter *> (context))
            ->find (version);
  bp_map_fill (map, 0, BP_OPAQUE);
  if (found)
    std::copy_n (found->bits, map->width = found->width, map->bit);
}

void
interpreter::evaluate (const bp_expr *expr, bp_map *map)
{
  bp_scope scope = { lookup, this };
  bp_evaluate (expr, &scope, map);
}

interpreter::cell &
interpreter::define (tree name)
{
  bool existed;
  cell &found = (running && !depth ? running->cells : cells)
                    .get_or_insert (SSA_NAME_VERSION (name), &existed);
  unsigned width = width_of_type (TREE_TYPE (name));
  if (!existed)
    found = { width, BP_NEW (arena, bp_bit, width), NULL_TREE };
  return found;
}

void
interpreter::set (tree name, const bp_map *map)
{
  cell &target = define (name);
  uint64_t word;
  std::copy_n (map->bit, target.width, target.bits);
  target.known = bp_map_to_word (map, &word)
                     ? build_int_cstu (TREE_TYPE (name), word)
                     : NULL_TREE;
}

void
interpreter::set (tree name, tree known)
{
  cell &target = define (name);
  target.known = known;
  bp_mask value = TREE_CODE (known) == INTEGER_CST
                      ? mask_of_number (wi::to_wide (known))
                      : bp_mask ();
  for (unsigned i = 0; i < target.width; i++)
    target.bits[i] = TREE_CODE (known) == INTEGER_CST
                         ? (bp_bit)bp_mask_test (&value, i)
                         : (bp_bit)BP_OPAQUE;
}

void
interpreter::bind (tree name, tree argument)
{
  bp_map map;
  if (is_gimple_min_invariant (argument))
    set (name, argument);
  else if (TREE_CODE (argument) == SSA_NAME
           && width_of_type (TREE_TYPE (name)))
    {
      map_of_leaf (argument, &map);
      set (name, &map);
    }
}

/* NAME is from outside.  See through its definition if that only moves
   bits.  */
void
interpreter::learn (tree name)
{
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  bp_map map;
  /* A name from inside is set before it is read.  */
  BP_ASSUME (!running || !gimple_bb (stmt) || !is_inside (gimple_bb (stmt)));
  depth++;
  const bp_expr *expr
      = depth < max_depth && fn == cfun ? translate (stmt) : NULL;
  if (expr)
    evaluate (expr, &map);
  if (fn != cfun || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name))
    bp_map_fill (&map, width_of_type (TREE_TYPE (name)), BP_OPAQUE);
  else if (!expr || !bp_map_only_moves (&map))
    map_of_leaf (name, &map);
  set (name, &map);
  depth--;
}

const bp_expr *
interpreter::name (tree name)
{
  unsigned width = width_of_type (TREE_TYPE (name));
  if (width && !find (SSA_NAME_VERSION (name)))
    learn (name);
  return bp_expr_value (arena, width_of_lane (TREE_TYPE (name)),
                        SSA_NAME_VERSION (name));
}

void
interpreter::map_of (tree x, bp_map *map)
{
  unsigned width = width_of_type (TREE_TYPE (x));
  if (TREE_CODE (x) == INTEGER_CST && width)
    {
      bp_mask value = mask_of_number (wi::to_wide (x));
      bp_map_constant (map, width, &value);
      return;
    }
  bp_map_fill (map, width, BP_OPAQUE);
  if (TREE_CODE (x) != SSA_NAME || !width)
    return;
  if (!find (SSA_NAME_VERSION (x)))
    learn (x);
  lookup (this, SSA_NAME_VERSION (x), map);
}

/* X as a constant or an address; null if it changes in the run.  */
tree
interpreter::known (tree x)
{
  const cell *found
      = TREE_CODE (x) == SSA_NAME ? find (SSA_NAME_VERSION (x)) : NULL;
  if (found
      && (found->known
          || (running && running->cells.get (SSA_NAME_VERSION (x)))))
    return found->known;
  return TREE_CODE (x) != SSA_NAME
                 || (fn == cfun && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (x))
             ? x
             : NULL_TREE;
}

tree
interpreter::constant (tree x)
{
  tree value = known (x);
  return value && is_gimple_min_invariant (value) ? value : NULL_TREE;
}

tree
interpreter::substitute (tree x, void *context)
{
  tree value = static_cast<interpreter *> (context)->known (x);
  return value ? value : x;
}

/* The first reason is the most particular.  */
bool
interpreter::require (bool holds, bp_reason otherwise)
{
  if (!holds && !refusal)
    refusal = otherwise;
  return holds;
}

bool
interpreter::load_outer (gassign *stmt, tree reference)
{
  tree name, result = gimple_assign_lhs (stmt),
             base = get_base_address (reference);
  ssa_op_iter iterator;
  FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_USE)
    if (!known (name))
      return false;
  if (!running || fn != cfun || running->is_speculating || !base
      || !width_of_type (TREE_TYPE (result))
      || (TREE_CODE (base) == MEM_REF
              ? !is_gimple_mem_ref_addr (TREE_OPERAND (base, 0))
              : !DECL_P (base)))
    return false;
  unsigned n = loads.length ();
  for (unsigned old = n; old-- && loads[old].loop == running->loop;)
    n = operand_equal_p (loads[old].reference, reference)
                && TREE_TYPE (loads[old].reference) == TREE_TYPE (reference)
            ? old
            : n;
  if (n == loads.length ())
    loads.safe_push ({ reference, stmt, running->loop });
  bp_map map;
  bp_map_source (&map, width_of_type (TREE_TYPE (result)), first_load + n);
  set (result, &map);
  return require (n < BP_MAX_LOOP_LOADS, BP_TOO_MANY_LOADS);
}

bool
interpreter::load (gassign *stmt)
{
  tree result = gimple_assign_lhs (stmt);
  tree reference = simplify_replace_tree (gimple_assign_rhs1 (stmt), NULL_TREE,
                                          NULL_TREE, substitute, this);
  tree value = is_gimple_min_invariant (reference)
                   ? reference
                   : fold_constant_load (reference);
  bp_map map;
  if (value && is_gimple_min_invariant (value)
      && useless_type_conversion_p (TREE_TYPE (result), TREE_TYPE (value)))
    set (result, value);
  else if (memory.read (reference, &map)
           && (running || bp_map_only_moves (&map)))
    set (result, &map);
  else
    return load_outer (stmt, reference);
  return true;
}

bool
interpreter::store (gassign *stmt)
{
  tree value = gimple_assign_rhs1 (stmt);
  tree reference = simplify_replace_tree (gimple_assign_lhs (stmt), NULL_TREE,
                                          NULL_TREE, substitute, this);
  if (running && running->is_speculating)
    return false;
  if (!is_gimple_reg_type (TREE_TYPE (value)) || TREE_CLOBBER_P (value))
    return memory.initialise (reference, value);
  bp_map map;
  map_of (value, &map);
  if (memory.write (reference, &map))
    return true;
  require (!(memory.is_full && running && running->has_moved_bits),
           BP_TOO_MANY_LOCALS);
  return false;
}

/* GCC's own folder has division, addresses, and all else on constants.  */
bool
interpreter::fold (gimple *stmt)
{
  tree name, result = gimple_get_lhs (stmt), value;
  ssa_op_iter iterator;
  if (is_gimple_assign (stmt)
      && gimple_assign_rhs_code (stmt) == POINTER_PLUS_EXPR)
    {
      tree base = known (gimple_assign_rhs1 (stmt)),
           offset = constant (gimple_assign_rhs2 (stmt));
      if (!base || !offset || TREE_CODE (offset) != INTEGER_CST)
        return false;
      tree byte = build_qualified_type (
          char_type_node, ENCODE_QUAL_ADDR_SPACE (TYPE_ADDR_SPACE (
                              TREE_TYPE (TREE_TYPE (result)))));
      tree place
          = fold_build2 (MEM_REF, byte, base,
                         fold_convert (build_pointer_type (byte), offset));
      set (result, build1 (ADDR_EXPR, TREE_TYPE (result), place));
      return true;
    }
  FOR_EACH_SSA_TREE_OPERAND (name, stmt, iterator, SSA_OP_USE)
    if (!constant (name))
      return false;
  static interpreter *folding;
  folding = this;
  value = gimple_fold_stmt_to_constant_1 (
      stmt, [] (tree x) { return substitute (x, folding); });
  if (!value || !is_gimple_min_invariant (value) || TREE_OVERFLOW_P (value))
    return false;
  set (result, value);
  return true;
}

/* What STMT assigns or tests, or null.  */
const bp_expr *
interpreter::expr_of (gimple *stmt)
{
  if (const bp_expr **known = running->exprs.get (stmt))
    return *known;
  const bp_expr *expr
      = is_a<gcond *> (stmt) ? translate_condition (as_a<gcond *> (stmt))
        : VECTOR_TYPE_P (TREE_TYPE (gimple_get_lhs (stmt))) ? NULL
                                                            : translate (stmt);
  running->exprs.put (stmt, expr);
  return expr;
}

bool
interpreter::execute (gimple *stmt)
{
  tree result = gimple_get_lhs (stmt);
  if (!result || gimple_has_side_effects (stmt)
      || stmt_could_throw_p (fn, stmt)
      || is_exempt_scope (gimple_block (stmt)))
    return gimple_clobber_p (stmt) && store (as_a<gassign *> (stmt));
  if (gimple_vuse (stmt))
    return gimple_assign_single_p (stmt)
           && (TREE_CODE (result) == SSA_NAME
                   ? load (as_a<gassign *> (stmt))
                   : store (as_a<gassign *> (stmt)));
  if (fold (stmt))
    return true;
  const bp_expr *expr = BP_ASSUME (running) ? expr_of (stmt) : NULL;
  bp_map map;
  if (!expr)
    return false;
  evaluate (expr, &map);
  set (result, &map);
  return running->has_moved_bits = true;
}

bool
interpreter::observe (gimple *stmt)
{
  if (!BP_ASSUME (!has_run (gimple_bb (stmt))))
    return false;
  memory.begin ();
  tree base = gimple_assign_single_p (stmt) && gimple_vuse (stmt)
                  ? get_base_address (gimple_op (stmt, !gimple_vdef (stmt)))
                  : NULL_TREE;
  if (base && auto_var_p (base) && execute (stmt))
    {
      /* A value is made and stored.  A bit-field is also loaded, cleared,
         shifted and merged.  */
      tree place = gimple_assign_lhs (stmt);
      bool is_field = TREE_CODE (place) == COMPONENT_REF
                      && DECL_BIT_FIELD (TREE_OPERAND (place, 1));
      bp_locals_charge (&memory.bits, memory.writes, is_field ? 6 : 2);
      return true;
    }
  if (gimple_vdef (stmt))
    memory.forget_clobbered_by (stmt);
  return false;
}

bool
interpreter::execute_block (basic_block bb)
{
  for (gimple_stmt_iterator gsi = gsi_start_nondebug_after_labels_bb (bb);
       !gsi_end_p (gsi); gsi_next_nondebug (&gsi))
    {
      gimple *stmt = gsi_stmt (gsi);
      bp_spend (BP_WORK_STATEMENT, 1);
      if (!require (*budget, BP_RUN_TOO_LONG)
          || !require (bp_has_budget (), BP_OUT_OF_BUDGET))
        return false;
      --*budget;
      ops++;
      if (!is_ctrl_stmt (stmt) && gimple_code (stmt) != GIMPLE_PREDICT
          && !require (execute (stmt), BP_UNKNOWN_STATEMENT))
        return false;
    }
  return true;
}

/* Set the PHIs at the end of TAKEN.  If OTHERWISE is not null, that edge is
   taken instead unless CONDITION is one.  */
bool
interpreter::enter (edge taken, edge otherwise, bp_bit condition)
{
  struct arrival
  {
    tree name, known;
    /* width_of_type allows a double word at most.  */
    bp_bit bits[128];
  };
  auto_vec<arrival, 8> arrivals;
  bp_map map, other;
  for (gphi_iterator gsi = gsi_start_nonvirtual_phis (taken->dest);
       !gsi_end_p (gsi); gsi_next_nonvirtual_phi (&gsi))
    {
      tree name = gimple_phi_result (gsi.phi ()),
           x = PHI_ARG_DEF_FROM_EDGE (gsi.phi (), taken);
      tree value = otherwise                          ? NULL_TREE
                   : width_of_type (TREE_TYPE (name)) ? constant (x)
                                                      : known (x);
      map_of (x, &map);
      if (otherwise)
        {
          map_of (PHI_ARG_DEF_FROM_EDGE (gsi.phi (), otherwise), &other);
          bp_map_select (&map, condition, &other);
        }
      /* A value that is lost now stays lost, so give up at once.  */
      bp_mask lost = bp_map_find (&map, BP_OPAQUE);
      if (!value && (!map.width || bp_mask_count (&lost)))
        return false;
      std::copy_n (map.bit, map.width,
                   arrivals.safe_push ({ name, value })->bits);
    }
  for (const arrival &each : arrivals)
    {
      std::copy_n (each.bits,
                   map.width = width_of_type (TREE_TYPE (each.name)), map.bit);
      if (each.known)
        set (each.name, each.known);
      else
        set (each.name, &map);
    }
  return true;
}

bool
interpreter::is_inside (basic_block bb) const
{
  return bb->index != EXIT_BLOCK
         && (!loop_outer (running->loop)
             || flow_bb_inside_loop_p (running->loop, bb));
}

/* Run the block at the end of ARM if it has no other way in, and return the
   edge by which the arm joins the other.  */
edge
interpreter::speculate (edge arm)
{
  if (!single_pred_p (arm->dest) || !is_inside (arm->dest))
    return arm;
  running->is_speculating = true;
  bool ran = single_succ_p (arm->dest) && enter (arm, NULL, BP_ONE)
             && execute_block (arm->dest);
  running->is_speculating = false;
  return ran ? single_succ_edge (arm->dest) : NULL;
}

/* Leave BB, set the PHIs of the next block if it is inside, and return the
   edge to it.  */
edge
interpreter::advance (basic_block bb)
{
  gcond *test = safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (bb)));
  edge taken = single_succ_p (bb) ? single_succ_edge (bb) : NULL,
       otherwise = NULL;
  bp_map outcome;
  outcome.bit[0] = BP_ONE;
  if (test)
    {
      tree a = constant (gimple_cond_lhs (test)),
           b = constant (gimple_cond_rhs (test));
      tree folded = a && b ? fold_binary (gimple_cond_code (test),
                                          boolean_type_node, a, b)
                           : NULL_TREE;
      outcome.bit[0] = !folded || TREE_CODE (folded) != INTEGER_CST
                           ? (bp_bit)BP_OPAQUE
                           : integer_nonzerop (folded);
      if (const bp_expr *expr = folded ? NULL : expr_of (test))
        evaluate (expr, &outcome);
      extract_true_false_edges_from_block (bb, &taken, &otherwise);
    }
  if (bp_is_constant (outcome.bit[0]))
    {
      taken = outcome.bit[0] ? taken : otherwise;
      otherwise = NULL;
    }
  else if (outcome.bit[0] == BP_OPAQUE || !(taken = speculate (taken))
           || !(otherwise = speculate (otherwise))
           || taken->dest != otherwise->dest || !is_inside (taken->dest))
    return NULL;
  if (!taken || taken->flags & EDGE_COMPLEX)
    return NULL;
  unsigned steps = running->steps
      += taken->dest->loop_father->header == taken->dest;
  if (!require (steps <= max_idle_steps || running->has_moved_bits
                    || memory.writes,
                BP_ONLY_COUNTS))
    return NULL;
  return require (steps <= BP_MAX_LOOP_STEPS, BP_TOO_MANY_TURNS)
                 && (!is_inside (taken->dest)
                     || enter (taken, otherwise, outcome.bit[0]))
             ? taken
             : NULL;
}

bool
interpreter::has_run (basic_block bb)
{
  class loop *loop = bb->loop_father;
  while (loop && !finished.contains (loop))
    loop = loop_outer (loop);
  return loop;
}

void
interpreter::keep_results ()
{
  for (auto entry : running->cells)
    if (fn != cfun || is_used_after (ssa_name (entry.first), running->loop))
      cells.put (*results.safe_push (entry.first), entry.second);
  bp_locals_charge (&memory.bits, memory.writes, ops);
  finished.add (last_loop = running->loop);
}

edge
interpreter::run (class loop *loop, edge entry)
{
  if (!BP_ASSUME (!has_run (entry->dest)))
    return NULL;
  run_state state;
  state.loop = loop ? loop : loops_for_fn (fn)->tree_root;
  running = &state;
  ops = 0;
  refusal = BP_ACCEPTED;
  memory.begin ();
  old_loads = loads.length ();
  results.truncate (0);
  last_loop = NULL;
  edge way = enter (entry, NULL, BP_ONE) ? entry : NULL;
  while (way && is_inside (way->dest))
    way = execute_block (way->dest) ? advance (way->dest) : NULL;
  for (unsigned n = old_loads; n < loads.length (); n++)
    way = memory.used_by (loads[n].stmt) ? NULL : way;
  if (require (way, BP_UNKNOWN_PATH))
    keep_results ();
  else
    undo ();
  running = NULL;
  return way;
}

void
interpreter::undo ()
{
  for (unsigned version : results)
    cells.remove (version);
  if (last_loop)
    finished.remove (last_loop);
  loads.truncate (old_loads);
  memory.forget ();
}

} // namespace bitperm
