/* Permutations of words that cannot wait for the RTL pass: those spelled with
   branches or with very many statements, which GCC would go on to mangle, and
   those that are best done in the vector registers.

   It runs before the vectoriser, where it keeps loops over memory fit for
   that, and again after it.  What it replaces is left for GCC to delete.  */

#include "gimple/gimple-passes.h"

namespace bitperm
{
namespace
{

/* One graph for the whole function.  No value passes from one loop to another,
   so no rewrite moves work into a loop.  */
class word_reader final : public translator
{
public:
  explicit word_reader (bool may_vectorise)
      : translator (&graph.arena), may_vectorise (may_vectorise)
  {
  }
  ~word_reader () override { bp_graph_clear (&graph); }
  void read (function *fn);

  bp_graph graph = {};
  /* For each value.  */
  auto_vec<tree> names;
  const bool may_vectorise;

private:
  const bp_expr *name (tree name) final;
  void read_statement (gimple *stmt, tree result);
  void note_escapes (bp_value *value);

  hash_map<tree, bp_value *> statements, inputs;
  hash_set<gimple *> readers;
  class loop *loop = NULL;
  unsigned position = 0;
};

const bp_expr *
word_reader::name (tree name)
{
  bp_value **known = statements.get (name);
  bool is_own
      = known && gimple_bb (SSA_NAME_DEF_STMT (name))->loop_father == loop;
  bp_value *value = is_own ? *known : inputs.get_or_insert (name);
  if (!value)
    {
      bp_map map;
      map_of_leaf (name, &map);
      inputs.put (name, value = bp_graph_add_input (&graph, map.width, 0));
      value->known_zeros = bp_map_find (&map, BP_ZERO);
      names.safe_push (name);
    }
  return bp_expr_value (arena, value->width, value->id);
}

void
word_reader::read_statement (gimple *stmt, tree result)
{
  if (!result || TREE_CODE (result) != SSA_NAME
      || !width_of_type (TREE_TYPE (result))
      || is_exempt_scope (gimple_block (stmt))
      || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (result)
      || graph.n_values > BP_MAX_VALUES)
    return;
  gcond *guard = NULL;
  const bp_expr *expr = is_a<gphi *> (stmt)
                            ? translate_phi (as_a<gphi *> (stmt), &guard)
                            : translate (stmt);
  if (!expr || (guard && is_exempt_scope (gimple_block (guard))))
    return;
  bp_value *value = bp_graph_add_statement (&graph, expr, ++position);
  value->is_in_loop = loop_outer (loop);
  /* GCC's knowledge of a name, and its overflows, cover every bit.  */
  bp_mask_fill (&value->demanded, value->width);
  names.safe_push (result);
  statements.put (result, value);
  readers.add (stmt);
  if (guard)
    readers.add (guard);
}

void
word_reader::note_escapes (bp_value *value)
{
  tree name = names[value->id];
  use_operand_p use;
  imm_use_iterator iterator;
  FOR_EACH_IMM_USE_FAST (use, iterator, name)
    if (!is_gimple_debug (USE_STMT (use))
        && (!readers.contains (USE_STMT (use))
            || (value->expr
                && gimple_bb (USE_STMT (use))->loop_father
                       != gimple_bb (SSA_NAME_DEF_STMT (name))->loop_father)))
      return bp_value_escape (value, BP_AFTER_GRAPH, 0, BP_MAX_WIDTH);
}

void
word_reader::read (function *fn)
{
  auto_vec<basic_block> blocks;
  list_in_order (fn, blocks);
  for (basic_block bb : blocks)
    {
      loop = bb->loop_father;
      /* A branch stays if its arms change memory.  */
      for (gphi_iterator gsi = gsi_start_phis (bb);
           !gsi_end_p (gsi) && loop->header != bb && !get_virtual_phi (bb);
           gsi_next (&gsi))
        read_statement (gsi.phi (), gimple_phi_result (gsi.phi ()));
      for (gimple_stmt_iterator gsi = gsi_start_bb (bb); !gsi_end_p (gsi);
           gsi_next (&gsi))
        read_statement (gsi_stmt (gsi), gimple_get_lhs (gsi_stmt (gsi)));
    }
  for (unsigned id = 0; id < graph.n_values; id++)
    note_escapes (graph.value[id]);
}

/* Whether GCC may yet move a loop to a new function.  That would lack this
   one's target attribute, so the target's own instructions have to wait.  */
bool
may_be_outlined ()
{
  return flag_tree_parallelize_loops > 1;
}

bool
commit (void *context, const bp_rewrite *rewrite)
{
  static bp_rewrite portable;
  const word_reader *reader = static_cast<word_reader *> (context);
  const bp_region *region = &rewrite->region;
  tree root = reader->names[region->result[0]->id];
  gimple *stmt = SSA_NAME_DEF_STMT (root);
  for (unsigned n = 0; n < region->problem.n_sources; n++)
    if (!is_available_at (reader->names[region->source[n].value->id], stmt))
      return false;
  draft change;
  if (has_zero_uses (root) || !change.allows (rewrite->description.kind))
    return false;

  class loop *loop = gimple_bb (stmt)->loop_father;
  unsigned lanes
      = reader->may_vectorise ? lanes_in (loop, region->result[0]->width) : 1;
  if (lanes > 1
      && !(rewrite = bp_choose_for_loop (rewrite, &portable,
                                         count_statements (loop), lanes)))
    return false;
  if (reader->may_vectorise && may_be_outlined ()
      && !bp_is_portable (rewrite->region.problem.machine))
    return false;
  auto_vec<tree> sources;
  for (const bp_slice *slice = region->source;
       slice < region->source + region->problem.n_sources; slice++)
    sources.safe_push (build_word_of (&change.seq,
                                      reader->names[slice->value->id],
                                      slice->offset, slice->width));
  tree value = build_plan (&change.seq, TREE_TYPE (root),
                           &rewrite->region.problem, &rewrite->plan, sources);
  change.describe (location_of_definition (root), describe_rewrite (rewrite));
  return value && change.commit (root, value);
}

void
remark (void *context, const bp_value *root, const bp_remark *what)
{
  note_remark (location_of_definition (
                   static_cast<word_reader *> (context)->names[root->id]),
               what);
}

/* Most functions have neither a test of one bit, nor many shifts.  */
bool
looks_promising (function *fn)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    {
      unsigned shifts = 0;
      for (gimple_stmt_iterator gsi = gsi_start_bb (bb); !gsi_end_p (gsi);
           gsi_next (&gsi))
        {
          gimple *stmt = gsi_stmt (gsi);
          tree_code code = is_gimple_assign (stmt)
                               ? gimple_assign_rhs_code (stmt)
                               : ERROR_MARK;
          tree constant = get_gimple_rhs_class (code) == GIMPLE_BINARY_RHS
                              ? gimple_assign_rhs2 (stmt)
                              : NULL_TREE;
          if (code == COND_EXPR
              || (constant && code == BIT_IOR_EXPR
                  && TREE_CODE (constant) == INTEGER_CST
                  && single_pred_p (bb)))
            return true;
          if (code == BIT_AND_EXPR && integer_pow2p (constant)
              && EDGE_COUNT (bb->succs) == 2)
            return true;
          shifts += constant && TREE_CODE (constant) == INTEGER_CST
                    && (code == LSHIFT_EXPR || code == RSHIFT_EXPR
                        || code == MULT_EXPR);
        }
      if (shifts >= 4)
        return true;
    }
  return false;
}

void
rewrite (function *fn, bool may_vectorise)
{
  if (!loops_for_fn (fn) || !looks_promising (fn))
    return;
  calculate_dominance_info (CDI_DOMINATORS);
  bp_machine machine = current_machine (), vectors = current_vector_machine ();
  machine_mode preferred = targetm.vectorize.preferred_simd_mode (QImode);
  bp_lend_vectors (&machine, &vectors,
                   GET_MODE_BITSIZE (preferred).to_constant ());
  word_reader reader (may_vectorise);
  reader.graph.is_early = true;
  reader.read (fn);
  bp_host host = { &reader, commit, remark, dump_file, wants_misses () };
  bp_rewrite_graph (&reader.graph, &machine, &host);
}

} // namespace

void
rewrite_early_words (function *fn)
{
  rewrite (fn, true);
}

void
rewrite_words (function *fn)
{
  rewrite (fn, false);
}

} // namespace bitperm
