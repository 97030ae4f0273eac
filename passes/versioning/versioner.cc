/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a pass that adds fast paths has to see to, before and after.  */

#include "glue/satellite.h"
#include "versioning/versioning.h"

namespace bitperm
{

location_set fallback_loops;

/* The number of the last function that was given a fast path.  */
static int last_versioned = -1;

void
note_fast_path ()
{
  last_versioned = cfun->funcdef_no;
}

bool
has_fast_path (function *fn)
{
  return fn->funcdef_no == last_versioned;
}

unsigned
kernel_bits (const bp_machine &vectors)
{
  /* -ffloat-store would give vectors of floats slots that no wipe knows of. */
  if (options.avoids_vectors || flag_float_store
      || vectors.least_alignment > 4)
    return 0;
  /* The CPUs with 512 bits that do not cross freely also slow their clocks for
     them.  */
  unsigned most = bp_crosses_freely (&vectors) ? BP_KERNEL_BITS : BP_TURN_BITS;
  return MIN (MIN (vectors.word_bits, vectors.preferred_bits), most);
}

/* Whether a call would overwrite a register that the program has named, or
   has asked to be kept.  */
static bool
has_named_registers ()
{
  unsigned n;
  tree variable;
  FOR_EACH_LOCAL_DECL (cfun, n, variable)
  if (VAR_P (variable) && DECL_HARD_REGISTER (variable))
    return true;
  if (common_deferred_options)
    for (const cl_deferred_option &each :
         *static_cast<vec<cl_deferred_option> *> (common_deferred_options))
      if (each.opt_index == OPT_fcall_saved_)
        return true;
  for (n = 0; n < FIRST_PSEUDO_REGISTER; n++)
    if (fixed_regs[n] && FUNCTION_ARG_REGNO_P (n)
        && TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], n))
      return true;
  return false;
}

/* GCC keeps no record of a target attribute's ban on what the flags lack.  */
static bool
bans_instructions ()
{
  for (tree each = DECL_ATTRIBUTES (cfun->decl);
       (each = lookup_attribute ("target", each)); each = TREE_CHAIN (each))
    for (tree text = TREE_VALUE (each); text; text = TREE_CHAIN (text))
      if (TREE_CODE (TREE_VALUE (text)) == STRING_CST
          && (strstr (TREE_STRING_POINTER (TREE_VALUE (text)), "no-")
              || strstr (TREE_STRING_POINTER (TREE_VALUE (text)),
                         "general-regs-only")))
        return true;
  return false;
}

unsigned
allowed_levels ()
{
  /* Any call could jump to a nonlocal label.  A name in quotes takes no
   * suffix.  */
  if (!options.levels || cfun->has_nonlocal_label
      || strchr (IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (cfun->decl)), '"')
      || has_named_registers () || bans_instructions ())
    return 0;
  unsigned set = 0;
  for (unsigned n = 0; n < n_cpu_levels; n++)
    set |= (options.levels >> n & 1 && may_add_level (n)) << n;
  return set;
}

level_machines::level_machines (unsigned level) : level (level)
{
  const bp_tuning *tuning = current_machine ().tuning;
  std::vector<int64_t> conventions = list_conventions ();
  target_scope scope (cpu_levels[level].options);
  keeps_conventions = list_conventions () == conventions;
  words = current_machine ();
  vectors = current_vector_machine ();
  /* Its prices are compared with those of the caller's code.  */
  words.tuning = vectors.tuning = tuning;
  vector_bits = kernel_bits (vectors);
}

const std::vector<level_machines> &
versioner::levels ()
{
  for (unsigned n = 0, set = known_levels.empty () ? allowed_levels () : 0;
       n < n_cpu_levels; n++)
    if (set >> n & 1)
      known_levels.emplace_back (n);
  return known_levels;
}

/* The sanitizers are to see the program's own accesses, and -ftrapv its own
   arithmetic.  A loop that is moved to a new function would lose this one's
   target attribute.  */
bool
may_version (function *fn)
{
  return optimize >= 2 && optimize_function_for_speed_p (fn) && !flag_sanitize
         && !flag_sanitize_coverage && !flag_trapv && !flag_tm
         && flag_tree_parallelize_loops <= 1 && !STRICT_ALIGNMENT
         && !fn->calls_setjmp && BYTES_BIG_ENDIAN == WORDS_BIG_ENDIAN
         && !is_satellite (fn->decl) && loops_for_fn (fn)
         && !loops_state_satisfies_p (fn, LOOPS_NEED_FIXUP);
}

versioner::~versioner ()
{
  if (!has_changed_flow)
    return;
  free_dominance_info (CDI_DOMINATORS);
  free_numbers_of_iterations_estimates (cfun);
  calculate_dominance_info (CDI_DOMINATORS);
  fix_loop_structure (NULL);
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa_only_virtuals);
  copy_alternatives ();
  cleanup_tree_cfg ();
}

} // namespace bitperm
