/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Every pass, with its place among GCC's and the reason for it.  */

#include "glue/satellite.h"
#include "loops/loops.h"
#include "plugin.h"
#include "rtl/wipe.h"
#include "versioning/versioning.h"

namespace bitperm
{
namespace
{

enum pass_trait
{
  /* It runs even in a function that is exempt, or too large.  */
  MANDATORY = 1,
  /* Any change that it reports to scalar code exposes the function.  */
  EXPOSES = 2
};

struct pass_description
{
  /* One that starts with a star has no dump file.  */
  const char *name;
  void (*run) (function *fn);
  opt_pass_type type;
  pass_positioning_ops position;
  const char *anchor;
  unsigned traits, todo;
};

const pass_positioning_ops before = PASS_POS_INSERT_BEFORE,
                           after = PASS_POS_INSERT_AFTER;

/* In order of execution.  */
const pass_description passes[] = {
  /* A callee's body is at hand only until it is written to an LTO object.  */
  { "bitperm_calls", rewrite_calls, GIMPLE_PASS, before, "cddce" },
  /* What a function is to wipe has to be known before any rewrite in it.  */
  { "*bitperm_satellite", expose_satellite, GIMPLE_PASS, before, "cunrolli",
    MANDATORY },
  /* This and *bitperm_exposure enclose rewrites that GCC could vectorise.  */
  { "*bitperm_originals", mark_originals, GIMPLE_PASS, before, "cunrolli",
    MANDATORY },
  /* Inlining has made the tables known, and no loop is unrolled yet.  */
  { "bitperm_loops", rewrite_loops, GIMPLE_PASS, before, "cunrolli" },
  /* The loop around one that goes may then be a stream.  */
  { "bitperm_counts", find_closed_forms, GIMPLE_PASS, before, "cunrolli" },
  /* Loops are still as they were written, and no store is merged yet.  */
  { "bitperm_memory", rewrite_memory, GIMPLE_PASS, before, "cunrolli" },
  /* It takes what the others leave, and only marks it for cunrolli.  */
  { "bitperm_unroll", unroll_loops, GIMPLE_PASS, before, "cunrolli" },
  /* The plan for a rotate would hide it, and later passes clear up.  */
  { "bitperm_rotates", sum_rotates, GIMPLE_PASS, before, "cunrolli" },
  /* Jump threading would duplicate the branches of a long permutation.  */
  { "bitperm_early_words", rewrite_early_words, GIMPLE_PASS, before,
    "cunrolli" },
  { "*bitperm_exposure", follow_rewrites, GIMPLE_PASS, before, "cunrolli",
    MANDATORY },
  /* The vectoriser takes a narrow rotate only in lanes that it can shift.  */
  { "bitperm_widening", widen_funnels, GIMPLE_PASS, before, "pre", EXPOSES },
  /* These two enclose a pass that could miscompile our copies of loops.  */
  { "*bitperm_pause", pause_distribution, GIMPLE_PASS, before, "ldist",
    MANDATORY },
  { "*bitperm_resume", resume_distribution, GIMPLE_PASS, after, "ldist",
    MANDATORY },
  /* These two see how many turns of each loop the vectoriser does at once.  */
  { "*bitperm_bounds", note_bounds, GIMPLE_PASS, before, "vect", MANDATORY },
  { "*bitperm_lanes", note_lanes, GIMPLE_PASS, after, "vect", MANDATORY },
  /* Predictive commoning is the last pass to analyse a loop's dependences.  */
  { "*bitperm_fences", remove_fences, GIMPLE_PASS, before, "cunroll",
    MANDATORY },
  /* GCC may have skipped all its passes over loops.  */
  { "*bitperm_last_fences", remove_fences, GIMPLE_PASS, before, "veclower2",
    MANDATORY },
  /* The vectoriser has had its turn, and its code is still as it made it.  */
  { "bitperm_choices", make_choices, GIMPLE_PASS, before, "veclower2",
    MANDATORY | EXPOSES },
  /* GCC has made its last copies, and has yet to warn of them.  */
  { "*bitperm_warnings", silence_warnings, GIMPLE_PASS, before, "veclower2",
    MANDATORY },
  /* These three follow the vectoriser, which their builtins would stop, and
     precede the lowering that takes vectors apart.  */
  { "bitperm_funnels", rewrite_funnels, GIMPLE_PASS, before, "veclower2" },
  { "bitperm_words", rewrite_words, GIMPLE_PASS, before, "veclower2" },
  { "bitperm_vectors", rewrite_vectors, GIMPLE_PASS, before, "veclower2" },
  /* Last in GIMPLE, so that no later pass turns an OR back into a sum.  */
  { "bitperm_disjoint_add", rewrite_disjoint_adds, GIMPLE_PASS, before,
    "optimized" },
  /* Every rewrite that could expose a function has been made.  */
  { "*bitperm_results", supply_results, GIMPLE_PASS, before, "optimized",
    MANDATORY },
  /* The calls that have lost their choices are gone.  */
  { "*bitperm_launch", launch_satellites, GIMPLE_PASS, before, "optimized",
    MANDATORY },
  /* No later pass moves an address, or deletes an unused one.  */
  { "*bitperm_lives", mention_live_variables, GIMPLE_PASS, after, "optimized",
    MANDATORY },
  /* This and *bitperm_repair enclose the passes that would act on GCC's faulty
     patterns.  */
  { "*bitperm_shield", shield_insns, RTL_PASS, before, "cse1", MANDATORY },
  /* The unroller is the first to count a loop, and GCC keeps that answer.  */
  { "*bitperm_doloop", repair_loop_counts, RTL_PASS, before, "loop2_unroll",
    MANDATORY },
  { "*bitperm_repair", repair_insns, RTL_PASS, after, "combine", MANDATORY },
  /* After combine, the insns are those that GCC would really emit.  */
  { "bitperm", rewrite_insns, RTL_PASS, after, "*bitperm_repair", 0,
    TODO_df_finish },
  /* No later pass finds that a value is still in its register.  */
  { "*bitperm_saves", save_around_satellites, RTL_PASS, before, "ira",
    MANDATORY },
  /* All spills are made, each access to one says so, and the frame is in place
     throughout.  */
  { "bitperm_wipe_slots", wipe_slots, RTL_PASS, before, "split2", MANDATORY },
  /* No later pass renames a register, or deletes a clear for being dead.  */
  { "bitperm_wipe_registers", wipe_registers, RTL_PASS, before,
    "zero_call_used_regs", MANDATORY },
};

/* Should GCC vectorise a rewrite beside floats, -ffloat-store would give the
   vectors slots that no wipe knows of.  Before inlining, any function may yet
   come to stand beside some.  */
bool
may_store_floats (function *fn)
{
  if (!flag_float_store)
    return false;
  unsigned n;
  tree name;
  FOR_EACH_SSA_NAME (n, name, fn)
    if (FLOAT_TYPE_P (TREE_TYPE (name)))
      return true;
  return !fn->after_inlining;
}

template <typename base> class described_pass : public base
{
public:
  explicit described_pass (const pass_description *description)
      : base ({ description->type, description->name, OPTGROUP_OTHER, TV_NONE,
                0, 0, 0, 0, description->todo },
              g),
        description (description)
  {
  }

  bool
  gate (function *fn) final
  {
    return optimize > 0 && !optimize_debug
           && (description->traits & MANDATORY
               || (!is_exempt (fn->decl)
                   && (description->type == RTL_PASS
                       || !may_store_floats (fn))));
  }

  unsigned
  execute (function *fn) final
  {
    if (g_timer)
      g_timer->push_client_item ("bitperm");
    unsigned long n_changes = count_scalar_changes ();
    if (!(description->traits & MANDATORY) && description->type == GIMPLE_PASS
        && num_ssa_names > BP_MAX_VALUES)
      refuse (UNKNOWN_LOCATION, "function", BP_TOO_MANY_VALUES);
    else if (description->traits & MANDATORY)
      description->run (fn);
    else
      {
        grant_budget (fn);
        description->run (fn);
        if (!bp_has_budget ())
          refuse (UNKNOWN_LOCATION, "rest of function", BP_OUT_OF_BUDGET);
      }
    if (description->traits & EXPOSES && count_scalar_changes () != n_changes)
      expose_function ();
    if (g_timer)
      g_timer->pop_client_item ();
    return 0;
  }

private:
  const pass_description *description;
};

/* It follows the merging of identical functions, and so precedes propagation
   and inlining.  It has no summary, and adds nothing to an LTO object.  */
class merged_pass : public ipa_opt_pass_d
{
public:
  merged_pass ()
      : ipa_opt_pass_d ({ IPA_PASS, "*bitperm_merged", OPTGROUP_OTHER, TV_NONE,
                          0, 0, 0, 0, 0 },
                        g, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL)
  {
  }

