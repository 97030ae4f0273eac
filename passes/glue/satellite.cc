/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "glue/satellite.h"
#include "glue/plan-table.h"

namespace bitperm
{
namespace
{

/* One with this attribute belongs to its caller's COMDAT group.  */
const char joins_group[] = "bitperm joins";

/* Those of the caller's attributes that say how to harden, patch or place it.
 */
const char inherited[]
    = "stack_protect no_stack_protector zero_call_used_regs indirect_branch "
      "function_return no_split_stack patchable_function_entry retain section";

/* Lists of fingerprints and functions: those that GCC has been given, and
   those that the current function has made.  */
tree lists[2];
tree &launched = lists[0], &waiting = lists[1];

/* The section that the user has chosen for FUNCTION, or null.  */
const char *
section_of (tree function)
{
  cgraph_node *node = cgraph_node::get (function);
  return node->implicit_section ? NULL : node->get_section ();
}

/* Without its caller's options, it would get those of an LTO link.  */
void
inherit (tree decl, tree caller)
{
  DECL_FUNCTION_SPECIFIC_TARGET (decl)
      = DECL_FUNCTION_SPECIFIC_TARGET (caller);
  DECL_FUNCTION_SPECIFIC_OPTIMIZATION (decl)
      = DECL_FUNCTION_SPECIFIC_OPTIMIZATION (caller);
  DECL_IGNORED_P (decl) = DECL_IGNORED_P (caller);
  DECL_NO_LIMIT_STACK (decl) = DECL_NO_LIMIT_STACK (caller);
  DECL_NO_INSTRUMENT_FUNCTION_ENTRY_EXIT (decl)
      = DECL_NO_INSTRUMENT_FUNCTION_ENTRY_EXIT (caller);
  for (tree each = DECL_ATTRIBUTES (caller); each; each = TREE_CHAIN (each))
    if (bp_list_has (inherited,
                     IDENTIFIER_POINTER (get_attribute_name (each))))
      DECL_ATTRIBUTES (decl) = tree_cons (
          TREE_PURPOSE (each), TREE_VALUE (each), DECL_ATTRIBUTES (decl));
}

void
retarget (tree decl, const char *options)
{
  tree arguments = build_tree_list (
      NULL_TREE, build_string ((int)strlen (options) + 1, options));
  BP_ASSUME (targetm.target_option.valid_attribute_p (
      decl, get_identifier ("target"), arguments, 0));
}

tree
declare (const satellite_head &head, tree caller)
{
  auto_vec<tree> types;
  for (tree argument : head.arguments)
    types.safe_push (POINTER_TYPE_P (TREE_TYPE (argument))
                         ? ptr_type_node
                         : TYPE_MAIN_VARIANT (TREE_TYPE (argument)));
  tree decl = build_decl (
      head.location, FUNCTION_DECL, get_identifier (satellite_mark),
      build_function_type_array (head.result_type, (int)types.length (),
                                 types.address ()));
  TREE_STATIC (decl) = TREE_USED (decl) = TREE_NOTHROW (decl) = true;
  DECL_ARTIFICIAL (decl) = DECL_UNINLINABLE (decl) = true;
  DECL_RESULT (decl)
      = build_decl (head.location, RESULT_DECL, NULL_TREE, head.result_type);
  DECL_ARTIFICIAL (DECL_RESULT (decl)) = true;
  DECL_IGNORED_P (DECL_RESULT (decl)) = true;
  DECL_CONTEXT (DECL_RESULT (decl)) = decl;
  for (unsigned n = types.length (); n--;)
    {
      char name[16];
      snprintf (name, sizeof name, "arg%u", n);
      tree parameter = build_decl (head.location, PARM_DECL,
                                   get_identifier (name), types[n]);
      DECL_ARG_TYPE (parameter) = types[n];
      DECL_ARTIFICIAL (parameter) = TREE_USED (parameter) = true;
      DECL_CONTEXT (parameter) = decl;
      DECL_ARGUMENTS (decl) = chainon (parameter, DECL_ARGUMENTS (decl));
    }
  inherit (decl, caller);
  if (head.target_options)
    retarget (decl, head.target_options);
  return decl;
}

void
print_plan (FILE *file, const stored_plan &plan)
{
  fprintf (file, "plan %d %d\n", plan.low, plan.high);
  for (const bp_step *step = plan.steps; step < plan.steps + plan.n_steps;
       step++)
    {
      fprintf (file, "%p %u %d %" PRIx64 " %" PRIx64, (const void *)step->insn,
               step->width, step->extended, step->i, step->j);
      for (bp_reg input : step->input)
        fprintf (file, " r%d", input);
      for (unsigned at = 0; step->constant && at < step->width; at += 8)
        fprintf (file, " %" PRIx64, bp_mask_word (step->constant, at, 8));
      fputc ('\n', file);
    }
}

/* What a dump leaves out of STMT: a plan, and the bits of a NaN.  */
void
print_details (FILE *file, gimple *stmt)
{
  if (is_gimple_call (stmt) && is_plan_builtin (gimple_call_fndecl (stmt)))
    print_plan (file, plan_of (gimple_call_fndecl (stmt)));
  unsigned char bytes[BP_MAX_WIDTH / 8];
  for (unsigned n = 0; n < gimple_num_ops (stmt); n++)
    if (gimple_op (stmt, n) && CONSTANT_CLASS_P (gimple_op (stmt, n)))
      for (int at
           = native_encode_expr (gimple_op (stmt, n), bytes, sizeof bytes);
           at--;)
        fprintf (file, "%02x", bytes[at]);
}

void
launch (tree entry, tree caller)
{
  tree decl = TREE_VALUE (entry);
  launched = tree_cons (TREE_PURPOSE (entry), decl, launched);
  cgraph_node::add_new_function (decl, true);
  cgraph_node *node = cgraph_node::get (decl);
  if (const char *section = section_of (caller))
    node->set_section (section);
  if (lookup_attribute (joins_group, DECL_ATTRIBUTES (decl)))
    node->add_to_same_comdat_group (cgraph_node::get (caller));
}

} // namespace

target_scope::target_scope (const char *options)
{
  auto_vec<tree> no_arguments;
  targetm.set_current_function (declare (
      { NULL, options, UNKNOWN_LOCATION, void_type_node, no_arguments },
      current_function_decl));
}

target_scope::~target_scope ()
{
  targetm.set_current_function (current_function_decl);
}

satellite::satellite (const satellite_head &head)
    : head (head), caller (current_function_decl),
      decl (declare (head, caller))
{
  push_cfun (NULL);
  first = init_lowered_empty_function (
      decl, true,
      profile_count::from_gcov_type (REG_BR_PROB_BASE).guessed_local ());
  remove_edge (single_succ_edge (first));
  profile_status_for_fn (cfun) = PROFILE_GUESSED;
  cfun->can_throw_non_call_exceptions = false;
  cfun->after_inlining = true;
  cfun->function_start_locus = cfun->function_end_locus = head.location;
  for (tree each = DECL_ARGUMENTS (decl); each; each = DECL_CHAIN (each))
    parameters.safe_push (get_or_create_ssa_default_def (cfun, each));
}

satellite::~satellite () { pop_cfun (); }

/* Its COMDAT group, or null.  A section is all in one group, or in none.  */
tree
satellite::group () const
{
  return head.joins_caller || section_of (caller)
             ? cgraph_node::get (caller)->get_comdat_group ()
             : NULL_TREE;
}

/* All that decides its code, and where that goes.  */
tree
satellite::fingerprint () const
{
  char *text;
  size_t length;
  FILE *file = open_memstream (&text, &length);
  const char *section = section_of (caller);
  fprintf (file, "%p %p %p %s %d %d %d\n",
           (void *)DECL_FUNCTION_SPECIFIC_TARGET (decl),
           (void *)DECL_FUNCTION_SPECIFIC_OPTIMIZATION (decl),
           (void *)group (), section ? section : "", DECL_IGNORED_P (decl),
           DECL_NO_LIMIT_STACK (decl),
           DECL_NO_INSTRUMENT_FUNCTION_ENTRY_EXIT (decl));
  dump_function_to_file (decl, file, TDF_NOUID);
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      print_details (file, stmt);
  fclose (file);
  tree interned = get_identifier_with_length (text, length);
  free (text);
  return interned;
}

tree
satellite::finish (basic_block last, tree result, satellite_wipes wipes)
{
  greturn *stmt = gimple_build_return (result);
  gimple_set_location (stmt, head.location);
  gimple_stmt_iterator end = gsi_last_bb (last);
  gsi_insert_after (&end, stmt, GSI_NEW_STMT);
  make_single_succ_edge (last, EXIT_BLOCK_PTR_FOR_FN (cfun), 0);
  update_max_bb_count ();
  calculate_dominance_info (CDI_DOMINATORS);
  fix_loop_structure (NULL);
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa_only_virtuals);
  free_dominance_info (CDI_DOMINATORS);

