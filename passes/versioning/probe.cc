/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finding the running CPU's levels.

   Each file has a word for them, which is zero until some call has run the
   probe.  So nothing has to be set up, and threads that race store the same
   value.  */

#include "glue/satellite.h"
#include "versioning/dispatch.h"

namespace bitperm
{

static tree
level_word ()
{
  /* The symbol table keeps it from the garbage collector.  */
  static tree word;
  if (!word)
    {
      word
          = build_decl (UNKNOWN_LOCATION, VAR_DECL,
                        get_identifier ("bitperm.levels"), unsigned_type_node);
      TREE_STATIC (word) = TREE_USED (word) = TREE_ADDRESSABLE (word) = true;
      DECL_ARTIFICIAL (word) = DECL_IGNORED_P (word) = true;
      SET_DECL_ASSEMBLER_NAME (word, DECL_NAME (word));
      varpool_node::finalize_decl (word);
    }
  /* One instruction loads or stores it, just once.  */
  tree access = build2 (
      MEM_REF, build_qualified_type (unsigned_type_node, TYPE_QUAL_VOLATILE),
      build_fold_addr_expr (word),
      build_int_cst (build_pointer_type (unsigned_type_node), 0));
  TREE_THIS_VOLATILE (access) = TREE_SIDE_EFFECTS (access) = true;
  return access;
}

static tree
make_probe (location_t location)
{
  auto_vec<tree> no_arguments;
  satellite probe ({ "bitperm_probe", NULL, location, unsigned_type_node,
                     no_arguments, false });
  gimple_seq seq = NULL;
  hash_set<basic_block> made;
  flow_writer out (probe.first, &seq, location, made);
  tree holds[n_cpu_levels], set = build_one_cst (unsigned_type_node);
  build_level_tests (&seq, holds);
  for (unsigned n = 0; n < n_cpu_levels; n++)
    set = gimple_build (
        &seq, BIT_IOR_EXPR, unsigned_type_node, set,
        gimple_build (&seq, MULT_EXPR, unsigned_type_node,
                      gimple_convert (&seq, unsigned_type_node, holds[n]),
                      level_bit (n)));
  build_move (&seq, level_word (), set);
  out.flush ();
  return probe.finish (out.current, set, WIPES_NOTHING);
}

tree
write_level_query (flow_writer &out, tree *remembered)
{
  gcall *call
      = gimple_build_call (make_probe (bare_location (out.location)), 0);
  gimple_call_set_lhs (call, make_ssa_name (unsigned_type_node));
  *remembered = build_move (out.front, NULL_TREE, level_word ());
  basic_block before = out.current, join = out.new_block (before->count);
  out.branch (EQ_EXPR, *remembered, build_zero_cst (unsigned_type_node), join,
              profile_probability::very_unlikely ().guessed ());
  gimple_seq_add_stmt_without_update (out.front, call);
  out.flush ();
  edge probed = make_single_succ_edge (out.current, join, EDGE_FALLTHRU);
  gphi *phi = create_phi_node (make_ssa_name (unsigned_type_node), join);
  add_phi_arg (phi, *remembered, find_edge (before, join), UNKNOWN_LOCATION);
  add_phi_arg (phi, gimple_call_lhs (call), probed, UNKNOWN_LOCATION);
  out.current = join;
  return gimple_phi_result (phi);
}

} // namespace bitperm
