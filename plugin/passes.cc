/* Registering the passes, and what they all do around their work.  */

#include "plugin.h"

namespace bitperm
{

static const pass_description *const passes[]
    = { &call_pass,   &loop_pass,   &early_word_pass, &widening_pass,
        &funnel_pass, &word_pass,   &vector_pass,     &carries_pass,
        &shield_pass, &repair_pass, &rtl_pass };

namespace
{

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
    if (description->type == GIMPLE_PASS && num_ssa_names > BP_MAX_VALUES)
      note_limit (UNKNOWN_LOCATION, "function", "values in one function");
    else
      description->run (fn);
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
  for (const pass_description *description : passes)
    register_described (plugin_name, description);
}

} // namespace bitperm
