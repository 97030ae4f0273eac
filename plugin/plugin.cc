/* The entry point.  */

#include "plugin.h"

int plugin_is_GPL_compatible;

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *host)
{
  /* In another compiler, any other use of GCC may be of a missing symbol.  */
  if (!bitperm::check_version (plugin, host))
    return 1;

  static plugin_info info;
  info = { BITPERM_VERSION, bitperm::help_text () };
  register_callback (plugin->base_name, PLUGIN_INFO, NULL, &info);
  register_callback (plugin->base_name, PLUGIN_ATTRIBUTES,
                     bitperm::register_exempting_attribute, NULL);
  /* After an error GCC stops by itself, without blaming the plugin.  */
  if (bitperm::parse_arguments (plugin) && !bitperm::options.disabled)
    bitperm::register_passes (plugin->base_name);
  return 0;
}