  unsigned
  execute (function *) final
  {
    forget_merged_facts ();
    return 0;
  }
};

} // namespace

static void
register_described (const char *plugin_name,
                    const pass_description *description)
{
  bool is_rtl = description->type == RTL_PASS;
  opt_pass *pass = is_rtl ? static_cast<opt_pass *> (
                       new described_pass<rtl_opt_pass> (description))
                          : new described_pass<gimple_opt_pass> (description);
  register_pass_info info
      = { pass, description->anchor, 1, description->position };
  register_callback (plugin_name, PLUGIN_PASS_MANAGER_SETUP, NULL, &info);

  /* GCC reads its -fdump options before it knows of this pass.  */
  char dump_switch[40];
  snprintf (dump_switch, sizeof dump_switch, "%s-%s", is_rtl ? "rtl" : "tree",
            description->name);
  if (options.dump && description->name[0] != '*')
    g->get_dumps ()->dump_switch_p (dump_switch);
}

/* Close the GATE of those of GCC's passes that would break a promise.  */
static void
override_gate (void *gate, void *)
{
  const char *name = current_pass->name;
  if (!cfun || !name)
    return;
  /* These would move the words of a rewrite to vector registers.  */
  if (options.avoids_vectors && is_exposed (cfun)
      && bp_list_has ("slp stv", name))
    *static_cast<bool *> (gate) = false;
  /* Cross-jumping may merge a kernel's load with another, and keep only the
     other's location.  */
  if (!word_kernels.is_empty () && !strcmp (name, "jump2"))
    *static_cast<bool *> (gate) = false;
}

void
register_passes (const char *plugin_name)
{
  register_callback (plugin_name, PLUGIN_OVERRIDE_GATE, override_gate, NULL);
  register_satellite_roots (plugin_name);
  for (const pass_description &description : passes)
    register_described (plugin_name, &description);
  register_pass_info merged = { new merged_pass, "icf", 1, after };
  register_callback (plugin_name, PLUGIN_PASS_MANAGER_SETUP, NULL, &merged);
}

} // namespace bitperm