  tree &attributes = DECL_ATTRIBUTES (decl);
  attributes
      = tree_cons (get_identifier (satellite_mark),
                   build_tree_list (NULL_TREE, size_int (wipes)), attributes);
  if (group ())
    attributes
        = tree_cons (get_identifier (joins_group), NULL_TREE, attributes);
  tree key = fingerprint ();
  for (tree list : lists)
    if (tree same = purpose_member (key, list))
      return TREE_VALUE (same);
  DECL_NAME (decl) = clone_function_name_numbered (caller, head.suffix);
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  waiting = tree_cons (key, decl, waiting);
  return decl;
}

void
register_satellite_roots (const char *plugin_name)
{
  static ggc_root_tab roots[] = { { lists, ARRAY_SIZE (lists), sizeof (tree),
                                    gt_ggc_mx_tree_node, gt_pch_nx_tree_node },
                                  LAST_GGC_ROOT_TAB };
  register_callback (plugin_name, PLUGIN_REGISTER_GGC_ROOTS, NULL, roots);
}

void
expose_satellite (function *fn)
{
  tree own = lookup_attribute (satellite_mark, DECL_ATTRIBUTES (fn->decl));
  uint64_t wipes = own ? tree_to_uhwi (TREE_VALUE (TREE_VALUE (own))) : 0;
  if (wipes >= WIPES_VECTORS)
    expose_function ();
  if (wipes >= WIPES_WORDS_TOO)
    word_kernels.add (DECL_SOURCE_LOCATION (fn->decl));
}

void
launch_satellites (function *fn)
{
  if (!waiting)
    return;
  hash_set<tree> callees;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (gimple *stmt = bb_seq (bb); stmt; stmt = stmt->next)
      if (is_gimple_call (stmt) && gimple_call_fndecl (stmt))
        callees.add (gimple_call_fndecl (stmt));
  for (tree entry = nreverse (waiting); entry; entry = TREE_CHAIN (entry))
    if (callees.contains (TREE_VALUE (entry)))
      launch (entry, fn->decl);
    else
      release_function_body (TREE_VALUE (entry));
  waiting = NULL_TREE;
}

} // namespace bitperm
