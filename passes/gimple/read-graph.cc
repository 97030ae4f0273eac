/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "gimple/read-graph.h"

namespace bitperm
{

/* Twice the largest expression that rotate/count.c takes.  */
static const unsigned max_around = 96;

const bp_expr *
graph_reader::name (tree name)
{
  if (queue)
    {
      if (queue->length () < max_around && !unread.add (name))
        queue->safe_push (name);
      return bp_expr_value (arena, width_of_lane (TREE_TYPE (name)), 0);
    }
  if (unread.contains (name))
    read_definition (name);
  bp_value *value = value_of (name);
  if (!value
      || (loop && gimple_bb (SSA_NAME_DEF_STMT (name))->loop_father != loop))
    value = inputs.get_or_insert (name);
  if (!value)
    {
      bp_map map;
      map_of_leaf (name, &map);
      inputs.put (name, value = bp_graph_add_input (&graph, map.width, 0));
      value->known_zeros = bp_map_find (&map, BP_ZERO);
      value->is_argument = SSA_NAME_IS_DEFAULT_DEF (name);
      place_in_loop (value, name);
      names.safe_push (name);
    }
  return bp_expr_value (arena, value->width, value->id);
}

const bp_expr *
graph_reader::translate_definition (tree name, gcond **guard)
{
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  if (is_exempt_scope (gimple_block (stmt))
      || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (name)
      || graph.n_values > BP_MAX_VALUES)
    return NULL;
  const bp_expr *expr = is_a<gphi *> (stmt)
                            ? translate_phi (as_a<gphi *> (stmt), guard)
                            : translate (stmt);
  return *guard && is_exempt_scope (gimple_block (*guard)) ? NULL : expr;
}

void
graph_reader::read_definition (tree name)
{
  gcond *guard = NULL;
  unread.remove (name);
  const bp_expr *expr = translate_definition (name, &guard);
  if (!expr)
    return;
  bp_value *value = (loop ? bp_graph_add_statement : bp_graph_link_statement) (
      &graph, expr, ++position);
  place_in_loop (value, name);
  value->is_branch = guard;
  /* GCC's knowledge of a name, and its overflows, cover every bit.  */
  bp_mask_fill (&value->demanded, value->width);
  names.safe_push (name);
  statements.put (name, value);
  readers.add (SSA_NAME_DEF_STMT (name));
  if (guard)
    readers.add (guard);
}

void
graph_reader::note_escapes ()
{
  use_operand_p use;
  imm_use_iterator iterator;
  for (unsigned id = 0; id < graph.n_values; id++)
    FOR_EACH_IMM_USE_FAST (use, iterator, names[id])
      if (!is_gimple_debug (USE_STMT (use))
          && (!readers.contains (USE_STMT (use))
              || (loop && graph.value[id]->expr
                  && gimple_bb (USE_STMT (use))->loop_father
                         != gimple_bb (SSA_NAME_DEF_STMT (names[id]))
                                ->loop_father)))
        {
          bp_value_escape (graph.value[id], BP_AFTER_GRAPH, 0, BP_MAX_WIDTH);
          break;
        }
}

void
graph_reader::read_function (function *fn)
{
  auto_vec<basic_block> blocks;
  list_in_order (fn, blocks);
  calculate_dominance_info (CDI_DOMINATORS);
  auto read = [this] (tree result) {
    if (result && TREE_CODE (result) == SSA_NAME
        && width_of_type (TREE_TYPE (result)))
      read_definition (result);
  };
  for (basic_block bb : blocks)
    {
      loop = bb->loop_father;
      /* A branch stays if its arms change memory.  */
      for (gphi_iterator gsi = gsi_start_phis (bb);
           !gsi_end_p (gsi) && loop->header != bb && !get_virtual_phi (bb);
           gsi_next (&gsi))
        read (gimple_phi_result (gsi.phi ()));
      for (gimple *stmt : statements_of (bb))
        read (gimple_get_lhs (stmt));
    }
  note_escapes ();
}

void
graph_reader::read_around (tree root)
{
  calculate_dominance_info (CDI_DOMINATORS);
  /* Breadth first, so that a long operand does not crowd out the count.  */
  auto_vec<tree> nearest;
  queue = &nearest;
  name (root);
  for (unsigned n = 0; n < nearest.length (); n++)
    {
      gcond *guard = NULL;
      translate_definition (nearest[n], &guard);
    }
  queue = NULL;
  name (root);
  note_escapes ();
  for (unsigned id = 0; id < graph.n_values; id++)
    {
      bp_value *value = graph.value[id];
      tree type = TREE_TYPE (names[id]);
      bp_map map;
      map_of_leaf (names[id], &map);
      value->known_zeros = bp_map_find (&map, BP_ZERO);
      value->lanes = VECTOR_TYPE_P (type) ? count_lanes (type) : 0;
      value->is_internal
          = names[id] == root
            || !is_available_at (names[id], SSA_NAME_DEF_STMT (root))
            || (value->lanes ? value->width != width_of_lane (TREE_TYPE (root))
                             : !type_has_mode_precision_p (type));
    }
}

} // namespace bitperm
