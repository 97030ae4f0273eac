/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Every pass, with its place among GCC's and the reason for it.  */

#include "buffers/buffers.h"
#include "gimple/gimple-passes.h"
#include "plugin.h"

namespace bitperm
{
namespace
{

struct pass_description
{
  /* One that starts with a star has no dump file.  */
  const char *name;
  void (*run) (function *fn);
  opt_pass_type type;
  pass_positioning_ops position;
  const char *anchor;
  unsigned todo;
  /* It runs even in a function that is exempt, or too large.  */
  bool is_mandatory;
};

const pass_positioning_ops before = PASS_POS_INSERT_BEFORE,
                           after = PASS_POS_INSERT_AFTER;

/* In order of execution.  */
const pass_description passes[] = {
  /* A callee's body is at hand only until it is written to an LTO object.  */
  { "bitperm_calls", rewrite_calls, GIMPLE_PASS, before, "cddce" },
  /* Inlining has made the tables known, and no loop is unrolled yet.  */
  { "bitperm_loops", rewrite_loops, GIMPLE_PASS, before, "cunrolli" },
  /* Loops are still as they were written, and no store is merged yet.  */
  { "bitperm_memory", rewrite_memory, GIMPLE_PASS, before, "cunrolli" },
  /* The plan for a rotate would hide it, and later passes clear up.  */
  { "bitperm_rotates", sum_rotates, GIMPLE_PASS, before, "cunrolli" },
  /* Jump threading would duplicate the branches of a long permutation.  */
  { "bitperm_early_words", rewrite_early_words, GIMPLE_PASS, before,
    "cunrolli" },
  /* The vectoriser takes a narrow rotate only in lanes that it can shift.  */
  { "bitperm_widening", widen_funnels, GIMPLE_PASS, before, "pre" },
  /* A vectorised loop may be about to be unrolled away.  */
  { "*bitperm_survey", survey_contests, GIMPLE_PASS, before, "cunroll" },
  /* The vectoriser has had its turn, and its code is still as it made it.  */
  { "bitperm_contests", close_contests, GIMPLE_PASS, before, "veclower2", 0,
    true },
  /* These three follow the vectoriser, which their builtins would stop, and
     precede the lowering that takes vectors apart.  */
  { "bitperm_funnels", rewrite_funnels, GIMPLE_PASS, before, "veclower2" },
  { "bitperm_words", rewrite_words, GIMPLE_PASS, before, "veclower2" },
  { "bitperm_vectors", rewrite_vectors, GIMPLE_PASS, before, "veclower2" },
  /* Last in GIMPLE, so that no later pass turns an OR back into a sum.  */
  { "bitperm_disjoint_add", rewrite_disjoint_adds, GIMPLE_PASS, before,
    "optimized" },
  /* These two enclose the passes that would act on GCC's faulty patterns.  */
  { "*bitperm_shield", shield_insns, RTL_PASS, before, "cse1", 0, true },
  { "*bitperm_repair", repair_insns, RTL_PASS, after, "combine", 0, true },
  /* After combine, the insns are those that GCC would really emit.  */
  { "bitperm", rewrite_insns, RTL_PASS, after, "*bitperm_repair",
    TODO_df_finish },
};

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
           && (description->is_mandatory || !is_exempt (fn->decl));
  }

  unsigned
  execute (function *fn) final
  {
    if (g_timer)
      g_timer->push_client_item ("bitperm");
    if (!description->is_mandatory && description->type == GIMPLE_PASS
        && num_ssa_names > BP_MAX_VALUES)
      refuse (UNKNOWN_LOCATION, "function", BP_TOO_MANY_VALUES);
    else if (description->is_mandatory)
      description->run (fn);
    else
      {
        grant_budget (fn);
        description->run (fn);
        if (!bp_has_budget ())
          refuse (UNKNOWN_LOCATION, "rest of function", BP_OUT_OF_BUDGET);
      }
    if (g_timer)
      g_timer->pop_client_item ();
    return 0;
  }

private:
  const pass_description *description;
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

void
register_passes (const char *plugin_name)
{
  for (const pass_description &description : passes)
    register_described (plugin_name, &description);
}

} // namespace bitperm
