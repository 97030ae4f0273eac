/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The entry point.  */

#include "plugin.h"
#include "verify/verify.h"

int plugin_is_GPL_compatible;

/* Each copy of the file has its own variables, so they meet in GCC's table of
   named events.  */
static bool
is_first_copy (const plugin_name_args *plugin)
{
  static const char event[] = "bitperm loaded";
  if (get_named_event_id (event, NO_INSERT) < 0)
    return get_named_event_id (event, INSERT) >= 0;
  error ("%s is a second copy of bitperm; give %<-fplugin%> only one",
         plugin->full_name);
  return false;
}

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *host)
{
  using namespace bitperm;
  /* In another compiler, any other use of GCC may be of a missing symbol.  */
  if (!check_version (plugin, host))
    return 1;
  /* After an error GCC stops by itself, without blaming the plugin.  */
  if (!is_first_copy (plugin))
    return 0;

  static plugin_info info;
  info = { BITPERM_VERSION, help_text () };
  const char *name = plugin->base_name;
  register_callback (name, PLUGIN_INFO, NULL, &info);
  register_callback (name, PLUGIN_ATTRIBUTES, register_exempting_attribute,
                     NULL);
  register_callback (name, PLUGIN_ALL_PASSES_END, print_own_report, NULL);
  register_callback (name, PLUGIN_FINISH_UNIT, print_report, NULL);
  register_callback (name, PLUGIN_FINISH_UNIT, report_verified, NULL);
  register_callback (name, PLUGIN_FINISH_UNIT, print_summary, NULL);
  if (parse_arguments (plugin) && !options.disabled)
    register_passes (name);
  return 0;
}
